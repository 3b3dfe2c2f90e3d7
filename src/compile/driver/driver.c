#include "compile/driver/driver.h"

#include <string.h>

#include "base/map.h"
#include "base/name.h"
#include "compile/driver/namers.h"
#include "compile/driver/watchdog.h"
#include "compile/driver/watcher.h"
#include "platform/thread.h"

// What the driver knows of a unit. It lasts as long as the driver, since the watcher points to it.
typedef struct Entry {
    CirDriver *driver;
    struct Entry *next_queued;
    CirName name;
    const CirResourceType *wanted_as;
    bool is_wanted;
    bool is_forced;
    bool is_busy;    // Queued or running.
    bool is_stale;   // Must run again, since something changed after it started.
    bool was_edited; // Since it started.
    bool has_existed;
    CirNamer namer;

    bool runs_alone;
    const char *crash;  // What killed the last compiler while this ran alone, or NULL.
    uint64_t crash_key; // Of the failure that says so.
} Entry;

typedef struct Lane {
    CirDriver *driver;
    CirJobs *jobs;
    uint32_t width;
    uint32_t task_count;
    Entry *first;
    Entry *last;
} Lane;

struct CirDriver {
    CirDriverDesc desc;
    CirWatcher *watcher;
    CirWatchdog watchdog;

    CirMutex mutex; // Guards the rest, and the entries.
    CirCondition changed;
    CirArena arena;
    CirMap entries;
    CirMap contents; // From a unit and a file that it read, to the hash of what it last read there.
    CirNamers namers;
    Lane quick;
    Lane slow;
    uint32_t busy_count;
    uint32_t done_count; // Since it was last idle.
    uint32_t compiling_count;
    uint32_t edit_count;
    uint32_t last_batch;
    bool is_one_alone;
    bool is_stopped;
};

static void drain(void *context, uint32_t begin, uint32_t end);

// The thread that would wait is counted as a worker, but here none does.
static bool open_lane(Lane *lane, CirError *error)
{
    if (lane->jobs == NULL) {
        lane->jobs = cir_jobs_create(lane->driver->desc.workshop->heap, lane->width + 1, error);
    }
    return lane->jobs != NULL;
}

static void push(Lane *lane, Entry *entry)
{
    entry->next_queued = NULL;
    *(lane->first == NULL ? &lane->first : &lane->last->next_queued) = entry;
    lane->last = entry;

    if (lane->task_count < lane->width && !lane->driver->is_stopped) {
        lane->task_count++;
        cir_jobs_add(lane->jobs, &(CirTaskDesc){drain, lane, 1});
    }
}

static void schedule(CirDriver *driver, Entry *entry)
{
    entry->is_stale = true;
    if (!entry->is_busy) {
        entry->is_busy = true;
        driver->busy_count++;
        push(&driver->quick, entry);
    }
}

static void notice(void *context, const char *root, const char *path, bool is_listing)
{
    Entry *entry = context;
    cir_watcher_listen(entry->driver->watcher, entry, root, path, is_listing);
}

static void file_changed(void *context, void *listener, uint32_t batch)
{
    CirDriver *driver = context;
    Entry *entry = listener;
    cir_mutex_lock(&driver->mutex);

    driver->edit_count += batch != driver->last_batch;
    driver->last_batch = batch;
    entry->crash = NULL;
    entry->was_edited = true;
    if (entry->is_wanted) {
        schedule(driver, entry);
    }
    cir_mutex_unlock(&driver->mutex);
}

static void ran_too_long(void *subject)
{
    const Entry *entry = subject;
    CirDriver *driver = entry->driver;
    cir_mutex_lock(&driver->mutex);
    driver->desc.overdue(driver->desc.context, entry->name, entry->was_edited);
    cir_mutex_unlock(&driver->mutex);
}

// Only the log depends on this, so without memory it may name the unit's own file instead.
static CirName find_edited_file(CirDriver *driver, const CirUnit *unit)
{
    CirName edited = 0;
    for (uint32_t i = 0; i < unit->result.dependencies.count; i++) {
        const CirDependency *dependency = &CIR_ITEMS(unit->result.dependencies)[i];
        if (dependency->question != CIR_ASKED_CONTENTS) {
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

// These run with the lock held, and give it up for the work itself.

static void finish(CirDriver *driver, Entry *entry, CirUnit *unit, uint32_t edit_count)
{
    if (unit->status != CIR_UNIT_MISSING) {
        entry->has_existed = true;
        cir_namers_record(&driver->namers, &entry->namer, unit);
    } else if (entry->has_existed && cir_namers_have(&driver->namers, unit->path.text)) {
        unit->result.notes.count = 0;
    }

    if (cir_unit_succeeded(unit) && driver->watcher != NULL) {
        unit->edited = find_edited_file(driver, unit);
    }

    // A file that failed while it was still changing was probably caught half written.
    if (cir_unit_succeeded(unit) || !entry->is_stale) {
        cir_mutex_unlock(&driver->mutex);
        driver->desc.finished(driver->desc.context, unit, edit_count);
        cir_mutex_lock(&driver->mutex);
    }
}

static bool fail_if_it_crashes(CirDriver *driver, Entry *entry, CirUnit *unit)
{
    if (entry->crash == NULL) {
        return false;
    }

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

static void compile(Lane *lane, Entry *entry, CirUnit *unit, uint32_t edit_count)
{
    CirDriver *driver = lane->driver;
    while (driver->is_one_alone || (entry->runs_alone && driver->compiling_count > 0)) {
        cir_condition_wait(&driver->changed, &driver->mutex);
    }
    driver->compiling_count++;
    driver->is_one_alone = entry->runs_alone;

    const uint32_t done_count = driver->done_count;
    const uint32_t unit_count = done_count + driver->busy_count;
    cir_mutex_unlock(&driver->mutex);
    driver->desc.started(driver->desc.context, unit, done_count, unit_count);

    CirVigil vigil;
    cir_watchdog_begin(&driver->watchdog, &vigil, entry);
    cir_unit_compile(unit, lane->jobs);
    cir_watchdog_end(&driver->watchdog, &vigil);
    cir_mutex_lock(&driver->mutex);

    // The answer goes out first, or a crash in the next unit would be blamed on this one too.
    finish(driver, entry, unit, edit_count);
    driver->compiling_count--;
    driver->is_one_alone = false;
    cir_condition_wake_all(&driver->changed);
}

// False if the entry has moved to the slow lane.
static bool run_entry(Lane *lane, Entry *entry)
{
    CirDriver *driver = lane->driver;
    const CirWorkshop *workshop = driver->desc.workshop;
    const uint32_t edit_count = driver->edit_count;
    CirUnit unit = {workshop,
                    {&workshop->sources, driver->watcher ? notice : NULL, entry},
                    entry->name,
                    entry->wanted_as,
                    entry->is_forced};
    entry->is_stale = false;
    entry->was_edited = false;
    entry->is_forced = false;

    cir_mutex_unlock(&driver->mutex);
    const bool is_answered = cir_unit_look_up(&unit);
    cir_mutex_lock(&driver->mutex);

    bool has_moved = false;
    if (is_answered || fail_if_it_crashes(driver, entry, &unit)) {
        finish(driver, entry, &unit, edit_count);
    } else if (unit.compiler.is_slow && lane != &driver->slow && !driver->is_stopped &&
               open_lane(&driver->slow, NULL)) {
        entry->is_forced |= unit.is_forced;
        push(&driver->slow, entry);
        has_moved = true;
    } else {
        compile(lane, entry, &unit, edit_count);
    }

    cir_unit_free(&unit);
    return !has_moved;
}

static void retire(CirDriver *driver, Entry *entry)
{
    if (entry->is_stale && entry->is_wanted) {
        push(&driver->quick, entry);
        return;
    }

    entry->is_busy = false;
    driver->done_count++;
    if (--driver->busy_count == 0) {
        driver->done_count = 0;
        cir_condition_wake_all(&driver->changed);
    }
}

static void drain(void *context, uint32_t begin, uint32_t end)
{
    (void)begin;
    (void)end;
    Lane *lane = context;
    CirDriver *driver = lane->driver;
    cir_mutex_lock(&driver->mutex);

    while (lane->first != NULL && !driver->is_stopped) {
        Entry *entry = lane->first;
        lane->first = entry->next_queued;
        if (!entry->is_wanted || run_entry(lane, entry)) {
            retire(driver, entry);
        }
    }

    lane->task_count--;
    cir_mutex_unlock(&driver->mutex);
}

static Entry *find_or_add_entry(CirDriver *driver, CirName name)
{
    Entry *entry = cir_map_pointer(&driver->entries, name);
    if (entry != NULL) {
        return entry;
    }

    entry = CIR_ARENA_NEW(&driver->arena, Entry, 1);
    if (entry == NULL || !cir_map_put(&driver->entries, name, (CirMapValue){.pointer = entry})) {
        return NULL;
    }
    *entry = (Entry){driver, .name = name};
    return entry;
}

static bool add_suspects(CirDriver *driver, const CirSetup *setup, CirError *error)
{
    for (uint32_t i = 0; i < setup->suspects.count; i++) {
        const CirSuspect *suspect = &CIR_ITEMS(setup->suspects)[i];
        Entry *entry = find_or_add_entry(driver, cir_name(cir_text(&suspect->unit)));
        if (entry == NULL) {
            return cir_fail_memory(error);
        }
        entry->runs_alone = true;
        entry->crash = suspect->cause.span.count == 0 ? NULL : cir_text(&suspect->cause);
    }
    return true;
}

// A game is of use without reloading, so a failure here is only a warning.
static void start_watching(CirDriver *driver)
{
    CirError error;
    driver->watcher = cir_watcher_create(driver->desc.workshop->heap, file_changed, driver, &error);
    if (driver->watcher == NULL) {
        cir_error_set(&error, error.code, CIR_NOWHERE, "edits will not reload: %s", error.message);
        error.is_warning = true;
        cir_error_print(&error);
    }
}

CirDriver *cir_driver_create(const CirDriverDesc *desc, CirError *error)
{
    CirHeap *heap = desc->workshop->heap;
    CirDriver *driver = cir_heap_allocate(heap, sizeof *driver);
    if (driver == NULL) {
        cir_error_set(error, CIR_ERROR_MEMORY, CIR_NOWHERE, "out of memory");
        return NULL;
    }

    // A lane's tasks must leave room in its job system for those that compilers add.
    const uint32_t asked = desc->setup->worker_count;
    const uint32_t width = CIR_MIN(asked == 0 ? cir_thread_core_count() : asked, 64U);
    *driver = (CirDriver){.desc = *desc,
                          .arena = {heap},
                          .entries = {heap},
                          .contents = {heap},
                          .namers = {{heap}, {heap}},
                          .quick = {driver, .width = width},
                          .slow = {driver, .width = width}};
    cir_mutex_init(&driver->mutex);
    cir_condition_init(&driver->changed);

    if (!cir_watchdog_open(&driver->watchdog, desc->overdue ? ran_too_long : NULL, error) ||
        !add_suspects(driver, desc->setup, error) || !open_lane(&driver->quick, error)) {
        cir_driver_destroy(driver);
        return NULL;
    }
    if (desc->setup->watches) {
        start_watching(driver);
    }
    return driver;
}

void cir_driver_stop(CirDriver *driver)
{
    cir_watcher_stop(driver->watcher);

    cir_mutex_lock(&driver->mutex);
    driver->is_stopped = true;
    cir_condition_wake_all(&driver->changed);
    cir_mutex_unlock(&driver->mutex);
}

void cir_driver_destroy(CirDriver *driver)
{
    if (driver == NULL) {
        return;
    }

    cir_driver_stop(driver);
    cir_jobs_destroy(driver->quick.jobs);
    cir_jobs_destroy(driver->slow.jobs);
    cir_watcher_destroy(driver->watcher);
    cir_watchdog_close(&driver->watchdog);

    cir_namers_free(&driver->namers);
    cir_map_free(&driver->entries);
    cir_map_free(&driver->contents);
    cir_arena_free(&driver->arena);
    cir_condition_free(&driver->changed);
    cir_mutex_free(&driver->mutex);
    cir_heap_free(driver->desc.workshop->heap, driver);
}

bool cir_driver_request(CirDriver *driver, CirName unit, const CirResourceType *wanted_as,
                        bool is_forced)
{
    cir_mutex_lock(&driver->mutex);
    Entry *entry = find_or_add_entry(driver, unit);
    if (entry != NULL) {
        entry->wanted_as = wanted_as;
        entry->is_wanted = true;
        entry->is_forced |= is_forced;
        schedule(driver, entry);
    }
    cir_mutex_unlock(&driver->mutex);
    return entry != NULL;
}

void cir_driver_forget(CirDriver *driver, CirName unit)
{
    cir_mutex_lock(&driver->mutex);
    Entry *entry = cir_map_pointer(&driver->entries, unit);
    if (entry != NULL) {
        entry->is_wanted = false;
        cir_namer_forget(&entry->namer);
    }
    cir_mutex_unlock(&driver->mutex);
}

void cir_driver_refresh(CirDriver *driver)
{
    cir_mutex_lock(&driver->mutex);
    driver->edit_count++;

    for (uint32_t i = 0; i < driver->entries.capacity; i++) {
        Entry *entry = driver->entries.slots[i].value.pointer;
        if (driver->entries.slots[i].key != 0 && entry->is_wanted) {
            schedule(driver, entry);
        }
    }
    cir_mutex_unlock(&driver->mutex);
}

bool cir_driver_wait(CirDriver *driver)
{
    cir_mutex_lock(&driver->mutex);
    while (driver->busy_count > 0 && !driver->is_stopped) {
        cir_condition_wait(&driver->changed, &driver->mutex);
    }
    const bool is_stopped = driver->is_stopped;
    cir_mutex_unlock(&driver->mutex);
    return !is_stopped;
}
