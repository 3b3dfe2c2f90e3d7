#include "play/player/rig_offsets.h"

#include "cirrate/camera_rig.h"
#include "cirrate/entity.h"
#include "cirrate/transform.h"
#include "draw/smoothing.h"
#include "play/player/player.h"

#include <cglm/struct/vec3.h>
#include <math.h>

// A teleport of what the camera follows is a cut.
static bool is_smoothed(CirContext *context, CirEntity camera)
{
    return cir_smoothing_covers(context, camera) &&
           cir_smoothing_covers(context, cir_entity_parent(context, camera));
}

void cir_rig_offsets_apply(const CirRigOffsets *offsets, CirContext *context, CirEntity camera,
                           float fraction, CirVec3 *arm, CirVec3 *orbit)
{
    const float weight = cir_smoothing_weight(context, fraction);
    for (uint32_t i = 0; weight > 0 && i < offsets->count; i++) {
        const CirRigOffset *offset = &offsets->items[i];
        if (cir_entity_equals(offset->camera, camera) && is_smoothed(context, camera)) {
            *arm = glms_vec3_muladds(offset->arm, weight, *arm);
            *orbit = glms_vec3_muladds(offset->orbit, weight, *orbit);
            orbit->x = glm_clamp(orbit->x, -CIR_STEEPEST_PITCH, CIR_STEEPEST_PITCH);
            orbit->z = fmaxf(orbit->z, 0);
        }
    }
}

void cir_rig_offsets_begin(CirRigOffsets *offsets, CirContext *context)
{
    const CirRigOffsets earlier = *offsets;
    offsets->count = 0;

    const CirComponentArray all = cir_component_array(context, &cir_camera_rig_component);
    const CirCameraRig *rigs = all.items;
    for (uint32_t i = 0; i < all.count && offsets->count < CIR_COUNT(offsets->items); i++) {
        if (rigs[i].is_placed) {
            CirRigOffset *shown = &offsets->items[offsets->count++];
            *shown = (CirRigOffset){all.entities[i], rigs[i].arm, rigs[i].orbit};
            cir_rig_offsets_apply(&earlier, context, shown->camera, 0, &shown->arm, &shown->orbit);
        }
    }
}

void cir_rig_offsets_end(CirRigOffsets *offsets, CirContext *context)
{
    for (uint32_t i = 0; i < offsets->count; i++) {
        CirRigOffset *offset = &offsets->items[i];
        const CirCameraRig *rig =
            is_smoothed(context, offset->camera)
                ? cir_component_get(context, &cir_camera_rig_component, offset->camera)
                : NULL;
        if (rig == NULL || !rig->is_placed) {
            offset->camera = CIR_NO_ENTITY;
            continue;
        }

        offset->arm = glms_vec3_sub(offset->arm, rig->arm);
        offset->orbit = glms_vec3_sub(offset->orbit, rig->orbit);
        offset->orbit.y = cir_wrap_degrees(offset->orbit.y);
    }
}
