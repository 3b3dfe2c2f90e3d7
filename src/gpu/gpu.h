// gpu/gpu.h: a small device interface, with Vulkan 1.3 or nothing at all behind it.
//
//     CirGpu *gpu = cir_gpu_create(heap, &(CirGpuDesc){.window = window}, &error);
//     CirGpuFrame frame;
//     if (cir_gpu_begin_frame(gpu, &frame, &error) && frame.commands != NULL) {
//         ... record: see commands.h ...
//         cir_gpu_end_frame(gpu, &error);
//     }
//
// Clip space has Y up and depth from 0 to 1. Counter-clockwise triangles face front. (0, 0) is the
// top left of a texture and of gl_FragCoord.
//
// What content can cause is an error value: a size, a format, running out of memory, a lost device.
// Misuse, such as a stale handle or a draw outside a pass, is logged, counted as a validation error
// and skipped.
//
// Threads: inside a frame, each list of commands may be recorded by a thread of its own, and any
// thread may take transient memory or create objects. All else is for one thread at a time.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "gpu/commands.h"
#include "gpu/pipeline.h"
#include "gpu/resources.h"
#include "platform/window.h"

enum {
    CIR_GPU_FRAMES_IN_FLIGHT = 2,
    CIR_GPU_MAX_SCOPES = 256, // Scopes past this many in a frame are not timed.
    CIR_GPU_MAX_LISTS = 64,   // Of commands, in a frame.
};

typedef enum CirGpuBackendKind {
    CIR_GPU_VULKAN,
    // Draws nothing and reads back zeros. It follows the state of every resource, so a barrier that
    // is missing or starts from the wrong state is a validation error.
    CIR_GPU_NULL,
} CirGpuBackendKind;

typedef struct CirGpuDesc {
    CirGpuBackendKind backend;
    CirWindow *window; // Must outlive the device. NULL: draw off screen.
    uint32_t width;    // Of the off-screen back buffer. 0: 1280.
    uint32_t height;   // 0: 720.
    bool validate;     // Vulkan's validation layer, with synchronisation checks.
    bool no_vsync;
    const char *pipeline_cache_path; // Read now, and written on destruction. NULL: none.

    // The null back end appends a line here for each command that gets past the filter:
    //     barrier scene: none -> color_target, discard
    //     pass 64x32: scene clear store, depth keep discard
    //     pipeline lit
    //     draw 36 x 100
    //     end pass
    //     dispatch 8 4 1
    //     clear history
    //     copy scene -> history
    // Part of a texture is written as `bloom:2`, `bloom:1-4` or `sky:0[3]`: levels, then layers.
    CirBuffer *log;
} CirGpuDesc;

typedef struct CirGpuInfo {
    char name[256];
    bool is_cpu; // A software rasteriser.
    bool has_block_compression;
    bool has_tessellation;
    bool has_depth_clamp;
    CirPixelFormat back_buffer_format; // 8-bit sRGB; it never changes.
    uint32_t max_texture_side;
    uint32_t max_cube_side;
    uint32_t max_texture_layers;
    uint32_t max_color_targets;
    uint32_t max_anisotropy;
    uint32_t max_samples;
    uint32_t sample_counts;   // Each that targets can have, or'ed together. 1 and 4 always are.
    uint32_t max_texel_count; // In a texel buffer. At least 65,536.
    uint32_t max_uniform_range;
    uint32_t max_storage_range;
    uint32_t buffer_alignment; // Of an offset at which a buffer is bound to a slot. At most 256.
    uint32_t max_group_count[3];
    uint32_t max_group_size[3];
    uint32_t max_group_invocations;
} CirGpuInfo;

// With no loader or no driver, the error names the packages to install.
CirGpu *cir_gpu_create(CirHeap *heap, const CirGpuDesc *desc, CirError *error);

// Waits for the device, saves the pipeline cache and destroys whatever is left. Accepts NULL.
// Gives the count of validation errors, with any that shutting down raised.
uint32_t cir_gpu_destroy(CirGpu *gpu);

const CirGpuInfo *cir_gpu_info(const CirGpu *gpu);

// Whether the format has all of `usage`: CirGpuTextureUsage bits.
bool cir_gpu_supports(const CirGpu *gpu, CirPixelFormat format, uint32_t usage);

// The fewest samples that targets can have and that are at least `wanted`, or else the most.
uint32_t cir_gpu_sample_count(const CirGpu *gpu, uint32_t wanted);

// Both take effect with the next frame. With a window, the size is the window's.
void cir_gpu_set_vsync(CirGpu *gpu, bool vsync);
void cir_gpu_set_off_screen_size(CirGpu *gpu, uint32_t width, uint32_t height);

// Writes the file if the cache has grown since it was read or last written.
bool cir_gpu_save_pipeline_cache(CirGpu *gpu, CirError *error);

// Frames

typedef struct CirGpuFrame {
    CirGpuCommands *commands; // NULL: nothing to draw to, as when minimised. Do not end the frame.

    // A colour target that can also be copied to and from, with the same handle in every frame. Its
    // first barrier is from CIR_GPU_STATE_NONE to CIR_GPU_STATE_COLOR_TARGET, and it is left in
    // that state. Untouched, it shows black.
    CirGpuTexture back_buffer;
    uint32_t width;
    uint32_t height;
    CirPixelFormat format;
    bool is_captured; // cir_gpu_request_capture was called before it began.
} CirGpuFrame;

// Waits for the frame before the last. Once a frame has failed, as when the device is lost, every
// later one fails with the same error.
bool cir_gpu_begin_frame(CirGpu *gpu, CirGpuFrame *frame, CirError *error);

// One more list for this frame, with nothing bound. Lists run in the order that they were added,
// after CirGpuFrame.commands, whenever each is recorded; so barriers follow that order. A pass
// ends in the list that began it. NULL past CIR_GPU_MAX_LISTS, or when memory runs out.
CirGpuCommands *cir_gpu_add_commands(CirGpu *gpu, CirError *error);

// Submits every list, and presents. No thread may still be recording.
bool cir_gpu_end_frame(CirGpu *gpu, CirError *error);

// Waits until all that was submitted is done. Between frames.
bool cir_gpu_wait_idle(CirGpu *gpu, CirError *error);

typedef struct CirGpuTransient {
    void *memory; // Write it, from any thread, before the frame ends; never read it.
    CirGpuRange range;
} CirGpuTransient;

// Memory for this frame's uniforms, vertices, indices, texels, read-only storage or uploads. It
// needs no barrier.
// `memory` is NULL if there is none left. The pool grows to fit, and then allocates no more.
CirGpuTransient cir_gpu_transient(CirGpu *gpu, size_t size);

// Reading back. Each read is made between frames, and waits for the device.

typedef struct CirGpuImage {
    uint8_t *pixels; // Laid out as in base/pixel_format.h.
    uint32_t width;
    uint32_t height;
} CirGpuImage;

// Asks for a copy of the back buffer when the frame being recorded, or else the next one, ends.
void cir_gpu_request_capture(CirGpu *gpu);

// The last copy that was made, as opaque 8-bit sRGB RGBA.
bool cir_gpu_read_capture(CirGpu *gpu, CirArena *arena, CirGpuImage *image, CirError *error);

typedef struct CirGpuTextureRead {
    CirGpuTexture texture;
    CirGpuState state; // The one that it is in, and stays in.
    uint32_t mip;
    uint32_t layer;
} CirGpuTextureRead;

// In the texture's own format, except that D24S8 gives its depth as floats.
bool cir_gpu_read_texture(CirGpu *gpu, const CirGpuTextureRead *read, CirArena *arena,
                          CirGpuImage *image, CirError *error);

bool cir_gpu_read_buffer(CirGpu *gpu, CirGpuRange range, void *bytes, CirError *error);

// Measuring

typedef struct CirGpuCounts {
    uint64_t triangles;
    uint32_t draws;
    uint32_t dispatches;
    uint32_t passes;
    uint32_t barriers;
    uint32_t lists;
    uint32_t filtered; // Calls that were dropped because they changed nothing.
} CirGpuCounts;

typedef struct CirGpuStats {
    CirGpuCounts frame; // Of the last frame that ended.
    uint32_t validation_errors;
    uint32_t object_count;      // Of every kind, not yet freed.
    uint32_t pipelines_created; // Since the device was.
    uint32_t memory_blocks;     // Allocations made from the driver.
    uint64_t reserved_bytes;    // Their total size.
    uint64_t used_bytes;
} CirGpuStats;

CirGpuStats cir_gpu_stats(const CirGpu *gpu);

typedef struct CirGpuTiming {
    char name[CIR_GPU_NAME_SIZE];
    uint32_t depth;      // How many scopes enclose it.
    uint32_t group;      // See cir_gpu_set_scope_group.
    double milliseconds; // 0 on a device with no timestamps.
} CirGpuTiming;

// The caller's own number for the scopes that begin from now on, in any list. A frame starts with
// 0. Call it while no other thread is recording.
void cir_gpu_set_scope_group(CirGpu *gpu, uint32_t group);

// The scopes of the newest frame known to be done, in the order that they began. After
// cir_gpu_wait_idle that is the last frame. Never waits. Valid until the next frame begins.
const CirGpuTiming *cir_gpu_timings(const CirGpu *gpu, uint32_t *count);
