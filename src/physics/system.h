// physics/system.h: the pieces that the physics module is made of.
#pragma once

#include "physics/physics.h"
#include "world/rules.h"

#define CIR_GRAVITY_VARIABLE "physics.gravity"

extern const CirApi cir_physics_api;
extern const CirRules cir_physics_rules;

// The system's callbacks of these names.
bool cir_physics_save(CirContext *context, void *data, CirStateWriter *writer, CirError *error);
bool cir_physics_restore(CirContext *context, void *data, CirStateReader *reader, CirError *error);
bool cir_physics_list(CirStateReader *reader, CirStateLister *lister, CirError *error);
bool cir_physics_rebuild(CirContext *context, void *data, CirStateReader *exact, CirError *error);

// The variable's value, or its default in a world with no variables.
CirVec3 cir_physics_find_gravity(const CirContext *context);

void cir_physics_wake_all(CirPhysics *physics);
