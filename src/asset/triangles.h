// asset/triangles.h: reads a compiled model's triangles where they lie.
#pragma once

#include "asset/model.h"

// The positions of three indices, from the one at `first`, in the primitive's own space.
static inline void cir_primitive_triangle(const CirModel *model, const CirPrimitive *primitive,
                                          uint32_t first, CirVec3 corners[3])
{
    const uint8_t *geometry = CIR_ITEMS(model->geometry);
    const void *indices = geometry + primitive->indices;
    const void *positions = geometry + primitive->streams[CIR_STREAM_POSITION];
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t index = primitive->index_size == 2 ? ((const uint16_t *)indices)[first + i]
                                                          : ((const uint32_t *)indices)[first + i];
        corners[i] = ((const CirVec3 *)positions)[index];
    }
}
