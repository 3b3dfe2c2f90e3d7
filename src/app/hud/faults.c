#include "app/hud/faults.h"

#include "app/engine.h"
#include "base/error_filter.h"
#include "platform/clock.h"
#include "script/failure.h"

#include <string.h>

enum {
    MOST_FAULTS = 64
};

// For an error that no edit would mend, such as a save that is refused.
#define PASSING_SECONDS 8.0

static void remove_fault(CirFaults *faults, uint32_t index)
{
    CirFault *fault = &faults->all.items[index];
    faults->all.count--;
    memmove(fault, fault + 1, (faults->all.count - index) * sizeof *fault);
}

static void receive(void *context, const CirError *error)
{
    CirFaults *faults = context;
    const CirContext *game = &faults->engine->context;
    if (error->is_warning) {
        return;
    }

    for (uint32_t i = faults->all.count; i > 0; i--) {
        if (cir_error_hash(&faults->all.items[i - 1].error) == cir_error_hash(error)) {
            remove_fault(faults, i - 1);
        }
    }

    CirFault *fault =
        faults->all.count == MOST_FAULTS ? NULL : CIR_ARRAY_PUSH(game->heap, faults->all);
    if (fault != NULL) {
        *fault = (CirFault){
            .error = *error,
            .cause = cir_assets_is_fault(game->assets, error) ? CIR_FAULT_COMPILER : CIR_FAULT_NEW,
            .reload_count = cir_assets_reload_count(game->assets),
            .seconds = cir_clock_seconds(),
        };
    }
}

void cir_faults_start(CirFaults *faults, CirEngine *engine)
{
    *faults = (CirFaults){engine, {.receive = receive, .context = faults}};
    cir_diagnostics_listen(engine->context.diagnostics, &faults->listener);
}

void cir_faults_stop(CirFaults *faults)
{
    cir_diagnostics_stop_listening(faults->engine->context.diagnostics, &faults->listener);
    CIR_ARRAY_FREE(faults->engine->context.heap, faults->all);
}

static CirFaultCause cause_of(CirEngine *engine, const CirError *error)
{
    if (cir_path_has_extension(error->path, ".lua") ||
        cir_path_has_extension(error->path, ".cplus") || error->code == CIR_ERROR_SCRIPT) {
        return cir_scripts_failure(&engine->context) != NULL ? CIR_FAULT_SCRIPT : CIR_FAULT_OTHER;
    }

    const bool is_of_file = error->path[0] != '\0';
    return is_of_file && cir_renderer_is_behind(engine->renderer) ? CIR_FAULT_RENDERER
                                                                  : CIR_FAULT_OTHER;
}

// A new version that fails in another way says so afresh.
static bool is_superseded(const CirFaults *faults, const CirFault *fault)
{
    for (const CirFault *later = fault + 1; later < faults->all.items + faults->all.count;
         later++) {
        const bool is_of_same_source =
            fault->cause == CIR_FAULT_SCRIPT || strcmp(later->error.path, fault->error.path) == 0;
        if (later->cause == fault->cause && later->reload_count > fault->reload_count &&
            is_of_same_source) {
            return true;
        }
    }
    return false;
}

static bool still_holds(const CirFaults *faults, const CirFault *fault)
{
    CirContext *context = &faults->engine->context;
    switch (fault->cause) {
    case CIR_FAULT_COMPILER:
        return cir_assets_is_fault(context->assets, &fault->error);
    case CIR_FAULT_SCRIPT:
        return cir_scripts_failure(context) != NULL && !is_superseded(faults, fault);
    case CIR_FAULT_RENDERER:
        return cir_renderer_is_behind(faults->engine->renderer) && !is_superseded(faults, fault);
    default:
        return cir_assets_reload_count(context->assets) == fault->reload_count &&
               (fault->error.place.line > 0 ||
                cir_clock_seconds() < fault->seconds + PASSING_SECONDS);
    }
}

void cir_faults_update(CirFaults *faults)
{
    for (uint32_t i = 0; i < faults->all.count; i++) {
        CirFault *fault = &faults->all.items[i];
        if (fault->cause == CIR_FAULT_NEW) {
            fault->cause = cause_of(faults->engine, &fault->error);
        }
    }

    for (uint32_t i = faults->all.count; i > 0; i--) {
        if (!still_holds(faults, &faults->all.items[i - 1])) {
            remove_fault(faults, i - 1);
        }
    }
}
