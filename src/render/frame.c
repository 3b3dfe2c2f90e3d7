// Draws one frame: each view that the game asked for, in turn. It is a job that runs beside the
// next ticks, so it reads only what frame_start.c has copied: see renderer.h.
#include "render/renderer_state.h"

#include "draw/held.h"
#include "render/lights/unserved.h"
#include "render/settings.h"
#include "render/view/lights.h"

#include <string.h>

static CirRecorder recorder_for(CirRenderer *renderer, CirFrame *frame, CirSetup *setup,
                                const CirPlacedView *placed, CirStorage *back_buffer)
{
    CirViewportSetup *viewport = &setup->viewports[placed->viewport];
    return (CirRecorder){
        .device = &renderer->device,
        .jobs = renderer->desc.jobs,
        .commands = frame->gpu.commands,
        .setup = setup,
        .viewport = viewport,
        .targets = {&viewport->scratch[placed->scratch], &viewport->kept[placed->instance],
                    &setup->shared, back_buffer, back_buffer->width, back_buffer->height},
        .plan = &renderer->plan,
        .meshes = &renderer->meshes,
        .uploads = renderer->uploads,
        .canvas = &renderer->canvas,
    };
}

static CirViewCall view_call_for(CirRenderer *renderer, const CirRecorder *recorder)
{
    return (CirViewCall){
        .width = recorder->targets.width,
        .height = recorder->targets.height,
        .frame_number = renderer->frame_number,
        .heap = renderer->desc.heap,
        .jobs = renderer->desc.jobs,
        .device = &renderer->device,
        .values = (CirViewValues *)recorder->setup->rows,
        .lights = &renderer->lights,
        .sub_views = &renderer->meshes.sub_views,
    };
}

// NULL if nothing is hidden from the view.
static const CirSight *find_sight(CirRenderer *renderer, const CirPlacedView *placed,
                                  const CirFrustum *frustum)
{
    const CirFrameMaps maps = renderer->maps.worlds[placed->scene->world_slot];
    const CirSceneSpaces *spaces = &placed->scene->spaces;
    if (!renderer->frame.uses_visibility || (maps.count == 0 && spaces->rooms.count == 0)) {
        return NULL;
    }

    const uint32_t index = (uint32_t)(placed - renderer->layout.views);
    const uint32_t bit = 1u << index;
    if (!renderer->frame.freezes_visibility || (renderer->known_eyes & bit) == 0) {
        const CirViewValues *values = (const CirViewValues *)renderer->setup->rows;
        renderer->eyes[index] = cir_eye_make(cir_rows_matrix(values->view),
                                             cir_rows_matrix(values->projection), frustum);
        renderer->known_eyes |= bit;
    }

    CirDevice *device = &renderer->device;
    if (!cir_sight_find(&renderer->sight, device->heap, maps, spaces, &renderer->eyes[index])) {
        cir_report_memory(&device->diagnostics);
    }
    return renderer->sight.hides ? &renderer->sight : NULL;
}

static void draw_view(CirRenderer *renderer, CirFrame *frame, const CirPlacedView *placed,
                      CirStorage *back_buffer)
{
    const CirSceneCamera *camera = placed->camera;
    const uint32_t viewport_index = placed->viewport;
    CirDevice *device = &renderer->device;
    CirRecorder recorder = recorder_for(renderer, frame, renderer->setup, placed, back_buffer);

    renderer->canvas.world_slot = placed->scene->world_slot;
    renderer->setup->sky_texture = placed->scene->sky.texture;
    CirViewValues *values = (CirViewValues *)renderer->setup->rows;
    const CirFrustum frustum =
        cir_camera_fill_values(values, placed->scene, camera, placed->width, placed->height);
    const CirSight *sight = find_sight(renderer, placed, &frustum);
    if (!cir_view_lights_gather(&renderer->lights, device, placed->scene, &frustum, sight,
                                values)) {
        cir_report_memory(&device->diagnostics);
    }
    values->frame_number[0].x = (float)renderer->frame_number;
    cir_setup_choose_branches(device, renderer->setup, recorder.viewport, renderer->canvas.parts);

    CirJobs *jobs = renderer->desc.jobs;
    const CirViewMeshesInput input = {
        .device = device,
        .jobs = jobs,
        .lod_threshold = frame->lod_threshold,
        .materials = &renderer->materials,
        .memory = &renderer->mesh_memory,
        .scene = placed->scene,
        .viewport = recorder.viewport,
        .viewport_index = viewport_index,
        .frame_number = renderer->frame_number,
        .camera = camera->entity,
        .values = values,
        .frustum = frustum,
        .lights = &renderer->lights,
        .holder =
            camera->values.orthographic_height > 0 ? 0 : cir_scene_holder(placed->scene, camera),
        .maps = renderer->maps.worlds[placed->scene->world_slot],
        .sight = sight,
        .uses_visibility = frame->uses_visibility,
    };
    cir_view_meshes_begin(&renderer->meshes, &input);

    CirViewCall view = view_call_for(renderer, &recorder);
    view.view_id = viewport_index * CIR_VIEWPORT_MAX_INSTANCES + placed->instance;
    view.scene = placed->scene;
    view.camera = camera;
    view.view_count = renderer->layout.count;
    view.is_captured = frame->gpu.is_captured;
    view.draws_to_texture = placed->texture != 0;
    view.frustum = &frustum;
    if (!cir_recorder_prepare(&recorder, &view) || !cir_view_meshes_build(&renderer->meshes)) {
        return;
    }

    if (!renderer->has_warned_of_lights) {
        renderer->has_warned_of_lights = cir_warn_of_unserved_lights(
            device, &renderer->lights, recorder.viewport->graph, &renderer->meshes.batches);
    }

    const CirScope recording = cir_profiler_begin(cir_jobs_profiler(jobs), "record");
    cir_recorder_run(&recorder);
    cir_scope_end(recording);
    frame->gpu.commands = recorder.commands;
    cir_view_meshes_finish(&renderer->meshes);
}

static void draw_views(CirRenderer *renderer, CirFrame *frame)
{
    CirDevice *device = &renderer->device;
    const CirLayout *layout = &renderer->layout;

    for (uint32_t i = 0; i < layout->count; i++) {
        const CirPlacedView *view = &layout->views[i];
        cir_renderer_enter_view(renderer, i);
        cir_gpu_set_scope_group(device->gpu, i + 1);

        // A shown target would cover the console, which is then left to the overlay.
        const bool shows = renderer->setup->viewports[view->viewport].graph->shown_resource != 0;
        renderer->canvas.is_last_view = view->is_whole && i + 1 == layout->count && !shows;

        CirSheetUse use = {device, frame->gpu.commands, view, &frame->back_buffer};
        if (view->is_whole) {
            draw_view(renderer, frame, view, &frame->back_buffer);
        } else if (cir_sheet_begin(&renderer->sheets, &use)) {
            draw_view(renderer, frame, view, &use.sheet);
            use.commands = frame->gpu.commands;
            cir_sheet_end(&use);
        }
    }
    cir_gpu_set_scope_group(device->gpu, 0);

    // The overlay covers the screen, so it can put lines in the world only for a view that does.
    if (layout->count == 0 || !layout->views[layout->count - 1].is_whole) {
        renderer->canvas.drawn_parts |= 1u << CIR_CANVAS_WORLD;
    }
    cir_sheets_age(&renderer->sheets, device);
}

// It sees the world as the last view did.
static void draw_overlay(CirRenderer *renderer, CirFrame *frame, uint32_t parts, CirStorage *target)
{
    static const CirViewMeshes no_meshes;
    CirSetup *overlay = renderer->overlay.setup;
    if (parts == 0 || overlay == NULL || overlay->viewport_count == 0) {
        return;
    }

    CirViewValues *values = (CirViewValues *)overlay->rows;
    if (renderer->setup != NULL) {
        memcpy(values, renderer->setup->rows, sizeof *values);
    }
    values->viewport_size[0] = (CirVec4){{(float)target->width, (float)target->height}};
    cir_settings_reset(overlay);
    cir_setup_choose_branches(&renderer->device, overlay, &overlay->viewports[0], parts);

    CirRecorder recorder = recorder_for(renderer, frame, overlay, &(CirPlacedView){0}, target);
    recorder.meshes = &no_meshes;
    const CirViewCall view = view_call_for(renderer, &recorder);
    if (cir_recorder_prepare(&recorder, &view)) {
        cir_recorder_run(&recorder);
        frame->gpu.commands = recorder.commands;
    }
}

// Before the views, so that they see this frame's picture on each.
static void draw_surfaces(CirRenderer *renderer, CirFrame *frame)
{
    CirDevice *device = &renderer->device;
    CirDeviceCanvas *canvas = &renderer->canvas;
    for (uint32_t i = 0; i < canvas->surfaces.count; i++) {
        const CirCanvasSurface *surface = &canvas->surfaces.items[i];
        const CirDeviceTexture *image = cir_map_pointer(&device->textures, surface->texture);
        if (image == NULL || (image->is_drawn && !surface->has_changed)) {
            continue;
        }

        const CirPlacedView view = {
            .width = image->width, .height = image->height, .texture = surface->texture};
        CirSheetUse use = {device, frame->gpu.commands, &view};
        if (cir_sheet_begin(&renderer->sheets, &use)) {
            cir_sheet_clear(&use);
            canvas->surface = surface->texture;
            draw_overlay(renderer, frame, 1u << CIR_CANVAS_SCREEN, &use.sheet);
            use.commands = frame->gpu.commands;
            cir_sheet_end(&use);
        }
    }
    canvas->surface = 0;
    canvas->drawn_parts = 0;
}

// A layer that no view has a pass for stays with the rest of the screen.
static void claim_layers(CirRenderer *renderer)
{
    const CirLayout *layout = &renderer->layout;
    for (uint32_t i = 0; renderer->canvas.batches.count > 0 && i < layout->count; i++) {
        const CirGraph *graph = renderer->setup->viewports[layout->views[i].viewport].graph;
        for (uint32_t pass = 0; pass < graph->pass_count; pass++) {
            if (graph->passes[pass]->canvas_layer != 0) {
                cir_device_canvas_claim(&renderer->canvas, graph->passes[pass]->canvas_layer);
            }
        }
    }
}

void cir_renderer_draw_frame(void *context, uint32_t begin, uint32_t end)
{
    (void)begin;
    (void)end;

    CirRenderer *renderer = context;
    CirFrame *frame = &renderer->frame;
    cir_poses_fill(&renderer->poses, renderer->desc.jobs);
    draw_surfaces(renderer, frame);
    if (renderer->setup != NULL) {
        claim_layers(renderer);
        draw_views(renderer, frame);
    }

    CirDeviceCanvas *canvas = &renderer->canvas;
    const uint32_t done = canvas->drawn_parts | 1u << CIR_CANVAS_LAYERS;
    canvas->is_last_view = true;
    draw_overlay(renderer, frame, canvas->parts & ~done, &frame->back_buffer);
    renderer->frame_number++;

    const CirScope submitting =
        cir_profiler_begin(cir_jobs_profiler(renderer->desc.jobs), "submit");
    cir_gpu_end_frame(renderer->desc.gpu, &frame->failure);
    cir_scope_end(submitting);
}
