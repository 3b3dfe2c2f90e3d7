// A body's centre of mass and inertia, from its colliders taken as one solid of even density.
#include "physics/frame.h"
#include "physics/sync.h"
#include "world/state.h"

// The solver cannot follow a body that spins much more easily one way than another.
#define LEAST_INERTIA_RATIO 1e-3f

static CirShapeMass round_mass(float volume, float about_axis, float across)
{
    return (CirShapeMass){volume, .inertia = {{across, about_axis, across}}};
}

// A cylinder, and two half balls whose centres of mass are 3/8 of the radius past its ends.
static CirShapeMass capsule_mass(float radius, float length)
{
    const float square = radius * radius;
    const float tube = CIR_PI * square * length;
    const float ends = CIR_PI * square * radius * 4 / 3;
    const float volume = tube + ends;

    const float about_axis = tube * square / 2 + ends * square * 2 / 5;
    const float across = tube * (square / 4 + length * length / 12) +
                         ends * (square * 2 / 5 + length * length / 4 + length * radius * 3 / 8);
    return round_mass(volume, about_axis / volume, across / volume);
}

CirShapeMass cir_simple_shape_mass(uint32_t kind, CirVec3 size)
{
    const float radius = size.x / 2;
    const float square = radius * radius;
    const CirVec3 parts = glms_vec3_divs(glms_vec3_mul(size, size), 12);
    switch (kind) {
    case CIR_SHAPE_SPHERE:
    case CIR_SHAPE_CAPSULE:
        return capsule_mass(radius, CIR_MAX(size.y - size.x, 0));
    case CIR_SHAPE_CYLINDER:
        return round_mass(CIR_PI * square * size.y, square / 2, square / 4 + parts.y);
    default:
        return (CirShapeMass){
            size.x * size.y * size.z,
            .inertia = {{parts.y + parts.z, parts.x + parts.z, parts.x + parts.y}}};
    }
}

// Adds a solid's tensor, turned and then moved by the theorem of parallel axes.
static void add_tensor(CirVec3 rows[3], const CirSolid *solid, float share, CirVec3 center)
{
    const CirVec3 own_center = cir_frame_point(&solid->relative, solid->mass.center);
    const CirVec3 arm = glms_vec3_sub(own_center, center);
    const CirAffine turn = cir_affine_compose(arm, solid->relative.rotation, glms_vec3_one());

    for (int row = 0; row < 3; row++) {
        const CirVec3 weighted = glms_vec3_mul(glms_vec3(turn.rows[row]), solid->mass.inertia);
        for (int column = 0; column < 3; column++) {
            const float own = glms_vec3_dot(weighted, glms_vec3(turn.rows[column]));
            const float diagonal = row == column ? glms_vec3_norm2(arm) : 0;
            rows[row].raw[column] += share * (own + diagonal - arm.raw[row] * arm.raw[column]);
        }
    }
}

static void find_axes(const CirPhysics *physics, CirRigid *rigid, float volume)
{
    CirVec3 rows[3] = {0};
    const CirSolid *solid = NULL;
    while ((solid = cir_rigid_next_solid(physics, rigid, solid)) != NULL) {
        add_tensor(rows, solid, solid->mass.volume / volume, rigid->principal.position);
    }

    cir_bullet_principal_axes(rows, &rigid->principal.rotation, &rigid->inertia);
    const float least = glms_vec3_max(rigid->inertia) * LEAST_INERTIA_RATIO;
    rigid->inertia = glms_vec3_maxv(rigid->inertia, glms_vec3_broadcast(least));
}

void cir_rigid_weigh(const CirPhysics *physics, CirRigid *rigid)
{
    if (rigid->is_weighed) {
        return;
    }

    float volume = 0;
    CirVec3 moment = {0};
    rigid->thickness = INFINITY;
    const CirSolid *solid = NULL;
    while ((solid = cir_rigid_next_solid(physics, rigid, solid)) != NULL) {
        const CirVec3 center = cir_frame_point(&solid->relative, solid->mass.center);
        moment = glms_vec3_add(moment, glms_vec3_scale(center, solid->mass.volume));
        volume += solid->mass.volume;
        rigid->thickness = CIR_MIN(rigid->thickness, solid->thickness);
    }

    // With no shape, it turns as a ball of a metre across does.
    rigid->principal = CIR_FRAME_IDENTITY;
    rigid->inertia = glms_vec3_broadcast(0.1f);
    if (volume > 0) {
        rigid->principal.position = glms_vec3_divs(moment, volume);
        find_axes(physics, rigid, volume);
    }

    const CirVec3 offset = glms_vec3_mul(rigid->mass_offset, rigid->scale);
    rigid->principal.position = glms_vec3_add(rigid->principal.position, offset);
    rigid->is_weighed = true;
}

float cir_rigid_top_speed(const CirRigid *rigid)
{
    const CirMotion *motion = &rigid->motion;
    const CirVec3 spin =
        cir_turn(cir_turn_inverse(motion->center.rotation), motion->angular_velocity);
    const float mean_square = glms_vec3_dot(glms_vec3_mul(spin, spin), rigid->inertia);
    return glms_vec3_norm(motion->velocity) + 2 * sqrtf(mean_square);
}
