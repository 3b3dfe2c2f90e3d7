// render/view/plan.h: all that recording a view needs to know of its targets, worked out before.
//
// Planning follows the state of every layer of every mip level through the schedule, and notes the
// barriers, the loads, and the clears of what would otherwise be read before it is written. It is
// the only thing that changes those states, so a plan's runs can be recorded on any thread.
#pragma once

#include "render/view/hooks.h"

typedef struct CirPlannedUse {
    CirGpuTexture texture; // Or a blank, if nothing has written the resource.
    CirGpuBuffer buffer;
    CirGpuPart part; // As it is bound: zero is all.
    bool is_stencil;
    uint32_t width; // Of the part's first level.
    uint32_t height;
    uint32_t mip_count; // In the part.
    uint32_t layer_count;
    CirGpuLoad load;
    CirGpuRange upload;
} CirPlannedUse;

typedef struct CirPlannedClear {
    CirGpuBarrier barrier;
    CirVec4 value;
} CirPlannedClear;

// Where a step's items begin in each list. They end where the next step's begin.
typedef struct CirPlannedStep {
    uint32_t first_use;
    uint32_t first_clear;
    uint32_t first_barrier;
} CirPlannedStep;

// Zero is empty. It keeps its memory from view to view.
typedef struct CirViewPlan {
    CirHooks hooks;
    CirPlannedStep steps[CIR_GRAPH_MAX_PASSES + 1];
    CIR_ARRAY(CirPlannedUse) uses;
    CIR_ARRAY(CirPlannedClear) clears;
    CIR_ARRAY(CirGpuBarrier) barriers;
} CirViewPlan;

// The hooks must have run, and the targets have been prepared. Unless memory runs out, which is
// reported and changes no state, every step must then be recorded.
bool cir_view_plan_make(CirViewPlan *plan, CirDevice *device);

void cir_view_plan_free(CirViewPlan *plan, CirHeap *heap);
