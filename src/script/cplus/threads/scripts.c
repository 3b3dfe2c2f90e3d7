// Holds each script's file and its versions. An edit saves the state, makes the new version the
// latest, and restores that state, so editing, rewinding and loading all match by the same rules.
#include "script/cplus/threads/state.h"

#include <string.h>

enum {
    // Those that no thread is running, for a rewind to a time when one was.
    SPARE_VERSIONS = 16
};

static void destroy_script(CirCplusRuntime *runtime, CirCplusScript *script)
{
    for (uint32_t i = 0; i < script->earlier.count; i++) {
        cir_cplus_version_destroy(script->earlier.items[i]);
    }
    cir_cplus_version_destroy(script->latest);
    if (script->resource != NULL) {
        cir_assets_release(runtime->context->assets, script->resource);
    }
    CIR_ARRAY_FREE(runtime->context->heap, script->earlier);
    cir_heap_free(runtime->context->heap, script);
}

void cir_cplus_free_scripts(CirCplusRuntime *runtime)
{
    for (uint32_t i = 0; i < runtime->scripts.count; i++) {
        destroy_script(runtime, runtime->scripts.items[i]);
    }
    CIR_ARRAY_FREE(runtime->context->heap, runtime->scripts);
    cir_map_free(&runtime->script_by_name);
}

// NULL if the file has nothing new, or nothing that this engine can run, which is reported.
static CirCplusVersion *read_file(CirCplusRuntime *runtime, CirCplusScript *script)
{
    const uint64_t checksum = cir_resource_checksum(script->resource);
    if (checksum == script->checksum) {
        return NULL;
    }
    script->checksum = checksum;

    CirError error;
    CirCplusVersion *version =
        cir_cplus_version_create(runtime->context->heap, runtime->binding, script->name,
                                 cir_resource_data(script->resource), &error);
    if (version == NULL) {
        cir_cplus_locate(runtime, &error);
        cir_diagnostics_add(runtime->context->diagnostics, &error);
    }
    return version;
}

// It has only a blank version.
static CirCplusScript *add_script(CirCplusRuntime *runtime, CirName name, CirError *error)
{
    CirHeap *heap = runtime->context->heap;
    CirCplusScript *script = cir_heap_allocate(heap, sizeof *script);
    if (script == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    script->name = name;
    script->latest = cir_cplus_version_create(heap, runtime->binding, name, NULL, error);
    if (script->latest == NULL ||
        !CIR_ARRAY_RESERVE(heap, runtime->scripts, runtime->scripts.count + 1) ||
        !cir_map_put(&runtime->script_by_name, name, (CirMapValue){.pointer = script})) {
        destroy_script(runtime, script);
        (void)cir_fail_memory(error);
        return NULL;
    }

    runtime->scripts.items[runtime->scripts.count++] = script;
    return script;
}

CirCplusScript *cir_cplus_script(CirCplusRuntime *runtime, CirName name, CirError *error)
{
    if (name == 0) {
        cir_error_set(error, CIR_ERROR_VALUE, CIR_NOWHERE, "a C+ script must have a path");
        return NULL;
    }

    CirCplusScript *script = cir_map_pointer(&runtime->script_by_name, name);
    if (script != NULL) {
        return script;
    }

    CirAssets *assets = runtime->context->assets;
    script = add_script(runtime, name, error);
    if (script == NULL || assets == NULL) {
        return script;
    }

    script->resource = cir_assets_acquire(assets, &cir_cplus_resource, name);
    cir_assets_wait(assets, script->resource);
    CirCplusVersion *first = read_file(runtime, script);
    if (first != NULL) {
        cir_cplus_version_destroy(script->latest);
        script->latest = first;
    }
    return script;
}

CirCplusVersion *cir_cplus_script_version(const CirCplusScript *script, const CirCplusShape *shape)
{
    if (cir_cplus_same_shape(&script->latest->shape, shape)) {
        return script->latest;
    }
    for (uint32_t i = 0; i < script->earlier.count; i++) {
        if (cir_cplus_same_shape(&script->earlier.items[i]->shape, shape)) {
            return script->earlier.items[i];
        }
    }
    return NULL;
}

static void drop_spare_versions(CirCplusScript *script)
{
    uint32_t spare_count = 0;
    for (uint32_t i = script->earlier.count; i-- > 0;) {
        CirCplusVersion **version = &script->earlier.items[i];
        const bool is_replaced = cir_cplus_same_shape(&(*version)->shape, &script->latest->shape);
        if ((*version)->use_count == 0 && (is_replaced || ++spare_count > SPARE_VERSIONS)) {
            cir_cplus_version_destroy(*version);
            script->earlier.count--;
            memmove((void *)version, (const void *)(version + 1),
                    (script->earlier.count - i) * sizeof(CirCplusVersion *));
        }
    }
}

static bool prepare_for_pending(CirCplusRuntime *runtime, CirError *error)
{
    if (runtime->busy_depth > 0) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE,
                        "a script cannot be replaced while C+ is running");
    }

    for (uint32_t i = 0; i < runtime->scripts.count; i++) {
        CirCplusScript *script = runtime->scripts.items[i];
        if (!CIR_ARRAY_RESERVE(runtime->context->heap, script->earlier,
                               script->earlier.count + 1)) {
            return cir_fail_memory(error);
        }
    }
    return cir_cplus_write_state(runtime, error);
}

static bool take_pending(CirCplusRuntime *runtime, CirError *error)
{
    const bool is_ready = prepare_for_pending(runtime, error);
    for (uint32_t i = 0; i < runtime->scripts.count; i++) {
        CirCplusScript *script = runtime->scripts.items[i];
        if (is_ready && script->pending != NULL) {
            script->earlier.items[script->earlier.count++] = script->latest;
            script->latest = script->pending;
        } else {
            cir_cplus_version_destroy(script->pending);
        }
        script->pending = NULL;
    }
    if (!is_ready) {
        return false;
    }

    cir_cplus_forgive(runtime);
    const bool is_restored = cir_cplus_restore_edited(runtime, error);
    for (uint32_t i = 0; i < runtime->scripts.count; i++) {
        drop_spare_versions(runtime->scripts.items[i]);
    }
    return is_restored;
}

bool cir_cplus_take_edits(CirCplusRuntime *runtime)
{
    bool has_edits = false;
    for (uint32_t i = 0; i < runtime->scripts.count && runtime->busy_depth == 0; i++) {
        CirCplusScript *script = runtime->scripts.items[i];
        script->pending = read_file(runtime, script);
        has_edits |= script->pending != NULL;
    }

    CirError error;
    if (has_edits && !take_pending(runtime, &error)) {
        cir_diagnostics_add(runtime->context->diagnostics, &error);
    }
    return has_edits;
}

bool cir_cplus_set_program(CirCplusRuntime *runtime, CirName name, const CirCplusProgram *program,
                           CirError *error)
{
    CirCplusScript *script = cir_map_pointer(&runtime->script_by_name, name);
    if (script == NULL && (script = add_script(runtime, name, error)) == NULL) {
        return false;
    }

    script->pending =
        cir_cplus_version_create(runtime->context->heap, runtime->binding, name, program, error);
    return script->pending != NULL && take_pending(runtime, error);
}

void cir_cplus_visit_scripts(CirCplusRuntime *runtime,
                             void (*visit)(void *data, CirName script, CirCplusCode *code),
                             void *data)
{
    for (uint32_t i = 0; i < runtime->scripts.count; i++) {
        CirCplusVersion *version = runtime->scripts.items[i]->latest;
        if (!version->is_blank) {
            visit(data, version->script, &version->code);
        }
    }
}
