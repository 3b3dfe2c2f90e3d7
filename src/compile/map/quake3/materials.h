// compile/map/quake3/materials.h: makes a material of a Quake 3 texture's name.
//
// One that is only an image and its light gets the standard shader. Any other script gets
// core/shaders/stages.shader. A missing image is one warning, and a grey grid.
#pragma once

#include "compile/map/import.h"
#include "compile/map/quake3/scripts.h"

// What a material asks of the vertices that are drawn with it.
typedef struct CirQuake3VertexNeeds {
    bool reads_color;    // As the file has it, over CIR_QUAKE3_LARGEST_FACTOR; and not as light.
    bool reads_light_uv; // For an image of its own, so they are not to be moved into an atlas.
} CirQuake3VertexNeeds;

// For a .bsp file. Fills the `resource` and the flags of a material that has its `name`.
bool cir_quake3_make_material(CirMapImport *map, const CirQuake3Scripts *scripts,
                              CirMapMaterial *material, CirQuake3VertexNeeds *needs);

// For a .map file, given a name that starts with "textures/". If a script has that name, fills all
// of the material but its own `name`.
bool cir_quake3_make_source_material(CirMapImport *map, const CirQuake3Scripts *scripts,
                                     const char *name, CirMapMaterial *material, bool *is_found);
