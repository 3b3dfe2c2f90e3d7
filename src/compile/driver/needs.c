// Brings a unit up to date for another that needs what it compiles to.
//
// The quick lane never waits: its unit gives up, and starts again in the slow lane. A thread there
// runs what it needs itself, unless another already is, so a full lane cannot deadlock. A
// background thread leaves that to the other lanes, since its priority is low.
#include "compile/driver/driver_state.h"

#include "asset/resource_name.h"
#include "base/name.h"

static CirError *copy_first_error(CirHeap *heap, const CirResult *result)
{
    for (uint32_t i = 0; i < result->notes.count; i++) {
        const CirNote *note = &CIR_ITEMS(result->notes)[i];
        CirError *copy = note->is_warning ? NULL : cir_heap_allocate(heap, sizeof *copy);
        if (copy != NULL) {
            *copy = cir_note_to_error(note);
            return copy;
        }
    }
    return NULL;
}

void cir_entry_keep_outcome(CirDriverEntry *entry, const CirUnit *unit)
{
    CirHeap *heap = unit->workshop->heap;
    const CirResult *result = &unit->result;
    CirOutcome *outcome = &entry->outcome;

    outcome->slot = unit->slot;
    outcome->key = result->key;
    outcome->has_succeeded = cir_unit_succeeded(unit);
    cir_heap_free(heap, outcome->failure);
    outcome->failure = copy_first_error(heap, result);

    cir_map_clear(&outcome->checksums);
    const uint32_t count = CIR_MIN(result->outputs.count, result->checksums.count);
    for (uint32_t i = 0; i < count && outcome->has_succeeded; i++) {
        const CirName name = CIR_ITEMS(result->outputs)[i].name;
        const CirMapValue checksum = {.number = CIR_ITEMS(result->checksums)[i]};
        outcome->has_succeeded = name != 0 && cir_map_put(&outcome->checksums, name, checksum);
    }
}

static void read_outcome(const CirOutcome *outcome, CirName name, CirAnswer *answer)
{
    const CirMapValue *checksum = cir_map_find(&outcome->checksums, name);
    const char *text = cir_name_text(name);

    if (outcome->has_succeeded && checksum != NULL) {
        answer->exists = true;
        answer->hash = checksum->number;
        answer->slot = outcome->slot;
        answer->key = outcome->key;
    } else if (outcome->has_succeeded) {
        const CirPath path = cir_resource_name_path(text);
        cir_error_set(&answer->error, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(path.text),
                      "the file has no part \"%s\"", cir_resource_name_part(text));
    } else {
        answer->hash = outcome->key;
        answer->error = outcome->failure != NULL ? *outcome->failure
                                                 : cir_note_to_error(&cir_note_out_of_memory);
    }
}

static bool add_needer(CirDriverEntry *entry, CirDriverEntry *needer)
{
    for (uint32_t i = entry->needers.count; i > 0; i--) {
        if (entry->needers.items[i - 1] == needer) {
            return true;
        }
    }

    CirDriverEntry **added = CIR_ARRAY_PUSH(entry->driver->desc.workshop->heap, entry->needers);
    if (added != NULL) {
        *added = needer;
    }
    return added != NULL;
}

// A unit waits for one other at a time, so those that hold up an entry form a chain.
static CirDriverEntry *end_of_chain(CirDriverEntry *entry)
{
    while (entry->waits_for != NULL) {
        entry = entry->waits_for;
    }
    return entry;
}

static bool is_current(const CirDriverEntry *entry)
{
    return !entry->is_busy && !entry->is_stale;
}

static void wait_until_current(CirDriverEntry *needer, CirDriverEntry *entry)
{
    CirDriver *driver = entry->driver;
    while (!is_current(entry) && !driver->is_stopped && !atomic_load(&needer->host.is_dropped)) {
        CirDriverEntry *last = end_of_chain(entry);
        const bool may_run_it = needer->lane != &driver->background || last->is_background;

        if (!entry->is_busy) {
            cir_entry_schedule(entry);
        } else if (last->queue != NULL && may_run_it) {
            cir_entry_run_now(last, needer->lane);
        } else {
            cir_condition_wait(&driver->changed, &driver->mutex);
        }
    }
}

// False if the entry is itself waiting for the needer.
static bool wait_and_read(CirDriverEntry *needer, CirDriverEntry *entry, CirName name,
                          CirAnswer *answer)
{
    if (end_of_chain(entry) == needer) {
        return false;
    }

    needer->waits_for = entry;
    entry->waiter_count++;
    if (needer->is_compiling) {
        cir_entry_pause(needer);
    }

    wait_until_current(needer, entry);
    read_outcome(&entry->outcome, name, answer);

    entry->waiter_count--;
    needer->waits_for = NULL;
    if (needer->is_compiling) {
        cir_entry_resume(needer);
    }
    return true;
}

static void ask(CirDriverEntry *needer, const CirNeed *need, CirName unit, CirAnswer *answer)
{
    CirDriver *driver = needer->driver;
    CirDriverEntry *entry = unit == 0 ? NULL : cir_driver_entry(driver, unit);
    if (entry == NULL || !add_needer(entry, needer)) {
        answer->is_fatal = !cir_fail_memory(&answer->error);
        return;
    }

    if (entry->wanted_as == NULL && unit == need->name) {
        entry->wanted_as = need->type;
    }
    entry->is_forced |= need->is_forced;
    entry->is_stale |= need->is_forced;

    if (is_current(entry)) {
        read_outcome(&entry->outcome, need->name, answer);
    } else if (needer->lane == &driver->quick && cir_lane_open(&driver->slow, NULL)) {
        needer->wants_slow_lane = true;
        atomic_store(&needer->host.is_dropped, true);
    } else if (!wait_and_read(needer, entry, need->name, answer)) {
        answer->is_fatal = true;
        cir_error_set(
            &answer->error, CIR_ERROR_VALUE, CIR_IN_FILE(needer->unit->path.text),
            "this is made from \"%s\", which is made from this; take one out of the other",
            cir_name_text(unit));
    }
}

bool cir_entry_ask(CirUnitHost *host, const CirNeed *need, CirAnswer *answer)
{
    CirDriverEntry *needer = (CirDriverEntry *)host;
    const CirName unit = cir_name(cir_resource_name_unit(cir_name_text(need->name)).text);
    *answer = (CirAnswer){0};

    cir_mutex_lock(&needer->driver->mutex);
    ask(needer, need, unit, answer);
    cir_mutex_unlock(&needer->driver->mutex);
    return !atomic_load(&host->is_dropped);
}
