// physics/bullet/shim.h: the C face of Bullet's shapes, contact finding and solver.
//
// Nothing here remembers anything from one step to the next. Each call is given all that its result
// depends on, which is what lets the engine's own arrays be the whole state.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "base/heap.h"

typedef struct CirBulletShape CirBulletShape;           // A btCollisionShape, but no compound.
typedef struct CirBulletBody CirBulletBody;             // A btRigidBody.
typedef struct CirBulletConstraint CirBulletConstraint; // A btTypedConstraint.
typedef struct CirBulletWorld CirBulletWorld;

// A pose with no scale.
typedef struct CirFrame {
    CirVec3 position;
    CirQuat rotation;
} CirFrame;

// Bullet has one allocator for the process, and cannot go on if that fails. So it has a heap of its
// own, which this gives. Call it before anything else of Bullet's is made.
CirHeap *cir_bullet_heap(void);

// NULL when memory runs out.
CirBulletWorld *cir_bullet_world_create(CirHeap *heap);
void cir_bullet_world_destroy(CirBulletWorld *world);

// Shapes.

// Bullet finds contacts best between cores that are kept apart, so it rounds corners by up to this.
#define CIR_CORNER_RADIUS 0.004f

// Room for a box, sphere, capsule or cylinder, which must not move while the shape is in use.
typedef struct CirShapeRoom {
    __attribute__((aligned(16))) unsigned char bytes[112];
} CirShapeRoom;

// `kind` is one of those four CirShapeKinds, and the shape fills a box of `size`: a round one takes
// the largest of the widths. It needs no destroying.
CirBulletShape *cir_bullet_simple_shape(CirShapeRoom *room, uint32_t kind, CirVec3 size);

// A shape where it stands. The matrix has no scale.
typedef struct CirPlacedShape {
    const CirBulletShape *shape;
    CirAffine matrix;
} CirPlacedShape;

CirBounds cir_bullet_shape_bounds(const CirPlacedShape *placed);

// Contacts.

enum {
    CIR_MANIFOLD_POINTS = 4
};

typedef struct CirContactPoint {
    CirVec3 on_first; // In the first shape's space.
    CirVec3 on_second;
    CirVec3 normal;   // In the world, from the second shape to the first.
    float distance;   // Negative where they overlap.
    float impulse;    // Of the latest step, which the next starts from.
    CirVec2 friction; // Likewise, along two directions that follow from the normal.
} CirContactPoint;

// The points past `count` are zero.
typedef struct CirManifold {
    uint32_t count;
    CirContactPoint points[CIR_MANIFOLD_POINTS];
} CirManifold;

// Points whose normals agree less than this are not of the same surface.
#define CIR_SAME_NORMAL_COSINE 0.9f

// Brings the manifold of two boxes up to date, keeping the points no further apart than `reach`.
// Threads: any, for all of these.
void cir_bullet_collide_boxes(const CirPlacedShape *first, const CirPlacedShape *second,
                              float reach, CirManifold *manifold);

// The nearest points of two convex shapes, or the shortest way out for the first.
typedef struct CirNearest {
    CirVec3 position; // On the second.
    CirVec3 normal;   // Out of the second.
    float gap;        // Negative where they overlap. Infinite if Bullet gave up.
} CirNearest;

CirNearest cir_bullet_nearest(const CirPlacedShape *first, const CirPlacedShape *second);
CirNearest cir_bullet_nearest_to_triangle(const CirPlacedShape *first, const CirVec3 corners[3]);

// What stops a sweep. Each is in metres along the normal of the surface.
typedef struct CirSweepLimits {
    float depth;     // It stops this far in...
    float clearance; // ...if it starts at least this far from there...
    float overshoot; // ...and would have gone at least this much further.
} CirSweepLimits;

// Gives the fraction of `motion` after which the first shape, which is convex, is stopped; or 1.
float cir_bullet_time_of_impact(const CirPlacedShape *first, CirVec3 motion,
                                const CirPlacedShape *second, CirSweepLimits limits);

// The solver.

// A body as the solver takes and gives it. With no inverse mass it is kinematic.
typedef struct CirMotion {
    CirFrame center; // Of mass, along the axes of inertia.
    CirVec3 velocity;
    CirVec3 angular_velocity;
    CirVec3 force;
    float inverse_mass;
    CirVec3 inverse_inertia;
    CirVec3 linear_freedom; // For each of the world's axes, 1, or 0 if it is locked.
    CirVec3 angular_freedom;
} CirMotion;

// Slower than this, in metres a second, nothing bounces.
#define CIR_BOUNCE_SPEED 0.5f

// How two surfaces behave together.
typedef struct CirGrip {
    float friction;
    float bounce;
    float rolling_friction;
} CirGrip;

// Starts a problem with room for so many. What the solver gives out lasts until the next start.
void cir_bullet_solver_begin(CirBulletWorld *world, uint32_t body_count, uint32_t contact_count);

CirBulletBody *cir_bullet_solver_add_body(CirBulletWorld *world, const CirMotion *motion);

// Stands for all that is static. It is at the origin, and not turned.
CirBulletBody *cir_bullet_fixed_body(CirBulletWorld *world);

typedef struct CirSolverContact {
    CirBulletBody *bodies[2];
    CirVec3 positions[CIR_MANIFOLD_POINTS][2]; // Of each point on each body, in the world.
    float distances[CIR_MANIFOLD_POINTS];      // In place of the manifold's.
    CirGrip grip;
    CirManifold *manifold; // Gets its impulses from cir_bullet_solve.
} CirSolverContact;

void cir_bullet_solver_add_contact(CirBulletWorld *world, const CirSolverContact *contact);
void cir_bullet_solver_add_constraint(CirBulletWorld *world, CirBulletConstraint *constraint);
void cir_bullet_solve(CirBulletWorld *world, float seconds, uint32_t iterations);

// Fills in the new velocities, and the centre, which has only been pushed out of deep overlaps.
void cir_bullet_body_read(const CirBulletBody *body, CirMotion *motion);

// Finds the axes of a symmetric tensor, given by its rows, and its value about each.
void cir_bullet_principal_axes(const CirVec3 rows[3], CirQuat *axes, CirVec3 *moments);

#ifdef __cplusplus
}
#endif
