// The schemas of cirrate/physics.h.
#include "asset/model.h"
#include "asset/texture.h"
#include "physics/cooked/data.h"
#include "physics/sync.h"

static const CirField material_fields[] = {
    {CIR_FIELD(CirPhysicsMaterial, friction, &cir_type_float), .min = 0, .max = 100,
     .doc = "0 is ice, and 1 rubber. Two surfaces have the square root of their product."},
    {CIR_FIELD(CirPhysicsMaterial, bounce, &cir_type_float), .min = 0, .max = 1,
     .doc = "The part of its speed that a body keeps. Two surfaces have the greater."},
    {CIR_FIELD(CirPhysicsMaterial, rolling_friction, &cir_type_float), .min = 0, .max = 1,
     .doc = "Stops round things: try 0.01. Two surfaces have the greater."},
};

const CirPhysicsMaterial cir_default_physics_material = {.friction = 0.5f};

static const CirType material_type = {
    CIR_STRUCT("physics_material", CirPhysicsMaterial, material_fields),
    .defaults = &cir_default_physics_material,
};

const CirResourceType cir_physics_material_resource = {
    .name = "physics_material",
    .doc = "How a collider's surface grips and bounces.",
    .extensions = CIR_EXTENSIONS(".physics_material"),
    .data = &material_type,
};

static const CirType shape_type = {
    CIR_ENUM("shape", "box", "sphere", "capsule", "cylinder", "convex", "mesh", "height_field")};

static const CirField collider_fields[] = {
    {CIR_FIELD(CirCollider, shape, &shape_type), .doc = "A capsule or a cylinder lies along Y."},
    {CIR_FIELD(CirCollider, size, &cir_type_scale), .min = 1e-4, .max = 1e6,
     .doc = "The box that the shape fills, before the entity's scale; or one number for all."},
    {CIR_FIELD(CirCollider, offset, &cir_type_vec3), .min = -1e6, .max = 1e6,
     .doc = "Where the shape is in the entity's space."},
    {CIR_FIELD(CirCollider, model, CIR_RESOURCE_OF(&cir_model_resource)),
     .doc = "What a convex or mesh shape is made from. Left out: the model of the entity's mesh."},
    {CIR_FIELD(CirCollider, cooked, CIR_RESOURCE_OF(&cir_cooked_resource)),
     .doc = "In place of a `model`: one of a map's own shapes, such as `e1.map|solid/0`."},
    {CIR_FIELD(CirCollider, image, CIR_RESOURCE_OF(&cir_texture_resource)),
     .doc = "The heights of a height field."},
    {CIR_FIELD(CirCollider, material, CIR_RESOURCE_OF(&cir_physics_material_resource)),
     .doc = "A `.physics_material`. Left out: a friction of 0.5, and no bounce."},
    {CIR_FIELD(CirCollider, groups, &cir_type_groups),
     .doc = "The collision groups that it is in. Left out: all that are built in."},
    {CIR_FIELD(CirCollider, collides_with, &cir_type_groups),
     .doc = "The groups that it meets. Left out: all, or `collision dynamics` if it is dynamic."},
};

const CirType cir_collider_type = {
    CIR_STRUCT("collider", CirCollider, collider_fields),
    .doc = "A solid shape. It is part of the nearest body on or above it, or else static.",
    .defaults = &(const CirCollider){.size = {{1, 1, 1}}},
    .shorthand = "shape",
};

const CirComponentType cir_collider_component = {&cir_collider_type, .reports_changes = true,
                                                 .reports_moves = true};

static const CirType body_kind_type = {CIR_ENUM("body_type", "dynamic", "kinematic", "static")};

// Each word's index has a bit for each of its axes.
static const CirType axes_type = {CIR_ENUM("axes", "none", "x", "y", "xy", "z", "xz", "yz", "xyz")};

#define SPEED_RANGE .min = -CIR_MAX_SPEED, .max = CIR_MAX_SPEED

static const CirField body_fields[] = {
    {CIR_FIELD(CirBody, type, &body_kind_type),
     .doc = "Forces move a dynamic body. A kinematic one goes where it is put, and pushes those."},
    {CIR_FIELD(CirBody, mass, &cir_type_float), .min = 1e-6, .max = 1e12, .doc = "In kilograms."},
    {CIR_FIELD(CirBody, velocity, &cir_type_vec3), SPEED_RANGE,
     .doc = "Of its centre of mass, in metres a second along the world's axes."},
    {CIR_FIELD(CirBody, angular_velocity, &cir_type_vec3), SPEED_RANGE,
     .doc = "In radians a second about the world's axes."},
    {CIR_FIELD(CirBody, mass_offset, &cir_type_vec3), .min = -1e6, .max = 1e6,
     .doc = "Moves the centre of mass from where the colliders put it, in the entity's space."},
    {CIR_FIELD(CirBody, damping, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "The rate at which it slows: 1 leaves 37% of its speed after a second."},
    {CIR_FIELD(CirBody, angular_damping, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "The same for its spin."},
    {CIR_FIELD(CirBody, gravity_scale, &cir_type_float), .min = -1e3, .max = 1e3,
     .doc = "Multiplies gravity."},
    {CIR_FIELD(CirBody, lock_position, &axes_type),
     .doc = "The world's axes that it cannot move along."},
    {CIR_FIELD(CirBody, lock_rotation, &axes_type),
     .doc = "The world's axes that it cannot turn about."},
    {CIR_FIELD(CirBody, continuous, &cir_type_bool),
     .doc = "When it is fast, its path is tested, so that it cannot pass through thin things."},
    {CIR_FIELD(CirBody, can_sleep, &cir_type_bool),
     .doc = "Whether it stops being simulated once it is at rest."},
    {CIR_FIELD(CirBody, asleep, &cir_type_bool),
     .doc = "It stays where it is until something touches, pushes or edits it."},
    {CIR_FIELD(CirBody, has_last_pose, &cir_type_bool), .derived = true},
    {CIR_FIELD(CirBody, rest_seconds, &cir_type_float), .derived = true},
    {CIR_FIELD(CirBody, force, &cir_type_vec3), .derived = true},
    {CIR_FIELD(CirBody, torque, &cir_type_vec3), .derived = true},
    {CIR_FIELD(CirBody, last_position, &cir_type_vec3), .derived = true},
    {CIR_FIELD(CirBody, last_rotation, &cir_type_vec4), .derived = true},
    {CIR_FIELD(CirBody, carried_velocity, &cir_type_vec3), .derived = true},
    {CIR_FIELD(CirBody, carried_angular_velocity, &cir_type_vec3), .derived = true},
    {CIR_FIELD(CirBody, joint_signature, &cir_type_uint), .derived = true},
};

static const CirType body_type = {
    CIR_STRUCT("body", CirBody, body_fields),
    .doc = "Moves its entity as one rigid piece, made of the colliders on and below it.",
    .defaults = &(const CirBody){.mass = 1,
                                 .angular_damping = 0.05f,
                                 .gravity_scale = 1,
                                 .continuous = true,
                                 .can_sleep = true},
    .shorthand = "type",
};

const CirComponentType cir_body_component = {&body_type, .reports_changes = true,
                                             .reports_moves = true};
