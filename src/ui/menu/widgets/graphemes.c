#include "ui/menu/widgets/graphemes.h"

#include <utf8proc.h>

static uint32_t decode(const char *text, utf8proc_int32_t *character)
{
    const utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text, -1, character);
    return (uint32_t)CIR_MAX(size, 1);
}

uint32_t cir_grapheme_after(const char *text, uint32_t place)
{
    if (text[place] == '\0') {
        return place;
    }

    utf8proc_int32_t state = 0;
    utf8proc_int32_t before = 0;
    place += decode(text + place, &before);
    while (text[place] != '\0') {
        utf8proc_int32_t after = 0;
        const uint32_t size = decode(text + place, &after);
        if (utf8proc_grapheme_break_stateful(before, after, &state)) {
            break;
        }
        place += size;
        before = after;
    }
    return place;
}

// Boundaries can only be found forwards: where a flag ends depends on how many came before it.
uint32_t cir_grapheme_start(const char *text, uint32_t place)
{
    uint32_t start = 0;
    while (text[start] != '\0') {
        const uint32_t next = cir_grapheme_after(text, start);
        if (next > place) {
            break;
        }
        start = next;
    }
    return start;
}

uint32_t cir_grapheme_count(const char *text, uint32_t place)
{
    uint32_t count = 0;
    for (uint32_t at = 0; at < place && text[at] != '\0'; at = cir_grapheme_after(text, at)) {
        count++;
    }
    return count;
}

uint32_t cir_grapheme_place(const char *text, uint32_t index)
{
    uint32_t place = 0;
    for (uint32_t i = 0; i < index && text[place] != '\0'; i++) {
        place = cir_grapheme_after(text, place);
    }
    return place;
}

uint32_t cir_character_place(const char *text, uint32_t index)
{
    uint32_t place = 0;
    for (uint32_t i = 0; i < index && text[place] != '\0'; i++) {
        utf8proc_int32_t character = 0;
        place += decode(text + place, &character);
    }
    return place;
}
