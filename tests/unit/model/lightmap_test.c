// The layouts that `?lightmapped` makes.
#include "base/buffer.h"
#include "fixture.h"

#include <cglm/struct.h>

static CirVec2 texel_at(const CirModel *model, uint32_t primitive, uint32_t place)
{
    const CirVec4 uv = corner(model, primitive, place, CIR_STREAM_UV1);
    assert_true(uv.x > 0 && uv.x < 1 && uv.y > 0 && uv.y < 1);
    return (CirVec2){{uv.x * (float)model->lightmap_width, uv.y * (float)model->lightmap_height}};
}

static bool covers(const CirVec2 corners[3], CirVec2 point)
{
    for (uint32_t i = 0; i < 3; i++) {
        const CirVec2 edge = glms_vec2_sub(corners[(i + 1) % 3], corners[i]);
        if (glms_vec2_cross(edge, glms_vec2_sub(point, corners[i])) <= 1e-4f) {
            return false;
        }
    }
    return true;
}

// Checks that no triangle's middle lies in another, and gives the texels that they cover.
static float check_layout(const CirModel *model)
{
    static CirVec2 triangles[4096][3];
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->parts.count; i++) {
        const uint32_t primitive = CIR_ITEMS(model->parts)[i].primitive;
        for (uint32_t k = 0; k < CIR_ITEMS(model->primitives)[primitive].index_count; k++) {
            assert_true(count < CIR_COUNT(triangles));
            triangles[count][k % 3] = texel_at(model, primitive, k);
            count += k % 3 == 2;
        }
    }

    float area = 0;
    for (uint32_t i = 0; i < count; i++) {
        const CirVec2 first = glms_vec2_sub(triangles[i][1], triangles[i][0]);
        const CirVec2 second = glms_vec2_sub(triangles[i][2], triangles[i][0]);
        const CirVec2 middle =
            glms_vec2_add(triangles[i][0], glms_vec2_divs(glms_vec2_add(first, second), 3));
        area += glms_vec2_cross(first, second) / 2;
        for (uint32_t k = 0; k < count; k++) {
            assert_false(k != i && covers(triangles[k], middle));
        }
    }
    return area;
}

MODEL_TEST(a_cube_has_four_texels_to_the_metre_on_each_face)
{
    const CirModel *plain = compile(project, "core/models/cube.shape");
    assert_int_equal(plain->lightmap_width, 0);

    const CirModel *cube = compile(project, "core/models/cube.shape?lightmapped");
    assert_int_not_equal(cube->layout_stamp, 0);
    assert_int_equal(CIR_ITEMS(cube->primitives)[0].vertex_count, 24);
    assert_float_equal(check_layout(cube), 6 * 16, 0.01);
}

MODEL_TEST(a_ramp_that_winds_over_itself_is_cut)
{
    // Three turns, between the radii 2 and 4.
    CirBuffer text = {.heap = &project->heap};
    for (uint32_t i = 0; i <= 96; i++) {
        const float angle = (float)i * 6.2831853f / 32;
        for (uint32_t radius = 2; radius <= 4; radius += 2) {
            cir_buffer_format(&text, "v %f %f %f\n", (float)radius * sinf(angle), angle / 20,
                              (float)radius * cosf(angle));
        }
    }
    for (uint32_t i = 1; i < 2 * 96; i += 2) {
        cir_buffer_format(&text, "f %u %u %u %u\n", i, i + 1, i + 3, i + 2);
    }
    cir_test_project_write(project, "ramp.obj", cir_buffer_text(&text));
    cir_buffer_free(&text);

    const float area = 3 * 3.14159f * (16 - 4) * 16;
    assert_float_equal(check_layout(compile(project, "ramp.obj?lightmapped")), area, area / 50);
}

MODEL_TEST(each_node_that_shares_a_mesh_gets_texels_for_its_own_size)
{
    const Gltf gltf = gltf_with_triangle();
    write_gltf(project, &gltf,
               "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
               "'nodes': [{'mesh': 0}, {'mesh': 0, 'scale': [2, 3, 1]}]");
    assert_float_equal(check_layout(compile(project, "model.gltf?lightmapped")), 8 + 48, 0.01);
}

MODEL_TEST(a_model_that_changes_shape_gets_a_warning_and_no_lightmap)
{
    const Gltf gltf = gltf_with_triangle();
    write_gltf(project, &gltf,
               "'meshes': [{'primitives': [{'attributes': {'POSITION': 0},"
               "'targets': [{'POSITION': 0}]}]}], 'nodes': [{'mesh': 0}]");
    const CirModel *model = compile(project, "model.gltf?lightmapped");
    assert_int_equal(model->lightmap_width, 0);
    assert_contains(only_warning(project)->message, "morph targets");
}

int lightmap_tests(void)
{
    const struct CMUnitTest tests[] = {
        model_test(a_cube_has_four_texels_to_the_metre_on_each_face),
        model_test(a_ramp_that_winds_over_itself_is_cut),
        model_test(each_node_that_shares_a_mesh_gets_texels_for_its_own_size),
        model_test(a_model_that_changes_shape_gets_a_warning_and_no_lightmap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
