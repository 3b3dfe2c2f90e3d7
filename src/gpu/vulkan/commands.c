// Records clears, passes, bindings and draws.
#include "gpu/vulkan/vulkan.h"

static const CirVulkanFunctions *api_of(CirGpuCommands *commands)
{
    return &cir_vulkan_of(commands->gpu)->api;
}

static VkBuffer buffer_of(const void *buffer)
{
    return ((const CirVulkanBuffer *)buffer)->buffer;
}

// Clears and passes

static VkClearValue clear_value(const CirGpuTextureObject *texture, CirVec4 value)
{
    switch (cir_pixel_format_info(texture->format)->pixel_class) {
    case CIR_PIXEL_CLASS_DEPTH:
        return (VkClearValue){.depthStencil.depth = CIR_MIN(CIR_MAX(value.x, 0), 1)};
    case CIR_PIXEL_CLASS_INTEGER: {
        const double natural = CIR_MIN(CIR_MAX((double)value.x, 0), UINT32_MAX);
        return (VkClearValue){.color.uint32 = {(uint32_t)natural}};
    }
    default:
        return (VkClearValue){.color.float32 = {value.x, value.y, value.z, value.w}};
    }
}

void cir_vulkan_clear(CirGpuCommands *commands, CirGpuObject *object, CirVec4 value)
{
    const CirVulkanFunctions *api = api_of(commands);
    if (object->kind == CIR_GPU_KIND_BUFFER) {
        api->CmdFillBuffer(commands->native, buffer_of(object), 0, VK_WHOLE_SIZE, 0);
        return;
    }

    const CirVulkanTexture *texture = (CirVulkanTexture *)object;
    const VkClearValue clear = clear_value(&texture->base, value);
    const VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkImageSubresourceRange whole = {texture->aspects, 0, texture->base.mip_count, 0,
                                           texture->base.layer_count};
    if (texture->aspects == VK_IMAGE_ASPECT_COLOR_BIT) {
        api->CmdClearColorImage(commands->native, texture->image, layout, &clear.color, 1, &whole);
    } else {
        api->CmdClearDepthStencilImage(commands->native, texture->image, layout,
                                       &clear.depthStencil, 1, &whole);
    }
}

static VkRenderingAttachmentInfo describe_attachment(const CirGpuTextureObject *texture,
                                                     const CirGpuAttachment *attachment,
                                                     CirGpuState state)
{
    static const VkAttachmentLoadOp loads[] = {
        [CIR_GPU_LOAD_KEEP] = VK_ATTACHMENT_LOAD_OP_LOAD,
        [CIR_GPU_LOAD_CLEAR] = VK_ATTACHMENT_LOAD_OP_CLEAR,
        [CIR_GPU_LOAD_DONT_CARE] = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
    };
    return (VkRenderingAttachmentInfo){
        CIR_VK_TYPE(RENDERING_ATTACHMENT_INFO),
        .imageView = ((const CirVulkanTexture *)texture)->view,
        .imageLayout = cir_vulkan_use(state).layout,
        .loadOp = loads[attachment->load],
        .storeOp = attachment->store == CIR_GPU_STORE_KEEP ? VK_ATTACHMENT_STORE_OP_STORE
                                                           : VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .clearValue = clear_value(texture, attachment->clear),
    };
}

void cir_vulkan_begin_pass(CirGpuCommands *commands, const CirGpuPass *pass)
{
    const CirGpuPassDesc *desc = pass->desc;
    const CirGpuArea area = pass->area;
    VkRenderingAttachmentInfo colors[CIR_GPU_MAX_COLOR_TARGETS];
    VkRenderingAttachmentInfo depth;
    VkRenderingInfo info = {
        CIR_VK_TYPE(RENDERING_INFO),
        .renderArea = {{(int32_t)area.x, (int32_t)area.y}, {area.width, area.height}},
        .layerCount = 1,
        .colorAttachmentCount = desc->color_count,
        .pColorAttachments = colors,
    };

    for (uint32_t i = 0; i < desc->color_count; i++) {
        colors[i] =
            describe_attachment(pass->colors[i], &desc->colors[i], CIR_GPU_STATE_COLOR_TARGET);
    }
    if (pass->depth != NULL) {
        depth = describe_attachment(pass->depth, &desc->depth, CIR_GPU_STATE_DEPTH_TARGET);
        info.pDepthAttachment = &depth;
        info.pStencilAttachment = pass->depth->format == CIR_PIXEL_D24S8 ? &depth : NULL;
    }

    // A negative height turns Vulkan's clip space over, so that Y points up.
    const VkViewport viewport = {
        .x = (float)area.x,
        .y = (float)(area.y + area.height),
        .width = (float)area.width,
        .height = -(float)area.height,
        .maxDepth = 1,
    };
    const CirVulkanFunctions *api = api_of(commands);
    api->CmdBeginRendering(commands->native, &info);
    api->CmdSetViewport(commands->native, 0, 1, &viewport);
    api->CmdSetScissor(commands->native, 0, 1, &info.renderArea);
}

void cir_vulkan_end_pass(CirGpuCommands *commands)
{
    api_of(commands)->CmdEndRendering(commands->native);
}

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
        .imageView = ((CirVulkanTexture *)binding->object)->view,
        .imageLayout = cir_vulkan_use(state).layout,
    };
}

static void push_slots(CirGpuCommands *commands, const CirGpuBound *bound, uint32_t mask)
{
    VkWriteDescriptorSet writes[CIR_GPU_MAX_SLOTS];
    VkDescriptorImageInfo images[CIR_GPU_MAX_SLOTS];
    VkDescriptorBufferInfo buffers[CIR_GPU_MAX_SLOTS];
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
        } else {
            buffers[count] = (VkDescriptorBufferInfo){buffer_of(binding->object), binding->offset,
                                                      binding->size};
            writes[count].pBufferInfo = &buffers[count];
        }
    }

    VkPipelineLayout layout = ((CirVulkanPipeline *)bound->pipeline)->layout;
    api_of(commands)->CmdPushDescriptorSetKHR(commands->native, bind_point(bound->pipeline), layout,
                                              0, count, writes);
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
        buffers[count] = buffer_of(bound->vertices[index].buffer);
        offsets[count] = bound->vertices[index].offset;
        strides[count] = bound->vertices[index].stride;
        count++;

        if ((mask >> (index + 1) & 1) == 0) {
            api_of(commands)->CmdBindVertexBuffers2(commands->native, index + 1 - count, count,
                                                    buffers, offsets, NULL, strides);
            count = 0;
        }
    }
}

void cir_vulkan_bind(CirGpuCommands *commands, const CirGpuBound *bound, CirGpuChanges changes)
{
    static const VkCullModeFlags cull_modes[] = {
        [CIR_GPU_CULL_NONE] = VK_CULL_MODE_NONE,
        [CIR_GPU_CULL_BACK] = VK_CULL_MODE_BACK_BIT,
        [CIR_GPU_CULL_FRONT] = VK_CULL_MODE_FRONT_BIT,
    };

    const CirVulkanFunctions *api = api_of(commands);
    if (changes.pipeline) {
        api->CmdBindPipeline(commands->native, bind_point(bound->pipeline),
                             ((CirVulkanPipeline *)bound->pipeline)->pipeline);
    }
    if (changes.slot_mask != 0) {
        push_slots(commands, bound, changes.slot_mask);
    }
    bind_vertex_buffers(commands, bound, changes.vertex_buffer_mask);

    if (changes.indices) {
        const CirGpuStream *indices = &bound->indices;
        api->CmdBindIndexBuffer(commands->native, buffer_of(indices->buffer), indices->offset,
                                indices->stride == 2 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
    }
    if (changes.cull) {
        api->CmdSetCullMode(commands->native, cull_modes[bound->cull]);
        api->CmdSetFrontFace(commands->native, bound->clockwise ? VK_FRONT_FACE_CLOCKWISE
                                                                : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    }
}

// Draws

void cir_vulkan_draw(CirGpuCommands *commands, const CirGpuDraw *draw, bool is_indexed)
{
    if (is_indexed) {
        api_of(commands)->CmdDrawIndexed(commands->native, draw->count, draw->instance_count,
                                         draw->first, draw->base_vertex, draw->first_instance);
    } else {
        api_of(commands)->CmdDraw(commands->native, draw->count, draw->instance_count, draw->first,
                                  draw->first_instance);
    }
}

void cir_vulkan_dispatch(CirGpuCommands *commands, uint32_t x, uint32_t y, uint32_t z)
{
    api_of(commands)->CmdDispatch(commands->native, x, y, z);
}
