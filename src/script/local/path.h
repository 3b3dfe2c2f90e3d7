// script/local/path.h: the way to a value inside others, as in `shop.items[2].price`.
#pragma once

#include "cirrate/error.h"

enum {
    CIR_VALUE_PATH_MAX_STEPS = 12,
    CIR_VALUE_KEY_BYTES = 64,
};

typedef enum CirValueStepKind {
    CIR_STEP_KEY,
    CIR_STEP_INDEX,  // As typed, so it counts as the language does.
    CIR_STEP_ROW,    // Counted from 0 in any language.
    CIR_STEP_PLAYER, // An index as typed, which whoever reads the path fills in.
} CirValueStepKind;

typedef struct CirValueStep {
    CirValueStepKind kind;
    uint32_t index;
    CirName name;    // Of a key.
    const char *key; // That name's text, or "".
} CirValueStep;

// Only the first `count` steps need be set.
typedef struct CirValuePath {
    uint32_t count;
    CirValueStep steps[CIR_VALUE_PATH_MAX_STEPS];
} CirValuePath;

// Appends the steps of text such as `.items[2].price`, which may be empty. `[row]` stands for
// `row`, and is an error if that is negative. No error has a position.
bool cir_value_path_extend(CirValuePath *path, const char *text, int32_t row, CirError *error);
