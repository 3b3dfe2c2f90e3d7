#include "compile/map/brushes/mesh.h"

#include "base/map.h"

#include <string.h>

// The grid's cells are 2 units wide, so 21 bits number them along each axis. They are set off from
// the editor's grid, so that few searches need more than one.
#define CELL_SIZE 2.0
#define CELL_OFFSET (CIR_MAP_REACH + 4.3)

typedef struct Welder {
    CirWorkspace *work;
    CirFaceMesh *mesh;
    double tolerance;
    CirMap last_in_cell;
    CirIndexList earlier_in_cell; // For each point.
} Welder;

static uint64_t cell_along(double coordinate)
{
    return (uint64_t)((coordinate + CELL_OFFSET) / CELL_SIZE);
}

static uint64_t cell_key(uint64_t x, uint64_t y, uint64_t z)
{
    return x << 42 | y << 21 | z;
}

static uint32_t last_in_cell(const Welder *welder, uint64_t key)
{
    const CirMapValue *last = cir_map_find(&welder->last_in_cell, key);
    return last == NULL ? CIR_BSP_NONE : (uint32_t)last->number;
}

static uint32_t find_nearest(const Welder *welder, CirPoint point)
{
    const CirExtent around = cir_extent_grow((CirExtent){point, point}, welder->tolerance);
    uint32_t nearest = CIR_BSP_NONE;
    double least = welder->tolerance;

    for (uint64_t x = cell_along(around.min.x); x <= cell_along(around.max.x); x++) {
        for (uint64_t y = cell_along(around.min.y); y <= cell_along(around.max.y); y++) {
            for (uint64_t z = cell_along(around.min.z); z <= cell_along(around.max.z); z++) {
                uint32_t other = last_in_cell(welder, cell_key(x, y, z));
                for (; other != CIR_BSP_NONE; other = welder->earlier_in_cell.items[other]) {
                    const CirPoint apart = cir_point_sub(welder->mesh->points.items[other], point);
                    if (cir_point_length(apart) < least) {
                        least = cir_point_length(apart);
                        nearest = other;
                    }
                }
            }
        }
    }
    return nearest;
}

// Rounding in the cuts leaves a zero a little off, which a float would keep.
static CirPoint tidy(CirPoint point)
{
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(point.raw[axis] - round(point.raw[axis])) < CIR_ON_PLANE) {
            point.raw[axis] = round(point.raw[axis]);
        }
    }
    return point;
}

static uint32_t weld(Welder *welder, CirPoint point)
{
    const uint32_t nearest = find_nearest(welder, point);
    if (nearest != CIR_BSP_NONE) {
        return nearest;
    }

    const uint32_t index = welder->mesh->points.count;
    const uint64_t key = cell_key(cell_along(point.x), cell_along(point.y), cell_along(point.z));
    CIR_WORK_ADD(welder->work, welder->mesh->points, tidy(point));
    CIR_WORK_ADD(welder->work, welder->earlier_in_cell, last_in_cell(welder, key));
    if (!welder->work->failed && !cir_map_put(&welder->last_in_cell, key, (CirMapValue){index})) {
        welder->work->failed = true;
    }
    return index;
}

static void renumber(CirIndexList *corners, const uint32_t *new_numbers)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < corners->count; i++) {
        const uint32_t point = new_numbers[corners->items[i]];
        if (count == 0 || point != corners->items[count - 1]) {
            corners->items[count++] = point;
        }
    }

    if (count > 1 && corners->items[0] == corners->items[count - 1]) {
        count--;
    }
    corners->count = count >= 3 ? count : 0;
}

void cir_face_mesh_weld(CirWorkspace *work, CirFaceMesh *mesh, double tolerance)
{
    const CirPoint *old_points = mesh->points.items;
    const uint32_t old_count = mesh->points.count;
    uint32_t *new_numbers = CIR_WORK_NEW(work, uint32_t, old_count);
    if (work->failed) {
        return;
    }
    memset(new_numbers, 0xff, old_count * sizeof *new_numbers);
    mesh->points.untyped = (CirArray){0};

    Welder welder = {work, mesh, tolerance, .last_in_cell = {.heap = work->arena.heap}};
    for (uint32_t i = 0; i < mesh->polygon_count && !work->failed; i++) {
        CirIndexList *corners = &mesh->polygons[i].corners;
        for (uint32_t j = 0; j < corners->count; j++) {
            const uint32_t point = corners->items[j];
            if (new_numbers[point] == CIR_BSP_NONE) {
                new_numbers[point] = weld(&welder, old_points[point]);
            }
        }
        renumber(corners, new_numbers);
    }
    cir_map_free(&welder.last_in_cell);
}
