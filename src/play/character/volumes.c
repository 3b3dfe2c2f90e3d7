#include "play/character/volumes.h"

#include "base/math.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"

#include <math.h>

// How high the line from the feet to `height` above them is within a volume's box, as a share of
// that height: 0 if it misses. The box is widened by `reach` metres along its X and Z.
static float top_of_crossing(const CirMover *mover, CirEntity volume, CirVec3 size, float height,
                             float reach)
{
    if (!cir_entity_equals(cir_entity_world(mover->context, volume), mover->filter.world)) {
        return 0;
    }

    const CirAffine matrix = cir_entity_matrix(mover->context, volume);
    if (fabsf(cir_affine_determinant(&matrix)) < 1e-12f) {
        return 0;
    }

    const CirAffine inverse = cir_affine_inverse(&matrix);
    const CirVec3 from = cir_affine_point(&inverse, mover->feet);
    const CirVec3 line = cir_affine_direction(&inverse, glms_vec3_scale(CIR_UP, height));

    float enter = 0;
    float leave = 1;
    for (int axis = 0; axis < 3; axis++) {
        const float scale = glms_vec3_norm(cir_affine_column(&matrix, axis));
        const float half = size.raw[axis] / 2 + (axis == 1 ? 0 : reach / scale);
        if (fabsf(line.raw[axis]) < 1e-9f) {
            leave = fabsf(from.raw[axis]) > half ? 0 : leave;
            continue;
        }

        const float low = (-half - from.raw[axis]) / line.raw[axis];
        const float high = (half - from.raw[axis]) / line.raw[axis];
        enter = CIR_MAX(enter, CIR_MIN(low, high));
        leave = CIR_MIN(leave, CIR_MAX(low, high));
    }
    return enter < leave ? leave : 0;
}

float cir_volumes_immersion(const CirMover *mover, CirVec3 *current)
{
    const CirComponentArray all = cir_component_array(mover->context, &cir_water_component);
    const CirWater *waters = all.items;

    float immersion = 0;
    *current = (CirVec3){0};
    for (uint32_t i = 0; i < all.count; i++) {
        const float top =
            top_of_crossing(mover, all.entities[i], waters[i].size, mover->character->height, 0);
        if (top > immersion) {
            immersion = top;
            *current = waters[i].current;
        }
    }
    return immersion;
}

bool cir_volumes_find_ladder(const CirMover *mover, CirVec3 *outward)
{
    const CirComponentArray all = cir_component_array(mover->context, &cir_ladder_component);
    const CirLadder *ladders = all.items;
    const float height = cir_character_height(mover->character);
    const float reach = mover->character->radius + 2 * CIR_SKIN;

    for (uint32_t i = 0; i < all.count; i++) {
        if (top_of_crossing(mover, all.entities[i], ladders[i].size, height, reach) > 0) {
            const CirVec3 forward = cir_entity_forward(mover->context, all.entities[i]);
            *outward = glms_vec3_negate(cir_level_direction(forward));
            return true;
        }
    }
    return false;
}
