#include "asset/texture.h"

#include "asset/recipe.h"

const CirType cir_type_texture_usage = {CIR_ENUM("texture_usage", "color", "data", "normal")};
const CirType cir_type_texture_part = {
    CIR_ENUM("texture_part", "none", "color", "data", "normal", "height")};

static const CirField texture_fields[] = {
    {CIR_FIELD(CirTexture, format, &cir_type_pixel_format)},
    {CIR_FIELD(CirTexture, shape, &cir_type_texture_shape)},
    {CIR_FIELD(CirTexture, usage, &cir_type_texture_usage)},
    {CIR_FIELD(CirTexture, width, &cir_type_uint)},
    {CIR_FIELD(CirTexture, height, &cir_type_uint)},
    {CIR_FIELD(CirTexture, layer_count, &cir_type_uint)},
    {CIR_FIELD(CirTexture, mip_count, &cir_type_uint)},
    {CIR_FIELD(CirTexture, sampler, &cir_type_sampler)},
    {CIR_FIELD(CirTexture, pixels, &cir_type_bytes)},
    {CIR_FIELD(CirTexture, recipe, CIR_RESOURCE_OF(&cir_recipe_resource))},
    {CIR_FIELD(CirTexture, part, &cir_type_texture_part)},
};

static const CirType texture_type = {CIR_STRUCT("texture", CirTexture, texture_fields)};

static bool is_between_one_and(uint32_t value, uint32_t most)
{
    return value >= 1 && value <= most;
}

static bool layers_fit_shape(const CirTexture *texture)
{
    switch (texture->shape) {
    case CIR_TEXTURE_2D:
        return texture->layer_count == 1;
    case CIR_TEXTURE_CUBE:
        return texture->layer_count == 6 && texture->width == texture->height;
    default:
        return is_between_one_and(texture->layer_count, CIR_TEXTURE_MAX_LAYERS);
    }
}

static bool check_texture(const void *data, CirError *error)
{
    const CirTexture *texture = data;
    const CirPixelFormatInfo *format = cir_pixel_format_info(texture->format);
    const bool can_be_filtered = format->pixel_class == CIR_PIXEL_CLASS_COLOR ||
                                 format->pixel_class == CIR_PIXEL_CLASS_COMPRESSED;
    if (format->block_bytes == 0 || !can_be_filtered) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                        "a texture cannot have the format \"%s\"", format->name);
    }

    if (!is_between_one_and(texture->width, CIR_TEXTURE_MAX_SIDE) ||
        !is_between_one_and(texture->height, CIR_TEXTURE_MAX_SIDE) ||
        !is_between_one_and(texture->mip_count, cir_mip_count(texture->width, texture->height)) ||
        !layers_fit_shape(texture)) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                        "a texture cannot be %ux%u with %u layers and %u mip levels",
                        texture->width, texture->height, texture->layer_count, texture->mip_count);
    }

    const uint64_t size = cir_pixel_texture_size(texture->format, texture->width, texture->height,
                                                 texture->layer_count, texture->mip_count);
    const bool is_generated = texture->recipe != 0 && texture->part != CIR_TEXTURE_PART_NONE;
    if (texture->pixels.count != (is_generated ? 0 : size)) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                        "a texture's pixels do not match its size");
    }
    return true;
}

const CirResourceType cir_texture_resource = {
    .name = "texture",
    .doc = "An image, with its mip levels.",
    .extensions = CIR_EXTENSIONS(".png", ".jpg", ".jpeg", ".tga", ".webp", ".hdr", ".dds", ".vtf",
                                 ".view_texture", ".procedural", ".distance_field"),
    .data = &texture_type,
    .is_local = true,
    .has_placeholder = true,
    .check = check_texture,
};

const char *cir_texture_usage_suffix(CirTextureUsage usage)
{
    static const char *const suffixes[] = {"", "?data", "?normal"};
    return suffixes[usage];
}

const char *cir_texture_part_suffix(CirTexturePart part)
{
    static const char *const suffixes[] = {"", "", "?data", "?normal", "?height"};
    return suffixes[part];
}
