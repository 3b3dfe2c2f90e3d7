// gpu/device.h: the state that both back ends share. Private to gpu/.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "gpu/backend.h"
#include "platform/thread.h"

enum {
    CIR_GPU_MAX_SCOPE_DEPTH = 32, // Deeper scopes are not timed.
    CIR_GPU_MAX_TRANSIENT_CHUNKS = 24,
    CIR_GPU_PAGE_SIZE = 1024, // In entries.
    CIR_GPU_MAX_PAGES = 1024,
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
    CirGpuEntry *pages[CIR_GPU_MAX_PAGES]; // Entries never move, so a look-up needs no lock.
    _Atomic uint32_t entry_count;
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

// Where a scope begins or ends. They are paired when the frame ends, and their order is known.
typedef struct CirGpuMark {
    char name[CIR_GPU_NAME_SIZE];
    uint32_t timestamp;
    uint32_t group;
    bool is_end;
} CirGpuMark;

// What the commands inside a pass are checked against.
typedef struct CirGpuOpenPass {
    CirPixelFormat formats[CIR_GPU_MAX_COLOR_TARGETS + 1]; // As a pipeline's.
    uint32_t color_count;
    uint32_t samples;
    CirGpuArea area;
    bool keeps_depth;
    bool keeps_stencil;
} CirGpuOpenPass;

typedef CIR_ARRAY(CirGpuMark) CirGpuMarks;

struct CirGpuCommands {
    CirGpu *gpu;
    void *native; // The back end's.
    uint32_t index;
    bool is_recording;
    bool touched_back_buffer;
    CirError failure; // What ran out while it was recorded.

    bool in_pass;
    CirGpuOpenPass pass;
    CirGpuBound bound;
    CirGpuChanges changes;

    CirGpuMarks marks;
    bool is_timed[CIR_GPU_MAX_SCOPE_DEPTH];
    uint32_t scope_depth; // Counts only those that began in this list.
    CirGpuCounts counts;
};

struct CirGpu {
    CirHeap *heap;
    const CirGpuBackend *backend;
    CirGpuInfo info;
    uint32_t format_usages[CIR_PIXEL_FORMAT_COUNT];
    _Atomic uint32_t validation_errors; // A layer may report from a thread of its own.
    CirError failure;                   // Why no more frames can be drawn.

    CirMutex lock; // Held to change `objects` or `samplers`, and while the back end creates.
    CirMutex transient_lock;
    uint32_t pipelines_created;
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
    CirGpuCommands *lists[CIR_GPU_MAX_LISTS]; // The first is always there; others, once used.
    uint32_t list_count;                      // In the frame being recorded.
    uint32_t scope_group;
    _Atomic uint32_t scope_count;
    _Atomic uint32_t timestamp_count;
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

static inline CirGpuEntry *cir_gpu_entry(const CirGpu *gpu, uint32_t index)
{
    return &gpu->objects.pages[index / CIR_GPU_PAGE_SIZE][index % CIR_GPU_PAGE_SIZE];
}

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

// views.c

// Fills in counts of 0. False after reporting misuse.
bool cir_gpu_resolve_part(CirGpu *gpu, const CirGpuTextureObject *texture, CirGpuPart *part);

// Finds the texture's view that is like `wanted`, or makes it. NULL when memory runs out.
CirGpuView *cir_gpu_view(CirGpu *gpu, const CirGpuView *wanted, CirError *error);

// Makes the view of all of it, so that most textures need no more once they are in use.
bool cir_gpu_add_whole_view(CirGpu *gpu, CirGpuTextureObject *texture, CirError *error);

void cir_gpu_free_views(CirGpu *gpu, CirGpuTextureObject *texture);

// resources.c

CirGpuBuffer cir_gpu_create_buffer_in(CirGpu *gpu, CirGpuMemory memory,
                                      const CirGpuBufferDesc *desc, CirError *error);

// Looks up the buffer, checks the range and fills in a size of 0. NULL after reporting misuse.
CirGpuBufferObject *cir_gpu_resolve_range(CirGpu *gpu, CirGpuRange *range);

// commands.c

// Each reports misuse, naming `call`, if it gives false.
bool cir_gpu_expect_recording(CirGpuCommands *commands, const char *call);
bool cir_gpu_expect_pass(CirGpuCommands *commands, bool in_pass, const char *call);

// Whether the buffer, or the texture by its usage, may take this state.
bool cir_gpu_can_be_in(const CirGpuObject *object, CirGpuState state);

// Makes an area of no size all of `bounds`. False after reporting one that is not within them.
bool cir_gpu_resolve_area(CirGpu *gpu, CirGpuArea bounds, CirGpuArea *area);

// scopes.c

// Pairs the marks of every list into the lane's timings. Reports and ends scopes left open.
void cir_gpu_gather_scopes(CirGpu *gpu);

// lists.c

// Makes the list with this index, if it is not there yet.
bool cir_gpu_make_list(CirGpu *gpu, uint32_t index, CirError *error);

// Starts recording the list that follows those of this frame. It must have been made.
CirGpuCommands *cir_gpu_start_list(CirGpu *gpu, CirError *error);

void cir_gpu_free_lists(CirGpu *gpu);

static inline CirGpuCommands *cir_gpu_last_list(const CirGpu *gpu)
{
    return gpu->lists[gpu->list_count - 1];
}

// frame.c

// Starts and submits commands that are not a frame of the caller's: no back buffer, no timings.
bool cir_gpu_begin_work(CirGpu *gpu, CirError *error);
bool cir_gpu_submit_work(CirGpu *gpu, CirError *error);

// readback.c

// Records the copy that cir_gpu_request_capture asked for.
bool cir_gpu_record_capture(CirGpu *gpu, CirError *error);
