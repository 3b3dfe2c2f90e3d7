// Lays out a model's lightmap. Faces that touch in one plane share a chart, so no seam parts them.
#include "base/map.h"
#include "base/name.h"
#include "compile/lightmap/atlas.h"
#include "compile/map/emit/steps.h"
#include "map/baked_light.h"

#include <cglm/struct.h>
#include <math.h>

enum {
    // A quarter of the level's lightmap, which must hold the other models too.
    MAX_SIDE = CIR_LIGHTMAP_MAX_SIDE / 2,

    // Larger charts pack badly. One face may be larger all the same.
    MAX_JOINED_SIDE = 192,
};

// Charts are joined while their box is at most this many times the boxes of their faces.
#define MOST_WASTE 1.5f

// One for each surface. Those of a chart form a tree, whose root speaks for them all.
typedef struct Piece {
    uint32_t parent;
    CirVec3 normal;
    CirChart chart;
    float face_area; // Of the boxes of its faces, in texels.
    uint32_t chart_index;
} Piece;

typedef struct Layout {
    CirMapImport *map;
    CirMapModel *model;
    Piece *pieces;
} Layout;

static bool is_lit(const CirMapImport *map, const CirMapSurface *surface)
{
    const CirMapMaterial *material = &map->materials[surface->material];
    return cir_map_is_drawn(map, surface) && !material->is_unlit && !material->is_sky;
}

// Rounded, so that faces of one plane get the same bits. Vertices' own may have been smoothed.
static CirVec3 face_normal(const CirMapSurface *surface)
{
    CirVec3 sum = {0};
    for (uint32_t i = 0; i < surface->index_count; i += 3) {
        const CirVec3 start = surface->vertices[surface->indices[i]].position;
        const CirVec3 first =
            glms_vec3_sub(surface->vertices[surface->indices[i + 1]].position, start);
        const CirVec3 second =
            glms_vec3_sub(surface->vertices[surface->indices[i + 2]].position, start);
        sum = glms_vec3_add(sum, glms_vec3_cross(first, second));
    }

    const float length = glms_vec3_norm(sum);
    if (!(length > 0 && isfinite(length))) {
        return (CirVec3){{0, 0, 1}};
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        sum.raw[axis] = roundf(sum.raw[axis] / length * 512) + 0.0f;
    }
    return glms_vec3_normalize(sum);
}

// In texels, with the border that each chart has.
static CirVec2 box_size(const Layout *layout, const CirChart *chart)
{
    const CirVec2 size = glms_vec2_sub(chart->max, chart->min);
    return glms_vec2_adds(glms_vec2_divs(size, layout->map->settings.lightmap_units), 2.5f);
}

// Leaves the flattened points in `light_uv`.
static void flatten(Layout *layout, uint32_t index)
{
    CirMapSurface *surface = &layout->model->surfaces[index];
    Piece *piece = &layout->pieces[index];
    *piece = (Piece){index, face_normal(surface), CIR_CHART_EMPTY};

    CirVec3 axes[2];
    cir_chart_axes(piece->normal, axes);
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        CirMapVertex *vertex = &surface->vertices[i];
        if (!surface->is_curved) {
            vertex->light_uv = (CirVec2){{glms_vec3_dot(vertex->position, axes[0]),
                                          glms_vec3_dot(vertex->position, axes[1])}};
        }
        cir_chart_add_point(&piece->chart, vertex->light_uv);
    }

    const CirVec2 size = box_size(layout, &piece->chart);
    piece->face_area = size.x * size.y;
}

static Piece *root_of(Piece *pieces, uint32_t index)
{
    while (pieces[index].parent != index) {
        pieces[index].parent = pieces[pieces[index].parent].parent;
        index = pieces[index].parent;
    }
    return &pieces[index];
}

static void try_to_join(Layout *layout, uint32_t first, uint32_t second)
{
    Piece *kept = root_of(layout->pieces, first);
    Piece *added = root_of(layout->pieces, second);
    CirChart joined = kept->chart;
    cir_chart_add_point(&joined, added->chart.min);
    cir_chart_add_point(&joined, added->chart.max);

    const CirVec2 size = box_size(layout, &joined);
    const float face_area = kept->face_area + added->face_area;
    if (kept != added && CIR_MAX(size.x, size.y) <= MAX_JOINED_SIDE &&
        size.x * size.y <= face_area * MOST_WASTE) {
        kept->chart = joined;
        kept->face_area = face_area;
        added->parent = kept->parent;
    }
}

// Mending T-junctions has left faces that touch with a vertex in common. What is see-through may
// lie on top of another face, so it joins only its own material.
static bool join_neighbors(Layout *layout, uint32_t index, CirMap *corners)
{
    const CirMapSurface *surface = &layout->model->surfaces[index];
    const CirMapMaterial *material = &layout->map->materials[surface->material];
    const uint32_t group = material->is_see_through ? surface->material : CIR_BSP_NONE;
    const uint64_t plane = cir_hash_more(group, &layout->pieces[index].normal, sizeof(CirVec3));

    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        const CirVec3 position = glms_vec3_adds(surface->vertices[i].position, 0.0f);
        const uint64_t key = cir_hash_more(plane, &position, sizeof position) | 1;
        const CirMapValue *neighbor = cir_map_find(corners, key);
        if (neighbor != NULL) {
            try_to_join(layout, (uint32_t)neighbor->number, index);
        }
        if (!cir_map_put(corners, key, (CirMapValue){.number = index})) {
            return false;
        }
    }
    return true;
}

static bool make_charts(Layout *layout, CirChartAtlas *atlas)
{
    const CirMapModel *model = layout->model;
    CirMap corners = {.heap = layout->map->job->heap};
    bool has_memory = true;
    for (uint32_t i = 0; has_memory && i < model->surface_count; i++) {
        if (is_lit(layout->map, &model->surfaces[i])) {
            flatten(layout, i);
            has_memory = model->surfaces[i].is_curved || join_neighbors(layout, i, &corners);
        }
    }
    cir_map_free(&corners);

    for (uint32_t i = 0; has_memory && i < model->surface_count; i++) {
        Piece *piece = &layout->pieces[i];
        if (is_lit(layout->map, &model->surfaces[i]) && piece->parent == i) {
            piece->chart_index = atlas->chart_count;
            atlas->charts[atlas->chart_count++] = piece->chart;
        }
    }
    return has_memory;
}

// What is not lit gets (0, 0), where it covers no texel.
static void set_uvs(Layout *layout, const CirChartAtlas *atlas)
{
    for (uint32_t i = 0; i < layout->model->surface_count; i++) {
        const CirMapSurface *surface = &layout->model->surfaces[i];
        const CirChart chart = is_lit(layout->map, surface)
                                   ? atlas->charts[root_of(layout->pieces, i)->chart_index]
                                   : (CirChart){0};
        for (uint32_t k = 0; k < surface->vertex_count; k++) {
            surface->vertices[k].light_uv = cir_chart_uv(&chart, surface->vertices[k].light_uv);
        }
    }
}

bool cir_map_lay_out_light(CirMapImport *map, CirMapModel *model, uint32_t *width, uint32_t *height)
{
    CirCompileJob *job = map->job;
    Layout layout = {map, model, CIR_ARENA_NEW(job->arena, Piece, model->surface_count)};
    CirChartAtlas atlas = {
        .charts = CIR_ARENA_NEW(job->arena, CirChart, model->surface_count),
        .texel_size = map->settings.lightmap_units,
        .max_side = MAX_SIDE,
    };
    if (layout.pieces == NULL || atlas.charts == NULL || !make_charts(&layout, &atlas)) {
        return cir_report_memory(job->diagnostics);
    }

    const CirPacking packing =
        atlas.chart_count == 0 ? CIR_PACKING_DONE : cir_chart_atlas_pack(&atlas, job->arena);
    if (packing == CIR_PACKING_NO_MEMORY) {
        return cir_report_memory(job->diagnostics);
    }
    if (packing == CIR_PACKING_TOO_MANY) {
        return cir_report(
            job->diagnostics, CIR_ERROR_LIMIT, CIR_IN_FILE(job->path),
            "the map has too many faces for one lightmap; split it into several maps");
    }

    set_uvs(&layout, &atlas);
    *width = atlas.width;
    *height = atlas.height;
    return true;
}
