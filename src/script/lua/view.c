#include "script/lua/view.h"

#include "script/lua/length.h"
#include "script/lua/sandbox.h"

#include <lualib.h>

static bool is_view(lua_State *state, int index)
{
    if (!lua_istable(state, index) || !lua_getmetatable(state, index)) {
        return false;
    }

    const bool matches = lua_topointer(state, -1) == cir_lua_of(state)->view_metatable;
    lua_pop(state, 1);
    return matches;
}

// Pushes the view of a target, or the target of a view, or else nil.
static int push_partner(lua_State *state, int index)
{
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_VIEWS);
    lua_pushvalue(state, index);
    const int kind = lua_rawget(state, -2);
    lua_remove(state, -2);
    return kind;
}

static void set_partner(lua_State *state, int index, int partner)
{
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_VIEWS);
    lua_pushvalue(state, index);
    lua_pushvalue(state, partner);
    lua_rawset(state, -3);
    lua_pop(state, 1);
}

void cir_lua_wrap_view(lua_State *state)
{
    const int target = lua_gettop(state);
    if (!lua_istable(state, target) || is_view(state, target)) {
        return;
    }

    if (push_partner(state, target) == LUA_TNIL) {
        lua_pop(state, 1);
        lua_newtable(state);
        lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_VIEW_METATABLE);
        lua_setmetatable(state, -2);

        // In this order, running out of memory cannot leave a view that has no target.
        set_partner(state, target + 1, target);
        set_partner(state, target, target + 1);
    }
    lua_replace(state, target);
}

bool cir_lua_unwrap_view(lua_State *state, int index)
{
    if (!is_view(state, index)) {
        return false;
    }

    index = lua_absindex(state, index);
    push_partner(state, index);
    lua_replace(state, index);
    return true;
}

static int get_field(lua_State *state)
{
    enum {
        VIEW = 1,
        KEY,
        TARGET
    };
    push_partner(state, VIEW);
    lua_pushvalue(state, KEY);

    const bool is_own = lua_rawget(state, TARGET) != LUA_TNIL;
    const int fallback = is_own ? LUA_TNIL : luaL_getmetafield(state, TARGET, "__index");
    if (fallback == LUA_TFUNCTION) {
        // Lua's own lookup would hand this function the target.
        lua_pushvalue(state, VIEW);
        lua_pushvalue(state, KEY);
        lua_call(state, 2, 1);
    } else if (fallback != LUA_TNIL) {
        lua_pushvalue(state, KEY);
        lua_gettable(state, -2);
    }

    cir_lua_wrap_view(state);
    return 1;
}

static int refuse_change(lua_State *state)
{
    const bool is_named = lua_type(state, 2) == LUA_TSTRING;
    const char *what =
        is_named ? lua_pushfstring(state, "\"%s\"", lua_tostring(state, 2)) : "a table";
    if (cir_lua_of(state)->call->is_local) {
        return luaL_error(state,
                          "cannot change %s, since a menu may only read the game; call "
                          "cir.menu.choose, and change it in the tick that gets the choice",
                          what);
    }

    const bool is_drawing = cir_lua_of(state)->context->phase == CIR_PHASE_DRAW;
    return luaL_error(state, "cannot change %s, since %s", what,
                      is_drawing ? "draw may only read `state`; do it in update"
                                 : "a data file can only be read; copy the value into `state`");
}

static int length(lua_State *state)
{
    push_partner(state, 1);
    lua_pushinteger(state, cir_lua_raw_length(state, -1));
    return 1;
}

// A view equals its own target, which may be one of the script's constants.
static int equals(lua_State *state)
{
    cir_lua_unwrap_view(state, 1);
    cir_lua_unwrap_view(state, 2);
    lua_pushboolean(state, lua_rawequal(state, 1, 2));
    return 1;
}

static int measure_raw(lua_State *state)
{
    if (!lua_istable(state, 1)) {
        return cir_lua_call_replaced(state);
    }

    cir_lua_unwrap_view(state, 1);
    lua_pushinteger(state, cir_lua_raw_length(state, 1));
    return 1;
}

static int read_raw(lua_State *state)
{
    const bool was_view = cir_lua_unwrap_view(state, 1);
    cir_lua_call_replaced(state);
    if (was_view) {
        cir_lua_wrap_view(state);
    }
    return 1;
}

static int write_raw(lua_State *state)
{
    return is_view(state, 1) ? refuse_change(state) : cir_lua_call_replaced(state);
}

void cir_lua_open_views(lua_State *state)
{
    static const luaL_Reg metamethods[] = {
        {"__index", get_field}, {"__newindex", refuse_change}, {"__len", length}, {"__eq", equals},
        {NULL, NULL},
    };
    luaL_newlib(state, metamethods);
    lua_pushboolean(state, false);
    lua_setfield(state, -2, "__metatable");
    cir_lua_of(state)->view_metatable = lua_topointer(state, -1);
    lua_rawseti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_VIEW_METATABLE);

    // Each of a pair keeps the other alive, and the two are collected together.
    cir_lua_make_weak_slot(state, CIR_LUA_SLOT_VIEWS);

    static const luaL_Reg base[] = {
        {"rawget", read_raw},
        {"rawlen", measure_raw},
        {"rawset", write_raw},
        {NULL, NULL},
    };
    cir_lua_replace_functions(state, LUA_GNAME, base);
}
