// What the runtime asks about values, where Lua's own library would not know or would not tell.
#include "script/lua/runtime.h"

#include "cirrate/entity.h"
#include "cirrate/node.h"
#include "script/lua/handle.h"
#include "script/lua/marshal.h"
#include "script/lua/vector.h"
#include "script/lua/view.h"

// As `type`, but gives the name of a vector's or a handle's own type.
static int kind(lua_State *state)
{
    lua_settop(state, 1);
    CirEntity handle;
    const CirLuaVector *vector = cir_lua_test_vector(state, 1);
    const CirType *type = vector != NULL ? vector->type : cir_lua_to_handle(state, 1, &handle);
    lua_pushstring(state, type != NULL ? type->name : luaL_typename(state, 1));
    return 1;
}

static int describe(lua_State *state)
{
    lua_settop(state, 1);
    lua_pushstring(state, cir_lua_describe(state, 1));
    return 1;
}

// hint(typed, table) suggests one of the table's keys.
static int hint(lua_State *state)
{
    cir_lua_push_hint(state, luaL_checkstring(state, 1), 2);
    return 1;
}

// Each `to_` function gives nil for a value that it cannot convert.
static int to_vector(lua_State *state)
{
    CirLuaVector vector;
    if (cir_lua_to_vector(state, 1, &vector)) {
        cir_lua_push_vector(state, vector.type, vector.numbers.raw);
    } else {
        lua_pushnil(state);
    }
    return 1;
}

static int to_rotation(lua_State *state)
{
    CirLuaVector vector;
    if (cir_lua_to_vector(state, 1, &vector) && cir_lua_vector_size(&vector) == 4) {
        cir_lua_push_vector(state, &cir_type_rotation, vector.numbers.raw);
    } else {
        lua_pushnil(state);
    }
    return 1;
}

static int to_entity(lua_State *state)
{
    CirEntity entity = CIR_NO_ENTITY;
    if (lua_type(state, 1) == LUA_TNUMBER) {
        cir_handle_from_number(lua_tonumber(state, 1), &entity);
    }
    cir_lua_push_handle(state, &cir_type_entity, entity);
    return 1;
}

// Sees through a view, and through `__metatable`.
static int metatable(lua_State *state)
{
    lua_settop(state, 1);
    cir_lua_unwrap_view(state, 1);
    if (!lua_istable(state, 1) || !lua_getmetatable(state, 1)) {
        lua_pushnil(state);
    }
    return 1;
}

static int set_class(lua_State *state)
{
    luaL_checktype(state, 1, LUA_TTABLE);
    luaL_checktype(state, 2, LUA_TTABLE);
    lua_settop(state, 2);
    lua_setmetatable(state, 1);
    return 0;
}

// Gives a part of the state as the running code may have it: for `draw`, as a view.
static int expose(lua_State *state)
{
    const CirLua *lua = cir_lua_of(state);
    if (lua->is_loading) {
        return luaL_error(state, "the top level of a file may not keep the game's state, which a "
                                 "load replaces; ask for it inside a function");
    }

    lua_settop(state, 1);
    if (lua->context->phase == CIR_PHASE_DRAW) {
        cir_lua_wrap_view(state);
    }
    return 1;
}

void cir_lua_add_value_natives(lua_State *state)
{
    static const luaL_Reg functions[] = {
        {"kind", kind},
        {"describe", describe},
        {"hint", hint},
        {"to_vector", to_vector},
        {"to_rotation", to_rotation},
        {"to_entity", to_entity},
        {"metatable", metatable},
        {"set_class", set_class},
        {"expose", expose},
        {NULL, NULL},
    };
    luaL_setfuncs(state, functions, 0);
}
