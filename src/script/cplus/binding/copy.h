// script/cplus/binding/copy.h: deep copies of the engine's values, and the same values as trees.
#pragma once

#include "base/arena.h"
#include "cirrate/api.h"
#include "cirrate/node.h"

typedef struct CirCplusPassing CirCplusPassing;
typedef struct CirCplusValue CirCplusValue;

// Where a copy goes: an arena, or else the memory of a passing value.
typedef struct CirCplusCopier {
    CirArena *arena;
    CirCplusPassing *passing;
    CirCplusValue *value;
    CirError *error;
    size_t bytes; // All that it has taken.
    uint32_t depth;
} CirCplusCopier;

// Zeroed. Like the rest, it fails when memory runs out or a limit is reached.
void *cir_cplus_copier_push(CirCplusCopier *copier, size_t size);

// Replaces all that `any` points to with a copy.
bool cir_cplus_copy(CirCplusCopier *copier, CirAny *any);

// Puts a copy of `any` in a field or an item of its own type.
bool cir_cplus_copy_into(CirCplusCopier *copier, CirAny any, void *place);

// As cir_any_load, for every type that C+ carries.
CirAny cir_cplus_part_at(const CirType *schema, const void *place);
CirAny cir_cplus_item_at(const CirAny *list, uint32_t index);

// Any kind of text, name or choice as text. NULL for the rest.
const char *cir_cplus_any_text(const CirAny *any);

// A new tree. A struct becomes an object, and a handle a number, as on the socket.
CirNode *cir_cplus_make_tree(CirCplusCopier *copier, const CirAny *any);
CirNode *cir_cplus_make_node(CirCplusCopier *copier, CirNodeKind kind, const char *text);

// `last` is the parent's last child, or NULL.
void cir_cplus_append_node(CirNode *parent, const CirNode *last, const CirNode *child);
