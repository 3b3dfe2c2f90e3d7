// render/graph/schedule.h: what a graph does in one frame, for one setting of its switches.
//
// Passes whose results nothing uses are left out. For the rest, the order of reads and writes gives
// the barriers, and what each target loads and stores.
#pragma once

#include "render/graph/graph.h"

// What becomes of one CirGraphUse.
typedef struct CirStepUse {
    CirGpuState state;
    bool needs_barrier;
    bool is_first;   // The first use of its resource in the frame.
    CirGpuLoad load; // For an output of compute, CLEAR is a command of its own.
    CirGpuStore store;
} CirStepUse;

typedef struct CirStep {
    uint32_t pass;

    // It has the targets of the step before, and draws in the same GPU pass. The barriers of all
    // the steps in such a run come before the first.
    bool continues;
    CirStepUse uses[CIR_GRAPH_MAX_USES];
} CirStep;

typedef struct CirSchedule {
    CirSwitches switches;
    uint32_t canvas_parts; // The caller sets bit N while the CirCanvasPart N has quads.
    CirStep *steps;        // The caller gives room for every pass of the graph.
    uint32_t step_count;
    bool runs[CIR_GRAPH_MAX_PASSES];
} CirSchedule;

// The switches must have passed cir_graph_check_switches.
void cir_schedule_make(CirSchedule *schedule, const CirGraph *graph, CirSwitches switches);
