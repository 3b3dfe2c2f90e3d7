#include "compile/light/atlas.h"

#include "compile/light/surface.h"

#include <stb_rect_pack.h>

// A layout is not enlarged for less than this, since a map's faces lie on whole texels.
#define LEAST_ENLARGEMENT 1.5f

#define SHRINKING 0.9f

enum {
    BORDER = 1, // Texels on each side of a rectangle, since charts may touch its edge.
    MAX_SHRINKS = 128,
};

typedef struct Layout {
    CirBaker *baker;
    float *scales; // For each mesh: of the size that it should have to that of its model's layout.
    float largest_scale;
    stbrp_rect *boxes;
    stbrp_node *nodes;
} Layout;

static bool choose_scales(Layout *layout)
{
    const CirBakeScene *scene = layout->baker->scene;
    CirVec2 *areas = CIR_ARENA_NEW(layout->baker->arena, CirVec2, scene->mesh_count);
    if (areas == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < scene->triangle_count; i++) {
        const CirBakeTriangle *triangle = &scene->triangles[i];
        const CirVec2 *uvs = triangle->light_uvs;
        if (cir_bake_receives(scene, triangle)) {
            const float cross =
                glms_vec2_cross(glms_vec2_sub(uvs[1], uvs[0]), glms_vec2_sub(uvs[2], uvs[0]));
            areas[triangle->mesh].x += glms_vec3_norm(cir_bake_area_vector(triangle));
            areas[triangle->mesh].y += fabsf(cross) / 2;
        }
    }

    layout->largest_scale = 1;
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        const CirBakeMesh *mesh = &scene->meshes[i];
        const float texels =
            areas[i].y * (float)mesh->lightmap_width * (float)mesh->lightmap_height;
        const float wanted = texels > 0 ? mesh->texel_density * sqrtf(areas[i].x / texels) : 1;
        const float longest = (float)CIR_MAX(mesh->lightmap_width, mesh->lightmap_height);
        const float scale = fminf(wanted, (CIR_LIGHTMAP_MAX_SIDE - 2 * BORDER) / fmaxf(longest, 1));
        layout->scales[i] = scale >= LEAST_ENLARGEMENT ? scale : 1;
        layout->largest_scale = fmaxf(layout->largest_scale, layout->scales[i]);
    }
    return true;
}

static int side_of(uint32_t texels, float scale)
{
    const float side = fminf(ceilf((float)texels * scale), CIR_LIGHTMAP_MAX_SIDE);
    return texels == 0 ? 0 : (int)side + 2 * BORDER;
}

// Gives the least width that could hold the boxes in a square.
static float size_boxes(const Layout *layout, float shrink)
{
    // Below its model's own size, a layout loses the gaps between its charts, so that comes last.
    const float least_scale = fminf(layout->largest_scale * shrink, 1);

    const CirBakeScene *scene = layout->baker->scene;
    float area = 0;
    float widest = 1;
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        const float scale = fmaxf(layout->scales[i] * shrink, least_scale);
        stbrp_rect *box = &layout->boxes[i];
        *box = (stbrp_rect){.w = side_of(scene->meshes[i].lightmap_width, scale),
                            .h = side_of(scene->meshes[i].lightmap_height, scale)};
        area += (float)box->w * (float)box->h;
        widest = fmaxf(widest, (float)box->w);
    }
    return fmaxf(widest, ceilf(sqrtf(area)));
}

static bool pack(const Layout *layout, float shrink)
{
    const float least_width = size_boxes(layout, shrink);
    if (least_width > CIR_LIGHTMAP_MAX_SIDE) {
        return false;
    }

    const int width = (int)fminf(least_width * 1.1f, CIR_LIGHTMAP_MAX_SIDE);
    stbrp_context packer;
    stbrp_init_target(&packer, width, CIR_LIGHTMAP_MAX_SIDE, layout->nodes, CIR_LIGHTMAP_MAX_SIDE);
    return stbrp_pack_rects(&packer, layout->boxes, (int)layout->baker->scene->mesh_count) != 0;
}

bool cir_bake_lay_out(CirBaker *baker)
{
    const uint32_t count = baker->scene->mesh_count;
    Layout layout = {
        .baker = baker,
        .scales = CIR_ARENA_NEW(baker->arena, float, count),
        .boxes = CIR_ARENA_NEW(baker->arena, stbrp_rect, count),
        .nodes = CIR_ARENA_NEW(baker->arena, stbrp_node, CIR_LIGHTMAP_MAX_SIDE),
    };
    baker->rects = CIR_ARENA_NEW(baker->arena, CirVec4, count);
    if (layout.scales == NULL || layout.boxes == NULL || layout.nodes == NULL ||
        baker->rects == NULL || !choose_scales(&layout)) {
        return false;
    }

    // Even the most meshes that a level may have fit, at one texel each.
    float shrink = 1;
    for (uint32_t i = 0; i < MAX_SHRINKS && !pack(&layout, shrink); i++) {
        shrink *= SHRINKING;
    }

    baker->width = 1;
    baker->height = 1;
    for (uint32_t i = 0; i < count; i++) {
        const stbrp_rect *box = &layout.boxes[i];
        if (box->w > 0 && box->was_packed) {
            baker->rects[i] = (CirVec4){{(float)(box->w - 2 * BORDER), (float)(box->h - 2 * BORDER),
                                         (float)(box->x + BORDER), (float)(box->y + BORDER)}};
            baker->width = CIR_MAX(baker->width, (uint32_t)(box->x + box->w));
            baker->height = CIR_MAX(baker->height, (uint32_t)(box->y + box->h));
        }
    }
    return true;
}
