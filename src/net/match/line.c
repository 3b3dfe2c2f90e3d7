#include "net/match/line.h"

#include <string.h>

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

// Terminals obey U+0080 to U+009F as they do the controls of ASCII.
static bool is_wide_control(const char *character)
{
    return (uint8_t)character[0] == 0xC2 && (uint8_t)character[1] < 0xA0;
}

void cir_line_copy(char *line, size_t size, const char *text)
{
    const char *source = text == NULL ? "" : text;
    const size_t length = length_that_fits(source, size);
    memmove(line, source, length);
    memset(line + length, 0, size - length);
    cir_text_replace_broken(line, length);

    for (size_t i = 0; i < length; i++) {
        if (is_wide_control(&line[i])) {
            memset(&line[i], ' ', 2);
        } else if ((uint8_t)line[i] < ' ' || line[i] == 0x7F) {
            line[i] = ' ';
        }
    }
}
