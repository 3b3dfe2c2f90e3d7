// Puts an engine together and takes it apart. frame.c runs it.
#include "app/engine.h"

#include <string.h>

#include "app/input/input.h"
#include "app/modules.h"
#include "app/net/session.h"
#include "app/services.h"
#include "platform/interrupt.h"
#include "world/world.h"

static uint32_t count_modules(const CirModule *const *modules)
{
    uint32_t count = 0;
    while (modules != NULL && modules[count] != NULL) {
        count++;
    }
    return count;
}

static bool gather_modules(CirEngine *engine, const CirModule *const *added, CirError *error)
{
    const uint32_t builtin_count = count_modules(cir_builtin_registry.modules);
    const uint32_t count = builtin_count + count_modules(added);
    const CirModule **modules = CIR_ARENA_NEW(&engine->arena, const CirModule *, count + 1);
    if (modules == NULL) {
        return cir_fail_memory(error);
    }

    for (uint32_t i = 0; i < count; i++) {
        modules[i] = i < builtin_count ? cir_builtin_registry.modules[i] : added[i - builtin_count];
    }
    engine->registry.modules = modules;
    return true;
}

static bool apply_setting(CirEngine *engine, const char *setting, CirError *error)
{
    const char *equals = strchr(setting, '=');
    if (equals == NULL) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "the setting \"%s\" must have the form NAME=VALUE", setting);
    }

    const char *name = cir_arena_copy(&engine->arena, setting, (size_t)(equals - setting));
    if (name == NULL) {
        return cir_fail_memory(error);
    }
    return cir_variables_set_text(&engine->variables, name, equals + 1, error);
}

static bool create_variables(CirEngine *engine, const CirEngineDesc *desc, CirError *error)
{
    if (!cir_variables_init(&engine->variables, engine->context.heap, &engine->registry, error)) {
        return false;
    }

    for (uint32_t i = 0; i < desc->setting_count; i++) {
        if (!apply_setting(engine, desc->settings[i], error)) {
            return false;
        }
    }
    return true;
}

static bool create_jobs(CirEngine *engine, const CirEngineDesc *desc, CirError *error)
{
    engine->context.jobs = cir_jobs_create(engine->context.heap, desc->worker_count, error);
    return engine->context.jobs != NULL;
}

static bool create_renderer(CirEngine *engine, CirError *error)
{
    CirContext *context = &engine->context;
    const CirRendererDesc desc = {
        .heap = context->heap,
        .registry = context->registry,
        .diagnostics = context->diagnostics,
        .variables = context->variables,
        .jobs = context->jobs,
        .assets = context->assets,
        .gpu = engine->display.gpu,
    };
    engine->renderer = cir_renderer_create(&desc, error);
    if (engine->renderer == NULL) {
        return false;
    }

    context->views = cir_renderer_views(engine->renderer);
    return true;
}

static CirEngine *allocate_engine(const CirEngineDesc *desc)
{
    CirHeap own_heap = {0};
    CirEngine *engine = cir_heap_allocate(desc->heap ? desc->heap : &own_heap, sizeof *engine);
    if (engine == NULL) {
        return NULL;
    }

    CirHeap *heap = desc->heap ? desc->heap : &engine->own_heap;
    engine->own_heap = own_heap;
    engine->arena.heap = heap;
    engine->picture_arena.heap = heap;
    engine->scene.heap = heap;
    engine->context = (CirContext){
        .heap = heap,
        .registry = &engine->registry,
        .diagnostics = &engine->diagnostics,
        .variables = &engine->variables,
        .engine = engine,
    };

    engine->diagnostics = (CirDiagnostics){.receive = desc->report, .context = desc->game.data};
    engine->game = (CirNativeGame){.callbacks = desc->game, .reported = {.heap = heap}};
    engine->stops_on_interrupt = desc->stops_on_interrupt;
    engine->user_folder = cir_path_format("%s", desc->user_folder == NULL ? "" : desc->user_folder);
    return engine;
}

CirEngine *cir_engine_create(const CirEngineDesc *desc, CirError *error)
{
    if (desc->stops_on_interrupt) {
        cir_interrupt_catch();
    }

    CirEngine *engine = allocate_engine(desc);
    if (engine == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    // Content comes before the display, so that the compiler works while the drivers load.
    const bool is_ready =
        gather_modules(engine, desc->modules, error) && cir_plugin_host_open(engine, desc, error) &&
        create_variables(engine, desc, error) && cir_content_open(engine, desc, error) &&
        cir_timeline_open(engine, desc, error) && create_jobs(engine, desc, error) &&
        cir_display_open(&engine->display, &engine->context, desc, error) &&
        create_renderer(engine, error) && cir_services_create(&engine->context, desc, error) &&
        cir_content_start(engine, error) && cir_timeline_start(engine, desc, error);
    if (!is_ready) {
        cir_engine_destroy(engine);
        return NULL;
    }
    return engine;
}

void cir_engine_destroy(CirEngine *engine)
{
    if (engine == NULL) {
        return;
    }

    cir_engine_join(engine);
    cir_session_close(engine);
    cir_timeline_close(engine);
    cir_world_close(engine->context.world);
    engine->context.world = NULL;
    cir_services_destroy(&engine->context);
    cir_renderer_destroy(engine->renderer);
    cir_display_close(&engine->display);
    cir_assets_destroy(engine->context.assets);
    cir_jobs_destroy(engine->context.jobs);
    cir_plugin_host_close(&engine->plugins);

    cir_map_free(&engine->game.reported);
    cir_scene_free(&engine->scene);
    cir_variables_free(&engine->variables);
    cir_buffer_free(&engine->spare_bytes);
    cir_arena_free(&engine->picture_arena);
    cir_arena_free(&engine->arena);
    cir_heap_free(engine->context.heap, engine);
}

CirContext *cir_engine_context(CirEngine *engine)
{
    return &engine->context;
}

CirInput *cir_engine_input(CirEngine *engine)
{
    return cir_input_pending(&engine->context, 0);
}

void cir_engine_refresh(CirEngine *engine)
{
    cir_assets_refresh(engine->context.assets);
    cir_plugin_host_refresh(&engine->plugins);
}

CirSnapshot *cir_engine_snapshot(CirEngine *engine, CirError *error)
{
    CirSnapshot *snapshot = cir_heap_allocate(engine->context.heap, sizeof *snapshot);
    if (snapshot == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    snapshot->bytes = engine->spare_bytes;
    engine->spare_bytes = (CirBuffer){0};
    if (!cir_world_snapshot(engine->context.world, snapshot, error)) {
        cir_engine_free_snapshot(engine, snapshot);
        return NULL;
    }
    return snapshot;
}

bool cir_engine_restore(CirEngine *engine, const CirSnapshot *snapshot, CirError *error)
{
    if (engine->timeline.is_shared) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE,
                        "a snapshot cannot be restored in network play; leave the match first");
    }

    cir_timeline_note_jump(engine);
    return cir_world_restore(engine->context.world, snapshot, error);
}

void cir_engine_free_snapshot(CirEngine *engine, CirSnapshot *snapshot)
{
    if (snapshot != NULL) {
        cir_buffer_free(&engine->spare_bytes);
        engine->spare_bytes = snapshot->bytes;
        snapshot->bytes = (CirBuffer){.heap = engine->context.heap};
        cir_snapshot_free(snapshot);
        cir_heap_free(engine->context.heap, snapshot);
    }
}

bool cir_engine_hash(CirEngine *engine, uint64_t *hash, CirError *error)
{
    return cir_world_hash(engine->context.world, hash, error);
}

CirEngineStats cir_engine_stats(CirEngine *engine)
{
    cir_engine_join(engine);

    const CirGpu *gpu = engine->display.gpu;
    const CirGpuStats drawn = gpu == NULL ? (CirGpuStats){0} : cir_gpu_stats(gpu);
    const CirShadowCounts shadows = cir_renderer_shadow_counts(engine->renderer);
    const CirTargetMemory targets = cir_renderer_target_memory(engine->renderer);
    return (CirEngineStats){
        .frames = engine->frame_count,
        .tick = cir_world_tick(engine->context.world),
        .errors = engine->diagnostics.error_count,
        .validation_errors = drawn.validation_errors,
        .heap_bytes = cir_heap_usage(engine->context.heap).live_bytes,
        .history_bytes = cir_history_bytes(&engine->timeline.history),
        .history_ticks = cir_world_tick(engine->context.world) -
                         cir_history_first_tick(&engine->timeline.history),
        .target_bytes = targets.used_bytes,
        .target_bytes_saved = targets.saved_bytes,
        .draw_calls = drawn.frame.draws,
        .command_lists = drawn.frame.lists,
        .triangles = drawn.frame.triangles,
        .shadow_maps = shadows.maps,
        .shadow_maps_redrawn = shadows.redrawn,
        .shadow_casters = shadows.casters,
        .heap_allocations = engine->frame_allocations,
    };
}
