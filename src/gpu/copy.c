// Checks copies between buffers and textures.
#include "gpu/device.h"

enum {
    TEXEL_ALIGNMENT = 16 // A multiple of every format's size.
};

static const CirGpuTextureObject *texture_at(const CirGpuPlace *place)
{
    return (const CirGpuTextureObject *)place->object;
}

static CirPixelClass class_at(const CirGpuPlace *place)
{
    return cir_pixel_format_info(texture_at(place)->format)->pixel_class;
}

static bool resolve_range(CirGpu *gpu, CirGpuRange range, CirGpuPlace *place)
{
    CirGpuObject *buffer = (CirGpuObject *)cir_gpu_resolve_range(gpu, &range);
    *place = (CirGpuPlace){buffer, .offset = range.offset, .size = range.size};
    return buffer != NULL;
}

static bool resolve_region(CirGpu *gpu, CirGpuRegion region, CirGpuPlace *place)
{
    CirGpuTextureObject *texture =
        cir_gpu_resolve(gpu, CIR_GPU_KIND_TEXTURE, CIR_GPU_UNTYPED(region.texture));
    if (texture == NULL) {
        return false;
    }

    *place = (CirGpuPlace){&texture->object, {region.mip, 1, region.layer, 1}, region.area};
    if (class_at(place) == CIR_PIXEL_CLASS_COMPRESSED) {
        return cir_gpu_misuse(gpu, "'%s' cannot take part in a copy", texture->object.name);
    }
    if (!cir_gpu_resolve_part(gpu, texture, &place->part)) {
        return false;
    }

    const CirGpuArea level = {.width = cir_mip_side(texture->width, region.mip),
                              .height = cir_mip_side(texture->height, region.mip)};
    return cir_gpu_resolve_area(gpu, level, &place->area);
}

// `fault` says why the copy cannot be made. NULL: it can.
static void record(CirGpuCommands *commands, const CirGpuCopy *copy, const char *fault)
{
    if (fault != NULL) {
        cir_gpu_report(commands->gpu, "'%s' cannot be copied to '%s': %s",
                       copy->source.object->name, copy->target.object->name, fault);
    } else if (cir_gpu_expect_pass(commands, false, "a copy")) {
        commands->gpu->backend->copy(commands, copy);
    }
}

static const char *buffer_fault(const CirGpuCopy *copy)
{
    if (copy->source.object == copy->target.object) {
        return "they are the same buffer";
    }
    if (((const CirGpuBufferObject *)copy->target.object)->memory != CIR_GPU_MEMORY_DEVICE) {
        return "only the CPU writes transient memory";
    }
    return copy->source.size > copy->target.size ? "there is no room" : NULL;
}

void cir_gpu_copy_buffer(CirGpuCommands *commands, CirGpuRange source, CirGpuRange target)
{
    CirGpuCopy copy = {0};
    if (resolve_range(commands->gpu, source, &copy.source) &&
        resolve_range(commands->gpu, target, &copy.target)) {
        record(commands, &copy, buffer_fault(&copy));
    }
}

static const char *upload_fault(const CirGpuCopy *copy)
{
    const CirGpuTextureObject *texture = texture_at(&copy->target);
    if (texture->samples > 1 || class_at(&copy->target) == CIR_PIXEL_CLASS_DEPTH) {
        return "it is not a colour texture with one sample";
    }

    const CirGpuArea area = copy->target.area;
    const uint64_t size = cir_pixel_image_size(texture->format, area.width, area.height);
    const bool fits = copy->source.size >= size && copy->source.offset % TEXEL_ALIGNMENT == 0;
    return fits ? NULL : "the texels are too few, or misaligned";
}

void cir_gpu_copy_to_texture(CirGpuCommands *commands, CirGpuRange source, CirGpuRegion target)
{
    CirGpuCopy copy = {0};
    if (resolve_range(commands->gpu, source, &copy.source) &&
        resolve_region(commands->gpu, target, &copy.target)) {
        record(commands, &copy, upload_fault(&copy));
    }
}

static const char *texture_fault(const CirGpuCopy *copy)
{
    const CirGpuTextureObject *source = texture_at(&copy->source);
    const CirGpuTextureObject *target = texture_at(&copy->target);
    if (source->format != target->format || source->samples != target->samples) {
        return "their formats or samples differ";
    }

    const CirGpuArea from = copy->source.area;
    const CirGpuArea to = copy->target.area;
    return from.width == to.width && from.height == to.height ? NULL : "their sizes differ";
}

void cir_gpu_copy_texture(CirGpuCommands *commands, CirGpuRegion source, CirGpuRegion target)
{
    CirGpuCopy copy = {0};
    if (resolve_region(commands->gpu, source, &copy.source) &&
        resolve_region(commands->gpu, target, &copy.target)) {
        record(commands, &copy, texture_fault(&copy));
    }
}

static const char *blit_fault(const CirGpu *gpu, const CirGpuCopy *copy)
{
    const CirGpuTextureObject *source = texture_at(&copy->source);
    const CirGpuTextureObject *target = texture_at(&copy->target);
    if (source->samples > 1 || target->samples > 1) {
        return "one has several samples";
    }
    if (!cir_gpu_supports(gpu, source->format, CIR_GPU_TEXTURE_BLITTED) ||
        !cir_gpu_supports(gpu, target->format, CIR_GPU_TEXTURE_BLITTED)) {
        return "this device cannot blit their formats";
    }

    const bool are_colors = class_at(&copy->source) == CIR_PIXEL_CLASS_COLOR &&
                            class_at(&copy->target) == CIR_PIXEL_CLASS_COLOR;
    return are_colors || source->format == target->format ? NULL : "only colours are converted";
}

void cir_gpu_blit(CirGpuCommands *commands, CirGpuRegion source, CirGpuRegion target,
                  CirFilter filter)
{
    CirGpu *gpu = commands->gpu;
    CirGpuCopy copy = {.is_blit = true, .filter = filter};
    if (!resolve_region(gpu, source, &copy.source) || !resolve_region(gpu, target, &copy.target)) {
        return;
    }

    if (class_at(&copy.source) != CIR_PIXEL_CLASS_COLOR ||
        !cir_gpu_supports(gpu, texture_at(&copy.source)->format, CIR_GPU_TEXTURE_FILTERED)) {
        copy.filter = CIR_FILTER_NEAREST;
    }
    record(commands, &copy, blit_fault(gpu, &copy));
}
