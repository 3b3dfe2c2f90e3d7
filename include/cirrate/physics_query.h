// cirrate/physics_query.h: asks which colliders lie along a ray, in a shape's way, or in a shape.
//
//     const CirQueryFilter filter = {.ignore = &self, .ignore_count = 1};
//     const CirQueryShape ball = {.kind = CIR_QUERY_SPHERE, .radius = 0.3f};
//     CirHit hit;
//     if (cir_query_sweep(context, &ball, from, to, &filter, &hit)) {
//         ...
//     }
//
// A query sees the colliders as they are now, with all that this tick has spawned and moved, and
// changes nothing. Its result follows from the state alone: equal hits go by entity index. Shapes
// are exact, with no margin. Triangles are hit from either side.
//
// A bad argument fails the call, and finds nothing. Threads: the one that steps the world.
#pragma once

#include "cirrate/entity.h"
#include "cirrate/world.h"

typedef struct CirHit {
    CirEntity entity;   // The body that the collider is part of; with none, the same as `collider`.
    CirEntity collider; // The entity that has the collider.
    CirVec3 position;   // On the collider, in the world.

    // Of length 1, and out of the collider. Where a rounded shape meets an edge, `normal` points
    // from the edge to that shape, and `face_normal` is that of the face there that is most like
    // it.
    CirVec3 normal;
    CirVec3 face_normal;

    float distance; // How far the ray or the shape went.
    float fraction; // The same, from 0 at `from` to 1 at `to`.
    float depth;    // For shapes that overlap: how far along `normal` the query's must go to leave.
} CirHit;

// Zero, or NULL for the whole, lets every collider of the current world through.
typedef struct CirQueryFilter {
    CirWorldId world;   // Null: the current one.
    uint32_t groups;    // A mask. The collider must be in one of these. 0: any.
    uint32_t as_groups; // A mask. The collider must collide with one of these. 0: need not.

    // Their colliders are left out, and those of all entities below them. They may be stale.
    const CirEntity *ignore;
    uint32_t ignore_count;

    // Has the last word on a collider. It is called in no fixed order, and may only read. May be
    // NULL.
    bool (*accept)(void *user, CirEntity entity, CirEntity collider);
    void *user;
} CirQueryFilter;

typedef enum CirQueryShapeKind {
    CIR_QUERY_SPHERE,
    CIR_QUERY_BOX,
    CIR_QUERY_CAPSULE,
    CIR_QUERY_CYLINDER,
} CirQueryShapeKind;

// About its middle. A capsule and a cylinder stand along Y.
typedef struct CirQueryShape {
    uint32_t kind;    // CirQueryShapeKind
    float radius;     // Of all but a box.
    float height;     // Of a capsule or a cylinder, from end to end.
    CirVec3 size;     // Of a box, from side to side.
    CirQuat rotation; // All zeros: none.
} CirQueryShape;

// The first hit on the way. A ray passes out of a convex collider that it starts in.
bool cir_query_ray(CirContext *context, CirVec3 from, CirVec3 to, const CirQueryFilter *filter,
                   CirHit *hit);

// The first hit of a shape whose middle goes from one point to another. Where it touches or
// overlaps something at the start, that is a hit, with distance 0 and a `depth`, only if it moves
// further in: so it can slide along a floor that it rests on, and back out of a wall.
bool cir_query_sweep(CirContext *context, const CirQueryShape *shape, CirVec3 from, CirVec3 to,
                     const CirQueryFilter *filter, CirHit *hit);

// Each of these fills `hits` with the first `capacity`, and gives how many it filled. The first two
// give each collider's first hit, nearest first. An overlap gives each collider's deepest point,
// deepest first; so after a shape is moved out of a mesh, ask again.
uint32_t cir_query_ray_all(CirContext *context, CirVec3 from, CirVec3 to,
                           const CirQueryFilter *filter, CirHit *hits, uint32_t capacity);
uint32_t cir_query_sweep_all(CirContext *context, const CirQueryShape *shape, CirVec3 from,
                             CirVec3 to, const CirQueryFilter *filter, CirHit *hits,
                             uint32_t capacity);
uint32_t cir_query_overlap(CirContext *context, const CirQueryShape *shape, CirVec3 position,
                           const CirQueryFilter *filter, CirHit *hits, uint32_t capacity);
