// Fills a technique's slots with this view's uniforms, textures and buffers.
#include "render/view/recorder.h"

#include "base/name.h"

#include <string.h>

CirStorage *cir_recorder_storage(const CirRecorder *recorder, uint32_t resource)
{
    if (resource == CIR_GRAPH_BACK_BUFFER) {
        return recorder->back_buffer;
    }

    const CirGraphResource *source = &recorder->viewport->graph->resources[resource];
    const CirTargets *targets = source->is_kept ? recorder->kept : &recorder->viewport->scratch;
    return &targets->storages[source->storage];
}

static const CirGpuRange *upload_block(CirRecorder *recorder, const CirLinkedSlot *slot)
{
    // The target's size is the one value that changes from pass to pass.
    const CirVec4 *rows = recorder->setup->rows;
    const CirVec4 *target_size = ((const CirViewValues *)rows)->target_size;
    const uint64_t key = cir_hash_more(slot->signature, target_size, sizeof *target_size) | 1;

    CirUploads *uploads = recorder->uploads;
    const CirMapValue *known = cir_map_find(&uploads->indices, key);
    if (known != NULL) {
        return &uploads->ranges.items[known->number];
    }

    const CirLinkedBlock *block = &slot->block;
    const CirGpuTransient upload = cir_gpu_transient(recorder->device->gpu, block->size);
    CirGpuRange *range = CIR_ARRAY_PUSH(recorder->device->heap, uploads->ranges);
    if (upload.memory == NULL || range == NULL ||
        !cir_map_put(&uploads->indices, key, (CirMapValue){.number = uploads->ranges.count - 1})) {
        return NULL;
    }

    memcpy(upload.memory, block->bytes, block->size);
    for (uint32_t i = 0; i < block->copy_count; i++) {
        cir_uniform_copy(&block->copies[i], rows + block->copies[i].row, upload.memory);
    }
    *range = upload.range;
    return range;
}

static CirGpuTexture texture_for(const CirRecorder *recorder, const CirTechnique *technique,
                                 uint32_t number)
{
    const CirLinkedSlot *slot = &technique->link->slots[number];
    if (slot->resource == CIR_LINK_CANVAS) {
        return recorder->canvas->glyphs;
    }
    if (slot->resource == CIR_LINK_ABSENT) {
        return technique->stand_ins[number];
    }
    if (slot->resource != CIR_LINK_NO_RESOURCE) {
        return cir_recorder_storage(recorder, slot->resource)->texture;
    }

    // The technique may be older than the image, which may since have changed its shape.
    const CirName name =
        slot->setting == 0 ? slot->image.texture : recorder->setup->textures[slot->setting - 1];
    const CirDeviceTexture *image = cir_map_pointer(&recorder->device->textures, name);
    return image != NULL && image->shape == slot->shape ? image->texture
                                                        : technique->stand_ins[number];
}

bool cir_recorder_bind(CirRecorder *recorder, const CirTechnique *technique)
{
    CirGpuCommands *commands = recorder->commands;
    for (uint32_t i = 0; i < technique->link->slot_count; i++) {
        const CirLinkedSlot *slot = &technique->link->slots[i];

        if (slot->kind == CIR_GPU_SLOT_UNIFORM_BUFFER) {
            const CirGpuRange *range = upload_block(recorder, slot);
            if (range == NULL) {
                return cir_report_memory(&recorder->device->diagnostics);
            }
            cir_gpu_bind_buffer(commands, i, *range);
        } else if (slot->kind == CIR_GPU_SLOT_STORAGE_BUFFER && slot->resource == CIR_LINK_CANVAS) {
            cir_gpu_bind_buffer(commands, i, recorder->canvas_quads);
        } else if (slot->kind == CIR_GPU_SLOT_STORAGE_BUFFER && slot->resource == CIR_LINK_ABSENT) {
            cir_gpu_bind_buffer(commands, i, (CirGpuRange){recorder->device->blank_buffers[0]});
        } else if (slot->kind == CIR_GPU_SLOT_STORAGE_BUFFER) {
            const CirGpuBuffer buffer = cir_recorder_storage(recorder, slot->resource)->buffer;
            cir_gpu_bind_buffer(commands, i, (CirGpuRange){buffer});
        } else if (slot->kind == CIR_GPU_SLOT_STORAGE_IMAGE) {
            cir_gpu_bind_storage_image(commands, i, texture_for(recorder, technique, i));
        } else {
            cir_gpu_bind_texture(commands, i, texture_for(recorder, technique, i),
                                 technique->samplers[i]);
        }
    }
    return true;
}
