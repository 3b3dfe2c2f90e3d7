#include "render/targets.h"

#include <math.h>

static const char *describe_usage(uint32_t usage)
{
    switch (usage) {
    case CIR_GPU_TEXTURE_SAMPLED:
        return "sample";
    case CIR_GPU_TEXTURE_BLENDED:
        return "blend into";
    case CIR_GPU_TEXTURE_STORAGE:
        return "have compute write";
    default:
        return "draw to";
    }
}

static bool check_size(CirDevice *device, const CirGraph *graph, const CirFrameResource *desc,
                       float width, float height)
{
    const uint32_t largest = cir_gpu_info(device->gpu)->max_texture_side;
    return fmaxf(width, height) <= (float)largest ||
           cir_graph_fail(&device->diagnostics, graph, CIR_ERROR_LIMIT, desc->name.place,
                          "\"%s\" would be %.0fx%.0f, but this device allows %u on a side",
                          cir_name_text(desc->name.name), width, height, largest);
}

static bool check_resource(CirDevice *device, const CirGraph *graph,
                           const CirGraphResource *resource)
{
    const CirFrameResource *desc = resource->desc;
    const char *name = cir_name_text(desc->name.name);
    if (desc->type == CIR_FRAME_BUFFER) {
        const uint32_t largest = cir_gpu_info(device->gpu)->max_storage_range;
        return desc->size <= largest ||
               cir_graph_fail(&device->diagnostics, graph, CIR_ERROR_LIMIT, desc->name.place,
                              "\"%s\" has %u bytes, but this device allows %u", name, desc->size,
                              largest);
    }

    for (uint32_t usage = 1; usage <= resource->usage; usage <<= 1) {
        if ((resource->usage & usage) != 0 && !cir_gpu_supports(device->gpu, desc->format, usage)) {
            return cir_graph_fail(
                &device->diagnostics, graph, CIR_ERROR_UNSUPPORTED, desc->name.place,
                "this device cannot %s the format \"%s\"; give \"%s\" another",
                describe_usage(usage), cir_pixel_format_info(desc->format)->name, name);
        }
    }
    return !resource->extent.is_fixed ||
           check_size(device, graph, desc, resource->extent.width, resource->extent.height);
}

bool cir_targets_check(CirDevice *device, const CirGraph *graph)
{
    bool valid = true;
    for (uint32_t i = CIR_GRAPH_BACK_BUFFER + 1; i < graph->resource_count; i++) {
        valid &= check_resource(device, graph, &graph->resources[i]);
    }
    return valid;
}

static uint32_t side_of(float extent, bool is_fixed, uint32_t back_buffer_side)
{
    // A scale such as 0.1 is a hair too large as a float, which must not round up to another pixel.
    const double side = is_fixed ? extent : ceil((double)extent * back_buffer_side * (1 - 1e-6));
    return (uint32_t)fmin(fmax(side, 1), INT32_MAX);
}

static void free_storage(CirDevice *device, CirStorage *storage)
{
    cir_gpu_destroy_texture(device->gpu, storage->texture);
    cir_gpu_destroy_buffer(device->gpu, storage->buffer);
    *storage = (CirStorage){0};
}

static bool create_storage(CirDevice *device, const CirGraph *graph, uint32_t index,
                           CirStorage *storage)
{
    const CirGraphResource *resource = &graph->resources[index];
    const CirFrameResource *desc = resource->desc;
    const char *name = cir_name_text(desc->name.name);
    CirError error;

    if (desc->type == CIR_FRAME_BUFFER) {
        const CirGpuBufferDesc buffer = {name, desc->size, CIR_GPU_BUFFER_STORAGE};
        storage->buffer = cir_gpu_create_buffer(device->gpu, &buffer, &error);
    } else if (check_size(device, graph, desc, (float)storage->width, (float)storage->height)) {
        const CirGpuTextureDesc texture = {
            .name = name,
            .format = desc->format,
            .width = storage->width,
            .height = storage->height,
            .usage = resource->usage,
        };
        storage->texture = cir_gpu_create_texture(device->gpu, &texture, &error);
    } else {
        return false;
    }

    return storage->buffer.generation != 0 || storage->texture.generation != 0 ||
           cir_device_report(device, cir_config_position(graph->config, desc->name.place), &error);
}

static bool prepare_storage(CirDevice *device, CirStorage *storage, uint32_t index,
                            const CirTargetsRequest *request)
{
    const CirGraph *graph = request->graph;
    const CirExtent extent = graph->resources[index].extent;
    const bool is_buffer = cir_graph_is_buffer(graph, index);
    const uint32_t width =
        is_buffer ? 1 : side_of(extent.width, extent.is_fixed, request->frame->width);
    const uint32_t height =
        is_buffer ? 1 : side_of(extent.height, extent.is_fixed, request->frame->height);

    // A failure is remembered by its size, and not tried again in every frame.
    if (storage->width == width && storage->height == height) {
        return storage->buffer.generation != 0 || storage->texture.generation != 0;
    }

    free_storage(device, storage);
    *storage = (CirStorage){.width = width, .height = height};
    if (!create_storage(device, graph, index, storage)) {
        return false;
    }
    if (request->kept) {
        cir_storage_clear(storage, request->frame->commands, cir_target_clear_value(graph, index));
    }
    return true;
}

bool cir_targets_prepare(CirDevice *device, CirTargets *targets, const CirTargetsRequest *request)
{
    const CirGraph *graph = request->graph;
    if (targets->storages == NULL) {
        targets->storages =
            cir_heap_allocate(device->heap, graph->resource_count * sizeof(CirStorage));
        if (targets->storages == NULL) {
            return cir_report_memory(&device->diagnostics);
        }
        targets->count = graph->resource_count;
    }

    for (uint32_t i = 0; i < request->schedule->step_count; i++) {
        const CirGraphPass *pass = graph->passes[request->schedule->steps[i].pass];
        for (uint32_t j = 0; j < pass->use_count; j++) {
            const CirGraphResource *resource = &graph->resources[pass->uses[j].resource];
            const uint32_t index = resource->storage;
            if (index != CIR_GRAPH_BACK_BUFFER && resource->is_kept == request->kept &&
                !prepare_storage(device, &targets->storages[index], index, request)) {
                return false;
            }
        }
    }
    return true;
}

void cir_targets_free(CirDevice *device, CirTargets *targets)
{
    for (uint32_t i = 0; i < targets->count; i++) {
        free_storage(device, &targets->storages[i]);
    }
    cir_heap_free(device->heap, targets->storages);
    *targets = (CirTargets){0};
}

CirVec4 cir_target_clear_value(const CirGraph *graph, uint32_t resource)
{
    const bool is_depth = cir_graph_pixel_class(graph, resource) == CIR_PIXEL_CLASS_DEPTH;
    return (CirVec4){{is_depth ? 1.0f : 0.0f}};
}

CirGpuBarrier cir_storage_change_state(CirStorage *storage, CirGpuState state, bool discard)
{
    const CirGpuBarrier barrier = {storage->texture, storage->buffer, storage->state, state,
                                   discard};
    storage->state = state;
    return barrier;
}

void cir_storage_clear(CirStorage *storage, CirGpuCommands *commands, CirVec4 value)
{
    const CirGpuBarrier barrier =
        cir_storage_change_state(storage, CIR_GPU_STATE_COPY_TARGET, true);
    cir_gpu_barriers(commands, &barrier, 1);

    if (storage->buffer.generation != 0) {
        cir_gpu_clear_buffer(commands, storage->buffer);
    } else {
        cir_gpu_clear_texture(commands, storage->texture, value);
    }
}
