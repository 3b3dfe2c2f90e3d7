// A displacement is a grid over a face of four corners, each of whose points is moved.
#include <cglm/struct.h>

#include "compile/map/vbsp/steps.h"

// With the top bit set, a displacement's flags are these.
#define HAS_FLAGS 0x80000000u
#define STOPS_NO_PLAYER 0x4u

typedef struct Grid {
    CirMapVertex corners[4]; // Rows run from the first to the last, and follow towards the second.
    uint32_t side;
    const CirVbspOffset *offsets;
} Grid;

static void find_corners(const CirMapSurface *face, CirVec3 start, Grid *grid)
{
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < 4; i++) {
        if (glms_vec3_distance2(face->vertices[i].position, start) <
            glms_vec3_distance2(face->vertices[nearest].position, start)) {
            nearest = i;
        }
    }
    for (uint32_t i = 0; i < 4; i++) {
        grid->corners[i] = face->vertices[(nearest + i) % 4];
    }
}

static CirMapVertex mix(CirMapVertex from, CirMapVertex to, float share)
{
    from.position = glms_vec3_lerp(from.position, to.position, share);
    from.uv = glms_vec2_lerp(from.uv, to.uv, share);
    return from;
}

// Its lightmap is stretched over the grid.
static void place_vertices(const CirVbspImport *import, uint32_t face, const Grid *grid,
                           CirMapSurface *surface)
{
    const CirChart *chart = &import->charts[face];
    const float last = (float)(grid->side - 1);
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        const uint32_t row = i / grid->side;
        const CirVec2 share = {{(float)(i % grid->side) / last, (float)row / last}};
        const CirMapVertex row_start = mix(grid->corners[0], grid->corners[1], share.y);
        const CirMapVertex row_end = mix(grid->corners[3], grid->corners[2], share.y);
        const CirVbspOffset *offset = &grid->offsets[i];

        CirMapVertex *vertex = &surface->vertices[i];
        *vertex = mix(row_start, row_end, share.x);
        vertex->position = glms_vec3_muladds(offset->direction, offset->distance, vertex->position);
        vertex->normal = glms_vec3_zero();
        vertex->light_uv = cir_chart_uv(chart, glms_vec2_mul(share, chart->max));
        if (import->is_blended[surface->material]) {
            vertex->color.w = glm_clamp_zo(offset->alpha / 255);
        }
    }
}

static void add_triangle(CirMapSurface *surface, uint32_t first, uint32_t second, uint32_t third)
{
    CirMapVertex *vertices = surface->vertices;
    const CirVec3 start = vertices[first].position;
    const CirVec3 area = glms_vec3_cross(glms_vec3_sub(vertices[second].position, start),
                                         glms_vec3_sub(vertices[third].position, start));

    const uint32_t corners[] = {first, second, third};
    for (uint32_t i = 0; i < 3; i++) {
        surface->indices[surface->index_count++] = corners[i];
        vertices[corners[i]].normal = glms_vec3_add(vertices[corners[i]].normal, area);
    }
}

// The cells' diagonals alternate, as the squares of a chequerboard do.
static void add_cells(uint32_t side, CirMapSurface *surface)
{
    for (uint32_t row = 0; row + 1 < side; row++) {
        for (uint32_t column = 0; column + 1 < side; column++) {
            const uint32_t here = row * side + column;
            const uint32_t below = here + side;
            if ((row + column) % 2 == 0) {
                add_triangle(surface, here, here + 1, below + 1);
                add_triangle(surface, here, below + 1, below);
            } else {
                add_triangle(surface, here, here + 1, below);
                add_triangle(surface, here + 1, below + 1, below);
            }
        }
    }
}

bool cir_vbsp_displace(const CirVbspImport *import, uint32_t face, CirMapSurface *surface)
{
    CirCompileJob *job = import->map->job;
    const CirVbsp *bsp = &import->bsp;
    const CirVbspDisplacement *displacement =
        &bsp->displacements.items[bsp->faces.items[face].displacement];
    Grid grid = {.side = cir_vbsp_grid_side(displacement),
                 .offsets = &bsp->offsets.items[displacement->first_offset]};
    find_corners(surface, displacement->start, &grid);

    const uint32_t passable = HAS_FLAGS | STOPS_NO_PLAYER;
    surface->is_curved = true;
    surface->is_solid = (displacement->flags & passable) != passable;
    surface->vertex_count = grid.side * grid.side;
    surface->vertices = CIR_ARENA_NEW(job->arena, CirMapVertex, surface->vertex_count);
    surface->indices = CIR_ARENA_NEW(job->arena, uint32_t, surface->vertex_count * 6);
    if (surface->vertices == NULL || surface->indices == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    place_vertices(import, face, &grid, surface);
    add_cells(grid.side, surface);
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        CirVec3 *normal = &surface->vertices[i].normal;
        const bool has_area = glms_vec3_norm2(*normal) > 1e-12f;
        *normal = has_area ? glms_vec3_normalize(*normal) : grid.corners[0].normal;
    }
    return true;
}
