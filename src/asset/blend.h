// asset/blend.h: what `x.blend?gltf` compiles to. Only compilers read it.
#pragma once

#include "cirrate/module.h"

// Having no Blender is no fault of the content, so it gives a resource too, with no bytes.
typedef struct CirBlendExport {
    CIR_LIST(uint8_t) bytes; // Binary glTF.
} CirBlendExport;

extern const CirResourceType cir_blend_export_resource;
