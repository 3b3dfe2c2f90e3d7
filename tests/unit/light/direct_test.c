// Light that comes straight from lamps, against values worked out by hand.
#include "set.h"

#include "base/math.h"

#include <cglm/struct.h>

static void a_point_light_follows_the_inverse_square_and_the_cosine(void **state)
{
    Set *set = *state;
    const uint32_t floor = set_floor(set, 0, 12);
    set_light(set, CIR_LIGHT_POINT, V(0.25f, 4, 0.25f), 100);
    set_bake(set);

    assert_near(set_light_at(set, floor, V(0.25f, 0, 0.25f)), 100 / 16.0f / CIR_PI, 0.005f);
    assert_near(set_light_at(set, floor, V(3.25f, 0, 0.25f)), 100 / 25.0f * 0.8f / CIR_PI, 0.005f);
}

static void a_range_fades_a_light_to_nothing(void **state)
{
    Set *set = *state;
    const uint32_t floor = set_floor(set, 0, 12);
    set_light(set, CIR_LIGHT_POINT, V(0.25f, 3, 0.25f), 90)->values.range = 5;
    set_bake(set);

    // 1 - (3 / 5)^4 = 0.8704.
    assert_near(set_light_at(set, floor, V(0.25f, 0, 0.25f)), 10 * 0.8704f / CIR_PI, 0.005f);
    assert_true(set_light_at(set, floor, V(4.75f, 0, 0.25f)) == 0);
}

static void a_light_grows_no_brighter_within_its_radius(void **state)
{
    Set *set = *state;
    const uint32_t floor = set_floor(set, 0, 2);
    set_light(set, CIR_LIGHT_POINT, V(0.25f, 0.5f, 0.25f), 100)->values.radius = 2;
    set_bake(set);
    assert_near(set_light_at(set, floor, V(0.25f, 0, 0.25f)), 100 / 4.0f / CIR_PI, 0.005f);
}

static void a_spot_fades_between_its_two_angles(void **state)
{
    Set *set = *state;
    set->density = 4;
    const uint32_t floor = set_floor(set, 0, 16);
    CirLight *spot = &set_light(set, CIR_LIGHT_SPOT, V(0.125f, 4, 0.125f), 100)->values;
    spot->inner_angle = 20;
    spot->outer_angle = 60;
    set_bake(set);

    // At a cosine of 0.8, the fade is ((0.8 - 0.5) / (0.9397 - 0.5))^2 = 0.4655.
    assert_near(set_light_at(set, floor, V(0.125f, 0, 0.125f)), 100 / 16.0f / CIR_PI, 0.005f);
    assert_near(set_light_at(set, floor, V(3.125f, 0, 0.125f)), 3.2f * 0.4655f / CIR_PI, 0.01f);
    assert_true(set_light_at(set, floor, V(7.625f, 0, 0.125f)) == 0);
}

// Covers X below 0, and takes no lightmap.
static uint32_t add_awning(Set *set, float height)
{
    const uint32_t awning = set_quad(set, V(-20, height, -20), V(0, 0, 40), V(20, 0, 0));
    set->meshes[awning].lightmap_width = 0;
    set->meshes[awning].lightmap_height = 0;
    return awning;
}

static void a_penumbra_is_as_wide_as_the_lights_radius_makes_it(void **state)
{
    Set *set = *state;
    set->density = 8;
    set->desc.settings.quality = CIR_BAKE_NORMAL;
    const uint32_t floor = set_quad(set, V(-2, 0, -0.125f), V(0, 0, 0.25f), V(4, 0, 0));
    add_awning(set, 10);
    set_light(set, CIR_LIGHT_POINT, V(0, 20, 0), 400 * CIR_PI)->values.radius = 1;
    set_bake(set);

    // Half way to the light, the edge sweeps its disc from X = -1 to 1. A chord at half of a disc's
    // radius cuts off 0.1955 of it.
    assert_true(set_light_at(set, floor, V(-1.2f, 0, 0)) == 0);
    assert_float_equal(set_light_at(set, floor, V(-0.5f, 0, 0)), 0.1955f, 0.04f);
    assert_float_equal(set_light_at(set, floor, V(0, 0, 0)), 0.5f, 0.04f);
    assert_float_equal(set_light_at(set, floor, V(0.5f, 0, 0)), 0.8045f, 0.04f);
    assert_float_equal(set_light_at(set, floor, V(1.2f, 0, 0)), 1, 0.01f);
}

static void the_suns_angle_softens_its_shadows(void **state)
{
    Set *set = *state;
    set->density = 8;
    set->desc.settings.quality = CIR_BAKE_NORMAL;
    const uint32_t floor = set_quad(set, V(-2, 0, -0.125f), V(0, 0, 0.25f), V(4, 0, 0));
    add_awning(set, 10);

    // Its tangent is 0.1.
    set_light(set, CIR_LIGHT_DIRECTIONAL, V(0, -1, 0), CIR_PI)->values.radius = 5.7106f;
    set_bake(set);

    assert_true(set_light_at(set, floor, V(-1.2f, 0, 0)) == 0);
    assert_float_equal(set_light_at(set, floor, V(0.5f, 0, 0)), 0.8045f, 0.04f);
    assert_float_equal(set_light_at(set, floor, V(1.2f, 0, 0)), 1, 0.005f);
}

static void a_texel_that_a_hard_shadow_crosses_is_lit_in_proportion(void **state)
{
    Set *set = *state;
    set->density = 1;
    const uint32_t floor = set_quad(set, V(-2.25f, 0, -1), V(0, 0, 3), V(4, 0, 0));
    add_awning(set, 1);
    set_light(set, CIR_LIGHT_DIRECTIONAL, V(0, -1, 0), CIR_PI);
    set_bake(set);

    assert_float_equal(set_light_at(set, floor, V(0.25f, 0, 0.5f)), 0.75f, 0.01f);
}

static void a_material_decides_what_its_shadow_is(void **state)
{
    static const CirTexel halves[] = {{1, 1, 1, 0}, {1, 1, 1, 1}};
    Set *set = *state;
    const uint32_t floor = set_floor(set, 0, 8);
    const uint32_t awning = add_awning(set, 1);
    CirBakeMaterial *material = &set->materials[awning];
    set_light(set, CIR_LIGHT_DIRECTIONAL, V(0, -1, 0), CIR_PI);

    material->cover = CIR_COVER_MASK;
    material->alpha_image = (CirBakeImage){halves, 2, 1};
    set_bake(set);
    assert_near(set_light_at(set, floor, V(-2, 0, -2)), 1, 0.005f);
    assert_true(set_light_at(set, floor, V(-2, 0, 2)) == 0);

    material->cover = CIR_COVER_BLEND;
    material->color[3] = 0.25f;
    set_bake(set);
    assert_near(set_light_at(set, floor, V(-2, 0, 2)), 0.75f, 0.005f);

    material->cover = CIR_COVER_OPAQUE;
    set->meshes[awning].casts_shadows = false;
    set_bake(set);
    assert_near(set_light_at(set, floor, V(-2, 0, 2)), 1, 0.005f);
}

static void the_sun_comes_through_a_face_of_sky_whatever_lies_beyond(void **state)
{
    Set *set = *state;
    const uint32_t room = set_room(set, V(-2, 0, -2), V(2, 2, 2));
    set_floor(set, 5, 6);
    set_light(set, CIR_LIGHT_DIRECTIONAL, V(0, -1, 0), CIR_PI);
    set_bake(set);
    assert_true(set_light_at(set, room + 2, V(0, 0, 0)) == 0);

    set->materials[room + 3].cover = CIR_COVER_SKY;
    set_bake(set);
    assert_near(set_light_at(set, room + 2, V(0, 0, 0)), 1, 0.005f);
}

static void a_light_touches_only_meshes_that_share_a_set(void **state)
{
    Set *set = *state;
    const uint32_t floor = set_floor(set, 0, 2);
    set_light(set, CIR_LIGHT_DIRECTIONAL, V(0, -1, 0), CIR_PI);
    set_light(set, CIR_LIGHT_DIRECTIONAL, V(0, -1, 0), 10)->values.light_sets = 2;
    set_bake(set);
    assert_near(set_light_at(set, floor, V(0, 0, 0)), 1, 0.005f);
}

static void a_door_shadows_only_itself(void **state)
{
    Set *set = *state;
    const uint32_t floor = set_floor(set, 0, 8);
    const uint32_t sill = set_floor(set, 1, 8);
    const uint32_t lintel = add_awning(set, 2);
    set->meshes[sill].mover = 7;
    set->meshes[lintel].mover = 7;
    set_light(set, CIR_LIGHT_DIRECTIONAL, V(0, -1, 0), CIR_PI);
    set_bake(set);

    assert_near(set_light_at(set, floor, V(-2, 0, 0)), 1, 0.005f);
    assert_near(set_light_at(set, sill, V(2, 1, 0)), 1, 0.005f);
    assert_true(set_light_at(set, sill, V(-2, 1, 0)) == 0);
}

static void a_style_is_kept_apart_in_patches_near_its_lights(void **state)
{
    Set *set = *state;
    const uint32_t floor = set_floor(set, 0, 32);
    set_light(set, CIR_LIGHT_DIRECTIONAL, V(0, -1, 0), CIR_PI);
    for (int i = 0; i < 2; i++) {
        CirLight *lamp = &set_light(set, CIR_LIGHT_POINT, V(0.25f + 10 * i, 3, 0.25f), 90)->values;
        lamp->range = 5;
        lamp->style = cir_name(i == 0 ? "hall" : "porch");
    }
    set_bake(set);

    const CirVec3 below = V(0.25f, 0, 0.25f);
    assert_near(set_light_at(set, floor, below), 1, 0.005f);
    assert_near(set_style_at(set, "hall", floor, below), 8.704f / CIR_PI, 0.005f);
    assert_near(set_style_at(set, "porch", floor, V(10.25f, 0, 0.25f)), 8.704f / CIR_PI, 0.005f);
    assert_true(set_style_at(set, "porch", floor, below) == 0);

    // Each lights a circle 8 metres across, whose rim passes through the middles of texels.
    assert_int_equal(set->baked.styles.count, 2);
    assert_in_range(CIR_ITEMS(set->baked.styles)[0].texels.count, 150, 17 * 17);
}

static void a_small_bright_surface_is_a_light(void **state)
{
    Set *set = *state;
    const uint32_t floor = set_floor(set, 0, 10);
    const uint32_t panel = set_quad(set, V(0.2f, 4, 0.2f), V(0.1f, 0, 0), V(0, 0, 0.1f));
    set->materials[panel].emission = (CirTexel){1000, 1000, 1000};
    set_bake(set);

    // It gives 10 candela straight down, and that times the cosine elsewhere.
    assert_near(set_light_at(set, floor, V(0.25f, 0, 0.25f)), 10 / 16.0f / CIR_PI, 0.01f);
    assert_near(set_light_at(set, floor, V(3.25f, 0, 0.25f)), 10 / 25.0f * 0.64f / CIR_PI, 0.01f);
}

int direct_tests(void)
{
    const struct CMUnitTest tests[] = {
        SET_TEST(a_point_light_follows_the_inverse_square_and_the_cosine),
        SET_TEST(a_range_fades_a_light_to_nothing),
        SET_TEST(a_light_grows_no_brighter_within_its_radius),
        SET_TEST(a_spot_fades_between_its_two_angles),
        SET_TEST(a_penumbra_is_as_wide_as_the_lights_radius_makes_it),
        SET_TEST(the_suns_angle_softens_its_shadows),
        SET_TEST(a_texel_that_a_hard_shadow_crosses_is_lit_in_proportion),
        SET_TEST(a_material_decides_what_its_shadow_is),
        SET_TEST(the_sun_comes_through_a_face_of_sky_whatever_lies_beyond),
        SET_TEST(a_light_touches_only_meshes_that_share_a_set),
        SET_TEST(a_door_shadows_only_itself),
        SET_TEST(a_style_is_kept_apart_in_patches_near_its_lights),
        SET_TEST(a_small_bright_surface_is_a_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
