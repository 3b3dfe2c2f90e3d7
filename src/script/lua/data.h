// script/lua/data.h: SJSON files as tables that cannot be changed.
#pragma once

#include "script/lua/machine.h"

// cir.data(path). The file is watched as a module is, so editing it reloads the script.
int cir_lua_data(lua_State *state);
