// A job that makes tiling blue noise, by the filling stage of void-and-cluster (Ulichney 1993):
// each value in turn goes to the texel that is furthest from all those which have a lower one.
#include "render/modifier.h"

#include <math.h>
#include <string.h>

enum {
    LARGEST_SIDE = 64, // The time that it takes grows with the fourth power.
    REACH = 6,         // Of the Gaussian, in texels.
};

typedef struct BlueNoise {
    uint32_t seed;
} BlueNoise;

typedef struct Tile {
    uint32_t width;
    uint32_t height;
    float crowding[LARGEST_SIDE * LARGEST_SIDE];
    uint8_t values[LARGEST_SIDE * LARGEST_SIDE];
} Tile;

static const CirField fields[] = {
    {CIR_FIELD(BlueNoise, seed, &cir_type_uint), .doc = "Each gives another pattern."},
};

static const CirType type = {
    CIR_STRUCT("blue_noise", BlueNoise, fields),
    .doc = "A job: thresholds for dithering that tile, and have no clumps. Its output is `R8`, "
           "`R8G8` or `R8G8B8A8`, and at most 64 on a side.",
};

static uint32_t emptiest_texel(const Tile *tile)
{
    uint32_t best = 0;
    for (uint32_t i = 1; i < tile->width * tile->height; i++) {
        best = tile->crowding[i] < tile->crowding[best] ? i : best;
    }
    return best;
}

static void occupy(Tile *tile, uint32_t texel, const float *weights)
{
    // Whole tiles are added, so that a step to the left or up never goes below 0.
    const uint32_t left = texel % tile->width + REACH * (tile->width - 1);
    const uint32_t top = texel / tile->width + REACH * (tile->height - 1);
    for (uint32_t y = 0; y <= 2 * REACH; y++) {
        float *row = &tile->crowding[(top + y) % tile->height * tile->width];
        for (uint32_t x = 0; x <= 2 * REACH; x++) {
            row[(left + x) % tile->width] += weights[x] * weights[y];
        }
    }
    tile->crowding[texel] = INFINITY;
}

static void make_tile(Tile *tile, uint32_t seed)
{
    const float sigma = 1.9f;
    float weights[2 * REACH + 1];
    for (int i = -REACH; i <= REACH; i++) {
        weights[i + REACH] = expf((float)(-i * i) / (2 * sigma * sigma));
    }

    // A little unevenness breaks the ties, which would otherwise fall into a lattice.
    const uint32_t count = tile->width * tile->height;
    for (uint32_t i = 0; i < count; i++) {
        seed = seed * 1664525u + 1013904223u;
        tile->crowding[i] = (float)(seed >> 8) * 0x1p-24f * 0.05f;
    }

    for (uint32_t rank = 0; rank < count; rank++) {
        const uint32_t texel = emptiest_texel(tile);
        tile->values[texel] = (uint8_t)((2 * rank + 1) * 128 / count);
        occupy(tile, texel, weights);
    }
}

static bool fill(const CirRenderJobCall *call, CirError *error)
{
    const bool has_bytes = strcmp(call->format, "R8") == 0 || strcmp(call->format, "R8G8") == 0 ||
                           strcmp(call->format, "R8G8B8A8") == 0;
    if (!has_bytes || call->width > LARGEST_SIDE || call->height > LARGEST_SIDE ||
        call->size != (size_t)call->width * call->height * call->texel_size) {
        return cir_fail(
            error, CIR_ERROR_VALUE, CIR_NOWHERE,
            "blue_noise fills an image of R8, R8G8 or R8G8B8A8 up to %dx%d, not %s of %ux%u",
            LARGEST_SIDE, LARGEST_SIDE, call->format, call->width, call->height);
    }

    Tile tile = {call->width, call->height};
    make_tile(&tile, ((const BlueNoise *)call->job)->seed);

    // Far apart, the pattern is unrelated to itself, so each channel is the tile moved along.
    uint8_t *byte = call->memory;
    for (uint32_t i = 0; i < tile.width * tile.height; i++) {
        for (uint32_t channel = 0; channel < call->texel_size; channel++) {
            const uint32_t x = (i + channel % 2 * tile.width / 2) % tile.width;
            const uint32_t y = (i / tile.width + channel / 2 * tile.height / 2) % tile.height;
            *byte++ = tile.values[y * tile.width + x];
        }
    }
    return true;
}

const CirModifierType cir_blue_noise_job = {&type, .fill = fill};
