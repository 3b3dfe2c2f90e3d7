// physics/step.h: the stages of a step, in their order. Each that gives a bool gives false when
// memory runs out.
#pragma once

#include "physics/physics.h"

typedef struct CirStep {
    CirPhysics *physics;
    CirSpace *space;
    uint32_t slot;
    float seconds; // 0: the world is paused, and only follows edits.
    CirVec3 gravity;
    uint32_t iterations;
    bool has_edits;      // Something other than a step has changed a collider or a body.
    uint32_t step_count; // In this tick.
    uint32_t steps_left; // Of those, counting this one.
} CirStep;

static inline uint32_t cir_pair_signature(const CirSolid *first, const CirSolid *second)
{
    return first->signature * 31 + second->signature;
}

// All of the stages. The physics must be in sync, and is left out of it.
bool cir_step_run(const CirStep *step);

// Brings the space's `pairs` up to date.
bool cir_step_find_pairs(const CirStep *step);

// Brings its contacts up to date, raises `separate`, and wakes the bodies that are disturbed.
bool cir_step_find_contacts(const CirStep *step);

// Joins the dynamic bodies that touch or are linked, and wakes all that are joined to one awake.
void cir_step_wake_islands(const CirStep *step);

// Gives each body that is awake its new velocities, in its `motion`.
void cir_step_solve(const CirStep *step);

// Fills in all but the bodies of a contact for the solver. The `motion` of each rigid that moves
// must be this step's. False if the contact is to be left out.
bool cir_contact_prepare(const CirStep *step, CirContact *contact, const CirSolid *const solids[2],
                         CirSolverContact *prepared);

// Raises `contact` for those that the solver has just met.
void cir_step_announce_contacts(const CirStep *step);

// Cuts short the `shift` and `turn_seconds` of each fast body that would pass through something.
bool cir_step_sweep_fast_bodies(const CirStep *step);

// Moves the bodies, and writes their poses and velocities into the state.
bool cir_step_move_bodies(const CirStep *step);

// Puts to sleep each island whose bodies have all been at rest for a while.
void cir_step_rest_islands(const CirStep *step);

// Whether two solids may touch, going by their bodies, groups and joints.
bool cir_solids_may_collide(const CirPhysics *physics, const CirSolid *one, const CirSolid *other);

// Sorts the pairs, with `spare` to work in.
bool cir_pairs_sort(CirHeap *heap, CirPairs *pairs, CirPairs *spare);

static inline uint64_t cir_pair(uint32_t one, uint32_t other)
{
    return (uint64_t)CIR_MIN(one, other) << 32 | CIR_MAX(one, other);
}

static inline uint64_t cir_contact_pair(const CirContact *contact)
{
    return cir_pair(contact->colliders[0].index, contact->colliders[1].index);
}

// 1 for each axis that is free, and 0 for each of `locks`.
static inline CirVec3 cir_freedom(uint32_t locks)
{
    return (CirVec3){{locks & 1 ? 0.0f : 1.0f, locks & 2 ? 0.0f : 1.0f, locks & 4 ? 0.0f : 1.0f}};
}

// Where a dynamic body's centre of mass will be after the step.
CirFrame cir_rigid_destination(const CirRigid *rigid);

// Keeps a velocity or a spin within what a body's fields may hold. Not a number gives 0.
CirVec3 cir_limit_speed(CirVec3 velocity);
