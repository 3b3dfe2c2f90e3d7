// The main thread's part of a frame: it copies all that the next ticks could change, and leaves the
// rest to a job.
#include "render/renderer_state.h"

#include "jobs/profiler.h"
#include "render/environment.h"
#include "render/settings.h"

#include <assert.h>

const CirVariableDesc cir_overlap_variable = {
    .name = "render.overlap",
    .doc = "Whether a frame is culled, recorded and submitted while the next one's ticks run.",
    .initial = {&cir_type_bool, {.boolean = true}},
};

const CirVariableDesc cir_build_ahead_variable = {
    .name = "render.build_ahead",
    .doc = "Builds the pipelines for skies, probes, lights and the canvas before any is used.",
    .initial = {&cir_type_bool},
};

static CirScalar value_of(const CirRenderer *renderer, const CirVariableDesc *desc)
{
    const CirVariable *variable = cir_variables_find(renderer->desc.variables, desc->name);
    return variable == NULL ? (CirScalar){0} : variable->value;
}

static void build_what_is_new(CirRenderer *renderer, const CirScene *scene)
{
    CirDevice *device = &renderer->device;
    const bool builds_ahead = value_of(renderer, &cir_build_ahead_variable).boolean;
    const uint32_t features =
        cir_scene_features(scene, device->lit_model_count > 0, device->scene_features);
    const bool has_new_posing =
        cir_poses_place(&renderer->poses, device, &renderer->materials, scene);
    if (!cir_renderer_add_features(renderer, builds_ahead ? CIR_ALL_FEATURES : features) &&
        has_new_posing) {
        cir_renderer_build_passes(renderer);
    }

    const bool needs_canvas = builds_ahead || !cir_canvas_picture_is_empty(renderer->views.canvas);
    if (needs_canvas && !device->draws_canvas) {
        cir_overlay_load(&renderer->overlay, device, renderer->desc.registry, renderer->setup);
    }
}

static void upload_canvas(CirRenderer *renderer, const CirScene *scene)
{
    cir_device_canvas_upload(&renderer->device, &renderer->canvas, renderer->views.canvas,
                             renderer->frame.gpu.commands);
    renderer->canvas.world_slot = scene->world_slot;
}

// They come from variables, from environment files and from the game's call.
static void copy_settings(CirRenderer *renderer, uint32_t view)
{
    const CirPlacedView *placed = &renderer->layout.views[view];
    CirSetup *setup = renderer->setup;
    cir_settings_reset(setup);
    cir_environment_apply(setup, renderer->desc.assets, &placed->camera->environment);
    cir_settings_override(&renderer->device, setup, placed->settings, placed->setting_count);

    CirFrame *frame = &renderer->frame;
    const uint32_t count = setup->config->settings.count;
    for (uint32_t i = 0; i < count; i++) {
        frame->setting_rows.items[view * count + i] = setup->rows[CIR_VIEW_ROW_COUNT + i];
        frame->setting_textures.items[view * count + i] = setup->textures[i];
    }
}

void cir_renderer_request_images(CirRenderer *renderer)
{
    cir_renderer_join(renderer);
    CirSetup *setup = renderer->setup;
    if (setup == NULL || renderer->desc.gpu == NULL) {
        return;
    }

    cir_settings_reset(setup);
    cir_settings_override(&renderer->device, setup, NULL, 0);

    const CirViews *views = &renderer->views;
    for (const CirView *view = views->items; view < views->items + views->count; view++) {
        cir_settings_override(&renderer->device, setup, &views->settings[view->first_setting],
                              view->setting_count);
    }
}

bool cir_renderer_request_bakes(CirRenderer *renderer, const CirScene *scene)
{
    cir_renderer_join(renderer);
    const bool has_new_map = cir_maps_want(&renderer->maps, &renderer->device, scene);
    return cir_bakes_want(&renderer->bakes, &renderer->device, scene) || has_new_map;
}

void cir_renderer_enter_view(CirRenderer *renderer, uint32_t view)
{
    const CirFrame *frame = &renderer->frame;
    CirSetup *setup = renderer->setup;
    const uint32_t count = setup->config->settings.count;
    for (uint32_t i = 0; i < count; i++) {
        setup->rows[CIR_VIEW_ROW_COUNT + i] = frame->setting_rows.items[view * count + i];
        setup->textures[i] = frame->setting_textures.items[view * count + i];
    }
}

static void copy_views(CirRenderer *renderer, const CirScene *scene)
{
    CirDevice *device = &renderer->device;
    CirFrame *frame = &renderer->frame;
    CirLayout *layout = &renderer->layout;
    cir_layout_make(layout, device, renderer->setup, &renderer->views, scene, &frame->gpu);

    const size_t count = (size_t)layout->count * renderer->setup->config->settings.count;
    if (!CIR_ARRAY_RESERVE(device->heap, frame->setting_rows, count) ||
        !CIR_ARRAY_RESERVE(device->heap, frame->setting_textures, count)) {
        cir_report_memory(&device->diagnostics);
        layout->count = 0;
    }
    for (uint32_t i = 0; i < layout->count; i++) {
        copy_settings(renderer, i);
    }
}

static void copy_frame(CirRenderer *renderer, const CirScene *scene)
{
    CirFrame *frame = &renderer->frame;
    frame->lod_threshold = value_of(renderer, &cir_lod_threshold_variable).number;
    frame->uses_visibility = value_of(renderer, &cir_visibility_variable).boolean;
    frame->freezes_visibility = value_of(renderer, &cir_freeze_visibility_variable).boolean;
    frame->back_buffer = (CirStorage){
        .texture = frame->gpu.back_buffer,
        .width = frame->gpu.width,
        .height = frame->gpu.height,
    };

    renderer->device.shadow_counts = (CirShadowCounts){0};
    build_what_is_new(renderer, scene);
    cir_procedurals_draw(&renderer->procedurals, &renderer->device, frame->gpu.commands);
    cir_bakes_follow(&renderer->bakes, &renderer->device, scene, frame->gpu.commands);
    cir_decal_models_upload(&renderer->decal_models, &renderer->device, scene);
    upload_canvas(renderer, scene);
    cir_maps_place(&renderer->maps, &renderer->device, &renderer->materials, scene);
    if (renderer->setup != NULL) {
        copy_views(renderer, scene);
    }
}

static bool start_frame(CirRenderer *renderer, const CirScene *scene, CirError *error)
{
    // This asks the window for its size, which only the main thread may do.
    CirGpuFrame *gpu_frame = &renderer->frame.gpu;
    const CirScope waiting =
        cir_profiler_begin(cir_jobs_profiler(renderer->desc.jobs), "wait for the GPU");
    const bool has_begun = cir_gpu_begin_frame(renderer->desc.gpu, gpu_frame, error);
    cir_scope_end(waiting);
    if (!has_begun) {
        return false;
    }
    if (gpu_frame->commands == NULL) {
        return true;
    }

    CirJobs *jobs = renderer->desc.jobs;
    copy_frame(renderer, scene);
    cir_device_lend(&renderer->device, jobs,
                    &(CirTaskDesc){cir_renderer_draw_frame, renderer, 1, .name = "draw frame"});

    const bool overlaps =
        value_of(renderer, &cir_overlap_variable).boolean && cir_jobs_worker_count(jobs) > 1;
    return overlaps || cir_renderer_finish_frame(renderer, error);
}

bool cir_renderer_start_frame(CirRenderer *renderer, const CirScene *scene, CirError *error)
{
    // It is too late to join: the caller has filled the scene that the job was reading.
    assert(!cir_renderer_is_drawing(renderer));

    const bool has_started = renderer->desc.gpu == NULL || start_frame(renderer, scene, error);
    renderer->views.count = 0;
    renderer->views.setting_count = 0;
    return has_started;
}

bool cir_renderer_is_drawing(const CirRenderer *renderer)
{
    return renderer->device.loan.jobs != NULL;
}

void cir_renderer_join(CirRenderer *renderer)
{
    if (renderer != NULL) {
        cir_device_reclaim(&renderer->device);
        cir_materials_warn_undrawn(&renderer->device, &renderer->materials);
    }
}

bool cir_renderer_finish_frame(CirRenderer *renderer, CirError *error)
{
    cir_renderer_join(renderer);

    CirError *failure = &renderer->frame.failure;
    const bool has_failed = failure->code != CIR_OK;
    if (has_failed && error != NULL) {
        *error = *failure;
    }
    failure->code = CIR_OK;
    return !has_failed;
}
