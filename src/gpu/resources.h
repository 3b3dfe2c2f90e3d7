// gpu/resources.h: textures, the heaps that they can share, samplers and buffers.
//
// Create them between frames or inside one. Descriptions and data are borrowed for the call. On
// failure the result is the null handle, whose generation is 0. Destroying makes a handle stale at
// once, and frees the object when the frames that may use it are done. The null handle is accepted.
#pragma once

#include "base/pixel_format.h"

typedef struct CirGpu CirGpu;

enum {
    CIR_GPU_NAME_SIZE = 96 // A longer debug name is cut.
};

typedef struct CirGpuTexture {
    uint32_t index;
    uint32_t generation;
} CirGpuTexture;

typedef struct CirGpuSampler {
    uint32_t index;
    uint32_t generation;
} CirGpuSampler;

typedef struct CirGpuBuffer {
    uint32_t index;
    uint32_t generation;
} CirGpuBuffer;

typedef struct CirGpuHeap {
    uint32_t index;
    uint32_t generation;
} CirGpuHeap;

typedef enum CirGpuTextureUsage {
    CIR_GPU_TEXTURE_SAMPLED = 1 << 0, // A depth format gives its depth.
    CIR_GPU_TEXTURE_FILTERED = 1 << 1,
    CIR_GPU_TEXTURE_COLOR_TARGET = 1 << 2,
    CIR_GPU_TEXTURE_BLENDED = 1 << 3,
    CIR_GPU_TEXTURE_DEPTH_TARGET = 1 << 4,
    CIR_GPU_TEXTURE_STORAGE = 1 << 5,
    CIR_GPU_TEXTURE_BLITTED = 1 << 6, // Only to ask cir_gpu_supports: blits need no usage.
    CIR_GPU_TEXTURE_TEXELS = 1 << 7,  // Likewise: a texel buffer can have this format.
} CirGpuTextureUsage;

typedef struct CirGpuTextureDesc {
    const char *name;
    CirTextureShape shape;
    CirPixelFormat format;
    uint32_t width;
    uint32_t height;
    uint32_t layer_count; // 0: 1, or 6 for a cube.
    uint32_t mip_count;   // 0: 1.
    uint32_t usage;       // CirGpuTextureUsage bits. 0: sampled.

    // Every level and layer, laid out as in base/pixel_format.h. With data, the texture starts in
    // CIR_GPU_STATE_SAMPLED; without, in CIR_GPU_STATE_NONE.
    const void *data;
    size_t data_size;

    // 0: 1. More, from cir_gpu_sample_count, are for a 2D target with one mip level.
    uint32_t samples;

    // Optional: where it lies in shared memory, with no data. Of textures that overlap, only the
    // last one that a barrier discarded has contents, so each one's turn starts with a discard.
    CirGpuHeap heap;
    uint64_t heap_offset; // A multiple of CirGpuNeeds.alignment.
} CirGpuTextureDesc;

// Some mip levels and layers of a texture; a cube's faces are its layers. Zero is all of it.
// Shaders see a `layer_count` of 1 as a 2D texture, and other parts of a cube as an array.
typedef struct CirGpuPart {
    uint32_t mip;
    uint32_t mip_count; // 0: the rest.
    uint32_t layer;
    uint32_t layer_count; // 0: the rest.
} CirGpuPart;

CirGpuTexture cir_gpu_create_texture(CirGpu *gpu, const CirGpuTextureDesc *desc, CirError *error);
void cir_gpu_destroy_texture(CirGpu *gpu, CirGpuTexture texture);

// What a texture asks of a heap.
typedef struct CirGpuNeeds {
    uint64_t size;
    uint64_t alignment;
    uint32_t memory_kinds; // A bit for each kind that will do. 0: it cannot be in a heap.
} CirGpuNeeds;

bool cir_gpu_texture_needs(CirGpu *gpu, const CirGpuTextureDesc *desc, CirGpuNeeds *needs,
                           CirError *error);

// Memory that textures of any format share. `needs` has the whole size, the largest of their
// alignments, and the kinds that they all allow. Destroy the textures before their heap.
CirGpuHeap cir_gpu_create_heap(CirGpu *gpu, const char *name, CirGpuNeeds needs, CirError *error);
void cir_gpu_destroy_heap(CirGpu *gpu, CirGpuHeap heap);

// The same description gives the same sampler, which lives as long as the device. One with
// `compare` set is for a `sampler2DShadow`, and gives 1 where `reference COMPARE texel` holds.
CirGpuSampler cir_gpu_sampler(CirGpu *gpu, const CirSamplerDesc *desc, CirError *error);

typedef enum CirGpuBufferUsage {
    CIR_GPU_BUFFER_VERTEX = 1 << 0,
    CIR_GPU_BUFFER_INDEX = 1 << 1,
    CIR_GPU_BUFFER_UNIFORM = 1 << 2,
    CIR_GPU_BUFFER_STORAGE = 1 << 3,
    CIR_GPU_BUFFER_TEXELS = 1 << 4,
} CirGpuBufferUsage;

typedef struct CirGpuBufferDesc {
    const char *name;
    size_t size;
    uint32_t usage;   // CirGpuBufferUsage bits. 0: vertices and indices.
    const void *data; // `size` bytes, which can then be read anywhere with no barrier. May be NULL.
} CirGpuBufferDesc;

// In the device's own memory.
CirGpuBuffer cir_gpu_create_buffer(CirGpu *gpu, const CirGpuBufferDesc *desc, CirError *error);
void cir_gpu_destroy_buffer(CirGpu *gpu, CirGpuBuffer buffer);

typedef struct CirGpuRange {
    CirGpuBuffer buffer;
    size_t offset;
    size_t size; // 0: to the end.
} CirGpuRange;
