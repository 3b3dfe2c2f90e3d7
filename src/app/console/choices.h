// app/console/choices.h: what Tab does with the words that console.complete gives, in either
// console.
//
// The first Tab types what all of the words start with. Each further one moves to the next word.
#pragma once

#include "base/buffer.h"

enum {
    CIR_CONSOLE_LINE_SIZE = 1024 // The bytes of a line that is typed, with its zero.
};

typedef struct CirChoices {
    CirBuffer words; // Each is ended by a zero byte. Set its heap before the first use.
    uint32_t count;  // 0: there is nothing to browse.
    bool has_chosen;
    uint32_t chosen;
    char typed[CIR_CONSOLE_LINE_SIZE];
} CirChoices;

// Points to all after the last space, which is what a choice replaces.
const char *cir_last_word(const char *line);

// `words` has one on each line. Gives what to put in place of the last word, or NULL for no change.
const char *cir_choices_begin(CirChoices *choices, const char *words);

// Gives the next word or the one before, round and round. There must be some.
const char *cir_choices_move(CirChoices *choices, bool is_forward);

const char *cir_choices_at(const CirChoices *choices, uint32_t index);

// The length of the longest word, in bytes.
size_t cir_choices_widest(const CirChoices *choices);
