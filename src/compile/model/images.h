// compile/model/images.h: gives each image that a model's materials use a texture resource.
//
// A file beside the model is an ordinary texture. An embedded image becomes a part of the model, as
// does any image if the import settings change how it is stored. One that is missing or cannot be
// decoded is a warning.
#pragma once

#include "compile/model/import.h"
#include "compile/texture/import.h"

enum {
    CIR_IMAGE_USAGES = CIR_TEXTURE_USAGE_NORMAL + 1
};

typedef struct CirImageUses {
    bool wanted[CIR_IMAGE_USAGES];
    CirName textures[CIR_IMAGE_USAGES]; // 0 where the material is better off without the slot.
} CirImageUses;

// `uses` has an item for each image of the scene. Fills the textures that are wanted.
bool cir_import_emit_images(CirImport *scene, const CirTextureSettings *settings,
                            CirImageUses *uses);
