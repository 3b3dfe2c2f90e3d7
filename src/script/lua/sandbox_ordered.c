// pairs, next and table.sort, with results that are the same in every process.
#include "script/lua/keys.h"
#include "script/lua/marshal.h"
#include "script/lua/sandbox.h"

#include <lualib.h>

static int refuse_key(lua_State *state, int index)
{
    return luaL_error(state,
                      "cannot go through a table that has %s as a key, since such keys have no "
                      "order; use numbers, strings or handles",
                      cir_lua_describe(state, lua_absindex(state, index)));
}

// Pushes a list of the keys of the table that is the first argument.
static void push_keys(lua_State *state)
{
    if (!cir_lua_sort_keys(state, 1)) {
        refuse_key(state, -1);
    }

    const CirLua *lua = cir_lua_of(state);
    cir_lua_charge(state, lua->keys.count);
    lua_createtable(state, (int)lua->keys.count, 0);
    for (uint32_t i = 0; i < lua->keys.count; i++) {
        cir_lua_push_key(state, cir_lua_sorted_key(lua, i));
        lua_rawseti(state, -2, (lua_Integer)i + 1);
    }
}

// Pushes the first key after `*position` that is still in the table, and its value; or else nil.
static int advance(lua_State *state, int table, int keys, lua_Integer *position)
{
    while (lua_rawgeti(state, keys, ++*position) != LUA_TNIL) {
        lua_pushvalue(state, -1);
        if (lua_rawget(state, table) != LUA_TNIL) {
            return 2;
        }
        lua_pop(state, 2);
    }
    return 1;
}

// The upvalues are the table, its keys and the position among them.
static int continue_pairs(lua_State *state)
{
    lua_Integer position = lua_tointeger(state, lua_upvalueindex(3));
    const int count = advance(state, lua_upvalueindex(1), lua_upvalueindex(2), &position);
    lua_pushinteger(state, position);
    lua_replace(state, lua_upvalueindex(3));
    return count;
}

static int pairs(lua_State *state)
{
    if (lua_gettop(state) > 0 && luaL_getmetafield(state, 1, "__pairs") != LUA_TNIL) {
        return cir_lua_call_replaced(state);
    }

    luaL_checktype(state, 1, LUA_TTABLE);
    lua_pushvalue(state, 1);
    push_keys(state);
    lua_pushinteger(state, 0);
    lua_pushcclosure(state, continue_pairs, 3);
    lua_pushvalue(state, 1);
    lua_pushnil(state);
    return 3;
}

// Whether the arguments of `next` carry on from its last result.
static bool is_continuing(lua_State *state, lua_Integer position)
{
    if (position == 0 || lua_isnil(state, 2)) {
        return false;
    }

    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_NEXT_TABLE);
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_NEXT_KEYS);
    lua_rawgeti(state, -1, position);
    const bool continues = lua_rawequal(state, 1, -3) && lua_rawequal(state, 2, -1);
    lua_pop(state, 3);
    return continues;
}

// Lists the table's keys afresh, and gives how many of them come up to the given one.
static lua_Integer restart_next(lua_State *state)
{
    CirLuaKey given = {0};
    if (!lua_isnil(state, 2) && !cir_lua_to_key(state, 2, &given)) {
        refuse_key(state, 2);
    }

    push_keys(state);
    lua_rawseti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_NEXT_KEYS);
    lua_pushvalue(state, 1);
    lua_rawseti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_NEXT_TABLE);

    const CirLua *lua = cir_lua_of(state);
    uint32_t passed = 0;
    while (!lua_isnil(state, 2) && passed < lua->keys.count &&
           !cir_lua_key_is_before(&given, cir_lua_sorted_key(lua, passed))) {
        passed++;
    }
    return passed;
}

// The keys of the last table are kept, so that a whole loop sorts them once.
static int next(lua_State *state)
{
    luaL_checktype(state, 1, LUA_TTABLE);
    lua_settop(state, 2);

    CirLua *lua = cir_lua_of(state);
    if (!is_continuing(state, lua->next_position)) {
        lua->next_position = 0;
        lua->next_position = restart_next(state);
    }

    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_NEXT_KEYS);
    return advance(state, 1, 3, &lua->next_position);
}

// The stack of `sort` holds the list, the comparison or nil, and a copy of the list.
static bool is_item_before(void *context, uint32_t left, uint32_t right)
{
    lua_State *state = context;
    cir_lua_charge(state, 1);

    lua_pushvalue(state, 2);
    lua_rawgeti(state, 3, (lua_Integer)left + 1);
    lua_rawgeti(state, 3, (lua_Integer)right + 1);
    if (lua_isnil(state, 2)) {
        const bool is_less = lua_compare(state, -2, -1, LUA_OPLT);
        lua_pop(state, 3);
        return is_less;
    }

    lua_call(state, 2, 1);
    const bool is_before = lua_toboolean(state, -1);
    lua_pop(state, 1);
    return is_before;
}

static int sort(lua_State *state)
{
    luaL_checktype(state, 1, LUA_TTABLE);
    luaL_argexpected(state, lua_isnoneornil(state, 2) || lua_isfunction(state, 2), 2, "function");
    lua_settop(state, 2);

    const lua_Integer count = luaL_len(state, 1);
    luaL_argcheck(state, count >= 0 && count < INT32_MAX, 1, "the list's length is out of range");
    lua_createtable(state, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(state, 1, i);
        lua_rawseti(state, 3, i);
    }

    uint32_t *order = lua_newuserdatauv(state, 2 * (size_t)count * sizeof *order, 0);
    cir_lua_merge_sort(order, (uint32_t)count, is_item_before, state);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(state, 3, (lua_Integer)order[i] + 1);
        lua_seti(state, 1, i + 1);
    }
    return 0;
}

void cir_lua_open_ordered(lua_State *state)
{
    static const luaL_Reg base[] = {{"next", next}, {"pairs", pairs}, {NULL, NULL}};
    static const luaL_Reg table[] = {{"sort", sort}, {NULL, NULL}};
    cir_lua_replace_functions(state, LUA_GNAME, base);
    cir_lua_replace_functions(state, LUA_TABLIBNAME, table);
}
