#include "base/pixel_format.h"

#include "base/pixel_format_alias.h"
#include "base/schema_read.h"

#include <string.h>

#define FORMAT_ROW(id, name, side, bytes, pixel_class, is_srgb)                                    \
    {name, side, bytes, CIR_PIXEL_CLASS_##pixel_class, is_srgb},
#define FORMAT_WORD(id, name, ...) name,

static const CirPixelFormatInfo formats[] = {CIR_PIXEL_FORMATS(FORMAT_ROW)};

const CirPixelFormatInfo *cir_pixel_format_info(CirPixelFormat format)
{
    return &formats[(uint32_t)format < CIR_COUNT(formats) ? format : CIR_PIXEL_NONE];
}

uint32_t cir_mip_side(uint32_t side, uint32_t level)
{
    return level < 32 ? CIR_MAX(side >> level, 1) : 1;
}

uint32_t cir_mip_count(uint32_t width, uint32_t height)
{
    uint32_t count = 1;
    for (uint32_t side = CIR_MAX(width, height); side > 1; side /= 2) {
        count++;
    }
    return count;
}

uint64_t cir_pixel_image_size(CirPixelFormat format, uint32_t width, uint32_t height)
{
    const CirPixelFormatInfo *info = cir_pixel_format_info(format);
    const uint64_t columns = ((uint64_t)width + info->block_side - 1) / info->block_side;
    const uint64_t rows = ((uint64_t)height + info->block_side - 1) / info->block_side;
    return columns * rows * info->block_bytes;
}

uint64_t cir_pixel_texture_size(CirPixelFormat format, uint32_t width, uint32_t height,
                                uint32_t layer_count, uint32_t mip_count)
{
    uint64_t size = 0;
    for (uint32_t level = 0; level < mip_count; level++) {
        const uint32_t level_width = cir_mip_side(width, level);
        const uint32_t level_height = cir_mip_side(height, level);
        size += cir_pixel_image_size(format, level_width, level_height) * layer_count;
    }
    return size;
}

// "RGBA16F" is nearest in spelling to "R16F", which is not what it means.
static bool read_format(CirReader *reader, const CirNode *node, void *value)
{
    const CirPixelFormat meant =
        node->kind == CIR_NODE_STRING ? cir_pixel_format_meant(node->text) : CIR_PIXEL_NONE;
    if (meant != CIR_PIXEL_NONE && strcmp(node->text, formats[meant].name) != 0) {
        return cir_reader_fail(reader, CIR_ERROR_UNKNOWN, node,
                               "\"format\" cannot be \"%s\"; did you mean \"%s\"?", node->text,
                               formats[meant].name);
    }

    CirType plain = cir_type_pixel_format;
    plain.read = NULL;
    return cir_schema_read(reader, &plain, node, value);
}

const CirType cir_type_pixel_format = {
    .kind = CIR_KIND_ENUM,
    .name = "format",
    .doc = "How texels are stored. R16G16B16A16 holds half floats.",
    .size = sizeof(CirPixelFormat),
    .choices = (const char *const[]){CIR_PIXEL_FORMATS(FORMAT_WORD) NULL},
    .read = read_format,
};

const CirType cir_type_texture_shape = {CIR_ENUM("texture_shape", "2d", "array", "cube")};
const CirType cir_type_filter = {CIR_ENUM("filter", "linear", "nearest")};
const CirType cir_type_mip_filter = {CIR_ENUM("mip_filter", "linear", "nearest", "none")};
const CirType cir_type_wrap = {CIR_ENUM("wrap", "clamp", "repeat", "mirror")};
const CirType cir_type_compare = {CIR_ENUM("compare", "none", "less", "less_equal", "equal",
                                           "not_equal", "greater_equal", "greater", "always",
                                           "never")};

static const CirField sampler_fields[] = {
    {CIR_FIELD(CirSamplerDesc, filter, &cir_type_filter), .doc = "How texels are blended."},
    {CIR_FIELD(CirSamplerDesc, mip_filter, &cir_type_mip_filter),
     .doc = "How mip levels are blended. `none` reads only the largest."},
    {CIR_FIELD(CirSamplerDesc, wrap_u, &cir_type_wrap),
     .doc = "What lies past the left and right edges."},
    {CIR_FIELD(CirSamplerDesc, wrap_v, &cir_type_wrap),
     .doc = "What lies past the top and bottom edges."},
    {CIR_FIELD(CirSamplerDesc, anisotropy, &cir_type_uint), .min = 0, .max = 16,
     .doc = "Most samples to take on a surface seen at a slant. 0 or 1 turns this off."},
    {CIR_FIELD(CirSamplerDesc, compare, &cir_type_compare),
     .doc = "The test that a shadow sampler makes."},
};

const CirType cir_type_sampler = {CIR_STRUCT("sampler", CirSamplerDesc, sampler_fields),
                                  .doc = "How a texture is read."};
