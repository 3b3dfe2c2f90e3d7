// app/console/vocabulary.h: the words that can start a line: commands, functions and variables.
#pragma once

#include "base/variables.h"

// The function that a command's or a function's name stands for, or NULL.
const CirFunction *cir_vocabulary_function(const CirContext *context, const char *name);

// A place in the list of all words. Start with zeros.
typedef struct CirVocabulary {
    const char *name;            // Lasts as long as the process.
    const CirFunction *function; // One of these two is set.
    const CirVariable *variable;
    bool is_command;

    uint32_t next_alias;
    uint32_t next_function;
    uint32_t next_variable;
} CirVocabulary;

// Moves to the next word. False at the end.
bool cir_vocabulary_next(const CirContext *context, CirVocabulary *word);

// Gives false, after filling `error` with the nearest word to `typed`.
bool cir_vocabulary_refuse(const CirContext *context, const char *typed, CirError *error);
