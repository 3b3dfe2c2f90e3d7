// Moves the bodies by their velocities, and writes the results into the entities and components.
#include "cirrate/transform.h"
#include "physics/frame.h"
#include "physics/step.h"
#include "world/orientation.h"
#include "world/state.h"

static CirQuat spin_for(CirQuat rotation, CirVec3 angular_velocity, float seconds)
{
    const float speed = glms_vec3_norm(angular_velocity);
    if (speed == 0) {
        return rotation;
    }

    const float half_angle = speed * seconds / 2;
    const CirVec3 axis = glms_vec3_scale(angular_velocity, sinf(half_angle) / speed);
    return cir_turn_both((CirQuat){{axis.x, axis.y, axis.z, cosf(half_angle)}}, rotation);
}

// Takes the entity's frame from that of its centre of mass. A result that is not a pose is dropped.
static void follow_center(CirRigid *rigid, const CirFrame *center)
{
    const CirFrame back = cir_frame_inverse(&rigid->principal);
    CirFrame frame = cir_frame_multiply(center, &back);
    if (glms_vec3_isvalid(frame.position) && isfinite(glms_quat_norm(frame.rotation)) &&
        cir_rotation_normalize(&frame.rotation)) {
        rigid->frame = frame;
    }
}

CirFrame cir_rigid_destination(const CirRigid *rigid)
{
    const CirMotion *motion = &rigid->motion;
    return (CirFrame){
        glms_vec3_add(motion->center.position, rigid->shift),
        spin_for(motion->center.rotation, motion->angular_velocity, rigid->turn_seconds)};
}

static void advance_dynamic(CirRigid *rigid)
{
    const CirFrame center = cir_rigid_destination(rigid);
    rigid->body->velocity = rigid->motion.velocity;
    rigid->body->angular_velocity = rigid->motion.angular_velocity;
    follow_center(rigid, &center);
}

static bool is_driven(const CirBody *body)
{
    return !glms_vec3_eq(body->velocity, 0) || !glms_vec3_eq(body->angular_velocity, 0);
}

static void advance_kinematic(const CirStep *step, CirRigid *rigid)
{
    const CirBody *body = rigid->body;
    cir_rigid_weigh(step->physics, rigid);

    CirFrame center = cir_frame_multiply(&rigid->frame, &rigid->principal);
    center.position =
        glms_vec3_add(center.position, glms_vec3_scale(body->velocity, step->seconds));
    center.rotation = spin_for(center.rotation, body->angular_velocity, step->seconds);
    follow_center(rigid, &center);
}

static void write_pose(CirContext *context, const CirRigid *rigid)
{
    CirWorld *world = context->world;
    const uint32_t index = rigid->entity.index;

    // Even if the move is refused, the rigid has moved, and the next sync must put it back.
    cir_world_note_move(world, index);
    if (world->transforms.links[index].parent != 0) {
        cir_entity_set_position(context, rigid->entity, rigid->frame.position);
        cir_entity_set_rotation(context, rigid->entity, rigid->frame.rotation);
    } else if (cir_world_check_movable(context, rigid->entity)) {
        CirPose *pose = cir_transforms_edit(&world->transforms, index);
        pose->position = rigid->frame.position;
        pose->rotation = rigid->frame.rotation;
    }
}

static bool is_moved(const CirRigid *rigid)
{
    return rigid->type == CIR_BODY_DYNAMIC
               ? rigid->is_active
               : rigid->type == CIR_BODY_KINEMATIC && is_driven(rigid->body);
}

// Writes the pose of a root at once. One below must wait for those above it, so it is listed by its
// depth. So is a sleeper, which is not to be dragged along by a body that it merely hangs under.
static bool write_or_list(CirPhysics *physics, uint32_t place)
{
    const CirRigid *rigid = physics->stepped.items[place];
    const CirLinks *links = physics->context->world->transforms.links;
    bool must_write = is_moved(rigid);
    uint64_t depth = 0;
    for (uint32_t i = links[rigid->entity.index].parent; i != 0; i = links[i].parent) {
        const CirRigid *above = cir_physics_rigid(physics, i);
        must_write |= rigid->type == CIR_BODY_DYNAMIC && above != NULL && is_moved(above);
        depth++;
    }

    if (must_write && depth == 0) {
        write_pose(physics->context, rigid);
    } else if (must_write) {
        uint64_t *listed = CIR_ARRAY_PUSH(physics->context->heap, physics->work);
        if (listed == NULL) {
            return false;
        }
        *listed = depth << 32 | place;
    }
    return true;
}

bool cir_step_move_bodies(const CirStep *step)
{
    CirPhysics *physics = step->physics;
    physics->work.count = 0;
    for (uint32_t i = 0; i < physics->stepped.count; i++) {
        CirRigid *rigid = physics->stepped.items[i];
        if (is_moved(rigid) && rigid->type == CIR_BODY_DYNAMIC) {
            advance_dynamic(rigid);
        } else if (is_moved(rigid)) {
            advance_kinematic(step, rigid);
        }
        if (!write_or_list(physics, i)) {
            return false;
        }
    }

    if (!cir_pairs_sort(physics->context->heap, &physics->work, &physics->merged_pairs)) {
        return false;
    }
    for (uint32_t i = 0; i < physics->work.count; i++) {
        write_pose(physics->context, physics->stepped.items[(uint32_t)physics->work.items[i]]);
    }
    return true;
}
