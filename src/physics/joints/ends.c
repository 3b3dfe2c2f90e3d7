#include "physics/joints/ends.h"

#include "base/math.h"
#include "base/name.h"
#include "cirrate/transform.h"
#include "physics/frame.h"
#include "world/orientation.h"
#include "world/state.h"

static CirFrame frame_within(CirFrame outer, CirFrame frame)
{
    const CirQuat back = cir_turn_inverse(outer.rotation);
    const CirVec3 offset = glms_vec3_sub(frame.position, outer.position);
    return (CirFrame){cir_turn(back, offset), cir_turn_both(back, frame.rotation)};
}

static CirFrame frame_from(CirFrame outer, CirFrame relative)
{
    return cir_frame_multiply(&outer, &relative);
}

CirJointEnd cir_joint_end(const CirPhysics *physics, CirEntity entity)
{
    if (cir_entity_is_null(entity)) {
        return (CirJointEnd){.frame.rotation = CIR_QUAT_IDENTITY};
    }

    CirRigid *rigid = cir_physics_rigid_above(physics, entity.index);
    if (rigid != NULL) {
        return (CirJointEnd){rigid->entity, rigid, rigid->frame};
    }

    const CirFrame frame = {cir_entity_position(physics->context, entity),
                            cir_entity_rotation(physics->context, entity)};
    return (CirJointEnd){entity, NULL, frame};
}

bool cir_joint_find_ends(const CirPhysics *physics, CirEntity entity, const CirJoint *joint,
                         CirJointEnd ends[2])
{
    if (!cir_entity_is_null(joint->other) && !cir_entity_exists(physics->context, joint->other)) {
        return false;
    }

    ends[0] = cir_joint_end(physics, entity);
    ends[1] = cir_joint_end(physics, joint->other);
    return true;
}

bool cir_joint_is_bound(const CirJoint *joint, const CirJointEnd ends[2])
{
    return joint->is_bound && cir_entity_equals(joint->bound_end, ends[0].entity) &&
           cir_entity_equals(joint->bound_other_end, ends[1].entity);
}

static void set_rest(CirJoint *joint, CirFrame rest)
{
    const CirQuat turn = rest.rotation;
    joint->rest_position = rest.position;
    joint->rest_rotation = (CirVec4){{turn.x, turn.y, turn.z, turn.w}};
}

static CirFrame rest_of(const CirJoint *joint)
{
    const CirVec4 turn = joint->rest_rotation;
    CirFrame rest = {joint->rest_position, {{turn.x, turn.y, turn.z, turn.w}}};
    if (!cir_rotation_normalize(&rest.rotation)) {
        rest.rotation = CIR_QUAT_IDENTITY;
    }
    return rest;
}

static CirOrigin origin_of(const CirLevels *levels, CirEntity entity)
{
    return entity.index < levels->origins.count ? levels->origins.items[entity.index]
                                                : (CirOrigin){0};
}

// The level that has placed both ends, or NULL.
static const CirLevelFile *level_of(const CirLevels *levels, const CirJointEnd ends[2])
{
    const CirOrigin own = origin_of(levels, ends[0].entity);
    const CirOrigin other =
        cir_entity_is_null(ends[1].entity) ? own : origin_of(levels, ends[1].entity);
    if (own.file == 0 || own.file != other.file || own.instance != other.instance) {
        return NULL;
    }

    const CirLevelFile *file = &levels->files.items[own.file - 1];
    return file->is_unit ? NULL : file;
}

static CirFrame written_frame(const CirLevels *levels, const CirLevelData *level, CirEntity entity)
{
    CirFrame frame = {.rotation = CIR_QUAT_IDENTITY};
    uint32_t place = cir_entity_is_null(entity) ? 0 : origin_of(levels, entity).index + 1;
    while (place != 0 && place <= level->entities.count) {
        const CirLevelEntity *written = &CIR_ITEMS(level->entities)[place - 1];
        frame.position = glms_vec3_mul(frame.position, written->scale);
        frame = frame_from((CirFrame){written->position, written->rotation}, frame);
        place = written->parent;
    }
    return frame;
}

// The bodies may be anywhere when a level is edited, so it is the text that says where they rest.
void cir_joint_follow_level(const CirPhysics *physics, CirJoint *joint, const CirJointEnd ends[2])
{
    const CirLevels *levels = &physics->context->world->levels;
    const CirLevelFile *file = level_of(levels, ends);
    if (file == NULL || joint->level_stamp == (uint32_t)file->outline_hash) {
        return;
    }

    const CirLevelData *level = cir_resource_data(file->resource);
    if (level == NULL) {
        return;
    }

    const CirFrame rest = frame_within(written_frame(levels, level, ends[1].entity),
                                       written_frame(levels, level, ends[0].entity));
    const uint32_t written_pose = (uint32_t)cir_hash(&rest, sizeof rest) | 1;
    if (joint->written_pose != 0 && joint->written_pose != written_pose) {
        set_rest(joint, rest);
    }

    joint->written_pose = written_pose;
    joint->level_stamp = (uint32_t)file->outline_hash;
}

void cir_joint_relax(CirJoint *joint)
{
    joint->force = glms_vec3_zero();
    joint->torque = glms_vec3_zero();
    joint->motor_effort = glms_vec3_zero();
    joint->spring_effort = glms_vec3_zero();
    joint->limit_effort = glms_vec3_zero();
    joint->leverage = glms_vec2_zero();
}

void cir_joint_bind(const CirPhysics *physics, CirJoint *joint, const CirJointEnd ends[2])
{
    joint->is_bound = true;
    joint->bound_end = ends[0].entity;
    joint->bound_other_end = ends[1].entity;
    set_rest(joint, frame_within(ends[1].frame, ends[0].frame));

    joint->twist = 0;
    cir_joint_relax(joint);

    joint->level_stamp = 0;
    joint->written_pose = 0;
    cir_joint_follow_level(physics, joint, ends);
}

CirVec3 cir_joint_world_point(CirContext *context, CirEntity entity, CirVec3 point)
{
    if (cir_entity_is_null(entity)) {
        return point;
    }

    const CirAffine matrix = cir_entity_matrix(context, entity);
    return cir_affine_point(&matrix, point);
}

CirVec3 cir_joint_local_point(CirContext *context, CirEntity entity, CirVec3 point)
{
    if (cir_entity_is_null(entity)) {
        return point;
    }

    const CirAffine matrix = cir_entity_matrix(context, entity);
    const CirAffine inverse = cir_affine_inverse(&matrix);
    return cir_affine_point(&inverse, point);
}

CirJointPose cir_joint_pose(const CirPhysics *physics, CirEntity entity, const CirJoint *joint,
                            const CirJointEnd ends[2])
{
    CirContext *context = physics->context;
    const CirFrame own = {cir_joint_world_point(context, entity, joint->anchor),
                          cir_entity_rotation(context, entity)};

    CirFrame resting = own;
    if (cir_joint_is_bound(joint, ends)) {
        const CirFrame body_at_rest = frame_from(ends[1].frame, rest_of(joint));
        resting = frame_from(body_at_rest, frame_within(ends[0].frame, own));
    }

    CirJointPose pose = {
        .points = {own.position, resting.position},
        .rotations = {own.rotation, resting.rotation},
        .local_axis = joint->axis,
    };
    if (!cir_direction_normalize(&pose.local_axis)) {
        pose.local_axis = (CirVec3){{0, 1, 0}};
    }
    pose.axes[0] = cir_turn(own.rotation, pose.local_axis);
    pose.axes[1] = cir_turn(resting.rotation, pose.local_axis);

    if (joint->snap || joint->type == CIR_JOINT_SPRING || joint->type == CIR_JOINT_GRAB) {
        pose.points[1] = cir_joint_world_point(context, joint->other, joint->other_anchor);
    }
    pose.rest_length =
        joint->length < 0 ? glms_vec3_distance(resting.position, pose.points[1]) : joint->length;
    return pose;
}

float cir_joint_pose_twist(const CirJointPose *pose, const CirJoint *joint)
{
    const CirQuat turn = cir_turn_both(cir_turn_inverse(pose->rotations[1]), pose->rotations[0]);
    const float along = glms_vec3_dot((CirVec3){{turn.x, turn.y, turn.z}}, pose->local_axis);
    const float twist = 2 * atan2f(along, turn.w);

    const float near = joint->type == CIR_JOINT_HINGE && joint->is_bound ? joint->twist : 0;
    return twist + 2 * CIR_PI * floorf((near - twist) / (2 * CIR_PI) + 0.5f);
}

float cir_joint_pose_swing(const CirJointPose *pose)
{
    const float sine = glms_vec3_norm(glms_vec3_cross(pose->axes[1], pose->axes[0]));
    return atan2f(sine, glms_vec3_dot(pose->axes[1], pose->axes[0]));
}

float cir_joint_pose_travel(const CirJointPose *pose)
{
    return glms_vec3_dot(glms_vec3_sub(pose->points[0], pose->points[1]), pose->axes[1]);
}
