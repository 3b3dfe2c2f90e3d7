// Records the clears, copies and blits that are made outside passes.
#include "gpu/vulkan/vulkan.h"

#define SOURCE VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL
#define TARGET VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL

void cir_vulkan_clear(CirGpuCommands *commands, CirGpuObject *object, CirGpuPart part,
                      CirVec4 value)
{
    const CirVulkanFunctions *api = cir_vulkan_api(commands);
    if (object->kind == CIR_GPU_KIND_BUFFER) {
        api->CmdFillBuffer(commands->native, cir_vulkan_buffer(object), 0, VK_WHOLE_SIZE, 0);
        return;
    }

    const CirVulkanTexture *texture = (CirVulkanTexture *)object;
    const VkClearValue clear = cir_vulkan_clear_value(texture->base.format, value);
    const VkImageSubresourceRange range = cir_vulkan_range(texture->aspects, part);
    if (texture->aspects == VK_IMAGE_ASPECT_COLOR_BIT) {
        api->CmdClearColorImage(commands->native, texture->image, TARGET, &clear.color, 1, &range);
    } else {
        api->CmdClearDepthStencilImage(commands->native, texture->image, TARGET,
                                       &clear.depthStencil, 1, &range);
    }
}

// A place in a texture, in Vulkan's terms.
typedef struct Box {
    VkImage image;
    VkImageSubresourceLayers layers;
    VkOffset3D start;
    VkOffset3D end;
    VkExtent3D size;
} Box;

static Box box_of(const CirGpuPlace *place)
{
    const CirVulkanTexture *texture = (CirVulkanTexture *)place->object;
    const CirGpuArea area = place->area;
    return (Box){
        .image = texture->image,
        .layers = {texture->aspects, place->part.mip, place->part.layer, 1},
        .start = {(int32_t)area.x, (int32_t)area.y, 0},
        .end = {(int32_t)(area.x + area.width), (int32_t)(area.y + area.height), 1},
        .size = {area.width, area.height, 1},
    };
}

static void copy_from_buffer(CirGpuCommands *commands, const CirGpuCopy *copy)
{
    const CirVulkanFunctions *api = cir_vulkan_api(commands);
    VkBuffer source = cir_vulkan_buffer(copy->source.object);
    if (copy->target.object->kind == CIR_GPU_KIND_BUFFER) {
        const VkBufferCopy bytes = {copy->source.offset, copy->target.offset, copy->source.size};
        api->CmdCopyBuffer(commands->native, source, cir_vulkan_buffer(copy->target.object), 1,
                           &bytes);
        return;
    }

    const Box to = box_of(&copy->target);
    const VkBufferImageCopy texels = {
        .bufferOffset = copy->source.offset,
        .imageSubresource = to.layers,
        .imageOffset = to.start,
        .imageExtent = to.size,
    };
    api->CmdCopyBufferToImage(commands->native, source, to.image, TARGET, 1, &texels);
}

void cir_vulkan_copy(CirGpuCommands *commands, const CirGpuCopy *copy)
{
    if (copy->source.object->kind == CIR_GPU_KIND_BUFFER) {
        copy_from_buffer(commands, copy);
        return;
    }

    const CirVulkanFunctions *api = cir_vulkan_api(commands);
    const Box from = box_of(&copy->source);
    const Box to = box_of(&copy->target);
    if (copy->is_blit) {
        const VkImageBlit blit = {
            from.layers, {from.start, from.end}, to.layers, {to.start, to.end}};
        const VkFilter filter =
            copy->filter == CIR_FILTER_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
        api->CmdBlitImage(commands->native, from.image, SOURCE, to.image, TARGET, 1, &blit, filter);
    } else {
        const VkImageCopy texels = {from.layers, from.start, to.layers, to.start, from.size};
        api->CmdCopyImage(commands->native, from.image, SOURCE, to.image, TARGET, 1, &texels);
    }
}
