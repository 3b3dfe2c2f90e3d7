// render/graph/schedule.h: what a graph does in one view, for one setting of its switches.
//
// Passes whose results nothing uses are left out. For the rest, the order of reads and writes gives
// the state that each use needs, which steps share a GPU pass, and what each target stores.
#pragma once

#include "render/graph/graph.h"

// What becomes of one CirGraphUse.
typedef struct CirStepUse {
    CirGpuState state;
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
    bool skips[CIR_GRAPH_MAX_PASSES];              // The caller sets those that have nothing to do.
    uint32_t skipped_layers[CIR_GRAPH_MAX_PASSES]; // And a bit for each layer that is left alone.
} CirSchedule;

// The switches must have passed cir_graph_check_switches.
void cir_schedule_make(CirSchedule *schedule, const CirGraph *graph, CirSwitches switches);

// The step after the run that `step` is in.
uint32_t cir_schedule_end_of_run(const CirSchedule *schedule, uint32_t step);
