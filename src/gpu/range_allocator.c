#include "gpu/range_allocator.h"

#include <string.h>

bool cir_range_allocator_init(CirRangeAllocator *allocator, CirHeap *heap, uint64_t size)
{
    *allocator = (CirRangeAllocator){.heap = heap};
    CirRange *whole = CIR_ARRAY_PUSH(heap, allocator->gaps);
    if (whole == NULL) {
        return false;
    }

    whole->size = size;
    return true;
}

void cir_range_allocator_free(CirRangeAllocator *allocator)
{
    CIR_ARRAY_FREE(allocator->heap, allocator->gaps);
}

// Puts `gap` in place of `count` gaps from `index` on. An empty gap is left out.
static void replace_gaps(CirRangeAllocator *allocator, uint32_t index, uint32_t count, CirRange gap)
{
    CirRange *gaps = allocator->gaps.items;
    const uint32_t added = gap.size > 0 ? 1 : 0;
    const uint32_t following = allocator->gaps.count - index - count;

    memmove(gaps + index + added, gaps + index + count, following * sizeof *gaps);
    allocator->gaps.count = index + added + following;
    if (added > 0) {
        gaps[index] = gap;
    }
}

static uint64_t padding_before(CirRange gap, uint64_t alignment)
{
    return (alignment - gap.offset % alignment) % alignment;
}

// The count of gaps, if none fits.
static uint32_t find_best_gap(const CirRangeAllocator *allocator, uint64_t size, uint64_t alignment)
{
    const CirRange *gaps = allocator->gaps.items;
    const uint32_t count = allocator->gaps.count;
    uint32_t best = count;

    for (uint32_t i = 0; i < count; i++) {
        const bool fits =
            size <= gaps[i].size && padding_before(gaps[i], alignment) <= gaps[i].size - size;
        if (fits && (best == count || gaps[i].size < gaps[best].size)) {
            best = i;
        }
    }
    return best;
}

CirErrorCode cir_range_take(CirRangeAllocator *allocator, uint64_t size, uint64_t alignment,
                            CirRange *range)
{
    const uint32_t index = find_best_gap(allocator, size, alignment);
    if (index == allocator->gaps.count) {
        return CIR_ERROR_LIMIT;
    }

    // N ranges leave at most N + 1 gaps. With room for those, giving back never needs memory.
    if (!CIR_ARRAY_RESERVE(allocator->heap, allocator->gaps, (size_t)allocator->taken_count + 2)) {
        return CIR_ERROR_MEMORY;
    }

    const CirRange gap = allocator->gaps.items[index];
    const uint64_t padding = padding_before(gap, alignment);
    const CirRange before = {gap.offset, padding};
    const CirRange after = {gap.offset + padding + size, gap.size - padding - size};
    replace_gaps(allocator, index, 1, after);
    replace_gaps(allocator, index, 0, before);

    allocator->taken_count++;
    *range = (CirRange){gap.offset + padding, size};
    return CIR_OK;
}

static uint32_t find_first_gap_after(const CirRangeAllocator *allocator, uint64_t offset)
{
    uint32_t low = 0;
    uint32_t high = allocator->gaps.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (allocator->gaps.items[middle].offset < offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void cir_range_give_back(CirRangeAllocator *allocator, CirRange range)
{
    const CirRange *gaps = allocator->gaps.items;
    uint32_t index = find_first_gap_after(allocator, range.offset);
    uint32_t merged_count = 0;

    if (index < allocator->gaps.count && gaps[index].offset == range.offset + range.size) {
        range.size += gaps[index].size;
        merged_count++;
    }
    if (index > 0 && gaps[index - 1].offset + gaps[index - 1].size == range.offset) {
        index--;
        range = (CirRange){gaps[index].offset, gaps[index].size + range.size};
        merged_count++;
    }

    replace_gaps(allocator, index, merged_count, range);
    allocator->taken_count--;
}
