// cirrate/view_call.h: what a modifier's `prepare` may see and do, before a view is drawn.
//
//     static void prepare_heights(CirViewCall *call)
//     {
//         const Heights *own = call->modifier;
//         float *heights = cir_view_upload(call, &own->output, 256 * sizeof(float));
//         ... write all 256, unless it is NULL ...
//     }
//
// Hooks run in the config's order, for each modifier whose branches are on. Where a function takes
// a resource, pass a word that `declare` gave to cir_graph_use.
//
// Threads: one hook at a time, in a job that runs beside the next ticks. Touch nothing of the game.
#pragma once

#include "cirrate/schema.h"

typedef struct CirViewCall {
    const void *modifier; // Its value in the config.
    void *state;          // `state_size` bytes, zero at first. NULL if that size is 0.
    uint32_t width;       // Of the view, in pixels.
    uint32_t height;
    uint32_t frame_number;
    uint32_t view_id;      // Tells apart the instances of all viewports.
    uint32_t view_count;   // In this frame.
    bool is_captured;      // For a screenshot, so nothing should be left for a later frame.
    bool draws_to_texture; // In place of the screen.

    // For the engine's own modifiers.
    struct CirHeap *heap;
    struct CirJobs *jobs;
    struct CirDevice *device;
    const struct CirScene *scene;
    const struct CirSceneCamera *camera;
    const struct CirFrustum *frustum;
    struct CirViewValues *values;
    struct CirViewLights *lights;
    struct CirSubViews *sub_views;

    // For the functions below. The modifier's passes are a run of the graph's.
    struct CirHooks *hooks;
    uint32_t first_pass;
    uint32_t pass_count;
} CirViewCall;

// The value of a setting in this view: a bool is 0 or 1. Zero if the config has no such setting.
CirVec4 cir_view_setting(const CirViewCall *call, CirName name);

// Leaves one of the modifier's passes out of this view. They count from 0, as they were declared.
// What it would have written stays as it was; and what nothing has written reads as zero, or as
// the far plane, and has no memory.
void cir_view_skip(const CirViewCall *call, uint32_t pass);
void cir_view_skip_all(const CirViewCall *call);

// Of a pass that draws to each layer of an array, leaves out those with a bit in `layers`.
void cir_view_skip_layers(const CirViewCall *call, uint32_t pass, uint32_t layers);

typedef struct CirViewResource {
    uint32_t width; // Of the mip level that the word names; 1 for a buffer.
    uint32_t height;
    uint32_t layer_count;
    uint32_t mip_count;
    uint32_t texel_size; // In bytes; 0 for a storage buffer.
    size_t size;         // The bytes in a buffer, or in one layer of that level.
    bool has_contents;   // It is kept, and holds what an earlier view left in it.
} CirViewResource;

CirViewResource cir_view_resource(const CirViewCall *call, const CirWord *resource);

// Memory to fill, which goes into a resource that was declared as CIR_GRAPH_UPLOAD: the first
// `size` bytes of a buffer, or all of one image. Write it, from any thread, and never read it. NULL
// after reporting that it does not fit. An upload pass that is given nothing is left out.
void *cir_view_upload(const CirViewCall *call, const CirWord *resource, size_t size);
