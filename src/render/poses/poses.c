// Finds each posed mesh a place in the frame's arrays. fill.c then writes them.
#include "render/poses/poses.h"

#include "render/view/mesh_materials.h"

#include <string.h>

typedef struct Placer {
    CirPoses *poses;
    CirDevice *device;
    CirMeshMaterials materials;
    bool wants_materials;

    // What the meshes so far take.
    size_t part_count;
    size_t skin_count;
    size_t texel_count;
} Placer;

// NULL if the model cannot take this pose.
static const CirDeviceModel *rigged_model(CirDevice *device, const CirSceneMesh *mesh,
                                          const CirScenePose *pose)
{
    CirDeviceModel *model = cir_map_pointer(&device->models, mesh->model);
    if (model == NULL || model->data->nodes.count != pose->node_count) {
        return NULL;
    }

    if (!model->has_tried_rig) {
        model->rig = cir_rig_create(device, model);
        model->has_tried_rig = true;
    }
    return model->rig != NULL && model->rig->shape_count == pose->shape_count ? model : NULL;
}

static void want_materials(Placer *placer, const CirSceneMesh *mesh, const CirDeviceModel *model)
{
    for (uint32_t i = 0; i < model->data->parts.count; i++) {
        const CirRigPart *part = &model->rig->parts[i];
        CirDeviceMaterial *material =
            part->posing == 0
                ? NULL
                : cir_material_of_primitive(placer->materials, mesh, model->data, part->primitive);
        if (material != NULL && (material->posings >> part->posing & 1) == 0) {
            material->posings |= 1u << part->posing;
            placer->wants_materials = true;
        }
    }
}

// Half of a buffer is kept for the frame before.
static bool has_room_for(const Placer *placer, const CirRig *rig)
{
    CirDevice *device = placer->device;
    if (placer->texel_count + rig->pose_texel_count <= cir_most_pose_texels(device) / 2) {
        return true;
    }

    if (!placer->poses->has_warned_of_room) {
        cir_warn(&device->diagnostics, CIR_ERROR_LIMIT, CIR_NOWHERE,
                 "the animated meshes have more joints and shapes than this device can draw in a "
                 "frame, so some are drawn at rest; hide those that are far away");
    }
    placer->poses->has_warned_of_room = true;
    return false;
}

// False when memory runs out.
static bool place_mesh(Placer *placer, const CirScene *scene, const CirScenePose *pose)
{
    const CirSceneMesh *mesh = &scene->meshes.items[pose->mesh];
    const CirDeviceModel *model = rigged_model(placer->device, mesh, pose);
    if (model == NULL || !has_room_for(placer, model->rig)) {
        return true;
    }

    CirHeap *heap = placer->device->heap;
    CirPosedFrame *frame = &placer->poses->current;
    if ((frame->by_slot.count < scene->slot_count &&
         !CIR_ARRAY_RESIZE(heap, frame->by_slot, scene->slot_count)) ||
        CIR_ARRAY_PUSH(heap, frame->meshes) == NULL) {
        return false;
    }

    frame->by_slot.items[mesh->slot] = frame->meshes.count - 1;
    frame->meshes.items[frame->meshes.count - 1] = (CirPosedMesh){
        .model = model,
        .matrices = &scene->node_matrices.items[pose->first_node],
        .shapes = pose->shape_count == 0 ? NULL : &scene->shape_weights.items[pose->first_shape],
        .entity = mesh->entity,
        .slot = mesh->slot,
        .model_version = model->version,
        .first_part = (uint32_t)placer->part_count,
        .first_skin = (uint32_t)placer->skin_count,
        .first_texel = (uint32_t)placer->texel_count,
    };
    placer->part_count += model->data->parts.count;
    placer->skin_count += model->data->skins.count;
    placer->texel_count += model->rig->pose_texel_count;

    want_materials(placer, mesh, model);
    return true;
}

static bool place_meshes(Placer *placer, const CirScene *scene)
{
    for (uint32_t i = 0; i <= scene->other_count; i++) {
        const CirScene *world = cir_scene_nth_world(scene, i);
        for (uint32_t k = 0; k < world->poses.count; k++) {
            if (!place_mesh(placer, world, &world->poses.items[k])) {
                return false;
            }
        }
    }

    CirHeap *heap = placer->device->heap;
    CirPosedFrame *frame = &placer->poses->current;
    return CIR_ARRAY_RESIZE(heap, frame->parts, placer->part_count) &&
           CIR_ARRAY_RESIZE(heap, frame->skins, placer->skin_count) &&
           CIR_ARRAY_RESIZE(heap, frame->texels, placer->texel_count);
}

bool cir_poses_place(CirPoses *poses, CirDevice *device, const CirMap *materials,
                     const CirScene *scene)
{
    const CirPosedFrame spare = poses->previous;
    poses->previous = poses->current;
    poses->current = spare;
    poses->current.meshes.count = 0;
    poses->uploaded = (CirGpuRange){0};

    Placer placer = {poses, device, {materials}};
    if (!place_meshes(&placer, scene)) {
        cir_report_memory(&device->diagnostics);
        poses->current.meshes.count = 0;
        poses->current.texels.count = 0;
    }
    return placer.wants_materials;
}

CirGpuRange cir_poses_upload(CirPoses *poses, CirGpu *gpu, bool wants_previous)
{
    if (poses->uploaded.size > 0 && (poses->has_uploaded_previous || !wants_previous)) {
        return poses->uploaded;
    }

    const size_t size = poses->current.texels.count * sizeof(CirVec4);
    const size_t previous_size =
        wants_previous ? poses->previous.texels.count * sizeof(CirVec4) : 0;
    const CirGpuTransient upload = cir_gpu_transient(gpu, size + previous_size);
    if (upload.memory == NULL) {
        return (CirGpuRange){0};
    }

    memcpy(upload.memory, poses->current.texels.items, size);
    if (previous_size > 0) {
        memcpy((uint8_t *)upload.memory + size, poses->previous.texels.items, previous_size);
    }
    poses->uploaded = upload.range;
    poses->has_uploaded_previous = wants_previous;
    return upload.range;
}

static void free_frame(CirPosedFrame *frame, CirHeap *heap)
{
    CIR_ARRAY_FREE(heap, frame->meshes);
    CIR_ARRAY_FREE(heap, frame->parts);
    CIR_ARRAY_FREE(heap, frame->skins);
    CIR_ARRAY_FREE(heap, frame->texels);
    CIR_ARRAY_FREE(heap, frame->by_slot);
}

void cir_poses_free(CirPoses *poses, CirHeap *heap)
{
    free_frame(&poses->current, heap);
    free_frame(&poses->previous, heap);
}
