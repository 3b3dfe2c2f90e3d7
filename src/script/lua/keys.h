// script/lua/keys.h: a table's keys in an order that is the same in every process.
//
// Lua's own order follows addresses and a random seed. This one is numbers from the lowest, then
// strings by their bytes, then false and true, then handles.
#pragma once

#include "script/lua/machine.h"

typedef enum CirLuaKeyKind {
    CIR_LUA_KEY_INTEGER,
    CIR_LUA_KEY_FLOAT,
    CIR_LUA_KEY_TEXT,
    CIR_LUA_KEY_BOOLEAN,
    CIR_LUA_KEY_HANDLE,
} CirLuaKeyKind;

typedef struct CirLuaKey {
    CirLuaKeyKind kind;
    const char *text; // Lua's own, so valid while the key is in its table.
    union {
        lua_Integer integer;
        lua_Number number;
        uint64_t bits; // A boolean, a handle, or the length of the text.
    };
} CirLuaKey;

// False for a value that has no order, such as a table.
bool cir_lua_to_key(lua_State *state, int index, CirLuaKey *key);
void cir_lua_push_key(lua_State *state, const CirLuaKey *key);
bool cir_lua_key_is_before(const CirLuaKey *left, const CirLuaKey *right);

// Lists the keys in the machine's `keys`, until the next call. If one has no order, gives false
// and leaves that key on the stack.
bool cir_lua_sort_keys(lua_State *state, int table);

static inline const CirLuaKey *cir_lua_sorted_key(const CirLua *lua, uint32_t index)
{
    return &lua->keys.items[lua->key_order.items[index]];
}

typedef bool CirLuaIsBefore(void *context, uint32_t left, uint32_t right);

// Fills `order` with the numbers below `count`, stably sorted. It needs room for twice as many.
// It ends, and loses no item, whatever `is_before` answers.
void cir_lua_merge_sort(uint32_t *order, uint32_t count, CirLuaIsBefore *is_before, void *context);
