// A .view_texture: a black image of a given size, for a view to draw on.
#include "compile/texture/texture_compiler.h"

#define FORMAT CIR_PIXEL_R8G8B8A8_SRGB

enum {
    LARGEST_SIDE = 4096,
    TEXEL_SIZE = 4,
};

typedef struct ViewTexture {
    uint32_t width;
    uint32_t height;
} ViewTexture;

static const CirField fields[] = {
    {CIR_FIELD(ViewTexture, width, &cir_type_uint), .min = 1, .max = LARGEST_SIDE,
     .doc = "In pixels."},
    {CIR_FIELD(ViewTexture, height, &cir_type_uint), .min = 1, .max = LARGEST_SIDE,
     .doc = "In pixels."},
};

static const CirType type = {
    CIR_STRUCT("view_texture", ViewTexture, fields),
    .doc = "An image that a camera draws on.",
    .defaults = &(const ViewTexture){256, 256},
};

static bool compile_view_texture(CirCompileJob *job)
{
    ViewTexture size;
    if (!cir_job_read_value(job, &type, &size)) {
        return false;
    }

    // It has the levels that it will have once it is drawn on.
    const uint32_t mip_count = cir_mip_count(size.width, size.height);
    const uint32_t byte_count =
        (uint32_t)cir_pixel_texture_size(FORMAT, size.width, size.height, 1, mip_count);
    uint8_t *pixels = cir_arena_push(job->arena, byte_count);
    if (pixels == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    for (uint32_t alpha = TEXEL_SIZE - 1; alpha < byte_count; alpha += TEXEL_SIZE) {
        pixels[alpha] = UINT8_MAX;
    }

    CirTexture texture = {
        .format = FORMAT,
        .width = size.width,
        .height = size.height,
        .layer_count = 1,
        .mip_count = mip_count,
        .sampler = {.wrap_u = CIR_WRAP_CLAMP, .wrap_v = CIR_WRAP_CLAMP, .anisotropy = 8},
    };
    CIR_SET_ITEMS(texture.pixels, pixels, byte_count);
    return cir_job_emit(job, &texture);
}

const CirCompiler cir_view_texture_compiler = {
    .type = &cir_texture_resource,
    .extensions = CIR_EXTENSIONS(".view_texture"),
    .compile = compile_view_texture,
};
