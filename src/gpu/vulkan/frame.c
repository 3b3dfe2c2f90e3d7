// The frames in flight: their command buffers, their submission and their timestamps.
#include "gpu/vulkan/vulkan.h"

enum {
    QUERY_COUNT = 2 * CIR_GPU_MAX_SCOPES
};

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
        .queryCount = QUERY_COUNT,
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
        cir_vulkan_batch_free(vulkan, &vulkan->lanes[i].batch);
        vulkan->api.DestroySemaphore(vulkan->device, vulkan->lanes[i].acquired, NULL);
        vulkan->api.DestroyQueryPool(vulkan->device, vulkan->lanes[i].timestamps, NULL);
    }
}

bool cir_vulkan_wait_for_lane(CirGpu *gpu, CirError *error)
{
    CirVulkan *vulkan = cir_vulkan_of(gpu);
    return cir_vulkan_batch_wait(vulkan, &present_lane(vulkan)->batch, error);
}

bool cir_vulkan_wait_idle(CirGpu *gpu, CirError *error)
{
    CirVulkan *vulkan = cir_vulkan_of(gpu);
    const bool is_flushed = cir_vulkan_flush_uploads(vulkan, error);
    const VkResult result = vulkan->api.DeviceWaitIdle(vulkan->device);
    return is_flushed && cir_vulkan_check(result, "wait for the GPU", error);
}

bool cir_vulkan_begin(CirGpuCommands *commands, CirError *error)
{
    CirVulkan *vulkan = cir_vulkan_of(commands->gpu);
    CirVulkanLane *lane = present_lane(vulkan);
    if (!cir_vulkan_batch_begin(vulkan, &lane->batch, error)) {
        return false;
    }

    commands->native = lane->batch.commands;
    if (lane->timestamps != VK_NULL_HANDLE) {
        vulkan->api.CmdResetQueryPool(commands->native, lane->timestamps, 0, QUERY_COUNT);
    }
    return true;
}

bool cir_vulkan_submit(CirGpuCommands *commands, CirError *error)
{
    CirVulkan *vulkan = cir_vulkan_of(commands->gpu);
    CirVulkanLane *lane = present_lane(vulkan);
    if (!cir_vulkan_flush_uploads(vulkan, error)) {
        return false;
    }

    const CirVulkanWindowImage *image = vulkan->swapchain.acquired;
    if (image == NULL) {
        return cir_vulkan_batch_submit(vulkan, &lane->batch, VK_NULL_HANDLE, VK_NULL_HANDLE, error);
    }

    // The stage is the one at which `drawn` is signalled, so presenting follows the new layout.
    const CirVulkanUse presented = {.stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                    .layout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
    cir_vulkan_image_barrier(vulkan, commands->native, &image->texture,
                             cir_vulkan_use(CIR_GPU_STATE_COLOR_TARGET), presented);
    return cir_vulkan_batch_submit(vulkan, &lane->batch, lane->acquired, image->drawn, error) &&
           cir_vulkan_present(vulkan, error);
}

// Both ends of a scope wait for all earlier work, so scopes that follow each other do not overlap.
static void write_timestamp(CirGpuCommands *commands, uint32_t timing, uint32_t end)
{
    CirVulkan *vulkan = cir_vulkan_of(commands->gpu);
    VkQueryPool timestamps = present_lane(vulkan)->timestamps;
    if (timing != CIR_GPU_UNTIMED && timestamps != VK_NULL_HANDLE) {
        vulkan->api.CmdWriteTimestamp2(commands->native, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                       timestamps, 2 * timing + end);
    }
}

void cir_vulkan_begin_scope(CirGpuCommands *commands, const char *name, uint32_t timing)
{
    const VkDebugUtilsLabelEXT label = {CIR_VK_TYPE(DEBUG_UTILS_LABEL_EXT), .pLabelName = name};
    cir_vulkan_of(commands->gpu)->api.CmdBeginDebugUtilsLabelEXT(commands->native, &label);
    write_timestamp(commands, timing, 0);
}

void cir_vulkan_end_scope(CirGpuCommands *commands, uint32_t timing)
{
    write_timestamp(commands, timing, 1);
    cir_vulkan_of(commands->gpu)->api.CmdEndDebugUtilsLabelEXT(commands->native);
}

void cir_vulkan_read_timings(CirGpu *gpu, uint32_t lane, CirGpuTiming *timings, uint32_t count)
{
    CirVulkan *vulkan = cir_vulkan_of(gpu);
    VkQueryPool timestamps = vulkan->lanes[lane].timestamps;
    if (count == 0 || timestamps == VK_NULL_HANDLE) {
        return;
    }

    uint64_t ticks[QUERY_COUNT];
    const VkResult result =
        vulkan->api.GetQueryPoolResults(vulkan->device, timestamps, 0, 2 * count, sizeof ticks,
                                        ticks, sizeof ticks[0], VK_QUERY_RESULT_64_BIT);
    if (result != VK_SUCCESS) {
        return;
    }

    // The counter may have fewer than 64 bits, and may wrap within a scope.
    const uint64_t mask = UINT64_MAX >> (64 - vulkan->timestamp_bits);
    const double tick_milliseconds = vulkan->properties.limits.timestampPeriod * 1e-6;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t elapsed = (ticks[2 * i + 1] - ticks[2 * i]) & mask;
        timings[i].milliseconds = (double)elapsed * tick_milliseconds;
    }
}
