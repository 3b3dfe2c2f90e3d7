#include "render/decals/models.h"

#include "base/math.h"
#include "render/baked/bakes.h"
#include "render/dynamic/geometry.h"

#include <cglm/struct.h>

static const bool has_stream[CIR_STREAM_COUNT] = {
    [CIR_STREAM_POSITION] = true, [CIR_STREAM_NORMAL] = true, [CIR_STREAM_TANGENT] = true,
    [CIR_STREAM_UV0] = true,      [CIR_STREAM_UV1] = true,    [CIR_STREAM_COLOR] = true,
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

// NaN becomes `least`.
static void pack(CirVec4 vector, float least, float scale, uint16_t packed[4])
{
    for (int i = 0; i < 4; i++) {
        const float number = vector.raw[i] > least ? CIR_MIN(vector.raw[i], 1) : least;
        packed[i] = (uint16_t)(int32_t)(number * scale);
    }
}

// The batches that become one model.
typedef struct Run {
    const CirSceneDecals *decals;
    const CirBakes *bakes;
    const CirDecalBatch *first;
    const CirDecalBatch *end;
} Run;

static CirLightmapPlace place_of(const Run *run, const CirDecalBatch *batch)
{
    const CirBakes *bakes = run->bakes;
    return batch->receiver_slot < bakes->places.count ? bakes->places.items[batch->receiver_slot]
                                                      : (CirLightmapPlace){0};
}

// Receivers that share a lightmap can share a draw.
static void extend(Run *run)
{
    const CirDecalBatch *last = &run->decals->batches.items[run->decals->batches.count - 1];
    const CirLiveBake *bake = place_of(run, run->first).bake;

    run->end = run->first + 1;
    while (bake != NULL && run->end <= last && run->end->follows_on &&
           place_of(run, run->end).bake == bake) {
        run->end++;
    }
}

// The scale and offset for a batch's lightmap coordinates, which will be taken to be in the place
// of the run's first receiver.
static CirVec4 relative_place(const Run *run, const CirDecalBatch *batch)
{
    if (batch == run->first) {
        return (CirVec4){{1, 1, 0, 0}};
    }

    const CirVec4 own = place_of(run, batch).rect;
    const CirVec4 first = place_of(run, run->first).rect;
    return (CirVec4){{own.x / first.x, own.y / first.y, (own.z - first.z) / first.x,
                      (own.w - first.w) / first.y}};
}

static void write_vertices(const Run *run, const CirDecalBatch *batch,
                           const CirPrimitive *primitive, uint8_t *bytes)
{
    const uint32_t *streams = primitive->streams;
    CirVec3 *positions = (void *)(bytes + streams[CIR_STREAM_POSITION]);
    uint16_t(*normals)[4] = (void *)(bytes + streams[CIR_STREAM_NORMAL]);
    uint16_t(*tangents)[4] = (void *)(bytes + streams[CIR_STREAM_TANGENT]);
    CirVec2 *uvs = (void *)(bytes + streams[CIR_STREAM_UV0]);
    CirVec2 *lightmap_uvs = (void *)(bytes + streams[CIR_STREAM_UV1]);
    uint16_t(*colors)[4] = (void *)(bytes + streams[CIR_STREAM_COLOR]);
    uint32_t *indices = (void *)(bytes + primitive->indices);

    const CirVec4 place = relative_place(run, batch);
    const CirDecalVertex *vertices = &run->decals->vertices.items[run->first->first_vertex];
    const uint32_t start = batch->first_vertex - run->first->first_vertex;
    for (uint32_t i = start; i < start + batch->vertex_count; i++) {
        const CirVec2 lightmap_uv = vertices[i].lightmap_uv;
        positions[i] = vertices[i].position;
        pack(glms_vec4(vertices[i].normal, 0), -1, INT16_MAX, normals[i]);
        pack(vertices[i].tangent, -1, INT16_MAX, tangents[i]);
        uvs[i] = vertices[i].uv;
        lightmap_uvs[i] =
            (CirVec2){{lightmap_uv.x * place.x + place.z, lightmap_uv.y * place.y + place.w}};
        pack(vertices[i].color, 0, UINT16_MAX, colors[i]);
        indices[i] = i;
    }
}

// Fills `primitive`, and gives the buffer that its offsets count in; or the null handle.
static CirGpuBuffer upload(CirGpu *gpu, const Run *run, CirPrimitive *primitive)
{
    *primitive = (CirPrimitive){.index_size = sizeof(uint32_t), .bounds = CIR_BOUNDS_EMPTY};
    for (const CirDecalBatch *batch = run->first; batch < run->end; batch++) {
        primitive->vertex_count += batch->vertex_count;
        primitive->bounds = cir_bounds_join(primitive->bounds, batch->bounds);
    }
    primitive->index_count = primitive->vertex_count;

    const CirGpuTransient room =
        cir_gpu_transient(gpu, cir_geometry_lay_out(primitive, has_stream));
    if (room.memory == NULL) {
        return (CirGpuBuffer){0};
    }
    for (const CirDecalBatch *batch = run->first; batch < run->end; batch++) {
        write_vertices(run, batch, primitive, room.memory);
    }

    for (CirStream stream = 0; stream < CIR_STREAM_COUNT; stream++) {
        primitive->streams[stream] += has_stream[stream] ? (uint32_t)room.range.offset : 0;
    }
    primitive->indices += (uint32_t)room.range.offset;
    return room.range.buffer;
}

// It takes the name of the run's first batch. The meshes of the rest then have no model to draw.
static bool add_model(CirDecalModels *models, CirDevice *device, const Run *run)
{
    const CirDecalBatch *batch = run->first;
    const CirDeviceModel *receiver = cir_map_pointer(&device->models, batch->receiver_model);
    if (receiver == NULL) {
        return true;
    }

    CirDecalModel *made = &models->items[models->count++];
    *made = (CirDecalModel){
        .on_device = {.name = batch->model, .data = &made->model, .decals = made},
        .part = {.transform = CIR_AFFINE_IDENTITY},
        .rank = (uint32_t)(batch - run->decals->batches.items),
        .receiver = {.transform = batch->receiver_transform, .slot = batch->receiver_slot},
        .receiver_model = receiver->data,
    };
    CIR_SET_ITEMS(made->model.primitives, &made->primitive, 1);
    CIR_SET_ITEMS(made->model.parts, &made->part, 1);
    CIR_SET_ITEMS(made->model.materials, &made->material, 1);

    made->on_device.geometry = upload(device->gpu, run, &made->primitive);
    made->model.bounds = made->primitive.bounds;
    return made->on_device.geometry.generation != 0 &&
           cir_map_put(&device->models, batch->model, (CirMapValue){.pointer = &made->on_device});
}

static bool add_world(CirDecalModels *models, CirDevice *device, const CirSceneDecals *decals)
{
    bool has_room = true;
    for (uint32_t i = 0; has_room && i < decals->batches.count;) {
        Run run = {decals, device->bakes, &decals->batches.items[i]};
        extend(&run);
        has_room = add_model(models, device, &run);
        i += (uint32_t)(run.end - run.first);
    }
    return has_room;
}

void cir_decal_models_upload(CirDecalModels *models, CirDevice *device, const CirScene *scene)
{
    remove_all(models, device);

    size_t count = 0;
    for (uint32_t i = 0; i <= scene->other_count; i++) {
        count += cir_scene_nth_world(scene, i)->decals.batches.count;
    }

    // The device points into the array, so it must not grow as they are added.
    bool has_room = CIR_ARRAY_RESERVE(device->heap, *models, count);
    for (uint32_t i = 0; has_room && i <= scene->other_count; i++) {
        has_room = add_world(models, device, &cir_scene_nth_world(scene, i)->decals);
    }
    if (!has_room) {
        cir_report_memory(&device->diagnostics);
    }
}
