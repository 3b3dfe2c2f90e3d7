// gpu/backend.h: what a back end is given, and what it must do. Private to gpu/.
//
// The front end owns handles, lifetimes, checks and the filtering of redundant state, so a back end
// sees only live objects and commands that make sense. A back end extends the device, a list of
// commands and each kind of object with a struct of its own that starts with the one here.
#pragma once

#include "gpu/gpu.h"

typedef enum CirGpuKind {
    CIR_GPU_KIND_TEXTURE,
    CIR_GPU_KIND_SAMPLER,
    CIR_GPU_KIND_BUFFER,
    CIR_GPU_KIND_PIPELINE,
    CIR_GPU_KIND_HEAP,
    CIR_GPU_KIND_VIEW, // Has no handle: its texture owns it.
    CIR_GPU_KIND_COUNT,
} CirGpuKind;

typedef struct CirGpuObject {
    CirGpuKind kind;
    char name[CIR_GPU_NAME_SIZE];
    uint64_t last_frame; // Once retired: the last frame that may use it.
    struct CirGpuObject *next_retired;
} CirGpuObject;

typedef struct CirGpuHeapObject {
    CirGpuObject object;
    CirGpuNeeds needs;
    _Atomic uint32_t texture_count;
} CirGpuHeapObject;

// How a shader or a pass sees part of a texture. A back end is given no part with a count of 0.
typedef struct CirGpuView {
    CirGpuObject object;
    struct CirGpuTextureObject *texture;
    CirGpuPart part;
    CirTextureShape shape;
    bool has_stencil; // Beside depth, as only a pass sees it.
    bool is_stencil;  // In place of depth, for a shader.
    struct CirGpuView *next;
} CirGpuView;

typedef struct CirGpuTextureObject {
    CirGpuObject object;
    CirTextureShape shape;
    CirPixelFormat format;
    uint32_t width;
    uint32_t height;
    uint32_t layer_count;
    uint32_t mip_count;
    uint32_t usage;
    uint32_t samples;
    CirGpuHeapObject *heap; // NULL: it has memory of its own.
    uint64_t heap_offset;
    CirGpuView *_Atomic views;
} CirGpuTextureObject;

typedef enum CirGpuMemory {
    CIR_GPU_MEMORY_DEVICE,
    CIR_GPU_MEMORY_TRANSIENT, // The CPU writes it, and shaders read it.
    CIR_GPU_MEMORY_STAGING,   // The CPU writes it, and the device copies from it.
    CIR_GPU_MEMORY_READBACK,  // The device copies to it, and the CPU reads it.
} CirGpuMemory;

typedef struct CirGpuBufferObject {
    CirGpuObject object;
    size_t size;
    uint32_t usage;
    CirGpuMemory memory;
    uint8_t *mapped; // The back end sets it, for every memory but the device's own.
} CirGpuBufferObject;

typedef struct CirGpuPipelineObject {
    CirGpuObject object;
    bool is_compute;
    CirGpuSlotKind slots[CIR_GPU_MAX_SLOTS];
    uint32_t slot_mask;
    uint64_t layout; // Equal for pipelines that can share what is bound to their slots.

    uint32_t vertex_buffer_mask;
    uint32_t instance_buffer_mask;
    uint32_t vertex_sizes[CIR_GPU_MAX_VERTEX_BUFFERS]; // Where the last attribute ends.
    CirGpuTopology topology;
    CirPixelFormat formats[CIR_GPU_MAX_COLOR_TARGETS + 1]; // Colours, then depth in the last.
    uint32_t samples;
    uint32_t patch_size; // 0: not tessellated.
    bool writes_depth;
    bool writes_stencil;
} CirGpuPipelineObject;

// A CirGpuBarrier whose resource has been looked up.
typedef struct CirGpuTransition {
    CirGpuObject *object;
    CirGpuState before;
    CirGpuState after;
    bool discard;
    CirGpuPart part;
} CirGpuTransition;

typedef struct CirGpuTarget {
    CirGpuView *view;
    CirGpuView *resolve; // May be NULL.
} CirGpuTarget;

// A CirGpuRegion or a CirGpuRange that has been looked up and filled in.
typedef struct CirGpuPlace {
    CirGpuObject *object;
    CirGpuPart part;
    CirGpuArea area;
    size_t offset;
    size_t size;
} CirGpuPlace;

// From a buffer to either kind of object, or from a texture to a texture.
typedef struct CirGpuCopy {
    CirGpuPlace source;
    CirGpuPlace target;
    bool is_blit;
    CirFilter filter;
} CirGpuCopy;

// A CirGpuPassDesc whose targets have been looked up, and whose area is filled in.
typedef struct CirGpuPass {
    const CirGpuPassDesc *desc;
    CirGpuTarget colors[CIR_GPU_MAX_COLOR_TARGETS];
    CirGpuTarget depth;
    CirGpuArea area;
} CirGpuPass;

typedef struct CirGpuBinding {
    CirGpuObject *object;
    CirGpuObject *sampler; // NULL for a buffer or a storage image.
    CirGpuView *view;      // Of a texture.
    size_t offset;
    size_t size;
    CirPixelFormat format; // Of a texel buffer.
} CirGpuBinding;

// A vertex buffer, or the index buffer.
typedef struct CirGpuStream {
    CirGpuBufferObject *buffer;
    size_t offset;
    uint32_t stride;
} CirGpuStream;

// What is bound. It is sent to the back end only when a draw or a dispatch needs it.
typedef struct CirGpuBound {
    CirGpuPipelineObject *pipeline;
    CirGpuBinding slots[CIR_GPU_MAX_SLOTS];
    CirGpuStream vertices[CIR_GPU_MAX_VERTEX_BUFFERS];
    CirGpuStream indices;
    CirGpuCull cull;
    bool clockwise;
    CirGpuDepthBias depth_bias;
    uint32_t stencil_reference;
} CirGpuBound;

// The parts of CirGpuBound that the back end has yet to see.
typedef struct CirGpuChanges {
    uint32_t slot_mask;
    uint32_t vertex_buffer_mask;
    bool pipeline;
    bool indices;
    bool cull;
    bool depth_bias;
    bool stencil_reference;
} CirGpuChanges;

enum {
    CIR_GPU_MAX_TRANSITIONS = 32, // In one call to a back end.
    // Two for each scope that is timed. A list also takes one to end a scope of an earlier list,
    // since it cannot know whether that is timed.
    CIR_GPU_MAX_TIMESTAMPS = 3 * CIR_GPU_MAX_SCOPES,
    CIR_GPU_UNTIMED = CIR_GPU_MAX_TIMESTAMPS,
};

// The scopes of one frame, with the timestamps that each lies between.
typedef struct CirGpuTimings {
    CirGpuTiming items[CIR_GPU_MAX_SCOPES];
    uint32_t starts[CIR_GPU_MAX_SCOPES];
    uint32_t ends[CIR_GPU_MAX_SCOPES]; // May be CIR_GPU_UNTIMED.
    uint32_t count;
    uint32_t timestamp_count;
} CirGpuTimings;

typedef struct CirGpuBackend {
    size_t device_size;
    size_t commands_size;
    size_t object_sizes[CIR_GPU_KIND_COUNT];

    // `open` fills gpu->info and gpu->format_usages. `close` is called even if it fails.
    bool (*open)(CirGpu *gpu, const CirGpuDesc *desc, CirError *error);
    void (*close)(CirGpu *gpu);
    bool (*save_pipeline_cache)(CirGpu *gpu, CirError *error);
    void (*measure_memory)(const CirGpu *gpu, CirGpuStats *stats);

    // Likewise, `destroy` is called for an object that was not fully made. One thread at a time
    // creates objects, while others may be recording.
    bool (*create_texture)(CirGpu *gpu, CirGpuTextureObject *texture, const void *data,
                           CirError *error);
    bool (*create_sampler)(CirGpu *gpu, CirGpuObject *sampler, const CirSamplerDesc *desc,
                           CirError *error);
    bool (*create_buffer)(CirGpu *gpu, CirGpuBufferObject *buffer, const void *data,
                          CirError *error);
    bool (*create_pipeline)(CirGpu *gpu, CirGpuPipelineObject *pipeline,
                            const CirGpuPipelineDesc *desc, CirError *error);
    bool (*create_heap)(CirGpu *gpu, CirGpuHeapObject *heap, CirError *error);
    bool (*create_view)(CirGpu *gpu, CirGpuView *view, CirError *error);
    CirGpuNeeds (*texture_needs)(CirGpu *gpu, const CirGpuTextureObject *texture);
    void (*destroy)(CirGpu *gpu, CirGpuObject *object);

    // Frames take turns in CIR_GPU_FRAMES_IN_FLIGHT lanes; cir_gpu_lane gives the present one.
    bool (*wait_for_lane)(CirGpu *gpu, CirError *error);
    bool (*wait_idle)(CirGpu *gpu, CirError *error);
    void (*read_timings)(CirGpu *gpu, uint32_t lane, CirGpuTimings *timings);

    // Gives the window's next image, or NULL if there is none now. A back end that cannot present
    // leaves this out.
    bool (*acquire)(CirGpu *gpu, CirWindowSize size, CirGpuTextureObject **image, CirError *error);
    bool (*begin)(CirGpuCommands *commands, CirError *error);
    bool (*submit)(CirGpu *gpu, CirError *error); // Every list. And presents what was acquired.
    void (*free_commands)(CirGpuCommands *commands);

    void (*barriers)(CirGpuCommands *commands, const CirGpuTransition *transitions, uint32_t count);
    void (*clear)(CirGpuCommands *commands, CirGpuObject *object, CirGpuPart part, CirVec4 value);
    void (*copy)(CirGpuCommands *commands, const CirGpuCopy *copy);
    void (*begin_pass)(CirGpuCommands *commands, const CirGpuPass *pass);
    void (*end_pass)(CirGpuCommands *commands);
    void (*set_viewport)(CirGpuCommands *commands, CirGpuArea area);
    void (*set_scissor)(CirGpuCommands *commands, CirGpuArea area);
    void (*clear_area)(CirGpuCommands *commands, const CirGpuAreaClear *clear);

    // If it fails, it says why in commands->failure, and nothing is drawn.
    bool (*bind)(CirGpuCommands *commands, const CirGpuBound *bound, CirGpuChanges changes);
    void (*draw)(CirGpuCommands *commands, const CirGpuDraw *draw, bool is_indexed);
    void (*dispatch)(CirGpuCommands *commands, uint32_t x, uint32_t y, uint32_t z);
    void (*begin_scope)(CirGpuCommands *commands, const char *name, uint32_t timestamp);
    void (*end_scope)(CirGpuCommands *commands, uint32_t timestamp);

    // These fill a readback buffer. Once the device is idle, `finish_read` lets the CPU see it, and
    // makes texels of `format` what cir_gpu_read_texture promises.
    void (*read_texture)(CirGpuCommands *commands, CirGpuTextureObject *texture, uint32_t mip,
                         uint32_t layer, CirGpuBufferObject *target);
    void (*read_buffer)(CirGpuCommands *commands, CirGpuBufferObject *buffer, size_t offset,
                        CirGpuBufferObject *target);
    bool (*finish_read)(CirGpu *gpu, CirGpuBufferObject *target, CirPixelFormat format,
                        CirError *error);
} CirGpuBackend;

extern const CirGpuBackend cir_gpu_vulkan_backend;
extern const CirGpuBackend cir_gpu_null_backend;

static inline CirGpuPart cir_gpu_whole(const CirGpuTextureObject *texture)
{
    return (CirGpuPart){0, texture->mip_count, 0, texture->layer_count};
}

// Clears the lowest bit that is set in `*mask`, and gives its number.
static inline uint32_t cir_gpu_take_bit(uint32_t *mask)
{
    const uint32_t bit = (uint32_t)__builtin_ctz(*mask);
    *mask &= *mask - 1;
    return bit;
}

static inline uint64_t cir_gpu_align(uint64_t offset, uint64_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}
