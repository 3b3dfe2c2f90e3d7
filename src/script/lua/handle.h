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

// Lua hashes only the low half of a pointer. That is the generation, which most handles share, so a
// table keyed by entities would be one long chain. This mixes the rest in, and is its own inverse.
static inline uint64_t cir_lua_mix_handle(uint64_t bits)
{
    return bits ^ (uint32_t)((bits >> 32) * 0x9E3779B1u);
}

static inline uint64_t cir_lua_handle_bits(lua_State *state, int index)
{
    return cir_lua_mix_handle((uintptr_t)lua_touserdata(state, index));
}

static inline void cir_lua_push_handle_bits(lua_State *state, uint64_t bits)
{
    const uintptr_t mixed = cir_lua_mix_handle(bits);
    lua_pushlightuserdata(state, (void *)mixed); // NOLINT(performance-no-int-to-ptr)
}
