// Pipeline layouts, one for each arrangement of slots.
//
// Descriptors are pushed into the command buffer, so there are no pools or sets to manage.
#include "gpu/vulkan/vulkan.h"

VkDescriptorType cir_vulkan_descriptor_type(CirGpuSlotKind kind)
{
    static const VkDescriptorType types[] = {
        [CIR_GPU_SLOT_UNIFORM_BUFFER] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
        [CIR_GPU_SLOT_STORAGE_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        [CIR_GPU_SLOT_TEXTURE] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        [CIR_GPU_SLOT_STORAGE_IMAGE] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
        [CIR_GPU_SLOT_TEXEL_BUFFER] = VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
    };
    return types[kind];
}

static bool check_limit(const CirGpuPipelineObject *pipeline, CirGpuSlotKind kind, uint32_t limit,
                        const char *what, CirError *error)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < CIR_GPU_MAX_SLOTS; slot++) {
        count += pipeline->slots[slot] == kind;
    }
    if (count > limit) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "'%s' uses %u %s; this device allows %u", pipeline->object.name, count,
                        what, limit);
    }
    return true;
}

static bool check_limits(const CirGpuPipelineObject *pipeline, const VkPhysicalDeviceLimits *limits,
                         CirError *error)
{
    const uint32_t textures =
        CIR_MIN(limits->maxPerStageDescriptorSampledImages, limits->maxPerStageDescriptorSamplers);
    return check_limit(pipeline, CIR_GPU_SLOT_TEXTURE, textures, "textures", error) &&
           check_limit(pipeline, CIR_GPU_SLOT_UNIFORM_BUFFER,
                       limits->maxPerStageDescriptorUniformBuffers, "uniform blocks", error) &&
           check_limit(pipeline, CIR_GPU_SLOT_STORAGE_BUFFER,
                       limits->maxPerStageDescriptorStorageBuffers, "storage buffers", error) &&
           check_limit(pipeline, CIR_GPU_SLOT_STORAGE_IMAGE,
                       limits->maxPerStageDescriptorStorageImages, "storage images", error);
}

static VkShaderStageFlags stages_of(const CirGpuPipelineObject *pipeline)
{
    if (pipeline->is_compute) {
        return VK_SHADER_STAGE_COMPUTE_BIT;
    }

    const VkShaderStageFlags tessellation =
        VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT | VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT;
    return VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT |
           (pipeline->patch_size > 0 ? tessellation : 0);
}

static VkResult create_layout(CirVulkan *vulkan, const CirGpuPipelineObject *pipeline,
                              CirVulkanLayout *layout)
{
    const VkShaderStageFlags stages = stages_of(pipeline);
    VkDescriptorSetLayoutBinding bindings[CIR_GPU_MAX_SLOTS];
    uint32_t count = 0;
    for (uint32_t mask = pipeline->slot_mask; mask != 0;) {
        const uint32_t slot = cir_gpu_take_bit(&mask);
        bindings[count++] = (VkDescriptorSetLayoutBinding){
            .binding = slot,
            .descriptorType = cir_vulkan_descriptor_type(pipeline->slots[slot]),
            .descriptorCount = 1,
            .stageFlags = stages,
        };
    }

    const VkDescriptorSetLayoutCreateInfo set = {
        CIR_VK_TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
        .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
        .bindingCount = count,
        .pBindings = bindings,
    };
    const VkResult result =
        vulkan->api.CreateDescriptorSetLayout(vulkan->device, &set, NULL, &layout->set);
    if (result != VK_SUCCESS) {
        return result;
    }

    const VkPipelineLayoutCreateInfo info = {
        CIR_VK_TYPE(PIPELINE_LAYOUT_CREATE_INFO),
        .setLayoutCount = 1,
        .pSetLayouts = &layout->set,
    };
    return vulkan->api.CreatePipelineLayout(vulkan->device, &info, NULL, &layout->pipeline);
}

static void free_layout(CirVulkan *vulkan, CirVulkanLayout *layout)
{
    vulkan->api.DestroyPipelineLayout(vulkan->device, layout->pipeline, NULL);
    vulkan->api.DestroyDescriptorSetLayout(vulkan->device, layout->set, NULL);
    cir_heap_free(vulkan->gpu.heap, layout);
}

static CirVulkanLayout *add_layout(CirVulkan *vulkan, const CirGpuPipelineObject *pipeline,
                                   CirError *error)
{
    if (!check_limits(pipeline, &vulkan->properties.limits, error)) {
        return NULL;
    }

    CirVulkanLayout *layout = cir_heap_allocate(vulkan->gpu.heap, sizeof *layout);
    if (layout == NULL) {
        cir_fail_memory(error);
        return NULL;
    }

    VkResult result = create_layout(vulkan, pipeline, layout);
    if (result == VK_SUCCESS &&
        !cir_map_put(&vulkan->layouts, pipeline->layout, (CirMapValue){.pointer = layout})) {
        result = VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    if (!cir_vulkan_check(result, "create a pipeline", error)) {
        free_layout(vulkan, layout);
        return NULL;
    }
    return layout;
}

bool cir_vulkan_find_layout(CirVulkan *vulkan, CirVulkanPipeline *pipeline, CirError *error)
{
    const CirVulkanLayout *layout = cir_map_pointer(&vulkan->layouts, pipeline->base.layout);
    if (layout == NULL) {
        layout = add_layout(vulkan, &pipeline->base, error);
    }
    if (layout == NULL) {
        return false;
    }

    pipeline->layout = layout->pipeline;
    return true;
}

void cir_vulkan_free_layouts(CirVulkan *vulkan)
{
    for (uint32_t i = 0; i < vulkan->layouts.capacity; i++) {
        if (vulkan->layouts.slots[i].key != 0) {
            free_layout(vulkan, vulkan->layouts.slots[i].value.pointer);
        }
    }
    cir_map_free(&vulkan->layouts);
}
