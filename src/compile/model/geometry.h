// compile/model/geometry.h: writes vertices and indices in the forms that the GPU reads.
//
// A failure is left in the buffer's `failed`, for the caller to check once at the end.
#pragma once

#include "asset/model.h"
#include "base/buffer.h"
#include "compile/model/vertices.h"

// Starts the block with the bytes that keep offset 0 free to mean "none".
void cir_geometry_begin(CirBuffer *geometry);

// Appends the channels that `vertices` has, and points the primitive's streams and bounds at them.
// Its other streams stay as they were.
void cir_geometry_add_vertices(CirBuffer *geometry, const CirVertices *vertices,
                               CirPrimitive *primitive);

// Takes the size of an index from the primitive's `vertex_count`.
void cir_geometry_add_indices(CirBuffer *geometry, const uint32_t *indices, uint32_t count,
                              CirPrimitive *primitive);

CirMorphStreams cir_geometry_add_morph(CirBuffer *geometry, const CirMorphDeltas *morph,
                                       uint32_t vertex_count);

// The exact box around transformed vertices.
CirBounds cir_geometry_bounds(const CirVertices *vertices, const CirAffine *transform);
