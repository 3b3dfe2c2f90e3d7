// draw/held.h: first-person meshes, each of which a camera holds, and the bodies that cameras wear.
//
// A scene has the first shrunk towards their camera's eye. That leaves their picture as it was, and
// keeps them out of the wall ahead, where they would be in its shadow.
#pragma once

#include "draw/scene.h"

// Finds both among the scene's meshes, once it has its cameras.
void cir_scene_hold_meshes(CirScene *scene, const CirWorld *world);

// Gives one of the scene's cameras another pose, and takes along what it holds.
void cir_scene_move_camera(CirScene *scene, CirSceneCamera *camera, const CirAffine *transform);

// The `holder` of the meshes that are a camera's.
static inline uint32_t cir_scene_holder(const CirScene *scene, const CirSceneCamera *camera)
{
    return (uint32_t)(camera - scene->cameras.items) + 1;
}
