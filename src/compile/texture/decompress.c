#include "compile/texture/decompress.h"

#include "compile/texture/image.h"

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

void cir_decompress_texel(CirPixelFormat format, const uint8_t *blocks, uint32_t width, uint32_t x,
                          uint32_t y, uint8_t texel[4])
{
    const size_t size = cir_pixel_format_info(format)->block_bytes;
    const uint8_t *block = blocks + ((size_t)y / 4 * ((width + 3) / 4) + x / 4) * size;
    const uint32_t index = y % 4 * 4 + x % 4;

    decode_color(block + size - 8, index, format == CIR_PIXEL_BC1, texel);
    if (format == CIR_PIXEL_BC2) {
        texel[3] = (uint8_t)((block[index / 2] >> (index % 2 * 4) & 15) * 17);
    } else if (format == CIR_PIXEL_BC3) {
        texel[3] = decode_bc3_alpha(block, index);
    }
}
