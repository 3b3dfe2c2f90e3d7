// Moves initial data to the device through two staging buffers of a fixed size.
//
// When one is full it is submitted and the other takes over, so any amount of data passes through
// the same memory. The CPU copies each byte once, straight from the caller.
#include <string.h>

#include "gpu/vulkan/vulkan.h"

enum {
    STAGING_SIZE = 8 << 20,
    STAGING_ALIGNMENT = 16, // A multiple of every format's block size.
};

// Room in a staging buffer, and where to record the copy from it.
typedef struct Stage {
    VkCommandBuffer commands;
    VkBuffer buffer;
    size_t offset;
    size_t size;
} Stage;

bool cir_vulkan_flush_uploads(CirVulkan *vulkan, CirError *error)
{
    CirVulkanUpload *upload = &vulkan->uploads[vulkan->upload_index];
    if (!upload->is_open) {
        return true;
    }
    upload->is_open = false;
    vulkan->upload_index = (vulkan->upload_index + 1) % CIR_COUNT(vulkan->uploads);

    // One barrier serves every buffer in the batch.
    const CirVulkanUse anything = {VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                   VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};
    cir_vulkan_memory_barrier(vulkan, upload->batch.commands,
                              cir_vulkan_use(CIR_GPU_STATE_COPY_TARGET), anything);

    // Resources that were already handed out are in this batch, so losing it ends all drawing.
    CirError failure = {0};
    CirVulkanBatch *batch = &upload->batch;
    if (!cir_vulkan_batch_submit(vulkan, &batch, 1, VK_NULL_HANDLE, VK_NULL_HANDLE, &failure)) {
        vulkan->gpu.failure = failure;
        return cir_fail(error, failure.code, CIR_NOWHERE, "%s", failure.message);
    }
    return true;
}

static bool create_staging(CirVulkan *vulkan, CirVulkanBuffer *staging, CirError *error)
{
    staging->base = (CirGpuBufferObject){
        .object = {.kind = CIR_GPU_KIND_BUFFER, .name = "staging"},
        .size = STAGING_SIZE,
        .memory = CIR_GPU_MEMORY_STAGING,
    };
    if (!cir_vulkan_create_buffer(&vulkan->gpu, &staging->base, NULL, error)) {
        cir_vulkan_destroy(&vulkan->gpu, &staging->base.object);
        *staging = (CirVulkanBuffer){0};
        return false;
    }
    return true;
}

// Gives a batch that is being recorded and has `size` bytes of staging left, or NULL.
static CirVulkanUpload *open_upload(CirVulkan *vulkan, size_t size, CirError *error)
{
    const bool is_full = size > STAGING_SIZE - vulkan->uploads[vulkan->upload_index].used;
    if (is_full && !cir_vulkan_flush_uploads(vulkan, error)) {
        return NULL;
    }

    CirVulkanUpload *upload = &vulkan->uploads[vulkan->upload_index];
    if (upload->is_open) {
        return upload;
    }
    if (upload->staging.buffer == VK_NULL_HANDLE &&
        !create_staging(vulkan, &upload->staging, error)) {
        return NULL;
    }

    upload->used = 0;
    upload->is_open = cir_vulkan_batch_begin(vulkan, &upload->batch, error);
    return upload->is_open ? upload : NULL;
}

// Stages as much of the data as fits, in whole pieces of `piece` bytes, and at least one.
static bool stage_data(CirVulkan *vulkan, const uint8_t *data, size_t size, size_t piece,
                       Stage *stage, CirError *error)
{
    CirVulkanUpload *upload = open_upload(vulkan, piece, error);
    if (upload == NULL) {
        return false;
    }

    const size_t room = (STAGING_SIZE - upload->used) / piece * piece;
    *stage =
        (Stage){upload->batch.commands, upload->staging.buffer, upload->used, CIR_MIN(size, room)};
    memcpy(upload->staging.base.mapped + stage->offset, data, stage->size);
    upload->used = cir_gpu_align(stage->offset + stage->size, STAGING_ALIGNMENT);
    return true;
}

bool cir_vulkan_upload_buffer(CirVulkan *vulkan, CirVulkanBuffer *buffer, const uint8_t *data,
                              CirError *error)
{
    // Where the device shares the CPU's memory, staging would only copy the data a second time.
    uint8_t *shared = cir_vulkan_writable(vulkan, buffer->allocation);
    if (shared != NULL) {
        memcpy(shared, data, buffer->base.size);
        return true;
    }

    for (size_t done = 0; done < buffer->base.size;) {
        Stage stage;
        if (!stage_data(vulkan, data + done, buffer->base.size - done, 1, &stage, error)) {
            return false;
        }

        const VkBufferCopy copy = {stage.offset, done, stage.size};
        vulkan->api.CmdCopyBuffer(stage.commands, stage.buffer, buffer->buffer, 1, &copy);
        done += stage.size;
    }
    return true;
}

// Uploads one layer of one level in bands of whole rows, and moves `*data` past it.
static bool upload_image(CirVulkan *vulkan, const CirVulkanTexture *texture, uint32_t mip,
                         uint32_t layer, const uint8_t **data, CirError *error)
{
    const CirPixelFormat format = texture->base.format;
    const uint32_t width = cir_mip_side(texture->base.width, mip);
    const uint32_t height = cir_mip_side(texture->base.height, mip);
    const uint32_t row_height = cir_pixel_format_info(format)->block_side;
    const size_t row_size = cir_pixel_image_size(format, width, 1);

    for (uint32_t top = 0; top < height;) {
        Stage stage;
        const size_t rest = cir_pixel_image_size(format, width, height - top);
        if (!stage_data(vulkan, *data, rest, row_size, &stage, error)) {
            return false;
        }

        const uint32_t staged_height = (uint32_t)(stage.size / row_size) * row_height;
        const VkBufferImageCopy copy = {
            .bufferOffset = stage.offset,
            .imageSubresource = {texture->aspects, mip, layer, 1},
            .imageOffset = {0, (int32_t)top, 0},
            .imageExtent = {width, CIR_MIN(staged_height, height - top), 1},
        };
        vulkan->api.CmdCopyBufferToImage(stage.commands, stage.buffer, texture->image,
                                         VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &copy);
        *data += stage.size;
        top += staged_height;
    }
    return true;
}

static bool change_layout(CirVulkan *vulkan, const CirVulkanTexture *texture, CirVulkanUse before,
                          CirVulkanUse after, CirError *error)
{
    const CirVulkanUpload *upload = open_upload(vulkan, 0, error);
    if (upload != NULL) {
        cir_vulkan_image_barrier(vulkan, upload->batch.commands, texture, before, after);
    }
    return upload != NULL;
}

bool cir_vulkan_upload_texture(CirVulkan *vulkan, CirVulkanTexture *texture, const uint8_t *data,
                               CirError *error)
{
    const CirVulkanUse unused = {.layout = VK_IMAGE_LAYOUT_UNDEFINED};
    const CirVulkanUse copying = cir_vulkan_use(CIR_GPU_STATE_COPY_TARGET);
    if (!change_layout(vulkan, texture, unused, copying, error)) {
        return false;
    }

    for (uint32_t mip = 0; mip < texture->base.mip_count; mip++) {
        for (uint32_t layer = 0; layer < texture->base.layer_count; layer++) {
            if (!upload_image(vulkan, texture, mip, layer, &data, error)) {
                return false;
            }
        }
    }
    return change_layout(vulkan, texture, copying, cir_vulkan_use(CIR_GPU_STATE_SAMPLED), error);
}

void cir_vulkan_free_uploads(CirVulkan *vulkan)
{
    for (uint32_t i = 0; i < CIR_COUNT(vulkan->uploads); i++) {
        CirVulkanUpload *upload = &vulkan->uploads[i];
        cir_vulkan_batch_free(vulkan, &upload->batch);
        if (upload->staging.buffer != VK_NULL_HANDLE) {
            cir_vulkan_destroy(&vulkan->gpu, &upload->staging.base.object);
        }
    }
}
