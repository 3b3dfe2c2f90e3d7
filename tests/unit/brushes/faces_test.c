// What is left of brushes' faces, and what becomes of brushes that are no shape.
#include "measure.h"
#include "scene.h"

#define SQUARE (64.0 * 64)

static Measures measure_world(Scene *scene)
{
    const CirMapModel *world = &scene_build(scene)->models[0];
    return measure_surfaces(&scene->heap, world->surfaces, world->surface_count);
}

CIR_TEST(a_box_is_six_textured_faces_that_look_outwards)
{
    Scene *scene = scene_create(1);
    scene_box(scene, BOX(0, 0, 0, 64, 32, 16), STONE);
    const Measures measures = measure_world(scene);
    assert_int_equal(measures.triangles, 12);
    assert_int_equal(measures.open_edges, 0);
    assert_near(measures.volume, 64 * 32 * 16, 1e-6);

    const CirMapSurface *top = &scene->map.models[0].surfaces[5];
    for (uint32_t i = 0; i < top->vertex_count; i++) {
        const CirMapVertex *vertex = &top->vertices[i];
        assert_near(vertex->normal.z, 1, 0);
        assert_near(vertex->uv.x, vertex->position.x == 0 ? 0.25 : 1.25, 0);
        assert_near(vertex->uv.y, vertex->position.y == 0 ? 0.5 : 1.5, 0);
    }
    scene_destroy(scene);
}

CIR_TEST(a_wall_of_many_blocks_is_one_box_again)
{
    Scene *scene = scene_create(1);
    for (int i = 0; i < 12; i++) {
        const int x = i % 4 * 32;
        const int z = i / 4 * 32;
        scene_box(scene, BOX(x, 0, z, x + 32, 16, z + 32), STONE);
    }
    assert_int_equal(measure_world(scene).triangles, 12);
    assert_int_equal(measure_skin(&scene->map, CIR_CONTENTS_SOLID).triangles, 12);
    scene_destroy(scene);
}

CIR_TEST(faces_whose_textures_lie_differently_stay_apart)
{
    Scene *scene = scene_create(1);
    scene_box(scene, BOX(0, 0, 0, 64, 64, 64), STONE);
    scene_box(scene, BOX(64, 0, 0, 128, 64, 64), STONE)->sides[5].u_axis[3] = 0.5;
    assert_int_equal(measure_world(scene).open_edges, 0);
    assert_int_equal(scene->map.models[0].surface_count, 7);
    scene_destroy(scene);
}

// Two cubes: the second overlaps half of the first.
CIR_TEST(contents_decide_which_of_two_brushes_shows)
{
    static const struct {
        Stuff first;
        Stuff second;
        double first_squares;
        double second_squares;
    } cases[] = {
        {STONE, WOOD, 3, 5},  {WOOD, STONE, 3, 5},  {STONE, TRIM, 3, 5},      {TRIM, STONE, 3, 5},
        {STONE, GLASS, 6, 3}, {GLASS, STONE, 3, 6}, {STONE, WATER, 6, 3},     {STONE, CLIP, 6, 0},
        {STONE, CAULK, 5, 0}, {WATER, LAVA, 3, 6},  {LAVA, WATER, 6, 3},      {WATER, WATER, 8, 8},
        {GLASS, GLASS, 8, 8}, {GLASS, WATER, 6, 4}, {LEAVES, LEAVES, 10, 10}, {STONE, HINT, 6, 0},
    };

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        Scene *scene = scene_create(1);
        scene_box(scene, BOX(0, 0, 0, 64, 64, 64), cases[i].first);
        scene_box(scene, BOX(32, 0, 0, 96, 64, 64), cases[i].second);
        scene_build(scene);
        assert_near(scene_area(scene, cases[i].first) / SQUARE, cases[i].first_squares, 1e-9);
        assert_near(scene_area(scene, cases[i].second) / SQUARE, cases[i].second_squares, 1e-9);
        scene_destroy(scene);
    }
}

CIR_TEST(a_pool_is_one_surface_and_its_basin_is_drawn)
{
    Scene *scene = scene_create(1);
    scene_room(scene, BOX(0, 0, 0, 128, 64, 64), STONE);
    scene_box(scene, BOX(0, 0, 0, 64, 64, 32), WATER);
    scene_box(scene, BOX(64, -8, -8, 136, 72, 32), WATER);
    scene_entity(scene, AT(32, 32, 48));
    scene_build(scene);

    assert_near(scene_area(scene, WATER), 2 * SQUARE, 0);
    assert_near(scene_area(scene, STONE), 10 * SQUARE, 0);
    assert_int_equal(scene->map.models[0].surface_count, 7);
    assert_int_equal(scene->map.cluster_count, 1);
    scene_destroy(scene);
}

CIR_TEST(corners_along_an_edge_are_all_used_and_make_no_sliver)
{
    Scene *scene = scene_create(1);
    scene_box(scene, BOX(0, 0, 0, 256, 64, 16), STONE);
    for (int x = 0; x < 256; x += 32) {
        scene_box(scene, BOX(x, 64, 0, x + 16, 80, 16), WOOD);
    }

    const Measures measures = measure_world(scene);
    assert_int_equal(measures.open_edges, 0);
    assert_near(measures.volume, 256 * 64 * 16 + 8 * 16 * 16 * 16, 1e-6);
    assert_true(measures.least_height > 4);
    scene_destroy(scene);
}

CIR_TEST(brushes_a_hair_apart_touch)
{
    Scene *scene = scene_create(1);
    scene_box(scene, BOX(0.5f, 0.5f, 0.5f, 64.5f, 64.5f, 64.5f), STONE);
    CirMapBrush *second = scene_box(scene, BOX(0, 0.503f, 0.5f, 128.5f, 64.5f, 64.498f), STONE);
    scene_cut(second, (CirPoint){{-1, 0.00005, 0}}, (CirPoint){{64.504, 32, 32}});

    const Measures measures = measure_world(scene);
    assert_int_equal(measures.triangles, 12);
    assert_int_equal(measures.open_edges, 0);
    scene_destroy(scene);
}

CIR_TEST(smooth_faces_share_normals_only_below_their_angle)
{
    Scene *scene = scene_create(1);
    CirMapBrush *pillar = scene_box(scene, BOX(-32, -32, 0, 32, 32, 64), STONE);
    pillar->smooth_angle = 60;
    for (int i = 0; i < 4; i++) {
        const CirPoint out = {{i % 2 == 0 ? 1 : -1, i < 2 ? 1 : -1, 0}};
        scene_cut(pillar, out, cir_point_scale(cir_point_unit(out), 32));
    }

    const CirMapModel *world = &scene_build(scene)->models[0];
    assert_int_equal(world->surface_count, 10);
    for (uint32_t i = 0; i < world->surface_count; i++) {
        const CirMapSurface *surface = &world->surfaces[i];
        for (uint32_t j = 0; j < surface->vertex_count; j++) {
            const CirMapVertex *vertex = &surface->vertices[j];
            const CirPoint radial = {{vertex->position.x, vertex->position.y, 0}};
            const CirPoint cap = {{0, 0, vertex->position.z - 32}};
            const CirPoint expected = cir_point_unit(surface->vertex_count == 8 ? cap : radial);
            assert_near(cir_point_dot(cir_point(vertex->normal), expected), 1, 1e-6);
        }
    }
    scene_destroy(scene);
}

CIR_TEST(an_origin_brush_places_its_entity_and_is_nothing_else)
{
    Scene *scene = scene_create(1);
    scene->set = &scene->sets[1];
    scene_box(scene, BOX(0, 0, 0, 64, 8, 96), WOOD);
    scene_box(scene, BOX(-4, 0, 40, 4, 8, 56), ORIGIN);

    const CirMapModel *door = &scene_build(scene)->models[1];
    assert_true(door->has_origin);
    assert_memory_equal(&door->origin, &AT(0, 4, 48), sizeof door->origin);
    assert_int_equal(door->solid_count, 1);
    assert_int_equal(door->surface_count, 6);
    scene_destroy(scene);
}

CIR_TEST(each_degenerate_brush_or_side_is_one_warning_at_its_line)
{
    Scene *scene = scene_create(1);
    scene_box(scene, BOX(0, 0, 0, 64, 64, 0), STONE);
    scene_box(scene, BOX(0, 0, 64, 64, 64, 0), STONE);
    scene_box(scene, BOX(0, 0, 0, 64, 64, 64), STONE)->side_count = 5;
    scene_box(scene, BOX(0, 0, 0, 64, 64, 64), STONE)->side_count = 0;
    scene_box(scene, BOX(0, 0, 0, 64, 64, 1e30f), STONE);
    scene_box(scene, BOX(0, 0, 0, 64, 64, 0.001f), STONE);

    CirMapBrush *kept = scene_box(scene, BOX(0, 0, 0, 64, 64, 64), WOOD);
    scene_cut(kept, (CirPoint){0}, (CirPoint){0});
    scene_cut(kept, (CirPoint){{0, 0, 1}}, (CirPoint){{0, 0, 64}});
    scene_cut(kept, (CirPoint){{1, 1, 1}}, (CirPoint){{64, 64, 64}});

    const CirMapModel *world = &scene_build(scene)->models[0];
    static const uint32_t lines[] = {100, 200, 300, 400, 500, 600, 707, 708};
    assert_int_equal(scene->diagnostics.kept_count, CIR_COUNT(lines));
    for (uint32_t i = 0; i < CIR_COUNT(lines); i++) {
        assert_true(scene->diagnostics.kept[i].is_warning);
        assert_int_equal(scene->diagnostics.kept[i].place.line, lines[i]);
    }
    assert_int_equal(world->solid_count, 1);
    assert_int_equal(world->solids[0].plane_count, 6);
    assert_near(scene_area(scene, WOOD), 6 * SQUARE, 0);
    scene_destroy(scene);
}

CIR_TEST(a_skin_is_of_the_asked_contents_and_has_no_inner_faces)
{
    Scene *scene = scene_create(1);
    scene_box(scene, BOX(0, 0, 0, 64, 64, 64), STONE);
    scene_box(scene, BOX(32, 32, 32, 96, 96, 96), GLASS);
    scene_box(scene, BOX(0, 0, 64, 64, 64, 128), CLIP);
    const CirMapImport *map = scene_build(scene);

    const Measures solid = measure_skin(map, CIR_CONTENTS_SOLID);
    assert_int_equal(solid.open_edges, 0);
    assert_near(solid.volume, 2 * 64 * 64 * 64 - 32 * 32 * 32, 1e-6);
    assert_near(solid.area, 12 * SQUARE - 6 * 32 * 32, 1e-6);
    assert_int_equal(measure_skin(map, CIR_CONTENTS_PLAYER_CLIP).triangles, 12);
    assert_int_equal(measure_skin(map, CIR_CONTENTS_LAVA).triangles, 0);
    scene_destroy(scene);
}

int faces_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_is_six_textured_faces_that_look_outwards),
        cmocka_unit_test(a_wall_of_many_blocks_is_one_box_again),
        cmocka_unit_test(faces_whose_textures_lie_differently_stay_apart),
        cmocka_unit_test(contents_decide_which_of_two_brushes_shows),
        cmocka_unit_test(a_pool_is_one_surface_and_its_basin_is_drawn),
        cmocka_unit_test(corners_along_an_edge_are_all_used_and_make_no_sliver),
        cmocka_unit_test(brushes_a_hair_apart_touch),
        cmocka_unit_test(smooth_faces_share_normals_only_below_their_angle),
        cmocka_unit_test(an_origin_brush_places_its_entity_and_is_nothing_else),
        cmocka_unit_test(each_degenerate_brush_or_side_is_one_warning_at_its_line),
        cmocka_unit_test(a_skin_is_of_the_asked_contents_and_has_no_inner_faces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
