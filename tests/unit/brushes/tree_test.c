// Clusters, portals, leaks and areas of small rooms.
#include "measure.h"
#include "scene.h"

#define ROOM BOX(0, 0, 0, 256, 128, 128)

static const CirBspLeaf *leaf(const Scene *scene, double x, double y, double z)
{
    return leaf_at(&scene->map, (CirPoint){{x, y, z}});
}

// Across the room at x = 120 to 136, with a doorway at y = 48 to 80 that is 96 high.
static void add_partition(Scene *scene)
{
    scene_box(scene, BOX(120, 0, 0, 136, 48, 128), STONE);
    scene_box(scene, BOX(120, 80, 0, 136, 128, 128), STONE);
    scene_box(scene, BOX(120, 48, 96, 136, 80, 128), STONE);
}

static Scene *create_room(void)
{
    Scene *scene = scene_create(1);
    scene_room(scene, ROOM, STONE);
    scene_entity(scene, AT(32, 64, 24));
    return scene;
}

CIR_TEST(a_sealed_room_keeps_only_what_its_inside_sees)
{
    Scene *scene = create_room();
    scene_box(scene, BOX(400, 0, 0, 464, 64, 64), TRIM);
    scene_entity(scene, AT(-8, 64, 64));
    const CirMapImport *map = scene_build(scene);

    const Measures measures =
        measure_surfaces(&scene->heap, map->models[0].surfaces, map->models[0].surface_count);
    assert_int_equal(measures.triangles, 12);
    assert_near(measures.volume, -256 * 128 * 128, 1e-6);
    assert_int_equal(map->leak_count, 0);
    assert_int_equal(map->cluster_count, 1);
    assert_int_equal(leaf(scene, 9, 9, 9)->mark_count, 6);
    assert_memory_equal(&leaf(scene, 9, 9, 9)->bounds, &ROOM, sizeof(CirBounds));
    assert_int_equal(leaf(scene, -8, 9, 9)->cluster, CIR_BSP_NONE);
    assert_int_equal(leaf(scene, -80, 9, 9)->cluster, CIR_BSP_NONE);
    scene_destroy(scene);
}

CIR_TEST(only_structural_brushes_divide_and_seal)
{
    static const Stuff stuffs[] = {TRIM, GLASS, WATER, CLIP};
    for (uint32_t i = 0; i < CIR_COUNT(stuffs); i++) {
        Scene *scene = create_room();
        const CirMapBrush *screen = scene_box(scene, BOX(120, 0, 0, 136, 128, 128), stuffs[i]);
        assert_int_equal(scene_build(scene)->cluster_count, 1);
        assert_int_equal(leaf(scene, 200, 9, 9)->cluster, 0);

        scene->sets[0].brushes[1].contents = screen->contents;
        scene->sets[0].brushes[1].is_opaque = screen->is_opaque;
        assert_int_not_equal(scene_build(scene)->leak_count, 0);
        scene_destroy(scene);
    }
}

CIR_TEST(a_portal_is_counter_clockwise_from_its_front_cluster)
{
    Scene *scene = create_room();
    add_partition(scene);
    const CirMapImport *map = scene_build(scene);
    assert_int_equal(map->cluster_count, 3);
    assert_int_equal(map->portal_count, 2);

    for (uint32_t i = 0; i < map->portal_count; i++) {
        const CirMapPortal *portal = &map->portals[i];
        const CirPoint corners[3] = {cir_point(portal->points[0]), cir_point(portal->points[1]),
                                     cir_point(portal->points[2])};
        const double facing = cir_triangle_normal(corners).x;
        assert_near(facing, portal->plane.normal[0], 0);
        assert_int_equal(leaf(scene, corners[0].x + facing, 64, 48)->cluster,
                         portal->front_cluster);
        assert_int_equal(leaf(scene, corners[0].x - facing, 64, 48)->cluster, portal->back_cluster);
    }
    scene_destroy(scene);
}

CIR_TEST(a_leak_leads_from_the_nearest_entity_through_the_hole)
{
    Scene *scene = create_room();
    add_partition(scene);
    scene_entity(scene, AT(160, 16, 24));
    scene->sets[0].brushes[1].sides[5].plane.distance = 120;
    const CirMapImport *map = scene_build(scene);

    assert_int_equal(map->leak_entity, 2);
    assert_memory_equal(&map->leak[0], &AT(160, 16, 24), sizeof(CirVec3));
    assert_true(map->leak[map->leak_count - 1].x > 272 || map->leak[map->leak_count - 1].z > 144);
    for (uint32_t i = 1; i < map->leak_count; i++) {
        const CirPoint start = cir_point(map->leak[i - 1]);
        const CirPoint step = cir_point_sub(cir_point(map->leak[i]), start);
        for (int part = 0; part < 100; part++) {
            const CirPoint point = cir_point_add_scaled(start, step, (part + 0.5) / 100);
            assert_int_not_equal(leaf_at(map, point)->cluster, CIR_BSP_NONE);
        }
    }

    assert_int_not_equal(leaf(scene, -2000, 9, 9)->cluster, CIR_BSP_NONE);
    assert_probing_is_clean(probe_map(map, &scene->sets[0], false, 300));
    scene_destroy(scene);
}

CIR_TEST(a_slit_leaks_only_if_it_is_wider_than_rounding)
{
    Scene *scene = create_room();
    CirMapPlane *top = &scene->sets[0].brushes[1].sides[5].plane;
    top->distance = 128 - 0.05;
    assert_int_equal(scene_build(scene)->leak_count, 0);
    assert_int_not_equal(leaf(scene, 100, 64, 127.98)->cluster, CIR_BSP_NONE);
    assert_int_equal(leaf(scene, 300, 64, 64)->cluster, CIR_BSP_NONE);

    top->distance = 128 - 0.25;
    assert_int_not_equal(scene_build(scene)->leak_count, 0);
    scene_destroy(scene);
}

// The walls meet only at their edges, and each is a hair out of true, so the films between their
// planes have the inside on one side here, and the outside on the other there.
CIR_TEST(walls_that_barely_miss_at_their_edges_seal)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        Scene *scene = scene_create(1);
        CirRandom random = {seed};
        scene_entity(scene, AT(64, 64, 64));
        for (int wall = 0; wall < 6; wall++) {
            CirBounds box = BOX(0, 0, 0, 128, 128, 128);
            box.min.raw[wall / 2] = wall % 2 == 0 ? -16 : 128;
            box.max.raw[wall / 2] = box.min.raw[wall / 2] + 16;
            CirMapBrush *brush = scene_box(scene, box, STONE);
            for (uint32_t i = 0; i < brush->side_count; i++) {
                brush->sides[i].plane.distance += random_between(&random, -0.03, 0.03);
            }
        }

        assert_int_equal(scene_build(scene)->leak_count, 0);
        assert_int_equal(leaf(scene, -40, 60, 60)->cluster, CIR_BSP_NONE);
        assert_int_not_equal(leaf(scene, 1, 1, 1)->cluster, CIR_BSP_NONE);
        assert_int_equal(scene->map.area_count, 1);
        assert_true(scene_area(scene, STONE) > 6 * 127.8 * 127.8);
        scene_destroy(scene);
    }
}

CIR_TEST(a_film_across_a_hole_does_not_plug_it)
{
    Scene *scene = create_room();
    scene->sets[0].brushes[1].sides[5].plane.distance = 64;
    scene_box(scene, BOX(200, -16, -16, 200.05f, 144, 144), HINT);
    assert_int_not_equal(scene_build(scene)->leak_count, 0);
    scene_destroy(scene);
}

CIR_TEST(with_no_entity_in_the_open_nothing_is_filled)
{
    Scene *scene = scene_create(1);
    scene_room(scene, ROOM, STONE);
    scene_entity(scene, AT(-8, 64, 64));
    const CirMapImport *map = scene_build(scene);

    assert_int_equal(map->leak_count, 0);
    assert_int_equal(map->models[0].surface_count, 12);
    assert_probing_is_clean(probe_map(map, &scene->sets[0], false, 200));
    scene_destroy(scene);
}

CIR_TEST(an_empty_world_is_one_leaf)
{
    Scene *scene = scene_create(1);
    scene_entity(scene, AT(0, 0, 0));
    const CirMapImport *map = scene_build(scene);
    assert_int_equal(map->leaf_count, 1);
    assert_int_equal(map->node_count + map->cluster_count + map->leak_count, 0);
    scene_destroy(scene);
}

CIR_TEST(a_hint_splits_along_its_hint_side_alone)
{
    Scene *scene = create_room();
    CirMapBrush *hint = scene_box(scene, BOX(100, 0, 0, 140, 128, 128), HINT);
    for (uint32_t i = 1; i < hint->side_count; i++) {
        hint->sides[i].material = SKIP;
    }

    const CirMapImport *map = scene_build(scene);
    assert_int_equal(map->portal_count, 1);
    assert_near(map->portals[0].points[0].x, 100, 0);
    assert_int_equal(map->models[0].surface_count, 6);
    assert_int_equal(map->models[0].solid_count, 6);
    scene_destroy(scene);
}

CIR_TEST(an_area_portal_in_a_doorway_parts_two_areas)
{
    Scene *scene = create_room();
    add_partition(scene);
    scene_box(scene, BOX(124, 40, 0, 132, 64, 100), AREA_PORTAL);
    scene_box(scene, BOX(124, 64, 0, 132, 80, 96), AREA_PORTAL);
    const CirMapImport *map = scene_build(scene);

    assert_int_equal(scene->diagnostics.kept_count, 0);
    assert_int_equal(map->area_count, 2);
    assert_int_equal(map->area_portal_count, 1);
    const CirBspAreaPortal *portal = &map->area_portals[0];
    assert_memory_equal(&portal->bounds, &BOX(124, 48, 0, 132, 80, 96), sizeof(CirBounds));
    assert_int_equal(portal->front_area + portal->back_area, 1);
    assert_int_equal(leaf(scene, 122, 64, 9)->area + leaf(scene, 200, 9, 9)->area, 1);
    assert_int_equal(leaf(scene, 128, 60, 9)->area, CIR_BSP_NONE);
    assert_int_not_equal(leaf(scene, 128, 60, 9)->cluster, CIR_BSP_NONE);
    scene_destroy(scene);
}

CIR_TEST(an_area_portal_that_leaves_a_gap_is_a_warning)
{
    Scene *scene = create_room();
    add_partition(scene);
    const uint32_t line = scene_box(scene, BOX(124, 48, 0, 132, 80, 90), AREA_PORTAL)->place.line;
    const CirMapImport *map = scene_build(scene);

    assert_int_equal(scene->diagnostics.kept_count, 1);
    assert_true(scene->diagnostics.kept[0].is_warning);
    assert_int_equal(scene->diagnostics.kept[0].place.line, line);
    assert_int_equal(map->area_count, 1);
    assert_int_equal(map->area_portal_count, 0);
    scene_destroy(scene);
}

static uint32_t depth_of(const CirMapImport *map, uint32_t child)
{
    if ((child & CIR_BSP_LEAF) != 0) {
        return 0;
    }
    const uint32_t front = depth_of(map, map->nodes[child].front);
    const uint32_t back = depth_of(map, map->nodes[child].back);
    return 1 + CIR_MAX(front, back);
}

// Each wall has all the others in front, so their planes alone give a level for each.
CIR_TEST(a_round_hall_makes_a_tree_much_shallower_than_it_has_walls)
{
    Scene *scene = scene_create(1);
    scene_entity(scene, AT(0, 0, 64));
    scene_box(scene, BOX(-5000, -5000, -16, 5000, 5000, 0), STONE);
    scene_box(scene, BOX(-5000, -5000, 128, 5000, 5000, 144), STONE);
    for (int i = 0; i < 500; i++) {
        const double angle = i * 2 * (double)CIR_PI / 500;
        const CirPoint out = {{cos(angle), sin(angle), 0}};
        const CirPoint next = {{-out.y, out.x, 0}};
        const CirPoint middle = cir_point_scale(out, 4000);
        CirMapBrush *wall = scene_box(scene, BOX(-5000, -5000, 0, 5000, 5000, 128), STONE);
        scene_cut(wall, cir_point_scale(out, -1), middle);
        scene_cut(wall, out, cir_point_scale(out, 4016));
        scene_cut(wall, next, cir_point_add_scaled(middle, next, 30));
        scene_cut(wall, cir_point_scale(next, -1), cir_point_add_scaled(middle, next, -30));
    }

    const CirMapImport *map = scene_build(scene);
    assert_int_equal(map->leak_count, 0);
    assert_in_range(depth_of(map, 0), 1, 250);
    assert_probing_is_clean(probe_map(map, &scene->sets[0], true, 50));
    scene_destroy(scene);
}

CIR_TEST(running_out_of_memory_anywhere_is_one_error)
{
    Scene *scene = create_room();
    add_partition(scene);
    scene_box(scene, BOX(124, 48, 0, 132, 80, 96), AREA_PORTAL);
    scene_box(scene, BOX(8, 8, 0, 24, 24, 16), TRIM)->smooth_angle = 100;

    for (int leaks = 0; leaks < 2; leaks++) {
        const size_t before = scene->heap.allocation_count;
        scene_build(scene);
        const size_t count = scene->heap.allocation_count - before;

        for (size_t nth = 1; nth <= count; nth++) {
            scene->heap.fail_at = scene->heap.allocation_count + nth;
            assert_false(scene_try_build(scene));
            assert_int_equal(scene->diagnostics.sink.error_count, 1);
            assert_int_equal(scene->diagnostics.kept[0].code, CIR_ERROR_MEMORY);
        }
        scene_entity(scene, AT(-100, 0, 0));
    }
    scene_destroy(scene);
}

int tree_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sealed_room_keeps_only_what_its_inside_sees),
        cmocka_unit_test(only_structural_brushes_divide_and_seal),
        cmocka_unit_test(a_portal_is_counter_clockwise_from_its_front_cluster),
        cmocka_unit_test(a_leak_leads_from_the_nearest_entity_through_the_hole),
        cmocka_unit_test(a_slit_leaks_only_if_it_is_wider_than_rounding),
        cmocka_unit_test(walls_that_barely_miss_at_their_edges_seal),
        cmocka_unit_test(a_film_across_a_hole_does_not_plug_it),
        cmocka_unit_test(with_no_entity_in_the_open_nothing_is_filled),
        cmocka_unit_test(an_empty_world_is_one_leaf),
        cmocka_unit_test(a_hint_splits_along_its_hint_side_alone),
        cmocka_unit_test(an_area_portal_in_a_doorway_parts_two_areas),
        cmocka_unit_test(an_area_portal_that_leaves_a_gap_is_a_warning),
        cmocka_unit_test(a_round_hall_makes_a_tree_much_shallower_than_it_has_walls),
        cmocka_unit_test(running_out_of_memory_anywhere_is_one_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
