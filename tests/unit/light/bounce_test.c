// The sky, bounces, occlusion and probes, against values worked out by hand.
#include "set.h"

#include "base/math.h"

#include <cglm/struct.h>

static float probe_side(const Set *set, uint32_t probe, uint32_t side)
{
    return cir_rgb9e5_unpack(CIR_ITEMS(set->baked.grid.sides)[probe * CIR_PROBE_SIDES + side]).x;
}

static void an_open_floor_has_the_skys_radiance_and_a_wall_half_of_it(void **state)
{
    Set *set = *state;
    set_even_sky(set, 2);
    const uint32_t floor = set_floor(set, 0, 2);
    set_bake(set);
    assert_near(set_light_at(set, floor, V(0, 0, 0)), 2, 0.005f);

    const uint32_t wall = set_quad(set, V(5, 0, 0), V(2, 0, 0), V(0, 2, 0));
    set->density = 0;
    set_floor(set, -0.01f, 2000);
    set_bake(set);
    assert_near(set_light_at(set, wall, V(6, 1, 0)), 1, 0.03f);
}

static void a_closed_room_that_glows_sums_the_series_of_its_bounces(void **state)
{
    Set *set = *state;
    const uint32_t room = set_room(set, V(0, 0, 0), V(2, 2, 2));
    for (uint32_t i = 0; i < 6; i++) {
        set->materials[room + i].emission = (CirTexel){1, 1, 1};
    }

    static const float sums[] = {1, 1.5f, 1.75f, 1.875f};
    for (uint32_t bounces = 0; bounces < CIR_COUNT(sums); bounces++) {
        set->desc.settings.bounces = bounces;
        set_bake(set);
        assert_near(set_light_at(set, room + 2, V(1, 0, 1)), sums[bounces], 0.005f);
        assert_near(set_light_at(set, room, V(0, 0, 0)), sums[bounces], 0.005f);
    }
}

// The sun gives a vast floor a value of 1, and nothing to a small wall that stands on it.
static uint32_t add_wall_on_sunny_floor(Set *set, uint32_t *floor)
{
    set->desc.settings.bounces = 1;
    const uint32_t wall = set_quad(set, V(0, 0, 0), V(2, 0, 0), V(0, 2, 0));
    set->density = 0.01f;
    *floor = set_floor(set, 0, 1000);
    set_light(set, CIR_LIGHT_DIRECTIONAL, V(0, -1, 0), CIR_PI);
    return wall;
}

static void a_floors_colour_bleeds_onto_a_wall(void **state)
{
    static const CirTexel orange = {1, 0.25f, 0, 1};
    Set *set = *state;
    uint32_t floor;
    const uint32_t wall = add_wall_on_sunny_floor(set, &floor);
    set->materials[floor].color = (CirTexel){0.8f, 0.8f, 0.8f, 1};
    set->materials[floor].color_image = (CirBakeImage){&orange, 1, 1};
    set_bake(set);

    const CirVec3 color = set_color_at(set, wall, V(1, 1, 0));
    assert_near(color.x, 0.4f, 0.03f);
    assert_near(color.y, 0.1f, 0.03f);
    assert_true(color.z == 0);

    set->materials[floor].color = (CirTexel){0.01f, 0.01f, 0.01f, 1};
    set->desc.settings.least_albedo = 0.5f;
    set_bake(set);
    assert_near(set_light_at(set, wall, V(1, 1, 0)), 0.25f, 0.03f);
}

static void a_light_that_is_drawn_live_gives_only_its_bounces(void **state)
{
    Set *set = *state;
    uint32_t floor;
    const uint32_t wall = add_wall_on_sunny_floor(set, &floor);
    set->lights[0].values.mode = CIR_LIGHT_BOTH;
    set_bake(set);

    assert_near(set_light_at(set, wall, V(1, 1, 0)), 0.25f, 0.03f);
    assert_true(set_light_at(set, floor, V(200, 0, 200)) < 0.001f);
    assert_true(probe_side(set, set_probe_near(set, V(200, 50, 200)), 2) < 0.001f);
}

static void a_styles_bounces_go_with_it(void **state)
{
    Set *set = *state;
    uint32_t floor;
    const uint32_t wall = add_wall_on_sunny_floor(set, &floor);
    set->lights[0].values.style = cir_name("day");
    set_bake(set);

    assert_true(set_light_at(set, wall, V(1, 1, 0)) == 0);
    assert_near(set_style_at(set, "day", wall, V(1, 1, 0)), 0.25f, 0.03f);

    const CirBakedStyle *style = CIR_ITEMS(set->baked.styles);
    assert_int_equal(style->probes.count, set->baked.grid.is_buried.count);
    assert_near(cir_rgb9e5_unpack(CIR_ITEMS(style->probe_sides)[2]).x, 1, 0.005f);
}

static void occlusion_darkens_the_least_light_in_a_corner(void **state)
{
    Set *set = *state;
    set->density = 4;
    set->desc.settings.minimum_light = V(1, 1, 1);
    set->desc.settings.occlusion = 1;
    set->desc.settings.occlusion_distance = 2;
    const uint32_t room = set_room(set, V(0, 0, 0), V(6, 3, 6));
    for (uint32_t i = 0; i < 6; i++) {
        set->meshes[room + i].lightmap_width *= i == 2;
    }
    set_bake(set);

    assert_near(set_light_at(set, room + 2, V(3, 0, 3)), 1, 0.005f);

    // Half of the view from a wall's foot is that wall, and three quarters from a corner. The
    // texels there stand for an eighth of a metre out, and so are a little brighter.
    assert_float_equal(set_light_at(set, room + 2, V(3, 0, 0)), 0.55f, 0.05f);
    assert_float_equal(set_light_at(set, room + 2, V(0, 0, 0)), 0.33f, 0.08f);
}

static void a_probe_has_what_each_of_its_sides_would(void **state)
{
    Set *set = *state;
    set->desc.settings.bounces = 1;
    set->desc.settings.probe_spacing = 100;
    set->density = 0.01f;
    set_floor(set, 0, 1000);
    set_light(set, CIR_LIGHT_DIRECTIONAL, V(-0.6f, -0.8f, 0), CIR_PI);
    set_bake(set);

    // The floor gives back half of 0.8, and fills about half of the view from each upright side.
    const uint32_t probe = set_probe_near(set, V(50, 50, 50));
    assert_float_equal(probe_side(set, probe, 0), 0.6f + 0.18f, 0.03f);
    assert_float_equal(probe_side(set, probe, 1), 0.18f, 0.03f);
    assert_float_equal(probe_side(set, probe, 2), 0.8f, 0.005f);
    assert_float_equal(probe_side(set, probe, 3), 0.4f, 0.015f);
}

static void a_buried_probe_is_marked_and_has_the_light_of_the_nearest_room(void **state)
{
    Set *set = *state;
    set->desc.settings.probe_spacing = 1;
    set_even_sky(set, 100);
    const uint32_t lit = set_room(set, V(0, 0, 0), V(2, 2, 2));
    set_room(set, V(6, 0, 0), V(8, 2, 2));
    for (uint32_t i = 0; i < 6; i++) {
        set->materials[lit + i].emission = (CirTexel){1, 1, 1};
    }
    set_bake(set);

    for (uint32_t x = 0; x < 8; x++) {
        const uint32_t probe = set_probe_near(set, V(0.5f + x, 0.5f, 0.5f));
        assert_int_equal(CIR_ITEMS(set->baked.grid.is_buried)[probe], x >= 2 && x < 6);
        for (uint32_t side = 0; side < CIR_PROBE_SIDES; side++) {
            assert_float_equal(probe_side(set, probe, side), x < 4, 0.005f);
        }
    }
}

int bounce_tests(void)
{
    const struct CMUnitTest tests[] = {
        SET_TEST(an_open_floor_has_the_skys_radiance_and_a_wall_half_of_it),
        SET_TEST(a_closed_room_that_glows_sums_the_series_of_its_bounces),
        SET_TEST(a_floors_colour_bleeds_onto_a_wall),
        SET_TEST(a_light_that_is_drawn_live_gives_only_its_bounces),
        SET_TEST(a_styles_bounces_go_with_it),
        SET_TEST(occlusion_darkens_the_least_light_in_a_corner),
        SET_TEST(a_probe_has_what_each_of_its_sides_would),
        SET_TEST(a_buried_probe_is_marked_and_has_the_light_of_the_nearest_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
