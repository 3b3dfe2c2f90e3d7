// cirrate/nav.h: where one can walk, and the way from one place to another.
//
//     const CirNavPath *path = cir_nav_path(context, here, there, NULL);
//     if (path != NULL && !path->is_partial) {
//         const CirVec3 *points = CIR_ITEMS(path->points);
//     }
//
// The content compiler builds a mesh from a level's static colliders for each `nav_mesh` in it.
// Obstacles, areas and links change those meshes in the navigation system's next tick.
//
// Ownership: a result lasts until the next of these calls. Threads: the one that steps the world.
#pragma once

#include "cirrate/component.h"
#include "cirrate/world.h"

// The `nav_mesh` component. All but `tiles_per_tick` are read by the compiler alone.
typedef struct CirNavSettings {
    float radius;
    float height;
    float step_height;
    float max_slope; // In degrees.
    CirVec3 size;
    float cell_size;
    float cell_height;
    uint32_t tile_cells;
    float edge_error;
    float min_area;
    uint32_t tiles_per_tick;
    uint32_t reserved;
    CirName baked;
} CirNavSettings;

typedef enum CirNavShape {
    CIR_NAV_BOX,
    CIR_NAV_CYLINDER,
} CirNavShape;

typedef struct CirNavObstacle {
    uint32_t shape; // CirNavShape
    CirVec3 size;
    CirVec3 offset;
    bool disabled;
    uint8_t reserved[3];
} CirNavObstacle;

typedef struct CirNavArea {
    CirName kind;
    float cost;
    uint32_t shape; // CirNavShape
    CirVec3 size;
    CirVec3 offset;
    bool disabled;
    uint8_t reserved[7];
} CirNavArea;

typedef struct CirNavLink {
    CirName kind;
    float cost;
    CirVec3 to;
    float reach;
    float max_radius;
    bool one_way;
    bool disabled;
    uint8_t reserved[6];
} CirNavLink;

extern const CirComponentType cir_nav_mesh_component;
extern const CirComponentType cir_nav_obstacle_component;
extern const CirComponentType cir_nav_area_component;
extern const CirComponentType cir_nav_link_component;

// Who is asking. Zero, or NULL for the whole, is the smallest mesh of the current world.
typedef struct CirNavOptions {
    float radius;
    float height;
    float reach; // How far from the mesh the first point may be. 0: any distance.
    CirWorldId world;
    CirText filter; // The path of a .nav_filter file.
} CirNavOptions;

// A part of a path that leaves the ground. Both ends are among the path's points.
typedef struct CirNavCrossing {
    CirEntity link;
    CirVec3 from;
    CirVec3 to;
} CirNavCrossing;

typedef struct CirNavPath {
    CIR_LIST(CirVec3) points;
    CIR_LIST(CirNavCrossing) crossings;
    float length;
    bool is_partial; // It ends as near to the goal as one can get.
} CirNavPath;

typedef struct CirNavRay {
    CirVec3 position;
    CirVec3 normal;
    bool is_blocked;
} CirNavRay;

typedef struct CirNavPoint {
    CirVec3 position;
    float distance;
    float cost;
} CirNavPoint;

extern const CirType cir_type_nav_options;
extern const CirType cir_type_nav_path;
extern const CirType cir_type_nav_ray;
extern const CirType cir_type_nav_point;
#define CIR_API_TYPE_NAV_OPTIONS (const CirNavOptions *, cir_type_nav_options, scalar.record, PLAIN)
#define CIR_API_TYPE_NAV_PATH (const CirNavPath *, cir_type_nav_path, scalar.record, PLAIN)
#define CIR_API_TYPE_NAV_RAY (const CirNavRay *, cir_type_nav_ray, scalar.record, PLAIN)
#define CIR_API_TYPE_NAV_POINT (const CirNavPoint *, cir_type_nav_point, scalar.record, PLAIN)

// clang-format off
#define CIR_NAV_OPTIONS                                                                            \
    (NAV_OPTIONS, options, "Who is asking. Default: the smallest agent.", .optional = true)

#define CIR_NAV_API(API)                                                                           \
    API(nav, path, READS, NAV_PATH,                                                                \
        "Finds the cheapest way, or one that ends near a goal which it cannot reach. Gives nil "   \
        "if no mesh is within reach of the start.",                                                \
        (VEC3, from, "The start. The path begins at the nearest point of the mesh."),              \
        (VEC3, to, "The goal."),                                                                   \
        CIR_NAV_OPTIONS)                                                                           \
    API(nav, nearest, READS, NAV_POINT,                                                            \
        "Gives the nearest point of the mesh, or nil if none is within reach.",                    \
        (VEC3, point, "Any point."),                                                               \
        CIR_NAV_OPTIONS)                                                                           \
    API(nav, raycast, READS, NAV_RAY,                                                                  \
        "Walks straight along the mesh until its edge. Gives nil if none is within reach.",        \
        (VEC3, from, "The start."),                                                                \
        (VEC3, to, "Where to head for. Its height is ignored."),                                   \
        CIR_NAV_OPTIONS)                                                                           \
    API(nav, random_point, WRITES, NAV_POINT,                                                      \
        "Picks evenly, with the game's random numbers, among the points that one can walk to. "    \
        "Gives nil if no mesh is within reach.",                                                   \
        (VEC3, from, "The start."),                                                                \
        (FLOAT, distance, "How far from it the point may be. Default: any.", .optional = true),    \
        CIR_NAV_OPTIONS)                                                                           \
    API(nav, pending, READS, UINT,                                                                 \
        "Gives how many changes the last tick left for later, to keep within `tiles_per_tick`.")
// clang-format on

CIR_NAV_API(CIR_API_DECLARE)
