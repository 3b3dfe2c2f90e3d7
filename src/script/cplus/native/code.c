// Plain functions call each other as C does. Thread functions never do: each gives way at a site,
// and the loop here makes the call or the pause. So a thread's whole state is in its frames, in the
// interpreter's own form, whenever it waits.
#include "script/cplus/native/code.h"

#include <math.h>

#include "platform/thread_stack.h"
#include "script/cplus/vm/faults.h"
#include "script/cplus/vm/interpreter.h"

_Static_assert(sizeof(CirNativeSlot) == sizeof(CirCplusSlot), "they share the stack");
_Static_assert(sizeof(CirNativeCall) == sizeof(CirCplusFrame) &&
                   offsetof(CirNativeCall, instruction) == offsetof(CirCplusFrame, instruction),
               "they share the frames");

enum {
    // Scripts' calls may take this part of the C stack. The rest is for what they call in turn.
    C_STACK_SHARE = 4,

    LOWEST_BUDGET = CIR_NATIVE_FAULTED / 2,
};

typedef struct Turn {
    CirNativeRun shared;
    CirCplusRun *run;
    bool is_fault_worded; // By the host or the interpreter, which has also set the run's frames.
} Turn;

static const CirCplusFunction *function_at(const CirCplusRun *run, uint32_t function)
{
    return &CIR_ITEMS(run->code->program->functions)[function];
}

static const CirCplusInstruction *instruction_of(const CirCplusRun *run, const CirCplusFrame *frame)
{
    return &CIR_ITEMS(run->code->program->instructions)[frame->instruction];
}

// The host may leave it below 0, which is no fault until the next step.
static int64_t budget_left(const CirCplusMachine *machine)
{
    return CIR_MAX(machine->budget, LOWEST_BUDGET);
}

static CirCplusFrame *complete_frame(const CirCplusRun *run, CirNativeCall *call,
                                     const CirNativeSlot *slots, uint32_t function)
{
    CirCplusFrame *frame = (CirCplusFrame *)call;
    frame->function = function;
    frame->base = (uint32_t)((const CirCplusSlot *)slots - run->stack);
    return frame;
}

static int64_t call_host(CirNativeRun *shared, int64_t budget, CirNativeCall *call,
                         CirNativeSlot *slots, uint32_t function)
{
    Turn *turn = (Turn *)shared;
    CirCplusRun *run = turn->run;
    const CirCplusFrame *frame = complete_frame(run, call, slots, function);
    run->frame_count = (uint32_t)(frame - run->frames) + 1;
    run->machine->budget = budget;

    const CirCplusInstruction *instruction = instruction_of(run, frame);
    CirCplusSlot *arguments = (CirCplusSlot *)slots + instruction->c.bits;
    const bool is_done = instruction->operation == CIR_OP_START
                             ? run->machine->host.start(run, instruction->b.bits, arguments)
                             : cir_cplus_call_out(run, instruction->b.bits, arguments);
    turn->is_fault_worded = !is_done;
    return is_done ? budget_left(run->machine) : CIR_NATIVE_FAULTED;
}

// The interpreter stops when a run's first frame returns, so for now this call is the first.
static int64_t interpret(CirNativeRun *shared, int64_t budget, CirNativeCall *call,
                         CirNativeSlot *slots, uint32_t function)
{
    Turn *turn = (Turn *)shared;
    CirCplusRun *run = turn->run;
    CirCplusFrame *const frames = run->frames;
    run->frames = complete_frame(run, call, slots, function);
    run->frame_count = 1;
    run->machine->budget = budget;

    const uint32_t first = function_at(run, function)->code.first;
    turn->is_fault_worded = cir_cplus_interpret(run, first) == CIR_CPLUS_FAULTED;
    run->frame_count += (uint32_t)(run->frames - frames);
    run->frames = frames;
    return turn->is_fault_worded ? CIR_NATIVE_FAULTED : budget_left(run->machine);
}

static const CirNativeEngine engine = {call_host, interpret, sinf,  cosf, atan2f, tanf,
                                       asinf,     acosf,     atanf, expf, logf,   powf};

static CirCplusFrame callee_frame(const CirCplusRun *run, const CirCplusFrame *caller)
{
    const CirCplusInstruction *call = instruction_of(run, caller);
    return (CirCplusFrame){.function = call->b.bits, .base = caller->base + call->c.bits};
}

static CirCplusOutcome finish_fault(const Turn *turn)
{
    static const CirCplusFault faults[CIR_NATIVE_FAULT_KINDS] = {
        [CIR_NATIVE_FAULT_INDEX] = CIR_CPLUS_FAULT_INDEX,
        [CIR_NATIVE_FAULT_DIVISION] = CIR_CPLUS_FAULT_DIVISION,
        [CIR_NATIVE_FAULT_DEPTH] = CIR_CPLUS_FAULT_DEPTH,
        [CIR_NATIVE_FAULT_STACK] = CIR_CPLUS_FAULT_STACK,
        [CIR_NATIVE_FAULT_BUDGET] = CIR_CPLUS_FAULT_BUDGET,
        [CIR_NATIVE_FAULT_ADDRESS] = CIR_CPLUS_FAULT_ADDRESS,
        [CIR_NATIVE_FAULT_STRING] = CIR_CPLUS_FAULT_STRING,
    };
    const CirNativeRun *shared = &turn->shared;
    CirCplusRun *run = turn->run;

    if (!turn->is_fault_worded) {
        CirCplusFrame *last = (CirCplusFrame *)shared->last_call;
        last->instruction = shared->fault / CIR_NATIVE_FAULT_KINDS;
        run->frame_count = (uint32_t)(last - run->frames) + 1;
        run->machine->budget = shared->budget;
        cir_cplus_raise(run, faults[shared->fault % CIR_NATIVE_FAULT_KINDS], shared->bad_index);
    }

    for (uint32_t i = 1; i < run->frame_count; i++) {
        const CirCplusFrame called = callee_frame(run, &run->frames[i - 1]);
        run->frames[i].function = called.function;
        run->frames[i].base = called.base;
    }
    return CIR_CPLUS_FAULTED;
}

static Turn begin_turn(CirCplusRun *run, uintptr_t c_stack_floor)
{
    const CirCplusMachine *machine = run->machine;
    const CirNativeRun shared = {
        .deepest_call = (const CirNativeCall *)&machine->frames[machine->limits.max_depth - 1],
        .c_stack_floor = c_stack_floor,
        .engine = &engine,
        .globals = (CirNativeSlot *)run->globals,
        .stack = (CirNativeSlot *)run->stack,
        .stack_limit = (CirNativeSlot *)machine->stack + machine->limits.stack_limit,
        .stack_end = (CirNativeSlot *)machine->stack + machine->stack_slots,
        .global_slots = run->code->program->global_slots,
        .self = {(int32_t)run->self.index, (int32_t)run->self.generation},
        .tick_seconds = run->tick_seconds,
    };
    return (Turn){shared, run};
}

// Runs the last frame, and then those that it calls or returns to.
static CirCplusOutcome take_turn(Turn *turn, const CirNativeScript *script, int32_t from)
{
    CirCplusRun *run = turn->run;
    CirCplusFrame *frame = &run->frames[run->frame_count - 1];
    int64_t budget = budget_left(run->machine);

    for (;;) {
        CirNativeSlot *slots = turn->shared.stack + frame->base;
        CirNativeEntry *entry = script->entries[frame->function];
        turn->shared.is_at_site = false;
        budget = entry(&turn->shared, budget, (CirNativeCall *)frame, slots, from);
        if (budget == CIR_NATIVE_FAULTED) {
            return finish_fault(turn);
        }

        const bool has_returned = !turn->shared.is_at_site;
        if (has_returned && frame > run->frames) {
            frame--;
            from = (int32_t)frame->instruction;
        } else if (!has_returned && instruction_of(run, frame)->operation == CIR_OP_CALL_THREAD) {
            frame[1] = callee_frame(run, frame);
            frame++;
            from = CIR_NATIVE_FROM_START;
        } else {
            break;
        }
    }

    run->machine->budget = budget;
    run->frame_count = (uint32_t)(frame - run->frames) + 1;
    if (!turn->shared.is_at_site) {
        return CIR_CPLUS_RETURNED;
    }
    run->is_yield = instruction_of(run, frame)->operation == CIR_OP_YIELD;
    run->wait_seconds = run->is_yield ? 0 : turn->shared.wait_seconds;
    return CIR_CPLUS_PAUSED;
}

static CirCplusOutcome run_from(CirCplusRun *run, int32_t from, uint32_t next_instruction)
{
    // Whoever loaded it owns it: the machine has it as const only because it reads no more.
    CirCplusNativeCode *native = (CirCplusNativeCode *)run->code->native;
    const uint32_t function = run->frames[run->frame_count - 1].function;
    const CirThreadStack c_stack = cir_thread_stack();
    const uintptr_t c_stack_floor = c_stack.top - c_stack.size / C_STACK_SHARE;

    if (!cir_cplus_native_fits(native, run->code->program) ||
        native->script->entries[function] == NULL ||
        (uintptr_t)__builtin_frame_address(0) < c_stack_floor) {
        return cir_cplus_interpret(run, next_instruction);
    }

    native->run_count++;
    Turn turn = begin_turn(run, c_stack_floor);
    return take_turn(&turn, native->script, from);
}

static CirCplusOutcome call(CirCplusRun *run, uint32_t function)
{
    return run_from(run, CIR_NATIVE_FROM_START, function_at(run, function)->code.first);
}

static CirCplusOutcome resume(CirCplusRun *run)
{
    const uint32_t pause = run->frames[run->frame_count - 1].instruction;
    return run_from(run, (int32_t)pause, pause + 1);
}

bool cir_cplus_native_load(CirCplusNativeCode *native, const void *bytes, size_t size,
                           CirError *error)
{
    cir_cplus_native_unload(native);
    native->hook = (CirCplusNative){call, resume};
    if (!cir_memory_library_open(&native->library, bytes, size, error)) {
        return false;
    }

    native->script = cir_library_variable(native->library.library, "cir_native_script");
    if (native->script == NULL || native->script->abi_version != CIR_NATIVE_ABI_VERSION) {
        cir_cplus_native_unload(native);
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                        "the native code was not built for this version of Cirrate");
    }
    return true;
}

void cir_cplus_native_unload(CirCplusNativeCode *native)
{
    native->script = NULL;
    cir_memory_library_close(&native->library);
}
