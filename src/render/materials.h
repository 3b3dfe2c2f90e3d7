// render/materials.h: each loaded material, with a technique for every layer that it draws in.
#pragma once

#include "render/setup.h"

// The meshes that a pass draws, by whether any live light reaches them.
typedef enum CirLighting {
    CIR_LIGHTING_ANY,
    CIR_LIGHTING_ONLY_BAKED,
    CIR_LIGHTING_LIVE,
} CirLighting;

typedef struct CirMaterialPass {
    uint32_t viewport; // Indexes the setup's viewports,
    uint32_t pass;     // and that graph's passes.
    CirTechnique *technique;
    uint64_t identity; // The same in every run, so that equal sort keys fall the same way.

    // It draws a mesh whose bounds are this far from the camera, in metres. A `to` of 0: no limit.
    float from_distance;
    float to_distance;
    CirLighting lighting;
    uint32_t posing; // The CirPosing bits of the parts that it draws.
} CirMaterialPass;

typedef CIR_ARRAY(CirMaterialPass) CirMaterialPasses;

typedef struct CirMaterialBuild {
    CirMaterialPasses passes;
    float bounds_margin; // The most that it moves a vertex, in metres.
    uint32_t posings;    // As the material's, when this was built.
    bool deforms;        // It may move them differently in each frame.
    bool blends;         // In some pass.
    bool minds_lights;   // Some pass goes by its `lighting`.
    bool has_back;       // It is drawn from behind too, in every pass.
    bool is_built;       // It may still draw in no layer.
    bool has_failed;     // The last try did, whatever an earlier one left.
    bool is_explained;   // That it draws in no layer has been warned of.
    uint64_t tried_hash; // Of the ingredients that were last tried, with or without success.
} CirMaterialBuild;

typedef struct CirDeviceMaterial {
    CirName name;
    CirMaterialBuild current;
    CirMaterialBuild next;      // Only during cir_materials_move_to.
    const CirGraph *undrawn_in; // Until that has been warned of.
    uint32_t posings; // A bit for each set of CirPosing bits that it has been asked to draw.
} CirDeviceMaterial;

// `materials` maps names to CirDeviceMaterial in each of these.

// Adds a material that has loaded, or removes one that has gone. Other changes are ignored.
void cir_materials_apply_change(CirDevice *device, CirMap *materials, const CirChange *change);

// Asks for the programs that the materials need under a setup, and sums up all their ingredients.
CirIngredients cir_materials_gather(CirDevice *device, const CirMap *materials,
                                    const CirSetup *setup);

// Builds each material whose sources have changed. One that fails keeps the passes that it had.
void cir_materials_refresh(CirDevice *device, const CirMap *materials, const CirSetup *setup);

// Builds every material for another setup. If one that draws now fails, changes nothing.
bool cir_materials_move_to(CirDevice *device, const CirMap *materials, const CirSetup *setup);

// Whether the last try at building some material failed.
bool cir_materials_have_failed(const CirMap *materials);

// For a material that a mesh in view has, but that draws in no layer. The frame's job may not read
// its sources, so it notes the material, and the main thread warns once it has the device again.
void cir_material_note_undrawn(CirDevice *device, CirDeviceMaterial *material,
                               const CirGraph *graph);
void cir_materials_warn_undrawn(CirDevice *device, const CirMap *materials);

void cir_materials_free(CirDevice *device, CirMap *materials);
