// script/lua/debug/scopes.h: a frame's variables, and the tables below them, as branches.
#pragma once

#include "script/lua/debug/frame.h"

CirDebugBranch cir_lua_debug_scopes(CirLuaFrame frame);

// Lets the collector have the tables that those branches have been holding.
void cir_lua_debug_let_go(CirLua *lua);
