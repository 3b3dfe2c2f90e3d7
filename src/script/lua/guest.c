#include "script/lua/guest.h"

#include "cirrate/system.h"
#include "script/lua/keys.h"
#include "script/lua/length.h"
#include "script/lua/require.h"
#include "script/lua/runtime.h"
#include "script/lua/vector.h"

// Each machine's CIR_LUA_SLOT_LOANS pairs values with numbers, both ways: the game's own tables and
// functions there, and their proxies in a guest. A guest's numbers carry on across restarts of the
// game, so an old proxy finds nothing. `state` is always 0.
enum {
    DEEPEST_COPY = 100
};

typedef struct Errand {
    lua_State *guest;
    lua_CFunction function; // Runs in the game, on copies of all that is on the guest's stack.
    int result_count;
} Errand;

// Copies a value that is not a table or a function.
static bool copy_plain(lua_State *from, int index, lua_State *to)
{
    CirLuaKey plain;
    const CirLuaVector *vector = cir_lua_test_vector(from, index);
    if (vector != NULL) {
        cir_lua_push_vector(to, vector->type, vector->numbers.raw);
    } else if (cir_lua_to_key(from, index, &plain)) {
        cir_lua_push_key(to, &plain);
    } else if (lua_isnil(from, index)) {
        lua_pushnil(to);
    } else {
        return false;
    }
    return true;
}

// -1 if the value has none. Never raises an error.
static lua_Integer loan_number(lua_State *state, int index)
{
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_LOANS);
    lua_pushvalue(state, index);
    const lua_Integer number = lua_rawget(state, -2) == LUA_TNIL ? -1 : lua_tointeger(state, -1);
    lua_pop(state, 2);
    return number;
}

static bool push_loan(lua_State *state, lua_Integer number)
{
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_LOANS);
    const bool is_known = lua_rawgeti(state, -1, number) != LUA_TNIL;
    lua_remove(state, -2);
    return is_known;
}

static void record_loan(lua_State *state, int index, lua_Integer number)
{
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_LOANS);
    lua_pushvalue(state, index);
    lua_rawseti(state, -2, number);
    lua_pushvalue(state, index);
    lua_pushinteger(state, number);
    lua_rawset(state, -3);
    lua_pop(state, 1);
}

static void copy_in(lua_State *guest, int index, lua_State *game, int depth)
{
    if (depth > DEEPEST_COPY || !lua_checkstack(guest, 4) || !lua_checkstack(game, 6)) {
        luaL_error(game, "cannot give the game a table that holds itself");
    }
    if (copy_plain(guest, index, game)) {
        return;
    }

    const lua_Integer number = loan_number(guest, index);
    if (number >= 0) {
        if (!push_loan(game, number)) {
            luaL_error(game, "this table is from before the game restarted; go through `state`");
        }
        return;
    }
    if (!lua_istable(guest, index)) {
        luaL_error(game, "cannot give the game a %s", luaL_typename(guest, index));
    }

    lua_newtable(game);
    lua_pushnil(guest);
    while (lua_next(guest, index)) {
        const int value = lua_gettop(guest);
        copy_in(guest, value - 1, game, depth + 1);
        copy_in(guest, value, game, depth + 1);
        lua_rawset(game, -3);
        lua_pop(guest, 1);
    }
}

// Runs in the game, and leaves a list of the results in CIR_LUA_SLOT_PARCEL.
static int run_errand(lua_State *game)
{
    Errand *errand = cir_lua_of(game)->argument;
    lua_rawgeti(game, LUA_REGISTRYINDEX, CIR_LUA_SLOT_STATE);
    record_loan(game, 1, 0);
    lua_settop(game, 0);

    const int argument_count = lua_gettop(errand->guest);
    lua_pushcfunction(game, errand->function);
    for (int i = 1; i <= argument_count; i++) {
        copy_in(errand->guest, i, game, 0);
    }
    lua_call(game, argument_count, LUA_MULTRET);

    errand->result_count = lua_gettop(game);
    luaL_checkstack(game, 4, NULL);
    lua_createtable(game, errand->result_count, 0);
    for (int i = 1; i <= errand->result_count; i++) {
        const bool is_lent = lua_istable(game, i) || lua_isfunction(game, i);
        if (is_lent && loan_number(game, i) < 0) {
            record_loan(game, i, ++cir_lua_of(errand->guest)->loan_count);
        }
        lua_pushvalue(game, i);
        lua_rawseti(game, -2, i);
    }
    lua_rawseti(game, LUA_REGISTRYINDEX, CIR_LUA_SLOT_PARCEL);
    return 0;
}

static void push_proxy(lua_State *guest, lua_Integer number)
{
    if (!push_loan(guest, number)) {
        lua_pop(guest, 1);
        lua_newtable(guest);
        lua_rawgeti(guest, LUA_REGISTRYINDEX, CIR_LUA_SLOT_PROXY_METATABLE);
        lua_setmetatable(guest, -2);
        record_loan(guest, lua_gettop(guest), number);
    }
}

static int send(lua_State *guest, lua_CFunction function)
{
    CirError error;
    Errand errand = {guest, function};
    CirLua *game = cir_lua_game_machine(cir_lua_of(guest)->context, &error);
    if (game == NULL ||
        !cir_lua_run(game, &(CirLuaCall){run_errand, &errand, "the game"}, &error)) {
        return luaL_error(guest, "%s", error.message);
    }

    luaL_checkstack(guest, errand.result_count + 4, NULL);
    for (int i = 1; i <= errand.result_count; i++) {
        lua_settop(game->main, 0);
        lua_rawgeti(game->main, LUA_REGISTRYINDEX, CIR_LUA_SLOT_PARCEL);
        lua_rawgeti(game->main, 1, i);

        const lua_Integer number = lua_isnumber(game->main, 2) ? -1 : loan_number(game->main, 2);
        if (number >= 0) {
            push_proxy(guest, number);
        } else if (!copy_plain(game->main, 2, guest)) {
            lua_pushnil(guest);
        }
    }
    lua_settop(game->main, 0);
    return errand.result_count;
}

static int get_field(lua_State *game)
{
    lua_gettable(game, 1);
    return 1;
}

static int set_field(lua_State *game)
{
    cir_state_note_write(cir_lua_of(game)->context);
    lua_settable(game, 1);
    return 0;
}

static int measure(lua_State *game)
{
    lua_pushinteger(game, cir_lua_length(game, 1));
    return 1;
}

static int call(lua_State *game)
{
    cir_state_note_write(cir_lua_of(game)->context);
    lua_call(game, lua_gettop(game) - 1, LUA_MULTRET);
    return lua_gettop(game);
}

static int step_pairs(lua_State *game)
{
    lua_getglobal(game, "next");
    lua_insert(game, 1);
    lua_call(game, lua_gettop(game) - 1, 2);
    return 2;
}

static int call_helper(lua_State *game)
{
    cir_lua_push_entry(game, "call_helper");
    lua_insert(game, 1);
    return call(game);
}

static int send_to_helper(lua_State *guest)
{
    return send(guest, call_helper);
}

static const luaL_Reg errands[] = {
    {"__index", get_field}, {"__newindex", set_field}, {"__len", measure},
    {"__call", call},       {"next", step_pairs},
};

// The upvalue is an index into `errands`.
static int forward(lua_State *guest)
{
    return send(guest, errands[lua_tointeger(guest, lua_upvalueindex(1))].func);
}

static int begin_pairs(lua_State *guest)
{
    luaL_getmetafield(guest, 1, "next");
    lua_pushvalue(guest, 1);
    lua_pushnil(guest);
    return 3;
}

static int open_state(lua_State *guest)
{
    lua_newtable(guest);
    for (uint32_t i = 0; i < CIR_COUNT(errands); i++) {
        lua_pushinteger(guest, i);
        lua_pushcclosure(guest, forward, 1);
        lua_setfield(guest, -2, errands[i].name);
    }
    lua_pushcfunction(guest, begin_pairs);
    lua_setfield(guest, -2, "__pairs");
    lua_rawseti(guest, LUA_REGISTRYINDEX, CIR_LUA_SLOT_PROXY_METATABLE);

    push_proxy(guest, 0);
    lua_setglobal(guest, "state");

    cir_lua_push_entry(guest, "become_guest");
    lua_pushcfunction(guest, send_to_helper);
    lua_call(guest, 1, 0);
    return 0;
}

// An earlier guest's numbers would mean other things to this one.
static int forget_loans(lua_State *game)
{
    lua_newtable(game);
    lua_rawseti(game, LUA_REGISTRYINDEX, CIR_LUA_SLOT_LOANS);
    return 0;
}

CirLua *cir_lua_guest_create(CirContext *context, CirError *error)
{
    CirLua *game = cir_lua_game_machine(context, error);
    if (game == NULL || !cir_lua_run(game, &(CirLuaCall){forget_loans}, error)) {
        return NULL;
    }

    CirLua *guest = cir_lua_create(context, error);
    if (guest == NULL || !cir_lua_run(guest, &(CirLuaCall){open_state}, error)) {
        cir_lua_destroy(guest);
        return NULL;
    }

    guest->is_guest = true;
    return guest;
}

void cir_lua_guest_run_file(lua_State *state, CirName file)
{
    const CirLuaFile *watched = cir_lua_watch_file(cir_lua_of(state), file);
    if (watched == NULL || cir_resource_data(watched->resource) == NULL) {
        luaL_error(state, "cannot run \"%s\", which is missing or has an error",
                   cir_name_text(file));
        return;
    }
    cir_lua_run_file(state, watched->resource);
}
