#include "script/lua/game.h"

#include "base/error_filter.h"
#include "script/lua/eval.h"
#include "script/lua/require.h"
#include "script/lua/resource.h"
#include "script/lua/sandbox.h"
#include "script/lua/state.h"
#include "script/lua/version.h"
#include "script/lua/view.h"
#include "world/state_stream.h"
#include "world/world.h"

#include <string.h>

// What decides whether `update` runs, and so is state.
typedef struct Progress {
    bool is_started; // `init` has succeeded.
    bool is_stopped; // `update` has reached a limit, and would only take as long to reach it again.
} Progress;

typedef struct Game {
    CirLua *lua; // NULL without a script.
    CirLuaLimits limits;
    Progress progress;

    bool has_code; // Some version of the script has loaded.
    bool has_failed;
    bool is_draw_stopped;
    uint32_t level_version;
    CirMap reported; // The places of the errors since the last reload.
    CirBuffer state_bytes;
} Game;

static const CirSystem script_system;

static Game *game_of(CirContext *context)
{
    return cir_system_data(context, &script_system);
}

static void fail(CirContext *context, Game *game, const CirError *error)
{
    game->has_failed = true;
    cir_diagnostics_add_once(context->diagnostics, &game->reported, CIR_SAME_CAUSE, error);
}

typedef struct Callback {
    const char *name;
    bool takes_seconds;
    const uint32_t *version; // For `migrate`.
} Callback;

static int run_callback(lua_State *state)
{
    const CirLua *lua = cir_lua_of(state);
    const Callback *callback = lua->argument;

    lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_GAME);
    if (lua_getfield(state, 1, callback->name) != LUA_TNIL) {
        lua_rawgeti(state, LUA_REGISTRYINDEX, CIR_LUA_SLOT_STATE);
        if (lua->context->phase == CIR_PHASE_DRAW) {
            cir_lua_wrap_view(state);
        }
        if (callback->takes_seconds) {
            lua_pushnumber(state, cir_world_tick_seconds(lua->context->world));
        } else if (callback->version != NULL) {
            lua_pushinteger(state, *callback->version);
        }
        lua_call(state, lua_gettop(state) - 2, 0);
        cir_lua_check_metatables(state);
    }
    return 0;
}

static bool call(CirContext *context, const Game *game, CirPhase phase, Callback callback,
                 CirError *error)
{
    // A failure that C code has left behind is not the script's.
    if (cir_call_take_error(context, error)) {
        cir_diagnostics_add(context->diagnostics, error);
    }

    const CirPhase outer_phase = context->phase;
    context->phase = phase;
    const bool succeeded =
        cir_lua_run(game->lua, &(CirLuaCall){run_callback, &callback, callback.name}, error);
    context->phase = outer_phase;
    return succeeded;
}

// An `init` that fails is undone, so that it starts from the same world once it is mended.
static bool start(CirContext *context, Game *game)
{
    CirError error;
    CirSnapshot before = {0};
    if (!cir_world_snapshot(context->world, &before, &error)) {
        fail(context, game, &error);
    } else if (call(context, game, CIR_PHASE_TICK, (Callback){"init"}, &error) &&
               cir_lua_save_state(game->lua, &game->state_bytes, &error)) {
        game->progress.is_started = true;
    } else {
        fail(context, game, &error);
        if (!cir_world_restore(context->world, &before, &error)) {
            fail(context, game, &error);
        }
    }

    cir_snapshot_free(&before);
    return game->progress.is_started;
}

static void forget_failures(Game *game)
{
    game->has_failed = false;
    game->is_draw_stopped = false;
    game->progress.is_stopped = false;
    cir_map_clear(&game->reported);
}

static bool load_and_start(CirContext *context, Game *game)
{
    game->level_version = cir_world_level_version(context->world);
    const bool has_source = cir_resource_data(game->lua->files.items[0].resource) != NULL;
    if (!has_source || cir_world_awaits_level(context->world)) {
        return false;
    }

    CirError error;
    if (!cir_lua_load_version(game->lua, &error)) {
        cir_diagnostics_add(context->diagnostics, &error);
        return false;
    }

    game->has_code = true;
    forget_failures(game);
    return game->progress.is_started || start(context, game);
}

bool cir_lua_game_load(CirContext *context, CirName name)
{
    Game *game = game_of(context);
    cir_lua_destroy(game->lua);
    game->has_code = false;
    game->progress = (Progress){0};

    CirError error;
    game->lua = cir_lua_create(context, &error);
    if (game->lua == NULL) {
        cir_diagnostics_add(context->diagnostics, &error);
        return false;
    }

    game->lua->limits = game->limits;
    if (cir_lua_watch_file(game->lua, name) == NULL) {
        cir_lua_destroy(game->lua);
        game->lua = NULL;
        return false;
    }
    return load_and_start(context, game);
}

bool cir_lua_game_reload(CirContext *context)
{
    Game *game = game_of(context);
    if (game->lua == NULL || game->lua->files.count == 0) {
        return false;
    }

    // The mend for a script's error may be in the level.
    const uint32_t level_version = cir_world_level_version(context->world);
    const bool has_new_level = level_version != game->level_version;
    if (has_new_level) {
        game->level_version = level_version;
        forget_failures(game);
    }

    const bool has_new_code = cir_lua_take_changes(game->lua);
    const bool may_start = has_new_level && !game->progress.is_started;
    return (has_new_code || may_start) && load_and_start(context, game);
}

static bool is_running(const Game *game)
{
    return game->has_code && game->progress.is_started;
}

void cir_lua_game_draw(CirContext *context)
{
    Game *game = game_of(context);
    CirError error;
    if (is_running(game) && !game->is_draw_stopped &&
        !call(context, game, CIR_PHASE_DRAW, (Callback){"draw"}, &error)) {
        game->is_draw_stopped = error.code == CIR_ERROR_LIMIT;
        fail(context, game, &error);
    }
}

bool cir_lua_game_migrate(CirContext *context, uint32_t from_version)
{
    Game *game = game_of(context);
    CirError error;
    const Callback migrate = {"migrate", .version = &from_version};
    if (is_running(game) && !call(context, game, CIR_PHASE_TICK, migrate, &error)) {
        cir_diagnostics_add(context->diagnostics, &error);
        return false;
    }
    return true;
}

CirLua *cir_lua_game_machine(CirContext *context, CirError *error)
{
    Game *game = game_of(context);
    if (game->lua == NULL && (game->lua = cir_lua_create(context, error)) != NULL) {
        game->lua->limits = game->limits;
    }
    return game->lua;
}

bool cir_lua_game_has_failed(CirContext *context)
{
    return game_of(context)->has_failed;
}

void cir_lua_game_set_limits(CirContext *context, CirLuaLimits limits)
{
    Game *game = game_of(context);
    game->limits = limits;
    if (game->lua != NULL) {
        game->lua->limits = limits;
    }
}

static bool create(CirContext *context, void *data, CirError *error)
{
    (void)error;
    *(Game *)data =
        (Game){.reported = {.heap = context->heap}, .state_bytes = {.heap = context->heap}};
    return true;
}

static void destroy(CirContext *context, void *data)
{
    (void)context;
    Game *game = data;
    cir_lua_destroy(game->lua);
    cir_map_free(&game->reported);
    cir_buffer_free(&game->state_bytes);
}

static void tick(CirContext *context, void *data, float seconds)
{
    (void)seconds; // A script gets it with the precision of its own numbers.
    Game *game = data;
    CirError error;
    if (is_running(game) && !game->progress.is_stopped &&
        !call(context, game, context->phase, (Callback){"update", true}, &error)) {
        game->progress.is_stopped = error.code == CIR_ERROR_LIMIT;
        fail(context, game, &error);
    }
}

static bool save(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)context;
    Game *game = data;

    cir_buffer_clear(&game->state_bytes);
    if (game->lua != NULL && !cir_lua_save_state(game->lua, &game->state_bytes, error)) {
        return false;
    }

    const uint64_t size = game->state_bytes.size;
    cir_state_write(writer, &game->progress, sizeof game->progress);
    cir_state_write(writer, &size, sizeof size);
    cir_state_write(writer, game->state_bytes.bytes, size);
    return true;
}

static bool restore(CirContext *context, void *data, CirStateReader *reader, CirError *error)
{
    Game *game = data;

    uint64_t size = 0;
    CirStateReader bytes;
    if (!cir_state_read(reader, &game->progress, sizeof game->progress, error) ||
        !cir_state_read(reader, &size, sizeof size, error) ||
        !cir_state_read_part(reader, size, &bytes, error)) {
        return false;
    }

    if (game->lua == NULL && size == 0) {
        return true;
    }

    CirLua *lua = cir_lua_game_machine(context, error);
    return lua != NULL && cir_lua_restore_state(lua, bytes, error);
}

static const CirSystem script_system = {
    .name = "lua",
    .size = sizeof(Game),
    .create = create,
    .destroy = destroy,
    .tick = tick,
    .save = save,
    .restore = restore,
};

const CirModule cir_lua_module = {
    .name = "lua",
    .resource_types = CIR_ALL(CirResourceType, &cir_script_resource),
    .systems = CIR_ALL(CirSystem, &script_system),
    .apis = CIR_ALL(CirApi, &cir_lua_api),
};
