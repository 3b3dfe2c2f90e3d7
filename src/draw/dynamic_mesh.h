// draw/dynamic_mesh.h: puts the entities that have a `dynamic_mesh` among a scene's meshes.
#pragma once

#include "cirrate/dynamic_mesh.h"
#include "draw/scene.h"

// What a scene calls the mesh's model. It differs from the name, which may also be a file's.
static inline CirName cir_dynamic_mesh_model(CirName name)
{
    return ~name;
}

// Adds to `scene->meshes`, once the world's transforms are blended. False when memory runs out.
bool cir_scene_add_dynamic_meshes(CirScene *scene, const CirWorld *world, uint32_t partition);
