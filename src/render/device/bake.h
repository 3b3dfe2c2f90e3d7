// render/device/bake.h: one run of a recipe: what it needs on the GPU, and its commands.
#pragma once

#include "asset/recipe.h"
#include "render/device/device.h"

typedef struct CirBakePass {
    CirGpuPipeline pipeline;
    uint64_t pipeline_key;
    CirGpuBuffer blocks[CIR_RECIPE_MAX_BINDINGS]; // The null handle where it samples the height.
    uint32_t binding_count;
} CirBakePass;

typedef struct CirBake {
    uint32_t size;
    CirBakePass passes[CIR_RECIPE_STEP_COUNT];
    CirGpuSampler sampler;
    CirGpuTexture images[CIR_TEXTURE_PART_COUNT];
    bool is_given_away[CIR_TEXTURE_PART_COUNT]; // Someone else destroys that image.
} CirBake;

// Free it whether or not this succeeds.
bool cir_bake_init(CirBake *bake, CirDevice *device, const char *name, const CirRecipe *recipe,
                   CirError *error);

// Once only. Then it lets go of all but its pipelines, which an edit of a parameter finds again.
void cir_bake_record(CirBake *bake, CirDevice *device, CirGpuCommands *commands);

void cir_bake_free(CirBake *bake, CirDevice *device);
