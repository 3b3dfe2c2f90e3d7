// A back end that draws nothing. It follows the state of each resource, and can log its commands.
//
// Vulkan's synchronisation checks miss hazards on the targets of dynamic rendering, so this is
// where a missing barrier is caught.
#include "gpu/device.h"

typedef struct NullDevice {
    CirGpu gpu;
    CirBuffer *log;
    uint64_t used_bytes;
} NullDevice;

typedef struct Tracking {
    CirGpuState state;
    bool is_readable_anywhere; // A buffer that only the CPU has written.
    bool is_written;           // By a pass or a clear, since its last barrier.
    uint64_t size;
} Tracking;

typedef struct NullTexture {
    CirGpuTextureObject texture;
    Tracking tracking;
} NullTexture;

typedef struct NullBuffer {
    CirGpuBufferObject buffer;
    Tracking tracking;
} NullBuffer;

#define WRITE_LOG(commands, ...)                                                                   \
    do {                                                                                           \
        CirBuffer *log_text = ((NullDevice *)(commands)->gpu)->log;                                \
        if (log_text != NULL) {                                                                    \
            cir_buffer_format(log_text, __VA_ARGS__);                                              \
        }                                                                                          \
    } while (0)

static Tracking *tracking_of(CirGpuObject *object)
{
    return object->kind == CIR_GPU_KIND_TEXTURE ? &((NullTexture *)object)->tracking
                                                : &((NullBuffer *)object)->tracking;
}

// The device

// What a usual desktop GPU offers.
static uint32_t format_usage(const CirPixelFormatInfo *format)
{
    const uint32_t read = CIR_GPU_TEXTURE_SAMPLED | CIR_GPU_TEXTURE_FILTERED;
    const uint32_t drawn = CIR_GPU_TEXTURE_COLOR_TARGET | CIR_GPU_TEXTURE_BLENDED;

    switch (format->pixel_class) {
    case CIR_PIXEL_CLASS_COLOR:
        return read | drawn | (format->is_srgb ? 0 : CIR_GPU_TEXTURE_STORAGE);
    case CIR_PIXEL_CLASS_INTEGER:
        return CIR_GPU_TEXTURE_SAMPLED | CIR_GPU_TEXTURE_COLOR_TARGET | CIR_GPU_TEXTURE_STORAGE;
    case CIR_PIXEL_CLASS_DEPTH:
        return read | CIR_GPU_TEXTURE_DEPTH_TARGET;
    default:
        return read;
    }
}

static bool open_device(CirGpu *gpu, const CirGpuDesc *desc, CirError *error)
{
    (void)error;
    ((NullDevice *)gpu)->log = desc->log;
    gpu->info = (CirGpuInfo){
        .name = "null",
        .has_block_compression = true,
        .back_buffer_format = CIR_PIXEL_R8G8B8A8_SRGB,
        .max_texture_side = 16384,
        .max_cube_side = 16384,
        .max_texture_layers = 2048,
        .max_color_targets = CIR_GPU_MAX_COLOR_TARGETS,
        .max_anisotropy = 16,
        .max_uniform_range = 1 << 16,
        .max_storage_range = 1 << 27,
        .buffer_alignment = 256,
        .max_group_count = {65535, 65535, 65535},
        .max_group_size = {1024, 1024, 64},
        .max_group_invocations = 1024,
    };
    for (CirPixelFormat format = 0; format < CIR_PIXEL_FORMAT_COUNT; format++) {
        gpu->format_usages[format] = format_usage(cir_pixel_format_info(format));
    }
    return true;
}

static void measure_memory(const CirGpu *gpu, CirGpuStats *stats)
{
    stats->used_bytes = ((const NullDevice *)gpu)->used_bytes;
    stats->reserved_bytes = stats->used_bytes;
}

// Resources

static void start_tracking(CirGpu *gpu, CirGpuObject *object, Tracking tracking)
{
    *tracking_of(object) = tracking;
    ((NullDevice *)gpu)->used_bytes += tracking.size;
}

static bool create_texture(CirGpu *gpu, CirGpuTextureObject *texture, const void *data,
                           CirError *error)
{
    (void)error;
    const Tracking tracking = {
        .state = data == NULL ? CIR_GPU_STATE_NONE : CIR_GPU_STATE_SAMPLED,
        .size = cir_pixel_texture_size(texture->format, texture->width, texture->height,
                                       texture->layer_count, texture->mip_count),
    };
    start_tracking(gpu, &texture->object, tracking);
    return true;
}

static bool create_buffer(CirGpu *gpu, CirGpuBufferObject *buffer, const void *data,
                          CirError *error)
{
    const bool is_mapped = buffer->memory != CIR_GPU_MEMORY_DEVICE;
    const Tracking tracking = {
        .is_readable_anywhere = is_mapped || data != NULL,
        .size = buffer->size,
    };
    start_tracking(gpu, &buffer->object, tracking);

    buffer->mapped = is_mapped ? cir_heap_allocate(gpu->heap, buffer->size) : NULL;
    return !is_mapped || buffer->mapped != NULL || cir_fail_memory(error);
}

static void destroy(CirGpu *gpu, CirGpuObject *object)
{
    if (object->kind == CIR_GPU_KIND_TEXTURE || object->kind == CIR_GPU_KIND_BUFFER) {
        ((NullDevice *)gpu)->used_bytes -= tracking_of(object)->size;
    }
    if (object->kind == CIR_GPU_KIND_BUFFER) {
        cir_heap_free(gpu->heap, ((CirGpuBufferObject *)object)->mapped);
    }
}

// Commands

static void expect_state(CirGpuCommands *commands, CirGpuObject *object, CirGpuState needed)
{
    const Tracking *tracking = tracking_of(object);
    const bool is_sampling =
        needed == CIR_GPU_STATE_SAMPLED_GRAPHICS || needed == CIR_GPU_STATE_SAMPLED_COMPUTE;
    if (tracking->state == needed || tracking->is_readable_anywhere ||
        (is_sampling && tracking->state == CIR_GPU_STATE_SAMPLED)) {
        return;
    }
    cir_gpu_report(commands->gpu, "'%s' is used as '%s', but its last barrier left it as '%s'",
                   object->name, cir_gpu_state_name(needed), cir_gpu_state_name(tracking->state));
}

static void expect_writable(CirGpuCommands *commands, CirGpuObject *object, CirGpuState needed)
{
    Tracking *tracking = tracking_of(object);
    tracking->is_readable_anywhere = false;
    expect_state(commands, object, needed);

    if (tracking->is_written) {
        cir_gpu_report(commands->gpu, "'%s' is written twice with no barrier between",
                       object->name);
    }
    tracking->is_written = true;
}

static void barriers(CirGpuCommands *commands, const CirGpuTransition *transitions, uint32_t count)
{
    for (const CirGpuTransition *next = transitions; next < transitions + count; next++) {
        const char *name = next->object->name;
        const char *before = cir_gpu_state_name(next->before);
        WRITE_LOG(commands, "barrier %s: %s -> %s%s\n", name, before,
                  cir_gpu_state_name(next->after), next->discard ? ", discard" : "");

        Tracking *tracking = tracking_of(next->object);
        if (next->before != CIR_GPU_STATE_NONE && next->before != tracking->state &&
            !tracking->is_readable_anywhere) {
            cir_gpu_report(commands->gpu, "a barrier takes '%s' from '%s', but it is in '%s'", name,
                           before, cir_gpu_state_name(tracking->state));
        }
        *tracking = (Tracking){.state = next->after, .size = tracking->size};
    }
}

static void clear(CirGpuCommands *commands, CirGpuObject *object, CirVec4 value)
{
    (void)value;
    WRITE_LOG(commands, "clear %s\n", object->name);
    expect_writable(commands, object, CIR_GPU_STATE_COPY_TARGET);
}

static void attach(CirGpuCommands *commands, CirGpuTextureObject *texture,
                   const CirGpuAttachment *attachment, CirGpuState state, bool is_first)
{
    static const char *const loads[] = {"keep", "clear", "dont_care"};
    static const char *const stores[] = {"store", "discard"};

    WRITE_LOG(commands, "%s %s %s %s", is_first ? ":" : ",", texture->object.name,
              loads[attachment->load], stores[attachment->store]);
    expect_writable(commands, &texture->object, state);
}

static void begin_pass(CirGpuCommands *commands, const CirGpuPass *pass)
{
    const CirGpuPassDesc *desc = pass->desc;
    WRITE_LOG(commands, "pass %ux%u", pass->area.width, pass->area.height);
    if (pass->area.x != 0 || pass->area.y != 0) {
        WRITE_LOG(commands, " at %u,%u", pass->area.x, pass->area.y);
    }

    for (uint32_t i = 0; i < desc->color_count; i++) {
        attach(commands, pass->colors[i], &desc->colors[i], CIR_GPU_STATE_COLOR_TARGET, i == 0);
    }
    if (pass->depth != NULL) {
        attach(commands, pass->depth, &desc->depth, CIR_GPU_STATE_DEPTH_TARGET,
               desc->color_count == 0);
    }
    WRITE_LOG(commands, "\n");
}

static void end_pass(CirGpuCommands *commands)
{
    WRITE_LOG(commands, "end pass\n");
}

// Looks at everything that is bound, changed or not, since a barrier may have come between.
static void bind(CirGpuCommands *commands, const CirGpuBound *bound, CirGpuChanges changes)
{
    const CirGpuPipelineObject *pipeline = bound->pipeline;
    if (changes.pipeline) {
        WRITE_LOG(commands, "pipeline %s\n", pipeline->object.name);
    }

    const CirGpuState sampled =
        pipeline->is_compute ? CIR_GPU_STATE_SAMPLED_COMPUTE : CIR_GPU_STATE_SAMPLED_GRAPHICS;
    const CirGpuState stored =
        pipeline->is_compute ? CIR_GPU_STATE_STORAGE_COMPUTE : CIR_GPU_STATE_STORAGE_GRAPHICS;
    for (uint32_t mask = pipeline->slot_mask; mask != 0;) {
        const CirGpuBinding *binding = &bound->slots[cir_gpu_take_bit(&mask)];
        expect_state(commands, binding->object, binding->sampler != NULL ? sampled : stored);
    }
    for (uint32_t mask = pipeline->vertex_buffer_mask; mask != 0;) {
        expect_state(commands, &bound->vertices[cir_gpu_take_bit(&mask)].buffer->object, stored);
    }
}

static void record_draw(CirGpuCommands *commands, const CirGpuDraw *draw, bool is_indexed)
{
    WRITE_LOG(commands, "draw %u x %u\n", draw->count, draw->instance_count);
    if (is_indexed) {
        CirGpuObject *indices = &commands->bound.indices.buffer->object;
        expect_state(commands, indices, CIR_GPU_STATE_STORAGE_GRAPHICS);
    }
}

static void dispatch(CirGpuCommands *commands, uint32_t x, uint32_t y, uint32_t z)
{
    WRITE_LOG(commands, "dispatch %u %u %u\n", x, y, z);
}

// What is left has nothing to do without a device.

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

static void close_device(CirGpu *gpu)
{
}

static bool succeed(CirGpu *gpu, CirError *error)
{
    return true;
}

static bool begin_or_submit(CirGpuCommands *commands, CirError *error)
{
    return true;
}

static bool create_sampler(CirGpu *gpu, CirGpuObject *sampler, const CirSamplerDesc *desc,
                           CirError *error)
{
    return true;
}

static bool create_pipeline(CirGpu *gpu, CirGpuPipelineObject *pipeline,
                            const CirGpuPipelineDesc *desc, CirError *error)
{
    return true;
}

static void read_timings(CirGpu *gpu, uint32_t lane, CirGpuTiming *timings, uint32_t count)
{
}

static void begin_scope(CirGpuCommands *commands, const char *name, uint32_t timing)
{
}

static void end_scope(CirGpuCommands *commands, uint32_t timing)
{
}

static void read_texture(CirGpuCommands *commands, CirGpuTextureObject *texture, uint32_t mip,
                         uint32_t layer, CirGpuBufferObject *target)
{
}

static void read_buffer(CirGpuCommands *commands, CirGpuBufferObject *buffer, size_t offset,
                        CirGpuBufferObject *target)
{
}

static bool finish_read(CirGpu *gpu, CirGpuBufferObject *target, CirPixelFormat format,
                        CirError *error)
{
    return true;
}

// NOLINTEND(misc-unused-parameters)

const CirGpuBackend cir_gpu_null_backend = {
    .device_size = sizeof(NullDevice),
    .object_sizes =
        {
            [CIR_GPU_KIND_TEXTURE] = sizeof(NullTexture),
            [CIR_GPU_KIND_SAMPLER] = sizeof(CirGpuObject),
            [CIR_GPU_KIND_BUFFER] = sizeof(NullBuffer),
            [CIR_GPU_KIND_PIPELINE] = sizeof(CirGpuPipelineObject),
        },
    .open = open_device,
    .close = close_device,
    .save_pipeline_cache = succeed,
    .measure_memory = measure_memory,
    .create_texture = create_texture,
    .create_sampler = create_sampler,
    .create_buffer = create_buffer,
    .create_pipeline = create_pipeline,
    .destroy = destroy,
    .wait_for_lane = succeed,
    .wait_idle = succeed,
    .read_timings = read_timings,
    .begin = begin_or_submit,
    .submit = begin_or_submit,
    .barriers = barriers,
    .clear = clear,
    .begin_pass = begin_pass,
    .end_pass = end_pass,
    .bind = bind,
    .draw = record_draw,
    .dispatch = dispatch,
    .begin_scope = begin_scope,
    .end_scope = end_scope,
    .read_texture = read_texture,
    .read_buffer = read_buffer,
    .finish_read = finish_read,
};
