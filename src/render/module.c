// The API of cirrate/render.h, and all else that the renderer registers.
#include "cirrate/render.h"

#include "base/context.h"
#include "base/name.h"
#include "base/suggest.h"
#include "cirrate/api_table.h"
#include "cirrate/worlds.h"
#include "render/dynamic/meshes.h"
#include "render/modifier.h"
#include "render/renderer.h"
#include "render/view/view_meshes.h"
#include "render/views.h"

static bool check_viewport(CirContext *context, const char *name)
{
    const CirSetup *setup = context->views->setup;
    if (setup == NULL || cir_map_find(&setup->viewports_by_name, cir_name_hash(name)) != NULL) {
        return true;
    }

    CirSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < setup->viewport_count; i++) {
        const CirName known = setup->viewports[i].graph->viewport->key.name;
        cir_suggestion_offer(&suggestion, cir_name_text(known));
    }
    cir_call_fail(context, CIR_ERROR_UNKNOWN, "the render_config has no viewport \"%s\"%s", name,
                  cir_suggestion_hint(&suggestion));
    return false;
}

static void render_world(CirContext *context, CirWorldId world, CirEntity camera,
                         const char *viewport, uint32_t instance)
{
    CirViews *views = context->views;

    if (!cir_world_exists(context, world)) {
        cir_call_fail(context, CIR_ERROR_HANDLE, "there is no such world; use world.current()");
    } else if (cir_component_get(context, &cir_camera_component, camera) == NULL) {
        cir_call_fail(context, CIR_ERROR_VALUE, "the entity given as \"camera\" has no camera");
    } else if (!cir_entity_equals(cir_entity_world(context, camera), world)) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the camera \"%s\" is in another world; entity.world gives that one",
                      cir_entity_name(context, camera));
    } else if (instance >= CIR_VIEWPORT_MAX_INSTANCES) {
        cir_call_fail(context, CIR_ERROR_LIMIT, "\"instance\" must be below %d, not %u",
                      CIR_VIEWPORT_MAX_INSTANCES, instance);
    } else if (views->count == CIR_MAX_VIEWS) {
        cir_call_fail(context, CIR_ERROR_LIMIT, "a frame can draw at most %d views", CIR_MAX_VIEWS);
    } else if (check_viewport(context, viewport)) {
        views->items[views->count++] = (CirView){camera, cir_name_hash(viewport), instance};
    }
}

CIR_API_DEFINE(cir_render_api, CIR_RENDER_API);

const CirModule cir_render_module = {
    .name = "render",
    .resource_types = CIR_ALL(CirResourceType, &cir_render_config_resource),
    .modifiers =
        CIR_ALL(CirModifierType, &cir_fullscreen_pass_modifier, &cir_compute_modifier,
                &cir_clear_modifier, &cir_copy_modifier, &cir_mipmaps_modifier, &cir_swap_modifier,
                &cir_job_modifier, &cir_blue_noise_job, &cir_canvas_modifier, &cir_branch_modifier),
    .variables = CIR_ALL(CirVariableDesc, &cir_lod_threshold_variable),
    .apis = CIR_ALL(CirApi, &cir_render_api, &cir_dynamic_mesh_api),
};
