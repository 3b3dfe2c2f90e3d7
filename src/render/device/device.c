#include "render/device/device.h"

#include "base/error_filter.h"

#include <stdio.h>
#include <string.h>

static void pass_on(void *context, const CirError *error)
{
    CirDevice *device = context;
    if (!cir_error_is_new(&device->reported, CIR_SAME_TEXT, error)) {
        return;
    }

    CirError located = *error;
    if (error->path[0] != '\0') {
        snprintf(located.path, sizeof located.path, "%.*s", (int)sizeof located.path - 1,
                 cir_assets_locate(device->assets, error->path).text);
    }
    cir_diagnostics_add(device->outer_diagnostics, &located);
}

bool cir_device_init(CirDevice *device, CirHeap *heap, CirGpu *gpu, CirAssets *assets,
                     CirDiagnostics *diagnostics, CirError *error)
{
    *device = (CirDevice){
        .heap = heap,
        .gpu = gpu,
        .assets = assets,
        .diagnostics = {.receive = pass_on, .context = device},
        .outer_diagnostics = diagnostics,
        .reported = {.heap = heap},
        .textures = {.heap = heap},
        .models = {.heap = heap},
        .primitive_modes = 1u << CIR_PRIMITIVE_TRIANGLES,
        .pipelines = {.heap = heap},
        .programs = {.heap = heap},
    };
    return gpu == NULL || cir_device_create_absent_streams(device, error);
}

void cir_device_free(CirDevice *device)
{
    // Removing an entry may move another into its slot.
    for (uint32_t i = 0; i < device->textures.capacity; i++) {
        while (device->textures.slots[i].key != 0) {
            cir_device_set_texture(device, device->textures.slots[i].key, NULL);
        }
    }
    for (uint32_t i = 0; i < device->models.capacity; i++) {
        while (device->models.slots[i].key != 0) {
            cir_device_set_model(device, device->models.slots[i].key, NULL);
        }
    }
    while (device->programs.count > 0) {
        cir_device_sweep_programs(device);
    }

    if (device->gpu != NULL) {
        for (uint32_t shape = 0; shape < CIR_COUNT(device->stand_ins); shape++) {
            for (uint32_t kind = 0; kind < CIR_STAND_IN_COUNT; kind++) {
                cir_gpu_destroy_texture(device->gpu, device->stand_ins[shape][kind]);
            }
        }
        cir_device_free_blanks(device);
        cir_gpu_destroy_buffer(device->gpu, device->absent_streams);
    }

    CIR_ARRAY_FREE(device->heap, device->loan.reports);
    cir_map_free(&device->reported);
    cir_map_free(&device->textures);
    cir_map_free(&device->models);
    cir_map_free(&device->pipelines);
    cir_map_free(&device->programs);
}

void cir_device_apply_change(CirDevice *device, const CirChange *change)
{
    const void *data = cir_resource_data(change->resource);
    if (change->type == &cir_texture_resource) {
        cir_device_set_texture(device, change->name, data);
    } else if (change->type == &cir_model_resource) {
        cir_device_set_model(device, change->name, data);
    }
}

bool cir_device_report(CirDevice *device, CirPosition position, const CirError *error)
{
    return cir_report(&device->diagnostics, error->code, position, "%s", error->message);
}
