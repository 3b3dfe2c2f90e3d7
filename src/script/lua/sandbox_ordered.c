// pairs, next and table.sort, with results that are the same in every process.
#include "script/lua/keys.h"
#include "script/lua/length.h"
#include "script/lua/marshal.h"
#include "script/lua/sandbox.h"
#include "script/lua/view.h"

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

// As `advance`, for a table whose keys were 1 to `length`.
static int advance_in_list(lua_State *state, int table, lua_Integer length, lua_Integer *position)
{
    while (*position < length) {
        lua_pushinteger(state, ++*position);
        if (lua_rawgeti(state, table, *position) != LUA_TNIL) {
            return 2;
        }
        lua_pop(state, 2);
    }

    lua_pushnil(state);
    return 1;
}

// Pushes the number of keys of the first argument, if they are exactly 1 to that number.
static bool push_list_length(lua_State *state)
{
    lua_Integer count = 0;
    lua_Integer highest = 0;
    lua_pushnil(state);
    while (lua_next(state, 1)) {
        const lua_Integer key = lua_isinteger(state, -2) ? lua_tointeger(state, -2) : 0;
        if (key < 1) {
            lua_pop(state, 2);
            return false;
        }

        highest = CIR_MAX(highest, key);
        count++;
        lua_pop(state, 1);
    }
    if (highest != count) {
        return false;
    }

    cir_lua_charge(state, count);
    lua_pushinteger(state, count);
    return true;
}

static int continue_pairs(lua_State *state)
{
    const int table = lua_upvalueindex(1);
    const int keys = lua_upvalueindex(2); // For a list, its length.
    const int last_position = lua_upvalueindex(3);
    const int is_view = lua_upvalueindex(4);

    lua_Integer position = lua_tointeger(state, last_position);
    const int count = lua_istable(state, keys)
                          ? advance(state, table, keys, &position)
                          : advance_in_list(state, table, lua_tointeger(state, keys), &position);
    lua_pushinteger(state, position);
    lua_replace(state, last_position);

    if (lua_toboolean(state, is_view)) {
        cir_lua_wrap_view(state);
    }
    return count;
}

static int pairs(lua_State *state)
{
    if (lua_gettop(state) > 0 && luaL_getmetafield(state, 1, "__pairs") != LUA_TNIL) {
        return cir_lua_call_replaced(state);
    }

    luaL_checktype(state, 1, LUA_TTABLE);
    lua_settop(state, 1);
    lua_pushvalue(state, 1);
    const bool is_view = cir_lua_unwrap_view(state, 1);

    lua_pushvalue(state, 1);
    if (!push_list_length(state)) {
        push_keys(state);
    }
    lua_pushinteger(state, 0);
    lua_pushboolean(state, is_view);
    lua_pushcclosure(state, continue_pairs, 4);

    lua_pushvalue(state, 2);
    lua_pushnil(state);
    return 3;
}

// Pushes the first argument's lowest key and its value, or else nil. This needs no sort.
static int push_first(lua_State *state)
{
    CirLuaKey first = {0};
    int64_t count = 0;
    lua_pushnil(state);
    while (lua_next(state, 1)) {
        lua_pop(state, 1);

        CirLuaKey key;
        if (!cir_lua_to_key(state, -1, &key)) {
            return refuse_key(state, -1);
        }
        if (count++ == 0 || cir_lua_key_is_before(&key, &first)) {
            first = key;
        }
    }

    cir_lua_charge(state, count);
    if (count == 0) {
        lua_pushnil(state);
        return 1;
    }

    cir_lua_push_key(state, &first);
    lua_pushvalue(state, -1);
    lua_rawget(state, 1);
    return 2;
}

// Whether the arguments of `next` carry on from its last result.
static bool is_continuing(lua_State *state, lua_Integer position)
{
    if (position == 0) {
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
    if (!cir_lua_to_key(state, 2, &given)) {
        refuse_key(state, 2);
    }

    push_keys(state);
    lua_rawseti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_NEXT_KEYS);
    lua_pushvalue(state, 1);
    lua_rawseti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_NEXT_TABLE);

    const CirLua *lua = cir_lua_of(state);
    uint32_t passed = 0;
    while (passed < lua->keys.count &&
           !cir_lua_key_is_before(&given, cir_lua_sorted_key(lua, passed))) {
        passed++;
    }
    return passed;
}

static int begin_next(lua_State *state)
{
    // The table may have gained keys since its last loop. A loop over another table is undisturbed.
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_NEXT_TABLE);
    if (lua_rawequal(state, 1, -1)) {
        cir_lua_of(state)->next_position = 0;
    }
    return push_first(state);
}

// The keys of the last table are kept, so that a whole loop sorts them once.
static int continue_next(lua_State *state)
{
    CirLua *lua = cir_lua_of(state);
    if (!is_continuing(state, lua->next_position)) {
        lua->next_position = 0;
        lua->next_position = restart_next(state);
    }

    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_NEXT_KEYS);
    return advance(state, 1, 3, &lua->next_position);
}

static int next(lua_State *state)
{
    luaL_checktype(state, 1, LUA_TTABLE);
    lua_settop(state, 2);

    const bool is_view = cir_lua_unwrap_view(state, 1);
    const int count = lua_isnil(state, 2) ? begin_next(state) : continue_next(state);
    if (is_view) {
        cir_lua_wrap_view(state);
    }
    return count;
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

    const lua_Integer count = cir_lua_length(state, 1);
    luaL_argcheck(state, count >= 0 && count < INT32_MAX, 1, "the list's length is out of range");
    cir_lua_charge(state, count);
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
