// Turns the triangles on a tile into the voxels that an agent can stand on.
#include "nav/recast/detour.hpp"

#include <cstring>
#include <initializer_list>
#include <recastnavigation/Recast.h>

extern "C" {
#include "nav/recast/build.h"
}

static_assert(sizeof(CirNavSpan) == sizeof(rcCompactSpan));
static_assert(CIR_NAV_GROUND == RC_WALKABLE_AREA && CIR_NAV_BLOCKED == RC_NULL_AREA);
static_assert(CIR_NAV_MAX_LAYERS == RC_SPAN_MAX_HEIGHT);

namespace
{

struct Voxels {
    const CirNavGrid *grid;
    rcContext context{false};
    rcHeightfield solid;
    rcHeightfield shell; // Of one convex collider.
};

bool rasterize(Voxels &voxels, const CirRecastPiece &piece, rcHeightfield &target)
{
    static const int indices[] = {0, 1, 2};
    for (uint32_t i = 0; i < piece.triangle_count; i++) {
        const CirVec3 *corners = &piece.corners[size_t{3} * i];
        unsigned char area = RC_NULL_AREA;
        rcMarkWalkableTriangles(&voxels.context, voxels.grid->settings.max_slope, corners->raw, 3,
                                indices, 1, &area);
        if (!rcRasterizeTriangle(&voxels.context, corners[0].raw, corners[1].raw, corners[2].raw,
                                 area, target, voxels.grid->step_cells)) {
            return false;
        }
    }
    return true;
}

// Recast sees only surfaces. Each column of the shell becomes one span, and the shell is emptied.
bool fill_shell(Voxels &voxels)
{
    rcHeightfield &shell = voxels.shell;
    for (int cell = 0; cell < shell.width * shell.height; cell++) {
        rcSpan *bottom = shell.spans[cell];
        if (bottom == nullptr) {
            continue;
        }

        rcSpan *top = bottom;
        while (top->next != nullptr) {
            top = top->next;
        }
        if (!rcAddSpan(&voxels.context, voxels.solid, cell % shell.width, cell / shell.width,
                       bottom->smin, top->smax, top->area, voxels.grid->step_cells)) {
            return false;
        }

        top->next = shell.freelist;
        shell.freelist = bottom;
        shell.spans[cell] = nullptr;
    }
    return true;
}

bool add_piece(Voxels &voxels, const CirRecastPiece &piece)
{
    return piece.is_convex ? rasterize(voxels, piece, voxels.shell) && fill_shell(voxels)
                           : rasterize(voxels, piece, voxels.solid);
}

bool find_walkable(Voxels &voxels, rcCompactHeightfield &open)
{
    rcContext *context = &voxels.context;
    const int height = voxels.grid->height_cells;
    const int step = voxels.grid->step_cells;
    rcFilterLowHangingWalkableObstacles(context, step, voxels.solid);
    rcFilterLedgeSpans(context, height, step, voxels.solid);
    rcFilterWalkableLowHeightSpans(context, height, voxels.solid);

    return rcBuildCompactHeightfield(context, height, step, voxels.solid, open) &&
           rcErodeWalkableArea(context, voxels.grid->radius_cells, open);
}

} // namespace

bool cir_recast_build_field(CirArena *arena, const CirNavGrid *grid, uint32_t tile,
                            const CirRecastPiece *pieces, uint32_t piece_count, CirNavField *field)
{
    const CirRecastMemory memory(arena);
    const CirBounds box = cir_nav_grid_field_bounds(grid, tile);

    Voxels voxels;
    voxels.grid = grid;
    bool is_built = true;
    for (rcHeightfield *each : {&voxels.solid, &voxels.shell}) {
        is_built &= rcCreateHeightfield(&voxels.context, *each, grid->side_cells, grid->side_cells,
                                        box.min.raw, box.max.raw, grid->settings.cell_size,
                                        grid->settings.cell_height);
    }
    for (uint32_t i = 0; is_built && i < piece_count; i++) {
        is_built = add_piece(voxels, pieces[i]);
    }

    rcCompactHeightfield open;
    if (!is_built || !find_walkable(voxels, open) ||
        !cir_nav_field_create(arena, grid, open.spanCount, field)) {
        return false;
    }

    memcpy(field->spans, open.spans, field->span_count * sizeof(CirNavSpan));
    memcpy(field->areas, open.areas, field->span_count);
    for (int cell = 0; cell < open.width * open.height; cell++) {
        field->counts[cell] = open.cells[cell].count;
    }
    return true;
}
