// A step's work on the joints: links, constraints, and what follows the solver.
#include "physics/frame.h"
#include "physics/joints.h"
#include "physics/joints/scratch.h"
#include "physics/joints/types.h"
#include "world/orientation.h"

#include <string.h>

enum {
    SHIFT_PASSES = 4
};

static bool is_in_space(const CirPhysics *physics, CirEntity entity, uint32_t space)
{
    const CirPartitions *partitions = &physics->context->world->partitions;
    return cir_entity_is_null(entity) ||
           cir_partitions_traits(partitions, entity.index).partition == space;
}

// Pulls on two sides of a body straighten it as a spring would, and for a light link of a taut
// chain that spring is too stiff for the step. So the link is given the inertia that makes it
// stable: see Andrews, Teichmann and Kry, "Geometric stiffness for real-time constrained multibody
// dynamics". The greatest pull is left out, since one alone only makes a pendulum.
static void steady(CirRigid *rigid, float leverage)
{
    if (cir_rigid_is_dynamic(rigid)) {
        rigid->least_inertia += 2 * glm_min(leverage, rigid->most_leverage);
        rigid->most_leverage = glm_max(leverage, rigid->most_leverage);
    }
}

static CirJointLink make_link(const CirPhysics *physics, CirEntity entity, const CirJoint *joint)
{
    CirJointLink link = {
        .owners = {joint->bound_end, joint->bound_other_end},
        .may_collide = joint->collides,
        .joint = entity,
    };
    for (int i = 0; i < 2; i++) {
        link.rigids[i] = cir_physics_rigid(physics, link.owners[i].index);
        steady(link.rigids[i], joint->leverage.raw[i]);
    }
    return link;
}

bool cir_joints_link(CirPhysics *physics, uint32_t space)
{
    const CirStore *store = cir_joint_store(physics);
    if (store == NULL || store->items.count == 0) {
        return true;
    }

    CirHeap *heap = physics->context->heap;
    if (physics->joints == NULL || physics->joints->bodies.count != physics->bodies->items.count ||
        !CIR_ARRAY_RESERVE(heap, physics->links, store->items.count)) {
        return false;
    }

    for (uint32_t i = 0; i < store->items.count; i++) {
        const CirJoint *joint = cir_store_item(store, i);
        if (joint->is_bound && is_in_space(physics, joint->bound_end, space) &&
            is_in_space(physics, joint->bound_other_end, space)) {
            physics->links.items[physics->links.count++] =
                make_link(physics, store->entities.items[i], joint);
        }
    }
    return CIR_ARRAY_RESERVE(heap, physics->joints->solved, physics->links.count);
}

// A kinematic body that has been put somewhere is still on its way there, as far as the step goes.
static void take_back(const CirRigid *rigid, CirJointPose *pose, CirMotion *motion, int end)
{
    CirFrame last = {.position = rigid->body->last_position};
    memcpy(&last.rotation, &rigid->body->last_rotation, sizeof last.rotation);
    const CirFrame back = cir_frame_inverse(&rigid->frame);
    const CirFrame undo = cir_frame_multiply(&last, &back);

    motion->center = cir_frame_multiply(&undo, &motion->center);
    pose->points[end] = cir_frame_point(&undo, pose->points[end]);
    pose->rotations[end] = cir_turn_both(undo.rotation, pose->rotations[end]);
    pose->axes[end] = cir_turn(undo.rotation, pose->axes[end]);
}

CirBulletConstraint *cir_joints_build(CirPhysics *physics, const CirJointLink *link,
                                      CirBulletBody *const bodies[2], float seconds)
{
    CirJoint *joint = cir_store_find(cir_joint_store(physics), link->joint.index);
    CirJointEnd ends[2];
    if (!cir_joint_find_ends(physics, link->joint, joint, ends)) {
        return NULL;
    }

    CirSolvedJoint *solved = &physics->joints->solved.items[link - physics->links.items];
    CirRows *rows = &solved->rows;
    CirJointPose pose = cir_joint_pose(physics, link->joint, joint, ends);
    for (int i = 0; i < 2; i++) {
        const CirRigid *rigid = link->rigids[i];
        const CirMotion still = {.center = {pose.points[i], CIR_QUAT_IDENTITY}};
        rows->motions[i] = rigid == NULL || rigid->type == CIR_BODY_STATIC ? still : rigid->motion;
        if (rigid != NULL && rigid->type == CIR_BODY_KINEMATIC && rigid->body->has_last_pose) {
            take_back(rigid, &pose, &rows->motions[i], i);
        }
    }

    rows->seconds = seconds;
    cir_joint_make_rows(rows, joint, &pose);
    return cir_bullet_constraint(&solved->room, bodies, cir_rows_solve, rows);
}

static void keep_efforts(CirJoint *joint, const CirRows *rows)
{
    const CirLoad load = cir_rows_load(rows);
    const bool is_sound = glms_vec3_isvalid(load.force) && glms_vec3_isvalid(load.torque);
    cir_joint_relax(joint);
    if (!is_sound) {
        return;
    }

    joint->force = load.force;
    joint->torque = load.torque;
    for (int i = 0; i < 2; i++) {
        joint->leverage.raw[i] = glms_vec3_norm(load.force) * glms_vec3_norm(rows->arms[i]);
    }
    for (uint32_t i = rows->lock_count; i < rows->count; i++) {
        *rows->rows[i].effort = rows->rows[i].impulse / rows->seconds;
    }
}

// A body that a motor turns may be slow enough to pass for resting.
static bool is_motor_running(const CirJoint *joint, const CirRows *rows)
{
    const CirVec3 effort =
        joint->type == CIR_JOINT_GRAB ? joint->limit_effort : joint->motor_effort;
    const bool has_stalled = glms_vec3_max(glms_vec3_abs(effort)) >= joint->motor_strength * 0.999f;
    return rows->is_driven && !has_stalled;
}

static void finish_link(const CirPhysics *physics, const CirJointLink *link, const CirRows *rows)
{
    CirJoint *joint = cir_store_find(cir_joint_store(physics), link->joint.index);
    keep_efforts(joint, rows);

    if (rows->overload > 0) {
        const CirEntityEvent event = {
            .point = glms_vec3_add(rows->motions[0].center.position, rows->arms[0]),
            .normal = glms_vec3_normalize(joint->force),
            .amount = rows->overload,
        };
        cir_joint_break(physics, link->joint, joint, event);
    }

    for (int i = 0; i < 2; i++) {
        if (cir_rigid_is_dynamic(link->rigids[i]) && is_motor_running(joint, rows)) {
            cir_body_rouse(link->rigids[i]->body);
        }
    }
}

static void shift_link(const CirPhysics *physics, const CirJointLink *link, const CirRows *rows)
{
    CirVelocity unmoved = {0};
    CirVelocity *moves[2];
    for (int i = 0; i < 2; i++) {
        const CirRigid *rigid = link->rigids[i];
        moves[i] = cir_rigid_is_dynamic(rigid) ? &cir_joined_body(physics, rigid)->move : &unmoved;
    }

    CirVelocity moved[2] = {*moves[0], *moves[1]};
    if (rows->overload == 0) {
        cir_rows_shift(rows, moved);
    }
    *moves[0] = moved[0];
    *moves[1] = moved[1];
}

// A body with several links is moved by the first, which leaves nothing for the rest.
static void apply_shifts(const CirPhysics *physics, const CirJointLink *link, const CirRows *rows)
{
    (void)rows;
    for (int i = 0; i < 2; i++) {
        if (!cir_rigid_is_dynamic(link->rigids[i])) {
            continue;
        }

        CirFrame *center = &link->rigids[i]->motion.center;
        CirVelocity *move = &cir_joined_body(physics, link->rigids[i])->move;
        const CirVec3 half = glms_vec3_scale(move->angular, 0.5f);
        CirQuat turn = {{half.x, half.y, half.z, 1}};
        if (glms_vec3_isvalid(move->linear) && glms_vec3_isvalid(half) &&
            cir_rotation_normalize(&turn)) {
            center->position = glms_vec3_add(center->position, move->linear);
            center->rotation = cir_turn_both(turn, center->rotation);
        }
        *move = (CirVelocity){0};
    }
}

static void visit_solved(const CirPhysics *physics,
                         void (*visit)(const CirPhysics *, const CirJointLink *, const CirRows *))
{
    for (uint32_t i = 0; i < physics->links.count; i++) {
        if (physics->links.items[i].constraint != NULL) {
            visit(physics, &physics->links.items[i], &physics->joints->solved.items[i].rows);
        }
    }
}

void cir_joints_finish(CirPhysics *physics)
{
    visit_solved(physics, finish_link);
    for (int pass = 0; pass < SHIFT_PASSES; pass++) {
        visit_solved(physics, shift_link);
    }
    visit_solved(physics, apply_shifts);
}
