// Opens and closes a device, and answers questions about it.
#include "gpu/device.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/log.h"

void cir_gpu_report(CirGpu *gpu, const char *format, ...)
{
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    gpu->validation_errors++;
    cir_log(CIR_LOG_ERROR, "GPU validation: %s", message);
}

static bool add_back_buffer(CirGpu *gpu, CirError *error)
{
    CirGpuHandle handle;
    if (!cir_gpu_add_entry(gpu, NULL, &handle)) {
        return cir_fail_memory(error);
    }

    gpu->back_buffer = (CirGpuTexture){handle.index, handle.generation};
    return true;
}

static uint32_t free_device(CirGpu *gpu)
{
    cir_gpu_free_lists(gpu);
    cir_gpu_free_objects(gpu);
    cir_map_free(&gpu->samplers);
    gpu->backend->close(gpu);
    cir_mutex_free(&gpu->transient_lock);
    cir_mutex_free(&gpu->lock);

    const uint32_t validation_errors = gpu->validation_errors;
    cir_heap_free(gpu->heap, gpu);
    return validation_errors;
}

CirGpu *cir_gpu_create(CirHeap *heap, const CirGpuDesc *desc, CirError *error)
{
    const CirGpuBackend *backend =
        desc->backend == CIR_GPU_NULL ? &cir_gpu_null_backend : &cir_gpu_vulkan_backend;
    CirGpu *gpu = cir_heap_allocate(heap, backend->device_size);
    if (gpu == NULL) {
        cir_fail_memory(error);
        return NULL;
    }

    gpu->heap = heap;
    gpu->backend = backend;
    gpu->samplers.heap = heap;
    gpu->window = desc->window;
    gpu->vsync = !desc->no_vsync;
    gpu->can_capture = true;
    cir_mutex_init(&gpu->lock);
    cir_mutex_init(&gpu->transient_lock);
    cir_gpu_set_off_screen_size(gpu, desc->width == 0 ? 1280 : desc->width,
                                desc->height == 0 ? 720 : desc->height);

    if (!backend->open(gpu, desc, error) || !add_back_buffer(gpu, error) ||
        !cir_gpu_make_list(gpu, 0, error)) {
        free_device(gpu);
        return NULL;
    }
    return gpu;
}

uint32_t cir_gpu_destroy(CirGpu *gpu)
{
    if (gpu == NULL) {
        return 0;
    }

    // Waiting fails only on a lost device, whose objects may be destroyed all the same.
    const bool is_alive = gpu->backend->wait_idle(gpu, NULL);

    CirError error = {0};
    if (is_alive && !cir_gpu_save_pipeline_cache(gpu, &error)) {
        cir_log(CIR_LOG_WARNING, "the pipeline cache was not saved: %s", error.message);
    }
    return free_device(gpu);
}

const CirGpuInfo *cir_gpu_info(const CirGpu *gpu)
{
    return &gpu->info;
}

bool cir_gpu_supports(const CirGpu *gpu, CirPixelFormat format, uint32_t usage)
{
    if (format == CIR_PIXEL_NONE || (uint32_t)format >= CIR_PIXEL_FORMAT_COUNT) {
        return false;
    }
    return (gpu->format_usages[format] & usage) == usage;
}

uint32_t cir_gpu_sample_count(const CirGpu *gpu, uint32_t wanted)
{
    for (uint32_t count = 1; count < gpu->info.max_samples; count *= 2) {
        if (count >= wanted && (gpu->info.sample_counts & count) != 0) {
            return count;
        }
    }
    return gpu->info.max_samples;
}

void cir_gpu_set_vsync(CirGpu *gpu, bool vsync)
{
    gpu->vsync = vsync;
}

void cir_gpu_set_off_screen_size(CirGpu *gpu, uint32_t width, uint32_t height)
{
    gpu->off_screen_size = (CirWindowSize){width, height};
}

bool cir_gpu_save_pipeline_cache(CirGpu *gpu, CirError *error)
{
    return gpu->backend->save_pipeline_cache(gpu, error);
}

CirGpuStats cir_gpu_stats(const CirGpu *gpu)
{
    CirGpuStats stats = {
        .frame = gpu->last_counts,
        .validation_errors = gpu->validation_errors,
        .object_count = gpu->objects.count,
        .pipelines_created = gpu->pipelines_created,
    };
    gpu->backend->measure_memory(gpu, &stats);
    return stats;
}

const CirGpuTiming *cir_gpu_timings(const CirGpu *gpu, uint32_t *count)
{
    *count = gpu->last_timings.count;
    return gpu->last_timings.items;
}
