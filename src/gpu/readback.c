// Brings the back buffer, a texture or a buffer back to the CPU.
#include <string.h>

#include "gpu/device.h"

static CirGpuBuffer create_target(CirGpu *gpu, size_t size, CirError *error)
{
    const CirGpuBufferDesc desc = {.name = "readback", .size = size};
    return cir_gpu_create_buffer_in(gpu, CIR_GPU_MEMORY_READBACK, &desc, error);
}

static CirGpuBufferObject *target_of(CirGpu *gpu, CirGpuBuffer buffer)
{
    return cir_gpu_resolve(gpu, CIR_GPU_KIND_BUFFER, CIR_GPU_UNTYPED(buffer));
}

static bool prepare(CirGpu *gpu, const CirGpuTextureObject *texture, uint32_t mip,
                    CirGpuReadback *readback, CirError *error)
{
    readback->format = texture->format;
    readback->width = cir_mip_side(texture->width, mip);
    readback->height = cir_mip_side(texture->height, mip);

    const size_t size = cir_pixel_image_size(readback->format, readback->width, readback->height);
    readback->buffer = create_target(gpu, size, error);
    return readback->buffer.generation != 0;
}

static void record_copy(CirGpu *gpu, CirGpuTextureObject *texture, const CirGpuTextureRead *read,
                        CirGpuBuffer target)
{
    const CirGpuPart part = {read->mip, 1, read->layer, 1};
    const CirGpuState source = CIR_GPU_STATE_COPY_SOURCE;
    const CirGpuTransition there = {&texture->object, read->state, source, .part = part};
    const CirGpuTransition back = {&texture->object, source, read->state, .part = part};

    const CirGpuBackend *backend = gpu->backend;
    CirGpuCommands *commands = cir_gpu_last_list(gpu);
    backend->barriers(commands, &there, 1);
    backend->read_texture(commands, texture, read->mip, read->layer, target_of(gpu, target));
    backend->barriers(commands, &back, 1);
}

static bool wait_for_target(CirGpu *gpu, CirGpuBufferObject *target, CirPixelFormat format,
                            CirError *error)
{
    return cir_gpu_wait_idle(gpu, error) && gpu->backend->finish_read(gpu, target, format, error);
}

static bool take_image(CirGpu *gpu, const CirGpuReadback *readback, CirArena *arena,
                       CirGpuImage *image, CirError *error)
{
    CirGpuBufferObject *target = target_of(gpu, readback->buffer);
    if (!wait_for_target(gpu, target, readback->format, error)) {
        return false;
    }

    uint8_t *pixels = cir_arena_copy(arena, target->mapped, target->size);
    if (pixels == NULL) {
        return cir_fail_memory(error);
    }
    *image = (CirGpuImage){pixels, readback->width, readback->height};
    return true;
}

void cir_gpu_request_capture(CirGpu *gpu)
{
    gpu->wants_capture = true;
}

bool cir_gpu_record_capture(CirGpu *gpu, CirError *error)
{
    gpu->wants_capture = false;
    cir_gpu_destroy_buffer(gpu, gpu->capture.buffer);
    gpu->capture = (CirGpuReadback){0};
    if (!gpu->can_capture) {
        return true;
    }

    CirGpuTextureObject *image =
        cir_gpu_resolve(gpu, CIR_GPU_KIND_TEXTURE, CIR_GPU_UNTYPED(gpu->back_buffer));
    if (!prepare(gpu, image, 0, &gpu->capture, error)) {
        return false;
    }

    const CirGpuTextureRead read = {.state = CIR_GPU_STATE_COLOR_TARGET};
    record_copy(gpu, image, &read, gpu->capture.buffer);
    return true;
}

// A window shows its picture as opaque, whatever alpha the shaders left in it.
static void make_opaque_rgba(const CirGpuImage *image, CirPixelFormat format)
{
    const size_t size = cir_pixel_image_size(format, image->width, image->height);
    for (uint8_t *pixel = image->pixels; pixel < image->pixels + size; pixel += 4) {
        if (format == CIR_PIXEL_B8G8R8A8_SRGB) {
            const uint8_t blue = pixel[0];
            pixel[0] = pixel[2];
            pixel[2] = blue;
        }
        pixel[3] = 255;
    }
}

bool cir_gpu_read_capture(CirGpu *gpu, CirArena *arena, CirGpuImage *image, CirError *error)
{
    if (!gpu->can_capture) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "this driver cannot read a window's picture back; draw off screen");
    }
    if (gpu->capture.buffer.generation == 0) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE, "no frame has been captured");
    }
    if (!take_image(gpu, &gpu->capture, arena, image, error)) {
        return false;
    }

    make_opaque_rgba(image, gpu->capture.format);
    return true;
}

bool cir_gpu_read_texture(CirGpu *gpu, const CirGpuTextureRead *read, CirArena *arena,
                          CirGpuImage *image, CirError *error)
{
    CirGpuTextureObject *texture =
        cir_gpu_resolve(gpu, CIR_GPU_KIND_TEXTURE, CIR_GPU_UNTYPED(read->texture));
    if (texture == NULL) {
        return cir_fail(error, CIR_ERROR_HANDLE, CIR_NOWHERE, "there is no such texture to read");
    }
    if (read->mip >= texture->mip_count || read->layer >= texture->layer_count ||
        read->state == CIR_GPU_STATE_NONE || read->state >= CIR_GPU_STATE_COUNT) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "'%s' has nothing to read at level %u, layer %u, in the state '%s'",
                        texture->object.name, read->mip, read->layer,
                        cir_gpu_state_name(read->state));
    }

    if (texture->samples > 1) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "'%s' has several samples; resolve it, and read that",
                        texture->object.name);
    }

    CirGpuReadback readback = {0};
    bool is_read =
        prepare(gpu, texture, read->mip, &readback, error) && cir_gpu_begin_work(gpu, error);
    if (is_read) {
        record_copy(gpu, texture, read, readback.buffer);
        is_read =
            cir_gpu_submit_work(gpu, error) && take_image(gpu, &readback, arena, image, error);
    }
    cir_gpu_destroy_buffer(gpu, readback.buffer);
    return is_read;
}

static bool copy_buffer(CirGpu *gpu, CirGpuBufferObject *buffer, size_t offset,
                        CirGpuBufferObject *target, CirError *error)
{
    if (!cir_gpu_begin_work(gpu, error)) {
        return false;
    }
    gpu->backend->read_buffer(gpu->lists[0], buffer, offset, target);
    return cir_gpu_submit_work(gpu, error) && wait_for_target(gpu, target, CIR_PIXEL_NONE, error);
}

bool cir_gpu_read_buffer(CirGpu *gpu, CirGpuRange range, void *bytes, CirError *error)
{
    CirGpuBufferObject *buffer = cir_gpu_resolve_range(gpu, &range);
    if (buffer == NULL) {
        return cir_fail(error, CIR_ERROR_HANDLE, CIR_NOWHERE, "there is no such range to read");
    }

    const CirGpuBuffer handle = create_target(gpu, range.size, error);
    if (handle.generation == 0) {
        return false;
    }

    CirGpuBufferObject *target = target_of(gpu, handle);
    const bool is_read = copy_buffer(gpu, buffer, range.offset, target, error);
    if (is_read) {
        memcpy(bytes, target->mapped, range.size);
    }
    cir_gpu_destroy_buffer(gpu, handle);
    return is_read;
}
