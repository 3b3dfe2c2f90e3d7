#include "script/cplus/vm/machine.h"

#include "script/cplus/vm/faults.h"
#include "script/cplus/vm/interpreter.h"

// Where the frame at this depth must end. A call to a small frame cannot break this rule, which is
// why it need not check.
static uint64_t slots_allowed(const CirCplusLimits *limits, uint32_t depth)
{
    return limits->stack_limit + (uint64_t)depth * CIR_CPLUS_SMALL_FRAME;
}

bool cir_cplus_machine_create(CirCplusMachine *machine, CirHeap *heap, CirCplusLimits limits,
                              CirCplusHost host, CirError *error)
{
    *machine = (CirCplusMachine){.heap = heap, .limits = limits, .host = host};
    if (limits.max_depth == 0 || limits.max_depth > CIR_CPLUS_MAX_DEPTH ||
        limits.stack_limit > CIR_CPLUS_MAX_STACK_LIMIT || limits.budget < 0) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "C+ needs a call depth of 1 to %d, a stack of at most %d slots, and a "
                        "budget that is not negative",
                        CIR_CPLUS_MAX_DEPTH, CIR_CPLUS_MAX_STACK_LIMIT);
    }

    // A block this large is fresh from the system, so only the pages that scripts reach are real.
    machine->stack_slots = (uint32_t)slots_allowed(&limits, limits.max_depth);
    machine->stack = cir_heap_allocate(heap, machine->stack_slots * sizeof *machine->stack);
    machine->frames = cir_heap_allocate(heap, limits.max_depth * sizeof *machine->frames);
    if (machine->stack == NULL || machine->frames == NULL) {
        cir_cplus_machine_destroy(machine);
        return cir_fail_memory(error);
    }
    return true;
}

void cir_cplus_machine_destroy(CirCplusMachine *machine)
{
    cir_heap_free(machine->heap, machine->stack);
    cir_heap_free(machine->heap, machine->frames);
    *machine = (CirCplusMachine){0};
}

static bool refuse(CirCplusRun *run, CirCplusFault fault)
{
    cir_cplus_raise(run, fault, 0);
    return false;
}

// Counted from the start of the machine's stack.
static uint64_t frame_end(const CirCplusRun *run, const CirCplusFrame *frame)
{
    const CirCplusFunction *function = &CIR_ITEMS(run->code->program->functions)[frame->function];
    return (uint64_t)(run->stack - run->machine->stack) + frame->base + function->frame_slots;
}

// Moves the start of a new run past this one's last frame. Few calls to the host begin a run, so
// this waits until one does.
static void cover_frames(const CirCplusRun *run)
{
    CirCplusMachine *machine = run->machine;
    const uint64_t end = frame_end(run, &run->frames[run->frame_count - 1]);
    machine->slots_in_use = (uint32_t)CIR_MIN(end, machine->stack_slots);
    machine->frames_in_use = (uint32_t)(run->frames - machine->frames) + run->frame_count;
}

bool cir_cplus_run_begin(CirCplusRun *run, uint32_t slot_count, uint32_t frame_count)
{
    CirCplusMachine *machine = run->machine;
    if (machine->run != NULL && machine->run->is_executing) {
        cover_frames(machine->run);
    }

    const uint64_t depth = (uint64_t)machine->frames_in_use + CIR_MAX(frame_count, 1);
    const uint64_t end = (uint64_t)machine->slots_in_use + slot_count;
    run->frame_count = 0;
    run->is_executing = false;

    if (machine->run_count == CIR_CPLUS_MAX_NESTED_RUNS) {
        return refuse(run, CIR_CPLUS_FAULT_NESTING);
    }
    if (depth > machine->limits.max_depth) {
        return refuse(run, CIR_CPLUS_FAULT_DEPTH);
    }
    if (end > slots_allowed(&machine->limits, (uint32_t)depth)) {
        return refuse(run, CIR_CPLUS_FAULT_STACK);
    }

    if (machine->run == NULL) {
        machine->budget = machine->limits.budget == 0 ? INT64_MAX : machine->limits.budget;
    }

    run->outer = machine->run;
    run->stack = machine->stack + machine->slots_in_use;
    run->frames = machine->frames + machine->frames_in_use;
    run->frame_count = frame_count;

    machine->run = run;
    machine->run_count++;
    machine->slots_in_use = (uint32_t)end;
    machine->frames_in_use = (uint32_t)depth;
    return true;
}

void cir_cplus_run_end(CirCplusRun *run)
{
    CirCplusMachine *machine = run->machine;
    machine->run = run->outer;
    machine->run_count--;
    machine->slots_in_use = (uint32_t)(run->stack - machine->stack);
    machine->frames_in_use = (uint32_t)(run->frames - machine->frames);
}

static bool frames_fit(const CirCplusRun *run)
{
    const CirCplusMachine *machine = run->machine;
    const uint32_t outer_depth = (uint32_t)(run->frames - machine->frames);

    for (uint32_t i = 0; i < run->frame_count; i++) {
        const uint64_t allowed = slots_allowed(&machine->limits, outer_depth + i + 1);
        if (frame_end(run, &run->frames[i]) > allowed) {
            return false;
        }
    }
    return true;
}

static const CirCplusNative *native_code(const CirCplusRun *run)
{
    return run->machine->watcher == NULL ? run->code->native : NULL;
}

static CirCplusOutcome conclude(CirCplusRun *run, CirCplusOutcome outcome)
{
    const CirCplusWatcher *watcher = run->machine->watcher;
    if (outcome == CIR_CPLUS_FAULTED && watcher != NULL && watcher->at_fault != NULL) {
        // The watcher may run scripts of its own, which may fault too.
        const CirError fault = run->machine->fault;
        watcher->at_fault(watcher->data, run);
        run->machine->fault = fault;
    }

    run->is_executing = false;
    return outcome;
}

CirCplusOutcome cir_cplus_run_call(CirCplusRun *run, uint32_t function)
{
    const uint32_t first = CIR_ITEMS(run->code->program->functions)[function].code.first;
    run->frames[0] = (CirCplusFrame){.function = function, .instruction = first};
    run->frame_count = 1;
    if (!frames_fit(run)) {
        return cir_cplus_raise(run, CIR_CPLUS_FAULT_STACK, 0);
    }

    run->is_executing = true;
    const CirCplusNative *native = native_code(run);
    if (native != NULL) {
        return conclude(run, native->call(run, function));
    }
    return conclude(run, cir_cplus_interpret(run, first));
}

CirCplusOutcome cir_cplus_run_resume(CirCplusRun *run)
{
    if (!frames_fit(run)) {
        return cir_cplus_raise(run, CIR_CPLUS_FAULT_STACK, 0);
    }

    run->is_executing = true;
    const CirCplusNative *native = native_code(run);
    if (native != NULL) {
        return conclude(run, native->resume(run));
    }

    const uint32_t pause = run->frames[run->frame_count - 1].instruction;
    return conclude(run, cir_cplus_interpret(run, pause + 1));
}

bool cir_cplus_call_out(CirCplusRun *run, uint32_t import, CirCplusSlot *arguments)
{
    const CirCplusImport *called = &CIR_ITEMS(run->code->program->imports)[import];
    const CirCplusType *types = CIR_ITEMS(called->arguments);

    CirCplusSlot *argument = arguments;
    for (uint32_t i = 0; i < called->arguments.count; i++) {
        if (types[i].kind == CIR_CPLUS_STRING) {
            ((char *)argument)[CIR_CPLUS_MAX_STRING_BYTES] = '\0';
        }
        argument += cir_cplus_kind_slots(types[i].kind);
    }
    return run->machine->host.call_out(run, import, arguments);
}
