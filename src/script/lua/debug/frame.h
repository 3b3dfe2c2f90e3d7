// script/lua/debug/frame.h: a frame of a stopped script: its variables, and code that runs among
// them.
#pragma once

#include "script/debug/probe.h"
#include "script/lua/machine.h"

typedef struct CirLuaFrame {
    CirLua *lua;
    lua_State *thread; // NULL: no frame, so there are only `state` and the globals.
    int level;
} CirLuaFrame;

// Runs a function as a call of its own, with its own budget, and leaves the stopped call as it was.
// Unless it may write, it has the rights of `draw`.
bool cir_lua_debug_run(CirLua *lua, lua_CFunction function, void *argument, bool may_write,
                       CirError *error);

// Each counts from 1, pushes a value and gives its name; or past the last, pushes nothing and gives
// NULL. Locals include Lua's own, whose names are in brackets.
const char *cir_lua_frame_push_local(lua_State *state, CirLuaFrame frame, int index);
const char *cir_lua_frame_push_upvalue(lua_State *state, CirLuaFrame frame, int index);

// The index of the one that this name stands for, or 0.
int cir_lua_frame_find_local(lua_State *state, CirLuaFrame frame, const char *name);
int cir_lua_frame_find_upvalue(lua_State *state, CirLuaFrame frame, const char *name);

// Each pops the new value.
void cir_lua_frame_set_local(lua_State *state, CirLuaFrame frame, int index);
void cir_lua_frame_set_upvalue(lua_State *state, CirLuaFrame frame, int index);

// Runs an expression, or statements if it may write, and pushes the first result. Unless it may
// write, it sees tables through views.
void cir_lua_frame_evaluate(lua_State *state, CirLuaFrame frame, CirDebugQuestion question);
