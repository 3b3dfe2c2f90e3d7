// compile/map/visibility/window.h: the part of a portal that is still in sight, and the planes that
// bound what can be seen through two of them (Teller, "Visibility Computations in Densely Occluded
// Polyhedral Environments", 1992).
//
// Where it must approximate, each function here errs towards seeing more.
#pragma once

#include "physics/geometry/point.h"

enum {
    CIR_WINDOW_MAX_POINTS = 24
};

// In map units: a point this near a plane is on it.
#define CIR_WINDOW_THICKNESS 0.01

typedef struct CirSightPlane {
    CirPoint normal;
    double distance;
} CirSightPlane;

// A convex polygon.
typedef struct CirWindow {
    uint32_t count;
    CirPoint points[CIR_WINDOW_MAX_POINTS];
} CirWindow;

// Each line that passes through one window and then another goes on in front of all of these.
typedef struct CirBeam {
    uint32_t count;
    CirSightPlane planes[2 * CIR_WINDOW_MAX_POINTS];
} CirBeam;

static inline double cir_sight_height(const CirSightPlane *plane, CirPoint point)
{
    return cir_point_dot(plane->normal, point) - plane->distance;
}

static inline CirSightPlane cir_sight_plane_flip(const CirSightPlane *plane)
{
    return (CirSightPlane){cir_point_scale(plane->normal, -1), -plane->distance};
}

// A polygon with too many points gives the rectangle around it.
void cir_window_make(const CirVec3 *points, uint32_t count, CirVec3 normal, CirWindow *window);

void cir_window_copy(const CirWindow *window, CirWindow *copy);

// Whether some point is clearly in front of the plane.
bool cir_window_reaches(const CirWindow *window, const CirSightPlane *plane);

// Each keeps what is in front, and gives false if that is nothing.
bool cir_window_clip(CirWindow *window, const CirSightPlane *plane);
bool cir_window_clip_to_beam(CirWindow *window, const CirBeam *beam);

void cir_beam_make(const CirWindow *first, const CirWindow *second, CirBeam *beam);
