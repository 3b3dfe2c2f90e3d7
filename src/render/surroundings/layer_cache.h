// render/surroundings/layer_cache.h: shares out the layers of a kept array among pictures that take
// several steps to make, and spreads those steps over frames.
//
//     const uint32_t layer = cir_layer_cache_claim(cache, key, signature, frame);
//     const CirLayerWork work = cir_layer_cache_plan(cache, &(CirLayerBudget){...});
//     ... do step N for the layers in cir_layer_work_at(&work, N) ...
//
// A picture that is new is made in one frame. One that is out of date stays in use while it is made
// again, a few steps in each frame. Zero, with a `layer_count`, is empty. It needs no device.
#pragma once

#include "cirrate/types.h"

enum {
    CIR_MAX_CACHED_LAYERS = 32,
    CIR_NO_LAYER = CIR_MAX_CACHED_LAYERS,
};

typedef struct CirCachedLayer {
    uint64_t key;
    uint64_t wanted_signature;
    uint64_t signature; // Of what it holds, or is being filled with.
    uint32_t used_frame;
    uint32_t started_frame;
    uint32_t next_step; // 0 unless it is part made.
    bool is_taken;
    bool is_filled;
} CirCachedLayer;

typedef struct CirLayerCache {
    CirCachedLayer layers[CIR_MAX_CACHED_LAYERS];
    uint32_t layer_count;

    // What the views of one frame have done between them.
    uint32_t frame;
    uint32_t spent_steps;
    bool has_filled;
} CirLayerCache;

// `key` says whose picture it is, and `signature` changes when it is out of date. The layer that
// has been unused for longest is given up. CIR_NO_LAYER if this frame has claimed them all.
uint32_t cir_layer_cache_claim(CirLayerCache *cache, uint64_t key, uint64_t signature,
                               uint32_t frame);

typedef struct CirLayerBudget {
    uint32_t claimed; // A bit for each layer that this view has claimed.
    uint32_t frame;
    uint32_t step_count; // In one picture.
    uint32_t steps_per_frame;
    bool is_urgent; // Nothing may be left for a later frame.
} CirLayerBudget;

// Each layer takes the steps from `first` to just before `end`.
typedef struct CirLayerWork {
    uint32_t first[CIR_MAX_CACHED_LAYERS];
    uint32_t end[CIR_MAX_CACHED_LAYERS];
} CirLayerWork;

// The cache counts the work as done. At most one new picture is made in a frame.
CirLayerWork cir_layer_cache_plan(CirLayerCache *cache, const CirLayerBudget *budget);

// A bit for each layer that takes this step.
uint32_t cir_layer_work_at(const CirLayerWork *work, uint32_t step);
