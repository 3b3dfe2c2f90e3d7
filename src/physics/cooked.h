// physics/cooked.h: the shapes that come from files: convex hulls, meshes and height fields.
//
// cir_physics_sync calls these, so they fail no call and change no state.
#pragma once

#include "physics/geometry/figure.h"
#include "physics/physics.h"

// Gives the data behind `desc->source`, which it waits for, and fills in `desc->version`. NULL and
// 0 if there is none. The data stays loaded until the physics is destroyed, or its file is edited.
const CirCooked *cir_cooked_find(CirPhysics *physics, CirShapeDesc *desc);

// Gives a solid the shape of its `cooked`, if it has that; and for a hull with volume, the mass.
void cir_cooked_make_shape(CirSolid *solid);

void cir_cooked_shapes_free(CirPhysics *physics);

// For a solid that has a shape.
static inline CirFigure cir_solid_figure(const CirSolid *solid)
{
    return (CirFigure){solid->desc.kind, cir_basis(&solid->placed.matrix),
                       cir_point(solid->desc.size), solid->cooked};
}
