// script/local/lua_peek.h: reads a plain value out of plain Lua tables, with no call into Lua.
//
// A protected call costs more than all the rest of a binding. One is needed to make a key's string,
// which may run out of memory, so the machine keeps the strings of the keys that have been used.
#pragma once

#include "script/local/script.h"
#include "script/lua/machine.h"

// Inside cir_lua_run: pushes a step's key, and keeps it for cir_lua_peek.
void cir_lua_push_step(lua_State *state, const CirValueStep *step);

// Follows a path from the value on top of the stack, which it leaves for the caller to clear. It
// never raises, allocates or runs a script, and gives false for whatever may need one of those.
bool cir_lua_peek(lua_State *state, const CirValuePath *path, CirAny *value);

enum {
    CIR_LUA_PEEK_SLOTS = CIR_VALUE_PATH_MAX_STEPS + 4 // The room that it needs on the stack.
};
