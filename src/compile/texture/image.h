// compile/texture/image.h: pixels on their way from a file to a texture, and the decoders.
#pragma once

#include "asset/texture.h"
#include "base/arena.h"
#include "base/source.h"

// Laid out as base/pixel_format.h says. The format is never an sRGB one: the usage decides that.
typedef struct CirImage {
    CirPixelFormat format;
    CirTextureShape shape;
    uint32_t width;
    uint32_t height;
    uint32_t layer_count;
    uint32_t mip_count;
    uint8_t *pixels;
} CirImage;

// One file being decoded.
typedef struct CirImageDecode {
    CirArena *arena; // Gets the pixels.
    const char *path;
    const char *kind; // For messages: "PNG".
    const uint8_t *bytes;
    size_t size;
    CirImage *image;
    CirError *error;
    bool is_for_heights;
} CirImageDecode;

// Decodes a file of any kind that is supported, telling which from its content.
bool cir_image_decode(CirArena *arena, CirSource source, CirImage *image, CirError *error);

// The same, but of a PNG it gives only the red channel, as R32F, with all of its 16 bits.
bool cir_image_decode_heights(CirArena *arena, CirSource source, CirImage *image, CirError *error);

// The size in a file's header. Leaves both alone, and gives false, if that cannot be read.
bool cir_image_measure(CirHeap *heap, CirSource source, uint32_t *width, uint32_t *height);

uint64_t cir_image_size(const CirImage *image);

// The first pixel of one layer of one mip level.
uint8_t *cir_image_level(const CirImage *image, uint32_t level, uint32_t layer);

// For the decoders: checks the image's size against the limits, and gives it uncleared pixels.
// Counts of layers and levels that are 0 become 1. There is room after the pixels for the rest of
// a full chain of mip levels, so that those can be made in place.
bool cir_image_allocate(const CirImageDecode *decode, CirImage shape);

// These fill the error and give false.
bool cir_image_fail_cut_off(const CirImageDecode *decode);
bool cir_image_fail_damaged(const CirImageDecode *decode, const char *cause);

bool cir_image_decode_png(const CirImageDecode *decode);
bool cir_image_decode_jpeg(const CirImageDecode *decode);
bool cir_image_decode_webp(const CirImageDecode *decode);
bool cir_image_decode_hdr(const CirImageDecode *decode);
bool cir_image_decode_dds(const CirImageDecode *decode);
bool cir_image_decode_tga(const CirImageDecode *decode);
bool cir_image_decode_vtf(const CirImageDecode *decode);

// TGA has no signature, so this says only whether the header makes sense.
bool cir_image_may_be_tga(const uint8_t *bytes, size_t size);

// Reads an unsigned number of one to four bytes, least significant first.
static inline uint32_t cir_little_endian(const uint8_t *bytes, uint32_t size)
{
    uint32_t value = 0;
    for (uint32_t i = 0; i < size; i++) {
        value |= (uint32_t)bytes[i] << (8 * i);
    }
    return value;
}
