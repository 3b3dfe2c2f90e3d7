#include "render/device/device.h"

#include "render/features.h"
#include "render/poses/rig.h"

enum {
    ABSENT_STREAM_SIZE = 16
};

bool cir_device_create_absent_streams(CirDevice *device, CirError *error)
{
    // All zero, except that vertices are white and follow their first joint.
    static const uint16_t vertex[CIR_STREAM_COUNT][ABSENT_STREAM_SIZE / sizeof(uint16_t)] = {
        [CIR_STREAM_COLOR] = {UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX},
        [CIR_STREAM_WEIGHTS] = {UINT16_MAX},
    };
    const CirGpuBufferDesc desc = {.name = "absent streams", .size = sizeof vertex, .data = vertex};
    device->absent_streams = cir_gpu_create_buffer(device->gpu, &desc, error);
    return device->absent_streams.generation != 0;
}

static void remove_model(CirDevice *device, CirName name)
{
    CirDeviceModel *model = cir_map_pointer(&device->models, name);
    if (model != NULL) {
        device->lit_model_count -= model->has_lights;
        cir_rig_destroy(device, model->rig);
        cir_gpu_destroy_buffer(device->gpu, model->geometry);
        cir_heap_free(device->heap, model);
        cir_map_remove(&device->models, name);
    }
}

void cir_device_set_model(CirDevice *device, CirName name, const CirModel *data)
{
    // The old entry points into data that is about to be freed, so it cannot be kept on a failure.
    remove_model(device, name);
    if (data == NULL) {
        return;
    }

    const CirGpuBufferDesc desc = {
        .name = cir_name_text(name),
        .size = data->geometry.count,
        .data = CIR_ITEMS(data->geometry),
    };
    CirError error;
    const CirGpuBuffer geometry = cir_gpu_create_buffer(device->gpu, &desc, &error);
    if (geometry.generation == 0) {
        cir_device_report(device, CIR_IN_FILE(desc.name), &error);
        return;
    }

    CirDeviceModel *model = cir_heap_allocate(device->heap, sizeof *model);
    if (model == NULL || !cir_map_put(&device->models, name, (CirMapValue){.pointer = model})) {
        cir_heap_free(device->heap, model);
        cir_gpu_destroy_buffer(device->gpu, geometry);
        cir_report_memory(&device->diagnostics);
        return;
    }

    *model = (CirDeviceModel){name, data, geometry, .has_lights = data->lights.count > 0};
    model->version = ++device->model_upload_count;
    device->lit_model_count += model->has_lights;

    // Its bake will follow, and its materials would then have to be built again.
    if (data->lightmap_width > 0) {
        device->scene_features |= 1u << CIR_FEATURE_BAKED_LIGHT;
    }
    for (uint32_t i = 0; i < data->primitives.count; i++) {
        device->primitive_modes |= 1u << CIR_ITEMS(data->primitives)[i].mode;
    }
}

void cir_device_bind_primitive(const CirDevice *device, CirGpuCommands *commands,
                               const CirDeviceModel *model, const CirPrimitive *primitive,
                               uint32_t level, uint32_t streams)
{
    for (uint32_t stream = 0; stream < CIR_STREAM_COUNT; stream++) {
        if ((streams >> stream & 1) == 0) {
            continue;
        }

        if (primitive->streams[stream] == 0) {
            cir_gpu_bind_vertex_buffer(commands, stream, device->absent_streams,
                                       stream * ABSENT_STREAM_SIZE, 0);
        } else {
            cir_gpu_bind_vertex_buffer(commands, stream, model->geometry,
                                       primitive->streams[stream], cir_stream_stride(stream));
        }
    }
    cir_gpu_bind_index_buffer(commands, model->geometry,
                              cir_primitive_level(primitive, level).indices, primitive->index_size);
}
