// Begins and ends passes, and narrows or clears the area that they draw to.
#include "gpu/device.h"

// One layer of one level, made to be in `state`. Also shrinks `bounds` to fit within it.
static CirGpuView *resolve_view(CirGpuCommands *commands, CirGpuRegion region, CirGpuState state,
                                CirGpuArea *bounds)
{
    CirGpu *gpu = commands->gpu;
    CirGpuTextureObject *texture =
        cir_gpu_resolve(gpu, CIR_GPU_KIND_TEXTURE, CIR_GPU_UNTYPED(region.texture));
    CirGpuView wanted = {.texture = texture, .part = {region.mip, 1, region.layer, 1}};
    if (texture == NULL || !cir_gpu_resolve_part(gpu, texture, &wanted.part)) {
        return NULL;
    }
    if (!cir_gpu_can_be_in(&texture->object, state)) {
        cir_gpu_report(gpu, "'%s' was not made to be a %s", texture->object.name,
                       cir_gpu_state_name(state));
        return NULL;
    }

    bounds->width = CIR_MIN(bounds->width, cir_mip_side(texture->width, region.mip));
    bounds->height = CIR_MIN(bounds->height, cir_mip_side(texture->height, region.mip));
    wanted.has_stencil = texture->format == CIR_PIXEL_D24S8;
    return cir_gpu_view(gpu, &wanted, &commands->failure);
}

static bool resolve_target(CirGpuCommands *commands, const CirGpuAttachment *attachment,
                           CirGpuState state, CirGpuTarget *target, CirGpuOpenPass *open)
{
    const CirGpuRegion drawn = {attachment->texture, attachment->mip, attachment->layer};
    target->view = resolve_view(commands, drawn, state, &open->area);
    if (target->view == NULL) {
        return false;
    }

    const CirGpuTextureObject *texture = target->view->texture;
    if (open->samples != 0 && open->samples != texture->samples) {
        return cir_gpu_misuse(commands->gpu, "'%s' has %u samples, but its pass has %u",
                              texture->object.name, texture->samples, open->samples);
    }
    open->samples = texture->samples;
    if (attachment->resolve.generation == 0) {
        return true;
    }

    const CirGpuRegion resolved = {attachment->resolve, attachment->resolve_mip,
                                   attachment->resolve_layer};
    target->resolve = resolve_view(commands, resolved, state, &open->area);
    if (target->resolve == NULL) {
        return false;
    }

    const CirGpuTextureObject *single = target->resolve->texture;
    if (texture->samples == 1 || single->samples > 1 || single->format != texture->format) {
        return cir_gpu_misuse(commands->gpu, "'%s' cannot be resolved into '%s'",
                              texture->object.name, single->object.name);
    }
    return true;
}

static bool resolve_depth(CirGpuCommands *commands, CirGpuPass *pass, CirGpuOpenPass *open)
{
    const CirGpuAttachment *depth = &pass->desc->depth;
    if (!resolve_target(commands, depth, CIR_GPU_STATE_DEPTH_TARGET, &pass->depth, open)) {
        return false;
    }

    const CirGpuTextureObject *texture = pass->depth.view->texture;
    if (depth->read_only && depth->load != CIR_GPU_LOAD_KEEP) {
        return cir_gpu_misuse(commands->gpu, "'%s' is read-only, so it must be kept",
                              texture->object.name);
    }

    open->formats[CIR_GPU_MAX_COLOR_TARGETS] = texture->format;
    open->keeps_depth = depth->read_only;
    open->keeps_stencil = depth->read_only && !depth->writes_stencil;
    return true;
}

static bool resolve_pass(CirGpuCommands *commands, CirGpuPass *pass, CirGpuOpenPass *open)
{
    CirGpu *gpu = commands->gpu;
    const CirGpuPassDesc *desc = pass->desc;
    const bool has_depth = desc->depth.texture.generation != 0;
    if (desc->color_count > gpu->info.max_color_targets || (desc->color_count == 0 && !has_depth)) {
        return cir_gpu_misuse(gpu, "a pass cannot have %u colour targets", desc->color_count);
    }

    for (uint32_t i = 0; i < desc->color_count; i++) {
        CirGpuTarget *target = &pass->colors[i];
        if (!resolve_target(commands, &desc->colors[i], CIR_GPU_STATE_COLOR_TARGET, target, open)) {
            return false;
        }
        open->formats[i] = target->view->texture->format;
    }
    if (has_depth && !resolve_depth(commands, pass, open)) {
        return false;
    }
    return cir_gpu_resolve_area(gpu, open->area, &pass->area);
}

void cir_gpu_begin_pass(CirGpuCommands *commands, const CirGpuPassDesc *desc)
{
    CirGpuPass pass = {.desc = desc, .area = desc->area};
    CirGpuOpenPass open = {
        .color_count = desc->color_count,
        .area = {.width = UINT32_MAX, .height = UINT32_MAX},
    };
    if (!cir_gpu_expect_pass(commands, false, "a pass") || !resolve_pass(commands, &pass, &open)) {
        return;
    }

    open.area = pass.area;
    commands->pass = open;
    commands->in_pass = true;
    commands->counts.passes++;
    commands->gpu->backend->begin_pass(commands, &pass);
}

void cir_gpu_end_pass(CirGpuCommands *commands)
{
    if (cir_gpu_expect_pass(commands, true, "the end of a pass")) {
        commands->in_pass = false;
        commands->gpu->backend->end_pass(commands);
    }
}

static bool resolve_inner_area(CirGpuCommands *commands, CirGpuArea *area, const char *call)
{
    return cir_gpu_expect_pass(commands, true, call) &&
           cir_gpu_resolve_area(commands->gpu, commands->pass.area, area);
}

void cir_gpu_set_viewport(CirGpuCommands *commands, CirGpuArea area)
{
    if (resolve_inner_area(commands, &area, "a viewport")) {
        commands->gpu->backend->set_viewport(commands, area);
    }
}

void cir_gpu_set_scissor(CirGpuCommands *commands, CirGpuArea area)
{
    if (resolve_inner_area(commands, &area, "a scissor")) {
        commands->gpu->backend->set_scissor(commands, area);
    }
}

void cir_gpu_clear_area(CirGpuCommands *commands, const CirGpuAreaClear *clear)
{
    CirGpuAreaClear full = *clear;
    if (!resolve_inner_area(commands, &full.area, "the clearing of an area")) {
        return;
    }

    const CirGpuOpenPass *pass = &commands->pass;
    const CirPixelFormat depth = pass->formats[CIR_GPU_MAX_COLOR_TARGETS];
    if (full.color_mask >> pass->color_count != 0 ||
        (full.clears_depth && (depth == CIR_PIXEL_NONE || pass->keeps_depth)) ||
        (full.clears_stencil && (depth != CIR_PIXEL_D24S8 || pass->keeps_stencil))) {
        cir_gpu_report(commands->gpu, "an area is cleared of a target that the pass cannot write");
        return;
    }
    if (full.color_mask != 0 || full.clears_depth || full.clears_stencil) {
        commands->gpu->backend->clear_area(commands, &full);
    }
}
