// render/baked/bakes.h: the baked light of every world, and what each mesh gets of it.
//
//     cir_bakes_want(&bakes, device, scene);             // Starts loading.
//     cir_bakes_follow(&bakes, device, scene, commands); // As the frame starts.
//     cir_bakes_light_mesh(&bakes, scene, mesh, model);  // For each instance that is drawn.
//
// A mesh takes its light from its place in a lightmap. One that has none takes it from the probes
// around it; or, while a bake has yet to arrive, from a flat light; or else from the sky.
//
// Zero is empty. Threads: the first two are for the main thread; the queries are for any.
#pragma once

#include "render/baked/bake.h"

// One `baked_light`. Several may share a bake.
typedef struct CirPlacedBake {
    const CirLiveBake *bake;
    uint32_t world_slot;
    uint32_t number;      // As the scene's `slot_bakes` has it.
    CirAffine from_world; // To the bake's space.
} CirPlacedBake;

typedef struct CirLightmapPlace {
    const CirLiveBake *bake; // NULL: it has no place.
    CirVec4 rect;
} CirLightmapPlace;

// A mesh whose model is laid out for a lightmap.
typedef struct CirLightmapSeeker {
    const CirSceneMesh *mesh;
    const CirScene *scene;
    uint64_t layout_stamp;
} CirLightmapSeeker;

typedef struct CirBakes {
    CIR_ARRAY(CirLiveBake) live;
    CIR_ARRAY(CirPlacedBake) placed;
    CIR_ARRAY(CirLightmapPlace) places; // By a mesh's `slot`, as far as the last that seeks one.
    uint64_t matched_hash;              // Of all that `places` was worked out from.
    uint32_t arrival_count;             // Goes up when any bake comes, changes or goes.

    // Working memory.
    CIR_ARRAY(CirLightmapSeeker) seekers;
    CIR_ARRAY(bool) are_taken;
    CirMap entries;
} CirBakes;

// What core/shaders/baked_light.glsl reads of an instance. The sides face the world's axes.
typedef struct CirBakedInstance {
    CirVec4 sides[CIR_PROBE_SIDES];
} CirBakedInstance;

// Acquires the bakes that a scene names, and releases the rest. True if any is new.
bool cir_bakes_want(CirBakes *bakes, CirDevice *device, const CirScene *scene);

// Takes in what has loaded, sets the styles, and finds each mesh's place. Outside a pass.
void cir_bakes_follow(CirBakes *bakes, CirDevice *device, const CirScene *scene,
                      CirGpuCommands *commands);

void cir_bakes_free(CirBakes *bakes, CirDevice *device);

// The bake whose lightmap has a place for the mesh, or NULL.
static inline const CirLiveBake *cir_bakes_lightmap_of(const CirBakes *bakes,
                                                       const CirSceneMesh *mesh)
{
    return mesh->slot < bakes->places.count ? bakes->places.items[mesh->slot].bake : NULL;
}

CirBakedInstance cir_bakes_light_mesh(const CirBakes *bakes, const CirScene *scene,
                                      const CirSceneMesh *mesh, const CirModel *model);

// For this folder alone.

// Fills `places`, unless nothing has changed that it depends on. False when memory runs out.
bool cir_bakes_match(CirBakes *bakes, const CirDevice *device, const CirScene *scene);
