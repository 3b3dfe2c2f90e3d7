#include "play/character/volumes.h"

#include "base/math.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"
#include "play/volume.h"

// Feet that are level with the top of a ladder, to within this, are off it.
#define LADDER_TOP_SLACK 1e-3f

// Most volumes are far from a character, and this rules those out cheaply: whether a ball about its
// feet meets one that holds the volume.
static bool may_reach(const CirMover *mover, const CirVolumeForm *form, const CirCooked *hull,
                      const CirAffine *matrix)
{
    CirVec3 corner = {{0.5f, 0.5f, 0.5f}};
    if (hull != NULL) {
        const CirBounds bounds = CIR_ITEMS(hull->nodes)[0].bounds;
        corner = glms_vec3_maxv(glms_vec3_abs(bounds.min), glms_vec3_abs(bounds.max));
    }

    float square = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float half = corner.raw[axis] * form->size.raw[axis];
        square += half * half * glms_vec3_norm2(cir_affine_column(matrix, axis));
    }

    const CirCharacter *character = mover->character;
    const float reach = sqrtf(square) + character->height + character->radius;
    return glms_vec3_distance(mover->feet, cir_affine_point(matrix, form->offset)) < reach;
}

// False if the volume is in another world, out of reach, or has no shape.
static bool find_figure(const CirMover *mover, CirEntity volume, CirVolumeForm form,
                        CirFigure *figure)
{
    CirContext *context = mover->context;
    if (!cir_entity_equals(cir_entity_world(context, volume), mover->filter.world)) {
        return false;
    }

    const CirCooked *hull = cir_volume_hull(context, volume, &form).cooked;
    const CirAffine matrix = cir_entity_matrix(context, volume);
    return may_reach(mover, &form, hull, &matrix) && cir_affine_determinant(&matrix) != 0 &&
           cir_volume_place(&form, hull, &matrix, figure);
}

static float immersion_in(const CirMover *mover, const CirFigure *water)
{
    const float height = mover->character->height;
    const CirVec3 head = glms_vec3_muladds(CIR_UP, height, mover->feet);
    if (cir_volume_is_near_point(water, head, 0)) {
        return 1;
    }

    CirFigureHit surface;
    const bool is_wet =
        cir_figure_ray(water, cir_point(head), (CirPoint){{0, -height, 0}}, &surface);
    return is_wet ? (float)(1 - surface.touch.fraction) : 0;
}

float cir_volumes_immersion(const CirMover *mover, CirVec3 *current)
{
    const CirComponentArray all = cir_component_array(mover->context, &cir_water_component);
    const CirWater *waters = all.items;

    float deepest = 0;
    *current = (CirVec3){0};
    for (uint32_t i = 0; i < all.count; i++) {
        CirFigure figure;
        if (!find_figure(mover, all.entities[i], CIR_VOLUME_FORM(&waters[i]), &figure)) {
            continue;
        }

        const float immersion = immersion_in(mover, &figure);
        if (immersion > deepest) {
            deepest = immersion;
            *current = waters[i].current;
        }
    }
    return deepest;
}

// A cylinder, since the capsule's round foot would let go short of the top.
static CirConvex grasp_of(const CirMover *mover)
{
    const float half_height = cir_character_height(mover->character) / 2;
    const float radius = mover->character->radius + 2 * CIR_SKIN;
    const CirVec3 middle = glms_vec3_muladds(CIR_UP, half_height + LADDER_TOP_SLACK, mover->feet);
    return (CirConvex){
        .kind = CIR_CORE_CYLINDER,
        .basis = {cir_point(middle), {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}},
        .extent = {{radius, half_height, radius}},
    };
}

bool cir_volumes_find_ladder(const CirMover *mover, CirVec3 *outward)
{
    const CirComponentArray all = cir_component_array(mover->context, &cir_ladder_component);
    const CirLadder *ladders = all.items;
    const CirConvex grasp = grasp_of(mover);

    for (uint32_t i = 0; i < all.count; i++) {
        CirFigure figure;
        if (find_figure(mover, all.entities[i], CIR_VOLUME_FORM(&ladders[i]), &figure) &&
            cir_volume_is_near(&figure, &grasp, 0)) {
            const CirVec3 forward = cir_entity_forward(mover->context, all.entities[i]);
            *outward = glms_vec3_negate(cir_level_direction(forward));
            return true;
        }
    }
    return false;
}
