// app/console/bindings.h: console lines that keys run. A game's own actions are bound elsewhere.
#pragma once

#include "app/console/choices.h"
#include "base/array.h"
#include "cirrate/focus.h"

typedef struct CirChord {
    CirKey key;
    uint32_t modifiers; // CirModifier bits. Exactly these must be held.
} CirChord;

typedef struct CirKeyBinding {
    CirChord chord;
    char line[CIR_CONSOLE_LINE_SIZE];
} CirKeyBinding;

typedef struct CirKeyBindings {
    CirHeap *heap;
    CIR_ARRAY(CirKeyBinding) all;
} CirKeyBindings;

// Reads such as "Ctrl+Alt+F", in any letter case.
bool cir_chord_parse(const char *text, CirChord *chord, CirError *error);

// NULL if the chord is not bound. Valid until the bindings change.
CirKeyBinding *cir_key_bindings_find(const CirKeyBindings *bindings, CirChord chord);

bool cir_key_bindings_set(CirKeyBindings *bindings, CirChord chord, const char *line,
                          CirError *error);
void cir_key_bindings_remove(CirKeyBindings *bindings, CirChord chord);

// Writes the lines that would make these bindings.
void cir_key_bindings_write(const CirKeyBindings *bindings, CirBuffer *text);

void cir_key_bindings_free(CirKeyBindings *bindings);
