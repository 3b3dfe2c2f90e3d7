#include <string.h>

#include "gpu/range_allocator.h"
#include "support/test.h"

static CirRange take(CirRangeAllocator *allocator, uint64_t size, uint64_t alignment)
{
    CirRange range = {0};
    assert_int_equal(cir_range_take(allocator, size, alignment, &range), CIR_OK);
    return range;
}

CIR_TEST(a_request_takes_the_smallest_gap_that_fits)
{
    CirHeap heap = {0};
    CirRangeAllocator allocator;
    assert_true(cir_range_allocator_init(&allocator, &heap, 256));

    const CirRange first = take(&allocator, 100, 1);
    assert_int_equal(take(&allocator, 10, 64).offset, 128);
    assert_int_equal(take(&allocator, 20, 8).offset, 104);
    cir_range_give_back(&allocator, first);

    // The gaps are now 0 to 104, 124 to 128, and 138 to 256.
    CirRange range;
    assert_int_equal(cir_range_take(&allocator, 119, 1, &range), CIR_ERROR_LIMIT);
    assert_int_equal(take(&allocator, 4, 1).offset, 124);
    assert_int_equal(take(&allocator, 104, 1).offset, 0);
    cir_range_allocator_free(&allocator);
}

CIR_TEST(ranges_never_overlap_and_merge_back_into_one)
{
    uint8_t is_taken[4096] = {0};
    CirRange ranges[64] = {0};
    CirHeap heap = {0};
    CirRangeAllocator allocator;
    assert_true(cir_range_allocator_init(&allocator, &heap, sizeof is_taken));

    uint32_t seed = 1;
    for (uint32_t step = 0; step < 20000; step++) {
        seed = seed * 1664525 + 1013904223;
        CirRange *range = &ranges[seed >> 26];
        const uint64_t alignment = 1U << (seed >> 8) % 7;

        if (range->size > 0) {
            const size_t allocation_count = heap.allocation_count;
            cir_range_give_back(&allocator, *range);
            assert_int_equal(heap.allocation_count, allocation_count);
            memset(is_taken + range->offset, 0, range->size);
            range->size = 0;
        } else if (cir_range_take(&allocator, 1 + (seed >> 12) % 200, alignment, range) == CIR_OK) {
            assert_int_equal(range->offset % alignment, 0);
            assert_null(memchr(is_taken + range->offset, 1, range->size));
            memset(is_taken + range->offset, 1, range->size);
        }
    }

    for (uint32_t i = 0; i < CIR_COUNT(ranges); i++) {
        if (ranges[i].size > 0) {
            cir_range_give_back(&allocator, ranges[i]);
        }
    }
    assert_int_equal(take(&allocator, sizeof is_taken, 1).offset, 0);
    cir_range_allocator_free(&allocator);
    assert_int_equal(heap.live_bytes, 0);
}

int range_allocator_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_request_takes_the_smallest_gap_that_fits),
        cmocka_unit_test(ranges_never_overlap_and_merge_back_into_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
