// compile/light/naming.h: the names by which a level asks for its light to be baked.
#pragma once

#include "compile/job.h"
#include "world/level.h"

#define CIR_LIGHT_OPTION "light"

// Where a model's second UVs come from.
typedef enum CirLightmapSource {
    CIR_LIGHTMAP_OF_MODEL,        // From the option `?lightmapped`, if it has that.
    CIR_LIGHTMAP_OF_MAP,          // It is part of a .map file.
    CIR_LIGHTMAP_OF_COMPILED_MAP, // It is part of a .bsp file, which has its own light.
} CirLightmapSource;

CirLightmapSource cir_lightmap_source(CirName model);

// The entity whose `baked_light` names the bake of the level at `path`; or the count of entities.
uint32_t cir_light_find_owner(const CirLevelData *level, const char *path);

// If a level that has just been read names a bake of its own, has each static mesh draw the copy of
// its model that is laid out for a lightmap.
bool cir_light_name_models(CirCompileJob *job, const CirLevelData *level);
