// gpu/device.h: the state that both back ends share. Private to gpu/.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "gpu/backend.h"

enum {
    CIR_GPU_MAX_SCOPE_DEPTH = 32, // Deeper scopes are not timed.
    CIR_GPU_MAX_TRANSIENT_CHUNKS = 24,
};

typedef struct CirGpuHandle {
    uint32_t index;
    uint32_t generation;
} CirGpuHandle;

#define CIR_GPU_UNTYPED(handle) ((CirGpuHandle){(handle).index, (handle).generation})

typedef struct CirGpuEntry {
    CirGpuObject *object;
    uint32_t generation;
    uint32_t next_free; // An index plus one; 0 ends the list.
} CirGpuEntry;

typedef struct CirGpuObjects {
    CIR_ARRAY(CirGpuEntry) entries;
    uint32_t first_free;
    uint32_t count;
    CirGpuObject *first_retired; // Oldest first.
    CirGpuObject *last_retired;
} CirGpuObjects;

typedef struct CirGpuTransientChunk {
    CirGpuBuffer handle;
    CirGpuBufferObject *buffer;
    size_t used;
} CirGpuTransientChunk;

typedef struct CirGpuTimings {
    CirGpuTiming items[CIR_GPU_MAX_SCOPES];
    uint32_t count;
} CirGpuTimings;

// What one frame in flight owns.
typedef struct CirGpuLane {
    CirGpuTransientChunk chunks[CIR_GPU_MAX_TRANSIENT_CHUNKS];
    uint32_t chunk_count;
    CirGpuTimings timings;
    bool has_unread_timings;
} CirGpuLane;

// A copy of a texture on its way to the CPU.
typedef struct CirGpuReadback {
    CirGpuBuffer buffer;
    CirPixelFormat format;
    uint32_t width;
    uint32_t height;
} CirGpuReadback;

struct CirGpuCommands {
    CirGpu *gpu;
    void *native; // The back end's.
    bool is_recording;
    bool touched_back_buffer;

    bool in_pass;
    CirPixelFormat pass_formats[CIR_GPU_MAX_COLOR_TARGETS + 1]; // As a pipeline's.
    CirGpuBound bound;
    CirGpuChanges changes;

    uint32_t open_timings[CIR_GPU_MAX_SCOPE_DEPTH];
    uint32_t scope_depth;
    CirGpuCounts counts;
};

struct CirGpu {
    CirHeap *heap;
    const CirGpuBackend *backend;
    CirGpuInfo info;
    uint32_t format_usages[CIR_PIXEL_FORMAT_COUNT];
    _Atomic uint32_t validation_errors; // A layer may report from a thread of its own.
    CirError failure;                   // Why no more frames can be drawn.

    CirGpuObjects objects;
    CirMap samplers; // From the hash of a description to an index of `objects`.

    CirWindow *window;
    bool vsync;
    bool can_capture;
    CirWindowSize off_screen_size;
    CirGpuTexture off_screen;
    CirGpuTexture back_buffer; // Its entry borrows `off_screen`, or an image of the window.

    uint64_t frame; // The one being recorded, or else the next.
    CirGpuLane lanes[CIR_GPU_FRAMES_IN_FLIGHT];
    CirGpuCommands commands;
    CirGpuCounts last_counts;
    CirGpuTimings last_timings;

    bool wants_capture;
    CirGpuReadback capture;
};

static inline uint32_t cir_gpu_lane(const CirGpu *gpu)
{
    return (uint32_t)(gpu->frame % CIR_GPU_FRAMES_IN_FLIGHT);
}

// device.c

// Logs and counts a validation error.
void cir_gpu_report(CirGpu *gpu, const char *format, ...) CIR_PRINTF(2);

// cir_gpu_report as an expression that is always false.
#define cir_gpu_misuse(...) (cir_gpu_report(__VA_ARGS__), cir_failure())

// objects.c

// Adds an entry, which does not own `object` until it is given to cir_gpu_retire.
bool cir_gpu_add_entry(CirGpu *gpu, CirGpuObject *object, CirGpuHandle *handle);

// A zeroed object of the back end's size, with a handle. NULL when memory runs out.
void *cir_gpu_new_object(CirGpu *gpu, CirGpuKind kind, const char *name, CirGpuHandle *handle,
                         CirError *error);

// NULL, after reporting misuse, if the handle is null, stale or of another kind.
void *cir_gpu_resolve(CirGpu *gpu, CirGpuKind kind, CirGpuHandle handle);

// Makes the handle stale, and frees the object once the present frame is done.
void cir_gpu_retire(CirGpu *gpu, CirGpuKind kind, CirGpuHandle handle);

// Frees the retired objects that no frame from `first_unfinished_frame` on may use.
void cir_gpu_collect(CirGpu *gpu, uint64_t first_unfinished_frame);

void cir_gpu_free_objects(CirGpu *gpu);

// resources.c

CirGpuBuffer cir_gpu_create_buffer_in(CirGpu *gpu, CirGpuMemory memory,
                                      const CirGpuBufferDesc *desc, CirError *error);

// Looks up the buffer, checks the range and fills in a size of 0. NULL after reporting misuse.
CirGpuBufferObject *cir_gpu_resolve_range(CirGpu *gpu, CirGpuRange *range);

// commands.c

// Each reports misuse, naming `call`, if it gives false.
bool cir_gpu_expect_recording(CirGpuCommands *commands, const char *call);
bool cir_gpu_expect_pass(CirGpuCommands *commands, bool in_pass, const char *call);

// frame.c

// Starts and submits commands that are not a frame of the caller's: no back buffer, no timings.
bool cir_gpu_begin_work(CirGpu *gpu, CirError *error);
bool cir_gpu_submit_work(CirGpu *gpu, CirError *error);

// readback.c

// Records the copy that cir_gpu_request_capture asked for.
bool cir_gpu_record_capture(CirGpu *gpu, CirError *error);
