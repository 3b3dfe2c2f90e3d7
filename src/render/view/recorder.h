// render/view/recorder.h: records the commands of one view, from its plan and its batches.
//
//     if (cir_recorder_prepare(&recorder, &view)) { // Hooks, the schedule, and the targets.
//         ... cull and batch ...
//         cir_recorder_run(&recorder);
//     }
#pragma once

#include "render/canvas/canvas.h"
#include "render/view/plan.h"
#include "render/view/view_meshes.h"

// A recorder's working memory. Zero is empty, and it keeps its memory from view to view.
typedef struct CirUploads {
    CIR_ARRAY(CirVec4) rows; // Its own copy of the view's table.
    CirMap indices;          // Of the uniform blocks filled so far. Materials share them.
    CIR_ARRAY(CirGpuRange) ranges;
} CirUploads;

enum {
    CIR_VIEW_MAX_LISTS = 8
};

// A place in a view at which one list of commands may end and the next begin.
typedef struct CirCut {
    uint32_t step;
    uint32_t draw; // 0: before the step, which begins a run. Else before this one of its meshes.
} CirCut;

typedef struct CirRecorder {
    CirDevice *device;
    CirJobs *jobs;
    CirGpuCommands *commands;
    CirSetup *setup;
    CirViewportSetup *viewport;
    CirViewTargets targets;
    CirViewPlan *plan;
    const CirViewMeshes *meshes;
    CirUploads *uploads; // CIR_VIEW_MAX_LISTS of them.
    CirDeviceCanvas *canvas;

    // Of the stretch that is being recorded.
    CirCut first;
    CirCut end;
    bool lacks_memory;

    // Of the pass that is being recorded.
    const CirPlannedUse *uses;
    CirViewValues *values; // In `uploads`.
    uint64_t values_key;   // Whoever alters values, other than the target's, gives this a new one.
    CirGpuRange canvas_quads;
    CirGpuTexture canvas_image;
    CirGpuRange baked_instances;
    const CirLiveBake *bake; // Of the meshes that are being drawn. May be NULL.
    CirGpuRange poses;
    CirGpuBuffer rig; // Of the model that is being drawn, if it has a pose.
} CirRecorder;

// `view` has what the hooks are to see. False after reporting that the view cannot be drawn.
bool cir_recorder_prepare(CirRecorder *recorder, const CirViewCall *view);

// Plans the view, and records all of it. Jobs record a large one into further lists of the frame;
// `commands` is then the last of those, and whatever follows the view must go there.
void cir_recorder_run(CirRecorder *recorder);

void cir_uploads_free(CirUploads *uploads, CirHeap *heap);

// For this folder alone.

// Records from `first` to `end` of a view that has been planned. It changes only the recorder, its
// commands and its first uploads, and what the canvas notes as drawn. So copies of a recorder that
// have their own can record at once.
void cir_recorder_record(CirRecorder *recorder);

// Whether a cut may fall among the step's draws.
bool cir_recorder_can_cut(const CirRecorder *recorder, uint32_t step);

// Inside a GPU pass. Draws those of the step's meshes that are between `first` and `end`.
void cir_recorder_draw_meshes(CirRecorder *recorder, uint32_t step);

// Outside one: it begins its own, like `desc`.
void cir_recorder_draw_sub_views(CirRecorder *recorder, uint32_t pass, const CirGpuPassDesc *desc);

// Binds all but the pipeline. False if memory runs out.
bool cir_recorder_bind(CirRecorder *recorder, const CirTechnique *technique);

void cir_record_transfer(const CirRecorder *recorder, const CirGraphPass *pass);
void cir_record_clear(CirGpuCommands *commands, CirGpuTexture texture, CirGpuBuffer buffer,
                      CirGpuPart part, CirVec4 value);

// For a target that an earlier GPU pass of the same step has drawn to: keeps it, and waits for
// that.
void cir_record_resume_target(CirGpuCommands *commands, CirGpuAttachment *target, bool is_color);
