// Makes and destroys Vulkan's images, samplers and buffers.
#include <stdio.h>

#include "base/path.h"
#include "gpu/vulkan/vulkan.h"

// Textures

static VkImageAspectFlags aspects_of(CirPixelFormat format)
{
    if (cir_pixel_format_info(format)->pixel_class != CIR_PIXEL_CLASS_DEPTH) {
        return VK_IMAGE_ASPECT_COLOR_BIT;
    }
    return VK_IMAGE_ASPECT_DEPTH_BIT |
           (format == CIR_PIXEL_D24S8 ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
}

static VkImageUsageFlags image_usage(uint32_t usage)
{
    VkImageUsageFlags flags = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if ((usage & CIR_GPU_TEXTURE_SAMPLED) != 0) {
        flags |= VK_IMAGE_USAGE_SAMPLED_BIT;
    }
    if ((usage & (CIR_GPU_TEXTURE_COLOR_TARGET | CIR_GPU_TEXTURE_BLENDED)) != 0) {
        flags |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    }
    if ((usage & CIR_GPU_TEXTURE_DEPTH_TARGET) != 0) {
        flags |= VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    }
    if ((usage & CIR_GPU_TEXTURE_STORAGE) != 0) {
        flags |= VK_IMAGE_USAGE_STORAGE_BIT;
    }
    return flags;
}

// A part is named as a render_config would name it.
static void name_view(CirVulkan *vulkan, const CirGpuView *view, VkImageView native)
{
    const CirGpuTextureObject *texture = view->texture;
    const CirGpuPart part = view->part;
    const bool is_one_of_layers = part.layer_count < texture->layer_count;

    CirPath name = cir_path_format("%s", texture->object.name);
    if (part.mip_count < texture->mip_count || is_one_of_layers) {
        name = part.mip_count == 1 ? cir_path_format("%s:%u", name.text, part.mip)
                                   : cir_path_format("%s:%u-%u", name.text, part.mip,
                                                     part.mip + part.mip_count - 1);
    }
    if (is_one_of_layers) {
        name = cir_path_format("%s:%u", name.text, part.layer);
    }
    cir_vulkan_name(vulkan, VK_OBJECT_TYPE_IMAGE_VIEW, (uint64_t)native, name.text);
}

bool cir_vulkan_create_view(CirGpu *gpu, CirGpuView *base, CirError *error)
{
    static const VkImageViewType view_types[] = {
        [CIR_TEXTURE_2D] = VK_IMAGE_VIEW_TYPE_2D,
        [CIR_TEXTURE_ARRAY] = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
        [CIR_TEXTURE_CUBE] = VK_IMAGE_VIEW_TYPE_CUBE,
    };

    // Sampling needs one aspect alone.
    const CirVulkanTexture *texture = (CirVulkanTexture *)base->texture;
    const VkImageAspectFlags other =
        base->is_stencil ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_STENCIL_BIT;
    const VkImageAspectFlags hidden = base->has_stencil ? 0 : other;

    CirVulkan *vulkan = cir_vulkan_of(gpu);
    const VkImageViewCreateInfo info = {
        CIR_VK_TYPE(IMAGE_VIEW_CREATE_INFO),
        .image = texture->image,
        .viewType = view_types[base->shape],
        .format = vulkan->formats[texture->base.format],
        .subresourceRange = cir_vulkan_range(texture->aspects & ~hidden, base->part),
    };
    VkImageView *view = &((CirVulkanView *)base)->view;
    const VkResult result = vulkan->api.CreateImageView(vulkan->device, &info, NULL, view);
    if (!cir_vulkan_check(result, "create a view of a texture", error)) {
        return false;
    }

    name_view(vulkan, base, *view);
    return true;
}

static VkImageCreateInfo describe_image(const CirVulkan *vulkan, const CirGpuTextureObject *texture)
{
    return (VkImageCreateInfo){
        CIR_VK_TYPE(IMAGE_CREATE_INFO),
        .flags = texture->shape == CIR_TEXTURE_CUBE ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = vulkan->formats[texture->format],
        .extent = {texture->width, texture->height, 1},
        .mipLevels = texture->mip_count,
        .arrayLayers = texture->layer_count,
        .samples = (VkSampleCountFlagBits)texture->samples,
        .usage = image_usage(texture->usage),
    };
}

CirGpuNeeds cir_vulkan_texture_needs(CirGpu *gpu, const CirGpuTextureObject *texture)
{
    CirVulkan *vulkan = cir_vulkan_of(gpu);
    const VkImageCreateInfo image = describe_image(vulkan, texture);
    const VkDeviceImageMemoryRequirements info = {CIR_VK_TYPE(DEVICE_IMAGE_MEMORY_REQUIREMENTS),
                                                  .pCreateInfo = &image};
    VkMemoryDedicatedRequirements dedicated = {CIR_VK_TYPE(MEMORY_DEDICATED_REQUIREMENTS)};
    VkMemoryRequirements2 answer = {CIR_VK_TYPE(MEMORY_REQUIREMENTS_2), .pNext = &dedicated};
    vulkan->api.GetDeviceImageMemoryRequirements(vulkan->device, &info, &answer);

    const VkMemoryRequirements *needs = &answer.memoryRequirements;
    const uint32_t kinds = dedicated.requiresDedicatedAllocation ? 0 : needs->memoryTypeBits;
    return (CirGpuNeeds){needs->size, needs->alignment, kinds};
}

bool cir_vulkan_create_texture(CirGpu *gpu, CirGpuTextureObject *base, const void *data,
                               CirError *error)
{
    CirVulkan *vulkan = cir_vulkan_of(gpu);
    CirVulkanTexture *texture = (CirVulkanTexture *)base;
    const VkImageCreateInfo info = describe_image(vulkan, base);
    const VkResult result = vulkan->api.CreateImage(vulkan->device, &info, NULL, &texture->image);
    if (!cir_vulkan_check(result, "create a texture", error)) {
        return false;
    }

    texture->aspects = aspects_of(base->format);
    cir_vulkan_name(vulkan, VK_OBJECT_TYPE_IMAGE, (uint64_t)texture->image, base->object.name);
    if (!cir_vulkan_place_texture(vulkan, texture, error)) {
        return false;
    }
    return data == NULL || cir_vulkan_upload_texture(vulkan, texture, data, error);
}

// Samplers

bool cir_vulkan_create_sampler(CirGpu *gpu, CirGpuObject *base, const CirSamplerDesc *desc,
                               CirError *error)
{
    static const VkSamplerAddressMode wraps[] = {
        [CIR_WRAP_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        [CIR_WRAP_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
        [CIR_WRAP_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
    };

    const VkFilter filter =
        desc->filter == CIR_FILTER_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    const VkSamplerCreateInfo info = {
        CIR_VK_TYPE(SAMPLER_CREATE_INFO),
        .magFilter = filter,
        .minFilter = filter,
        .mipmapMode = desc->mip_filter == CIR_MIP_FILTER_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                                : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = wraps[desc->wrap_u],
        .addressModeV = wraps[desc->wrap_v],
        .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .anisotropyEnable = desc->anisotropy > 1,
        .maxAnisotropy = (float)desc->anisotropy,
        .compareEnable = desc->compare != CIR_COMPARE_NONE,
        .compareOp = cir_vulkan_compare(desc->compare),
        .maxLod = desc->mip_filter == CIR_MIP_FILTER_NONE ? 0 : VK_LOD_CLAMP_NONE,
    };

    CirVulkan *vulkan = cir_vulkan_of(gpu);
    VkSampler *sampler = &((CirVulkanSampler *)base)->sampler;
    const VkResult result = vulkan->api.CreateSampler(vulkan->device, &info, NULL, sampler);
    if (!cir_vulkan_check(result, "create a sampler", error)) {
        return false;
    }

    char name[CIR_GPU_NAME_SIZE];
    snprintf(name, sizeof name, "%s %s sampler%s",
             filter == VK_FILTER_LINEAR ? "linear" : "nearest",
             desc->wrap_u == CIR_WRAP_CLAMP ? "clamped" : "wrapped",
             info.compareEnable ? " that compares" : "");
    cir_vulkan_name(vulkan, VK_OBJECT_TYPE_SAMPLER, (uint64_t)*sampler, name);
    return true;
}

// Buffers

static VkBufferUsageFlags buffer_usage(uint32_t usage)
{
    VkBufferUsageFlags flags = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    if ((usage & CIR_GPU_BUFFER_VERTEX) != 0) {
        flags |= VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
    }
    if ((usage & CIR_GPU_BUFFER_INDEX) != 0) {
        flags |= VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
    }
    if ((usage & CIR_GPU_BUFFER_UNIFORM) != 0) {
        flags |= VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    }
    if ((usage & CIR_GPU_BUFFER_STORAGE) != 0) {
        flags |= VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    }
    if ((usage & CIR_GPU_BUFFER_TEXELS) != 0) {
        flags |= VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT;
    }
    return flags;
}

bool cir_vulkan_create_buffer(CirGpu *gpu, CirGpuBufferObject *base, const void *data,
                              CirError *error)
{
    // Clearing works in whole words, and must reach the last byte.
    const VkBufferCreateInfo info = {
        CIR_VK_TYPE(BUFFER_CREATE_INFO),
        .size = cir_gpu_align(base->size, 4),
        .usage = buffer_usage(base->usage),
    };

    CirVulkan *vulkan = cir_vulkan_of(gpu);
    CirVulkanBuffer *buffer = (CirVulkanBuffer *)base;
    const VkResult result = vulkan->api.CreateBuffer(vulkan->device, &info, NULL, &buffer->buffer);
    if (!cir_vulkan_check(result, "create a buffer", error) ||
        !cir_vulkan_place_buffer(vulkan, buffer, error)) {
        return false;
    }

    cir_vulkan_name(vulkan, VK_OBJECT_TYPE_BUFFER, (uint64_t)buffer->buffer, base->object.name);
    if (base->memory != CIR_GPU_MEMORY_DEVICE) {
        base->mapped = buffer->allocation.block->mapped + buffer->allocation.range.offset;
    }
    return data == NULL || cir_vulkan_upload_buffer(vulkan, buffer, data, error);
}

void cir_vulkan_destroy(CirGpu *gpu, CirGpuObject *object)
{
    CirVulkan *vulkan = cir_vulkan_of(gpu);
    VkDevice device = vulkan->device;

    if (object->kind == CIR_GPU_KIND_TEXTURE) {
        const CirVulkanTexture *texture = (CirVulkanTexture *)object;
        vulkan->api.DestroyImage(device, texture->image, NULL);
        cir_vulkan_release(vulkan, texture->allocation);
    } else if (object->kind == CIR_GPU_KIND_BUFFER) {
        const CirVulkanBuffer *buffer = (CirVulkanBuffer *)object;
        vulkan->api.DestroyBuffer(device, buffer->buffer, NULL);
        cir_vulkan_release(vulkan, buffer->allocation);
    } else if (object->kind == CIR_GPU_KIND_VIEW) {
        vulkan->api.DestroyImageView(device, ((CirVulkanView *)object)->view, NULL);
    } else if (object->kind == CIR_GPU_KIND_HEAP) {
        cir_vulkan_release(vulkan, ((CirVulkanHeap *)object)->allocation);
    } else if (object->kind == CIR_GPU_KIND_SAMPLER) {
        vulkan->api.DestroySampler(device, ((CirVulkanSampler *)object)->sampler, NULL);
    } else {
        vulkan->api.DestroyPipeline(device, ((CirVulkanPipeline *)object)->pipeline, NULL);
    }
}
