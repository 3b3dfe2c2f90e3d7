// cirrate/lua.h: runs Lua in the game's own machine, for consoles and tools.
//
//     const CirNode *score = cir_lua_eval(context, "state.score");
#pragma once

#include "cirrate/api.h"
#include "cirrate/node.h"

// clang-format off
#define CIR_LUA_API(API)                                                                           \
    API(lua, eval, TOOL, TREE,                                                                     \
        "Runs Lua between ticks, and gives what it returns; several values come as a list.",       \
        (TEXT, code, "A chunk or an expression, with `state` in scope."))
// clang-format on

CIR_LUA_API(CIR_API_DECLARE)
