// Draws one frame: each view that the game asked for, in turn.
#include "render/renderer_state.h"

#include "base/name.h"
#include "render/environment.h"
#include "render/settings.h"
#include "render/view/lights.h"

#include <string.h>

#define DEFAULT_VIEWPORT "default"

typedef struct Frame {
    CirGpuFrame gpu;
    CirStorage back_buffer;
    const CirScene *scene;
} Frame;

static CirRecorder recorder_for(CirRenderer *renderer, Frame *frame, CirSetup *setup,
                                uint32_t viewport_index, uint32_t instance)
{
    CirViewportSetup *viewport = &setup->viewports[viewport_index];
    return (CirRecorder){
        .device = &renderer->device,
        .commands = frame->gpu.commands,
        .setup = setup,
        .viewport = viewport,
        .targets = {&viewport->scratch, &viewport->kept[instance], &setup->shared,
                    &frame->back_buffer, frame->gpu.width, frame->gpu.height},
        .plan = &renderer->plan,
        .meshes = &renderer->meshes,
        .uploads = &renderer->uploads,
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

static void draw_view(CirRenderer *renderer, Frame *frame, const CirSceneCamera *camera,
                      uint32_t viewport_index, uint32_t instance)
{
    CirDevice *device = &renderer->device;
    CirRecorder recorder = recorder_for(renderer, frame, renderer->setup, viewport_index, instance);
    cir_settings_reset(renderer->setup);
    cir_environment_apply(renderer->setup, device->assets, &camera->environment);
    cir_settings_override(device, renderer->setup, NULL, 0);

    renderer->canvas.world_slot = frame->scene->world_slot;
    CirViewValues *values = (CirViewValues *)renderer->setup->rows;
    const CirFrustum frustum =
        cir_camera_fill_values(values, frame->scene, camera, frame->gpu.width, frame->gpu.height);
    if (!cir_view_lights_gather(&renderer->lights, device, frame->scene, &frustum, values)) {
        cir_report_memory(&device->diagnostics);
    }
    values->frame_number[0].x = (float)renderer->frame_number;
    cir_setup_choose_branches(device, renderer->setup, recorder.viewport, renderer->canvas.parts);

    CirJobs *jobs = renderer->desc.jobs;
    const CirViewMeshesInput input = {
        .device = device,
        .jobs = jobs,
        .variables = renderer->desc.variables,
        .materials = &renderer->materials,
        .memory = &renderer->mesh_memory,
        .scene = frame->scene,
        .viewport = recorder.viewport,
        .viewport_index = viewport_index,
        .frame_number = renderer->frame_number,
        .camera = camera->entity,
        .values = values,
        .frustum = frustum,
    };
    cir_view_meshes_begin(&renderer->meshes, &input);

    CirViewCall view = view_call_for(renderer, &recorder);
    view.view_id = viewport_index * CIR_VIEWPORT_MAX_INSTANCES + instance;
    view.scene = frame->scene;
    view.camera = camera;
    view.frustum = &frustum;
    if (!cir_recorder_prepare(&recorder, &view) || !cir_view_meshes_build(&renderer->meshes)) {
        return;
    }

    const CirScope recording = cir_profiler_begin(cir_jobs_profiler(jobs), "record");
    cir_recorder_run(&recorder);
    cir_scope_end(recording);
    cir_view_meshes_finish(&renderer->meshes);
}

static void draw_default_view(CirRenderer *renderer, Frame *frame)
{
    static const CirSceneCamera onlooker = {
        .transform = {{{{1, 0, 0, 0}}, {{0, 1, 0, 0}}, {{0, 0, 1, 5}}}},
        .values = CIR_CAMERA_DEFAULTS,
    };
    const CirScene *scene = frame->scene;
    const bool lacks_camera = scene->cameras.count == 0 && scene->meshes.count > 0;
    if (lacks_camera && !renderer->has_warned_of_camera) {
        cir_warn(renderer->desc.diagnostics, CIR_ERROR_VALUE, CIR_NOWHERE,
                 "the world has no camera, so it is seen from [0 0 5]; give an entity camera = {}");
    }
    renderer->has_warned_of_camera = lacks_camera;

    const CirMapValue *viewport =
        cir_map_find(&renderer->setup->viewports_by_name, cir_name_hash(DEFAULT_VIEWPORT));
    draw_view(renderer, frame, scene->cameras.count == 0 ? &onlooker : &scene->cameras.items[0],
              viewport == NULL ? 0 : (uint32_t)viewport->number, 0);
}

static void draw_asked_view(CirRenderer *renderer, Frame *frame, const CirView *view)
{
    const CirMapValue *viewport = cir_map_find(&renderer->setup->viewports_by_name, view->viewport);
    const CirScene *all_worlds = frame->scene;
    const CirSceneCamera *camera = cir_scene_find_camera(&frame->scene, view->camera);
    if (viewport != NULL && camera != NULL) {
        draw_view(renderer, frame, camera, (uint32_t)viewport->number, view->instance);
    }
    frame->scene = all_worlds;
}

// It sees the world as the last view did.
static void draw_overlay(CirRenderer *renderer, Frame *frame)
{
    static const CirViewMeshes no_meshes;
    const uint32_t parts = renderer->canvas.parts & ~renderer->canvas.drawn_parts;
    CirSetup *overlay = renderer->overlay.setup;
    if (parts == 0 || overlay == NULL || overlay->viewport_count == 0) {
        return;
    }

    CirViewValues *values = (CirViewValues *)overlay->rows;
    if (renderer->setup != NULL) {
        memcpy(values, renderer->setup->rows, sizeof *values);
    }
    values->viewport_size[0] = (CirVec4){{(float)frame->gpu.width, (float)frame->gpu.height}};
    cir_settings_reset(overlay);
    cir_setup_choose_branches(&renderer->device, overlay, &overlay->viewports[0], parts);

    CirRecorder recorder = recorder_for(renderer, frame, overlay, 0, 0);
    recorder.meshes = &no_meshes;
    const CirViewCall view = view_call_for(renderer, &recorder);
    if (cir_recorder_prepare(&recorder, &view)) {
        cir_recorder_run(&recorder);
    }
}

static void upload_canvas(CirRenderer *renderer)
{
    CirDevice *device = &renderer->device;
    if (!device->draws_canvas && !cir_canvas_picture_is_empty(renderer->views.canvas)) {
        cir_overlay_load(&renderer->overlay, device, renderer->desc.registry, renderer->setup);
    }
    cir_device_canvas_upload(device, &renderer->canvas, renderer->views.canvas);
}

bool cir_renderer_draw(CirRenderer *renderer, const CirScene *scene, CirError *error)
{
    CirGpu *gpu = renderer->desc.gpu;
    const uint32_t view_count = renderer->views.count;
    renderer->views.count = 0;

    Frame frame = {.scene = scene};
    if (gpu != NULL && !cir_gpu_begin_frame(gpu, &frame.gpu, error)) {
        return false;
    }
    if (frame.gpu.commands == NULL) {
        return true;
    }
    frame.back_buffer = (CirStorage){
        .texture = frame.gpu.back_buffer,
        .width = frame.gpu.width,
        .height = frame.gpu.height,
    };

    cir_renderer_follow_features(renderer, scene);
    upload_canvas(renderer);
    renderer->canvas.world_slot = scene->world_slot;
    renderer->canvas.is_last_view = true;
    if (renderer->setup != NULL) {
        if (view_count == 0) {
            draw_default_view(renderer, &frame);
        }
        for (uint32_t i = 0; i < view_count; i++) {
            renderer->canvas.is_last_view = i + 1 == view_count;
            draw_asked_view(renderer, &frame, &renderer->views.items[i]);
        }
    }
    draw_overlay(renderer, &frame);

    renderer->frame_number++;
    return cir_gpu_end_frame(gpu, error);
}
