// cirrate/node.h: a tree of plain values: parsed SJSON, a Lua table, or JSON from the socket.
//
// An API function that takes one borrows it for the call. One that it gives lasts until the next
// call.
#pragma once

#include "cirrate/schema.h"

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
    bool may_be_bool; // A number from a language with no bools, whose truth is in `boolean`.
    double number;
    const char *text; // A string's contents, or a number as typed. A zero byte follows it.
    uint32_t length;  // Of `text`, which may hold zero bytes itself.
    uint32_t child_count;
    const CirNode *first_child;
    const CirNode *next; // The next item of the same array or object.
    const CirNode *key;  // In an object: the string that names this value.
};

// An object's value for `key`. NULL if it has none, or if `object` is NULL or no object.
const CirNode *cir_node_find(const CirNode *object, const char *key);

// For messages: "a number", "a list" and so on.
const char *cir_node_describe(const CirNode *node);

// In a tree, and so on the socket, a handle is one whole number that a double holds exactly: its
// generation times 2^24, plus its index. The null handle is 0.
static inline double cir_handle_to_number(CirEntity handle)
{
    return handle.generation == 0 ? 0 : handle.generation * 0x1p24 + handle.index;
}

// False, leaving `handle` alone, for a number that no handle has.
static inline bool cir_handle_from_number(double number, CirEntity *handle)
{
    const bool is_in_range = number == 0 || (number >= 0x1p24 && number < 0x1p53);
    if (!is_in_range || (double)(uint64_t)number != number) {
        return false;
    }

    handle->index = (uint32_t)((uint64_t)number & 0xffffff);
    handle->generation = (uint32_t)((uint64_t)number >> 24);
    return true;
}
