// Makes and destroys Vulkan's images, samplers and buffers.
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

bool cir_vulkan_create_view(CirVulkan *vulkan, CirVulkanTexture *texture, CirError *error)
{
    static const VkImageViewType view_types[] = {
        [CIR_TEXTURE_2D] = VK_IMAGE_VIEW_TYPE_2D,
        [CIR_TEXTURE_ARRAY] = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
        [CIR_TEXTURE_CUBE] = VK_IMAGE_VIEW_TYPE_CUBE,
    };

    // Sampling needs the depth aspect alone, and a pass ignores a view's aspects: one view serves.
    const CirGpuTextureObject *base = &texture->base;
    texture->aspects = aspects_of(base->format);
    const VkImageAspectFlags seen = texture->aspects & ~VK_IMAGE_ASPECT_STENCIL_BIT;

    const VkImageViewCreateInfo info = {
        CIR_VK_TYPE(IMAGE_VIEW_CREATE_INFO),
        .image = texture->image,
        .viewType = view_types[base->shape],
        .format = vulkan->formats[base->format],
        .subresourceRange = {seen, 0, base->mip_count, 0, base->layer_count},
    };
    const VkResult result =
        vulkan->api.CreateImageView(vulkan->device, &info, NULL, &texture->view);
    return cir_vulkan_check(result, "create a texture", error);
}

bool cir_vulkan_create_texture(CirGpu *gpu, CirGpuTextureObject *base, const void *data,
                               CirError *error)
{
    CirVulkan *vulkan = cir_vulkan_of(gpu);
    CirVulkanTexture *texture = (CirVulkanTexture *)base;
    const VkImageCreateInfo info = {
        CIR_VK_TYPE(IMAGE_CREATE_INFO),
        .flags = base->shape == CIR_TEXTURE_CUBE ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = vulkan->formats[base->format],
        .extent = {base->width, base->height, 1},
        .mipLevels = base->mip_count,
        .arrayLayers = base->layer_count,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = image_usage(base->usage),
    };
    const VkResult result = vulkan->api.CreateImage(vulkan->device, &info, NULL, &texture->image);
    if (!cir_vulkan_check(result, "create a texture", error)) {
        return false;
    }

    cir_vulkan_name(vulkan, VK_OBJECT_TYPE_IMAGE, (uint64_t)texture->image, base->object.name);
    if (!cir_vulkan_place_texture(vulkan, texture, error) ||
        !cir_vulkan_create_view(vulkan, texture, error)) {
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
    return cir_vulkan_check(vulkan->api.CreateSampler(vulkan->device, &info, NULL, sampler),
                            "create a sampler", error);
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
        vulkan->api.DestroyImageView(device, texture->view, NULL);
        vulkan->api.DestroyImage(device, texture->image, NULL);
        cir_vulkan_release(vulkan, texture->allocation);
    } else if (object->kind == CIR_GPU_KIND_BUFFER) {
        const CirVulkanBuffer *buffer = (CirVulkanBuffer *)object;
        vulkan->api.DestroyBuffer(device, buffer->buffer, NULL);
        cir_vulkan_release(vulkan, buffer->allocation);
    } else if (object->kind == CIR_GPU_KIND_SAMPLER) {
        vulkan->api.DestroySampler(device, ((CirVulkanSampler *)object)->sampler, NULL);
    } else {
        vulkan->api.DestroyPipeline(device, ((CirVulkanPipeline *)object)->pipeline, NULL);
    }
}
