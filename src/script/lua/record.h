// script/lua/record.h: the API's structs as Lua tables, and back.
#pragma once

#include "script/lua/machine.h"

// Reads the table given for a parameter, over its type's defaults, or raises an error that names
// the key at fault. One item may stand for a list. The struct lives in the machine's `trees`.
const void *cir_lua_check_record(lua_State *state, const CirFunction *function,
                                 const CirParameter *parameter, int index);

// NULL gives nil.
void cir_lua_push_record(lua_State *state, const CirType *type, const void *record);
