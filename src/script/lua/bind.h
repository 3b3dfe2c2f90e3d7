// script/lua/bind.h: gives Lua every function of the API table, as `cir.GROUP.NAME`.
#pragma once

#include "script/lua/machine.h"

// Makes the global `cir`.
void cir_lua_open_api(lua_State *state);

// A function whose first parameter is a handle is also a method of that type, which this gives; or
// else NULL. `entity.position` is `door:position()`. With a prefix, as when the group is not the
// type's own, `time.delta_for` is `door:time_delta_for()`.
const CirType *cir_lua_receiver(const CirFunction *function, bool *has_prefix);
