// The functions of compile/job.h that read what other units compile to, and that follow edits made
// while the job runs.
#include "compile/driver/job_state.h"

#include "base/name.h"

static bool dependencies_hold(CirJobState *state)
{
    for (uint32_t i = 0;; i++) {
        cir_mutex_lock(&state->mutex);
        const bool is_past_the_end = i == state->dependencies.count;
        const CirDependency dependency =
            is_past_the_end ? (CirDependency){0} : state->dependencies.items[i];
        cir_mutex_unlock(&state->mutex);

        uint64_t stamp;
        if (is_past_the_end || !cir_unit_dependency_holds(state->unit, &dependency, &stamp)) {
            return is_past_the_end;
        }
    }
}

// With the `asking` lock. An edit is only a reason to look: it may have changed nothing that this
// job has used, as moving a light does not change a map's portals.
static bool settle_doubts(CirJobState *state)
{
    CirUnitHost *host = state->unit->host;
    const uint32_t doubt_count = atomic_load(&host->doubt_count);
    const bool is_doubted = doubt_count != atomic_load(&state->settled_doubt_count);

    if (atomic_load(&state->is_cancelled) || atomic_load(&host->is_dropped) ||
        (is_doubted && !dependencies_hold(state))) {
        atomic_store(&state->is_cancelled, true);
    }
    atomic_store(&state->settled_doubt_count, doubt_count);
    return !atomic_load(&state->is_cancelled);
}

bool cir_job_is_cancelled(CirCompileJob *job)
{
    CirJobState *state = cir_job_state(job);
    CirUnitHost *host = state->unit->host;

    // Every thread that comes here meanwhile waits too, which leaves the cores to the edit.
    if (atomic_load(&host->is_dropped) ||
        atomic_load(&host->doubt_count) != atomic_load(&state->settled_doubt_count)) {
        cir_mutex_lock(&state->asking);
        settle_doubts(state);
        cir_mutex_unlock(&state->asking);
    }
    return atomic_load(&state->is_cancelled);
}

// Each unit's file is loaded and checked once, however many of its parts are needed.
static const CirBlock *load_block(CirJobState *state, CirName name, CirAnswer *answer)
{
    const CirWorkshop *workshop = state->unit->workshop;
    CirBlockFile *file = cir_map_pointer(&state->needed_files, answer->key | 1U);
    if (file != NULL) {
        return cir_block_file_find(file, name);
    }

    file = cir_heap_allocate(workshop->heap, sizeof *file);
    if (file == NULL) {
        (void)cir_fail_memory(&answer->error);
        return NULL;
    }

    const CirPath path = cir_cache_blocks_path(&workshop->cache, answer->slot, answer->key);
    if (cir_block_file_load(file, workshop->heap, workshop->registry, path.text, &answer->error) &&
        (cir_map_put(&state->needed_files, answer->key | 1U, (CirMapValue){.pointer = file}) ||
         cir_fail_memory(&answer->error))) {
        return cir_block_file_find(file, name);
    }

    cir_block_file_free(file);
    cir_heap_free(workshop->heap, file);
    return NULL;
}

// Doubts are settled after the answer, so that all that a job is given belongs together.
static const CirBlock *fetch(CirJobState *state, const CirNeed *need, CirAnswer *answer)
{
    CirUnitHost *host = state->unit->host;
    host->ask(host, need, answer);
    return settle_doubts(state) && answer->exists ? load_block(state, need->name, answer) : NULL;
}

static const void *need_data(CirJobState *state, const CirResourceType *type, CirName name)
{
    CirCompileJob *job = &state->job;
    CirAnswer answer;
    const CirBlock *block = fetch(state, &(CirNeed){type, name}, &answer);

    // The cache may be damaged or deleted at any time.
    if (block == NULL && answer.exists && !atomic_load(&state->is_cancelled)) {
        block = fetch(state, &(CirNeed){type, name, .is_forced = true}, &answer);
        answer.is_fatal |= block == NULL && answer.exists;
    }

    const CirName type_name = cir_name_hash(type->name);
    cir_job_depend(job, CIR_ASKED_RESOURCE, cir_name_text(name), answer.hash, type_name);
    if (block != NULL && block->type == type_name) {
        return block->data;
    }

    if (block != NULL) {
        cir_error_set(&answer.error, CIR_ERROR_TYPE, CIR_NOWHERE, "\"%s\" is not a %s",
                      cir_name_text(name), type->name);
    }
    if (answer.is_fatal) {
        cir_job_report(job, &answer.error);
    }
    state->unmet_need = answer.error;
    state->has_unmet_need = true;
    return NULL;
}

const void *cir_job_need(CirCompileJob *job, const CirResourceType *type, CirName name)
{
    if (name == 0) {
        return NULL;
    }

    CirJobState *state = cir_job_state(job);
    cir_mutex_lock(&state->asking);
    const void *data = need_data(state, type, name);
    cir_mutex_unlock(&state->asking);
    return data;
}

void cir_job_free_needs(CirJobState *state)
{
    for (uint32_t i = 0; i < state->needed_files.capacity; i++) {
        const CirMapSlot *slot = &state->needed_files.slots[i];
        if (slot->key != 0) {
            cir_block_file_free(slot->value.pointer);
            cir_heap_free(state->job.heap, slot->value.pointer);
        }
    }
    cir_map_free(&state->needed_files);
}
