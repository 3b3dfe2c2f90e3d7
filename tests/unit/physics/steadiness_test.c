// What a game does with bodies in its first hour, none of which may wobble, leak or blow up.
#include "cirrate/physics_query.h"
#include "cirrate/worlds.h"
#include "physics/physics.h"
#include "support/level.h"

#include <math.h>
#include <stdio.h>

#define BOX_FLOOR "{ position = [0 -0.5 0] scale = [200 1 200] collider = {} }\n"
#define MESH_FLOOR "{ mesh = \"floor.obj\" collider = \"mesh\" }\n"

static const char *const flat_shapes[] = {"\"box\"", "\"cylinder\"",
                                          "\"convex\" model = \"core/models/cube\""};

static CirTestGame *create_game(const char *level)
{
    return CIR_TEST_LEVEL(level, "floor.obj",
                          "v -99 0 -99\nv -99 0 99\nv 99 0 99\nv 99 0 -99\nf 1 2 3 4\n",
                          "felt.physics_material", "rolling_friction = 0.05");
}

static bool is_asleep(CirTestGame *game, const char *name)
{
    return cir_body_is_asleep(game->context, cir_test_entity(game, name));
}

static CirEntity add_crate(CirContext *context, CirVec3 position)
{
    const CirEntity entity = cir_entity_create(context, "", CIR_NO_ENTITY);
    cir_entity_set_position(context, entity, position);
    cir_component_set(context, &cir_collider_component, entity, NULL);
    cir_component_set(context, &cir_body_component, entity, NULL);
    return entity;
}

CIR_TEST(planks_and_plates_that_fall_on_a_mesh_stay_on_it)
{
    const char *const sizes[] = {"1 0.02 1", "0.04 3 0.04"};
    for (uint32_t i = 0; i < 18; i++) {
        char level[512];
        snprintf(level, sizeof level,
                 "entities = [" MESH_FLOOR "{ name = \"it\" position = [0 3 3] body = {}\n"
                 "rotation = [%u %u 25] scale = [%s] collider = { shape = %s } }]",
                 20 + 37 * i, 53 * i, sizes[i % 2], flat_shapes[i % 3]);
        CirTestGame *game = create_game(level);
        cir_test_game_step(game, 150);
        assert_true(cir_test_position(game, "it").y > 0.005f);
        cir_test_game_destroy(game);
    }
}

CIR_TEST(a_stack_of_any_flat_shape_stands_and_sleeps)
{
    for (uint32_t i = 0; i < 2 * CIR_COUNT(flat_shapes); i++) {
        char level[2048];
        int length =
            snprintf(level, sizeof level, "entities = [%s", i % 2 ? BOX_FLOOR : MESH_FLOOR);
        for (uint32_t j = 0; j < 6; j++) {
            length += snprintf(level + length, sizeof level - (size_t)length,
                               "{ name = \"%u\" position = [%g %g 3] body = {}\n"
                               "  collider = { shape = %s } }%s",
                               j, 0.02 * (j % 2), 0.52 + 1.01 * j, flat_shapes[i / 2],
                               j == 5 ? "]" : "\n");
        }

        CirTestGame *game = create_game(level);
        cir_test_game_step(game, 90);
        assert_true(is_asleep(game, "5"));
        assert_near(cir_test_position(game, "5").x, 0.02, 0.01);
        assert_near(cir_test_position(game, "5").y, 5.5, 0.01);
        cir_test_game_destroy(game);
    }
}

CIR_TEST(a_light_crate_bears_a_hundred_times_its_mass)
{
    CirTestGame *game = create_game(
        "entities = [" MESH_FLOOR
        "{ name = \"crate\" position = [0 0.5 3] collider = {} body = { can_sleep = false } }\n"
        "{ name = \"safe\" position = [0.2 1.5 3] collider = {} body = { mass = 100 } }]");
    cir_test_game_step(game, 300);
    assert_near(cir_test_position(game, "crate").x, 0, 0.002);
    assert_near(cir_test_position(game, "safe").y, 1.5, 0.005);
    cir_test_game_destroy(game);
}

// A body that slides fast needs only a rough answer, and that must not become everyone's.
CIR_TEST(a_loaded_crate_rests_the_same_whatever_slides_elsewhere)
{
    const char *const others[] = {
        "", "{ position = [-90 0.5 -9] collider = {} body = { velocity = [40 0 0] } }\n"};
    CirVec3 places[2];
    for (uint32_t i = 0; i < CIR_COUNT(others); i++) {
        char level[512];
        snprintf(level, sizeof level,
                 "entities = [" BOX_FLOOR "{ position = [0 0.5 3] collider = {} body = {} }\n"
                 "{ name = \"safe\" position = [0.2 1.5 3] collider = {}\n"
                 "  body = { mass = 100 can_sleep = false } }\n%s]",
                 others[i]);
        CirTestGame *game = create_game(level);
        cir_test_game_step(game, 60);
        places[i] = cir_test_position(game, "safe");
        cir_test_game_destroy(game);
    }

    assert_near(places[1].y, 1.5, 0.005);
    assert_memory_equal(&places[0], &places[1], sizeof places[0]);
}

// It slows by friction * g / (1.4 * radius), and so rolls 6.42 metres.
CIR_TEST(rolling_friction_is_the_same_for_any_mass_and_direction)
{
    CirTestGame *game = create_game(
        "entities = [" BOX_FLOOR "{ name = \"light\" position = [0 0.5 0]\n"
        "  collider = { shape = \"sphere\" material = \"felt.physics_material\" }\n"
        "  body = { velocity = [-3 0 0] angular_velocity = [0 0 6] angular_damping = 0 } }\n"
        "{ name = \"heavy\" position = [3 0.5 4]\n"
        "  collider = { shape = \"sphere\" material = \"felt.physics_material\" }\n"
        "  body = { mass = 500 velocity = [1.8 0 2.4] angular_velocity = [4.8 0 -3.6]\n"
        "           angular_damping = 0 } }]");
    cir_test_game_step(game, 320);
    const CirVec3 heavy = cir_test_position(game, "heavy");
    assert_near(cir_test_position(game, "light").x, -6.42, 0.05);
    assert_near(hypotf(heavy.x, heavy.z) - 5, 6.42, 0.05);
    cir_test_game_destroy(game);
}

CIR_TEST(a_rod_that_barely_rolls_falls_asleep)
{
    CirTestGame *game = create_game(
        "entities = [" BOX_FLOOR "{ name = \"rod\" position = [0 0.02 0] rotation = [90 0 0]\n"
        "  collider = { shape = \"capsule\" size = [0.04 3 0.04] }\n"
        "  body = { velocity = [0.02 0 0] angular_velocity = [0 0 -1] } }]");
    cir_test_game_step(game, 60);
    assert_true(is_asleep(game, "rod"));
    cir_test_game_destroy(game);
}

// They stick, and go on at the mean of their velocities.
CIR_TEST(two_fast_bodies_meet_head_on_and_across)
{
    const char *const others[] = {"position = [3.4 0 0] body = { velocity = [-100 0 0]",
                                  "position = [0 0 3.4] body = { velocity = [0 0 -100]"};
    for (uint32_t i = 0; i < CIR_COUNT(others); i++) {
        char level[512];
        snprintf(level, sizeof level,
                 "entities = [{ name = \"it\" position = [-3.4 0 0] scale = 0.1 collider = "
                 "\"sphere\"\n  body = { gravity_scale = 0 velocity = [100 0 0] } }\n"
                 "{ scale = 0.1 collider = \"sphere\" %s gravity_scale = 0 } }]",
                 others[i]);
        CirTestGame *game = create_game(level);
        cir_test_game_step(game, 5);
        assert_near(cir_body_velocity(game->context, cir_test_entity(game, "it")).x, 50.0 * i, 0.5);
        cir_test_game_destroy(game);
    }
}

#define LIFT                                                                                       \
    "entities = [{ name = \"lift\" position = [0 -0.5 0] collider = { size = [9 1 9] }\n"          \
    "  body = \"kinematic\" }\n"                                                                   \
    "{ name = \"crate\" position = [0 0.5 0] collider = {} body = {} }]"

CIR_TEST(a_lift_that_a_script_moves_carries_its_load_at_any_rate_of_time)
{
    for (uint32_t rate = 1; rate <= 3; rate++) {
        CirTestGame *game = create_game(LIFT);
        CirContext *context = game->context;
        const CirEntity lift = cir_test_entity(game, "lift");
        cir_world_set_time_scale(context, cir_entity_world(context, lift), (float)rate);
        for (uint32_t tick = 0; tick <= 60; tick++) {
            const float seconds = (float)(tick * rate) / 60;
            const float way = seconds * seconds;
            cir_entity_set_position(context, lift, (CirVec3){{way, way - 0.5f, 0}});
            cir_test_game_step(game, 1);
            assert_near(cir_test_position(game, "crate").y, way + 0.5, 0.005);
            assert_near(cir_test_position(game, "crate").x, way, 0.02);
        }
        cir_test_game_destroy(game);
    }
}

CIR_TEST(a_pause_stores_up_no_force_and_no_leap)
{
    CirTestGame *game = create_game(LIFT);
    CirContext *context = game->context;
    const CirEntity crate = cir_test_entity(game, "crate");
    cir_test_game_step(game, 5);

    cir_world_set_paused(context, cir_entity_world(context, crate), true);
    cir_entity_set_position(context, cir_test_entity(game, "lift"), (CirVec3){{2, -0.5f, 0}});
    for (uint32_t tick = 0; tick < 100; tick++) {
        cir_body_add_force(context, crate, (CirVec3){{0, 9, 0}});
        cir_test_game_step(game, 1);
    }

    cir_world_set_paused(context, cir_entity_world(context, crate), false);
    cir_test_game_step(game, 1);
    assert_near(cir_body_velocity(context, crate).x, 0, 0.01);
    assert_near(cir_body_velocity(context, crate).y, 0, 0.01);
    cir_test_game_destroy(game);
}

CIR_TEST(a_body_that_may_not_move_still_rewinds)
{
    CirTestGame *game =
        create_game("entities = [" BOX_FLOOR
                    "{ name = \"it\" position = [0 0.5 0] rotation = [0 0 30] collider = {} "
                    "body = { velocity = [1 0 0] } }]");
    cir_entity_set_static(game->context, cir_test_entity(game, "it"), true);
    cir_test_game_step(game, 5);
    cir_test_assert_rewinds(game, 5);
    cir_test_game_destroy(game);
}

// They would have 79,800.
CIR_TEST(bodies_in_one_place_have_a_bounded_number_of_contacts)
{
    CirTestGame *game = create_game("entities = []");
    for (uint32_t i = 0; i < 400; i++) {
        add_crate(game->context, (CirVec3){{0, 0, 0}});
    }
    cir_test_assert_rewinds(game, 1);
    assert_in_range(cir_physics_sync(game->context)->spaces[0].contacts.count, 400, 25000);
    cir_test_game_destroy(game);
}

static float height_at(CirTestGame *game, float x)
{
    CirHit hit;
    const bool is_hit =
        cir_query_ray(game->context, (CirVec3){{x, 9, 0}}, (CirVec3){{x, -9, 0}}, NULL, &hit);
    return is_hit ? hit.position.y : -9;
}

// Static solids are kept across a restore, unless what they were made from differs.
CIR_TEST(a_restore_finds_each_kind_of_change_to_a_static_collider)
{
    CirTestGame *game = create_game(
        "entities = [{ name = \"top\" children = [{ children = [{ collider = {} }] }] }\n"
        "{ name = \"sized\" position = [2 0 0] collider = {} }\n"
        "{ name = \"gone\" position = [4 0 0] collider = {} }\n"
        "{ name = \"away\" position = [6 0 0] collider = {} }\n"
        "{ name = \"model\" position = [8 0 0] mesh = \"core/models/cube\" collider = \"mesh\" }]");
    CirContext *context = game->context;
    CirError error;
    CirSnapshot snapshots[2] = {0};
    assert_true(cir_world_snapshot(game->world, &snapshots[0], &error));

    cir_entity_set_position(context, cir_test_entity(game, "top"), (CirVec3){{0, 1, 0}});
    cir_entity_set(context, cir_test_entity(game, "sized"), "collider.size",
                   (CirAny){&cir_type_vec3, {.vec3 = {{1, 4, 1}}}});
    cir_entity_destroy(context, cir_test_entity(game, "gone"));
    cir_entity_set_world(context, cir_test_entity(game, "away"), cir_world_create(context));
    cir_entity_remove(context, cir_test_entity(game, "model"), "mesh");
    assert_true(cir_world_snapshot(game->world, &snapshots[1], &error));

    const float heights[2][5] = {{0.5f, 0.5f, 0.5f, 0.5f, 0.5f}, {1.5f, 2, -9, -9, -9}};
    for (uint32_t round = 0; round < 6; round++) {
        const uint32_t which = round / 2 % 2;
        assert_true(cir_world_restore(game->world, &snapshots[which], &error));
        for (uint32_t i = 0; i < 5; i++) {
            assert_near(height_at(game, 2.0f * (float)i), heights[which][i], 1e-5);
        }

        // This one is followed, and then undone by the next restore.
        cir_entity_set_position(context, cir_test_entity(game, "top"), (CirVec3){{0, 3, 0}});
        assert_near(height_at(game, 0), 3.5, 1e-5);
    }
    cir_snapshot_free(&snapshots[0]);
    cir_snapshot_free(&snapshots[1]);
    cir_test_game_destroy(game);
}

int steadiness_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planks_and_plates_that_fall_on_a_mesh_stay_on_it),
        cmocka_unit_test(a_stack_of_any_flat_shape_stands_and_sleeps),
        cmocka_unit_test(a_light_crate_bears_a_hundred_times_its_mass),
        cmocka_unit_test(a_loaded_crate_rests_the_same_whatever_slides_elsewhere),
        cmocka_unit_test(rolling_friction_is_the_same_for_any_mass_and_direction),
        cmocka_unit_test(a_rod_that_barely_rolls_falls_asleep),
        cmocka_unit_test(two_fast_bodies_meet_head_on_and_across),
        cmocka_unit_test(a_lift_that_a_script_moves_carries_its_load_at_any_rate_of_time),
        cmocka_unit_test(a_pause_stores_up_no_force_and_no_leap),
        cmocka_unit_test(a_body_that_may_not_move_still_rewinds),
        cmocka_unit_test(bodies_in_one_place_have_a_bounded_number_of_contacts),
        cmocka_unit_test(a_restore_finds_each_kind_of_change_to_a_static_collider),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
