#include "compile/zip/directory.h"

#include <string.h>

#include "compile/texture/image.h"

enum {
    END_SIZE = 22,
    END_AT_COUNT = 10,
    END_AT_DIRECTORY = 16,

    ENTRY_SIZE = 46,
    ENTRY_AT_METHOD = 10,
    ENTRY_AT_CHECKSUM = 16,
    ENTRY_AT_PACKED_SIZE = 20,
    ENTRY_AT_SIZE = 24,
    ENTRY_AT_PATH_LENGTH = 28,
    ENTRY_AT_EXTRAS_LENGTH = 30,
    ENTRY_AT_COMMENT_LENGTH = 32,
    ENTRY_AT_HEADER = 42,

    HEADER_SIZE = 30,
    HEADER_AT_PATH_LENGTH = 26,
    HEADER_AT_EXTRAS_LENGTH = 28,
};

static uint32_t field(const CirZip *zip, size_t offset, uint32_t size)
{
    return cir_little_endian(zip->bytes + offset, size);
}

static bool has_record(const CirZip *zip, size_t at, size_t size, const char *signature)
{
    return at + size <= zip->size && memcmp(zip->bytes + at, signature, 4) == 0;
}

bool cir_zip_open(CirZip *zip, const void *bytes, size_t size)
{
    *zip = (CirZip){bytes, size};
    for (size_t end = size; end-- > 0;) {
        if (has_record(zip, end, END_SIZE, "PK\5\6")) {
            zip->directory = field(zip, end + END_AT_DIRECTORY, 4);
            zip->entry_count = field(zip, end + END_AT_COUNT, 2);
            return true;
        }
    }
    return false;
}

bool cir_zip_read_entry(const CirZip *zip, size_t at, CirZipEntry *entry)
{
    if (!has_record(zip, at, ENTRY_SIZE, "PK\1\2")) {
        return false;
    }

    const uint32_t path_length = field(zip, at + ENTRY_AT_PATH_LENGTH, 2);
    const size_t path_end = at + ENTRY_SIZE + path_length;
    *entry = (CirZipEntry){
        .path = (const char *)zip->bytes + at + ENTRY_SIZE,
        .path_length = path_length,
        .method = field(zip, at + ENTRY_AT_METHOD, 2),
        .checksum = field(zip, at + ENTRY_AT_CHECKSUM, 4),
        .size = field(zip, at + ENTRY_AT_SIZE, 4),
        .packed_size = field(zip, at + ENTRY_AT_PACKED_SIZE, 4),
        .header = field(zip, at + ENTRY_AT_HEADER, 4),
        .next = path_end + field(zip, at + ENTRY_AT_EXTRAS_LENGTH, 2) +
                field(zip, at + ENTRY_AT_COMMENT_LENGTH, 2),
    };
    return path_end <= zip->size;
}

const uint8_t *cir_zip_packed_bytes(const CirZip *zip, const CirZipEntry *entry)
{
    const size_t at = entry->header;
    if (!has_record(zip, at, HEADER_SIZE, "PK\3\4")) {
        return NULL;
    }

    const size_t start = at + HEADER_SIZE + field(zip, at + HEADER_AT_PATH_LENGTH, 2) +
                         field(zip, at + HEADER_AT_EXTRAS_LENGTH, 2);
    return start + entry->packed_size <= zip->size ? zip->bytes + start : NULL;
}
