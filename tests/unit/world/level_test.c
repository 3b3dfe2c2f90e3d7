#include "cirrate/draw.h"
#include "cirrate/resource.h"
#include "cirrate/transform.h"
#include "support/game.h"

static CirTestGame *load(const char *text)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){.has_project = true});
    cir_test_project_write(game->project, "a.level", text);
    cir_world_load_level(game->world, cir_name("a.level"));
    return game;
}

static void edit(CirTestGame *game, const char *text)
{
    cir_test_game_edit(game, "a.level", text);
    assert_int_equal(game->diagnostics->kept_count, 0);
}

static float number_of(CirTestGame *game, CirEntity entity, const char *field)
{
    return cir_entity_get(game->context, entity, field).as.number;
}

CIR_TEST(a_level_gives_names_poses_children_and_components)
{
    CirTestGame *game =
        load("\xef\xbb\xbf"
             "entities = [\r\n"
             "  { children = [ { name = \"lamp\" position = [1 0 0]\r\n"
             "                   light = { type = \"point\" range = 4 } } ]\r\n"
             "    name = \"post\" position = [0 3 0] rotation = [0 90 0] scale = 2 }\r\n"
             "  { name = \"eye\" scale = [1 2 3] camera = {} }\r\n"
             "]\r\n");
    CirContext *context = game->context;
    assert_int_equal(game->diagnostics->kept_count, 0);
    assert_int_equal(cir_entity_count(context), 3);

    const CirEntity lamp = cir_entity_find(context, "lamp");
    const CirEntity eye = cir_entity_find(context, "eye");
    assert_string_equal(cir_entity_name(context, cir_entity_parent(context, lamp)), "post");
    assert_vec3_near(cir_entity_position(context, lamp), 0, 3, -2);
    assert_vec3_near(cir_entity_scale(context, eye), 1, 2, 3);
    assert_true(number_of(game, lamp, "light.range") == 4);
    assert_true(number_of(game, lamp, "light.intensity") == 3);
    assert_true(number_of(game, eye, "camera.fov") == 60);
    cir_test_game_destroy(game);
}

CIR_TEST(every_mistake_is_reported_with_its_place)
{
    static const struct {
        uint32_t line;
        uint32_t column;
        const char *part;
    } expected[] = {
        {2, 3, "did you mean \"position\""},
        {3, 17, "did you mean \"light\""},
        {4, 13, "did you mean \"intensity\""},
        {5, 1, "expected an entity"},
        {6, 14, "expected a list"},
        {7, 21, "\"a\" is already used on line 7"},
        {8, 12, "\"far\""},
        {9, 3, "no key \"parent\""},
    };
    CirTestGame *game = load("entities = [\n"
                             "{ postion = [0 0 0] }\n"
                             "{ children = [{ ligth = {} }] }\n"
                             "{ light = { intensty = 1 } }\n"
                             "7\n"
                             "{ children = {} }\n"
                             "{ id = \"a\" } { id = \"a\" }\n"
                             "{ camera = { near = 2 far = 1 } }\n"
                             "{ parent = 1 }\n"
                             "]");

    assert_int_equal(game->diagnostics->kept_count, CIR_COUNT(expected));
    for (uint32_t i = 0; i < CIR_COUNT(expected); i++) {
        const CirError *error = &game->diagnostics->kept[i];
        assert_contains(error->message, expected[i].part);
        assert_int_equal(error->place.line, expected[i].line);
        assert_int_equal(error->place.column, expected[i].column);
    }
    cir_test_game_destroy(game);
}

CIR_TEST(a_reload_applies_only_the_fields_that_were_edited)
{
    CirTestGame *game = load("entities = [{ name = \"lamp\" position = [1 0 0] camera = {}"
                             "              light = { intensity = 1 range = 1 } }]");
    CirContext *context = game->context;
    const CirEntity lamp = cir_entity_find(context, "lamp");
    const CirEntity spawned = cir_entity_create(context, "spawned", lamp);
    cir_entity_set_position(context, lamp, (CirVec3){{5, 5, 5}});
    cir_entity_set(context, lamp, "light.intensity", (CirAny){&cir_type_float, {.number = 9}});

    edit(game, "entities = [{ name = \"lamp\" position = [1 0 0] scale = 2 sky = {}"
               "              light = { intensity = 1 range = 6 } }]");
    assert_vec3_near(cir_entity_position(context, lamp), 5, 5, 5);
    assert_vec3_near(cir_entity_scale(context, lamp), 2, 2, 2);
    assert_true(number_of(game, lamp, "light.intensity") == 9);
    assert_true(number_of(game, lamp, "light.range") == 6);
    assert_true(cir_entity_has(context, lamp, "sky"));
    assert_false(cir_entity_has(context, lamp, "camera"));
    assert_true(cir_entity_exists(context, spawned));

    // A key that is taken out goes back to its default.
    edit(game, "entities = [{ name = \"lamp\" light = { range = 6 } }]");
    assert_vec3_near(cir_entity_position(context, lamp), 0, 0, 0);
    assert_true(number_of(game, lamp, "light.intensity") == 3);
    cir_test_game_destroy(game);
}

CIR_TEST(a_reload_adds_and_removes_and_keeps_handles)
{
    CirTestGame *game =
        load("entities = [{ name = \"a\" children = [{ name = \"gone\" children = [{}] }] }"
             "            { id = \"7\" name = \"before\" }]");
    CirContext *context = game->context;
    const CirEntity a = cir_entity_find(context, "a");
    const CirEntity renamed = cir_entity_find(context, "before");

    edit(game, "entities = [{ id = \"7\" name = \"after\" }"
               "            { name = \"a\" children = [{ name = \"new\" }] }]");
    assert_int_equal(cir_entity_count(context), 3);
    assert_true(cir_entity_equals(cir_entity_find(context, "after"), renamed));
    assert_true(cir_entity_is_null(cir_entity_find(context, "before")));
    assert_true(cir_entity_equals(cir_entity_parent(context, cir_entity_find(context, "new")), a));
    cir_test_game_destroy(game);
}

CIR_TEST(what_the_game_destroyed_or_removed_stays_gone)
{
    CirTestGame *game = load("entities = [{ name = \"coin\" } { name = \"lamp\" light = {} }]");
    CirContext *context = game->context;
    const CirEntity lamp = cir_entity_find(context, "lamp");
    cir_entity_destroy(context, cir_entity_find(context, "coin"));
    cir_entity_remove(context, lamp, "light");
    const CirEntity heir = cir_entity_create(context, "takes the coin's slot", CIR_NO_ENTITY);

    edit(game, "entities = [{ name = \"coin\" position = [1 0 0] children = [{}] }"
               "            { name = \"lamp\" light = { range = 2 } }]");
    edit(game, "entities = [{ name = \"coin\" position = [2 0 0] children = [{ scale = 2 }] }"
               "            { name = \"lamp\" light = { range = 3 } }]");
    assert_int_equal(cir_entity_count(context), 2);
    assert_false(cir_entity_has(context, lamp, "light"));
    assert_vec3_near(cir_entity_position(context, heir), 0, 0, 0);
    cir_test_game_destroy(game);
}

CIR_TEST(inserting_among_nameless_entities_leaves_the_others_alone)
{
    CirTestGame *game = load("entities = [{ light = { range = 1 } } { light = { range = 2 } }]");
    CirContext *context = game->context;
    const CirComponentArray lights = cir_component_array(context, &cir_light_component);
    const CirEntity first = lights.entities[0];
    const CirEntity second = lights.entities[1];

    edit(game, "entities = [{ light = { range = 9 } } { light = { range = 1 } }"
               "            { light = { range = 2 } }]");
    assert_true(number_of(game, first, "light.range") == 1);
    assert_true(number_of(game, second, "light.range") == 2);

    edit(game, "entities = [{ light = { range = 9 } } { light = { range = 1 } }"
               "            { light = { range = 5 } }]");
    assert_true(number_of(game, second, "light.range") == 5);

    edit(game, "entities = [{ light = { range = 9 } } { light = { range = 5 } }]");
    assert_false(cir_entity_exists(context, first));
    assert_true(number_of(game, second, "light.range") == 5);
    cir_test_game_destroy(game);
}

CIR_TEST(a_broken_level_appears_when_mended_and_survives_being_broken_again)
{
    CirTestGame *game = load("entities = [{ name = ");
    assert_int_equal(game->diagnostics->sink.error_count, 1);
    assert_true(cir_world_awaits_level(game->world));

    edit(game, "entities = [{ name = \"a\" }]");
    const CirEntity a = cir_entity_find(game->context, "a");
    assert_false(cir_world_awaits_level(game->world));

    cir_test_game_edit(game, "a.level", "entities = [{ nmae = \"a\" }]");
    assert_int_equal(game->diagnostics->sink.error_count, 1);
    assert_true(cir_entity_exists(game->context, a));

    edit(game, "entities = []");
    assert_int_equal(cir_entity_count(game->context), 0);
    cir_test_game_destroy(game);
}

CIR_TEST(an_edit_is_applied_again_after_restoring_to_before_it)
{
    CirTestGame *game = load("entities = [{ name = \"a\" }]");
    CirSnapshot snapshot = {0};
    assert_true(cir_world_snapshot(game->world, &snapshot, NULL));
    edit(game, "entities = [{ name = \"a\" scale = 2 } { name = \"b\" }]");
    const uint64_t edited = cir_test_game_hash(game);

    assert_true(cir_world_restore(game->world, &snapshot, NULL));
    assert_int_equal(cir_entity_count(game->context), 1);
    assert_true(cir_world_reload_level(game->world));
    assert_int_equal(cir_test_game_hash(game), edited);
    assert_false(cir_world_reload_level(game->world));

    cir_snapshot_free(&snapshot);
    cir_test_game_destroy(game);
}

CIR_TEST(components_and_snapshots_keep_their_resources_loaded)
{
    CirTestGame *game = load("");
    CirContext *context = game->context;
    const CirName red = cir_name("red.material");
    cir_test_project_write(game->project, "red.material", "base_color = [1 0 0 1]");

    const CirEntity entity = cir_entity_create(context, "", CIR_NO_ENTITY);
    cir_component_set(context, &cir_mesh_component, entity, &(CirMesh){.material = red});
    cir_assets_wait_all(context->assets);

    CirSnapshot snapshot = {0};
    assert_true(cir_world_snapshot(game->world, &snapshot, NULL));
    cir_entity_destroy(context, entity);
    cir_assets_update(context->assets);
    assert_non_null(cir_assets_find(context->assets, red));

    assert_true(cir_world_restore(game->world, &snapshot, NULL));
    cir_snapshot_free(&snapshot);
    cir_assets_update(context->assets);
    assert_non_null(cir_assets_find(context->assets, red));

    cir_entity_remove(context, entity, "mesh");
    cir_assets_update(context->assets);
    assert_null(cir_assets_find(context->assets, red));
    cir_test_game_destroy(game);
}

CIR_TEST(a_preloaded_resource_stays_until_it_is_released_and_is_not_state)
{
    CirTestGame *game = load("");
    CirContext *context = game->context;
    const uint64_t hash = cir_test_game_hash(game);
    cir_test_project_write(game->project, "red.material", "base_color = [1 0 0 1]");

    cir_resource_preload(context, "./red.material");
    cir_resource_preload(context, "red.material");
    cir_assets_wait_all(context->assets);
    cir_assets_update(context->assets);
    assert_non_null(cir_resource_data(cir_assets_find(context->assets, cir_name("red.material"))));
    assert_int_equal(cir_test_game_hash(game), hash);

    cir_resource_release(context, "red.material");
    cir_assets_update(context->assets);
    assert_null(cir_assets_find(context->assets, cir_name("red.material")));
    cir_test_game_destroy(game);
}

int level_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_preloaded_resource_stays_until_it_is_released_and_is_not_state),
        cmocka_unit_test(a_level_gives_names_poses_children_and_components),
        cmocka_unit_test(every_mistake_is_reported_with_its_place),
        cmocka_unit_test(a_reload_applies_only_the_fields_that_were_edited),
        cmocka_unit_test(a_reload_adds_and_removes_and_keeps_handles),
        cmocka_unit_test(what_the_game_destroyed_or_removed_stays_gone),
        cmocka_unit_test(inserting_among_nameless_entities_leaves_the_others_alone),
        cmocka_unit_test(a_broken_level_appears_when_mended_and_survives_being_broken_again),
        cmocka_unit_test(an_edit_is_applied_again_after_restoring_to_before_it),
        cmocka_unit_test(components_and_snapshots_keep_their_resources_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
