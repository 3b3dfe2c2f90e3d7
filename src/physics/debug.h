// physics/debug.h: draws colliders and contacts as lines, while `physics.debug` is on.
#pragma once

#include "cirrate/service.h"
#include "physics/geometry/figure.h"

// Draws what is within `range` metres of a camera.
typedef void CirDrawAround(CirContext *context, CirEntity camera, float range);

// For a service's `draw`: calls that for each camera, while `physics.debug` is on.
void cir_physics_debug_draw(CirContext *context, CirDrawAround *draw_near);

// For a service's `draw`: outlines a shape in the canvas's world.
void cir_physics_draw_figure(CirContext *context, CirVec3 eye, const CirFigure *figure,
                             CirVec4 color);

// Likewise for an entity's collider, if it has one.
void cir_physics_draw_collider(CirContext *context, CirVec3 eye, CirEntity entity, CirVec4 color);

extern const CirService cir_physics_debug_service;
extern const CirVariableDesc cir_physics_debug_variable;
extern const CirVariableDesc cir_physics_range_variable;
