#include "play/vehicle/module.h"

#include "play/vehicle/rig.h"

static const CirField vehicle_fields[] = {
    {CIR_FIELD(CirVehicle, acceleration, &cir_type_float), .min = 0, .max = 1000,
     .doc = "From rest at full throttle, in metres per second squared. It fades with speed."},
    {CIR_FIELD(CirVehicle, top_speed, &cir_type_float), .min = 0.01, .max = 1000,
     .doc = "The metres each second at which the engine no longer pulls."},
    {CIR_FIELD(CirVehicle, reverse_speed, &cir_type_float), .min = 0.01, .max = 1000,
     .doc = "The same in reverse."},
    {CIR_FIELD(CirVehicle, braking, &cir_type_float), .min = 0, .max = 1000,
     .doc = "What full brakes take off, in metres per second squared, if the tyres can."},
    {CIR_FIELD(CirVehicle, coasting, &cir_type_float), .min = 0, .max = 1000,
     .doc = "The same with no throttle and no brakes."},
    {CIR_FIELD(CirVehicle, steer_angle, &cir_type_float), .min = 0, .max = 60,
     .doc = "The degrees of full lock. At speed, it is cut to what the tyres can hold."},
    {CIR_FIELD(CirVehicle, steer_time, &cir_type_float), .min = 0, .max = 60,
     .doc = "The seconds from straight ahead to full lock."},
    {CIR_FIELD(CirVehicle, spring_frequency, &cir_type_float), .min = 0.25, .max = 10,
     .doc = "How often it bounces each second: 1 is a soft saloon, and 3 a racing car."},
    {CIR_FIELD(CirVehicle, spring_damping, &cir_type_float), .min = 0, .max = 4,
     .doc = "At 0 it goes on bouncing, and at 1 it does not overshoot."},
    {CIR_FIELD(CirVehicle, anti_roll, &cir_type_float), .min = 0, .max = 4,
     .doc = "Stiffens the springs against roll alone: 1 doubles them."},
    {CIR_FIELD(CirVehicle, lean, &cir_type_float), .min = 0, .max = 1,
     .doc = "How much of the tyres' grip tips the body: 1 is true to life, and can roll it over."},
    {CIR_FIELD(CirVehicle, stability, &cir_type_float), .min = 0, .max = 1,
     .doc = "How much grip the front gives up while the tail slides, which straightens it."},
    {CIR_FIELD(CirVehicle, parks, &cir_type_bool),
     .doc = "Whether it holds its brakes from when it stops until there is throttle."},
    {CIR_FIELD(CirVehicle, throttle, &cir_type_float), .min = -1, .max = 1,
     .doc = "From -1, back, to 1, forward. Against the motion, it brakes first."},
    {CIR_FIELD(CirVehicle, steer, &cir_type_float), .min = -1, .max = 1,
     .doc = "From -1, left, to 1, right."},
    {CIR_FIELD(CirVehicle, brake, &cir_type_float), .min = 0, .max = 1,
     .doc = "How hard all the wheels are braked."},
    {CIR_FIELD(CirVehicle, handbrake, &cir_type_bool),
     .doc = "Locks the wheels that do not steer, which then slide."},
    {CIR_FIELD(CirVehicle, steering, &cir_type_float), .min = -1, .max = 1, .derived = true,
     .doc = "How far the steering has followed `steer`."},
    {CIR_FIELD(CirVehicle, is_parked, &cir_type_bool),
     .doc = "Whether `parks` is holding it. Start with false for one that is to be rolling."},
    {CIR_FIELD(CirVehicle, has_driver, &cir_type_bool), .derived = true,
     .doc = "Whether a player is working the controls."},
};

static const CirType vehicle_type = {
    CIR_STRUCT("vehicle", CirVehicle, vehicle_fields),
    .doc = "Carries its entity's dynamic body on the wheels below it. The nose points along -Z.",
    .defaults = &(const CirVehicle)CIR_VEHICLE_DEFAULTS,
};

static const CirField wheel_fields[] = {
    {CIR_FIELD(CirWheel, radius, &cir_type_float), .min = 0.001, .max = 100,
     .doc = "In metres, whatever the entity's scale."},
    {CIR_FIELD(CirWheel, travel, &cir_type_float), .min = 0.001, .max = 100,
     .doc = "The metres that it can rise before the spring is at its stop."},
    {CIR_FIELD(CirWheel, grip, &cir_type_float), .min = 0, .max = 100,
     .doc = "The most that the tyre holds on the default material, as a multiple of its load."},
    {CIR_FIELD(CirWheel, steers, &cir_type_bool), .doc = "Whether it turns with the steering."},
    {CIR_FIELD(CirWheel, drives, &cir_type_bool), .doc = "Whether the engine turns it."},
    {CIR_FIELD(CirWheel, ground, &cir_type_entity), .derived = true,
     .doc = "The entity whose collider it stands on, or none."},
    {CIR_FIELD(CirWheel, contact, &cir_type_vec3), .derived = true,
     .doc = "Where it last touched the ground, in the world."},
    {CIR_FIELD(CirWheel, force, &cir_type_vec3), .derived = true,
     .doc = "The newtons with which the ground pushes it, in the world."},
    {CIR_FIELD(CirWheel, compression, &cir_type_float), .derived = true,
     .doc = "The metres that it is above its place of rest."},
    {CIR_FIELD(CirWheel, slip, &cir_type_float), .derived = true,
     .doc = "The metres each second that it skids at, or 0 while it grips."},
    {CIR_FIELD(CirWheel, angle, &cir_type_float), .derived = true,
     .doc = "The degrees that it is steered to the right."},
    {CIR_FIELD(CirWheel, spin, &cir_type_float), .derived = true,
     .doc = "The degrees that it has rolled forward, within one turn."},
    {CIR_FIELD(CirWheel, spin_speed, &cir_type_float), .derived = true,
     .doc = "The degrees that it rolls each second."},
    {CIR_FIELD(CirWheel, steady_force, &cir_type_vec3), .derived = true,
     .doc = "Its `force`, with the part along the ground smoothed over a few ticks."},
    {CIR_FIELD(CirWheel, creep, &cir_type_vec2), .derived = true,
     .doc = "How far a parked tyre has been pushed, sideways and forwards."},
    {CIR_FIELD(CirWheel, is_mounted, &cir_type_bool), .derived = true,
     .doc = "Whether it has taken its mount from its entity's pose."},
    {CIR_FIELD(CirWheel, mount_position, &cir_type_vec3), .derived = true,
     .doc = "The local position that its entity was given."},
    {CIR_FIELD(CirWheel, mount_rotation, &cir_type_vec4), .derived = true,
     .doc = "The local rotation that its entity was given, as a quaternion."},
    {CIR_FIELD(CirWheel, shown_position, &cir_type_vec3), .derived = true,
     .doc = "The local position that the vehicle last gave it."},
    {CIR_FIELD(CirWheel, shown_rotation, &cir_type_vec4), .derived = true,
     .doc = "The local rotation that the vehicle last gave it."},
};

static const CirType wheel_type = {
    CIR_STRUCT("wheel", CirWheel, wheel_fields),
    .doc = "A wheel of the vehicle above it. Its entity is placed where the hub is at rest.",
    .defaults = &(const CirWheel)CIR_WHEEL_DEFAULTS,
};

const CirComponentType cir_vehicle_component = {.type = &vehicle_type};
const CirComponentType cir_wheel_component = {.type = &wheel_type};

const CirModule cir_vehicle_module = {
    .name = "vehicle",
    .components = CIR_ALL(CirComponentType, &cir_vehicle_component, &cir_wheel_component),
    .systems = CIR_ALL(CirSystem, &cir_vehicle_system),
    .apis = CIR_ALL(CirApi, &cir_vehicle_api),
};
