// Loads Vulkan, makes the instance and the window's surface, and hears from the validation layer.
#include "base/log.h"
#include "gpu/vulkan/vulkan.h"
#include "platform/library.h"

enum {
    MAX_WINDOW_EXTENSIONS = 8
};

bool cir_vulkan_check(VkResult result, const char *action, CirError *error)
{
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return cir_fail(error, CIR_ERROR_MEMORY, CIR_NOWHERE, "cannot %s: out of memory", action);
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return cir_fail(error, CIR_ERROR_MEMORY, CIR_NOWHERE,
                        "cannot %s: the GPU is out of memory; use smaller textures and targets",
                        action);
    case VK_ERROR_DEVICE_LOST:
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "cannot %s: the GPU was lost, to a reset or a shader that never ends; "
                        "start again with --validate",
                        action);
    case VK_ERROR_SURFACE_LOST_KHR:
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "cannot %s: the window was lost",
                        action);
    default:
        return result >= VK_SUCCESS ||
               cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "cannot %s: the driver gave Vulkan error %d", action, result);
    }
}

static VKAPI_ATTR VkBool32 VKAPI_CALL hear(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                           VkDebugUtilsMessageTypeFlagsEXT type,
                                           const VkDebugUtilsMessengerCallbackDataEXT *message,
                                           void *context)
{
    (void)type;
    if (severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT) {
        cir_gpu_report(context, "%s", message->pMessage);
    } else {
        cir_log(CIR_LOG_DEBUG, "GPU validation: %s", message->pMessage);
    }
    return VK_FALSE;
}

// The loader's own remarks, such as on a driver for other hardware, are of another type.
static VkDebugUtilsMessengerCreateInfoEXT describe_messenger(CirVulkan *vulkan)
{
    return (VkDebugUtilsMessengerCreateInfoEXT){
        CIR_VK_TYPE(DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT),
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = hear,
        .pUserData = &vulkan->gpu,
    };
}

static bool check_instance(VkResult result, bool validate, CirError *error)
{
    if (result == VK_ERROR_LAYER_NOT_PRESENT && validate) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "validation needs the layer 'VK_LAYER_KHRONOS_validation'; install the "
                        "package 'vulkan-validationlayers'");
    }
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "there is no Vulkan driver; install the package 'mesa-vulkan-drivers', or "
                        "your GPU maker's driver");
    }
    return cir_vulkan_check(result, "start Vulkan", error);
}

static bool create_instance(CirVulkan *vulkan, PFN_vkCreateInstance create, bool validate,
                            CirError *error)
{
    const char *extensions[MAX_WINDOW_EXTENSIONS + 2];
    uint32_t count = vulkan->gpu.window == NULL ? 0 : MAX_WINDOW_EXTENSIONS;
    if (count > 0 && !cir_window_vulkan_extensions(vulkan->gpu.window, extensions, &count, error)) {
        return false;
    }

    // The loader itself provides this one, whatever the driver.
    extensions[count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    if (validate) {
        extensions[count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }

    const char *layer = "VK_LAYER_KHRONOS_validation";
    const VkValidationFeatureEnableEXT synchronization =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkDebugUtilsMessengerCreateInfoEXT messenger = describe_messenger(vulkan);
    const VkValidationFeaturesEXT validation = {
        CIR_VK_TYPE(VALIDATION_FEATURES_EXT),
        .pNext = &messenger,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &synchronization,
    };
    const VkApplicationInfo application = {
        CIR_VK_TYPE(APPLICATION_INFO),
        .pEngineName = "Cirrate",
        .apiVersion = VK_API_VERSION_1_3,
    };
    const VkInstanceCreateInfo info = {
        CIR_VK_TYPE(INSTANCE_CREATE_INFO),     .pNext = validate ? &validation : NULL,
        .pApplicationInfo = &application,      .enabledLayerCount = validate ? 1 : 0,
        .ppEnabledLayerNames = &layer,         .enabledExtensionCount = count,
        .ppEnabledExtensionNames = extensions,
    };

    VkInstance instance = VK_NULL_HANDLE;
    if (!check_instance(create(&info, NULL, &instance), validate, error)) {
        return false;
    }
    vulkan->instance = instance;
    return true;
}

static PFN_vkGetInstanceProcAddr open_loader(CirError *error)
{
    CirError cause = {.message = "it has no entry point"};
    CirLibrary *loader = cir_library_open("vulkan", 1, &cause);
    const CirLibraryFunction entry =
        loader == NULL ? NULL : cir_library_function(loader, "vkGetInstanceProcAddr");
    if (entry == NULL) {
        cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                 "drawing needs Vulkan; install the packages 'libvulkan1' and "
                 "'mesa-vulkan-drivers' (%s)",
                 cause.message);
    }
    return (PFN_vkGetInstanceProcAddr)entry;
}

#define LOOK_UP(name) vulkan->api.name = (PFN_vk##name)look_up(vulkan->instance, "vk" #name);

bool cir_vulkan_open_instance(CirVulkan *vulkan, bool validate, CirError *error)
{
    const PFN_vkGetInstanceProcAddr look_up = open_loader(error);
    if (look_up == NULL) {
        return false;
    }

    const PFN_vkCreateInstance create = (PFN_vkCreateInstance)look_up(NULL, "vkCreateInstance");
    if (!create_instance(vulkan, create, validate, error)) {
        return false;
    }
    cir_library_keep_all_loaded();
    CIR_VULKAN_INSTANCE_FUNCTIONS(LOOK_UP)

    if (validate) {
        const VkDebugUtilsMessengerCreateInfoEXT info = describe_messenger(vulkan);
        const VkResult result = vulkan->api.CreateDebugUtilsMessengerEXT(vulkan->instance, &info,
                                                                         NULL, &vulkan->messenger);
        if (!cir_vulkan_check(result, "start validation", error)) {
            return false;
        }
    }

    CirWindow *window = vulkan->gpu.window;
    return window == NULL ||
           cir_window_create_vulkan_surface(window, vulkan->instance, &vulkan->surface, error);
}

void cir_vulkan_close_instance(CirVulkan *vulkan)
{
    if (vulkan->surface != VK_NULL_HANDLE) {
        vulkan->api.DestroySurfaceKHR(vulkan->instance, vulkan->surface, NULL);
    }
    if (vulkan->messenger != VK_NULL_HANDLE) {
        vulkan->api.DestroyDebugUtilsMessengerEXT(vulkan->instance, vulkan->messenger, NULL);
    }
    if (vulkan->instance != VK_NULL_HANDLE) {
        vulkan->api.DestroyInstance(vulkan->instance, NULL);
    }
}

void cir_vulkan_name(CirVulkan *vulkan, VkObjectType type, uint64_t handle, const char *name)
{
    const VkDebugUtilsObjectNameInfoEXT info = {
        CIR_VK_TYPE(DEBUG_UTILS_OBJECT_NAME_INFO_EXT),
        .objectType = type,
        .objectHandle = handle,
        .pObjectName = name,
    };
    vulkan->api.SetDebugUtilsObjectNameEXT(vulkan->device, &info);
}
