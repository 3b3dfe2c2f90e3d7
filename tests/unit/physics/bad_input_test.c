// What is wrong with a body or a collider is reported, with its line where it has one.
#include "physics/physics.h"
#include "support/level.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

CIR_TEST(bad_values_in_a_level_are_errors_at_their_line)
{
    static const char *const cases[][2] = {
        {"\nbody = { mass = 0 }", "mass"},
        {"\nbody = { mass = -1 }", "mass"},
        {"\nbody = { mass = nan }", "nan"},
        {"\nposition = [0 1e99 0] body = {}", "1e99"},
        {"\ncollider = { size = [1 0 1] }", "size"},
        {"\ncollider = { size = -2 }", "size"},
        {"scale = [1 0 1]\ncollider = {}", "no size"},
        {"\ncollider = { shape = \"ball\" }", "ball"},
        {"collider = { groups = [\"melee\"\n\"balistics\"] }", "did you mean \"ballistics\""},
        {"collider = {\ncollides_with = \"player debri\" }", "did you mean \"debris\""},
        {"body = {} mesh = \"core/models/cube\"\ncollider = \"mesh\"", "a dynamic body cannot"},
        {"static = true body = {}\ncollider = {}", "is static"},
    };
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        char level[256];
        snprintf(level, sizeof level, "entities = [\n{ %s }]", cases[i][0]);
        const CirError error =
            CIR_TEST_LEVEL_ERROR(level, "project.sjson", "collision_groups = [\"debris\"]");
        assert_contains(error.message, cases[i][1]);
        assert_string_equal(error.path, CIR_TEST_LEVEL_PATH);
        assert_int_equal(error.place.line, 3);
    }
}

CIR_TEST(a_project_cannot_name_a_group_twice)
{
    CirTestProject *project = cir_test_project_create(NULL);
    cir_test_project_write(project, "project.sjson", "collision_groups = [\"mud\"\n\"melee\"]");
    assert_null(cir_test_project_compile(project, "project.sjson"));
    assert_int_equal(project->diagnostics.kept[0].place.line, 2);
    assert_contains(project->diagnostics.kept[0].message, "\"melee\" exists already");
    cir_test_project_destroy(project);
}

CIR_TEST(bad_values_in_a_script_are_errors_at_their_line)
{
    static const char *const calls[] = {
        "cir.entity.set(it, 'body.mass', 0)",
        "cir.entity.set(it, 'collider.size', 0 / 0)",
        "cir.entity.set_position(it, { 0, 0 / 0, 0 })",
        "cir.body.add_force(it, { 1 / 0, 0, 0 })",
        "cir.entity.set_scale(it, { 1, 0, 1 })",
        "cir.entity.set(it, 'collider.groups', 'mud')",
        "cir.entity.set(it, 'collider.shape', 'mesh')",
        "cir.entity.add(cir.spawn('a.unit', { collider = 'mesh' }), 'body')",
        "cir.spawn('a.unit', { collider = 'mesh', body = 'dynamic' })",
        "cir.spawn('a.unit', { collider = { collides_with = 'mud' } })",
        "cir.spawn('a.unit', { scale = 0 })",
        "cir.body.add_impulse(cir.entity.create(), { 1, 0, 0 })",
    };
    for (uint32_t i = 0; i < CIR_COUNT(calls); i++) {
        char script[256];
        snprintf(script, sizeof script,
                 "return { update = function()\nlocal it = cir.entity.find('it')\n%s\nend }",
                 calls[i]);
        CirTestGame *game =
            CIR_TEST_LEVEL("entities = [{ name = \"it\" collider = {} body = {} }]", "main.lua",
                           script, "a.unit", "mesh = \"core/models/cube\" collider = {}");
        cir_test_game_step(game, 1);
        assert_int_equal(game->diagnostics->kept_count, 1);
        assert_int_equal(game->diagnostics->kept[0].place.line, 3);
        cir_test_game_destroy(game);
    }
}

CIR_TEST(what_goes_wrong_by_a_change_of_parent_is_reported_once_and_left_out)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [{ name = \"flat\" scale = [1 0 1] } { name = \"body\" body = {} }\n"
        "{ name = \"it\" mesh = \"core/models/cube\" collider = \"mesh\" }]");
    const CirError *kept = game->diagnostics->kept;
    const CirEntity it = cir_test_entity(game, "it");
    cir_entity_set_parent(game->context, it, cir_test_entity(game, "flat"), true);
    cir_test_game_step(game, 3);
    assert_contains(kept[0].message, "\"it\" is scaled to nothing");

    cir_entity_set_parent(game->context, it, cir_test_entity(game, "body"), true);
    cir_test_game_step(game, 3);
    assert_contains(kept[1].message, "a dynamic body cannot be");
    assert_int_equal(game->diagnostics->kept_count, 2);
    cir_test_game_destroy(game);
}

CIR_TEST(extreme_values_leave_every_pose_a_number)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [{ collider = { size = 1e6 offset = [0 -5e5 0] } }\n"
        "{ name = \"0\" collider = { size = 1e-4 } body = { mass = 1e12 } }\n"
        "{ name = \"1\" collider = { size = 1e5 shape = \"sphere\" } body = { mass = 1e-6 } }\n"
        "{ name = \"2\" collider = \"cylinder\" body = { angular_velocity = [1e4 1e4 1e4] } }\n"
        "{ name = \"3\" collider = \"capsule\" body = { mass = 1e-6 mass_offset = [1e6 0 0] } }\n"
        "{ name = \"4\" position = [3e38 0 0] collider = {} body = { velocity = [1e4 0 0] } }]");
    const char *const names[] = {"0", "1", "2", "3", "4"};
    for (uint32_t tick = 0; tick < 20; tick++) {
        const CirEntity pushed = cir_test_entity(game, names[tick % CIR_COUNT(names)]);
        cir_body_add_force(game->context, pushed, (CirVec3){{3e38f, -3e38f, 0}});
        cir_body_add_angular_impulse(game->context, pushed, (CirVec3){{3e38f, 0, 3e38f}});
        cir_test_game_step(game, 1);
    }

    for (uint32_t i = 0; i < CIR_COUNT(names); i++) {
        const CirEntity entity = cir_test_entity(game, names[i]);
        assert_true(isfinite(cir_entity_position(game->context, entity).y));
        assert_true(isfinite(cir_entity_rotation(game->context, entity).w));
        assert_true(isfinite(cir_body_velocity(game->context, entity).x));
    }
    cir_test_assert_rewinds(game, 5);
    cir_test_game_destroy(game);
}

// A save file's numbers are loaded as they are.
CIR_TEST(damaged_bodies_and_contacts_leave_every_pose_a_number)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [{ scale = [9 1 9] mesh = \"core/models/cube\" collider = \"mesh\" }\n"
        "{ name = \"low\" position = [0 1 0] collider = \"cylinder\" body = {} }\n"
        "{ name = \"high\" position = [0 2 0] collider = {} body = { velocity = [0 -90 0] } }]");
    CirContext *context = game->context;
    CirError error;
    CirSnapshot snapshot = {0};
    cir_test_game_step(game, 1);
    assert_true(cir_world_snapshot(game->world, &snapshot, &error));

    const float numbers[] = {NAN, -3e38f, 0};
    const uint32_t point_size = sizeof(CirContactPoint) / sizeof(float);
    const uint32_t body_size =
        (offsetof(CirBody, lock_position) - offsetof(CirBody, mass)) / sizeof(float);
    for (uint32_t i = 0; i < (point_size + body_size) * CIR_COUNT(numbers); i++) {
        assert_true(cir_world_restore(game->world, &snapshot, &error));
        CirContact *contact = &cir_physics_sync(context)->spaces[0].contacts.items[0];
        char *body = cir_component_array(context, &cir_body_component).items;
        const uint32_t place = i / CIR_COUNT(numbers);
        char *damaged = place < point_size
                            ? (char *)contact->manifold.points + place * sizeof(float)
                            : body + offsetof(CirBody, mass) + (place - point_size) * sizeof(float);
        memcpy(damaged, &numbers[i % CIR_COUNT(numbers)], sizeof(float));

        cir_test_game_step(game, 4);
        assert_true(isfinite(cir_test_position(game, "low").y));
        assert_true(isfinite(cir_test_position(game, "high").y));
    }
    cir_snapshot_free(&snapshot);
    cir_test_game_destroy(game);
}

int bad_input_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_values_in_a_level_are_errors_at_their_line),
        cmocka_unit_test(a_project_cannot_name_a_group_twice),
        cmocka_unit_test(bad_values_in_a_script_are_errors_at_their_line),
        cmocka_unit_test(what_goes_wrong_by_a_change_of_parent_is_reported_once_and_left_out),
        cmocka_unit_test(damaged_bodies_and_contacts_leave_every_pose_a_number),
        cmocka_unit_test(extreme_values_leave_every_pose_a_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
