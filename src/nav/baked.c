#include "nav/baked.h"

#include "base/math.h"
#include "nav/recast/tiles.h"

#include <math.h>

enum {
    // Recast's limits.
    FEWEST_HEIGHT_CELLS = 3,
    MOST_HEIGHT_CELLS = 255,
    MOST_RADIUS_CELLS = 100,

    // Detour's references have 32 bits, and keep at least 10 for telling versions of a tile apart.
    INDEX_BITS = 22,
    MOST_POLYGON_BITS = 12,
};

// Without it, 1.8 / 0.05 might be 37 cells.
#define ROUNDING_SLACK 1e-3f

static float cells_to_cover(float length, float cell)
{
    return ceilf(length / cell - ROUNDING_SLACK);
}

bool cir_nav_settings_check(const void *value, CirError *error)
{
    const CirNavSettings *settings = value;
    const float height_cells = cells_to_cover(settings->height, settings->cell_height);
    if (!(height_cells >= FEWEST_HEIGHT_CELLS && height_cells <= MOST_HEIGHT_CELLS)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "for a height of %g, \"cell_height\" must be from %.3g to %.3g, not %g",
                        settings->height, settings->height / MOST_HEIGHT_CELLS,
                        settings->height / FEWEST_HEIGHT_CELLS, settings->cell_height);
    }
    if (!(cells_to_cover(settings->radius, settings->cell_size) <= MOST_RADIUS_CELLS)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a \"cell_size\" of %g is too small for a radius of %g; try %g",
                        settings->cell_size, settings->radius, settings->radius / 2);
    }
    if (!(settings->step_height < settings->height)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"step_height\" must be less than the height of %g, not %g",
                        settings->height, settings->step_height);
    }
    return true;
}

static bool count_tiles(CirNavGrid *grid, CirError *error)
{
    const CirBounds bounds = grid->bounds;
    const float width = bounds.max.x - bounds.min.x;
    const float depth = bounds.max.z - bounds.min.z;
    const float columns = fmaxf(1, ceilf(width / grid->tile_size));
    const float rows = fmaxf(1, ceilf(depth / grid->tile_size));
    if (!(columns * rows <= CIR_NAV_MAX_TILES)) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "a navigation mesh of %g by %g m takes more than %d tiles; give it a "
                        "smaller \"size\", or raise \"cell_size\" or \"tile_cells\"",
                        width, depth, CIR_NAV_MAX_TILES);
    }

    const float height = bounds.max.y - bounds.min.y;
    if (!(height / grid->settings.cell_height <= CIR_NAV_MAX_LAYERS)) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "a navigation mesh %g m high takes more than %d cells; give it a smaller "
                        "\"size\", or raise \"cell_height\"",
                        height, CIR_NAV_MAX_LAYERS);
    }

    grid->columns = (uint32_t)columns;
    grid->rows = (uint32_t)rows;
    grid->tile_count = grid->columns * grid->rows;
    return true;
}

bool cir_nav_grid_make(const CirNavSettings *settings, CirBounds bounds, CirNavGrid *grid,
                       CirError *error)
{
    if (!cir_nav_settings_check(settings, error)) {
        return false;
    }

    *grid = (CirNavGrid){
        .settings = *settings,
        .bounds = bounds,
        .tile_size = settings->cell_size * (float)settings->tile_cells,
        .radius_cells = (int)cells_to_cover(settings->radius, settings->cell_size),
        .height_cells = (int)cells_to_cover(settings->height, settings->cell_height),
        .step_cells = (int)floorf(settings->step_height / settings->cell_height + ROUNDING_SLACK),
    };
    grid->border_cells = grid->radius_cells + 3;
    grid->side_cells = (int)settings->tile_cells + 2 * grid->border_cells;
    if (!cir_bounds_is_empty(bounds) && !count_tiles(grid, error)) {
        return false;
    }

    // One more tile holds the links.
    uint32_t tile_bits = 0;
    while (1u << tile_bits < grid->tile_count + 1) {
        tile_bits++;
    }
    grid->polygon_limit = 1u << CIR_MIN(INDEX_BITS - tile_bits, (uint32_t)MOST_POLYGON_BITS);
    return true;
}

static uint32_t clamp_index(float index, uint32_t count)
{
    return (uint32_t)fminf(fmaxf(index, 0), (float)count);
}

CirNavTileRange cir_nav_grid_range(const CirNavGrid *grid, CirBounds box, float margin)
{
    const CirVec3 origin = grid->bounds.min;
    const float size = grid->tile_size;
    return (CirNavTileRange){
        clamp_index(floorf((box.min.x - margin - origin.x) / size), grid->columns),
        clamp_index(floorf((box.max.x + margin - origin.x) / size) + 1, grid->columns),
        clamp_index(floorf((box.min.z - margin - origin.z) / size), grid->rows),
        clamp_index(floorf((box.max.z + margin - origin.z) / size) + 1, grid->rows),
    };
}

CirBounds cir_nav_grid_field_bounds(const CirNavGrid *grid, uint32_t tile)
{
    const uint32_t column = tile % grid->columns;
    const uint32_t row = tile / grid->columns;
    const float border = (float)grid->border_cells * grid->settings.cell_size;

    CirBounds box = grid->bounds;
    box.min.x = grid->bounds.min.x + (float)column * grid->tile_size - border;
    box.min.z = grid->bounds.min.z + (float)row * grid->tile_size - border;
    box.max.x = grid->bounds.min.x + (float)(column + 1) * grid->tile_size + border;
    box.max.z = grid->bounds.min.z + (float)(row + 1) * grid->tile_size + border;
    return box;
}

static const CirField tile_fields[] = {
    {CIR_FIELD(CirNavBakedTile, polygons, &cir_type_bytes), .derived = true},
    {CIR_FIELD(CirNavBakedTile, field, &cir_type_bytes), .derived = true},
    {CIR_FIELD(CirNavBakedTile, span_count, &cir_type_uint), .derived = true},
};
static const CirType tile_type = {CIR_STRUCT("nav_tile", CirNavBakedTile, tile_fields)};

static const CirField baked_fields[] = {
    {CIR_FIELD(CirNavBaked, settings, &cir_nav_settings_type), .derived = true},
    {CIR_FIELD(CirNavBaked, bounds, &cir_type_bounds), .derived = true},
    {CIR_FIELD(CirNavBaked, tiles, CIR_LIST_OF(&tile_type)), .derived = true},
};
static const CirType baked_type = {CIR_STRUCT("baked_nav_mesh", CirNavBaked, baked_fields)};

static bool check_baked(const void *data, CirError *error)
{
    const CirNavBaked *baked = data;
    CirNavGrid grid;
    if (!cir_nav_grid_make(&baked->settings, baked->bounds, &grid, error)) {
        return false;
    }

    bool is_whole = baked->tiles.count == grid.tile_count;
    for (uint32_t i = 0; is_whole && i < grid.tile_count; i++) {
        const CirNavBakedTile *tile = &CIR_ITEMS(baked->tiles)[i];
        const CirNavBytes polygons = {CIR_ITEMS(tile->polygons), tile->polygons.count};
        is_whole = polygons.size == 0 || cir_detour_tile_fits(&grid, i, polygons);
    }
    return is_whole || cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                                "the navigation mesh's tiles do not fit its bounds");
}

const CirResourceType cir_nav_baked_resource = {
    .name = "baked_nav_mesh",
    .doc = "The tiles that the compiler builds for a level's `nav_mesh`.",
    .data = &baked_type,
    .check = check_baked,
};
