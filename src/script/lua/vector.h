// script/lua/vector.h: vectors and rotations as Lua values. They cannot be changed, so two that are
// equal are interchangeable, and `state` need not remember which of them were shared.
#pragma once

#include "script/lua/machine.h"

typedef struct CirLuaVector {
    const CirType *type; // cir_type_vec2, cir_type_vec3, cir_type_vec4 or cir_type_rotation.
    CirVec4 numbers;     // Zero past the type's size.
} CirLuaVector;

// Makes the metatable, and puts `vec2`, `vec3` and `vec4` in the table on top of the stack.
void cir_lua_open_vectors(lua_State *state);

// Takes any rotation type, or any type of 2 to 4 floats.
void cir_lua_push_vector(lua_State *state, const CirType *type, const float *numbers);

// NULL unless the value is a vector or a rotation.
const CirLuaVector *cir_lua_test_vector(lua_State *state, int index);

// Also takes `{1, 2, 3}` and `{x = 1, y = 2, z = 3}`, of 2 to 4 numbers. False for anything else.
bool cir_lua_to_vector(lua_State *state, int index, CirLuaVector *vector);

static inline int cir_lua_vector_size(const CirLuaVector *vector)
{
    return (int)(vector->type->size / sizeof(float));
}
