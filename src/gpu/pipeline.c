// Checks the description of a pipeline, and keeps what draws are later checked against.
#include <string.h>

#include "base/name.h"
#include "gpu/device.h"

enum {
    SPIRV_MAGIC = 0x07230203,
    SPIRV_HEADER_SIZE = 20,
    MAX_ATTRIBUTE_OFFSET = 2047, // The least that Vulkan lets a device offer.
};

static const uint32_t attribute_sizes[] = {
    [CIR_GPU_FLOAT1] = 4,   [CIR_GPU_FLOAT2] = 8,    [CIR_GPU_FLOAT3] = 12,
    [CIR_GPU_FLOAT4] = 16,  [CIR_GPU_SNORM16X4] = 8, [CIR_GPU_UNORM16X4] = 8,
    [CIR_GPU_UINT16X4] = 8, [CIR_GPU_UNORM8X4] = 4,
};

static bool check_shader(const CirGpuShader *shader, const char *stage, const char *name,
                         CirError *error)
{
    const uint32_t *words = shader->code;
    if (words == NULL || (uintptr_t)words % 4 != 0 || shader->size % 4 != 0 ||
        shader->size < SPIRV_HEADER_SIZE || words[0] != SPIRV_MAGIC) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "the %s shader of '%s' is not SPIR-V",
                        stage, name);
    }
    if (shader->constant_count > CIR_GPU_MAX_CONSTANTS) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "the %s shader of '%s' has %u constants; it may have at most %d", stage,
                        name, shader->constant_count, CIR_GPU_MAX_CONSTANTS);
    }
    return true;
}

static bool take_shaders(CirGpuPipelineObject *pipeline, const CirGpuPipelineDesc *desc,
                         CirError *error)
{
    const char *name = pipeline->object.name;
    pipeline->is_compute = desc->compute.code != NULL;
    if (pipeline->is_compute) {
        return check_shader(&desc->compute, "compute", name, error);
    }
    if (desc->fragment.code != NULL && !check_shader(&desc->fragment, "fragment", name, error)) {
        return false;
    }
    return check_shader(&desc->vertex, "vertex", name, error);
}

static bool take_tessellation(const CirGpu *gpu, CirGpuPipelineObject *pipeline,
                              const CirGpuPipelineDesc *desc, CirError *error)
{
    const char *name = pipeline->object.name;
    if (desc->tessellation_control.code == NULL && desc->tessellation_evaluation.code == NULL) {
        return true;
    }
    if (!gpu->info.has_tessellation) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "'%s' is tessellated, which this device cannot do", name);
    }
    if (desc->patch_size > CIR_GPU_MAX_PATCH_SIZE) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "'%s' has patches of %u vertices; they may have at most %d", name,
                        desc->patch_size, CIR_GPU_MAX_PATCH_SIZE);
    }

    pipeline->patch_size = desc->patch_size == 0 ? 3 : desc->patch_size;
    return check_shader(&desc->tessellation_control, "tessellation control", name, error) &&
           check_shader(&desc->tessellation_evaluation, "tessellation evaluation", name, error);
}

static bool take_slots(CirGpuPipelineObject *pipeline, const CirGpuPipelineDesc *desc,
                       CirError *error)
{
    for (uint32_t slot = 0; slot < CIR_GPU_MAX_SLOTS; slot++) {
        if (desc->slots[slot] > CIR_GPU_SLOT_TEXEL_BUFFER) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "slot %u of '%s' is of no known kind", slot, pipeline->object.name);
        }
        if (desc->slots[slot] != CIR_GPU_SLOT_NONE) {
            pipeline->slot_mask |= 1U << slot;
        }
    }

    memcpy(pipeline->slots, desc->slots, sizeof pipeline->slots);
    const uint64_t slots_hash = cir_hash(pipeline->slots, sizeof pipeline->slots);
    const bool stages[] = {pipeline->is_compute, pipeline->patch_size > 0};
    pipeline->layout = cir_hash_more(slots_hash, stages, sizeof stages) | 1;
    return true;
}

static bool is_attribute(const CirGpuAttribute *attribute)
{
    return attribute->location < CIR_GPU_MAX_ATTRIBUTES &&
           attribute->format < CIR_COUNT(attribute_sizes) &&
           attribute->offset <= MAX_ATTRIBUTE_OFFSET &&
           attribute->buffer < CIR_GPU_MAX_VERTEX_BUFFERS;
}

static bool take_attributes(CirGpuPipelineObject *pipeline, const CirGpuPipelineDesc *desc,
                            CirError *error)
{
    const char *name = pipeline->object.name;
    if (desc->attribute_count > CIR_GPU_MAX_ATTRIBUTES) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "'%s' has %u vertex attributes; it may have at most %d", name,
                        desc->attribute_count, CIR_GPU_MAX_ATTRIBUTES);
    }

    uint32_t locations = 0;
    for (uint32_t i = 0; i < desc->attribute_count; i++) {
        const CirGpuAttribute *attribute = &desc->attributes[i];
        if (!is_attribute(attribute) || (locations >> attribute->location & 1) != 0) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "the attribute at location %u of '%s' is repeated or out of range",
                            attribute->location, name);
        }
        locations |= 1U << attribute->location;

        const uint32_t buffer = attribute->buffer;
        const uint32_t end = attribute->offset + attribute_sizes[attribute->format];
        pipeline->vertex_sizes[buffer] = CIR_MAX(pipeline->vertex_sizes[buffer], end);
        pipeline->vertex_buffer_mask |= 1U << buffer;
        pipeline->instance_buffer_mask |= (uint32_t)desc->per_instance[buffer] << buffer;
    }
    return true;
}

static bool check_target(const CirGpu *gpu, const char *name, CirPixelFormat format, uint32_t usage,
                         const char *verb, CirError *error)
{
    if (!cir_gpu_supports(gpu, format, usage)) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "'%s' cannot %s '%s' on this device; use another format", name, verb,
                        cir_pixel_format_info(format)->name);
    }
    return true;
}

static bool take_targets(const CirGpu *gpu, CirGpuPipelineObject *pipeline,
                         const CirGpuPipelineDesc *desc, CirError *error)
{
    const char *name = pipeline->object.name;
    if (desc->color_count > gpu->info.max_color_targets) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "'%s' draws to %u colour targets; this device allows %u", name,
                        desc->color_count, gpu->info.max_color_targets);
    }

    for (uint32_t i = 0; i < desc->color_count; i++) {
        const CirGpuColorTarget *target = &desc->colors[i];
        if (target->blend > CIR_GPU_BLEND_MULTIPLY) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "'%s' has no known blend", name);
        }

        const bool blends = target->blend != CIR_GPU_BLEND_NONE;
        const uint32_t usage = blends ? CIR_GPU_TEXTURE_BLENDED : CIR_GPU_TEXTURE_COLOR_TARGET;
        const char *verb = blends ? "blend into" : "draw colour to";
        if (!check_target(gpu, name, target->format, usage, verb, error)) {
            return false;
        }
        pipeline->formats[i] = target->format;
    }

    pipeline->formats[CIR_GPU_MAX_COLOR_TARGETS] = desc->depth_format;
    return desc->depth_format == CIR_PIXEL_NONE ||
           check_target(gpu, name, desc->depth_format, CIR_GPU_TEXTURE_DEPTH_TARGET,
                        "draw depth to", error);
}

static bool take_stencil(CirGpuPipelineObject *pipeline, const CirGpuPipelineDesc *desc,
                         CirError *error)
{
    const CirGpuStencil *stencil = &desc->stencil;
    const CirGpuStencilOp highest =
        CIR_MAX(stencil->pass, CIR_MAX(stencil->fail, stencil->depth_fail));
    if (stencil->test > CIR_COMPARE_NEVER || highest > CIR_GPU_STENCIL_DECREMENT_WRAP) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "the stencil of '%s' is out of range",
                        pipeline->object.name);
    }

    pipeline->writes_stencil = highest != CIR_GPU_STENCIL_KEEP;
    const bool uses_stencil = pipeline->writes_stencil || stencil->test != CIR_COMPARE_NONE;
    if (uses_stencil && desc->depth_format != CIR_PIXEL_D24S8) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "'%s' uses the stencil, so its depth target must be 'D24S8'",
                        pipeline->object.name);
    }
    return true;
}

static bool take_raster(const CirGpu *gpu, CirGpuPipelineObject *pipeline,
                        const CirGpuPipelineDesc *desc, CirError *error)
{
    const char *name = pipeline->object.name;
    pipeline->writes_depth = desc->depth_write;
    pipeline->samples = CIR_MAX(desc->samples, 1);
    if (cir_gpu_sample_count(gpu, pipeline->samples) != pipeline->samples) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "'%s' cannot draw %u samples on this device; use %u", name, desc->samples,
                        cir_gpu_sample_count(gpu, desc->samples));
    }
    if (desc->depth_clamp && !gpu->info.has_depth_clamp) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "'%s' clamps depth, which this device cannot do", name);
    }
    return take_stencil(pipeline, desc, error);
}

static bool take_description(const CirGpu *gpu, CirGpuPipelineObject *pipeline,
                             const CirGpuPipelineDesc *desc, CirError *error)
{
    if (!take_shaders(pipeline, desc, error) || !take_tessellation(gpu, pipeline, desc, error) ||
        !take_slots(pipeline, desc, error)) {
        return false;
    }
    if (pipeline->is_compute) {
        return true;
    }
    if (desc->topology > CIR_GPU_POINTS || desc->depth_test > CIR_COMPARE_NEVER) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "the topology or the depth test of '%s' is out of range",
                        pipeline->object.name);
    }

    pipeline->topology = desc->topology;
    return take_attributes(pipeline, desc, error) && take_targets(gpu, pipeline, desc, error) &&
           take_raster(gpu, pipeline, desc, error);
}

static bool build(CirGpu *gpu, CirGpuPipelineObject *pipeline, const CirGpuPipelineDesc *desc,
                  CirError *error)
{
    cir_mutex_lock(&gpu->lock);
    const bool is_built = gpu->backend->create_pipeline(gpu, pipeline, desc, error);
    gpu->pipelines_created += is_built;
    cir_mutex_unlock(&gpu->lock);
    return is_built;
}

CirGpuPipeline cir_gpu_create_pipeline(CirGpu *gpu, const CirGpuPipelineDesc *desc, CirError *error)
{
    CirGpuHandle handle;
    CirGpuPipelineObject *pipeline =
        cir_gpu_new_object(gpu, CIR_GPU_KIND_PIPELINE, desc->name, &handle, error);
    if (pipeline == NULL) {
        return (CirGpuPipeline){0};
    }

    if (!take_description(gpu, pipeline, desc, error) || !build(gpu, pipeline, desc, error)) {
        cir_gpu_retire(gpu, CIR_GPU_KIND_PIPELINE, handle);
        return (CirGpuPipeline){0};
    }
    return (CirGpuPipeline){handle.index, handle.generation};
}

void cir_gpu_destroy_pipeline(CirGpu *gpu, CirGpuPipeline pipeline)
{
    cir_gpu_retire(gpu, CIR_GPU_KIND_PIPELINE, CIR_GPU_UNTYPED(pipeline));
}
