// physics/debug.h: draws colliders and contacts as lines, while `physics.debug` is on.
#pragma once

#include "cirrate/service.h"

extern const CirService cir_physics_debug_service;
extern const CirVariableDesc cir_physics_debug_variable;
extern const CirVariableDesc cir_physics_range_variable;
