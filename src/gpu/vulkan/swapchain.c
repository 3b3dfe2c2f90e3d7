// The images of a window: making them, remaking them when the window changes, and showing them.
#include "gpu/vulkan/vulkan.h"

enum {
    MAX_SURFACE_FORMATS = 256,
    MAX_PRESENT_MODES = 16,
    MAX_IMAGES = 32,
    WANTED_IMAGES = 3, // One on screen, one queued and one being drawn.

    // A compositor may hold back the images of a window that is out of sight.
    ACQUIRE_NANOSECONDS = 1000 * 1000 * 1000,
};

CirPixelFormat cir_vulkan_surface_format(CirVulkan *vulkan, VkPhysicalDevice adapter)
{
    VkSurfaceFormatKHR formats[MAX_SURFACE_FORMATS];
    uint32_t count = CIR_COUNT(formats);
    if (vulkan->api.GetPhysicalDeviceSurfaceFormatsKHR(adapter, vulkan->surface, &count, formats) <
        VK_SUCCESS) {
        return CIR_PIXEL_NONE;
    }

    for (uint32_t i = 0; i < count; i++) {
        if (formats[i].colorSpace != VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) {
            continue;
        }
        if (formats[i].format == VK_FORMAT_B8G8R8A8_SRGB) {
            return CIR_PIXEL_B8G8R8A8_SRGB;
        }
        if (formats[i].format == VK_FORMAT_R8G8B8A8_SRGB) {
            return CIR_PIXEL_R8G8B8A8_SRGB;
        }
    }
    return CIR_PIXEL_NONE;
}

// Only FIFO, which waits for the display, is always there.
static VkPresentModeKHR choose_present_mode(CirVulkan *vulkan)
{
    VkPresentModeKHR modes[MAX_PRESENT_MODES];
    uint32_t count = CIR_COUNT(modes);
    if (vulkan->gpu.vsync || vulkan->api.GetPhysicalDeviceSurfacePresentModesKHR(
                                 vulkan->adapter, vulkan->surface, &count, modes) < VK_SUCCESS) {
        return VK_PRESENT_MODE_FIFO_KHR;
    }

    VkPresentModeKHR best = VK_PRESENT_MODE_FIFO_KHR;
    for (uint32_t i = 0; i < count; i++) {
        if (modes[i] == VK_PRESENT_MODE_IMMEDIATE_KHR) {
            return modes[i];
        }
        if (modes[i] == VK_PRESENT_MODE_MAILBOX_KHR) {
            best = modes[i];
        }
    }
    return best;
}

// Most surfaces dictate their size. Wayland's take that of the images.
static VkExtent2D choose_extent(const VkSurfaceCapabilitiesKHR *surface, CirWindowSize size)
{
    if (surface->currentExtent.width != UINT32_MAX) {
        return surface->currentExtent;
    }

    const VkExtent2D least = surface->minImageExtent;
    const VkExtent2D most = surface->maxImageExtent;
    return (VkExtent2D){CIR_MIN(CIR_MAX(size.width, least.width), most.width),
                        CIR_MIN(CIR_MAX(size.height, least.height), most.height)};
}

static VkSwapchainCreateInfoKHR
describe_swapchain(CirVulkan *vulkan, const VkSurfaceCapabilitiesKHR *surface, CirWindowSize size)
{
    const uint32_t most_images = surface->maxImageCount == 0 ? UINT32_MAX : surface->maxImageCount;
    const VkImageUsageFlags usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                    VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                    VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    const VkSurfaceTransformFlagBitsKHR upright = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;

    // The lowest bit is "opaque", if that is offered.
    VkCompositeAlphaFlagsKHR alphas = surface->supportedCompositeAlpha;
    const VkCompositeAlphaFlagBitsKHR alpha = 1U << cir_gpu_take_bit(&alphas);

    return (VkSwapchainCreateInfoKHR){
        CIR_VK_TYPE(SWAPCHAIN_CREATE_INFO_KHR),
        .surface = vulkan->surface,
        .minImageCount = CIR_MIN(CIR_MAX(surface->minImageCount, WANTED_IMAGES), most_images),
        .imageFormat = vulkan->formats[vulkan->gpu.info.back_buffer_format],
        .imageColorSpace = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
        .imageExtent = choose_extent(surface, size),
        .imageArrayLayers = 1,
        .imageUsage = usage & surface->supportedUsageFlags,
        .preTransform =
            (surface->supportedTransforms & upright) != 0 ? upright : surface->currentTransform,
        .compositeAlpha = alpha,
        .presentMode = choose_present_mode(vulkan),
        .clipped = VK_FALSE, // A capture must hold the pixels that other windows cover, too.
        .oldSwapchain = vulkan->swapchain.swapchain,
    };
}

static bool adopt_image(CirVulkan *vulkan, VkImage native, VkExtent2D extent,
                        CirVulkanWindowImage *image, CirError *error)
{
    image->texture.image = native;
    image->texture.aspects = VK_IMAGE_ASPECT_COLOR_BIT;
    cir_vulkan_name(vulkan, VK_OBJECT_TYPE_IMAGE, (uint64_t)native, "back_buffer");
    image->texture.base = (CirGpuTextureObject){
        .object = {.kind = CIR_GPU_KIND_TEXTURE, .name = "back_buffer"},
        .format = vulkan->gpu.info.back_buffer_format,
        .width = extent.width,
        .height = extent.height,
        .layer_count = 1,
        .mip_count = 1,
        .samples = 1,
        .usage = CIR_GPU_TEXTURE_COLOR_TARGET,
    };

    const VkSemaphoreCreateInfo info = {CIR_VK_TYPE(SEMAPHORE_CREATE_INFO)};
    const VkResult result = vulkan->api.CreateSemaphore(vulkan->device, &info, NULL, &image->drawn);
    return cir_vulkan_check(result, "draw to the window", error) &&
           cir_gpu_add_whole_view(&vulkan->gpu, &image->texture.base, error);
}

static bool adopt_images(CirVulkan *vulkan, VkExtent2D extent, CirError *error)
{
    CirVulkanSwapchain *swapchain = &vulkan->swapchain;
    VkImage images[MAX_IMAGES];
    uint32_t count = CIR_COUNT(images);
    const VkResult result =
        vulkan->api.GetSwapchainImagesKHR(vulkan->device, swapchain->swapchain, &count, images);
    if (!cir_vulkan_check(result == VK_INCOMPLETE ? VK_ERROR_TOO_MANY_OBJECTS : result,
                          "draw to the window", error)) {
        return false;
    }
    if (!CIR_ARRAY_RESIZE(vulkan->gpu.heap, swapchain->images, count)) {
        return cir_fail_memory(error);
    }

    for (uint32_t i = 0; i < count; i++) {
        if (!adopt_image(vulkan, images[i], extent, &swapchain->images.items[i], error)) {
            return false;
        }
    }
    return true;
}

void cir_vulkan_free_swapchain(CirVulkan *vulkan)
{
    CirVulkanSwapchain *swapchain = &vulkan->swapchain;
    for (uint32_t i = 0; i < swapchain->images.count; i++) {
        cir_gpu_free_views(&vulkan->gpu, &swapchain->images.items[i].texture.base);
        vulkan->api.DestroySemaphore(vulkan->device, swapchain->images.items[i].drawn, NULL);
    }
    CIR_ARRAY_FREE(vulkan->gpu.heap, swapchain->images);

    if (swapchain->swapchain != VK_NULL_HANDLE) {
        vulkan->api.DestroySwapchainKHR(vulkan->device, swapchain->swapchain, NULL);
    }
    *swapchain = (CirVulkanSwapchain){0};
}

// A parent window takes ours with it when it goes, and the run then ends as if it had been closed.
static bool is_out_of_date(const CirVulkan *vulkan, VkResult result)
{
    return result == VK_ERROR_OUT_OF_DATE_KHR ||
           (result == VK_ERROR_SURFACE_LOST_KHR && cir_window_has_parent(vulkan->gpu.window));
}

// Leaves no swapchain if the surface has no area just now.
static bool remake(CirVulkan *vulkan, CirWindowSize size, CirError *error)
{
    if (!cir_vulkan_wait_idle(&vulkan->gpu, error)) {
        return false;
    }

    VkSurfaceCapabilitiesKHR surface;
    VkResult result = vulkan->api.GetPhysicalDeviceSurfaceCapabilitiesKHR(
        vulkan->adapter, vulkan->surface, &surface);
    if (result != VK_SUCCESS) {
        cir_vulkan_free_swapchain(vulkan);
        return is_out_of_date(vulkan, result) ||
               cir_vulkan_check(result, "draw to the window", error);
    }

    const VkSwapchainCreateInfoKHR info = describe_swapchain(vulkan, &surface, size);
    VkSwapchainKHR made = VK_NULL_HANDLE;
    result = info.imageExtent.width == 0 || info.imageExtent.height == 0
                 ? VK_ERROR_OUT_OF_DATE_KHR
                 : vulkan->api.CreateSwapchainKHR(vulkan->device, &info, NULL, &made);
    cir_vulkan_free_swapchain(vulkan);
    if (result != VK_SUCCESS) {
        return is_out_of_date(vulkan, result) ||
               cir_vulkan_check(result, "draw to the window", error);
    }

    vulkan->swapchain.swapchain = made;
    vulkan->swapchain.requested_size = size;
    vulkan->swapchain.vsync = vulkan->gpu.vsync;
    vulkan->gpu.can_capture = (info.imageUsage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT) != 0;
    return adopt_images(vulkan, info.imageExtent, error);
}

static bool needs_remaking(const CirVulkan *vulkan, CirWindowSize size)
{
    const CirVulkanSwapchain *swapchain = &vulkan->swapchain;
    return swapchain->swapchain == VK_NULL_HANDLE || swapchain->is_stale ||
           swapchain->vsync != vulkan->gpu.vsync || swapchain->requested_size.width != size.width ||
           swapchain->requested_size.height != size.height;
}

// Notes a swapchain that no longer fits its window, which is no error.
static bool check_fit(CirVulkan *vulkan, VkResult result, CirError *error)
{
    const bool is_stale = result == VK_SUBOPTIMAL_KHR || is_out_of_date(vulkan, result);
    vulkan->swapchain.is_stale |= is_stale;
    return is_stale || cir_vulkan_check(result, "draw to the window", error);
}

static bool try_to_acquire(CirVulkan *vulkan, CirWindowSize size, CirError *error)
{
    CirVulkanSwapchain *swapchain = &vulkan->swapchain;
    if (needs_remaking(vulkan, size) && !remake(vulkan, size, error)) {
        return false;
    }
    if (swapchain->swapchain == VK_NULL_HANDLE) {
        return true;
    }

    uint32_t index = 0;
    VkSemaphore acquired = vulkan->lanes[cir_gpu_lane(&vulkan->gpu)].acquired;
    const VkResult result =
        vulkan->api.AcquireNextImageKHR(vulkan->device, swapchain->swapchain, ACQUIRE_NANOSECONDS,
                                        acquired, VK_NULL_HANDLE, &index);
    if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR) {
        swapchain->acquired = &swapchain->images.items[index];
    }
    return check_fit(vulkan, result, error);
}

bool cir_vulkan_acquire(CirGpu *gpu, CirWindowSize size, CirGpuTextureObject **image,
                        CirError *error)
{
    CirVulkan *vulkan = cir_vulkan_of(gpu);
    const CirVulkanSwapchain *swapchain = &vulkan->swapchain;
    if (!try_to_acquire(vulkan, size, error)) {
        return false;
    }

    // Once more, so that a resize does not cost a frame.
    if (swapchain->acquired == NULL && swapchain->is_stale &&
        !try_to_acquire(vulkan, size, error)) {
        return false;
    }

    *image = swapchain->acquired == NULL ? NULL : &swapchain->acquired->texture.base;
    return true;
}

bool cir_vulkan_present(CirVulkan *vulkan, CirError *error)
{
    CirVulkanSwapchain *swapchain = &vulkan->swapchain;
    const uint32_t index = (uint32_t)(swapchain->acquired - swapchain->images.items);
    const VkPresentInfoKHR info = {
        CIR_VK_TYPE(PRESENT_INFO_KHR),
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &swapchain->acquired->drawn,
        .swapchainCount = 1,
        .pSwapchains = &swapchain->swapchain,
        .pImageIndices = &index,
    };
    swapchain->acquired = NULL;
    return check_fit(vulkan, vulkan->api.QueuePresentKHR(vulkan->queue, &info), error);
}
