// cirrate/physics.h: solid shapes, and the bodies that carry them.
//
//     cir_component_set(context, &cir_collider_component, crate, NULL); // A unit cube.
//     cir_component_set(context, &cir_body_component, crate, NULL);
//     cir_body_add_impulse(context, crate, (CirVec3){{0, 5, 0}});
//
// A collider belongs to the nearest body on or above its entity, and is static if there is none.
// Vectors are in world space, and spins in radians a second. The events are `contact` and
// `separate`. Threads: the one that steps the world.
#pragma once

#include "cirrate/component.h"

typedef enum CirShapeKind {
    CIR_SHAPE_BOX,
    CIR_SHAPE_SPHERE,
    CIR_SHAPE_CAPSULE, // Along Y, as a cylinder is.
    CIR_SHAPE_CYLINDER,
    CIR_SHAPE_CONVEX,
    CIR_SHAPE_MESH,
    CIR_SHAPE_HEIGHT_FIELD,
} CirShapeKind;

// The groups that every game has, as bits. Those named in project.sjson follow them.
enum {
    CIR_GROUP_COLLISION = 1 << 0,
    CIR_GROUP_DYNAMICS = 1 << 1,
    CIR_GROUP_PLAYER = 1 << 2,
    CIR_GROUP_BALLISTICS = 1 << 3,
    CIR_GROUP_MELEE = 1 << 4,
    CIR_GROUP_DECALS = 1 << 5,
    CIR_GROUP_EFFECTS = 1 << 6,
    CIR_GROUPS_BUILT_IN = (1 << 7) - 1,
    CIR_MAX_GROUPS = 32,
};

typedef struct CirCollider {
    CirName model;  // For a convex or mesh shape. 0: that of the entity's mesh.
    CirName image;  // For a height field.
    CirName cooked; // In place of a model: a shape that is part of a map.
    CirName material;
    CirName groups;        // Names with spaces between. 0: all that are built in.
    CirName collides_with; // 0: "collision dynamics" on a dynamic body, and otherwise all.
    CirVec3 size;          // Of the box that a simple shape fills, before the entity's scale.
    CirVec3 offset;
    uint32_t shape; // CirShapeKind
    uint32_t reserved;
} CirCollider;

typedef enum CirBodyType {
    CIR_BODY_DYNAMIC,
    CIR_BODY_KINEMATIC, // Goes where it is put, or by its velocity, and pushes dynamic bodies.
    CIR_BODY_STATIC,
} CirBodyType;

typedef struct CirBody {
    uint32_t type; // CirBodyType
    float mass;
    CirVec3 velocity; // Of the centre of mass.
    CirVec3 angular_velocity;
    CirVec3 mass_offset; // Moves the centre of mass from where the shapes put it.
    float damping;
    float angular_damping;
    float gravity_scale;
    uint32_t lock_position; // Bit 0 is the world's X axis, bit 1 is Y and bit 2 is Z.
    uint32_t lock_rotation;
    bool continuous;
    bool can_sleep;
    bool asleep;

    // The engine keeps the rest.
    bool has_last_pose;
    float rest_seconds;
    CirVec3 force; // Gathered for the next step.
    CirVec3 torque;
    CirVec3 last_position; // Where a kinematic body was after the latest step...
    CirVec4 last_rotation;
    CirVec3 carried_velocity; // ...and how fast writes of its pose moved it in that step.
    CirVec3 carried_angular_velocity;
    uint32_t joint_signature; // A hash of its joints. It wakes when that changes.
} CirBody;

// What a .physics_material file compiles to.
typedef struct CirPhysicsMaterial {
    float friction;
    float bounce;
    float rolling_friction;
} CirPhysicsMaterial;

extern const CirComponentType cir_collider_component;
extern const CirComponentType cir_body_component;
extern const CirResourceType cir_physics_material_resource;

// For a field that names groups: a CirName, typed as a list or as words with spaces between.
extern const CirType cir_type_groups;

// Gives the bits of such a field, `fallback` for the name 0. Unknown names give no bit.
uint32_t cir_physics_group_bits(CirContext *context, CirName groups, uint32_t fallback);

// The same for an argument of a call, which an unknown name fails. "" gives `fallback`.
bool cir_physics_read_groups(CirContext *context, const char *groups, uint32_t fallback,
                             uint32_t *bits);

// clang-format off
#define CIR_PHYSICS_API(API)                                                                       \
    API(physics, gravity, READS, VEC3, "Gives the acceleration of a falling body.")                \
    API(physics, set_gravity, WRITES, VOID, "Sets the variable `physics.gravity`.",                \
        (VEC3, gravity, "In metres a second squared."))                                            \
    API(body, of, READS, ENTITY, "Gives the nearest entity with a body, this one or above, or none.",\
        (ENTITY, entity, "Such as one with a collider."))                                          \
    API(body, velocity, READS, VEC3, "Gives the velocity of the centre of mass.",                  \
        (ENTITY, entity, "An entity with a body."))                                                \
    API(body, set_velocity, WRITES, VOID, "Sets the velocity of the centre of mass.",              \
        (ENTITY, entity, "An entity with a body."),                                                \
        (VEC3, velocity, "In metres a second."))                                                   \
    API(body, angular_velocity, READS, VEC3, "Gives the spin.",                                    \
        (ENTITY, entity, "An entity with a body."))                                                \
    API(body, set_angular_velocity, WRITES, VOID, "Sets the spin.",                                \
        (ENTITY, entity, "An entity with a body."),                                                \
        (VEC3, spin, "In radians a second about each of the world's axes."))                       \
    API(body, velocity_at, READS, VEC3, "Gives the velocity of a point that moves with an entity.",\
        (ENTITY, entity, "Any entity. With no body on or above it, this is zero."),                \
        (VEC3, point, "A position in the world."))                                                 \
    API(body, center_of_mass, READS, VEC3, "Gives the centre of mass, in the world.",              \
        (ENTITY, entity, "An entity with a body."))                                                \
    API(body, response_at, READS, FLOAT,                                                           \
        "Gives the speed that a point gains along an impulse of 1 there: 0 unless dynamic.",       \
        (ENTITY, entity, "Any entity."),                                                           \
        (VEC3, point, "A position in the world."),                                                 \
        (VEC3, direction, "Of length 1."))                                                         \
    API(body, add_force, WRITES, VOID, "Pushes on the centre of mass for the next tick.",          \
        (ENTITY, entity, "An entity with a body. Only a dynamic one is moved."),                   \
        (VEC3, force, "In newtons."))                                                              \
    API(body, add_force_at, WRITES, VOID, "Pushes on a point for the next tick.",                  \
        (ENTITY, entity, "An entity with a body."),                                                \
        (VEC3, force, "In newtons."),                                                              \
        (VEC3, point, "A position in the world."))                                                 \
    API(body, add_torque, WRITES, VOID, "Twists a body for the next tick.",                        \
        (ENTITY, entity, "An entity with a body."),                                                \
        (VEC3, torque, "In newton metres about each of the world's axes."))                        \
    API(body, add_impulse, WRITES, VOID, "Strikes the centre of mass.",                            \
        (ENTITY, entity, "An entity with a body."),                                                \
        (VEC3, impulse, "In newton seconds."))                                                     \
    API(body, add_impulse_at, WRITES, VOID, "Strikes a point.",                                    \
        (ENTITY, entity, "An entity with a body."),                                                \
        (VEC3, impulse, "In newton seconds."),                                                     \
        (VEC3, point, "A position in the world."))                                                 \
    API(body, add_angular_impulse, WRITES, VOID, "Changes the spin at once.",                      \
        (ENTITY, entity, "An entity with a body."),                                                \
        (VEC3, impulse, "In newton metre seconds about each of the world's axes."))                \
    API(body, teleport, WRITES, VOID,                                                              \
        "Puts a body elsewhere. It is not drawn on the way, and pushes and carries nothing.",      \
        (ENTITY, entity, "An entity with a body. It keeps its velocity."),                         \
        (VEC3, position, "In the world."))                                                         \
    API(body, is_asleep, READS, BOOL, "Whether a body has come to rest, and is not simulated.",    \
        (ENTITY, entity, "An entity with a body."))                                                \
    API(body, wake, WRITES, VOID, "Wakes a body, and so all that touch it.",                       \
        (ENTITY, entity, "An entity with a body."))                                                \
    API(body, sleep, WRITES, VOID, "Stops a dynamic body where it is, until something wakes it.",  \
        (ENTITY, entity, "An entity with a body."))                                                \
    API(body, touching, READS, ENTITIES, "Lists what a body is in contact with, each once.",       \
        (ENTITY, entity, "An entity with a body, or a static collider."))
// clang-format on

CIR_PHYSICS_API(CIR_API_DECLARE)
