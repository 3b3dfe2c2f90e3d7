// script/lua/debug/side.h: Lua's side of the debugger. See script/debug/probe.h.
#pragma once

#include "script/debug/probe.h"
#include "script/lua/machine.h"

// For the game's own machine, once it is made.
void cir_lua_debug_join(CirLua *lua);

// The hook for a line. Only while the probe is watching.
void cir_lua_debug_reach_line(lua_State *state, lua_Debug *where);

// For a call that has just failed, whose thread still has its stack.
void cir_lua_debug_reach_fault(CirLua *lua, const CirError *fault);
