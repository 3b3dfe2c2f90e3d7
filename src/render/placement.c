#include "render/placement.h"

#include <stdlib.h>

static int largest_first(const void *left_block, const void *right_block)
{
    const CirPlacement *left = left_block;
    const CirPlacement *right = right_block;
    if (left->size != right->size) {
        return left->size > right->size ? -1 : 1;
    }
    return (left->owner > right->owner) - (left->owner < right->owner);
}

static bool share_memory(const CirPlacement *left, const CirPlacement *right)
{
    return left->offset < right->offset + right->size && right->offset < left->offset + left->size;
}

// Slides a block up, past each placed one that is in its way while it lives.
static void find_lowest_room(CirPlacement *block, const CirPlacement *placed, uint32_t count)
{
    block->offset = 0;
    for (bool has_moved = true; has_moved;) {
        has_moved = false;
        for (uint32_t i = 0; i < count; i++) {
            const CirPlacement *other = &placed[i];
            const bool lives_meanwhile = other->first <= block->last && block->first <= other->last;
            if (lives_meanwhile && share_memory(block, other)) {
                const uint64_t end = other->offset + other->size;
                block->offset = (end + block->alignment - 1) / block->alignment * block->alignment;
                has_moved = true;
            }
        }
    }
}

uint64_t cir_place_blocks(CirPlacement *blocks, uint32_t count)
{
    qsort(blocks, count, sizeof *blocks, largest_first);

    uint64_t size = 0;
    for (uint32_t i = 0; i < count; i++) {
        find_lowest_room(&blocks[i], blocks, i);
        size = CIR_MAX(size, blocks[i].offset + blocks[i].size);

        for (uint32_t j = 0; j < i; j++) {
            if (share_memory(&blocks[i], &blocks[j])) {
                blocks[i].is_aliased = true;
                blocks[j].is_aliased = true;
            }
        }
    }
    return size;
}
