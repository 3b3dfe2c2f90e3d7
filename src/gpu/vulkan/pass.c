// Records passes, and the areas that are drawn to and cleared inside them.
#include "gpu/vulkan/vulkan.h"

// A NaN gives 0.
static double within(double value, double most)
{
    return value > 0 ? CIR_MIN(value, most) : 0;
}

VkClearValue cir_vulkan_clear_value(CirPixelFormat format, CirVec4 value)
{
    switch (cir_pixel_format_info(format)->pixel_class) {
    case CIR_PIXEL_CLASS_DEPTH:
        return (VkClearValue){
            .depthStencil = {(float)within(value.x, 1), (uint32_t)within(value.y, UINT8_MAX)}};
    case CIR_PIXEL_CLASS_INTEGER:
        return (VkClearValue){.color.uint32 = {(uint32_t)within(value.x, UINT32_MAX)}};
    default:
        return (VkClearValue){.color.float32 = {value.x, value.y, value.z, value.w}};
    }
}

static VkRect2D rectangle_of(CirGpuArea area)
{
    return (VkRect2D){{(int32_t)area.x, (int32_t)area.y}, {area.width, area.height}};
}

static VkRenderingAttachmentInfo describe_attachment(const CirGpuTarget *target,
                                                     const CirGpuAttachment *attachment,
                                                     CirGpuState state)
{
    static const VkAttachmentLoadOp loads[] = {
        [CIR_GPU_LOAD_KEEP] = VK_ATTACHMENT_LOAD_OP_LOAD,
        [CIR_GPU_LOAD_CLEAR] = VK_ATTACHMENT_LOAD_OP_CLEAR,
        [CIR_GPU_LOAD_DONT_CARE] = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
    };

    const CirGpuTextureObject *texture = target->view->texture;
    VkRenderingAttachmentInfo info = {
        CIR_VK_TYPE(RENDERING_ATTACHMENT_INFO),
        .imageView = ((const CirVulkanView *)target->view)->view,
        .imageLayout = cir_vulkan_layout(texture, state),
        .loadOp = loads[attachment->load],
        .storeOp = attachment->store == CIR_GPU_STORE_KEEP ? VK_ATTACHMENT_STORE_OP_STORE
                                                           : VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .clearValue = cir_vulkan_clear_value(texture->format, attachment->clear),
    };

    // The first sample is the one way of resolving depth and stencil that every device has.
    if (target->resolve != NULL) {
        const bool is_color = state == CIR_GPU_STATE_COLOR_TARGET;
        info.resolveMode = is_color ? VK_RESOLVE_MODE_AVERAGE_BIT : VK_RESOLVE_MODE_SAMPLE_ZERO_BIT;
        info.resolveImageView = ((const CirVulkanView *)target->resolve)->view;
        info.resolveImageLayout =
            cir_vulkan_use(is_color ? state : CIR_GPU_STATE_DEPTH_TARGET).layout;
    }
    return info;
}

void cir_vulkan_begin_pass(CirGpuCommands *commands, const CirGpuPass *pass)
{
    const CirGpuPassDesc *desc = pass->desc;
    VkRenderingAttachmentInfo colors[CIR_GPU_MAX_COLOR_TARGETS];
    VkRenderingAttachmentInfo depth;
    VkRenderingAttachmentInfo stencil;
    VkRenderingInfo info = {
        CIR_VK_TYPE(RENDERING_INFO),
        .renderArea = rectangle_of(pass->area),
        .layerCount = 1,
        .colorAttachmentCount = desc->color_count,
        .pColorAttachments = colors,
    };

    for (uint32_t i = 0; i < desc->color_count; i++) {
        colors[i] =
            describe_attachment(&pass->colors[i], &desc->colors[i], CIR_GPU_STATE_COLOR_TARGET);
    }
    if (pass->depth.view != NULL) {
        const CirGpuOpenPass *open = &commands->pass;
        const CirGpuState state =
            open->keeps_depth ? CIR_GPU_STATE_DEPTH_READ : CIR_GPU_STATE_DEPTH_TARGET;
        depth = describe_attachment(&pass->depth, &desc->depth, state);
        stencil = depth;

        // Any other way of storing counts as a write, which would race with sampling.
        depth.storeOp = open->keeps_depth ? VK_ATTACHMENT_STORE_OP_NONE : depth.storeOp;
        stencil.storeOp = open->keeps_stencil ? VK_ATTACHMENT_STORE_OP_NONE : stencil.storeOp;
        info.pDepthAttachment = &depth;
        info.pStencilAttachment = pass->depth.view->has_stencil ? &stencil : NULL;
    }

    cir_vulkan_api(commands)->CmdBeginRendering(commands->native, &info);
    cir_vulkan_set_viewport(commands, pass->area);
}

void cir_vulkan_end_pass(CirGpuCommands *commands)
{
    cir_vulkan_api(commands)->CmdEndRendering(commands->native);
}

void cir_vulkan_set_viewport(CirGpuCommands *commands, CirGpuArea area)
{
    // A negative height turns Vulkan's clip space over, so that Y points up.
    const VkViewport viewport = {
        .x = (float)area.x,
        .y = (float)(area.y + area.height),
        .width = (float)area.width,
        .height = -(float)area.height,
        .maxDepth = 1,
    };
    cir_vulkan_api(commands)->CmdSetViewport(commands->native, 0, 1, &viewport);
    cir_vulkan_set_scissor(commands, area);
}

void cir_vulkan_set_scissor(CirGpuCommands *commands, CirGpuArea area)
{
    const VkRect2D scissor = rectangle_of(area);
    cir_vulkan_api(commands)->CmdSetScissor(commands->native, 0, 1, &scissor);
}

void cir_vulkan_clear_area(CirGpuCommands *commands, const CirGpuAreaClear *clear)
{
    VkClearAttachment targets[CIR_GPU_MAX_COLOR_TARGETS + 1];
    uint32_t count = 0;
    for (uint32_t mask = clear->color_mask; mask != 0;) {
        const uint32_t index = cir_gpu_take_bit(&mask);
        const VkClearValue color =
            cir_vulkan_clear_value(commands->pass.formats[index], clear->color);
        targets[count++] = (VkClearAttachment){VK_IMAGE_ASPECT_COLOR_BIT, index, color};
    }
    if (clear->clears_depth || clear->clears_stencil) {
        targets[count++] = (VkClearAttachment){
            .aspectMask = (clear->clears_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : 0) |
                          (clear->clears_stencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0),
            .clearValue.depthStencil = {(float)within(clear->depth, 1), clear->stencil},
        };
    }

    const VkClearRect area = {rectangle_of(clear->area), .layerCount = 1};
    cir_vulkan_api(commands)->CmdClearAttachments(commands->native, count, targets, 1, &area);
}
