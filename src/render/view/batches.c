#include "render/view/batches.h"

#include <string.h>

enum {
    // Items and then batches are sorted, and each sort needs two arrays.
    ENTRIES_PER_ITEM = 4,
};

static bool can_join(const CirDrawItem *left, const CirDrawItem *right)
{
    return left->technique == right->technique && left->model == right->model &&
           left->part->primitive == right->part->primitive && left->level == right->level &&
           left->is_mirrored == right->is_mirrored && left->piece == right->piece &&
           left->is_held == right->is_held;
}

static void sort_items(CirBatches *batches)
{
    CirSortEntry *entries = batches->entries.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < batches->ranges.count; i++) {
        const CirItemRange range = batches->ranges.items[i];
        for (uint32_t item = range.first; item < range.first + range.count; item++) {
            entries[count++] = (CirSortEntry){batches->items.items[item].key, item};
        }
    }

    batches->item_order = cir_sort_entries(entries, entries + count, count);
    batches->instance_count = count;
}

static void join_items(CirBatches *batches)
{
    CirBatch *latest = NULL;
    for (uint32_t i = 0; i < batches->instance_count; i++) {
        const CirDrawItem *item = &batches->items.items[batches->item_order[i].index];
        if (latest == NULL || !can_join(latest->item, item) ||
            cir_batches_bake_of(batches, latest->item) != cir_batches_bake_of(batches, item)) {
            latest = &batches->batches.items[batches->batches.count++];
            *latest = (CirBatch){item, .first_instance = i};
            batches->reads_previous |= item->technique->link->reads_previous_rows;
            batches->reads_baked_light |= item->technique->link->reads_baked_light;
            batches->reads_poses |= item->technique->link->reads_poses;
        }
        latest->instance_count++;
    }
}

static void sort_batches(CirBatches *batches)
{
    const CirGraph *graph = batches->input.viewport->graph;
    const uint32_t count = batches->batches.count;
    CirSortEntry *entries = batches->entries.items + 2 * (size_t)batches->instance_count;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t item_key = batches->batches.items[i].item->key;
        entries[i] = (CirSortEntry){cir_sort_key_of_batch(item_key, graph), i};
    }
    batches->batch_order = cir_sort_entries(entries, entries + count, count);

    for (uint32_t i = 0; i < count; i++) {
        CirItemRange *pass = &batches->passes[cir_sort_key_pass(batches->batch_order[i].key)];
        pass->first = pass->count == 0 ? i : pass->first;
        pass->count++;
    }
}

static bool has_room(CirBatches *batches)
{
    return atomic_load(&batches->claimed) <= batches->items.capacity;
}

static void sort_and_join(void *context, uint32_t begin, uint32_t end)
{
    (void)begin;
    (void)end;

    CirBatches *batches = context;
    if (has_room(batches)) {
        sort_items(batches);
        join_items(batches);
        sort_batches(batches);
    }
}

static bool make_room(CirBatches *batches, CirHeap *heap, size_t item_count)
{
    // The spare half lets the camera turn without the arrays growing in each frame.
    const size_t wanted = item_count <= batches->items.capacity ? item_count : item_count * 3 / 2;
    return CIR_ARRAY_RESERVE(heap, batches->items, wanted) &&
           CIR_ARRAY_RESERVE(heap, batches->batches, batches->items.capacity) &&
           CIR_ARRAY_RESERVE(heap, batches->entries,
                             (size_t)batches->items.capacity * ENTRIES_PER_ITEM);
}

static void cull_and_sort(CirBatches *batches, CirJobs *jobs, uint32_t mesh_count)
{
    // Most sub-views hold too little to be worth two tasks.
    if (batches->input.is_culled && mesh_count <= CIR_CULL_GRAIN) {
        cir_cull_range(batches, 0, mesh_count);
        sort_and_join(batches, 0, 1);
        return;
    }

    const CirTaskDesc cull = {cir_cull_range, batches, mesh_count, CIR_CULL_GRAIN, .name = "cull"};
    const CirTaskDesc sort = {sort_and_join, batches, 1, .after = {cir_jobs_add(jobs, &cull)},
                              .name = "sort"};
    cir_jobs_wait(jobs, cir_jobs_add(jobs, &sort));
}

static bool is_offered(const CirBatchesInput *input, uint32_t mesh)
{
    bool is_found = !input->is_culled;
    for (uint32_t i = 0; !is_found && i < input->leaf_count; i++) {
        is_found = input->leaves[i]->mesh == mesh;
    }
    return is_found;
}

static bool gather_pieces(CirBatches *batches, CirHeap *heap)
{
    const CirBatchesInput *input = &batches->input;
    const CirPiecesInput wanted = {
        .heap = heap,
        .materials = input->materials,
        .scene = input->scene,
        .frustum = &input->frustum,
        .sight = input->sight,
        .lights = input->is_unordered ? NULL : input->lights,
        .is_whole = input->is_unordered,
    };

    for (uint32_t i = 0; i < input->maps.count; i++) {
        // There are too many sub-views for each to have room for a whole map.
        const CirFrameMap *map = &input->maps.items[i];
        if ((!input->is_culled && !cir_pieces_reserve(&batches->pieces, heap, map)) ||
            (is_offered(input, map->mesh) && !cir_pieces_add(&batches->pieces, &wanted, map))) {
            return false;
        }
    }
    return true;
}

bool cir_batches_build(CirBatches *batches, CirJobs *jobs, const CirBatchesInput *input)
{
    CirHeap *heap = input->device->heap;
    const uint32_t mesh_count = input->is_culled ? input->leaf_count : input->scene->meshes.count;
    batches->input = *input;
    batches->batches.count = 0;
    batches->instance_count = 0;
    batches->reads_previous = false;
    batches->reads_baked_light = false;
    batches->reads_poses = false;
    atomic_store(&batches->undrawn, NULL);
    memset(batches->passes, 0, sizeof batches->passes);
    cir_pieces_clear(&batches->pieces);
    if (mesh_count == 0) {
        return true;
    }
    if (!gather_pieces(batches, heap) ||
        !CIR_ARRAY_RESIZE(heap, batches->ranges,
                          (mesh_count + CIR_CULL_GRAIN - 1) / CIR_CULL_GRAIN)) {
        return false;
    }

    size_t needed = 1;
    do {
        if (!make_room(batches, heap, needed)) {
            return false;
        }
        atomic_store(&batches->claimed, 0);
        cull_and_sort(batches, jobs, mesh_count);
        needed = atomic_load(&batches->claimed);
    } while (!has_room(batches));
    return true;
}

static CirBakedInstance baked_light_of(const CirBatches *batches, const CirDrawItem *item)
{
    const CirDecalModel *decals = item->model->decals;
    const CirModel *model = decals != NULL ? decals->receiver_model : item->model->data;
    return cir_bakes_light_mesh(batches->input.device->bakes, batches->input.scene,
                                cir_batches_lit_mesh(batches, item), model);
}

void cir_batches_write_instances(const CirBatches *batches, uint32_t begin, uint32_t end)
{
    CirInstance *instances = batches->instances.memory;
    CirAffine *previous_rows = batches->previous_rows.memory;
    CirBakedInstance *baked_light = batches->baked_light.memory;
    if (begin == 0 && end > 0) {
        cir_pieces_write_indices(&batches->pieces);
    }

    for (uint32_t i = begin; i < end; i++) {
        const CirDrawItem *item = &batches->items.items[batches->item_order[i].index];
        const CirSceneMesh *mesh = &batches->input.scene->meshes.items[item->mesh];
        const CirPosedPart *posed = cir_item_posed_part(item);
        instances[i] = (CirInstance){
            .transform = cir_affine_multiply(&mesh->transform, &item->part->transform),
            .tint = mesh->tint,
            .custom = mesh->custom,
            .light_sets = {mesh->light_sets},
            .pose_record = posed == NULL ? 0 : posed->record,
        };

        if (batches->reads_baked_light && item->technique->link->reads_baked_light) {
            baked_light[i] = baked_light_of(batches, item);
        }
        if (batches->reads_previous && item->technique->link->reads_previous_rows) {
            const CirMeshRecord *record = &batches->input.history->records.items[mesh->slot];
            const CirAffine *part =
                posed == NULL ? &item->part->transform : &posed->previous_transform;
            previous_rows[i] = cir_affine_multiply(&record->previous_transform, part);
        }
    }
}

void cir_batches_free(CirBatches *batches, CirHeap *heap)
{
    cir_pieces_free(&batches->pieces, heap);
    CIR_ARRAY_FREE(heap, batches->items);
    CIR_ARRAY_FREE(heap, batches->ranges);
    CIR_ARRAY_FREE(heap, batches->entries);
    CIR_ARRAY_FREE(heap, batches->batches);
}
