// script/cplus/debug/side.h: C+'s side of the debugger. See script/debug/probe.h.
//
// While the probe is on, the machine has a watcher, and so interprets.
#pragma once

#include "script/cplus/threads/runtime.h"
#include "script/debug/probe.h"

// The last statement that a frame has begun.
typedef struct CirCplusTrace {
    const CirCplusProgram *program;
    uint64_t thread;
    uint32_t function;
    uint32_t instruction;
    CirCplusPlace place;
} CirCplusTrace;

// Must stay at its address from joining to leaving.
typedef struct CirCplusDebug {
    CirDebugProbe *probe; // NULL: no engine runs this context.
    CirCplusRuntime *runtime;
    CirCplusWatcher watcher;

    const CirCplusProgram *last_program;
    CirCplusTrace traces[64];                    // By the frame's depth, wrapping round.
    uint64_t moments[CIR_CPLUS_MAX_NESTED_RUNS]; // Of each run's last statement, outermost first.
} CirCplusDebug;

// Each only while nothing is running. Joining accepts no runtime, and leaving one that has not
// joined.
void cir_cplus_debug_join(CirCplusDebug *debug, CirContext *context, CirCplusRuntime *runtime);
void cir_cplus_debug_leave(CirCplusDebug *debug);
