// render/chart/chart.h: one viewport's frame at one size, for `cirrate graph` and the tools.
//
// Ownership: a chart lives in the arena, and points into the setup.
#pragma once

#include "render/layout.h"

typedef enum CirChartStatus {
    CIR_CHART_RUNS,
    CIR_CHART_CULLED, // Nothing uses what it writes.
    CIR_CHART_OFF,
} CirChartStatus;

typedef struct CirChartPass {
    const CirGraphPass *source;
    uint32_t index; // In the graph.
    CirChartStatus status;
    bool continues;    // In the GPU pass of the last one that runs.
    bool is_idle;      // It was left out since it had nothing to do.
    const char *needs; // If it is off: the conditions that do not hold.
} CirChartPass;

typedef struct CirChartResource {
    uint32_t index; // In the graph.
    const char *name;
    const char *lifetime; // "screen", "view", "viewport" or "shared".
    bool is_buffer;
    bool is_kept;
    CirGpuTextureDesc texture;
    uint64_t size; // 0 if it has no memory.

    bool is_in_heap;
    uint64_t offset;
    uint32_t first_pass; // Of the graph: it holds its memory from this one to that.
    uint32_t last_pass;
} CirChartResource;

typedef struct CirChart {
    const CirGraph *graph;
    uint32_t width;
    uint32_t height;
    const char *changes; // The variables that were set, as text.

    // A step that is declared for several sets of resources is listed once.
    CirChartPass passes[CIR_GRAPH_MAX_PASSES];
    uint32_t pass_count;
    uint32_t counts[CIR_CHART_OFF + 1]; // By status.

    // Those that a pass which is on uses, in the order of their first use.
    CirChartResource resources[CIR_GRAPH_MAX_RESOURCES];
    uint32_t resource_count;

    uint64_t heap_size;
    uint64_t kept_size;
    uint64_t total_size;
    uint64_t saved_size; // What more it would be, if nothing shared memory.
} CirChart;

typedef struct CirChartDesc {
    CirArena *arena;
    CirDevice *device;
    CirSetup *setup;
    CirVariables *variables; // With text pending for each --set.
    CirViewportSetup *viewport;
    uint32_t width;
    uint32_t height;
    const CirPlacedView *drawn; // A view that has been drawn, to chart as it was. May be NULL.
} CirChartDesc;

// Unless the view has been drawn, schedules it and makes its targets. NULL after reporting what is
// wrong.
const CirChart *cir_chart_make(const CirChartDesc *desc);

// "meshes", "draw", "compute" or "transfer".
const char *cir_chart_kind(const CirGraphPass *pass);

void cir_chart_write_json(const CirChart *chart, CirBuffer *text);
