#include "play/props/grid.h"

#include "base/math.h"

#include <cglm/struct.h>
#include <math.h>
#include <string.h>

enum {
    POINTS_IN_A_CELL = 8,
    FEW_POINTS = 32, // One cell serves for these.
};

// Keeps a search from ending early through rounding.
#define REACH_SLACK 1.001

static int32_t cell_along(double offset, double cell_size, uint32_t count)
{
    return (int32_t)fmin(fmax(offset / cell_size, 0), count - 1);
}

static int32_t column_of(const CirGrid *grid, CirVec3 position)
{
    return cell_along(position.x - grid->left, grid->cell_size, grid->columns);
}

static int32_t row_of(const CirGrid *grid, CirVec3 position)
{
    return cell_along(position.z - grid->top, grid->cell_size, grid->rows);
}

static bool is_stray(const CirGrid *grid, CirVec3 position)
{
    const double x = (position.x - grid->left) / grid->cell_size;
    const double z = (position.z - grid->top) / grid->cell_size;
    return x < 0 || x > grid->columns || z < 0 || z > grid->rows;
}

static void link_point(CirGrid *grid, CirGridPoint *points, uint32_t index)
{
    CirGridPoint *point = &points[index];
    point->cell = row_of(grid, point->position) * grid->columns + column_of(grid, point->position);
    point->previous = 0;
    point->next = grid->cells.items[point->cell];
    points[point->next].previous = index;
    grid->cells.items[point->cell] = index;

    const CirBounds bounds = grid->count == 0 ? CIR_BOUNDS_EMPTY : grid->bounds;
    grid->bounds = cir_bounds_add_point(bounds, point->position);
    grid->count++;
}

bool cir_grid_add(CirGrid *grid, CirHeap *heap, CirGridPoint *points, uint32_t index)
{
    if (grid->cells.count == 0) {
        if (!CIR_ARRAY_RESIZE(heap, grid->cells, 1)) {
            return false;
        }
        grid->columns = 1;
        grid->rows = 1;
        grid->cell_size = 1;
    }

    link_point(grid, points, index);
    grid->stray_count += is_stray(grid, points[index].position);
    return true;
}

void cir_grid_remove(CirGrid *grid, CirGridPoint *points, uint32_t index)
{
    const CirGridPoint *point = &points[index];
    if (point->previous == 0) {
        grid->cells.items[point->cell] = point->next;
    } else {
        points[point->previous].next = point->next;
    }
    points[point->next].previous = point->previous;
    grid->count--;
}

void cir_grid_clear(CirGrid *grid)
{
    if (grid->cells.count > 0) {
        memset(grid->cells.items, 0, grid->cells.count * sizeof *grid->cells.items);
    }
    grid->count = 0;
    grid->stray_count = 0;
}

// Empties the grid, and gives the first of its points, which `next` chains together.
static uint32_t take_all(CirGrid *grid, CirGridPoint *points)
{
    uint32_t first = 0;
    for (uint32_t cell = 0; cell < grid->cells.count; cell++) {
        for (uint32_t index = grid->cells.items[cell]; index != 0;) {
            const uint32_t next = points[index].next;
            points[index].next = first;
            first = index;
            index = next;
        }
    }
    cir_grid_clear(grid);
    return first;
}

typedef struct Span {
    double start;
    double length;
} Span;

// What the points would cover if they were spread evenly. Unlike their bounds, it is hardly moved
// by a few that are far away.
static Span span_along(const CirGridPoint *points, uint32_t first, uint32_t count, int axis)
{
    double mean = 0;
    for (uint32_t index = first; index != 0; index = points[index].next) {
        mean += (double)points[index].position.raw[axis] / count;
    }

    double deviation = 0;
    for (uint32_t index = first; index != 0; index = points[index].next) {
        deviation += fabs(points[index].position.raw[axis] - mean) / count;
    }
    return (Span){mean - 2 * deviation, 4 * deviation};
}

// Keeps the old cells if there is no memory for new ones.
static void fit_cells(CirGrid *grid, CirHeap *heap, Span x, Span z, uint32_t point_count)
{
    const double cell_count = (double)point_count / POINTS_IN_A_CELL;
    const double size_in_a_field = sqrt(x.length * z.length / cell_count);
    const double size_in_a_line = fmax(x.length, z.length) / cell_count;
    const double size = fmax(fmax(size_in_a_field, size_in_a_line), 0.01);

    const uint32_t columns = (uint32_t)(x.length / size) + 1;
    const uint32_t rows = (uint32_t)(z.length / size) + 1;
    if (CIR_ARRAY_RESIZE(heap, grid->cells, (size_t)columns * rows)) {
        grid->columns = columns;
        grid->rows = rows;
        grid->left = x.start;
        grid->top = z.start;
        grid->cell_size = size;
    }
}

void cir_grid_tidy(CirGrid *grid, CirHeap *heap, CirGridPoint *points)
{
    const uint32_t count = grid->count;
    const bool is_outgrown = count > 2 * grid->laid_out_count || grid->stray_count > count / 2;
    if (count <= FEW_POINTS || !is_outgrown) {
        return;
    }

    const uint32_t first = take_all(grid, points);
    fit_cells(grid, heap, span_along(points, first, count, 0), span_along(points, first, count, 2),
              count);
    grid->laid_out_count = count;

    for (uint32_t index = first; index != 0;) {
        const uint32_t next = points[index].next;
        link_point(grid, points, index);
        index = next;
    }
}

static void visit_cell(const CirGrid *grid, const CirGridPoint *points, const CirGridSearch *search,
                       int32_t column, int32_t row)
{
    if (column < 0 || column >= (int32_t)grid->columns) {
        return;
    }

    const uint32_t first = grid->cells.items[row * grid->columns + column];
    for (uint32_t index = first; index != 0; index = points[index].next) {
        search->visit(search->data, index);
    }
}

// The cells that are `ring` columns or rows from the one that holds `middle`.
static void visit_ring(const CirGrid *grid, const CirGridPoint *points, const CirGridSearch *search,
                       CirVec3 middle, int32_t ring)
{
    const int32_t middle_column = column_of(grid, middle);
    const int32_t middle_row = row_of(grid, middle);
    const int32_t last_row = CIR_MIN(middle_row + ring, (int32_t)grid->rows - 1);

    for (int32_t row = CIR_MAX(middle_row - ring, 0); row <= last_row; row++) {
        if (row != middle_row - ring && row != middle_row + ring) {
            visit_cell(grid, points, search, middle_column - ring, row);
            visit_cell(grid, points, search, middle_column + ring, row);
            continue;
        }

        const int32_t last_column = CIR_MIN(middle_column + ring, (int32_t)grid->columns - 1);
        for (int32_t column = CIR_MAX(middle_column - ring, 0); column <= last_column; column++) {
            visit_cell(grid, points, search, column, row);
        }
    }
}

void cir_grid_search(const CirGrid *grid, const CirGridPoint *points, const CirGridSearch *search)
{
    if (grid->count == 0) {
        return;
    }

    // The way from the centre to a point turns by at most a right angle at the nearest place in
    // the bounds, so Pythagoras gives the least that its length can be.
    const CirVec3 middle =
        glms_vec3_minv(glms_vec3_maxv(search->center, grid->bounds.min), grid->bounds.max);
    const double gap = glms_vec3_distance(search->center, middle);

    const int32_t ring_count = (int32_t)CIR_MAX(grid->columns, grid->rows);
    for (int32_t ring = 0; ring < ring_count; ring++) {
        const double across = CIR_MAX(ring - 1, 0) * grid->cell_size;
        if (sqrt(gap * gap + across * across) > *search->reach * REACH_SLACK) {
            return;
        }
        visit_ring(grid, points, search, middle, ring);
    }
}
