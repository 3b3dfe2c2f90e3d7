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

// The rest is the same for scripts. What these give lasts until the next of them is called.

// A CirQueryFilter with its groups by name.
typedef struct CirQueryOptions {
    CIR_LIST(CirText) groups;
    CIR_LIST(CirEntity) ignore;
    CirWorldId world;
} CirQueryOptions;

typedef struct CirRay {
    CirVec3 from;
    CirVec3 to;
    CirVec3 direction; // Of length 1.
} CirRay;

extern const CirType cir_type_hit;
extern const CirType cir_type_hits;
extern const CirType cir_type_query_options;
extern const CirType cir_type_query_shape;
extern const CirType cir_type_ray;
#define CIR_API_TYPE_HIT (const CirHit *, cir_type_hit, scalar.record, PLAIN)
#define CIR_API_TYPE_HITS (CirSpan, cir_type_hits, scalar.list, PLAIN)
#define CIR_API_TYPE_QUERY_OPTIONS                                                                 \
    (const CirQueryOptions *, cir_type_query_options, scalar.record, PLAIN)
#define CIR_API_TYPE_QUERY_SHAPE (const CirQueryShape *, cir_type_query_shape, scalar.record, PLAIN)
#define CIR_API_TYPE_RAY (const CirRay *, cir_type_ray, scalar.record, PLAIN)

// clang-format off
#define CIR_QUERY_PATH                                                                             \
    (VEC3, from, "Where it starts."),                                                              \
    (VEC3, to, "Where it ends.")
#define CIR_QUERY_OPTIONS                                                                          \
    (QUERY_OPTIONS, filter, "Any of `groups`, `ignore` and `world`.", .optional = true)
#define CIR_QUERY_SHAPE                                                                            \
    (QUERY_SHAPE, shape, "Such as `{ radius = 0.5 }`, which is a sphere.")
#define CIR_QUERY_POINT                                                                            \
    (ENTITY, camera, "An entity with a camera."),                                                  \
    (VEC2, point, "As `input.mouse_point` gives it: 0 at the screen's centre, and 1 at its top.")
#define CIR_QUERY_ASPECT                                                                           \
    (FLOAT, aspect, "The screen's width over its height, which matters only if the camera's "      \
                    "`area` is to one side. Default: 16/9.", .optional = true)

#define CIR_QUERY_API(API)                                                                         \
    API(physics, raycast, READS, HIT, "Gives the first hit of a ray, or none.",                    \
        CIR_QUERY_PATH, CIR_QUERY_OPTIONS)                                                         \
    API(physics, raycast_all, READS, HITS, "Lists a ray's hit on each collider, nearest first.",   \
        CIR_QUERY_PATH, CIR_QUERY_OPTIONS)                                                         \
    API(physics, sweep, READS, HIT, "Gives the first hit of a moving shape, or none.",             \
        CIR_QUERY_SHAPE, CIR_QUERY_PATH, CIR_QUERY_OPTIONS)                                        \
    API(physics, sweep_all, READS, HITS,                                                           \
        "Lists a moving shape's hit on each collider, nearest first.",                             \
        CIR_QUERY_SHAPE, CIR_QUERY_PATH, CIR_QUERY_OPTIONS)                                        \
    API(physics, overlap, READS, HITS, "Lists the colliders that a shape is in, deepest first.",   \
        CIR_QUERY_SHAPE, (VEC3, position, "Of its middle."), CIR_QUERY_OPTIONS)                    \
    API(physics, pick, READS, HIT,                                                                 \
        "Gives the first hit under a point of the screen, in the camera's world, or none.",        \
        CIR_QUERY_POINT, CIR_QUERY_OPTIONS, CIR_QUERY_ASPECT)                                      \
    API(camera, ray, READS, RAY,                                                                   \
        "Gives the ray under a point of the screen, from the near plane to the far one.",          \
        CIR_QUERY_POINT, CIR_QUERY_ASPECT)
// clang-format on

CIR_QUERY_API(CIR_API_DECLARE)
