// Whether the device can make a graph's resources.
#include "render/targets.h"

static const char *describe_usage(uint32_t usage)
{
    switch (usage) {
    case CIR_GPU_TEXTURE_SAMPLED:
        return "sample";
    case CIR_GPU_TEXTURE_BLENDED:
        return "blend into";
    case CIR_GPU_TEXTURE_STORAGE:
        return "have compute write";
    case CIR_GPU_TEXTURE_BLITTED:
        return "scale or convert";
    case CIR_GPU_TEXTURE_TEXELS:
        return "have a texel buffer of";
    default:
        return "draw to";
    }
}

static bool check_usage(CirDevice *device, const CirGraph *graph, const CirFrameResource *desc,
                        uint32_t usages)
{
    for (uint32_t usage = 1; usage <= usages; usage <<= 1) {
        if ((usages & usage) != 0 && !cir_gpu_supports(device->gpu, desc->format, usage)) {
            return cir_graph_fail(&device->diagnostics, graph, CIR_ERROR_UNSUPPORTED,
                                  desc->name.place,
                                  "this device cannot %s the format \"%s\"; give \"%s\" another",
                                  describe_usage(usage), cir_pixel_format_info(desc->format)->name,
                                  cir_name_text(desc->name.name));
        }
    }
    return true;
}

static bool check_buffer(CirDevice *device, const CirGraph *graph, const CirFrameResource *desc)
{
    const CirGpuInfo *info = cir_gpu_info(device->gpu);
    const bool has_texels = desc->type == CIR_FRAME_TEXEL_BUFFER;
    const uint64_t texel_size = cir_pixel_format_info(desc->format)->block_bytes;
    const uint64_t largest =
        has_texels ? info->max_texel_count * texel_size : info->max_storage_range;

    if (desc->size > largest) {
        return cir_graph_fail(&device->diagnostics, graph, CIR_ERROR_LIMIT, desc->name.place,
                              "\"%s\" has %u bytes, but this device allows %u",
                              cir_name_text(desc->name.name), desc->size, (uint32_t)largest);
    }
    return check_usage(device, graph, desc, has_texels ? CIR_GPU_TEXTURE_TEXELS : 0);
}

static bool check_texture(CirDevice *device, const CirGraph *graph,
                          const CirGraphResource *resource)
{
    const CirFrameResource *desc = resource->desc;
    const CirExtent extent = resource->extent;
    const CirGpuInfo *info = cir_gpu_info(device->gpu);
    const uint32_t largest =
        desc->shape == CIR_TEXTURE_CUBE ? info->max_cube_side : info->max_texture_side;

    if (extent.is_fixed && CIR_MAX(extent.width, extent.height) > (float)largest) {
        return cir_graph_fail(&device->diagnostics, graph, CIR_ERROR_LIMIT, desc->name.place,
                              "\"%s\" would be %.0fx%.0f, but this device allows %u on a side",
                              cir_name_text(desc->name.name), extent.width, extent.height, largest);
    }
    return check_usage(device, graph, desc, resource->usage);
}

bool cir_targets_check(CirDevice *device, const CirGraph *graph)
{
    bool valid = true;
    for (uint32_t i = CIR_GRAPH_BACK_BUFFER + 1; i < graph->resource_count; i++) {
        valid &= cir_graph_is_buffer(graph, i)
                     ? check_buffer(device, graph, graph->resources[i].desc)
                     : check_texture(device, graph, &graph->resources[i]);
    }
    return valid;
}
