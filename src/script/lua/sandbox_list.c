// The functions of `table` that loop in C, where no instruction is counted. Each pays for its items
// first, and asks a list for its length only once, since a `__len` need not answer the same twice.
#include "script/lua/length.h"
#include "script/lua/sandbox.h"

#include <lualib.h>

static void charge_range(lua_State *state, lua_Integer first, lua_Integer last)
{
    if (first <= last) {
        const uint64_t steps = (uint64_t)last - (uint64_t)first;
        cir_lua_charge(state, (int64_t)CIR_MIN(steps, INT64_MAX - 1) + 1);
    }
}

static lua_Integer check_length(lua_State *state)
{
    luaL_checktype(state, 1, LUA_TTABLE);
    const lua_Integer length = cir_lua_length(state, 1);
    luaL_argcheck(state, length >= 0 && length < LUA_MAXINTEGER, 1,
                  "the list's length is out of range");
    return length;
}

static lua_Integer check_last(lua_State *state, int argument)
{
    return lua_isnoneornil(state, argument) ? cir_lua_length(state, 1)
                                            : luaL_checkinteger(state, argument);
}

static void copy_item(lua_State *state, lua_Integer from, lua_Integer to)
{
    lua_geti(state, 1, from);
    lua_seti(state, 1, to);
}

static int insert_item(lua_State *state)
{
    const lua_Integer end = check_length(state) + 1;
    const int count = lua_gettop(state);
    if (count != 2 && count != 3) {
        return luaL_error(state, "table.insert takes 2 or 3 arguments, not %d", count);
    }

    const lua_Integer position = count == 3 ? luaL_checkinteger(state, 2) : end;
    luaL_argcheck(state, position >= 1 && position <= end, 2, "position out of bounds");
    charge_range(state, position, end);

    for (lua_Integer i = end; i > position; i--) {
        copy_item(state, i - 1, i);
    }
    lua_seti(state, 1, position);
    return 0;
}

static int remove_item(lua_State *state)
{
    const lua_Integer length = check_length(state);
    const lua_Integer position = luaL_optinteger(state, 2, length);
    const bool is_inside = position >= 1 && position <= length + 1;
    luaL_argcheck(state, is_inside || position == length, 2, "position out of bounds");
    charge_range(state, position, length);

    lua_geti(state, 1, position);
    for (lua_Integer i = position; i < length; i++) {
        copy_item(state, i + 1, i);
    }
    lua_pushnil(state);
    lua_seti(state, 1, CIR_MAX(position, length));
    return 1;
}

static int move(lua_State *state)
{
    const lua_Integer first = luaL_checkinteger(state, 2);
    charge_range(state, first, luaL_checkinteger(state, 3));
    return cir_lua_call_replaced(state);
}

static int unpack(lua_State *state)
{
    lua_settop(state, 3);
    const lua_Integer first = luaL_optinteger(state, 2, 1);
    const lua_Integer last =
        lua_isnil(state, 3) ? cir_lua_extent(state, 1) : luaL_checkinteger(state, 3);
    charge_range(state, first, last);

    lua_pushinteger(state, last);
    lua_replace(state, 3);
    return cir_lua_call_replaced(state);
}

static void add_item(lua_State *state, luaL_Buffer *text, lua_Integer index)
{
    lua_geti(state, 1, index);
    if (!lua_isstring(state, -1)) {
        luaL_error(state, "table.concat joins strings and numbers, but item %I is of type %s",
                   index, luaL_typename(state, -1));
    }

    cir_lua_hide_nan_sign(state, lua_gettop(state));
    luaL_addvalue(text);
}

static int concatenate(lua_State *state)
{
    luaL_checktype(state, 1, LUA_TTABLE);
    size_t separator_length = 0;
    const char *separator = luaL_optlstring(state, 2, "", &separator_length);
    const lua_Integer first = luaL_optinteger(state, 3, 1);
    const lua_Integer last = check_last(state, 4);
    charge_range(state, first, last);

    luaL_Buffer text;
    luaL_buffinit(state, &text);
    for (lua_Integer i = first; i < last; i++) {
        add_item(state, &text, i);
        luaL_addlstring(&text, separator, separator_length);
    }
    if (first <= last) {
        add_item(state, &text, last);
    }

    cir_lua_charge_bytes(state, luaL_bufflen(&text));
    luaL_pushresult(&text);
    return 1;
}

void cir_lua_open_lists(lua_State *state)
{
    static const luaL_Reg table[] = {
        {"concat", concatenate}, {"insert", insert_item}, {"move", move},
        {"remove", remove_item}, {"unpack", unpack},      {NULL, NULL},
    };
    cir_lua_replace_functions(state, LUA_TABLIBNAME, table);
}
