#include "platform/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_GROWTH = 3 // A byte of Windows-1252 takes at most this many in UTF-8.
};

static bool starts_with(const CirSource *source, const char *mark)
{
    return source->size >= strlen(mark) && memcmp(source->bytes, mark, strlen(mark)) == 0;
}

static bool convert(const char *encoding, CirSource *source, char *converted)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return false;
    }

    char *from = (char *)source->bytes;
    size_t left = source->size;
    char *to = converted;
    size_t room = source->size * MOST_GROWTH;
    const size_t result = iconv(converter, &from, &left, &to, &room);

    // Half of a character at the very end is for the reader to report, as a file that is cut off.
    const bool is_wide = strcmp(encoding, "UTF-16") == 0;
    const bool succeeded = result != (size_t)-1 || (is_wide && errno == EINVAL);
    iconv_close(converter);
    if (succeeded) {
        *to = '\0';
        *source = (CirSource){source->path, converted, (size_t)(to - converted)};
    }
    return succeeded;
}

bool cir_encoding_to_utf8(CirArena *arena, CirSource *source, CirError *error)
{
    char *converted = cir_arena_push_uncleared(arena, source->size * MOST_GROWTH + 1);
    if (converted == NULL) {
        return cir_fail_memory(error);
    }

    if (starts_with(source, "\xFF\xFE") || starts_with(source, "\xFE\xFF")) {
        return convert("UTF-16", source, converted) ||
               cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(source->path),
                        "the text starts as UTF-16 but is damaged; save it again as UTF-8");
    }

    if (starts_with(source, "\xEF\xBB\xBF")) {
        source->bytes += 3;
        source->size -= 3;
    }
    return convert("UTF-8", source, converted) || convert("WINDOWS-1252", source, converted) ||
           convert("ISO-8859-1", source, converted) ||
           cir_fail(error, CIR_ERROR_SYSTEM, CIR_IN_FILE(source->path),
                    "the text is not UTF-8, and this system cannot convert it; save it as UTF-8");
}

bool cir_encoding_convert(CirArena *arena, CirSource *source, const char *encoding, CirError *error)
{
    char *converted = cir_arena_push_uncleared(arena, source->size * MOST_GROWTH + 1);
    if (converted == NULL) {
        return cir_fail_memory(error);
    }

    // The strict Shift JIS has a yen sign in place of the backslash, which no text file means.
    const bool is_shift_jis = strcasecmp(encoding, "SHIFT_JIS") == 0;
    return convert(is_shift_jis ? "CP932" : encoding, source, converted) ||
           cir_fail(
               error, CIR_ERROR_FORMAT, CIR_IN_FILE(source->path),
               "the text says that it is \"%s\", but cannot be read as that; save it as UTF-8, "
               "and have it say so",
               encoding);
}
