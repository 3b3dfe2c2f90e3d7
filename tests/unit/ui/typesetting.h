// A typesetter over a temporary project, which a group of tests shares so that fonts load once.
#pragma once

#include "support/game.h"
#include "ui/text/typesetter.h"

// In `mono` at this size, every character is as wide as a column: 1233/2048 of an em, rounded.
enum {
    MONO_SIZE = 20,
    COLUMN = 12,
};

typedef struct Typesetting {
    CirTestGame *game;
    CirTypesetter typesetter;
} Typesetting;

int typesetting_set_up(void **state);
int typesetting_tear_down(void **state);

const CirTextLayout *lay_out(void **state, CirTextDesc desc);
const CirTextLayout *lay_out_in_columns(void **state, CirTextDesc desc);
