// The parts of shadow mapping that need no device: tiles, poses, cascades, choice and budget.
#include "stage.h"

#include "render/shadows/cascades.h"
#include "render/shadows/choice.h"
#include "render/shadows/refresh.h"

#include <cglm/struct.h>
#include <string.h>

static const CirViewLight sun = {.direction = {{0.48f, -0.8f, 0.36f}}, .light_sets = 1};

static bool overlap(CirTile a, CirTile b)
{
    return a.x < b.x + b.size && b.x < a.x + a.size && a.y < b.y + b.size && b.y < a.y + a.size;
}

static void tiles_fill_the_atlas_without_overlapping_and_join_again(void **state)
{
    (void)state;
    CirAtlas atlas = cir_atlas_make(1536, 1024);
    CirTile tiles[96];
    uint32_t count = 0;
    uint32_t area = 0;
    for (uint32_t i = 0; i < 300; i++) {
        if (cir_atlas_take(&atlas, 128u << i % 3, i % 2, &tiles[count])) {
            area += tiles[count].size * tiles[count].size;
            count++;
        }
    }
    assert_int_equal(area, 1536 * 1024);

    for (uint32_t i = 0; i < count; i++) {
        assert_true(tiles[i].x + tiles[i].size <= 1536 && tiles[i].y + tiles[i].size <= 1024);
        for (uint32_t j = 0; j < i; j++) {
            assert_false(overlap(tiles[i], tiles[j]));
        }
        cir_atlas_give(&atlas, tiles[i]);
    }
    assert_true(cir_atlas_take(&atlas, 1024, CIR_ATLAS_BACK, &tiles[0]));
    assert_false(cir_atlas_take(&atlas, 1024, CIR_ATLAS_BACK, &tiles[0]));
}

static uint32_t obtain(CirShadowStore *store, uint64_t key, uint32_t size, uint32_t frame)
{
    const CirShadow *shadow =
        cir_shadow_store_obtain(store, &(CirShadowRequest){key, CIR_SHADOW_CONE, size, frame});
    return shadow == NULL ? 0 : cir_shadow_size(shadow);
}

static void a_map_grows_at_once_and_shrinks_late(void **state)
{
    (void)state;
    CirShadowStore store;
    cir_shadow_store_reset(&store, 1024, 1024);
    assert_int_equal(obtain(&store, 1, 256, 0), 256);

    uint32_t frame = 1;
    for (; frame < 200; frame++) {
        assert_int_equal(obtain(&store, 1, frame % 2 == 1 ? 1024 : 512, frame), 1024);
    }
    assert_int_equal(obtain(&store, 1, 512, frame + CIR_SHADOW_SHRINK_FRAMES), 512);
}

static void only_an_idle_map_gives_up_its_room(void **state)
{
    (void)state;
    CirShadowStore store;
    cir_shadow_store_reset(&store, 768, 512);
    assert_int_equal(obtain(&store, 1, 512, 0), 512);
    assert_int_equal(obtain(&store, 2, 512, 1), 256);
    assert_int_equal(obtain(&store, 3, 512, 1), 256);
    assert_int_equal(obtain(&store, 4, 512, 1), 0);
    assert_int_equal(obtain(&store, 4, 512, 2), 512);
}

// Where a point falls in a map: x and y from -1 to 1, and the depth.
static CirVec3 seen_from(const CirShadowEye *eye, CirVec3 point)
{
    const CirVec4 clip =
        glms_mat4_mulv(glms_mat4_mul(eye->projection, eye->view), glms_vec4(point, 1));
    return glms_vec3_divs(glms_vec3(clip), clip.w);
}

static void each_face_of_a_cube_sees_its_corner_inside_the_border(void **state)
{
    (void)state;
    const CirViewLight light = {.position = {{1, 2, 3}}, .range = 8, .outer_cosine = -1};
    const CirShadowPose pose = cir_shadow_pose_of_light(&light);

    for (uint32_t face = 0; face < 6; face++) {
        const CirShadowEye eye = cir_shadow_eye(&pose, face, 256);
        const float offset = face % 2 == 0 ? 2 : -2;
        const CirBox corner = {glms_vec3_adds(light.position, offset)};
        const CirVec3 seen = seen_from(&eye, corner.center);

        assert_float_equal(seen.x, (128.0f - CIR_SHADOW_BORDER) / 128, 1e-5);
        assert_float_equal(fabsf(seen.y), seen.x, 1e-5);
        assert_float_equal(seen.z, 1 - cir_shadow_near(&pose) / 2, 1e-6);
        assert_float_equal(glms_mat4_det(eye.view), 1, 1e-5);
        assert_true(cir_frustum_touches(&eye.frustum, &corner));
        assert_false(
            cir_frustum_touches(&eye.frustum, &(CirBox){glms_vec3_subs(light.position, offset)}));
    }
}

static CirSceneCamera camera_at_step(uint32_t step, float orthographic_height)
{
    const float t = (float)step;
    const CirQuat rotation = cir_quat_from_angles((CirVec3){{sinf(t / 40), t / 70, t / 300}});
    CirSceneCamera camera = {
        .transform = cir_affine_compose((CirVec3){{t * 0.013f, 2, -t * 0.007f}}, rotation,
                                        (CirVec3){{1, 1, 1}}),
        .values = CIR_CAMERA_DEFAULTS,
    };
    camera.values.orthographic_height = orthographic_height;
    return camera;
}

static void assert_holds_corners(const CirShadowEye *eye, const CirSceneCamera *camera, float depth)
{
    const float height = camera->values.orthographic_height;
    const float top = height > 0 ? height / 2 : depth * tanf(30 * CIR_DEGREES);
    for (int corner = 0; corner < 4; corner++) {
        const CirVec3 local = {{corner & 1 ? 2 * top : -2 * top, corner & 2 ? top : -top, -depth}};
        const CirVec3 seen = seen_from(eye, cir_affine_point(&camera->transform, local));
        assert_true(fmaxf(fabsf(seen.x), fabsf(seen.y)) <= 1 - CIR_SHADOW_BORDER / 512.0f);
        assert_true(seen.z > 0 && seen.z < 1);
    }
}

// Returns how often the box moved.
static uint32_t follow_cascade(uint32_t index, float orthographic_height)
{
    CirShadowPose pose = {0};
    uint32_t moves = 0;
    for (uint32_t step = 0; step < 400; step++) {
        const CirSceneCamera camera = camera_at_step(step, orthographic_height);
        const CirCascades cascades =
            cir_cascades_split(&(CirCascadesDesc){&camera, 2, 80, 4, CIR_BOUNDS_EMPTY});
        const CirShadowPose next =
            cir_cascade_pose(cascades.items[index].bounds, &sun, 1024, &pose);
        assert_true(step == 0 || next.reach == pose.reach);
        moves += !cir_shadow_pose_equals(&next, &pose);
        pose = next;

        const CirShadowEye eye = cir_shadow_eye(&pose, 0, 1024);
        const float origin_texel = seen_from(&eye, (CirVec3){0}).x * 512;
        assert_float_equal(origin_texel, roundf(origin_texel), 0.01);
        assert_holds_corners(&eye, &camera,
                             0.1f + (index == 0 ? 0 : cascades.items[index - 1].fade));
        assert_holds_corners(&eye, &camera, 0.1f + cascades.items[index].end);

        const CirBox towards_sun = {glms_vec3_add(cascades.items[index].bounds.center,
                                                  glms_vec3_scale(sun.direction, -5000))};
        assert_true(cir_frustum_touches(&eye.frustum, &towards_sun));
    }
    return moves;
}

static void a_cascade_holds_its_slice_keeps_its_size_and_moves_seldom_by_whole_texels(void **state)
{
    (void)state;
    for (uint32_t index = 0; index < 4; index++) {
        assert_in_range(follow_cascade(index, 0), 2, 100);
        assert_in_range(follow_cascade(index, 10), 2, 399);
    }
}

static uint32_t strength_of(const CirShadowChoice *choice, uint64_t id)
{
    for (uint32_t i = 0; i < choice->count; i++) {
        if (choice->items[i].id == id) {
            return choice->items[i].strength;
        }
    }
    return 0;
}

static void choose_between(CirShadowChoice *choice, float first, float second, bool settles)
{
    CirViewLight items[2];
    items[first < second] = (CirViewLight){.id = 1, .importance = first, .wants_shadows = true};
    items[first >= second] = (CirViewLight){.id = 2, .importance = second, .wants_shadows = true};
    const CirViewLights lights = {.ranked = {.items = items, .count = 2}};
    cir_shadow_choose(choice, &lights, 1, settles);
}

static void close_rivals_do_not_swap_and_a_clear_winner_fades_in(void **state)
{
    (void)state;
    CirShadowChoice choice = {0};
    for (uint32_t frame = 0; frame < 50; frame++) {
        choose_between(&choice, 1, frame % 2 == 0 ? 0.7f : 1.4f, false);
        assert_int_equal(strength_of(&choice, 1), CIR_SHADOW_FADE_FRAMES);
        assert_int_equal(strength_of(&choice, 2), 0);
    }

    for (uint32_t frame = 1; frame <= CIR_SHADOW_FADE_FRAMES; frame++) {
        choose_between(&choice, 1, 2, false);
        assert_int_equal(strength_of(&choice, 1), CIR_SHADOW_FADE_FRAMES - frame);
        assert_int_equal(strength_of(&choice, 2), frame);
    }

    choose_between(&choice, 4, 2, true);
    assert_int_equal(strength_of(&choice, 1), CIR_SHADOW_FADE_FRAMES);
    assert_int_equal(strength_of(&choice, 2), 0);
}

static void a_reversal_of_many_lights_fades_every_shadow_within_the_limit(void **state)
{
    (void)state;
    CirViewLight items[200];
    const CirViewLights lights = {.ranked = {.items = items, .count = 200}};
    CirShadowChoice choice = {0};

    for (uint32_t frame = 0; frame <= 2 * CIR_SHADOW_FADE_FRAMES; frame++) {
        for (uint32_t i = 0; i < 200; i++) {
            items[i] = (CirViewLight){.id = frame == 0 ? i : 199 - i,
                                      .importance = (float)(200 - i),
                                      .wants_shadows = true};
        }
        cir_shadow_choose(&choice, &lights, CIR_MAX_SHADOWED_LIGHTS, false);

        uint32_t showing = 0;
        for (uint32_t i = 0; i < choice.count; i++) {
            showing += choice.items[i].strength > 0;
        }
        assert_int_equal(showing, CIR_MAX_SHADOWED_LIGHTS);
        assert_int_equal(strength_of(&choice, 0), CIR_SHADOW_FADE_FRAMES - CIR_MIN(frame, 20u));
    }
    assert_int_equal(strength_of(&choice, 199), CIR_SHADOW_FADE_FRAMES);
}

static uint32_t casters_drawn(CirShadow *shadow, CirMeshCensus census, uint32_t frame)
{
    CirRefresh refresh = {shadow, {.shape = CIR_SHADOW_CONE}, {census}};
    cir_refreshes_plan(&refresh, 1, 1000, frame);
    return refresh.caster_count;
}

static void static_casters_are_drawn_only_when_they_change(void **state)
{
    (void)state;
    CirShadow shadow = {.face_count = 1};
    assert_int_equal(casters_drawn(&shadow, (CirMeshCensus){7, 100, 0}, 0), 100);
    assert_int_equal(casters_drawn(&shadow, (CirMeshCensus){7, 100, 0}, 1), 0);
    assert_int_equal(casters_drawn(&shadow, (CirMeshCensus){7, 100, 2}, 2),
                     102); // Fills the cache.
    assert_int_equal(casters_drawn(&shadow, (CirMeshCensus){7, 100, 2}, 3), 2);
    assert_int_equal(casters_drawn(&shadow, (CirMeshCensus){7, 100, 2}, 3), 0); // A second view.
    assert_int_equal(casters_drawn(&shadow, (CirMeshCensus){7, 100, 0}, 4), 0);
    assert_false(shadow.faces[0].has_dynamic);
    assert_int_equal(casters_drawn(&shadow, (CirMeshCensus){8, 99, 0}, 5), 99);
    assert_int_equal(casters_drawn(&shadow, (CirMeshCensus){8, 99, 1}, 6), 100);
}

static void a_cascade_copies_back_only_where_dynamic_casters_were(void **state)
{
    (void)state;
    CirShadow shadow = {.face_count = 1, .faces = {{.tile = {1024, 0, 1024}}}};
    const CirShadowPose pose = {
        CIR_SHADOW_BOX, 1, {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}, .reach = 8};
    CirRefresh refresh = {&shadow, pose, {{7, 100, 1, {{{0, -8, 0}}, {{2, -6, 1}}}}}};
    cir_refreshes_plan(&refresh, 1, 1000, 0);
    assert_memory_equal(&refresh.copies[0], (&(CirGpuArea){1024, 0, 1024, 1024}),
                        sizeof(CirGpuArea));

    // A metre has 64 texels, and so has the margin.
    refresh.census[0].dynamic_bounds = (CirBounds){{{5, 5, 0}}, {{6, 6, 1}}};
    cir_refreshes_plan(&refresh, 1, 1000, 1);
    assert_memory_equal(&refresh.copies[0], (&(CirGpuArea){1024 + 448, 0, 256, 192}),
                        sizeof(CirGpuArea));
}

static void lights_over_the_budget_take_turns_by_importance(void **state)
{
    (void)state;
    CirShadow shadows[6] = {0};
    uint32_t turns[6] = {0};
    for (uint32_t frame = 0; frame < 100; frame++) {
        CirRefresh refreshes[6];
        for (uint32_t i = 0; i < 6; i++) {
            shadows[i].face_count = 1;
            refreshes[i] = (CirRefresh){&shadows[i], {.shape = CIR_SHADOW_CONE}, {{0, 0, 400}}};
        }
        cir_refreshes_plan(refreshes, 6, 1000, frame);

        uint32_t granted = 0;
        for (uint32_t i = 0; i < 6; i++) {
            granted += refreshes[i].is_granted;
            turns[i] += refreshes[i].is_granted;
        }
        assert_int_equal(granted, frame == 0 ? 6 : 2);
    }
    assert_true(turns[0] > 2 * turns[5] && turns[5] >= 10);
}

int shadows_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_fill_the_atlas_without_overlapping_and_join_again),
        cmocka_unit_test(a_map_grows_at_once_and_shrinks_late),
        cmocka_unit_test(only_an_idle_map_gives_up_its_room),
        cmocka_unit_test(each_face_of_a_cube_sees_its_corner_inside_the_border),
        cmocka_unit_test(a_cascade_holds_its_slice_keeps_its_size_and_moves_seldom_by_whole_texels),
        cmocka_unit_test(close_rivals_do_not_swap_and_a_clear_winner_fades_in),
        cmocka_unit_test(a_reversal_of_many_lights_fades_every_shadow_within_the_limit),
        cmocka_unit_test(static_casters_are_drawn_only_when_they_change),
        cmocka_unit_test(a_cascade_copies_back_only_where_dynamic_casters_were),
        cmocka_unit_test(lights_over_the_budget_take_turns_by_importance),
    };
    return cmocka_run_group_tests_name("shadows", tests, NULL, NULL);
}
