#include "app/content.h"

#include <string.h>

#include "app/engine.h"
#include "app/icon.h"
#include "app/input/input.h"
#include "app/project.h"
#include "app/served/stand_in.h"
#include "app/state/settings.h"
#include "asset/background.h"
#include "asset/bundle.h"
#include "asset/inquiry.h"
#include "asset/resource_name.h"
#include "audio/audio.h"
#include "base/log.h"
#include "base/name.h"
#include "map/gameplay.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/interrupt.h"
#include "script/cplus/game/game.h"
#include "script/cplus/native/service.h"
#include "script/failure.h"
#include "script/lua/game.h"
#include "script/lua/resource.h"
#include "world/level.h"
#include "world/world.h"

enum {
    SPARE_BYTES = 256 << 20
};

// How long a frame waits for what its ticks have asked for: less than the pacer can catch up with.
#define PATIENCE_SECONDS 0.1
#define POLL_SECONDS 0.001

// And for the cache to be searched for a bake, which is done at a low priority.
#define BAKE_PATIENCE_SECONDS 1.0

// What an editor does not wait for, since it plays no game.
static const CirResourceType *const game_types[] = {&cir_level_resource, &cir_script_resource,
                                                    NULL};

bool cir_content_open(CirEngine *engine, const CirEngineDesc *desc, CirError *error)
{
    CirContent *content = &engine->content;
    CirContext *context = &engine->context;
    const bool has_project = desc->loose_file == NULL;
    const char *folder = desc->project == NULL ? "." : desc->project;

    CirAssetsDesc assets_desc = {
        .heap = context->heap,
        .diagnostics = context->diagnostics,
        .project = has_project ? folder : NULL,
        .loose_file = desc->loose_file,
        .mounts = desc->mounts,
        .mount_count = desc->mount_count,
        .worker_count = desc->worker_count,
        .no_reload = desc->runs_loose_file,
        .spare_bytes = SPARE_BYTES,
    };
    cir_plugin_set_describe(engine->plugins.current, &assets_desc);
    if (!cir_stand_in_describe(&engine->arena, &assets_desc, error)) {
        return false;
    }

    context->assets = cir_assets_create(&assets_desc, error);
    if (context->assets == NULL) {
        return false;
    }

    CirBundleInfo bundle;
    if (has_project && cir_project_is_bundle(folder)) {
        if (!cir_bundle_read_info(&engine->arena, folder, &bundle, error)) {
            return false;
        }
        content->bundle_name = cir_text(&bundle.name);
    }

    content->seed = desc->seed;
    content->is_editor = desc->edits;
    content->waits_for_background = desc->mode != CIR_ENGINE_WINDOW && desc->port_file == NULL;
    content->chosen_level =
        desc->level == NULL ? 0 : cir_name(cir_path_normalize(desc->level).text);
    if (has_project) {
        const CirName name = cir_name(CIR_PROJECT_FILE);
        cir_assets_load_without(context->assets, name, desc->edits ? game_types : NULL);
        content->project = cir_assets_acquire(context->assets, &cir_project_resource, name);
        if (content->project == NULL) {
            return cir_fail_memory(error);
        }
    }

    if (desc->runs_loose_file && desc->loose_file != NULL) {
        return cir_assets_name_file(context->assets, desc->loose_file, &content->loose_script,
                                    error);
    }
    return desc->render_config == NULL || cir_assets_name_file(context->assets, desc->render_config,
                                                               &content->chosen_config, error);
}

// NULL while project.sjson has never loaded. A loose file has a project with nothing in it.
static const CirProject *project_of(const CirContent *content)
{
    static const CirProject empty = {0};
    return content->project == NULL ? &empty : cir_resource_data(content->project);
}

static CirName level_of(const CirContent *content, const CirProject *project)
{
    return content->chosen_level != 0 || content->is_editor ? content->chosen_level
                                                            : project->level;
}

static CirName script_of(const CirContent *content, const CirProject *project)
{
    return content->is_editor ? 0 : project->script;
}

uint32_t cir_content_game_version(const CirContent *content)
{
    const CirProject *project = project_of(content);
    return project == NULL ? 0 : project->version;
}

uint32_t cir_content_rewind_reach(const CirContent *content)
{
    const CirProject *project = project_of(content);
    return project == NULL ? 0 : project->rewind_reach;
}

CirPath cir_content_game_name(const CirEngine *engine)
{
    const CirProject *project = project_of(&engine->content);
    if (project != NULL && cir_text(&project->name)[0] != '\0') {
        return cir_path_format("%s", cir_text(&project->name));
    }

    if (engine->content.bundle_name != NULL) {
        return cir_path_format("%s", engine->content.bundle_name);
    }

    CirPath folder =
        cir_path_folder(cir_assets_locate(engine->context.assets, CIR_PROJECT_FILE).text);
    CirPath real;
    if (cir_file_real_path(cir_path_append(folder.text, ".").text, &real, NULL)) {
        folder = real;
    }
    return cir_path_format("%s", cir_path_file_name(folder.text));
}

void cir_content_follow_render_config(CirEngine *engine)
{
    CirContent *content = &engine->content;
    const CirProject *project = project_of(content);

    CirName name = content->chosen_config;
    if (name == 0 && project != NULL && content->loose_script == 0) {
        name =
            project->render_config ? project->render_config : cir_name(CIR_DEFAULT_RENDER_CONFIG);
    }
    if (name != content->render_config) {
        content->render_config = name;
        cir_renderer_set_config(engine->renderer, name);
    }
}

// Keeps the old world if a new one cannot be made.
static bool replace_world(CirEngine *engine, CirError *error)
{
    CirContext *context = &engine->context;
    CirWorld *fresh = cir_world_open(context, &(CirWorldDesc){.seed = engine->content.seed}, error);
    if (fresh != NULL) {
        cir_world_close(context->world);
        context->world = fresh;
    }
    return fresh != NULL;
}

static void start_loose_script(CirContext *context, CirName script)
{
    if (cir_path_has_extension(cir_name_text(script), ".lua")) {
        cir_lua_game_set_limits(context, (CirLuaLimits){INT64_MAX / 2, .runs_alone = true});
        cir_lua_game_load(context, script);
    } else {
        cir_cplus_game_set_main(context, script);
    }
}

static void start_game(CirEngine *engine, const CirProject *project)
{
    CirContent *content = &engine->content;
    CirContext *context = &engine->context;
    cir_settings_restore(context);
    content->has_game = true;
    content->awaits_player = !content->is_editor;
    content->level = level_of(content, project);
    content->script = script_of(content, project);

    engine->game.has_started = false;
    cir_input_restart(context);
    cir_audio_note_new_game(context);
    if (content->level == 0 || cir_world_load_level(context->world, content->level)) {
        cir_native_game_init(&engine->game, context);
    }
    if (content->script != 0) {
        cir_lua_game_load(context, content->script);
    }
    if (content->loose_script != 0) {
        start_loose_script(context, content->loose_script);
    }
}

static bool is_usable(const CirAssets *assets, CirName name)
{
    return name == 0 || cir_resource_data(cir_assets_find(assets, name)) != NULL;
}

// Another level or script is another game. The one that runs is kept until that one can start.
static void restart_if_due(CirEngine *engine, const CirProject *project)
{
    CirContent *content = &engine->content;
    const CirAssets *assets = engine->context.assets;
    const CirName level = level_of(content, project);
    const CirName script = script_of(content, project);
    const bool is_same = level == content->level && script == content->script;
    const bool is_due = content->wants_restart || !is_same;
    content->wants_restart = false;
    if (!is_due || !is_usable(assets, level) || !is_usable(assets, script)) {
        return;
    }

    cir_timeline_note_jump(engine);
    CirError error;
    if (!replace_world(engine, &error)) {
        cir_diagnostics_add(&engine->diagnostics, &error);
        return;
    }
    cir_log(CIR_LOG_INFO, "%sthe game starts afresh",
            is_same ? "" : "the project names another level or script, so ");
    start_game(engine, project);
}

bool cir_content_start_stage(CirEngine *engine, CirName level, CirError *error)
{
    cir_timeline_note_jump(engine);
    if (!replace_world(engine, error)) {
        return false;
    }

    engine->content.chosen_level = level;
    engine->change_count++;
    start_game(engine, &(CirProject){0});
    return true;
}

static void follow_icon(CirEngine *engine, const char *file)
{
    if (engine->display.window == NULL || cir_name_hash(file) == engine->content.icon) {
        return;
    }
    engine->content.icon = cir_name_hash(file);

    const CirAssets *assets = engine->context.assets;
    const CirPath path =
        engine->content.bundle_name != NULL
            ? cir_path_append(cir_text(&cir_assets_roots(assets)->bundle), CIR_BUNDLE_ICON)
            : cir_assets_locate(assets, file);

    CirArena arena = {.heap = engine->context.heap};
    CirPicture icon;
    CirError error;
    if (cir_icon_read(&arena, path.text, &icon, &error)) {
        cir_window_set_icon(engine->display.window, icon.pixels,
                            (CirWindowSize){icon.width, icon.height});
    } else if (file[0] != '\0') {
        error.is_warning = true;
        cir_diagnostics_add(&engine->diagnostics, &error);
    }
    cir_arena_free(&arena);
}

static void follow_project(CirEngine *engine)
{
    const CirProject *project = project_of(&engine->content);
    if (project == NULL) {
        return;
    }

    cir_display_set_title(&engine->display, cir_text(&project->name));
    follow_icon(engine, cir_text(&project->icon));
    cir_cplus_native_follow_project(&engine->context, project->native_scripts);
    if (engine->content.has_game) {
        restart_if_due(engine, project);
    } else {
        cir_timeline_note_jump(engine);
        start_game(engine, project);
    }
}

// A draft or a finished bake changes the picture, but not the game.
static bool is_reload(const CirChange *change)
{
    return change->kind == CIR_CHANGE_RELOADED && !change->type->is_presentation;
}

// The file whose edit a change comes from, or "".
static CirPath reloaded_file(const CirChange *change)
{
    const CirName file = change->edited != 0 ? change->edited : change->name;
    return cir_resource_name_path(is_reload(change) ? cir_name_text(file) : "");
}

// One line for each file, though it may have many parts, variants and users. One that is slow to
// build, as a navigation mesh may be, comes in a later update.
static void log_reloads(CirContent *content, CirChanges changes)
{
    for (uint32_t i = 0; i < changes.count; i++) {
        const CirPath file = reloaded_file(&changes.items[i]);
        bool is_news = file.text[0] != '\0';
        for (uint32_t earlier = i; is_news && earlier > 0; earlier--) {
            is_news = strcmp(reloaded_file(&changes.items[earlier - 1]).text, file.text) != 0;
        }

        const CirName name = cir_name_hash(file.text);
        const uint32_t serial = changes.items[i].edit_serial;
        if (is_news && (name != content->logged_file || serial != content->logged_serial)) {
            content->logged_file = name;
            content->logged_serial = serial;
            cir_log(CIR_LOG_INFO, "reloading %s", file.text);
        }
    }
}

// Swaps in new resources, and shows them to the renderer. The game learns of them in update_game.
static void update_resources(CirEngine *engine)
{
    const CirChanges changes = cir_assets_update(engine->context.assets);
    log_reloads(&engine->content, changes);
    cir_renderer_update(engine->renderer, changes);
    if (changes.count > 0) {
        engine->content.has_new_resources = true;
        engine->needs_drawing = true;
        engine->change_count++;
        cir_content_follow_render_config(engine);
    }
    for (uint32_t i = 0; i < changes.count; i++) {
        engine->content.has_reloads |= is_reload(&changes.items[i]);
    }
}

static void settle_resources(CirEngine *engine)
{
    CirAssets *assets = engine->context.assets;
    do {
        cir_assets_wait_all(assets);
        update_resources(engine);
    } while (cir_renderer_is_loading(engine->renderer) || cir_assets_has_news(assets));
}

static bool is_interrupted(const CirEngine *engine)
{
    return engine->stops_on_interrupt && cir_interrupt_is_requested();
}

static void settle_background(CirEngine *engine)
{
    CirAssets *assets = engine->context.assets;
    while (engine->content.waits_for_background && !is_interrupted(engine)) {
        const bool is_all_in = cir_assets_wait_for_background(assets, PATIENCE_SECONDS);
        if (cir_assets_has_news(assets)) {
            settle_resources(engine);
        } else if (is_all_in) {
            return;
        }
    }
}

static bool lacks_a_load(const CirEngine *engine)
{
    return cir_world_is_loading(engine->context.world) || cir_renderer_is_loading(engine->renderer);
}

static bool lacks_a_cached_bake(const CirEngine *engine)
{
    CirBackgroundWork work;
    for (uint32_t i = 0; cir_assets_background_work(engine->context.assets, i, &work); i++) {
        if (work.version == 0 && !work.has_begun && !work.is_done) {
            return true;
        }
    }
    return false;
}

// A frame that is a little late is better than one that lacks a model or has the wrong material.
static void wait_briefly(CirEngine *engine, bool (*lacks_something)(const CirEngine *engine),
                         double seconds)
{
    const double deadline = cir_clock_seconds() + seconds;
    while (lacks_something(engine) && cir_clock_seconds() < deadline) {
        cir_clock_sleep(POLL_SECONDS);
        update_resources(engine);
    }
}

// After every `init`, any of which may make a player of its own; and before the first picture.
static void start_player(CirEngine *engine)
{
    CirContext *context = &engine->context;
    if (cir_world_awaits_level(context->world) || cir_lua_game_awaits_init(context) ||
        cir_lua_game_has_failed(context)) {
        return;
    }

    engine->content.awaits_player = false;
    if (cir_world_tick(context->world) == 0) {
        cir_cplus_game_start(context);

        const CirPhase outer_phase = context->phase;
        context->phase = CIR_PHASE_TICK;
        cir_player_start_worlds(context);
        context->phase = outer_phase;
        cir_call_report_errors(context, &engine->game.reported);
    }
}

// Says whether there were new resources to look at.
static bool update_game(CirEngine *engine)
{
    CirContent *content = &engine->content;
    CirContext *context = &engine->context;

    // A script may use the render_config's variables from its first line, so they come first.
    const bool has_new_resources = content->has_new_resources;
    if (has_new_resources && !content->has_game) {
        settle_resources(engine);
    }

    if (content->has_reloads) {
        cir_timeline_note_reload(engine);
    }

    content->has_new_resources = false;
    content->has_reloads = false;
    content->wants_restart &= !context->refuses_writes;
    if (has_new_resources || content->wants_restart) {
        follow_project(engine);
    }

    const bool has_new_level = cir_world_reload_level(context->world);
    if (has_new_level && !engine->game.has_started) {
        cir_native_game_init(&engine->game, context);
    }

    // A file that is mended has not been reloaded, but it changes the game just as much.
    if (cir_scripts_reload(context, has_new_level) || has_new_level) {
        cir_timeline_note_new_rules(engine);
    }
    if (content->awaits_player) {
        start_player(engine);
    }
    return has_new_resources;
}

// What a program has made in a world with no project could not be made again.
void cir_content_request_restart(CirContent *content)
{
    content->wants_restart = content->project != NULL && content->has_game;
}

void cir_content_apply(CirEngine *engine, bool waits)
{
    if (!waits) {
        update_resources(engine);
        update_game(engine);
        return;
    }

    // What the game does about one change may load more.
    do {
        settle_resources(engine);
    } while (update_game(engine));
}

void cir_content_show(CirEngine *engine, bool waits)
{
    const bool has_new_loads = cir_world_take_new_loads(engine->context.world);
    if (waits) {
        settle_resources(engine);
        settle_background(engine);
        return;
    }

    update_resources(engine);
    if (has_new_loads && engine->display.gpu != NULL) {
        wait_briefly(engine, lacks_a_load, PATIENCE_SECONDS);
    }
}

void cir_content_show_bakes(CirEngine *engine, bool waits)
{
    cir_content_show(engine, waits);
    wait_briefly(engine, lacks_a_cached_bake, BAKE_PATIENCE_SECONDS);
}

bool cir_content_start(CirEngine *engine, CirError *error)
{
    if (!replace_world(engine, error)) {
        return false;
    }

    cir_content_follow_render_config(engine);
    engine->content.has_new_resources = true;
    update_game(engine);

    // Until the render_config has loaded, there is no telling which variables there are.
    const CirName config = engine->content.render_config;
    if (config != 0 && is_usable(engine->context.assets, config)) {
        cir_variables_report_unknown(&engine->variables, &engine->diagnostics);
    }
    return true;
}
