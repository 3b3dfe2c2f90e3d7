// render/shadows/store.h: the shadows that have tiles in the atlas, for all views together.
//
// A shadow grows as soon as a view wants it larger, and shrinks only when none has wanted its size
// for a while. One that no view uses keeps its tiles, and what is drawn in them, until another
// needs the room.
//
// Zero has no room: start with cir_shadow_store_reset.
#pragma once

#include "gpu/commands.h"
#include "render/shadows/atlas.h"
#include "render/shadows/pose.h"

enum {
    CIR_SHADOW_STORE_CAPACITY = 192,
    CIR_SHADOW_SHRINK_FRAMES = 60,
};

typedef struct CirShadowFace {
    CirTile tile;            // The same in the atlas and in the cache.
    uint64_t static_hash;    // Of the static casters in the atlas.
    bool is_cached;          // The cache has those casters, and no others.
    bool has_dynamic;        // The atlas has others too.
    CirGpuArea dynamic_area; // Around those.
} CirShadowFace;

// The maps of one light, or one cascade.
typedef struct CirShadow {
    uint64_t key;
    uint32_t face_count; // 0: this place in the store is free.
    CirShadowFace faces[CIR_SHADOW_MAX_FACES];
    uint32_t used_frame;
    uint32_t size_wanted_frame;
    bool was_idle; // No view had used it in this frame or the last.

    bool is_drawn;        // Until it is, its tiles hold anything.
    CirShadowPose pose;   // As it was drawn, which is how it must be read.
    uint32_t drawn_frame; // When it was last found or made up to date.
} CirShadow;

typedef struct CirShadowStore {
    CirAtlas atlas;
    CirShadow shadows[CIR_SHADOW_STORE_CAPACITY];
} CirShadowStore;

typedef struct CirShadowRequest {
    uint64_t key;
    CirShadowShape shape;
    uint32_t size; // Of a tile.
    uint32_t frame;
} CirShadowRequest;

void cir_shadow_store_reset(CirShadowStore *store, uint32_t width, uint32_t height);

// Notes that the cache has lost its contents.
void cir_shadow_store_drop_cache(CirShadowStore *store);

// Finds or makes a shadow, smaller than asked if need be. NULL if there is no room at all. The
// pointer lasts for this frame.
CirShadow *cir_shadow_store_obtain(CirShadowStore *store, const CirShadowRequest *request);

static inline uint32_t cir_shadow_size(const CirShadow *shadow)
{
    return shadow->faces[0].tile.size;
}
