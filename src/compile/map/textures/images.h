// compile/map/textures/images.h: turns a picture into the textures that a material can name.
//
// An image file stays a resource of its own. What has to be decoded, split or stacked becomes a
// part of the map.
#pragma once

#include "compile/map/textures/library.h"

// Names of textures. 0 is none.
typedef struct CirMapImages {
    CirName color;
    CirName glow;
    CirName normal;
    CirName clouds;       // Of a sky: the layer in front of `color`.
    uint32_t frame_count; // Above 1: `color` and `glow` are that many, from the top down.
} CirMapImages;

// Call each at most once for a name.
bool cir_map_make_images(CirMapImport *map, CirTextureLibrary *library, const char *name,
                         const CirMapPicture *picture, CirMapImages *images);

// Quake's skies are two squares side by side. Any other picture gives no images.
bool cir_map_make_sky_images(CirMapImport *map, CirTextureLibrary *library, const char *name,
                             const CirMapPicture *picture, CirMapImages *images);
