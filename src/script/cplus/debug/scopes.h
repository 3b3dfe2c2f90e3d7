// script/cplus/debug/scopes.h: a frame's variables, and their parts, as branches.
#pragma once

#include "script/cplus/debug/side.h"

// Where to find a frame. A waiting thread's memory is at hand only while it is visited.
typedef struct CirCplusDebugFrame {
    CirCplusDebug *debug;
    const CirCplusRun *run; // NULL: it is a frame of `thread`, which is waiting.
    uint64_t thread;
    uint32_t index; // From the outermost.
} CirCplusDebugFrame;

CirDebugBranch cir_cplus_debug_scopes(CirCplusDebugFrame frame);
