#include "anim/limbs/geometry.h"
#include "cirrate/animation.h"
#include "cirrate/limbs.h"
#include "support/puppet.h"

#include <stdio.h>

#define FADE_TICKS 13
#define FIGURE(pose) "{ name = \"figure\" " pose " " CIR_TEST_PUPPET " }"
#define ALONE(pose) "entities = [" FIGURE(pose) "]"

typedef struct Stage {
    CirTestGame *game;
    CirContext *context;
    CirEntity figure;
} Stage;

static Stage start(const char *level, const char *rig)
{
    CirTestGame *game = cir_test_puppet_level(level, rig);
    return (Stage){game, game->context, cir_test_entity(game, "figure")};
}

static CirVec3 at(const Stage *stage, const char *joint)
{
    return cir_animation_joint_position(stage->context, stage->figure, joint);
}

static float between(const Stage *stage, const char *first, const char *second)
{
    return glms_vec3_distance(at(stage, first), at(stage, second));
}

static void aim(const Stage *stage, const char *name, CirVec3 point, uint32_t ticks)
{
    cir_ik_aim(stage->context, stage->figure, name, point);
    cir_test_game_step(stage->game, ticks);
}

// For the plain rig, whose joints have no rotation at rest.
static CirVec3 axis_of(const Stage *stage, const char *joint, CirVec3 axis)
{
    return cir_turn(cir_animation_joint_rotation(stage->context, stage->figure, joint), axis);
}

static void assert_reaches(const Stage *stage, const char *const joints[3], CirVec3 offset)
{
    const float upper = between(stage, joints[0], joints[1]);
    const float lower = between(stage, joints[1], joints[2]);
    const CirVec3 target = glms_vec3_muladds(offset, upper + lower, at(stage, joints[0]));
    aim(stage, joints[2], target, FADE_TICKS);

    assert_near(glms_vec3_distance(at(stage, joints[2]), target), 0, 1e-4);
    assert_near(between(stage, joints[0], joints[1]), upper, 1e-4);
    assert_near(between(stage, joints[1], joints[2]), lower, 1e-4);
}

CIR_TEST(a_hand_reaches_its_target_however_the_rig_is_scaled_or_mirrored)
{
    static const char *const left[] = {"left_arm", "left_forearm", "left_hand"};
    static const char *const right[] = {"right_arm", "right_forearm", "right_hand"};
    static const char *const cases[][2] = {
        {ALONE(""), NULL},
        {ALONE("position = [3 1 2] rotation = [10 70 0] scale = [-2 2 2]"), NULL},
        {ALONE("scale = 100"), "\"scale\": [0.01, -0.01, 0.02], \"rotation\": [0.6, 0, 0, 0.8]"},
    };
    for (size_t i = 0; i < CIR_COUNT(cases); i++) {
        const Stage stage = start(cases[i][0], cases[i][1]);
        assert_reaches(&stage, left, (CirVec3){{0.3f, -0.4f, 0.5f}});
        assert_reaches(&stage, right, (CirVec3){{0.1f, 0.2f, -0.2f}});
        cir_test_puppet_finish(stage.game);
    }
}

CIR_TEST(an_elbow_goes_to_its_pole_and_a_hand_to_its_rotation)
{
    const Stage stage = start(ALONE(""), NULL);

    // The bones and this reach make a triangle with a right angle at the hand: 0.3, 0.25, 0.1658.
    aim(&stage, "left_hand", (CirVec3){{0.2f + 0.16583f, 1.5f, 0}}, FADE_TICKS);
    assert_vec3_near(at(&stage, "left_forearm"), 0.36583f, 1.5f, -0.25f);

    cir_ik_set_pole(stage.context, stage.figure, "left_hand", (CirVec3){{0, -5, 0}});
    cir_ik_set_rotation(stage.context, stage.figure, "left_hand",
                        cir_quat_from_angles((CirVec3){{0, CIR_PI / 2, 0}}));
    cir_test_game_step(stage.game, FADE_TICKS);
    assert_vec3_near(at(&stage, "left_forearm"), 0.36583f, 1.25f, 0);
    assert_vec3_near(axis_of(&stage, "left_hand", GLMS_XUP), 0, 0, -1);

    cir_ik_release(stage.context, stage.figure, "left_hand");
    cir_test_game_step(stage.game, 6);
    assert_near(cir_ik_weight(stage.context, stage.figure, "left_hand"), 0.5, 1e-4);
    cir_test_game_step(stage.game, 7);
    assert_vec3_near(at(&stage, "left_hand"), 0.75f, 1.5f, 0);
    cir_test_puppet_finish(stage.game);
}

CIR_TEST(an_arm_moves_smoothly_from_its_shoulder_to_far_out_of_reach)
{
    const Stage stage = start(ALONE(""), NULL);
    const CirVec3 shoulder = at(&stage, "left_arm");
    const CirVec3 way = {{0.6f, 0, 0.8f}};
    aim(&stage, "left_hand", shoulder, FADE_TICKS);

    // Were it not eased, the last 2 mm of reach would move the elbow by 23.
    for (int step = 1; step <= 400; step++) {
        const CirVec3 elbow = at(&stage, "left_forearm");
        aim(&stage, "left_hand", glms_vec3_muladds(way, 0.002f * (float)step, shoulder), 1);
        assert_near(glms_vec3_distance(at(&stage, "left_forearm"), elbow), 0, 0.012);
    }

    aim(&stage, "left_hand", glms_vec3_scale(way, 1e30f), 1);
    assert_near(between(&stage, "left_arm", "left_hand"), 0.55, 1e-4);
    aim(&stage, "left_hand", (CirVec3){{-0.2f, 1.5f, 0}}, 1);
    assert_vec3_near(at(&stage, "left_hand"), -0.2f, 1.5f, 0);
    cir_test_puppet_finish(stage.game);
}

CIR_TEST(a_level_gives_a_target_which_is_let_go_when_it_is_destroyed)
{
    const Stage stage = start("entities = [{ name = \"cup\" position = [0.4 1.2 0.2] }" FIGURE(
                                  "children = [{ ik = { name = \"left_hand\" target = \"cup\" "
                                  "point = [0 0.1 0] } }]") "]",
                              NULL);
    cir_test_game_step(stage.game, FADE_TICKS);
    assert_vec3_near(at(&stage, "left_hand"), 0.4f, 1.3f, 0.2f);

    cir_entity_destroy(stage.context, cir_test_entity(stage.game, "cup"));
    cir_test_game_step(stage.game, FADE_TICKS);
    assert_vec3_near(at(&stage, "left_hand"), 0.75f, 1.5f, 0);
    cir_test_puppet_finish(stage.game);
}

CIR_TEST(a_head_turns_to_its_target_within_its_limits_and_stays_level)
{
    const Stage stage = start(ALONE(""), NULL);
    const CirVec3 target = {{1, 2.2f, 2}};
    aim(&stage, "head", target, 90);
    const CirVec3 way = glms_vec3_normalize(glms_vec3_sub(target, at(&stage, "head")));
    assert_vec3_near(axis_of(&stage, "head", GLMS_ZUP), way.x, way.y, way.z);
    assert_near(axis_of(&stage, "head", GLMS_XUP).y, 0, 1e-4);

    // Behind it, on its left. The chest has half of the turn.
    aim(&stage, "head", (CirVec3){{1, 1.6f, -100}}, 90);
    assert_vec3_near(axis_of(&stage, "head", GLMS_ZUP), 0.86603f, 0, 0.5f);
    assert_vec3_near(axis_of(&stage, "chest", GLMS_ZUP), 0.5f, 0, 0.86603f);

    // In its `smoothing` it goes 63% of the way round, by the front: 60 - 0.632 * 120 degrees.
    aim(&stage, "head", (CirVec3){{-1, 1.6f, -100}}, 6);
    assert_near(asinf(axis_of(&stage, "head", GLMS_ZUP).x) / CIR_DEGREES, -15.85, 0.1);
    cir_test_puppet_finish(stage.game);
}

CIR_TEST(feet_follow_a_slope_and_the_hips_sink)
{
    const Stage stage = start("entities = [{ rotation = [0 0 30] collider = { size = [9 1 9] "
                              "offset = [0 -0.5 0] } }" FIGURE("") "]",
                              NULL);
    const float rise = 0.057735f;
    cir_test_game_step(stage.game, 40);
    assert_vec3_near(at(&stage, "left_foot"), 0.1f, 0.07f + rise, 0);
    assert_vec3_near(at(&stage, "right_foot"), -0.1f, 0.07f - rise, 0);
    assert_vec3_near(at(&stage, "hips"), 0, 1 - rise, 0);
    assert_vec3_near(axis_of(&stage, "left_foot", GLMS_YUP), -0.5f, 0.86603f, 0);
    assert_true(at(&stage, "left_shin").z > 0.15f);

    const size_t allocation_count = stage.game->heap.allocation_count;
    cir_ik_set_planting(stage.context, stage.figure, false);
    cir_test_game_step(stage.game, FADE_TICKS);
    assert_vec3_near(at(&stage, "left_foot"), 0.1f, 0.07f, 0);
    assert_int_equal(stage.game->heap.allocation_count, allocation_count);
    cir_test_puppet_finish(stage.game);
}

CIR_TEST(a_goal_rewinds_and_outlasts_an_edit)
{
    const Stage stage = start(ALONE(""), NULL);
    cir_ik_aim(stage.context, stage.figure, "head", (CirVec3){{1, 2, 3}});
    aim(&stage, "right_hand", (CirVec3){{-0.3f, 1.3f, 0.3f}}, 3);
    cir_test_assert_rewinds(stage.game, FADE_TICKS);

    cir_test_game_edit(stage.game, CIR_TEST_PUPPET_FILE,
                       "model = \"parts/puppet.gltf\" ik = { right_hand = \"right_hand\" }");
    cir_test_game_step(stage.game, 1);
    assert_vec3_near(at(&stage, "right_hand"), -0.3f, 1.3f, 0.3f);

    cir_ik_release(stage.context, stage.figure, "rigt_hand");
    const CirError error = cir_test_game_take_error(stage.game, CIR_ERROR_UNKNOWN);
    assert_contains(error.message, "did you mean \"right_hand\"");
    cir_test_puppet_finish(stage.game);
}

CIR_TEST(a_fault_in_the_file_is_one_error_at_its_line)
{
    static const char *const cases[][2] = {
        {"ik = { a = \"left_hnad\" }", "did you mean \"left_hand\""},
        {"ik = { a = \"hips\" }", "two joints above"},
        {"ik = { a = { joint = \"left_hand\" middle = \"head\" } }", "not above"},
        {"look = { a = [\"chest\" \"haed\"] }", "did you mean \"head\""},
        {"look = { a = [\"head\" \"chest\"] }", "not above"},
        {"look = { a = [] }", "at least one"},
        {"look = { a = { joints = [\"head\"] shares = [1 2] } }", "2 `shares`"},
        {"look = { a = { joints = [\"head\"] shares = [0] } }", "not all 0"},
        {"look = { a = { joints = [\"head\"] forward = [0 1 0] } }", "`forward`"},
        {"look = { a = [\"head\"] } ik = { a = \"left_hand\" }", "both"},
        {"ragdoll = [\"hips\" \"chets\"]", "did you mean \"chest\""},
        {"ragdoll = [\"hips\" \"hips\"]", "twice"},
        {"ragdoll = [\"head\" \"left_arm\"]", "above both"},
        {"ragdoll = [\"hips\" { joint = \"head\" bend = [0 90] }]", "`toward`"},
        {"ragdoll = [\"hips\" { joint = \"head\" bend = [90 0] }]", "least angle"},
    };

    const Stage stage = start(ALONE(""), NULL);
    CirTestProject *project = stage.game->project;
    for (size_t i = 0; i < CIR_COUNT(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "model = \"parts/puppet.gltf\"\n%s", cases[i][0]);
        cir_test_project_write(project, "bad.animation", text);
        assert_null(cir_test_project_compile(project, "bad.animation"));
        assert_int_equal(project->diagnostics.kept_count, 1);
        assert_int_equal(project->diagnostics.kept[0].place.line, 2);
        assert_contains(project->diagnostics.kept[0].message, cases[i][1]);
    }
    cir_test_game_destroy(stage.game);
}

int ik_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hand_reaches_its_target_however_the_rig_is_scaled_or_mirrored),
        cmocka_unit_test(an_elbow_goes_to_its_pole_and_a_hand_to_its_rotation),
        cmocka_unit_test(an_arm_moves_smoothly_from_its_shoulder_to_far_out_of_reach),
        cmocka_unit_test(a_level_gives_a_target_which_is_let_go_when_it_is_destroyed),
        cmocka_unit_test(a_head_turns_to_its_target_within_its_limits_and_stays_level),
        cmocka_unit_test(feet_follow_a_slope_and_the_hips_sink),
        cmocka_unit_test(a_goal_rewinds_and_outlasts_an_edit),
        cmocka_unit_test(a_fault_in_the_file_is_one_error_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
