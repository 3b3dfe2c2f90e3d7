#include "physics/joints/types.h"

#include "base/math.h"
#include "physics/frame.h"
#include "world/orientation.h"

// The share of an error that one step takes out, and the most that is, in metres or radians.
#define CORRECTION 0.3f
#define MOST_CORRECTION 0.2f

// The share of the way to its target that a motor or a grab goes in one step, if it can.
#define APPROACH 0.3f

// A motor that wants less than this, in metres or radians a second, lets its bodies sleep.
#define LEAST_MOTOR_SPEED 1e-3f

static const CirVec3 world_axes[3] = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}};

// The places in a joint's `limit_effort`.
enum {
    LOWER_LIMIT,
    UPPER_LIMIT,
    SWING_LIMIT,
};

typedef struct Build {
    CirRows *rows;
    CirJoint *joint;
    const CirJointPose *pose;
    float curve; // For its limits: see add_limit.
} Build;

static float correction(const Build *build, float error)
{
    build->rows->is_driven |= fabsf(error) * CORRECTION > MOST_CORRECTION;
    return glm_clamp(-error * CORRECTION, -MOST_CORRECTION, MOST_CORRECTION);
}

// The joint's axis and two others square to it, as one of the ends has them.
static void list_axes(const CirJointPose *pose, int end, CirVec3 axes[3])
{
    const CirVec3 helper = world_axes[fabsf(pose->local_axis.x) < 0.7f ? 0 : 1];
    const CirVec3 across = glms_vec3_normalize(glms_vec3_cross(pose->local_axis, helper));

    axes[0] = pose->axes[end];
    axes[1] = cir_turn(pose->rotations[end], across);
    axes[2] = glms_vec3_cross(axes[0], axes[1]);
}

static CirVec3 gap_of(const CirJointPose *pose)
{
    return glms_vec3_sub(pose->points[0], pose->points[1]);
}

// How a point's mean velocity in this step differs from its present one, as its body spins. Without
// this, a body that whirls round its joint drifts outwards.
static CirVec3 curve_of(const CirRows *rows, int end)
{
    const CirVec3 spin = rows->motions[end].angular_velocity;
    const CirVec3 inwards = glms_vec3_cross(spin, glms_vec3_cross(spin, rows->arms[end]));
    const float squared_turn = glms_vec3_norm2(spin) * rows->seconds * rows->seconds;
    return glms_vec3_scale(inwards, 0.5f * rows->seconds / (1 + squared_turn));
}

static void lock_point(const Build *build)
{
    CirRows *rows = build->rows;
    const CirVec3 gap = gap_of(build->pose);
    const CirVec3 curve = glms_vec3_sub(curve_of(rows, 0), curve_of(rows, 1));
    for (int i = 0; i < 3; i++) {
        cir_rows_lock(rows, cir_rows_along(rows, world_axes[i]), -curve.raw[i],
                      correction(build, gap.raw[i]));
    }
}

static void lock_rotation(const Build *build)
{
    const CirVec3 error = cir_turn_between(build->pose->rotations[1], build->pose->rotations[0]);
    for (int i = 0; i < 3; i++) {
        cir_rows_lock(build->rows, cir_rows_about(world_axes[i]), 0,
                      correction(build, error.raw[i]));
    }
}

// `gap` is how far there is to go before the limit, which `axis` leads away from. `curve` is the
// speed at which that grows in this step, beyond what the axis measures.
static void add_limit(const Build *build, CirRowAxis axis, float gap, float curve, int place)
{
    CirRow *row = cir_rows_add(build->rows, axis, &build->joint->limit_effort.raw[place]);
    if (row != NULL) {
        cir_row_drive(build->rows, row, -glm_max(gap, 0) / build->rows->seconds - curve, 0,
                      INFINITY);
        row->shift = correction(build, glm_min(gap, 0));
    }
}

static CirRowAxis reversed(CirRowAxis axis)
{
    return (CirRowAxis){glms_vec3_negate(axis.linear),
                        {glms_vec3_negate(axis.angular[0]), glms_vec3_negate(axis.angular[1])}};
}

// `unit` takes the joint's settings to metres or radians.
static void add_limits(const Build *build, CirRowAxis axis, float position, float unit)
{
    const CirJoint *joint = build->joint;
    if (joint->min != joint->max) {
        add_limit(build, axis, position - joint->min * unit, build->curve, LOWER_LIMIT);
        add_limit(build, reversed(axis), joint->max * unit - position, -build->curve, UPPER_LIMIT);
    }
}

static void add_spring(const Build *build, CirRowAxis axis, float stretch, int place)
{
    CirJoint *joint = build->joint;
    if (joint->stiffness == 0 && joint->damping == 0) {
        return;
    }

    CirRow *row = cir_rows_add(build->rows, axis, &joint->spring_effort.raw[place]);
    if (row != NULL) {
        cir_row_spring(build->rows, row, stretch, joint->stiffness, joint->damping);
    }
}

static void drive(const Build *build, CirRow *row, float speed)
{
    const float strength = build->joint->motor_strength;
    cir_row_drive(build->rows, row, speed, -strength, strength);
    build->rows->is_driven |= fabsf(speed) > LEAST_MOTOR_SPEED;
}

// Goes `distance`, no faster than `most_speed` if that is not 0, nor than it could stop from.
static void approach(const Build *build, CirRow *row, float distance, float most_speed)
{
    const float strength = build->joint->motor_strength;
    float speed = fabsf(distance) * APPROACH / build->rows->seconds;
    speed = glm_min(speed, sqrtf(strength * row->response * fabsf(distance)));
    speed = most_speed > 0 ? glm_min(speed, most_speed) : speed;
    drive(build, row, distance < 0 ? -speed : speed);
}

static void add_motor(const Build *build, CirRowAxis axis, float distance, float speed, int place)
{
    CirJoint *joint = build->joint;
    if (joint->motor == CIR_MOTOR_OFF) {
        return;
    }

    CirRow *row = cir_rows_add(build->rows, axis, &joint->motor_effort.raw[place]);
    if (row != NULL && joint->motor == CIR_MOTOR_POSITION) {
        approach(build, row, distance, fabsf(speed));
    } else if (row != NULL) {
        drive(build, row, speed);
    }
}

// For a joint that is free in one way. The limits come last, so that they have the last word.
static void govern(const Build *build, CirRowAxis axis, float position, float rest, float unit)
{
    const CirJoint *joint = build->joint;
    add_spring(build, axis, position - rest, 0);
    add_motor(build, axis, joint->motor_target * unit - position, joint->motor_speed * unit, 0);
    add_limits(build, axis, position, unit);
}

// For a joint that is free to turn in every way.
static void govern_rotation(const Build *build)
{
    const CirJoint *joint = build->joint;
    const CirQuat *rotations = build->pose->rotations;
    CirQuat turn = joint->motor_rotation;
    if (!cir_rotation_normalize(&turn)) {
        turn = CIR_QUAT_IDENTITY;
    }

    const CirQuat target = cir_turn_both(rotations[1], turn);
    const CirVec3 stretch = cir_turn_between(rotations[1], rotations[0]);
    const CirVec3 way = cir_turn_between(rotations[0], target);

    CirVec3 axes[3];
    list_axes(build->pose, 0, axes);
    const CirVec3 heading = joint->motor == CIR_MOTOR_SPEED ? axes[0] : glms_vec3_normalize(way);

    for (int i = 0; i < 3; i++) {
        const float speed = joint->motor_speed * CIR_DEGREES * glms_vec3_dot(heading, axes[i]);
        add_spring(build, cir_rows_about(axes[i]), glms_vec3_dot(stretch, axes[i]), i);
        add_motor(build, cir_rows_about(axes[i]), glms_vec3_dot(way, axes[i]), speed, i);
    }
}

static void make_fixed(const Build *build)
{
    lock_rotation(build);
    lock_point(build);
}

static void make_hinge(const Build *build)
{
    CirVec3 axes[3];
    list_axes(build->pose, 1, axes);
    const CirVec3 tilt = glms_vec3_cross(axes[0], build->pose->axes[0]);
    for (int i = 1; i < 3; i++) {
        cir_rows_lock(build->rows, cir_rows_about(axes[i]), 0,
                      correction(build, glms_vec3_dot(tilt, axes[i])));
    }
    lock_point(build);

    build->joint->twist = cir_joint_pose_twist(build->pose, build->joint);
    govern(build, cir_rows_about(axes[0]), build->joint->twist, 0, CIR_DEGREES);
}

static void make_slider(const Build *build)
{
    // The rail is pushed where the body now is on it.
    CirRows *rows = build->rows;
    const CirVec3 gap = gap_of(build->pose);
    rows->arms[1] = glms_vec3_add(rows->arms[1], gap);

    CirVec3 axes[3];
    list_axes(build->pose, 1, axes);
    lock_rotation(build);
    for (int i = 1; i < 3; i++) {
        cir_rows_lock(rows, cir_rows_along(rows, axes[i]), 0,
                      correction(build, glms_vec3_dot(gap, axes[i])));
    }
    govern(build, cir_rows_along(rows, axes[0]), cir_joint_pose_travel(build->pose), 0, 1);
}

static void make_ball(const Build *build)
{
    lock_point(build);
    govern_rotation(build);
}

static void make_cone(const Build *build)
{
    make_ball(build);

    // A twist changes with spin about the line halfway between the two axes.
    const CirJointPose *pose = build->pose;
    const float cosine = glms_vec3_dot(pose->axes[0], pose->axes[1]);
    const CirVec3 halfway = glms_vec3_add(pose->axes[0], pose->axes[1]);
    const CirVec3 twist_axis = glms_vec3_divs(halfway, glm_max(1 + cosine, 0.05f));
    const float twist = cir_joint_pose_twist(pose, build->joint);
    add_limits(build, cir_rows_about(twist_axis), twist, CIR_DEGREES);

    CirVec3 inwards = glms_vec3_cross(pose->axes[0], pose->axes[1]);
    if (cir_direction_normalize(&inwards)) {
        const float gap = build->joint->swing * CIR_DEGREES - cir_joint_pose_swing(pose);
        add_limit(build, cir_rows_about(inwards), gap, 0, SWING_LIMIT);
    }
}

static CirVec3 velocity_of(const CirRows *rows, int end)
{
    const CirMotion *motion = &rows->motions[end];
    return glms_vec3_add(motion->velocity,
                         glms_vec3_cross(motion->angular_velocity, rows->arms[end]));
}

static void make_spring(const Build *build)
{
    CirVec3 outwards = gap_of(build->pose);
    const float length = glms_vec3_norm(outwards);
    if (!cir_direction_normalize(&outwards)) {
        outwards = build->pose->axes[1];
    }

    // Moving sideways lengthens it.
    const CirRows *rows = build->rows;
    const CirVec3 relative = glms_vec3_sub(velocity_of(rows, 0), velocity_of(rows, 1));
    const float sideways = glms_vec3_norm(glms_vec3_cross(relative, outwards)) * rows->seconds;
    Build curved = *build;
    curved.curve = (sqrtf(length * length + sideways * sideways) - length) / rows->seconds;
    govern(&curved, cir_rows_along(rows, outwards), length, build->pose->rest_length, 1);
}

// A grab has no limits, so its pull is kept in their place.
static void make_grab(const Build *build)
{
    CirRows *rows = build->rows;
    const CirVec3 gap = gap_of(build->pose);
    govern_rotation(build);

    for (int i = 0; i < 3; i++) {
        float *effort = &build->joint->limit_effort.raw[i];
        CirRow *row = cir_rows_add(rows, cir_rows_along(rows, world_axes[i]), effort);
        if (row != NULL) {
            approach(build, row, -gap.raw[i], 0);
        }
    }
}

void cir_joint_make_rows(CirRows *rows, CirJoint *joint, const CirJointPose *pose)
{
    static void (*const makers[])(const Build *) = {
        [CIR_JOINT_FIXED] = make_fixed,   [CIR_JOINT_HINGE] = make_hinge,
        [CIR_JOINT_SLIDER] = make_slider, [CIR_JOINT_BALL] = make_ball,
        [CIR_JOINT_CONE] = make_cone,     [CIR_JOINT_SPRING] = make_spring,
        [CIR_JOINT_GRAB] = make_grab,
    };

    for (int i = 0; i < 2; i++) {
        rows->arms[i] = glms_vec3_sub(pose->points[i], rows->motions[i].center.position);
    }
    rows->break_force = joint->break_force;
    rows->break_torque = joint->break_torque;
    rows->lock_count = 0;
    rows->count = 0;
    rows->is_driven = false;
    rows->is_started = false;
    rows->overload = 0;

    if (joint->type < CIR_COUNT(makers)) {
        makers[joint->type](&(Build){rows, joint, pose});
    }
    cir_rows_start_from(rows, (CirLoad){joint->force, joint->torque});
}
