// compile/map/words.h: compares names as the Quake engines do, with no regard to letter case.
#pragma once

#include <ctype.h>
#include <string.h>

#include "cirrate/types.h"

static inline bool cir_words_start_with(const char *text, const char *start)
{
    for (; *start != '\0'; text++, start++) {
        if (tolower((unsigned char)*text) != tolower((unsigned char)*start)) {
            return false;
        }
    }
    return true;
}

static inline bool cir_words_match(const char *left, const char *right)
{
    return cir_words_start_with(left, right) && left[strlen(right)] == '\0';
}

static inline bool cir_words_end_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && cir_words_match(text + strlen(text) - strlen(end), end);
}

// Where `part` first is in `text`, or NULL.
static inline const char *cir_words_find(const char *text, const char *part)
{
    for (; *text != '\0'; text++) {
        if (cir_words_start_with(text, part)) {
            return text;
        }
    }
    return NULL;
}
