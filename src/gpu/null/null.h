// gpu/null/null.h: the state of the back end that draws nothing, and what its files share.
#pragma once

#include "gpu/device.h"

typedef struct CirNullDevice {
    CirGpu gpu;
    CirBuffer *log;
    uint64_t used_bytes;
} CirNullDevice;

// Of a buffer, or of one layer of one mip level.
typedef struct CirNullState {
    CirGpuState state;
    bool is_readable_anywhere; // A buffer that only the CPU has written.
    bool is_written;           // By a pass or a clear, since its last barrier.
    bool is_copied_to;         // Likewise.
    bool is_displaced;         // By another texture in the same memory.
} CirNullState;

typedef struct CirNullTexture {
    CirGpuTextureObject texture;
    CirNullState *states; // For each level, each of its layers.
    uint64_t size;
    struct CirNullTexture *next_in_heap;
} CirNullTexture;

typedef struct CirNullBuffer {
    CirGpuBufferObject buffer;
    CirNullState state;
} CirNullBuffer;

typedef struct CirNullHeap {
    CirGpuHeapObject heap;
    CirNullTexture *textures;
} CirNullHeap;

typedef enum CirNullAction {
    CIR_NULL_BARRIER,
    CIR_NULL_READ,
    CIR_NULL_TEST, // As a read-only depth target.
    CIR_NULL_WRITE,
    CIR_NULL_COPY_TO,
} CirNullAction;

// Every action but a barrier needs the state `transition.after`.
typedef struct CirNullUse {
    CirNullAction action;
    CirGpuTransition transition;
} CirNullUse;

// The first list is checked and logged as it is recorded. The others wait for their turn.
typedef struct CirNullCommands {
    CirGpuCommands commands;
    CIR_ARRAY(CirNullUse) uses;
    CirBuffer log;
} CirNullCommands;

// states.c

// Reports a use that the last barrier did not prepare for, and notes what the use changes.
void cir_null_follow(CirGpu *gpu, const CirNullUse *use);

// commands.c

bool cir_null_begin(CirGpuCommands *commands, CirError *error);
bool cir_null_submit(CirGpu *gpu, CirError *error);
void cir_null_free_commands(CirGpuCommands *commands);
void cir_null_barriers(CirGpuCommands *commands, const CirGpuTransition *transitions,
                       uint32_t count);
void cir_null_clear(CirGpuCommands *commands, CirGpuObject *object, CirGpuPart part, CirVec4 value);
void cir_null_copy(CirGpuCommands *commands, const CirGpuCopy *copy);
void cir_null_begin_pass(CirGpuCommands *commands, const CirGpuPass *pass);
void cir_null_end_pass(CirGpuCommands *commands);
void cir_null_set_viewport(CirGpuCommands *commands, CirGpuArea area);
void cir_null_set_scissor(CirGpuCommands *commands, CirGpuArea area);
void cir_null_clear_area(CirGpuCommands *commands, const CirGpuAreaClear *clear);
bool cir_null_bind(CirGpuCommands *commands, const CirGpuBound *bound, CirGpuChanges changes);
void cir_null_draw(CirGpuCommands *commands, const CirGpuDraw *draw, bool is_indexed);
void cir_null_dispatch(CirGpuCommands *commands, uint32_t x, uint32_t y, uint32_t z);
