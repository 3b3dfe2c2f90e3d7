// hub/tree.h: builds the tree of a result or a notification.
//
//     CirTree *file = cir_tree_begin(arena, CIR_NODE_OBJECT);
//     cir_tree_add_text(file, "path", "start.level");
//     const CirNode *result = cir_tree_finish(file);
//
// When memory runs out the branch is NULL, which each function accepts, so check once at the end.
// A key is NULL in a list. Keys are borrowed, and texts are copied.
#pragma once

#include "base/arena.h"
#include "cirrate/node.h"

typedef struct CirTree CirTree;

// `kind` is an object or a list.
CirTree *cir_tree_begin(CirArena *arena, CirNodeKind kind);
CirTree *cir_tree_add_branch(CirTree *tree, const char *key, CirNodeKind kind);

// NULL adds `null`.
void cir_tree_add_text(CirTree *tree, const char *key, const char *text);
void cir_tree_add_number(CirTree *tree, const char *key, double number);
void cir_tree_add_bool(CirTree *tree, const char *key, bool boolean);

// NULL if any of it could not be made.
const CirNode *cir_tree_finish(const CirTree *tree);
