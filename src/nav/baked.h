// nav/baked.h: what the compiler makes of a level for one `nav_mesh`, as `LEVEL?nav=INDEX`.
//
// Each tile has its finished polygons, and the walkable voxels that they were made from. So a tile
// under an obstacle is rebuilt without the level's triangles.
#pragma once

#include "cirrate/nav.h"

enum {
    CIR_NAV_HIGHEST_COST = 1000,
    CIR_NAV_MAX_TILES = (1 << 14) - 1,
    CIR_NAV_MAX_LAYERS = (1 << 13) - 1, // Cells from bottom to top.
};

typedef struct CirNavBakedTile {
    CIR_LIST(uint8_t) polygons; // In Detour's form. Empty where there is nothing to walk on.
    CIR_LIST(uint8_t) field;    // See nav/field.h.
    uint32_t span_count;
} CirNavBakedTile;

typedef struct CirNavBaked {
    CirNavSettings settings;
    CirBounds bounds;
    CIR_LIST(CirNavBakedTile) tiles; // Row by row, along X first.
} CirNavBaked;

// The settings, and what follows from them in cells.
typedef struct CirNavGrid {
    CirNavSettings settings;
    CirBounds bounds;
    uint32_t columns; // Of tiles.
    uint32_t rows;
    uint32_t tile_count;
    uint32_t polygon_limit; // In one tile. It shares a reference's bits with the tile's index.
    float tile_size;

    int radius_cells;
    int height_cells;
    int step_cells;
    int border_cells; // A tile's voxels reach this far into its neighbours.
    int side_cells;   // With both borders.
} CirNavGrid;

// The tiles [first_column, end_column) by [first_row, end_row).
typedef struct CirNavTileRange {
    uint32_t first_column;
    uint32_t end_column;
    uint32_t first_row;
    uint32_t end_row;
} CirNavTileRange;

extern const CirType cir_nav_settings_type;
extern const CirResourceType cir_nav_baked_resource;

// Checks what the ranges of a CirNavSettings cannot say.
bool cir_nav_settings_check(const void *value, CirError *error);

// Fails, and says what to change, if the bounds take too many tiles or cells. They may be empty.
bool cir_nav_grid_make(const CirNavSettings *settings, CirBounds bounds, CirNavGrid *grid,
                       CirError *error);

// The tiles that lie over or under a box, once it is widened by `margin`.
CirNavTileRange cir_nav_grid_range(const CirNavGrid *grid, CirBounds box, float margin);

// The box that a tile's voxels fill, with their border.
CirBounds cir_nav_grid_field_bounds(const CirNavGrid *grid, uint32_t tile);
