// nav/mesh.h: Detour's mesh for one `nav_mesh`, made from its compiled tiles and a layout.
//
// None of this is state. Each tile has a key, the sum of the hashes of the volumes on it, and is
// replaced only when a layout gives it another. So a restore has nothing to do here.
#pragma once

#include "nav/workshop.h"

typedef struct CirNavTile {
    uint64_t key; // Of what Detour has. 0: no volume touches it.
    uint64_t wanted_key;
    CIR_ARRAY(uint8_t) memory; // Detour works in this.
} CirNavTile;

struct CirNavMesh {
    CirNavMeshInfo info;
    CirHeap *heap;
    CirNavGrid grid;
    uint64_t checksum; // Of the compiled data.

    bool is_filled;
    uint64_t layout_hash;
    CirNavAreas areas;
    CirNavTile *tiles;
    CIR_ARRAY(CirNavVolume) links; // In the order of their polygons.
    CIR_ARRAY(uint8_t) link_memory;
};

// It has no tiles until it follows a layout. NULL when memory runs out.
CirNavMesh *cir_nav_mesh_create(CirHeap *heap, CirEntity entity, const CirNavBaked *baked,
                                uint64_t checksum);

// Accepts NULL.
void cir_nav_mesh_destroy(CirNavMesh *mesh);

// Brings it up to date. False when memory runs out, after which it can only be destroyed.
bool cir_nav_mesh_follow(CirContext *context, CirNavMesh *mesh, const CirNavBaked *baked,
                         const CirNavLayout *layout, CirNavWorkshop *workshop);

// Moves a point from far outside the mesh's bounds to where Detour's arithmetic still holds.
CirVec3 cir_nav_mesh_bring_near(const CirNavMesh *mesh, CirVec3 point);
