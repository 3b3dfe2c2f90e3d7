// compile/map/vbsp/images.h: makes textures of the VTF files that a Source map's materials name.
#pragma once

#include "compile/map/import.h"
#include "compile/map/vbsp/files.h"

typedef enum CirVbspImageUse {
    CIR_VBSP_IMAGE_COLOR,
    CIR_VBSP_IMAGE_NORMAL,
    CIR_VBSP_IMAGE_GLOW, // The colour times the alpha.
} CirVbspImageUse;

typedef struct CirVbspImages {
    CirMapImport *map;
    CirVbspFiles files;
    CirMap made;   // Names of textures, by their use and path.
    CirMap warned; // The files that were missing.
} CirVbspImages;

// Gives the texture for `materials/NAME.vtf`. It is 0 if that is missing or cannot be decoded,
// which is one warning, or if `name` is NULL.
bool cir_vbsp_find_image(CirVbspImages *images, const char *name, CirVbspImageUse use,
                         CirName *texture);

// Once for each file.
bool cir_vbsp_warn_of_missing(CirVbspImages *images, const char *path);
