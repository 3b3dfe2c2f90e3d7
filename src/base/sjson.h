// base/sjson.h: reads SJSON, and so JSON, into a tree that keeps positions.
//
//     const CirNode *root = cir_sjson_parse(&arena, source, &diagnostics);
//
// Ownership: the tree lives in the arena, and does not point into the source.
#pragma once

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/source.h"
#include "cirrate/node.h"

enum {
    CIR_SJSON_MAX_DEPTH = 200
};

// Gives the root object, or NULL after reporting an error. A repeated key is a warning.
const CirNode *cir_sjson_parse(CirArena *arena, CirSource source, CirDiagnostics *diagnostics);

// Reads one value of any kind, such as the text after `--set NAME=`.
const CirNode *cir_sjson_parse_value(CirArena *arena, CirSource source,
                                     CirDiagnostics *diagnostics);
