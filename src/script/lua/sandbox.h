// script/lua/sandbox.h: Lua's standard library, less what reaches outside the game, and with what
// would differ between two processes replaced.
#pragma once

#include "script/lua/machine.h"

void cir_lua_open_sandbox(lua_State *state);

// Its parts. Each changes the libraries that are already open.
void cir_lua_open_ordered(lua_State *state);    // pairs, next and table.sort
void cir_lua_open_random(lua_State *state);     // math.random and math.randomseed
void cir_lua_open_protected(lua_State *state);  // pcall, xpcall and coroutine
void cir_lua_open_lists(lua_State *state);      // The rest of table
void cir_lua_open_patterns(lua_State *state);   // string.find, match, gmatch and gsub
void cir_lua_open_text(lua_State *state);       // The rest of string, utf8 and tonumber
void cir_lua_open_metatables(lua_State *state); // setmetatable

// Lua cannot report a write to a metatable, so this follows each call of a script. It removes any
// `__gc` or `__mode` that one has gained, and then raises an error.
void cir_lua_check_metatables(lua_State *state);

// Replaces a NaN, whose sign depends on the processor, with one that is the same everywhere.
void cir_lua_hide_nan_sign(lua_State *state, int index);

// Puts each function in a global table, with the one that it replaces as its upvalue.
void cir_lua_replace_functions(lua_State *state, const char *table, const luaL_Reg *functions);

// Runs the replaced function as if it had been the one called, so that its errors name the caller.
static inline int cir_lua_call_replaced(lua_State *state)
{
    return lua_tocfunction(state, lua_upvalueindex(1))(state);
}
