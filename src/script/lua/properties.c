#include "script/lua/properties.h"

#include "script/lua/handle.h"
#include "script/lua/marshal.h"
#include "world/property.h"

void cir_lua_push_property(lua_State *state, const CirProperty *property)
{
    // The API's numbers have only 32 bits.
    if (property->kind == CIR_PROPERTY_NUMBER) {
        lua_pushnumber(state, property->number);
        return;
    }

    const CirAny value = cir_property_to_any(property);
    cir_lua_push_value(state, &cir_type_any, &value);
}

// Of the name and the value on top of the stack.
static CirProperty to_property(lua_State *state)
{
    const int top = lua_gettop(state);
    const char *name = lua_tostring(state, top - 1);
    CirValue value = {.any = {0}};
    if (!cir_lua_to_value(state, top, &cir_type_any, &value)) {
        luaL_error(state, "the property \"%s\" holds %s, which cannot outlast its object", name,
                   cir_lua_describe(state, top));
    }

    CirError error;
    CirProperty property;
    if (!cir_property_from_any(name, &value.any, &property, &error)) {
        luaL_error(state, "%s", error.message);
    }
    if (property.kind == CIR_PROPERTY_NUMBER) {
        property.number = lua_tonumber(state, top);
    }
    return property;
}

typedef struct Visit {
    CirEntity entity;
    const CirPropertyVisitor *visitor;
} Visit;

static int visit_object(lua_State *state)
{
    const Visit *visit = cir_lua_of(state)->argument;
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_SCRIPTS);
    cir_lua_push_handle(state, &cir_type_entity, visit->entity);
    if (lua_rawget(state, -2) != LUA_TTABLE) {
        return 0;
    }

    const int object = lua_gettop(state);
    if (!lua_getmetatable(state, object) || lua_getfield(state, -1, "properties") != LUA_TTABLE) {
        return 0;
    }

    const int declared = lua_gettop(state);
    for (lua_pushnil(state); lua_next(state, declared); lua_settop(state, declared + 1)) {
        lua_copy(state, -2, -1);
        lua_rawget(state, object);
        const CirProperty property = to_property(state);
        visit->visitor->visit(visit->visitor->data, &property);
    }
    return 0;
}

void cir_lua_visit_properties(CirContext *context, CirEntity entity,
                              const CirPropertyVisitor *visitor)
{
    CirError error;
    CirLua *lua = cir_lua_game_machine(context, &error);
    const CirLuaCall call = {visit_object, &(Visit){entity, visitor}};
    if (lua == NULL || !cir_lua_run(lua, &call, &error)) {
        cir_lua_game_fail(context, &error);
    }
}
