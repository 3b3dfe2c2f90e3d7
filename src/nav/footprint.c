// Where a volume lies on a mesh: its tiles, its outline from above, and the voxels under that.
#include "nav/volume.h"

#include "base/math.h"

#include <cglm/struct.h>
#include <math.h>

enum {
    // A tile's polygons depend on the voxels just over its sides.
    NEIGHBOUR_CELLS = 2,
    RIM_POINTS = CIR_NAV_MAX_OUTLINE / 2,
};

static CirBounds bounds_of(const CirNavVolume *volume)
{
    CirVec3 half = {{0, 0, 0}};
    for (int axis = 0; axis < 3; axis++) {
        half = glms_vec3_add(half, glms_vec3_abs(volume->axes[axis]));
    }
    return (CirBounds){glms_vec3_sub(volume->center, half), glms_vec3_add(volume->center, half)};
}

// How far beyond its outline it holds. Half a cell covers a voxel whose middle is just outside.
static float margin_of(const CirNavVolume *volume, const CirNavGrid *grid)
{
    const CirNavSettings *settings = &grid->settings;
    return volume->role == CIR_NAV_OBSTACLE ? settings->radius + settings->cell_size / 2 : 0;
}

CirNavTileRange cir_nav_volume_tiles(const CirNavVolume *volume, const CirNavGrid *grid)
{
    if (volume->role == CIR_NAV_LINK) {
        return (CirNavTileRange){0};
    }

    const float margin = margin_of(volume, grid) + NEIGHBOUR_CELLS * grid->settings.cell_size;
    return cir_nav_grid_range(grid, bounds_of(volume), margin);
}

// In the plane of the volume's first and last axes.
static CirVec2 rim_point(const CirNavVolume *volume, uint32_t index)
{
    if (volume->shape == CIR_NAV_BOX) {
        return (CirVec2){{index % 2 == 0 ? -1.0f : 1.0f, index < 2 ? -1.0f : 1.0f}};
    }

    const float angle = 2 * CIR_PI * (float)index / RIM_POINTS;
    return (CirVec2){{cosf(angle), sinf(angle)}};
}

static void insert_in_order(CirVec2 *points, uint32_t count, CirVec2 point)
{
    uint32_t at = count;
    for (; at > 0; at--) {
        const CirVec2 before = points[at - 1];
        if (before.x < point.x || (before.x == point.x && before.y <= point.y)) {
            break;
        }
        points[at] = before;
    }
    points[at] = point;
}

// Positive if `point` is on the inner side of an edge.
static float side_of(CirVec2 from, CirVec2 to, CirVec2 point)
{
    return glms_vec2_cross(glms_vec2_sub(to, from), glms_vec2_sub(point, from));
}

// One half of Andrew's monotone chain. It ends before the point that the other half starts with.
static void add_chain(CirNavOutline *outline, const CirVec2 *points, uint32_t count, bool backward)
{
    CirVec2 *chain = outline->corners + outline->count;
    uint32_t length = 0;
    for (uint32_t i = 0; i < count; i++) {
        const CirVec2 point = points[backward ? count - 1 - i : i];
        while (length >= 2 && side_of(chain[length - 2], chain[length - 1], point) <= 0) {
            length--;
        }
        chain[length++] = point;
    }
    outline->count += length - 1;
}

void cir_nav_volume_outline(const CirNavVolume *volume, CirNavOutline *outline)
{
    CirVec2 points[CIR_NAV_MAX_OUTLINE];
    const uint32_t count = volume->shape == CIR_NAV_BOX ? 8 : 2 * RIM_POINTS;

    outline->bounds = CIR_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        const CirVec2 rim = rim_point(volume, i / 2);
        CirVec3 point = volume->center;
        point = glms_vec3_muladds(volume->axes[0], rim.x, point);
        point = glms_vec3_muladds(volume->axes[1], i % 2 == 0 ? -1.0f : 1.0f, point);
        point = glms_vec3_muladds(volume->axes[2], rim.y, point);

        outline->bounds = cir_bounds_add_point(outline->bounds, point);
        insert_in_order(points, i, (CirVec2){{point.x, point.z}});
    }

    outline->count = 0;
    add_chain(outline, points, count, false);
    add_chain(outline, points, count, true);
}

static float distance_to_edge(CirVec2 from, CirVec2 to, CirVec2 point)
{
    const CirVec2 along = glms_vec2_sub(to, from);
    const CirVec2 offset = glms_vec2_sub(point, from);
    const float length_squared = glms_vec2_norm2(along);
    const float fraction = length_squared > 0 ? glms_vec2_dot(offset, along) / length_squared : 0;
    return glms_vec2_distance(offset, glms_vec2_scale(along, glm_clamp_zo(fraction)));
}

static bool is_covered(const CirNavOutline *outline, CirVec2 point, float margin)
{
    const CirBounds *box = &outline->bounds;
    if (point.x < box->min.x - margin || point.x > box->max.x + margin ||
        point.y < box->min.z - margin || point.y > box->max.z + margin) {
        return false;
    }

    bool is_inside = true;
    for (uint32_t i = 0; i < outline->count; i++) {
        const CirVec2 from = outline->corners[i];
        const CirVec2 to = outline->corners[(i + 1) % outline->count];
        if (side_of(from, to, point) <= 0) {
            is_inside = false;
            if (distance_to_edge(from, to, point) <= margin) {
                return true;
            }
        }
    }
    return is_inside;
}

static uint8_t stronger_area(const CirNavAreas *areas, uint8_t old, uint8_t offered)
{
    if (old == CIR_NAV_BLOCKED || offered == CIR_NAV_BLOCKED) {
        return CIR_NAV_BLOCKED;
    }
    if (areas->costs[old] != areas->costs[offered]) {
        return areas->costs[old] > areas->costs[offered] ? old : offered;
    }
    return CIR_MIN(old, offered);
}

void cir_nav_volume_mark(const CirNavVolume *volume, const CirNavGrid *grid, uint32_t tile,
                         const CirNavAreas *areas, CirNavField *field)
{
    CirNavOutline outline;
    cir_nav_volume_outline(volume, &outline);

    // An obstacle blocks the ground that it leaves too little headroom over, but not if it is sunk
    // level with it. An area need only come within a step of the ground.
    const CirNavSettings *settings = &grid->settings;
    const bool is_obstacle = volume->role == CIR_NAV_OBSTACLE;
    const float slack = settings->step_height + settings->cell_height;
    const float lowest = outline.bounds.min.y - (is_obstacle ? settings->height : slack);
    const float highest = outline.bounds.max.y + (is_obstacle ? -settings->cell_height : slack);
    const uint8_t area = is_obstacle ? CIR_NAV_BLOCKED : volume->area;

    const float margin = margin_of(volume, grid);
    const CirVec3 origin = cir_nav_grid_field_bounds(grid, tile).min;
    uint32_t first_span = 0;
    for (int cell = 0; cell < grid->side_cells * grid->side_cells; cell++) {
        const int column = cell % grid->side_cells;
        const int row = cell / grid->side_cells;
        const CirVec2 middle = {{origin.x + ((float)column + 0.5f) * settings->cell_size,
                                 origin.z + ((float)row + 0.5f) * settings->cell_size}};

        const uint32_t count = is_covered(&outline, middle, margin) ? field->counts[cell] : 0;
        for (uint32_t span = first_span; span < first_span + count; span++) {
            const float y = origin.y + (float)field->spans[span].y * settings->cell_height;
            if (y > lowest && y < highest) {
                field->areas[span] = stronger_area(areas, field->areas[span], area);
            }
        }
        first_span += field->counts[cell];
    }
}
