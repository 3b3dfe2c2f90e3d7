#include "anim/limbs/geometry.h"
#include "anim/set.h"
#include "cirrate/animation.h"
#include "cirrate/character.h"
#include "cirrate/joint.h"
#include "cirrate/limbs.h"
#include "cirrate/physics.h"
#include "support/puppet.h"

#include <stdlib.h>

#define FLOOR "{ collider = { size = [90 2 90] offset = [0 -1 0] } }"
#define LEVEL(pose)                                                                                \
    "entities = [" FLOOR "{ name = \"walker\" character = {} children = ["                         \
    "{ name = \"figure\" " pose " " CIR_TEST_PUPPET " }] }]"

typedef struct Stage {
    CirTestGame *game;
    CirContext *context;
    CirEntity figure;
    CirEntity walker;
} Stage;

static const char *const joints[] = {
    "hips",          "spine",      "chest",       "head",       "crown",      "left_arm",
    "left_forearm",  "left_hand",  "left_thigh",  "left_shin",  "left_foot",  "right_arm",
    "right_forearm", "right_hand", "right_thigh", "right_shin", "right_foot",
};

typedef struct Points {
    CirVec3 at[CIR_COUNT(joints)];
} Points;

static Stage start(const char *level, const char *rig)
{
    CirTestGame *game = cir_test_puppet_level(level, rig);
    return (Stage){game, game->context, cir_test_entity(game, "figure"),
                   cir_test_entity(game, "walker")};
}

static CirVec3 at(const Stage *stage, const char *joint)
{
    return cir_animation_joint_position(stage->context, stage->figure, joint);
}

static CirEntity body_of(const Stage *stage, const char *joint)
{
    return cir_ragdoll_body(stage->context, stage->figure, joint);
}

static Points points_of(const Stage *stage)
{
    Points points;
    for (size_t i = 0; i < CIR_COUNT(joints); i++) {
        points.at[i] = at(stage, joints[i]);
    }
    return points;
}

// Gives the furthest that any joint moves in one of the ticks.
static float run(const Stage *stage, uint32_t ticks)
{
    float most = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        const Points before = points_of(stage);
        cir_test_game_step(stage->game, 1);
        for (size_t i = 0; i < CIR_COUNT(joints); i++) {
            most = glm_max(most, glms_vec3_distance(at(stage, joints[i]), before.at[i]));
        }
    }
    return most;
}

// In degrees.
static float bend_of(const Stage *stage, const char *root, const char *middle, const char *end)
{
    const CirVec3 upper = glms_vec3_sub(at(stage, middle), at(stage, root));
    const CirVec3 lower = glms_vec3_sub(at(stage, end), at(stage, middle));
    return glms_vec3_angle(upper, lower) / CIR_DEGREES;
}

// The pose cannot stretch, so it parts from the bodies if they do.
static float gap_of(const Stage *stage)
{
    const CirVec3 body = cir_entity_position(stage->context, body_of(stage, "right_hand"));
    return glms_vec3_distance(body, at(stage, "right_forearm"));
}

static void assert_falls_and_settles(const Stage *stage, float size)
{
    cir_ragdoll_start(stage->context, stage->figure);
    assert_true(run(stage, 1) < 0.01f * size);
    cir_ragdoll_push(stage->context, stage->figure, (CirVec3){{30, 0, 60}}, at(stage, "chest"));

    for (int tick = 0; tick < 360 && !cir_ragdoll_is_at_rest(stage->context, stage->figure);
         tick++) {
        cir_test_game_step(stage->game, 1);

        // An arm that strikes the floor is left behind by up to one tick's fall.
        assert_near(gap_of(stage), 0, 0.1);
    }
    assert_near(gap_of(stage), 0, 0.003 * size);
    assert_true(cir_ragdoll_is_at_rest(stage->context, stage->figure));
    assert_near(run(stage, 2), 0, 1e-5);

    const Points points = points_of(stage);
    for (size_t i = 0; i < CIR_COUNT(joints); i++) {
        assert_true(points.at[i].y > 0 && points.at[i].y < 0.6f * size);
    }
    const float forearm = glms_vec3_distance(at(stage, "right_forearm"), at(stage, "right_hand"));
    assert_near(forearm, 0.25 * size, 1e-3);
}

CIR_TEST(it_falls_and_settles_however_the_rig_is_scaled_or_mirrored)
{
    static const struct {
        const char *level;
        const char *rig;
        float size;
    } cases[] = {
        {LEVEL("rotation = [0 180 0] scale = [-0.5 0.5 0.5]"), NULL, 0.5f},
        {LEVEL(""), NULL, 1},
        {LEVEL("rotation = [-90 0 0] scale = 200"),
         "\"scale\": [0.01, 0.01, -0.01], \"rotation\": [0.70710678, 0, 0, 0.70710678]", 2},
    };
    const size_t count = getenv("CIRRATE_TEST_LONG") != NULL ? CIR_COUNT(cases) : 1;
    for (size_t i = 0; i < count; i++) {
        const Stage stage = start(cases[i].level, cases[i].rig);
        assert_falls_and_settles(&stage, cases[i].size);
        cir_test_puppet_finish(stage.game);
    }
}

static void pull(const Stage *stage, const char *joint, CirVec3 force)
{
    for (int tick = 0; tick < 40; tick++) {
        cir_body_add_force_at(stage->context, body_of(stage, joint), force, at(stage, joint));
        cir_test_game_step(stage->game, 1);
    }
}

CIR_TEST(an_elbow_bends_only_forwards_on_either_side_of_a_mirror)
{
    static const char *const arms[][3] = {{"left_arm", "left_forearm", "left_hand"},
                                          {"right_arm", "right_forearm", "right_hand"}};
    const Stage stage = start(LEVEL("scale = [-1 1 1]"), NULL);
    cir_physics_set_gravity(stage.context, GLMS_VEC3_ZERO);
    cir_ragdoll_start(stage.context, stage.figure);

    for (size_t i = 0; i < CIR_COUNT(arms); i++) {
        const char *const *arm = arms[i];
        cir_entity_set(stage.context, body_of(&stage, arm[0]), "body.type",
                       (CirAny){&cir_type_text, {.text = "static"}});
        pull(&stage, arm[2], (CirVec3){{0, 0, -50}});
        assert_near(bend_of(&stage, arm[0], arm[1], arm[2]), 0, 1);
        pull(&stage, arm[2], (CirVec3){{0, 0, 50}});
        assert_true(bend_of(&stage, arm[0], arm[1], arm[2]) > 45);
    }
    cir_test_puppet_finish(stage.game);
}

CIR_TEST(masses_add_up_and_a_knee_is_found_from_the_clips)
{
    const Stage stage = start(LEVEL(""), NULL);
    const CirAnimationSet *set =
        cir_test_project_compile(stage.game->project, CIR_TEST_PUPPET_FILE);
    float mass = 0;
    for (uint32_t i = 0; i < set->limbs.ragdoll.parts.count; i++) {
        mass += CIR_ITEMS(set->limbs.ragdoll.parts)[i].mass;
    }
    assert_near(mass, 70, 1e-3);

    cir_ragdoll_start(stage.context, stage.figure);
    const CirJoint *knee =
        cir_component_get(stage.context, &cir_joint_component, body_of(&stage, "left_foot"));
    assert_int_equal(knee->type, CIR_JOINT_HINGE);
    assert_near(knee->min, 0, 0.5);
    assert_near(knee->max, 90 + 15, 0.5);
    cir_test_puppet_finish(stage.game);
}

CIR_TEST(it_starts_with_the_motion_of_the_character_and_of_the_clip)
{
    const Stage stage = start(LEVEL(""), NULL);
    cir_ik_set_planting(stage.context, stage.figure, false);
    cir_entity_set(stage.context, stage.walker, "character.facing",
                   (CirAny){&cir_type_text, {.text = "free"}});
    cir_animation_play(stage.context, stage.figure, "wave", NULL);
    for (int tick = 0; tick < 30; tick++) {
        cir_character_walk(stage.context, stage.walker, (CirVec3){{0, 0, 3}});
        cir_test_game_step(stage.game, 1);
    }

    // The arm rises by a right angle each second, so the middle of its 0.3 goes at 0.2356.
    cir_ragdoll_start(stage.context, stage.figure);
    const CirEntity arm = body_of(&stage, "left_arm");
    const CirVec3 velocity = cir_body_velocity(stage.context, arm);
    assert_vec3_near(cir_body_velocity(stage.context, body_of(&stage, "hips")), 0, 0, 3);
    assert_near(cir_body_angular_velocity(stage.context, arm).z, CIR_PI / 2, 0.1);
    assert_near(hypotf(velocity.x, velocity.y), 0.2356, 0.02);

    cir_ragdoll_push(stage.context, stage.figure, (CirVec3){{70, 0, 0}}, GLMS_VEC3_ZERO);
    assert_vec3_near(cir_body_velocity(stage.context, body_of(&stage, "hips")), 1, 0, 3);
    assert_true(cir_entity_equals(cir_ragdoll_owner(stage.context, arm), stage.figure));
    cir_test_puppet_finish(stage.game);
}

CIR_TEST(the_character_stands_aside_and_gets_up_where_it_fell)
{
    const Stage stage = start(LEVEL("scale = [1 1 -1]"), NULL);
    const uint32_t entity_count = cir_entity_count(stage.context);
    cir_ragdoll_start(stage.context, stage.figure);
    assert_false(cir_entity_has(stage.context, stage.walker, "collider"));

    cir_ragdoll_push(stage.context, stage.figure, (CirVec3){{280, 0, 0}}, GLMS_VEC3_ZERO);
    cir_test_game_step(stage.game, 70);
    const CirVec3 hips = at(&stage, "hips");
    assert_true(hips.x > 1);

    // No joint has more than 2.5 m to go in the 60 ticks.
    cir_ragdoll_stop(stage.context, stage.figure, 1);
    assert_true(run(&stage, 62) < 0.08f);
    assert_near(glms_vec3_distance(at(&stage, "hips"), (CirVec3){{hips.x, 1, hips.z}}), 0, 0.02);
    assert_true(cir_character_is_on_ground(stage.context, stage.walker));
    assert_int_equal(cir_entity_count(stage.context), entity_count);
    cir_test_puppet_finish(stage.game);
}

CIR_TEST(it_rewinds_is_saved_outlasts_an_edit_and_goes_with_its_entity)
{
    const Stage stage = start(LEVEL(""), NULL);
    cir_ragdoll_start(stage.context, stage.figure);
    cir_ragdoll_push(stage.context, stage.figure, (CirVec3){{0, 0, 60}}, at(&stage, "head"));
    cir_test_game_step(stage.game, 20);
    cir_test_assert_rewinds(stage.game, 10);

    const Stage loaded = start(LEVEL(""), NULL);
    cir_test_carry_state(stage.game, loaded.game);
    cir_test_game_edit(loaded.game, CIR_TEST_PUPPET_FILE, "model = \"parts/puppet.gltf\"");
    cir_test_game_step(stage.game, 10);
    cir_test_game_step(loaded.game, 10);
    const CirVec3 hand = at(&stage, "left_hand");
    assert_vec3_near(at(&loaded, "left_hand"), hand.x, hand.y, hand.z);
    cir_test_puppet_finish(loaded.game);

    cir_entity_destroy(stage.context, body_of(&stage, "chest"));
    cir_test_game_step(stage.game, 2);
    cir_entity_destroy(stage.context, stage.walker);
    cir_test_game_step(stage.game, 1);
    assert_int_equal(cir_entity_count(stage.context), 1);
    cir_test_puppet_finish(stage.game);
}

CIR_TEST(a_level_can_start_one)
{
    const Stage stage = start(LEVEL("ragdoll = {}"), NULL);
    assert_true(cir_ragdoll_is_active(stage.context, stage.figure));
    cir_test_game_step(stage.game, 30);
    assert_true(at(&stage, "hips").y < 0.9f);
    cir_test_puppet_finish(stage.game);
}

CIR_TEST(a_call_that_cannot_work_says_why)
{
    const Stage stage = start("entities = [{ name = \"walker\" collider = {} " CIR_TEST_PUPPET " }"
                              "{ name = \"figure\" position = [5 0 0] " CIR_TEST_PUPPET " }]",
                              NULL);
    cir_ragdoll_start(stage.context, stage.walker);
    assert_contains(cir_test_game_take_error(stage.game, CIR_ERROR_VALUE).message, "collider");
    cir_ragdoll_push(stage.context, stage.figure, GLMS_XUP, GLMS_XUP);
    assert_contains(cir_test_game_take_error(stage.game, CIR_ERROR_VALUE).message, "not limp");

    cir_ragdoll_start(stage.context, stage.figure);
    body_of(&stage, "haed");
    assert_contains(cir_test_game_take_error(stage.game, CIR_ERROR_UNKNOWN).message, "\"head\"");
    cir_test_puppet_finish(stage.game);
}

int ragdoll_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_falls_and_settles_however_the_rig_is_scaled_or_mirrored),
        cmocka_unit_test(an_elbow_bends_only_forwards_on_either_side_of_a_mirror),
        cmocka_unit_test(masses_add_up_and_a_knee_is_found_from_the_clips),
        cmocka_unit_test(it_starts_with_the_motion_of_the_character_and_of_the_clip),
        cmocka_unit_test(the_character_stands_aside_and_gets_up_where_it_fell),
        cmocka_unit_test(it_rewinds_is_saved_outlasts_an_edit_and_goes_with_its_entity),
        cmocka_unit_test(a_level_can_start_one),
        cmocka_unit_test(a_call_that_cannot_work_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
