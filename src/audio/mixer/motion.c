// How fast an entity moves, from the poses that drawing blends between.
//
// Comparing with where the mixer last saw it would take a rollback's correction for a dash.
#include "audio/mixer/mixer.h"

#include <cglm/struct/vec3.h>

#include "base/math.h"
#include "cirrate/transform.h"
#include "world/state.h"

// In metres a second. What seems to go faster has been put somewhere else.
#define FASTEST_MOTION 150.0f

static CirVec3 previous_position(const CirTransforms *transforms, uint32_t index)
{
    CirVec3 position = glms_vec3_zero();
    for (uint32_t at = index; at != 0; at = transforms->links[at].parent) {
        const uint8_t flags = transforms->flags[at];
        const bool has_travelled = (flags & CIR_TRANSFORM_MOVED) && !(flags & CIR_TRANSFORM_JUMPED);
        const CirPose *pose =
            has_travelled ? &transforms->previous_poses[at] : &transforms->poses[at];
        const CirAffine matrix = cir_affine_compose(pose->position, pose->rotation, pose->scale);
        position = cir_affine_point(&matrix, position);
    }
    return position;
}

CirVec3 cir_motion_velocity(CirContext *context, CirEntity entity)
{
    const CirVec3 before = previous_position(&context->world->transforms, entity.index);
    const CirVec3 travel = glms_vec3_sub(cir_entity_position(context, entity), before);
    const float seconds = cir_time_delta_for(context, entity);

    // The lower bound is for rounding, which would have what stands still waver in pitch.
    const float distance = glms_vec3_norm(travel);
    const bool is_moving = distance > 1e-3f && distance < FASTEST_MOTION * seconds;
    return is_moving ? glms_vec3_divs(travel, seconds) : glms_vec3_zero();
}
