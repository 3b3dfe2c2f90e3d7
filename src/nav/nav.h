// nav/nav.h: the navigation meshes of a running game, for the code that walks on them.
//
//     CirNavMesh *mesh = cir_nav_find_mesh(context, world, position, radius, height);
//     CirNavCosts costs = cir_nav_mesh_costs(context, mesh, filter);
//     CirNavSpot spot = cir_nav_mesh_locate(mesh, &costs, position, 2);
//
// A mesh is a function of its compiled data and of the saved state, whatever happened on the way:
// its polygons, their references and the order of their links. So a reference may be saved. Those
// of a tile stop being valid when its shape changes, and are valid again if it changes back. Once
// in a thousand changes or less an old one stays valid, and names some other polygon of that tile.
//
// Ownership: keep no CirNavMesh from one tick to the next. Threads: the one that steps the world.
#pragma once

#include "cirrate/module.h"
#include "cirrate/world.h"

enum {
    CIR_NAV_AREA_COUNT = 64
};

typedef struct CirNavMesh CirNavMesh;

// Detour's mesh and query: see nav/recast/detour.hpp.
typedef struct CirDetour CirDetour;

// A dtPolyRef. 0: none.
typedef uint32_t CirNavPolygon;

// A place on a mesh.
typedef struct CirNavSpot {
    CirNavPolygon polygon;
    CirVec3 position;
} CirNavSpot;

// What a dtQueryFilter holds.
typedef struct CirNavCosts {
    float by_area[CIR_NAV_AREA_COUNT];
    uint16_t avoided_flags;
} CirNavCosts;

typedef struct CirNavMeshInfo {
    CirEntity entity; // Has the `nav_mesh` component.
    uint64_t stamp;   // A hash of its shape, links and costs: paths may be stale once it differs.
    float radius;     // With the next two, the agent that it was built for.
    float height;
    float step_height;
    CirDetour *detour;
} CirNavMeshInfo;

// The smallest of a world's meshes that fits an agent, or else the largest. Those that cover
// `position` come first. NULL if the world has none. It changes no state, and costs a few look-ups.
CirNavMesh *cir_nav_find_mesh(CirContext *context, CirWorldId world, CirVec3 position, float radius,
                              float height);

const CirNavMeshInfo *cir_nav_mesh_info(const CirNavMesh *mesh);

// The mesh's own costs, under a .nav_filter file's. `filter` may be 0.
CirNavCosts cir_nav_mesh_costs(CirContext *context, const CirNavMesh *mesh, CirName filter);

// The nearest place, if it is within `reach`, which may be INFINITY. Otherwise the polygon is 0.
CirNavSpot cir_nav_mesh_locate(const CirNavMesh *mesh, const CirNavCosts *costs, CirVec3 point,
                               float reach);

// Whether one who stands at `spot` has come to `goal`, which may be a little off the mesh.
bool cir_nav_mesh_reaches(const CirNavMesh *mesh, CirVec3 spot, CirVec3 goal);

// The entity whose `nav_link` a polygon stands for. Null for ground.
CirEntity cir_nav_mesh_link(const CirNavMesh *mesh, CirNavPolygon polygon);

// Whether `nav.debug` is on.
bool cir_nav_is_debugging(CirContext *context);

extern const CirResourceType cir_nav_filter_resource;
extern const CirModule cir_nav_module;
