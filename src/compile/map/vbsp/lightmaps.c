// Packs the lightmaps of a Source map's faces into one atlas. A face has one for each of its
// styles.
#include <cglm/struct.h>
#include <math.h>

#include "base/name.h"
#include "base/path.h"
#include "compile/map/vbsp/steps.h"

enum {
    STEADY_STYLE = 0
};

typedef struct Atlas {
    const CirVbspImport *import;
    CirChartAtlas layout;
    uint32_t *texels;
} Atlas;

CirVec3 cir_vbsp_color(CirVbspColor color)
{
    const CirVec3 channels = {{color.channels[0], color.channels[1], color.channels[2]}};
    return glms_vec3_scale(channels, ldexpf(1, CIR_MIN(color.exponent, 24)));
}

// A face that is not lit gets one white spot.
static bool lay_out(CirVbspImport *import, Atlas *atlas)
{
    CirCompileJob *job = import->map->job;
    const CirVbsp *bsp = &import->bsp;
    import->charts = CIR_ARENA_NEW(job->arena, CirChart, bsp->faces.count);
    if (import->charts == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    for (uint32_t i = 0; i < bsp->faces.count; i++) {
        const CirVbspFace *face = &bsp->faces.items[i];
        if (cir_vbsp_style_count(bsp, face) > 0) {
            import->charts[i].max = (CirVec2){
                {(float)face->light_span[0],
                 (float)face->light_span[1] }};
        }
    }

    atlas->layout = (CirChartAtlas){import->charts, bsp->faces.count, 1, CIR_LIGHTMAP_MAX_SIDE};
    const CirPacking packing = cir_chart_atlas_pack(&atlas->layout, job->arena);
    if (packing == CIR_PACKING_TOO_MANY) {
        return cir_report(job->diagnostics, CIR_ERROR_LIMIT, CIR_IN_FILE(job->path),
                          "the map has too many faces for one lightmap");
    }
    return packing == CIR_PACKING_DONE || cir_report_memory(job->diagnostics);
}

static CirBakedPatch box_of(const Atlas *atlas, uint32_t face)
{
    const CirChartAtlas *layout = &atlas->layout;
    const CirChart *chart = &layout->charts[face];
    const CirVec2 span = glms_vec2_divs(chart->max, layout->texel_size);
    return (CirBakedPatch){
        .x = (uint32_t)(chart->offset.x * (float)layout->width),
        .y = (uint32_t)(chart->offset.y * (float)layout->height),
        .width = (uint32_t)fmaxf(ceilf(span.x), 1) + 1,
        .height = (uint32_t)fmaxf(ceilf(span.y), 1) + 1,
    };
}

// `slot` is the place of a style in the face's list. If the atlas is coarser, texels are left out.
static uint32_t read_texel(const Atlas *atlas, const CirVbspFace *face, uint32_t slot, uint32_t x,
                           uint32_t y)
{
    const CirVbsp *bsp = &atlas->import->bsp;
    const float step = atlas->layout.texel_size;
    const size_t column = CIR_MIN((uint32_t)lroundf((float)x * step), face->light_span[0]);
    const size_t row = CIR_MIN((uint32_t)lroundf((float)y * step), face->light_span[1]);
    const size_t first =
        (size_t)face->light_offset / sizeof(CirVbspColor) + slot * cir_vbsp_style_size(bsp, face);
    const CirVbspColor color = bsp->light.items[first + row * (face->light_span[0] + 1) + column];
    return cir_rgb9e5_pack(glms_vec3_divs(cir_vbsp_color(color), 255));
}

// CIR_VBSP_STYLES if the face does not have it.
static uint32_t find_slot(const CirVbsp *bsp, const CirVbspFace *face, uint32_t style)
{
    for (uint32_t slot = 0; slot < cir_vbsp_style_count(bsp, face); slot++) {
        if (face->styles[slot] == style) {
            return slot;
        }
    }
    return CIR_VBSP_STYLES;
}

static void fill_range(void *context, uint32_t begin, uint32_t end)
{
    const Atlas *atlas = context;
    const CirVbsp *bsp = &atlas->import->bsp;
    const uint32_t white = cir_rgb9e5_pack(glms_vec3_one());

    for (uint32_t i = begin; i < end; i++) {
        const CirVbspFace *face = &bsp->faces.items[i];
        const CirBakedPatch box = box_of(atlas, i);
        const uint32_t slot = find_slot(bsp, face, STEADY_STYLE);
        const uint32_t plain = cir_vbsp_style_count(bsp, face) == 0 ? white : 0;
        for (uint32_t y = 0; y < box.height; y++) {
            uint32_t *row = &atlas->texels[(size_t)(box.y + y) * atlas->layout.width + box.x];
            for (uint32_t x = 0; x < box.width; x++) {
                row[x] = slot < CIR_VBSP_STYLES ? read_texel(atlas, face, slot, x, y) : plain;
            }
        }
    }
}

// Given no `patches` and no `texels` to fill, this only counts them.
static void walk_style(const Atlas *atlas, uint32_t number, CirBakedPatch *patches,
                       uint32_t *texels, CirBakedStyle *style)
{
    const CirVbsp *bsp = &atlas->import->bsp;
    uint32_t patch_count = 0;
    uint32_t texel_count = 0;
    for (uint32_t i = 0; i < bsp->faces.count; i++) {
        const uint32_t slot = find_slot(bsp, &bsp->faces.items[i], number);
        if (slot == CIR_VBSP_STYLES) {
            continue;
        }

        CirBakedPatch box = box_of(atlas, i);
        box.first_texel = texel_count;
        for (uint32_t k = 0; texels != NULL && k < box.width * box.height; k++) {
            texels[texel_count + k] =
                read_texel(atlas, &bsp->faces.items[i], slot, k % box.width, k / box.width);
        }
        if (patches != NULL) {
            patches[patch_count] = box;
        }
        patch_count++;
        texel_count += box.width * box.height;
    }

    CIR_SET_ITEMS(style->patches, patches, patch_count);
    CIR_SET_ITEMS(style->texels, texels, texel_count);
}

static bool convert_styles(const Atlas *atlas, CirBakedLight *light)
{
    CirCompileJob *job = atlas->import->map->job;
    CirBakedStyle *styles = CIR_ARENA_NEW(job->arena, CirBakedStyle, CIR_VBSP_NO_STYLE);
    if (styles == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    uint32_t count = 0;
    for (uint32_t number = STEADY_STYLE + 1; number < CIR_VBSP_NO_STYLE; number++) {
        CirBakedStyle *style = &styles[count];
        walk_style(atlas, number, NULL, NULL, style);
        if (style->patches.count == 0) {
            continue;
        }

        CirBakedPatch *patches = CIR_ARENA_NEW(job->arena, CirBakedPatch, style->patches.count);
        uint32_t *texels = CIR_ARENA_NEW(job->arena, uint32_t, style->texels.count);
        if (patches == NULL || texels == NULL) {
            return cir_report_memory(job->diagnostics);
        }

        walk_style(atlas, number, patches, texels, style);
        style->name = cir_name(cir_path_format("%u", number).text);
        count++;
    }
    CIR_SET_ITEMS(light->styles, styles, count);
    return true;
}

// A map that was compiled with no lights has lightmaps all the same, in which nothing shows.
static bool has_light(const CirVbsp *bsp)
{
    for (uint32_t i = 0; i < bsp->light.count; i++) {
        if (glms_vec3_max(cir_vbsp_color(bsp->light.items[i])) >= 1) {
            return true;
        }
    }
    return false;
}

bool cir_vbsp_emit_light(CirVbspImport *import)
{
    CirMapImport *map = import->map;
    CirCompileJob *job = map->job;
    Atlas atlas = {import};
    if (import->bsp.faces.count == 0) {
        return true;
    }

    // Such a map is shown at full brightness, as Source shows one that has no lightmaps.
    if (!has_light(&import->bsp)) {
        import->bsp.light.count = 0;
        import->bsp.leaf_samples.count = 0;
    }
    if (!lay_out(import, &atlas)) {
        return false;
    }

    CirBakedLight light = {.width = atlas.layout.width, .height = atlas.layout.height};
    atlas.texels = CIR_ARENA_NEW(job->arena, uint32_t, light.width * light.height);
    if (atlas.texels == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    cir_jobs_for(job->jobs, import->bsp.faces.count, 256, fill_range, &atlas);
    CIR_SET_ITEMS(light.texels, atlas.texels, light.width * light.height);

    map->has_own_light = true;
    map->light_width = light.width;
    map->light_height = light.height;
    return convert_styles(&atlas, &light) && cir_vbsp_convert_probes(import, &light.grid) &&
           cir_job_emit_part(job, "light", &cir_baked_light_resource, &light);
}
