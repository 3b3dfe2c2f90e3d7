// Keeps the driver's compiled pipelines on disk between runs.
//
// The file is the driver's data followed by its hash. Drivers trust that data, and some crash on a
// damaged copy or on another device's, so they are shown neither.
#include <string.h>

#include "base/name.h"
#include "gpu/vulkan/vulkan.h"
#include "platform/files.h"

// The size of the driver's data, or 0 if the file is of no use here.
static size_t usable_size(const CirVulkan *vulkan, const CirBuffer *file)
{
    VkPipelineCacheHeaderVersionOne header;
    uint64_t hash;
    if (file->size < sizeof header + sizeof hash) {
        return 0;
    }

    const size_t size = file->size - sizeof hash;
    memcpy(&header, file->bytes, sizeof header);
    memcpy(&hash, file->bytes + size, sizeof hash);

    const VkPhysicalDeviceProperties *device = &vulkan->properties;
    const bool is_ours =
        header.headerVersion == VK_PIPELINE_CACHE_HEADER_VERSION_ONE &&
        header.vendorID == device->vendorID && header.deviceID == device->deviceID &&
        memcmp(header.pipelineCacheUUID, device->pipelineCacheUUID, VK_UUID_SIZE) == 0;
    return is_ours && hash == cir_hash(file->bytes, size) ? size : 0;
}

bool cir_vulkan_open_pipeline_cache(CirVulkan *vulkan, const char *path, CirError *error)
{
    if (path == NULL) {
        return true;
    }

    const size_t path_size = strlen(path) + 1;
    vulkan->pipeline_cache_path = cir_heap_allocate(vulkan->gpu.heap, path_size);
    if (vulkan->pipeline_cache_path == NULL) {
        return cir_fail_memory(error);
    }
    memcpy(vulkan->pipeline_cache_path, path, path_size);

    // A file that cannot be read is only a cold cache.
    CirBuffer file = {.heap = vulkan->gpu.heap};
    if (cir_file_read(path, &file, NULL)) {
        vulkan->pipeline_cache_saved_size = usable_size(vulkan, &file);
    }

    const VkPipelineCacheCreateInfo info = {
        CIR_VK_TYPE(PIPELINE_CACHE_CREATE_INFO),
        .initialDataSize = vulkan->pipeline_cache_saved_size,
        .pInitialData = vulkan->pipeline_cache_saved_size > 0 ? file.bytes : NULL,
    };
    const VkResult result =
        vulkan->api.CreatePipelineCache(vulkan->device, &info, NULL, &vulkan->pipeline_cache);
    cir_buffer_free(&file);
    return cir_vulkan_check(result, "create the pipeline cache", error);
}

// `bytes` may be NULL, to learn the size.
static bool read_cache(CirVulkan *vulkan, size_t *size, void *bytes, CirError *error)
{
    const VkResult result =
        vulkan->api.GetPipelineCacheData(vulkan->device, vulkan->pipeline_cache, size, bytes);
    return cir_vulkan_check(result, "read the pipeline cache", error);
}

bool cir_vulkan_save_pipeline_cache(CirGpu *gpu, CirError *error)
{
    CirVulkan *vulkan = cir_vulkan_of(gpu);
    size_t size = 0;
    if (vulkan->pipeline_cache != VK_NULL_HANDLE && !read_cache(vulkan, &size, NULL, error)) {
        return false;
    }
    if (size <= vulkan->pipeline_cache_saved_size) {
        return true;
    }

    uint8_t *bytes = cir_heap_allocate(gpu->heap, size + sizeof(uint64_t));
    if (bytes == NULL) {
        return cir_fail_memory(error);
    }

    bool is_saved = read_cache(vulkan, &size, bytes, error);
    if (is_saved) {
        const uint64_t hash = cir_hash(bytes, size);
        memcpy(bytes + size, &hash, sizeof hash);
        is_saved = cir_file_write(vulkan->pipeline_cache_path, bytes, size + sizeof hash, error);
    }
    if (is_saved) {
        vulkan->pipeline_cache_saved_size = size;
    }
    cir_heap_free(gpu->heap, bytes);
    return is_saved;
}
