// map/baked_scene.h: adds baked light to a scene that has just been extracted.
#pragma once

#include "draw/scene.h"

enum {
    CIR_MAX_SCENE_BAKES = 255 // In one world. Later ones are left out.
};

// Lists each world's bakes and the levels of its styles, dims its lights by those, and takes out
// the ones that are only baked. Fails only when memory runs out.
bool cir_scene_add_baked_light(CirScene *scene, CirWorld *world, CirError *error);
