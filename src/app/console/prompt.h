// app/console/prompt.h: the line being typed in the game, and the keys that edit it.
#pragma once

#include "app/console/choices.h"
#include "cirrate/focus.h"

// Zero is an empty line.
typedef struct CirPrompt {
    char text[CIR_CONSOLE_LINE_SIZE];
    size_t caret; // In bytes, and always at the start of a character.
} CirPrompt;

// Types at the caret as many whole characters as fit. Control characters become spaces.
void cir_prompt_insert(CirPrompt *prompt, const char *text);

// Puts `text` in place of all from `start` to the caret.
void cir_prompt_replace(CirPrompt *prompt, size_t start, const char *text);

void cir_prompt_set(CirPrompt *prompt, const char *text);

// Moves the caret or deletes, as a shell would. False if the key does neither.
bool cir_prompt_edit(CirPrompt *prompt, const CirEvent *key);
