#include "asset/pack_file.h"

#include <string.h>
#include <zstd.h>

#include "asset/block.h"
#include "base/name.h"
#include "base/schema_pack.h"
#include "cirrate/version.h"
#include "platform/output_file.h"

#define MAGIC "CIRRPACK"

enum {
    FORMAT_VERSION = 1
};

typedef struct Header {
    char magic[8];
    uint64_t version;
    uint64_t index_size;
    uint64_t index_checksum;
} Header;

_Static_assert(sizeof(Header) % 16 == 0, "the index is read in place");

static const CirField entry_fields[] = {
    {CIR_FIELD(CirPackEntry, unit, &cir_type_text)},
    {CIR_FIELD(CirPackEntry, language, &cir_type_text)},
    {CIR_FIELD(CirPackEntry, key, &cir_type_hash)},
    {CIR_FIELD(CirPackEntry, size, &cir_type_uint)},
    {CIR_FIELD(CirPackEntry, stored_size, &cir_type_uint)},
};
static const CirType entry_type = {CIR_STRUCT("pack_entry", CirPackEntry, entry_fields)};

static const CirField source_fields[] = {
    {CIR_FIELD(CirPackSource, name, &cir_type_text)},
    {CIR_FIELD(CirPackSource, hash, &cir_type_hash)},
};
static const CirType source_type = {CIR_STRUCT("pack_source", CirPackSource, source_fields)};

static const CirField index_fields[] = {
    {CIR_FIELD(CirPackIndex, engine, &cir_type_text)},
    {CIR_FIELD(CirPackIndex, base, &cir_type_hash)},
    {CIR_FIELD(CirPackIndex, entries, CIR_LIST_OF(&entry_type))},
    {CIR_FIELD(CirPackIndex, sources, CIR_LIST_OF(&source_type))},
    {CIR_FIELD(CirPackIndex, lists_every_source, &cir_type_bool)},
};
static const CirType index_type = {CIR_STRUCT("pack_index", CirPackIndex, index_fields)};

uint64_t cir_pack_key(CirName unit, CirName language)
{
    return cir_hash_more(unit, &language, sizeof language) | 1U;
}

static bool fail_damaged(const CirPackFile *pack, const char *where, CirError *error)
{
    return cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(pack->path),
                    "this package is damaged, in %s; download or install it again", where);
}

static bool has_header(CirMapping file)
{
    return file.size >= sizeof(Header) && memcmp(file.bytes, MAGIC, strlen(MAGIC)) == 0;
}

bool cir_path_is_pack_file(const char *path)
{
    CirMapping file = {0};
    const bool is_pack = cir_file_info(path).kind == CIR_FILE_REGULAR &&
                         cir_file_map(path, &file, NULL) && has_header(file);
    cir_file_unmap(&file);
    return is_pack;
}

static bool read_index(CirPackFile *pack, CirError *error)
{
    const Header *header = pack->mapping.bytes;
    if (!has_header(pack->mapping)) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(pack->path),
                        "this is damaged, or is not a package; `cirrate pack` makes those");
    }
    if (header->version != FORMAT_VERSION) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_IN_FILE(pack->path),
                        "this package is for another Cirrate than " CIR_VERSION
                        ", or is damaged; get one that was made for this game");
    }

    const bool is_whole =
        header->index_size <= pack->mapping.size - sizeof *header &&
        header->index_checksum == cir_hash(header + 1, header->index_size) &&
        cir_schema_verify(NULL, &index_type, header + 1, header->index_size, NULL);
    if (!is_whole) {
        return fail_damaged(pack, "its index", error);
    }

    pack->index = (const CirPackIndex *)(header + 1);
    pack->id = header->index_checksum;
    if (strcmp(cir_text(&pack->index->engine), CIR_VERSION) != 0) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_IN_FILE(pack->path),
                        "this package is for Cirrate %.40s, not " CIR_VERSION "; pack it again",
                        cir_text(&pack->index->engine));
    }
    return true;
}

static bool place_entries(CirPackFile *pack, CirError *error)
{
    const uint32_t count = pack->index->entries.count;
    pack->offsets = cir_heap_allocate(pack->by_name.heap, (count + 1ULL) * sizeof *pack->offsets);
    if (pack->offsets == NULL) {
        return cir_fail_memory(error);
    }

    uint64_t offset = sizeof(Header) + ((const Header *)pack->mapping.bytes)->index_size;
    for (uint32_t i = 0; i < count; i++) {
        const CirPackEntry *entry = &CIR_ITEMS(pack->index->entries)[i];
        const uint64_t key = cir_pack_key(cir_name_hash(cir_text(&entry->unit)),
                                          cir_name_hash(cir_text(&entry->language)));
        if (!cir_map_put(&pack->by_name, key, (CirMapValue){.number = i})) {
            return cir_fail_memory(error);
        }
        pack->offsets[i] = offset;
        offset += entry->stored_size;
    }
    return offset == pack->mapping.size || fail_damaged(pack, "its length", error);
}

bool cir_pack_file_open(CirPackFile *pack, CirHeap *heap, const char *path, CirError *error)
{
    *pack = (CirPackFile){path, .by_name = {.heap = heap}};
    return cir_file_map(path, &pack->mapping, error) && read_index(pack, error) &&
           place_entries(pack, error);
}

void cir_pack_file_close(CirPackFile *pack)
{
    if (pack->offsets != NULL) {
        cir_heap_free(pack->by_name.heap, pack->offsets);
    }
    cir_map_free(&pack->by_name);
    cir_file_unmap(&pack->mapping);
}

const CirPackEntry *cir_pack_file_find(const CirPackFile *pack, CirName unit, CirName language)
{
    const CirMapValue *found = cir_map_find(&pack->by_name, cir_pack_key(unit, language));
    return found == NULL ? NULL : &CIR_ITEMS(pack->index->entries)[found->number];
}

bool cir_pack_file_read(const CirPackFile *pack, const CirPackEntry *entry, CirBuffer *blocks,
                        CirError *error)
{
    cir_buffer_clear(blocks);
    void *bytes = cir_buffer_extend(blocks, entry->size);
    if (bytes == NULL) {
        return cir_fail_memory(error);
    }

    const uint64_t offset = pack->offsets[entry - CIR_ITEMS(pack->index->entries)];
    const uint8_t *frame = (const uint8_t *)pack->mapping.bytes + offset;
    if (ZSTD_decompress(bytes, entry->size, frame, entry->stored_size) != entry->size ||
        cir_hash(bytes, entry->size) != entry->key) {
        return fail_damaged(pack, cir_path_format("\"%s\"", cir_text(&entry->unit)).text, error);
    }
    return true;
}

bool cir_pack_file_compress(CirMapping blocks, int level, CirPackEntry *entry, CirBuffer *frames,
                            CirError *error)
{
    const size_t bound = ZSTD_compressBound(blocks.size);
    if (bound > UINT32_MAX) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_IN_FILE(cir_text(&entry->unit)),
                        "this compiles to 4 GiB or more, which no package holds; split it");
    }

    CirBuffer frame = {.heap = frames->heap};
    void *bytes = cir_buffer_extend(&frame, bound);
    const size_t size =
        bytes == NULL ? 0 : ZSTD_compress(bytes, bound, blocks.bytes, blocks.size, level);
    const bool is_compressed = bytes != NULL && !ZSTD_isError(size);
    if (is_compressed) {
        cir_buffer_write(frames, bytes, size);
        entry->key = cir_hash(blocks.bytes, blocks.size);
        entry->size = (uint32_t)blocks.size;
        entry->stored_size = (uint32_t)size;
    }

    cir_buffer_free(&frame);
    return (is_compressed && !frames->failed) || cir_fail_memory(error);
}

static bool write_parts(const char *path, const CirBuffer *index, const CirBuffer *frames,
                        CirError *error)
{
    const Header header = {MAGIC, FORMAT_VERSION, index->size, cir_hash(index->bytes, index->size)};

    CirOutputFile file = {0};
    const bool is_written = cir_output_file_open(&file, path, error) &&
                            cir_output_file_write(&file, &header, sizeof header, error) &&
                            cir_output_file_write(&file, index->bytes, index->size, error) &&
                            cir_output_file_write(&file, frames->bytes, frames->size, error);
    return cir_output_file_close(&file, is_written ? error : NULL) && is_written;
}

bool cir_pack_file_write(const char *path, const CirPackIndex *index, const CirBuffer *frames,
                         CirError *error)
{
    CirBuffer packed = {.heap = frames->heap};
    const bool is_written = cir_schema_pack(&(CirPacker){0}, &index_type, index, &packed, error) &&
                            write_parts(path, &packed, frames, error);
    cir_buffer_free(&packed);
    return is_written;
}
