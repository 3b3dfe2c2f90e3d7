// All that the renderer registers.
#include "render/dynamic/meshes.h"
#include "render/modifier.h"
#include "render/renderer_state.h"
#include "render/view/view_meshes.h"
#include "render/views.h"

const CirModule cir_render_module = {
    .name = "render",
    .resource_types = CIR_ALL(CirResourceType, &cir_render_config_resource),
    .modifiers =
        CIR_ALL(CirModifierType, &cir_fullscreen_pass_modifier, &cir_compute_modifier,
                &cir_clear_modifier, &cir_copy_modifier, &cir_mipmaps_modifier, &cir_swap_modifier,
                &cir_job_modifier, &cir_jitter_modifier, &cir_blue_noise_job,
                &cir_light_clusters_modifier, &cir_deferred_shading_modifier,
                &cir_shadow_mapping_modifier, &cir_sky_maps_modifier, &cir_probe_maps_modifier,
                &cir_canvas_modifier, &cir_particles_modifier, &cir_branch_modifier),
    .variables = CIR_ALL(CirVariableDesc, &cir_lod_threshold_variable, &cir_overlap_variable,
                         &cir_build_ahead_variable, &cir_show_variable, &cir_visibility_variable,
                         &cir_freeze_visibility_variable),
    .apis = CIR_ALL(CirApi, &cir_render_api, &cir_dynamic_mesh_api),
};
