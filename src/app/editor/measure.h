// app/editor/measure.h: how large entities are, and what a ray meets. Models count in their rest
// poses. Entities go by their indices.
#pragma once

#include "base/context.h"

// Each of the others needs this first, if anything may have moved.
void cir_measure_begin(CirContext *context);

// Of its own mesh, in its own space. Empty if it shows none.
CirBounds cir_measure_mesh(CirContext *context, uint32_t index);

// Of the meshes at and below an entity, in the space that `from_world` leads to. With
// `has_origins`, an entity with no mesh counts as the point where it is.
CirBounds cir_measure_subtree(CirContext *context, uint32_t top, const CirAffine *from_world,
                              bool has_origins);

// Of every mesh; or with none, of every entity's origin.
CirBounds cir_measure_world(CirContext *context);

// The same without meshes that dwarf the rest, such as the ground out to the horizon: for framing.
CirBounds cir_measure_subject(CirContext *context);

typedef struct CirMeshHit {
    uint32_t entity; // 0: none.
    CirVec3 position;
    CirVec3 normal;
} CirMeshHit;

// The nearest triangle that faces the ray, since the others are seldom drawn; or else the nearest.
// `skipped` has a flag for each entity, or is NULL.
CirMeshHit cir_measure_ray(CirContext *context, CirVec3 origin, CirVec3 direction,
                           const bool *skipped);
