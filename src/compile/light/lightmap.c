#include "compile/light/lightmap.h"

#include "compile/light/bounces.h"
#include "compile/light/surface.h"

// A style that adds less than this to a texel is left out there.
#define FAINTEST_PATCH (1.0f / 2048)

enum {
    PATCH_SIDE = 16
};

typedef struct Drawing {
    const CirBaker *baker;
    const CirBakeLayer *layer;
    CirTexel *image;
    uint32_t *packed;
} Drawing;

// A pixel at a triangle's edge may be shaded for a point just outside it.
static void pad_charts(const CirBaker *baker)
{
    const uint32_t count = baker->width * baker->height;
    const uint32_t strides[] = {1, baker->width};
    uint32_t *sites = baker->site_of_texel;
    for (uint32_t axis = 0; axis < 2; axis++) {
        // Each sweep reads only what it has yet to reach, so it grows the charts by one texel.
        const uint32_t stride = strides[axis];
        for (uint32_t i = 0; i + stride < count; i++) {
            sites[i] = sites[i] == CIR_NO_SITE ? sites[i + stride] : sites[i];
        }
        for (uint32_t i = count - 1; i >= stride; i--) {
            sites[i] = sites[i] == CIR_NO_SITE ? sites[i - stride] : sites[i];
        }
    }
}

bool cir_lightmap_canvas_create(CirBaker *baker, CirLightmapCanvas *canvas)
{
    pad_charts(baker);
    canvas->image = CIR_ARENA_NEW(baker->arena, CirTexel, (size_t)baker->width * baker->height);
    return canvas->image != NULL &&
           (!baker->effort.mends_seams || cir_bake_find_seams(baker, &canvas->stitches));
}

void cir_lightmap_canvas_destroy(const CirBaker *baker, CirLightmapCanvas *canvas)
{
    CIR_ARRAY_FREE(baker->arena->heap, canvas->stitches);
}

// Occlusion darkens only the light from all around, so a baked lamp looks as a live one does.
static void total_range(void *context, uint32_t begin, uint32_t end)
{
    const Drawing *drawing = context;
    const CirBaker *baker = drawing->baker;
    const CirBakeSettings *settings = &baker->desc->settings;
    const CirVec3 least = drawing->layer->style == 0 ? settings->minimum_light : GLMS_VEC3_ZERO;

    for (uint32_t i = begin; i < end; i++) {
        const uint32_t site = drawing->layer->sites[i];
        const CirTexel gathered = baker->gathered[site];
        const float openness = 1 - settings->occlusion * gathered[3];
        const float reach = cir_bake_layer_reach(drawing->layer, baker->sites[site].position);

        CirTexel total = baker->direct[site] + gathered * (openness * reach);
        for (int channel = 0; channel < 3; channel++) {
            total[channel] = glm_max(total[channel], least.raw[channel] * openness);
        }
        total[3] = 1;
        baker->direct[site] = total;
    }
}

// The sides of a door that start inside the wall are seen once it opens. They get its mean light.
static bool light_hidden_sides(const CirBaker *baker, const CirBakeLayer *layer)
{
    uint32_t last_mover = 0;
    for (uint32_t i = 0; i < baker->scene->mesh_count; i++) {
        last_mover = CIR_MAX(last_mover, baker->scene->meshes[i].mover);
    }

    CirTexel *sums = cir_heap_allocate(baker->arena->heap, (last_mover + 1) * sizeof *sums);
    if (sums == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < layer->site_count; i++) {
        const CirSite *site = &baker->sites[layer->sites[i]];
        if (!site->is_buried) {
            sums[cir_baker_mesh(baker, site)->mover] += baker->direct[layer->sites[i]];
        }
    }
    for (uint32_t i = 0; i < layer->site_count; i++) {
        const CirSite *site = &baker->sites[layer->sites[i]];
        const uint32_t mover = site->is_buried ? cir_baker_mesh(baker, site)->mover : 0;
        if (mover != 0 && sums[mover][3] > 0) {
            baker->direct[layer->sites[i]] = sums[mover] / sums[mover][3];
        }
    }
    cir_heap_free(baker->arena->heap, sums);
    return true;
}

// Where a block of texels shares a site, each is blended towards the sites beside that one.
static CirTexel between_sites(const CirBaker *baker, uint32_t index, uint32_t x, uint32_t y)
{
    const uint32_t texel = baker->sites[index].texel;
    const uint32_t row = texel / baker->width;
    const float offsets[2] = {(float)x - (float)(texel - row * baker->width),
                              (float)y - (float)row};

    CirTexel light = baker->direct[index];
    for (uint32_t axis = 0; axis < 2; axis++) {
        const uint32_t other = baker->links[index].sides[2 * axis + (offsets[axis] < 0)];
        if (other != CIR_NO_SITE) {
            const float share = glm_min(fabsf(offsets[axis]) / (float)baker->stride, 0.5f);
            light += (baker->direct[other] - baker->direct[index]) * share;
        }
    }
    return light;
}

static void draw_rows(void *context, uint32_t begin, uint32_t end)
{
    const Drawing *drawing = context;
    const CirBaker *baker = drawing->baker;
    const bool is_blended = baker->stride > 1 && drawing->layer->style == 0;
    for (uint32_t y = begin; y < end; y++) {
        for (uint32_t x = 0; x < baker->width; x++) {
            const uint32_t site = baker->site_of_texel[y * baker->width + x];
            if (site != CIR_NO_SITE) {
                drawing->image[y * baker->width + x] =
                    is_blended ? between_sites(baker, site, x, y) : baker->direct[site];
            }
        }
    }
}

bool cir_lightmap_draw(CirBaker *baker, const CirBakeLayer *layer, CirLightmapCanvas *canvas)
{
    Drawing drawing = {baker, layer, canvas->image};
    cir_baker_for(baker, 0, layer->site_count, total_range, &drawing);
    if (!light_hidden_sides(baker, layer)) {
        return false;
    }

    cir_baker_for(baker, 0, baker->height, draw_rows, &drawing);
    cir_bake_mend_seams(baker, &canvas->stitches, canvas->image);
    return true;
}

static void pack_range(void *context, uint32_t begin, uint32_t end)
{
    const Drawing *drawing = context;
    for (uint32_t i = begin; i < end; i++) {
        if (drawing->baker->site_of_texel[i] != CIR_NO_SITE) {
            drawing->packed[i] = cir_rgb9e5_pack(cir_bake_rgb(drawing->image[i]));
        }
    }
}

bool cir_lightmap_pack(const CirBaker *baker, const CirLightmapCanvas *canvas, CirArena *arena,
                       CirBakedLight *baked)
{
    const uint32_t count = baker->width * baker->height;
    Drawing drawing = {baker, NULL, canvas->image, CIR_ARENA_NEW(arena, uint32_t, count)};
    if (drawing.packed == NULL) {
        return false;
    }

    cir_jobs_for(baker->desc->jobs, count, 1 << 14, pack_range, &drawing);
    baked->width = baker->width;
    baked->height = baker->height;
    CIR_SET_ITEMS(baked->texels, drawing.packed, count);
    return true;
}

// The box around what is lit in one square of the lightmap. It has no width if nothing is.
static CirBakedPatch find_patch(const CirBaker *baker, const CirTexel *image, uint32_t left,
                                uint32_t top)
{
    uint32_t low[2] = {UINT32_MAX, UINT32_MAX};
    uint32_t high[2] = {0, 0};
    for (uint32_t y = top; y < CIR_MIN(top + PATCH_SIDE, baker->height); y++) {
        for (uint32_t x = left; x < CIR_MIN(left + PATCH_SIDE, baker->width); x++) {
            const uint32_t texel = y * baker->width + x;
            if (baker->site_of_texel[texel] != CIR_NO_SITE &&
                cir_bake_brightness(image[texel]) >= FAINTEST_PATCH) {
                low[0] = CIR_MIN(low[0], x);
                low[1] = CIR_MIN(low[1], y);
                high[0] = CIR_MAX(high[0], x + 1);
                high[1] = y + 1;
            }
        }
    }
    return high[0] == 0 ? (CirBakedPatch){0}
                        : (CirBakedPatch){low[0], low[1], high[0] - low[0], high[1] - low[1]};
}

bool cir_lightmap_pack_style(const CirBaker *baker, const CirLightmapCanvas *canvas,
                             CirArena *arena, CirBakedStyle *style)
{
    const uint32_t columns = (baker->width + PATCH_SIDE - 1) / PATCH_SIDE;
    const uint32_t rows = (baker->height + PATCH_SIDE - 1) / PATCH_SIDE;
    CirBakedPatch *patches = CIR_ARENA_NEW(arena, CirBakedPatch, columns * rows);
    if (patches == NULL) {
        return false;
    }

    uint32_t patch_count = 0;
    uint32_t texel_count = 0;
    for (uint32_t i = 0; i < columns * rows; i++) {
        CirBakedPatch *patch = &patches[patch_count];
        *patch =
            find_patch(baker, canvas->image, i % columns * PATCH_SIDE, i / columns * PATCH_SIDE);
        patch->first_texel = texel_count;
        texel_count += patch->width * patch->height;
        patch_count += patch->width > 0;
    }

    uint32_t *texels = CIR_ARENA_NEW(arena, uint32_t, texel_count);
    if (texels == NULL) {
        return false;
    }
    for (const CirBakedPatch *patch = patches; patch < patches + patch_count; patch++) {
        const CirTexel *corner = &canvas->image[patch->y * baker->width + patch->x];
        for (uint32_t i = 0; i < patch->width * patch->height; i++) {
            const CirTexel light = corner[i / patch->width * baker->width + i % patch->width];
            texels[patch->first_texel + i] = cir_rgb9e5_pack(cir_bake_rgb(light));
        }
    }
    CIR_SET_ITEMS(style->patches, patches, patch_count);
    CIR_SET_ITEMS(style->texels, texels, texel_count);
    return true;
}
