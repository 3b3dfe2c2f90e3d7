// Cuts Bezier patches into a grid of triangles, as finely as each span's curve needs.
//
// Every curve is halved some number of times. The vertices on a border fall back to those that the
// border's own three control points call for, so a neighbour, which has the same three, has the
// same vertices there, however finely either is cut inside.
#include "compile/map/brushes/brushes.h"

#include "physics/geometry/point.h"

// In map units: how far the triangles may stray from the curve.
#define TOLERANCE 1.5

enum {
    ROWS,
    COLUMNS,
    MAX_STEPS = 32,  // In a span.
    MAX_LINES = 512, // Above this, each span is cut less finely.
};

// A line of the grid: `step` of the `steps` along the span that starts at control point `first`.
typedef struct Line {
    uint32_t first;
    uint32_t step;
    uint32_t steps;
} Line;

typedef struct Grid {
    const CirMapPatch *patch;
    uint32_t sizes[2]; // In control points.
    Line *lines[2];
    uint32_t line_counts[2];
    CirMapSurface *surface;
} Grid;

// The control point that is `along` in one direction, and `across` in the other.
static CirPoint control(const Grid *grid, int direction, uint32_t along, uint32_t across)
{
    const uint32_t row = direction == ROWS ? along : across;
    const uint32_t column = direction == ROWS ? across : along;
    return cir_point(grid->patch->controls[row * grid->patch->columns + column].position);
}

// Halving the steps leaves a quarter of the error.
static uint32_t steps_for(double error)
{
    uint32_t steps = 1;
    while (steps < MAX_STEPS && error > TOLERANCE * steps * steps) {
        steps *= 2;
    }
    return steps;
}

static uint32_t curve_steps(const Grid *grid, int direction, uint32_t first, uint32_t across)
{
    const CirPoint start = control(grid, direction, first, across);
    const CirPoint end = control(grid, direction, first + 2, across);
    const CirPoint middle = control(grid, direction, first + 1, across);
    const CirPoint bend = cir_point_add_scaled(cir_point_add(start, end), middle, -2);
    const double error = cir_point_length(bend) / 4;

    // However small a pipe is, it should not come out square.
    const bool is_sharp = error > cir_point_length(cir_point_sub(end, start)) / 8;
    return CIR_MAX(steps_for(error), is_sharp ? 2u : 1u);
}

// A saddle is curved although its rows and columns are straight.
static uint32_t twist_steps(const Grid *grid, int direction, uint32_t first, uint32_t across)
{
    const CirPoint corner = control(grid, direction, first, across);
    const CirPoint along = cir_point_sub(control(grid, direction, first + 2, across), corner);
    const CirPoint aside = cir_point_sub(control(grid, direction, first, across + 2), corner);
    const CirPoint far = cir_point_sub(control(grid, direction, first + 2, across + 2), corner);
    return steps_for(fabs(cir_point_dot(far, cir_point_unit(cir_point_cross(along, aside)))) / 4);
}

static uint32_t span_steps(const Grid *grid, int direction, uint32_t first)
{
    const uint32_t width = grid->sizes[1 - direction];
    uint32_t steps = 1;
    for (uint32_t across = 0; across < width; across++) {
        steps = CIR_MAX(steps, curve_steps(grid, direction, first, across));
        if (across % 2 == 0 && across + 2 < width) {
            steps = CIR_MAX(steps, twist_steps(grid, direction, first, across));
        }
    }

    while (steps > 1 && steps * (grid->sizes[direction] / 2) > MAX_LINES) {
        steps /= 2;
    }
    return steps;
}

static bool plan_lines(CirArena *arena, Grid *grid, int direction)
{
    const uint32_t span_count = grid->sizes[direction] / 2;
    uint32_t line_count = 1;
    for (uint32_t span = 0; span < span_count; span++) {
        line_count += span_steps(grid, direction, 2 * span);
    }

    Line *lines = CIR_ARENA_NEW(arena, Line, line_count);
    if (lines == NULL) {
        return false;
    }

    uint32_t count = 0;
    for (uint32_t span = 0; span < span_count; span++) {
        const uint32_t steps = span_steps(grid, direction, 2 * span);
        for (uint32_t step = span == 0 ? 0 : 1; step <= steps; step++) {
            lines[count++] = (Line){2 * span, step, steps};
        }
    }
    grid->lines[direction] = lines;
    grid->line_counts[direction] = count;
    return true;
}

// From 0 to 1 along the span, for the vertex on the given lines.
static double share_at(const Grid *grid, int direction, const uint32_t indices[2])
{
    const Line line = grid->lines[direction][indices[direction]];
    const double share = (double)line.step / line.steps;

    const int other = 1 - direction;
    if (indices[other] != 0 && indices[other] != grid->line_counts[other] - 1) {
        return share;
    }
    const uint32_t border = indices[other] == 0 ? 0 : grid->sizes[other] - 1;
    const uint32_t steps = curve_steps(grid, direction, line.first, border);
    return round(share * steps) / steps;
}

static double weight(double share, int index)
{
    const double weights[3] = {(1 - share) * (1 - share), 2 * share * (1 - share), share * share};
    return weights[index];
}

static double slope(double share, int index)
{
    const double slopes[3] = {2 * share - 2, 2 - 4 * share, 2 * share};
    return slopes[index];
}

// Taken a little inside the span, where a patch that narrows to a point still has a direction.
static CirPoint shape_normal(const Grid *grid, const uint32_t firsts[2], const double shares[2])
{
    const double row_share = 0.5 + (shares[ROWS] - 0.5) * 0.9999;
    const double column_share = 0.5 + (shares[COLUMNS] - 0.5) * 0.9999;

    CirPoint down = {0};
    CirPoint across = {0};
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            const CirPoint point = control(grid, ROWS, firsts[ROWS] + i, firsts[COLUMNS] + j);
            down = cir_point_add_scaled(down, point, slope(row_share, i) * weight(column_share, j));
            across =
                cir_point_add_scaled(across, point, weight(row_share, i) * slope(column_share, j));
        }
    }
    return cir_point_unit(cir_point_cross(down, across));
}

// Where spans meet, the mean of their normals.
static CirPoint smooth_normal(const Grid *grid, const uint32_t firsts[2], const double shares[2])
{
    CirPoint sum = {0};
    for (int down = 0; down < 2; down++) {
        for (int across = 0; across < 2; across++) {
            const int moves[2] = {down, across};
            uint32_t next_firsts[2] = {firsts[0], firsts[1]};
            double next_shares[2] = {shares[0], shares[1]};
            for (int i = 0; i < 2; i++) {
                if (moves[i] == 1 && shares[i] == 1 && firsts[i] + 3 < grid->sizes[i]) {
                    next_firsts[i] += 2;
                    next_shares[i] = 0;
                }
            }
            sum = cir_point_add(sum, shape_normal(grid, next_firsts, next_shares));
        }
    }
    return cir_point_length(sum) > 1e-6 ? cir_point_unit(sum) : (CirPoint){{0, 0, 1}};
}

static void add_weighted(float *sum, const float *values, int count, double factor)
{
    for (int i = 0; i < count; i++) {
        sum[i] += (float)(values[i] * factor);
    }
}

// Weights are small powers of two apart, so a border's position is exact in doubles, and the same
// from whichever end a neighbour sums it.
static CirMapVertex blend(const Grid *grid, const uint32_t firsts[2], const double shares[2])
{
    CirMapVertex vertex = {0};
    CirPoint position = {0};
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            const uint32_t index = (firsts[ROWS] + i) * grid->patch->columns + firsts[COLUMNS] + j;
            const CirMapVertex *point = &grid->patch->controls[index];
            const double factor = weight(shares[ROWS], i) * weight(shares[COLUMNS], j);
            position = cir_point_add_scaled(position, cir_point(point->position), factor);
            add_weighted(vertex.normal.raw, point->normal.raw, 3, factor);
            add_weighted(vertex.uv.raw, point->uv.raw, 2, factor);
            add_weighted(vertex.light_uv.raw, point->light_uv.raw, 2, factor);
            add_weighted(vertex.color.raw, point->color.raw, 4, factor);
        }
    }
    vertex.position = cir_point_round(position);
    return vertex;
}

// The distance of each line from the first, by the longest way across the patch.
static void unroll(const Grid *grid, int direction)
{
    const uint32_t columns = grid->line_counts[COLUMNS];
    const uint32_t stride = direction == ROWS ? columns : 1;
    const uint32_t other_stride = direction == ROWS ? 1 : columns;
    CirMapVertex *vertices = grid->surface->vertices;

    double distance = 0;
    for (uint32_t i = 0; i < grid->line_counts[direction]; i++) {
        double longest = 0;
        for (uint32_t j = 0; i > 0 && j < grid->line_counts[1 - direction]; j++) {
            const CirMapVertex *vertex = &vertices[i * stride + j * other_stride];
            const CirPoint step =
                cir_point_sub(cir_point(vertex->position), cir_point((vertex - stride)->position));
            longest = CIR_MAX(longest, cir_point_length(step));
        }

        distance += longest;
        for (uint32_t j = 0; j < grid->line_counts[1 - direction]; j++) {
            vertices[i * stride + j * other_stride].light_uv.raw[direction] = (float)distance;
        }
    }
}

// The index of the vertex that stands for a crossing of lines: on a border, that of the line to
// which it falls back.
static uint32_t vertex_at(const Grid *grid, uint32_t row, uint32_t column)
{
    const uint32_t indices[2] = {row, column};
    uint32_t moved[2];
    for (int direction = 0; direction < 2; direction++) {
        const Line line = grid->lines[direction][indices[direction]];
        const uint32_t step = (uint32_t)(share_at(grid, direction, indices) * line.steps);
        moved[direction] = indices[direction] - line.step + step;
    }
    return moved[ROWS] * grid->line_counts[COLUMNS] + moved[COLUMNS];
}

// Gives how well the control points' own normals, if they have any, agree with the shape's.
static double fill_vertices(const Grid *grid)
{
    double agreement = 0;
    for (uint32_t i = 0; i < grid->surface->vertex_count; i++) {
        const Line row = grid->lines[ROWS][i / grid->line_counts[COLUMNS]];
        const Line column = grid->lines[COLUMNS][i % grid->line_counts[COLUMNS]];
        const uint32_t firsts[2] = {row.first, column.first};
        const double shares[2] = {(double)row.step / row.steps, (double)column.step / column.steps};

        CirMapVertex vertex = blend(grid, firsts, shares);
        const CirPoint given = cir_point_unit(cir_point(vertex.normal));
        const CirPoint found = smooth_normal(grid, firsts, shares);
        agreement += cir_point_dot(given, found);
        vertex.normal = cir_point_round(cir_point_length(given) > 0 ? given : found);
        grid->surface->vertices[i] = vertex;
    }
    return agreement;
}

static void add_triangle(CirMapSurface *surface, uint32_t first, uint32_t second, uint32_t third)
{
    const CirPoint corners[3] = {cir_point(surface->vertices[first].position),
                                 cir_point(surface->vertices[second].position),
                                 cir_point(surface->vertices[third].position)};
    if (cir_point_length(cir_triangle_normal(corners)) > 0) {
        surface->indices[surface->index_count++] = first;
        surface->indices[surface->index_count++] = second;
        surface->indices[surface->index_count++] = third;
    }
}

static void fill_triangles(const Grid *grid, bool is_reversed)
{
    for (uint32_t row = 0; row + 1 < grid->line_counts[ROWS]; row++) {
        for (uint32_t column = 0; column + 1 < grid->line_counts[COLUMNS]; column++) {
            const uint32_t near = vertex_at(grid, row, column);
            const uint32_t far = vertex_at(grid, row + 1, column + 1);
            const uint32_t down = vertex_at(grid, row + 1, column);
            const uint32_t across = vertex_at(grid, row, column + 1);
            add_triangle(grid->surface, near, is_reversed ? across : down, far);
            add_triangle(grid->surface, near, far, is_reversed ? down : across);
        }
    }
}

static bool count_vertices(CirMapImport *map, const CirMapPatch *patch, uint32_t count)
{
    const CirPosition position = {map->job->path, patch->place};
    map->patch_vertex_count += count;
    return map->patch_vertex_count <= CIR_MAP_MAX_PATCH_VERTICES ||
           cir_report(map->job->diagnostics, CIR_ERROR_LIMIT, position,
                      "the map's patches come to more than %d vertices; use fewer or flatter ones",
                      CIR_MAP_MAX_PATCH_VERTICES);
}

bool cir_map_tessellate_patch(CirMapImport *map, const CirMapPatch *patch, CirMapSurface *surface)
{
    CirArena *arena = map->job->arena;
    Grid grid = {patch, {patch->rows, patch->columns}, .surface = surface};
    if (!plan_lines(arena, &grid, ROWS) || !plan_lines(arena, &grid, COLUMNS)) {
        return cir_report_memory(map->job->diagnostics);
    }

    surface->material = patch->material;
    surface->is_curved = true;
    surface->vertex_count = grid.line_counts[ROWS] * grid.line_counts[COLUMNS];
    if (!count_vertices(map, patch, surface->vertex_count)) {
        return false;
    }

    surface->vertices = CIR_ARENA_NEW(arena, CirMapVertex, surface->vertex_count);
    surface->index_count = 0;
    surface->indices = CIR_ARENA_NEW(arena, uint32_t, 6 * (size_t)surface->vertex_count);
    if (surface->vertices == NULL || surface->indices == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    const double agreement = fill_vertices(&grid);
    fill_triangles(&grid, agreement < 0);
    if (!map->has_own_light) {
        unroll(&grid, ROWS);
        unroll(&grid, COLUMNS);
    }
    return true;
}
