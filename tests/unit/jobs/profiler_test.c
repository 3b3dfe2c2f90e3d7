#include "jobs/jobs.h"
#include "support/test.h"

#include <string.h>

static void do_nothing(void *context, uint32_t begin, uint32_t end)
{
    (void)context;
    (void)begin;
    (void)end;
}

CIR_TEST(every_range_of_a_task_is_timed_without_allocating)
{
    CirHeap heap = {0};
    CirJobs *jobs = cir_jobs_create(&heap, 4, NULL);
    CirProfiler *profiler = cir_jobs_profiler(jobs);
    const CirTaskDesc task = {do_nothing, .count = 1000, .name = "idle"};

    cir_jobs_wait(jobs, cir_jobs_add(jobs, &task));
    assert_int_equal(profiler->next_serial, 0);

    assert_true(cir_profiler_record(profiler, &heap, NULL));
    const size_t allocation_count = cir_heap_usage(&heap).allocation_count;
    cir_jobs_wait(jobs, cir_jobs_add(jobs, &task));
    assert_int_equal(cir_heap_usage(&heap).allocation_count, allocation_count);

    assert_int_equal(profiler->next_serial, 1000);
    for (uint32_t i = 0; i < 1000; i++) {
        assert_string_equal(profiler->events[i].name, "idle");
        assert_true(profiler->events[i].ended >= profiler->events[i].began);
    }

    cir_jobs_destroy(jobs);
    assert_int_equal(heap.live_bytes, 0);
}

CIR_TEST(a_scope_that_has_made_way_does_not_end_the_one_in_its_slot)
{
    CirHeap heap = {0};
    CirProfiler profiler = {0};
    assert_true(cir_profiler_record(&profiler, &heap, NULL));

    const CirScope oldest = cir_profiler_begin(&profiler, "oldest");
    for (uint32_t i = 0; i < CIR_PROFILER_CAPACITY; i++) {
        cir_profiler_begin(&profiler, "newer");
    }
    cir_scope_end(oldest);

    assert_int_equal(cir_profiler_dropped(&profiler), 1);
    assert_string_equal(profiler.events[0].name, "newer");
    assert_true(profiler.events[0].ended == 0);
    cir_profiler_free(&profiler, &heap);
}

CIR_TEST(a_scope_may_stay_open_across_a_stop_and_a_start)
{
    CirHeap heap = {0};
    CirProfiler profiler = {0};
    assert_true(cir_profiler_record(&profiler, &heap, NULL));
    const CirScope before = cir_profiler_begin(&profiler, "before");

    cir_profiler_free(&profiler, &heap);
    cir_scope_end(before);
    assert_true(cir_profiler_record(&profiler, &heap, NULL));
    cir_scope_end(cir_profiler_begin(&profiler, "after"));
    cir_scope_end(before);

    CirBuffer json = {.heap = &heap};
    cir_profiler_write_trace(&profiler, &json);
    assert_non_null(strstr(cir_buffer_text(&json), "\"after\""));
    assert_null(strstr(cir_buffer_text(&json), "\"before\""));
    cir_buffer_free(&json);
    cir_profiler_free(&profiler, &heap);
}

int profiler_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_range_of_a_task_is_timed_without_allocating),
        cmocka_unit_test(a_scope_that_has_made_way_does_not_end_the_one_in_its_slot),
        cmocka_unit_test(a_scope_may_stay_open_across_a_stop_and_a_start),
    };
    return cmocka_run_group_tests_name("profiler", tests, NULL, NULL);
}
