#include "compile/light/images.h"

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

static bool has_color_blocks(CirPixelFormat format)
{
    return format == CIR_PIXEL_BC1 || format == CIR_PIXEL_BC2 || format == CIR_PIXEL_BC3;
}

// A block has two colours of 5, 6 and 5 bits, and two bits for each texel that choose between them.
static void decode_color(const uint8_t *block, uint32_t index, bool may_be_clear, uint8_t texel[4])
{
    static const uint32_t shifts[] = {11, 5, 0};
    static const uint32_t masks[] = {31, 63, 31};
    static const uint32_t sixths[2][4] = {{0, 6, 2, 4}, {0, 6, 3, 3}};

    const uint32_t first = cir_little_endian(block, 2);
    const uint32_t second = cir_little_endian(block + 2, 2);
    const uint32_t choice = cir_little_endian(block + 4, 4) >> (2 * index) & 3;
    const bool has_clear = may_be_clear && first <= second;
    const uint32_t share = sixths[has_clear][choice];
    for (int i = 0; i < 3; i++) {
        const uint32_t mixed = (first >> shifts[i] & masks[i]) * (6 - share) +
                               (second >> shifts[i] & masks[i]) * share;
        texel[i] = (uint8_t)(mixed * 255 / (6 * masks[i]));
    }
    texel[3] = has_clear && choice == 3 ? 0 : 255;
}

static uint8_t decode_bc3_alpha(const uint8_t *block, uint32_t index)
{
    const uint32_t choice =
        cir_little_endian(block + 2 + (size_t)index / 8 * 3, 3) >> (index % 8 * 3) & 7;
    const uint32_t step_count = block[0] > block[1] ? 7 : 5;
    if (choice < 2) {
        return block[choice];
    }
    if (choice > step_count) {
        return choice == 6 ? 0 : 255;
    }
    return (uint8_t)((block[0] * (step_count + 1 - choice) + block[1] * (choice - 1)) / step_count);
}

static void decode_block(const Level *level, uint32_t x, uint32_t y, uint8_t texel[4])
{
    const size_t size = cir_pixel_format_info(level->format)->block_bytes;
    const uint8_t *block =
        level->pixels + ((size_t)y / 4 * ((level->width + 3) / 4) + x / 4) * size;
    const uint32_t index = y % 4 * 4 + x % 4;

    decode_color(block + size - 8, index, level->format == CIR_PIXEL_BC1, texel);
    if (level->format == CIR_PIXEL_BC2) {
        texel[3] = (uint8_t)((block[index / 2] >> (index % 2 * 4) & 15) * 17);
    } else if (level->format == CIR_PIXEL_BC3) {
        texel[3] = decode_bc3_alpha(block, index);
    }
}

// Its colour is multiplied by its alpha.
static CirTexel read_texel(const Level *level, uint32_t x, uint32_t y)
{
    _Alignas(float) uint8_t bytes[16];
    if (has_color_blocks(level->format)) {
        decode_block(level, x, y, bytes);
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
        has_color_blocks(level->format) ? CIR_PIXEL_R8G8B8A8 : level->format;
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
