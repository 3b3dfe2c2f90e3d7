// script/lua/marshal.h: carries values of any API type between Lua and C.
#pragma once

#include "script/lua/machine.h"

// Reads the argument for one parameter of a function, or raises an error that names them both. Text
// stays valid while the argument is on the stack.
void cir_lua_check_argument(lua_State *state, const CirFunction *function, uint32_t parameter,
                            CirValue *value);

// False if the value is not one of this type, which is neither a list, a struct nor a tree.
bool cir_lua_to_value(lua_State *state, int index, const CirType *type, CirValue *value);

// Raises the error for a value that is not of the type that a parameter, or a field of one, has.
void cir_lua_refuse_value(lua_State *state, const CirFunction *function, const char *name,
                          const CirType *type, int index);

// `value` points to a C value of the type, as the API passes it.
void cir_lua_push_value(lua_State *state, const CirType *type, const void *value);

// For messages: `nil`, `the text "up"`, `a list of 2 numbers` and so on. May push onto the stack.
const char *cir_lua_describe(lua_State *state, int index);

// Pushes the end of a message about a mistyped key of a table: see cir_suggestion_hint.
const char *cir_lua_push_hint(lua_State *state, const char *typed, int table);

// The `..` of vectors and handles, which joins what `tostring` gives.
int cir_lua_concatenate(lua_State *state);
