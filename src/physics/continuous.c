// Sweeps a fast body's shapes along its path, and stops it just inside the first thing that they
// meet. It keeps its velocity, so the next step's contact bounces it or passes on its momentum.
#include "physics/frame.h"
#include "physics/step.h"
#include "physics/sync.h"

typedef struct Sweep {
    const CirStep *step;
    const CirSolid *solid;
    CirVec3 motion;
    float fraction;
} Sweep;

static float try_solid(void *user, void *item)
{
    Sweep *sweep = user;
    const CirSolid *solid = sweep->solid;
    const CirSolid *other = item;

    // A leaf is larger than its solid by an amount that is not state, so it may not decide.
    if (!cir_bounds_met_along(&other->bounds, &solid->bounds, sweep->motion)) {
        return 1;
    }

    // Where another fast body will end up is not known yet.
    const CirRigid *rigid = other->rigid;
    if ((rigid != NULL && rigid->is_fast) ||
        !cir_solids_may_collide(sweep->step->physics, solid, other)) {
        return 1;
    }

    CirPlacedShape target = other->placed;
    if (rigid != NULL && rigid->is_active) {
        const CirVec3 velocity = other->is_dynamic ? rigid->motion.velocity : rigid->body->velocity;
        for (int axis = 0; axis < 3; axis++) {
            target.matrix.rows[axis].w += velocity.raw[axis] * sweep->step->seconds;
        }
    }

    const float depth = glm_clamp(solid->thickness / 10, 0.002f, 0.01f);
    const float fraction = cir_bullet_time_of_impact(&solid->placed, sweep->motion, &target, depth,
                                                     solid->thickness / 2);
    sweep->fraction = CIR_MIN(sweep->fraction, fraction);
    return 1;
}

float cir_step_free_fraction(const CirStep *step, const CirRigid *rigid, CirVec3 motion)
{
    Sweep sweep = {step, .motion = motion, .fraction = 1};
    while ((sweep.solid = cir_rigid_next_solid(step->physics, rigid, sweep.solid)) != NULL) {
        if (sweep.solid->leaf != 0) {
            cir_tree_visit_along(&step->space->tree, sweep.solid->bounds, motion, try_solid,
                                 &sweep);
        }
    }
    return sweep.fraction;
}
