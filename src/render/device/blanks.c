// What is bound where there is nothing to read: zeros, or the far plane.
#include "render/device/device.h"

#include <string.h>

enum {
    CUBE_FACES = 6,
    BLANK_BUFFER_SIZE = 256,
};

CirGpuTexture cir_device_blank_texture(CirDevice *device, CirTextureShape shape,
                                       CirPixelClass pixel_class)
{
    static const CirPixelFormat formats[] = {
        [CIR_PIXEL_CLASS_COLOR] = CIR_PIXEL_R8G8B8A8,
        [CIR_PIXEL_CLASS_INTEGER] = CIR_PIXEL_R32UI,
        [CIR_PIXEL_CLASS_DEPTH] = CIR_PIXEL_D16,
    };
    CirGpuTexture *texture = &device->blank_textures[shape][pixel_class];
    if (texture->generation != 0) {
        return *texture;
    }

    uint32_t pixels[CUBE_FACES];
    memset(pixels, pixel_class == CIR_PIXEL_CLASS_DEPTH ? 0xFF : 0, sizeof pixels);
    const CirPixelFormat format = formats[pixel_class];
    const CirGpuTextureDesc desc = {
        .name = "blank",
        .shape = shape,
        .format = format,
        .width = 1,
        .height = 1,
        .data = pixels,
        .data_size =
            cir_pixel_texture_size(format, 1, 1, shape == CIR_TEXTURE_CUBE ? CUBE_FACES : 1, 1),
    };

    CirError error;
    *texture = cir_gpu_create_texture(device->gpu, &desc, &error);
    if (texture->generation == 0) {
        cir_device_report(device, CIR_NOWHERE, &error);
    }
    return *texture;
}

CirGpuBuffer cir_device_blank_buffer(CirDevice *device)
{
    static const uint8_t zeros[BLANK_BUFFER_SIZE];
    CirGpuBuffer *buffer = &device->blank_buffer;
    if (buffer->generation != 0) {
        return *buffer;
    }

    const CirGpuBufferDesc desc = {"blank", sizeof zeros,
                                   CIR_GPU_BUFFER_STORAGE | CIR_GPU_BUFFER_TEXELS, zeros};
    CirError error;
    *buffer = cir_gpu_create_buffer(device->gpu, &desc, &error);
    if (buffer->generation == 0) {
        cir_device_report(device, CIR_NOWHERE, &error);
    }
    return *buffer;
}

void cir_device_free_blanks(CirDevice *device)
{
    for (uint32_t shape = 0; shape < CIR_COUNT(device->blank_textures); shape++) {
        for (uint32_t i = 0; i < CIR_COUNT(device->blank_textures[shape]); i++) {
            cir_gpu_destroy_texture(device->gpu, device->blank_textures[shape][i]);
        }
    }
    cir_gpu_destroy_buffer(device->gpu, device->blank_buffer);
}
