#include "net/line.h"

#include <string.h>
#include <utf8proc.h>

#include "base/source.h"

static size_t length_that_fits(const char *text, size_t size)
{
    size_t length = 0;
    while (length < size - 1 && text[length] != '\0') {
        length++;
    }
    while (length > 0 && !cir_byte_starts_character(text[length])) {
        length--;
    }
    return length;
}

// Typed text is input, so these are listed here: Unicode's tables differ from one machine to the
// next.
static bool is_control(utf8proc_int32_t character)
{
    const bool steers_terminal = character < ' ' || (character >= 0x7F && character < 0xA0);
    const bool breaks_line = character == 0x2028 || character == 0x2029;
    const bool overrides_direction = character >= 0x202A && character <= 0x202E;
    const bool isolates_direction = character >= 0x2066 && character <= 0x2069;
    return steers_terminal || breaks_line || overrides_direction || isolates_direction;
}

void cir_line_copy(char *line, size_t size, const char *text)
{
    const char *source = text == NULL ? "" : text;
    const size_t length = length_that_fits(source, size);
    memmove(line, source, length);
    memset(line + length, 0, size - length);
    cir_text_replace_broken(line, length);

    for (size_t i = 0; i < length;) {
        utf8proc_int32_t character = 0;
        const size_t width = (size_t)utf8proc_iterate((const uint8_t *)line + i, -1, &character);
        if (is_control(character)) {
            memset(line + i, ' ', width);
        }
        i += width;
    }
}
