// Visibility, on grids of cubic cells with a window in some of the walls between them.
#include "compile/map/visibility/sight.h"
#include "map/bsp.h"
#include "support/test.h"
#include "world/random.h"

#include <string.h>

enum {
    SIDE = 8,
    FLOORS = 2,
    CELL_COUNT = SIDE * SIDE * FLOORS,
    ROW_WORDS = CELL_COUNT / 64,
    CELL = 100,
};

static const uint32_t strides[3] = {1, SIDE, SIDE *SIDE};

typedef struct Grid {
    CirBounds windows[CELL_COUNT][3]; // In the far wall along each axis. All zero if there is none.
    CirClusterPortal portals[3 * CELL_COUNT];
    CirVec3 points[12 * CELL_COUNT];
    uint32_t portal_count;
} Grid;

typedef struct Rows {
    uint64_t words[CELL_COUNT][ROW_WORDS];
} Rows;

static uint32_t coordinate(uint32_t cell, uint32_t axis)
{
    return cell / strides[axis] % SIDE;
}

// The corners are within the wall, along the next axis and the one after.
static void add_window(Grid *grid, uint32_t cell, uint32_t axis, CirVec2 low, CirVec2 high)
{
    const CirVec2 corners[] = {low, {{high.x, low.y}}, high, {{low.x, high.y}}};
    CirVec3 *points = &grid->points[(size_t)4 * grid->portal_count];
    for (uint32_t i = 0; i < 4; i++) {
        const float within[] = {CELL, corners[i].x, corners[i].y};
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t along = (axis + k) % 3;
            points[i].raw[along] = (float)(coordinate(cell, along) * CELL) + within[k];
        }
    }

    CirVec4 plane = {{0, 0, 0, points[0].raw[axis]}};
    plane.raw[axis] = 1;
    grid->windows[cell][axis] = (CirBounds){points[0], points[2]};
    grid->portals[grid->portal_count] =
        (CirClusterPortal){plane, cell + strides[axis], cell, 4 * grid->portal_count, 4};
    grid->portal_count++;
}

static float random_below(CirRandom *random, float limit)
{
    return limit * (float)cir_random_up_to(random, 999999) / 1e6f;
}

static void make_maze(Grid *grid, CirRandom *random)
{
    for (uint32_t cell = 0; cell < CELL_COUNT; cell++) {
        for (uint32_t axis = 0; axis < 3; axis++) {
            const bool is_last = coordinate(cell, axis) == (axis == 2 ? FLOORS : SIDE) - 1;
            if (is_last || cir_random_up_to(random, 3) == 0) {
                continue;
            }

            float margins[4];
            for (uint32_t i = 0; i < 4; i++) {
                margins[i] = cir_random_up_to(random, 1) == 0 ? 0 : random_below(random, 42);
            }
            add_window(grid, cell, axis, (CirVec2){{margins[0], margins[1]}},
                       (CirVec2){{CELL - margins[2], CELL - margins[3]}});
        }
    }
}

static Rows work_out(const Grid *grid, uint32_t worker_count, bool is_refined)
{
    CirPortalGraph graph = {.cluster_count = CELL_COUNT};
    CIR_SET_ITEMS(graph.portals, grid->portals, grid->portal_count);
    CIR_SET_ITEMS(graph.points, grid->points, 4 * grid->portal_count);

    CirHeap heap = {0};
    CirArena arena = {.heap = &heap};
    CirError error = {0};
    CirJobs *jobs = cir_jobs_create(&heap, worker_count, &error);
    CirSight sight;
    assert_true(cir_sight_begin(&sight, &graph, &arena, jobs));
    while (is_refined && cir_sight_refine(&sight)) {
    }

    Rows rows = {0};
    cir_sight_write_rows(&sight, (uint64_t *)&rows);
    cir_jobs_destroy(jobs);
    cir_arena_free(&arena);
    return rows;
}

static uint32_t count_pairs(const Rows *rows)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < CELL_COUNT * CELL_COUNT; i++) {
        count += cir_row_has(rows->words[i / CELL_COUNT], i % CELL_COUNT);
    }
    return count;
}

// Moves a point to the next wall, and through it if there is a window there.
static bool advance(const Grid *grid, CirPoint *at, CirPoint direction, uint32_t *cell)
{
    uint32_t axis = 0;
    double nearest = INFINITY;
    for (uint32_t i = 0; i < 3; i++) {
        const double wall = (coordinate(*cell, i) + (direction.raw[i] > 0)) * CELL;
        const double distance = (wall - at->raw[i]) / direction.raw[i];
        axis = distance < nearest ? i : axis;
        nearest = fmin(nearest, distance);
    }
    *at = cir_point_add_scaled(*at, direction, nearest);

    const bool is_forward = direction.raw[axis] > 0;
    if (!is_forward && coordinate(*cell, axis) == 0) {
        return false;
    }
    const CirBounds window = grid->windows[is_forward ? *cell : *cell - strides[axis]][axis];
    for (uint32_t i = 0; i < 3; i++) {
        if (i != axis && (at->raw[i] <= window.min.raw[i] || at->raw[i] >= window.max.raw[i])) {
            return false;
        }
    }
    *cell = is_forward ? *cell + strides[axis] : *cell - strides[axis];
    return true;
}

static Rows trace_rays(const Grid *grid, CirRandom *random)
{
    Rows rows = {0};
    for (uint32_t i = 0; i < 2000 * CELL_COUNT; i++) {
        const uint32_t start = i % CELL_COUNT;
        CirPoint at;
        CirPoint direction;
        for (uint32_t axis = 0; axis < 3; axis++) {
            at.raw[axis] = (double)(coordinate(start, axis) * CELL) + random_below(random, CELL);
            direction.raw[axis] = (random_below(random, 2) - 1.0000001) / (axis == 2 ? 3 : 1);
        }

        uint32_t cell = start;
        do {
            cir_row_add(rows.words[start], cell);
            cir_row_add(rows.words[cell], start);
        } while (advance(grid, &at, direction, &cell));
    }
    return rows;
}

static void assert_holds(const Rows *outer, const Rows *inner)
{
    for (uint32_t i = 0; i < CELL_COUNT; i++) {
        for (uint32_t k = 0; k < ROW_WORDS; k++) {
            assert_int_equal(inner->words[i][k] & ~outer->words[i][k], 0);
        }
    }
}

CIR_TEST(every_stage_holds_all_that_rays_can_reach_and_the_last_holds_little_more)
{
    CirRandom random = {7};
    Grid grid = {0};
    make_maze(&grid, &random);

    const Rows traced = trace_rays(&grid, &random);
    const Rows rough = work_out(&grid, 1, false);
    const Rows full = work_out(&grid, 1, true);
    assert_holds(&rough, &traced);
    assert_holds(&full, &traced);

    assert_true(count_pairs(&full) < count_pairs(&rough));
    assert_true(count_pairs(&full) < 2 * count_pairs(&traced));

    const Rows threaded = work_out(&grid, 3, true);
    assert_memory_equal(&threaded, &full, sizeof full);
}

CIR_TEST(three_windows_show_the_last_room_only_if_they_are_in_line)
{
    // Through 0..20 and then 30..50, a line reaches 40..100 of the third wall.
    for (uint32_t top = 35; top <= 45; top += 10) {
        Grid grid = {0};
        add_window(&grid, 0, 0, (CirVec2){{0, 0}}, (CirVec2){{20, CELL}});
        add_window(&grid, 1, 0, (CirVec2){{30, 0}}, (CirVec2){{50, CELL}});
        add_window(&grid, 2, 0, (CirVec2){{0, 0}}, (CirVec2){{(float)top, CELL}});

        const Rows rows = work_out(&grid, 1, true);
        assert_int_equal(rows.words[0][0], top > 40 ? 0xf : 0x7);
        assert_int_equal(rows.words[1][0], 0xf);
        assert_int_equal(rows.words[4][0], 0x10);
    }
}

CIR_TEST(a_cluster_too_thin_to_measure_is_seen_through)
{
    Grid grid = {0};
    for (uint32_t cell = 0; cell < 4; cell++) {
        add_window(&grid, cell, 0, (CirVec2){{0, 0}}, (CirVec2){{CELL, CELL}});
    }
    grid.portals[2].plane.w = 2 * CELL + 0.001f;
    for (uint32_t i = 8; i < 12; i++) {
        grid.points[i].x = grid.portals[2].plane.w;
    }

    const Rows rows = work_out(&grid, 1, true);
    for (uint32_t cell = 0; cell < 5; cell++) {
        assert_int_equal(rows.words[cell][0], 0x1f);
    }
}

CIR_TEST(a_window_with_too_many_corners_becomes_the_rectangle_around_it)
{
    CirVec3 points[64];
    for (uint32_t i = 0; i < 64; i++) {
        const float angle = (float)i * 6.2831853f / 64;
        points[i] = (CirVec3){{10 * cosf(angle), 20 * sinf(angle), 5}};
    }

    CirWindow window;
    cir_window_make(points, 64, (CirVec3){{0, 0, 1}}, &window);
    assert_int_equal(window.count, 4);
    for (uint32_t i = 0; i < 4; i++) {
        assert_float_equal(fabs(window.points[i].x), 10, 1e-3);
        assert_float_equal(fabs(window.points[i].y), 20, 1e-3);
        assert_float_equal(window.points[i].z, 5, 1e-3);
    }
}

int sight_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_stage_holds_all_that_rays_can_reach_and_the_last_holds_little_more),
        cmocka_unit_test(three_windows_show_the_last_room_only_if_they_are_in_line),
        cmocka_unit_test(a_cluster_too_thin_to_measure_is_seen_through),
        cmocka_unit_test(a_window_with_too_many_corners_becomes_the_rectangle_around_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
