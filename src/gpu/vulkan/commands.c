// Records bindings and draws.
#include "gpu/vulkan/vulkan.h"

enum {
    RECENT_TEXELS = 16 // How many of a list's latest texel views are looked through for reuse.
};

// Bindings

static VkPipelineBindPoint bind_point(const CirGpuPipelineObject *pipeline)
{
    return pipeline->is_compute ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS;
}

static VkDescriptorImageInfo describe_image(const CirGpuBinding *binding)
{
    const CirVulkanSampler *sampler = (CirVulkanSampler *)binding->sampler;
    const CirGpuState state =
        sampler == NULL ? CIR_GPU_STATE_STORAGE_COMPUTE : CIR_GPU_STATE_SAMPLED;
    return (VkDescriptorImageInfo){
        .sampler = sampler == NULL ? VK_NULL_HANDLE : sampler->sampler,
        .imageView = ((CirVulkanView *)binding->view)->view,
        .imageLayout = cir_vulkan_layout(binding->view->texture, state),
    };
}

static bool find_texels(CirGpuCommands *commands, const CirGpuBinding *binding, VkBufferView *view)
{
    CirVulkanRecording *recording = cir_vulkan_recording(commands);
    const uint32_t count = recording->texels.count;
    for (uint32_t i = count - CIR_MIN(count, RECENT_TEXELS); i < count; i++) {
        const CirGpuBinding *known = &recording->texels.items[i].binding;
        if (known->object == binding->object && known->offset == binding->offset &&
            known->size == binding->size && known->format == binding->format) {
            *view = recording->texels.items[i].view;
            return true;
        }
    }

    CirVulkanTexels *texels = CIR_ARRAY_PUSH(commands->gpu->heap, recording->texels);
    if (texels == NULL) {
        return cir_fail_memory(&commands->failure);
    }

    CirVulkan *vulkan = cir_vulkan_of(commands->gpu);
    const VkBufferViewCreateInfo info = {
        CIR_VK_TYPE(BUFFER_VIEW_CREATE_INFO),
        .buffer = cir_vulkan_buffer(binding->object),
        .format = vulkan->formats[binding->format],
        .offset = binding->offset,
        .range = binding->size,
    };
    const VkResult result = vulkan->api.CreateBufferView(vulkan->device, &info, NULL, view);
    if (!cir_vulkan_check(result, "bind a texel buffer", &commands->failure)) {
        return false;
    }
    cir_vulkan_name(vulkan, VK_OBJECT_TYPE_BUFFER_VIEW, (uint64_t)*view, binding->object->name);
    *texels = (CirVulkanTexels){*binding, *view};
    return true;
}

static bool push_slots(CirGpuCommands *commands, const CirGpuBound *bound, uint32_t mask)
{
    VkWriteDescriptorSet writes[CIR_GPU_MAX_SLOTS];
    VkDescriptorImageInfo images[CIR_GPU_MAX_SLOTS];
    VkDescriptorBufferInfo buffers[CIR_GPU_MAX_SLOTS];
    VkBufferView texels[CIR_GPU_MAX_SLOTS];
    uint32_t count = 0;

    for (; mask != 0; count++) {
        const uint32_t slot = cir_gpu_take_bit(&mask);
        const CirGpuBinding *binding = &bound->slots[slot];
        writes[count] = (VkWriteDescriptorSet){
            CIR_VK_TYPE(WRITE_DESCRIPTOR_SET),
            .dstBinding = slot,
            .descriptorCount = 1,
            .descriptorType = cir_vulkan_descriptor_type(bound->pipeline->slots[slot]),
        };

        if (binding->object->kind == CIR_GPU_KIND_TEXTURE) {
            images[count] = describe_image(binding);
            writes[count].pImageInfo = &images[count];
        } else if (binding->format != CIR_PIXEL_NONE) {
            if (!find_texels(commands, binding, &texels[count])) {
                return false;
            }
            writes[count].pTexelBufferView = &texels[count];
        } else {
            buffers[count] = (VkDescriptorBufferInfo){cir_vulkan_buffer(binding->object),
                                                      binding->offset, binding->size};
            writes[count].pBufferInfo = &buffers[count];
        }
    }

    VkPipelineLayout layout = ((CirVulkanPipeline *)bound->pipeline)->layout;
    cir_vulkan_api(commands)->CmdPushDescriptorSetKHR(commands->native, bind_point(bound->pipeline),
                                                      layout, 0, count, writes);
    return true;
}

// One call for each run of neighbours.
static void bind_vertex_buffers(CirGpuCommands *commands, const CirGpuBound *bound, uint32_t mask)
{
    VkBuffer buffers[CIR_GPU_MAX_VERTEX_BUFFERS];
    VkDeviceSize offsets[CIR_GPU_MAX_VERTEX_BUFFERS];
    VkDeviceSize strides[CIR_GPU_MAX_VERTEX_BUFFERS];
    uint32_t count = 0;

    while (mask != 0) {
        const uint32_t index = cir_gpu_take_bit(&mask);
        buffers[count] = cir_vulkan_buffer(bound->vertices[index].buffer);
        offsets[count] = bound->vertices[index].offset;
        strides[count] = bound->vertices[index].stride;
        count++;

        if ((mask >> (index + 1) & 1) == 0) {
            cir_vulkan_api(commands)->CmdBindVertexBuffers2(commands->native, index + 1 - count,
                                                            count, buffers, offsets, NULL, strides);
            count = 0;
        }
    }
}

static void set_raster(CirGpuCommands *commands, const CirGpuBound *bound, CirGpuChanges changes)
{
    static const VkCullModeFlags cull_modes[] = {
        [CIR_GPU_CULL_NONE] = VK_CULL_MODE_NONE,
        [CIR_GPU_CULL_BACK] = VK_CULL_MODE_BACK_BIT,
        [CIR_GPU_CULL_FRONT] = VK_CULL_MODE_FRONT_BIT,
    };

    const CirVulkanFunctions *api = cir_vulkan_api(commands);
    if (changes.cull) {
        api->CmdSetCullMode(commands->native, cull_modes[bound->cull]);
        api->CmdSetFrontFace(commands->native, bound->clockwise ? VK_FRONT_FACE_CLOCKWISE
                                                                : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    }
    if (changes.depth_bias) {
        const CirGpuDepthBias bias = bound->depth_bias;
        const float limit = cir_vulkan_of(commands->gpu)->features.depthBiasClamp ? bias.limit : 0;
        api->CmdSetDepthBiasEnable(commands->native, bias.constant != 0 || bias.slope != 0);
        api->CmdSetDepthBias(commands->native, bias.constant, limit, bias.slope);
    }
    if (changes.stencil_reference) {
        api->CmdSetStencilReference(commands->native, VK_STENCIL_FACE_FRONT_AND_BACK,
                                    bound->stencil_reference);
    }
}

bool cir_vulkan_bind(CirGpuCommands *commands, const CirGpuBound *bound, CirGpuChanges changes)
{
    const CirVulkanFunctions *api = cir_vulkan_api(commands);
    if (changes.pipeline) {
        api->CmdBindPipeline(commands->native, bind_point(bound->pipeline),
                             ((CirVulkanPipeline *)bound->pipeline)->pipeline);
    }
    if (changes.slot_mask != 0 && !push_slots(commands, bound, changes.slot_mask)) {
        return false;
    }
    bind_vertex_buffers(commands, bound, changes.vertex_buffer_mask);

    if (changes.indices) {
        const CirGpuStream *indices = &bound->indices;
        api->CmdBindIndexBuffer(commands->native, cir_vulkan_buffer(indices->buffer),
                                indices->offset,
                                indices->stride == 2 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
    }
    set_raster(commands, bound, changes);
    return true;
}

// Draws

void cir_vulkan_draw(CirGpuCommands *commands, const CirGpuDraw *draw, bool is_indexed)
{
    if (is_indexed) {
        cir_vulkan_api(commands)->CmdDrawIndexed(commands->native, draw->count,
                                                 draw->instance_count, draw->first,
                                                 draw->base_vertex, draw->first_instance);
    } else {
        cir_vulkan_api(commands)->CmdDraw(commands->native, draw->count, draw->instance_count,
                                          draw->first, draw->first_instance);
    }
}

void cir_vulkan_dispatch(CirGpuCommands *commands, uint32_t x, uint32_t y, uint32_t z)
{
    cir_vulkan_api(commands)->CmdDispatch(commands->native, x, y, z);
}
