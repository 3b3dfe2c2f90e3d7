// render/view/recorder.h: records the commands of one view, from its plan and its batches.
//
//     if (cir_recorder_prepare(&recorder, &view)) { // Hooks, the schedule, and the targets.
//         ... cull and batch ...
//         cir_recorder_run(&recorder);
//     }
#pragma once

#include "render/view/canvas.h"
#include "render/view/plan.h"
#include "render/view/view_meshes.h"

// A recorder's working memory. Zero is empty, and it keeps its memory from view to view.
typedef struct CirUploads {
    CIR_ARRAY(CirVec4) rows; // Its own copy of the view's table.
    CirMap indices;          // Of the uniform blocks filled so far. Materials share them.
    CIR_ARRAY(CirGpuRange) ranges;
} CirUploads;

typedef struct CirRecorder {
    CirDevice *device;
    CirGpuCommands *commands;
    CirSetup *setup;
    CirViewportSetup *viewport;
    CirViewTargets targets;
    CirViewPlan *plan;
    const CirViewMeshes *meshes;
    CirUploads *uploads;
    CirDeviceCanvas *canvas;

    // Of the pass that is being recorded.
    const CirPlannedUse *uses;
    CirViewValues *values; // In `uploads`.
    uint64_t values_key;   // Whoever alters values, other than the target's, gives this a new one.
    CirGpuRange canvas_quads;
} CirRecorder;

// `view` has what the hooks are to see. False after reporting that the view cannot be drawn.
bool cir_recorder_prepare(CirRecorder *recorder, const CirViewCall *view);

// Plans the view, and records all of it.
void cir_recorder_run(CirRecorder *recorder);

// Records the steps [first, end) of a view that has been planned; they must be whole runs. It
// changes only the recorder, its commands and its uploads, and what the canvas notes as drawn. So
// copies of a recorder that have their own can record at once.
void cir_recorder_record(CirRecorder *recorder, uint32_t first, uint32_t end);

void cir_uploads_free(CirUploads *uploads, CirHeap *heap);

// For this folder alone.

// Inside a GPU pass.
void cir_recorder_draw_meshes(CirRecorder *recorder, uint32_t pass);

// Outside one: it begins its own, like `desc`.
void cir_recorder_draw_sub_views(CirRecorder *recorder, uint32_t pass, const CirGpuPassDesc *desc);

// Binds all but the pipeline. False if memory runs out.
bool cir_recorder_bind(CirRecorder *recorder, const CirTechnique *technique);

void cir_record_transfer(const CirRecorder *recorder, const CirGraphPass *pass);
void cir_record_clear(CirGpuCommands *commands, CirGpuTexture texture, CirGpuBuffer buffer,
                      CirGpuPart part, CirVec4 value);
