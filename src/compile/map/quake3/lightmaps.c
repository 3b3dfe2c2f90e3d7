// Packs the lightmaps that faces use into one atlas. A "deluxe" map has an image of directions
// after each lightmap, which no face names, so those are left out.
#include "compile/map/quake3/brightness.h"
#include "compile/map/quake3/steps.h"
#include "compile/texture/image.h"

enum {
    MAX_LIGHTMAPS = 4096
};

typedef struct Lightmap {
    bool is_used;
    const uint8_t *texels; // NULL: absent.
    uint32_t texel_size;
    uint32_t width;
    uint32_t height;
    uint32_t x; // In the atlas.
    uint32_t y;
} Lightmap;

typedef struct Atlas {
    Lightmap *lightmaps; // The last is one bright texel with its neighbours.
    uint32_t count;
    uint32_t width;
    uint32_t height;
    uint32_t *texels;
} Atlas;

// A map compiler may put them in files: maps/NAME/lm_0000.tga, and so on.
static void read_external(const CirIbspImport *import, uint32_t index, Lightmap *lightmap)
{
    CirCompileJob *job = import->map->job;
    const int stem = (int)(cir_path_extension(job->path) - job->path);
    const CirPath name = cir_path_format("%.*s/lm_%04u.tga", stem, job->path, index);
    const char *path = cir_quake3_find_image(&import->scripts, name.text);

    CirSource source;
    CirImage image = {0};
    if (path != NULL && cir_job_try_read(job, path, &source, &(CirError){0}) &&
        cir_image_decode(job->arena, source, &image, &(CirError){0}) &&
        image.format == CIR_PIXEL_R8G8B8A8) {
        *lightmap = (Lightmap){true, image.pixels, 4, image.width, image.height};
    } else {
        cir_warn(job->diagnostics, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(job->path),
                 "cannot read the lightmap \"%s\", so its faces are lit by their vertices",
                 name.text);
    }
}

static void gather(const CirIbspImport *import, Atlas *atlas)
{
    static const uint8_t white[3] = {255, 255, 255};
    const CirIbsp *bsp = &import->bsp;

    for (uint32_t i = 0; i < bsp->faces.count; i++) {
        const uint32_t index = (uint32_t)bsp->faces.items[i].lightmap;
        if (index >= MAX_LIGHTMAPS || atlas->lightmaps[index].is_used) {
            continue;
        }

        Lightmap *lightmap = &atlas->lightmaps[index];
        lightmap->is_used = true;
        atlas->count = CIR_MAX(atlas->count, index + 1);
        if (index < bsp->lightmaps.count) {
            *lightmap = (Lightmap){true, bsp->lightmaps.items[index].texels, 3,
                                   CIR_IBSP_LIGHTMAP_SIDE, CIR_IBSP_LIGHTMAP_SIDE};
        } else {
            read_external(import, index, lightmap);
        }
    }
    atlas->lightmaps[atlas->count++] = (Lightmap){true, white, 0, 3, 3};
}

// In rows. The compiler has left half a texel around each face, so lightmaps may touch.
static void place(Atlas *atlas)
{
    uint32_t x = 0;
    uint32_t y = 0;
    atlas->height = 0;

    for (uint32_t i = 0; i < atlas->count; i++) {
        Lightmap *lightmap = &atlas->lightmaps[i];
        if (x + lightmap->width > atlas->width) {
            x = 0;
            y = atlas->height;
        }
        lightmap->x = x;
        lightmap->y = y;
        x += lightmap->width;
        atlas->height = CIR_MAX(atlas->height, y + lightmap->height);
    }
}

// False if they do not fit.
static bool lay_out(Atlas *atlas)
{
    uint32_t widest = 0;
    for (uint32_t i = 0; i < atlas->count; i++) {
        widest = CIR_MAX(widest, atlas->lightmaps[i].width);
    }

    for (atlas->width = 4; atlas->width <= CIR_LIGHTMAP_MAX_SIDE; atlas->width *= 2) {
        place(atlas);
        if (atlas->width >= widest &&
            atlas->height <= CIR_MIN(2 * atlas->width, CIR_LIGHTMAP_MAX_SIDE)) {
            return true;
        }
    }
    return false;
}

static void copy_range(void *context, uint32_t begin, uint32_t end)
{
    const Atlas *atlas = context;
    for (uint32_t i = begin; i < end; i++) {
        const Lightmap *lightmap = &atlas->lightmaps[i];
        const uint8_t *bytes = lightmap->texels;

        for (uint32_t y = 0; y < lightmap->height; y++) {
            uint32_t *row = &atlas->texels[(lightmap->y + y) * atlas->width + lightmap->x];
            for (uint32_t x = 0; x < lightmap->width; x++) {
                row[x] = cir_rgb9e5_pack(cir_quake3_light(cir_quake3_factor(bytes)));
                bytes += lightmap->texel_size;
            }
        }
    }
}

static CirIbspTile tile_of(const Atlas *atlas, const Lightmap *lightmap)
{
    const float width = (float)atlas->width;
    const float height = (float)atlas->height;
    return (CirIbspTile){
        .scale = {{(float)lightmap->width / width, (float)lightmap->height / height}},
        .offset = {{(float)lightmap->x / width, (float)lightmap->y / height}},
    };
}

static bool fill(CirIbspImport *import, Atlas *atlas)
{
    CirCompileJob *job = import->map->job;
    atlas->texels = CIR_ARENA_NEW(job->arena, uint32_t, atlas->width * atlas->height);
    import->tiles = CIR_ARENA_NEW(job->arena, CirIbspTile, atlas->count);
    if (atlas->texels == NULL || import->tiles == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    cir_jobs_for(job->jobs, atlas->count, 1, copy_range, atlas);
    for (uint32_t i = 0; i < atlas->count; i++) {
        import->tiles[i] = tile_of(atlas, &atlas->lightmaps[i]);
    }

    import->tile_count = atlas->count - 1;
    const CirIbspTile bright = import->tiles[import->tile_count];
    import->brightest_uv.x = bright.offset.x + 0.5f * bright.scale.x;
    import->brightest_uv.y = bright.offset.y + 0.5f * bright.scale.y;
    return true;
}

bool cir_ibsp_emit_light(CirIbspImport *import)
{
    CirMapImport *map = import->map;
    CirCompileJob *job = map->job;
    Atlas atlas = {CIR_ARENA_NEW(job->arena, Lightmap, MAX_LIGHTMAPS + 1)};
    if (atlas.lightmaps == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    gather(import, &atlas);
    if (!lay_out(&atlas)) {
        return cir_report(
            job->diagnostics, CIR_ERROR_LIMIT, CIR_IN_FILE(job->path),
            "its lightmaps do not fit in %u by %u texels; compile it with coarser ones",
            CIR_LIGHTMAP_MAX_SIDE, CIR_LIGHTMAP_MAX_SIDE);
    }

    CirBakedLight light = {.width = atlas.width, .height = atlas.height};
    if (!fill(import, &atlas) || !cir_ibsp_convert_probes(import, &light.grid)) {
        return false;
    }

    map->has_own_light = true;
    map->light_width = atlas.width;
    map->light_height = atlas.height;
    CIR_SET_ITEMS(light.texels, atlas.texels, atlas.width * atlas.height);
    return cir_job_emit_part(job, "light", &cir_baked_light_resource, &light);
}
