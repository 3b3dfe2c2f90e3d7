// Runs one compiler, and gathers what it reports, depends on and emits.
#include "compile/driver/job_state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "asset/resource_name.h"
#include "base/name.h"
#include "base/text.h"
#include "platform/clock.h"

#define SECONDS_BETWEEN_PROGRESS 0.1

// A binary file that is read as text can be wrong on every line.
enum {
    MOST_NOTES = 1000
};

// With the lock held. True the first time that it is given a hash.
static bool is_new(CirJobState *state, uint64_t hash)
{
    if (cir_map_find(&state->seen, hash | 1U) != NULL) {
        return false;
    }
    state->ran_out_of_memory |= !cir_map_put(&state->seen, hash | 1U, (CirMapValue){0});
    return true;
}

// A missing file is reported only at the first line that names it, since a level may have
// thousands.
static uint64_t hash_of_note(CirError error)
{
    if (error.code == CIR_ERROR_NOT_FOUND) {
        error.place = (CirPlace){0};
    }
    return cir_error_hash(&error);
}

void cir_job_report(CirCompileJob *job, const CirError *error)
{
    CirJobState *state = cir_job_state(job);
    CirError placed = *error;
    if (placed.path[0] == '\0') {
        snprintf(placed.path, sizeof placed.path, "%s", job->path);
    }

    cir_mutex_lock(&state->mutex);
    const bool is_first_error = !placed.is_warning && !state->has_failed;
    state->has_failed |= !placed.is_warning;

    if ((state->notes.count < MOST_NOTES || is_first_error) &&
        is_new(state, hash_of_note(placed))) {
        CirNote *note = CIR_ARRAY_PUSH(job->heap, state->notes);
        state->ran_out_of_memory |=
            note == NULL || !cir_note_keep(&state->unit->arena, &placed, note);
    }
    cir_mutex_unlock(&state->mutex);
}

const char *cir_job_keep_text(CirCompileJob *job, const char *text)
{
    CirJobState *state = cir_job_state(job);
    cir_mutex_lock(&state->mutex);
    const char *copy = cir_arena_copy_string(&state->unit->arena, text);
    state->ran_out_of_memory |= copy == NULL;
    cir_mutex_unlock(&state->mutex);
    return copy;
}

// If a file changes between two looks, the first answer stands, so the result is seen to be stale.
void cir_job_depend(CirCompileJob *job, CirQuestion question, const char *path, uint64_t answer,
                    uint64_t stamp)
{
    CirJobState *state = cir_job_state(job);
    cir_mutex_lock(&state->mutex);

    if (is_new(state, cir_hash_more(1U + question, path, strlen(path)))) {
        const char *kept = cir_arena_copy_string(&state->unit->arena, path);
        CirDependency *added = kept ? CIR_ARRAY_PUSH(job->heap, state->dependencies) : NULL;
        if (added == NULL) {
            state->ran_out_of_memory = true;
        } else {
            *added = (CirDependency){cir_text_borrow(kept), answer, stamp, question};
        }
    }
    cir_mutex_unlock(&state->mutex);
}

static bool keep_output(CirJobState *state, const CirJobOutput *output, CirError *error)
{
    cir_mutex_lock(&state->mutex);
    const bool is_repeat = !is_new(state, output->block.name);
    CirJobOutput *kept = is_repeat ? NULL : CIR_ARRAY_PUSH(state->job.heap, state->outputs);
    if (kept != NULL) {
        *kept = *output;
    }
    cir_mutex_unlock(&state->mutex);

    if (is_repeat) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "the compiler made \"%s\" twice",
                        cir_name_text(output->block.name));
    }
    return kept != NULL || cir_fail_memory(error);
}

// Checked just as the engine will check it, so that a fault is reported here, with its file.
static bool pack(const CirCompileJob *job, const char *text, const CirResourceType *type,
                 const void *value, CirJobOutput *output, CirError *error)
{
    *output = (CirJobOutput){.bytes = {.heap = job->heap}};
    CirName name;
    return cir_name_intern(text, strlen(text), &name, error) &&
           cir_block_write(job->registry, type, name, value, &output->bytes, error) &&
           cir_block_open(output->bytes.bytes, output->bytes.size, &output->block, error) &&
           cir_block_check(job->registry, type, &output->block, error);
}

static bool emit(CirCompileJob *job, const char *text, const CirResourceType *type,
                 const void *value)
{
    CirJobOutput output;
    CirError error;
    if (pack(job, text, type, value, &output, &error) &&
        keep_output(cir_job_state(job), &output, &error)) {
        return true;
    }

    cir_buffer_free(&output.bytes);
    cir_job_report(job, &error);
    return false;
}

bool cir_job_wants_drafts(CirCompileJob *job)
{
    return cir_job_state(job)->unit->host->draft != NULL && job->type->is_presentation;
}

bool cir_job_emit_draft(CirCompileJob *job, const void *value)
{
    if (!cir_job_wants_drafts(job) || cir_job_is_cancelled(job)) {
        return true;
    }

    CirUnitHost *host = cir_job_state(job)->unit->host;
    CirJobOutput output;
    CirError error;
    const bool is_packed = pack(job, job->name, job->type, value, &output, &error);
    if (is_packed) {
        host->draft(host, &output.block, output.bytes.bytes);
    } else {
        cir_job_report(job, &error);
    }

    cir_buffer_free(&output.bytes);
    return is_packed;
}

void cir_job_progress(CirCompileJob *job, const char *step, float fraction)
{
    CirJobState *state = cir_job_state(job);
    const double now = cir_clock_seconds();
    cir_mutex_lock(&state->mutex);

    const bool is_new_step = state->step == NULL || strcmp(state->step, step) != 0;
    const bool is_due = now - state->progress_time >= SECONDS_BETWEEN_PROGRESS;
    const bool is_news = is_new_step || (is_due && fraction != state->fraction);
    if (is_new_step) {
        state->step = cir_arena_copy_string(&state->unit->arena, step);
    }
    if (is_news) {
        state->fraction = fraction;
        state->progress_time = now;
    }
    cir_mutex_unlock(&state->mutex);

    if (is_news) {
        CirUnitHost *host = state->unit->host;
        host->progress(host, step, fraction > 0 ? CIR_MIN(fraction, 1) : 0);
    }
}

bool cir_job_emit(CirCompileJob *job, const void *value)
{
    return emit(job, job->name, job->type, value);
}

CirName cir_job_part_name(const CirCompileJob *job, const char *part)
{
    return cir_name(cir_path_format("%s|%s", job->name, part).text);
}

bool cir_job_emit_part(CirCompileJob *job, const char *part, const CirResourceType *type,
                       const void *value)
{
    return emit(job, cir_path_format("%s|%s", job->name, part).text, type, value);
}

const char *cir_job_option(CirCompileJob *job, const char *key)
{
    const size_t key_length = strlen(key);

    for (const char *option = job->options; *option != '\0';) {
        const size_t length = strcspn(option, ",");
        if (strcspn(option, ",=") == key_length && strncmp(option, key, key_length) == 0) {
            const size_t start = CIR_MIN(key_length + 1, length);
            const CirPath value = cir_path_format("%.*s", (int)(length - start), option + start);
            return cir_job_keep_text(job, value.text);
        }
        option += length + (option[length] == ',');
    }
    return NULL;
}

static bool compile_by_schema(CirCompileJob *job)
{
    void *value = cir_arena_push(job->arena, job->type->data->size);
    if (value == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    return cir_job_read_value(job, job->type->data, value) && cir_job_emit(job, value);
}

static bool has_main_output(const CirJobState *state)
{
    for (uint32_t i = 0; i < state->outputs.count; i++) {
        if (state->outputs.items[i].block.name == state->unit->name) {
            return true;
        }
    }
    return false;
}

static void run_compiler(CirJobState *state)
{
    CirCompileJob *job = &state->job;
    const CirCompiler *compiler = &state->unit->compiler;
    const bool succeeded = (compiler->compile ? compiler->compile : compile_by_schema)(job);

    // In the very words of the unit that it needed, so that the fault is shown once.
    if (!state->has_failed && !succeeded && state->has_unmet_need) {
        cir_job_report(job, &state->unmet_need);
    }
    if (!state->has_failed && !(succeeded && has_main_output(state))) {
        cir_diagnostics_error(job->diagnostics, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                              "the %s compiler failed without saying why", job->type->name);
    }

    // Even a compiler that never read its file has nothing to say once that is gone.
    if (is_new(state, cir_hash_more(1U + CIR_ASKED_CONTENTS, job->path, strlen(job->path)))) {
        cir_job_exists(job, job->path);
    }
}

static int compare_outputs(const void *left, const void *right)
{
    return strcmp(cir_name_text(((const CirJobOutput *)left)->block.name),
                  cir_name_text(((const CirJobOutput *)right)->block.name));
}

// What is only for presentation is named lazily, but a build should leave nothing to bake.
static bool is_built(const CirRegistry *registry, const CirReference *reference)
{
    const CirResourceType *type =
        reference->is_lazy ? cir_resource_type_named(registry, reference->type) : NULL;
    return !reference->is_lazy || (type != NULL && type->is_presentation);
}

// Sorted, so that the bytes do not depend on which thread finished first.
static bool gather_outputs(CirJobState *state, CirBuffer *blocks)
{
    qsort(state->outputs.items, state->outputs.count, sizeof(CirJobOutput), compare_outputs);

    size_t most_references = 0;
    for (uint32_t i = 0; i < state->outputs.count; i++) {
        most_references += state->outputs.items[i].block.reference_count;
    }

    CirUnit *unit = state->unit;
    CirReference *outputs = CIR_ARENA_NEW(&unit->arena, CirReference, state->outputs.count);
    CirReference *references = CIR_ARENA_NEW(&unit->arena, CirReference, most_references);
    uint64_t *checksums = CIR_ARENA_NEW(&unit->arena, uint64_t, state->outputs.count);
    if (outputs == NULL || references == NULL || checksums == NULL) {
        return false;
    }

    uint32_t reference_count = 0;
    for (uint32_t i = 0; i < state->outputs.count; i++) {
        CirJobOutput *output = &state->outputs.items[i];
        outputs[i] = (CirReference){output->block.name, output->block.type};
        checksums[i] = output->block.checksum;
        for (uint32_t j = 0; j < output->block.reference_count; j++) {
            if (is_built(state->job.registry, &output->block.references[j])) {
                references[reference_count++] = output->block.references[j];
            }
        }

        cir_buffer_write(blocks, output->bytes.bytes, output->bytes.size);
        cir_buffer_free(&output->bytes);
    }

    CIR_SET_ITEMS(unit->result.outputs, outputs, state->outputs.count);
    CIR_SET_ITEMS(unit->result.checksums, checksums, state->outputs.count);
    CIR_SET_ITEMS(unit->result.references, references, reference_count);
    return !blocks->failed;
}

// A sum, since threads may have asked in any order.
static uint64_t key_of(const CirJobState *state)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < state->dependencies.count; i++) {
        const CirDependency *dependency = &state->dependencies.items[i];
        const uint64_t facts[] = {cir_name_hash(cir_text(&dependency->path)), dependency->question,
                                  dependency->answer};
        sum += cir_hash(facts, sizeof facts);
    }

    const CirUnit *unit = state->unit;
    const uint64_t facts[] = {unit->slot, unit->cache->compiler, sum, state->has_failed};
    return cir_hash(facts, sizeof facts);
}

static bool gather_result(CirJobState *state, CirBuffer *blocks)
{
    CirUnit *unit = state->unit;
    unit->result = (CirResult){.key = key_of(state)};

    const CirNote *notes =
        cir_arena_copy(&unit->arena, state->notes.items, state->notes.count * sizeof *notes);
    const CirDependency *dependencies = cir_arena_copy(
        &unit->arena, state->dependencies.items, state->dependencies.count * sizeof *dependencies);
    if (notes == NULL || dependencies == NULL || state->ran_out_of_memory) {
        return false;
    }

    CIR_SET_ITEMS(unit->result.notes, notes, state->notes.count);
    CIR_SET_ITEMS(unit->result.dependencies, dependencies, state->dependencies.count);
    return state->has_failed || gather_outputs(state, blocks);
}

static void free_state(CirJobState *state)
{
    CirHeap *heap = state->job.heap;
    for (uint32_t i = 0; i < state->outputs.count; i++) {
        cir_buffer_free(&state->outputs.items[i].bytes);
    }
    for (uint32_t i = 0; i < state->files.count; i++) {
        cir_buffer_free(&state->files.items[i]);
    }

    CIR_ARRAY_FREE(heap, state->outputs);
    CIR_ARRAY_FREE(heap, state->files);
    CIR_ARRAY_FREE(heap, state->notes);
    CIR_ARRAY_FREE(heap, state->dependencies);
    cir_map_free(&state->seen);
    cir_map_free(&state->resolved);
    cir_job_free_needs(state);
    cir_mutex_free(&state->asking);
    cir_mutex_free(&state->mutex);
}

static void receive_diagnostic(void *job, const CirError *error)
{
    cir_job_report(job, error);
}

CirUnitStatus cir_job_run(CirUnit *unit, CirJobs *jobs, CirBuffer *blocks)
{
    CirHeap *heap = unit->workshop->heap;
    CirArena arena = {.heap = heap};
    CirJobState state = {.unit = unit,
                         .needed_files = {.heap = heap},
                         .seen = {.heap = heap},
                         .resolved = {.heap = heap}};
    CirDiagnostics diagnostics = {receive_diagnostic, &state.job};
    const CirPath options = cir_resource_name_options(cir_name_text(unit->name));

    state.job = (CirCompileJob){.name = cir_name_text(unit->name),
                                .path = unit->path.text,
                                .options = options.text,
                                .type = unit->compiler.type,
                                .registry = unit->workshop->registry,
                                .heap = heap,
                                .arena = &arena,
                                .diagnostics = &diagnostics,
                                .jobs = jobs};
    cir_mutex_init(&state.asking);
    cir_mutex_init(&state.mutex);

    run_compiler(&state);
    cir_arena_free(&arena);

    if (atomic_load(&state.is_cancelled)) {
        free_state(&state);
        return CIR_UNIT_CANCELLED;
    }

    if (!gather_result(&state, blocks)) {
        state.has_failed = true;
        unit->result = (CirResult){0};
        CIR_SET_ITEMS(unit->result.notes, &cir_note_out_of_memory, 1);
    }
    free_state(&state);
    return state.has_failed ? CIR_UNIT_FAILED : CIR_UNIT_COMPILED;
}
