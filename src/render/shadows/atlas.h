// render/shadows/atlas.h: hands out the square tiles of one large texture.
//
//     CirAtlas atlas = cir_atlas_make(4096, 4096);
//     CirTile tile;
//     if (cir_atlas_take(&atlas, 512, CIR_ATLAS_FRONT, &tile)) { ... cir_atlas_give(&atlas, tile);
//     }
//
// A tile's side is a power of two, and its corner is a multiple of that. Tiles are packed along a
// Z curve, so small ones fill one block before they break into the next.
#pragma once

#include "cirrate/types.h"

enum {
    CIR_ATLAS_MIN_TILE = 128,
    CIR_ATLAS_MAX_SIDE = 64 * CIR_ATLAS_MIN_TILE, // What lies beyond is not used.
};

typedef struct CirTile {
    uint32_t x;
    uint32_t y;
    uint32_t size;
} CirTile;

typedef struct CirAtlas {
    uint32_t width;
    uint32_t height;
    uint64_t taken[64]; // A bit for each of the smallest tiles.
} CirAtlas;

// Tiles that come and go often are taken from one end, to leave whole blocks at the other.
typedef enum CirAtlasEnd {
    CIR_ATLAS_FRONT,
    CIR_ATLAS_BACK,
} CirAtlasEnd;

CirAtlas cir_atlas_make(uint32_t width, uint32_t height);

// `size` is a power of two from CIR_ATLAS_MIN_TILE to CIR_ATLAS_MAX_SIDE. False if there is no
// room.
bool cir_atlas_take(CirAtlas *atlas, uint32_t size, CirAtlasEnd end, CirTile *tile);

void cir_atlas_give(CirAtlas *atlas, CirTile tile);

// The smallest size of a tile that has this many texels a side, or the largest that there is.
uint32_t cir_tile_size_for(float texels);
