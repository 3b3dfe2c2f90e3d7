// fx/decals/module.h: what the engine needs of decals. Games use cirrate/decal.h.
#pragma once

#include "cirrate/module.h"
#include "draw/scene.h"

extern const CirModule cir_decal_module;

// Gives an extracted scene its decals, and a mesh for each batch of them. It follows
// cir_scene_add_baked_light, and fails only when memory runs out.
bool cir_scene_add_decals(CirScene *scene, CirContext *context, CirError *error);

// Drops what the game has added, which belongs to no other state than the one that it was added to.
void cir_decals_forget(CirContext *context);
