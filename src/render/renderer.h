// render/renderer.h: draws scenes as a render_config says.
//
//     cir_renderer_set_config(renderer, cir_name("game.render_config"));
//     context.views = cir_renderer_views(renderer);
//     ... each frame:
//     cir_renderer_update(renderer, cir_assets_update(assets));
//     ... the game calls cir_render_world ...
//     cir_renderer_start_frame(renderer, &scene, &error);
//     ... the next ticks ...
//     cir_renderer_finish_frame(renderer, &error);
//
// What is wrong with content goes to the diagnostics, and the last good version keeps drawing.
// Ownership: everything in the descriptor outlives the renderer.
//
// Threads: call these from the main one. From a frame's start until it is joined, a job owns the
// renderer's insides, the GPU and the scene. It reads nothing else: no world, asset or variable.
// Each function here that needs what the job owns joins it first, and so must whoever else does.
#pragma once

#include "asset/assets.h"
#include "base/variables.h"
#include "draw/scene.h"
#include "gpu/gpu.h"
#include "jobs/jobs.h"
#include "render/shadows/counts.h"

typedef struct CirRenderer CirRenderer;
typedef struct CirViews CirViews;

typedef struct CirRendererDesc {
    CirHeap *heap;
    const CirRegistry *registry;
    CirDiagnostics *diagnostics;
    CirVariables *variables;
    CirJobs *jobs;
    CirAssets *assets;

    // NULL: nothing is drawn. The config's settings are still declared and the game's views still
    // checked, so that a game behaves the same either way.
    CirGpu *gpu;
} CirRendererDesc;

// Create it before the first cir_assets_update, since it learns of resources from their changes.
CirRenderer *cir_renderer_create(const CirRendererDesc *desc, CirError *error);

// Accepts NULL.
void cir_renderer_destroy(CirRenderer *renderer);

// Starts loading a render_config. The one in use stays until this one is ready to draw.
void cir_renderer_set_config(CirRenderer *renderer, CirName name);

// Takes the result of every cir_assets_update. It uploads what is new, builds its pipelines and
// declares the config's settings as variables. Only what it has been told of is drawn, so update
// after the frame's ticks, which may have loaded something.
void cir_renderer_update(CirRenderer *renderer, CirChanges changes);

// True while it waits for resources that it has asked for. For a frame with nothing missing, repeat
// cir_assets_wait_all and an update until this is false.
bool cir_renderer_is_loading(const CirRenderer *renderer);

// True while a config, a pass or a material has loaded but could not be built.
bool cir_renderer_is_behind(CirRenderer *renderer);

typedef struct CirTargetMemory {
    uint64_t used_bytes;
    uint64_t saved_bytes; // What more it would be, if no targets shared memory.
} CirTargetMemory;

// Of the config's resources, in all viewports.
CirTargetMemory cir_renderer_target_memory(CirRenderer *renderer);

// Where cir_render_world keeps its requests: for CirContext.
CirViews *cir_renderer_views(CirRenderer *renderer);

// Starts loading the images that variables and the views asked for so far give to settings.
// Starting a frame does so too, but then it is too late to wait for them.
void cir_renderer_request_images(CirRenderer *renderer);

// Likewise for a scene's baked light and its maps' visibility. True if some of that is new.
bool cir_renderer_request_bakes(CirRenderer *renderer, const CirScene *scene);

// Begins a GPU frame, draws the views asked for since the last, and ends it. With none, the scene's
// first camera draws to the default viewport; with no camera either, it warns once and looks at the
// origin. With no usable config the frame is black. Last comes the overlay: see overlay.h. Fails
// only if the device does.
//
// It returns once it has copied what it needs, and a job does the rest; unless `render.overlap` is
// off or there is one worker. The frame before must have been finished.
bool cir_renderer_start_frame(CirRenderer *renderer, const CirScene *scene, CirError *error);

// True from the start of a frame until it is joined.
bool cir_renderer_is_drawing(const CirRenderer *renderer);

// Waits until the frame has been submitted, and reports what was wrong with its content. Costs
// nothing if there is none. Accepts NULL.
void cir_renderer_join(CirRenderer *renderer);

// Joins, and fails if the device did in that frame.
bool cir_renderer_finish_frame(CirRenderer *renderer, CirError *error);

// Of the last frame.
CirShadowCounts cir_renderer_shadow_counts(CirRenderer *renderer);

// Its resource type, modifiers and API.
extern const CirModule cir_render_module;
