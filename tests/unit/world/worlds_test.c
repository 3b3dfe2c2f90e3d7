#include "cirrate/level.h"
#include "cirrate/sockets.h"
#include "cirrate/tags.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"
#include "draw/scene.h"
#include "fixture.h"
#include "world/state.h"

static CirTestGame *create_level_game(void)
{
    return GAME_OF("a.level", "entities = [{ name = \"a\" tags = \"t\" light = {} }]", "b.level",
                   "entities = [{ name = \"b\" children = [{}] }]", "broken.level", "entities = 1");
}

CIR_TEST(levels_add_up_unload_alone_and_are_restored)
{
    CirTestGame *game = create_level_game();
    CirContext *context = game->context;
    cir_level_load(context, "a.level");
    cir_level_load(context, ".\\b.level");
    const CirEntity spawned = spawn(game, "", "");
    assert_int_equal(cir_entity_count(context), 4);

    CirSnapshot both = {0};
    assert_true(cir_world_snapshot(game->world, &both, NULL));
    const uint64_t hash = cir_test_game_hash(game);
    cir_level_load(context, "b.level");
    assert_call_failed(game, CIR_ERROR_VALUE, "loaded already");
    cir_level_replace(context, "broken.level", true);
    assert_call_failed(game, CIR_ERROR_NOT_FOUND, "broken.level");
    assert_int_equal(cir_test_game_hash(game), hash);

    cir_level_unload(context, "b.level");
    assert_int_equal(cir_entity_count(context), 2);
    cir_level_replace(context, "b.level", false);
    assert_false(cir_level_is_loaded(context, "a.level"));
    assert_true(cir_entity_exists(context, spawned));
    cir_level_replace(context, "b.level", true);
    assert_int_equal(cir_entity_count(context), 2);

    assert_true(cir_world_restore(game->world, &both, NULL));
    assert_int_equal(cir_test_game_hash(game), hash);
    edit(game, "a.level", "entities = []");
    assert_int_equal(cir_entity_count(context), 3);
    cir_snapshot_free(&both);
    cir_test_game_destroy(game);
}

CIR_TEST(each_world_has_its_own_entities_and_clock)
{
    CirTestGame *old = create_level_game();
    cir_level_load(old->context, "a.level");
    const CirEntity main_a = cir_entity_find(old->context, "a");
    const CirWorldId other = cir_world_create(old->context);
    const CirWorldId main_world = cir_world_use(old->context, other);
    cir_level_load(old->context, "a.level");
    cir_world_set_time_scale(old->context, other, 0.5f);
    cir_test_game_step(old, 30);
    cir_world_set_paused(old->context, main_world, true);

    CirTestGame *game = create_level_game();
    CirContext *context = game->context;
    carry_state(old, game);
    cir_test_game_step(game, 30);
    edit(game, "a.level",
         "entities = [{ name = \"a\" tags = \"t\" light = {} } { name = \"new\" }]");

    const CirEntity other_a = cir_entity_find(context, "a");
    assert_same_entity(cir_entity_world(context, other_a), other);
    assert_int_equal(cir_entity_count(context), 2);
    assert_int_equal(cir_entity_all_with(context, "light").count, 1);
    assert_int_equal(cir_entity_all_tagged(context, "t").count, 1);
    assert_true(cir_time_seconds(context) == 0.5f && cir_time_delta(context) == 1.0f / 120);
    assert_true(cir_time_delta_for(context, main_a) == 0);

    // A child is always in its parent's world.
    const CirEntity visitor = cir_entity_find(context, "new");
    cir_entity_set_parent(context, visitor, main_a, false);
    cir_world_destroy(context, other);
    assert_same_entity(cir_entity_world(context, visitor), cir_world_current(context));
    assert_false(cir_entity_exists(context, other_a));
    assert_int_equal(cir_entity_count(context), 3);
    assert_true(cir_time_seconds(context) == 0.5f);

    assert_false(cir_entity_equals(cir_world_create(context), other));
    cir_world_use(context, other);
    assert_call_failed(game, CIR_ERROR_HANDLE, "no world");
    cir_world_destroy(context, main_world);
    assert_call_failed(game, CIR_ERROR_VALUE, "main world");
    cir_test_game_destroy(game);
    cir_test_game_destroy(old);
}

CIR_TEST(a_scene_keeps_each_worlds_meshes_lights_and_sky_apart)
{
    CirTestGame *game = GAME_OF("empty.unit", "");
    spawn(game, "empty.unit", "light = {}");
    const CirEntity eye =
        spawn(game, "", "camera = {} sky = { intensity = 7 } mesh = \"core/models/cube\"");
    cir_entity_set_world(game->context, eye, cir_world_create(game->context));

    CirScene scene = {.heap = &game->heap};
    assert_true(cir_scene_extract(&scene, game->world, 1, NULL));
    assert_true(scene.lights.count == 1 && scene.meshes.count == 0 && scene.sky.intensity == 1);

    const CirScene *seen = &scene;
    assert_non_null(cir_scene_find_camera(&seen, eye));
    assert_true(seen->lights.count == 0 && seen->meshes.count == 1 && seen->sky.intensity == 7);
    assert_same_entity(seen->meshes.items[0].entity, eye);
    cir_scene_free(&scene);
    cir_test_game_destroy(game);
}

CIR_TEST(tagged_entities_are_listed_in_the_order_that_they_were_tagged)
{
    CirTestGame *old = cir_test_game_create(&(CirTestGameDesc){0});
    CirEntity entities[4];
    for (int i = 0; i < 4; i++) {
        entities[i] = spawn(old, "", "tags = [\"enemy\" \"other\" \"enemy\"]");
    }
    cir_entity_remove_tag(old->context, entities[0], "enemy");
    cir_entity_add_tag(old->context, entities[0], "enemy");
    cir_entity_destroy(old->context, entities[2]);
    assert_false(cir_entity_has_tag(old->context, spawn(old, "", ""), "enemy"));

    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    carry_state(old, game);
    const CirSpan list = cir_entity_all_tagged(game->context, "enemy");
    const CirEntity expected[] = {entities[1], entities[3], entities[0]};
    assert_int_equal(list.count, 3);
    assert_memory_equal(list.pointer, expected, sizeof expected);
    cir_test_game_destroy(game);
    cir_test_game_destroy(old);
}

CIR_TEST(only_an_edit_moves_a_static_entity)
{
    CirTestGame *game = GAME_OF("house.unit", "name = \"house\" static = true children = ["
                                              "{ name = \"door\" } { static = true }]");
    CirContext *context = game->context;
    const CirEntity house = spawn(game, "house.unit", "");
    const CirEntity door = cir_entity_find(context, "door");

    CirSnapshot snapshot = {0};
    assert_true(cir_world_snapshot(game->world, &snapshot, NULL));
    cir_entity_destroy(context, house);
    assert_false(cir_entity_is_static(context, spawn(game, "", "")));
    assert_true(cir_world_restore(game->world, &snapshot, NULL));

    cir_entity_set_position(context, house, (CirVec3){{1, 0, 0}});
    assert_call_failed(game, CIR_ERROR_VALUE, "\"house\" is static");
    cir_entity_set_parent(context, house, spawn(game, "", ""), true);
    assert_call_failed(game, CIR_ERROR_VALUE, "\"house\" is static");
    cir_entity_set_static(context, house, false);
    assert_call_failed(game, CIR_ERROR_VALUE, "static child");

    cir_entity_set_position(context, door, (CirVec3){{1, 0, 0}});
    edit(game, "house.unit", "static = true position = [0 2 0] children = [{ name = \"door\" }]");
    assert_vec3_near(cir_entity_position(context, door), 1, 2, 0);
    cir_snapshot_free(&snapshot);
    cir_test_game_destroy(game);
}

CIR_TEST(what_is_attached_to_a_socket_follows_its_owner_and_its_edits)
{
    CirTestGame *game = GAME_OF("gun.unit", "children = [{ name = \"barrel\" position = [0 1 0]"
                                            "  sockets = { muzzle = [0 0 -2] } }]");
    CirContext *context = game->context;
    const CirEntity gun = spawn(game, "gun.unit", "position = [10 0 0] rotation = [0 90 0]");

    CirSocketPose pose;
    assert_true(cir_entity_socket_pose(context, gun, "muzzle", &pose));
    assert_vec3_near(pose.position, 8, 1, 0);
    assert_vec3_near(pose.forward, -1, 0, 0);
    assert_false(cir_entity_socket_pose(context, gun, "muzle", &pose));
    assert_call_failed(game, CIR_ERROR_UNKNOWN, "did you mean \"muzzle\"");

    const CirEntity flash = spawn(game, "", "position = [5 5 5]");
    cir_entity_attach(context, flash, gun, "muzzle");
    cir_entity_set_position(context, gun, (CirVec3){{20, 0, 0}});
    edit(game, "gun.unit",
         "children = [{ name = \"barrel\" sockets = { muzzle = { position = [0 0 -3] } } }]");
    assert_vec3_near(cir_entity_position(context, flash), 17, 0, 0);
    cir_test_game_destroy(game);
}

CIR_TEST(a_game_holds_two_million_entities_and_no_more)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});

    // Making them all would take seconds.
    game->world->entities.live_count = 1999999;
    const CirEntity last = cir_entity_create(game->context, "", CIR_NO_ENTITY);
    assert_true(cir_entity_exists(game->context, last));
    cir_entity_create(game->context, "", CIR_NO_ENTITY);
    assert_call_failed(game, CIR_ERROR_LIMIT, "at most 2000000 entities");

    game->world->entities.live_count = 1;
    cir_test_game_destroy(game);
}

int worlds_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_add_up_unload_alone_and_are_restored),
        cmocka_unit_test(each_world_has_its_own_entities_and_clock),
        cmocka_unit_test(a_scene_keeps_each_worlds_meshes_lights_and_sky_apart),
        cmocka_unit_test(tagged_entities_are_listed_in_the_order_that_they_were_tagged),
        cmocka_unit_test(a_game_holds_two_million_entities_and_no_more),
        cmocka_unit_test(only_an_edit_moves_a_static_entity),
        cmocka_unit_test(what_is_attached_to_a_socket_follows_its_owner_and_its_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
