// Runs units, each in the lane that suits its compiler.
#include "compile/driver/driver_state.h"

#include <assert.h>
#include <string.h>

#include "base/name.h"
#include "compile/driver/sharing.h"

static void drain(void *context, uint32_t begin, uint32_t end);

// The thread that would wait is counted as a worker, but here none does.
bool cir_lane_open(CirDriverLane *lane, CirError *error)
{
    if (lane->jobs == NULL && !lane->driver->is_stopped) {
        lane->jobs = cir_jobs_create(lane->driver->desc.workshop->heap, lane->width + 1, error);
    }
    return lane->jobs != NULL;
}

static void push(CirDriverLane *lane, CirDriverEntry *entry)
{
    entry->is_stale = true;
    entry->queue = lane;
    entry->next_queued = NULL;
    *(lane->first == NULL ? &lane->first : &lane->last->next_queued) = entry;
    lane->last = entry;

    if (lane->task_count < lane->width && !lane->driver->is_stopped) {
        lane->task_count++;
        cir_jobs_add(lane->jobs, &(CirTaskDesc){drain, lane, 1});
    }

    // A unit that waits for this one may run it itself.
    if (entry->waiter_count > 0) {
        cir_condition_wake_all(&lane->driver->changed);
    }
}

static void leave_queue(CirDriverEntry *entry)
{
    CirDriverLane *lane = entry->queue;
    assert(lane != NULL);

    CirDriverEntry *before = NULL;
    for (CirDriverEntry *each = lane->first; each != entry; each = each->next_queued) {
        before = each;
    }

    *(before == NULL ? &lane->first : &before->next_queued) = entry->next_queued;
    if (lane->last == entry) {
        lane->last = before;
    }
    entry->queue = NULL;
}

static CirDriverLane *first_lane(const CirDriverEntry *entry)
{
    return entry->is_background ? &entry->driver->background : &entry->driver->quick;
}

void cir_entry_schedule(CirDriverEntry *entry)
{
    CirDriver *driver = entry->driver;
    entry->is_stale = true;
    if (!entry->is_busy) {
        entry->is_busy = true;
        driver->busy_count++;
        driver->busy_background_count += entry->is_background;
        push(first_lane(entry), entry);
    }
}

static void notice(void *context, const char *root, const char *path, bool is_listing)
{
    CirDriverEntry *entry = context;
    cir_watcher_listen(entry->driver->watcher, entry, root, path, is_listing);
}

// Only the log depends on this, so without memory it may name the unit's own file instead.
static CirName find_edited_file(CirDriver *driver, const CirUnit *unit)
{
    CirName edited = 0;
    for (uint32_t i = 0; i < unit->result.dependencies.count; i++) {
        const CirDependency *dependency = &CIR_ITEMS(unit->result.dependencies)[i];
        if (dependency->question != CIR_ASKED_CONTENTS &&
            dependency->question != CIR_ASKED_RESOURCE) {
            continue;
        }

        const char *path = cir_text(&dependency->path);
        const uint64_t key = cir_hash_more(unit->name, path, strlen(path)) | 1U;
        const CirMapValue *before = cir_map_find(&driver->contents, key);
        if (edited == 0 && before != NULL && before->number != dependency->answer) {
            edited = cir_name(path);
        }
        (void)cir_map_put(&driver->contents, key, (CirMapValue){.number = dependency->answer});
    }
    return edited;
}

static void finish(CirDriverEntry *entry, uint32_t edit_count)
{
    CirDriver *driver = entry->driver;
    CirUnit *unit = entry->unit;
    cir_entry_keep_outcome(entry, unit);

    if (unit->status != CIR_UNIT_MISSING) {
        entry->has_existed = true;
        cir_namers_record(&driver->namers, &entry->namer, unit);
    } else if (!entry->is_wanted) {
        return; // It is for the unit that needs it to say whether that matters.
    } else if (entry->has_existed && cir_namers_have(&driver->namers, unit->path.text)) {
        unit->result.notes.count = 0;
    }

    if (cir_unit_succeeded(unit) && driver->watcher != NULL) {
        unit->edited = find_edited_file(driver, unit);
    }

    // A file that failed while it was still changing was probably caught half written.
    unit->is_provisional = entry->is_stale;
    if (cir_unit_succeeded(unit) || !entry->is_stale) {
        cir_mutex_unlock(&driver->mutex);
        driver->desc.finished(driver->desc.context, unit, edit_count);
        cir_mutex_lock(&driver->mutex);
    }
}

static bool fail_if_it_crashes(CirDriverEntry *entry)
{
    if (entry->crash == NULL) {
        return false;
    }

    CirDriver *driver = entry->driver;
    CirUnit *unit = entry->unit;
    CirError error;
    if (strcmp(entry->crash, CIR_CAUSE_OVERDUE) == 0) {
        cir_error_set(
            &error, CIR_ERROR_LIMIT, CIR_IN_FILE(unit->path.text),
            "the %s compiler was stopped after %g seconds on this file; it may be damaged, "
            "so export it again, or allow more time with " CIR_TIME_LIMIT_VARIABLE,
            unit->compiler.type->name, driver->watchdog.limit);
    } else {
        cir_error_set(
            &error, CIR_ERROR_SYSTEM, CIR_IN_FILE(unit->path.text),
            "the %s compiler crashed on this file (%s); it may be damaged, so export it again",
            unit->compiler.type->name, entry->crash);
    }
    cir_mutex_unlock(&driver->mutex);
    cir_unit_fail(unit, &error);
    cir_mutex_lock(&driver->mutex);

    if (entry->crash_key != 0 && entry->crash_key != unit->result.key) {
        entry->crash = NULL;
    }
    entry->crash_key = unit->result.key;
    return entry->crash != NULL;
}

// Background work has a gate of its own, or one crash would hold up every edit for a whole bake.
static CirGate *gate_of(const CirDriverEntry *entry)
{
    return entry->is_background ? &entry->driver->background_gate : &entry->driver->gate;
}

static bool must_wait_at_gate(const CirDriverEntry *entry)
{
    const CirDriver *driver = entry->driver;
    const CirGate *gate = gate_of(entry);

    // What else is busy may yet be the real culprit, unless it waits for this very unit.
    const bool goes_last = entry->is_background && entry->waiter_count == 0 &&
                           driver->busy_count > driver->busy_background_count;
    return !driver->is_stopped &&
           (gate->is_one_alone || (entry->runs_alone && (gate->compiling_count > 0 || goes_last)));
}

static void leave_gate(CirDriverEntry *entry)
{
    CirGate *gate = gate_of(entry);
    gate->compiling_count--;
    gate->is_one_alone = false;
    cir_condition_wake_all(&entry->driver->changed);
}

void cir_entry_resume(CirDriverEntry *entry)
{
    CirDriver *driver = entry->driver;
    while (must_wait_at_gate(entry)) {
        cir_condition_wait(&driver->changed, &driver->mutex);
    }
    gate_of(entry)->compiling_count++;
    gate_of(entry)->is_one_alone = entry->runs_alone;

    const uint32_t done_count = driver->done_count;
    const uint32_t unit_count = done_count + driver->busy_count;
    cir_mutex_unlock(&driver->mutex);
    driver->desc.started(driver->desc.context, entry->unit, done_count, unit_count);
    cir_watchdog_begin(&driver->watchdog, &entry->vigil, entry);
    cir_mutex_lock(&driver->mutex);
}

void cir_entry_pause(CirDriverEntry *entry)
{
    CirDriver *driver = entry->driver;
    cir_mutex_unlock(&driver->mutex);
    cir_watchdog_end(&driver->watchdog, &entry->vigil);
    driver->desc.paused(driver->desc.context, entry->name);
    cir_mutex_lock(&driver->mutex);
    leave_gate(entry);
}

// A background unit has workers of its own, so that one bake's draft never queues behind another's
// last pass. They start from this thread, and so have its priority.
static void run_compiler(const CirDriverEntry *entry)
{
    const CirDriver *driver = entry->driver;
    CirJobs *own = NULL;
    if (entry->lane == &driver->background) {
        own = cir_jobs_create(driver->desc.workshop->heap, driver->worker_count, NULL);
    }

    cir_unit_compile(entry->unit, own != NULL ? own : entry->lane->jobs);
    cir_jobs_destroy(own);
}

// What is being edited is of no use to others yet, and must never wait for a network.
static bool shares(const CirDriverEntry *entry)
{
    return entry->driver->desc.workshop->store != NULL && !entry->has_existed;
}

static void publish(CirDriverEntry *entry)
{
    if (shares(entry)) {
        cir_mutex_unlock(&entry->driver->mutex);
        cir_unit_publish(entry->unit);
        cir_mutex_lock(&entry->driver->mutex);
    }
}

static void compile(CirDriverEntry *entry, uint32_t edit_count)
{
    CirDriver *driver = entry->driver;
    cir_entry_resume(entry);
    entry->is_compiling = true;
    cir_mutex_unlock(&driver->mutex);

    run_compiler(entry);
    cir_watchdog_end(&driver->watchdog, &entry->vigil);

    // The answer goes out first, or a crash in the next unit would be blamed on this one too.
    cir_mutex_lock(&driver->mutex);
    entry->is_compiling = false;
    publish(entry);
    if (entry->unit->status == CIR_UNIT_CANCELLED) {
        driver->desc.paused(driver->desc.context, entry->name);
    } else {
        finish(entry, edit_count);
    }
    leave_gate(entry);
}

static void fetch_or_compile(CirDriverEntry *entry, uint32_t edit_count)
{
    bool is_fetched = false;
    if (shares(entry) && !entry->unit->is_forced) {
        cir_mutex_unlock(&entry->driver->mutex);
        is_fetched = cir_unit_fetch(entry->unit);
        cir_mutex_lock(&entry->driver->mutex);
    }

    if (atomic_load(&entry->host.is_dropped)) {
        entry->unit->status = CIR_UNIT_CANCELLED;
    } else if (is_fetched) {
        finish(entry, edit_count);
    } else {
        compile(entry, edit_count);
    }
}

// Gives the lane that the entry must go on in, or NULL.
static CirDriverLane *answer(CirDriverEntry *entry, uint32_t edit_count)
{
    CirDriver *driver = entry->driver;
    CirUnit *unit = entry->unit;
    const bool may_move = entry->lane == &driver->quick;

    cir_mutex_unlock(&driver->mutex);
    cir_unit_identify(unit);
    cir_mutex_lock(&driver->mutex);

    entry->is_slow = unit->compiler.is_slow;
    if (unit->compiler.is_background && !entry->is_background &&
        cir_lane_open(&driver->background, NULL)) {
        entry->is_background = true;
        driver->busy_background_count++;
        cir_condition_wake_all(&driver->changed);
        return &driver->background;
    }

    cir_mutex_unlock(&driver->mutex);
    const bool is_answered = cir_unit_look_up(unit);
    cir_mutex_lock(&driver->mutex);

    if (atomic_load(&entry->host.is_dropped)) {
        unit->status = CIR_UNIT_CANCELLED;
    } else if (is_answered || fail_if_it_crashes(entry)) {
        // A game should start at once, but a build shares what it compiled before it had a cache.
        if (!driver->desc.setup->watches) {
            publish(entry);
        }
        finish(entry, edit_count);
    } else if (entry->is_slow && may_move && cir_lane_open(&driver->slow, NULL)) {
        return &driver->slow;
    } else {
        fetch_or_compile(entry, edit_count);
    }
    return entry->wants_slow_lane ? &driver->slow : NULL;
}

static bool is_in_demand(const CirDriverEntry *entry)
{
    return entry->is_wanted || entry->waiter_count > 0;
}

static void retire(CirDriverEntry *entry)
{
    CirDriver *driver = entry->driver;
    if (entry->is_stale && is_in_demand(entry)) {
        push(first_lane(entry), entry);
        return;
    }

    entry->is_busy = false;
    driver->done_count++;
    driver->busy_background_count -= entry->is_background;
    if (--driver->busy_count == 0) {
        driver->done_count = 0;
    }
    if (driver->busy_count == driver->busy_background_count || entry->waiter_count > 0 ||
        driver->follows_each_unit) {
        cir_condition_wake_all(&driver->changed);
    }
}

void cir_entry_run_now(CirDriverEntry *entry, CirDriverLane *lane)
{
    leave_queue(entry);
    if (!is_in_demand(entry)) {
        retire(entry);
        return;
    }

    CirDriver *driver = entry->driver;
    const CirWorkshop *workshop = driver->desc.workshop;
    CirUnit unit = {.workshop = workshop,
                    .host = &entry->host,
                    .view = {&workshop->sources, driver->watcher ? notice : NULL, entry},
                    .name = entry->name,
                    .wanted_as = entry->wanted_as,
                    .is_forced = entry->is_forced};
    entry->lane = lane;
    entry->unit = &unit;
    entry->is_stale = false;
    entry->was_edited = false;
    entry->is_forced = false;
    entry->wants_slow_lane = false;
    atomic_store(&entry->host.is_dropped, false);
    atomic_store(&entry->host.doubt_count, 0);

    CirDriverLane *next = answer(entry, driver->edit_count);
    if (next != NULL || unit.status == CIR_UNIT_CANCELLED) {
        entry->is_stale = true;
        entry->is_forced |= unit.is_forced;
    }
    entry->unit = NULL;
    cir_unit_free(&unit);

    if (next != NULL) {
        push(next, entry);
    } else {
        retire(entry);
    }
}

static void drain(void *context, uint32_t begin, uint32_t end)
{
    (void)begin;
    (void)end;
    CirDriverLane *lane = context;
    CirDriver *driver = lane->driver;
    cir_mutex_lock(&driver->mutex);

    while (lane->first != NULL && !driver->is_stopped) {
        // Only a game has anything more urgent to do.
        if (lane == &driver->background && driver->desc.setup->watches) {
            cir_thread_lower_priority();
        }
        cir_entry_run_now(lane->first, lane);
    }

    lane->task_count--;
    cir_mutex_unlock(&driver->mutex);
}
