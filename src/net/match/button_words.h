// net/match/button_words.h: keys, mouse buttons and actions as one array, to treat them all alike.
#pragma once

#include "cirrate/input.h"

enum {
    CIR_BUTTON_WORDS = sizeof(CirButtons) / sizeof(uint32_t)
};

typedef union CirButtonWords {
    CirButtons buttons;
    uint32_t words[CIR_BUTTON_WORDS];
} CirButtonWords;
