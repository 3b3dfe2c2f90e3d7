#include "support/test.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "base/map.h"

#include <string.h>

CIR_TEST(heap_tracks_what_is_live)
{
    CirHeap heap = {0};
    char *memory = cir_heap_allocate(&heap, 100);
    memory[0] = 'x';
    memory = cir_heap_resize(&heap, memory, 5000);
    assert_int_equal(memory[0], 'x');
    assert_int_equal(heap.live_bytes, 5000);
    assert_int_equal(heap.allocation_count, 2);

    cir_heap_free(&heap, memory);
    assert_int_equal(heap.live_bytes, 0);
}

CIR_TEST(a_failed_resize_leaves_the_memory_whole)
{
    CirHeap heap = {.fail_at = 2};
    char *memory = cir_heap_allocate(&heap, 8);
    memory[7] = 'x';
    assert_null(cir_heap_resize(&heap, memory, 16));
    assert_null(cir_heap_resize(&heap, memory, SIZE_MAX - 4));
    assert_int_equal(memory[7], 'x');
    cir_heap_free(&heap, memory);
}

CIR_TEST(an_arena_repeats_its_work_without_allocating)
{
    CirHeap heap = {0};
    CirArena arena = {.heap = &heap};
    size_t warm_count = 0;

    for (int round = 0; round < 2; round++) {
        warm_count = heap.allocation_count;
        for (size_t size = 1; size < 300000; size *= 3) {
            uint8_t *bytes = cir_arena_push(&arena, size);
            assert_int_equal((uintptr_t)bytes % 16, 0);
            assert_int_equal(bytes[size - 1], 0);
            memset(bytes, 0xFF, size);
        }
        cir_arena_reset(&arena);
    }
    assert_int_equal(heap.allocation_count, warm_count);

    cir_arena_free(&arena);
    assert_int_equal(heap.live_bytes, 0);
}

CIR_TEST(an_array_keeps_its_items_as_it_grows)
{
    CirHeap heap = {0};
    CIR_ARRAY(uint32_t) numbers = {0};
    for (uint32_t i = 0; i < 1000; i++) {
        *CIR_ARRAY_PUSH(&heap, numbers) += i;
    }
    assert_int_equal(numbers.items[999], 999);
    assert_false(CIR_ARRAY_RESERVE(&heap, numbers, (size_t)1 << 40));
    assert_int_equal(numbers.count, 1000);
    CIR_ARRAY_FREE(&heap, numbers);
}

CIR_TEST(a_buffer_stays_failed)
{
    CirHeap heap = {.fail_at = 2};
    CirBuffer buffer = {.heap = &heap};
    cir_buffer_format(&buffer, "%d files", 3);
    assert_null(cir_buffer_extend(&buffer, 4096));
    cir_buffer_write_text(&buffer, "more");

    assert_true(buffer.failed);
    assert_string_equal(cir_buffer_text(&buffer), "3 files");
    cir_buffer_free(&buffer);
}

CIR_TEST(a_map_agrees_with_a_plain_table)
{
    CirHeap heap = {0};
    CirMap map = {.heap = &heap};
    uint64_t table[200] = {0};
    uint32_t random = 1;

    for (uint64_t step = 1; step < 20000; step++) {
        random = random * 1664525 + 1013904223;
        const uint64_t key = 1 + (random >> 8) % (CIR_COUNT(table) - 1);
        if (random >> 31) {
            assert_true(cir_map_put(&map, key, (CirMapValue){step}));
            table[key] = step;
        } else {
            cir_map_remove(&map, key);
            table[key] = 0;
        }

        for (uint64_t other = 0; step % 50 == 0 && other < CIR_COUNT(table); other++) {
            const CirMapValue *found = cir_map_find(&map, other);
            assert_int_equal(found == NULL ? 0 : found->number, table[other]);
        }
    }
    cir_map_free(&map);
}

int memory_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heap_tracks_what_is_live),
        cmocka_unit_test(a_failed_resize_leaves_the_memory_whole),
        cmocka_unit_test(an_arena_repeats_its_work_without_allocating),
        cmocka_unit_test(an_array_keeps_its_items_as_it_grows),
        cmocka_unit_test(a_buffer_stays_failed),
        cmocka_unit_test(a_map_agrees_with_a_plain_table),
    };
    return cmocka_run_group_tests_name("memory", tests, NULL, NULL);
}
