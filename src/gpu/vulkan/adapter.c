// Chooses among the machine's GPUs, and opens the best.
#include <stdio.h>
#include <string.h>

#include "gpu/adapters.h"
#include "gpu/vulkan/vulkan.h"

enum {
    MAX_QUEUE_FAMILIES = 32
};

// The first is always needed, and the second for a window.
static const char *const extension_names[] = {
    VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME,
    VK_KHR_SWAPCHAIN_EXTENSION_NAME,
};

typedef struct Candidate {
    VkPhysicalDevice adapter;
    VkPhysicalDeviceProperties properties;
    CirPixelFormat back_buffer_format;
    uint32_t queue_family;
    uint32_t timestamp_bits;
    const char *lack; // What rules it out, or NULL.
} Candidate;

static uint32_t extension_count(const CirVulkan *vulkan)
{
    return vulkan->surface == VK_NULL_HANDLE ? 1 : 2;
}

// Fails only when memory runs out.
static bool check_extensions(CirVulkan *vulkan, Candidate *candidate, CirError *error)
{
    uint32_t count = 0;
    vulkan->api.EnumerateDeviceExtensionProperties(candidate->adapter, NULL, &count, NULL);
    VkExtensionProperties *offered =
        cir_heap_allocate(vulkan->gpu.heap, (count + 1) * sizeof *offered);
    if (offered == NULL) {
        return cir_fail_memory(error);
    }
    vulkan->api.EnumerateDeviceExtensionProperties(candidate->adapter, NULL, &count, offered);

    for (uint32_t needed = 0; needed < extension_count(vulkan); needed++) {
        uint32_t i = 0;
        while (i < count && strcmp(offered[i].extensionName, extension_names[needed]) != 0) {
            i++;
        }
        if (i == count) {
            candidate->lack = extension_names[needed];
        }
    }
    cir_heap_free(vulkan->gpu.heap, offered);
    return true;
}

static bool find_queue(CirVulkan *vulkan, Candidate *candidate)
{
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = CIR_COUNT(families);
    vulkan->api.GetPhysicalDeviceQueueFamilyProperties(candidate->adapter, &count, families);

    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (uint32_t i = 0; i < count; i++) {
        VkBool32 can_present = vulkan->surface == VK_NULL_HANDLE;
        if (!can_present) {
            vulkan->api.GetPhysicalDeviceSurfaceSupportKHR(candidate->adapter, i, vulkan->surface,
                                                           &can_present);
        }
        if (can_present && (families[i].queueFlags & needed) == needed) {
            candidate->queue_family = i;
            candidate->timestamp_bits = families[i].timestampValidBits;
            return true;
        }
    }
    return false;
}

static bool examine(CirVulkan *vulkan, Candidate *candidate, CirError *error)
{
    vulkan->api.GetPhysicalDeviceProperties(candidate->adapter, &candidate->properties);
    if (candidate->properties.apiVersion < VK_API_VERSION_1_3) {
        candidate->lack = "Vulkan 1.3";
        return true;
    }
    if (!find_queue(vulkan, candidate)) {
        candidate->lack = "a queue that draws, computes and presents";
        return true;
    }

    candidate->back_buffer_format = vulkan->surface == VK_NULL_HANDLE
                                        ? CIR_PIXEL_R8G8B8A8_SRGB
                                        : cir_vulkan_surface_format(vulkan, candidate->adapter);
    if (candidate->back_buffer_format == CIR_PIXEL_NONE) {
        candidate->lack = "an 8-bit sRGB format for this window";
        return true;
    }
    return check_extensions(vulkan, candidate, error);
}

static uint32_t rank(const Candidate *candidate)
{
    if (candidate->lack != NULL) {
        return 0;
    }

    switch (candidate->properties.deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 4;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return 3;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return 1;
    default:
        return 2;
    }
}

// `adapters` has room for CIR_GPU_MAX_ADAPTERS.
static bool enumerate(CirVulkan *vulkan, VkPhysicalDevice *adapters, uint32_t *count,
                      CirError *error)
{
    *count = CIR_GPU_MAX_ADAPTERS;
    const VkResult result = vulkan->api.EnumeratePhysicalDevices(vulkan->instance, count, adapters);
    if (result < VK_SUCCESS || *count == 0) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "no Vulkan driver found a device; install the package "
                        "'mesa-vulkan-drivers', or your GPU maker's driver");
    }
    return true;
}

static bool choose(CirVulkan *vulkan, Candidate *best, CirError *error)
{
    VkPhysicalDevice adapters[CIR_GPU_MAX_ADAPTERS];
    uint32_t count = 0;
    if (!enumerate(vulkan, adapters, &count, error)) {
        return false;
    }

    for (uint32_t i = 0; i < count; i++) {
        Candidate candidate = {.adapter = adapters[i]};
        if (!examine(vulkan, &candidate, error)) {
            return false;
        }
        if (i == 0 || rank(&candidate) > rank(best)) {
            *best = candidate;
        }
    }

    if (best->lack != NULL) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "'%s' lacks %s; update its driver, or install the package "
                        "'mesa-vulkan-drivers'",
                        best->properties.deviceName, best->lack);
    }
    return true;
}

// What the engine, or a user's shader, can use if it is there.
static VkPhysicalDeviceFeatures useful_features(const VkPhysicalDeviceFeatures *offered)
{
    return (VkPhysicalDeviceFeatures){
        .depthBiasClamp = offered->depthBiasClamp,
        .depthClamp = offered->depthClamp,
        .fullDrawIndexUint32 = offered->fullDrawIndexUint32,
        .independentBlend = offered->independentBlend,
        .largePoints = offered->largePoints,
        .robustBufferAccess = offered->robustBufferAccess, // Content has shaders of its own.
        .sampleRateShading = offered->sampleRateShading,
        .samplerAnisotropy = offered->samplerAnisotropy,
        .shaderStorageImageExtendedFormats = offered->shaderStorageImageExtendedFormats,
        .shaderStorageImageWriteWithoutFormat = offered->shaderStorageImageWriteWithoutFormat,
        .tessellationShader = offered->tessellationShader,
        .textureCompressionBC = offered->textureCompressionBC,
    };
}

#define LOOK_UP(name)                                                                              \
    vulkan->api.name = (PFN_vk##name)vulkan->api.GetDeviceProcAddr(device, "vk" #name);

static bool create_device(CirVulkan *vulkan, CirError *error)
{
    VkPhysicalDeviceFeatures offered;
    vulkan->api.GetPhysicalDeviceFeatures(vulkan->adapter, &offered);
    vulkan->features = useful_features(&offered);

    // Every Vulkan 1.3 device has these. The last three are for what compilers put in SPIR-V 1.6.
    const VkPhysicalDeviceVulkan13Features features = {
        CIR_VK_TYPE(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES),
        .dynamicRendering = VK_TRUE,
        .synchronization2 = VK_TRUE,
        .maintenance4 = VK_TRUE,
        .shaderDemoteToHelperInvocation = VK_TRUE,
        .shaderTerminateInvocation = VK_TRUE,
    };
    const VkDeviceQueueCreateInfo queue = {
        CIR_VK_TYPE(DEVICE_QUEUE_CREATE_INFO),
        .queueFamilyIndex = vulkan->queue_family,
        .queueCount = 1,
        .pQueuePriorities = &(const float){1},
    };
    const VkDeviceCreateInfo info = {
        CIR_VK_TYPE(DEVICE_CREATE_INFO),
        .pNext = &features,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = extension_count(vulkan),
        .ppEnabledExtensionNames = extension_names,
        .pEnabledFeatures = &vulkan->features,
    };

    VkDevice device = VK_NULL_HANDLE;
    const VkResult result = vulkan->api.CreateDevice(vulkan->adapter, &info, NULL, &device);
    if (!cir_vulkan_check(result, "open the GPU", error)) {
        return false;
    }

    vulkan->device = device;
    CIR_VULKAN_DEVICE_FUNCTIONS(LOOK_UP)
    vulkan->api.GetDeviceQueue(device, vulkan->queue_family, 0, &vulkan->queue);
    return true;
}

// Those that any colour or depth target can have, and be sampled with.
static uint32_t sample_counts(const VkPhysicalDeviceLimits *limits)
{
    return limits->framebufferColorSampleCounts & limits->framebufferDepthSampleCounts &
           limits->framebufferStencilSampleCounts & limits->sampledImageColorSampleCounts &
           limits->sampledImageDepthSampleCounts & limits->sampledImageStencilSampleCounts;
}

static void describe(const CirVulkan *vulkan, CirGpuInfo *info)
{
    const VkPhysicalDeviceLimits *limits = &vulkan->properties.limits;
    snprintf(info->name, sizeof info->name, "%s", vulkan->properties.deviceName);
    info->is_cpu = vulkan->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    info->has_block_compression = vulkan->features.textureCompressionBC;
    info->has_tessellation = vulkan->features.tessellationShader;
    info->has_depth_clamp = vulkan->features.depthClamp;

    // Past 8, some devices have them only for some formats.
    info->sample_counts = (sample_counts(limits) | 1) & (1 | 2 | 4 | 8);
    for (uint32_t counts = info->sample_counts; counts != 0;) {
        info->max_samples = 1U << cir_gpu_take_bit(&counts);
    }

    const uint32_t max_target = CIR_MIN(limits->maxFramebufferWidth, limits->maxFramebufferHeight);
    info->max_texture_side = CIR_MIN(limits->maxImageDimension2D, max_target);
    info->max_cube_side = limits->maxImageDimensionCube;
    info->max_texture_layers = limits->maxImageArrayLayers;
    info->max_color_targets = CIR_MIN(limits->maxColorAttachments, CIR_GPU_MAX_COLOR_TARGETS);

    // On a software rasteriser, anisotropic filtering costs more than all the rest of a frame.
    const bool filters_anisotropically = vulkan->features.samplerAnisotropy && !info->is_cpu;
    info->max_anisotropy = filters_anisotropically ? (uint32_t)limits->maxSamplerAnisotropy : 1;

    const VkDeviceSize alignment =
        CIR_MAX(limits->minUniformBufferOffsetAlignment, limits->minStorageBufferOffsetAlignment);
    const VkDeviceSize texel_alignment = CIR_MAX(limits->minTexelBufferOffsetAlignment, 16);
    info->buffer_alignment = (uint32_t)CIR_MAX(alignment, texel_alignment);
    info->max_texel_count = limits->maxTexelBufferElements;
    info->max_uniform_range = limits->maxUniformBufferRange;
    info->max_storage_range = limits->maxStorageBufferRange;

    memcpy(info->max_group_count, limits->maxComputeWorkGroupCount, sizeof info->max_group_count);
    memcpy(info->max_group_size, limits->maxComputeWorkGroupSize, sizeof info->max_group_size);
    info->max_group_invocations = limits->maxComputeWorkGroupInvocations;
}

bool cir_vulkan_open_device(CirVulkan *vulkan, CirError *error)
{
    Candidate best = {0};
    if (!choose(vulkan, &best, error)) {
        return false;
    }

    vulkan->adapter = best.adapter;
    vulkan->properties = best.properties;
    vulkan->queue_family = best.queue_family;
    vulkan->timestamp_bits = best.timestamp_bits;
    vulkan->gpu.info.back_buffer_format = best.back_buffer_format;
    vulkan->api.GetPhysicalDeviceMemoryProperties(best.adapter, &vulkan->memory_types);
    if (!create_device(vulkan, error)) {
        return false;
    }

    describe(vulkan, &vulkan->gpu.info);
    return true;
}

static void describe_adapter(CirVulkan *vulkan, const Candidate *candidate, CirGpuAdapter *adapter)
{
    const uint32_t version = candidate->properties.apiVersion;
    *adapter = (CirGpuAdapter){
        .vulkan_version = {VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version)},
        .is_cpu = candidate->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
        .lack = candidate->lack,
    };
    snprintf(adapter->name, sizeof adapter->name, "%s", candidate->properties.deviceName);

    if (version >= VK_API_VERSION_1_2) {
        VkPhysicalDeviceDriverProperties driver = {CIR_VK_TYPE(PHYSICAL_DEVICE_DRIVER_PROPERTIES)};
        VkPhysicalDeviceProperties2 properties = {CIR_VK_TYPE(PHYSICAL_DEVICE_PROPERTIES_2),
                                                  .pNext = &driver};
        vulkan->api.GetPhysicalDeviceProperties2(candidate->adapter, &properties);
        snprintf(adapter->driver, sizeof adapter->driver, "%s", driver.driverInfo);
    }
}

static bool list_adapters(CirVulkan *vulkan, CirGpuAdapters *list, CirError *error)
{
    VkPhysicalDevice adapters[CIR_GPU_MAX_ADAPTERS];
    if (!enumerate(vulkan, adapters, &list->count, error)) {
        return false;
    }

    uint32_t best_rank = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        Candidate candidate = {.adapter = adapters[i]};
        if (!examine(vulkan, &candidate, error)) {
            return false;
        }

        describe_adapter(vulkan, &candidate, &list->items[i]);
        if (rank(&candidate) > best_rank) {
            best_rank = rank(&candidate);
            list->best = i;
        }
    }
    return true;
}

bool cir_gpu_list_adapters(CirHeap *heap, bool validate, CirGpuAdapters *list, CirError *error)
{
    CirVulkan *vulkan = cir_heap_allocate(heap, sizeof *vulkan);
    if (vulkan == NULL) {
        return cir_fail_memory(error);
    }

    vulkan->gpu.heap = heap;
    list->best = 0;
    const bool is_listed =
        cir_vulkan_open_instance(vulkan, validate, error) && list_adapters(vulkan, list, error);

    cir_vulkan_close_instance(vulkan);
    cir_heap_free(heap, vulkan);
    return is_listed;
}
