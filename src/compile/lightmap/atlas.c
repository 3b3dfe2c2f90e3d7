#include "compile/lightmap/atlas.h"

#include <cglm/struct.h>
#include <math.h>
#include <stb_rect_pack.h>

enum {
    GAP = 1,
    LEAST_CELL = 3 + GAP, // The most texels across that a chart needs, however large they are.
};

// In texels: an edge this near a texel's centre is on it.
#define SNAP 1e-3

// Room is left for what packing wastes.
#define SPARE 1.08

void cir_chart_axes(CirVec3 normal, CirVec3 axes[2])
{
    const CirVec3 size = glms_vec3_abs(normal);
    CirVec3 least = {0};
    least.raw[size.x <= size.y && size.x <= size.z ? 0 : size.y <= size.z ? 1 : 2] = 1;

    axes[1] = glms_vec3_normalize(glms_vec3_cross(normal, least));
    axes[0] = glms_vec3_cross(axes[1], normal);
}

static double first_texel(const CirChart *chart, uint32_t axis, double texel_size)
{
    return floor(chart->min.raw[axis] / texel_size + SNAP);
}

static double texels_across(const CirChart *chart, uint32_t axis, double texel_size)
{
    const double last = ceil(chart->max.raw[axis] / texel_size - SNAP);
    return fmax(last - first_texel(chart, axis, texel_size), 1) + 1 + GAP;
}

// Sizes the boxes, and gives the width to pack them in: 0 if they are too large.
static uint32_t size_boxes(const CirChartAtlas *atlas, stbrp_rect *boxes)
{
    double area = 0;
    double widest = 0;
    for (uint32_t i = 0; i < atlas->chart_count; i++) {
        const double width = texels_across(&atlas->charts[i], 0, atlas->texel_size);
        const double height = texels_across(&atlas->charts[i], 1, atlas->texel_size);
        if (!(fmax(width, height) <= atlas->max_side)) {
            return 0;
        }

        boxes[i] = (stbrp_rect){.w = (int)width, .h = (int)height};
        area += width * height;
        widest = fmax(widest, width);
    }

    const double side = ceil(fmax(sqrt(area * SPARE), widest));
    return side <= atlas->max_side ? (uint32_t)side : 0;
}

static bool try_to_pack(CirChartAtlas *atlas, stbrp_rect *boxes, stbrp_node *nodes)
{
    atlas->width = size_boxes(atlas, boxes);
    if (atlas->width == 0) {
        return false;
    }

    stbrp_context packer;
    stbrp_init_target(&packer, (int)atlas->width, (int)atlas->max_side, nodes, (int)atlas->width);
    return stbrp_pack_rects(&packer, boxes, (int)atlas->chart_count) != 0;
}

static void place_charts(CirChartAtlas *atlas, const stbrp_rect *boxes)
{
    atlas->height = 1;
    for (uint32_t i = 0; i < atlas->chart_count; i++) {
        atlas->height = CIR_MAX(atlas->height, (uint32_t)(boxes[i].y + boxes[i].h));
    }

    const double sides[2] = {atlas->width, atlas->height};
    for (uint32_t i = 0; i < atlas->chart_count; i++) {
        CirChart *chart = &atlas->charts[i];
        const double corner[2] = {boxes[i].x, boxes[i].y};
        for (uint32_t axis = 0; axis < 2; axis++) {
            const double shift = corner[axis] + 0.5 - first_texel(chart, axis, atlas->texel_size);
            chart->scale.raw[axis] = (float)(1 / (atlas->texel_size * sides[axis]));
            chart->offset.raw[axis] = (float)(shift / sides[axis]);
        }
    }
}

CirPacking cir_chart_atlas_pack(CirChartAtlas *atlas, CirArena *scratch)
{
    const uint32_t cells_across = atlas->max_side / LEAST_CELL;
    if (atlas->chart_count * SPARE * SPARE > (double)cells_across * cells_across) {
        return CIR_PACKING_TOO_MANY;
    }

    stbrp_rect *boxes = CIR_ARENA_NEW(scratch, stbrp_rect, atlas->chart_count);
    stbrp_node *nodes = CIR_ARENA_NEW(scratch, stbrp_node, atlas->max_side);
    if (boxes == NULL || nodes == NULL) {
        return CIR_PACKING_NO_MEMORY;
    }

    while (!try_to_pack(atlas, boxes, nodes)) {
        atlas->texel_size *= 1.25f;
        if (!isfinite(atlas->texel_size)) {
            return CIR_PACKING_TOO_MANY;
        }
    }
    place_charts(atlas, boxes);
    return CIR_PACKING_DONE;
}
