// A Vulkan layer for test_debug_names.py. It sees what a frame debugger would, and writes a line
// to standard output for each object that is made or named, each label, and each piece of work.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <vulkan/vk_layer.h>

static PFN_vkGetInstanceProcAddr next_of_instance;
static PFN_vkGetDeviceProcAddr next_of_device;
static VkInstance the_instance;
static VkDevice the_device;

#define NEXT(name) ((PFN_vk##name)next_of_device(the_device, "vk" #name))

static VkResult CreateInstance(const VkInstanceCreateInfo *info,
                               const VkAllocationCallbacks *allocator, VkInstance *instance)
{
    VkLayerInstanceCreateInfo *link = (VkLayerInstanceCreateInfo *)info->pNext;
    while (link->sType != VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO ||
           link->function != VK_LAYER_LINK_INFO) {
        link = (VkLayerInstanceCreateInfo *)link->pNext;
    }
    next_of_instance = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;

    const PFN_vkVoidFunction create = next_of_instance(NULL, "vkCreateInstance");
    const VkResult result = ((PFN_vkCreateInstance)create)(info, allocator, instance);
    the_instance = *instance;
    return result;
}

static VkResult CreateDevice(VkPhysicalDevice adapter, const VkDeviceCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkDevice *device)
{
    VkLayerDeviceCreateInfo *link = (VkLayerDeviceCreateInfo *)info->pNext;
    while (link->sType != VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO ||
           link->function != VK_LAYER_LINK_INFO) {
        link = (VkLayerDeviceCreateInfo *)link->pNext;
    }
    next_of_device = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;

    const PFN_vkVoidFunction create = next_of_instance(the_instance, "vkCreateDevice");
    const VkResult result = ((PFN_vkCreateDevice)create)(adapter, info, allocator, device);
    the_device = *device;
    return result;
}

#define WATCH_OBJECT(Type)                                                                         \
    static VkResult Create##Type(VkDevice device, const Vk##Type##CreateInfo *info,                \
                                 const VkAllocationCallbacks *allocator, Vk##Type *object)         \
    {                                                                                              \
        const VkResult result = NEXT(Create##Type)(device, info, allocator, object);               \
        printf("made %p " #Type "\n", (void *)*object);                                            \
        return result;                                                                             \
    }

#define WATCH_PIPELINE(Kind)                                                                       \
    static VkResult Create##Kind##Pipelines(                                                       \
        VkDevice device, VkPipelineCache cache, uint32_t count,                                    \
        const Vk##Kind##PipelineCreateInfo *infos, const VkAllocationCallbacks *allocator,         \
        VkPipeline *pipelines)                                                                     \
    {                                                                                              \
        const VkResult result =                                                                    \
            NEXT(Create##Kind##Pipelines)(device, cache, count, infos, allocator, pipelines);      \
        for (uint32_t i = 0; i < count; i++) {                                                     \
            printf("made %p Pipeline\n", (void *)pipelines[i]);                                    \
        }                                                                                          \
        return result;                                                                             \
    }

WATCH_OBJECT(Image)
WATCH_OBJECT(ImageView)
WATCH_OBJECT(Buffer)
WATCH_OBJECT(BufferView)
WATCH_OBJECT(Sampler)
WATCH_PIPELINE(Graphics)
WATCH_PIPELINE(Compute)

static VkResult SetDebugUtilsObjectNameEXT(VkDevice device,
                                           const VkDebugUtilsObjectNameInfoEXT *info)
{
    (void)device;
    printf("named %#" PRIx64 " %s\n", info->objectHandle, info->pObjectName);
    return VK_SUCCESS;
}

static void CmdBeginDebugUtilsLabelEXT(VkCommandBuffer commands, const VkDebugUtilsLabelEXT *label)
{
    printf("begin %p %s\n", (void *)commands, label->pLabelName);
}

static void CmdEndDebugUtilsLabelEXT(VkCommandBuffer commands)
{
    printf("end %p -\n", (void *)commands);
}

static void CmdDraw(VkCommandBuffer commands, uint32_t count, uint32_t instance_count,
                    uint32_t first, uint32_t first_instance)
{
    printf("work %p draw\n", (void *)commands);
    NEXT(CmdDraw)(commands, count, instance_count, first, first_instance);
}

static void CmdDrawIndexed(VkCommandBuffer commands, uint32_t count, uint32_t instance_count,
                           uint32_t first, int32_t vertex_offset, uint32_t first_instance)
{
    printf("work %p draw\n", (void *)commands);
    NEXT(CmdDrawIndexed)(commands, count, instance_count, first, vertex_offset, first_instance);
}

static void CmdDispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z)
{
    printf("work %p dispatch\n", (void *)commands);
    NEXT(CmdDispatch)(commands, x, y, z);
}

static PFN_vkVoidFunction find_own(const char *name)
{
#define OWN(function)                                                                              \
    {                                                                                              \
        "vk" #function, (PFN_vkVoidFunction)function                                               \
    }
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } own[] = {
        OWN(CreateInstance),
        OWN(CreateDevice),
        OWN(CreateImage),
        OWN(CreateImageView),
        OWN(CreateBuffer),
        OWN(CreateBufferView),
        OWN(CreateSampler),
        OWN(CreateGraphicsPipelines),
        OWN(CreateComputePipelines),
        OWN(SetDebugUtilsObjectNameEXT),
        OWN(CmdBeginDebugUtilsLabelEXT),
        OWN(CmdEndDebugUtilsLabelEXT),
        OWN(CmdDraw),
        OWN(CmdDrawIndexed),
        OWN(CmdDispatch),
    };

    for (size_t i = 0; i < sizeof own / sizeof *own; i++) {
        if (strcmp(own[i].name, name) == 0) {
            return own[i].function;
        }
    }
    return NULL;
}

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *name)
{
    const PFN_vkVoidFunction own = find_own(name);
    return own != NULL ? own : next_of_instance(instance, name);
}

PFN_vkVoidFunction vkGetDeviceProcAddr(VkDevice device, const char *name)
{
    const PFN_vkVoidFunction own = find_own(name);
    return own != NULL ? own : next_of_device(device, name);
}
