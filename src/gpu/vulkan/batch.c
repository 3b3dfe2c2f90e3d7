// A command buffer with its fence. Frames and uploads are both sent to the queue as these.
#include "gpu/vulkan/vulkan.h"

// Makes whatever is missing, so that it can be tried again after a failure.
static VkResult create_objects(CirVulkan *vulkan, CirVulkanBatch *batch)
{
    VkResult result = VK_SUCCESS;
    if (batch->done == VK_NULL_HANDLE) {
        const VkFenceCreateInfo fence = {CIR_VK_TYPE(FENCE_CREATE_INFO)};
        result = vulkan->api.CreateFence(vulkan->device, &fence, NULL, &batch->done);
    }
    if (result == VK_SUCCESS && batch->pool == VK_NULL_HANDLE) {
        const VkCommandPoolCreateInfo pool = {
            CIR_VK_TYPE(COMMAND_POOL_CREATE_INFO),
            .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
            .queueFamilyIndex = vulkan->queue_family,
        };
        result = vulkan->api.CreateCommandPool(vulkan->device, &pool, NULL, &batch->pool);
    }
    if (result == VK_SUCCESS && batch->commands == VK_NULL_HANDLE) {
        const VkCommandBufferAllocateInfo commands = {
            CIR_VK_TYPE(COMMAND_BUFFER_ALLOCATE_INFO),
            .commandPool = batch->pool,
            .commandBufferCount = 1,
        };
        result = vulkan->api.AllocateCommandBuffers(vulkan->device, &commands, &batch->commands);
    }
    return result;
}

bool cir_vulkan_batch_wait(CirVulkan *vulkan, CirVulkanBatch *batch, CirError *error)
{
    if (!batch->is_submitted) {
        return true;
    }

    VkResult result =
        vulkan->api.WaitForFences(vulkan->device, 1, &batch->done, VK_TRUE, UINT64_MAX);
    if (result == VK_SUCCESS) {
        result = vulkan->api.ResetFences(vulkan->device, 1, &batch->done);
    }
    batch->is_submitted = result != VK_SUCCESS;
    return cir_vulkan_check(result, "wait for the GPU", error);
}

bool cir_vulkan_batch_begin(CirVulkan *vulkan, CirVulkanBatch *batch, CirError *error)
{
    if (!cir_vulkan_batch_wait(vulkan, batch, error)) {
        return false;
    }

    const VkCommandBufferBeginInfo info = {
        CIR_VK_TYPE(COMMAND_BUFFER_BEGIN_INFO),
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    VkResult result = create_objects(vulkan, batch);
    if (result == VK_SUCCESS) {
        result = vulkan->api.ResetCommandPool(vulkan->device, batch->pool, 0);
    }
    if (result == VK_SUCCESS) {
        result = vulkan->api.BeginCommandBuffer(batch->commands, &info);
    }
    return cir_vulkan_check(result, "record commands", error);
}

bool cir_vulkan_batch_submit(CirVulkan *vulkan, CirVulkanBatch *const *batches, uint32_t count,
                             VkSemaphore acquired, VkSemaphore drawn, CirError *error)
{
    VkCommandBufferSubmitInfo commands[CIR_GPU_MAX_LISTS];
    VkResult result = VK_SUCCESS;
    for (uint32_t i = 0; i < count && result == VK_SUCCESS; i++) {
        commands[i] = (VkCommandBufferSubmitInfo){CIR_VK_TYPE(COMMAND_BUFFER_SUBMIT_INFO),
                                                  .commandBuffer = batches[i]->commands};
        result = vulkan->api.EndCommandBuffer(batches[i]->commands);
    }

    const VkSemaphoreSubmitInfo wait = {
        CIR_VK_TYPE(SEMAPHORE_SUBMIT_INFO),
        .semaphore = acquired,
        .stageMask = VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
    };
    const VkSemaphoreSubmitInfo signal = {
        CIR_VK_TYPE(SEMAPHORE_SUBMIT_INFO),
        .semaphore = drawn,
        .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
    };
    const uint32_t semaphore_count = acquired == VK_NULL_HANDLE ? 0 : 1;
    const VkSubmitInfo2 info = {
        CIR_VK_TYPE(SUBMIT_INFO_2),       .waitSemaphoreInfoCount = semaphore_count,
        .pWaitSemaphoreInfos = &wait,     .commandBufferInfoCount = count,
        .pCommandBufferInfos = commands,  .signalSemaphoreInfoCount = semaphore_count,
        .pSignalSemaphoreInfos = &signal,
    };

    if (result == VK_SUCCESS) {
        result = vulkan->api.QueueSubmit2(vulkan->queue, 1, &info, batches[0]->done);
    }
    batches[0]->is_submitted = result == VK_SUCCESS;
    return cir_vulkan_check(result, "send work to the GPU", error);
}

void cir_vulkan_batch_free(CirVulkan *vulkan, CirVulkanBatch *batch)
{
    vulkan->api.DestroyCommandPool(vulkan->device, batch->pool, NULL);
    vulkan->api.DestroyFence(vulkan->device, batch->done, NULL);
}
