#include "compile/texture/compress.h"

#include <stb_dxt.h>
#include <string.h>

enum {
    BLOCK_SIDE = 4,
    BLOCK_TEXELS = BLOCK_SIDE * BLOCK_SIDE,
    BLOCKS_PER_TASK = 1024,
};

typedef struct CompressJob {
    CirPixelFormat format;
    const uint8_t *source;
    uint32_t width;
    uint32_t height;
    uint32_t blocks_across;
    uint32_t blocks_down;
    uint8_t *target;
} CompressJob;

// A block that hangs over the edge repeats the last texels, which add no new colour to fit.
static void gather_block(const CompressJob *job, uint32_t block, uint8_t *texels)
{
    const uint32_t block_row = block / job->blocks_across;
    const size_t layer = block_row / job->blocks_down;
    const uint32_t left = block % job->blocks_across * BLOCK_SIDE;
    const uint32_t top = block_row % job->blocks_down * BLOCK_SIDE;

    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        const size_t x = CIR_MIN(left + i % BLOCK_SIDE, job->width - 1);
        const size_t y = CIR_MIN(top + i / BLOCK_SIDE, job->height - 1);
        memcpy(texels + i * 4, job->source + ((layer * job->height + y) * job->width + x) * 4, 4);
    }
}

static void compress_block(CirPixelFormat format, uint8_t *texels, uint8_t *block)
{
    if (format == CIR_PIXEL_BC5) {
        uint8_t pairs[BLOCK_TEXELS * 2];
        for (size_t i = 0; i < BLOCK_TEXELS; i++) {
            memcpy(pairs + i * 2, texels + i * 4, 2);
        }
        stb_compress_bc5_block(block, pairs);
        return;
    }

    // Without alpha, stb_dxt wants that byte to be the same throughout.
    const bool has_alpha = format == CIR_PIXEL_BC3;
    for (size_t i = 0; !has_alpha && i < BLOCK_TEXELS; i++) {
        texels[i * 4 + 3] = 255;
    }
    stb_compress_dxt_block(block, texels, has_alpha, STB_DXT_HIGHQUAL);
}

static void compress_range(void *context, uint32_t begin, uint32_t end)
{
    const CompressJob *job = context;
    const size_t block_size = cir_pixel_format_info(job->format)->block_bytes;

    for (uint32_t block = begin; block < end; block++) {
        _Alignas(4) uint8_t texels[BLOCK_TEXELS * 4];
        gather_block(job, block, texels);
        compress_block(job->format, texels, job->target + block * block_size);
    }
}

bool cir_image_compress(CirArena *arena, CirJobs *jobs, CirImage *image, CirPixelFormat format)
{
    CirImage compressed = *image;
    compressed.format = format;
    compressed.pixels = cir_arena_push_uncleared(arena, (size_t)cir_image_size(&compressed));
    if (compressed.pixels == NULL) {
        return false;
    }

    for (uint32_t level = 0; level < image->mip_count; level++) {
        CompressJob job = {
            .format = format,
            .source = cir_image_level(image, level, 0),
            .width = cir_mip_side(image->width, level),
            .height = cir_mip_side(image->height, level),
            .target = cir_image_level(&compressed, level, 0),
        };
        job.blocks_across = (job.width + BLOCK_SIDE - 1) / BLOCK_SIDE;
        job.blocks_down = (job.height + BLOCK_SIDE - 1) / BLOCK_SIDE;

        const uint32_t count = job.blocks_across * job.blocks_down * image->layer_count;
        cir_jobs_for(jobs, count, BLOCKS_PER_TASK, compress_range, &job);
    }

    *image = compressed;
    return true;
}
