// script/lua/tree.h: Lua values as the API's trees, and back.
//
// A table whose keys are 1 to n is a list, and any other is an object, the empty one too. A vector
// is a list of its numbers, a rotation is x, y, z and w, and a handle is cir_handle_to_number's.
#pragma once

#include "cirrate/node.h"
#include "script/lua/machine.h"

// The tree lives in the machine's `trees` until that is reset. A function, a coroutine or a cycle
// raises an error that starts with `what`; or, if that is NULL, becomes a few words about itself.
const CirNode *cir_lua_to_tree(lua_State *state, int index, const char *what);

// NULL gives nil. A number is an integer if it is whole and was not typed with a point.
void cir_lua_push_tree(lua_State *state, const CirNode *tree);
