// fx/decals/decals.h: what the files of this folder share. None of it is state.
//
// A decal is a *patch* on each mesh that it may reach. Laying one only notes where it lies on that
// mesh. Its triangles are cut when it is first drawn, and again whenever the model changes.
#pragma once

#include "base/map.h"
#include "cirrate/system.h"
#include "draw/scene.h"
#include "fx/decals/cut.h"

// When a decal was added, and when it goes.
typedef struct CirDecalLife {
    uint64_t born_tick;
    double end; // On its world's clock. May be infinite.
    float fade;
} CirDecalLife;

typedef struct CirPatch {
    CirDecal decal;
    CirDecalLife life;
    uint64_t serial;    // Its decal's: a count of those added, or the index of a placed one.
    CirEntity receiver; // An entity with a mesh.
    CirAffine to_decal; // From the receiver's space.

    // What its triangles were cut from, or 0 if they have yet to be; and where they are.
    CirName model;
    uint64_t source_hash;
    uint32_t first_vertex;
    uint32_t vertex_count;
} CirPatch;

typedef CIR_ARRAY(CirPatch) CirPatches;

// A patch that is seen in this frame.
typedef struct CirShownPatch {
    const CirPatch *patch;
    const CirMesh *mesh;
    uint32_t lit_by;   // Its receiver's index, where light is baked. Else 0.
    uint32_t sequence; // A later one covers an earlier.
    float alpha;
} CirShownPatch;

typedef struct CirDecals {
    // Those of decal.add, oldest first. One that has faded or lost its receiver stays until its
    // place is needed, so that a rewind can bring it back.
    CirPatches marks;
    uint32_t mark_count; // Of decals, not patches.
    uint64_t last_serial;
    bool is_restored; // Some marks may be from ticks that have been undone.

    CirPatches placed; // Those of components, found anew for each frame.
    CirDecalVertices vertices;
    CirDecalBlocks blocks;
    CirMap warned; // The materials and models that have been complained of.

    // Working memory.
    CirPatches last_placed;
    CirMap last_placed_by_key;
    CirDecalVertices spare_vertices;
    CIR_ARRAY(CirShownPatch) shown;
    CIR_ARRAY(uint32_t) latest_patches; // By receiver. An entry may be out of date.
} CirDecals;

extern const CirSystem cir_decal_system;

// receivers.c

typedef struct CirDecalSite {
    CirPatch patch;  // What each that is laid starts as.
    CirAffine frame; // The decal's, in the world.
    uint32_t world_slot;
    const CirEntity *ignore;
    uint32_t ignore_count;
    bool is_placed; // It leaves out all bodies but the one that it is on or below.
    CirEntity entity;
} CirDecalSite;

// Adds a patch for each mesh that the decal may reach. False when memory runs out.
bool cir_decal_lay(CirContext *context, CirDecals *decals, const CirDecalSite *site,
                   CirPatches *patches);

// marks.c

extern const CirVariableDesc cir_decal_budget_variable;

// Adds a decal, in place of the oldest if the budget is full. False when memory runs out.
bool cir_marks_add(CirContext *context, CirDecals *decals, CirDecalSite *site);

// Drops those that a rewind has undone, and those that the budget has no room for.
void cir_marks_settle(CirContext *context, CirDecals *decals);

// Drops the decal of a patch, and all that are older.
void cir_marks_drop_through(CirDecals *decals, uint32_t index);

// placed.c

// Makes `placed` match the components, and keeps the triangles that still fit.
bool cir_placed_decals_follow(CirContext *context, CirDecals *decals);

// patches.c

// Cuts the triangles that are missing or out of date. False when memory runs out.
bool cir_patches_cut(CirContext *context, CirDecals *decals);

// The receiver's mesh, or NULL if that has gone.
const CirMesh *cir_patch_mesh(CirContext *context, const CirPatch *patch);
