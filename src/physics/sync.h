// physics/sync.h: the parts of cir_physics_sync, which makes the derived records match the state.
#pragma once

#include "physics/physics.h"

// No part of a velocity or a spin goes beyond this.
#define CIR_MAX_SPEED 1e4f

extern const CirPhysicsMaterial cir_default_physics_material;

// If a file has been edited, forgets what was derived from files.
void cir_physics_follow_content(CirPhysics *physics);

// Keeps an error for the next tick to report, unless one is waiting.
void cir_physics_note_fault(CirPhysics *physics, const CirError *error);

// Has the next sync try everything again.
void cir_physics_note_no_memory(CirPhysics *physics);

// Makes, updates or drops the solid of an entity's slot. The rigids must be up to date.
void cir_solid_sync(CirPhysics *physics, uint32_t index);
void cir_solid_drop(CirPhysics *physics, CirSolid *solid);

// The same for all slots, skipping the static solids that a restore has left as they were.
void cir_physics_recheck_solids(CirPhysics *physics);

// The model or image that a cooked shape is made from, or 0.
CirName cir_collider_source(const CirPhysics *physics, const CirCollider *collider, uint32_t index);

// Of a box, sphere, capsule or cylinder that fills `size`.
CirShapeMass cir_simple_shape_mass(uint32_t kind, CirVec3 size);

// Steps through the solids of a rigid that have shapes, in the hierarchy's order. Pass NULL for the
// first.
CirSolid *cir_rigid_next_solid(const CirPhysics *physics, const CirRigid *rigid,
                               const CirSolid *previous);
