// The engine's pixel formats in Vulkan's terms, and what the device can do with each.
#include <string.h>

#include "gpu/vulkan/vulkan.h"

static const VkFormat formats[CIR_PIXEL_FORMAT_COUNT] = {
    [CIR_PIXEL_R8] = VK_FORMAT_R8_UNORM,
    [CIR_PIXEL_R8G8] = VK_FORMAT_R8G8_UNORM,
    [CIR_PIXEL_R8G8B8A8] = VK_FORMAT_R8G8B8A8_UNORM,
    [CIR_PIXEL_R8G8B8A8_SRGB] = VK_FORMAT_R8G8B8A8_SRGB,
    [CIR_PIXEL_B8G8R8A8_SRGB] = VK_FORMAT_B8G8R8A8_SRGB,
    [CIR_PIXEL_R16F] = VK_FORMAT_R16_SFLOAT,
    [CIR_PIXEL_R16G16F] = VK_FORMAT_R16G16_SFLOAT,
    [CIR_PIXEL_R16G16B16A16F] = VK_FORMAT_R16G16B16A16_SFLOAT,
    [CIR_PIXEL_R32F] = VK_FORMAT_R32_SFLOAT,
    [CIR_PIXEL_R32G32F] = VK_FORMAT_R32G32_SFLOAT,
    [CIR_PIXEL_R32G32B32A32F] = VK_FORMAT_R32G32B32A32_SFLOAT,
    [CIR_PIXEL_R11G11B10F] = VK_FORMAT_B10G11R11_UFLOAT_PACK32,
    [CIR_PIXEL_R10G10B10A2] = VK_FORMAT_A2B10G10R10_UNORM_PACK32,
    [CIR_PIXEL_R32UI] = VK_FORMAT_R32_UINT,
    [CIR_PIXEL_D16] = VK_FORMAT_D16_UNORM,
    [CIR_PIXEL_D24S8] = VK_FORMAT_D24_UNORM_S8_UINT,
    [CIR_PIXEL_D32F] = VK_FORMAT_D32_SFLOAT,
    [CIR_PIXEL_BC1] = VK_FORMAT_BC1_RGBA_UNORM_BLOCK,
    [CIR_PIXEL_BC1_SRGB] = VK_FORMAT_BC1_RGBA_SRGB_BLOCK,
    [CIR_PIXEL_BC2] = VK_FORMAT_BC2_UNORM_BLOCK,
    [CIR_PIXEL_BC2_SRGB] = VK_FORMAT_BC2_SRGB_BLOCK,
    [CIR_PIXEL_BC3] = VK_FORMAT_BC3_UNORM_BLOCK,
    [CIR_PIXEL_BC3_SRGB] = VK_FORMAT_BC3_SRGB_BLOCK,
    [CIR_PIXEL_BC4] = VK_FORMAT_BC4_UNORM_BLOCK,
    [CIR_PIXEL_BC4_SIGNED] = VK_FORMAT_BC4_SNORM_BLOCK,
    [CIR_PIXEL_BC5] = VK_FORMAT_BC5_UNORM_BLOCK,
    [CIR_PIXEL_BC5_SIGNED] = VK_FORMAT_BC5_SNORM_BLOCK,
    [CIR_PIXEL_BC6H] = VK_FORMAT_BC6H_UFLOAT_BLOCK,
    [CIR_PIXEL_BC6H_SIGNED] = VK_FORMAT_BC6H_SFLOAT_BLOCK,
    [CIR_PIXEL_BC7] = VK_FORMAT_BC7_UNORM_BLOCK,
    [CIR_PIXEL_BC7_SRGB] = VK_FORMAT_BC7_SRGB_BLOCK,
};

typedef struct UsageRow {
    CirGpuTextureUsage usage;
    VkFormatFeatureFlags feature;
} UsageRow;

static const UsageRow usage_rows[] = {
    {CIR_GPU_TEXTURE_SAMPLED, VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT},
    {CIR_GPU_TEXTURE_FILTERED, VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT},
    {CIR_GPU_TEXTURE_COLOR_TARGET, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT},
    {CIR_GPU_TEXTURE_BLENDED, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT},
    {CIR_GPU_TEXTURE_DEPTH_TARGET, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT},
    {CIR_GPU_TEXTURE_STORAGE, VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT},
    {CIR_GPU_TEXTURE_BLITTED, VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT},
};

static uint32_t usages_of(const CirVulkan *vulkan, VkFormat format)
{
    VkFormatProperties properties;
    vulkan->api.GetPhysicalDeviceFormatProperties(vulkan->adapter, format, &properties);

    uint32_t usages = 0;
    for (uint32_t i = 0; i < CIR_COUNT(usage_rows); i++) {
        if ((properties.optimalTilingFeatures & usage_rows[i].feature) == usage_rows[i].feature) {
            usages |= usage_rows[i].usage;
        }
    }
    if ((properties.bufferFeatures & VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT) != 0) {
        usages |= CIR_GPU_TEXTURE_TEXELS;
    }
    return usages;
}

void cir_vulkan_find_formats(CirVulkan *vulkan)
{
    memcpy(vulkan->formats, formats, sizeof formats);

    // A device has at least one of these two; AMD's have only the second.
    const uint32_t needed = CIR_GPU_TEXTURE_DEPTH_TARGET | CIR_GPU_TEXTURE_SAMPLED;
    if ((usages_of(vulkan, VK_FORMAT_D24_UNORM_S8_UINT) & needed) != needed) {
        vulkan->formats[CIR_PIXEL_D24S8] = VK_FORMAT_D32_SFLOAT_S8_UINT;
    }

    for (CirPixelFormat format = CIR_PIXEL_NONE + 1; format < CIR_PIXEL_FORMAT_COUNT; format++) {
        vulkan->gpu.format_usages[format] = usages_of(vulkan, vulkan->formats[format]);
    }
}

VkCompareOp cir_vulkan_compare(CirCompare compare)
{
    static const VkCompareOp operations[] = {
        [CIR_COMPARE_NONE] = VK_COMPARE_OP_ALWAYS,
        [CIR_COMPARE_LESS] = VK_COMPARE_OP_LESS,
        [CIR_COMPARE_LESS_EQUAL] = VK_COMPARE_OP_LESS_OR_EQUAL,
        [CIR_COMPARE_EQUAL] = VK_COMPARE_OP_EQUAL,
        [CIR_COMPARE_NOT_EQUAL] = VK_COMPARE_OP_NOT_EQUAL,
        [CIR_COMPARE_GREATER_EQUAL] = VK_COMPARE_OP_GREATER_OR_EQUAL,
        [CIR_COMPARE_GREATER] = VK_COMPARE_OP_GREATER,
        [CIR_COMPARE_ALWAYS] = VK_COMPARE_OP_ALWAYS,
        [CIR_COMPARE_NEVER] = VK_COMPARE_OP_NEVER,
    };
    return operations[compare];
}
