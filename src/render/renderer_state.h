// render/renderer_state.h: shared by renderer.c, which loads, and frame.c, which draws.
#pragma once

#include "render/device/procedurals.h"
#include "render/dynamic/meshes.h"
#include "render/overlay.h"
#include "render/renderer.h"
#include "render/sheets.h"
#include "render/view/lights.h"
#include "render/view/recorder.h"
#include "render/views.h"

struct CirRenderer {
    CirRendererDesc desc;
    CirDevice device;
    CirMap materials;
    CirProcedurals procedurals;
    CirDynamicMeshes dynamic_meshes;

    CirResource *config;
    uint32_t config_version; // The last that was made into a candidate.
    CirSetup *setup;         // The last good one.
    CirSetup *candidate;     // Takes its place once every pass of it is built.
    uint64_t refused_hash;   // Of the materials, when they last failed to move to the candidate.
    bool waits_for_programs;
    bool awaits_config; // Its newest version has not been adopted.
    CirOverlay overlay;
    CirDeviceCanvas canvas;

    CirViews views;
    CirLayout layout;
    CirSheets sheets;
    CirViewLights lights;
    CirMeshMemory mesh_memory;
    CirViewMeshes meshes;
    CirViewPlan plan;
    CirUploads uploads;
    uint32_t frame_number;
    bool has_warned_of_lights;
};

// Builds the passes again if the scene has a feature that none had before.
void cir_renderer_follow_features(CirRenderer *renderer, const CirScene *scene);
