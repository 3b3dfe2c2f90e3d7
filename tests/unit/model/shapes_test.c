// The built-in shapes.
#include <cglm/struct.h>

#include "base/math.h"
#include "fixture.h"

static CirVec3 vector(const CirModel *model, uint32_t place, CirStream stream)
{
    return glms_vec3(corner(model, 0, place, stream));
}

// Checks that each triangle faces the way of its normals and shows its image unmirrored. Gives the
// volume inside, which is right only if the surface is closed and faces out.
static float check_surface(const CirModel *model)
{
    float volume = 0;
    for (uint32_t i = 0; i < CIR_ITEMS(model->primitives)[0].index_count; i += 3) {
        const CirVec3 first = vector(model, i, CIR_STREAM_POSITION);
        const CirVec3 area =
            glms_vec3_cross(glms_vec3_sub(vector(model, i + 1, CIR_STREAM_POSITION), first),
                            glms_vec3_sub(vector(model, i + 2, CIR_STREAM_POSITION), first));
        volume += glms_vec3_dot(first, area) / 6;

        for (uint32_t k = i; k < i + 3; k++) {
            const CirVec3 normal = vector(model, k, CIR_STREAM_NORMAL);
            assert_true(glms_vec3_dot(glms_vec3_normalize(area), normal) > 0.95f);
            assert_true(corner(model, 0, k, CIR_STREAM_TANGENT).w > 0);
        }
    }
    return volume;
}

MODEL_TEST(each_core_shape_has_its_size_and_volume)
{
    static const struct {
        const char *name;
        float height;
        float volume;
    } shapes[] = {
        {"core/models/cube", 1, 1},
        {"core/models/plane", 0, 0},
        {"core/models/sphere", 1, CIR_PI / 6},
        {"core/models/cylinder", 1, CIR_PI / 4},
        {"core/models/cone", 1, CIR_PI / 12},
        {"core/models/capsule", 2, CIR_PI / 4 + CIR_PI / 6},
        {"core/models/torus", 0.25f, 2 * CIR_PI * CIR_PI * 0.375f * 0.125f * 0.125f},
    };

    for (uint32_t i = 0; i < CIR_COUNT(shapes); i++) {
        const CirModel *model = compile(project, shapes[i].name);
        const float top = shapes[i].height / 2;
        assert_bounds(model, -0.5f, -top, -0.5f, 0.5f, top, 0.5f);
        assert_float_equal(check_surface(model), shapes[i].volume, shapes[i].volume * 0.03f);
        assert_int_equal(CIR_ITEMS(model->materials)[0].resource, cir_name(CIR_DEFAULT_MATERIAL));
    }
}

MODEL_TEST(the_cube_has_twelve_triangles)
{
    const CirModel *model = compile(project, "core/models/cube");
    assert_int_equal(model->summary.triangles, 12);
    assert_int_equal(model->summary.vertices, 24);
}

MODEL_TEST(size_and_segments_are_obeyed)
{
    cir_test_project_write(project, "slab.shape", "shape = \"cube\" size = [4 1 2] segments = 3");
    const CirModel *model = compile(project, "slab.shape");

    assert_int_equal(model->summary.triangles, 6 * 3 * 3 * 2);
    assert_bounds(model, -2, -0.5f, -1, 2, 0.5f, 1);
    assert_float_equal(check_surface(model), 8, 0.001f);
}

MODEL_TEST(a_shape_that_cannot_exist_is_an_error)
{
    cir_test_project_write(project, "a.shape", "shape = \"torus\"");
    assert_contains(compile_error(project, "a.shape")->message, "size");
    cir_test_project_write(project, "a.shape", "shape = \"cone\" segments = 2");
    assert_contains(compile_error(project, "a.shape")->message, "segments");
}

int shapes_tests(void)
{
    const struct CMUnitTest tests[] = {
        model_test(each_core_shape_has_its_size_and_volume),
        model_test(the_cube_has_twelve_triangles),
        model_test(size_and_segments_are_obeyed),
        model_test(a_shape_that_cannot_exist_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
