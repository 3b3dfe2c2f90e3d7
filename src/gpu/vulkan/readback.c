// Copies from the device into a buffer that the CPU can read.
#include <string.h>

#include "gpu/vulkan/vulkan.h"

static void show_to_host(CirGpuCommands *commands)
{
    const CirVulkanUse host = {VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT};
    cir_vulkan_memory_barrier(cir_vulkan_of(commands->gpu), commands->native,
                              cir_vulkan_use(CIR_GPU_STATE_COPY_TARGET), host);
}

void cir_vulkan_read_texture(CirGpuCommands *commands, CirGpuTextureObject *texture, uint32_t mip,
                             uint32_t layer, CirGpuBufferObject *target)
{
    const CirVulkanTexture *source = (CirVulkanTexture *)texture;
    const VkBufferImageCopy copy = {
        .imageSubresource = {source->aspects & ~VK_IMAGE_ASPECT_STENCIL_BIT, mip, layer, 1},
        .imageExtent = {cir_mip_side(texture->width, mip), cir_mip_side(texture->height, mip), 1},
    };

    const CirVulkan *vulkan = cir_vulkan_of(commands->gpu);
    vulkan->api.CmdCopyImageToBuffer(commands->native, source->image,
                                     VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                     ((CirVulkanBuffer *)target)->buffer, 1, &copy);
    show_to_host(commands);
}

void cir_vulkan_read_buffer(CirGpuCommands *commands, CirGpuBufferObject *buffer, size_t offset,
                            CirGpuBufferObject *target)
{
    CirVulkan *vulkan = cir_vulkan_of(commands->gpu);
    const VkBufferCopy copy = {.srcOffset = offset, .size = target->size};

    cir_vulkan_memory_barrier(vulkan, commands->native, cir_vulkan_use(CIR_GPU_STATE_NONE),
                              cir_vulkan_use(CIR_GPU_STATE_COPY_SOURCE));
    vulkan->api.CmdCopyBuffer(commands->native, ((CirVulkanBuffer *)buffer)->buffer,
                              ((CirVulkanBuffer *)target)->buffer, 1, &copy);
    show_to_host(commands);
}

// 24-bit depth arrives in the low bits of a word whose high byte is undefined.
static void widen_depth(uint8_t *texels, size_t size)
{
    const uint32_t farthest = (1 << 24) - 1;
    for (uint8_t *texel = texels; texel < texels + size; texel += sizeof(float)) {
        uint32_t bits;
        memcpy(&bits, texel, sizeof bits);
        const float depth = (float)(bits & farthest) / (float)farthest;
        memcpy(texel, &depth, sizeof depth);
    }
}

bool cir_vulkan_finish_read(CirGpu *gpu, CirGpuBufferObject *target, CirPixelFormat format,
                            CirError *error)
{
    CirVulkan *vulkan = cir_vulkan_of(gpu);
    if (!cir_vulkan_invalidate(vulkan, ((CirVulkanBuffer *)target)->allocation, error)) {
        return false;
    }

    if (vulkan->formats[format] == VK_FORMAT_D24_UNORM_S8_UINT) {
        widen_depth(target->mapped, target->size);
    }
    return true;
}
