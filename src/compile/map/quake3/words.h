// compile/map/quake3/words.h: splits a shader script into words. A directive ends with its line.
#pragma once

#include "cirrate/types.h"

typedef struct CirQuake3Words {
    const char *next;
    const char *end;
    uint32_t line;
} CirQuake3Words;

// Points into the script. Its length is 0 if there is no word.
typedef struct CirQuake3Word {
    const char *text;
    uint32_t length;
} CirQuake3Word;

// A brace is a word by itself. Comments, quotes and round brackets are left out.
CirQuake3Word cir_quake3_next_word(CirQuake3Words *words);

// The same, but it stops at the end of the line and before a brace.
CirQuake3Word cir_quake3_next_argument(CirQuake3Words *words);

// The next argument; or 0 if it is absent, is no number or is absurdly large.
float cir_quake3_next_number(CirQuake3Words *words);

// Call after an opening brace. Steps past the one that closes it.
void cir_quake3_skip_block(CirQuake3Words *words);

// The word may be in any letter case. `text` is in lower case.
bool cir_quake3_word_is(CirQuake3Word word, const char *text);

// The word's index among `choices`, which end with NULL; or `otherwise`.
uint32_t cir_quake3_word_choice(CirQuake3Word word, const char *const *choices, uint32_t otherwise);
