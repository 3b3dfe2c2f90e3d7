// script/lua/handle.h: entities and other handles as Lua values.
//
// A handle is a light userdata whose bits are its type's number, its index and its generation. So
// it costs no allocation, compares by value and can be a table's key. The null handle is nil.
#pragma once

#include "script/lua/machine.h"

void cir_lua_open_handles(lua_State *state);

// Gives a type of CIR_KIND_ENTITY its number, unless it has one. Numbers follow the order of calls.
uint32_t cir_lua_number_handle_type(lua_State *state, const CirType *type);

void cir_lua_push_handle(lua_State *state, const CirType *type, CirEntity handle);

// Gives the handle's type, or NULL if the value is no handle.
const CirType *cir_lua_to_handle(lua_State *state, int index, CirEntity *handle);

// The same, for the bits of a handle.
const CirType *cir_lua_split_handle(const CirLua *lua, uint64_t bits, CirEntity *handle);

// Pushes the table of a type's methods, which every handle of the type looks in.
void cir_lua_push_methods(lua_State *state, const CirType *type);

static inline uint64_t cir_lua_handle_bits(lua_State *state, int index)
{
    return (uintptr_t)lua_touserdata(state, index);
}

static inline void cir_lua_push_handle_bits(lua_State *state, uint64_t bits)
{
    lua_pushlightuserdata(state, (void *)(uintptr_t)bits); // NOLINT(performance-no-int-to-ptr)
}
