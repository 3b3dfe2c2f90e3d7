#include "render/view/view_meshes.h"

#include <cglm/struct.h>

enum {
    INSTANCE_GRAIN = 4096
};

const CirVariableDesc cir_lod_threshold_variable = {
    .name = "render.lod_threshold",
    .doc = "The error, in pixels, that a mesh's level of detail may have. 0 draws every triangle.",
    .initial = {&cir_type_float, {.number = 1}},
    .min = 0,
    .max = 1000,
};

static bool some_material_deforms(const CirMap *materials)
{
    bool deforms = false;
    for (uint32_t i = 0; i < materials->capacity; i++) {
        const CirDeviceMaterial *material = materials->slots[i].value.pointer;
        deforms |=
            material != NULL && (material->current.deforms || material->current.bounds_margin > 0);
    }
    return deforms;
}

void cir_view_meshes_begin(CirViewMeshes *meshes, const CirViewMeshesInput *input)
{
    const float threshold = input->lod_threshold;
    const CirViewValues *values = input->values;
    const mat4s projection = cir_rows_matrix(values->projection);
    const CirViewer viewer = cir_viewer_make(glms_vec3(values->camera_position[0]), &projection,
                                             (uint32_t)values->viewport_size[0].y, threshold);

    CirSubViews *sub_views = &meshes->sub_views;
    sub_views->count = 0;
    sub_views->lod_threshold = threshold;
    sub_views->input = *input;
    sub_views->common = (CirBatchesInput){
        .device = input->device,
        .materials = {input->materials, some_material_deforms(input->materials)},
        .scene = input->scene,
        .history = &input->memory->history,
        .viewport = input->viewport,
        .viewport_index = input->viewport_index,
        .frustum = input->frustum,
        .maps = input->maps,
        .triangle_viewer = viewer,
        .shader_viewer = viewer,
    };
}

static bool follow_scene(const CirViewMeshesInput *input)
{
    return cir_mesh_history_follow(&input->memory->history, input->device, input->jobs,
                                   input->scene, input->frame_number + 1);
}

// NULL if there is no use for them, or no memory.
static CirMapPlace *places_of(const CirViewMeshesInput *input)
{
    CirMeshMemory *memory = input->memory;
    const uint32_t count = CIR_MAX(input->scene->slot_count, memory->places.count);
    const bool has_use = input->sight != NULL && input->sight->map_count > 0;
    return has_use && CIR_ARRAY_RESIZE(input->device->heap, memory->places, count)
               ? memory->places.items
               : NULL;
}

static bool build_own(CirViewMeshes *meshes)
{
    const CirViewMeshesInput *input = &meshes->sub_views.input;
    CirBatchesInput own = meshes->sub_views.common;
    own.triangle_viewer.sightings =
        cir_sightings_of(&input->memory->sightings, input->device->heap, input->scene,
                         input->camera, input->frame_number + 1);
    own.shader_viewer = own.triangle_viewer;
    own.holder = input->holder;
    own.lights = input->lights;
    own.sight = input->sight;
    own.places = places_of(input);

    const CirGraph *graph = input->viewport->graph;
    bool needs_history = false;
    for (uint32_t i = 0; i < graph->pass_count; i++) {
        const CirGraphPass *pass = graph->passes[i];
        if (input->viewport->schedule.runs[i] && pass->kind == CIR_PASS_MESHES &&
            !pass->has_sub_views) {
            own.takes[i] = pass->layer->moving_only ? CIR_TAKES_MOVING : CIR_TAKES_ALL;
            needs_history |= pass->layer->moving_only;
        }
    }

    return (!needs_history || follow_scene(input)) &&
           cir_batches_build(&meshes->batches, input->jobs, &own);
}

static bool place_instances(const CirViewMeshesInput *input, CirBatches *batches)
{
    CirGpu *gpu = input->device->gpu;
    const size_t count = batches->instance_count;
    if (count == 0) {
        return true;
    }

    if (batches->reads_baked_light) {
        batches->baked_light = cir_gpu_transient(gpu, count * sizeof(CirBakedInstance));
        if (batches->baked_light.memory == NULL) {
            return false;
        }
    }

    if (batches->reads_poses) {
        batches->poses = cir_poses_upload(input->device->poses, gpu, batches->reads_previous);
        if (batches->poses.size == 0) {
            return false;
        }
    }

    CirPieces *pieces = &batches->pieces;
    if (pieces->index_bytes > 0) {
        pieces->indices = cir_gpu_transient(gpu, pieces->index_bytes);
        if (pieces->indices.memory == NULL) {
            return false;
        }
    }

    batches->instances = cir_gpu_transient(gpu, count * sizeof(CirInstance));
    if (batches->instances.memory == NULL || !batches->reads_previous) {
        return batches->instances.memory != NULL;
    }

    batches->previous_rows = cir_gpu_transient(gpu, count * sizeof(CirAffine));
    return batches->previous_rows.memory != NULL && follow_scene(input);
}

static void write_own_instances(void *context, uint32_t begin, uint32_t end)
{
    cir_batches_write_instances(context, begin, end);
}

static void write_sub_view_instances(void *context, uint32_t begin, uint32_t end)
{
    const CirSubViews *sub_views = context;
    for (uint32_t i = begin; i < end; i++) {
        const CirBatches *batches = &sub_views->items.items[i].batches;
        cir_batches_write_instances(batches, 0, batches->instance_count);
    }
}

bool cir_view_meshes_build(CirViewMeshes *meshes)
{
    CirSubViews *sub_views = &meshes->sub_views;
    const CirViewMeshesInput *input = &sub_views->input;

    const CirTask others = cir_sub_views_build(sub_views);
    bool is_built = build_own(meshes) && place_instances(input, &meshes->batches);
    cir_jobs_wait(input->jobs, others);
    for (uint32_t i = 0; is_built && i < sub_views->count; i++) {
        CirSubViewDraws *draws = &sub_views->items.items[i];
        is_built = draws->is_built && place_instances(input, &draws->batches);
    }
    if (!is_built) {
        return cir_report_memory(&input->device->diagnostics);
    }

    CirDeviceMaterial *undrawn = atomic_load(&meshes->batches.undrawn);
    if (undrawn != NULL) {
        cir_material_note_undrawn(input->device, undrawn, input->viewport->graph);
    }

    const CirTaskDesc own = {write_own_instances, &meshes->batches, meshes->batches.instance_count,
                             INSTANCE_GRAIN, .name = "write instances"};
    const CirTaskDesc rest = {write_sub_view_instances, sub_views, sub_views->count,
                              .name = "write instances"};
    meshes->writing[0] = cir_jobs_add(input->jobs, &own);
    meshes->writing[1] = sub_views->count > 0 ? cir_jobs_add(input->jobs, &rest) : (CirTask){0};
    return true;
}

void cir_view_meshes_finish(CirViewMeshes *meshes)
{
    for (uint32_t i = 0; i < CIR_COUNT(meshes->writing); i++) {
        cir_jobs_wait(meshes->sub_views.input.jobs, meshes->writing[i]);
    }
}

void cir_view_meshes_free(CirViewMeshes *meshes, CirHeap *heap)
{
    CirSubViews *sub_views = &meshes->sub_views;
    for (uint32_t i = 0; i < sub_views->items.count; i++) {
        CIR_ARRAY_FREE(heap, sub_views->items.items[i].leaves);
        cir_sight_free(&sub_views->items.items[i].sight, heap);
        cir_batches_free(&sub_views->items.items[i].batches, heap);
    }
    CIR_ARRAY_FREE(heap, sub_views->items);
    cir_batches_free(&meshes->batches, heap);
}

void cir_mesh_memory_free(CirMeshMemory *memory, CirHeap *heap)
{
    cir_mesh_history_free(&memory->history, heap);
    cir_sightings_free(&memory->sightings, heap);
    CIR_ARRAY_FREE(heap, memory->places);
    for (uint32_t i = 0; i < CIR_MAX_WORLDS; i++) {
        cir_mesh_tree_free(&memory->trees[i], heap);
    }
}
