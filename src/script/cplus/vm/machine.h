// script/cplus/vm/machine.h: runs a C+ function until it returns, pauses or faults.
//
// All threads take turns on one stack. A run may start others, through its host, and those lie
// above it. The machine knows nothing of entities or of waiting threads, and never allocates once
// made.
//
// The interpreter and native code keep the same account of a run, so each fault is the same in
// both:
// - A jump that is taken backwards or to itself costs 1 of the budget, as does each kind of call
//   and a START. A CLEAR costs 1 for each whole 16 slots. The host charges for its own work. Going
//   below 0 is a fault, and the instruction then does nothing.
// - A call is a fault if it is deeper than `max_depth`, or if its frame has more than
//   CIR_CPLUS_SMALL_FRAME slots and ends beyond `stack_limit`. The stack has room past that limit
//   for small frames all the way down, so most calls check only their depth. The depth is checked
//   first, then the frame, then the budget.
// - An address is good if its value lies within the globals, or within the machine's `stack_slots`.
#pragma once

#include "base/heap.h"
#include "cirrate/entity.h"
#include "script/cplus/program.h"

enum {
    CIR_CPLUS_SMALL_FRAME = 256,
    CIR_CPLUS_CLEARED_PER_STEP = 16,
    CIR_CPLUS_MAX_DEPTH = 100000,
    CIR_CPLUS_MAX_STACK_LIMIT = 256 << 20,
    CIR_CPLUS_MAX_NESTED_RUNS = 200, // Each takes some of the C stack.
};

typedef struct CirCplusMachine CirCplusMachine;
typedef struct CirCplusRun CirCplusRun;
typedef struct CirCplusNative CirCplusNative;
typedef struct CirCplusLinks CirCplusLinks;

// A program that is ready to run.
typedef struct CirCplusCode {
    const CirCplusProgram *program;
    const CirCplusLinks *links;   // What its imports stand for: see binding/calls.h.
    const CirCplusNative *native; // NULL: interpreted. May change whenever nothing is running.
} CirCplusCode;

// One call that has not returned.
typedef struct CirCplusFrame {
    uint32_t function;
    uint32_t instruction; // Of the program's: the call, pause or fault that it stands at.
    uint32_t base;        // Its slot 0, counted from the run's `stack`.
} CirCplusFrame;

typedef enum CirCplusOutcome {
    CIR_CPLUS_RETURNED, // The result is at the start of `stack`.
    CIR_CPLUS_PAUSED,   // Each of `frames` stands at a site, whose locals are in their slots.
    CIR_CPLUS_FAULTED,  // `frames` is the stack trace, and the machine's `fault` says what it was.
} CirCplusOutcome;

// One call into a script, or one turn of a thread. It lives on its caller's C stack.
struct CirCplusRun {
    CirCplusMachine *machine;
    CirCplusRun *outer; // The run whose call to the host began this one, or NULL.
    const CirCplusCode *code;
    CirCplusSlot *globals; // They stay where they are for as long as the run lasts.
    CirEntity self;
    float tick_seconds;
    void *owner;     // The host's.
    uint64_t thread; // For a debugger: the thread's number, or 0 for a plain call.

    CirCplusSlot *stack;
    CirCplusFrame *frames; // Outermost first.
    uint32_t frame_count;
    bool is_executing; // Then both back ends keep its last frame true at each call to the host.

    bool is_yield; // After a pause: until the next tick, or else for `wait_seconds`.
    float wait_seconds;
};

// Takes the interpreter's place, once the machine has checked that the run's first frames fit.
struct CirCplusNative {
    CirCplusOutcome (*call)(CirCplusRun *run, uint32_t function);
    CirCplusOutcome (*resume)(CirCplusRun *run);
};

// Each gives false after cir_cplus_fault, which ends the run that made the call.
typedef struct CirCplusHost {
    // Leaves any result at the start of `arguments`.
    bool (*call_out)(CirCplusRun *run, uint32_t import, CirCplusSlot *arguments);
    bool (*start)(CirCplusRun *run, uint32_t function, const CirCplusSlot *arguments);
} CirCplusHost;

// While a machine has one it only interprets, and keeps every run's `frames` true at each callback.
typedef struct CirCplusWatcher {
    void (*at_statement)(void *data, CirCplusRun *run);
    void (*at_fault)(void *data, CirCplusRun *run);
    void *data;
} CirCplusWatcher;

typedef struct CirCplusLimits {
    uint32_t max_depth;   // Of calls, in all the runs that are under way.
    uint32_t stack_limit; // In slots.
    int64_t budget;       // For each outermost run, with those inside it. 0: no limit.
} CirCplusLimits;

struct CirCplusMachine {
    CirHeap *heap;
    CirCplusLimits limits;
    CirCplusHost host;
    const CirCplusWatcher *watcher;
    CirCplusRun *run; // The innermost, or NULL.
    uint32_t run_count;
    int64_t budget; // What is left.
    CirError fault;

    CirCplusSlot *stack;
    CirCplusFrame *frames;
    uint32_t stack_slots; // All that there are, with the room past the limit.

    // Where a new run would start, unless the innermost is executing: then its frames say.
    uint32_t slots_in_use;
    uint32_t frames_in_use;
};

bool cir_cplus_machine_create(CirCplusMachine *machine, CirHeap *heap, CirCplusLimits limits,
                              CirCplusHost host, CirError *error);
void cir_cplus_machine_destroy(CirCplusMachine *machine);

// Gives a run, whose `machine`, `code` and `globals` are set, its `stack` and `frames`, with room
// for this many of each. False, with the machine's `fault` set, if there is none or if runs are
// nested too deeply. Otherwise put the arguments or a paused thread there, call one of the next
// two, take what is wanted, and end it.
bool cir_cplus_run_begin(CirCplusRun *run, uint32_t slot_count, uint32_t frame_count);
CirCplusOutcome cir_cplus_run_call(CirCplusRun *run, uint32_t function);
CirCplusOutcome cir_cplus_run_resume(CirCplusRun *run);
void cir_cplus_run_end(CirCplusRun *run);

// For the back ends: the host's `call_out`, once each string argument is sure to have an end.
bool cir_cplus_call_out(CirCplusRun *run, uint32_t import, CirCplusSlot *arguments);

// For the host: says why its call fails. The machine adds the place. Always false.
bool cir_cplus_fault(CirCplusRun *run, CirErrorCode code, const char *format, ...) CIR_PRINTF(3);

// After CIR_CPLUS_FAULTED: the fault, with its position and its stack trace.
void cir_cplus_describe_fault(const CirCplusRun *run, CirError *error);
