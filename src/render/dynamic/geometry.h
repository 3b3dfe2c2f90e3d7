// render/dynamic/geometry.h: turns a game's vertices into the streams that a model has.
#pragma once

#include "asset/model.h"
#include "base/arena.h"
#include "cirrate/dynamic_mesh.h"
#include "cirrate/node.h"

typedef struct CirGeometry {
    const uint8_t *bytes;
    uint32_t size; // 0: there are no triangles.
    CirPrimitive primitive;
} CirGeometry;

// Sets the offsets of a primitive whose counts and index size are set. Gives the size of it all.
uint32_t cir_geometry_lay_out(CirPrimitive *primitive, const bool has_stream[CIR_STREAM_COUNT]);

// The results of these two live in the arena. Errors have no position.

// A list of vectors may be one of lists, or one of all their numbers in a row.
bool cir_geometry_read_tree(CirArena *arena, const CirNode *tree, CirDynamicMeshDesc *desc,
                            CirError *error);

// Checks the counts, the indices, and that every number is finite.
bool cir_geometry_build(CirArena *arena, const CirDynamicMeshDesc *desc, CirGeometry *geometry,
                        CirError *error);
