#include "cirrate/level.h"
#include "cirrate/tags.h"
#include "cirrate/transform.h"
#include "fixture.h"
#include "world/state.h"
#include "world/state_stream.h"

#define BULB "name = \"bulb\" position = [0 1 0] light = { intensity = 1 range = 1 }"
#define LAMP                                                                                       \
    ("name = \"lamp\" tags = \"lit\" camera = {} brain = { speed = 1 word = \"a\" }\n"             \
     "children = [{ unit = \"bulb.unit\" } { name = \"shade\" }]")

static CirTestGame *create_lamp_game(void)
{
    return GAME_OF("bulb.unit", BULB, "lamp.unit", LAMP);
}

static void set_number(CirTestGame *game, CirEntity entity, const char *field, float number)
{
    cir_entity_set(game->context, entity, field, (CirAny){&cir_type_float, {.number = number}});
}

CIR_TEST(units_nest_and_overrides_merge_by_key)
{
    CirTestGame *game = create_lamp_game();
    CirContext *context = game->context;
    cir_test_project_write(game->project, "a.level",
                           "entities = [{ unit = \"lamp.unit\" name = \"mine\" position = [5 0 0]"
                           "  tags = [\"own\"] camera = false sky = {} children = ["
                           "    { name = \"bulb\" light = { range = 7 } }"
                           "    { name = \"shade\" remove = true } { name = \"cord\" }] }"
                           "{ unit = \"./lamp.unit\" }]");
    assert_true(cir_world_load_level(game->world, cir_name("a.level")));

    const CirEntity mine = cir_entity_find(context, "mine");
    const CirEntity bulb = cir_entity_find_child(context, mine, "bulb");
    assert_int_equal(cir_entity_count(context), 6);
    assert_vec3_near(cir_entity_position(context, bulb), 5, 1, 0);
    assert_true(number_of(game, bulb, "light.range") == 7);
    assert_true(number_of(game, bulb, "light.intensity") == 1);
    assert_true(cir_entity_has_tag(context, mine, "lit") &&
                cir_entity_has_tag(context, mine, "own"));
    assert_true(cir_entity_has(context, mine, "sky") && !cir_entity_has(context, mine, "camera"));
    assert_true(cir_entity_is_null(cir_entity_find_child(context, mine, "shade")));

    // The second copy has none of the first's overrides.
    const CirEntity other =
        cir_entity_find_child(context, cir_entity_find(context, "lamp"), "bulb");
    assert_true(number_of(game, other, "light.range") == 1);

    // An edit two files down reaches both, but not what the level or the game has set.
    set_number(game, other, "light.intensity", 9);
    edit(game, "bulb.unit", "name = \"bulb\" light = { intensity = 2 range = 3 }");
    assert_true(number_of(game, bulb, "light.intensity") == 2);
    assert_true(number_of(game, bulb, "light.range") == 7);
    assert_true(number_of(game, other, "light.intensity") == 9);
    assert_true(number_of(game, other, "light.range") == 3);
    cir_test_game_destroy(game);
}

CIR_TEST(a_cycle_is_an_error_at_the_line_that_closes_it)
{
    CirTestGame *game = GAME_OF("a.unit", "children = [{ unit = \"b.unit\" }]", "b.unit",
                                "name = \"b\"\n\nunit = \"a.unit\"");
    assert_null(cir_test_project_compile(game->project, "a.unit"));

    const CirError *error = &game->diagnostics->kept[0];
    assert_int_equal(game->diagnostics->kept_count, 1);
    assert_string_equal(error->path, "b.unit");
    assert_int_equal(error->place.line, 3);
    assert_contains(error->message, "a.unit -> b.unit -> a.unit");
    cir_test_game_destroy(game);
}

CIR_TEST(a_spawn_that_is_refused_says_why_and_makes_nothing)
{
    static const struct {
        const char *unit;
        const char *overrides;
        CirErrorCode code;
        const char *part;
    } cases[] = {
        {"lamp.unit", "postion = [0 0 0]", CIR_ERROR_UNKNOWN, "did you mean \"position\""},
        {"lamp.unit", "camera = { fvo = 1 }", CIR_ERROR_UNKNOWN, "did you mean \"fov\""},
        {"lamp.unit", "camera = { far = 0.01 }", CIR_ERROR_VALUE, "\"far\""},
        {"lamp.unit", "children = [{ name = \"blub\" remove = true }]", CIR_ERROR_UNKNOWN,
         "did you mean \"bulb\""},
        {"lamp.unit", "brain = { list = {} }", CIR_ERROR_TYPE, "\"list\""},
        {"", "rotation = [0 0 0 0]", CIR_ERROR_VALUE, "all zeros"},
        {"", "children = [{ static = true }]", CIR_ERROR_VALUE, "static"},
        {"", "mesh = \"../a.glb\"", CIR_ERROR_VALUE, "outside the project"},
        {"absent.unit", "", CIR_ERROR_NOT_FOUND, "\"absent.unit\""},
        {"a.level", "", CIR_ERROR_TYPE, "is a level"},
    };

    CirTestGame *game = create_lamp_game();
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        assert_true(cir_entity_is_null(spawn(game, cases[i].unit, cases[i].overrides)));
        assert_call_failed(game, cases[i].code, cases[i].part);
        assert_int_equal(cir_entity_count(game->context), 0);
    }
    cir_test_game_destroy(game);
}

CIR_TEST(a_table_alone_makes_an_entity_and_a_rotation_may_be_a_quaternion)
{
    CirTestGame *game = create_lamp_game();
    const CirEntity entity = spawn(game, "",
                                   "rotation = [0 3 0 3] scale = 2 mesh = { tint = [1 0.5 0] }"
                                   "children = [{ unit = \"bulb.unit\" }]");

    // A quarter turn about Y takes -Z to -X.
    assert_vec3_near(cir_entity_forward(game->context, entity), -1, 0, 0);
    assert_true(cir_entity_get(game->context, entity, "mesh.tint").as.vec4.w == 1);

    edit(game, "bulb.unit", "name = \"bulb\" position = [0 4 0]");
    const CirEntity bulb = cir_entity_find(game->context, "bulb");
    assert_vec3_near(cir_entity_position(game->context, bulb), 0, 8, 0);
    cir_test_game_destroy(game);
}

CIR_TEST(a_save_follows_later_edits_and_keeps_overrides_and_the_games_changes)
{
    CirTestGame *old = create_lamp_game();
    cir_test_project_write(old->project, "a.level",
                           "entities = [{ name = \"gone\" } { name = \"rock\" scale = 2 }]");
    cir_level_load(old->context, "a.level");
    const CirEntity rock = cir_entity_find(old->context, "rock");
    cir_entity_set_position(old->context, rock, (CirVec3){{1, 2, 3}});

    // This override is what the unit has anyway, and must still hold.
    const CirEntity plain = spawn(old, "lamp.unit", "");
    const CirEntity pinned = spawn(old, "lamp.unit",
                                   "children = [{ name = \"bulb\" light = { range = 1 } }"
                                   "            { name = \"shade\" remove = true }]");
    const CirEntity plain_bulb = cir_entity_find_child(old->context, plain, "bulb");
    const CirEntity pinned_bulb = cir_entity_find_child(old->context, pinned, "bulb");
    set_number(old, plain_bulb, "light.intensity", 9);

    CirTestGame *game =
        GAME_OF("a.level", "entities = [{ name = \"rock\" scale = 3 }]", "bulb.unit",
                "name = \"bulb\" light = { intensity = 2 range = 3 }", "lamp.unit",
                ("name = \"torch\" tags = \"hot\" children = [{ name = \"cord\" }"
                 "{ unit = \"bulb.unit\" } { name = \"shade\" scale = 2 }]"));
    CirContext *context = game->context;
    carry_state(old, game);
    assert_true(cir_world_reload_level(game->world));

    assert_true(cir_entity_is_null(cir_entity_find(context, "gone")));
    assert_vec3_near(cir_entity_position(context, rock), 1, 2, 3);
    assert_vec3_near(cir_entity_scale(context, rock), 3, 3, 3);
    assert_true(number_of(game, plain_bulb, "light.intensity") == 9);
    assert_true(number_of(game, plain_bulb, "light.range") == 3);
    assert_true(number_of(game, pinned_bulb, "light.intensity") == 2);
    assert_true(number_of(game, pinned_bulb, "light.range") == 1);
    assert_string_equal(cir_entity_name(context, plain), "torch");
    assert_int_equal(cir_entity_all_tagged(context, "hot").count, 2);
    assert_int_equal(cir_entity_all_tagged(context, "lit").count, 0);
    assert_int_equal(cir_entity_children(context, plain).count, 3);
    assert_int_equal(cir_entity_children(context, pinned).count, 2);
    assert_false(cir_entity_has(context, plain, "camera"));
    cir_test_game_destroy(game);
    cir_test_game_destroy(old);
}

static CirComponentChange take(CirTestGame *game, CirComponentChangeKind kind, CirEntity entity,
                               uint32_t property_count)
{
    CirComponentChange change;
    assert_true(cir_component_take_change(game->context, &brain_component, &change));
    assert_int_equal(change.kind, kind);
    assert_same_entity(change.entity, entity);
    assert_int_equal(change.property_count, property_count);
    return change;
}

CIR_TEST(properties_merge_by_key_and_changes_wait_in_order)
{
    CirTestGame *old = create_lamp_game();
    const CirEntity lamp = spawn(old, "lamp.unit", "brain = { speed = 0.1 at = [1 2] on = true }");
    const CirEntity brief = spawn(old, "", "brain = {}");
    cir_entity_destroy(old->context, brief);

    CirTestGame *game = create_lamp_game();
    carry_state(old, game);
    const CirProperty *properties = take(game, CIR_COMPONENT_ADDED, lamp, 4).properties;
    assert_true(properties[0].name == cir_name("speed") && properties[0].number == 0.1);
    assert_string_equal(cir_name_text(properties[1].text), "a");
    assert_true(properties[2].kind == CIR_PROPERTY_VEC2 && properties[2].vector.y == 2);
    assert_true(properties[3].kind == CIR_PROPERTY_BOOL && properties[3].number == 1);
    take(game, CIR_COMPONENT_ADDED, brief, 0);
    take(game, CIR_COMPONENT_REMOVED, brief, 0);

    // `speed` is overridden, so the edit to it is not passed on.
    edit(game, "lamp.unit", "brain = { speed = 5 fresh = 3 power = 2 }");
    properties = take(game, CIR_COMPONENT_EDITED, lamp, 2).properties;
    assert_true(properties[0].name == cir_name("word") && properties[0].kind == CIR_PROPERTY_NONE);
    assert_true(properties[1].name == cir_name("fresh") && properties[1].number == 3);
    assert_true(number_of(game, lamp, "brain.power") == 2);
    assert_false(
        cir_component_take_change(game->context, &brain_component, &(CirComponentChange){0}));
    cir_test_game_destroy(game);
    cir_test_game_destroy(old);
}

static void spawn_and_destroy(CirTestGame *game)
{
    const CirEntity lamp =
        spawn(game, "lamp.unit", "position = [1 2 3] tags = \"x\" brain = { speed = 2 }");
    cir_entity_destroy(game->context, lamp);
    take(game, CIR_COMPONENT_ADDED, lamp, 2);
    take(game, CIR_COMPONENT_REMOVED, lamp, 0);
    cir_world_reload_level(game->world);
    cir_test_game_step(game, 1);
}

CIR_TEST(once_warm_spawning_and_restoring_allocate_nothing)
{
    CirTestGame *game = create_lamp_game();
    CirSnapshot snapshot = {0};
    for (int i = 0; i < 3; i++) {
        spawn_and_destroy(game);
    }
    assert_true(cir_world_snapshot(game->world, &snapshot, NULL));
    assert_true(cir_world_restore(game->world, &snapshot, NULL));

    const size_t allocation_count = game->heap.allocation_count;
    uint64_t hashes[2];
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < 100; i++) {
            spawn_and_destroy(game);
        }
        hashes[pass] = cir_test_game_hash(game);
        assert_true(cir_world_restore(game->world, &snapshot, NULL));
    }

    assert_int_equal(game->heap.allocation_count, allocation_count);
    assert_int_equal(hashes[0], hashes[1]);
    cir_snapshot_free(&snapshot);
    cir_test_game_destroy(game);
}

CIR_TEST(each_failed_allocation_of_a_spawn_leaves_no_entity)
{
    CirTestGame *game = create_lamp_game();
    cir_assets_wait(game->context->assets,
                    cir_assets_acquire(game->context->assets, NULL, cir_name("lamp.unit")));

    for (size_t nth = 1;; nth++) {
        cir_world_close(game->world);
        game->world = cir_world_open(game->context, &(CirWorldDesc){0}, NULL);
        game->context->world = game->world;

        game->heap.fail_at = game->heap.allocation_count + nth;
        const CirEntity lamp = spawn(game, "lamp.unit", "position = [1 2 3]");
        const bool has_failed = game->heap.allocation_count >= game->heap.fail_at;
        game->heap.fail_at = 0;

        assert_int_equal(cir_call_take_error(game->context, &(CirError){0}), has_failed);
        assert_int_equal(cir_entity_is_null(lamp), has_failed);
        assert_int_equal(cir_entity_count(game->context), has_failed ? 0 : 3);
        if (!has_failed) {
            break;
        }
    }
    cir_test_game_destroy(game);
}

// Each byte is damaged in turn. What is not refused must be safe to go on from.
static void restore_damaged(CirTestGame *game, const CirSystem *system)
{
    CirBuffer bytes = {.heap = &game->heap};
    assert_true(system->save(game->context, NULL, &(CirStateWriter){.buffer = &bytes}, NULL));
    CirSnapshot whole = {0};
    assert_true(cir_world_snapshot(game->world, &whole, NULL));

    for (size_t i = 0; i < bytes.size; i++) {
        CirError error;
        assert_false(
            system->restore(game->context, NULL, &(CirStateReader){bytes.bytes, i}, &error));

        bytes.bytes[i] ^= 3;
        if (system->restore(game->context, NULL, &(CirStateReader){bytes.bytes, bytes.size},
                            &error)) {
            cir_world_reload_level(game->world);
            cir_world_empty_partition(game->world, 0);
        }
        bytes.bytes[i] ^= 3;
        assert_true(cir_world_restore(game->world, &whole, NULL));
    }
    cir_snapshot_free(&whole);
    cir_buffer_free(&bytes);
}

CIR_TEST(cut_or_damaged_state_is_refused_or_harmless)
{
    CirTestGame *game = create_lamp_game();
    spawn(game, "lamp.unit", "static = true");

    restore_damaged(game, &cir_levels_system);
    restore_damaged(game, &cir_changes_system);
    restore_damaged(game, &cir_partitions_system);
    cir_test_game_destroy(game);
}

int unit_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_nest_and_overrides_merge_by_key),
        cmocka_unit_test(a_cycle_is_an_error_at_the_line_that_closes_it),
        cmocka_unit_test(a_spawn_that_is_refused_says_why_and_makes_nothing),
        cmocka_unit_test(a_table_alone_makes_an_entity_and_a_rotation_may_be_a_quaternion),
        cmocka_unit_test(a_save_follows_later_edits_and_keeps_overrides_and_the_games_changes),
        cmocka_unit_test(properties_merge_by_key_and_changes_wait_in_order),
        cmocka_unit_test(once_warm_spawning_and_restoring_allocate_nothing),
        cmocka_unit_test(each_failed_allocation_of_a_spawn_leaves_no_entity),
        cmocka_unit_test(cut_or_damaged_state_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
