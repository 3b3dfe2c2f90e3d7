// Makes the bodies and joints of a ragdoll, from a pose and its motion.
#include "anim/limbs/carrier.h"
#include "anim/limbs/geometry.h"
#include "anim/limbs/ragdoll.h"
#include "asset/model.h"
#include "base/arena.h"
#include "base/context.h"
#include "cirrate/joint.h"
#include "cirrate/physics.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"
#include "play/pose.h"

#define DEFAULT_GROUPS "dynamics ballistics melee"
#define EARTH_GRAVITY 9.81f
#define LEAST_RADIUS 1e-3f
#define MOST_SPEED 100.0f // A clip that cuts from one pose to another must not throw a limb away.
#define MOST_SPIN 30.0f
#define MOST_ANGLE 175.0f
#define SPIN_DAMPING 1.0f // Without it, capsules would roll about for a long time.
#define SPACING 1.1f      // Capsules that are nearer than this times their radii never collide.

// One body, in the world. Its origin is at its joint, and its capsule lies along its Y.
typedef struct Piece {
    const CirRagdollPartDesc *desc;
    CirEntity entity;
    CirAffine joint;
    CirFrame frame;
    CirVec3 ends[2];
    CirVec3 centre;
    float radius;
} Piece;

typedef struct Build {
    CirContext *context;
    const CirSkeleton *skeleton;
    const CirRagdollDesc *desc;
    CirEntity ragdoll;
    CirAffine to_world;
    CirVec3 velocity;
    float seconds;

    // For each joint.
    const CirAffine *matrices;
    CirAffine *played;        // As the clips alone have them,
    CirAffine *played_before; // and as they had them a tick before.
    CirEntity *parts;

    Piece pieces[CIR_MAX_RAGDOLL_PARTS];
} Build;

static void play(const CirPuppet *puppet, const CirPoseProgram *program, void *stack,
                 CirAffine *matrices)
{
    const CirSkeleton *skeleton = &puppet->set->skeleton;
    CirLocalPose pose = cir_pose_at(skeleton, stack);
    if (cir_pose_program_is_valid(program, puppet->set)) {
        pose = cir_pose_program_run(program, puppet->set, stack);
    } else {
        cir_pose_rest(skeleton, pose);
    }
    cir_pose_matrices(skeleton, pose, matrices);
}

static bool find_poses(Build *build, const CirPuppet *puppet, CirArena *arena)
{
    const uint32_t count = build->skeleton->joints.count;
    void *stack = cir_arena_push(arena, cir_pose_stack_size(build->skeleton));
    build->played = CIR_ARENA_NEW(arena, CirAffine, count);
    build->played_before = CIR_ARENA_NEW(arena, CirAffine, count);
    build->parts = CIR_ARENA_NEW(arena, CirEntity, count);
    if (stack == NULL || build->played == NULL || build->played_before == NULL ||
        build->parts == NULL) {
        cir_call_fail_memory(build->context);
        return false;
    }

    CirPoseProgram program;
    cir_puppet_program(puppet, &program);
    play(puppet, &program, stack, build->played);
    for (uint32_t i = 0; i < program.count; i++) {
        program.steps[i].time = program.steps[i].previous_time;
    }
    play(puppet, &program, stack, build->played_before);

    build->matrices = cir_puppet_is_posed(puppet) ? puppet->latest.matrices : build->played;
    return true;
}

static void place_piece(const Build *build, Piece *piece)
{
    const CirRagdollPartDesc *desc = piece->desc;
    piece->joint = cir_affine_multiply(&build->to_world, &build->matrices[desc->joint.index]);
    piece->ends[0] = cir_affine_point(&piece->joint, desc->ends[0]);
    piece->ends[1] = cir_affine_point(&piece->joint, desc->ends[1]);
    piece->centre = glms_vec3_center(piece->ends[0], piece->ends[1]);
    piece->radius = glm_max(desc->radius * cir_affine_size(&piece->joint), LEAST_RADIUS);
    piece->frame.position = cir_affine_origin(&piece->joint);
    piece->frame.rotation = cir_turn_onto(GLMS_YUP, glms_vec3_sub(piece->ends[1], piece->ends[0]));
}

static CirVec3 limited(CirVec3 vector, float most)
{
    const float length = glms_vec3_norm(vector);
    return length > most ? glms_vec3_scale(vector, most / length) : vector;
}

static void set_motion(const Build *build, const Piece *piece, CirBody *body)
{
    body->velocity = glms_vec3_clamp(build->velocity, -1000, 1000);
    if (build->seconds == 0) {
        return;
    }

    const uint32_t joint = piece->desc->joint.index;
    const CirAffine now = cir_affine_multiply(&build->to_world, &build->played[joint]);
    const CirAffine before = cir_affine_multiply(&build->to_world, &build->played_before[joint]);
    const CirVec3 centre = glms_vec3_center(piece->desc->ends[0], piece->desc->ends[1]);
    const CirVec3 move =
        glms_vec3_sub(cir_affine_point(&now, centre), cir_affine_point(&before, centre));
    const CirVec3 turn = cir_turn_between(cir_affine_rotation(&before), cir_affine_rotation(&now));

    const CirVec3 own = limited(glms_vec3_divs(move, build->seconds), MOST_SPEED);
    body->velocity = glms_vec3_add(body->velocity, own);
    body->angular_velocity = limited(glms_vec3_divs(turn, build->seconds), MOST_SPIN);
}

static bool add_body(const Build *build, const Piece *piece)
{
    CirContext *context = build->context;
    cir_entity_set_local_pose(context, piece->entity, piece->frame.position, piece->frame.rotation,
                              GLMS_VEC3_ONE);
    cir_entity_jump(context, piece->entity);

    const CirFrame into_body = cir_frame_inverse(&piece->frame);
    const float width = 2 * piece->radius;
    const CirCollider collider = {
        .shape = CIR_SHAPE_CAPSULE,
        .size = {{width, width + glms_vec3_distance(piece->ends[0], piece->ends[1]), width}},
        .offset = cir_frame_point(&into_body, piece->centre),
        .material = build->desc->material,
        .groups = build->desc->groups != 0 ? build->desc->groups : cir_name(DEFAULT_GROUPS),
        .collides_with = build->desc->collides_with,
    };

    CirBody body = *(const CirBody *)cir_body_component.type->defaults;
    body.mass = piece->desc->mass;
    body.angular_damping = SPIN_DAMPING;
    set_motion(build, piece, &body);

    return cir_component_set(context, &cir_body_component, piece->entity, &body) &&
           cir_component_set(context, &cir_collider_component, piece->entity, &collider);
}

// `piece` is NULL for a joint that has no body.
static bool add_part(const Build *build, uint32_t joint, Piece *piece)
{
    const CirSkeletonJoint *named = &CIR_ITEMS(build->skeleton->joints)[joint];
    CirRagdollPart part = {
        .joint = named->name, .matrix = build->matrices[joint], .joint_hint = joint};
    if (piece != &build->pieces[0] && named->parent != CIR_MODEL_NONE) {
        part.parent = build->parts[named->parent];
        part.attachment = cir_affine_within(&build->matrices[named->parent], &part.matrix);
    }

    const CirEntity entity = cir_entity_create(build->context, "", build->ragdoll);
    build->parts[joint] = entity;
    if (cir_entity_is_null(entity)) {
        return false;
    }

    if (piece != NULL) {
        piece->entity = entity;
        place_piece(build, piece);

        const CirVec3 origin = cir_affine_origin(&part.attachment);
        const CirAffine body =
            cir_affine_compose(piece->frame.position, piece->frame.rotation, GLMS_VEC3_ONE);
        part.attachment = cir_affine_within(&body, &piece->joint);
        cir_affine_set_origin(&part.attachment, origin);
    }
    return cir_component_set(build->context, &cir_ragdoll_part_component, entity, &part) &&
           (piece == NULL || add_body(build, piece));
}

static bool is_between_parts(const Build *build, uint32_t joint)
{
    bool has_part_below = false;
    for (uint32_t i = 0; i < build->desc->parts.count; i++) {
        const uint32_t below = CIR_ITEMS(build->desc->parts)[i].joint.index;
        has_part_below |= cir_skeleton_is_within(build->skeleton, below, joint);
    }
    return has_part_below;
}

static bool add_parts(Build *build)
{
    const uint32_t count = build->desc->parts.count;
    const CirRagdollPartDesc *descs = CIR_ITEMS(build->desc->parts);
    uint32_t next = 0;
    for (uint32_t joint = descs[0].joint.index; next < count; joint++) {
        Piece *piece = NULL;
        if (descs[next].joint.index == joint) {
            piece = &build->pieces[next];
            piece->desc = &descs[next++];
        }
        if ((piece != NULL || is_between_parts(build, joint)) && !add_part(build, joint, piece)) {
            return false;
        }
    }
    return true;
}

// Limits are widened to take in the pose that it starts from, or it would jump out of that. For
// the same reason a hinge keeps the plane that it is in. Gives the body's rotation at rest.
static CirQuat set_limits(CirJoint *joint, const Piece *piece, CirQuat neutral)
{
    const CirRagdollPartDesc *desc = piece->desc;
    const CirQuat turn = cir_turn_both(cir_turn_inverse(neutral), piece->frame.rotation);
    const float twist = cir_turn_twist(turn, joint->axis);
    const bool is_hinge = desc->bend.x != desc->bend.y;
    const CirVec2 range = is_hinge ? desc->bend : (CirVec2){{-desc->twist, desc->twist}};

    joint->type = is_hinge ? CIR_JOINT_HINGE : CIR_JOINT_CONE;
    joint->twist = twist;
    joint->min = glm_max(glm_min(range.x, twist / CIR_DEGREES), -MOST_ANGLE);
    joint->max = glm_min(glm_max(range.y, twist / CIR_DEGREES), MOST_ANGLE);
    if (is_hinge) {
        const CirQuat unbend = cir_turn_by(glms_vec3_scale(joint->axis, -twist));
        return cir_turn_both(piece->frame.rotation, unbend);
    }

    const float cosine = glms_vec3_dot(joint->axis, cir_turn(turn, joint->axis));
    const float swing = acosf(glm_clamp(cosine, -1, 1)) / CIR_DEGREES;
    joint->swing = glm_clamp(glm_max(desc->swing, swing), 1, MOST_ANGLE);
    return neutral;
}

static bool add_joint(const Build *build, const Piece *piece)
{
    const Piece *parent = &build->pieces[piece->desc->parent];
    const CirFrame into_parent = cir_frame_inverse(&parent->frame);

    CirJoint joint = *(const CirJoint *)cir_joint_component.type->defaults;
    joint.other = parent->entity;
    joint.axis = cir_turn(cir_turn_inverse(piece->frame.rotation),
                          cir_affine_axis(&piece->joint, piece->desc->axis));

    // A motor that wants no speed is friction.
    const float arm = glms_vec3_distance(piece->centre, piece->frame.position) + piece->radius;
    joint.motor = CIR_MOTOR_SPEED;
    joint.motor_strength = build->desc->stiffness * piece->desc->mass * EARTH_GRAVITY * arm;

    const CirAffine neutral_joint = cir_affine_multiply(&parent->joint, &piece->desc->neutral);
    const CirQuat back = cir_turn_both(cir_affine_rotation(&neutral_joint),
                                       cir_turn_inverse(cir_affine_rotation(&piece->joint)));
    const CirQuat rest = set_limits(&joint, piece, cir_turn_both(back, piece->frame.rotation));

    // It is bound here, since its rest is not how the two now stand.
    joint.is_bound = true;
    joint.bound_end = piece->entity;
    joint.bound_other_end = parent->entity;
    joint.rest_position = cir_frame_point(&into_parent, piece->frame.position);
    joint.rest_rotation = cir_quat_numbers(cir_turn_both(into_parent.rotation, rest));
    return cir_component_set(build->context, &cir_joint_component, piece->entity, &joint);
}

static CirVec3 nearest_on(const Piece *piece, CirVec3 point)
{
    const CirVec3 line = glms_vec3_sub(piece->ends[1], piece->ends[0]);
    const float along = glms_vec3_dot(glms_vec3_sub(point, piece->ends[0]), line);
    const float share = glm_clamp_zo(along / glm_max(glms_vec3_norm2(line), 1e-12f));
    return glms_vec3_lerp(piece->ends[0], piece->ends[1], share);
}

// Going to and fro between two segments closes in on their nearest points.
static bool are_crowded(const Piece *first, const Piece *second)
{
    CirVec3 on_first = first->centre;
    CirVec3 on_second = second->centre;
    for (int pass = 0; pass < 8; pass++) {
        on_second = nearest_on(second, on_first);
        on_first = nearest_on(first, on_second);
    }
    return glms_vec3_distance(on_first, on_second) < SPACING * (first->radius + second->radius);
}

// Two bodies that start in each other might never get apart, and would shake. A spring with no
// stiffness does nothing but keep its ends from colliding.
static bool let_overlap(const Build *build, const Piece *first, const Piece *second)
{
    CirJoint joint = *(const CirJoint *)cir_joint_component.type->defaults;
    joint.type = CIR_JOINT_SPRING;
    joint.other = second->entity;

    const CirEntity entity = cir_entity_create(build->context, "", first->entity);
    return !cir_entity_is_null(entity) &&
           cir_component_set(build->context, &cir_joint_component, entity, &joint);
}

static bool add_joints(const Build *build)
{
    for (uint32_t i = 1; i < build->desc->parts.count; i++) {
        const Piece *piece = &build->pieces[i];
        if (!add_joint(build, piece)) {
            return false;
        }

        for (uint32_t other = 0; other < i; other++) {
            if (other != piece->desc->parent && are_crowded(piece, &build->pieces[other]) &&
                !let_overlap(build, piece, &build->pieces[other])) {
                return false;
            }
        }
    }
    return true;
}

bool cir_ragdoll_build(CirContext *context, const CirPuppet *puppet, CirEntity ragdoll,
                       CirVec3 velocity)
{
    Build build = {
        .context = context,
        .skeleton = &puppet->set->skeleton,
        .desc = &puppet->set->limbs.ragdoll,
        .ragdoll = ragdoll,
        .to_world = cir_entity_matrix(context, puppet->entity),
        .velocity = velocity,
        .seconds = cir_time_delta_for(context, puppet->entity),
    };

    CirArena arena = {.heap = context->heap};
    const bool is_built =
        find_poses(&build, puppet, &arena) && add_parts(&build) && add_joints(&build);
    cir_arena_free(&arena);
    return is_built;
}
