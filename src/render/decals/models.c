#include "render/decals/models.h"

#include "base/math.h"

#include <cglm/struct.h>

enum {
    STREAM_ALIGNMENT = 16
};

static void remove_all(CirDecalModels *models, CirDevice *device)
{
    for (uint32_t i = 0; i < models->count; i++) {
        cir_map_remove(&device->models, models->items[i].on_device.name);
    }
    models->count = 0;
}

void cir_decal_models_free(CirDecalModels *models, CirDevice *device)
{
    remove_all(models, device);
    CIR_ARRAY_FREE(device->heap, *models);
}

// Gives the offset of room for `size` more bytes.
static uint32_t reserve(uint32_t *total, uint32_t size)
{
    const uint32_t offset = *total;
    *total += (size + STREAM_ALIGNMENT - 1) / STREAM_ALIGNMENT * STREAM_ALIGNMENT;
    return offset;
}

// Gives the size of it all.
static uint32_t lay_out(CirPrimitive *primitive)
{
    // The offset 0 stands for a stream that is absent.
    uint32_t size = STREAM_ALIGNMENT;
    for (CirStream stream = 0; stream <= CIR_STREAM_COLOR; stream++) {
        primitive->streams[stream] =
            reserve(&size, primitive->vertex_count * cir_stream_stride(stream));
    }
    primitive->indices = reserve(&size, primitive->index_count * primitive->index_size);
    return size;
}

// NaN becomes `least`.
static void pack(CirVec4 vector, float least, float scale, uint16_t packed[4])
{
    for (int i = 0; i < 4; i++) {
        const float number = vector.raw[i] > least ? CIR_MIN(vector.raw[i], 1) : least;
        packed[i] = (uint16_t)(int32_t)(number * scale);
    }
}

static void write_vertices(const CirPrimitive *primitive, const CirDecalVertex *vertices,
                           uint8_t *bytes)
{
    const uint32_t *streams = primitive->streams;
    CirVec3 *positions = (void *)(bytes + streams[CIR_STREAM_POSITION]);
    uint16_t(*normals)[4] = (void *)(bytes + streams[CIR_STREAM_NORMAL]);
    uint16_t(*tangents)[4] = (void *)(bytes + streams[CIR_STREAM_TANGENT]);
    CirVec2 *uvs = (void *)(bytes + streams[CIR_STREAM_UV0]);
    CirVec2 *lightmap_uvs = (void *)(bytes + streams[CIR_STREAM_UV1]);
    uint16_t(*colors)[4] = (void *)(bytes + streams[CIR_STREAM_COLOR]);
    uint32_t *indices = (void *)(bytes + primitive->indices);

    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        positions[i] = vertices[i].position;
        pack(glms_vec4(vertices[i].normal, 0), -1, INT16_MAX, normals[i]);
        pack(vertices[i].tangent, -1, INT16_MAX, tangents[i]);
        uvs[i] = vertices[i].uv;
        lightmap_uvs[i] = vertices[i].lightmap_uv;
        pack(vertices[i].color, 0, UINT16_MAX, colors[i]);
        indices[i] = i;
    }
}

// Fills `primitive`, and gives the buffer that its offsets count in; or the null handle.
static CirGpuBuffer upload(CirGpu *gpu, const CirSceneDecals *decals, const CirDecalBatch *batch,
                           CirPrimitive *primitive)
{
    *primitive = (CirPrimitive){
        .vertex_count = batch->vertex_count,
        .index_count = batch->vertex_count,
        .index_size = sizeof(uint32_t),
        .bounds = batch->bounds,
    };
    const CirGpuTransient room = cir_gpu_transient(gpu, lay_out(primitive));
    if (room.memory == NULL) {
        return (CirGpuBuffer){0};
    }

    write_vertices(primitive, &decals->vertices.items[batch->first_vertex], room.memory);
    for (CirStream stream = 0; stream <= CIR_STREAM_COLOR; stream++) {
        primitive->streams[stream] += (uint32_t)room.range.offset;
    }
    primitive->indices += (uint32_t)room.range.offset;
    return room.range.buffer;
}

// There is room for it in `models`, which therefore does not move.
static bool add_model(CirDecalModels *models, CirDevice *device, const CirSceneDecals *decals,
                      uint32_t rank)
{
    const CirDecalBatch *batch = &decals->batches.items[rank];
    const CirDeviceModel *receiver = cir_map_pointer(&device->models, batch->receiver_model);
    if (receiver == NULL) {
        return true;
    }

    CirDecalModel *made = &models->items[models->count++];
    *made = (CirDecalModel){
        .on_device = {.name = batch->model, .data = &made->model, .decals = made},
        .model = {.bounds = batch->bounds},
        .part = {.transform = CIR_AFFINE_IDENTITY},
        .rank = rank,
        .receiver = {.transform = batch->receiver_transform, .slot = batch->receiver_slot},
        .receiver_model = receiver->data,
    };
    CIR_SET_ITEMS(made->model.primitives, &made->primitive, 1);
    CIR_SET_ITEMS(made->model.parts, &made->part, 1);
    CIR_SET_ITEMS(made->model.materials, &made->material, 1);

    made->on_device.geometry = upload(device->gpu, decals, batch, &made->primitive);
    return made->on_device.geometry.generation != 0 &&
           cir_map_put(&device->models, batch->model, (CirMapValue){.pointer = &made->on_device});
}

void cir_decal_models_upload(CirDecalModels *models, CirDevice *device, const CirScene *scene)
{
    remove_all(models, device);

    size_t count = 0;
    for (uint32_t i = 0; i <= scene->other_count; i++) {
        count += cir_scene_nth_world(scene, i)->decals.batches.count;
    }

    bool has_room = count == 0 || CIR_ARRAY_RESERVE(device->heap, *models, count);
    for (uint32_t i = 0; i <= scene->other_count; i++) {
        const CirSceneDecals *decals = &cir_scene_nth_world(scene, i)->decals;
        for (uint32_t rank = 0; has_room && rank < decals->batches.count; rank++) {
            has_room = add_model(models, device, decals, rank);
        }
    }
    if (!has_room) {
        cir_report_memory(&device->diagnostics);
    }
}
