// One lock guards a fixed table of tasks. Work is handed out in ranges that are large beside the
// cost of that lock, so nothing cleverer is needed.
#include "jobs/jobs.h"

#include "platform/thread.h"

enum {
    MAX_TASKS = 256,
    MAX_WORKERS = 256,
};

typedef struct Task {
    CirTaskDesc desc;
    uint32_t generation; // Rises when the task is done, which is what its handle tests.
    uint32_t next_item;
    uint32_t running_count;
} Task;

struct CirJobs {
    CirHeap *heap;
    CirMutex mutex;
    CirCondition changed;
    bool is_stopping;
    CirProfiler profiler;

    Task tasks[MAX_TASKS];
    uint32_t order[MAX_TASKS]; // The live tasks, oldest first, and then the free slots.
    uint32_t live_count;

    uint32_t thread_count;
    CirThread threads[MAX_WORKERS];
};

// NULL once the task is done.
static Task *find_live(CirJobs *jobs, CirTask handle)
{
    Task *task = &jobs->tasks[handle.index];
    return task->generation == handle.generation ? task : NULL;
}

static bool can_start(CirJobs *jobs, const Task *task)
{
    for (uint32_t i = 0; i < CIR_TASK_MAX_AFTER; i++) {
        if (find_live(jobs, task->desc.after[i]) != NULL) {
            return false;
        }
    }
    return task->next_item < task->desc.count || task->running_count == 0;
}

static void finish(CirJobs *jobs, Task *task)
{
    const uint32_t index = (uint32_t)(task - jobs->tasks);
    uint32_t position = 0;
    while (jobs->order[position] != index) {
        position++;
    }
    for (jobs->live_count--; position < jobs->live_count; position++) {
        jobs->order[position] = jobs->order[position + 1];
    }
    jobs->order[position] = index;

    // Zero is kept for the handle that is always done.
    task->generation = task->generation == UINT32_MAX ? 1 : task->generation + 1;
    cir_condition_wake_all(&jobs->changed);
}

static uint32_t end_of_range(uint32_t begin, uint32_t count, uint32_t grain)
{
    return begin + CIR_MIN(count - begin, CIR_MAX(grain, 1));
}

static void run_timed(CirJobs *jobs, const CirTaskDesc *desc, uint32_t begin, uint32_t end)
{
    const CirScope scope = cir_profiler_begin(&jobs->profiler, desc->name ? desc->name : "job");
    desc->run(desc->context, begin, end);
    cir_scope_end(scope);
}

// Called with the lock held, which it gives up while the range runs.
static void run_range(CirJobs *jobs, Task *task)
{
    const CirTaskDesc *desc = &task->desc;
    const uint32_t begin = task->next_item;
    const uint32_t end = end_of_range(begin, desc->count, desc->grain);

    if (begin < end) {
        task->next_item = end;
        task->running_count++;
        cir_mutex_unlock(&jobs->mutex);
        run_timed(jobs, desc, begin, end);
        cir_mutex_lock(&jobs->mutex);
        task->running_count--;
    }
    if (task->next_item == desc->count && task->running_count == 0) {
        finish(jobs, task);
    }
}

// Newest first: a task added from inside another holds that one up.
static Task *find_any_work(CirJobs *jobs)
{
    for (uint32_t i = jobs->live_count; i > 0; i--) {
        Task *task = &jobs->tasks[jobs->order[i - 1]];
        if (can_start(jobs, task)) {
            return task;
        }
    }
    return NULL;
}

// A thread that waits takes no unrelated work, which might outlast what it is waiting for.
static Task *find_work_towards(CirJobs *jobs, const Task *goal)
{
    // A task comes after older ones only, so one pass from the newest finds all that it needs.
    bool is_needed[MAX_TASKS] = {false};
    is_needed[goal - jobs->tasks] = true;

    for (uint32_t i = jobs->live_count; i > 0; i--) {
        Task *task = &jobs->tasks[jobs->order[i - 1]];
        if (!is_needed[jobs->order[i - 1]]) {
            continue;
        }
        if (can_start(jobs, task)) {
            return task;
        }
        for (uint32_t j = 0; j < CIR_TASK_MAX_AFTER; j++) {
            const CirTask earlier = task->desc.after[j];
            is_needed[earlier.index] |= find_live(jobs, earlier) != NULL;
        }
    }
    return NULL;
}

static void run_or_sleep(CirJobs *jobs, Task *task)
{
    if (task == NULL) {
        cir_condition_wait(&jobs->changed, &jobs->mutex);
    } else {
        run_range(jobs, task);
    }
}

static void work(void *context)
{
    CirJobs *jobs = context;
    cir_mutex_lock(&jobs->mutex);
    while (!jobs->is_stopping || jobs->live_count > 0) {
        run_or_sleep(jobs, find_any_work(jobs));
    }
    cir_mutex_unlock(&jobs->mutex);
}

CirJobs *cir_jobs_create(CirHeap *heap, uint32_t worker_count, CirError *error)
{
    CirJobs *jobs = cir_heap_allocate(heap, sizeof *jobs);
    if (jobs == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    jobs->heap = heap;
    cir_mutex_init(&jobs->mutex);
    cir_condition_init(&jobs->changed);
    for (uint32_t i = 0; i < MAX_TASKS; i++) {
        jobs->tasks[i].generation = 1;
        jobs->order[i] = i;
    }

    const uint32_t wanted = worker_count == 0 ? cir_thread_core_count() : worker_count;
    for (; jobs->thread_count + 1 < CIR_MIN(wanted, MAX_WORKERS); jobs->thread_count++) {
        if (!cir_thread_start(&jobs->threads[jobs->thread_count], work, jobs, error)) {
            cir_jobs_destroy(jobs);
            return NULL;
        }
    }
    return jobs;
}

void cir_jobs_destroy(CirJobs *jobs)
{
    if (jobs == NULL) {
        return;
    }

    cir_mutex_lock(&jobs->mutex);
    jobs->is_stopping = true;
    cir_condition_wake_all(&jobs->changed);
    cir_mutex_unlock(&jobs->mutex);

    work(jobs);
    for (uint32_t i = 0; i < jobs->thread_count; i++) {
        cir_thread_join(&jobs->threads[i]);
    }
    cir_profiler_free(&jobs->profiler, jobs->heap);
    cir_condition_free(&jobs->changed);
    cir_mutex_free(&jobs->mutex);
    cir_heap_free(jobs->heap, jobs);
}

uint32_t cir_jobs_worker_count(const CirJobs *jobs)
{
    return jobs->thread_count + 1;
}

CirProfiler *cir_jobs_profiler(CirJobs *jobs)
{
    return jobs == NULL ? NULL : &jobs->profiler;
}

static void run_here(const CirTaskDesc *desc)
{
    for (uint32_t begin = 0; begin < desc->count;) {
        const uint32_t end = end_of_range(begin, desc->count, desc->grain);
        desc->run(desc->context, begin, end);
        begin = end;
    }
}

CirTask cir_jobs_add(CirJobs *jobs, const CirTaskDesc *desc)
{
    cir_mutex_lock(&jobs->mutex);
    if (jobs->live_count == MAX_TASKS) {
        // The workers have plenty to do, so the caller may as well do this one.
        cir_mutex_unlock(&jobs->mutex);
        for (uint32_t i = 0; i < CIR_TASK_MAX_AFTER; i++) {
            cir_jobs_wait(jobs, desc->after[i]);
        }
        run_here(desc);
        return (CirTask){0};
    }

    const uint32_t index = jobs->order[jobs->live_count++];
    Task *task = &jobs->tasks[index];
    task->desc = *desc;
    task->next_item = 0;
    const CirTask handle = {index, task->generation};

    cir_condition_wake_all(&jobs->changed);
    cir_mutex_unlock(&jobs->mutex);
    return handle;
}

void cir_jobs_wait(CirJobs *jobs, CirTask task)
{
    cir_mutex_lock(&jobs->mutex);
    while (find_live(jobs, task) != NULL) {
        run_or_sleep(jobs, find_work_towards(jobs, find_live(jobs, task)));
    }
    cir_mutex_unlock(&jobs->mutex);
}

void cir_jobs_help_until(CirJobs *jobs, CirTask task)
{
    cir_mutex_lock(&jobs->mutex);
    while (find_live(jobs, task) != NULL) {
        run_or_sleep(jobs, find_any_work(jobs));
    }
    cir_mutex_unlock(&jobs->mutex);
}

void cir_jobs_for(CirJobs *jobs, uint32_t count, uint32_t grain, CirRangeFunction *run,
                  void *context)
{
    const CirTaskDesc desc = {.run = run, .context = context, .count = count, .grain = grain};

    // Waking a worker costs more than it could save on a single range.
    if (jobs->thread_count == 0 || count <= CIR_MAX(grain, 1)) {
        run_here(&desc);
    } else {
        cir_jobs_wait(jobs, cir_jobs_add(jobs, &desc));
    }
}
