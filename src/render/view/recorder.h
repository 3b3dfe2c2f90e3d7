// render/view/recorder.h: records the commands of one view, from its schedule and its batches.
#pragma once

#include "render/view/canvas.h"
#include "render/view/view_meshes.h"

// The uniform blocks filled so far in a view. Materials that share one upload it once.
typedef struct CirUploads {
    CirMap indices; // By signature.
    CIR_ARRAY(CirGpuRange) ranges;
} CirUploads;

typedef struct CirRecorder {
    CirDevice *device;
    CirGpuCommands *commands;
    CirSetup *setup;
    CirViewportSetup *viewport;
    CirTargets *kept;
    CirStorage *back_buffer; // Shared by the frame's views.
    const CirViewMeshes *meshes;
    CirUploads *uploads;
    CirDeviceCanvas *canvas;
    CirGpuRange canvas_quads; // Of the pass that is being recorded.
} CirRecorder;

// The targets must have been prepared.
void cir_recorder_run(CirRecorder *recorder);

// For this folder alone.

CirStorage *cir_recorder_storage(const CirRecorder *recorder, uint32_t resource);

// Inside a GPU pass.
void cir_recorder_draw_meshes(CirRecorder *recorder, uint32_t pass);

// Binds all but the pipeline. False if memory runs out.
bool cir_recorder_bind(CirRecorder *recorder, const CirTechnique *technique);
