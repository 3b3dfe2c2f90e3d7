// The arithmetic on four joints at once, against the same on one at a time.
#include "anim/pose.h"

#include "asset/model.h"
#include "base/math.h"
#include "support/level.h"

#include <cglm/struct.h>

enum {
    JOINTS = 23,
    GROUPS = (JOINTS + CIR_LANES - 1) / CIR_LANES,
};

// From -1 to 1.
static float draw(uint32_t *seed)
{
    *seed = *seed * 1664525 + 1013904223;
    return (float)(*seed >> 8) / 0x1p23f - 1;
}

static void scatter(CirLocalPose pose, uint32_t *seed)
{
    for (uint32_t joint = 0; joint < GROUPS * CIR_LANES; joint++) {
        CirJointPose value = {.rotation.w = draw(seed)};
        for (uint32_t axis = 0; axis < 3; axis++) {
            value.position.raw[axis] = draw(seed);
            value.rotation.raw[axis] = draw(seed);
            value.scale.raw[axis] = 1.5f * draw(seed);
        }
        value.rotation = glms_quat_normalize(value.rotation);
        cir_pose_set_joint(pose, joint, &value);
    }
}

CIR_TEST(matrices_are_the_products_down_any_forest)
{
    // Several roots, chains and branches; and scales that are uneven or mirror.
    CirSkeletonJoint joints[JOINTS];
    for (uint32_t i = 0; i < JOINTS; i++) {
        const uint32_t parent = i % 3 == 0 ? i / 2 : i - 1;
        joints[i] = (CirSkeletonJoint){.parent = i % 10 == 0 ? CIR_MODEL_NONE : parent};
    }
    CirSkeleton skeleton = {0};
    CIR_SET_ITEMS(skeleton.joints, joints, JOINTS);

    CirJointGroup groups[GROUPS];
    const CirLocalPose pose = {groups};
    scatter(pose, &(uint32_t){7});

    CirAffine found[JOINTS];
    CirAffine expected[JOINTS];
    cir_pose_matrices(&skeleton, pose, found);
    for (uint32_t i = 0; i < JOINTS; i++) {
        const CirJointPose joint = cir_pose_joint(pose, i);
        const CirAffine local = cir_affine_compose(joint.position, joint.rotation, joint.scale);
        const uint32_t parent = joints[i].parent;
        expected[i] =
            parent == CIR_MODEL_NONE ? local : cir_affine_multiply(&expected[parent], &local);

        for (uint32_t cell = 0; cell < 12; cell++) {
            assert_near(found[i].rows[cell / 4].raw[cell % 4],
                        expected[i].rows[cell / 4].raw[cell % 4], 1e-4);
        }
    }
}

static void assert_same_turn(CirQuat found, CirQuat expected)
{
    assert_near(fabsf(glms_quat_dot(found, expected)), 1, 1e-5);
}

CIR_TEST(blends_go_the_short_way_and_differences_turn_a_joint_in_its_own_space)
{
    CirSkeleton skeleton = {0};
    skeleton.joints.count = JOINTS;

    CirJointGroup groups[4][GROUPS];
    const CirLocalPose from = {groups[0]};
    const CirLocalPose to = {groups[1]};
    const CirLocalPose blended = {groups[2]};
    const CirLocalPose added = {groups[3]};
    scatter(from, &(uint32_t){1});
    scatter(blended, &(uint32_t){1});
    scatter(added, &(uint32_t){1});
    scatter(to, &(uint32_t){2});

    cir_pose_blend(&skeleton, blended, to, 0.3f, NULL);
    cir_pose_add(&skeleton, added, to, 1, NULL);
    for (uint32_t i = 0; i < JOINTS; i++) {
        const CirJointPose a = cir_pose_joint(from, i);
        const CirJointPose b = cir_pose_joint(to, i);
        const CirJointPose mix = cir_pose_joint(blended, i);
        assert_same_turn(mix.rotation, glms_quat_nlerp(a.rotation, b.rotation, 0.3f));
        assert_near(mix.scale.z, 0.7 * a.scale.z + 0.3 * b.scale.z, 1e-5);

        const CirJointPose sum = cir_pose_joint(added, i);
        assert_same_turn(sum.rotation, glms_quat_mul(a.rotation, b.rotation));
        assert_near(sum.position.x, a.position.x + b.position.x, 1e-5);
        assert_near(sum.scale.y, a.scale.y * b.scale.y, 1e-5);
    }
}

int pose_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matrices_are_the_products_down_any_forest),
        cmocka_unit_test(blends_go_the_short_way_and_differences_turn_a_joint_in_its_own_space),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
