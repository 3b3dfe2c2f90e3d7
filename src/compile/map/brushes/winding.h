// compile/map/brushes/winding.h: convex polygons, and cutting them with planes.
//
// Cuts are as good as exact. What an editor has rounded is put right before them, by making planes
// that nearly coincide the same, and after them, by welding corners that nearly do.
#pragma once

#include "compile/map/brushes/extent.h"
#include "compile/map/import.h"

// In map units. A point this near to a plane is on it.
#define CIR_ON_PLANE 1e-6

// No brush reaches further from the origin along any axis.
#define CIR_MAP_REACH 1048576.0

// Counter-clockwise from the front. With a count of 0 there is no polygon. The points are never
// changed, so windings may share them.
typedef struct CirWinding {
    const CirPoint *points;
    uint32_t count;
} CirWinding;

typedef enum CirPlaneSides {
    CIR_SIDES_ON = 0,
    CIR_SIDES_FRONT = 1,
    CIR_SIDES_BACK = 2,
    CIR_SIDES_BOTH = 3,
} CirPlaneSides;

static inline CirPoint cir_plane_normal(const CirMapPlane *plane)
{
    return (CirPoint){{plane->normal[0], plane->normal[1], plane->normal[2]}};
}

// How far the point is in front.
static inline double cir_plane_height(const CirMapPlane *plane, CirPoint point)
{
    return cir_point_dot(cir_plane_normal(plane), point) - plane->distance;
}

// The cosine of the angle between the normals.
static inline double cir_planes_cosine(const CirMapPlane *first, const CirMapPlane *second)
{
    return cir_point_dot(cir_plane_normal(first), cir_plane_normal(second));
}

static inline CirMapPlane cir_plane_flip(const CirMapPlane *plane)
{
    const double *normal = plane->normal;
    return (CirMapPlane){{-normal[0], -normal[1], -normal[2]}, -plane->distance};
}

// A square on the plane that is wider than any map.
CirWinding cir_winding_of_plane(CirWorkspace *work, const CirMapPlane *plane);

CirWinding cir_winding_copy(CirWorkspace *work, CirWinding winding);

// The sides on which it has points further than `tolerance` from the plane.
CirPlaneSides cir_winding_sides(CirWinding winding, const CirMapPlane *plane, double tolerance);

// The part on one side of a plane. There is none if the winding lies on the plane.
CirWinding cir_winding_part(CirWorkspace *work, CirWinding winding, const CirMapPlane *plane,
                            CirPlaneSides side);

CirExtent cir_winding_extent(CirWinding winding);
CirPoint cir_winding_middle(CirWinding winding);
double cir_winding_area(CirWinding winding);

// Twice the area over the perimeter: the width of a long strip, and less than that of anything
// else.
double cir_winding_width(CirWinding winding);
