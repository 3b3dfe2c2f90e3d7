// script/lua/state.h: a script's `state` table as bytes, and back.
//
// Tables are numbered as they are first met, breadth first and in the order of their keys, and then
// written in that order: a count, and that many keys and values. So equal states give equal bytes,
// sharing and cycles survive, and no depth of nesting needs a stack.
#pragma once

#include "cirrate/system.h"
#include "script/lua/keys.h"

// The byte before each value. The first five are the kinds of key.
typedef enum CirLuaTag {
    CIR_LUA_TAG_TABLE = CIR_LUA_KEY_HANDLE + 1,
    CIR_LUA_TAG_VEC2,
    CIR_LUA_TAG_VEC3,
    CIR_LUA_TAG_VEC4,
    CIR_LUA_TAG_ROTATION,
} CirLuaTag;

// Where a table was first met, for the path in an error.
typedef struct CirLuaOrigin {
    uint32_t parent;
    CirLuaKey key;
} CirLuaOrigin;

// Replaces the contents of `bytes`. Fails, giving its path, on a value that cannot be saved.
bool cir_lua_save_state(CirLua *lua, CirBuffer *bytes, CirError *error);

// `state` stays the same table, with new contents. No bytes make it empty.
bool cir_lua_restore_state(CirLua *lua, CirStateReader bytes, CirError *error);
