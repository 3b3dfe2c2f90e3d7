// script/lua/view.h: tables that can be read, to any depth, but not written: `state` in `draw`.
//
// A view is an empty table whose metamethods read its target, and give a view for each table that
// they find there. A table has one view for as long as it lives, so views compare and serve as keys
// as their targets would, and reading the same tables again allocates nothing. A lookup follows the
// target's `__index`, so a method is found as usual, and gets the view as its `self`.
#pragma once

#include "script/lua/machine.h"

// Also makes `rawget`, `rawlen` and `rawset` aware of views.
void cir_lua_open_views(lua_State *state);

// If the value on top of the stack is a table, replaces it with its view.
void cir_lua_wrap_view(lua_State *state);

// If the value at `index` is a view, replaces it with its target, which no script may then be
// given.
bool cir_lua_unwrap_view(lua_State *state, int index);
