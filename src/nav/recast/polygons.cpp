// Turns a tile's voxels into Detour's polygons. The compiler and the running game both use this.
#include "nav/recast/detour.hpp"

#include <cmath>
#include <cstring>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

extern "C" {
#include "nav/recast/build.h"
}

namespace
{

// The values of Recast's own samples, in cells.
constexpr int merged_region_cells = 20 * 20;
constexpr int longest_edge_cells = 40;
constexpr float detail_spacing_cells = 6;

template <typename Item> Item *allocate(size_t count)
{
    return static_cast<Item *>(CirRecastMemory::allocate(count * sizeof(Item)));
}

bool copy_field(const CirNavGrid *grid, uint32_t tile, const CirNavField *field,
                rcCompactHeightfield &open)
{
    const CirBounds box = cir_nav_grid_field_bounds(grid, tile);
    rcVcopy(open.bmin, box.min.raw);
    rcVcopy(open.bmax, box.max.raw);
    open.width = grid->side_cells;
    open.height = grid->side_cells;
    open.spanCount = static_cast<int>(field->span_count);
    open.walkableHeight = grid->height_cells;
    open.walkableClimb = grid->step_cells;
    open.cs = grid->settings.cell_size;
    open.ch = grid->settings.cell_height;

    const int cell_count = open.width * open.height;
    open.cells = allocate<rcCompactCell>(cell_count);
    open.spans = allocate<rcCompactSpan>(field->span_count);
    open.areas = allocate<unsigned char>(field->span_count);
    if (open.cells == nullptr || open.spans == nullptr || open.areas == nullptr) {
        return false;
    }

    memcpy(open.spans, field->spans, field->span_count * sizeof(CirNavSpan));
    memcpy(open.areas, field->areas, field->span_count);
    unsigned first = 0;
    for (int cell = 0; cell < cell_count; cell++) {
        open.cells[cell].index = first;
        open.cells[cell].count = field->counts[cell];
        first += field->counts[cell];
    }
    return true;
}

bool trace(rcContext *context, const CirNavGrid *grid, rcCompactHeightfield &open,
           rcContourSet &contours)
{
    const CirNavSettings &settings = grid->settings;
    const int fewest_cells = static_cast<int>(lroundf(settings.min_area / (open.cs * open.cs)));
    return rcBuildDistanceField(context, open) &&
           rcBuildRegions(context, open, grid->border_cells, fewest_cells, merged_region_cells) &&
           rcBuildContours(context, open, settings.edge_error, longest_edge_cells, contours);
}

bool write_tile(const CirNavGrid *grid, uint32_t tile, const rcPolyMesh &mesh,
                const rcPolyMeshDetail &detail, CirNavBytes *polygons)
{
    dtNavMeshCreateParams tile_data{};
    tile_data.verts = mesh.verts;
    tile_data.vertCount = mesh.nverts;
    tile_data.polys = mesh.polys;
    tile_data.polyFlags = mesh.flags;
    tile_data.polyAreas = mesh.areas;
    tile_data.polyCount = mesh.npolys;
    tile_data.nvp = mesh.nvp;
    tile_data.detailMeshes = detail.meshes;
    tile_data.detailVerts = detail.verts;
    tile_data.detailVertsCount = detail.nverts;
    tile_data.detailTris = detail.tris;
    tile_data.detailTriCount = detail.ntris;
    tile_data.tileX = static_cast<int>(tile % grid->columns);
    tile_data.tileY = static_cast<int>(tile / grid->columns);
    rcVcopy(tile_data.bmin, mesh.bmin);
    rcVcopy(tile_data.bmax, mesh.bmax);
    tile_data.walkableHeight = grid->settings.height;
    tile_data.walkableRadius = grid->settings.radius;
    tile_data.walkableClimb = rcMax(grid->settings.step_height, mesh.ch);
    tile_data.cs = mesh.cs;
    tile_data.ch = mesh.ch;
    tile_data.buildBvTree = true;

    unsigned char *bytes = nullptr;
    int size = 0;
    const bool is_written = dtCreateNavMeshData(&tile_data, &bytes, &size);
    *polygons = CirNavBytes{bytes, static_cast<uint32_t>(size)};
    return is_written;
}

} // namespace

bool cir_recast_build_polygons(CirArena *arena, const CirNavGrid *grid, uint32_t tile,
                               const CirNavField *field, const uint16_t *flags,
                               CirNavBytes *polygons)
{
    *polygons = CirNavBytes{};
    const CirRecastMemory memory(arena);
    rcContext context(false);
    rcCompactHeightfield open;
    rcContourSet contours;
    rcPolyMesh mesh;
    if (!copy_field(grid, tile, field, open) || !trace(&context, grid, open, contours) ||
        !rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, mesh)) {
        return false;
    }
    if (mesh.npolys == 0) {
        return true;
    }

    rcPolyMeshDetail detail{};
    if (static_cast<uint32_t>(mesh.npolys) > grid->polygon_limit ||
        !rcBuildPolyMeshDetail(&context, mesh, open, detail_spacing_cells * open.cs, open.ch,
                               detail)) {
        return false;
    }

    // Recast lifts these by a cell, but not the polygons' corners.
    for (int i = 0; i < detail.nverts; i++) {
        detail.verts[3 * i + 1] -= open.ch;
    }
    for (int i = 0; i < mesh.npolys; i++) {
        mesh.flags[i] = flags[mesh.areas[i]];
    }
    return write_tile(grid, tile, mesh, detail, polygons);
}
