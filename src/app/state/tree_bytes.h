// app/state/tree_bytes.h: a tree as bytes that read back exactly, which JSON's numbers do not.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "cirrate/node.h"
#include "cirrate/system.h"

// Replaces the bytes.
bool cir_tree_bytes_write(CirBuffer *bytes, const CirNode *tree, CirError *error);

// The tree lives in the arena. NULL on failure. The bytes are not trusted.
const CirNode *cir_tree_bytes_read(CirArena *arena, CirStateReader bytes, CirError *error);
