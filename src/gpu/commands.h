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
// What is bound or set stays so for the rest of the list, across passes and pipelines. Binding
// what is already bound costs a comparison, so callers need not remember it.
#pragma once

#include "gpu/pipeline.h"

typedef struct CirGpuCommands CirGpuCommands;

// How a buffer, or one layer of one mip level of a texture, is being used. The caller keeps track
// of this; the device does not.
typedef enum CirGpuState {
    CIR_GPU_STATE_NONE, // Only as `before`: waits for all earlier work, and discards a texture.
    CIR_GPU_STATE_COLOR_TARGET,
    CIR_GPU_STATE_DEPTH_TARGET,
    CIR_GPU_STATE_SAMPLED_GRAPHICS,
    CIR_GPU_STATE_SAMPLED_COMPUTE,
    CIR_GPU_STATE_SAMPLED,          // By both.
    CIR_GPU_STATE_STORAGE_COMPUTE,  // Read and written.
    CIR_GPU_STATE_STORAGE_GRAPHICS, // Only read; a buffer in any way, even as texels.
    CIR_GPU_STATE_COPY_SOURCE,
    CIR_GPU_STATE_COPY_TARGET, // Also for clearing outside a pass.
    CIR_GPU_STATE_DEPTH_READ,  // A `read_only` depth target, which any shader may sample as well.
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
    CirGpuPart part;
} CirGpuBarrier;

// Outside a pass.
void cir_gpu_barriers(CirGpuCommands *commands, const CirGpuBarrier *barriers, uint32_t count);

// Outside a pass, in CIR_GPU_STATE_COPY_TARGET. Depth takes `value.x`, and stencil `value.y`.
void cir_gpu_clear_texture(CirGpuCommands *commands, CirGpuTexture texture, CirVec4 value);
void cir_gpu_clear_part(CirGpuCommands *commands, CirGpuTexture texture, CirGpuPart part,
                        CirVec4 value);

// Likewise, to zeros.
void cir_gpu_clear_buffer(CirGpuCommands *commands, CirGpuBuffer buffer);

// In pixels from the top left.
typedef struct CirGpuArea {
    uint32_t x;
    uint32_t y;
    uint32_t width;
    uint32_t height;
} CirGpuArea;

// Copies are made outside a pass, from CIR_GPU_STATE_COPY_SOURCE to CIR_GPU_STATE_COPY_TARGET.
// To upload within a frame, copy from cir_gpu_transient's memory, which needs no barrier. Nor is
// one needed between copies to places that do not overlap.

typedef struct CirGpuRegion {
    CirGpuTexture texture; // Not compressed.
    uint32_t mip;
    uint32_t layer;
    CirGpuArea area; // 0: the whole level.
} CirGpuRegion;

// All of `source`, to the start of `target`.
void cir_gpu_copy_buffer(CirGpuCommands *commands, CirGpuRange source, CirGpuRange target);

// Rows of colour texels with no padding, from an offset that is a multiple of 16.
void cir_gpu_copy_to_texture(CirGpuCommands *commands, CirGpuRange source, CirGpuRegion target);

// The two have the same format, samples and size of area.
void cir_gpu_copy_texture(CirGpuCommands *commands, CirGpuRegion source, CirGpuRegion target);

// Stretches, and converts between colour formats. Both have one sample and a format that is
// CIR_GPU_TEXTURE_BLITTED. Depth, integers and formats that are not filtered take the nearest.
void cir_gpu_blit(CirGpuCommands *commands, CirGpuRegion source, CirGpuRegion target,
                  CirFilter filter);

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
    CirVec4 clear; // Linear. Depth takes `clear.x`, and stencil `clear.y`.
    uint32_t mip;
    uint32_t layer; // Or the face of a cube.

    // Optional, for a target with several samples: a target of the same format with one, in the
    // same state, that takes their average when the pass ends. Depth takes the first sample.
    CirGpuTexture resolve;
    uint32_t resolve_mip;
    uint32_t resolve_layer;

    // For depth in CIR_GPU_STATE_DEPTH_READ: it is kept and tested, and no pipeline writes it.
    bool read_only;
    bool writes_stencil; // Although `read_only`. A barrier must then follow, as after any write.
} CirGpuAttachment;

typedef struct CirGpuPassDesc {
    CirGpuAttachment colors[CIR_GPU_MAX_COLOR_TARGETS];
    uint32_t color_count;
    CirGpuAttachment depth; // Optional.
    CirGpuArea area; // Viewport, scissor, and what is loaded and stored. 0: the smallest target.
} CirGpuPassDesc;

void cir_gpu_begin_pass(CirGpuCommands *commands, const CirGpuPassDesc *desc);
void cir_gpu_end_pass(CirGpuCommands *commands);

// These three are for inside a pass, and take an area within the pass's own. 0: all of that.

// Until the pass ends. It sets the scissor as well.
void cir_gpu_set_viewport(CirGpuCommands *commands, CirGpuArea area);
void cir_gpu_set_scissor(CirGpuCommands *commands, CirGpuArea area);

typedef struct CirGpuAreaClear {
    CirGpuArea area;
    uint32_t color_mask; // A bit for each colour target to clear.
    bool clears_depth;
    bool clears_stencil;
    CirVec4 color;
    float depth;
    uint32_t stencil;
} CirGpuAreaClear;

void cir_gpu_clear_area(CirGpuCommands *commands, const CirGpuAreaClear *clear);

void cir_gpu_bind_pipeline(CirGpuCommands *commands, CirGpuPipeline pipeline);

// To a uniform or a storage slot. The offset is a multiple of CirGpuInfo.buffer_alignment.
void cir_gpu_bind_buffer(CirGpuCommands *commands, uint32_t slot, CirGpuRange range);
void cir_gpu_bind_texture(CirGpuCommands *commands, uint32_t slot, CirGpuTexture texture,
                          CirGpuSampler sampler);
void cir_gpu_bind_storage_image(CirGpuCommands *commands, uint32_t slot, CirGpuTexture texture);

// Shaders see the part's first level as level 0. A storage image is that level alone.
void cir_gpu_bind_texture_part(CirGpuCommands *commands, uint32_t slot, CirGpuTexture texture,
                               CirGpuPart part, CirGpuSampler sampler);
void cir_gpu_bind_storage_part(CirGpuCommands *commands, uint32_t slot, CirGpuTexture texture,
                               CirGpuPart part);

// The stencil of a D24S8 texture, as integers. The sampler must not filter.
void cir_gpu_bind_stencil_part(CirGpuCommands *commands, uint32_t slot, CirGpuTexture texture,
                               CirGpuPart part, CirGpuSampler sampler);

// Aligned like any buffer, with up to CirGpuInfo.max_texel_count texels.
void cir_gpu_bind_texel_buffer(CirGpuCommands *commands, uint32_t slot, CirGpuRange range,
                               CirPixelFormat format);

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

// `clockwise` makes clockwise triangles the front ones, as a mirrored object needs. A list starts
// with no culling, and counter-clockwise.
void cir_gpu_set_cull(CirGpuCommands *commands, CirGpuCull cull, bool clockwise);

// Added to the depth of triangles. A list starts with none.
typedef struct CirGpuDepthBias {
    float constant; // In the smallest steps that the depth format has.
    float slope;    // Times the change of depth from one pixel to the next.
    float limit;    // On the sum, with its sign. 0: none, as on a device that cannot limit it.
} CirGpuDepthBias;

void cir_gpu_set_depth_bias(CirGpuCommands *commands, CirGpuDepthBias bias);

// From 0, which a list starts with, to 255.
void cir_gpu_set_stencil_reference(CirGpuCommands *commands, uint32_t reference);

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

// Times the commands between the two, and labels them for a debugger. Scopes nest, and one may
// end in a later list than it began in. The name is copied.
void cir_gpu_begin_scope(CirGpuCommands *commands, const char *name);
void cir_gpu_end_scope(CirGpuCommands *commands);

// Likewise, but only for a debugger: nothing is timed.
void cir_gpu_begin_label(CirGpuCommands *commands, const char *name);
void cir_gpu_end_label(CirGpuCommands *commands);
