// Runs the file's top level where every global is a stand-in. That can be looked into, as by
// `local menu = cir.menu`, but any other use of it is an error, which ends the attempt.
#include "compile/script/exports.h"

#include "script/lua/pool.h"

#include <lauxlib.h>
#include <lua.h>
#include <string.h>

enum {
    MOST_INSTRUCTIONS = 100000,
    MOST_KEYS = 1000,
    MOST_BYTES = 4 << 20,
};

typedef struct Attempt {
    CirArena *arena;
    const char *source;
    CirExport *first;
    uint32_t count;
} Attempt;

static void give_up(lua_State *state, lua_Debug *debug)
{
    (void)debug;
    luaL_error(state, "it runs too long");
}

static int give_stand_in(lua_State *state)
{
    lua_pushvalue(state, lua_upvalueindex(1));
    return 1;
}

// The globals and the stand-in share a metatable, by which all that they lack is the stand-in.
static void stand_in_for_globals(lua_State *state)
{
    lua_pushglobaltable(state);
    lua_newuserdatauv(state, 0, 0);
    lua_newtable(state);
    lua_pushvalue(state, -2);
    lua_pushcclosure(state, give_stand_in, 1);
    lua_setfield(state, -2, "__index");

    lua_pushvalue(state, -1);
    lua_setmetatable(state, -3);
    lua_setmetatable(state, -3);
    lua_pop(state, 2);
}

// Lua's own order differs from run to run, and so would a message that lists them.
static void insert_in_order(CirExport **link, CirExport *export)
{
    while (*link != NULL && strcmp((*link)->name, export->name) < 0) {
        link = &(*link)->next;
    }
    export->next = *link;
    *link = export;
}

// The table is on top of the stack.
static void list_keys(lua_State *state, Attempt *attempt)
{
    for (lua_pushnil(state); lua_next(state, -2) != 0; lua_pop(state, 1)) {
        if (lua_type(state, -2) != LUA_TSTRING) {
            continue;
        }

        const char *key = lua_tostring(state, -2);
        const char *name = cir_arena_copy(attempt->arena, key, strlen(key));
        CirExport *export = CIR_ARENA_NEW(attempt->arena, CirExport, 1);
        if (name == NULL || export == NULL || ++attempt->count > MOST_KEYS) {
            luaL_error(state, "there is no room for its keys");
            return;
        }
        export->name = name;
        insert_in_order(&attempt->first, export);
    }
}

static int run(lua_State *state)
{
    Attempt *attempt = lua_touserdata(state, 1);
    stand_in_for_globals(state);
    if (luaL_loadbufferx(state, attempt->source, strlen(attempt->source), "=", "t") != LUA_OK) {
        return lua_error(state);
    }

    lua_sethook(state, give_up, LUA_MASKCOUNT, MOST_INSTRUCTIONS);
    lua_call(state, 0, 1);
    luaL_checktype(state, -1, LUA_TTABLE);
    list_keys(state, attempt);
    return 0;
}

bool cir_lua_list_exports(CirArena *arena, const char *source, CirExport **first)
{
    Attempt attempt = {arena, source};
    CirLuaPool pool = {.arena = {.heap = arena->heap}, .limit = MOST_BYTES};
    lua_State *state = lua_newstate(cir_lua_pool_allocate, &pool);

    bool is_known = false;
    if (state != NULL) {
        lua_pushcfunction(state, run);
        lua_pushlightuserdata(state, &attempt);
        is_known = lua_pcall(state, 1, 0, 0) == LUA_OK;
        lua_close(state);
    }

    cir_arena_free(&pool.arena);
    *first = attempt.first;
    return is_known;
}
