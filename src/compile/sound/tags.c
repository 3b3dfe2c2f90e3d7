// ID3 tags, and the Vorbis comments of Ogg and FLAC files.
#include <ctype.h>

#include "compile/sound/file.h"

enum {
    ID3_HEADER_SIZE = 10,
    ID3_HAS_FOOTER = 0x10,
    FLAC_BLOCK_HEADER_SIZE = 4,
    FLAC_LAST_BLOCK = 0x80,
    FLAC_COMMENT_BLOCK = 4,
};

CirBytes cir_skip_id3(CirBytes bytes)
{
    while (bytes.size >= ID3_HEADER_SIZE && cir_bytes_have(bytes, 0, "ID3")) {
        // Seven bits in each byte, so that the size never looks like an MP3 frame.
        size_t size = 0;
        for (uint32_t i = 6; i < ID3_HEADER_SIZE; i++) {
            size = size << 7 | (bytes.start[i] & 0x7f);
        }

        const size_t footer_size = (bytes.start[5] & ID3_HAS_FOOTER) ? ID3_HEADER_SIZE : 0;
        bytes = cir_bytes_from(bytes, ID3_HEADER_SIZE + size + footer_size);
    }
    return bytes;
}

// Takes a length and that many bytes from the front of `rest`.
static CirBytes take_string(CirBytes *rest)
{
    const size_t length = cir_bytes_little_endian(*rest, 0, 4);
    CirBytes string = cir_bytes_from(*rest, 4);
    *rest = cir_bytes_from(string, length);
    string.size = CIR_MIN(string.size, length);
    return string;
}

// If the comment starts with `key`, in any letter case and with any underscores, gives the rest.
static bool match_key(CirBytes comment, const char *key, CirBytes *value)
{
    size_t offset = 0;
    for (; *key != '\0' && offset < comment.size; offset++) {
        if (comment.start[offset] != '_' && toupper(comment.start[offset]) != *key++) {
            return false;
        }
    }
    *value = cir_bytes_from(comment, offset);
    return *key == '\0';
}

static bool read_number(CirBytes text, uint64_t *number)
{
    *number = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (isspace(text.start[i])) {
            continue;
        }
        if (!isdigit(text.start[i]) || *number > UINT32_MAX) {
            return false;
        }
        *number = *number * 10 + (uint64_t)(text.start[i] - '0');
    }
    return true;
}

void cir_comments_read_loop(CirBytes comments, CirLoopTags *loop)
{
    take_string(&comments); // The encoder's name.
    const uint64_t count = cir_bytes_little_endian(comments, 0, 4);
    comments = cir_bytes_from(comments, 4);

    for (uint64_t i = 0; i < count && comments.size > 0; i++) {
        const CirBytes comment = take_string(&comments);
        CirBytes value;
        if (match_key(comment, "LOOPSTART=", &value)) {
            loop->is_unreadable |= !read_number(value, &loop->start);
        } else if (match_key(comment, "LOOPEND=", &value)) {
            loop->is_unreadable |= !read_number(value, &loop->end);
        } else if (match_key(comment, "LOOPLENGTH=", &value)) {
            loop->is_unreadable |= !read_number(value, &loop->length);
        }
    }
}

void cir_flac_prepare(CirSoundFile *file)
{
    CirBytes rest = cir_bytes_from(file->bytes, 4);
    bool is_last = false;
    while (!is_last && rest.size >= FLAC_BLOCK_HEADER_SIZE) {
        const size_t size = cir_bytes_big_endian(rest, 1, 3);
        const CirBytes body = cir_bytes_from(rest, FLAC_BLOCK_HEADER_SIZE);
        if ((rest.start[0] & ~FLAC_LAST_BLOCK) == FLAC_COMMENT_BLOCK) {
            cir_comments_read_loop((CirBytes){body.start, CIR_MIN(size, body.size)}, &file->loop);
        }

        is_last = rest.start[0] & FLAC_LAST_BLOCK;
        rest = cir_bytes_from(body, size);
    }
}
