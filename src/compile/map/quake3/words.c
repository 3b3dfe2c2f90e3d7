#include "compile/map/quake3/words.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_NUMBER 1e6f

static bool is_blank(char character)
{
    return (uint8_t)character <= ' ' || character == '"' || character == '(' || character == ')';
}

static bool is_brace(char character)
{
    return character == '{' || character == '}';
}

static bool starts_pair(const CirQuake3Words *words, char first, char second)
{
    return words->end - words->next >= 2 && words->next[0] == first && words->next[1] == second;
}

static void skip_long_comment(CirQuake3Words *words)
{
    words->next += 2;
    while (words->next < words->end && !starts_pair(words, '*', '/')) {
        words->line += *words->next++ == '\n';
    }
    words->next = words->next < words->end ? words->next + 2 : words->end;
}

static void skip_blanks(CirQuake3Words *words, bool crosses_lines)
{
    while (words->next < words->end && (crosses_lines || *words->next != '\n')) {
        if (is_blank(*words->next)) {
            words->line += *words->next++ == '\n';
        } else if (starts_pair(words, '/', '/')) {
            const char *line_end = memchr(words->next, '\n', (size_t)(words->end - words->next));
            words->next = line_end != NULL ? line_end : words->end;
        } else if (starts_pair(words, '/', '*')) {
            skip_long_comment(words);
        } else {
            return;
        }
    }
}

static CirQuake3Word take_word(CirQuake3Words *words)
{
    const char *start = words->next;
    while (words->next < words->end && !is_blank(*words->next) && !is_brace(*words->next)) {
        words->next++;
    }
    return (CirQuake3Word){start, (uint32_t)(words->next - start)};
}

CirQuake3Word cir_quake3_next_word(CirQuake3Words *words)
{
    skip_blanks(words, true);
    if (words->next < words->end && is_brace(*words->next)) {
        return (CirQuake3Word){words->next++, 1};
    }
    return take_word(words);
}

CirQuake3Word cir_quake3_next_argument(CirQuake3Words *words)
{
    skip_blanks(words, false);
    return take_word(words);
}

float cir_quake3_next_number(CirQuake3Words *words)
{
    const CirQuake3Word word = cir_quake3_next_argument(words);
    char text[32] = {0};
    memcpy(text, word.text, CIR_MIN(word.length, sizeof text - 1));

    const float number = strtof(text, NULL);
    return fabsf(number) <= LARGEST_NUMBER ? number : 0;
}

void cir_quake3_skip_block(CirQuake3Words *words)
{
    for (uint32_t depth = 1; depth > 0;) {
        const CirQuake3Word word = cir_quake3_next_word(words);
        if (word.length == 0) {
            return;
        }
        depth += word.text[0] == '{';
        depth -= word.text[0] == '}';
    }
}

bool cir_quake3_word_is(CirQuake3Word word, const char *text)
{
    for (uint32_t i = 0; i < word.length; i++) {
        if (tolower((uint8_t)word.text[i]) != text[i]) {
            return false;
        }
    }
    return text[word.length] == '\0';
}

uint32_t cir_quake3_word_choice(CirQuake3Word word, const char *const *choices, uint32_t otherwise)
{
    for (uint32_t i = 0; choices[i] != NULL; i++) {
        if (cir_quake3_word_is(word, choices[i])) {
            return i;
        }
    }
    return otherwise;
}
