#include "render/view/draw_meshes.h"

#include "render/view/first_person.h"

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

static void draw_batch(CirRecorder *recorder, const CirBatches *batches, const CirBatch *batch,
                       bool is_mirrored)
{
    CirGpuCommands *commands = recorder->commands;
    const CirDrawItem *item = batch->item;
    const CirLinkage *link = item->technique->link;
    const CirPrimitive *primitive =
        &CIR_ITEMS(item->model->data->primitives)[item->part->primitive];

    cir_gpu_bind_pipeline(commands, item->technique->pipelines[primitive->mode]);
    cir_gpu_set_cull(commands, link->cull, item->is_mirrored != is_mirrored);
    cir_device_bind_primitive(recorder->device, commands, item->model, primitive, item->level,
                              link->streams);
    CirGpuDraw draw = {
        .count = cir_primitive_level(primitive, item->level).index_count,
        .instance_count = batch->instance_count,
        .first_instance = batch->first_instance,
    };

    if (item->piece != NULL) {
        const CirGpuRange indices = batches->pieces.indices.range;
        cir_gpu_bind_index_buffer(commands, indices.buffer, indices.offset + item->piece->offset,
                                  primitive->index_size);
        draw.count = item->piece->index_count;
    }
    cir_gpu_draw_indexed(commands, &draw);
}

// Only the binding reads the values, so they can be put back at once.
static bool bind_in_first_person(CirRecorder *recorder, const CirBatchesInput *input,
                                 const CirTechnique *technique)
{
    const CirCamera *camera = &input->scene->cameras.items[input->holder - 1].values;
    CirProjections projections = cir_first_person_projections(recorder->values, camera);
    cir_projections_exchange(&projections, recorder->values);
    recorder->values_key = ~recorder->values_key;

    const bool is_bound = cir_recorder_bind(recorder, technique);

    recorder->values_key = ~recorder->values_key;
    cir_projections_exchange(&projections, recorder->values);
    return is_bound;
}

void cir_recorder_draw_batches(CirRecorder *recorder, const CirBatches *batches, CirItemRange range,
                               bool is_mirrored)
{
    if (range.count > 0) {
        bind_instances(recorder->commands, batches);
        recorder->baked_instances = batches->baked_light.range;
        recorder->poses = batches->poses;
    }

    const CirDrawItem *last = NULL;
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const CirBatch *batch = &batches->batches.items[batches->batch_order[i].index];
        const CirDrawItem *item = batch->item;
        const CirLiveBake *bake = cir_batches_bake_of(batches, item);
        const bool reads_poses = item->technique->link->reads_poses;
        if (last == NULL || item->technique != last->technique || item->is_held != last->is_held ||
            bake != recorder->bake || (reads_poses && item->model != last->model)) {
            recorder->bake = bake;
            recorder->rig = reads_poses ? item->model->rig->texels : (CirGpuBuffer){0};
            const bool is_bound =
                item->is_held ? bind_in_first_person(recorder, &batches->input, item->technique)
                              : cir_recorder_bind(recorder, item->technique);
            if (!is_bound) {
                return;
            }
        }

        draw_batch(recorder, batches, batch, is_mirrored);
        last = item;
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
