// Maps, as seen in the draws that reach the device.
#include "stage.h"

#include "asset/background.h"
#include "base/math.h"
#include "map/visibility.h"
#include "support/map_text.h"

#include <string.h>

// The camera is in a sealed hall along -Z, which ends at 20 metres. Another lies beyond that.
static void add_halls(Stage *stage, const char *material)
{
    CirBuffer text = {.heap = &stage->project->heap};
    cir_test_map_begin(&text, "worldspawn", NULL);
    cir_test_map_room(&text, CIR_TEST_BOX(-64, -32, -64, 64, 640, 64), "wall");
    cir_test_map_room(&text, CIR_TEST_BOX(-64, 800, -64, 64, 960, 64), "wall");
    cir_test_map_end(&text);
    cir_test_map_point(&text, "info_player_start", (CirVec3){{0, 64, 0}}, NULL);
    cir_test_map_point(&text, "info_player_start", (CirVec3){{0, 864, 0}}, NULL);
    cir_test_project_write(stage->project, "halls.map", cir_buffer_text(&text));
    cir_test_project_write(stage->project, "glass.material", "alpha = \"blend\"");
    cir_buffer_free(&text);

    cir_renderer_set_config(stage->renderer, cir_name("core/pipelines/unlit.render_config"));
    stage_add_cube(stage, (CirVec3){{0}}, material)->model = cir_name("halls.map|model/0");
    *CIR_ARRAY_PUSH(stage->scene.heap, stage->scene.spaces.maps) =
        (CirSceneMap){.bsp = cir_name("halls.map|bsp")};
    cir_assets_acquire(stage->assets, NULL, cir_name("halls.map|bsp"));
}

static void wait_for_visibility(Stage *stage)
{
    stage_settle(stage);
    assert_true(cir_assets_wait_for_background(stage->assets, 100));
    stage_settle(stage);
}

static bool draws_cubes(Stage *stage)
{
    return strstr(stage_draw(stage, "draw"), "draw 36 x 2\n") != NULL;
}

static void move_cubes(Stage *stage, float z)
{
    stage->scene.meshes.items[1].transform.rows[2].w = z;
    stage->scene.meshes.items[2].transform.rows[2].w = z;
}

static void a_mesh_is_hidden_only_in_a_cluster_that_cannot_be_seen(void **state)
{
    Stage *stage = *state;
    add_halls(stage, "");
    stage_add_cube(stage, (CirVec3){{0, 0, -27}}, "");
    stage_add_cube(stage, (CirVec3){{1, 0, -27}}, "");
    wait_for_visibility(stage);
    assert_false(draws_cubes(stage));

    move_cubes(stage, -10);
    assert_true(draws_cubes(stage));
    move_cubes(stage, -27);
    assert_false(draws_cubes(stage));
    move_cubes(stage, -50);
    assert_true(draws_cubes(stage));
}

static void a_map_with_another_model_hides_nothing(void **state)
{
    Stage *stage = *state;
    add_halls(stage, "");
    stage_add_cube(stage, (CirVec3){{0, 0, -27}}, "");
    stage_add_cube(stage, (CirVec3){{1, 0, -27}}, "");
    wait_for_visibility(stage);

    stage->scene.meshes.items[0].model = cir_name("core/models/plane");
    cir_assets_acquire(stage->assets, NULL, stage->scene.meshes.items[0].model);
    stage_settle(stage);
    assert_true(draws_cubes(stage));
}

static void a_blended_mesh_is_drawn_among_a_maps_blended_faces(void **state)
{
    Stage *stage = *state;
    add_halls(stage, "glass.material");
    stage_add_cube(stage, (CirVec3){{0, 0, -17}}, "glass.material");
    stage_add_cube(stage, (CirVec3){{1, 0, -17}}, "glass.material");
    wait_for_visibility(stage);

    // The end of the hall is behind the cubes, and the middles of its sides are before them.
    const char *draws = stage_draw(stage, "draw");
    const char *cubes = strstr(draws, "draw 36 x 2\n");
    assert_true(cubes != NULL && cubes > draws);
    assert_non_null(strstr(cubes + 1, "draw"));
}

CIR_TEST(visibility_counts_only_with_its_maps_stamp)
{
    const CirBsp bsp = {.cluster_stamp = 7, .cluster_count = 2};
    assert_true(cir_visibility_fits(&(CirVisibility){7, 2}, &bsp));
    assert_false(cir_visibility_fits(&(CirVisibility){8, 2}, &bsp));
    assert_false(cir_visibility_fits(&(CirVisibility){7, 3}, &bsp));
    assert_false(cir_visibility_fits(NULL, &bsp));
}

int maps_tests(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_mesh_is_hidden_only_in_a_cluster_that_cannot_be_seen),
        STAGE_TEST(a_map_with_another_model_hides_nothing),
        STAGE_TEST(a_blended_mesh_is_drawn_among_a_maps_blended_faces),
        cmocka_unit_test(visibility_counts_only_with_its_maps_stamp),
    };
    return cmocka_run_group_tests_name("maps", tests, NULL, NULL);
}
