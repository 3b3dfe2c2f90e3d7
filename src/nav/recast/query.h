// nav/recast/query.h: Detour's searches, for C.
//
// A corridor is a list of polygons, each joined to the next. None of these allocates.
#pragma once

#include "nav/nav.h"

// The nearest place on the polygons that touch a box. Of equals, that with the lowest reference.
CirNavSpot cir_detour_nearest(const CirDetour *detour, const CirNavCosts *costs, CirVec3 point,
                              CirBounds box);

// The nearest point of one polygon.
CirVec3 cir_detour_nearest_on(const CirDetour *detour, CirNavPolygon polygon, CirVec3 point);

// Gives the length of the cheapest corridor, which has room for CIR_DETOUR_NODE_COUNT. If it cannot
// reach the goal, it ends on the polygon that comes nearest.
uint32_t cir_detour_find_corridor(CirDetour *detour, const CirNavCosts *costs, CirNavSpot start,
                                  CirNavSpot goal, CirNavPolygon *corridor);

typedef struct CirDetourString {
    CirVec3 from;
    CirVec3 to;
    const CirNavPolygon *corridor;
    uint32_t length;
    bool has_crossings; // It has a point wherever it enters a polygon, as well as its corners.
} CirDetourString;

// Gives the points of the shortest line along a corridor, and the polygon that it enters at each.
uint32_t cir_detour_pull_string(const CirDetour *detour, const CirDetourString *string,
                                CirVec3 *points, CirNavPolygon *entered, uint32_t capacity);

// The ends of a link, for one who comes from the polygon `before`.
void cir_detour_link_ends(const CirDetour *detour, CirNavPolygon before, CirNavPolygon link,
                          CirVec3 *from, CirVec3 *to);

// The polygon must be valid.
uint8_t cir_detour_area(const CirDetour *detour, CirNavPolygon polygon);

// How far the highest point of a polygon's surface is above its lowest. 0 if it is not valid.
float cir_detour_relief(const CirDetour *detour, CirNavPolygon polygon);

typedef struct CirDetourRay {
    float fraction; // Above 1 if nothing is in the way.
    CirVec3 normal;
    uint32_t length; // Of the corridor.
} CirDetourRay;

CirDetourRay cir_detour_cast_ray(const CirDetour *detour, const CirNavCosts *costs,
                                 CirNavSpot start, CirVec3 to, CirNavPolygon *corridor,
                                 uint32_t capacity);

// Lists the polygons that can be reached without leaving a circle: CIR_DETOUR_NODE_COUNT at most.
uint32_t cir_detour_flood(CirDetour *detour, const CirNavCosts *costs, CirNavSpot start,
                          float radius, CirNavPolygon *polygons);
