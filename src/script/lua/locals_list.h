// script/lua/locals_list.h: names the locals that are not as an image has them.
#pragma once

#include "script/lua/locals.h"
#include "script/lua/machine.h"

// The image is at an absolute index: see image.h.
void cir_lua_locals_list(lua_State *state, int image, CirLuaLocals *locals);
