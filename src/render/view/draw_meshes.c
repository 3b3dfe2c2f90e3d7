#include "render/view/draw_meshes.h"

static void bind_instances(CirGpuCommands *commands, const CirBatches *batches)
{
    const CirGpuRange instances = batches->instances.range;
    cir_gpu_bind_vertex_buffer(commands, CIR_INSTANCE_BUFFER, instances.buffer, instances.offset,
                               sizeof(CirInstance));
    if (batches->reads_previous) {
        const CirGpuRange rows = batches->previous_rows.range;
        cir_gpu_bind_vertex_buffer(commands, CIR_PREVIOUS_ROWS_BUFFER, rows.buffer, rows.offset,
                                   sizeof(CirAffine));
    }
}

void cir_recorder_draw_batches(CirRecorder *recorder, const CirBatches *batches, CirItemRange range,
                               bool is_mirrored)
{
    CirGpuCommands *commands = recorder->commands;
    const CirTechnique *bound = NULL;
    if (range.count > 0) {
        bind_instances(commands, batches);
        recorder->baked_instances = batches->baked_light.range;
    }

    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const CirBatch *batch = &batches->batches.items[batches->batch_order[i].index];
        const CirDrawItem *item = batch->item;
        const CirLink *link = item->technique->link;
        const CirPrimitive *primitive =
            &CIR_ITEMS(item->model->data->primitives)[item->part->primitive];

        const CirLiveBake *bake = cir_batches_bake_of(batches, item);
        bound = bake == recorder->bake ? bound : NULL;
        recorder->bake = bake;
        if (item->technique != bound && !cir_recorder_bind(recorder, item->technique)) {
            return;
        }
        bound = item->technique;

        cir_gpu_bind_pipeline(commands, bound->pipelines[primitive->mode]);
        cir_gpu_set_cull(commands, link->cull, item->is_mirrored != is_mirrored);
        cir_device_bind_primitive(recorder->device, commands, item->model, primitive, item->level,
                                  link->streams);
        const CirGpuDraw draw = {
            .count = cir_primitive_level(primitive, item->level).index_count,
            .instance_count = batch->instance_count,
            .first_instance = batch->first_instance,
        };
        cir_gpu_draw_indexed(commands, &draw);
    }
}

void cir_recorder_draw_meshes(CirRecorder *recorder, uint32_t step)
{
    const CirBatches *batches = &recorder->meshes->batches;
    const CirItemRange all = batches->passes[recorder->viewport->schedule.steps[step].pass];
    const uint32_t first = step == recorder->first.step ? recorder->first.draw : 0;
    const uint32_t end = step == recorder->end.step ? recorder->end.draw : all.count;

    const CirItemRange range = {all.first + first, end - first};
    cir_recorder_draw_batches(recorder, batches, range, false);
}
