// render/visibility/maps.h: the maps that are loaded, and those of them that a frame draws.
//
// A map's visibility is asked for only while a scene has that map, so none is baked for nobody.
//
// Zero is empty. Threads: the main one. The job that draws reads only `placed`.
#pragma once

#include "cirrate/worlds.h"
#include "draw/scene.h"
#include "map/visibility.h"
#include "render/device/device.h"

typedef struct CirKnownMap {
    const CirBsp *bsp;
    CirResource *visibility; // NULL while it is not wanted.
    uint32_t version;        // No other map has had it.
    uint32_t model_version;  // That `fits_model` is about.
    bool fits_model;
    bool is_wanted;
    bool is_unmarked[]; // For each surface: no leaf has it.
} CirKnownMap;

// A map of a scene, whose model is the one that it divides.
typedef struct CirFrameMap {
    const CirKnownMap *known;
    const CirVisibility *visibility; // NULL until there is one that fits.
    const CirDeviceModel *model;
    const CirMap *materials; // All the device's.
    const bool *is_shut;     // For each area portal.
    uint32_t mesh;           // Indexes the scene's.
    CirAffine to_world;
    CirAffine to_map;
} CirFrameMap;

typedef struct CirFrameMaps {
    const CirFrameMap *items;
    uint32_t count;
} CirFrameMaps;

typedef struct CirMaps {
    CirMap known; // By name.
    uint32_t load_count;
    CIR_ARRAY(CirFrameMap) placed;
    CirFrameMaps worlds[CIR_MAX_WORLDS]; // What each has of those.
} CirMaps;

// Changes of other kinds of resource are ignored.
void cir_maps_apply_change(CirMaps *maps, CirDevice *device, const CirChange *change);

// Acquires the visibility of each map that a scene or its other worlds have, and releases the rest.
// True if any is new.
bool cir_maps_want(CirMaps *maps, CirDevice *device, const CirScene *scene);

// Finds the maps of a scene and its other worlds. Without the memory for that it reports so, and
// they are drawn as any mesh is.
void cir_maps_place(CirMaps *maps, CirDevice *device, const CirMap *materials,
                    const CirScene *scene);

void cir_maps_free(CirMaps *maps, CirDevice *device);
