// asset/recipe.h: how the GPU makes the images of a .procedural file.
//
// It is the part `x.procedural|recipe`, which each of the file's textures names in place of pixels.
// The compiler has already bound every parameter, so whatever loads can be drawn.
#pragma once

#include "asset/texture.h"

enum {
    CIR_RECIPE_MAX_SIDE = 4096,
    CIR_RECIPE_MAX_BINDINGS = 8,
};

typedef enum CirRecipeStep {
    CIR_RECIPE_PAINT,  // Runs the pattern, for the colour, the data and the height.
    CIR_RECIPE_RELIEF, // Reads the height, writes the normals and darkens the data's occlusion.
    CIR_RECIPE_STEP_COUNT,
} CirRecipeStep;

typedef struct CirRecipeBinding {
    CIR_LIST(uint8_t) block; // The bytes of a uniform block. Empty: a sampler of the height.
} CirRecipeBinding;

typedef struct CirRecipePass {
    CIR_LIST(uint8_t) fragment; // SPIR-V.
    CIR_LIST(CirRecipeBinding) bindings;
} CirRecipePass;

typedef struct CirRecipe {
    uint32_t size;                  // Of each side, in pixels.
    CIR_LIST(uint8_t) vertex;       // SPIR-V, for every pass.
    CIR_LIST(CirRecipePass) passes; // One for each CirRecipeStep.
} CirRecipe;

extern const CirResourceType cir_recipe_resource;

CirPixelFormat cir_recipe_format(CirTexturePart part);
