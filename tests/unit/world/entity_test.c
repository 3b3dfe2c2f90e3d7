#include "cirrate/draw.h"
#include "support/game.h"

#define assert_same_entity(left, right) assert_true(cir_entity_equals(left, right))

CIR_TEST(a_stale_handle_is_an_error_even_after_its_slot_is_reused)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    CirContext *context = game->context;

    const CirEntity old = cir_entity_create(context, "old", CIR_NO_ENTITY);
    cir_entity_destroy(context, old);
    const CirEntity young = cir_entity_create(context, "young", CIR_NO_ENTITY);
    assert_int_equal(young.index, old.index);

    const CirEntity bad[] = {old, CIR_NO_ENTITY, {9999, 1}, {young.index, young.generation + 1}};
    for (uint32_t i = 0; i < CIR_COUNT(bad); i++) {
        assert_false(cir_entity_exists(context, bad[i]));
        cir_entity_destroy(context, bad[i]);
        cir_test_game_take_error(game, CIR_ERROR_HANDLE);
    }
    assert_string_equal(cir_entity_name(context, young), "young");
    cir_test_game_destroy(game);
}

CIR_TEST(find_gives_the_oldest_of_a_name)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    CirContext *context = game->context;

    CirEntity bats[4];
    for (int i = 0; i < 4; i++) {
        bats[i] = cir_entity_create(context, "bat", CIR_NO_ENTITY);
    }
    cir_entity_destroy(context, bats[1]);
    cir_entity_destroy(context, bats[3]);
    assert_same_entity(cir_entity_find(context, "bat"), bats[0]);

    // The newcomer gets a lower slot than the one that is older.
    cir_entity_destroy(context, bats[0]);
    const CirEntity newcomer = cir_entity_create(context, "bat", CIR_NO_ENTITY);
    assert_same_entity(cir_entity_find(context, "bat"), bats[2]);
    cir_entity_destroy(context, bats[2]);
    assert_same_entity(cir_entity_find(context, "bat"), newcomer);
    cir_entity_destroy(context, newcomer);

    cir_entity_create(context, "", CIR_NO_ENTITY);
    assert_true(cir_entity_is_null(cir_entity_find(context, "bat")));
    assert_true(cir_entity_is_null(cir_entity_find(context, "")));
    cir_test_game_destroy(game);
}

CIR_TEST(destroying_takes_the_children_and_their_components)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    CirContext *context = game->context;

    const CirEntity root = cir_entity_create(context, "root", CIR_NO_ENTITY);
    const CirEntity first = cir_entity_create(context, "", root);
    const CirEntity middle = cir_entity_create(context, "", root);
    const CirEntity last = cir_entity_create(context, "", root);

    // Deep enough to overflow the stack of a recursive walk.
    CirEntity leaf = middle;
    for (int i = 0; i < 100000; i++) {
        leaf = cir_entity_create(context, "", leaf);
    }
    cir_entity_add(context, leaf, "light");
    cir_test_game_step(game, 1);
    cir_entity_destroy(context, middle);

    assert_int_equal(cir_entity_count(context), 3);
    assert_int_equal(cir_component_array(context, &cir_light_component).count, 0);
    const CirSpan children = cir_entity_children(context, root);
    const CirEntity *items = cir_span_items(&children);
    assert_int_equal(children.count, 2);
    assert_same_entity(items[0], first);
    assert_same_entity(items[1], last);
    cir_test_game_destroy(game);
}

CIR_TEST(a_cycle_is_refused)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    CirContext *context = game->context;

    const CirEntity top = cir_entity_create(context, "top", CIR_NO_ENTITY);
    const CirEntity leaf = cir_entity_create(context, "leaf", cir_entity_create(context, "", top));
    cir_entity_set_parent(context, top, leaf, false);
    assert_contains(cir_test_game_take_error(game, CIR_ERROR_VALUE).message, "\"leaf\"");
    cir_entity_set_parent(context, leaf, leaf, false);
    cir_test_game_take_error(game, CIR_ERROR_VALUE);

    assert_true(cir_entity_is_null(cir_entity_parent(context, top)));
    cir_test_game_destroy(game);
}

static CirAny text(const char *value)
{
    return (CirAny){&cir_type_text, {.text = value}};
}

CIR_TEST(fields_are_reached_by_name_and_checked_by_the_schema)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    CirContext *context = game->context;
    const CirEntity lamp = cir_entity_create(context, "lamp", CIR_NO_ENTITY);

    cir_entity_get(context, lamp, "light.intensity");
    assert_contains(cir_test_game_take_error(game, CIR_ERROR_VALUE).message, "has no \"light\"");

    cir_entity_add(context, lamp, "light");
    cir_entity_set(context, lamp, "light.type", text("spot"));
    cir_entity_set(context, lamp, "light.intensity", (CirAny){&cir_type_int, {.integer = -1}});
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    cir_entity_get(context, lamp, "light.colour");
    assert_contains(cir_test_game_take_error(game, CIR_ERROR_UNKNOWN).message, "mean \"color\"");
    cir_entity_has(context, lamp, "ligth");
    assert_contains(cir_test_game_take_error(game, CIR_ERROR_UNKNOWN).message, "mean \"light\"");

    const CirLight *light = cir_component_get(context, &cir_light_component, lamp);
    assert_int_equal(light->type, CIR_LIGHT_SPOT);
    assert_true(light->intensity == 3);

    cir_entity_add(context, lamp, "mesh");
    cir_entity_set(context, lamp, "mesh.model", text(".\\models\\lamp.glb"));
    assert_int_equal(cir_entity_get(context, lamp, "mesh.model").as.name,
                     cir_name("models/lamp.glb"));
    cir_entity_set(context, lamp, "mesh.model", text("red.material"));
    cir_test_game_take_error(game, CIR_ERROR_TYPE);
    cir_entity_set(context, lamp, "mesh.model", text("../lamp.glb"));
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    cir_test_game_destroy(game);
}

CIR_TEST(a_component_can_be_copied_while_its_array_grows)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    CirContext *context = game->context;

    CirEntity last = cir_entity_create(context, "", CIR_NO_ENTITY);
    cir_component_set(context, &cir_light_component, last, &(CirLight){.range = 7});
    for (int i = 0; i < 40; i++) {
        const CirLight *light = cir_component_get(context, &cir_light_component, last);
        last = cir_entity_create(context, "", CIR_NO_ENTITY);
        assert_true(cir_component_set(context, &cir_light_component, last, light));
    }
    assert_true(cir_entity_get(context, last, "light.range").as.number == 7);

    assert_false(cir_component_set(context, &cir_light_component, last, &(CirLight){.type = 3}));
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    cir_test_game_destroy(game);
}

CIR_TEST(a_tap_within_one_tick_is_not_lost)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    CirContext *context = game->context;

    CirInput input = {.mouse_motion = {{3, 4}}, .mouse_position = {{30, 40}}};
    cir_input_set_key(&input, CIR_KEY_SPACE, true);
    cir_input_set_key(&input, CIR_KEY_SPACE, false);
    cir_input_set_key(&input, CIR_KEY_RIGHT_SUPER, true);
    cir_input_set_mouse_button(&input, CIR_MOUSE_RIGHT, true);
    cir_world_step(game->world, &input, 1);

    assert_true(cir_input_pressed(context, CIR_KEY_SPACE, 0));
    assert_true(cir_input_released(context, CIR_KEY_SPACE, 0));
    assert_false(cir_input_held(context, CIR_KEY_SPACE, 0));
    assert_false(cir_input_pressed(context, CIR_KEY_SPACE, 1));
    assert_true(cir_input_axis(context, CIR_KEY_SPACE, CIR_KEY_A, 0) == -1);
    assert_true(cir_input_mouse_pressed(context, CIR_MOUSE_RIGHT, 0));

    // The keyboard repeats the key that is held.
    cir_input_next_tick(&input);
    cir_input_set_key(&input, CIR_KEY_RIGHT_SUPER, true);
    cir_world_step(game->world, &input, 1);

    assert_false(cir_input_pressed(context, CIR_KEY_SPACE, 0));
    assert_false(cir_input_pressed(context, CIR_KEY_RIGHT_SUPER, 0));
    assert_true(cir_input_held(context, CIR_KEY_RIGHT_SUPER, 0));
    assert_true(cir_input_mouse_motion(context, 0).x == 0);
    assert_true(cir_input_mouse_position(context, 0).y == 40);
    cir_test_game_destroy(game);
}

int entity_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_handle_is_an_error_even_after_its_slot_is_reused),
        cmocka_unit_test(find_gives_the_oldest_of_a_name),
        cmocka_unit_test(destroying_takes_the_children_and_their_components),
        cmocka_unit_test(a_cycle_is_refused),
        cmocka_unit_test(fields_are_reached_by_name_and_checked_by_the_schema),
        cmocka_unit_test(a_component_can_be_copied_while_its_array_grows),
        cmocka_unit_test(a_tap_within_one_tick_is_not_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
