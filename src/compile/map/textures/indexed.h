// compile/map/textures/indexed.h: images of palette indices: in WAD2 and WAD3 files, and .wal.
//
// Ownership: all points into the file's bytes.
#pragma once

#include "base/path.h"
#include "base/source.h"

enum {
    CIR_PALETTE_SIZE = 256 * 3
};

typedef struct CirIndexedImage {
    uint32_t width;
    uint32_t height;
    const uint8_t *indices; // NULL: there is no image.
    const uint8_t *palette; // Its own, or NULL.
} CirIndexedImage;

typedef struct CirWad {
    CirSource file;
    const uint8_t *directory;
    uint32_t count;
    const uint8_t *palette; // One that it holds for all its images, or NULL.
} CirWad;

// What a .wal says of the faces that have it, unless they say otherwise.
typedef struct CirWalFlags {
    uint32_t surface;
    uint32_t contents;
    uint32_t value;
} CirWalFlags;

bool cir_wad_open(CirSource file, CirWad *wad, CirError *error);

// The name of an entry, or "" if that is no texture.
CirPath cir_wad_texture_name(const CirWad *wad, uint32_t index);

// Leaves `image` zero if the name is not there in any letter case. Fails if its image is damaged.
bool cir_wad_find(const CirWad *wad, const char *name, CirIndexedImage *image, CirError *error);

bool cir_wal_read(CirSource file, CirIndexedImage *image, CirWalFlags *flags, CirError *error);
