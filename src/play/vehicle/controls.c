// From throttle, brake and steering to what is asked of the wheels.
#include "base/math.h"
#include "play/vehicle/rig.h"

#include <cglm/struct.h>

// Below this many metres each second a vehicle counts as stopped: it parks, or changes direction.
#define STOPPED_SPEED 0.5f

// At speed, full lock is this much more than the geometry needs, to cover the tyres' slip angles.
#define SLIP_ALLOWANCE (2.5f * CIR_DEGREES)

#define LOOK_AHEAD_SECONDS 0.4f

// The wheels that steer turn about a centre which is level with those that do not.
typedef struct Geometry {
    float pivot;     // The Z of that line.
    float wheelbase; // From there to the farthest wheel that steers. 0 with none.
    float grip;      // Of that wheel.
} Geometry;

static Geometry measure(const CirRig *rig)
{
    float all_sum = 0;
    float fixed_sum = 0;
    float fixed_count = 0;
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        const CirRigWheel *item = &rig->wheels[i];
        all_sum += item->place.z;
        if (!item->wheel->steers) {
            fixed_sum += item->place.z;
            fixed_count++;
        }
    }

    Geometry geometry = {.pivot = fixed_count > 0 ? fixed_sum / fixed_count
                                                  : all_sum / (float)rig->wheel_count};
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        const CirRigWheel *item = &rig->wheels[i];
        const float reach = fabsf(item->place.z - geometry.pivot);
        if (item->wheel->steers && reach > geometry.wheelbase) {
            geometry.wheelbase = reach;
            geometry.grip = item->wheel->grip;
        }
    }
    return geometry;
}

// Over the ground, which may itself be moving.
static CirVec3 ground_velocity(const CirRig *rig)
{
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        const CirRigBody *ground = rig->wheels[i].ground;
        if (ground != NULL) {
            return glms_vec3_sub(rig->chassis.velocity,
                                 cir_rig_body_velocity_at(ground, rig->chassis.center));
        }
    }
    return rig->chassis.velocity;
}

// In radians, to the side that `side` has the sign of. A key gives all or nothing, so all must be
// no more than the tyres can use. Steering into a slide gets the angle of the slide on top.
static float full_lock(const CirRig *rig, const Geometry *geometry, float side)
{
    const CirVec3 velocity = ground_velocity(rig);
    const float speed = glms_vec3_dot(velocity, rig->forward);
    const float sideways = glms_vec3_dot(velocity, rig->right) * (side < 0 ? -1.0f : 1.0f);

    const float hold = geometry->wheelbase * geometry->grip * CIR_STANDARD_GRAVITY;
    const float slide = speed > 0 && sideways > 0 ? atan2f(sideways, speed) : 0;
    const float usable = atan2f(hold, speed * speed) + SLIP_ALLOWANCE + slide;
    return fminf(usable, rig->vehicle->steer_angle * CIR_DEGREES);
}

static void follow_steer(CirVehicle *vehicle, float seconds)
{
    // Back to the middle is twice as quick, as a wheel that is let go is.
    const float gap = vehicle->steer - vehicle->steering;
    const float haste = gap * vehicle->steering < 0 ? 2 : 1;
    const float step = haste * seconds / fmaxf(vehicle->steer_time, 1e-6f);
    vehicle->steering =
        fabsf(gap) <= step ? vehicle->steer : vehicle->steering + copysignf(step, gap);
}

// Ackermann's rule: every axle points at the one centre, so no tyre scrubs.
static void steer_wheels(CirRig *rig)
{
    const Geometry geometry = measure(rig);
    const float steering = rig->vehicle->steering;
    const float angle = steering * full_lock(rig, &geometry, steering);
    const float curvature = geometry.wheelbase > 0.001f ? tanf(angle) / geometry.wheelbase : 0;

    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        const CirRigWheel *item = &rig->wheels[i];
        const float ahead = curvature * (geometry.pivot - item->place.z);
        const float across = 1 - curvature * item->place.x;
        item->wheel->angle = item->wheel->steers ? atan2f(ahead, across) / CIR_DEGREES : 0;
    }
}

static void work_pedals(CirRig *rig)
{
    CirVehicle *vehicle = rig->vehicle;
    const CirVec3 velocity = ground_velocity(rig);
    const float speed = glms_vec3_dot(velocity, rig->forward);

    float throttle = vehicle->throttle;
    float brake = vehicle->brake;
    if (throttle * speed < 0 && fabsf(speed) > STOPPED_SPEED) {
        brake = fmaxf(brake, fabsf(throttle));
        throttle = 0;
    }

    const bool has_stopped = vehicle->is_parked || glms_vec3_norm(velocity) < STOPPED_SPEED;
    vehicle->is_parked = vehicle->parks && vehicle->throttle == 0 && has_stopped;

    // The pull less a drag that grows with the square of speed, and matches it at the top.
    const float top = throttle < 0 ? vehicle->reverse_speed : vehicle->top_speed;
    const float drag = (speed / top) * (speed / top);
    const float surplus = throttle == 0 ? 0 : vehicle->acceleration * (fabsf(throttle) - drag);
    const float slowing = throttle == 0 ? vehicle->coasting : -surplus;

    rig->drive = surplus > 0 ? copysignf(surplus, throttle) : 0;
    rig->resistance = fmaxf(brake * vehicle->braking, fminf(slowing, vehicle->coasting));
}

void cir_rig_work_controls(CirRig *rig, float seconds)
{
    follow_steer(rig->vehicle, seconds);
    steer_wheels(rig);
    work_pedals(rig);
}

// Pure pursuit: the circle that touches the heading at the pivot, and passes through the point. For
// a far one that would be a long way round, so it aims at a nearer one in the same direction.
float cir_rig_steer_toward(const CirRig *rig, CirVec3 point)
{
    if (rig->wheel_count == 0) {
        return 0;
    }

    const Geometry geometry = measure(rig);
    const CirVec3 away = glms_vec3_sub(point, rig->origin);
    const float across = glms_vec3_dot(away, rig->right);
    const float ahead = glms_vec3_dot(away, rig->forward) + geometry.pivot;
    if (ahead <= 0) {
        return across < 0 ? -1 : 1;
    }

    const float distance = sqrtf(across * across + ahead * ahead);
    const float speed = glms_vec3_norm(ground_velocity(rig));
    const float reach = fminf(distance, 2 * geometry.wheelbase + speed * LOOK_AHEAD_SECONDS);
    const float angle = atan2f(2 * across * geometry.wheelbase, distance * reach);
    const float lock = full_lock(rig, &geometry, across);
    return lock > 0 ? glm_clamp(angle / lock, -1, 1) : 0;
}
