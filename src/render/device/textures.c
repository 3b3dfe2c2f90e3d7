#include "render/device/device.h"

#include <string.h>

enum {
    STAND_IN_SIDE = 8,
    CUBE_FACES = 6,
};

static void remove_texture(CirDevice *device, CirName name)
{
    CirDeviceTexture *texture = cir_map_pointer(&device->textures, name);
    if (texture != NULL) {
        cir_gpu_destroy_texture(device->gpu, texture->texture);
        cir_heap_free(device->heap, texture);
        cir_map_remove(&device->textures, name);
    }
}

bool cir_device_put_texture(CirDevice *device, CirName name, CirDeviceTexture image)
{
    remove_texture(device, name);
    CirDeviceTexture *texture = cir_heap_allocate(device->heap, sizeof *texture);
    if (texture == NULL ||
        !cir_map_put(&device->textures, name, (CirMapValue){.pointer = texture})) {
        cir_heap_free(device->heap, texture);
        return cir_report_memory(&device->diagnostics);
    }
    *texture = image;
    return true;
}

void cir_device_set_texture(CirDevice *device, CirName name, const CirTexture *data)
{
    if (data == NULL) {
        remove_texture(device, name);
        return;
    }
    if (data->recipe != 0) {
        return; // See procedurals.h.
    }

    const CirGpuTextureDesc desc = {
        .name = cir_name_text(name),
        .shape = data->shape,
        .format = data->format,
        .width = data->width,
        .height = data->height,
        .layer_count = data->layer_count,
        .mip_count = data->mip_count,
        .data = CIR_ITEMS(data->pixels),
        .data_size = data->pixels.count,
    };
    CirError error;
    const CirGpuTexture uploaded = cir_gpu_create_texture(device->gpu, &desc, &error);
    if (uploaded.generation == 0) {
        cir_device_report(device, CIR_IN_FILE(desc.name), &error);
        return;
    }

    const CirDeviceTexture image = {uploaded, data->shape, data->width, data->height};
    if (!cir_device_put_texture(device, name, image)) {
        cir_gpu_destroy_texture(device->gpu, uploaded);
    }
}

static CirGpuTexture create_stand_in(CirDevice *device, CirTextureShape shape, CirStandIn kind,
                                     CirError *error)
{
    static const uint8_t squares[CIR_STAND_IN_COUNT][2][4] = {
        [CIR_STAND_IN_WHITE] = {{255, 255, 255, 255}, {255, 255, 255, 255}},
        [CIR_STAND_IN_BLACK] = {{0, 0, 0, 255}, {0, 0, 0, 255}},
        [CIR_STAND_IN_NORMAL] = {{128, 128, 255, 255}, {128, 128, 255, 255}},
        [CIR_STAND_IN_MISSING] = {{255, 0, 255, 255}, {48, 48, 48, 255}},
    };

    uint8_t pixels[CUBE_FACES * STAND_IN_SIDE * STAND_IN_SIDE][4];
    for (uint32_t i = 0; i < CIR_COUNT(pixels); i++) {
        memcpy(pixels[i], squares[kind][(i + i / STAND_IN_SIDE) % 2], sizeof pixels[i]);
    }

    const CirGpuTextureDesc desc = {
        .name = "stand-in",
        .shape = shape,
        .format = CIR_PIXEL_R8G8B8A8,
        .width = STAND_IN_SIDE,
        .height = STAND_IN_SIDE,
        .data = pixels,
        .data_size = shape == CIR_TEXTURE_CUBE ? sizeof pixels : sizeof pixels / CUBE_FACES,
    };
    return cir_gpu_create_texture(device->gpu, &desc, error);
}

CirGpuTexture cir_device_stand_in(CirDevice *device, CirTextureShape shape, CirStandIn kind)
{
    CirGpuTexture *texture = &device->stand_ins[shape][kind];
    if (texture->generation != 0) {
        return *texture;
    }

    CirError error;
    *texture = create_stand_in(device, shape, kind, &error);
    if (texture->generation == 0) {
        cir_device_report(device, CIR_NOWHERE, &error);
    }
    return *texture;
}
