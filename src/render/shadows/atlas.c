#include "render/shadows/atlas.h"

CirAtlas cir_atlas_make(uint32_t width, uint32_t height)
{
    return (CirAtlas){
        .width = CIR_MIN(width, (uint32_t)CIR_ATLAS_MAX_SIDE),
        .height = CIR_MIN(height, (uint32_t)CIR_ATLAS_MAX_SIDE),
    };
}

// The even bits of a place on the Z curve are its column, and the odd ones its row.
static uint32_t even_bits(uint32_t bits)
{
    bits &= 0x5555;
    bits = (bits | bits >> 1) & 0x3333;
    bits = (bits | bits >> 2) & 0x0f0f;
    return (bits | bits >> 4) & 0x00ff;
}

static uint64_t columns_of(CirTile tile)
{
    return UINT64_MAX >> (64 - tile.size / CIR_ATLAS_MIN_TILE) << (tile.x / CIR_ATLAS_MIN_TILE);
}

static bool is_free(const CirAtlas *atlas, CirTile tile)
{
    if (tile.x + tile.size > atlas->width || tile.y + tile.size > atlas->height) {
        return false;
    }

    for (uint32_t y = tile.y; y < tile.y + tile.size; y += CIR_ATLAS_MIN_TILE) {
        if ((atlas->taken[y / CIR_ATLAS_MIN_TILE] & columns_of(tile)) != 0) {
            return false;
        }
    }
    return true;
}

static void flip(CirAtlas *atlas, CirTile tile)
{
    for (uint32_t y = tile.y; y < tile.y + tile.size; y += CIR_ATLAS_MIN_TILE) {
        atlas->taken[y / CIR_ATLAS_MIN_TILE] ^= columns_of(tile);
    }
}

bool cir_atlas_take(CirAtlas *atlas, uint32_t size, CirAtlasEnd end, CirTile *tile)
{
    const uint32_t across = CIR_ATLAS_MAX_SIDE / size;
    const uint32_t count = across * across;

    for (uint32_t i = 0; i < count; i++) {
        const uint32_t place = end == CIR_ATLAS_FRONT ? i : count - 1 - i;
        const CirTile candidate = {even_bits(place) * size, even_bits(place >> 1) * size, size};
        if (is_free(atlas, candidate)) {
            flip(atlas, candidate);
            *tile = candidate;
            return true;
        }
    }
    return false;
}

void cir_atlas_give(CirAtlas *atlas, CirTile tile)
{
    flip(atlas, tile);
}

uint32_t cir_tile_size_for(float texels)
{
    uint32_t size = CIR_ATLAS_MIN_TILE;
    while (size < CIR_ATLAS_MAX_SIDE && (float)size < texels) {
        size *= 2;
    }
    return size;
}
