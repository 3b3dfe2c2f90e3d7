// gpu/backend.h: what a back end is given, and what it must do. Private to gpu/.
//
// The front end owns handles, lifetimes, checks and the filtering of redundant state, so a back end
// sees only live objects and commands that make sense. A back end extends the device and each kind
// of object with a struct of its own that starts with the one here.
#pragma once

#include "gpu/gpu.h"

typedef enum CirGpuKind {
    CIR_GPU_KIND_TEXTURE,
    CIR_GPU_KIND_SAMPLER,
    CIR_GPU_KIND_BUFFER,
    CIR_GPU_KIND_PIPELINE,
    CIR_GPU_KIND_COUNT,
} CirGpuKind;

typedef struct CirGpuObject {
    CirGpuKind kind;
    char name[CIR_GPU_NAME_SIZE];
    uint64_t last_frame; // Once retired: the last frame that may use it.
    struct CirGpuObject *next_retired;
} CirGpuObject;

typedef struct CirGpuTextureObject {
    CirGpuObject object;
    CirTextureShape shape;
    CirPixelFormat format;
    uint32_t width;
    uint32_t height;
    uint32_t layer_count;
    uint32_t mip_count;
    uint32_t usage;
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
} CirGpuPipelineObject;

// A CirGpuBarrier whose resource has been looked up.
typedef struct CirGpuTransition {
    CirGpuObject *object;
    CirGpuState before;
    CirGpuState after;
    bool discard;
} CirGpuTransition;

// A CirGpuPassDesc whose targets have been looked up, and whose area is filled in.
typedef struct CirGpuPass {
    const CirGpuPassDesc *desc;
    CirGpuTextureObject *colors[CIR_GPU_MAX_COLOR_TARGETS];
    CirGpuTextureObject *depth;
    CirGpuArea area;
} CirGpuPass;

typedef struct CirGpuBinding {
    CirGpuObject *object;
    CirGpuObject *sampler; // NULL for a buffer or a storage image.
    size_t offset;
    size_t size;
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
} CirGpuBound;

// The parts of CirGpuBound that the back end has yet to see.
typedef struct CirGpuChanges {
    uint32_t slot_mask;
    uint32_t vertex_buffer_mask;
    bool pipeline;
    bool indices;
    bool cull;
} CirGpuChanges;

enum {
    CIR_GPU_MAX_TRANSITIONS = 32, // In one call to a back end.
    CIR_GPU_UNTIMED = CIR_GPU_MAX_SCOPES,
};

typedef struct CirGpuBackend {
    size_t device_size;
    size_t object_sizes[CIR_GPU_KIND_COUNT];

    // `open` fills gpu->info and gpu->format_usages. `close` is called even if it fails.
    bool (*open)(CirGpu *gpu, const CirGpuDesc *desc, CirError *error);
    void (*close)(CirGpu *gpu);
    bool (*save_pipeline_cache)(CirGpu *gpu, CirError *error);
    void (*measure_memory)(const CirGpu *gpu, CirGpuStats *stats);

    // Likewise, `destroy` is called for an object that was not fully made.
    bool (*create_texture)(CirGpu *gpu, CirGpuTextureObject *texture, const void *data,
                           CirError *error);
    bool (*create_sampler)(CirGpu *gpu, CirGpuObject *sampler, const CirSamplerDesc *desc,
                           CirError *error);
    bool (*create_buffer)(CirGpu *gpu, CirGpuBufferObject *buffer, const void *data,
                          CirError *error);
    bool (*create_pipeline)(CirGpu *gpu, CirGpuPipelineObject *pipeline,
                            const CirGpuPipelineDesc *desc, CirError *error);
    void (*destroy)(CirGpu *gpu, CirGpuObject *object);

    // Frames take turns in CIR_GPU_FRAMES_IN_FLIGHT lanes; cir_gpu_lane gives the present one.
    bool (*wait_for_lane)(CirGpu *gpu, CirError *error);
    bool (*wait_idle)(CirGpu *gpu, CirError *error);
    void (*read_timings)(CirGpu *gpu, uint32_t lane, CirGpuTiming *timings, uint32_t count);

    // Gives the window's next image, or NULL if there is none now. A back end that cannot present
    // leaves this out.
    bool (*acquire)(CirGpu *gpu, CirWindowSize size, CirGpuTextureObject **image, CirError *error);
    bool (*begin)(CirGpuCommands *commands, CirError *error);
    bool (*submit)(CirGpuCommands *commands, CirError *error); // And presents what was acquired.

    void (*barriers)(CirGpuCommands *commands, const CirGpuTransition *transitions, uint32_t count);
    void (*clear)(CirGpuCommands *commands, CirGpuObject *object, CirVec4 value);
    void (*begin_pass)(CirGpuCommands *commands, const CirGpuPass *pass);
    void (*end_pass)(CirGpuCommands *commands);
    void (*bind)(CirGpuCommands *commands, const CirGpuBound *bound, CirGpuChanges changes);
    void (*draw)(CirGpuCommands *commands, const CirGpuDraw *draw, bool is_indexed);
    void (*dispatch)(CirGpuCommands *commands, uint32_t x, uint32_t y, uint32_t z);
    void (*begin_scope)(CirGpuCommands *commands, const char *name, uint32_t timing);
    void (*end_scope)(CirGpuCommands *commands, uint32_t timing);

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
