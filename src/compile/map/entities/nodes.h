// compile/map/entities/nodes.h: makes the tree that the SJSON parser would, with no text.
//
// Nothing here fails. Once memory has run out the tree is wrong, and `is_out_of_memory` says so.
#pragma once

#include "base/arena.h"
#include "cirrate/node.h"

typedef struct CirNodeMaker {
    CirArena *arena;
    CirPlace place; // Of the nodes that are made next.
    bool is_out_of_memory;
    CirNode spare;
} CirNodeMaker;

CirNode *cir_make_node(CirNodeMaker *maker, CirNodeKind kind);
CirNode *cir_make_bool(CirNodeMaker *maker, bool value);
CirNode *cir_make_number(CirNodeMaker *maker, double value);
CirNode *cir_make_numbers(CirNodeMaker *maker, const float *values, uint32_t count);

// The text is borrowed. NULL is taken for an allocation that has failed.
CirNode *cir_make_string(CirNodeMaker *maker, const char *text);

// Puts `item` first in a list or an object.
void cir_make_prepend(CirNodeMaker *maker, CirNode *parent, CirNode *item);

// Gives an object's key a copy of `value`. A key such as "light.range" reaches into a member.
void cir_make_member(CirNodeMaker *maker, CirNode *object, const char *key, const CirNode *value);
