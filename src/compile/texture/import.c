#include "compile/texture/import.h"

#include "compile/texture/compress.h"
#include "compile/texture/mipmaps.h"

static const CirType compression_type = {
    CIR_ENUM("compression", "none", "auto", "bc1", "bc3", "bc5")};

static const CirField settings_fields[] = {
    {CIR_FIELD(CirTextureSettings, mipmaps, &cir_type_bool),
     .doc = "Whether the texture has mip levels. A DDS file's own are used if it has any."},
    {CIR_FIELD(CirTextureSettings, compression, &compression_type),
     .doc = "`auto` is BC5 for a normal map, BC3 where there is alpha, and BC1 otherwise."},
    {CIR_FIELD(CirTextureSettings, max_size, &cir_type_uint), .min = 0, .max = CIR_TEXTURE_MAX_SIDE,
     .doc = "The image is halved until neither side is longer than this. 0: any size."},
    {CIR_FIELD(CirTextureSettings, filter, &cir_type_filter),
     .doc = "How it is sampled unless a material says otherwise. `nearest` suits pixel art."},
    {CIR_FIELD(CirTextureSettings, wrap, &cir_type_wrap),
     .doc = "What lies past its edges, unless a material says otherwise."},
};

static const CirTextureSettings default_settings = {CIR_TEXTURE_SETTINGS_FIELDS};

const CirType cir_type_texture_settings = {
    CIR_STRUCT("texture_settings", CirTextureSettings, settings_fields),
    .doc = "How an image is imported.", .defaults = &default_settings};

static uint32_t first_level_within(const CirImage *image, uint32_t max_size)
{
    const uint32_t side = CIR_MAX(image->width, image->height);
    uint32_t level = 0;
    while (max_size != 0 && cir_mip_side(side, level) > max_size) {
        level++;
    }
    return level;
}

// Makes the levels that are wanted and drops the others.
static void choose_levels(const CirTextureImport *import, const char *path, CirImage *image)
{
    const CirTextureSettings *settings = import->settings;
    uint32_t first = first_level_within(image, settings->max_size);

    // A chain that an artist has ended early stays so.
    const bool wants_chain = settings->mipmaps && image->mip_count == 1;
    const uint32_t count = wants_chain ? cir_mip_count(image->width, image->height) : first + 1;
    cir_image_add_mipmaps(import->jobs, image, import->usage, count);

    if (first >= image->mip_count) {
        cir_warn(
            import->diagnostics, CIR_ERROR_UNSUPPORTED, CIR_IN_FILE(path),
            "a %s image cannot be scaled down to the max_size of %u; export it with mip levels",
            cir_pixel_format_info(image->format)->name, settings->max_size);
        first = image->mip_count - 1;
    }

    image->pixels = cir_image_level(image, first, 0);
    image->width = cir_mip_side(image->width, first);
    image->height = cir_mip_side(image->height, first);
    image->mip_count = settings->mipmaps ? image->mip_count - first : 1;
}

static bool has_alpha(const CirImage *image)
{
    const size_t count = (size_t)image->width * image->height * image->layer_count;
    for (size_t i = 0; i < count; i++) {
        if (image->pixels[i * 4 + 3] != 255) {
            return true;
        }
    }
    return false;
}

static CirPixelFormat choose_compression(const CirTextureImport *import, const CirImage *image)
{
    const CirTextureCompression wanted = import->settings->compression;
    if (wanted == CIR_COMPRESSION_BC1 || wanted == CIR_COMPRESSION_BC3) {
        return wanted == CIR_COMPRESSION_BC1 ? CIR_PIXEL_BC1 : CIR_PIXEL_BC3;
    }

    // One file's settings serve all of its usages, and BC5 cannot hold a colour.
    if (import->usage == CIR_TEXTURE_USAGE_NORMAL ||
        (wanted == CIR_COMPRESSION_BC5 && import->usage == CIR_TEXTURE_USAGE_DATA)) {
        return CIR_PIXEL_BC5;
    }
    return has_alpha(image) ? CIR_PIXEL_BC3 : CIR_PIXEL_BC1;
}

static bool compress(const CirTextureImport *import, const char *path, CirImage *image)
{
    const CirPixelFormatInfo *format = cir_pixel_format_info(image->format);
    if (import->settings->compression == CIR_COMPRESSION_NONE ||
        format->pixel_class == CIR_PIXEL_CLASS_COMPRESSED) {
        return true;
    }
    if (image->format != CIR_PIXEL_R8G8B8A8) {
        cir_warn(import->diagnostics, CIR_ERROR_UNSUPPORTED, CIR_IN_FILE(path),
                 "an image of floats is left uncompressed; to compress it, export a BC6H DDS file");
        return true;
    }

    const CirPixelFormat compressed = choose_compression(import, image);
    return cir_image_compress(import->arena, import->jobs, image, compressed) ||
           cir_report_memory(import->diagnostics);
}

// Formats with no sRGB form hold linear light.
static CirPixelFormat as_color(CirPixelFormat format)
{
    switch (format) {
    case CIR_PIXEL_R8G8B8A8:
        return CIR_PIXEL_R8G8B8A8_SRGB;
    case CIR_PIXEL_BC1:
        return CIR_PIXEL_BC1_SRGB;
    case CIR_PIXEL_BC2:
        return CIR_PIXEL_BC2_SRGB;
    case CIR_PIXEL_BC3:
        return CIR_PIXEL_BC3_SRGB;
    case CIR_PIXEL_BC7:
        return CIR_PIXEL_BC7_SRGB;
    default:
        return format;
    }
}

static CirSamplerDesc choose_sampler(const CirTextureSettings *settings)
{
    CirSamplerDesc sampler = {CIR_TEXTURE_SAMPLER_FIELDS, .filter = settings->filter};
    sampler.wrap_u = settings->wrap;
    sampler.wrap_v = settings->wrap;
    if (settings->filter == CIR_FILTER_NEAREST) {
        sampler.anisotropy = 0;
    }
    return sampler;
}

bool cir_texture_from_image(const CirTextureImport *import, const char *path, CirImage image,
                            CirTexture *texture)
{
    CirTextureImport settled = *import;
    if (settled.settings == NULL) {
        settled.settings = &default_settings;
    }

    choose_levels(&settled, path, &image);
    if (!compress(&settled, path, &image)) {
        return false;
    }

    *texture = (CirTexture){
        .format = import->usage == CIR_TEXTURE_USAGE_COLOR ? as_color(image.format) : image.format,
        .shape = image.shape,
        .usage = import->usage,
        .width = image.width,
        .height = image.height,
        .layer_count = image.layer_count,
        .mip_count = image.mip_count,
        .sampler = choose_sampler(settled.settings),
    };
    CIR_SET_ITEMS(texture->pixels, image.pixels, (uint32_t)cir_image_size(&image));
    return true;
}

bool cir_texture_import(const CirTextureImport *import, CirSource source, CirTexture *texture)
{
    CirImage image = {0};
    CirError error = {0};
    if (!cir_image_decode(import->arena, source, &image, &error)) {
        cir_diagnostics_add(import->diagnostics, &error);
        return false;
    }
    return cir_texture_from_image(import, source.path, image, texture);
}
