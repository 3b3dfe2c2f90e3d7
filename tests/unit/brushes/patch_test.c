#include "measure.h"
#include "scene.h"

// Each column is a ring at a height, with a radius. The rows go round counter-clockwise.
static CirMapPatch lathe(Scene *scene, const float heights[3], const float radii[3])
{
    static const float square[9][2] = {{1, 0},   {1, 1},  {0, 1},  {-1, 1}, {-1, 0},
                                       {-1, -1}, {0, -1}, {1, -1}, {1, 0}};
    CirMapVertex *controls = CIR_ARENA_NEW(&scene->input, CirMapVertex, 27);
    for (int row = 0; row < 9; row++) {
        for (int column = 0; column < 3; column++) {
            controls[row * 3 + column] = (CirMapVertex){
                AT(square[row][0] * radii[column] + 0.3f, square[row][1] * radii[column] + 0.7f,
                   heights[column]),
                .uv = {{(float)row / 8, (float)column / 2}},
            };
        }
    }
    return (CirMapPatch){controls, 9, 3, STONE};
}

static CirMapSurface tessellate(Scene *scene, CirMapPatch patch)
{
    CirMapSurface surface = {0};
    assert_true(cir_map_tessellate_patch(&scene->map, &patch, &surface));
    return surface;
}

CIR_TEST(a_flat_patch_is_two_triangles)
{
    Scene *scene = scene_create(1);
    CirMapVertex controls[9] = {0};
    for (int i = 0; i < 9; i++) {
        const int row = i / 3;
        controls[i].position = AT(row * 64, i % 3 * 32, 0);
    }

    const CirMapSurface surface = tessellate(scene, (CirMapPatch){controls, 3, 3});
    assert_int_equal(surface.index_count, 6);
    assert_near(surface.vertices[0].normal.z, 1, 1e-6);
    assert_near(surface.vertices[3].light_uv.x, 128, 0);
    assert_near(surface.vertices[3].light_uv.y, 64, 0);
    scene_destroy(scene);
}

// A quarter of this pipe is a parabola, which holds 5/6 of the square on its radius.
CIR_TEST(a_wider_pipe_is_cut_more_finely_and_stays_near_its_curve)
{
    Scene *scene = scene_create(1);
    uint32_t last_count = 0;
    for (int size = 0; size < 3; size++) {
        const float radius = (float)(16 << 2 * size);
        const CirMapSurface pipe = tessellate(
            scene, lathe(scene, (float[]){0, 32, 64}, (float[]){radius, radius, radius}));
        const Measures measures = measure_surfaces(&scene->heap, &pipe, 1);
        assert_true(measures.triangles > last_count);
        last_count = measures.triangles;

        // With no lids it sweeps two thirds of the volume.
        const double section = measures.volume * 1.5 / 64;
        assert_near(section, 4 * radius * radius * 5 / 6, 1.5 * measures.area / 64);
        for (uint32_t i = 0; i < pipe.vertex_count; i++) {
            const CirVec3 position = pipe.vertices[i].position;
            const CirPoint out = cir_point_unit((CirPoint){{position.x, position.y, 0}});
            assert_true(cir_point_dot(cir_point(pipe.vertices[i].normal), out) > 0.98);
            assert_near(pipe.vertices[i].uv.y, position.z / 64, 1e-6);
        }
    }
    scene_destroy(scene);
}

CIR_TEST(neighbours_of_unlike_fineness_meet_without_a_crack)
{
    Scene *scene = scene_create(1);
    const CirMapSurface parts[] = {
        tessellate(scene, lathe(scene, (float[]){0, 0, 0}, (float[]){0, 8, 16})),
        tessellate(scene, lathe(scene, (float[]){0, 50, 100}, (float[]){16, 900, 40})),
        tessellate(scene, lathe(scene, (float[]){100, 140, 140}, (float[]){40, 40, 0})),
    };
    assert_true(parts[1].index_count > 8 * parts[2].index_count);

    const Measures measures = measure_surfaces(&scene->heap, parts, CIR_COUNT(parts));
    assert_int_equal(measures.open_edges, 0);
    assert_true(measures.volume > 0);
    assert_true(measures.least_height > 0);
    scene_destroy(scene);
}

CIR_TEST(control_points_with_normals_say_which_side_is_the_front)
{
    Scene *scene = scene_create(1);
    const CirMapPatch patch = lathe(scene, (float[]){0, 32, 64}, (float[]){32, 32, 32});
    for (int i = 0; i < 27; i++) {
        const CirVec3 position = patch.controls[i].position;
        patch.controls[i].normal = AT(-position.x / 32, -position.y / 32, 0);
        patch.controls[i].light_uv = (CirVec2){{0.5f, position.z / 128}};
    }
    scene->map.has_own_light = true;

    const CirMapSurface pipe = tessellate(scene, patch);
    assert_true(measure_surfaces(&scene->heap, &pipe, 1).volume < 0);
    assert_near(pipe.vertices[0].normal.x, -1, 1e-3);
    assert_near(pipe.vertices[pipe.vertex_count - 1].light_uv.y, 0.5, 0);
    scene_destroy(scene);
}

CIR_TEST(a_patch_is_listed_in_each_leaf_that_it_crosses)
{
    Scene *scene = scene_create(1);
    scene_room(scene, BOX(-128, -128, 0, 128, 128, 128), STONE);
    scene_box(scene, BOX(-16, -16, 0, 16, 16, 128), STONE);
    scene_entity(scene, AT(100, 100, 24));
    CirMapPatch patches[] = {
        lathe(scene, (float[]){0, 32, 64}, (float[]){64, 64, 64}),
        lathe(scene, (float[]){500, 532, 564}, (float[]){64, 64, 64}),
    };
    scene->sets[0].patches = patches;
    scene->sets[0].patch_count = CIR_COUNT(patches);

    const CirMapModel *world = &scene_build(scene)->models[0];
    assert_true(world->surfaces[world->surface_count - 1].is_solid);
    assert_false(world->surfaces[world->surface_count - 2].is_curved);
    assert_probing_is_clean(probe_map(&scene->map, &scene->sets[0], true, 500));
    scene_destroy(scene);
}

CIR_TEST(the_patch_that_passes_the_limit_of_vertices_is_an_error)
{
    Scene *scene = scene_create(1);
    CirMapPatch patch = lathe(scene, (float[]){0, 32, 64}, (float[]){64, 64, 64});
    patch.place.line = 7;
    const uint32_t count = tessellate(scene, patch).vertex_count;

    scene->map.patch_vertex_count = CIR_MAP_MAX_PATCH_VERTICES - count;
    tessellate(scene, patch);
    assert_false(cir_map_tessellate_patch(&scene->map, &patch, &(CirMapSurface){0}));
    assert_int_equal(scene->diagnostics.kept_count, 1);
    assert_int_equal(scene->diagnostics.kept[0].code, CIR_ERROR_LIMIT);
    assert_int_equal(scene->diagnostics.kept[0].place.line, 7);
    scene_destroy(scene);
}

int patch_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flat_patch_is_two_triangles),
        cmocka_unit_test(a_wider_pipe_is_cut_more_finely_and_stays_near_its_curve),
        cmocka_unit_test(neighbours_of_unlike_fineness_meet_without_a_crack),
        cmocka_unit_test(control_points_with_normals_say_which_side_is_the_front),
        cmocka_unit_test(a_patch_is_listed_in_each_leaf_that_it_crosses),
        cmocka_unit_test(the_patch_that_passes_the_limit_of_vertices_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
