// Keeps the renderer in step with the resources as they load, change and go.
#include "render/renderer_state.h"

#include "asset/material.h"
#include "asset/recipe.h"
#include "render/features.h"
#include "render/settings.h"

CirRenderer *cir_renderer_create(const CirRendererDesc *desc, CirError *error)
{
    CirRenderer *renderer = cir_heap_allocate(desc->heap, sizeof *renderer);
    if (renderer == NULL) {
        cir_fail_memory(error);
        return NULL;
    }

    renderer->desc = *desc;
    renderer->views.are_drawn = desc->gpu != NULL;
    renderer->views.answer.heap = desc->heap;
    renderer->views.diagnostics = desc->diagnostics;
    renderer->views.lacking_settings.heap = desc->heap;
    renderer->materials.heap = desc->heap;
    renderer->procedurals.sets.heap = desc->heap;
    renderer->views.dynamic_meshes = &renderer->dynamic_meshes;

    const bool has_device = cir_device_init(&renderer->device, desc->heap, desc->gpu, desc->assets,
                                            desc->diagnostics, error);
    if (desc->gpu != NULL && !cir_gpu_info(desc->gpu)->is_cpu) {
        renderer->device.scene_features = CIR_FEATURES_OF_LIGHTS;
    }
    renderer->device.bakes = &renderer->bakes;
    renderer->device.poses = &renderer->poses;
    cir_dynamic_meshes_init(&renderer->dynamic_meshes, &renderer->device);
    if (!has_device) {
        cir_renderer_destroy(renderer);
        return NULL;
    }
    return renderer;
}

void cir_renderer_destroy(CirRenderer *renderer)
{
    if (renderer == NULL) {
        return;
    }

    cir_renderer_join(renderer);

    CirHeap *heap = renderer->desc.heap;
    cir_dynamic_meshes_free(&renderer->dynamic_meshes);
    cir_decal_models_free(&renderer->decal_models, &renderer->device);
    cir_bakes_free(&renderer->bakes, &renderer->device);
    cir_poses_free(&renderer->poses, heap);
    cir_maps_free(&renderer->maps, &renderer->device);
    cir_procedurals_free(&renderer->procedurals, &renderer->device);
    cir_materials_free(&renderer->device, &renderer->materials);
    cir_setup_destroy(&renderer->device, renderer->candidate);
    cir_setup_destroy(&renderer->device, renderer->setup);
    cir_sheets_free(&renderer->sheets, &renderer->device);
    cir_overlay_free(&renderer->overlay, &renderer->device);
    if (renderer->desc.gpu != NULL) {
        cir_device_canvas_free(&renderer->device, &renderer->canvas);
    }
    cir_device_free(&renderer->device);
    cir_assets_release(renderer->desc.assets, renderer->config);

    CIR_ARRAY_FREE(heap, renderer->frame.setting_rows);
    CIR_ARRAY_FREE(heap, renderer->frame.setting_textures);
    cir_view_meshes_free(&renderer->meshes, heap);
    cir_mesh_memory_free(&renderer->mesh_memory, heap);
    cir_sight_free(&renderer->sight, heap);
    cir_view_lights_free(&renderer->lights, heap);
    for (uint32_t i = 0; i < CIR_COUNT(renderer->uploads); i++) {
        cir_uploads_free(&renderer->uploads[i], heap);
    }
    cir_view_plan_free(&renderer->plan, heap);
    cir_buffer_free(&renderer->views.answer);
    cir_map_free(&renderer->views.lacking_settings);
    cir_heap_free(heap, renderer);
}

void cir_renderer_set_config(CirRenderer *renderer, CirName name)
{
    CirAssets *assets = renderer->desc.assets;
    CirResource *config = cir_assets_acquire(assets, &cir_render_config_resource, name);
    if (config != renderer->config) {
        renderer->config_version = 0;
    }
    cir_assets_release(assets, renderer->config);
    renderer->config = config;
}

static CirName target_to_show(const CirRenderer *renderer)
{
    const CirVariable *variable =
        cir_variables_find(renderer->desc.variables, cir_show_variable.name);
    return variable == NULL ? 0 : variable->value.name;
}

// Showing a target adds passes, so it too needs a new setup.
static bool has_new_config(const CirRenderer *renderer)
{
    return cir_resource_data(renderer->config) != NULL &&
           (cir_resource_version(renderer->config) > renderer->config_version ||
            target_to_show(renderer) != renderer->shown);
}

static void make_candidate(CirRenderer *renderer)
{
    CirDevice *device = &renderer->device;
    cir_setup_destroy(device, renderer->candidate);
    renderer->config_version = cir_resource_version(renderer->config);
    renderer->shown = target_to_show(renderer);
    renderer->refused_hash = 0;
    renderer->awaits_config = true;
    renderer->candidate =
        cir_setup_create(device, renderer->desc.registry, cir_resource_name(renderer->config),
                         cir_resource_data(renderer->config), renderer->shown);

    // With no frame to spoil, a script may as well have the variables, whatever becomes of it.
    if (renderer->candidate != NULL && renderer->setup == NULL) {
        cir_settings_declare(device, renderer->candidate, renderer->desc.variables, false);
    }
}

// True once the candidate's own passes are built, and the materials have been moved to it.
static bool try_candidate(CirRenderer *renderer)
{
    CirDevice *device = &renderer->device;
    CirSetup *candidate = renderer->candidate;
    if (candidate == NULL || device->gpu == NULL) {
        return candidate != NULL;
    }

    const bool is_complete = cir_setup_refresh(device, candidate);
    const CirIngredients ingredients =
        cir_materials_gather(device, &renderer->materials, candidate);
    if (!is_complete || ingredients.are_loading || ingredients.hash == renderer->refused_hash) {
        return false;
    }

    renderer->refused_hash = ingredients.hash;
    return cir_materials_move_to(device, &renderer->materials, candidate);
}

static void adopt_candidate(CirRenderer *renderer)
{
    const bool is_another =
        renderer->setup != NULL && renderer->setup->name != renderer->candidate->name;
    cir_setup_take_history(renderer->candidate, renderer->setup);
    cir_setup_destroy(&renderer->device, renderer->setup);
    renderer->setup = renderer->candidate;
    renderer->candidate = NULL;
    renderer->awaits_config = false;
    renderer->views.setup = renderer->setup;
    cir_settings_declare(&renderer->device, renderer->setup, renderer->desc.variables, is_another);
}

// What has been unloaded was in no picture, or it would still have had a user.
static bool may_alter_pictures(CirChanges changes)
{
    static const CirResourceType *const drawn_types[] = {
        &cir_texture_resource,  &cir_recipe_resource, &cir_model_resource,
        &cir_material_resource, &cir_shader_resource, &cir_program_resource,
    };

    for (uint32_t i = 0; i < changes.count; i++) {
        const CirChange *change = &changes.items[i];
        for (uint32_t j = 0; j < CIR_COUNT(drawn_types); j++) {
            if (change->type == drawn_types[j] && change->kind != CIR_CHANGE_UNLOADED) {
                return true;
            }
        }
    }
    return false;
}

void cir_renderer_update(CirRenderer *renderer, CirChanges changes)
{
    if (renderer->views.asked_config != 0) {
        cir_renderer_set_config(renderer, renderer->views.asked_config);
        renderer->views.asked_config = 0;
    }

    // A program that fails is no change, so those that are loading have to be looked at again.
    if (changes.count == 0 && !renderer->waits_for_programs && !has_new_config(renderer)) {
        return;
    }

    cir_renderer_join(renderer);

    CirDevice *device = &renderer->device;
    if (may_alter_pictures(changes)) {
        device->content_version++;
    }
    cir_map_clear(&device->reported);
    for (uint32_t i = 0; device->gpu != NULL && i < changes.count; i++) {
        cir_device_apply_change(device, &changes.items[i]);
        cir_maps_apply_change(&renderer->maps, device, &changes.items[i]);
        cir_materials_apply_change(device, &renderer->materials, &changes.items[i]);
    }
    if (device->gpu != NULL) {
        cir_procedurals_update(&renderer->procedurals, device, changes);
    }

    if (has_new_config(renderer)) {
        make_candidate(renderer);
    }
    if (try_candidate(renderer)) {
        adopt_candidate(renderer);
    }
    if (renderer->setup != NULL && device->gpu != NULL) {
        cir_setup_refresh(device, renderer->setup);
        cir_materials_refresh(device, &renderer->materials, renderer->setup);
    }
    cir_overlay_refresh(&renderer->overlay, device, renderer->desc.registry);
    renderer->waits_for_programs = cir_device_sweep_programs(device);
}

void cir_renderer_build_passes(CirRenderer *renderer)
{
    CirDevice *device = &renderer->device;
    if (renderer->setup == NULL) {
        return;
    }

    // Passes that were dormant have yet to ask for their programs.
    cir_setup_refresh(device, renderer->setup);
    cir_materials_gather(device, &renderer->materials, renderer->setup);
    cir_device_wait_for_programs(device);

    cir_setup_refresh(device, renderer->setup);
    cir_materials_refresh(device, &renderer->materials, renderer->setup);
}

bool cir_renderer_add_features(CirRenderer *renderer, uint32_t features)
{
    CirDevice *device = &renderer->device;
    const uint32_t before = device->scene_features;
    device->scene_features |= features;

    if (device->scene_features != before) {
        cir_renderer_build_passes(renderer);
    }
    return device->scene_features != before;
}

bool cir_renderer_is_loading(const CirRenderer *renderer)
{
    const bool config_is_loading =
        renderer->config != NULL && cir_resource_state(renderer->config) == CIR_RESOURCE_LOADING;
    return config_is_loading || has_new_config(renderer) || renderer->waits_for_programs;
}

bool cir_renderer_is_behind(CirRenderer *renderer)
{
    cir_renderer_join(renderer);
    return renderer->awaits_config || cir_materials_have_failed(&renderer->materials) ||
           (renderer->setup != NULL && cir_setup_has_failed_pass(renderer->setup));
}

CirShadowCounts cir_renderer_shadow_counts(CirRenderer *renderer)
{
    cir_renderer_join(renderer);
    return renderer->device.shadow_counts;
}

CirViews *cir_renderer_views(CirRenderer *renderer)
{
    return &renderer->views;
}

CirTargetMemory cir_renderer_target_memory(CirRenderer *renderer)
{
    cir_renderer_join(renderer);
    return (CirTargetMemory){renderer->device.target_bytes, renderer->device.saved_target_bytes};
}
