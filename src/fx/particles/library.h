// fx/particles/library.h: the effect files that are playing, and what is worked out from each once.
//
// Zero is empty. An entry keeps its address, and holds its file for as long as it has users.
#pragma once

#include "asset/assets.h"
#include "base/array.h"
#include "fx/particles/controllers.h"

typedef struct CirSurfaceTriangle {
    CirVec3 corners[3];
    double area_so_far; // With its own.
} CirSurfaceTriangle;

typedef struct CirSurface {
    uint32_t first;
    uint32_t count;
} CirSurface;

typedef struct CirLoadedSystem {
    const CirParticleSystem *values;
    CirParticleShape shape;
    CirStack stack;
    CirSurface surfaces[CIR_SYSTEM_MAX_CONTROLLERS];  // For each controller of the type `mesh`.
    float spread_cosines[CIR_SYSTEM_MAX_CONTROLLERS]; // For each of the type `velocity`.
    const CirCollideController *collide;              // May be NULL.
} CirLoadedSystem;

typedef struct CirLoadedEffect {
    CirName name;
    CirResource *resource;
    uint32_t user_count;
    uint64_t reload_count;

    // All that follows holds only if there is a file.
    const CirEffectFile *file;
    uint64_t checksum;
    float longest_life;
    uint32_t system_count;
    CirLoadedSystem systems[CIR_EFFECT_MAX_SYSTEMS];
    CIR_ARRAY(CirSurfaceTriangle) triangles;
} CirLoadedEffect;

typedef struct CirEffectLibrary {
    CirHeap *heap;
    CirAssets *assets;
    CIR_ARRAY(CirLoadedEffect *) effects;
} CirEffectLibrary;

// Adds a user, and starts loading the file. NULL when memory runs out.
CirLoadedEffect *cir_library_acquire(CirEffectLibrary *library, CirName name);
void cir_library_release(CirEffectLibrary *library, CirLoadedEffect *effect);

// Takes in what has loaded or been edited. Call it before reading an entry, after any update of the
// assets.
void cir_library_refresh(CirEffectLibrary *library);

void cir_library_free(CirEffectLibrary *library);
