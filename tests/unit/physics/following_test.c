// How bodies follow the world around them: parents, edits, groups, sleep, events and worlds.
#include "cirrate/physics.h"
#include "cirrate/worlds.h"
#include "support/level.h"

#define FLOOR "{ name = \"floor\" position = [0 -0.5 0] scale = [100 1 100] collider = {} }\n"
#define CRATE "{ name = \"crate\" position = [0 0.5 0] collider = {} body = {} }\n"
#define UPPER "{ name = \"upper\" position = [0 1.5 0] collider = {} body = {} }\n"

static bool is_asleep(CirTestGame *game, const char *name)
{
    return cir_body_is_asleep(game->context, cir_test_entity(game, name));
}

static CirTestGame *sleeping_pair(void)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [" FLOOR CRATE UPPER "]");
    cir_test_game_step(game, 90);
    assert_true(is_asleep(game, "crate") && is_asleep(game, "upper"));
    return game;
}

CIR_TEST(sleepers_wake_together_and_fall_when_their_support_goes)
{
    CirTestGame *game = sleeping_pair();
    CirContext *context = game->context;
    assert_int_equal(cir_body_touching(context, cir_test_entity(game, "crate")).count, 2);

    cir_body_wake(context, cir_test_entity(game, "upper"));
    cir_test_game_step(game, 1);
    assert_false(is_asleep(game, "crate"));
    cir_test_game_step(game, 90);

    cir_entity_destroy(context, cir_test_entity(game, "crate"));
    cir_test_game_step(game, 120);
    assert_near(cir_test_position(game, "upper").y, 0.5, 0.005);
    assert_true(is_asleep(game, "upper"));

    cir_entity_set_position(context, cir_test_entity(game, "floor"), (CirVec3){{0, -3.5f, 0}});
    cir_test_game_step(game, 120);
    assert_near(cir_test_position(game, "upper").y, -2.5, 0.005);
    cir_test_game_destroy(game);
}

CIR_TEST(a_change_of_gravity_wakes_sleepers)
{
    CirTestGame *game = sleeping_pair();
    cir_physics_set_gravity(game->context, (CirVec3){{0, 2, 0}});
    cir_test_game_step(game, 60);
    assert_near(cir_body_velocity(game->context, cir_test_entity(game, "upper")).y, 2, 0.01);
    cir_test_game_destroy(game);
}

CIR_TEST(a_body_that_starts_asleep_waits_to_be_hit)
{
    CirTestGame *game =
        CIR_TEST_LEVEL("entities = [{ name = \"ledge\" collider = {} body = { asleep = true } }\n"
                       "{ name = \"stone\" position = [0 6 0] collider = {} body = {} }]");
    cir_test_game_step(game, 50);
    assert_vec3_near(cir_test_position(game, "ledge"), 0, 0, 0);
    cir_test_game_step(game, 30);
    assert_true(cir_test_position(game, "ledge").y < -1);
    cir_test_game_destroy(game);
}

#define PLATFORM(body)                                                                             \
    "entities = [{ name = \"lift\" position = [0 -0.5 0] collider = { size = [20 1 20] }\n"        \
    "body = { type = \"kinematic\" " body " } }\n" CRATE "]"

CIR_TEST(a_kinematic_body_carries_what_rests_on_it)
{
    CirTestGame *game = CIR_TEST_LEVEL(PLATFORM(""));
    CirContext *context = game->context;
    const CirEntity lift = cir_test_entity(game, "lift");
    cir_test_game_step(game, 90);
    for (uint32_t tick = 1; tick <= 120; tick++) {
        cir_entity_set_position(context, lift, (CirVec3){{(float)tick / 60, -0.5f, 0}});
        cir_test_game_step(game, 1);
    }

    // It slips for v^2 / (2 friction g) before it has caught up.
    assert_vec3_near(cir_body_velocity(context, lift), 1, 0, 0);
    assert_near(cir_test_position(game, "crate").x, 2 - 1 / 9.81, 0.02);

    cir_test_game_step(game, 30);
    assert_vec3_near(cir_body_velocity(context, lift), 0, 0, 0);
    const float before = cir_test_position(game, "crate").x;
    cir_body_teleport(context, lift, (CirVec3){{5, -0.5f, 0}});
    cir_test_game_step(game, 10);
    assert_near(cir_test_position(game, "crate").x, before, 0.001);
    cir_test_game_destroy(game);
}

CIR_TEST(a_kinematic_body_goes_by_its_velocity_however_slowly)
{
    CirTestGame *game = CIR_TEST_LEVEL(PLATFORM("velocity = [0 0.03 0]"));
    cir_test_game_step(game, 200);
    assert_vec3_near(cir_test_position(game, "lift"), 0, -0.4f, 0);
    assert_near(cir_test_position(game, "crate").y, 0.6, 0.003);
    cir_test_game_destroy(game);
}

CIR_TEST(a_body_below_another_moves_by_itself_but_is_put_with_it)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [" FLOOR
        "{ name = \"outer\" position = [5 9 0] rotation = [20 90 0] scale = 2\n"
        "  body = { gravity_scale = 0 velocity = [0 1 0] angular_velocity = [0 1 0] }\n"
        "  children = [{ name = \"inner\" rotation = [-20 0 0] collider = {} body = {} }] }]");
    cir_test_game_step(game, 240);
    assert_true(is_asleep(game, "inner"));
    assert_near(cir_test_position(game, "outer").y, 13, 0.001);
    assert_near(cir_test_position(game, "inner").x, 5, 0.02);
    assert_near(cir_test_position(game, "inner").y, 1, 0.005);

    cir_body_teleport(game->context, cir_test_entity(game, "outer"), (CirVec3){{25, 14, 0}});
    cir_test_game_step(game, 90);
    assert_near(cir_test_position(game, "inner").x, 25, 0.03);
    assert_near(cir_test_position(game, "inner").y, 1, 0.005);
    cir_test_game_destroy(game);
}

CIR_TEST(edits_of_a_level_and_a_material_reach_a_sleeping_body)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [" FLOOR CRATE "]", "a.physics_material", "");
    cir_test_game_step(game, 90);
    cir_test_game_edit(game, CIR_TEST_LEVEL_PATH,
                       "entities = [" FLOOR "{ name = \"crate\" position = [0 0.5 0] body = {}\n"
                       "collider = { size = 0.5 material = \"a.physics_material\" } }]");
    cir_test_game_step(game, 90);
    assert_near(cir_test_position(game, "crate").y, 0.25, 0.005);

    const CirEntity crate = cir_test_entity(game, "crate");
    cir_test_game_edit(game, "a.physics_material", "friction = 0");
    cir_body_set_velocity(game->context, crate, (CirVec3){{1, 0, 0}});
    cir_test_game_step(game, 60);
    assert_near(cir_body_velocity(game->context, crate).x, 1, 0.001);

    // With no body it is static, and holds up another.
    cir_entity_remove(game->context, crate, "body");
    cir_entity_add(game->context, cir_test_entity(game, "floor"), "body");
    cir_entity_set_position(game->context, crate, (CirVec3){{0, -3, 0}});
    cir_entity_set_scale(game->context, cir_test_entity(game, "floor"), (CirVec3){{1, 1, 1}});
    cir_test_game_step(game, 90);
    assert_near(cir_test_position(game, "floor").y, -2.25, 0.01);
    cir_test_assert_quiet(game);
    cir_test_game_destroy(game);
}

#define SLAB(height)                                                                               \
    "v -5 " height " -5\nv -5 " height " 5\nv 5 " height " 5\nv 5 " height " -5\nf 1 2 3 4\n"

CIR_TEST(a_sleeper_falls_when_the_model_under_it_changes)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [{ name = \"floor\" mesh = \"a.obj\" collider = \"mesh\" }\n" CRATE "]",
        "a.obj", SLAB("0"), "b.obj", SLAB("-2"));
    cir_test_game_step(game, 120);
    assert_true(is_asleep(game, "crate"));

    cir_test_game_edit(game, "a.obj", SLAB("-1"));
    cir_test_game_step(game, 150);
    assert_near(cir_test_position(game, "crate").y, -0.5, 0.01);
    assert_true(is_asleep(game, "crate"));

    cir_entity_set(game->context, cir_test_entity(game, "floor"), "mesh.model",
                   (CirAny){&cir_type_text, {.text = "b.obj"}});
    cir_test_assert_rewinds(game, 90);
    assert_near(cir_test_position(game, "crate").y, -1.5, 0.01);
    cir_test_game_destroy(game);
}

CIR_TEST(groups_decide_what_collides)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [" FLOOR
        "{ position = [0 2 0] scale = [100 1 100] collider = { groups = [\"player\" \"net\"] } }\n"
        "{ name = \"crate\" position = [0 4 0] collider = {} body = {} }\n"
        "{ name = \"fish\" position = [3 4 0] collider = { collides_with = \"net\" } body = {} }\n"
        "{ name = \"ghost\" position = [6 4 0] collider = { groups = [] } body = {} }\n"
        "{ name = \"chip\" position = [0 6 0] collider = { groups = \"effects\" } body = {} }]",
        "project.sjson", "collision_groups = [\"debris\" \"net\"]");
    cir_test_game_step(game, 150);
    assert_near(cir_test_position(game, "crate").y, 0.5, 0.005);
    assert_near(cir_test_position(game, "fish").y, 3, 0.005);
    assert_near(cir_test_position(game, "chip").y, 0.5, 0.005);
    assert_true(cir_test_position(game, "ghost").y < -10);

    uint32_t bits = 0;
    assert_true(cir_physics_read_groups(game->context, "melee net", 0, &bits));
    assert_int_equal(bits, CIR_GROUP_MELEE | 1 << 8);
    assert_false(cir_physics_read_groups(game->context, "debri", 0, &bits));
    const CirError error = cir_test_game_take_error(game, CIR_ERROR_UNKNOWN);
    assert_contains(error.message, "did you mean \"debris\"");
    cir_test_assert_quiet(game);
    cir_test_game_destroy(game);
}

CIR_TEST(each_world_has_its_own_solids_and_its_own_time)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [" FLOOR CRATE "]");
    CirContext *context = game->context;
    const CirEntity crate = cir_test_entity(game, "crate");
    const CirWorldId other = cir_world_create(context);
    cir_test_game_step(game, 90);

    cir_entity_set_world(context, crate, other);
    cir_world_set_paused(context, other, true);
    cir_test_game_step(game, 30);
    assert_near(cir_entity_position(context, crate).y, 0.5, 0.002);

    // Sixty whole steps in twenty ticks.
    cir_world_set_paused(context, other, false);
    cir_world_set_time_scale(context, other, 3);
    cir_test_game_step(game, 20);
    assert_near(cir_entity_position(context, crate).y, 0.5 - 9.81 * 61 / 120, 0.003);

    cir_world_destroy(context, other);
    cir_test_game_step(game, 1);
    cir_test_assert_quiet(game);
    cir_test_game_destroy(game);
}

// Entities named for what was heard are how the script answers.
#define LISTENER(on_contact)                                                                       \
    "local Ear = cir.class(\"Ear\")\n"                                                             \
    "function Ear:on_contact(other, point, normal, impulse)\n"                                     \
    "    local name = cir.entity.name(self.entity) .. \" met \" .. cir.entity.name(other)\n"       \
    "    cir.entity.set_local_pose(cir.entity.create(name), point, { 0, 0, 0, 1 },\n"              \
    "        normal * impulse)\n" on_contact "end\n"                                               \
    "function Ear:on_separate()\n"                                                                 \
    "    cir.entity.create(cir.entity.name(self.entity) .. \" parted\")\n"                         \
    "end\n"                                                                                        \
    "return Ear"

static CirTestGame *listening_pair(const char *script)
{
    return CIR_TEST_LEVEL(
        "entities = [{ name = \"wall\" position = [3 0 0] collider = {} script = { class = "
        "\"ear.lua\" } }\n"
        "{ name = \"ball\" body = { mass = 2 velocity = [6 0 0] gravity_scale = 0 }\n"
        "  script = { class = \"ear.lua\" } children = [{ position = [0.05 0 0]\n"
        "    collider = { shape = \"sphere\" material = \"a.physics_material\" } }] }]",
        "a.physics_material", "bounce = 0.5", "ear.lua", script, "main.lua", "return {}");
}

// The ball comes at 6 m/s and leaves at 3, which takes 2 * 9 newton seconds.
CIR_TEST(both_sides_hear_once_of_a_contact_and_of_its_end)
{
    CirTestGame *game = listening_pair(LISTENER(""));
    cir_test_game_step(game, 60);
    cir_test_assert_quiet(game);

    assert_int_equal(cir_entity_count(game->context), 3 + 4);
    assert_near(cir_test_position(game, "ball met wall").x, 2.5, 0.06);
    assert_near(cir_entity_scale(game->context, cir_test_entity(game, "ball met wall")).x, -18,
                0.1);
    assert_near(cir_entity_scale(game->context, cir_test_entity(game, "wall met ball")).x, 18, 0.1);
    cir_test_entity(game, "ball parted");
    cir_test_entity(game, "wall parted");
    cir_test_game_destroy(game);
}

CIR_TEST(both_sides_may_be_destroyed_inside_their_contact)
{
    CirTestGame *game =
        listening_pair(LISTENER("cir.entity.destroy(self.entity) cir.entity.destroy(other)\n"));
    cir_test_game_step(game, 60);
    cir_test_assert_quiet(game);

    assert_int_equal(cir_entity_count(game->context), 2);
    cir_test_entity(game, "ball met wall");
    cir_test_entity(game, "wall met ball");
    cir_test_game_destroy(game);
}

int following_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sleepers_wake_together_and_fall_when_their_support_goes),
        cmocka_unit_test(a_change_of_gravity_wakes_sleepers),
        cmocka_unit_test(a_body_that_starts_asleep_waits_to_be_hit),
        cmocka_unit_test(a_kinematic_body_carries_what_rests_on_it),
        cmocka_unit_test(a_kinematic_body_goes_by_its_velocity_however_slowly),
        cmocka_unit_test(a_body_below_another_moves_by_itself_but_is_put_with_it),
        cmocka_unit_test(edits_of_a_level_and_a_material_reach_a_sleeping_body),
        cmocka_unit_test(a_sleeper_falls_when_the_model_under_it_changes),
        cmocka_unit_test(groups_decide_what_collides),
        cmocka_unit_test(each_world_has_its_own_solids_and_its_own_time),
        cmocka_unit_test(both_sides_hear_once_of_a_contact_and_of_its_end),
        cmocka_unit_test(both_sides_may_be_destroyed_inside_their_contact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
