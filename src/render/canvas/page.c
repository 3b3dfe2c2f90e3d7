#include "render/canvas/page.h"

#include "asset/texture.h"
#include "base/path.h"

#define FORMAT CIR_PIXEL_R8G8B8A8_SRGB

enum {
    SIDE = 2048,
    LARGEST_IMAGE_SIDE = 1024,
    LEVEL_COUNT = 4,
    ALIGNMENT = 1 << (LEVEL_COUNT - 1), // So that no two images share a texel at any level.

    // A page that is too small for one picture is not packed again in every frame.
    LEAST_AGE_TO_EMPTY = 120,
};

const CirDeviceTexture *cir_canvas_texture(CirDevice *device, CirName name)
{
    const CirTexture *data = cir_assets_data(device->assets, &cir_texture_resource, name);
    if (data != NULL && cir_map_find(&device->textures, name) == NULL) {
        cir_device_set_texture(device, name, data);
    }

    const CirDeviceTexture *texture = cir_map_pointer(&device->textures, name);
    return texture != NULL && texture->shape == CIR_TEXTURE_2D ? texture : NULL;
}

bool cir_canvas_page_begin(CirCanvasPage *page, CirDevice *device, CirGpuCommands *commands,
                           const CirCanvasImages *images)
{
    page->device = device;
    page->commands = commands;
    page->images = images;
    page->age++;

    const uint32_t version = images == NULL ? 0 : images->version;
    const bool is_crowded = page->is_full && page->age >= LEAST_AGE_TO_EMPTY;
    if (version == page->images_version && !is_crowded) {
        return false;
    }

    page->homes.count = 0;
    page->shelves.count = 0;
    page->images_version = version;
    page->age = 0;
    page->is_full = false;
    return true;
}

static uint32_t align(uint32_t texels)
{
    return (texels + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

// The lowest shelf that it fits on, unless that would waste half of the height and there is room
// for a new one. NULL if the page is full.
static CirPageShelf *find_shelf(CirCanvasPage *page, uint32_t width, uint32_t height)
{
    CirPageShelf *best = NULL;
    uint32_t bottom = 0;
    for (uint32_t i = 0; i < page->shelves.count; i++) {
        CirPageShelf *shelf = &page->shelves.items[i];
        const bool fits = shelf->height >= height && shelf->used_width + width <= SIDE;
        if (fits && (best == NULL || shelf->height < best->height)) {
            best = shelf;
        }
        bottom = shelf->top + shelf->height;
    }
    if (bottom + height > SIDE || (best != NULL && best->height < 2 * height)) {
        return best;
    }

    CirPageShelf *added = CIR_ARRAY_PUSH(page->device->heap, page->shelves);
    if (added != NULL) {
        *added = (CirPageShelf){bottom, height};
    }
    return added;
}

static void change_state(CirCanvasPage *page, CirGpuState state)
{
    if (page->state != state) {
        const CirGpuBarrier barrier = {page->texture, .before = page->state, .after = state};
        cir_gpu_barriers(page->commands, &barrier, 1);
        page->state = state;
    }
}

static bool create_texture(CirCanvasPage *page)
{
    const CirGpuTextureDesc desc = {
        .name = "canvas page",
        .format = FORMAT,
        .width = SIDE,
        .height = SIDE,
        .mip_count = LEVEL_COUNT,
    };
    CirError error;
    page->texture = cir_gpu_create_texture(page->device->gpu, &desc, &error);
    return page->texture.generation != 0 || cir_device_report(page->device, CIR_NOWHERE, &error);
}

static void copy_levels(CirCanvasPage *page, const CirDeviceTexture *source,
                        const CirImageHome *home)
{
    CirGpuBarrier barrier = {source->texture, .before = CIR_GPU_STATE_SAMPLED,
                             .after = CIR_GPU_STATE_COPY_SOURCE};
    cir_gpu_barriers(page->commands, &barrier, 1);
    change_state(page, CIR_GPU_STATE_COPY_TARGET);

    for (uint32_t level = 0; level < home->level_count; level++) {
        const CirGpuArea area = {
            home->corner[0] >> level,
            home->corner[1] >> level,
            cir_mip_side(source->width, level),
            cir_mip_side(source->height, level),
        };
        cir_gpu_copy_texture(page->commands, (CirGpuRegion){source->texture, .mip = level},
                             (CirGpuRegion){page->texture, .mip = level, .area = area});
    }

    barrier.before = CIR_GPU_STATE_COPY_SOURCE;
    barrier.after = CIR_GPU_STATE_SAMPLED;
    cir_gpu_barriers(page->commands, &barrier, 1);
}

static void move_to_page(CirCanvasPage *page, const CirDeviceTexture *source, CirImageHome *home)
{
    CirPageShelf *shelf = find_shelf(page, align(source->width), align(source->height));
    page->is_full |= shelf == NULL;
    if (shelf == NULL || (page->texture.generation == 0 && !create_texture(page))) {
        return;
    }

    home->is_on_page = true;
    home->corner[0] = (uint16_t)shelf->used_width;
    home->corner[1] = (uint16_t)shelf->top;
    home->level_count = CIR_MIN(home->level_count, LEVEL_COUNT);
    shelf->used_width += align(source->width);
    copy_levels(page, source, home);
}

static CirImageHome make_home(CirCanvasPage *page, CirName name)
{
    const CirTexture *data = cir_assets_data(page->device->assets, &cir_texture_resource, name);
    const CirDeviceTexture *source = cir_canvas_texture(page->device, name);
    if (data == NULL || data->shape != CIR_TEXTURE_2D) {
        return (CirImageHome){.level_count = 1};
    }

    CirImageHome home = {
        .texture = name,
        .level_count = (uint8_t)data->mip_count,
        .is_drawn_on = cir_path_has_extension(cir_name_text(name), ".view_texture"),
    };
    const bool is_fixed = !home.is_drawn_on && data->recipe == 0;
    const bool is_small = CIR_MAX(data->width, data->height) <= LARGEST_IMAGE_SIDE;
    if (source != NULL && !source->is_drawn && is_fixed && is_small && data->format == FORMAT) {
        move_to_page(page, source, &home);
    }
    return home;
}

CirImageHome cir_canvas_page_find(CirCanvasPage *page, uint32_t image)
{
    const uint32_t count = page->images == NULL ? 0 : page->images->textures.count;
    if (image == 0 || image > count ||
        (image > page->homes.count && !CIR_ARRAY_RESIZE(page->device->heap, page->homes, count))) {
        return (CirImageHome){.level_count = 1};
    }

    CirImageHome *home = &page->homes.items[image - 1];
    if (home->level_count == 0) {
        *home = make_home(page, page->images->textures.items[image - 1]);
    }
    return *home;
}

void cir_canvas_page_end(CirCanvasPage *page)
{
    if (page->texture.generation != 0) {
        change_state(page, CIR_GPU_STATE_SAMPLED);
    }
}

void cir_canvas_page_free(CirCanvasPage *page, CirDevice *device)
{
    cir_gpu_destroy_texture(device->gpu, page->texture);
    CIR_ARRAY_FREE(device->heap, page->homes);
    CIR_ARRAY_FREE(device->heap, page->shelves);
}
