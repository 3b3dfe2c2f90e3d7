// Packs an atlas's cuts into one image.
//
// Each starts on a block of its own, so no texel of any mip level mixes two. They need no gutters,
// since the canvas's filter stops at a sprite's edge.
#include "compile/atlas/cuts.h"

#include <math.h>
#include <stb_rect_pack.h>
#include <string.h>

enum {
    BLOCK = 1 << (CIR_ATLAS_LEVEL_COUNT - 1),
    MOST_BLOCKS = CIR_ATLAS_MAX_SIDE / BLOCK,
    TEXEL_SIZE = 4,
};

// Lengths are in blocks.
typedef struct Packing {
    stbrp_rect *boxes;
    stbrp_node *nodes;
    uint32_t count;
    uint32_t width;
    uint32_t height;
} Packing;

static uint32_t blocks_in(uint32_t texels)
{
    return (texels + BLOCK - 1) / BLOCK;
}

// Gives the least side of a square that could hold them.
static double make_boxes(const CirAtlasCuts *cuts, Packing *packing)
{
    double area = 0;
    uint32_t longest = 1;
    for (uint32_t i = 0; i < packing->count; i++) {
        const uint32_t width = blocks_in(cuts->cuts.items[i].width);
        const uint32_t height = blocks_in(cuts->cuts.items[i].height);
        packing->boxes[i] = (stbrp_rect){.w = (stbrp_coord)width, .h = (stbrp_coord)height};
        area += (double)width * height;
        longest = CIR_MAX(longest, CIR_MAX(width, height));
    }
    return fmax(ceil(sqrt(area)), longest);
}

static bool fit_in_square(Packing *packing, uint32_t side)
{
    stbrp_context context;
    stbrp_init_target(&context, (int)side, (int)side, packing->nodes, (int)side);
    if (!stbrp_pack_rects(&context, packing->boxes, (int)packing->count)) {
        return false;
    }

    for (uint32_t i = 0; i < packing->count; i++) {
        const stbrp_rect *box = &packing->boxes[i];
        packing->width = CIR_MAX(packing->width, (uint32_t)(box->x + box->w));
        packing->height = CIR_MAX(packing->height, (uint32_t)(box->y + box->h));
    }
    return true;
}

static bool arrange(const CirAtlasCuts *cuts, Packing *packing)
{
    const double least_side = make_boxes(cuts, packing);
    if (least_side > MOST_BLOCKS) {
        return false;
    }

    uint32_t side = (uint32_t)least_side;
    while (!fit_in_square(packing, side)) {
        if (side == MOST_BLOCKS) {
            return false;
        }
        side = CIR_MIN(side + side / 16 + 1, MOST_BLOCKS);
    }
    return true;
}

// The rest of its last blocks repeats its edge, so that it does not fade there in smaller levels.
static void copy_cut(const CirAtlasCut *cut, CirImage *packed)
{
    const uint32_t width = blocks_in(cut->width) * BLOCK;
    const uint32_t height = blocks_in(cut->height) * BLOCK;
    for (uint32_t y = 0; y < height; y++) {
        const size_t source_row = cut->top + CIR_MIN(y, cut->height - 1);
        const size_t target_row = cut->packed_top + y;
        const uint8_t *from =
            cut->image->pixels + (source_row * cut->image->width + cut->left) * TEXEL_SIZE;
        uint8_t *to = packed->pixels + (target_row * packed->width + cut->packed_left) * TEXEL_SIZE;

        memcpy(to, from, (size_t)cut->width * TEXEL_SIZE);
        for (size_t x = cut->width; x < width; x++) {
            memcpy(to + x * TEXEL_SIZE, to + (x - 1) * TEXEL_SIZE, TEXEL_SIZE);
        }
    }
}

bool cir_atlas_pack(CirAtlasCuts *cuts, CirImage *packed)
{
    CirCompileJob *job = cuts->job;
    Packing packing = {
        .boxes = CIR_ARENA_NEW(job->arena, stbrp_rect, cuts->cuts.count),
        .nodes = CIR_ARENA_NEW(job->arena, stbrp_node, MOST_BLOCKS),
        .count = cuts->cuts.count,
    };
    if (packing.boxes == NULL || packing.nodes == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    if (!arrange(cuts, &packing)) {
        return cir_report(job->diagnostics, CIR_ERROR_LIMIT, CIR_IN_FILE(job->path),
                          "the sprites do not fit in %d by %d pixels; split the atlas in two",
                          CIR_ATLAS_MAX_SIDE, CIR_ATLAS_MAX_SIDE);
    }

    CirError error;
    const CirImageDecode target = {job->arena, job->path, "atlas", .image = packed,
                                   .error = &error};
    const CirImage shape = {CIR_PIXEL_R8G8B8A8, .width = packing.width * BLOCK,
                            .height = packing.height * BLOCK};
    if (!cir_image_allocate(&target, shape)) {
        cir_job_report(job, &error);
        return false;
    }

    memset(packed->pixels, 0, cir_image_size(packed));
    for (uint32_t i = 0; i < packing.count; i++) {
        CirAtlasCut *cut = &cuts->cuts.items[i];
        cut->packed_left = (uint32_t)packing.boxes[i].x * BLOCK;
        cut->packed_top = (uint32_t)packing.boxes[i].y * BLOCK;
        copy_cut(cut, packed);
    }
    return true;
}
