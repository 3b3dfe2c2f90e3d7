// Each texel is the average of the area that it covers in the level above. Along an odd side that
// is three texels with shifting weights, so no row is lost and the picture does not drift.
#include "compile/texture/mipmaps.h"

#include "compile/texture/texels.h"

enum {
    TILE = 128, // Texels of a row that are made at once, so that the sums stay in the cache.
    SOURCE_TILE = 2 * TILE + 1,
    TEXELS_PER_TASK = 32768,
};

// Along one side, texel N covers `count` texels from 2N on.
typedef struct Footprint {
    uint32_t count;
    float weights[3];
} Footprint;

typedef struct LevelJob {
    const CirTexelCodec *codec;
    const uint8_t *source;
    uint32_t source_width;
    uint32_t source_height;
    uint8_t *target;
    uint32_t width;
    uint32_t height;
} LevelJob;

static inline Footprint footprint(uint32_t source_side, uint32_t index)
{
    if (source_side == 1) {
        return (Footprint){1, {1}};
    }
    if (source_side % 2 == 0) {
        return (Footprint){2, {0.5f, 0.5f}};
    }

    const uint32_t side = source_side / 2;
    const float scale = 1 / (float)source_side;
    return (Footprint){
        3, {(float)(side - index) * scale, (float)side * scale, (float)(index + 1) * scale}};
}

// `row` counts through all layers.
static void make_tile(const LevelJob *job, uint32_t row, uint32_t left, uint32_t count)
{
    const CirTexelCodec *codec = job->codec;
    const uint32_t y = row % job->height;
    const size_t source_row = (size_t)(row / job->height) * job->source_height + 2 * y;
    const uint32_t source_count = CIR_MIN(2 * count + 1, job->source_width - 2 * left);

    CirTexel loaded[SOURCE_TILE];
    CirTexel columns[SOURCE_TILE] = {0};
    const Footprint down = footprint(job->source_height, y);
    for (uint32_t tap = 0; tap < down.count; tap++) {
        const size_t first = (source_row + tap) * job->source_width + 2 * left;
        codec->load(codec, job->source + first * codec->texel_size, source_count, loaded);
        for (uint32_t i = 0; i < source_count; i++) {
            columns[i] += loaded[i] * down.weights[tap];
        }
    }

    CirTexel made[TILE];
    for (uint32_t i = 0; i < count; i++) {
        const Footprint across = footprint(job->source_width, left + i);
        CirTexel sum = {0};
        for (uint32_t tap = 0; tap < across.count; tap++) {
            sum += columns[2 * i + tap] * across.weights[tap];
        }
        made[i] = sum;
    }

    const size_t first = (size_t)row * job->width + left;
    codec->store(codec, made, count, job->target + first * codec->texel_size);
}

static void make_rows(void *context, uint32_t begin, uint32_t end)
{
    const LevelJob *job = context;
    for (uint32_t row = begin; row < end; row++) {
        for (uint32_t left = 0; left < job->width; left += TILE) {
            make_tile(job, row, left, CIR_MIN(TILE, job->width - left));
        }
    }
}

void cir_image_add_mipmaps(CirJobs *jobs, CirImage *image, CirTextureUsage usage,
                           uint32_t mip_count)
{
    CirTexelCodec codec;
    if (image->mip_count >= mip_count || !cir_texel_codec_init(&codec, image->format, usage)) {
        return;
    }

    for (uint32_t level = image->mip_count; level < mip_count; level++) {
        LevelJob job = {
            .codec = &codec,
            .source = cir_image_level(image, level - 1, 0),
            .source_width = cir_mip_side(image->width, level - 1),
            .source_height = cir_mip_side(image->height, level - 1),
            .target = cir_image_level(image, level, 0),
            .width = cir_mip_side(image->width, level),
            .height = cir_mip_side(image->height, level),
        };
        cir_jobs_for(jobs, job.height * image->layer_count, TEXELS_PER_TASK / job.width, make_rows,
                     &job);
    }
    image->mip_count = mip_count;
}
