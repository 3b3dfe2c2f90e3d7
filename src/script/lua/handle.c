#include "script/lua/handle.h"

#include <assert.h>

static_assert(sizeof(void *) == sizeof(uint64_t), "a handle fills a pointer");

enum {
    INDEX_SHIFT = 32,
    TYPE_SHIFT = 56,
    INDEX_MASK = (1 << (TYPE_SHIFT - INDEX_SHIFT)) - 1,
    MOST_TYPES = 1 << (64 - TYPE_SHIFT),
};

uint32_t cir_lua_number_handle_type(lua_State *state, const CirType *type)
{
    CirLua *lua = cir_lua_of(state);
    for (uint32_t i = 0; i < lua->handle_types.count; i++) {
        if (lua->handle_types.items[i] == type) {
            return i;
        }
    }

    assert(lua->handle_types.count < MOST_TYPES);
    const CirType **added = CIR_ARRAY_PUSH(lua->context->heap, lua->handle_types);
    if (added == NULL) {
        return (uint32_t)cir_lua_raise_memory(state);
    }

    *added = type;
    return lua->handle_types.count - 1;
}

void cir_lua_push_handle(lua_State *state, const CirType *type, CirEntity handle)
{
    if (handle.generation == 0) {
        lua_pushnil(state);
        return;
    }

    const uint64_t number = cir_lua_number_handle_type(state, type);
    const uint64_t index = handle.index & INDEX_MASK;
    cir_lua_push_handle_bits(state,
                             number << TYPE_SHIFT | index << INDEX_SHIFT | handle.generation);
}

const CirType *cir_lua_to_handle(lua_State *state, int index, CirEntity *handle)
{
    if (!lua_islightuserdata(state, index)) {
        return NULL;
    }

    const CirLua *lua = cir_lua_of(state);
    const uint64_t bits = cir_lua_handle_bits(state, index);
    *handle = (CirEntity){(uint32_t)(bits >> INDEX_SHIFT) & INDEX_MASK, (uint32_t)bits};

    const uint64_t number = bits >> TYPE_SHIFT;
    return number < lua->handle_types.count ? lua->handle_types.items[number] : NULL;
}

static const char *type_name(lua_State *state, CirEntity *handle)
{
    const CirType *type = cir_lua_to_handle(state, 1, handle);
    return type == NULL ? "handle" : type->name;
}

static int handle_to_text(lua_State *state)
{
    CirEntity handle = {0};
    const char *name = type_name(state, &handle);
    lua_pushfstring(state, "%s(%I:%I)", name, (lua_Integer)handle.index,
                    (lua_Integer)handle.generation);
    return 1;
}

static int refuse_field(lua_State *state)
{
    CirEntity handle;
    const char *name = type_name(state, &handle);
    const char *key = lua_type(state, 2) == LUA_TSTRING ? lua_tostring(state, 2) : "?";
    return luaL_error(state, "a handle has no field \"%s\"; pass it to a function of cir.%s", key,
                      name);
}

void cir_lua_open_handles(lua_State *state)
{
    static const luaL_Reg metamethods[] = {
        {"__tostring", handle_to_text},
        {"__index", refuse_field},
        {"__newindex", refuse_field},
        {NULL, NULL},
    };

    // Every light userdata shares one metatable.
    lua_pushlightuserdata(state, NULL);
    luaL_newlib(state, metamethods);
    lua_pushboolean(state, false);
    lua_setfield(state, -2, "__metatable");
    lua_setmetatable(state, -2);
    lua_pop(state, 1);

    cir_lua_number_handle_type(state, &cir_type_entity);
}
