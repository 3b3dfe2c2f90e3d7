// render/renderer_state.h: shared by renderer.c, which loads, frame_start.c, which copies what a
// frame needs, and frame.c, which draws it.
#pragma once

#include "render/baked/bakes.h"
#include "render/decals/models.h"
#include "render/device/procedurals.h"
#include "render/dynamic/meshes.h"
#include "render/overlay.h"
#include "render/poses/poses.h"
#include "render/renderer.h"
#include "render/sheets.h"
#include "render/view/lights.h"
#include "render/view/recorder.h"
#include "render/views.h"

// What the main thread has copied for the job that draws, besides the layout and the canvas.
typedef struct CirFrame {
    CirGpuFrame gpu;
    CirStorage back_buffer;
    float lod_threshold;
    bool uses_visibility;
    bool freezes_visibility;
    CIR_ARRAY(CirVec4) setting_rows;     // Every setting of the first view, then of the next.
    CIR_ARRAY(CirName) setting_textures; // Likewise.
    CirError failure;                    // Of the device.
} CirFrame;

struct CirRenderer {
    CirRendererDesc desc;
    CirDevice device;
    CirMap materials;
    CirProcedurals procedurals;
    CirBakes bakes;
    CirPoses poses;
    CirDynamicMeshes dynamic_meshes;
    CirDecalModels decal_models;

    CirResource *config;
    CirName shown;           // What `debug.show` held then.
    CirSetup *setup;         // The last good one.
    CirSetup *candidate;     // Takes its place once every pass of it is built.
    uint64_t refused_hash;   // Of the materials, when they last failed to move to the candidate.
    uint32_t config_version; // The last that was made into a candidate.
    bool waits_for_programs;
    bool awaits_config; // Its newest version has not been adopted.
    CirOverlay overlay;
    CirDeviceCanvas canvas;

    CirViews views;
    CirFrame frame;
    CirLayout layout;
    CirSheets sheets;
    CirMaps maps;
    CirSight sight;
    CirEye eyes[CIR_MAX_VIEWS]; // That each view's sight was last found from.
    uint32_t known_eyes;        // A bit for each.
    CirViewLights lights;
    CirMeshMemory mesh_memory;
    CirViewMeshes meshes;
    CirViewPlan plan;
    CirUploads uploads[CIR_VIEW_MAX_LISTS];
    uint32_t frame_number;
    bool has_warned_of_lights;
};

// Builds the passes again if any of these scene features is new, and says whether it did.
bool cir_renderer_add_features(CirRenderer *renderer, uint32_t features);

// Builds whatever the passes and materials now lack, and waits for its programs.
void cir_renderer_build_passes(CirRenderer *renderer);

// Puts the settings that were copied for one of the layout's views into the setup.
void cir_renderer_enter_view(CirRenderer *renderer, uint32_t view);

// Culls, records and submits the frame that has been started. A CirRangeFunction of one item, whose
// context is the renderer.
void cir_renderer_draw_frame(void *context, uint32_t begin, uint32_t end);

extern const CirVariableDesc cir_build_ahead_variable;
extern const CirVariableDesc cir_overlap_variable;
