#include "support/test.h"

#include "jobs/jobs.h"

#include <stdatomic.h>

enum {
    ITEM_COUNT = 1000,
    GRAIN = 7,
};

static const uint32_t worker_counts[] = {1, 2, 7};

typedef struct Work {
    CirJobs *jobs;
    uint32_t items[ITEM_COUNT];
    atomic_uint stray_ranges;
    atomic_uint total;
} Work;

static void count_visits(void *context, uint32_t begin, uint32_t end)
{
    Work *work = context;
    work->stray_ranges += begin % GRAIN != 0 || end != CIR_MIN(begin + GRAIN, ITEM_COUNT);
    for (uint32_t i = begin; i < end; i++) {
        work->items[i]++;
    }
}

CIR_TEST(each_item_runs_once_in_the_same_ranges_for_any_worker_count)
{
    for (uint32_t i = 0; i < CIR_COUNT(worker_counts); i++) {
        CirHeap heap = {0};
        Work work = {cir_jobs_create(&heap, worker_counts[i], NULL)};
        assert_int_equal(cir_jobs_worker_count(work.jobs), worker_counts[i]);

        cir_jobs_for(work.jobs, ITEM_COUNT, GRAIN, count_visits, &work);
        cir_jobs_for(work.jobs, 0, GRAIN, count_visits, &work);
        for (uint32_t item = 0; item < ITEM_COUNT; item++) {
            assert_int_equal(work.items[item], 1);
        }
        assert_int_equal(work.stray_ranges, 0);
        assert_int_equal(heap.allocation_count, 1);
        cir_jobs_destroy(work.jobs);
    }
}

static void add_one(void *context, uint32_t begin, uint32_t end)
{
    for (uint32_t i = begin; i < end; i++) {
        ((Work *)context)->items[i] += 1;
    }
}

static void triple(void *context, uint32_t begin, uint32_t end)
{
    for (uint32_t i = begin; i < end; i++) {
        ((Work *)context)->items[i] *= 3;
    }
}

// The chain is longer than the table of tasks, and has empty tasks in it.
CIR_TEST(a_task_starts_only_after_those_that_it_names)
{
    for (uint32_t i = 0; i < CIR_COUNT(worker_counts); i++) {
        CirHeap heap = {0};
        Work work = {cir_jobs_create(&heap, worker_counts[i], NULL)};
        CirTask last = {0};
        uint32_t expected = 0;

        for (uint32_t link = 0; link < 200; link++) {
            last = cir_jobs_add(work.jobs, &(CirTaskDesc){add_one, &work, ITEM_COUNT, 100, {last}});
            last = cir_jobs_add(work.jobs, &(CirTaskDesc){add_one, &work, 0, .after = {last}});
            last = cir_jobs_add(work.jobs, &(CirTaskDesc){triple, &work, ITEM_COUNT, 333, {last}});
            expected = (expected + 1) * 3;
        }
        cir_jobs_wait(work.jobs, last);

        for (uint32_t item = 0; item < ITEM_COUNT; item++) {
            assert_int_equal(work.items[item], expected);
        }
        cir_jobs_destroy(work.jobs);
    }
}

static void add_to_total(void *context, uint32_t begin, uint32_t end)
{
    ((Work *)context)->total += end - begin;
}

static void start_inner_loop(void *context, uint32_t begin, uint32_t end)
{
    Work *work = context;
    cir_jobs_for(work->jobs, 50 * (end - begin), 3, add_to_total, work);
}

CIR_TEST(tasks_may_wait_for_tasks_and_all_finish_before_the_end)
{
    for (uint32_t i = 0; i < CIR_COUNT(worker_counts); i++) {
        CirHeap heap = {0};
        Work work = {cir_jobs_create(&heap, worker_counts[i], NULL)};
        cir_jobs_add(work.jobs, &(CirTaskDesc){start_inner_loop, &work, 40});
        cir_jobs_destroy(work.jobs);
        assert_int_equal(work.total, 40 * 50);
        assert_int_equal(heap.live_bytes, 0);
    }
}

int jobs_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_item_runs_once_in_the_same_ranges_for_any_worker_count),
        cmocka_unit_test(a_task_starts_only_after_those_that_it_names),
        cmocka_unit_test(tasks_may_wait_for_tasks_and_all_finish_before_the_end),
    };
    return cmocka_run_group_tests_name("jobs", tests, NULL, NULL);
}
