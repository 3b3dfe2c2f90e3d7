// A height field has a point for each pixel, as high as its red channel.
#include "compile/physics/cook.h"

#include "compile/texture/image.h"

#include <string.h>

typedef struct Builder {
    const CirCooked *cooked;
    CirCookedNode *nodes;
    uint32_t node_count;
} Builder;

// Cells, as columns and rows. It starts at the corner of a block.
typedef struct Patch {
    uint32_t start[2];
    uint32_t size[2];
} Patch;

static uint32_t blocks_in(uint32_t cells)
{
    return (cells + CIR_HEIGHT_BLOCK - 1) / CIR_HEIGHT_BLOCK;
}

static CirBounds bounds_of(const CirCooked *cooked, Patch patch)
{
    CirBounds bounds = CIR_BOUNDS_EMPTY;
    for (uint32_t row = patch.start[1]; row <= patch.start[1] + patch.size[1]; row++) {
        for (uint32_t column = patch.start[0]; column <= patch.start[0] + patch.size[0]; column++) {
            const CirPoint point = {{(double)column / (cooked->columns - 1) - 0.5,
                                     CIR_ITEMS(cooked->heights)[row * cooked->columns + column],
                                     (double)row / (cooked->rows - 1) - 0.5}};
            bounds = cir_bounds_add_point(bounds, cir_point_round(point));
        }
    }

    // The points themselves are never rounded to floats, so the box must allow for that.
    for (int axis = 0; axis < 3; axis += 2) {
        bounds.min.raw[axis] -= 1e-7f;
        bounds.max.raw[axis] += 1e-7f;
    }
    return bounds;
}

static CirBounds build(Builder *builder, Patch patch)
{
    const CirCooked *cooked = builder->cooked;
    CirCookedNode *node = &builder->nodes[builder->node_count++];
    const int axis = patch.size[1] > patch.size[0] ? 1 : 0;
    if (patch.size[axis] <= CIR_HEIGHT_BLOCK) {
        const uint32_t cell = patch.start[1] * (cooked->columns - 1) + patch.start[0];
        *node = (CirCookedNode){bounds_of(cooked, patch), 2 * cell, 1};
        return node->bounds;
    }

    Patch first = patch;
    Patch second = patch;
    first.size[axis] = blocks_in(patch.size[axis]) / 2 * CIR_HEIGHT_BLOCK;
    second.start[axis] += first.size[axis];
    second.size[axis] -= first.size[axis];

    const CirBounds left = build(builder, first);
    const CirBounds right = build(builder, second);
    *node = (CirCookedNode){cir_bounds_join(left, right), builder->node_count};
    return node->bounds;
}

static bool read_image(CirCompileJob *job, const char *path, CirImage *image)
{
    CirSource source;
    if (!cir_job_read_bytes(job, path, CIR_NOWHERE, &source)) {
        return false;
    }

    CirError error;
    if (!cir_image_decode_heights(job->arena, source, image, &error)) {
        cir_job_report(job, &error);
        return false;
    }
    if (image->format != CIR_PIXEL_R32F && image->format != CIR_PIXEL_R8G8B8A8) {
        return cir_report(job->diagnostics, CIR_ERROR_UNSUPPORTED, CIR_IN_FILE(path),
                          "a height field cannot be made from this kind of image; save it as a "
                          "grey PNG, with 16 bits for smooth slopes");
    }
    if (CIR_MIN(image->width, image->height) < 2 ||
        CIR_MAX(image->width, image->height) > CIR_MAX_HEIGHT_SIDE) {
        return cir_report(job->diagnostics, CIR_ERROR_LIMIT, CIR_IN_FILE(path),
                          "the image is %ux%u, but a height field's sides must be from 2 to %d; "
                          "resize it",
                          image->width, image->height, CIR_MAX_HEIGHT_SIDE);
    }
    return true;
}

bool cir_cook_read_heights(CirCompileJob *job, const char *path, CirCooked *cooked)
{
    CirImage image;
    if (!read_image(job, path, &image)) {
        return false;
    }

    const uint32_t count = image.width * image.height;
    float *heights = CIR_ARENA_NEW(job->arena, float, count);
    if (heights == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *pixel = image.pixels + (size_t)i * 4;
        heights[i] = (float)pixel[0] / UINT8_MAX;
        if (image.format == CIR_PIXEL_R32F) {
            memcpy(&heights[i], pixel, sizeof(float));
        }
        if (!(fabsf(heights[i]) < 1e9f)) {
            return cir_report(job->diagnostics, CIR_ERROR_VALUE, CIR_IN_FILE(path),
                              "the pixel at %u, %u is %g, which is no height", i % image.width,
                              i / image.width, heights[i]);
        }
    }

    cooked->columns = image.width;
    cooked->rows = image.height;
    CIR_SET_ITEMS(cooked->heights, heights, count);
    return true;
}

bool cir_cook_heights(CirCompileJob *job, CirCooked *cooked)
{
    if (!cir_cook_read_heights(job, job->path, cooked)) {
        return false;
    }

    const Patch whole = {.size = {cooked->columns - 1, cooked->rows - 1}};
    const uint32_t block_count = blocks_in(whole.size[0]) * blocks_in(whole.size[1]);
    Builder builder = {cooked, CIR_ARENA_NEW(job->arena, CirCookedNode, 2 * block_count)};
    if (builder.nodes == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    build(&builder, whole);
    CIR_SET_ITEMS(cooked->nodes, builder.nodes, builder.node_count);
    return true;
}
