// Keeps `__gc` and `__mode` out of metatables, since they let a game see the garbage collector.
#include "script/lua/sandbox.h"

#include <lualib.h>

static const char *const refused[] = {"__gc", "__mode"};

// Gives the name of a refused field that the table has, or NULL.
static const char *find_refused(lua_State *state, int table)
{
    for (uint32_t i = 0; i < CIR_COUNT(refused); i++) {
        lua_pushstring(state, refused[i]);
        const bool is_present = lua_rawget(state, table) != LUA_TNIL;
        lua_pop(state, 1);
        if (is_present) {
            return refused[i];
        }
    }
    return NULL;
}

static int refuse(lua_State *state, const char *place, const char *field, const char *when)
{
    return luaL_error(state,
                      "%sa metatable cannot have \"%s\"%s, since the game would then depend on "
                      "when garbage is collected",
                      place, field, when);
}

// Notes where the second argument first became a metatable.
static void remember(lua_State *state)
{
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_METATABLES);
    lua_pushvalue(state, 2);
    if (lua_rawget(state, -2) == LUA_TNIL) {
        lua_pushvalue(state, 2);
        luaL_where(state, 1);
        lua_rawset(state, -4);
    }
    lua_pop(state, 2);
}

static int set_metatable(lua_State *state)
{
    if (lua_istable(state, 2)) {
        const char *field = find_refused(state, 2);
        if (field != NULL) {
            return refuse(state, "", field, "");
        }
        remember(state);
    }
    return cir_lua_call_replaced(state);
}

void cir_lua_check_metatables(lua_State *state)
{
    lua_pushnil(state);
    const int place = lua_gettop(state);
    const int metatables = place + 1;
    const int metatable = place + 2;
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_METATABLES);

    const char *found = NULL;
    lua_pushnil(state);
    while (lua_next(state, metatables)) {
        const char *field = NULL;
        while ((field = find_refused(state, metatable)) != NULL) {
            found = field;
            lua_copy(state, -1, place);

            lua_pushstring(state, field);
            lua_pushnil(state);
            lua_rawset(state, metatable);
        }
        lua_pop(state, 1);
    }

    if (found != NULL) {
        refuse(state, lua_tostring(state, place), found, ", even one added after setmetatable");
    }
    lua_pop(state, 2);
}

void cir_lua_open_metatables(lua_State *state)
{
    cir_lua_make_weak_slot(state, CIR_LUA_SLOT_METATABLES);

    static const luaL_Reg base[] = {{"setmetatable", set_metatable}, {NULL, NULL}};
    cir_lua_replace_functions(state, LUA_GNAME, base);
}
