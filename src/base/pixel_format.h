// base/pixel_format.h: how texels are stored and sampled. Compiled textures and the GPU share this.
//
// An image is rows of blocks, top row first, with no padding; a plain format has 1x1 blocks. A
// whole texture is its mip levels, largest first, and each level holds all of its layers in turn.
// The layers of a cube are +X, -X, +Y, -Y, +Z, -Z.
#pragma once

#include "cirrate/raster.h"

// (name in C, name in text files, texels along a block's side, bytes in a block, class, is sRGB)
#define CIR_PIXEL_FORMATS(FORMAT)                                                                  \
    FORMAT(NONE, "none", 1, 0, COLOR, false)                                                       \
    FORMAT(R8, "R8", 1, 1, COLOR, false)                                                           \
    FORMAT(R8G8, "R8G8", 1, 2, COLOR, false)                                                       \
    FORMAT(R8G8B8A8, "R8G8B8A8", 1, 4, COLOR, false)                                               \
    FORMAT(R8G8B8A8_SRGB, "R8G8B8A8_SRGB", 1, 4, COLOR, true)                                      \
    FORMAT(B8G8R8A8_SRGB, "B8G8R8A8_SRGB", 1, 4, COLOR, true)                                      \
    FORMAT(R16F, "R16F", 1, 2, COLOR, false)                                                       \
    FORMAT(R16G16F, "R16G16F", 1, 4, COLOR, false)                                                 \
    FORMAT(R16G16B16A16F, "R16G16B16A16", 1, 8, COLOR, false)                                      \
    FORMAT(R32F, "R32F", 1, 4, COLOR, false)                                                       \
    FORMAT(R32G32F, "R32G32F", 1, 8, COLOR, false)                                                 \
    FORMAT(R32G32B32A32F, "R32G32B32A32F", 1, 16, COLOR, false)                                    \
    FORMAT(R11G11B10F, "R11G11B10F", 1, 4, COLOR, false)                                           \
    FORMAT(R10G10B10A2, "R10G10B10A2", 1, 4, COLOR, false)                                         \
    FORMAT(R32UI, "R32UI", 1, 4, INTEGER, false)                                                   \
    FORMAT(D16, "D16", 1, 2, DEPTH, false)                                                         \
    FORMAT(D24S8, "D24S8", 1, 4, DEPTH, false)                                                     \
    FORMAT(D32F, "D32F", 1, 4, DEPTH, false)                                                       \
    FORMAT(BC1, "BC1", 4, 8, COMPRESSED, false)                                                    \
    FORMAT(BC1_SRGB, "BC1_SRGB", 4, 8, COMPRESSED, true)                                           \
    FORMAT(BC2, "BC2", 4, 16, COMPRESSED, false)                                                   \
    FORMAT(BC2_SRGB, "BC2_SRGB", 4, 16, COMPRESSED, true)                                          \
    FORMAT(BC3, "BC3", 4, 16, COMPRESSED, false)                                                   \
    FORMAT(BC3_SRGB, "BC3_SRGB", 4, 16, COMPRESSED, true)                                          \
    FORMAT(BC4, "BC4", 4, 8, COMPRESSED, false)                                                    \
    FORMAT(BC4_SIGNED, "BC4_SIGNED", 4, 8, COMPRESSED, false)                                      \
    FORMAT(BC5, "BC5", 4, 16, COMPRESSED, false)                                                   \
    FORMAT(BC5_SIGNED, "BC5_SIGNED", 4, 16, COMPRESSED, false)                                     \
    FORMAT(BC6H, "BC6H", 4, 16, COMPRESSED, false)                                                 \
    FORMAT(BC6H_SIGNED, "BC6H_SIGNED", 4, 16, COMPRESSED, false)                                   \
    FORMAT(BC7, "BC7", 4, 16, COMPRESSED, false)                                                   \
    FORMAT(BC7_SRGB, "BC7_SRGB", 4, 16, COMPRESSED, true)

#define CIR_PIXEL_FORMAT_ENUMERATOR(id, ...) CIR_PIXEL_##id,

typedef enum CirPixelFormat {
    CIR_PIXEL_FORMATS(CIR_PIXEL_FORMAT_ENUMERATOR) CIR_PIXEL_FORMAT_COUNT
} CirPixelFormat;

typedef enum CirPixelClass {
    CIR_PIXEL_CLASS_COLOR, // Read as floats.
    CIR_PIXEL_CLASS_INTEGER,
    CIR_PIXEL_CLASS_DEPTH,
    CIR_PIXEL_CLASS_COMPRESSED,
} CirPixelClass;

typedef struct CirPixelFormatInfo {
    const char *name;
    uint32_t block_side;
    uint32_t block_bytes;
    CirPixelClass pixel_class;
    bool is_srgb;
} CirPixelFormatInfo;

// A number that is no format gives the row of CIR_PIXEL_NONE.
const CirPixelFormatInfo *cir_pixel_format_info(CirPixelFormat format);

// A side of mip level `level`: halved that many times, rounding down, but never below 1.
uint32_t cir_mip_side(uint32_t side, uint32_t level);

// The levels in a full chain, down to 1x1.
uint32_t cir_mip_count(uint32_t width, uint32_t height);

// The bytes in one image, and in a whole texture. Exact for sides up to 2^20 and 2^16 layers.
uint64_t cir_pixel_image_size(CirPixelFormat format, uint32_t width, uint32_t height);
uint64_t cir_pixel_texture_size(CirPixelFormat format, uint32_t width, uint32_t height,
                                uint32_t layer_count, uint32_t mip_count);

typedef enum CirTextureShape {
    CIR_TEXTURE_2D,
    CIR_TEXTURE_ARRAY,
    CIR_TEXTURE_CUBE,
} CirTextureShape;

typedef enum CirFilter {
    CIR_FILTER_LINEAR,
    CIR_FILTER_NEAREST,
} CirFilter;

typedef enum CirMipFilter {
    CIR_MIP_FILTER_LINEAR,
    CIR_MIP_FILTER_NEAREST,
    CIR_MIP_FILTER_NONE, // Reads only the largest level.
} CirMipFilter;

typedef enum CirWrap {
    CIR_WRAP_CLAMP,
    CIR_WRAP_REPEAT,
    CIR_WRAP_MIRROR,
} CirWrap;

// Zero filters linearly and clamps. It has no padding, so it may be hashed as bytes.
typedef struct CirSamplerDesc {
    CirFilter filter;
    CirMipFilter mip_filter;
    CirWrap wrap_u;
    CirWrap wrap_v;
    uint32_t anisotropy; // Most samples to take. 0 or 1: off. Lowered to what the device has.
    CirCompare compare;  // For shadow samplers.
} CirSamplerDesc;

// The words of each enum but the formats are its C names in lower case: "less_equal".
extern const CirType cir_type_pixel_format;
extern const CirType cir_type_texture_shape;
extern const CirType cir_type_filter;
extern const CirType cir_type_mip_filter;
extern const CirType cir_type_wrap;
extern const CirType cir_type_sampler; // CirSamplerDesc
