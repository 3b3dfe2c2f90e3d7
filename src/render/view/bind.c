// Fills a technique's slots with this view's uniforms, textures and buffers.
#include "render/view/recorder.h"

#include "base/name.h"

#include <string.h>

static const CirGpuRange *upload_block(CirRecorder *recorder, const CirLinkedSlot *slot)
{
    // Only these change within a view.
    const CirViewValues *values = recorder->values;
    const CirVec4 *rows = recorder->uploads->rows.items;
    const CirVec4 target = {{values->target_size[0].x, values->target_size[0].y,
                             values->target_mip[0].x, values->target_layer[0].x}};
    const uint64_t identity[] = {slot->signature, recorder->values_key};
    const uint64_t key =
        cir_hash_more(cir_hash(identity, sizeof identity), &target, sizeof target) | 1;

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

static CirName image_of(const CirSetup *setup, const CirLinkedSlot *slot)
{
    if (slot->resource == CIR_LINK_SKY) {
        return setup->sky_texture;
    }
    return slot->setting == 0 ? slot->image.texture : setup->textures[slot->setting - 1];
}

static CirPlannedUse source_of(const CirRecorder *recorder, const CirTechnique *technique,
                               uint32_t number)
{
    const CirLinkedSlot *slot = &technique->link->slots[number];
    if (slot->resource == CIR_LINK_CANVAS) {
        return (CirPlannedUse){.texture = recorder->canvas->glyphs};
    }
    if (slot->resource == CIR_LINK_CANVAS_PAGE || slot->resource == CIR_LINK_CANVAS_IMAGE) {
        const bool is_page = slot->resource == CIR_LINK_CANVAS_PAGE;
        return (CirPlannedUse){is_page ? recorder->canvas->shared_images : recorder->canvas_image};
    }
    if (slot->resource == CIR_LINK_BAKED) {
        const CirLiveBake *bake = recorder->bake;
        return (CirPlannedUse){bake == NULL ? technique->stand_ins[number] : bake->lightmap};
    }
    if (slot->resource == CIR_LINK_ABSENT) {
        return (CirPlannedUse){technique->stand_ins[number], recorder->device->blank_buffer};
    }
    if (slot->resource != CIR_LINK_NO_RESOURCE && slot->resource != CIR_LINK_SKY) {
        return recorder->uses[slot->use];
    }

    // The technique may be older than the image, which may since have changed its shape.
    const CirName name = image_of(recorder->setup, slot);
    const CirDeviceTexture *image = cir_map_pointer(&recorder->device->textures, name);
    const bool fits = image != NULL && image->shape == slot->shape;
    return (CirPlannedUse){.texture = fits ? image->texture : technique->stand_ins[number]};
}

static void bind_resource(CirRecorder *recorder, const CirTechnique *technique, uint32_t number)
{
    CirGpuCommands *commands = recorder->commands;
    const CirLinkedSlot *slot = &technique->link->slots[number];
    if (slot->resource == CIR_LINK_POSES || slot->resource == CIR_LINK_RIG) {
        const CirGpuRange texels =
            slot->resource == CIR_LINK_POSES ? recorder->poses : (CirGpuRange){recorder->rig};
        cir_gpu_bind_texel_buffer(commands, number, texels, slot->texel_format);
        return;
    }

    const CirPlannedUse source = source_of(recorder, technique, number);
    const CirGpuRange range = slot->resource == CIR_LINK_CANVAS  ? recorder->canvas_quads
                              : slot->resource == CIR_LINK_BAKED ? recorder->baked_instances
                                                                 : (CirGpuRange){source.buffer};
    const CirGpuSampler sampler = technique->samplers[number];

    switch (slot->kind) {
    case CIR_GPU_SLOT_STORAGE_BUFFER:
        cir_gpu_bind_buffer(commands, number, range);
        break;
    case CIR_GPU_SLOT_TEXEL_BUFFER:
        cir_gpu_bind_texel_buffer(commands, number, range, slot->texel_format);
        break;
    case CIR_GPU_SLOT_STORAGE_IMAGE:
        cir_gpu_bind_storage_part(commands, number, source.texture, source.part);
        break;
    default:
        if (source.is_stencil) {
            cir_gpu_bind_stencil_part(commands, number, source.texture, source.part, sampler);
        } else {
            cir_gpu_bind_texture_part(commands, number, source.texture, source.part, sampler);
        }
    }
}

bool cir_recorder_bind(CirRecorder *recorder, const CirTechnique *technique)
{
    for (uint32_t i = 0; i < technique->link->slot_count; i++) {
        const CirLinkedSlot *slot = &technique->link->slots[i];
        if (slot->kind != CIR_GPU_SLOT_UNIFORM_BUFFER) {
            bind_resource(recorder, technique, i);
            continue;
        }

        const CirGpuRange *range = upload_block(recorder, slot);
        if (range == NULL) {
            recorder->lacks_memory = true;
            return false;
        }
        cir_gpu_bind_buffer(recorder->commands, i, *range);
    }
    return true;
}
