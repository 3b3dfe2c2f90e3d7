#include "script/lua/handle.h"

#include "script/lua/marshal.h"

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

    return cir_lua_split_handle(cir_lua_of(state), cir_lua_handle_bits(state, index), handle);
}

const CirType *cir_lua_split_handle(const CirLua *lua, uint64_t bits, CirEntity *handle)
{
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

void cir_lua_push_methods(lua_State *state, const CirType *type)
{
    const lua_Integer key = (lua_Integer)cir_lua_number_handle_type(state, type) + 1;
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_METHODS);
    if (lua_rawgeti(state, -1, key) == LUA_TNIL) {
        lua_pop(state, 1);
        lua_newtable(state);
        lua_pushvalue(state, -1);
        lua_rawseti(state, -3, key);
    }
    lua_remove(state, -2);
}

static const char *key_text(lua_State *state)
{
    return lua_type(state, 2) == LUA_TSTRING ? lua_tostring(state, 2) : "?";
}

static int find_method(lua_State *state)
{
    enum {
        METHODS = 3
    };
    CirEntity handle;
    const CirType *type = cir_lua_to_handle(state, 1, &handle);
    cir_lua_push_methods(state, type);
    lua_pushvalue(state, 2);
    if (lua_rawget(state, METHODS) != LUA_TNIL) {
        return 1;
    }

    return luaL_error(state, "this %s has no method \"%s\"%s", type->name, key_text(state),
                      cir_lua_push_hint(state, key_text(state), METHODS));
}

static int refuse_change(lua_State *state)
{
    return luaL_error(state,
                      "a handle has no field \"%s\"; call a method, such as set_position, or keep "
                      "the value in `state` or a script",
                      key_text(state));
}

void cir_lua_open_handles(lua_State *state)
{
    static const luaL_Reg metamethods[] = {
        {"__tostring", handle_to_text},
        {"__concat", cir_lua_concatenate},
        {"__index", find_method},
        {"__newindex", refuse_change},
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
