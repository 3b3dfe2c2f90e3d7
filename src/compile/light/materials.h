// compile/light/materials.h: what a compiled material does to light.
//
// A material's parameters are read by the standard shader's names, whichever shader it has.
#pragma once

#include "asset/material.h"
#include "compile/job.h"
#include "compile/light/scene.h"

typedef struct CirBakeLook {
    CirBakeMaterial material;
    uint32_t uv_set; // Of its colour's texture. The emissive one is taken to lie the same way.
    CirUvTransform uv_transform;
} CirBakeLook;

// One that is missing or broken is plain grey. False when memory runs out.
bool cir_bake_read_material(CirCompileJob *job, CirName name, CirBakeLook *look);
