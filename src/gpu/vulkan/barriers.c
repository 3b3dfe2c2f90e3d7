// What each CirGpuState means in stages, accesses and layouts.
#include "gpu/vulkan/vulkan.h"

#define STAGE(name) VK_PIPELINE_STAGE_2_##name##_BIT
#define ACCESS(name) VK_ACCESS_2_##name##_BIT
#define LAYOUT(name) VK_IMAGE_LAYOUT_##name

// `before` needs only these: a read leaves nothing to make visible.
#define WRITES                                                                                     \
    (ACCESS(MEMORY_WRITE) | ACCESS(COLOR_ATTACHMENT_WRITE) |                                       \
     ACCESS(DEPTH_STENCIL_ATTACHMENT_WRITE) | ACCESS(SHADER_WRITE) | ACCESS(TRANSFER_WRITE))

CirVulkanUse cir_vulkan_use(CirGpuState state)
{
    const VkPipelineStageFlags2 graphics =
        STAGE(PRE_RASTERIZATION_SHADERS) | STAGE(FRAGMENT_SHADER);
    const VkPipelineStageFlags2 compute = STAGE(COMPUTE_SHADER);

    // Vulkan counts the resolving of depth as colour output.
    const VkPipelineStageFlags2 depth =
        STAGE(EARLY_FRAGMENT_TESTS) | STAGE(LATE_FRAGMENT_TESTS) | STAGE(COLOR_ATTACHMENT_OUTPUT);
    const VkAccessFlags2 tested = ACCESS(DEPTH_STENCIL_ATTACHMENT_READ) |
                                  ACCESS(DEPTH_STENCIL_ATTACHMENT_WRITE) |
                                  ACCESS(COLOR_ATTACHMENT_READ);

    switch (state) {
    case CIR_GPU_STATE_COLOR_TARGET:
        return (CirVulkanUse){STAGE(COLOR_ATTACHMENT_OUTPUT),
                              ACCESS(COLOR_ATTACHMENT_READ) | ACCESS(COLOR_ATTACHMENT_WRITE),
                              LAYOUT(COLOR_ATTACHMENT_OPTIMAL)};
    case CIR_GPU_STATE_DEPTH_TARGET:
        return (CirVulkanUse){depth, tested | ACCESS(COLOR_ATTACHMENT_WRITE),
                              LAYOUT(DEPTH_STENCIL_ATTACHMENT_OPTIMAL)};
    case CIR_GPU_STATE_DEPTH_READ:
        return (CirVulkanUse){depth | graphics | compute, tested | ACCESS(SHADER_READ),
                              LAYOUT(SHADER_READ_ONLY_OPTIMAL)};
    case CIR_GPU_STATE_SAMPLED_GRAPHICS:
        return (CirVulkanUse){graphics, ACCESS(SHADER_READ), LAYOUT(SHADER_READ_ONLY_OPTIMAL)};
    case CIR_GPU_STATE_SAMPLED_COMPUTE:
        return (CirVulkanUse){compute, ACCESS(SHADER_READ), LAYOUT(SHADER_READ_ONLY_OPTIMAL)};
    case CIR_GPU_STATE_SAMPLED:
        return (CirVulkanUse){graphics | compute, ACCESS(SHADER_READ),
                              LAYOUT(SHADER_READ_ONLY_OPTIMAL)};
    case CIR_GPU_STATE_STORAGE_COMPUTE:
        return (CirVulkanUse){compute,
                              ACCESS(SHADER_READ) | ACCESS(SHADER_WRITE) | ACCESS(UNIFORM_READ),
                              LAYOUT(GENERAL)};
    case CIR_GPU_STATE_STORAGE_GRAPHICS:
        return (CirVulkanUse){graphics | STAGE(VERTEX_INPUT),
                              ACCESS(SHADER_READ) | ACCESS(UNIFORM_READ) | ACCESS(INDEX_READ) |
                                  ACCESS(VERTEX_ATTRIBUTE_READ),
                              LAYOUT(GENERAL)};
    case CIR_GPU_STATE_COPY_SOURCE:
        return (CirVulkanUse){STAGE(ALL_TRANSFER), ACCESS(TRANSFER_READ),
                              LAYOUT(TRANSFER_SRC_OPTIMAL)};
    case CIR_GPU_STATE_COPY_TARGET:
        return (CirVulkanUse){STAGE(ALL_TRANSFER), ACCESS(TRANSFER_WRITE),
                              LAYOUT(TRANSFER_DST_OPTIMAL)};
    default:
        // Anything may have come before. That includes the wait for a window's image.
        return (CirVulkanUse){STAGE(ALL_COMMANDS), ACCESS(MEMORY_WRITE), LAYOUT(UNDEFINED)};
    }
}

VkImageLayout cir_vulkan_layout(const CirGpuTextureObject *texture, CirGpuState state)
{
    const VkImageLayout layout = cir_vulkan_use(state).layout;
    if (layout != LAYOUT(SHADER_READ_ONLY_OPTIMAL) ||
        (texture->usage & CIR_GPU_TEXTURE_DEPTH_TARGET) == 0) {
        return layout;
    }
    return texture->format == CIR_PIXEL_D24S8 ? LAYOUT(DEPTH_READ_ONLY_STENCIL_ATTACHMENT_OPTIMAL)
                                              : LAYOUT(DEPTH_STENCIL_READ_ONLY_OPTIMAL);
}

static VkImageMemoryBarrier2 describe_image(const CirVulkanTexture *texture, CirGpuPart part,
                                            CirVulkanUse before, CirVulkanUse after)
{
    return (VkImageMemoryBarrier2){
        CIR_VK_TYPE(IMAGE_MEMORY_BARRIER_2),
        .srcStageMask = before.stages,
        .srcAccessMask = before.access & WRITES,
        .dstStageMask = after.stages,
        .dstAccessMask = after.access,
        .oldLayout = before.layout,
        .newLayout = after.layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = texture->image,
        .subresourceRange = cir_vulkan_range(texture->aspects, part),
    };
}

static void widen(VkMemoryBarrier2 *barrier, CirVulkanUse before, CirVulkanUse after)
{
    barrier->srcStageMask |= before.stages;
    barrier->srcAccessMask |= before.access & WRITES;
    barrier->dstStageMask |= after.stages;
    barrier->dstAccessMask |= after.access;
}

static void record(CirVulkan *vulkan, VkCommandBuffer commands, const VkMemoryBarrier2 *memory,
                   const VkImageMemoryBarrier2 *images, uint32_t image_count)
{
    const VkDependencyInfo info = {
        CIR_VK_TYPE(DEPENDENCY_INFO),   .memoryBarrierCount = memory == NULL ? 0 : 1,
        .pMemoryBarriers = memory,      .imageMemoryBarrierCount = image_count,
        .pImageMemoryBarriers = images,
    };
    vulkan->api.CmdPipelineBarrier2(commands, &info);
}

void cir_vulkan_image_barrier(CirVulkan *vulkan, VkCommandBuffer commands,
                              const CirVulkanTexture *texture, CirVulkanUse before,
                              CirVulkanUse after)
{
    const VkImageMemoryBarrier2 barrier =
        describe_image(texture, cir_gpu_whole(&texture->base), before, after);
    record(vulkan, commands, NULL, &barrier, 1);
}

void cir_vulkan_memory_barrier(CirVulkan *vulkan, VkCommandBuffer commands, CirVulkanUse before,
                               CirVulkanUse after)
{
    VkMemoryBarrier2 barrier = {CIR_VK_TYPE(MEMORY_BARRIER_2)};
    widen(&barrier, before, after);
    record(vulkan, commands, &barrier, NULL, 0);
}

void cir_vulkan_barriers(CirGpuCommands *commands, const CirGpuTransition *transitions,
                         uint32_t count)
{
    // Drivers treat a barrier on one buffer as one on all memory, so the buffers share one.
    VkMemoryBarrier2 memory = {CIR_VK_TYPE(MEMORY_BARRIER_2)};
    VkImageMemoryBarrier2 images[CIR_GPU_MAX_TRANSITIONS];
    uint32_t image_count = 0;

    for (const CirGpuTransition *next = transitions; next < transitions + count; next++) {
        CirVulkanUse before = cir_vulkan_use(next->before);
        CirVulkanUse after = cir_vulkan_use(next->after);
        if (next->object->kind == CIR_GPU_KIND_BUFFER) {
            widen(&memory, before, after);
            continue;
        }

        const CirVulkanTexture *texture = (CirVulkanTexture *)next->object;
        const CirGpuState kept = next->discard ? CIR_GPU_STATE_NONE : next->before;
        before.layout = cir_vulkan_layout(&texture->base, kept);
        after.layout = cir_vulkan_layout(&texture->base, next->after);

        // Its turn in shared memory begins, after whatever any other texture did there.
        if (texture->base.heap != NULL && kept == CIR_GPU_STATE_NONE) {
            before = cir_vulkan_use(CIR_GPU_STATE_NONE);
            widen(&memory, before, after);
        }
        images[image_count++] = describe_image(texture, next->part, before, after);
    }

    record(cir_vulkan_of(commands->gpu), commands->native,
           memory.dstStageMask != 0 ? &memory : NULL, images, image_count);
}
