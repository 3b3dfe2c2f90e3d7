// Joints as they are made, edited, destroyed, saved and grabbed with.
#include "base/buffer.h"
#include "cirrate/worlds.h"
#include "joint_fixture.h"

#include <stdio.h>

enum {
    LINK_COUNT = 10
};

// Links of 1 kg and half a metre, laid out along X from the origin, with a weight as the last.
static CirTestGame *create_chain(float last_mass)
{
    CirHeap heap = {0};
    CirBuffer text = {.heap = &heap};
    cir_buffer_format(&text, "entities = [{ name = \"link0\" }");
    for (int i = 1; i <= LINK_COUNT; i++) {
        cir_buffer_format(&text,
                          "{ name = \"link%d\" position = [%g 0 0] body = { mass = %g }"
                          "  collider = { size = [0.5 0.1 0.1] }"
                          "  joint = { type = \"ball\" other = \"link%d\" anchor = [-0.25 0 0] } }",
                          i, i * 0.5 - 0.25, i == LINK_COUNT ? (double)last_mass : 1, i - 1);
    }
    cir_buffer_format(&text, "]");

    CirTestGame *game = CIR_TEST_LEVEL(cir_buffer_text(&text));
    cir_buffer_free(&text);
    return game;
}

static float widest_gap(CirTestGame *game)
{
    const CirComponentArray all = cir_component_array(game->context, &cir_joint_component);
    float widest = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        widest = fmaxf(widest, cir_joint_position(game->context, all.entities[i]));
    }
    return widest;
}

// Dropped from level, the weight pulls with three times its own at the bottom.
CIR_TEST(a_chain_with_a_heavy_end_stays_whole_and_gains_no_height)
{
    static const struct {
        float mass;
        float gap;
    } cases[] = {{20, 0.05f}, {100, 0.2f}};

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        CirTestGame *game = create_chain(cases[i].mass);
        for (uint32_t tick = 0; tick < 420; tick++) {
            cir_test_game_step(game, 1);
            assert_true(widest_gap(game) < cases[i].gap);
            assert_true(cir_test_position(game, "link10").y < 0.25f);
        }
        finish(game);
    }
}

#define LIMB(name, position, size, joint)                                                          \
    "{ name = \"" name "\" position = [" position "] collider = { size = [" size "] }"             \
    " body = { mass = 4 } joint = { " joint " } }"
#define CONE(other, anchor, axis)                                                                  \
    "type = \"cone\" other = \"" other "\" anchor = [" anchor "] axis = [" axis                    \
    "] min = -30 max = 30"
#define KNEE(other)                                                                                \
    "type = \"hinge\" other = \"" other "\" anchor = [0 0.22 0] axis = [1 0 0] min = -130"

CIR_TEST(a_thrown_figure_lands_within_its_limits_and_falls_asleep)
{
    // clang-format off
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(
        "{ position = [0 -0.5 0] scale = [50 1 50] collider = {} }"
        "{ name = \"a\" position = [0 3 0] collider = { size = [0.4 0.6 0.2] }"
        "  body = { mass = 30 velocity = [4 0 2] angular_velocity = [9 3 6] } children = ["
        LIMB("head", "0 0.45 0", "0.2 0.2 0.2", CONE("a", "0 -0.15 0", "0 1 0"))
        LIMB("left", "-0.5 0.2 0", "0.55 0.1 0.1", CONE("a", "0.3 0 0", "1 0 0"))
        LIMB("right", "0.5 0.2 0", "0.55 0.1 0.1", CONE("a", "-0.3 0 0", "1 0 0"))
        LIMB("thigh1", "-0.12 -0.52 0", "0.15 0.4 0.15", CONE("a", "0 0.22 0", "0 1 0"))
        LIMB("thigh2", "0.12 -0.52 0", "0.15 0.4 0.15", CONE("a", "0 0.22 0", "0 1 0"))
        LIMB("shin1", "-0.12 -0.96 0", "0.12 0.4 0.12", KNEE("thigh1"))
        LIMB("shin2", "0.12 -0.96 0", "0.12 0.4 0.12", KNEE("thigh2")) "] }"));
    // clang-format on

    cir_test_assert_rewinds(game, 90);
    cir_test_game_step(game, 300);
    assert_true(is_asleep(game, "a"));
    assert_true(widest_gap(game) < 0.003f);
    assert_true(cir_test_position(game, "a").y > 0.08f && cir_test_position(game, "a").y < 0.4f);

    const CirComponentArray all = cir_component_array(game->context, &cir_joint_component);
    for (uint32_t i = 0; i < all.count; i++) {
        const CirJoint *joint = (const CirJoint *)all.items + i;
        const float angle = cir_joint_angle(game->context, all.entities[i]);
        assert_true(angle > joint->min - 1 && angle < joint->max + 1);
        assert_true(cir_joint_swing(game->context, all.entities[i]) < 46);
    }
    finish(game);
}

CIR_TEST(the_most_extreme_settings_leave_every_pose_a_number)
{
    static const char *const types[] = {"fixed", "hinge",  "slider", "ball",
                                        "cone",  "spring", "grab"};
    for (uint32_t i = 0; i < CIR_COUNT(types); i++) {
        char text[768];
        snprintf(
            text, sizeof text,
            LEVEL_OF(JOINED_CUBE(
                "mass = 0.001 angular_velocity = [9000 0 9000]",
                "type = \"%s\" other = \"b\" anchor = [1e6 0 -1e6] snap = true"
                " axis = [1e-30 0 0] stiffness = 1e12 damping = 1e12"
                " motor = \"speed\" motor_speed = 1e5 motor_strength = 1e12") "{ name = \"b\" "
                                                                              "scale = 0.001 "
                                                                              "collider = {} body "
                                                                              "= { mass = 1e6 } }"),
            types[i]);
        CirTestGame *game = CIR_TEST_LEVEL(text);

        cir_test_assert_rewinds(game, 20);
        assert_true(glms_vec3_isvalid(cir_test_position(game, "a")));
        assert_true(glms_vec3_isvalid(cir_test_position(game, "b")));
        assert_true(glms_vec3_isvalid(joint_of(game, "a")->force));
        finish(game);
    }
}

CIR_TEST(a_chain_that_is_rewound_or_loaded_in_mid_swing_goes_on_bit_for_bit)
{
    CirTestGame *game = create_chain(5);
    set_joint_field(game, cir_test_entity(game, "link4"), "joint.break_force",
                    (CirAny){&cir_type_float, {.number = 150}});
    cir_test_game_step(game, 25);

    CirTestGame *loaded = create_chain(5);
    cir_test_carry_state(game, loaded);

    assert_false(joint_of(game, "link4")->broken);
    cir_test_assert_rewinds(game, 90);
    assert_true(joint_of(game, "link4")->broken);

    cir_test_game_step(loaded, 90);
    assert_int_equal(cir_test_game_hash(loaded), cir_test_game_hash(game));
    finish(loaded);
    finish(game);
}

CIR_TEST(a_swinging_chain_allocates_nothing)
{
    CirTestGame *game = create_chain(1);
    cir_test_game_step(game, 5);
    const size_t before = game->heap.allocation_count;
    cir_test_game_step(game, 20);
    assert_int_equal(game->heap.allocation_count, before);
    finish(game);
}

CIR_TEST(joined_things_collide_only_if_the_joint_says_so)
{
    static const char *const floors[] = {"", "body = { type = \"kinematic\" }"};
    for (uint32_t i = 0; i < 4; i++) {
        const bool collides = i % 2 == 1;
        char text[512];
        snprintf(text, sizeof text,
                 LEVEL_OF(JOINED_CUBE("", "type = \"slider\" other = \"floor\" min = -3 max = 0 "
                                          "collides = %s") "{ name = \"floor\" position = [0 -1.5 "
                                                           "0] collider = {} %s }"),
                 collides ? "true" : "false", floors[i / 2]);
        CirTestGame *game = CIR_TEST_LEVEL(text);

        cir_test_game_step(game, 90);
        assert_near(cir_test_position(game, "a").y, collides ? -0.5 : -3, 0.01);
        finish(game);
    }
}

// 4 kg in the middle of a plank that hangs from both ends. Once one goes, it hangs from the other.
CIR_TEST(a_body_has_several_joints_as_children_and_wakes_when_one_is_destroyed)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(
        "{ name = \"a\" collider = { size = [2 0.1 0.1] } body = { mass = 4 } children = ["
        "  { name = \"left\" position = [-1 0 0] joint = { type = \"ball\" damping = 20 } }"
        "  { name = \"right\" position = [1 0 0]"
        "    joint = { type = \"spring\" other_anchor = [1 2 0] max = 2 } }] }"));
    CirContext *context = game->context;

    cir_test_game_step(game, 90);
    assert_true(is_asleep(game, "a"));
    assert_near(joint_of(game, "left")->force.y, 2 * GRAVITY, 0.02);
    assert_near(joint_of(game, "right")->force.y, 2 * GRAVITY, 0.02);
    assert_int_equal(cir_joint_all_on(context, cir_test_entity(game, "a")).count, 2);

    cir_entity_destroy(context, cir_test_entity(game, "right"));
    cir_test_game_step(game, 300);
    assert_point_near(cir_test_position(game, "a"), -1, -1, 0, 0.03);
    finish(game);
}

CIR_TEST(destroying_either_end_lets_the_other_fall)
{
    static const char *const level = LEVEL_OF(JOINED_CUBE(
        "", "other = \"hook\"") "{ name = \"hook\" position = [0 2 0] }"
                                "{ name = \"b\" position = [5 0 0] body = {} collider = {} }"
                                "{ name = \"crane\" position = [5 2 0] body = { type = \"static\" "
                                "} joint = { other = \"b\" } }");
    CirTestGame *game = CIR_TEST_LEVEL(level);
    cir_test_game_step(game, 60);
    assert_true(is_asleep(game, "a") && is_asleep(game, "b"));

    cir_entity_destroy(game->context, cir_test_entity(game, "hook"));
    cir_entity_destroy(game->context, cir_test_entity(game, "crane"));
    cir_test_assert_rewinds(game, 60);
    assert_true(joint_of(game, "a")->broken);
    assert_true(cir_test_position(game, "a").y < -4 && cir_test_position(game, "b").y < -4);
    finish(game);
}

CIR_TEST(a_body_keeps_up_with_a_kinematic_end_and_follows_a_bodiless_one)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(JOINED_CUBE(
        "",
        "other = \"arm\"") "{ name = \"arm\" position = [0 2 0] body = { type = \"kinematic\" } }"
                           "{ name = \"b\" position = [0 0 5] body = {} collider = {} joint = { "
                           "other = \"hook\" } }"
                           "{ name = \"hook\" position = [0 2 5] }"));
    cir_test_game_step(game, 60);

    cir_entity_set_position(game->context, cir_test_entity(game, "hook"), (CirVec3){{1, 2, 5}});
    for (uint32_t tick = 1; tick <= 60; tick++) {
        const CirVec3 place = {{(float)tick * 0.1f, 2, 0}};
        cir_entity_set_position(game->context, cir_test_entity(game, "arm"), place);
        cir_test_game_step(game, 1);
        assert_point_near(cir_test_position(game, "a"), place.x, 0, 0, 0.001);
    }
    assert_point_near(cir_test_position(game, "b"), 1, 0, 5, 0.001);
    finish(game);
}

#define DOOR(x, keys)                                                                              \
    LEVEL_OF("{ name = \"a\" position = [" x                                                       \
             " 0 0] collider = {} body = {} joint = { type = \"hinge\""                            \
             " anchor = [-1 0 0] motor = \"position\" " keys " } }")

CIR_TEST(edits_to_an_open_door_keep_its_zero_and_move_its_hinge)
{
    CirTestGame *game = CIR_TEST_LEVEL(DOOR("1", "motor_target = 90"));
    const CirEntity joint = cir_test_entity(game, "a");
    cir_test_game_step(game, 120);
    assert_point_near(cir_test_position(game, "a"), 0, 0, -1, 0.002);
    assert_true(is_asleep(game, "a"));

    cir_test_game_edit(game, CIR_TEST_LEVEL_PATH, DOOR("1", "motor_target = 180"));
    cir_test_game_step(game, 120);
    assert_point_near(cir_test_position(game, "a"), -1, 0, 0, 0.002);

    cir_test_game_edit(game, CIR_TEST_LEVEL_PATH, DOOR("4", "motor_target = 180"));
    cir_test_game_step(game, 120);
    assert_point_near(cir_test_position(game, "a"), 2, 0, 0, 0.002);
    assert_near(cir_joint_angle(game->context, joint), 180, 0.1);

    cir_test_game_edit(game, CIR_TEST_LEVEL_PATH,
                       LEVEL_OF("{ name = \"a\" position = [4 0 0] collider = {} body = {} }"));
    cir_test_game_step(game, 60);
    assert_true(cir_test_position(game, "a").y < -4);
    finish(game);
}

CIR_TEST(a_mended_joint_holds_where_the_body_has_got_to_and_snap_pulls_it_in)
{
    CirTestGame *game =
        CIR_TEST_LEVEL(LEVEL_OF(JOINED_CUBE("", "broken = true other_anchor = [1 1 0]")));
    const CirEntity joint = cir_test_entity(game, "a");
    cir_test_game_step(game, 30);
    const float fallen = cir_test_position(game, "a").y;
    assert_true(fallen < -1);

    set_joint_field(game, joint, "joint.broken", (CirAny){&cir_type_bool, {.boolean = false}});
    cir_test_game_step(game, 60);
    assert_near(cir_test_position(game, "a").y, fallen, 0.001);

    set_joint_field(game, joint, "joint.snap", (CirAny){&cir_type_bool, {.boolean = true}});
    cir_test_game_step(game, 60);
    assert_point_near(cir_test_position(game, "a"), 1, 1, 0, 0.001);
    finish(game);
}

CIR_TEST(a_motor_goes_by_its_worlds_clock)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        LEVEL_OF(JOINED_CUBE("", "type = \"hinge\" motor = \"speed\" motor_speed = 60")));
    CirContext *context = game->context;
    const CirEntity joint = cir_test_entity(game, "a");
    const CirWorldId world = cir_entity_world(context, joint);

    cir_world_set_time_scale(context, world, 2.5f);
    cir_test_game_step(game, 20);
    cir_world_set_paused(context, world, true);
    cir_test_game_step(game, 20);
    assert_near(cir_joint_angle(context, joint), 50, 0.01);
    finish(game);
}

CIR_TEST(a_script_makes_joints_hears_them_break_and_may_destroy_the_body_then)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        LEVEL_OF(
            "{ name = \"a\" collider = {} body = { mass = 2 } script = { class = \"weight.lua\" } }"
            "{ name = \"hook\" position = [0 2 0] } { name = \"heard\" }"),
        "weight.lua",
        "local Weight = cir.class('Weight')\n"
        "function Weight:init()\n"
        "    local joint = cir.joint.create('ball', self.entity, cir.entity.find('hook'), { 0, 2, "
        "0 })\n"
        "    cir.entity.set(joint, 'joint.break_force', 10)\n"
        "end\n"
        "function Weight:on_broken(other, point, normal, amount)\n"
        "    assert(other == cir.entity.find('hook'))\n"
        "    cir.entity.set_position(cir.entity.find('heard'), { amount, point.y, normal.y })\n"
        "    cir.entity.destroy(self.entity)\n"
        "end\n"
        "return Weight\n",
        "main.lua", "return {}");

    cir_test_game_step(game, 5);
    cir_test_assert_quiet(game);
    assert_point_near(cir_test_position(game, "heard"), 2 * GRAVITY, 2, 1, 0.01);
    assert_true(cir_entity_is_null(cir_entity_find(game->context, "a")));
    finish(game);
}

CIR_TEST(a_joint_that_the_game_breaks_tells_its_script_once)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        LEVEL_OF("{ name = \"a\" body = {} joint = {} script = { class = \"plank.lua\" } }"
                 "{ name = \"heard\" }"),
        "plank.lua",
        "local Plank = cir.class('Plank')\n"
        "function Plank:on_broken(other, point, direction, load)\n"
        "    local heard = cir.entity.find('heard')\n"
        "    heard:set_position(heard:position() + { 1, load, 0 })\n"
        "end\n"
        "return Plank\n",
        "main.lua", "return {}");
    cir_test_game_step(game, 5);

    const CirEntity joint = cir_test_entity(game, "a");
    set_joint_field(game, joint, "joint.broken", (CirAny){&cir_type_bool, {.boolean = true}});
    cir_test_assert_rewinds(game, 30);
    assert_point_near(cir_test_position(game, "heard"), 1, 0, 0, 0);
    assert_true(cir_test_position(game, "a").y < -1);
    finish(game);
}

CIR_TEST(a_grab_carries_turns_and_throws_a_body)
{
    CirTestGame *game =
        CIR_TEST_LEVEL(LEVEL_OF("{ name = \"a\" collider = {}" FREE_BODY("mass = 5") "}"));
    CirContext *context = game->context;
    const CirEntity body = cir_test_entity(game, "a");

    // Held by the middle of a side, it comes to dangle below that.
    const CirEntity grab = cir_grab_start(context, body, (CirVec3){{0.5f, 0, 0}}, CIR_NO_ENTITY, 0);
    cir_grab_move(context, grab, (CirVec3){{2, 3, 0}});
    cir_test_assert_rewinds(game, 240);
    assert_point_near(cir_test_position(game, "a"), 2, 2.5, 0, 0.01);

    cir_grab_turn(context, grab, CIR_QUAT_IDENTITY);
    cir_test_game_step(game, 90);
    assert_point_near(cir_test_position(game, "a"), 1.5, 3, 0, 0.002);

    cir_grab_release(context, grab, (CirVec3){{0, 0, -6}});
    assert_false(cir_entity_exists(context, grab));
    cir_test_game_step(game, 30);
    assert_point_near(cir_body_velocity(context, body), 0, -GRAVITY / 2, -6, 0.01);
    finish(game);
}

CIR_TEST(a_grab_follows_its_holder_but_not_through_a_wall_nor_beyond_its_strength)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        LEVEL_OF("{ name = \"a\" collider = {} body = {} } { name = \"hand\" position = [0 0 2] }"
                 "{ position = [3 0 0] scale = [1 10 10] collider = {} }"
                 "{ name = \"b\" position = [0 0 20] collider = {}" FREE_BODY("mass = 10") "}"));
    CirContext *context = game->context;
    const CirEntity hand = cir_test_entity(game, "hand");
    const CirEntity heavy = cir_test_entity(game, "b");

    cir_grab_start(context, cir_test_entity(game, "a"), glms_vec3_zero(), hand, 0);
    cir_grab_start(context, heavy, (CirVec3){{0, 0, 20}}, CIR_NO_ENTITY, 88.1f);
    cir_test_game_step(game, 60);
    assert_near(cir_body_velocity(context, heavy).y, -1, 0.001);

    cir_entity_set_position(context, hand, (CirVec3){{1, 1, 2}});
    cir_test_game_step(game, 60);
    assert_point_near(cir_test_position(game, "a"), 1, 1, 0, 0.002);

    cir_entity_set_position(context, hand, (CirVec3){{4, 1, 2}});
    cir_test_game_step(game, 90);
    assert_near(cir_test_position(game, "a").x, 2, 0.02);
    finish(game);
}

CIR_TEST(a_joint_that_cannot_work_is_an_error_at_its_line)
{
    static const char *const cases[][2] = {
        {"type = \"hindge\"", "hinge"},
        {"other = \"nobody\"", "nobody"},
        {"axis = [0 0 0]", "all zeros"},
        {"type = \"hinge\" min = 10 max = -10", "above"},
        {"type = \"ball\" max = 10", "cone"},
        {"type = \"cone\" max = 200", "175"},
        {"type = \"spring\" min = -1", "negative"},
        {"break_force = -1", "break_force"},
    };

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, LEVEL_OF("\n" JOINED_CUBE("", "%s")), cases[i][0]);
        const CirError error = CIR_TEST_LEVEL_ERROR(text);
        assert_int_equal(error.place.line, 2);
        assert_contains(error.message, cases[i][1]);
    }
}

CIR_TEST(a_call_that_cannot_work_fails_and_makes_nothing)
{
    CirTestGame *game = CIR_TEST_LEVEL(LEVEL_OF(JOINED_CUBE("", "") "{ name = \"plain\" }"));
    CirContext *context = game->context;
    const CirEntity body = cir_test_entity(game, "a");
    const CirEntity plain = cir_test_entity(game, "plain");
    const CirVec3 zero = glms_vec3_zero();

    cir_joint_create(context, CIR_JOINT_BALL, body, body, zero, zero);
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    cir_joint_create(context, CIR_JOINT_BALL, plain, body, zero, zero);
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    cir_joint_create(context, (CirJointType)99, body, plain, zero, zero);
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    cir_grab_start(context, plain, zero, CIR_NO_ENTITY, 0);
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    cir_grab_start(context, body, zero, CIR_NO_ENTITY, -1);
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    cir_grab_release(context, body, zero);
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    cir_joint_angle(context, plain);
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    cir_joint_set_target(context, body, 1, 0);
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    assert_int_equal(cir_entity_count(context), 2);

    set_joint_field(game, body, "joint.other", (CirAny){&cir_type_entity, {.entity = body}});
    cir_test_game_step(game, 3);
    assert_int_equal(game->diagnostics->kept_count, 1);
    assert_contains(game->diagnostics->kept[0].message, "both of its ends");
    cir_test_game_destroy(game);
}

int joint_life_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_with_a_heavy_end_stays_whole_and_gains_no_height),
        cmocka_unit_test(a_thrown_figure_lands_within_its_limits_and_falls_asleep),
        cmocka_unit_test(the_most_extreme_settings_leave_every_pose_a_number),
        cmocka_unit_test(a_chain_that_is_rewound_or_loaded_in_mid_swing_goes_on_bit_for_bit),
        cmocka_unit_test(a_swinging_chain_allocates_nothing),
        cmocka_unit_test(joined_things_collide_only_if_the_joint_says_so),
        cmocka_unit_test(a_body_has_several_joints_as_children_and_wakes_when_one_is_destroyed),
        cmocka_unit_test(destroying_either_end_lets_the_other_fall),
        cmocka_unit_test(a_body_keeps_up_with_a_kinematic_end_and_follows_a_bodiless_one),
        cmocka_unit_test(edits_to_an_open_door_keep_its_zero_and_move_its_hinge),
        cmocka_unit_test(a_mended_joint_holds_where_the_body_has_got_to_and_snap_pulls_it_in),
        cmocka_unit_test(a_motor_goes_by_its_worlds_clock),
        cmocka_unit_test(a_script_makes_joints_hears_them_break_and_may_destroy_the_body_then),
        cmocka_unit_test(a_joint_that_the_game_breaks_tells_its_script_once),
        cmocka_unit_test(a_grab_carries_turns_and_throws_a_body),
        cmocka_unit_test(a_grab_follows_its_holder_but_not_through_a_wall_nor_beyond_its_strength),
        cmocka_unit_test(a_joint_that_cannot_work_is_an_error_at_its_line),
        cmocka_unit_test(a_call_that_cannot_work_fails_and_makes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
