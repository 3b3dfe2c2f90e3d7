// What is drawn of a mesh as it recedes or moves, as seen in the draws that reach the device.
#include "stage.h"

#include "base/math.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// The built-in sphere has 48 segments and 24 rings, and its poles are fans.
enum {
    SPHERE_INDICES = 48 * (24 * 2 - 2) * 3
};

static void use_layers(Stage *stage, const char *layers)
{
    char config[1024];
    snprintf(config, sizeof config,
             "global_resources = [ { name = \"depth\" depends_on = \"back_buffer\" "
             "format = \"D32F\" } ]\n"
             "layer_configs = { default = [ %s ] }\n"
             "viewports = { default = { layer_config = \"default\" } }",
             layers);
    stage_configure(stage, config);
}

#define UNLIT_LAYER(keys) "{ name = \"unlit\" render_targets = \"back_buffer\" " keys " }"

static CirSceneMesh *add_sphere(Stage *stage, float distance)
{
    CirSceneMesh *mesh = stage_add_cube(stage, (CirVec3){{0, 0, -distance}}, "");
    mesh->model = cir_name("core/models/sphere");
    cir_assets_acquire(stage->assets, NULL, mesh->model);
    return mesh;
}

static int indices_at(Stage *stage, float distance)
{
    int count = 0;
    stage->scene.meshes.items[0].transform.rows[2].w = -distance;
    assert_int_equal(sscanf(stage_draw(stage, "draw"), "draw %d", &count), 1);
    return count;
}

static void a_mesh_gets_coarser_as_it_recedes_and_never_flickers(void **state)
{
    Stage *stage = *state;
    add_sphere(stage, 1);
    use_layers(stage, UNLIT_LAYER(""));
    assert_int_equal(indices_at(stage, 0.55f), SPHERE_INDICES);

    int before = SPHERE_INDICES;
    int change_count = 0;
    for (int step = 0; step < 402; step++) {
        const float distance = 0.55f * powf(1.01f, (float)step); // Up to 30.
        const int count = indices_at(stage, distance);
        assert_true(count <= before);
        if (count < before) {
            assert_int_equal(indices_at(stage, distance / 1.01f), count);
            change_count++;
        }
        before = count;
    }
    assert_true(change_count >= 3);

    // Each level halves the one before.
    assert_true(before <= SPHERE_INDICES >> change_count);
}

static void the_bias_the_scale_and_the_threshold_bring_detail_back(void **state)
{
    Stage *stage = *state;
    CirSceneMesh *mesh = add_sphere(stage, 1);
    use_layers(stage, UNLIT_LAYER(""));
    const int near = indices_at(stage, 1.5f);
    assert_true(indices_at(stage, 15) < near);

    // Ten times the size at ten times the distance looks the same.
    mesh->transform = cir_affine_compose((CirVec3){0}, CIR_QUAT_IDENTITY, (CirVec3){{10, 10, 10}});
    assert_in_range(indices_at(stage, 15), near, 2 * near + 3);

    mesh->transform = CIR_AFFINE_IDENTITY;
    mesh->lod_bias = 1000;
    assert_int_equal(indices_at(stage, 15), SPHERE_INDICES);

    mesh->lod_bias = 1;
    assert_true(cir_variables_set_text(&stage->variables, "render.lod_threshold", "0", NULL));
    assert_int_equal(indices_at(stage, 500), SPHERE_INDICES);
}

static void meshes_are_one_draw_for_each_level(void **state)
{
    Stage *stage = *state;
    for (int i = 0; i < 10; i++) {
        add_sphere(stage, i % 2 ? 0.55f : 500.0f + (float)i);
    }
    use_layers(stage, UNLIT_LAYER(""));

    int near = 0;
    int far = 0;
    assert_int_equal(sscanf(stage_draw(stage, "draw"), "draw %d x 5\ndraw %d x 5", &near, &far), 2);
    assert_int_equal(near, SPHERE_INDICES);
    assert_true(far < near);
}

// The two variants are told apart by being separate draws. The sphere around a cube has a radius of
// 0.87, so its nearest point passes 10 metres when its middle is at 10.87.
static void a_distant_variant_takes_over_beyond_its_distance_and_never_flickers(void **state)
{
    Stage *stage = *state;
    cir_test_project_write(stage->project, "fading.material", "detail_distance = 10");
    stage_add_cube(stage, (CirVec3){{0, 0, -2}}, "fading.material");
    CirSceneMesh *mesh = stage_add_cube(stage, (CirVec3){{0, 0, -2}}, "fading.material");
    use_layers(stage, UNLIT_LAYER("depth_stencil_target = \"depth\""));

    float *z = &mesh->transform.rows[2].w;
    while (*z > -20 && strcmp(stage_draw(stage, "draw"), "draw 36 x 2\n") == 0) {
        *z -= 0.1f;
    }
    assert_true(*z < -10.87f && *z > -14);

    *z += 0.5f;
    assert_string_equal(stage_draw(stage, "draw"), "draw 36 x 1\ndraw 36 x 1\n");
    *z = -10.8f;
    assert_string_equal(stage_draw(stage, "draw"), "draw 36 x 2\n");
}

static void a_mesh_whose_transform_is_not_finite_is_left_out(void **state)
{
    Stage *stage = *state;
    stage_add_cube(stage, (CirVec3){{0, 0, -5}}, "");
    for (int i = 0; i < 24; i++) {
        CirSceneMesh *mesh = stage_add_cube(stage, (CirVec3){{0, 0, -5}}, "");
        mesh->transform.rows[i % 12 / 4].raw[i % 4] = i < 12 ? NAN : INFINITY;
    }
    use_layers(stage, UNLIT_LAYER(""));
    assert_string_equal(stage_draw(stage, "draw"), "draw 36 x 1\n");
}

static void a_moving_only_layer_draws_what_moved_since_the_frame_before(void **state)
{
    Stage *stage = *state;
    for (int i = 0; i < 5; i++) {
        stage_add_cube(stage, (CirVec3){{0, 0, -5}}, "");
    }
    use_layers(stage, UNLIT_LAYER("moving_only = true"));
    assert_string_equal(stage_draw(stage, "draw"), "");

    CirSceneMesh *meshes = stage->scene.meshes.items;
    meshes[0].transform.rows[0].w = 1;
    meshes[1].transform.rows[1].y = 2;
    meshes[2].tint.x = 0.5f;

    // Another entity, which has taken the place of the old one.
    meshes[3].transform.rows[0].w = 1;
    meshes[3].entity.generation++;
    assert_string_equal(stage_draw(stage, "draw"), "draw 36 x 2\n");
    assert_string_equal(stage_draw(stage, "draw"), "");
}

int detail_tests(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_mesh_gets_coarser_as_it_recedes_and_never_flickers),
        STAGE_TEST(the_bias_the_scale_and_the_threshold_bring_detail_back),
        STAGE_TEST(meshes_are_one_draw_for_each_level),
        STAGE_TEST(a_distant_variant_takes_over_beyond_its_distance_and_never_flickers),
        STAGE_TEST(a_mesh_whose_transform_is_not_finite_is_left_out),
        STAGE_TEST(a_moving_only_layer_draws_what_moved_since_the_frame_before),
    };
    return cmocka_run_group_tests_name("detail", tests, NULL, NULL);
}
