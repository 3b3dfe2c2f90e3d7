// Keeps track of which units are wanted, and of which an edit concerns.
#include "compile/driver/driver_state.h"

#include "base/name.h"

enum {
    // A lane's tasks must leave room in its job system for those that compilers add.
    WIDEST_LANE = 64,

    // How many background units run at once. Each uses every core, and may take much memory; but a
    // game wants a draft from all of them soon.
    BACKGROUND_WIDTH_IN_A_GAME = 8,
    BACKGROUND_WIDTH_IN_A_BUILD = 2,
};

// Tells a run in hand to check what it has used, and has another follow if the unit is wanted.
static void doubt(CirDriverEntry *entry, CirName cause)
{
    CirDriver *driver = entry->driver;
    atomic_fetch_add(&entry->host.doubt_count, 1);
    entry->is_stale = true;
    if (!entry->is_wanted) {
        return;
    }

    // An edit is worth holding back only for what follows it quickly.
    const bool holds_back = cause != 0 && !entry->is_slow && !entry->is_background;
    if (holds_back || entry->is_background) {
        driver->desc.expected(driver->desc.context, entry->name, holds_back ? cause : 0);
    }
    cir_entry_schedule(entry);
}

static void spread_edit(CirDriverEntry *entry, CirName cause)
{
    doubt(entry, cause);
    if (entry->visit == entry->driver->visit) {
        return;
    }

    entry->visit = entry->driver->visit;
    entry->crash = NULL;
    entry->was_edited = true;
    for (uint32_t i = 0; i < entry->needers.count; i++) {
        spread_edit(entry->needers.items[i], entry->name);
    }
}

static void file_changed(void *context, void *listener, uint32_t batch)
{
    CirDriver *driver = context;
    cir_mutex_lock(&driver->mutex);

    driver->edit_count += batch != driver->last_batch;
    driver->last_batch = batch;
    driver->visit++;
    spread_edit(listener, 0);
    cir_mutex_unlock(&driver->mutex);
}

static void ran_too_long(void *subject)
{
    const CirDriverEntry *entry = subject;
    CirDriver *driver = entry->driver;
    cir_mutex_lock(&driver->mutex);
    driver->desc.overdue(driver->desc.context, entry->name, entry->was_edited);
    cir_mutex_unlock(&driver->mutex);
}

static void pass_on_draft(CirUnitHost *host, const CirBlock *block, const void *bytes)
{
    const CirDriverDesc *desc = &((CirDriverEntry *)host)->driver->desc;
    desc->drafted(desc->context, block, bytes);
}

static void pass_on_progress(CirUnitHost *host, const char *step, float fraction)
{
    CirDriverEntry *entry = (CirDriverEntry *)host;
    CirDriver *driver = entry->driver;
    cir_watchdog_renew(&driver->watchdog, &entry->vigil);
    driver->desc.progressed(driver->desc.context, entry->name, step, fraction);
}

CirDriverEntry *cir_driver_entry(CirDriver *driver, CirName name)
{
    CirDriverEntry *entry = cir_map_pointer(&driver->entries, name);
    if (entry != NULL) {
        return entry;
    }

    entry = CIR_ARENA_NEW(&driver->arena, CirDriverEntry, 1);
    if (entry == NULL || !cir_map_put(&driver->entries, name, (CirMapValue){.pointer = entry})) {
        return NULL;
    }
    *entry = (CirDriverEntry){
        .host = {.ask = cir_entry_ask,
                 .draft = driver->desc.setup->watches ? pass_on_draft : NULL,
                 .progress = pass_on_progress},
        .driver = driver,
        .name = name,
        .is_stale = true,
        .outcome = {.checksums = {driver->arena.heap}},
    };
    return entry;
}

// NULL for an empty slot.
static CirDriverEntry *entry_at(const CirDriver *driver, uint32_t slot)
{
    return driver->entries.slots[slot].key == 0 ? NULL : driver->entries.slots[slot].value.pointer;
}

static bool add_suspects(CirDriver *driver, const CirSetup *setup, CirError *error)
{
    for (uint32_t i = 0; i < setup->suspects.count; i++) {
        const CirSuspect *suspect = &CIR_ITEMS(setup->suspects)[i];
        CirDriverEntry *entry = cir_driver_entry(driver, cir_name(cir_text(&suspect->unit)));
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

    const uint32_t asked = desc->setup->worker_count;
    const uint32_t width = CIR_MIN(asked == 0 ? cir_thread_core_count() : asked, WIDEST_LANE);
    const uint32_t background_width =
        desc->setup->watches ? BACKGROUND_WIDTH_IN_A_GAME : BACKGROUND_WIDTH_IN_A_BUILD;
    *driver = (CirDriver){.desc = *desc,
                          .worker_count = width,
                          .arena = {heap},
                          .entries = {heap},
                          .contents = {heap},
                          .namers = {{heap}, {heap}},
                          .quick = {driver, .width = width},
                          .slow = {driver, .width = width},
                          .background = {driver, .width = background_width}};
    cir_mutex_init(&driver->mutex);
    cir_condition_init(&driver->changed);

    if (!cir_watchdog_open(&driver->watchdog, desc->overdue ? ran_too_long : NULL, error) ||
        !add_suspects(driver, desc->setup, error) || !cir_lane_open(&driver->quick, error)) {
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
    for (uint32_t i = 0; i < driver->entries.capacity; i++) {
        CirDriverEntry *entry = entry_at(driver, i);
        if (entry != NULL) {
            atomic_store(&entry->host.is_dropped, true);
        }
    }
    cir_condition_wake_all(&driver->changed);
    cir_mutex_unlock(&driver->mutex);
}

static void free_entries(CirDriver *driver)
{
    CirHeap *heap = driver->desc.workshop->heap;
    for (uint32_t i = 0; i < driver->entries.capacity; i++) {
        CirDriverEntry *entry = entry_at(driver, i);
        if (entry != NULL) {
            CIR_ARRAY_FREE(heap, entry->needers);
            cir_map_free(&entry->outcome.checksums);
            cir_heap_free(heap, entry->outcome.failure);
        }
    }
    cir_map_free(&driver->entries);
}

void cir_driver_destroy(CirDriver *driver)
{
    if (driver == NULL) {
        return;
    }

    cir_driver_stop(driver);
    cir_jobs_destroy(driver->quick.jobs);
    cir_jobs_destroy(driver->slow.jobs);
    cir_jobs_destroy(driver->background.jobs);
    cir_watcher_destroy(driver->watcher);
    cir_watchdog_close(&driver->watchdog);

    free_entries(driver);
    cir_namers_free(&driver->namers);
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
    CirDriverEntry *entry = cir_driver_entry(driver, unit);
    if (entry != NULL) {
        entry->wanted_as = wanted_as;
        entry->is_wanted = true;
        entry->is_forced |= is_forced;
        cir_entry_schedule(entry);
    }
    cir_mutex_unlock(&driver->mutex);
    return entry != NULL;
}

void cir_driver_forget(CirDriver *driver, CirName unit)
{
    cir_mutex_lock(&driver->mutex);
    CirDriverEntry *entry = cir_map_pointer(&driver->entries, unit);
    if (entry != NULL) {
        entry->is_wanted = false;
        cir_namer_forget(&entry->namer);
    }
    if (entry != NULL && entry->is_busy && entry->waiter_count == 0) {
        atomic_store(&entry->host.is_dropped, true);
        cir_condition_wake_all(&driver->changed);
    }
    cir_mutex_unlock(&driver->mutex);
}

void cir_driver_refresh(CirDriver *driver)
{
    cir_mutex_lock(&driver->mutex);
    driver->edit_count++;

    for (uint32_t i = 0; i < driver->entries.capacity; i++) {
        CirDriverEntry *entry = entry_at(driver, i);
        if (entry != NULL) {
            doubt(entry, 0);
        }
    }
    cir_mutex_unlock(&driver->mutex);
}

bool cir_driver_wait(CirDriver *driver, bool includes_background)
{
    cir_mutex_lock(&driver->mutex);
    while (driver->busy_count > (includes_background ? 0 : driver->busy_background_count) &&
           !driver->is_stopped) {
        cir_condition_wait(&driver->changed, &driver->mutex);
    }
    const bool is_stopped = driver->is_stopped;
    cir_mutex_unlock(&driver->mutex);
    return !is_stopped;
}

void cir_driver_touch(CirDriver *driver, const char *path)
{
    if (driver->watcher != NULL) {
        cir_watcher_touch(driver->watcher, path);
    } else {
        cir_driver_refresh(driver);
    }
}

bool cir_driver_check(CirDriver *driver, CirName unit)
{
    cir_mutex_lock(&driver->mutex);
    CirDriverEntry *entry = cir_driver_entry(driver, unit);
    if (entry != NULL) {
        entry->is_wanted = true;
        cir_entry_schedule(entry);
    }
    cir_mutex_unlock(&driver->mutex);
    return entry != NULL;
}

static bool is_still_due(const CirDriver *driver, CirName unit)
{
    for (uint32_t i = 0; i < driver->entries.capacity; i++) {
        const CirDriverEntry *entry = entry_at(driver, i);
        if (entry != NULL && entry->is_busy &&
            (entry->name == unit || !(entry->is_slow || entry->is_background))) {
            return true;
        }
    }
    return false;
}

bool cir_driver_wait_for_unit(CirDriver *driver, CirName unit)
{
    cir_mutex_lock(&driver->mutex);
    driver->follows_each_unit = true;
    while (is_still_due(driver, unit) && !driver->is_stopped) {
        cir_condition_wait(&driver->changed, &driver->mutex);
    }
    driver->follows_each_unit = false;
    const bool is_stopped = driver->is_stopped;
    cir_mutex_unlock(&driver->mutex);
    return !is_stopped;
}
