// physics/geometry/convex.h: how far apart two convex shapes are, and when one meets the other.
//
// Bullet's own casts round off corners by a margin and stop within a millimetre or a centimetre,
// which a character that stands on their results would feel. These are exact.
#pragma once

#include "physics/geometry/point.h"

typedef enum CirCoreKind {
    CIR_CORE_BOX,      // `extent` is half of its size, which may leave a segment or a point.
    CIR_CORE_CYLINDER, // `extent.x` is its radius, and `extent.y` half of its height.
    CIR_CORE_HULL,     // Of `points`, each multiplied by `extent`.
    CIR_CORE_TRIANGLE, // `basis.axes` are its corners.
} CirCoreKind;

// All that is within `radius` of a core. So a sphere is a point, and a capsule a segment.
typedef struct CirConvex {
    CirCoreKind kind;
    CirBasis basis;
    CirPoint extent;
    double radius;
    const CirVec3 *points;
    uint32_t point_count;
} CirConvex;

static inline CirConvex cir_triangle_convex(const CirPoint corners[3])
{
    return (CirConvex){CIR_CORE_TRIANGLE, {.axes = {corners[0], corners[1], corners[2]}}};
}

// How a first shape lies to a second.
typedef struct CirTouch {
    CirPoint position; // On the second.
    CirPoint normal;   // Out of the second.
    double gap;        // Along the normal. Negative where they overlap.
    double fraction;   // Of a motion.
} CirTouch;

// Shapes this near are touching.
#define CIR_TOUCHING 1e-6

// The point of the core that is furthest along a direction.
CirPoint cir_convex_support(const CirConvex *convex, CirPoint direction);

// Half the size of the box around a shape that is no hull or triangle, along the axes of `basis`.
CirPoint cir_convex_reach(const CirConvex *convex, const CirBasis *basis);

// The nearest points of two shapes that are apart, or else the shortest way out for the first.
CirTouch cir_convex_touch(const CirConvex *first, const CirConvex *second);

// As cir_query_sweep, for one pair. The first is no hull or triangle. A hit beyond the fraction
// `limit` may be missed.
bool cir_convex_sweep(const CirConvex *first, CirPoint motion, double limit,
                      const CirConvex *second, CirTouch *touch);

// Whether a motion leads into a surface, and not only along it to within rounding.
static inline bool cir_motion_enters(CirPoint motion, CirPoint normal)
{
    return cir_point_dot(motion, normal) < -1e-5 * cir_point_length(motion);
}

// gjk.c: the same for the cores alone. If they meet, the gap and the normal are zero. `guess` is
// the likely normal, and may be zero.
CirTouch cir_cores_touch(const CirConvex *first, const CirConvex *second, CirPoint guess);
