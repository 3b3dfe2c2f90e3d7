#include "script/cplus/threads/state.h"

#include "base/error_filter.h"
#include "base/name.h"
#include "script/cplus/binding/calls.h"

#include <stdio.h>

CirCplusRuntime *cir_cplus_runtime_create(CirContext *context, const CirCplusRuntimeDesc *desc,
                                          CirError *error)
{
    CirHeap *heap = context->heap;
    CirCplusRuntime *runtime = cir_heap_allocate(heap, sizeof *runtime);
    if (runtime == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    *runtime = (CirCplusRuntime){
        .context = context,
        .desc = *desc,
        .pool = {.heap = heap},
        .script_by_name = {.heap = heap},
        .instance_by_entity = {.heap = heap},
        .reported = {.heap = heap},
        .saved = {.heap = heap},
        .scratch = {.heap = heap},
        .moving = {.heap = heap},
    };
    if (desc->max_threads == 0) {
        runtime->desc.max_threads = CIR_CPLUS_MAX_THREADS;
    }
    if (desc->max_thread_bytes == 0) {
        runtime->desc.max_thread_bytes = CIR_CPLUS_MAX_THREAD_BYTES;
    }

    if (!cir_cplus_machine_create(&runtime->machine, heap, desc->limits, cir_cplus_host, error)) {
        cir_heap_free(heap, runtime);
        return NULL;
    }

    runtime->binding = cir_cplus_binding_create(context, error);
    if (runtime->binding == NULL) {
        cir_cplus_machine_destroy(&runtime->machine);
        cir_heap_free(heap, runtime);
        return NULL;
    }
    return runtime;
}

void cir_cplus_runtime_destroy(CirCplusRuntime *runtime)
{
    if (runtime == NULL) {
        return;
    }

    CirHeap *heap = runtime->context->heap;
    cir_cplus_free_scripts(runtime);
    CIR_ARRAY_FREE(heap, runtime->instances);
    CIR_ARRAY_FREE(heap, runtime->threads);
    CIR_ARRAY_FREE(heap, runtime->losses);
    cir_map_free(&runtime->instance_by_entity);
    cir_map_free(&runtime->reported);
    cir_buffer_free(&runtime->saved);
    cir_arena_free(&runtime->scratch);
    cir_arena_free(&runtime->moving);
    cir_cplus_pool_free(&runtime->pool);
    cir_cplus_binding_destroy(runtime->binding);
    cir_cplus_machine_destroy(&runtime->machine);
    cir_heap_free(heap, runtime);
}

CirCplusMachine *cir_cplus_runtime_machine(CirCplusRuntime *runtime)
{
    return &runtime->machine;
}

CirCplusBinding *cir_cplus_runtime_binding(CirCplusRuntime *runtime)
{
    return runtime->binding;
}

void cir_cplus_locate(const CirCplusRuntime *runtime, CirError *error)
{
    if (runtime->context->assets != NULL && error->path[0] != '\0') {
        const CirPath path = cir_assets_locate(runtime->context->assets, error->path);
        snprintf(error->path, sizeof error->path, "%.*s", (int)sizeof error->path - 1, path.text);
    }
}

void cir_cplus_report_fault(CirCplusRuntime *runtime, CirError *fault)
{
    // Finding the file asks the disk, which a fault in each of many threads must not.
    CirDiagnostics *diagnostics = runtime->context->diagnostics;
    const bool is_new =
        cir_diagnostics_is_due(diagnostics, &runtime->reported, CIR_SAME_CAUSE, fault);
    if (is_new || !runtime->has_failed) {
        cir_cplus_locate(runtime, fault);
        runtime->has_failed = true;
        runtime->failure = *fault;
    }
    if (is_new) {
        cir_diagnostics_add(diagnostics, fault);
    }
}

void cir_cplus_report_warning(CirCplusRuntime *runtime, CirError *warning)
{
    warning->is_warning = true;
    CirDiagnostics *diagnostics = runtime->context->diagnostics;
    if (cir_diagnostics_is_due(diagnostics, &runtime->reported, CIR_SAME_TEXT, warning)) {
        cir_cplus_locate(runtime, warning);
        cir_diagnostics_add(diagnostics, warning);
    }
}

const CirError *cir_cplus_failure(const CirCplusRuntime *runtime)
{
    return runtime->has_failed ? &runtime->failure : NULL;
}

void cir_cplus_forgive(CirCplusRuntime *runtime)
{
    runtime->has_failed = false;
    cir_map_clear(&runtime->reported);
}

bool cir_cplus_call_main(CirCplusRuntime *runtime, CirCplusInstance *instance, CirError *error)
{
    const CirCplusVersion *version = instance->home.version;
    const CirCplusFunction *function = cir_cplus_version_function(version, cir_name_hash("main"));
    const CirPosition file = CIR_IN_FILE(cir_name_text(version->script));

    if (function == NULL) {
        cir_error_set(error, CIR_ERROR_UNKNOWN, file,
                      "there is no \"main\" to call; add `int main() { ... }`");
    } else if (function->parameter_count > 0 || function->result.kind > CIR_CPLUS_INT) {
        const CirCplusPlace place = function->place;
        const char *path = cir_text(&CIR_ITEMS(version->code.program->files)[place.file]);
        cir_error_set(error, CIR_ERROR_TYPE, (CirPosition){path, {place.line, place.column}},
                      "\"main\" must take no parameters, and give an int or nothing");
    } else {
        const CirCplusCall call = {.home = &instance->home, .function = function, .is_main = true};
        return cir_cplus_call(runtime, &call, error);
    }

    cir_cplus_locate(runtime, error);
    return false;
}

int32_t cir_cplus_main_result(const CirCplusRuntime *runtime)
{
    return runtime->totals.has_main_failed ? 1 : (int32_t)runtime->totals.main_result;
}

void cir_cplus_fail_main(CirCplusRuntime *runtime)
{
    runtime->totals.has_main_failed = true;
}
