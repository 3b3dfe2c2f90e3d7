#include "asset/recipe.h"

static const CirField binding_fields[] = {
    {CIR_FIELD(CirRecipeBinding, block, &cir_type_bytes)},
};
static const CirType binding_type = {
    CIR_STRUCT("recipe_binding", CirRecipeBinding, binding_fields)};

static const CirField pass_fields[] = {
    {CIR_FIELD(CirRecipePass, fragment, &cir_type_bytes)},
    {CIR_FIELD(CirRecipePass, bindings, CIR_LIST_OF(&binding_type))},
};
static const CirType pass_type = {CIR_STRUCT("recipe_pass", CirRecipePass, pass_fields)};

static const CirField recipe_fields[] = {
    {CIR_FIELD(CirRecipe, size, &cir_type_uint)},
    {CIR_FIELD(CirRecipe, vertex, &cir_type_bytes)},
    {CIR_FIELD(CirRecipe, passes, CIR_LIST_OF(&pass_type))},
};
static const CirType recipe_type = {CIR_STRUCT("recipe", CirRecipe, recipe_fields)};

static bool check_recipe(const void *data, CirError *error)
{
    const CirRecipe *recipe = data;
    bool is_sound = recipe->size >= 1 && recipe->size <= CIR_RECIPE_MAX_SIDE &&
                    recipe->vertex.count > 0 && recipe->passes.count == CIR_RECIPE_STEP_COUNT;

    for (uint32_t i = 0; i < recipe->passes.count; i++) {
        const CirRecipePass *pass = &CIR_ITEMS(recipe->passes)[i];
        is_sound &= pass->fragment.count > 0 && pass->bindings.count <= CIR_RECIPE_MAX_BINDINGS;
    }
    return is_sound ||
           cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "a procedural texture is damaged");
}

const CirResourceType cir_recipe_resource = {
    .name = "recipe",
    .doc = "How the GPU makes the images of a .procedural file.",
    .data = &recipe_type,
    .check = check_recipe,
};

CirPixelFormat cir_recipe_format(CirTexturePart part)
{
    switch (part) {
    case CIR_TEXTURE_PART_COLOR:
        return CIR_PIXEL_R8G8B8A8_SRGB;
    case CIR_TEXTURE_PART_HEIGHT:
        return CIR_PIXEL_R16F; // Eight bits would make terraces of every gentle slope.
    default:
        return CIR_PIXEL_R8G8B8A8;
    }
}
