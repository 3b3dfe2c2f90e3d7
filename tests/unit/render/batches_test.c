// Culling, sorting and instancing, as seen in the draws that reach the device.
#include "stage.h"

#include "render/view/sort.h"

static void use_unlit(Stage *stage)
{
    cir_test_project_write(stage->project, "red.material", "base_color = [1 0 0 1]");
    cir_test_project_write(stage->project, "blue.material", "base_color = [0 0 1 1]");
    cir_test_project_write(stage->project, "glass.material", "alpha = \"blend\"");
    cir_test_project_write(stage->project, "smoke.material", "alpha = \"blend\" metallic = 1");
    cir_renderer_set_config(stage->renderer, cir_name("core/pipelines/unlit.render_config"));
}

static void like_meshes_are_one_draw_and_the_nearest_batch_is_first(void **state)
{
    Stage *stage = *state;
    use_unlit(stage);
    for (int i = 0; i < 3000; i++) {
        stage_add_cube(stage, (CirVec3){{0, 0, -5 - 0.1f * i}},
                       i % 3 ? "blue.material" : "red.material");
    }
    stage_settle(stage);
    assert_string_equal(stage_draw(stage, "pipeline draw"),
                        "pipeline "
                        "core/shaders/passes/unlit.frag?SURFACE=\"core/shaders/standard/"
                        "surface.glsl\"\ndraw 36 x 1000\ndraw 36 x 2000\n");

    stage->scene.meshes.items[1].transform.rows[2].w = -2;
    assert_string_equal(stage_draw(stage, "draw"), "draw 36 x 2000\ndraw 36 x 1000\n");
}

// At 10 metres, a field of 60 degrees on a 2:1 picture reaches 5.77 up and 11.55 across.
static void only_what_touches_the_frustum_is_drawn(void **state)
{
    static const CirVec3 seen[] = {
        {{12, 0, -10}}, {{0, -6.2f, -10}}, {{0, 0, 0.3f}}, {{0, 0, -1000}}};
    static const CirVec3 unseen[] = {{{13, 0, -10}}, {{-13, 0, -10}}, {{0, 7, -10}},
                                     {{0, -7, -10}}, {{0, 0, 0.5f}},  {{0, 0, -1001}}};
    Stage *stage = *state;
    use_unlit(stage);
    for (uint32_t i = 0; i < CIR_COUNT(unseen); i++) {
        stage_add_cube(stage, unseen[i], "");
    }
    stage_settle(stage);
    assert_string_equal(stage_draw(stage, "draw"), "");

    for (uint32_t i = 0; i < CIR_COUNT(seen); i++) {
        stage_add_cube(stage, seen[i], "");
    }
    assert_string_equal(stage_draw(stage, "draw"), "draw 36 x 4\n");

    stage->scene.meshes.items[0].transform.rows[0].x = 4;
    assert_string_equal(stage_draw(stage, "draw"), "draw 36 x 5\n");
}

static void blended_meshes_come_last_and_farthest_first(void **state)
{
    static const char *const near_to_far[] = {
        "glass.material", "smoke.material", "smoke.material", "glass.material", "glass.material",
        "glass.material", "red.material",   "red.material",   "red.material",   "red.material"};
    Stage *stage = *state;
    use_unlit(stage);
    for (uint32_t i = 0; i < CIR_COUNT(near_to_far); i++) {
        stage_add_cube(stage, (CirVec3){{0, 0, -5.0f - i}}, near_to_far[i]);
    }
    stage_settle(stage);
    assert_string_equal(stage_draw(stage, "draw"),
                        "draw 36 x 4\ndraw 36 x 3\ndraw 36 x 2\ndraw 36 x 1\n");
}

static void a_mirrored_mesh_is_drawn_apart(void **state)
{
    Stage *stage = *state;
    use_unlit(stage);
    stage_add_cube(stage, (CirVec3){{0, 0, -5}}, "");
    stage_add_cube(stage, (CirVec3){{0, 0, -6}}, "")->transform.rows[0].x = -1;
    stage_add_cube(stage, (CirVec3){{0, 0, -7}}, "");
    stage_settle(stage);
    assert_string_equal(stage_draw(stage, "draw"), "draw 36 x 2\ndraw 36 x 1\n");
}

CIR_TEST(sorting_orders_by_key_and_keeps_equal_keys_in_order)
{
    static CirSortEntry entries[2][2000];
    uint64_t random = 1;
    for (uint32_t i = 0; i < CIR_COUNT(entries[0]); i++) {
        random = random * 6364136223846793005u + 1442695040888963407u;
        entries[0][i] = (CirSortEntry){random & 0xC000030000810000u, i};
    }

    const CirSortEntry *sorted = cir_sort_entries(entries[0], entries[1], CIR_COUNT(entries[0]));
    for (uint32_t i = 1; i < CIR_COUNT(entries[0]); i++) {
        assert_true(sorted[i - 1].key < sorted[i].key ||
                    (sorted[i - 1].key == sorted[i].key && sorted[i - 1].index < sorted[i].index));
    }
}

int batches_tests(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(like_meshes_are_one_draw_and_the_nearest_batch_is_first),
        STAGE_TEST(only_what_touches_the_frustum_is_drawn),
        STAGE_TEST(blended_meshes_come_last_and_farthest_first),
        STAGE_TEST(a_mirrored_mesh_is_drawn_apart),
        cmocka_unit_test(sorting_orders_by_key_and_keeps_equal_keys_in_order),
    };
    return cmocka_run_group_tests_name("batches", tests, NULL, NULL);
}
