#include "compile/light/images.h"

#include "compile/texture/decompress.h"
#include "compile/texture/image.h"

#include <string.h>

enum {
    MOST_SAMPLES_ALONG = 4 // For each texel of the copy, from a texture that lacks mip levels.
};

static const CirTexel unknown_color = {0.35f, 0.35f, 0.35f, 1};

// One layer of one mip level.
typedef struct Level {
    CirTexelCodec codec;
    CirPixelFormat format;
    const uint8_t *pixels;
    uint32_t width;
    uint32_t height;
} Level;

static CirPixelFormat without_srgb(CirPixelFormat format)
{
    switch (format) {
    case CIR_PIXEL_R8G8B8A8_SRGB:
        return CIR_PIXEL_R8G8B8A8;
    case CIR_PIXEL_BC1_SRGB:
        return CIR_PIXEL_BC1;
    case CIR_PIXEL_BC2_SRGB:
        return CIR_PIXEL_BC2;
    case CIR_PIXEL_BC3_SRGB:
        return CIR_PIXEL_BC3;
    default:
        return format;
    }
}

// Its colour is multiplied by its alpha.
static CirTexel read_texel(const Level *level, uint32_t x, uint32_t y)
{
    _Alignas(float) uint8_t bytes[16];
    if (cir_can_decompress(level->format)) {
        cir_decompress_texel(level->format, level->pixels, level->width, x, y, bytes);
    } else {
        const size_t size = level->codec.texel_size;
        memcpy(bytes, level->pixels + ((size_t)y * level->width + x) * size, size);
    }

    CirTexel value;
    level->codec.load(&level->codec, bytes, 1, &value);
    return value;
}

static CirTexel average(const Level *level, const CirBakeImage *image, uint32_t x, uint32_t y)
{
    const uint32_t columns = CIR_MIN(level->width / image->width, MOST_SAMPLES_ALONG);
    const uint32_t rows = CIR_MIN(level->height / image->height, MOST_SAMPLES_ALONG);
    CirTexel sum = {0};
    for (uint32_t i = 0; i < columns * rows; i++) {
        sum +=
            read_texel(level, (x * columns + i % columns) * level->width / (image->width * columns),
                       (y * rows + i / columns) * level->height / (image->height * rows));
    }

    CirTexel mean = sum / sum[3];
    mean[3] = sum[3] / (float)(columns * rows);
    for (int i = 0; i < 4; i++) {
        mean[i] = mean[i] > 0 ? CIR_MIN(mean[i], 65504) : 0;
    }
    return mean;
}

static bool open_level(const CirTexture *texture, uint32_t layer, uint32_t most_side, Level *level)
{
    uint32_t mip = 0;
    while (mip + 1 < texture->mip_count &&
           cir_mip_side(CIR_MAX(texture->width, texture->height), mip) > most_side) {
        mip++;
    }

    const CirImage whole = {texture->format,
                            texture->shape,
                            texture->width,
                            texture->height,
                            texture->layer_count,
                            texture->mip_count,
                            (uint8_t *)CIR_ITEMS(texture->pixels)};
    level->format = without_srgb(texture->format);
    level->pixels = cir_image_level(&whole, mip, layer);
    level->width = cir_mip_side(texture->width, mip);
    level->height = cir_mip_side(texture->height, mip);

    const CirPixelFormat decoded =
        cir_can_decompress(level->format) ? CIR_PIXEL_R8G8B8A8 : level->format;
    return cir_texel_codec_init(&level->codec, decoded, CIR_TEXTURE_USAGE_COLOR);
}

bool cir_bake_image_from(CirArena *arena, const CirTexture *texture, uint32_t layer,
                         uint32_t most_side, CirBakeImage *image)
{
    Level level;
    if (texture->pixels.count == 0 || !open_level(texture, layer, most_side, &level)) {
        *image = (CirBakeImage){&unknown_color, 1, 1};
        return true;
    }

    image->width = CIR_MIN(level.width, most_side);
    image->height = CIR_MIN(level.height, most_side);
    CirTexel *texels = CIR_ARENA_NEW(arena, CirTexel, image->width * image->height);
    for (uint32_t i = 0; texels != NULL && i < image->width * image->height; i++) {
        texels[i] = average(&level, image, i % image->width, i / image->width);
    }
    image->texels = texels;
    return texels != NULL;
}
