// app/console/arguments.h: reads the words after a command, each as its parameter's type asks.
#pragma once

#include "base/arena.h"
#include "cirrate/api.h"

#define CIR_BLANKS " \t\r\n"

// The length of the word at `text`. Quotes and brackets keep blanks within it.
size_t cir_word_length(const char *text);

// Text needs no quotes, and if it comes last it takes the rest of the line. An entity may be given
// by its name, and a vector as 1,2,3. The arguments point into the arena.
bool cir_arguments_read(CirContext *context, CirArena *arena, const CirFunction *function,
                        const char *text, CirValue arguments[CIR_MAX_PARAMETERS], CirError *error);
