// draw/decals.h: a scene's decals, as triangles in the world. fx/decals/ fills them.
#pragma once

#include "base/array.h"

typedef struct CirDecalVertex {
    CirVec3 position;
    CirVec3 normal;
    CirVec4 tangent;
    CirVec2 uv;
    CirVec2 lightmap_uv; // Its receiver's, at that point.
    CirVec4 color;
} CirDecalVertex;

// One draw. The scene has a mesh for each, which names `model`.
typedef struct CirDecalBatch {
    CirName model; // No file's: the renderer makes it from the vertices.
    uint32_t first_vertex;
    uint32_t vertex_count;
    CirBounds bounds;
    bool follows_on; // It differs from the one before only in its receiver's baked light.

    // As in the CirSceneMesh whose baked light it takes.
    CirAffine receiver_transform;
    CirName receiver_model;
    uint32_t receiver_slot;
} CirDecalBatch;

typedef struct CirSceneDecals {
    CIR_ARRAY(CirDecalVertex) vertices; // Three to a triangle.
    CIR_ARRAY(CirDecalBatch) batches;   // Each covers those before it.
} CirSceneDecals;
