// The frames in flight: their command buffers, their submission and their timestamps.
#include "gpu/vulkan/vulkan.h"

static CirVulkanLane *present_lane(CirVulkan *vulkan)
{
    return &vulkan->lanes[cir_gpu_lane(&vulkan->gpu)];
}

bool cir_vulkan_open_lanes(CirVulkan *vulkan, CirError *error)
{
    const VkSemaphoreCreateInfo semaphore = {CIR_VK_TYPE(SEMAPHORE_CREATE_INFO)};
    const VkQueryPoolCreateInfo queries = {
        CIR_VK_TYPE(QUERY_POOL_CREATE_INFO),
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = CIR_GPU_MAX_TIMESTAMPS,
    };

    VkResult result = VK_SUCCESS;
    for (uint32_t i = 0; i < CIR_COUNT(vulkan->lanes) && result == VK_SUCCESS; i++) {
        CirVulkanLane *lane = &vulkan->lanes[i];
        result = vulkan->api.CreateSemaphore(vulkan->device, &semaphore, NULL, &lane->acquired);
        if (result == VK_SUCCESS && vulkan->timestamp_bits > 0) {
            result = vulkan->api.CreateQueryPool(vulkan->device, &queries, NULL, &lane->timestamps);
        }
    }
    return cir_vulkan_check(result, "open the GPU", error);
}

void cir_vulkan_free_lanes(CirVulkan *vulkan)
{
    for (uint32_t i = 0; i < CIR_COUNT(vulkan->lanes); i++) {
        vulkan->api.DestroySemaphore(vulkan->device, vulkan->lanes[i].acquired, NULL);
        vulkan->api.DestroyQueryPool(vulkan->device, vulkan->lanes[i].timestamps, NULL);
    }
}

bool cir_vulkan_wait_for_lane(CirGpu *gpu, CirError *error)
{
    CirVulkanBatch *first = &cir_vulkan_recording(gpu->lists[0])->batch;
    return cir_vulkan_batch_wait(cir_vulkan_of(gpu), first, error);
}

bool cir_vulkan_wait_idle(CirGpu *gpu, CirError *error)
{
    CirVulkan *vulkan = cir_vulkan_of(gpu);
    const bool is_flushed = cir_vulkan_flush_uploads(vulkan, error);
    const VkResult result = vulkan->api.DeviceWaitIdle(vulkan->device);
    return is_flushed && cir_vulkan_check(result, "wait for the GPU", error);
}

static void drop_texels(CirVulkan *vulkan, CirVulkanRecording *recording)
{
    for (uint32_t i = 0; i < recording->texels.count; i++) {
        vulkan->api.DestroyBufferView(vulkan->device, recording->texels.items[i].view, NULL);
    }
    recording->texels.count = 0;
}

bool cir_vulkan_begin(CirGpuCommands *commands, CirError *error)
{
    CirVulkan *vulkan = cir_vulkan_of(commands->gpu);
    CirVulkanRecording *recording = cir_vulkan_recording(commands);
    if (!cir_vulkan_batch_begin(vulkan, &recording->batch, error)) {
        return false;
    }
    drop_texels(vulkan, recording);
    commands->native = recording->batch.commands;

    VkQueryPool timestamps = present_lane(vulkan)->timestamps;
    if (commands->index == 0 && timestamps != VK_NULL_HANDLE) {
        vulkan->api.CmdResetQueryPool(commands->native, timestamps, 0, CIR_GPU_MAX_TIMESTAMPS);
    }
    return true;
}

void cir_vulkan_free_commands(CirGpuCommands *commands)
{
    CirVulkan *vulkan = cir_vulkan_of(commands->gpu);
    for (uint32_t lane = 0; lane < CIR_GPU_FRAMES_IN_FLIGHT; lane++) {
        CirVulkanRecording *recording = &((CirVulkanCommands *)commands)->lanes[lane];
        cir_vulkan_batch_free(vulkan, &recording->batch);
        drop_texels(vulkan, recording);
        CIR_ARRAY_FREE(commands->gpu->heap, recording->texels);
    }
}

// A scope may end in a later list, but its label never does. Vulkan allows that, yet Mesa 22 keeps
// a stack of labels for each command buffer, and corrupts memory when one is ended too many.
static void end_label(CirGpuCommands *commands)
{
    CirVulkanRecording *recording = cir_vulkan_recording(commands);
    if (recording->label_depth > 0) {
        recording->label_depth--;
        cir_vulkan_api(commands)->CmdEndDebugUtilsLabelEXT(commands->native);
    }
}

bool cir_vulkan_submit(CirGpu *gpu, CirError *error)
{
    CirVulkan *vulkan = cir_vulkan_of(gpu);
    if (!cir_vulkan_flush_uploads(vulkan, error)) {
        return false;
    }

    CirVulkanBatch *batches[CIR_GPU_MAX_LISTS];
    const uint32_t count = gpu->list_count;
    for (uint32_t i = 0; i < count; i++) {
        CirVulkanRecording *recording = cir_vulkan_recording(gpu->lists[i]);
        while (recording->label_depth > 0) {
            end_label(gpu->lists[i]);
        }
        batches[i] = &recording->batch;
    }

    const CirVulkanWindowImage *image = vulkan->swapchain.acquired;
    if (image == NULL) {
        return cir_vulkan_batch_submit(vulkan, batches, count, VK_NULL_HANDLE, VK_NULL_HANDLE,
                                       error);
    }

    // The stage is the one at which `drawn` is signalled, so presenting follows the new layout.
    const CirVulkanUse presented = {.stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                    .layout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
    cir_vulkan_image_barrier(vulkan, cir_gpu_last_list(gpu)->native, &image->texture,
                             cir_vulkan_use(CIR_GPU_STATE_COLOR_TARGET), presented);
    VkSemaphore acquired = present_lane(vulkan)->acquired;
    return cir_vulkan_batch_submit(vulkan, batches, count, acquired, image->drawn, error) &&
           cir_vulkan_present(vulkan, error);
}

// Both ends of a scope wait for all earlier work, so scopes that follow each other do not overlap.
static void write_timestamp(CirGpuCommands *commands, uint32_t timestamp)
{
    CirVulkan *vulkan = cir_vulkan_of(commands->gpu);
    VkQueryPool timestamps = present_lane(vulkan)->timestamps;
    if (timestamp != CIR_GPU_UNTIMED && timestamps != VK_NULL_HANDLE) {
        vulkan->api.CmdWriteTimestamp2(commands->native, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                       timestamps, timestamp);
    }
}

void cir_vulkan_begin_scope(CirGpuCommands *commands, const char *name, uint32_t timestamp)
{
    const VkDebugUtilsLabelEXT label = {CIR_VK_TYPE(DEBUG_UTILS_LABEL_EXT), .pLabelName = name};
    cir_vulkan_of(commands->gpu)->api.CmdBeginDebugUtilsLabelEXT(commands->native, &label);
    cir_vulkan_recording(commands)->label_depth++;
    write_timestamp(commands, timestamp);
}

void cir_vulkan_end_scope(CirGpuCommands *commands, uint32_t timestamp)
{
    write_timestamp(commands, timestamp);
    end_label(commands);
}

void cir_vulkan_read_timings(CirGpu *gpu, uint32_t lane, CirGpuTimings *timings)
{
    CirVulkan *vulkan = cir_vulkan_of(gpu);
    VkQueryPool timestamps = vulkan->lanes[lane].timestamps;
    const uint32_t count = timings->timestamp_count;
    if (count == 0 || timestamps == VK_NULL_HANDLE) {
        return;
    }

    uint64_t ticks[CIR_GPU_MAX_TIMESTAMPS];
    const VkResult result =
        vulkan->api.GetQueryPoolResults(vulkan->device, timestamps, 0, count, sizeof ticks, ticks,
                                        sizeof ticks[0], VK_QUERY_RESULT_64_BIT);
    if (result != VK_SUCCESS) {
        return;
    }

    // The counter may have fewer than 64 bits, and may wrap within a scope.
    const uint64_t mask = UINT64_MAX >> (64 - vulkan->timestamp_bits);
    const double tick_milliseconds = vulkan->properties.limits.timestampPeriod * 1e-6;
    for (uint32_t i = 0; i < timings->count; i++) {
        if (timings->ends[i] != CIR_GPU_UNTIMED) {
            const uint64_t elapsed = (ticks[timings->ends[i]] - ticks[timings->starts[i]]) & mask;
            timings->items[i].milliseconds = (double)elapsed * tick_milliseconds;
        }
    }
}
