// Adds up a bake's styles, a tile at a time, and keeps the result on the GPU.
#include "render/baked/bake.h"

#include <cglm/struct.h>

enum {
    TILE_SIDE = 32,
    TEXEL_BYTES = 4,
    MEAN_SAMPLES = 1 << 16,
};

// As in core/shaders/baked_light.glsl.
#define SHOULDER 0.99f

typedef struct Tile {
    CirGpuArea area;
    CirVec3 light[TILE_SIDE][TILE_SIDE];
} Tile;

static uint32_t tiles_along(uint32_t texels)
{
    return (texels + TILE_SIDE - 1) / TILE_SIDE;
}

// A box of tiles.
static CirGpuArea tiles_under(const CirBakedPatch *patch)
{
    const uint32_t x = patch->x / TILE_SIDE;
    const uint32_t y = patch->y / TILE_SIDE;
    return (CirGpuArea){x, y, tiles_along(patch->x + patch->width) - x,
                        tiles_along(patch->y + patch->height) - y};
}

static uint32_t nth_tile_of(const CirBakedLight *data, CirGpuArea tiles, uint32_t nth)
{
    return (tiles.y + nth / tiles.width) * tiles_along(data->width) + tiles.x + nth % tiles.width;
}

static void add_patch(Tile *tile, const CirBakedPatch *patch, const uint32_t *texels, float level)
{
    const CirGpuArea area = tile->area;
    const uint32_t right = CIR_MIN(patch->x + patch->width, area.x + area.width);
    const uint32_t bottom = CIR_MIN(patch->y + patch->height, area.y + area.height);

    for (uint32_t y = CIR_MAX(patch->y, area.y); y < bottom; y++) {
        const uint32_t *row = texels + patch->first_texel + (size_t)(y - patch->y) * patch->width;
        for (uint32_t x = CIR_MAX(patch->x, area.x); x < right; x++) {
            CirVec3 *light = &tile->light[y - area.y][x - area.x];
            *light = glms_vec3_muladds(cir_rgb9e5_unpack(row[x - patch->x]), level, *light);
        }
    }
}

static void compose(const CirLiveBake *bake, uint32_t index, Tile *tile)
{
    const CirBakedLight *data = bake->data;
    const uint32_t x = index % tiles_along(data->width) * TILE_SIDE;
    const uint32_t y = index / tiles_along(data->width) * TILE_SIDE;
    *tile = (Tile){
        .area = {x, y, CIR_MIN(TILE_SIDE, data->width - x), CIR_MIN(TILE_SIDE, data->height - y)},
    };

    const CirBakedPatch whole = {.width = data->width, .height = data->height};
    add_patch(tile, &whole, CIR_ITEMS(data->texels), 1);

    for (uint32_t next = bake->tile_links.items[index]; next != 0;) {
        const CirStyleLink *link = &bake->links.items[next - 1];
        const CirBakedStyle *style = &CIR_ITEMS(data->styles)[link->style];
        add_patch(tile, &CIR_ITEMS(style->patches)[link->item], CIR_ITEMS(style->texels),
                  bake->levels.items[link->style]);
        next = link->next;
    }
}

static void encode(const Tile *tile, float scale, uint8_t *pixels, size_t row_bytes)
{
    for (uint32_t y = 0; y < tile->area.height; y++) {
        uint8_t *pixel = pixels + y * row_bytes;
        for (uint32_t x = 0; x < tile->area.width; x++, pixel += TEXEL_BYTES) {
            for (uint32_t channel = 0; channel < 3; channel++) {
                const float light = tile->light[y][x].raw[channel];
                const float curved = sqrtf(light / (scale + SHOULDER * light));
                pixel[channel] = (uint8_t)(CIR_MIN(curved, 1) * UINT8_MAX + 0.5f);
            }
            pixel[3] = UINT8_MAX;
        }
    }
}

// Of those that are lit at all. 0 if none is.
static float mean_of(const uint32_t *texels, uint32_t count)
{
    // An odd step does not keep to a few columns.
    const uint32_t step = (count / MEAN_SAMPLES) | 1;
    double sum = 0;
    uint32_t lit_count = 0;
    for (uint32_t i = 0; i < count; i += step) {
        const float light = glms_vec3_max(cir_rgb9e5_unpack(texels[i]));
        sum += light;
        lit_count += light > 0;
    }
    return (float)(sum / CIR_MAX(lit_count, 1));
}

static float choose_scale(const CirBakedLight *data)
{
    float mean = mean_of(CIR_ITEMS(data->texels), data->texels.count);
    for (uint32_t i = 0; i < data->styles.count; i++) {
        const CirBakedStyle *style = &CIR_ITEMS(data->styles)[i];
        mean = fmaxf(mean, mean_of(CIR_ITEMS(style->texels), style->texels.count));
    }
    return fmaxf(2 * mean, 1e-6f);
}

static bool link_style(CirLiveBake *bake, CirHeap *heap, uint32_t index)
{
    const CirBakedStyle *style = &CIR_ITEMS(bake->data->styles)[index];
    bool has_room = true;
    for (uint32_t patch = 0; patch < style->patches.count; patch++) {
        const CirGpuArea tiles = tiles_under(&CIR_ITEMS(style->patches)[patch]);
        for (uint32_t i = 0; has_room && i < tiles.width * tiles.height; i++) {
            uint32_t *list = &bake->tile_links.items[nth_tile_of(bake->data, tiles, i)];
            has_room = cir_live_bake_link(bake, heap, list, index, patch);
        }
    }
    return has_room;
}

static bool link_styles(CirLiveBake *bake, CirHeap *heap)
{
    const CirBakedLight *data = bake->data;
    const uint32_t tile_count = tiles_along(data->width) * tiles_along(data->height);
    bool has_room = CIR_ARRAY_RESIZE(heap, bake->tile_links, tile_count) &&
                    CIR_ARRAY_RESIZE(heap, bake->stale_tiles, tile_count);
    for (uint32_t i = 0; has_room && i < data->styles.count; i++) {
        has_room = link_style(bake, heap, i);
    }
    return has_room;
}

bool cir_lightmap_create(CirLiveBake *bake, CirDevice *device)
{
    const CirBakedLight *data = bake->data;
    const size_t row_bytes = (size_t)data->width * TEXEL_BYTES;
    uint8_t *pixels = cir_heap_allocate(device->heap, row_bytes * data->height);
    if (pixels == NULL || !link_styles(bake, device->heap)) {
        cir_heap_free(device->heap, pixels);
        return cir_report_memory(&device->diagnostics);
    }

    bake->scale = choose_scale(data);
    for (uint32_t i = 0; i < bake->tile_links.count; i++) {
        Tile tile;
        compose(bake, i, &tile);
        uint8_t *corner = pixels + tile.area.y * row_bytes + (size_t)tile.area.x * TEXEL_BYTES;
        encode(&tile, bake->scale, corner, row_bytes);
    }

    const CirGpuTextureDesc desc = {
        .name = cir_name_text(bake->name),
        .format = CIR_PIXEL_R8G8B8A8,
        .width = data->width,
        .height = data->height,
        .data = pixels,
        .data_size = row_bytes * data->height,
    };
    CirError error;
    bake->lightmap = cir_gpu_create_texture(device->gpu, &desc, &error);
    cir_heap_free(device->heap, pixels);
    return bake->lightmap.generation != 0 ||
           cir_device_report(device, CIR_IN_FILE(desc.name), &error);
}

void cir_lightmap_spoil(CirLiveBake *bake, uint32_t style)
{
    const CirBakedStyle *changed = &CIR_ITEMS(bake->data->styles)[style];
    for (uint32_t patch = 0; patch < changed->patches.count; patch++) {
        const CirGpuArea tiles = tiles_under(&CIR_ITEMS(changed->patches)[patch]);
        for (uint32_t i = 0; i < tiles.width * tiles.height; i++) {
            bake->stale_tiles.items[nth_tile_of(bake->data, tiles, i)] = true;
        }
    }
}

static void upload_tile(const CirLiveBake *bake, CirDevice *device, CirGpuCommands *commands,
                        uint32_t index)
{
    Tile tile;
    compose(bake, index, &tile);

    const size_t row_bytes = (size_t)tile.area.width * TEXEL_BYTES;
    const CirGpuTransient upload = cir_gpu_transient(device->gpu, row_bytes * tile.area.height);
    if (upload.memory == NULL) {
        cir_report_memory(&device->diagnostics);
        return;
    }

    encode(&tile, bake->scale, upload.memory, row_bytes);
    cir_gpu_copy_to_texture(commands, upload.range,
                            (CirGpuRegion){bake->lightmap, .area = tile.area});
}

void cir_lightmap_refresh(CirLiveBake *bake, CirDevice *device, CirGpuCommands *commands)
{
    const CirGpuBarrier before = {bake->lightmap, .before = CIR_GPU_STATE_SAMPLED,
                                  .after = CIR_GPU_STATE_COPY_TARGET};
    cir_gpu_barriers(commands, &before, 1);

    for (uint32_t i = 0; i < bake->stale_tiles.count; i++) {
        if (bake->stale_tiles.items[i]) {
            upload_tile(bake, device, commands, i);
            bake->stale_tiles.items[i] = false;
        }
    }

    const CirGpuBarrier after = {bake->lightmap, .before = CIR_GPU_STATE_COPY_TARGET,
                                 .after = CIR_GPU_STATE_SAMPLED};
    cir_gpu_barriers(commands, &after, 1);
}
