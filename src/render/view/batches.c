#include "render/view/batches.h"

#include <string.h>

enum {
    INSTANCE_GRAIN = 4096,

    // Items and then batches are sorted, and each sort needs two arrays.
    ENTRIES_PER_ITEM = 4,
};

static bool can_join(const CirDrawItem *left, const CirDrawItem *right)
{
    return left->technique == right->technique && left->model == right->model &&
           left->part->primitive == right->part->primitive &&
           left->is_mirrored == right->is_mirrored;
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
        if (latest == NULL || !can_join(latest->item, item)) {
            latest = &batches->batches.items[batches->batches.count++];
            *latest = (CirBatch){item, .first_instance = i};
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

bool cir_batches_build(CirBatches *batches, CirJobs *jobs, const CirBatchesInput *input)
{
    CirHeap *heap = input->device->heap;
    const uint32_t mesh_count = input->scene->meshes.count;
    batches->input = *input;
    batches->batches.count = 0;
    batches->instance_count = 0;
    atomic_store(&batches->undrawn, NULL);
    memset(batches->passes, 0, sizeof batches->passes);
    if (!CIR_ARRAY_RESIZE(heap, batches->ranges,
                          (mesh_count + CIR_CULL_GRAIN - 1) / CIR_CULL_GRAIN)) {
        return false;
    }

    size_t needed = 1;
    do {
        if (!make_room(batches, heap, needed)) {
            return false;
        }
        atomic_store(&batches->claimed, 0);

        const CirTaskDesc cull = {cir_cull_range, batches, mesh_count, CIR_CULL_GRAIN,
                                  .name = "cull"};
        const CirTaskDesc sort = {sort_and_join, batches, 1, .after = {cir_jobs_add(jobs, &cull)},
                                  .name = "sort"};
        cir_jobs_wait(jobs, cir_jobs_add(jobs, &sort));
        needed = atomic_load(&batches->claimed);
    } while (!has_room(batches));
    return true;
}

static void write_instances(void *context, uint32_t begin, uint32_t end)
{
    const CirBatches *batches = context;
    for (uint32_t i = begin; i < end; i++) {
        const CirDrawItem *item = &batches->items.items[batches->item_order[i].index];
        const CirSceneMesh *mesh = &batches->input.scene->meshes.items[item->mesh];
        batches->instances[i] = (CirInstance){
            .transform = cir_affine_multiply(&mesh->transform, &item->part->transform),
            .tint = mesh->tint,
            .custom = mesh->custom,
            .light_sets = {mesh->light_sets},
        };
    }
}

CirTask cir_batches_write_instances(CirBatches *batches, CirJobs *jobs, CirInstance *instances)
{
    batches->instances = instances;
    return cir_jobs_add(jobs, &(CirTaskDesc){write_instances, batches, batches->instance_count,
                                             INSTANCE_GRAIN, .name = "write instances"});
}

void cir_batches_free(CirBatches *batches, CirHeap *heap)
{
    CIR_ARRAY_FREE(heap, batches->items);
    CIR_ARRAY_FREE(heap, batches->ranges);
    CIR_ARRAY_FREE(heap, batches->entries);
    CIR_ARRAY_FREE(heap, batches->batches);
}
