// Starts and stops the parts of the Vulkan back end, and lists them for the front end.
#include "gpu/vulkan/vulkan.h"
#include "platform/memory.h"

static bool open_device(CirGpu *gpu, const CirGpuDesc *desc, CirError *error)
{
    CirVulkan *vulkan = cir_vulkan_of(gpu);
    vulkan->layouts.heap = gpu->heap;
    if (!cir_vulkan_open_instance(vulkan, desc->validate, error) ||
        !cir_vulkan_open_device(vulkan, error)) {
        return false;
    }

    if (gpu->info.is_cpu) {
        cir_memory_keep_freed_pages();
    }
    cir_vulkan_find_formats(vulkan);
    return cir_vulkan_open_pipeline_cache(vulkan, desc->pipeline_cache_path, error) &&
           cir_vulkan_open_lanes(vulkan, error);
}

static void close_device(CirGpu *gpu)
{
    CirVulkan *vulkan = cir_vulkan_of(gpu);
    if (vulkan->device != VK_NULL_HANDLE) {
        cir_vulkan_free_swapchain(vulkan);
        cir_vulkan_free_lanes(vulkan);
        cir_vulkan_free_uploads(vulkan);
        cir_vulkan_free_layouts(vulkan);
        cir_vulkan_free_memory(vulkan);
        vulkan->api.DestroyPipelineCache(vulkan->device, vulkan->pipeline_cache, NULL);
        vulkan->api.DestroyDevice(vulkan->device, NULL);
    }

    cir_heap_free(gpu->heap, vulkan->pipeline_cache_path);
    cir_vulkan_close_instance(vulkan);
}

const CirGpuBackend cir_gpu_vulkan_backend = {
    .device_size = sizeof(CirVulkan),
    .commands_size = sizeof(CirVulkanCommands),
    .object_sizes =
        {
            [CIR_GPU_KIND_TEXTURE] = sizeof(CirVulkanTexture),
            [CIR_GPU_KIND_SAMPLER] = sizeof(CirVulkanSampler),
            [CIR_GPU_KIND_BUFFER] = sizeof(CirVulkanBuffer),
            [CIR_GPU_KIND_PIPELINE] = sizeof(CirVulkanPipeline),
            [CIR_GPU_KIND_HEAP] = sizeof(CirVulkanHeap),
            [CIR_GPU_KIND_VIEW] = sizeof(CirVulkanView),
        },
    .open = open_device,
    .close = close_device,
    .save_pipeline_cache = cir_vulkan_save_pipeline_cache,
    .measure_memory = cir_vulkan_measure_memory,
    .create_texture = cir_vulkan_create_texture,
    .create_sampler = cir_vulkan_create_sampler,
    .create_buffer = cir_vulkan_create_buffer,
    .create_pipeline = cir_vulkan_create_pipeline,
    .create_heap = cir_vulkan_create_heap,
    .create_view = cir_vulkan_create_view,
    .texture_needs = cir_vulkan_texture_needs,
    .destroy = cir_vulkan_destroy,
    .wait_for_lane = cir_vulkan_wait_for_lane,
    .wait_idle = cir_vulkan_wait_idle,
    .read_timings = cir_vulkan_read_timings,
    .acquire = cir_vulkan_acquire,
    .begin = cir_vulkan_begin,
    .submit = cir_vulkan_submit,
    .free_commands = cir_vulkan_free_commands,
    .barriers = cir_vulkan_barriers,
    .clear = cir_vulkan_clear,
    .copy = cir_vulkan_copy,
    .begin_pass = cir_vulkan_begin_pass,
    .end_pass = cir_vulkan_end_pass,
    .set_viewport = cir_vulkan_set_viewport,
    .set_scissor = cir_vulkan_set_scissor,
    .clear_area = cir_vulkan_clear_area,
    .bind = cir_vulkan_bind,
    .draw = cir_vulkan_draw,
    .dispatch = cir_vulkan_dispatch,
    .begin_scope = cir_vulkan_begin_scope,
    .end_scope = cir_vulkan_end_scope,
    .read_texture = cir_vulkan_read_texture,
    .read_buffer = cir_vulkan_read_buffer,
    .finish_read = cir_vulkan_finish_read,
};
