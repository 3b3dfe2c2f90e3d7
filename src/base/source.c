#include "base/source.h"

#include <string.h>
#include <utf8proc.h>

static bool has_at(const CirSource *source, size_t offset, const char *text)
{
    const size_t length = strlen(text);
    return source->size - offset >= length && memcmp(source->bytes + offset, text, length) == 0;
}

bool cir_source_check_present(const CirSource *source, CirError *error)
{
    if (has_at(source, 0, "version https://git-lfs")) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(source->path),
                        "this is a Git LFS pointer, not the file itself; run `git lfs pull`");
    }
    return true;
}

// A file system leaves zeros where it never wrote. Text in UTF-16 or UTF-32 has no run as long.
static bool is_unwritten(const CirSource *source, size_t offset)
{
    static const char zeros[8] = {0};
    return memcmp(source->bytes + offset, zeros, CIR_MIN(source->size - offset, sizeof zeros)) == 0;
}

static bool check_characters(const CirSource *source, CirError *error)
{
    const uint8_t *bytes = (const uint8_t *)source->bytes;
    for (size_t at = 0; at < source->size;) {
        const bool starts_line = at == 0 || bytes[at - 1] == '\n';
        if (starts_line && has_at(source, at, "<<<<<<< ")) {
            return cir_fail(error, CIR_ERROR_SYNTAX, cir_source_position(source, at),
                            "the file holds the markers of a merge conflict; resolve it");
        }

        if (bytes[at] == 0 && is_unwritten(source, at)) {
            return cir_fail(error, CIR_ERROR_SYNTAX, cir_source_position(source, at),
                            "the text breaks off into NUL bytes, as after an interrupted save; "
                            "save the file again, or restore a copy");
        }

        if (bytes[at] > 0 && bytes[at] < 0x80) {
            at++;
            continue;
        }

        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t length =
            utf8proc_iterate(bytes + at, (utf8proc_ssize_t)(source->size - at), &character);
        if (length < 0 || character == 0) {
            return cir_fail(error, CIR_ERROR_SYNTAX, cir_source_position(source, at),
                            "the text is not UTF-8 (byte 0x%02X); save the file as UTF-8",
                            bytes[at]);
        }
        at += (size_t)length;
    }
    return true;
}

bool cir_source_open_text(CirSource *source, CirError *error)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (has_at(source, 0, byte_order_mark)) {
        source->bytes += strlen(byte_order_mark);
        source->size -= strlen(byte_order_mark);
    }
    return cir_source_check_present(source, error) && check_characters(source, error);
}

CirPosition cir_source_position(const CirSource *source, size_t offset)
{
    CirPlace place = {.line = 1, .column = 1};
    for (size_t at = 0; at < offset && at < source->size; at++) {
        if (source->bytes[at] == '\n') {
            place = (CirPlace){.line = place.line + 1, .column = 1};
        } else if (cir_byte_starts_character(source->bytes[at])) {
            place.column++;
        }
    }
    return (CirPosition){source->path, place};
}

void cir_text_replace_broken(char *text, size_t length)
{
    for (size_t i = 0; i < length;) {
        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t size =
            utf8proc_iterate((const uint8_t *)text + i, (utf8proc_ssize_t)(length - i), &character);
        if (size < 0) {
            text[i] = '?';
        }
        i += size < 0 ? 1 : (size_t)size;
    }
}
