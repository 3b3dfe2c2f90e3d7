#include "fx/decals/blocks.h"

#include "asset/triangles.h"
#include "base/math.h"
#include "base/name.h"

enum {
    MOST_BOXES = 1 << 18 // Past it all are forgotten, and with them those of models that have gone.
};

static CirBounds box_of_block(const CirModel *model, const CirPrimitive *primitive, uint32_t block)
{
    const uint32_t first = block * CIR_INDICES_IN_A_BLOCK;
    const uint32_t end = CIR_MIN(first + CIR_INDICES_IN_A_BLOCK, primitive->index_count);
    const void *stream = CIR_ITEMS(model->geometry) + primitive->streams[CIR_STREAM_POSITION];
    const CirVec3 *positions = stream;

    CirBounds box = CIR_BOUNDS_EMPTY;
    for (uint32_t i = first; i < end; i++) {
        box = cir_bounds_add_point(box, positions[cir_primitive_vertex(model, primitive, i)]);
    }
    return box;
}

const CirBounds *cir_decal_blocks_of(CirDecalBlocks *blocks, const CirModel *model,
                                     uint64_t checksum, uint32_t primitive_index)
{
    const CirPrimitive *primitive = &CIR_ITEMS(model->primitives)[primitive_index];
    const uint32_t identity[] = {primitive_index, primitive->index_count};
    const uint64_t key = cir_hash_more(checksum, identity, sizeof identity) | 1;
    const CirMapValue *known = cir_map_find(&blocks->firsts, key);
    if (known != NULL) {
        return &blocks->boxes.items[known->number];
    }

    if (blocks->boxes.count > MOST_BOXES) {
        cir_map_clear(&blocks->firsts);
        blocks->boxes.count = 0;
    }

    const uint32_t first = blocks->boxes.count;
    const uint32_t count = (primitive->index_count - 1) / CIR_INDICES_IN_A_BLOCK + 1;
    if (!CIR_ARRAY_RESIZE(blocks->firsts.heap, blocks->boxes, (size_t)first + count) ||
        !cir_map_put(&blocks->firsts, key, (CirMapValue){.number = first})) {
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        blocks->boxes.items[first + i] = box_of_block(model, primitive, i);
    }
    return &blocks->boxes.items[first];
}

void cir_decal_blocks_free(CirDecalBlocks *blocks)
{
    CIR_ARRAY_FREE(blocks->firsts.heap, blocks->boxes);
    cir_map_free(&blocks->firsts);
}
