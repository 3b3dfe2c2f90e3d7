// base/sjson.h: reads SJSON, and so JSON, into a tree that keeps positions.
//
//     const CirNode *root = cir_sjson_parse(&arena, source, &diagnostics);
//
// Ownership: the tree lives in the arena, and does not point into the source.
#pragma once

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/source.h"
#include "cirrate/schema.h"

enum {
    CIR_SJSON_MAX_DEPTH = 200
};

typedef enum CirNodeKind {
    CIR_NODE_NULL,
    CIR_NODE_BOOL,
    CIR_NODE_NUMBER,
    CIR_NODE_STRING,
    CIR_NODE_ARRAY,
    CIR_NODE_OBJECT,
} CirNodeKind;

struct CirNode {
    CirNodeKind kind;
    CirPlace place;
    bool boolean;
    double number;
    const char *text; // A string's contents, or a number as typed. A zero byte follows it.
    uint32_t length;  // Of `text`, which may hold zero bytes itself.
    uint32_t child_count;
    const CirNode *first_child;
    const CirNode *next; // The next item of the same array or object.
    const CirNode *key;  // In an object: the string that names this value.
};

// Gives the root object, or NULL after reporting an error. A repeated key is a warning.
const CirNode *cir_sjson_parse(CirArena *arena, CirSource source, CirDiagnostics *diagnostics);

// Reads one value of any kind, such as the text after `--set NAME=`.
const CirNode *cir_sjson_parse_value(CirArena *arena, CirSource source,
                                     CirDiagnostics *diagnostics);

// An object's value for `key`. NULL if it has none, or if `object` is NULL or no object.
const CirNode *cir_node_find(const CirNode *object, const char *key);

// For messages: "a number", "a list" and so on.
const char *cir_node_describe(const CirNode *node);
