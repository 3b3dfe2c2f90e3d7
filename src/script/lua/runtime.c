#include "script/lua/runtime.h"

#include "base/name.h"
#include "cirrate/profiler.h"
#include "cirrate/worlds.h"
#include "script/lua/data.h"
#include "script/lua/handle.h"
#include "script/lua/require.h"
#include "script/lua/resource.h"
#include "script/lua/sandbox.h"
#include "script/lua/sent.h"
#include "script/lua/state.h"

#include <string.h>

// See cmake/embed.cmake.
extern const char cir_lua_runtime_classes[];
extern const char cir_lua_runtime_easings[];
extern const char cir_lua_runtime_entries[];
extern const char cir_lua_runtime_events[];
extern const char cir_lua_runtime_library[];
extern const char cir_lua_runtime_renames[];
extern const char cir_lua_runtime_scripts[];
extern const char cir_lua_runtime_sequences[];
extern const char cir_lua_runtime_tasks[];
extern const char cir_lua_runtime_tweens[];

// Each may use those before it.
static const struct {
    const char *name;
    const char *source;
} modules[] = {
    {"classes", cir_lua_runtime_classes}, {"easings", cir_lua_runtime_easings},
    {"tasks", cir_lua_runtime_tasks},     {"events", cir_lua_runtime_events},
    {"tweens", cir_lua_runtime_tweens},   {"sequences", cir_lua_runtime_sequences},
    {"scripts", cir_lua_runtime_scripts}, {"renames", cir_lua_runtime_renames},
    {"library", cir_lua_runtime_library}, {"entries", cir_lua_runtime_entries},
};

// The arguments of `protect`.
enum {
    CLASS_RECORD = 1,
    CALL_NAME,
    CLOCK,
    FUNCTION,
};

// The argument is the thread that has called `protect`.
static int call_protected(lua_State *state)
{
    lua_State *caller = cir_lua_of(state)->argument;
    const int count = lua_gettop(caller) - CLOCK;
    luaL_checkstack(state, count, NULL);
    lua_xmove(caller, state, count);
    lua_call(state, count - 1, 0);
    return 0;
}

// Makes the world of an entity or a task current. Gives the one to go back to, if that is another.
static CirWorldId enter_world(lua_State *state)
{
    CirContext *context = cir_lua_of(state)->context;
    CirEntity handle = {0};
    const CirType *type = cir_lua_to_handle(state, CLOCK, &handle);

    CirWorldId world = {0};
    if (type == &cir_type_entity && cir_entity_exists(context, handle)) {
        world = cir_entity_world(context, handle);
    } else if (type == &cir_type_world && cir_world_exists(context, handle)) {
        world = handle;
    }

    const bool stays =
        cir_entity_is_null(world) || cir_entity_equals(world, cir_world_current(context));
    return stays ? (CirWorldId){0} : cir_world_use(context, world);
}

static const char *read_record_text(lua_State *state, const char *key)
{
    lua_getfield(state, CLASS_RECORD, key);
    const char *text = lua_tostring(state, -1);
    lua_pop(state, 1);
    return text;
}

// protect(class_record, name, clock, function, ...) runs one callback of the game's as a call of
// its own, reports its error, and says whether it succeeded. Called by the engine, it gets a whole
// budget. Called within another callback, as when that spawns a script, it shares that one's.
static int protect(lua_State *state)
{
    CirLua *lua = cir_lua_of(state);
    luaL_checkany(state, FUNCTION);
    CirLuaCall call = {call_protected, state, luaL_checkstring(state, CALL_NAME),
                       .shares_budget = !lua->call->is_entry};

    // A thousand scripts with the same endless loop would each take as long to stop.
    if (lua->call->is_entry && lua->has_reached_limit) {
        return 0;
    }

    const char *owner = "game";
    if (lua_istable(state, CLASS_RECORD)) {
        owner = read_record_text(state, "name");
        call.file = read_record_text(state, "file");
        lua_getfield(state, CLASS_RECORD, "line");
        call.line = (uint32_t)lua_tointeger(state, -1);
        lua_pop(state, 1);
    }

    CirError error;
    const CirWorldId outer_world = enter_world(state);
    const CirScope scope = cir_scope_begin_member(lua->context, owner, call.name);
    const bool succeeded = cir_lua_run(lua, &call, &error);
    cir_scope_end(scope);
    if (!cir_entity_is_null(outer_world) && cir_world_exists(lua->context, outer_world)) {
        cir_world_use(lua->context, outer_world);
    }

    if (!succeeded) {
        lua->has_reached_limit = lua->has_reached_limit || error.code == CIR_ERROR_LIMIT;
        cir_lua_game_fail(lua->context, &error);
    }
    cir_lua_charge(state, 0);
    lua_pushboolean(state, succeeded);
    return 1;
}

static int check_may_write(lua_State *state)
{
    const CirLua *lua = cir_lua_of(state);
    const char *name = luaL_checkstring(state, 1);
    if (lua->is_guest) {
        return luaL_error(state, "%s works only on the game's own objects", name);
    }
    if (lua->is_loading) {
        return luaL_error(state,
                          "%s changes the game, which the top level of a file may not do, since "
                          "it runs again at each reload; call it from init",
                          name);
    }
    if (lua->context->phase == CIR_PHASE_DRAW) {
        return luaL_error(
            state, "%s changes the game, which drawing may not do; call it from update", name);
    }
    return 0;
}

// Gives the file whose top level is running, and the line of it that has led here; or nothing.
static int loading_place(lua_State *state)
{
    const CirLua *lua = cir_lua_of(state);
    if (!lua->is_loading && !lua->is_guest) {
        return 0;
    }

    lua_Debug frame;
    for (int level = 0; lua_getstack(state, level, &frame); level++) {
        lua_getinfo(state, "Sl", &frame);
        if (frame.source[0] == '@' && strcmp(frame.what, "main") == 0) {
            lua_pushstring(state, frame.source + 1);
            lua_pushinteger(state, frame.currentline);
            return 2;
        }
    }

    // A file that ends with `return make_class()` has left the stack.
    lua_pushstring(state, cir_name_text(lua->loading_file));
    lua_pushinteger(state, 1);
    return 2;
}

static int script_path(lua_State *state)
{
    const CirName script = cir_lua_of(state)->script;
    lua_pushstring(state, script == 0 ? "" : cir_name_text(script));
    return 1;
}

// Whether a script that a save names is there and compiles.
static int has_file(lua_State *state)
{
    CirLua *lua = cir_lua_of(state);
    CirName name = 0;
    const bool is_named = cir_name_intern_made(luaL_checkstring(state, 1), &name, NULL);

    const CirAssetsAsker asker = cir_assets_set_asker(lua->context->assets, cir_lua_save_asker);
    const CirLuaFile *file = is_named ? cir_lua_watch_file(lua, name) : NULL;
    cir_assets_set_asker(lua->context->assets, asker);

    lua_pushboolean(state, file != NULL && cir_resource_data(file->resource) != NULL);
    return 1;
}

static int game(lua_State *state)
{
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_GAME);
    return 1;
}

static int check_metatables(lua_State *state)
{
    cir_lua_check_metatables(state);
    return 0;
}

static void push_natives(lua_State *state)
{
    static const luaL_Reg functions[] = {
        {"protect", protect},
        {"check_may_write", check_may_write},
        {"check_metatables", check_metatables},
        {"loading_place", loading_place},
        {"script_path", script_path},
        {"has_file", has_file},
        {"game", game},
        {"data", cir_lua_data},
        {"send", cir_lua_send},
        {NULL, NULL},
    };
    luaL_newlib(state, functions);
    cir_lua_add_value_natives(state);
    cir_lua_add_script_natives(state);

    lua_newtable(state);
    for (int i = 0; i < CIR_LUA_ROOT_COUNT; i++) {
        lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_STATE + i);
        lua_setfield(state, -2, cir_lua_root_names[i]);
    }
    lua_setfield(state, -2, "saved");

    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_CLASSES);
    lua_setfield(state, -2, "class_records");
    cir_lua_push_methods(state, &cir_type_entity);
    lua_setfield(state, -2, "entity_methods");
}

void cir_lua_open_runtime(lua_State *state)
{
    push_natives(state);
    const int natives = lua_gettop(state);
    const int loaded = natives + 1;
    lua_newtable(state);

    for (uint32_t i = 0; i < CIR_COUNT(modules); i++) {
        const char *source = modules[i].source;
        const char *name = lua_pushfstring(state, "=" CIR_LUA_RUNTIME_MARK "%s", modules[i].name);
        if (luaL_loadbufferx(state, source, strlen(source), name, "t") != LUA_OK) {
            lua_error(state);
        }

        lua_pushvalue(state, natives);
        lua_pushvalue(state, loaded);
        lua_call(state, 2, 1);
        lua_setfield(state, loaded, modules[i].name);
        lua_settop(state, loaded);
    }

    lua_getfield(state, loaded, "entries");
    lua_rawseti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_ENTRIES);
    lua_settop(state, natives - 1);
}

void cir_lua_push_entry(lua_State *state, const char *name)
{
    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_ENTRIES);
    lua_getfield(state, -1, name);
    lua_remove(state, -2);
}

static int call_entry(lua_State *state)
{
    const CirLua *lua = cir_lua_of(state);
    cir_lua_push_entry(state, lua->call->name);
    lua_pushnumber(state, *(const double *)lua->argument);
    lua_call(state, 1, 0);
    cir_lua_check_metatables(state);
    return 0;
}

bool cir_lua_run_entry(CirLua *lua, const char *name, double number, CirError *error)
{
    lua->has_reached_limit = false;
    return cir_lua_run(lua, &(CirLuaCall){call_entry, &number, name, .is_entry = true}, error);
}

static int ask_for_work(lua_State *state)
{
    cir_lua_push_entry(state, "has_work");
    lua_call(state, 0, 1);
    *(bool *)cir_lua_of(state)->argument = lua_toboolean(state, -1);
    return 0;
}

bool cir_lua_has_work(CirLua *lua)
{
    bool has_work = false;
    return cir_lua_run(lua, &(CirLuaCall){ask_for_work, &has_work}, &(CirError){0}) && has_work;
}
