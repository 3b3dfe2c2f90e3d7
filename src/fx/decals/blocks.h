// fx/decals/blocks.h: boxes around runs of a primitive's triangles, so that a decal on a large
// model looks only at those that are near. They are found when a decal first needs them.
#pragma once

#include "asset/model.h"
#include "base/array.h"
#include "base/map.h"

enum {
    CIR_INDICES_IN_A_BLOCK = 3 * 64
};

typedef struct CirDecalBlocks {
    CirMap firsts; // By primitive: where its boxes start. Its heap is theirs too.
    CIR_ARRAY(CirBounds) boxes;
} CirDecalBlocks;

// A box for each block of a primitive of triangles, good until the next call. `checksum` is that of
// the model's resource. NULL when memory runs out.
const CirBounds *cir_decal_blocks_of(CirDecalBlocks *blocks, const CirModel *model,
                                     uint64_t checksum, uint32_t primitive_index);

void cir_decal_blocks_free(CirDecalBlocks *blocks);
