// Records the passes that have no shader: uploads, copies, clears and mipmaps.
#include "render/view/recorder.h"

static CirGpuRegion region_of(const CirPlannedUse *use, uint32_t mip, uint32_t layer)
{
    return (CirGpuRegion){use->texture, use->part.mip + mip, use->part.layer + layer};
}

void cir_record_clear(CirGpuCommands *commands, CirGpuTexture texture, CirGpuBuffer buffer,
                      CirGpuPart part, CirVec4 value)
{
    if (buffer.generation != 0) {
        cir_gpu_clear_buffer(commands, buffer);
    } else {
        cir_gpu_clear_part(commands, texture, part, value);
    }
}

static void record_upload(CirGpuCommands *commands, const CirPlannedUse *target)
{
    if (target->upload.size == 0) {
        return;
    }

    if (target->buffer.generation != 0) {
        cir_gpu_copy_buffer(commands, target->upload, (CirGpuRange){target->buffer});
    } else {
        cir_gpu_copy_to_texture(commands, target->upload, region_of(target, 0, 0));
    }
}

static void record_copy(CirGpuCommands *commands, const CirPlannedUse *source,
                        const CirPlannedUse *target, bool converts)
{
    if (source->buffer.generation != 0) {
        cir_gpu_copy_buffer(commands, (CirGpuRange){source->buffer}, (CirGpuRange){target->buffer});
        return;
    }

    const bool scales = source->width != target->width || source->height != target->height;
    for (uint32_t layer = 0; layer < target->layer_count; layer++) {
        const CirGpuRegion from = region_of(source, 0, layer);
        const CirGpuRegion to = region_of(target, 0, layer);
        if (scales || converts) {
            cir_gpu_blit(commands, from, to, CIR_FILTER_LINEAR);
        } else {
            cir_gpu_copy_texture(commands, from, to);
        }
    }
}

// Each level is made from the one above it, and then becomes a source itself.
static void record_mipmaps(CirGpuCommands *commands, const CirPlannedUse *levels)
{
    for (uint32_t mip = 0; mip < levels->mip_count; mip++) {
        for (uint32_t layer = 0; layer < levels->layer_count; layer++) {
            const CirGpuRegion to = region_of(levels, mip, layer);
            const CirGpuRegion from = {to.texture, to.mip - 1, to.layer};
            cir_gpu_blit(commands, from, to, CIR_FILTER_LINEAR);
        }

        const CirGpuBarrier barrier = {
            .texture = levels->texture,
            .before = CIR_GPU_STATE_COPY_TARGET,
            .after = CIR_GPU_STATE_COPY_SOURCE,
            .part = {levels->part.mip + mip, 1, levels->part.layer, levels->layer_count},
        };
        cir_gpu_barriers(commands, &barrier, 1);
    }
}

void cir_record_transfer(const CirRecorder *recorder, const CirGraphPass *pass)
{
    const CirGraph *graph = recorder->viewport->graph;
    CirGpuCommands *commands = recorder->commands;

    for (uint32_t i = 0; i < pass->use_count; i++) {
        const CirGraphUse *use = &pass->uses[i];
        const CirPlannedUse *planned = &recorder->uses[i];

        if (use->access == CIR_GRAPH_UPLOAD) {
            record_upload(commands, planned);
        } else if (use->access == CIR_GRAPH_COPY_TARGET) {
            const bool converts = graph->resources[use->resource].desc->format !=
                                  graph->resources[use[-1].resource].desc->format;
            record_copy(commands, planned - 1, planned, converts);
        } else if (use->access == CIR_GRAPH_CLEAR) {
            const CirVec4 value = pass->clear_value != NULL
                                      ? *pass->clear_value
                                      : cir_target_clear_value(graph, use->resource);
            cir_record_clear(commands, planned->texture, planned->buffer, planned->part, value);
        } else if (use->access == CIR_GRAPH_MIPMAPS) {
            record_mipmaps(commands, planned);
        }
    }
}
