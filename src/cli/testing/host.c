#include "cli/testing/host.h"

#include <inttypes.h>
#include <string.h>

#include "app/engine.h"
#include "app/state/user_files.h"
#include "cli/testing/pictures.h"
#include "script/lua/guest.h"
#include "script/lua/require.h"
#include "script/lua/vector.h"

static CirTestSession *session_of(lua_State *state)
{
    return lua_touserdata(state, lua_upvalueindex(1));
}

// The session keeps the game's own error, which is the one that is shown.
static void stop_if_game_failed(lua_State *state)
{
    if (session_of(state)->has_game_failed) {
        luaL_error(state, "the game has failed");
    }
}

static int step(lua_State *state)
{
    CirEngine *engine = session_of(state)->engine;
    for (lua_Integer left = luaL_checkinteger(state, 1); left > 0; left--) {
        if (engine->wants_to_quit) {
            return luaL_error(state, "the game has quit, so it has no more ticks");
        }

        CirError error;
        if (!cir_engine_step(engine, &error)) {
            return luaL_error(state, "%s", error.message);
        }
        stop_if_game_failed(state);
    }
    return 0;
}

static int check_picture(lua_State *state)
{
    CirTestSession *session = session_of(state);
    const CirPictureCheck check = {
        .project = session->plan->project,
        .name = luaL_checkstring(state, 1),
        .tolerance = (uint32_t)luaL_checkinteger(state, 2),
        .pixels = (uint32_t)luaL_checkinteger(state, 3),
        .accepts = session->plan->accepts_pictures,
    };
    if (!session->can_draw) {
        session->wants_to_draw = true;
        return luaL_error(state, "this test must start again, with a device");
    }

    CirError error;
    CirPicture picture;
    if (!cir_engine_picture(session->engine, &picture, &error)) {
        return luaL_error(state, "%s", error.message);
    }

    // A picture of broken content must not become a reference.
    stop_if_game_failed(state);
    if (!cir_picture_check(session->engine->context.heap, &picture, &check, &error)) {
        return luaL_error(state, "%s", error.message);
    }
    return 0;
}

static int hash(lua_State *state)
{
    CirError error;
    uint64_t value = 0;
    if (!cir_engine_hash(session_of(state)->engine, &value, &error)) {
        return luaL_error(state, "%s", error.message);
    }

    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, value);
    lua_pushstring(state, text);
    return 1;
}

static int has_quit(lua_State *state)
{
    lua_pushboolean(state, session_of(state)->engine->wants_to_quit);
    return 1;
}

static int slot_path(lua_State *state)
{
    CirPath path;
    CirError error;
    if (!cir_user_slot_path(session_of(state)->engine, luaL_checkstring(state, 1), &path, &error)) {
        return luaL_error(state, "%s", error.message);
    }
    lua_pushstring(state, path.text);
    return 1;
}

static int is_vector(lua_State *state)
{
    lua_pushboolean(state, cir_lua_test_vector(state, 1) != NULL);
    return 1;
}

// Gives a list of the numbers, and whether they are a rotation; nothing for what is no vector.
static int numbers_of(lua_State *state)
{
    CirLuaVector vector;
    if (!cir_lua_to_vector(state, 1, &vector)) {
        return 0;
    }

    lua_newtable(state);
    for (int i = 0; i < cir_lua_vector_size(&vector); i++) {
        lua_pushnumber(state, vector.numbers.raw[i]);
        lua_rawseti(state, -2, i + 1);
    }
    lua_pushboolean(state, vector.type == &cir_type_rotation);
    return 2;
}

// Calls its upvalue. An error is moved to the line of the test that called, out of the library.
static int blame_caller(lua_State *state)
{
    lua_pushvalue(state, lua_upvalueindex(1));
    lua_insert(state, 1);
    if (lua_pcall(state, lua_gettop(state) - 1, LUA_MULTRET, 0) == LUA_OK) {
        return lua_gettop(state);
    }

    const char *message = lua_tostring(state, -1);
    if (message != NULL &&
        strncmp(message, CIR_TEST_LIBRARY ":", strlen(CIR_TEST_LIBRARY ":")) == 0) {
        const char *space = strchr(message, ' ');
        lua_pushstring(state, space == NULL ? message : space + 1);
    }
    return lua_error(state);
}

static void wrap_functions(lua_State *state, int table)
{
    lua_pushnil(state);
    while (lua_next(state, table)) {
        lua_pushcclosure(state, blame_caller, 1);
        lua_setfield(state, table, lua_tostring(state, -2));
    }
}

void cir_test_host_run_file(lua_State *state, CirTestSession *session, const char *file)
{
    static const luaL_Reg functions[] = {
        {"step", step},
        {"picture", check_picture},
        {"hash", hash},
        {"has_quit", has_quit},
        {"slot_path", slot_path},
        {"is_vector", is_vector},
        {"numbers_of", numbers_of},
        {NULL, NULL},
    };

    // First, so that it is the file that an error with no line is laid on.
    cir_lua_watch_file(cir_lua_of(state), cir_name(file));

    cir_lua_guest_run_file(state, cir_name(CIR_TEST_LIBRARY));
    const int library = lua_gettop(state);
    lua_getfield(state, library, "host");
    lua_pushlightuserdata(state, session);
    luaL_setfuncs(state, functions, 1);

    lua_getfield(state, library, "test");
    wrap_functions(state, lua_gettop(state));
    lua_setglobal(state, "test");

    cir_lua_guest_run_file(state, cir_name(file));
    lua_settop(state, library);
}
