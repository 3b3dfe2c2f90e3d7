#include "compile/field/compiler.h"

#include "cirrate/canvas.h"
#include "compile/field/lettering.h"
#include "compile/texture/texture_compiler.h"
#include "ui/text/field_source.h"

enum {
    LONGEST_TEXT = 1024, // In bytes.

    // Text is drawn this many times finer than the field, so that corners keep their points.
    FINENESS = 4,
    LARGEST_LETTERING = 4096,
};

typedef struct Builder {
    CirCompileJob *job;
    const CirNode *root;
    CirFieldSource source;
    CirMask mask;
} Builder;

static CirPosition position_of(const Builder *builder, const char *key)
{
    const CirNode *node = cir_node_find(builder->root, key);
    return node != NULL ? (CirPosition){builder->job->path, node->place}
                        : CIR_IN_FILE(builder->job->path);
}

static bool read_source(Builder *builder)
{
    CirCompileJob *job = builder->job;
    const CirFieldSource *source = &builder->source;
    CirReader reader = cir_job_reader(job, job->path);
    builder->root = cir_job_read_sjson(job, job->path, CIR_NOWHERE);
    if (builder->root == NULL ||
        !cir_schema_read(&reader, &cir_type_field_source, builder->root, &builder->source)) {
        return false;
    }

    if ((source->text.span.count > 0) == (source->image != 0)) {
        return cir_report(job->diagnostics, CIR_ERROR_VALUE,
                          position_of(builder, source->image != 0 ? "image" : "text"),
                          "give either a \"text\" or an \"image\"");
    }
    if (source->text.span.count > LONGEST_TEXT) {
        return cir_report(job->diagnostics, CIR_ERROR_LIMIT, position_of(builder, "text"),
                          "the text may have up to %d bytes", LONGEST_TEXT);
    }

    const uint32_t side = CIR_MIN(source->width, source->height);
    if (2 * source->spread + 1 > (float)side) {
        const char *short_key = source->width == side ? "width" : "height";
        const bool has_spread = cir_node_find(builder->root, "spread") != NULL;
        return cir_report(
            job->diagnostics, CIR_ERROR_VALUE,
            position_of(builder, has_spread ? "spread" : short_key),
            "a spread of %g on each side leaves no room in a %s of %u; lessen the one "
            "or enlarge the other",
            (double)source->spread, short_key, side);
    }
    return true;
}

static bool draw_text(Builder *builder)
{
    CirCompileJob *job = builder->job;
    const CirFieldSource *source = &builder->source;
    const CirName name = source->font != 0 ? source->font : cir_name(CIR_FONT_SANS);
    const CirFont *named = cir_job_need(job, &cir_font_resource, name);

    const bool is_chain = named != NULL && named->fonts.count > 0;
    const CirName *names = is_chain ? CIR_ITEMS(named->fonts) : &name;
    const uint32_t count = is_chain ? named->fonts.count : 1;
    CirLetteringDesc desc = {
        .text = cir_text(&source->text),
        .width = CIR_MIN(source->width * FINENESS, (uint32_t)LARGEST_LETTERING),
        .height = CIR_MIN(source->height * FINENESS, (uint32_t)LARGEST_LETTERING),
    };

    CirError error = {.code = CIR_ERROR_NOT_FOUND};
    for (uint32_t i = 0; i < count && error.code == CIR_ERROR_NOT_FOUND; i++) {
        desc.font = cir_job_need(job, &cir_font_resource, names[i]);
        if (desc.font == NULL) {
            return cir_report(job->diagnostics, CIR_ERROR_VALUE, position_of(builder, "font"),
                              "the font \"%s\" is missing or broken", cir_name_text(names[i]));
        }
        if (cir_lettering_draw(job->arena, &desc, &builder->mask, &error)) {
            return true;
        }
    }
    return cir_report(job->diagnostics, error.code, position_of(builder, "text"), "%s",
                      error.message);
}

static uint8_t lightness_of(const uint8_t *pixel)
{
    return (uint8_t)((54 * pixel[0] + 183 * pixel[1] + 19 * pixel[2]) >> 8);
}

static CirFieldInside guess_inside(const CirImage *image)
{
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        if (image->pixels[i * 4 + 3] < 128) {
            return CIR_FIELD_INSIDE_OPAQUE;
        }
    }
    return lightness_of(image->pixels) < 128 ? CIR_FIELD_INSIDE_LIGHT : CIR_FIELD_INSIDE_DARK;
}

static uint8_t coverage_of(const uint8_t *pixel, CirFieldInside inside)
{
    if (inside == CIR_FIELD_INSIDE_OPAQUE) {
        return pixel[3];
    }
    const int light = lightness_of(pixel);
    return (uint8_t)((inside == CIR_FIELD_INSIDE_LIGHT ? light : 255 - light) * pixel[3] / 255);
}

// The mask takes the place of the image's own pixels. False if none of them is inside.
static bool turn_into_mask(const CirImage *image, CirFieldInside wanted, CirMask *mask)
{
    const CirFieldInside inside = wanted == CIR_FIELD_INSIDE_AUTO ? guess_inside(image) : wanted;
    *mask = (CirMask){image->width, image->height, image->pixels};

    bool has_shape = false;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        mask->coverage[i] = coverage_of(&image->pixels[i * 4], inside);
        has_shape |= mask->coverage[i] >= 128;
    }
    return has_shape;
}

static bool read_image(Builder *builder)
{
    CirCompileJob *job = builder->job;
    const CirPosition named_at = position_of(builder, "image");
    const char *path = cir_name_text(builder->source.image);
    CirSource file;
    if (!cir_job_read_bytes(job, path, named_at, &file)) {
        return false;
    }

    CirError error;
    CirImage image = {0};
    if (!cir_image_decode(job->arena, file, &image, &error)) {
        return cir_report(job->diagnostics, error.code, named_at, "\"%s\": %s", path,
                          error.message);
    }
    if (image.format != CIR_PIXEL_R8G8B8A8) {
        return cir_report(job->diagnostics, CIR_ERROR_UNSUPPORTED, named_at,
                          "\"%s\" is compressed or holds floats; save it as a PNG", path);
    }

    return turn_into_mask(&image, builder->source.inside, &builder->mask) ||
           cir_report(job->diagnostics, CIR_ERROR_VALUE, named_at,
                      "no part of \"%s\" is a shape; try another \"inside\"", path);
}

static bool emit_texture(const Builder *builder, CirTextureUsage usage)
{
    CirCompileJob *job = builder->job;
    const CirFieldSource *source = &builder->source;

    CirError error;
    CirImage image;
    const CirImageDecode decode = {job->arena, job->path, .image = &image, .error = &error};
    const CirImage shape = {CIR_PIXEL_R8G8B8A8, .width = source->width, .height = source->height};
    if (!cir_image_allocate(&decode, shape) ||
        !cir_mask_write_distances(job->arena, &builder->mask, source->spread, &image)) {
        return cir_report_memory(job->diagnostics);
    }

    CirTexture texture;
    const CirTextureSettings settings = {.mipmaps = true, .wrap = CIR_WRAP_CLAMP};
    const CirTextureImport import = {job->arena, job->jobs, job->diagnostics, usage, &settings};
    return cir_texture_from_image(&import, job->path, image, &texture) &&
           cir_job_emit(job, &texture);
}

static bool compile_field(CirCompileJob *job)
{
    Builder builder = {.job = job};
    CirTextureUsage usage = CIR_TEXTURE_USAGE_COLOR;
    return cir_texture_read_usage(job, &usage) && read_source(&builder) &&
           (builder.source.image != 0 ? read_image(&builder) : draw_text(&builder)) &&
           emit_texture(&builder, usage);
}

const CirCompiler cir_field_compiler = {
    .type = &cir_texture_resource,
    .extensions = CIR_EXTENSIONS(CIR_FIELD_EXTENSION),
    .compile = compile_field,
    .inspect = cir_texture_inspect,
};
