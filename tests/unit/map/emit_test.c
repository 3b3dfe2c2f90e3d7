// The parts that a map compiles to.
#include "asset/model.h"
#include "base/math.h"
#include "map/bsp.h"
#include "physics/cooked/data.h"
#include "support/map_text.h"
#include "support/project.h"

#include <cglm/struct.h>

// A corridor that doubles back twice, so that its ends cannot see each other.
static void write_map(CirTestProject *project, float start_z)
{
    CirBuffer text = {.heap = &project->heap};
    cir_test_map_begin(&text, "worldspawn", NULL);
    cir_test_map_room(&text, CIR_TEST_BOX(0, 0, 0, 512, 512, 128), "wall");
    cir_test_map_box(&text, CIR_TEST_BOX(0, 128, 0, 384, 192, 128), "brick");
    cir_test_map_box(&text, CIR_TEST_BOX(128, 320, 0, 512, 384, 128), "brick");
    cir_test_map_end(&text);
    cir_test_map_begin(&text, "func_wall", NULL);
    cir_test_map_box(&text, CIR_TEST_BOX(64, 32, 0, 128, 96, 32), "brick");
    cir_test_map_end(&text);
    cir_test_map_point(&text, "info_player_start", (CirVec3){{32, 32, start_z}}, NULL);
    cir_test_project_write(project, "turns.map", cir_buffer_text(&text));
    cir_buffer_free(&text);
}

static int create_project(void **state)
{
    *state = cir_test_project_create(NULL);
    write_map(*state, 24);
    return 0;
}

static int destroy_project(void **state)
{
    cir_test_project_destroy(*state);
    return 0;
}

static const void *compile(CirTestProject *project, const char *name)
{
    const void *data = cir_test_project_compile(project, name);
    assert_non_null(data);
    return data;
}

static const void *vertex_at(const CirModel *model, uint32_t index, uint32_t place,
                             CirStream stream)
{
    const CirPrimitive *primitive = &CIR_ITEMS(model->primitives)[index];
    const uint8_t *geometry = CIR_ITEMS(model->geometry);
    const uint16_t *indices = (const uint16_t *)(geometry + primitive->indices);
    return geometry + primitive->streams[stream] +
           (size_t)indices[place] * cir_stream_stride(stream);
}

static void assert_bounds_are(CirBounds bounds, CirBounds wanted)
{
    assert_true(glms_vec3_distance(bounds.min, wanted.min) < 1e-5f);
    assert_true(glms_vec3_distance(bounds.max, wanted.max) < 1e-5f);
}

static void surfaces_tile_the_indices_and_bound_their_triangles(void **state)
{
    const CirBsp *bsp = compile(*state, "turns.map|bsp");
    const CirModel *model = compile(*state, "turns.map|model/0");
    assert_int_equal(bsp->model_stamp, model->layout_stamp);
    assert_int_equal(model->primitives.count, 2);
    assert_bounds_are(model->bounds, CIR_TEST_BOX(0, 0, -16, 16, 4, 0));

    uint32_t next[2] = {0};
    for (uint32_t i = 0; i < bsp->surfaces.count; i++) {
        const CirBspSurface *surface = &CIR_ITEMS(bsp->surfaces)[i];
        assert_int_equal(surface->first_index, next[surface->primitive]);

        CirBounds bounds = CIR_BOUNDS_EMPTY;
        for (uint32_t k = 0; k < surface->index_count; k++) {
            const CirVec3 *point = vertex_at(model, surface->primitive, next[surface->primitive]++,
                                             CIR_STREAM_POSITION);
            bounds = cir_bounds_add_point(bounds, *point);
        }
        assert_bounds_are(surface->bounds, bounds);
    }
    assert_int_equal(next[0], CIR_ITEMS(model->primitives)[0].index_count);
    assert_int_equal(next[1], CIR_ITEMS(model->primitives)[1].index_count);
}

static void a_brush_entity_is_about_its_middle_at_the_scale_of_the_settings(void **state)
{
    cir_test_project_write(*state, "turns.map.import", "units_per_metre = 64");
    const CirModel *model = compile(*state, "turns.map|model/1");
    const CirCooked *solid = compile(*state, "turns.map|solid/1");
    const CirBounds wanted = CIR_TEST_BOX(-0.5f, -0.25f, -0.5f, 0.5f, 0.25f, 0.5f);
    assert_bounds_are(model->bounds, wanted);
    assert_bounds_are(cir_cooked_bounds(solid), wanted);
}

// Where in the world the middle of a texel is, if the triangle covers it.
static bool locate_texel(const CirModel *model, uint32_t primitive, uint32_t first, CirVec2 uv,
                         CirVec3 *point)
{
    CirVec2 spokes[3];
    for (uint32_t i = 0; i < 3; i++) {
        spokes[i] = glms_vec2_sub(
            *(const CirVec2 *)vertex_at(model, primitive, first + i, CIR_STREAM_UV1), uv);
    }

    const float area =
        glms_vec2_cross(glms_vec2_sub(spokes[1], spokes[0]), glms_vec2_sub(spokes[2], spokes[0]));
    *point = (CirVec3){0};
    for (uint32_t i = 0; i < 3; i++) {
        const float weight = glms_vec2_cross(spokes[(i + 1) % 3], spokes[(i + 2) % 3]) / area;
        if (weight < -1e-4f) {
            return false;
        }
        *point = glms_vec3_muladds(
            *(const CirVec3 *)vertex_at(model, primitive, first + i, CIR_STREAM_POSITION), weight,
            *point);
    }
    return true;
}

// False if it is on no triangle.
static bool check_texel(const CirModel *model, CirVec2 uv)
{
    bool is_used = false;
    CirVec3 last = {0};
    for (uint32_t i = 0; i < model->primitives.count; i++) {
        for (uint32_t k = 0; k < CIR_ITEMS(model->primitives)[i].index_count; k += 3) {
            CirVec3 point;
            if (locate_texel(model, i, k, uv, &point)) {
                assert_true(!is_used || glms_vec3_distance(point, last) < 1e-3f);
                is_used = true;
                last = point;
            }
        }
    }

    for (uint32_t axis = 0; axis < 3; axis++) {
        assert_float_equal(last.raw[axis] * 2, roundf(last.raw[axis] * 2), 1e-2);
    }
    return is_used;
}

static void each_texel_is_one_point_on_the_grid_of_sixteen_units(void **state)
{
    const CirModel *model = compile(*state, "turns.map|model/0");
    const uint32_t width = model->lightmap_width;
    const uint32_t count = width * model->lightmap_height;
    uint32_t used = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = i / width;
        used +=
            check_texel(model, (CirVec2){{((float)(i % width) + 0.5f) / (float)width,
                                          ((float)row + 0.5f) / (float)model->lightmap_height}});
    }

    // The floor and the ceiling have 832 squares each, and the walls 224 columns of 8.
    assert_true(used >= 2 * 832 + 224 * 8);
    assert_true(2 * used > count);
}

static bool can_see(const CirBsp *bsp, const CirVisibility *visibility, CirVec3 eye, CirVec3 point)
{
    const size_t size = cir_visibility_row_size(visibility->cluster_count);
    const uint8_t *row = CIR_ITEMS(visibility->rows) + cir_bsp_find_leaf(bsp, eye)->cluster * size;
    const uint32_t cluster = cir_bsp_find_leaf(bsp, point)->cluster;
    return (row[cluster / 8] >> cluster % 8 & 1) != 0;
}

static void the_ends_of_the_corridor_are_hidden_from_each_other(void **state)
{
    const CirBsp *bsp = compile(*state, "turns.map|bsp");
    const CirVisibility *visibility = compile(*state, cir_name_text(bsp->visibility));
    assert_int_equal(visibility->cluster_stamp, bsp->cluster_stamp);

    const CirVec3 eye = {{1, 1, -1}};
    assert_true(can_see(bsp, visibility, eye, (CirVec3){{15, 1, -3}}));
    assert_false(can_see(bsp, visibility, eye, (CirVec3){{15, 1, -15}}));
    assert_int_equal(cir_bsp_find_leaf(bsp, (CirVec3){{1, 1, -5}})->cluster, CIR_BSP_NONE);

    write_map(*state, 32);
    const CirBsp *edited = compile(*state, "turns.map|bsp");
    assert_int_equal(edited->cluster_stamp, visibility->cluster_stamp);
}

static void a_leak_is_a_warning_at_its_entity(void **state)
{
    CirTestProject *project = *state;
    CirBuffer text = {.heap = &project->heap};
    cir_test_map_point(&text, "info_player_start", (CirVec3){{32, 48, 24}}, NULL);
    cir_test_map_begin(&text, "worldspawn", NULL);
    cir_test_map_box(&text, CIR_TEST_BOX(0, 0, -16, 128, 128, 0), "skip");
    cir_test_map_end(&text);
    cir_test_project_write(project, "turns.map", cir_buffer_text(&text));
    cir_buffer_free(&text);

    const CirBsp *bsp = compile(project, "turns.map|bsp");
    assert_true(bsp->leak.count >= 2);
    assert_int_equal(project->diagnostics.kept_count, 1);

    const CirError *warning = &project->diagnostics.kept[0];
    assert_true(warning->is_warning);
    assert_int_equal(warning->place.line, 1);
    assert_contains(warning->message, "leaks");
}

#define MAP_TEST(name) cmocka_unit_test_setup_teardown(name, create_project, destroy_project)

int emit_tests(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(surfaces_tile_the_indices_and_bound_their_triangles),
        MAP_TEST(a_brush_entity_is_about_its_middle_at_the_scale_of_the_settings),
        MAP_TEST(each_texel_is_one_point_on_the_grid_of_sixteen_units),
        MAP_TEST(the_ends_of_the_corridor_are_hidden_from_each_other),
        MAP_TEST(a_leak_is_a_warning_at_its_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
