// compile/map/quake3/stages.h: writes a script's stages as the values of stages.shader.
#pragma once

#include "compile/map/quake3/scripts.h"
#include "compile/map/textures/material.h"

enum {
    CIR_STAGES_MAX = 5,
    CIR_STAGES_MAX_PARAMETERS = 16 * CIR_STAGES_MAX + 6,
};

typedef struct CirStagesDraft {
    CirNamedLiteral parameters[CIR_STAGES_MAX_PARAMETERS];
    uint32_t parameter_count;
    CirMaterialTexture textures[CIR_STAGES_MAX];
    uint32_t texture_count;
    uint32_t stage_count;
} CirStagesDraft;

// Adds a stage, whose `frames` are the paths of files. Several are emitted as one texture, the part
// "texture/KEY/N". A stage past the last that the shader has is dropped.
bool cir_stages_add(CirMapImport *map, const char *key, const CirQuake3Stage *stage,
                    CirStagesDraft *draft);

// Whether it does no more than show one image, or the lightmap, where the vertices put it.
bool cir_stage_is_plain(const CirQuake3Stage *stage);
