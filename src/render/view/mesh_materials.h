// render/view/mesh_materials.h: the materials that a mesh draws with, and the room that they need.
#pragma once

#include "render/materials.h"
#include "render/poses/poses.h"
#include "render/view/camera.h"

typedef struct CirMeshMaterials {
    const CirMap *by_name;
    bool some_deform; // Otherwise no mesh needs its materials looked at to be culled.
} CirMeshMaterials;

// NULL if it is not loaded.
static inline CirDeviceMaterial *cir_material_of_primitive(CirMeshMaterials materials,
                                                           const CirSceneMesh *mesh,
                                                           const CirModel *model, uint32_t index)
{
    // The model's own material stands in for one that has never been built.
    CirDeviceMaterial *chosen = cir_map_pointer(materials.by_name, mesh->material);
    if (chosen != NULL && chosen->current.is_built) {
        return chosen;
    }

    const uint32_t own = CIR_ITEMS(model->primitives)[index].material;
    return cir_map_pointer(materials.by_name, CIR_ITEMS(model->materials)[own].resource);
}

static inline void cir_box_grow(CirBox *box, float margin)
{
    for (int axis = 0; axis < 3; axis++) {
        box->half_size.raw[axis] += margin;
    }
}

// The box around all that is drawn. Sets `deforms` if a material moves the vertices.
static inline CirBox cir_box_of_mesh(CirMeshMaterials materials, const CirSceneMesh *mesh,
                                     const CirModel *model, const CirPoses *poses, bool *deforms)
{
    CirBox box = cir_box_around(cir_poses_bounds(poses, mesh, model), &mesh->transform);
    if (!materials.some_deform) {
        return box;
    }

    float margin = 0;
    for (uint32_t i = 0; i < model->primitives.count; i++) {
        const CirDeviceMaterial *material = cir_material_of_primitive(materials, mesh, model, i);
        if (material != NULL) {
            margin = CIR_MAX(margin, material->current.bounds_margin);
            *deforms |= material->current.deforms;
        }
    }
    cir_box_grow(&box, margin);
    return box;
}
