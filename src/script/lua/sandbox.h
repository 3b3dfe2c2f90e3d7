// script/lua/sandbox.h: Lua's standard library, less what reaches outside the game, and with what
// would differ between two processes replaced.
#pragma once

#include "script/lua/machine.h"

void cir_lua_open_sandbox(lua_State *state);

// Its parts. Each changes the libraries that are already open.
void cir_lua_open_ordered(lua_State *state);   // pairs, next and table.sort
void cir_lua_open_random(lua_State *state);    // math.random and math.randomseed
void cir_lua_open_protected(lua_State *state); // pcall, xpcall and coroutine

// Puts each function in a global table, with the one that it replaces as its upvalue.
void cir_lua_replace_functions(lua_State *state, const char *table, const luaL_Reg *functions);

// Runs the replaced function as if it had been the one called, so that its errors name the caller.
static inline int cir_lua_call_replaced(lua_State *state)
{
    return lua_tocfunction(state, lua_upvalueindex(1))(state);
}
