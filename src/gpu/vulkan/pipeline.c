// Builds graphics and compute pipelines.
#include <stdio.h>

#include "gpu/vulkan/vulkan.h"

enum {
    MAX_STAGES = 4
};

// Each of these holds a description together with the arrays that it points to.

typedef struct Stages {
    VkPipelineShaderStageCreateInfo infos[MAX_STAGES];
    VkSpecializationInfo constants[MAX_STAGES];
    VkSpecializationMapEntry entries[MAX_STAGES][CIR_GPU_MAX_CONSTANTS];
    uint32_t count;
} Stages;

typedef struct VertexInput {
    VkPipelineVertexInputStateCreateInfo info;
    VkVertexInputBindingDescription buffers[CIR_GPU_MAX_VERTEX_BUFFERS];
    VkVertexInputAttributeDescription attributes[CIR_GPU_MAX_ATTRIBUTES];
} VertexInput;

typedef struct Raster {
    VkPipelineInputAssemblyStateCreateInfo assembly;
    VkPipelineTessellationStateCreateInfo patches;
    VkPipelineTessellationDomainOriginStateCreateInfo origin;
    VkPipelineRasterizationStateCreateInfo rasterization;
    VkPipelineMultisampleStateCreateInfo samples;
} Raster;

typedef struct Targets {
    VkPipelineRenderingCreateInfo rendering;
    VkPipelineColorBlendStateCreateInfo blending;
    VkFormat formats[CIR_GPU_MAX_COLOR_TARGETS];
    VkPipelineColorBlendAttachmentState blends[CIR_GPU_MAX_COLOR_TARGETS];
} Targets;

static const VkFormat vertex_formats[] = {
    [CIR_GPU_FLOAT1] = VK_FORMAT_R32_SFLOAT,
    [CIR_GPU_FLOAT2] = VK_FORMAT_R32G32_SFLOAT,
    [CIR_GPU_FLOAT3] = VK_FORMAT_R32G32B32_SFLOAT,
    [CIR_GPU_FLOAT4] = VK_FORMAT_R32G32B32A32_SFLOAT,
    [CIR_GPU_SNORM16X4] = VK_FORMAT_R16G16B16A16_SNORM,
    [CIR_GPU_UNORM16X4] = VK_FORMAT_R16G16B16A16_UNORM,
    [CIR_GPU_UINT16X4] = VK_FORMAT_R16G16B16A16_UINT,
    [CIR_GPU_UNORM8X4] = VK_FORMAT_R8G8B8A8_UNORM,
};

static const VkPrimitiveTopology topologies[] = {
    [CIR_GPU_TRIANGLES] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
    [CIR_GPU_LINES] = VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
    [CIR_GPU_POINTS] = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
};

typedef struct BlendFactors {
    VkBlendFactor source_color;
    VkBlendFactor source_alpha;
    VkBlendFactor target;
} BlendFactors;

static const BlendFactors blend_factors[] = {
    [CIR_GPU_BLEND_NONE] = {VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ZERO},
    [CIR_GPU_BLEND_ALPHA] = {VK_BLEND_FACTOR_SRC_ALPHA, VK_BLEND_FACTOR_ONE,
                             VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA},
    [CIR_GPU_BLEND_PREMULTIPLIED] = {VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE,
                                     VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA},
    [CIR_GPU_BLEND_ADD] = {VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE},
    [CIR_GPU_BLEND_MULTIPLY] = {VK_BLEND_FACTOR_DST_COLOR, VK_BLEND_FACTOR_DST_ALPHA,
                                VK_BLEND_FACTOR_ZERO},
};

// The stride is last, to be left out of a pipeline that has no vertex buffers to take one from.
static const VkDynamicState dynamic_states[] = {
    VK_DYNAMIC_STATE_VIEWPORT,          VK_DYNAMIC_STATE_SCISSOR,
    VK_DYNAMIC_STATE_CULL_MODE,         VK_DYNAMIC_STATE_FRONT_FACE,
    VK_DYNAMIC_STATE_DEPTH_BIAS,        VK_DYNAMIC_STATE_DEPTH_BIAS_ENABLE,
    VK_DYNAMIC_STATE_STENCIL_REFERENCE, VK_DYNAMIC_STATE_VERTEX_INPUT_BINDING_STRIDE,
};

static VkResult add_stage(CirVulkan *vulkan, Stages *stages, const CirGpuShader *shader,
                          VkShaderStageFlagBits stage)
{
    const VkShaderModuleCreateInfo info = {
        CIR_VK_TYPE(SHADER_MODULE_CREATE_INFO),
        .codeSize = shader->size,
        .pCode = shader->code,
    };
    VkShaderModule module = VK_NULL_HANDLE;
    const VkResult result = vulkan->api.CreateShaderModule(vulkan->device, &info, NULL, &module);
    if (result != VK_SUCCESS) {
        return result;
    }

    // The driver reads each value where it lies in the caller's array.
    const uint32_t index = stages->count++;
    for (uint32_t i = 0; i < shader->constant_count; i++) {
        stages->entries[index][i] = (VkSpecializationMapEntry){
            .constantID = shader->constants[i].id,
            .offset = i * sizeof(CirGpuConstant) + offsetof(CirGpuConstant, natural),
            .size = sizeof(uint32_t),
        };
    }
    stages->constants[index] = (VkSpecializationInfo){
        .mapEntryCount = shader->constant_count,
        .pMapEntries = stages->entries[index],
        .dataSize = shader->constant_count * sizeof(CirGpuConstant),
        .pData = shader->constants,
    };
    stages->infos[index] = (VkPipelineShaderStageCreateInfo){
        CIR_VK_TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO),
        .stage = stage,
        .module = module,
        .pName = "main",
        .pSpecializationInfo = shader->constant_count > 0 ? &stages->constants[index] : NULL,
    };
    return VK_SUCCESS;
}

static void describe_vertices(const CirGpuPipelineObject *pipeline, const CirGpuPipelineDesc *desc,
                              VertexInput *input)
{
    uint32_t buffer_count = 0;
    for (uint32_t mask = pipeline->vertex_buffer_mask; mask != 0;) {
        const uint32_t index = cir_gpu_take_bit(&mask);
        input->buffers[buffer_count++] = (VkVertexInputBindingDescription){
            .binding = index,
            .inputRate = desc->per_instance[index] ? VK_VERTEX_INPUT_RATE_INSTANCE
                                                   : VK_VERTEX_INPUT_RATE_VERTEX,
        };
    }

    for (uint32_t i = 0; i < desc->attribute_count; i++) {
        const CirGpuAttribute *attribute = &desc->attributes[i];
        input->attributes[i] = (VkVertexInputAttributeDescription){
            .location = attribute->location,
            .binding = attribute->buffer,
            .format = vertex_formats[attribute->format],
            .offset = attribute->offset,
        };
    }

    input->info = (VkPipelineVertexInputStateCreateInfo){
        CIR_VK_TYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO),
        .vertexBindingDescriptionCount = buffer_count,
        .pVertexBindingDescriptions = input->buffers,
        .vertexAttributeDescriptionCount = desc->attribute_count,
        .pVertexAttributeDescriptions = input->attributes,
    };
}

static void describe_targets(const CirVulkan *vulkan, const CirGpuPipelineDesc *desc,
                             Targets *targets)
{
    for (uint32_t i = 0; i < desc->color_count; i++) {
        const CirGpuColorTarget *target = &desc->colors[i];
        const BlendFactors *factors = &blend_factors[target->blend];
        const uint32_t written = desc->fragment.code == NULL ? 0 : CIR_GPU_ALL_CHANNELS;

        targets->formats[i] = vulkan->formats[target->format];
        targets->blends[i] = (VkPipelineColorBlendAttachmentState){
            .blendEnable = target->blend != CIR_GPU_BLEND_NONE,
            .srcColorBlendFactor = factors->source_color,
            .dstColorBlendFactor = factors->target,
            .srcAlphaBlendFactor = factors->source_alpha,
            .dstAlphaBlendFactor = factors->target,
            .colorWriteMask = written & ~target->kept_channels,
        };
    }

    const VkFormat depth = vulkan->formats[desc->depth_format];
    targets->rendering = (VkPipelineRenderingCreateInfo){
        CIR_VK_TYPE(PIPELINE_RENDERING_CREATE_INFO),
        .colorAttachmentCount = desc->color_count,
        .pColorAttachmentFormats = targets->formats,
        .depthAttachmentFormat = depth,
        .stencilAttachmentFormat =
            desc->depth_format == CIR_PIXEL_D24S8 ? depth : VK_FORMAT_UNDEFINED,
    };
    targets->blending = (VkPipelineColorBlendStateCreateInfo){
        CIR_VK_TYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO),
        .attachmentCount = desc->color_count,
        .pAttachments = targets->blends,
    };
}

static void describe_raster(const CirGpuPipelineObject *pipeline, const CirGpuPipelineDesc *desc,
                            Raster *raster)
{
    raster->assembly = (VkPipelineInputAssemblyStateCreateInfo){
        CIR_VK_TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
        .topology = pipeline->patch_size > 0 ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST
                                             : topologies[desc->topology],
    };
    raster->origin = (VkPipelineTessellationDomainOriginStateCreateInfo){
        CIR_VK_TYPE(PIPELINE_TESSELLATION_DOMAIN_ORIGIN_STATE_CREATE_INFO),
        .domainOrigin = VK_TESSELLATION_DOMAIN_ORIGIN_LOWER_LEFT,
    };
    raster->patches = (VkPipelineTessellationStateCreateInfo){
        CIR_VK_TYPE(PIPELINE_TESSELLATION_STATE_CREATE_INFO),
        .pNext = &raster->origin,
        .patchControlPoints = pipeline->patch_size,
    };
    raster->rasterization = (VkPipelineRasterizationStateCreateInfo){
        CIR_VK_TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
        .depthClampEnable = desc->depth_clamp,
        .lineWidth = 1,
    };
    raster->samples = (VkPipelineMultisampleStateCreateInfo){
        CIR_VK_TYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
        .rasterizationSamples = (VkSampleCountFlagBits)pipeline->samples,
        .alphaToCoverageEnable = desc->alpha_to_coverage && pipeline->samples > 1,
    };
}

static VkStencilOpState describe_stencil(const CirGpuStencil *stencil, bool writes)
{
    static const VkStencilOp operations[] = {
        [CIR_GPU_STENCIL_KEEP] = VK_STENCIL_OP_KEEP,
        [CIR_GPU_STENCIL_ZERO] = VK_STENCIL_OP_ZERO,
        [CIR_GPU_STENCIL_REPLACE] = VK_STENCIL_OP_REPLACE,
        [CIR_GPU_STENCIL_INCREMENT] = VK_STENCIL_OP_INCREMENT_AND_CLAMP,
        [CIR_GPU_STENCIL_DECREMENT] = VK_STENCIL_OP_DECREMENT_AND_CLAMP,
        [CIR_GPU_STENCIL_INVERT] = VK_STENCIL_OP_INVERT,
        [CIR_GPU_STENCIL_INCREMENT_WRAP] = VK_STENCIL_OP_INCREMENT_AND_WRAP,
        [CIR_GPU_STENCIL_DECREMENT_WRAP] = VK_STENCIL_OP_DECREMENT_AND_WRAP,
    };

    const uint32_t write_mask = stencil->write_mask == 0 ? UINT8_MAX : stencil->write_mask;
    return (VkStencilOpState){
        .failOp = operations[stencil->fail],
        .passOp = operations[stencil->pass],
        .depthFailOp = operations[stencil->depth_fail],
        .compareOp = cir_vulkan_compare(stencil->test),
        .compareMask = stencil->read_mask == 0 ? UINT8_MAX : stencil->read_mask,
        .writeMask = writes ? write_mask : 0,
    };
}

static VkPipelineDepthStencilStateCreateInfo describe_depth(const CirGpuPipelineObject *pipeline,
                                                            const CirGpuPipelineDesc *desc)
{
    const VkStencilOpState stencil = describe_stencil(&desc->stencil, pipeline->writes_stencil);

    // Vulkan writes depth only while the test is on.
    const bool has_depth = desc->depth_format != CIR_PIXEL_NONE;
    return (VkPipelineDepthStencilStateCreateInfo){
        CIR_VK_TYPE(PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO),
        .depthTestEnable = has_depth && (desc->depth_test != CIR_COMPARE_NONE || desc->depth_write),
        .depthWriteEnable = has_depth && desc->depth_write,
        .depthCompareOp = cir_vulkan_compare(desc->depth_test),
        .stencilTestEnable = desc->stencil.test != CIR_COMPARE_NONE || pipeline->writes_stencil,
        .front = stencil,
        .back = stencil,
    };
}

static VkResult link_graphics(CirVulkan *vulkan, CirVulkanPipeline *pipeline,
                              const CirGpuPipelineDesc *desc, const Stages *stages)
{
    VertexInput vertices;
    Raster raster;
    Targets targets;
    describe_vertices(&pipeline->base, desc, &vertices);
    describe_raster(&pipeline->base, desc, &raster);
    describe_targets(vulkan, desc, &targets);

    const VkPipelineViewportStateCreateInfo viewport = {
        CIR_VK_TYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO),
        .viewportCount = 1,
        .scissorCount = 1,
    };
    const VkPipelineDepthStencilStateCreateInfo depth = describe_depth(&pipeline->base, desc);
    const VkPipelineDynamicStateCreateInfo dynamic = {
        CIR_VK_TYPE(PIPELINE_DYNAMIC_STATE_CREATE_INFO),
        .dynamicStateCount = CIR_COUNT(dynamic_states) - (desc->attribute_count == 0 ? 1 : 0),
        .pDynamicStates = dynamic_states,
    };

    const VkGraphicsPipelineCreateInfo info = {
        CIR_VK_TYPE(GRAPHICS_PIPELINE_CREATE_INFO),
        .pNext = &targets.rendering,
        .stageCount = stages->count,
        .pStages = stages->infos,
        .pVertexInputState = &vertices.info,
        .pInputAssemblyState = &raster.assembly,
        .pTessellationState = pipeline->base.patch_size > 0 ? &raster.patches : NULL,
        .pViewportState = &viewport,
        .pRasterizationState = &raster.rasterization,
        .pMultisampleState = &raster.samples,
        .pDepthStencilState = &depth,
        .pColorBlendState = &targets.blending,
        .pDynamicState = &dynamic,
        .layout = pipeline->layout,
    };
    return vulkan->api.CreateGraphicsPipelines(vulkan->device, vulkan->pipeline_cache, 1, &info,
                                               NULL, &pipeline->pipeline);
}

static VkResult build_graphics(CirVulkan *vulkan, CirVulkanPipeline *pipeline,
                               const CirGpuPipelineDesc *desc, Stages *stages)
{
    VkResult result = add_stage(vulkan, stages, &desc->vertex, VK_SHADER_STAGE_VERTEX_BIT);
    if (result == VK_SUCCESS && pipeline->base.patch_size > 0) {
        result = add_stage(vulkan, stages, &desc->tessellation_control,
                           VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT);
    }
    if (result == VK_SUCCESS && pipeline->base.patch_size > 0) {
        result = add_stage(vulkan, stages, &desc->tessellation_evaluation,
                           VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT);
    }
    if (result == VK_SUCCESS && desc->fragment.code != NULL) {
        result = add_stage(vulkan, stages, &desc->fragment, VK_SHADER_STAGE_FRAGMENT_BIT);
    }
    return result == VK_SUCCESS ? link_graphics(vulkan, pipeline, desc, stages) : result;
}

static VkResult build_compute(CirVulkan *vulkan, CirVulkanPipeline *pipeline,
                              const CirGpuPipelineDesc *desc, Stages *stages)
{
    const VkResult result = add_stage(vulkan, stages, &desc->compute, VK_SHADER_STAGE_COMPUTE_BIT);
    if (result != VK_SUCCESS) {
        return result;
    }

    const VkComputePipelineCreateInfo info = {
        CIR_VK_TYPE(COMPUTE_PIPELINE_CREATE_INFO),
        .stage = stages->infos[0],
        .layout = pipeline->layout,
    };
    return vulkan->api.CreateComputePipelines(vulkan->device, vulkan->pipeline_cache, 1, &info,
                                              NULL, &pipeline->pipeline);
}

bool cir_vulkan_create_pipeline(CirGpu *gpu, CirGpuPipelineObject *base,
                                const CirGpuPipelineDesc *desc, CirError *error)
{
    CirVulkan *vulkan = cir_vulkan_of(gpu);
    CirVulkanPipeline *pipeline = (CirVulkanPipeline *)base;
    if (!cir_vulkan_find_layout(vulkan, pipeline, error)) {
        return false;
    }

    Stages stages = {0};
    const VkResult result = base->is_compute ? build_compute(vulkan, pipeline, desc, &stages)
                                             : build_graphics(vulkan, pipeline, desc, &stages);
    for (uint32_t i = 0; i < stages.count; i++) {
        vulkan->api.DestroyShaderModule(vulkan->device, stages.infos[i].module, NULL);
    }

    char action[CIR_GPU_NAME_SIZE + 32];
    snprintf(action, sizeof action, "build the pipeline '%s'", base->object.name);
    if (!cir_vulkan_check(result, action, error)) {
        return false;
    }

    cir_vulkan_name(vulkan, VK_OBJECT_TYPE_PIPELINE, (uint64_t)pipeline->pipeline,
                    base->object.name);
    return true;
}
