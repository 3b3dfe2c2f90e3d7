#include "script/cplus/binding/calls.h"

#include "base/context.h"
#include "base/error_filter.h"
#include "base/log.h"
#include "cirrate/api_table.h"
#include "script/cplus/binding/binding.h"
#include "script/cplus/vm/faults.h"

#include <string.h>

// What a call costs of the budget, in which a turn of a loop is 1.
enum {
    COST_OF_A_CALL = 8,
    COST_OF_A_PRINT = 64,
    BYTES_FOR_ONE = 64,
    COST_OF_A_STEPPED_TICK = 2000,
};

CirCplusBinding *cir_cplus_binding_create(CirContext *context, CirError *error)
{
    CirHeap *heap = context->heap;
    CirCplusBinding *binding = cir_heap_allocate(heap, sizeof *binding);
    if (binding == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    binding->context = context;
    binding->arena.heap = heap;
    binding->line.heap = heap;
    binding->failed_effects.heap = heap;
    for (uint32_t i = 0; i < CIR_COUNT(binding->scratch); i++) {
        binding->scratch[i].heap = heap;
    }

    binding->catalogue = cir_cplus_catalogue_create(context->registry, &binding->arena);
    if (binding->catalogue == NULL ||
        !cir_cplus_passing_create(&binding->passing, heap, binding->catalogue)) {
        cir_cplus_binding_destroy(binding);
        (void)cir_fail_memory(error);
        return NULL;
    }
    return binding;
}

void cir_cplus_binding_destroy(CirCplusBinding *binding)
{
    if (binding == NULL) {
        return;
    }

    for (uint32_t i = 0; i < CIR_COUNT(binding->scratch); i++) {
        cir_arena_free(&binding->scratch[i]);
    }
    if (binding->passing.catalogue != NULL) {
        cir_cplus_passing_destroy(&binding->passing);
    }
    cir_map_free(&binding->failed_effects);
    cir_buffer_free(&binding->line);
    cir_arena_free(&binding->arena);
    cir_heap_free(binding->context->heap, binding);
}

static bool charge(CirCplusRun *run, int64_t cost)
{
    CirCplusMachine *machine = run->machine;
    if (machine->limits.budget == 0) {
        return true;
    }

    machine->budget -= cost;
    if (machine->budget < 0) {
        cir_cplus_raise(run, CIR_CPLUS_FAULT_BUDGET, 0);
    }
    return machine->budget >= 0;
}

static bool raise_call_error(CirContext *context, CirCplusRun *run, const char *name)
{
    CirError error;
    cir_call_take_error(context, &error);

    // A refusal for the time of the call starts with the function's name already.
    if (strncmp(error.message, name, strlen(name)) == 0) {
        return cir_cplus_fault(run, error.code, "%s", error.message);
    }
    if (error.place.line > 0 && error.path[0] != '\0') {
        return cir_cplus_fault(run, error.code, "%s: %s:%u:%u: %s", name, error.path,
                               error.place.line, error.place.column, error.message);
    }
    return cir_cplus_fault(run, error.code, "%s: %s", name, error.message);
}

// The text is made and paid for even when it is dropped, so that the budget runs out alike.
static bool print(CirCplusBinding *binding, CirCplusRun *run, const CirCplusLink *link,
                  const CirCplusSlot *slots)
{
    CirContext *context = binding->context;
    CirBuffer *line = &binding->line;
    cir_buffer_clear(line);

    for (uint32_t i = 0; i < link->argument_count; i++) {
        CirAny any;
        CirCplusValue *held = NULL;
        if (!cir_cplus_load(binding, &link->arguments[i], slots, &any, &held,
                            &context->call_error)) {
            return raise_call_error(context, run, "print");
        }

        cir_buffer_write_text(line, i > 0 ? " " : "");
        cir_cplus_write_any(context, &any, line);
        slots += link->arguments[i].slot_count;
    }
    cir_buffer_write_text(line, "\n");
    if (line->failed) {
        return cir_cplus_fault(run, CIR_ERROR_MEMORY, "out of memory");
    }
    if (!charge(run, COST_OF_A_PRINT + (int64_t)line->size)) {
        return false;
    }

    if (!context->awaits_load && cir_call_is_allowed(context, CIR_ACCESS_EFFECT, "print")) {
        cir_log_output(cir_buffer_text(line), line->size);
    }
    return true;
}

static void call_plainly(CirContext *context, const CirCplusLink *link, CirCplusSlot *slots)
{
    CirValue arguments[CIR_MAX_PARAMETERS];
    const CirCplusSlot *next = slots;
    for (uint32_t i = 0; i < link->argument_count; i++) {
        cir_cplus_move_plain(&arguments[i], next, link->arguments[i].slot_count);
        next += link->arguments[i].slot_count;
    }

    CirValue result;
    link->entry->function->call(context, arguments, &result);
    cir_cplus_move_plain(slots, &result, link->result.slot_count);
}

// The API table has kept the failure from the script. Reported now, it gets the script's line.
static void report_failed_effect(CirCplusBinding *binding, const CirCplusLink *link)
{
    CirContext *context = binding->context;
    CirError error;
    cir_error_set(&error, context->effect_error.code, link->position, "%s",
                  context->effect_error.message);
    context->effect_error.code = CIR_OK;
    cir_diagnostics_add_once(context->diagnostics, &binding->failed_effects, CIR_SAME_CAUSE,
                             &error);
}

bool cir_cplus_call_engine(CirCplusBinding *binding, CirCplusRun *run, uint32_t import,
                           CirCplusSlot *arguments)
{
    const CirCplusLink *link = &run->code->links->links[import];
    if (link->entry == NULL) {
        return print(binding, run, link, arguments);
    }

    CirContext *context = binding->context;
    const uint64_t stepped_before = context->stepped_ticks;
    size_t bytes = 0;
    if (link->is_plain) {
        call_plainly(context, link, arguments);
    } else {
        bytes = cir_cplus_marshal(binding, link, arguments);
    }

    if (context->effect_error.code != CIR_OK) {
        report_failed_effect(binding, link);
    }
    if (context->call_error.code != CIR_OK) {
        return raise_call_error(context, run, link->entry->name);
    }

    const uint64_t stepped = context->stepped_ticks - stepped_before;
    return charge(
        run, (int64_t)(COST_OF_A_CALL + bytes / BYTES_FOR_ONE + stepped * COST_OF_A_STEPPED_TICK));
}

void cir_cplus_binding_forget(CirCplusBinding *binding)
{
    cir_cplus_passing_empty(&binding->passing);
}

bool cir_cplus_is_passing(const CirCplusBinding *binding, CirCplusType type)
{
    const CirCplusClass *handles = cir_cplus_class_of(binding->catalogue, type);
    return handles != NULL && handles->is_passing;
}

void cir_cplus_stale_handle(CirCplusSlot *handle)
{
    handle[0].bits = 0;
    handle[1].bits = CIR_CPLUS_STALE_GENERATION;
}
