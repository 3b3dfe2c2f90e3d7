// compile/texture/decompress.h: reads texels back from BC1, BC2 and BC3.
#pragma once

#include "base/pixel_format.h"

// `format` is not an sRGB one, here and below.
static inline bool cir_can_decompress(CirPixelFormat format)
{
    return format == CIR_PIXEL_BC1 || format == CIR_PIXEL_BC2 || format == CIR_PIXEL_BC3;
}

// `blocks` is one layer of one mip level, `width` texels across.
void cir_decompress_texel(CirPixelFormat format, const uint8_t *blocks, uint32_t width, uint32_t x,
                          uint32_t y, uint8_t texel[4]);
