// Draws the joints, while `physics.debug` is on.
#include "physics/debug.h"

#include "cirrate/canvas.h"
#include "cirrate/transform.h"
#include "physics/frame.h"
#include "physics/joints/ends.h"
#include "physics/joints/module.h"

#define JOINT_COLOR ((CirVec4){{1, 1, 1, 1}})
#define AXIS_REACH 0.3f

static void draw_line(CirContext *context, CirVec3 from, CirVec3 to)
{
    cir_canvas_line(context, from, to, JOINT_COLOR, 0, true);
}

static void draw_joint(CirContext *context, const CirJoint *joint, const CirJointPose *pose,
                       const CirJointEnd ends[2])
{
    draw_line(context, ends[0].frame.position, pose->points[0]);
    draw_line(context, pose->points[0], pose->points[1]);

    if (joint->type == CIR_JOINT_HINGE || joint->type == CIR_JOINT_SLIDER ||
        joint->type == CIR_JOINT_CONE) {
        const CirVec3 reach = glms_vec3_scale(pose->axes[1], AXIS_REACH);
        draw_line(context, glms_vec3_sub(pose->points[1], reach),
                  glms_vec3_add(pose->points[1], reach));
    }
}

static void draw_around(CirContext *context, CirEntity camera, float range)
{
    const CirPhysics *physics = cir_physics_sync(context);
    const CirWorldId world = cir_entity_world(context, camera);
    const CirVec3 eye = cir_entity_position(context, camera);
    cir_canvas_set_world(context, world);

    const CirComponentArray all = cir_component_array(context, &cir_joint_component);
    const CirJoint *joints = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        const CirEntity entity = all.entities[i];
        CirJointEnd ends[2];
        if (joints[i].broken || !cir_entity_equals(cir_entity_world(context, entity), world) ||
            !cir_joint_find_ends(physics, entity, &joints[i], ends)) {
            continue;
        }

        const CirJointPose pose = cir_joint_pose(physics, entity, &joints[i], ends);
        if (glms_vec3_distance(pose.points[0], eye) < range) {
            draw_joint(context, &joints[i], &pose, ends);
        }
    }
}

static void draw(CirContext *context, void *data)
{
    (void)data;
    cir_physics_debug_draw(context, draw_around);
}

const CirService cir_joint_debug_service = {.name = "joint_debug", .draw = draw};
