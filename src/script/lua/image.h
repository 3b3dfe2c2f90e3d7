// script/lua/image.h: a copy of what a script's own tables and upvalues hold, which can be compared
// with them later, or put back into the very same objects.
//
// An image is a Lua table from each table or function to its record. It starts from the globals,
// the game's table, the modules and the classes, and leaves out the engine's own functions. Every
// index here is absolute.
#pragma once

#include "script/lua/machine.h"

typedef enum CirLuaImageField {
    CIR_LUA_IMAGE_VALUES = 1, // By key, or by the number of the upvalue.
    CIR_LUA_IMAGE_METATABLE,
    CIR_LUA_IMAGE_HOLDER, // The function or the starting table that first led here.
    CIR_LUA_IMAGE_KEY,    // Where in that holder.
    CIR_LUA_IMAGE_TITLE,  // What a starting table is called. The globals have "".
    CIR_LUA_IMAGE_FILE,   // And where it is from, if that is known.
} CirLuaImageField;

// Adds what the image lacks. With `has_state`, that includes the roots of state.h.
void cir_lua_image_extend(lua_State *state, int image, bool has_state);

void cir_lua_image_restore(lua_State *state, int image);

// Gets a table and a key, or a function and the number of an upvalue, and the present value.
typedef void CirLuaImageVisit(lua_State *state, int object, int key, int value, void *context);

// Visits each value that is not as the image has it.
void cir_lua_image_compare(lua_State *state, int image, CirLuaImageVisit *visit, void *context);
