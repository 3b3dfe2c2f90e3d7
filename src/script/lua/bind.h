// script/lua/bind.h: gives Lua every function of the API table, as `cir.GROUP.NAME`.
#pragma once

#include "script/lua/machine.h"

// Makes the global `cir`.
void cir_lua_open_api(lua_State *state);
