// Seeded heaps of brushes: on a grid, where much coincides; anywhere; and a hair off a grid.
#include "base/name.h"
#include "measure.h"
#include "scene.h"

#include <stdlib.h>

enum {
    CELLS = 8,
    CELL = 32,
    SIDE = CELLS * CELL,
};

static uint32_t seed_count(void)
{
    return getenv("CIRRATE_TEST_LONG") != NULL ? 60 : 4;
}

static CirBounds grid_box(CirRandom *random)
{
    CirBounds box;
    for (int axis = 0; axis < 3; axis++) {
        const uint64_t start = cir_random_next(random) % (CELLS - 2);
        box.min.raw[axis] = (float)(start * CELL);
        box.max.raw[axis] = (float)((start + 1 + cir_random_next(random) % 3) * CELL);
    }
    return box;
}

// Cuts the box on a slant. `roughness` is how far off the grid its planes may then be.
static void add_rock(Scene *scene, CirRandom *random, CirPoint offset, double roughness)
{
    static const Stuff stuffs[] = {STONE, STONE, WOOD, TRIM};
    const CirBounds box = grid_box(random);
    CirMapBrush *rock = scene_box(scene, box, stuffs[cir_random_next(random) % CIR_COUNT(stuffs)]);

    const CirPoint middle =
        cir_point_scale(cir_point_add(cir_point(box.min), cir_point(box.max)), 0.5);
    CirPoint slant = {.z = 1};
    slant.x = (double)(cir_random_next(random) % 5) - 2;
    slant.y = (double)(cir_random_next(random) % 3) - 1;
    scene_cut(rock, slant, cir_point_add(middle, (CirPoint){.z = CELL / 4.0}));

    for (uint32_t i = 0; i < rock->side_count; i++) {
        CirMapPlane *plane = &rock->sides[i].plane;
        CirPoint normal = {{plane->normal[0], plane->normal[1], plane->normal[2]}};
        const double reach = plane->distance - cir_point_dot(normal, middle);
        for (int axis = 0; axis < 3; axis++) {
            normal.raw[axis] += random_between(random, -roughness, roughness) / SIDE;
        }
        normal = cir_point_unit(normal);
        const double distance = cir_point_dot(normal, cir_point_add(middle, offset)) + reach;
        *plane = (CirMapPlane){{normal.x, normal.y, normal.z},
                               distance + random_between(random, -roughness, roughness) / 8};
    }
}

// A sealed room, with its entity above the rocks.
static Scene *create_quarry(uint32_t seed, uint32_t workers, uint32_t rock_count, float offset,
                            double roughness)
{
    Scene *scene = scene_create(workers);
    CirRandom random = {seed};
    const float far = offset + SIDE;
    scene_room(scene, BOX(offset, offset, offset, far, far, far + 128), STONE);
    scene_entity(scene, AT(offset + 100, offset + 100, far + 120));
    for (uint32_t i = 0; i < rock_count; i++) {
        add_rock(scene, &random, (CirPoint){{offset, offset, offset}}, roughness);
    }
    scene_build(scene);
    return scene;
}

static void check_quarries(float offset, double roughness)
{
    for (uint32_t seed = 0; seed < seed_count(); seed++) {
        Scene *scene = create_quarry(seed, 1, 24, offset, roughness);
        const CirMapImport *map = &scene->map;
        const CirMapModel *world = &map->models[0];
        assert_int_equal(scene->diagnostics.kept_count, 0);
        assert_int_equal(map->leak_count, 0);
        assert_int_equal(measure_skin(map, CIR_CONTENTS_SOLID).open_edges, 0);
        assert_int_equal(
            measure_surfaces(&scene->heap, world->surfaces, world->surface_count).open_edges, 0);
        assert_probing_is_clean(probe_map(map, &scene->sets[0], true, 200));
        scene_destroy(scene);
    }
}

CIR_TEST(rocks_on_a_grid_leave_no_crack)
{
    check_quarries(0, 0);
}

CIR_TEST(rocks_at_any_angle_leave_no_crack)
{
    check_quarries(0, 60);
}

CIR_TEST(rocks_that_an_editor_has_rounded_leave_no_crack)
{
    check_quarries(0, 0.01);
}

CIR_TEST(rocks_just_too_far_off_the_grid_to_snap_leave_no_crack)
{
    check_quarries(0, 0.2);
}

CIR_TEST(rocks_far_from_the_origin_leave_no_crack)
{
    check_quarries(60000, 0);
}

static bool is_taken(bool cells[CELLS][CELLS][CELLS], int x, int y, int z)
{
    return CIR_MIN(x, CIR_MIN(y, z)) >= 0 && CIR_MAX(x, CIR_MAX(y, z)) < CELLS && cells[x][y][z];
}

static void take_cells(bool cells[CELLS][CELLS][CELLS], CirBounds box)
{
    for (int x = (int)box.min.x / CELL; x < (int)box.max.x / CELL; x++) {
        for (int y = (int)box.min.y / CELL; y < (int)box.max.y / CELL; y++) {
            for (int z = (int)box.min.z / CELL; z < (int)box.max.z / CELL; z++) {
                cells[x][y][z] = true;
            }
        }
    }
}

CIR_TEST(boxes_have_the_area_and_volume_of_the_cells_that_they_take)
{
    for (uint32_t seed = 0; seed < seed_count(); seed++) {
        Scene *scene = scene_create(1);
        CirRandom random = {seed};
        bool cells[CELLS][CELLS][CELLS] = {0};
        for (int i = 0; i < 40; i++) {
            const CirBounds box = grid_box(&random);
            scene_box(scene, box, i % 2 == 0 ? STONE : WOOD);
            take_cells(cells, box);
        }

        double volume = 0;
        double area = 0;
        for (int i = 0; i < CELLS * CELLS * CELLS; i++) {
            const int x = i % CELLS;
            const int y = i / CELLS % CELLS;
            const int z = i / CELLS / CELLS;
            for (int step = -1; cells[x][y][z] && step <= 1; step += 2) {
                volume += CELL * CELL * CELL / 2.0;
                area += CELL * CELL *
                        (!is_taken(cells, x + step, y, z) + !is_taken(cells, x, y + step, z) +
                         !is_taken(cells, x, y, z + step));
            }
        }

        const Measures skin = measure_skin(scene_build(scene), CIR_CONTENTS_SOLID);
        assert_int_equal(skin.open_edges, 0);
        assert_true(skin.least_height > 1);
        assert_near(skin.volume, volume, 1e-3);
        assert_near(skin.area, area, 1e-3);
        assert_near(scene_area(scene, STONE) + scene_area(scene, WOOD), area, 1e-3);
        assert_probing_is_clean(probe_map(&scene->map, &scene->sets[0], false, 200));
        scene_destroy(scene);
    }
}

static uint64_t hash_map(const CirMapImport *map)
{
    uint64_t hash = cir_hash(map->nodes, map->node_count * sizeof *map->nodes);
    hash = cir_hash_more(hash, map->leaves, map->leaf_count * sizeof *map->leaves);
    hash = cir_hash_more(hash, map->marks, map->mark_count * sizeof *map->marks);
    for (uint32_t i = 0; i < map->portal_count; i++) {
        const CirMapPortal *portal = &map->portals[i];
        hash = cir_hash_more(hash, portal->points, portal->point_count * sizeof *portal->points);
    }
    for (uint32_t i = 0; i < map->models[0].surface_count; i++) {
        const CirMapSurface *surface = &map->models[0].surfaces[i];
        hash = cir_hash_more(hash, surface->vertices, surface->vertex_count * sizeof(CirMapVertex));
        hash = cir_hash_more(hash, surface->indices, surface->index_count * sizeof(uint32_t));
    }
    return hash;
}

CIR_TEST(any_number_of_workers_builds_the_same_map)
{
    Scene *alone = create_quarry(1, 1, 80, 0, 60);
    Scene *together = create_quarry(1, 5, 80, 0, 60);
    assert_true(alone->map.node_count > 500);
    assert_int_equal(hash_map(&alone->map), hash_map(&together->map));
    scene_destroy(alone);
    scene_destroy(together);
}

int random_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rocks_on_a_grid_leave_no_crack),
        cmocka_unit_test(rocks_at_any_angle_leave_no_crack),
        cmocka_unit_test(rocks_that_an_editor_has_rounded_leave_no_crack),
        cmocka_unit_test(rocks_just_too_far_off_the_grid_to_snap_leave_no_crack),
        cmocka_unit_test(rocks_far_from_the_origin_leave_no_crack),
        cmocka_unit_test(boxes_have_the_area_and_volume_of_the_cells_that_they_take),
        cmocka_unit_test(any_number_of_workers_builds_the_same_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
