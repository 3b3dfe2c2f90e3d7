// gpu/resources.h: textures, samplers and buffers.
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

typedef enum CirGpuTextureUsage {
    CIR_GPU_TEXTURE_SAMPLED = 1 << 0, // A depth format gives its depth.
    CIR_GPU_TEXTURE_FILTERED = 1 << 1,
    CIR_GPU_TEXTURE_COLOR_TARGET = 1 << 2,
    CIR_GPU_TEXTURE_BLENDED = 1 << 3,
    CIR_GPU_TEXTURE_DEPTH_TARGET = 1 << 4,
    CIR_GPU_TEXTURE_STORAGE = 1 << 5,
} CirGpuTextureUsage;

typedef struct CirGpuTextureDesc {
    const char *name;
    CirTextureShape shape; // A target or a storage image is 2D, with one mip level.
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
} CirGpuTextureDesc;

CirGpuTexture cir_gpu_create_texture(CirGpu *gpu, const CirGpuTextureDesc *desc, CirError *error);
void cir_gpu_destroy_texture(CirGpu *gpu, CirGpuTexture texture);

// The same description gives the same sampler, which lives as long as the device.
CirGpuSampler cir_gpu_sampler(CirGpu *gpu, const CirSamplerDesc *desc, CirError *error);

typedef enum CirGpuBufferUsage {
    CIR_GPU_BUFFER_VERTEX = 1 << 0,
    CIR_GPU_BUFFER_INDEX = 1 << 1,
    CIR_GPU_BUFFER_UNIFORM = 1 << 2,
    CIR_GPU_BUFFER_STORAGE = 1 << 3,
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
