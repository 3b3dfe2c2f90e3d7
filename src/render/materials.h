// render/materials.h: each loaded material, with a technique for every layer that it draws in.
#pragma once

#include "render/setup.h"

typedef struct CirMaterialPass {
    uint32_t viewport; // Indexes the setup's viewports,
    uint32_t pass;     // and that graph's passes.
    CirTechnique *technique;
    uint64_t identity; // The same in every run, so that equal sort keys fall the same way.
} CirMaterialPass;

typedef CIR_ARRAY(CirMaterialPass) CirMaterialPasses;

typedef struct CirDeviceMaterial {
    CirMaterialPasses passes;
    bool is_built;       // It has been built for this setup, though it may draw in no layer.
    uint64_t tried_hash; // Of the ingredients that were last tried, with or without success.
} CirDeviceMaterial;

// `materials` maps names to CirDeviceMaterial in each of these.

// Adds a material that has loaded, or removes one that has gone. Other changes are ignored.
void cir_materials_apply_change(CirDevice *device, CirMap *materials, const CirChange *change);

// Asks for the programs that the materials need under a setup. True while any is loading.
bool cir_materials_want_programs(CirDevice *device, const CirMap *materials, const CirSetup *setup);

// Builds each material whose sources have changed. One that fails keeps the passes that it had.
void cir_materials_refresh(CirDevice *device, const CirMap *materials, const CirSetup *setup);

// Drops every pass, for when the setup that they were built for goes.
void cir_materials_reset(CirDevice *device, const CirMap *materials);

void cir_materials_free(CirDevice *device, CirMap *materials);
