// app/state/json_value.h: trees that are kept as JSON text, and parsed when they are asked for.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "cirrate/node.h"

// The tree lives in the arena. NULL on failure. `path` is for the error, and may be NULL.
const CirNode *cir_json_value_parse(CirArena *arena, const char *path, const CirBuffer *text,
                                    CirError *error);

// Replaces the text. Fails if it would not read back, as with a string that is not UTF-8.
bool cir_json_value_write(CirBuffer *text, const CirNode *tree, CirError *error);
