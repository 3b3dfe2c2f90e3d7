// physics/physics.h: what the physics system keeps, for its own files.
//
// The state is the entities' poses, their components, and each space's contacts. All else here is a
// function of that, and cir_physics_sync brings it up to date without touching the state. So a
// query may sync at any time, and a restore is a copy and a sync.
#pragma once

#include "base/map.h"
#include "cirrate/physics.h"
#include "cirrate/system.h"
#include "cirrate/worlds.h"
#include "physics/bullet/shim.h"
#include "physics/tree.h"
#include "world/transforms.h"

typedef struct CirStore CirStore;

// All that a collider's shape is made from. It has no padding.
typedef struct CirShapeDesc {
    CirName source;   // A cooked shape's model or image.
    uint64_t version; // From cir_cooked_find.
    CirVec3 size;     // The collider's, times the entity's scale. Negative where that mirrors.
    uint32_t kind;    // CirShapeKind
} CirShapeDesc;

// A shape as a solid of even density, in its own space.
typedef struct CirShapeMass {
    float volume;
    CirVec3 center;
    CirVec3 inertia; // About that centre, for a mass of 1.
} CirShapeMass;

// What is derived from a `body`.
typedef struct CirRigid {
    CirEntity entity;
    uint32_t type;  // CirBodyType
    uint32_t space; // The slot of its world.
    CirFrame frame; // The entity's, in the world.
    CirVec3 scale;
    CirVec3 mass_offset;

    // These hold once cir_rigid_weigh has been called.
    bool is_weighed;
    CirFrame principal; // The centre of mass and the axes of inertia, relative to `frame`.
    CirVec3 inertia;    // For a mass of 1.
    float thickness;    // The least of its solids'.

    // These hold within a step.
    CirBody *body;
    CirBulletBody *solver_body; // NULL if it takes no part.
    CirMotion motion;
    CirVec3 shift;       // How far it is to move...
    float turn_seconds;  // ...and for how long it is to spin.
    float least_inertia; // What its joints' loads call for, over the square of the step.
    float most_leverage; // Of any one of those joints.
    uint32_t island;
    bool is_restless; // For the one that stands for an island: some of that are not at rest.
    bool is_fast;     // It may pass through things in one step.
    bool is_active;   // Awake if dynamic; moving if kinematic.
} CirRigid;

// What is derived from a `collider`.
typedef struct CirSolid {
    CirEntity entity;
    uint32_t space;
    uint32_t leaf;   // In the space's tree. 0: it has no shape, or is too far out to be found.
    CirRigid *rigid; // NULL: it is static.
    uint32_t groups;
    uint32_t collides_with;
    CirBounds bounds;   // Around the shape and its `reach`. The leaf's box is larger.
    float reach;        // How far from it a contact is kept.
    uint32_t signature; // A hash of `desc`.
    uint8_t stir;       // CirStir, within a step.
    bool is_fresh;      // Listed in its space's `fresh`.
    bool is_dynamic;
    bool is_refused;       // Its shape cannot be on a dynamic body.
    CirPlacedShape placed; // With no shape if that could not be made.
    CirPhysicsMaterial material;

    CirShapeDesc desc;
    const struct CirCooked *cooked; // NULL for a simple shape.
    CirShapeMass mass;
    float thickness;   // Half of its least width.
    CirFrame relative; // To its rigid's `frame`.
    CirShapeRoom room;
} CirSolid;

// What has happened to a collider since the last step.
typedef enum CirStir {
    CIR_STIR_NONE,
    CIR_STIR_ADDED,   // Its contacts must be found, even among sleepers.
    CIR_STIR_CHANGED, // It wakes what is near.
} CirStir;

typedef enum CirContactPhase {
    CIR_CONTACT_NEW,
    CIR_CONTACT_GRAZING, // Left out of its first step, since it may be no more than a join.
    CIR_CONTACT_NEAR,
    CIR_CONTACT_TOUCHING, // `contact` has been raised.
} CirContactPhase;

// Two colliders that touch, or nearly. This is state, and has no padding.
typedef struct CirContact {
    CirEntity colliders[2]; // The first is convex.
    CirEntity owners[2];    // Who hears of it: each one's body, or the collider if it is static.
    uint32_t signature;     // Of the shapes that the points were found on.
    uint32_t phase;         // CirContactPhase
    CirManifold manifold;
} CirContact;

typedef CIR_ARRAY(CirContact) CirContacts;
typedef CIR_ARRAY(uint64_t) CirPairs; // Each is the lower entity index << 32 | the higher.

// The physics of one of the game's worlds.
typedef struct CirSpace {
    CirTree tree;              // Of CirSolid.
    CirPairs pairs;            // Sorted: all whose leaves meet, and of which one is dynamic.
    CIR_ARRAY(uint32_t) fresh; // Entities whose leaves have changed since `pairs` was made.
    CirContacts contacts;      // In the order of their pairs.
} CirSpace;

// Two bodies that a joint holds together in this step, so that they sleep and wake as one.
typedef struct CirJointLink {
    CirRigid *rigids[2]; // NULL: the world, or an entity with no body.
    CirEntity owners[2]; // As cir_solid_owner gives them. Null: the world.
    bool may_collide;
    CirEntity joint;
    CirBulletConstraint *constraint; // What cir_joints_build gave, or NULL while they sleep.
} CirJointLink;

// Records by entity index, which keep their addresses. Spare ones are used again.
typedef struct CirRecords {
    CIR_ARRAY(void *) by_entity;
    CIR_ARRAY(void *) spare;
    CIR_ARRAY(void *) blocks;
} CirRecords;

// Where an entity is among the others. It has no padding.
typedef struct CirStanding {
    CirEntity entity;
    uint32_t parent;
    uint16_t space;
    uint16_t has_body;
} CirStanding;

// What an entity gave to the solids on and below it, as of the last restore.
typedef struct CirMakings {
    CirCollider collider;
    CirPose pose;
    CirStanding standing;
    bool holds; // Its solid has no body, was made from these, and has not been touched since.
} CirMakings;

typedef struct CirPhysics {
    CirContext *context;
    CirBulletWorld *bullet; // NULL until there is a collider or a body.
    CirSpace spaces[CIR_MAX_WORLDS];
    CirRecords solids;
    CirRecords rigids;
    CirVec3 last_gravity; // State: a change wakes every body.
    uint32_t has_last_gravity;

    // What sync follows, and how far it has got.
    CirStore *colliders;
    CirStore *bodies;
    CirStore *meshes;
    uint32_t seen_collider_changes;
    uint32_t seen_body_changes;
    uint32_t mesh_revision;
    uint32_t cooked_count; // Of the solids whose shapes come from files.
    uint64_t content_version;
    bool must_sync_all;
    bool is_restored;         // Anything may differ, but most likely little does.
    bool may_have_new_shapes; // Than those that the contacts were found on.
    CirError fault;           // The first thing that sync could not make, until a tick reports it.
    CirMap group_bits;        // From a name such as "player melee".
    CIR_ARRAY(CirMakings) makings; // By entity.

    // Scratch for a step.
    CIR_ARRAY(CirRigid *) stepped; // The space's dynamic and kinematic bodies.
    CIR_ARRAY(CirJointLink) links;
    CirPairs unpaired; // Sorted: the bodies that joints keep from colliding.
    CirPairs new_pairs;
    CirPairs merged_pairs;
    CirContacts next_contacts;
    CirPairs work;
    CIR_ARRAY(uint8_t) neighbor_counts; // By entity.
    CIR_ARRAY(CirEntity) stirred;
    CirTree paths; // Of the fast bodies' solids.
    CIR_ARRAY(CirVec3) shifts;

    CirMap cooked[3];         // For each cooked kind of shape: from a source to its CirResource.
    struct CirJoints *joints; // Belongs to joints.c.
} CirPhysics;

extern const CirModule cir_physics_module;
extern const CirSystem cir_physics_system;

// Gives the game's physics, with every solid and rigid matching the components and poses as they
// are now. It changes no state and fails no call, so it may be called in any phase. What cannot be
// made is left out, and reported by the tick.
CirPhysics *cir_physics_sync(CirContext *context);

static inline void *cir_records_find(const CirRecords *records, uint32_t index)
{
    return index < records->by_entity.count ? records->by_entity.items[index] : NULL;
}

// Each takes an entity's index, and gives NULL if it lacks that component.
static inline CirSolid *cir_physics_solid(const CirPhysics *physics, uint32_t index)
{
    return cir_records_find(&physics->solids, index);
}

static inline CirRigid *cir_physics_rigid(const CirPhysics *physics, uint32_t index)
{
    return cir_records_find(&physics->rigids, index);
}

// The rigid of the nearest body on or above an entity, or NULL.
CirRigid *cir_physics_rigid_above(const CirPhysics *physics, uint32_t index);

static inline bool cir_rigid_is_dynamic(const CirRigid *rigid)
{
    return rigid != NULL && rigid->type == CIR_BODY_DYNAMIC;
}

// Its body's entity, or its own if it has none.
static inline CirEntity cir_solid_owner(const CirSolid *solid)
{
    return solid->rigid != NULL ? solid->rigid->entity : solid->entity;
}

// Works out `principal` and `inertia`, unless they still hold.
void cir_rigid_weigh(const CirPhysics *physics, CirRigid *rigid);

// Roughly, the speed of its fastest part, going by its `motion`.
float cir_rigid_top_speed(const CirRigid *rigid);

static inline void cir_body_rouse(CirBody *body)
{
    body->asleep = false;
    body->rest_seconds = 0;
}
