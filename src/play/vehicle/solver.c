// Finds the force at each wheel, by sequential impulses on copies of the bodies.
//
// Springs and tyres are solved for the velocity at the end of the tick, with gravity in it. So no
// setting is too stiff for the tick, and a parked vehicle does not slip a tick's worth downhill.
#include "base/math.h"
#include "play/vehicle/tyre.h"

enum {
    ROUNDS = 12
};

// The slip angles at which a tyre has all of its grip. The rear's is smaller, so that a vehicle
// runs wide, and does not spin, when it is asked for too much.
#define FRONT_PEAK_SLIP (7 * CIR_DEGREES)
#define REAR_PEAK_SLIP (4 * CIR_DEGREES)

// The part of a tyre's grip that cornering may keep from the engine and the brakes.
#define FRONT_CORNERING_SHARE 0.75f
#define REAR_CORNERING_SHARE 0.98f

// Between these slip angles at the tail, `stability` comes into play.
#define CALM_SLIDE (6 * CIR_DEGREES)
#define WILD_SLIDE (16 * CIR_DEGREES)

#define LOCKED_GRIP 0.6f     // The part of its grip that a locked tyre has while it slides.
#define SLIDING_SPEED 1.0f   // From here on, that is.
#define CORRECTION 0.2f      // The part of an error of position that one tick takes back.
#define MOST_STOP_SPEED 1.0f // At which a spring's stop pushes back out.
#define MOST_CREEP 0.02f
#define STEADYING 0.125f      // The part of the way to its force that a wheel's steady force goes.
#define AIR_SPIN_SECONDS 2.0f // For a wheel in the air to lose most of its spin.

CirVec3 cir_rig_body_velocity_at(const CirRigBody *body, CirVec3 point)
{
    const CirVec3 arm = glms_vec3_sub(point, body->center);
    return glms_vec3_add(body->velocity, glms_vec3_cross(body->angular_velocity, arm));
}

static float spring_rate(const CirVehicle *vehicle)
{
    return 2 * CIR_PI * vehicle->spring_frequency;
}

float cir_wheel_droop(const CirVehicle *vehicle, const CirWheel *wheel)
{
    const float rate = spring_rate(vehicle);
    return fminf(wheel->travel, CIR_STANDARD_GRAVITY / (rate * rate));
}

// Half of how much more a wheel is compressed than the one across from it.
static float twist_of(const CirRig *rig, const CirRigWheel *item)
{
    const CirRigWheel *across = item;
    float nearest = INFINITY;
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        const CirRigWheel *other = &rig->wheels[i];
        const float gap = fabsf(other->place.z - item->place.z);
        if (other->place.x * item->place.x < -1e-4f && gap < nearest) {
            across = other;
            nearest = gap;
        }
    }
    return nearest > item->wheel->radius
               ? 0
               : (item->wheel->compression - across->wheel->compression) / 2;
}

// Each spring carries an even share of the weight when the wheel is at its mount.
static void prepare_spring(const CirRig *rig, const CirRigWheel *item, CirTyre *tyre, float seconds)
{
    const CirVehicle *vehicle = rig->vehicle;
    const CirWheel *wheel = item->wheel;
    const float mass = 1 / (rig->chassis.inverse_mass * (float)rig->wheel_count);
    const float rate = spring_rate(vehicle);
    const float stiffness = mass * rate * rate;
    const float damping = 2 * vehicle->spring_damping * mass * rate;

    const float squeeze =
        fminf(wheel->compression, wheel->travel) + vehicle->anti_roll * twist_of(rig, item);
    tyre->spring = cir_tyre_row(tyre, item->normal, wheel->contact);
    tyre->spring_impulse = (mass * CIR_STANDARD_GRAVITY + stiffness * squeeze) * seconds;
    tyre->spring_drag = (stiffness * (1 + vehicle->anti_roll / 2) * seconds + damping) * seconds;

    const float excess = (wheel->compression - wheel->travel) / seconds;
    tyre->stop = tyre->spring;
    tyre->stop_speed = excess < 0 ? excess : fminf(excess * CORRECTION, MOST_STOP_SPEED);
}

// What no force of ours foresaw, such as a joint's pull, has moved a held tyre in the last tick.
static void take_back_creep(CirTyre *tyre, float seconds)
{
    CirWheel *wheel = tyre->wheel;
    const CirVec2 speed = {{cir_tyre_speed(tyre, &tyre->side), cir_tyre_speed(tyre, &tyre->roll)}};
    wheel->creep = glms_vec2_add(wheel->creep, glms_vec2_scale(speed, seconds));
    const bool is_anchored = tyre->is_held && wheel->slip == 0 && tyre->ground->inverse_mass == 0;
    if (!is_anchored || glms_vec2_norm(wheel->creep) > MOST_CREEP) {
        wheel->creep = (CirVec2){0};
    }
    tyre->return_speed = glms_vec2_scale(wheel->creep, -CORRECTION / seconds);
}

static void prepare_grip(const CirRig *rig, const CirRigWheel *item, CirTyre *tyre, float seconds)
{
    const CirWheel *wheel = item->wheel;
    const float angle = wheel->angle * CIR_DEGREES;
    const CirVec3 axle =
        glms_vec3_muladds(rig->forward, -sinf(angle), glms_vec3_scale(rig->right, cosf(angle)));
    const CirVec3 ahead = glms_vec3_normalize(glms_vec3_cross(item->normal, axle));

    // Pushing nearer to the height of the centre of mass tips the body less.
    const CirVec3 to_center = glms_vec3_sub(rig->chassis.center, wheel->contact);
    const float lift = glms_vec3_dot(to_center, rig->up) * (1 - rig->vehicle->lean);
    const CirVec3 point = glms_vec3_muladds(rig->up, lift, wheel->contact);
    tyre->side = cir_tyre_row(tyre, glms_vec3_cross(ahead, item->normal), point);
    tyre->roll = cir_tyre_row(tyre, ahead, point);

    // Which end leads depends on the way that it is going.
    const float speed = cir_tyre_speed(tyre, &tyre->roll);
    const bool leads = glms_vec3_dot(to_center, rig->forward) * speed < 0;
    tyre->leads = leads;
    tyre->side_give = fabsf(speed) * (leads ? FRONT_PEAK_SLIP : REAR_PEAK_SLIP);
    tyre->cornering_share = leads ? FRONT_CORNERING_SHARE : REAR_CORNERING_SHARE;

    const bool is_locked = cir_wheel_is_locked(rig->vehicle, wheel);
    const bool is_sliding = is_locked && wheel->slip > SLIDING_SPEED;
    tyre->is_held = is_locked || rig->vehicle->is_parked;
    tyre->friction = item->friction * (is_sliding ? LOCKED_GRIP : 1);
    take_back_creep(tyre, seconds);
}

// Whatever holds the ground up is taken to go on bearing the recent load. Otherwise a plank that
// lies on the floor would seem to give way under the whole weight, each tick. The tyres' part
// is smoothed, since they have no damper to keep the two bodies from ringing.
static void assume_ground_bears(const CirTyre *tyre, float seconds)
{
    CirRigBody *ground = tyre->ground;
    const CirVec3 impulse = glms_vec3_scale(tyre->wheel->steady_force, seconds);
    const CirVec3 arm = glms_vec3_sub(tyre->wheel->contact, ground->center);
    const CirVec3 turn = glms_mat3_mulv(ground->inverse_inertia, glms_vec3_cross(arm, impulse));
    ground->velocity = glms_vec3_muladds(impulse, ground->inverse_mass, ground->velocity);
    ground->angular_velocity = glms_vec3_add(ground->angular_velocity, turn);
}

// Once both ends slide, nothing is left to stop a spin. Taking grip from the front lets the tail's
// turn the vehicle back, as a driver does by steering into the slide.
static void stabilise(const CirRig *rig, CirTyre *tyres, uint32_t count)
{
    float slide = 0;
    for (uint32_t i = 0; i < count; i++) {
        const CirTyre *tyre = &tyres[i];
        const float sideways = fabsf(cir_tyre_speed(tyre, &tyre->side));
        if (!tyre->leads && !tyre->is_held && sideways > SLIDING_SPEED) {
            slide = fmaxf(slide, atan2f(sideways, fabsf(cir_tyre_speed(tyre, &tyre->roll))));
        }
    }

    const float alarm = glm_clamp((slide - CALM_SLIDE) / (WILD_SLIDE - CALM_SLIDE), 0, 1);
    for (uint32_t i = 0; i < count; i++) {
        tyres[i].friction *= tyres[i].leads ? 1 - alarm * rig->vehicle->stability : 1;
    }
}

static void note_contact(const CirRigWheel *item)
{
    CirWheel *wheel = item->wheel;
    const CirVec3 steady = glms_vec3_lerp(wheel->steady_force, wheel->force, STEADYING);
    const float load_gap = glms_vec3_dot(glms_vec3_sub(wheel->force, steady), item->normal);
    wheel->steady_force = glms_vec3_muladds(item->normal, load_gap, steady);
    wheel->force = (CirVec3){0};
    if (!cir_entity_equals(wheel->ground, item->collider)) {
        wheel->creep = (CirVec2){0};
    }

    wheel->ground = item->collider;
    wheel->compression = item->compression;
    if (item->ground != NULL) {
        wheel->contact = item->contact;
    }
}

static uint32_t prepare(CirRig *rig, CirTyre *tyres, float seconds)
{
    float driven_count = 0;
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        const CirRigWheel *item = &rig->wheels[i];
        note_contact(item);
        driven_count += item->ground != NULL && item->wheel->drives ? 1.0f : 0;
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        const CirRigWheel *item = &rig->wheels[i];
        if (item->ground == NULL) {
            continue;
        }

        CirTyre *tyre = &tyres[count++];
        *tyre = (CirTyre){.wheel = item->wheel, .chassis = &rig->chassis, .ground = item->ground};
        prepare_spring(rig, item, tyre, seconds);
        prepare_grip(rig, item, tyre, seconds);
        if (item->wheel->drives) {
            tyre->drive_impulse = rig->drive * seconds / (rig->chassis.inverse_mass * driven_count);
        }
    }

    stabilise(rig, tyres, count);
    for (uint32_t i = 0; i < count; i++) {
        assume_ground_bears(&tyres[i], seconds);
    }

    CirRigBody *chassis = &rig->chassis;
    chassis->velocity = glms_vec3_muladds(rig->acceleration, seconds, chassis->velocity);
    chassis->angular_velocity =
        glms_vec3_muladds(rig->angular_acceleration, seconds, chassis->angular_velocity);
    return count;
}

static void solve_round(const CirRig *rig, CirTyre *tyres, uint32_t count, float seconds)
{
    float whole_load = 0;
    for (uint32_t i = 0; i < count; i++) {
        cir_tyre_solve_spring(&tyres[i]);
        whole_load += cir_tyre_load(&tyres[i]);
    }

    // The brakes are shared out by load, so that no tyre reaches its limit before the others.
    const float resistance = rig->resistance * seconds / rig->chassis.inverse_mass;
    for (uint32_t i = 0; i < count; i++) {
        if (tyres[i].is_held) {
            cir_tyre_solve_held(&tyres[i]);
        } else {
            cir_tyre_solve_rolling(&tyres[i], resistance * cir_tyre_load(&tyres[i]) /
                                                  fmaxf(whole_load, 1e-9f));
        }
    }
}

static void record(const CirTyre *tyre, float seconds)
{
    CirWheel *wheel = tyre->wheel;
    CirVec3 impulse = glms_vec3_scale(tyre->spring.direction, cir_tyre_load(tyre));
    impulse = glms_vec3_muladds(tyre->side.direction, tyre->side.impulse, impulse);
    impulse = glms_vec3_muladds(tyre->roll.direction, tyre->roll.impulse, impulse);
    wheel->force = glms_vec3_scale(impulse, 1 / seconds);

    const float rolling = cir_tyre_speed(tyre, &tyre->roll);
    const CirVec2 sliding = {{cir_tyre_speed(tyre, &tyre->side), tyre->is_held ? rolling : 0}};
    wheel->slip = tyre->is_skidding ? glms_vec2_norm(sliding) : 0;
    wheel->spin_speed = tyre->is_held ? 0 : rolling / wheel->radius / CIR_DEGREES;

    // It is drawn with the chassis as that will be after the tick.
    const float compression = wheel->compression - cir_tyre_speed(tyre, &tyre->spring) * seconds;
    wheel->compression = glm_clamp(compression, -wheel->travel, wheel->travel);
}

static void spin_in_air(const CirRig *rig, CirWheel *wheel, float seconds)
{
    wheel->slip = 0;

    const CirVehicle *vehicle = rig->vehicle;
    if (vehicle->is_parked || vehicle->brake > 0 || cir_wheel_is_locked(vehicle, wheel)) {
        wheel->spin_speed = 0;
        return;
    }

    const float pull = wheel->drives ? rig->drive / wheel->radius / CIR_DEGREES : 0;
    wheel->spin_speed = (wheel->spin_speed + pull * seconds) / (1 + seconds / AIR_SPIN_SECONDS);
}

void cir_rig_solve(CirRig *rig, float seconds)
{
    CirTyre tyres[CIR_MAX_WHEELS];
    const uint32_t count = prepare(rig, tyres, seconds);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        solve_round(rig, tyres, count, seconds);
    }

    rig->force = (CirVec3){0};
    rig->torque = (CirVec3){0};
    for (uint32_t i = 0; i < count; i++) {
        const CirTyre *tyre = &tyres[i];
        record(tyre, seconds);

        rig->force = glms_vec3_add(rig->force, tyre->wheel->force);
        rig->torque =
            glms_vec3_muladds(tyre->spring.chassis_arm, cir_tyre_load(tyre) / seconds, rig->torque);
        rig->torque =
            glms_vec3_muladds(tyre->side.chassis_arm, tyre->side.impulse / seconds, rig->torque);
        rig->torque =
            glms_vec3_muladds(tyre->roll.chassis_arm, tyre->roll.impulse / seconds, rig->torque);
    }

    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        if (rig->wheels[i].ground == NULL) {
            spin_in_air(rig, rig->wheels[i].wheel, seconds);
        }
    }
}
