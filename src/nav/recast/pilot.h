// nav/recast/pilot.h: Detour's path corridor and obstacle avoidance, over the caller's data.
//
//     cir_pilot_use(pilot, info->detour, &costs);
//     const uint32_t count = cir_pilot_corners(pilot, &walker->corridor, corners, 4);
//
// A pilot is scratch space: no result depends on what it was asked before. It allocates only when
// it is created. Threads: one at a time for each pilot, and any number of pilots on one mesh.
#pragma once

#include "base/heap.h"
#include "nav/nav.h"

enum {
    CIR_CORRIDOR_CAPACITY = 256,
    CIR_MOST_CORNERS = 16,
    CIR_MOST_WALLS = 8,
    CIR_MOST_NEIGHBORS = 8,
};

typedef struct CirPilot CirPilot;

// The polygons that lead from `position`, in the first, to `end`, in the last.
typedef struct CirCorridor {
    CirVec3 position;
    CirVec3 end;
    uint32_t count;
    CirNavPolygon polygons[CIR_CORRIDOR_CAPACITY];
} CirCorridor;

typedef struct CirCorner {
    CirVec3 position;
    CirNavPolygon link; // The link that starts here, or 0.
    bool is_end;
} CirCorner;

// An edge of the mesh, in X and Z. The mesh lies on the side of (along.y, -along.x).
typedef struct CirWall {
    CirVec2 from;
    CirVec2 to;
} CirWall;

// Someone on the move, in X and Z.
typedef struct CirDisc {
    CirVec2 position;
    CirVec2 velocity;
    CirVec2 wish; // The velocity that it would have if it were alone.
    float radius;
} CirDisc;

typedef struct CirAvoidance {
    CirDisc self;
    float top_speed;
    float horizon; // The seconds that it looks ahead.
    const CirDisc *others;
    uint32_t other_count;
    const CirWall *walls;
    uint32_t wall_count;
} CirAvoidance;

typedef struct CirSearch {
    uint32_t work;      // The polygons that it looked at.
    bool has_reached;   // Or may yet.
    bool is_unfinished; // It ran out of room, so more of the way may be found from its end.
} CirSearch;

// NULL when memory runs out.
CirPilot *cir_pilot_create(CirHeap *heap);

// Accepts NULL.
void cir_pilot_destroy(CirPilot *pilot, CirHeap *heap);

// Chooses what the calls below work on. They want a corridor whose first polygon is valid.
void cir_pilot_use(CirPilot *pilot, CirDetour *detour, const CirNavCosts *costs);

// Replaces the corridor with one from its position toward `goal`. Threads: that of the mesh.
CirSearch cir_pilot_search(CirPilot *pilot, CirCorridor *corridor, CirNavSpot goal);

// How many of the first `count` polygons may still be walked on, up to the first that may not.
uint32_t cir_pilot_count_valid(const CirPilot *pilot, const CirCorridor *corridor, uint32_t count);

// The point of a polygon that is nearest to another point.
CirVec3 cir_pilot_clamp(const CirPilot *pilot, CirNavPolygon polygon, CirVec3 point);

// These slide one end of the corridor along the mesh, as far toward a nearby point as it goes.
void cir_pilot_move(CirPilot *pilot, CirCorridor *corridor, CirVec3 toward);
void cir_pilot_move_end(CirPilot *pilot, CirCorridor *corridor, CirVec3 toward);

// Gives up to `capacity` of the turns ahead. They stop at the first link.
uint32_t cir_pilot_corners(CirPilot *pilot, const CirCorridor *corridor, CirCorner *corners,
                           uint32_t capacity);

// The metres along the whole corridor, links included.
float cir_pilot_length(const CirPilot *pilot, const CirCorridor *corridor);

// Makes the corridor run straight toward a point on it, if that is clear and costs no more.
bool cir_pilot_shorten(CirPilot *pilot, CirCorridor *corridor, CirVec3 toward);

// Starts the corridor at the far end of one of its links. False if it does not go on from there.
bool cir_pilot_cross(CirPilot *pilot, CirCorridor *corridor, CirNavPolygon link);

// Gives the nearest walls within `range` of the corridor's position, up to CIR_MOST_WALLS.
uint32_t cir_pilot_walls(CirPilot *pilot, const CirCorridor *corridor, float range, CirWall *walls);

// The velocity that best trades the wish against the time until a collision.
CirVec2 cir_pilot_avoid(CirPilot *pilot, const CirAvoidance *avoidance);
