// The flaws that lightmaps are prone to, and what a bake promises of itself.
#include "set.h"

#include "base/math.h"

#include <cglm/struct.h>

// The floor and the ceiling run on beneath a wall that ends at X = 3 and 4, off the texels' grid.
static uint32_t add_two_rooms(Set *set)
{
    const uint32_t room = set_room(set, V(-0.1f, 0, 0), V(6.9f, 2, 3));
    set_box(set, V(3, 0, 0), V(4, 2, 3));
    set_light(set, CIR_LIGHT_POINT, V(2.8f, 0.2f, 1.5f), 1000)->values.radius = 3;
    set_even_sky(set, 100);
    set->desc.settings.bounces = 2;
    return room;
}

static void no_light_reaches_a_sealed_room_next_door(void **state)
{
    Set *set = *state;
    const uint32_t room = add_two_rooms(set);
    for (uint32_t quality = CIR_BAKE_PREVIEW; quality <= CIR_BAKE_LOW; quality++) {
        set->desc.settings.quality = quality;
        set_bake(set);
        assert_true(set_light_at(set, room + 2, V(3, 0, 1.5f)) > 10);

        for (uint32_t i = 0; i < 30 * 7; i++) {
            const uint32_t row = i / 30;
            const CirVec3 point = V(4 + 0.1f * (float)(i % 30), 0, 0.5f * (float)row);
            assert_true(set_light_at(set, room + 2, point) == 0);
            assert_true(set_light_at(set, room + 3, point) == 0);
        }
    }
}

static void a_crate_leaves_no_dark_rim_on_the_floor(void **state)
{
    Set *set = *state;
    const uint32_t floor = set_floor(set, 0, 6);
    set_box(set, V(-1.4f, 0, -1.4f), V(1.4f, 1, 1.4f));
    set_light(set, CIR_LIGHT_DIRECTIONAL, V(-0.6f, -0.8f, 0), CIR_PI);
    set_bake(set);

    for (int i = -4; i <= 4; i++) {
        assert_near(set_light_at(set, floor, V(1.4f, 0, 0.2f * i)), 0.8f, 0.005f);
    }
}

static void a_sliver_is_lit_to_its_edges(void **state)
{
    Set *set = *state;
    const uint32_t sliver = set_quad(set, V(0, 0, 0), V(0, 0, 0.001f), V(5, 0, 0));
    set_light(set, CIR_LIGHT_DIRECTIONAL, V(0, -1, 0), CIR_PI);
    set_bake(set);

    for (int i = 0; i <= 20; i++) {
        assert_near(set_light_at(set, sliver, V(0.25f * i, 0, 0.001f * (i % 2))), 1, 0.005f);
    }
}

static void charts_that_meet_smoothly_agree_along_their_edge(void **state)
{
    Set *set = *state;
    set->density = 1.3f;
    const uint32_t left = set_quad(set, V(-3, 0, 0), V(0, 0, 4), V(3, 0, 0));
    set->density = 2;
    const uint32_t right = set_quad(set, V(0, 0, 0), V(0, 0, 4), V(3, 0, 0));
    set_light(set, CIR_LIGHT_POINT, V(0.4f, 1.2f, 1.7f), 10);
    // A preview leaves its seams alone.
    float gaps[2] = {0};
    for (uint32_t quality = CIR_BAKE_PREVIEW; quality <= CIR_BAKE_LOW; quality++) {
        set->desc.settings.quality = quality;
        set_bake(set);
        for (int i = 0; i <= 16; i++) {
            const CirVec3 point = V(0, 0, 0.25f * i);
            gaps[quality] +=
                fabsf(set_light_at(set, left, point) - set_light_at(set, right, point));
        }
    }
    assert_true(gaps[CIR_BAKE_LOW] < gaps[CIR_BAKE_PREVIEW] / 3);
}

static void a_coarse_smooth_column_has_no_steps_where_light_grazes_it(void **state)
{
    Set *set = *state;
    set->density = 16;
    for (uint32_t side = 0; side < 8; side++) {
        const float angle = (float)side * CIR_PI / 4;
        const CirVec3 from = V(cosf(angle), 0, sinf(angle));
        const CirVec3 to = V(cosf(angle + CIR_PI / 4), 0, sinf(angle + CIR_PI / 4));
        set_quad(set, from, V(0, 0.25f, 0), glms_vec3_sub(to, from));
    }
    for (uint32_t i = 0; i < 3 * set->scene.triangle_count; i++) {
        const CirVec3 corner = set->triangles[i / 3].corners[i % 3];
        set->triangles[i / 3].normals[i % 3] = V(corner.x, 0, corner.z);
    }

    // The third side, from 90 to 135 degrees, faces just away from a sun at 20.
    const CirVec3 to_sun = V(cosf(20 * CIR_DEGREES), 0, sinf(20 * CIR_DEGREES));
    set_light(set, CIR_LIGHT_DIRECTIONAL, glms_vec3_negate(to_sun), CIR_PI);
    set_bake(set);

    for (int i = 1; i < 4; i++) {
        const CirVec3 point =
            glms_vec3_lerp(V(0, 0, 1), V(-GLM_SQRT1_2f, 0, GLM_SQRT1_2f), 0.1f * i);
        const float cosine = glms_vec3_dot(glms_normalize(point), to_sun);
        assert_float_equal(set_light_at(set, 2, V(point.x, 0.125f, point.z)), cosine, 0.01f);
    }
}

static void the_sides_of_a_door_that_start_in_a_wall_are_lit(void **state)
{
    Set *set = *state;
    set_even_sky(set, 1);
    set_box(set, V(0, -2, -2), V(4, 4, 4));
    const uint32_t door = set_box(set, V(-2, 0, 0), V(1, 2, 1));
    for (uint32_t i = 0; i < 6; i++) {
        set->meshes[door + i].mover = 1;
    }
    set_bake(set);

    assert_true(set_light_at(set, door + 3, V(0.9f, 2, 0.5f)) > 0.4f);
    assert_true(set_light_at(set, door + 1, V(1, 1, 0.5f)) > 0.4f);
}

static void meshes_shrink_alike_when_the_lightmap_would_overflow(void **state)
{
    Set *set = *state;
    set->desc.settings.quality = CIR_BAKE_PREVIEW;
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t quad = set_floor(set, (float)i, 1);
        set->meshes[quad].lightmap_width = 8000 >> i;
        set->meshes[quad].lightmap_height = 4;
    }
    set_light(set, CIR_LIGHT_DIRECTIONAL, V(0, -1, 0), CIR_PI);
    set_bake(set);

    const CirBakedMesh *meshes = CIR_ITEMS(set->baked.meshes);
    assert_in_range(set->baked.width, 3500, CIR_LIGHTMAP_MAX_SIDE);
    assert_near(meshes[0].rect.x, 2 * meshes[1].rect.x, 0.001f);
    assert_near(set_light_at(set, 1, V(0, 1, 0)), 1, 0.005f);
}

static void a_large_previews_texels_share_their_light(void **state)
{
    Set *set = *state;
    set->desc.settings.quality = CIR_BAKE_PREVIEW;
    set->density = 16;
    const uint32_t floor = set_floor(set, 0, 10);
    set_light(set, CIR_LIGHT_POINT, V(0, 4, 0), 100);
    set_bake(set);

    assert_near(set_light_at(set, floor, V(3, 0, 0)), 3.2f / CIR_PI, 0.01f);
    assert_near(set_light_at(set, floor, V(5, 0, 5)), 400 / powf(66, 1.5f) / CIR_PI, 0.04f);
}

static void the_result_is_the_same_for_any_number_of_workers(void **state)
{
    Set *set = *state;
    add_two_rooms(set);
    set->desc.settings.probe_spacing = 1;
    set_bake(set);
    const CirBakedLight first = set->baked;

    set->worker_count = 5;
    set_bake(set);
    assert_int_equal(set->baked.texels.count, first.texels.count);
    assert_memory_equal(CIR_ITEMS(set->baked.texels), CIR_ITEMS(first.texels),
                        first.texels.count * sizeof(uint32_t));
    assert_memory_equal(CIR_ITEMS(set->baked.grid.sides), CIR_ITEMS(first.grid.sides),
                        first.grid.sides.count * sizeof(uint32_t));
}

typedef struct Watcher {
    float done;
    float limit;
    uint32_t refusal_count;
} Watcher;

static bool watch(void *user, float done)
{
    Watcher *watcher = user;
    assert_true(done >= watcher->done && done <= 1);
    watcher->done = done;
    watcher->refusal_count += done > watcher->limit;
    return done <= watcher->limit;
}

static void a_bake_reports_its_progress_and_stops_when_it_is_cancelled(void **state)
{
    Set *set = *state;
    set_floor(set, 0, 2);
    Watcher watcher = {.limit = 1};
    set->desc.report = watch;
    set->desc.user = &watcher;
    set_bake(set);
    assert_true(watcher.done > 0.9f);

    watcher = (Watcher){.limit = 0.1f};
    CirError error = {0};
    assert_false(set_try_bake(set, &error));
    assert_int_equal(watcher.refusal_count, 1);
    assert_string_equal(error.message, "");
}

static void each_failed_allocation_is_an_error(void **state)
{
    Set *set = *state;
    set_quad(set, V(-1, 0, 0), V(0, 0, 1), V(1, 0, 0));
    set_quad(set, V(0, 0, 0), V(0, 0, 1), V(1, 0, 0));
    set_light(set, CIR_LIGHT_POINT, V(0, 1, 0), 1)->values.style = cir_name("lamp");
    set_bake(set);

    const size_t count = set->heap.allocation_count;
    for (size_t nth = 1; nth <= count; nth++) {
        cir_arena_free(&set->arena);
        set->heap.fail_at = set->heap.allocation_count + nth;

        CirError error = {0};
        assert_false(set_try_bake(set, &error));
        assert_int_equal(error.code, CIR_ERROR_MEMORY);
    }
}

static void an_empty_scene_has_only_its_sky(void **state)
{
    Set *set = *state;
    set_even_sky(set, 2);
    set_bake(set);
    assert_int_equal(set->baked.meshes.count, 0);
    assert_near(cir_rgb9e5_unpack(CIR_ITEMS(set->baked.grid.sides)[0]).x, 2, 0.005f);
}

int flaws_tests(void)
{
    const struct CMUnitTest tests[] = {
        SET_TEST(no_light_reaches_a_sealed_room_next_door),
        SET_TEST(a_crate_leaves_no_dark_rim_on_the_floor),
        SET_TEST(a_sliver_is_lit_to_its_edges),
        SET_TEST(charts_that_meet_smoothly_agree_along_their_edge),
        SET_TEST(a_coarse_smooth_column_has_no_steps_where_light_grazes_it),
        SET_TEST(the_sides_of_a_door_that_start_in_a_wall_are_lit),
        SET_TEST(meshes_shrink_alike_when_the_lightmap_would_overflow),
        SET_TEST(a_large_previews_texels_share_their_light),
        SET_TEST(the_result_is_the_same_for_any_number_of_workers),
        SET_TEST(a_bake_reports_its_progress_and_stops_when_it_is_cancelled),
        SET_TEST(each_failed_allocation_is_an_error),
        SET_TEST(an_empty_scene_has_only_its_sky),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
