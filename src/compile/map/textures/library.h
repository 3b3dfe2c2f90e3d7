// compile/map/textures/library.h: the images that a map can draw on, wherever they are kept.
#pragma once

#include "compile/map/textures/indexed.h"
#include "compile/map/textures/search.h"
#include "compile/map/textures/textures.h"

typedef struct CirTextureLibrary {
    CirCompileJob *job;
    CirTextureSearch search;
    CIR_ARRAY(CirWad) wads; // First those that the map names; later, any others that are near.
    uint32_t named_wad_count;
    uint32_t guess_count;
    bool has_other_wads;
    const char *missing_wad; // The first that is named and not found, or NULL.
    bool has_warned_of_palette;
    const uint8_t *palettes[2]; // Quake's and Quake 2's, or NULL,
    bool has_sought_palette[2]; // once they have been looked for.
} CirTextureLibrary;

// It has a file, or else indices. With neither and no size, nothing has the name.
typedef struct CirMapPicture {
    uint32_t width; // As the editor counts, which a finer image that replaces it does not change.
    uint32_t height;
    CirMapFaceFlags flags;

    CirSource file;
    uint32_t file_width;
    uint32_t file_height;

    CirIndexedImage indexed; // With its palette.
    bool is_last_color_clear;
    bool has_fullbrights; // The last 32 colours of Quake's palette glow.
} CirMapPicture;

// Rows from the top, of sRGB with alpha.
typedef struct CirMapPixels {
    uint32_t width;
    uint32_t height;
    uint8_t *colors; // NULL: they cannot be had.
    uint8_t *glow;   // NULL: nothing glows.
} CirMapPixels;

// Close it even after a failure.
bool cir_texture_library_open(CirTextureLibrary *library, const CirMapImport *map);
void cir_texture_library_close(CirTextureLibrary *library);

// An image that is there but cannot be used is reported, and has only a size.
bool cir_texture_library_find(CirTextureLibrary *library, const char *name, CirMapPicture *picture);

// The name of a texture that `typed` may be a slip for, or "". Each call goes through all the
// names, so only the first few give one: a map that lacks more has lost a folder, and has made no
// slips.
CirPath cir_texture_library_guess(CirTextureLibrary *library, const char *typed);

// The palette of Quake, or of Quake 2; or NULL.
const uint8_t *cir_texture_library_palette(CirTextureLibrary *library, bool is_quake2);

// The pixels are in the job's arena. Fails only for want of memory.
bool cir_map_picture_decode(CirTextureLibrary *library, const CirMapPicture *picture,
                            CirMapPixels *pixels);
