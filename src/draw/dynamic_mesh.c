#include "draw/dynamic_mesh.h"

#include "asset/material.h"
#include "world/state.h"

#include <float.h>

static const CirField fields[] = {
    {CIR_FIELD(CirDynamicMesh, name, &cir_type_name),
     .doc = "As given to `dynamic_mesh.set`. Nothing is drawn until that has been called."},
    {CIR_FIELD(CirDynamicMesh, material, CIR_RESOURCE_OF(&cir_material_resource)),
     .doc = "In place of the default material."},
    {CIR_FIELD(CirDynamicMesh, tint, &cir_type_color), .min = 0, .max = FLT_MAX,
     .doc = "Multiplies the base colour and its alpha."},
    {CIR_FIELD(CirDynamicMesh, custom, &cir_type_vec4),
     .doc = "Four numbers for a game's own shaders."},
};

static const CirType type = {
    CIR_STRUCT("dynamic_mesh", CirDynamicMesh, fields),
    .doc = "Draws triangles that the game makes while it runs.",
    .defaults = &(const CirDynamicMesh)CIR_DYNAMIC_MESH_DEFAULTS,
    .shorthand = "name",
};

const CirComponentType cir_dynamic_mesh_component = {.type = &type};

bool cir_scene_add_dynamic_meshes(CirScene *scene, const CirWorld *world, uint32_t partition)
{
    const CirStore *store = cir_world_store(world, &cir_dynamic_mesh_component);
    const uint32_t count = store->entities.count;
    if (!CIR_ARRAY_RESERVE(scene->heap, scene->meshes, (size_t)scene->meshes.count + count)) {
        return false;
    }

    // An entity may have a mesh component too, which has the slot of its index.
    const uint32_t first_slot = world->transforms.capacity;
    const CirDynamicMesh *meshes = store->items.items;
    for (uint32_t i = 0; i < count; i++) {
        const CirEntity entity = store->entities.items[i];
        if (cir_partitions_traits(&world->partitions, entity.index).partition != partition) {
            continue;
        }

        scene->meshes.items[scene->meshes.count++] = (CirSceneMesh){
            .transform = *cir_transforms_drawn(&world->transforms, entity.index),
            .model = cir_dynamic_mesh_model(meshes[i].name),
            .material = meshes[i].material,
            .tint = meshes[i].tint,
            .custom = meshes[i].custom,
            .entity = entity,
            .slot = first_slot + entity.index,
            .lod_bias = 1,
            .light_sets = 1,
            .casts_shadows = true,
        };
        scene->slot_count = 2 * first_slot;
    }
    return true;
}
