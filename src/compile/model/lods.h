// compile/model/lods.h: makes coarser lists of triangles, which share a primitive's vertices.
#pragma once

#include "compile/model/import.h"

typedef struct CirLodSettings {
    uint32_t count; // The most levels, besides the primitive itself.
    float ratio;    // Of each level's triangles to those of the one before.
    bool keep_borders;
} CirLodSettings;

#define CIR_LOD_SETTINGS_FIELDS .count = 6, .ratio = 0.5f, .keep_borders = true

extern const CirType cir_lod_settings_type;

// Fills the `lods` of each prepared primitive. False after reporting that memory ran out.
bool cir_import_make_lods(CirImport *scene, const CirLodSettings *settings);
