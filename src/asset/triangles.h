// asset/triangles.h: reads a compiled model's triangles where they lie.
#pragma once

#include "asset/model.h"

// The vertex that one of a primitive's indices names.
static inline uint32_t cir_primitive_vertex(const CirModel *model, const CirPrimitive *primitive,
                                            uint32_t index)
{
    const void *indices = CIR_ITEMS(model->geometry) + primitive->indices;
    return primitive->index_size == sizeof(uint16_t) ? ((const uint16_t *)indices)[index]
                                                     : ((const uint32_t *)indices)[index];
}

// The positions of three indices, from the one at `first`, in the primitive's own space.
static inline void cir_primitive_triangle(const CirModel *model, const CirPrimitive *primitive,
                                          uint32_t first, CirVec3 corners[3])
{
    const void *positions = CIR_ITEMS(model->geometry) + primitive->streams[CIR_STREAM_POSITION];
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] =
            ((const CirVec3 *)positions)[cir_primitive_vertex(model, primitive, first + i)];
    }
}
