#include "play/character/planes.h"

#include <cglm/struct.h>

enum {
    PUSH_ROUNDS = 48 // Sharp corners take many, and each is a few multiplications.
};

void cir_planes_add(CirPlanes *planes, CirVec3 normal, float depth)
{
    if (planes->count < CIR_MOST_PLANES) {
        planes->normals[planes->count] = normal;
        planes->depths[planes->count] = depth;
        planes->count++;
    }
}

static bool allows(const CirPlanes *planes, CirVec3 movement)
{
    // Two hits on one flat wall give normals that differ in their last digits.
    const float slack = 1e-3f * glms_vec3_norm(movement);

    for (uint32_t i = 0; i < planes->count; i++) {
        if (glms_vec3_dot(movement, planes->normals[i]) < -slack) {
            return false;
        }
    }
    return true;
}

// Each candidate is a projection of what was wanted, so the longest is the nearest.
static CirVec3 better_of(const CirPlanes *planes, CirVec3 best, CirVec3 candidate)
{
    const bool is_longer = glms_vec3_norm2(candidate) > glms_vec3_norm2(best);
    return is_longer && allows(planes, candidate) ? candidate : best;
}

CirVec3 cir_planes_clip(const CirPlanes *planes, CirVec3 wanted)
{
    if (allows(planes, wanted)) {
        return wanted;
    }

    CirVec3 best = {0};
    for (uint32_t i = 0; i < planes->count; i++) {
        const CirVec3 normal = planes->normals[i];
        const CirVec3 inward = glms_vec3_scale(normal, glms_vec3_dot(wanted, normal));
        best = better_of(planes, best, glms_vec3_sub(wanted, inward));

        for (uint32_t j = 0; j < i; j++) {
            const CirVec3 crease = glms_vec3_cross(normal, planes->normals[j]);
            const float square = glms_vec3_norm2(crease);
            if (square > 1e-6f) {
                const float along = glms_vec3_dot(wanted, crease) / square;
                best = better_of(planes, best, glms_vec3_scale(crease, along));
            }
        }
    }
    return best;
}

CirVec3 cir_planes_push(const CirPlanes *planes, float least_floor)
{
    // Projected Gauss-Seidel: a plane may take back what it pushed, but never pulls.
    float pushed[CIR_MOST_PLANES] = {0};
    CirVec3 movement = {0};

    for (uint32_t round = 0; round < PUSH_ROUNDS; round++) {
        for (uint32_t i = 0; i < planes->count; i++) {
            const CirVec3 normal = planes->normals[i];
            const bool is_floor = normal.y >= least_floor;
            const CirVec3 way = is_floor ? (CirVec3){{0, 1 / normal.y, 0}} : normal;

            const float lacking = planes->depths[i] - glms_vec3_dot(movement, normal);
            const float push = CIR_MAX(lacking, -pushed[i]);
            pushed[i] += push;
            movement = glms_vec3_muladds(way, push, movement);
        }
    }
    return movement;
}
