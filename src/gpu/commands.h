// gpu/commands.h: records a frame's work.
//
//     cir_gpu_barriers(commands, &(CirGpuBarrier){.texture = frame.back_buffer,
//                                                 .after = CIR_GPU_STATE_COLOR_TARGET}, 1);
//     cir_gpu_begin_pass(commands, &(CirGpuPassDesc){
//         .colors = {{frame.back_buffer, CIR_GPU_LOAD_CLEAR}}, .color_count = 1});
//     cir_gpu_bind_pipeline(commands, pipeline);
//     cir_gpu_draw(commands, &(CirGpuDraw){.count = 3});
//     cir_gpu_end_pass(commands);
//
// What is bound or set stays so for the rest of the frame, across passes and pipelines. Binding
// what is already bound costs a comparison, so callers need not remember it.
#pragma once

#include "gpu/pipeline.h"

typedef struct CirGpuCommands CirGpuCommands;

// How a texture or a buffer is being used. The caller keeps track of this; the device does not.
typedef enum CirGpuState {
    CIR_GPU_STATE_NONE, // Only as `before`: waits for all earlier work, and discards a texture.
    CIR_GPU_STATE_COLOR_TARGET,
    CIR_GPU_STATE_DEPTH_TARGET,
    CIR_GPU_STATE_SAMPLED_GRAPHICS,
    CIR_GPU_STATE_SAMPLED_COMPUTE,
    CIR_GPU_STATE_SAMPLED,          // By both.
    CIR_GPU_STATE_STORAGE_COMPUTE,  // Read and written.
    CIR_GPU_STATE_STORAGE_GRAPHICS, // Only read; a buffer also as vertices, indices or uniforms.
    CIR_GPU_STATE_COPY_SOURCE,
    CIR_GPU_STATE_COPY_TARGET, // Also for clearing outside a pass.
    CIR_GPU_STATE_COUNT,
} CirGpuState;

// The name in lower case: "color_target".
const char *cir_gpu_state_name(CirGpuState state);

// Orders the uses on either side of it, even if the two states are the same.
typedef struct CirGpuBarrier {
    CirGpuTexture texture; // One of these two.
    CirGpuBuffer buffer;
    CirGpuState before;
    CirGpuState after;
    bool discard; // The contents are not needed.
} CirGpuBarrier;

// Outside a pass.
void cir_gpu_barriers(CirGpuCommands *commands, const CirGpuBarrier *barriers, uint32_t count);

// Outside a pass, in CIR_GPU_STATE_COPY_TARGET. A depth format takes `value.x`.
void cir_gpu_clear_texture(CirGpuCommands *commands, CirGpuTexture texture, CirVec4 value);

// Likewise, to zeros.
void cir_gpu_clear_buffer(CirGpuCommands *commands, CirGpuBuffer buffer);

typedef enum CirGpuLoad {
    CIR_GPU_LOAD_KEEP,
    CIR_GPU_LOAD_CLEAR,
    CIR_GPU_LOAD_DONT_CARE,
} CirGpuLoad;

typedef enum CirGpuStore {
    CIR_GPU_STORE_KEEP,
    CIR_GPU_STORE_DISCARD,
} CirGpuStore;

typedef struct CirGpuAttachment {
    CirGpuTexture texture;
    CirGpuLoad load;
    CirGpuStore store;
    CirVec4 clear; // Linear. Depth takes `clear.x`.
} CirGpuAttachment;

// In pixels from the top left.
typedef struct CirGpuArea {
    uint32_t x;
    uint32_t y;
    uint32_t width;
    uint32_t height;
} CirGpuArea;

typedef struct CirGpuPassDesc {
    CirGpuAttachment colors[CIR_GPU_MAX_COLOR_TARGETS];
    uint32_t color_count;
    CirGpuAttachment depth; // Optional.
    CirGpuArea area; // Viewport, scissor, and what is loaded and stored. 0: the smallest target.
} CirGpuPassDesc;

void cir_gpu_begin_pass(CirGpuCommands *commands, const CirGpuPassDesc *desc);
void cir_gpu_end_pass(CirGpuCommands *commands);

void cir_gpu_bind_pipeline(CirGpuCommands *commands, CirGpuPipeline pipeline);

// To a uniform or a storage slot. The offset is a multiple of CirGpuInfo.buffer_alignment.
void cir_gpu_bind_buffer(CirGpuCommands *commands, uint32_t slot, CirGpuRange range);
void cir_gpu_bind_texture(CirGpuCommands *commands, uint32_t slot, CirGpuTexture texture,
                          CirGpuSampler sampler);
void cir_gpu_bind_storage_image(CirGpuCommands *commands, uint32_t slot, CirGpuTexture texture);

// A stride of 0 gives every vertex the same value.
void cir_gpu_bind_vertex_buffer(CirGpuCommands *commands, uint32_t index, CirGpuBuffer buffer,
                                size_t offset, uint32_t stride);

// `index_size` is 2 or 4 bytes.
void cir_gpu_bind_index_buffer(CirGpuCommands *commands, CirGpuBuffer buffer, size_t offset,
                               uint32_t index_size);

typedef enum CirGpuCull {
    CIR_GPU_CULL_NONE,
    CIR_GPU_CULL_BACK,
    CIR_GPU_CULL_FRONT,
} CirGpuCull;

// `clockwise` makes clockwise triangles the front ones, as a mirrored object needs. A frame starts
// with no culling, and counter-clockwise.
void cir_gpu_set_cull(CirGpuCommands *commands, CirGpuCull cull, bool clockwise);

typedef struct CirGpuDraw {
    uint32_t count; // Of vertices, or of indices.
    uint32_t first;
    uint32_t instance_count; // 0: 1.
    uint32_t first_instance;
    int32_t base_vertex; // Added to each index.
} CirGpuDraw;

void cir_gpu_draw(CirGpuCommands *commands, const CirGpuDraw *draw);
void cir_gpu_draw_indexed(CirGpuCommands *commands, const CirGpuDraw *draw);

// Outside a pass. The counts are of work groups.
void cir_gpu_dispatch(CirGpuCommands *commands, uint32_t x, uint32_t y, uint32_t z);

// Times the commands between the two, and labels them for a debugger. Scopes nest. The name is
// copied.
void cir_gpu_begin_scope(CirGpuCommands *commands, const char *name);
void cir_gpu_end_scope(CirGpuCommands *commands);
