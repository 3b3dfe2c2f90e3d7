// script/lua/state.h: a script's `state` table, and the runtime's tables beside it, as bytes.
//
// Tables are numbered as they are first met, breadth first and in the order of their keys, and then
// written in that order. So equal states give equal bytes, sharing and cycles survive, and no depth
// of nesting needs a stack. Save files hold these bytes, so any change needs a new format number.
//
//     bytes  = nothing, if every root is empty | format:u8 table...
//     table  = class count listed (value value)...   `listed` keys are integers from 1 to `count`
//     class  = 0 | n, counted from 1 as first met, and then followed by name:text file:text
//     value  = tag:u8, and then what CirLuaTag says
//     text   = length bytes
//
// Whole numbers are LEB128, and floats are IEEE 754 with the lowest byte first.
#pragma once

#include "cirrate/system.h"
#include "script/lua/keys.h"

enum {
    CIR_LUA_STATE_FORMAT = 1,
    CIR_LUA_ROOT_COUNT = 4, // The first tables, in the slots from CIR_LUA_SLOT_STATE on.
};

extern const char *const cir_lua_root_names[CIR_LUA_ROOT_COUNT];

// Those up to CIR_LUA_TAG_HANDLE may be keys.
typedef enum CirLuaTag {
    CIR_LUA_TAG_FALSE,
    CIR_LUA_TAG_TRUE,
    CIR_LUA_TAG_INTEGER, // Twice it; or, below zero, the complement of that.
    CIR_LUA_TAG_FLOAT,   // Of 64 bits.
    CIR_LUA_TAG_TEXT,
    CIR_LUA_TAG_ENTITY, // Its index and generation.
    CIR_LUA_TAG_HANDLE, // The same, and the name of its type as text.
    CIR_LUA_TAG_TABLE,  // Its number.
    CIR_LUA_TAG_VEC2,   // Floats of 32 bits.
    CIR_LUA_TAG_VEC3,
    CIR_LUA_TAG_VEC4,
    CIR_LUA_TAG_ROTATION,
} CirLuaTag;

// A table that the saver has met, and where it first did, for the path in an error.
typedef struct CirLuaOrigin {
    uint32_t number; // UINT32_MAX until it is first written.
    uint32_t parent; // An index of another origin.
    CirLuaKey key;
} CirLuaOrigin;

// A key and its value, between being read from a table and being written in order.
typedef struct CirLuaEntry {
    CirLuaKey key;
    int type; // Lua's, for the value.
    union {
        CirLuaKey plain;
        const struct CirLuaVector *vector;
        uint32_t origin;
    };
} CirLuaEntry;

// Replaces the contents of `bytes`. Fails, giving its path, on a value that cannot be saved.
// This and the next leave the records of the classes that they met in CIR_LUA_SLOT_CLASSES_IN_USE.
bool cir_lua_save_state(CirLua *lua, CirBuffer *bytes, CirError *error);

// The roots stay the same tables, with new contents. Damaged bytes change nothing.
bool cir_lua_restore_state(CirLua *lua, CirStateReader bytes, CirError *error);

// Lists each value as `state.enemies[2].health`, with no machine.
bool cir_lua_list_state(CirStateReader bytes, CirStateLister *lister, CirError *error);
