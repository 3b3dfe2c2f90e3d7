// base/suggest.h: finds the word that a mistyped one was meant to be.
//
//     CirSuggestion suggestion = {.typed = key};
//     for (uint32_t i = 0; i < count; i++) {
//         cir_suggestion_offer(&suggestion, known[i]);
//     }
//     cir_fail(error, code, position, "unknown key \"%s\"%s", key,
//     cir_suggestion_hint(&suggestion));
#pragma once

#include "cirrate/types.h"

typedef struct CirSuggestion {
    const char *typed;      // May be NULL if nothing is offered.
    const char *whole_list; // Where to read the words, if they are too many to list. May be NULL.
    const char *nearest;
    uint32_t distance;
    bool is_cut_short;
    char offered[200];
    char hint[400];
} CirSuggestion;

// `word` must outlive the suggestion.
void cir_suggestion_offer(CirSuggestion *suggestion, const char *word);

// The end of a message: `; did you mean "x"?` if a word is near, else a list of those offered.
const char *cir_suggestion_hint(CirSuggestion *suggestion);
