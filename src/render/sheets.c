#include "render/sheets.h"

#include "render/device/mips.h"

enum {
    MOST_IDLE_FRAMES = 120
};

static void free_sheet(CirDevice *device, CirSheet *sheet)
{
    if (sheet->texture.generation != 0) {
        cir_gpu_destroy_texture(device->gpu, sheet->texture);
    }
    *sheet = (CirSheet){0};
}

static CirGpuTexture create_texture(CirDevice *device, CirGpuTextureDesc desc)
{
    CirError error;
    desc.format = cir_gpu_info(device->gpu)->back_buffer_format;
    const CirGpuTexture texture = cir_gpu_create_texture(device->gpu, &desc, &error);
    if (texture.generation == 0) {
        cir_device_report(device, CIR_NOWHERE, &error);
    }
    return texture;
}

static CirSheet *find_sheet(CirSheets *sheets, CirDevice *device, uint32_t width, uint32_t height)
{
    CirSheet *spare = &sheets->items[0];
    for (uint32_t i = 0; i < CIR_COUNT(sheets->items); i++) {
        CirSheet *sheet = &sheets->items[i];
        if (sheet->width == width && sheet->height == height) {
            return sheet;
        }
        if (spare->width != 0 && (sheet->width == 0 || sheet->idle_frames > spare->idle_frames)) {
            spare = sheet;
        }
    }

    const CirGpuTextureDesc desc = {
        .name = "view",
        .width = width,
        .height = height,
        .usage = CIR_GPU_TEXTURE_COLOR_TARGET,
    };
    free_sheet(device, spare);
    *spare = (CirSheet){create_texture(device, desc), width, height};
    return spare;
}

// Gives the state that it was in.
static CirGpuState change_state(CirGpuCommands *commands, CirStorage *storage, CirGpuState state)
{
    const CirGpuBarrier barrier = cir_storage_change_state(storage, state, false);
    cir_gpu_barriers(commands, &barrier, 1);
    return barrier.before;
}

// What nothing has drawn to is black.
static void make_ready(CirGpuCommands *commands, CirStorage *storage, CirGpuState state)
{
    if (change_state(commands, storage, CIR_GPU_STATE_COLOR_TARGET) == CIR_GPU_STATE_NONE) {
        const CirGpuPassDesc clearing = {
            .colors = {{.texture = storage->texture, .load = CIR_GPU_LOAD_CLEAR}},
            .color_count = 1,
        };
        cir_gpu_begin_pass(commands, &clearing);
        cir_gpu_end_pass(commands);
    }
    change_state(commands, storage, state);
}

bool cir_sheet_begin(CirSheets *sheets, CirSheetUse *use)
{
    const CirPlacedView *view = use->view;
    CirSheet *sheet = find_sheet(sheets, use->device, view->width, view->height);
    sheet->idle_frames = 0;
    if (sheet->texture.generation == 0) {
        return false;
    }

    use->sheet =
        (CirStorage){.texture = sheet->texture, .width = view->width, .height = view->height};
    if (view->covers_earlier) {
        make_ready(use->commands, use->back_buffer, CIR_GPU_STATE_COPY_SOURCE);
        make_ready(use->commands, &use->sheet, CIR_GPU_STATE_COPY_TARGET);
        cir_gpu_copy_texture(use->commands,
                             (CirGpuRegion){use->back_buffer->texture, .area = view->shown},
                             (CirGpuRegion){sheet->texture, .area = view->source});
    }
    return true;
}

void cir_sheet_clear(CirSheetUse *use)
{
    make_ready(use->commands, &use->sheet, CIR_GPU_STATE_COLOR_TARGET);
}

// With mip levels, since a monitor is mostly seen from afar.
static void copy_to_texture(const CirSheetUse *use, CirDeviceTexture *image)
{
    const uint32_t mip_count = cir_mip_count(image->width, image->height);
    if (!image->is_drawn) {
        const CirGpuTextureDesc desc = {
            .name = cir_name_text(use->view->texture),
            .width = image->width,
            .height = image->height,
            .mip_count = mip_count,
            .usage = CIR_GPU_TEXTURE_SAMPLED,
        };
        const CirGpuTexture drawn = create_texture(use->device, desc);
        if (drawn.generation == 0) {
            return;
        }
        cir_gpu_destroy_texture(use->device->gpu, image->texture);
        image->texture = drawn;
        image->is_drawn = true;
    }

    CirGpuCommands *commands = use->commands;
    cir_mip_change_state(commands, image->texture, 0, CIR_GPU_STATE_NONE,
                         CIR_GPU_STATE_COPY_TARGET);
    cir_gpu_blit(commands, (CirGpuRegion){use->sheet.texture}, (CirGpuRegion){image->texture},
                 CIR_FILTER_LINEAR);
    cir_mips_fill(commands, image->texture, mip_count, CIR_GPU_STATE_COPY_TARGET);
}

void cir_sheet_end(CirSheetUse *use)
{
    const CirPlacedView *view = use->view;
    make_ready(use->commands, &use->sheet, CIR_GPU_STATE_COPY_SOURCE);
    if (view->texture != 0) {
        copy_to_texture(use, cir_map_pointer(&use->device->textures, view->texture));
        return;
    }

    make_ready(use->commands, use->back_buffer, CIR_GPU_STATE_COPY_TARGET);
    cir_gpu_copy_texture(use->commands, (CirGpuRegion){use->sheet.texture, .area = view->source},
                         (CirGpuRegion){use->back_buffer->texture, .area = view->shown});
    change_state(use->commands, use->back_buffer, CIR_GPU_STATE_COLOR_TARGET);
}

void cir_sheets_age(CirSheets *sheets, CirDevice *device)
{
    for (uint32_t i = 0; i < CIR_COUNT(sheets->items); i++) {
        if (++sheets->items[i].idle_frames > MOST_IDLE_FRAMES) {
            free_sheet(device, &sheets->items[i]);
        }
    }
}

void cir_sheets_free(CirSheets *sheets, CirDevice *device)
{
    for (uint32_t i = 0; i < CIR_COUNT(sheets->items); i++) {
        free_sheet(device, &sheets->items[i]);
    }
}
