// script/lua/eval.h: the API entries of cirrate/lua.h.
#pragma once

#include "cirrate/lua.h"

extern const CirApi cir_lua_api;
