// script/lua/runtime.h: the part of the engine that is written in Lua, in runtime/.
//
// It holds classes, the objects of `script` components, timers, tweens, sequences and events. What
// it must remember lies in tables that are saved beside `state`: see state.h. Its files are
// compiled into the program, and an error in them is blamed on the script's line that called.
#pragma once

#include "script/lua/machine.h"

// Starts the name of each of its chunks, and so a message that Lua raises within one.
#define CIR_LUA_RUNTIME_MARK "(engine)"

// Needs `cir`.
void cir_lua_open_runtime(lua_State *state);

// Pushes a function of runtime/entries.lua.
void cir_lua_push_entry(lua_State *state, const char *name);

// Calls one of those with a number, under the limits.
bool cir_lua_run_entry(CirLua *lua, const char *name, double number, CirError *error);

// Each adds its functions to the table on top of the stack, which the runtime knows as `native`.
void cir_lua_add_value_natives(lua_State *state);
void cir_lua_add_script_natives(lua_State *state);

// Whether the game's script has an `update`, or there is a timer or a sequence.
bool cir_lua_has_work(CirLua *lua);
