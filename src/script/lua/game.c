#include "script/lua/game.h"

#include "base/error_filter.h"
#include "cirrate/changes.h"
#include "cirrate/events.h"
#include "cirrate/system.h"
#include "script/lua/component.h"
#include "script/lua/debug/side.h"
#include "script/lua/eval.h"
#include "script/lua/require.h"
#include "script/lua/resource.h"
#include "script/lua/runtime.h"
#include "script/lua/sent.h"
#include "script/lua/state.h"
#include "script/lua/version.h"
#include "world/world.h"

// How much saved state a tick can afford to look through for what cannot be saved.
enum {
    BYTES_CHECKED_PER_TICK = 2048
};

// What decides whether ticks run, and so is state. Each is 0 or 1.
typedef struct Progress {
    uint8_t is_started; // `init` has succeeded.
    uint8_t
        is_stopped; // A tick has reached a limit, and would only take as long to reach it again.
} Progress;

typedef struct Game {
    CirLua *lua; // NULL until a script, a `script` component or a console needs it.
    CirLuaLimits limits;
    Progress progress;

    bool has_code; // Some version of the script has loaded.
    bool has_failed;
    bool is_draw_stopped;
    bool may_lack_classes; // A restore may have brought objects whose file has not been run.
    CirError failure;      // The latest.
    uint32_t failure_count;
    uint32_t level_version;
    size_t ticks_until_check;
    CirMap reported; // The places of the errors since the last reload.
    CirBuffer state_bytes;
} Game;

static const CirSystem script_system;

static Game *game_of(CirContext *context)
{
    return cir_system_data(context, &script_system);
}

void cir_lua_game_fail(CirContext *context, const CirError *error)
{
    Game *game = game_of(context);
    game->has_failed = true;
    game->failure = *error;
    game->failure_count++;
    cir_diagnostics_add_once(context->diagnostics, &game->reported, CIR_SAME_CAUSE, error);
}

static bool has_script(const Game *game)
{
    return game->lua != NULL && game->lua->script != 0;
}

// Without a script of its own, a game has only those of its entities, and nothing to wait for.
static bool is_running(const Game *game)
{
    return has_script(game) ? game->has_code && game->progress.is_started : game->lua != NULL;
}

static bool make_machine(CirContext *context, Game *game, CirError *error)
{
    if (game->lua == NULL && (game->lua = cir_lua_create(context, error)) != NULL) {
        game->lua->limits = game->limits;
        cir_lua_debug_join(game->lua);
    }
    return game->lua != NULL;
}

static void find_classes(CirContext *context, Game *game)
{
    if (game->may_lack_classes && is_running(game)) {
        game->may_lack_classes = false;
        CirError error;
        if (!cir_lua_define_missing_classes(game->lua, &error)) {
            cir_lua_game_fail(context, &error);
        }
    }
}

CirLua *cir_lua_game_machine(CirContext *context, CirError *error)
{
    Game *game = game_of(context);
    if (make_machine(context, game, error)) {
        find_classes(context, game);
    }
    return game->lua;
}

CirLua *cir_lua_game_machine_if_any(CirContext *context)
{
    return game_of(context)->lua;
}

// Runs a function of runtime/entries.lua. False if it, or any callback within it, has failed.
static bool call(CirContext *context, Game *game, CirPhase phase, const char *entry, double number)
{
    // A failure that C code has left behind is not the script's.
    CirError error;
    if (cir_call_take_error(context, &error)) {
        cir_diagnostics_add(context->diagnostics, &error);
    }

    const uint32_t failure_count = game->failure_count;
    find_classes(context, game);

    const CirPhase outer_phase = context->phase;
    context->phase = phase;
    if (!cir_lua_run_entry(game->lua, entry, number, &error)) {
        game->lua->has_reached_limit |= error.code == CIR_ERROR_LIMIT;
        cir_lua_game_fail(context, &error);
    }
    context->phase = outer_phase;
    return game->failure_count == failure_count;
}

// The larger the state, the rarer this is.
static bool check_state(CirContext *context, Game *game)
{
    CirError error;
    const bool is_fit = cir_lua_save_state(game->lua, &game->state_bytes, &error);
    if (!is_fit) {
        cir_lua_game_fail(context, &error);
    }

    game->ticks_until_check = game->state_bytes.size / BYTES_CHECKED_PER_TICK;
    return is_fit;
}

// A start that fails is undone, so that it begins from the same world once it is mended.
static bool start(CirContext *context, Game *game)
{
    CirError error;
    CirSnapshot before = {0};
    const bool has_snapshot = cir_world_snapshot(context->world, &before, &error);
    game->progress.is_started = has_snapshot && call(context, game, CIR_PHASE_TICK, "start", 0) &&
                                check_state(context, game);
    if (!game->progress.is_started &&
        !(has_snapshot && cir_world_restore(context->world, &before, &error))) {
        cir_lua_game_fail(context, &error);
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
    const bool lacks_source =
        has_script(game) && cir_resource_data(game->lua->files.items[0].resource) == NULL;
    if (lacks_source || cir_world_awaits_level(context->world)) {
        return false;
    }

    // This finds the classes that have objects. What cannot be saved may be about to be mended.
    CirError error;
    cir_lua_save_state(game->lua, &game->state_bytes, &error);
    if (!cir_lua_load_version(game->lua, &error)) {
        cir_diagnostics_add(context->diagnostics, &error);
        return false;
    }

    game->has_code = true;
    game->may_lack_classes = false;
    forget_failures(game);
    return game->progress.is_started || !has_script(game) || start(context, game);
}

static bool load(CirContext *context, CirName name, Progress progress)
{
    Game *game = game_of(context);
    cir_lua_destroy(game->lua);
    game->lua = NULL;
    game->has_code = false;
    game->progress = progress;

    CirError error;
    if (!make_machine(context, game, &error)) {
        cir_diagnostics_add(context->diagnostics, &error);
        return false;
    }

    if (cir_lua_watch_file(game->lua, name) == NULL) {
        cir_lua_destroy(game->lua);
        game->lua = NULL;
        return false;
    }
    game->lua->script = name;
    return load_and_start(context, game);
}

// Makes the machine if any entity has a script, and says whether one has.
static bool serve_components(CirContext *context, Game *game)
{
    CirError error;
    const bool has_any = cir_component_array(context, &cir_script_component).count > 0;
    if (has_any && !make_machine(context, game, &error)) {
        cir_lua_game_fail(context, &error);
        return false;
    }
    return has_any;
}

bool cir_lua_game_load(CirContext *context, CirName name)
{
    return load(context, name, (Progress){0});
}

bool cir_lua_game_load_code(CirContext *context, CirName name)
{
    return load(context, name, (Progress){.is_started = true});
}

bool cir_lua_game_reload(CirContext *context)
{
    Game *game = game_of(context);

    // The mend for a script's error may be in the level.
    const uint32_t level_version = cir_world_level_version(context->world);
    const bool has_new_level = level_version != game->level_version;
    if (has_new_level) {
        game->level_version = level_version;
        forget_failures(game);
    }

    const bool has_new_code = game->lua != NULL && cir_lua_take_changes(game->lua);
    const bool may_start = has_new_level && has_script(game) && !game->progress.is_started;
    const bool has_loaded = (has_new_code || may_start) && load_and_start(context, game);

    // The scripts of a first level start before the first tick, with or without the game's own.
    const bool is_at_start = cir_world_tick(context->world) == 0 && !game->progress.is_started;
    if (is_at_start && !has_script(game) && !game->has_failed && serve_components(context, game)) {
        start(context, game);
    }
    return has_loaded;
}

void cir_lua_game_draw(CirContext *context)
{
    Game *game = game_of(context);
    if (is_running(game) && !game->is_draw_stopped) {
        call(context, game, CIR_PHASE_DRAW, "draw", 0);
        game->is_draw_stopped = game->lua->has_reached_limit;
    }
}

bool cir_lua_game_migrate(CirContext *context, uint32_t from_version)
{
    Game *game = game_of(context);
    if (!is_running(game)) {
        return true;
    }

    // The save is refused, and the game that was running has done nothing wrong.
    const bool had_failed = game->has_failed;
    const bool succeeded =
        call(context, game, CIR_PHASE_TICK, "migrate", from_version) && check_state(context, game);
    game->has_failed = had_failed;
    return succeeded;
}

void cir_lua_game_rewound(CirContext *context, bool has_carried)
{
    Game *game = game_of(context);
    if (is_running(game) && call(context, game, CIR_PHASE_TICK, "rewound", has_carried)) {
        check_state(context, game);
    }
}

bool cir_lua_game_finish_load(CirContext *context, CirError *error)
{
    Game *game = game_of(context);
    if (!is_running(game)) {
        return true;
    }
    find_classes(context, game);

    // Saving the state finds which classes still have objects.
    CirError cause;
    const CirPhase outer_phase = context->phase;
    context->phase = CIR_PHASE_TICK;
    const bool is_whole = cir_lua_mend_scripts(game->lua, &cause) &&
                          cir_lua_save_state(game->lua, &game->state_bytes, &cause) &&
                          cir_lua_check_classes(game->lua, &cause);
    context->phase = outer_phase;
    return is_whole ||
           cir_fail(error, cause.code, CIR_NOWHERE, "the save is not loaded: %s", cause.message);
}

bool cir_lua_game_has_work(CirContext *context)
{
    const Game *game = game_of(context);
    return is_running(game) && !game->has_failed && cir_lua_has_work(game->lua);
}

bool cir_lua_game_awaits_init(CirContext *context)
{
    const Game *game = game_of(context);
    return has_script(game) && !game->progress.is_started;
}

bool cir_lua_game_has_failed(CirContext *context)
{
    return game_of(context)->has_failed;
}

const CirError *cir_lua_game_failure(CirContext *context)
{
    return &game_of(context)->failure;
}

void cir_lua_game_forgive(CirContext *context)
{
    Game *game = game_of(context);
    if (!game->has_failed || !is_running(game)) {
        return;
    }

    if (game->progress.is_stopped) {
        cir_state_note_write(context);
    }
    forget_failures(game);
}

bool cir_lua_game_is_new_error(CirContext *context, const CirError *error)
{
    return cir_error_is_new(&game_of(context)->reported, CIR_SAME_CAUSE, error);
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

    // Scripts that came and went within a tick leave the same state with or without a machine.
    CirComponentChange change;
    serve_components(context, game);
    while (game->lua == NULL &&
           cir_component_take_change(context, &cir_script_component, &change)) {
    }

    if (is_running(game) && !game->progress.is_stopped) {
        call(context, game, context->phase, "tick", cir_world_tick_seconds(context->world));
        game->progress.is_stopped = game->lua->has_reached_limit;
        if (!game->progress.is_stopped && game->ticks_until_check-- == 0) {
            check_state(context, game);
        }
    }
}

// The game's own `init` may be what has sent it.
static void receive_sent(CirContext *context, Game *game, const CirEntityEvent *event)
{
    const bool is_starting = game->lua != NULL && game->lua->depth > 0;
    if ((!is_running(game) && !is_starting) || game->progress.is_stopped) {
        return;
    }

    CirError error;
    find_classes(context, game);
    if (!cir_lua_hear(game->lua, event, &error)) {
        cir_lua_game_fail(context, &error);
    }
}

static void receive(CirContext *context, void *data, const CirEntityEvent *event)
{
    Game *game = data;
    serve_components(context, game);
    if (event->is_sent) {
        receive_sent(context, game, event);
    } else if (is_running(game) && !game->progress.is_stopped) {
        game->lua->event = event;
        call(context, game, context->phase, "receive", 0);
        game->lua->event = NULL;
        game->progress.is_stopped = game->lua->has_reached_limit;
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

static bool read_parts(CirStateReader *reader, Progress *progress, CirStateReader *bytes,
                       CirError *error)
{
    uint64_t size = 0;
    return cir_state_read(reader, progress, sizeof *progress, error) &&
           cir_state_read(reader, &size, sizeof size, error) &&
           cir_state_read_part(reader, size, bytes, error);
}

static bool restore(CirContext *context, void *data, CirStateReader *reader, CirError *error)
{
    Game *game = data;
    CirStateReader bytes;
    if (!read_parts(reader, &game->progress, &bytes, error)) {
        return false;
    }
    if (game->lua == NULL && bytes.size == 0) {
        return true;
    }

    game->may_lack_classes = true;
    return make_machine(context, game, error) && cir_lua_restore_state(game->lua, bytes, error);
}

static bool list(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    Progress progress;
    CirStateReader bytes;
    if (!read_parts(reader, &progress, &bytes, error)) {
        return false;
    }

    cir_state_list(lister, "lua.is_started", "%s", progress.is_started ? "true" : "false");
    cir_state_list(lister, "lua.is_stopped", "%s", progress.is_stopped ? "true" : "false");
    return cir_lua_list_state(bytes, lister, error);
}

static const CirSystem script_system = {
    .name = "lua",
    .size = sizeof(Game),
    .create = create,
    .destroy = destroy,
    .tick = tick,
    .receive = receive,
    .save = save,
    .restore = restore,
    .list = list,
};

const CirModule cir_lua_module = {
    .name = "lua",
    .resource_types = CIR_ALL(CirResourceType, &cir_script_resource, &cir_data_resource),
    .components = CIR_ALL(CirComponentType, &cir_script_component),
    .systems = CIR_ALL(CirSystem, &script_system),
    .apis = CIR_ALL(CirApi, &cir_lua_api),
};
