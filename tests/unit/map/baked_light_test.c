#include "map/baked_light.h"
#include "map/baked_scene.h"
#include "map/light_styles.h"
#include "support/game.h"

#include <math.h>

// The expected words follow from the format's definition: a mantissa times 2^(exponent - 24).
CIR_TEST(colours_are_packed_as_rgb9e5)
{
    assert_int_equal(cir_rgb9e5_pack((CirVec3){{1, 0.5f, 0}}), 16u << 27 | 128u << 9 | 256u);
    assert_int_equal(cir_rgb9e5_pack((CirVec3){{0.9999f, 0, 0}}), 16u << 27 | 256u);
    assert_int_equal(cir_rgb9e5_pack((CirVec3){{-1, NAN, 0}}), 0);
    assert_int_equal(cir_rgb9e5_pack((CirVec3){{INFINITY, 1e30f, 65408}}), UINT32_MAX);
    assert_vec3_near(cir_rgb9e5_unpack(17u << 27 | 384u << 18 | 128u), 1, 0, 3);
}

static bool is_accepted(const CirBakedLight *light)
{
    CirError error;
    return cir_baked_light_resource.check(light, &error);
}

CIR_TEST(a_bake_whose_counts_or_indices_are_wrong_is_refused)
{
    const uint32_t words[2 * CIR_PROBE_SIDES] = {0};
    const uint8_t buried[2] = {0};
    uint32_t probe = 1;
    CirBakedPatch patch = {1, 0, 3, 2, .first_texel = 1};
    CirBakedStyle style = {0};
    CIR_SET_ITEMS(style.patches, &patch, 1);
    CIR_SET_ITEMS(style.texels, words, 7);
    CIR_SET_ITEMS(style.probes, &probe, 1);
    CIR_SET_ITEMS(style.probe_sides, words, CIR_PROBE_SIDES);

    CirBakedLight light = {4, 2, .grid = {.spacing = {{1, 1, 1}}, 2, 1, 1}};
    CIR_SET_ITEMS(light.texels, words, 8);
    CIR_SET_ITEMS(light.styles, &style, 1);
    CIR_SET_ITEMS(light.grid.sides, words, 2 * CIR_PROBE_SIDES);
    CIR_SET_ITEMS(light.grid.is_buried, buried, 2);
    assert_true(is_accepted(&light));

    uint32_t *const numbers[] = {
        &light.width,
        &light.height,
        &light.grid.size_x,
        &light.grid.size_z,
        &patch.x,
        &patch.y,
        &patch.width,
        &patch.height,
        &probe,
        &patch.first_texel,
        &light.grid.sides.count,
        &style.probe_sides.count,
    };
    for (uint32_t i = 0; i < CIR_COUNT(numbers); i++) {
        const uint32_t good = *numbers[i];
        *numbers[i] = good + 1;
        assert_false(is_accepted(&light));
        *numbers[i] = UINT32_MAX;
        assert_false(is_accepted(&light));
        *numbers[i] = good;
    }

    light.grid.spacing.y = 0;
    assert_false(is_accepted(&light));
}

static void set_level(CirTestGame *game, const char *name, float level)
{
    cir_light_set_style(game->context, name, (CirAny){&cir_type_float, {.number = level}});
}

static void set_pattern(CirTestGame *game, const char *name, const char *pattern)
{
    cir_light_set_style(game->context, name, (CirAny){&cir_type_text, {.text = pattern}});
}

CIR_TEST(a_pattern_runs_at_ten_letters_a_second)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    set_pattern(game, "torch", "amy");
    assert_string_equal(cir_light_style(game->context, "torch").as.text, "amy");

    for (uint32_t tick = 0; tick < 40; tick++) {
        const uint32_t level = tick / 6 % 3;
        assert_float_equal(cir_light_style_level(game->context, "torch"), level, 1e-6);
        cir_test_game_step(game, 1);
    }
    assert_float_equal(cir_light_style_level(game->context, "other"), 1, 0);
    cir_test_game_destroy(game);
}

CIR_TEST(styles_are_state_and_refuse_what_is_no_level_or_pattern)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    const uint64_t first_hash = cir_test_game_hash(game);
    set_level(game, "4", 0.25f);
    assert_int_not_equal(cir_test_game_hash(game), first_hash);

    CirSnapshot snapshot = {0};
    assert_true(cir_world_snapshot(game->world, &snapshot, NULL));
    set_pattern(game, "4", "z");
    set_level(game, "hall", 0);
    assert_true(cir_world_restore(game->world, &snapshot, NULL));
    cir_snapshot_free(&snapshot);
    assert_float_equal(cir_light_style(game->context, "4").as.number, 0.25f, 0);
    assert_float_equal(cir_light_style_level(game->context, "hall"), 1, 0);

    set_pattern(game, "4", "mM");
    cir_test_game_take_error(game, CIR_ERROR_VALUE);
    set_level(game, "4", -1);
    cir_test_game_take_error(game, CIR_ERROR_VALUE);

    cir_light_set_style(game->context, "4", (CirAny){0});
    assert_ptr_equal(cir_light_style(game->context, "4").type, &cir_type_text);
    assert_int_equal(cir_test_game_hash(game), first_hash);
    cir_test_game_destroy(game);
}

static void extract(CirTestGame *game, CirScene *scene)
{
    assert_true(cir_scene_extract(scene, game->world, 1, NULL));
    assert_true(cir_scene_add_baked_light(scene, game->world, NULL));
}

CIR_TEST(baked_lights_are_live_until_their_world_has_a_bake)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    CirContext *context = game->context;
    for (CirLightMode mode = CIR_LIGHT_DYNAMIC; mode <= CIR_LIGHT_BOTH; mode++) {
        CirLight light = CIR_LIGHT_DEFAULTS;
        light.mode = mode;
        light.style = mode == CIR_LIGHT_BOTH ? cir_name("hall") : 0;
        cir_component_set(context, &cir_light_component,
                          cir_entity_create(context, "", CIR_NO_ENTITY), &light);
    }
    set_level(game, "hall", 0.5f);

    CirScene scene = {&game->heap};
    extract(game, &scene);
    assert_int_equal(scene.lights.count, 3);

    CirBakeSettings settings = CIR_BAKE_SETTINGS_DEFAULTS;
    settings.light = cir_name("a.level?light");
    cir_component_set(context, &cir_baked_light_component,
                      cir_entity_create(context, "", CIR_NO_ENTITY), &settings);
    extract(game, &scene);
    assert_int_equal(scene.lights.count, 2);
    assert_float_equal(scene.lights.items[0].values.intensity, 3, 0);
    assert_float_equal(scene.lights.items[1].values.intensity, 1.5f, 0);

    cir_scene_free(&scene);
    cir_test_game_destroy(game);
}

int baked_light_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colours_are_packed_as_rgb9e5),
        cmocka_unit_test(a_bake_whose_counts_or_indices_are_wrong_is_refused),
        cmocka_unit_test(a_pattern_runs_at_ten_letters_a_second),
        cmocka_unit_test(styles_are_state_and_refuse_what_is_no_level_or_pattern),
        cmocka_unit_test(baked_lights_are_live_until_their_world_has_a_bake),
    };
    return cmocka_run_group_tests_name("baked_light", tests, NULL, NULL);
}
