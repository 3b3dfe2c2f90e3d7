#include "compile/nav/bake.h"

#include "base/array.h"
#include "base/math.h"
#include "nav/recast/build.h"
#include "nav/volume.h"
#include "physics/tree.h"

#include <cglm/struct.h>

// The grid starts this much of a cell above a whole cell below the lowest point. Recast rounds
// heights up, so a floor that lies on a cell's boundary is then not lifted by a rounding error.
#define HEIGHT_BIAS 0.02f

typedef enum Outcome {
    BUILT,
    TOO_INTRICATE,
    OUT_OF_MEMORY,
} Outcome;

typedef struct Result {
    CirBuffer bytes; // The polygons, then the field.
    Outcome outcome;
} Result;

typedef struct Baker {
    const CirNavBake *request;
    CirHeap *heap;
    CirNavGrid grid;
    CirNavAreas areas;
    CirNavBakedTile *tiles;
    Result *results;
} Baker;

// The triangles on one tile.
typedef struct Soup {
    CirBuffer corners;
    CIR_ARRAY(CirRecastPiece) pieces;
} Soup;

static void add_triangle(void *user, const CirVec3 corners[3])
{
    CirBuffer *buffer = user;
    if (glms_vec3_isvalid(corners[0]) && glms_vec3_isvalid(corners[1]) &&
        glms_vec3_isvalid(corners[2])) {
        cir_buffer_write(buffer, corners, 3 * sizeof *corners);
    }
}

static bool gather(const Baker *baker, uint32_t tile, Soup *soup)
{
    const CirBounds box = cir_nav_grid_field_bounds(&baker->grid, tile);
    const CirNavBake *request = baker->request;
    for (uint32_t i = 0; i < request->fixture_count; i++) {
        const CirNavFixture *fixture = &request->fixtures[i];
        if (!cir_bounds_overlap(&fixture->bounds, &box)) {
            continue;
        }

        const size_t before = soup->corners.size;
        cir_collider_triangles(fixture->collider, fixture->cooked, fixture->matrix, &box,
                               add_triangle, &soup->corners);
        CirRecastPiece *piece = CIR_ARRAY_PUSH(baker->heap, soup->pieces);
        if (piece == NULL || soup->corners.failed) {
            return false;
        }
        piece->triangle_count = (uint32_t)((soup->corners.size - before) / (3 * sizeof(CirVec3)));
        piece->is_convex = fixture->collider->shape <= CIR_SHAPE_CONVEX;
    }

    // The buffer has stopped moving.
    const CirVec3 *corners = (const CirVec3 *)soup->corners.bytes;
    for (uint32_t i = 0; corners != NULL && i < soup->pieces.count; i++) {
        soup->pieces.items[i].corners = corners;
        corners += (size_t)3 * soup->pieces.items[i].triangle_count;
    }
    return true;
}

static void crop(const Baker *baker, uint32_t tile, CirNavField *field)
{
    const CirNavGrid *grid = &baker->grid;
    const CirVec3 origin = cir_nav_grid_field_bounds(grid, tile).min;
    const CirVec3 cell_size = {
        {grid->settings.cell_size, grid->settings.cell_height, grid->settings.cell_size}};

    uint32_t span = 0;
    for (int cell = 0; cell < grid->side_cells * grid->side_cells; cell++) {
        const int column = cell % grid->side_cells;
        const int row = cell / grid->side_cells;
        for (const uint32_t end = span + field->counts[cell]; span < end; span++) {
            const CirVec3 cells = {{(float)column + 0.5f, field->spans[span].y, (float)row + 0.5f}};
            const CirVec3 point = glms_vec3_muladd(cells, cell_size, origin);
            if (!cir_bounds_overlap(&(CirBounds){point, point}, &baker->request->region)) {
                field->areas[span] = CIR_NAV_BLOCKED;
            }
        }
    }
}

static Outcome build_tile(const Baker *baker, uint32_t index, const Soup *soup, CirArena *arena)
{
    CirNavField field;
    if (!cir_recast_build_field(arena, &baker->grid, index, soup->pieces.items, soup->pieces.count,
                                &field)) {
        return OUT_OF_MEMORY;
    }
    crop(baker, index, &field);

    CirNavBytes polygons;
    if (!cir_recast_build_polygons(arena, &baker->grid, index, &field, baker->areas.flags,
                                   &polygons)) {
        return TOO_INTRICATE;
    }
    if (polygons.size == 0) {
        return BUILT;
    }

    CirNavBytes packed;
    if (!cir_nav_field_pack(arena, &baker->grid, &field, &packed)) {
        return OUT_OF_MEMORY;
    }

    CirBuffer *bytes = &baker->results[index].bytes;
    bytes->heap = baker->heap;
    cir_buffer_write(bytes, polygons.bytes, polygons.size);
    cir_buffer_write(bytes, packed.bytes, packed.size);
    if (bytes->failed) {
        return OUT_OF_MEMORY;
    }

    CirNavBakedTile *tile = &baker->tiles[index];
    CIR_SET_ITEMS(tile->polygons, bytes->bytes, polygons.size);
    CIR_SET_ITEMS(tile->field, bytes->bytes + polygons.size, packed.size);
    tile->span_count = field.span_count;
    return BUILT;
}

static void build_tiles(void *context, uint32_t begin, uint32_t end)
{
    const Baker *baker = context;
    CirArena arena = {.heap = baker->heap};
    Soup soup = {.corners = {.heap = baker->heap}};

    for (uint32_t i = begin; i < end; i++) {
        if (!gather(baker, i, &soup)) {
            baker->results[i].outcome = OUT_OF_MEMORY;
        } else if (soup.corners.size > 0) {
            baker->results[i].outcome = build_tile(baker, i, &soup, &arena);
        }

        cir_arena_reset(&arena);
        cir_buffer_clear(&soup.corners);
        soup.pieces.count = 0;
    }

    cir_arena_free(&arena);
    cir_buffer_free(&soup.corners);
    CIR_ARRAY_FREE(baker->heap, soup.pieces);
}

static bool check_tiles(CirCompileJob *job, const Baker *baker)
{
    bool has_ground = false;
    for (uint32_t i = 0; i < baker->grid.tile_count; i++) {
        if (baker->results[i].outcome == OUT_OF_MEMORY) {
            return cir_report_memory(job->diagnostics);
        }
        if (baker->results[i].outcome == TOO_INTRICATE) {
            const CirBounds box = cir_nav_grid_field_bounds(&baker->grid, i);
            const CirVec3 middle = glms_vec3_center(box.min, box.max);
            return cir_report(job->diagnostics, CIR_ERROR_LIMIT, baker->request->locate(job),
                              "the navigation tile about x = %g, z = %g cannot be built within %u "
                              "polygons; lower \"tile_cells\", or raise \"cell_size\"",
                              middle.x, middle.z, baker->grid.polygon_limit);
        }
        has_ground |= baker->tiles[i].polygons.count > 0;
    }

    if (!has_ground) {
        cir_warn(job->diagnostics, CIR_ERROR_VALUE, baker->request->locate(job),
                 "this navigation mesh is empty; it needs static colliders in the same level, "
                 "with room on them for a radius of %g and a height of %g",
                 baker->grid.settings.radius, baker->grid.settings.height);
    }
    return true;
}

// With room above for whatever takes away the highest ground's headroom.
static CirBounds grid_bounds(const CirNavBake *request)
{
    CirBounds bounds = request->bounds;
    if (!cir_bounds_is_empty(bounds)) {
        bounds.min.y -= request->settings.cell_height * (1 - HEIGHT_BIAS);
        bounds.max.y += request->settings.height + request->settings.cell_height;
    }
    return bounds;
}

bool cir_nav_bake(CirCompileJob *job, const CirNavBake *request)
{
    Baker baker = {request, job->heap, .areas = cir_nav_areas_list(NULL, 0)};
    CirNavBaked baked = {request->settings, grid_bounds(request)};

    CirError error;
    if (!cir_nav_grid_make(&baked.settings, baked.bounds, &baker.grid, &error)) {
        return cir_report(job->diagnostics, error.code, request->locate(job), "%s", error.message);
    }

    const uint32_t count = baker.grid.tile_count;
    baker.tiles = CIR_ARENA_NEW(job->arena, CirNavBakedTile, count);
    baker.results = CIR_ARENA_NEW(job->arena, Result, count);
    if (baker.tiles == NULL || baker.results == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    cir_jobs_for(job->jobs, count, 4, build_tiles, &baker);
    CIR_SET_ITEMS(baked.tiles, baker.tiles, count);
    const bool is_baked = check_tiles(job, &baker) && cir_job_emit(job, &baked);

    for (uint32_t i = 0; i < count; i++) {
        cir_buffer_free(&baker.results[i].bytes);
    }
    return is_baked;
}
