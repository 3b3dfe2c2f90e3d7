// Memory that lasts one frame. Each frame in flight bumps through chunks of its own.
//
// Chunks are kept, and tried in the same order each time, so a frame that fitted once fits again.
#include "gpu/device.h"

enum {
    FIRST_CHUNK_SIZE = 1 << 20
};

static CirGpuTransient take(CirGpuTransientChunk *chunk, size_t size, size_t alignment)
{
    const size_t offset = cir_gpu_align(chunk->used, alignment);
    if (offset > chunk->buffer->size || size > chunk->buffer->size - offset) {
        return (CirGpuTransient){0};
    }

    chunk->used = offset + size;
    return (CirGpuTransient){chunk->buffer->mapped + offset, {chunk->handle, offset, size}};
}

static CirGpuTransientChunk *add_chunk(CirGpu *gpu, CirGpuLane *lane, size_t size)
{
    if (lane->chunk_count == CIR_COUNT(lane->chunks) || size > UINT32_MAX) {
        return NULL;
    }

    // At least double the total, and leave a request room to grow from one frame to the next.
    size_t total = 0;
    for (uint32_t i = 0; i < lane->chunk_count; i++) {
        total += lane->chunks[i].buffer->size;
    }
    const size_t roomy = CIR_MAX(size + size / 2, CIR_MAX(total, (size_t)FIRST_CHUNK_SIZE));

    const CirGpuBufferDesc desc = {
        .name = "transient",
        .size = CIR_MIN(roomy, UINT32_MAX),
        .usage = CIR_GPU_BUFFER_VERTEX | CIR_GPU_BUFFER_INDEX | CIR_GPU_BUFFER_UNIFORM |
                 CIR_GPU_BUFFER_STORAGE | CIR_GPU_BUFFER_TEXELS,
    };
    const CirGpuBuffer handle =
        cir_gpu_create_buffer_in(gpu, CIR_GPU_MEMORY_TRANSIENT, &desc, NULL);
    if (handle.generation == 0) {
        return NULL;
    }

    CirGpuTransientChunk *chunk = &lane->chunks[lane->chunk_count++];
    chunk->handle = handle;
    chunk->buffer = cir_gpu_resolve(gpu, CIR_GPU_KIND_BUFFER, CIR_GPU_UNTYPED(handle));
    return chunk;
}

static CirGpuTransient take_from_lane(CirGpu *gpu, size_t size)
{
    CirGpuLane *lane = &gpu->lanes[cir_gpu_lane(gpu)];
    for (uint32_t i = 0; i < lane->chunk_count; i++) {
        const CirGpuTransient taken = take(&lane->chunks[i], size, gpu->info.buffer_alignment);
        if (taken.memory != NULL) {
            return taken;
        }
    }

    CirGpuTransientChunk *chunk = add_chunk(gpu, lane, size);
    return chunk == NULL ? (CirGpuTransient){0} : take(chunk, size, gpu->info.buffer_alignment);
}

CirGpuTransient cir_gpu_transient(CirGpu *gpu, size_t size)
{
    if (!cir_gpu_expect_recording(gpu->lists[0], "a request for transient memory")) {
        return (CirGpuTransient){0};
    }

    // A range with a size of 0 would reach to the end of the chunk.
    cir_mutex_lock(&gpu->transient_lock);
    const CirGpuTransient taken = take_from_lane(gpu, size == 0 ? 16 : size);
    cir_mutex_unlock(&gpu->transient_lock);
    return taken;
}
