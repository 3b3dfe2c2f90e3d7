// script/lua/failure.h: turns a Lua error into a diagnostic with a position and a stack trace.
#pragma once

#include "script/lua/machine.h"

// Describes the error that ended `thread`, and allocates nothing. `outermost` is what to call the
// function at the bottom of the stack, and `message` replaces Lua's own; each may be NULL.
void cir_lua_describe_error(lua_State *thread, const char *outermost, const char *message,
                            CirError *error);

// Gives `error` the place where the function at `index` is written, or else `line` of the game's
// own script.
void cir_lua_place_error(lua_State *state, int index, uint32_t line, CirError *error);

// For code that is in no file: the place that a message names in the chunk `name`, or else line 0.
CirPlace cir_lua_place_in_chunk(const char *name, const char *source, const char *message);

// For a CirAssetsAsker whose context is a CirLua that is running: the script's current line.
CirAssetsBlame cir_lua_blame_caller(void *machine, const CirResourceType *type);
