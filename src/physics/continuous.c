// Sweeps a fast body's shapes along its path, and stops it just inside the first thing that they
// meet. It keeps its velocity, so the next step's contact bounces it or passes on its momentum.
#include "base/context.h"
#include "physics/cooked.h"
#include "physics/frame.h"
#include "physics/step.h"
#include "physics/sync.h"

typedef struct Sweep {
    const CirStep *step;
    const CirSolid *solid;
    CirBounds bounds; // Of what is swept, at its start.
    CirVec3 start;    // Of the middle.
    CirVec3 motion;
    float fraction;
    const CirRigid *met; // The first of the other fast bodies.
} Sweep;

static bool is_fast(const CirSolid *solid)
{
    return solid->rigid != NULL && solid->rigid->is_fast;
}

// Steps through the solids of a fast body that are in the tree.
static const CirSolid *next_swept(const CirPhysics *physics, const CirRigid *rigid,
                                  const CirSolid *solid)
{
    do {
        solid = rigid->is_fast ? cir_rigid_next_solid(physics, rigid, solid) : NULL;
    } while (solid != NULL && solid->leaf == 0);
    return solid;
}

// What it touches at the start has been seen to by the solver, and would only hold it up.
static float time_of_impact(const CirSolid *solid, CirVec3 motion, const CirPlacedShape *target)
{
    const float depth = glm_clamp(solid->thickness / 10, 0.002f, 0.01f);
    const CirSweepLimits limits = {depth, .clearance = depth, .overshoot = solid->thickness / 2};
    if (glms_vec3_norm(motion) < limits.overshoot) {
        return 1;
    }
    return cir_bullet_time_of_impact(&solid->placed, motion, target, limits);
}

static CirBounds path_of(const CirSolid *solid)
{
    const CirBounds *bounds = &solid->bounds;
    const CirVec3 shift = solid->rigid->shift;
    return (CirBounds){glms_vec3_minv(bounds->min, glms_vec3_add(bounds->min, shift)),
                       glms_vec3_maxv(bounds->max, glms_vec3_add(bounds->max, shift))};
}

// Both bodies ask the same question, so that they stop at the same moment.
static void try_fast_solid(void *user, void *item)
{
    Sweep *sweep = user;
    const CirSolid *other = item;
    const bool is_first = sweep->solid->entity.index < other->entity.index;
    const CirSolid *low = is_first ? sweep->solid : other;
    const CirSolid *high = is_first ? other : sweep->solid;

    const CirVec3 motion = glms_vec3_sub(low->rigid->shift, high->rigid->shift);
    if (!cir_solids_may_collide(sweep->step->physics, low, high) ||
        !cir_bounds_met_along(&high->bounds, &low->bounds, motion)) {
        return;
    }

    const float fraction = time_of_impact(low, motion, &high->placed);
    if (fraction < sweep->fraction || (fraction == sweep->fraction && sweep->met != NULL &&
                                       other->rigid->entity.index < sweep->met->entity.index)) {
        sweep->fraction = fraction;
        sweep->met = other->rigid;
    }
}

// Two fast bodies that meet go on together for the rest of the step, as their momentum takes them.
static CirVec3 shift_among_fast_bodies(const CirStep *step, const CirRigid *rigid)
{
    Sweep sweep = {step, .fraction = 1};
    while ((sweep.solid = next_swept(step->physics, rigid, sweep.solid)) != NULL) {
        cir_tree_visit(&step->physics->paths, path_of(sweep.solid), try_fast_solid, &sweep);
    }
    if (sweep.met == NULL) {
        return rigid->shift;
    }

    const float share = sweep.met->body->mass / (sweep.met->body->mass + rigid->body->mass);
    const CirVec3 change = glms_vec3_scale(glms_vec3_sub(sweep.met->shift, rigid->shift),
                                           share * (1 - sweep.fraction));
    return glms_vec3_add(rigid->shift, glms_vec3_mul(change, rigid->motion.linear_freedom));
}

// A leaf is larger than its solid by an amount that is not state, so it may not decide.
static bool is_in_the_way(const Sweep *sweep, const CirSolid *other)
{
    return !is_fast(other) && cir_bounds_met_along(&other->bounds, &sweep->bounds, sweep->motion) &&
           cir_solids_may_collide(sweep->step->physics, sweep->solid, other);
}

static CirVec3 shift_of(const CirStep *step, const CirSolid *solid)
{
    const CirRigid *rigid = solid->rigid;
    if (rigid == NULL || !rigid->is_active) {
        return glms_vec3_zero();
    }
    return solid->is_dynamic ? rigid->shift : glms_vec3_scale(rigid->body->velocity, step->seconds);
}

static float try_solid(void *user, void *item)
{
    Sweep *sweep = user;
    const CirSolid *other = item;
    if (!is_in_the_way(sweep, other)) {
        return 1;
    }

    CirPlacedShape target = other->placed;
    const CirVec3 shift = shift_of(sweep->step, other);
    for (int axis = 0; axis < 3; axis++) {
        target.matrix.rows[axis].w += shift.raw[axis];
    }

    const float fraction = time_of_impact(sweep->solid, sweep->motion, &target);
    sweep->fraction = CIR_MIN(sweep->fraction, fraction);
    return 1;
}

// A contact pushes a shape out on the side where its middle is. So whatever the sweep has missed,
// by a spin or by starting in touch, the middle stops short of any surface.
static float try_middle(void *user, void *item)
{
    Sweep *sweep = user;
    const CirSolid *other = item;
    if (!is_in_the_way(sweep, other)) {
        return 1;
    }

    const CirFigure figure = cir_solid_figure(other);
    const CirPoint motion = cir_point(glms_vec3_sub(sweep->motion, shift_of(sweep->step, other)));
    const double length = cir_point_length(motion);
    const double margin = sweep->solid->thickness / 4;
    const CirPoint ray = cir_point_scale(cir_point_unit(motion), length + margin);
    CirFigureHit hit;
    if (length == 0 || !cir_figure_ray(&figure, cir_point(sweep->start), ray, &hit)) {
        return 1;
    }

    const double distance = hit.touch.fraction * (length + margin);
    if (distance > CIR_TOUCHING) {
        const double allowed = CIR_MAX(distance - margin, distance / 2);
        sweep->fraction = CIR_MIN(sweep->fraction, (float)(allowed / length));
    }
    return 1;
}

static void cut_short(CirRigid *rigid, float fraction)
{
    rigid->shift = glms_vec3_scale(rigid->shift, fraction);
    rigid->turn_seconds *= fraction;
}

static void sweep_shapes(const CirStep *step, CirRigid *rigid)
{
    Sweep sweep = {step, .motion = rigid->shift, .fraction = 1};
    while ((sweep.solid = next_swept(step->physics, rigid, sweep.solid)) != NULL) {
        sweep.bounds = sweep.solid->bounds;
        cir_tree_visit_along(&step->space->tree, sweep.bounds, sweep.motion, try_solid, &sweep);
    }
    cut_short(rigid, sweep.fraction);
}

static void sweep_middles(const CirStep *step, CirRigid *rigid)
{
    const CirFrame back = cir_frame_inverse(&rigid->principal);
    const CirFrame destination = cir_rigid_destination(rigid);
    Sweep sweep = {step, .fraction = 1};
    while ((sweep.solid = next_swept(step->physics, rigid, sweep.solid)) != NULL) {
        const CirVec3 middle = cir_frame_point(&sweep.solid->relative, sweep.solid->mass.center);
        const CirVec3 arm = cir_frame_point(&back, middle);
        const float margin = sweep.solid->thickness / 4;
        sweep.start = cir_frame_point(&rigid->motion.center, arm);
        sweep.bounds =
            (CirBounds){glms_vec3_subs(sweep.start, margin), glms_vec3_adds(sweep.start, margin)};
        sweep.motion = glms_vec3_sub(cir_frame_point(&destination, arm), sweep.start);
        cir_tree_visit_along(&step->space->tree, sweep.bounds, sweep.motion, try_middle, &sweep);
    }
    cut_short(rigid, sweep.fraction);
}

static bool gather_paths(CirPhysics *physics)
{
    CirHeap *heap = physics->context->heap;
    const uint32_t count = physics->stepped.count;

    // Room for all, so that a body's speeding up allocates nothing.
    cir_tree_clear(&physics->paths);
    if (!CIR_ARRAY_RESERVE(heap, physics->shifts, count) ||
        !CIR_ARRAY_RESERVE(heap, physics->paths.nodes, 2 * count + 3)) {
        return false;
    }

    for (uint32_t i = 0; i < count; i++) {
        const CirSolid *solid = NULL;
        while ((solid = next_swept(physics, physics->stepped.items[i], solid)) != NULL) {
            if (cir_tree_add_leaf(&physics->paths, heap, path_of(solid), (void *)solid) == 0) {
                return false;
            }
        }
    }
    return true;
}

bool cir_step_sweep_fast_bodies(const CirStep *step)
{
    CirPhysics *physics = step->physics;
    if (!gather_paths(physics)) {
        return false;
    }

    CirRigid *const *rigids = physics->stepped.items;
    for (uint32_t i = 0; i < physics->stepped.count; i++) {
        if (rigids[i]->is_fast) {
            physics->shifts.items[i] = shift_among_fast_bodies(step, rigids[i]);
        }
    }
    for (uint32_t i = 0; i < physics->stepped.count; i++) {
        if (rigids[i]->is_fast) {
            rigids[i]->shift = physics->shifts.items[i];
            sweep_shapes(step, rigids[i]);
            sweep_middles(step, rigids[i]);
        }
    }
    return true;
}
