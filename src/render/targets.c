#include "render/targets.h"

#include "render/placement.h"

#include <math.h>
#include <stdalign.h>

typedef struct State {
    const CirModifierType *type;
    alignas(max_align_t) uint8_t bytes[];
} State;

typedef struct Maker {
    CirDevice *device;
    const CirViewTargets *targets;
    const CirGraph *graph;
} Maker;

static CirTargets *set_of(const CirViewTargets *targets, const CirGraphResource *resource)
{
    if (!resource->is_kept) {
        return targets->scratch;
    }
    return resource->is_shared ? targets->shared : targets->kept;
}

static bool has_memory(const CirStorage *storage)
{
    return storage->buffer.generation != 0 || storage->texture.generation != 0;
}

CirStorage *cir_targets_find(const CirViewTargets *targets, const CirGraph *graph,
                             uint32_t resource)
{
    if (resource == CIR_GRAPH_BACK_BUFFER) {
        return targets->back_buffer;
    }

    const CirTargets *set = set_of(targets, &graph->resources[resource]);
    const bool is_made = resource < set->count && has_memory(&set->storages[resource]);
    return is_made ? &set->storages[resource] : NULL;
}

void cir_targets_expect(CirTargets *shared, const CirGraph *graph)
{
    for (uint32_t i = 0; i < graph->resource_count; i++) {
        shared->usages[i] |= (uint8_t)graph->resources[i].usage;
    }
}

static uint32_t side_of(float extent, bool is_fixed, uint32_t back_buffer_side)
{
    // A scale such as 0.1 is a hair too large as a float, which must not round up to another pixel.
    const double side = is_fixed ? extent : ceil((double)extent * back_buffer_side * (1 - 1e-6));
    return (uint32_t)fmin(fmax(side, 1), INT32_MAX);
}

CirGpuTextureDesc cir_targets_describe(const CirDevice *device, const CirViewTargets *targets,
                                       const CirGraph *graph, uint32_t index)
{
    const CirGraphResource *resource = &graph->resources[index];
    const CirExtent extent = resource->extent;
    const uint32_t usage = resource->is_shared ? targets->shared->usages[index] : resource->usage;
    CirGpuTextureDesc desc = {
        .name = cir_graph_resource_name(graph, index),
        .shape = resource->desc->shape,
        .format = resource->desc->format,
        .width = 1,
        .height = 1,
        .layer_count = resource->layer_count,
        .usage = usage & ~(uint32_t)CIR_GPU_TEXTURE_BLITTED,
        .samples = cir_gpu_sample_count(device->gpu, cir_graph_samples(graph, index)),
    };
    if (!cir_graph_is_buffer(graph, index)) {
        desc.width = side_of(extent.width, extent.is_fixed, targets->width);
        desc.height = side_of(extent.height, extent.is_fixed, targets->height);
    }

    // In a tiny view it is stretched, so that every level which a pass names is there.
    if (cir_mip_count(desc.width, desc.height) <= resource->last_named_mip) {
        desc.width = 1u << resource->last_named_mip;
    }
    desc.mip_count = CIR_MIN(resource->mip_count, cir_mip_count(desc.width, desc.height));
    return desc;
}

// Leaves its size, as a sign that it has been tried.
static void free_storage(CirDevice *device, CirStorage *storage)
{
    cir_gpu_destroy_texture(device->gpu, storage->texture);
    cir_gpu_destroy_buffer(device->gpu, storage->buffer);
    device->target_bytes -= storage->size;
    *storage = (CirStorage){.width = storage->width, .height = storage->height};
}

static void free_heap(CirDevice *device, CirTargets *targets)
{
    cir_gpu_destroy_heap(device->gpu, targets->heap);
    device->target_bytes -= targets->heap_size;
    device->saved_target_bytes -= targets->saved_size;
    targets->heap = (CirGpuHeap){0};
    targets->heap_size = 0;
    targets->saved_size = 0;
}

static bool report(const Maker *maker, uint32_t index, const CirError *error)
{
    return cir_graph_fail(&maker->device->diagnostics, maker->graph, error->code,
                          maker->graph->resources[index].desc->name.place, "%s", error->message);
}

static CirGpuTextureDesc describe(const Maker *maker, uint32_t index)
{
    return cir_targets_describe(maker->device, maker->targets, maker->graph, index);
}

// `place` is where it lies in the scratch heap, or NULL.
static void create_storage(const Maker *maker, uint32_t index, const CirPlacement *place)
{
    const CirGraphResource *resource = &maker->graph->resources[index];
    CirTargets *set = set_of(maker->targets, resource);
    CirStorage *storage = &set->storages[index];
    CirGpu *gpu = maker->device->gpu;
    CirGpuTextureDesc desc = describe(maker, index);
    CirGpuNeeds needs = {0};
    CirError error;

    if (cir_graph_is_buffer(maker->graph, index)) {
        const bool has_texels = resource->desc->type == CIR_FRAME_TEXEL_BUFFER;
        const uint32_t usage = CIR_GPU_BUFFER_STORAGE | (has_texels ? CIR_GPU_BUFFER_TEXELS : 0);
        needs.size = resource->desc->size;
        storage->buffer =
            cir_gpu_create_buffer(gpu, &(CirGpuBufferDesc){desc.name, needs.size, usage}, &error);
    } else if (place != NULL) {
        desc.heap = set->heap;
        desc.heap_offset = place->offset;
        storage->heap_offset = place->offset;
        storage->size_in_heap = place->size;
        storage->is_aliased = place->is_aliased;
        storage->texture = cir_gpu_create_texture(gpu, &desc, &error);
    } else if (cir_gpu_texture_needs(gpu, &desc, &needs, &error)) {
        storage->texture = cir_gpu_create_texture(gpu, &desc, &error);
    }

    if (!has_memory(storage)) {
        report(maker, index, &error);
        return;
    }
    storage->mip_count = desc.mip_count;
    storage->layer_count = desc.layer_count;
    storage->size = needs.size;
    maker->device->target_bytes += needs.size;
}

// Frees each scratch texture that has ever been wanted, and lists those that can lie in one heap.
// The others are made again by themselves.
static uint32_t gather_scratch(const Maker *maker, CirPlacement *blocks, CirGpuNeeds *heap)
{
    CirTargets *scratch = maker->targets->scratch;
    uint32_t count = 0;
    for (uint32_t i = 0; i < scratch->count; i++) {
        if (scratch->storages[i].width == 0 || cir_graph_is_buffer(maker->graph, i)) {
            continue;
        }

        const CirGpuTextureDesc desc = describe(maker, i);
        free_storage(maker->device, &scratch->storages[i]);
        scratch->storages[i].width = desc.width;
        scratch->storages[i].height = desc.height;

        const CirGraphResource *resource = &maker->graph->resources[i];
        CirGpuNeeds needs;
        CirError error;
        if (!cir_gpu_texture_needs(maker->device->gpu, &desc, &needs, &error)) {
            report(maker, i, &error);
        } else if ((needs.memory_kinds & heap->memory_kinds) == 0) {
            create_storage(maker, i, NULL);
        } else {
            heap->memory_kinds &= needs.memory_kinds;
            heap->alignment = CIR_MAX(heap->alignment, needs.alignment);
            blocks[count++] = (CirPlacement){needs.size, needs.alignment, resource->first_pass,
                                             resource->last_pass, i};
        }
    }
    return count;
}

// Lives are measured over the passes of every branch, so flipping back and forth moves nothing.
static void place_scratch(const Maker *maker)
{
    CirDevice *device = maker->device;
    CirTargets *scratch = maker->targets->scratch;
    CirPlacement blocks[CIR_GRAPH_MAX_RESOURCES];
    CirGpuNeeds heap = {.alignment = 1, .memory_kinds = UINT32_MAX};
    const uint32_t count = gather_scratch(maker, blocks, &heap);
    free_heap(device, scratch);

    heap.size = cir_place_blocks(blocks, count);
    uint64_t size_apart = 0;
    for (uint32_t i = 0; i < count; i++) {
        size_apart += blocks[i].size;
    }

    // A device may refuse one large block and still have room for the textures one by one.
    if (heap.size < size_apart) {
        CirError error;
        scratch->heap = cir_gpu_create_heap(device->gpu, "scratch targets", heap, &error);
    }
    const bool has_heap = scratch->heap.generation != 0;
    if (has_heap) {
        scratch->heap_size = heap.size;
        scratch->saved_size = size_apart - heap.size;
        device->target_bytes += scratch->heap_size;
        device->saved_target_bytes += scratch->saved_size;
    }

    for (uint32_t i = 0; i < count; i++) {
        create_storage(maker, blocks[i].owner, has_heap ? &blocks[i] : NULL);
    }
}

static void find_wanted(const Maker *maker, const CirSchedule *schedule, bool *is_wanted)
{
    const CirGraph *graph = maker->graph;
    for (uint32_t i = 0; i < schedule->step_count; i++) {
        const CirGraphPass *pass = graph->passes[schedule->steps[i].pass];
        for (uint32_t j = 0; j < pass->use_count; j++) {
            const CirGraphUse *use = &pass->uses[j];
            is_wanted[use->resource] |=
                !cir_graph_use_accepts_blank(graph, use) ||
                cir_targets_find(maker->targets, graph, use->resource) != NULL;
        }
    }
}

// Gives a wanted resource its size, and its memory unless it waits for the scratch to be placed.
static bool update_storage(const Maker *maker, uint32_t index, bool *must_place)
{
    const CirGraph *graph = maker->graph;
    CirTargets *set = set_of(maker->targets, &graph->resources[index]);
    if (set->storages == NULL) {
        set->storages =
            cir_heap_allocate(maker->device->heap, graph->resource_count * sizeof(CirStorage));
        if (set->storages == NULL) {
            return cir_report_memory(&maker->device->diagnostics);
        }
        set->count = graph->resource_count;
    }

    // A failure is remembered by its size, and not tried again in every frame.
    CirStorage *storage = &set->storages[index];
    const CirGpuTextureDesc desc = describe(maker, index);
    if (storage->width == desc.width && storage->height == desc.height) {
        return true;
    }

    storage->width = desc.width;
    storage->height = desc.height;
    if (graph->resources[index].is_kept || cir_graph_is_buffer(graph, index)) {
        free_storage(maker->device, storage);
        create_storage(maker, index, NULL);
    } else {
        *must_place = true;
    }
    return true;
}

bool cir_targets_prepare(CirDevice *device, const CirViewTargets *targets, const CirGraph *graph,
                         const CirSchedule *schedule)
{
    const Maker maker = {device, targets, graph};
    bool is_wanted[CIR_GRAPH_MAX_RESOURCES] = {false};
    find_wanted(&maker, schedule, is_wanted);

    bool valid = true;
    bool must_place = false;
    for (uint32_t i = CIR_GRAPH_BACK_BUFFER + 1; i < graph->resource_count; i++) {
        valid &= !is_wanted[i] || update_storage(&maker, i, &must_place);
    }
    if (must_place) {
        place_scratch(&maker);
    }

    for (uint32_t i = 0; i < graph->resource_count; i++) {
        valid &= !is_wanted[i] || cir_targets_find(targets, graph, i) != NULL;
    }
    return valid;
}

void *cir_targets_state(CirDevice *device, CirTargets *targets, const CirModifierType *type,
                        const void *modifier)
{
    State *state = cir_map_pointer(&targets->states, (uintptr_t)modifier);
    if (state != NULL) {
        return state->bytes;
    }

    targets->states.heap = device->heap;
    state = cir_heap_allocate(device->heap, sizeof *state + type->state_size);
    if (state == NULL ||
        !cir_map_put(&targets->states, (uintptr_t)modifier, (CirMapValue){.pointer = state})) {
        cir_heap_free(device->heap, state);
        return NULL;
    }
    state->type = type;
    return state->bytes;
}

static void free_states(CirDevice *device, CirMap *states)
{
    for (uint32_t i = 0; i < states->capacity; i++) {
        if (states->slots[i].key != 0) {
            State *state = states->slots[i].value.pointer;
            if (state->type->free_state != NULL) {
                state->type->free_state(state->bytes, device->heap);
            }
            cir_heap_free(device->heap, state);
        }
    }
    if (states->heap != NULL) {
        cir_map_free(states);
    }
}

void cir_targets_free(CirDevice *device, CirTargets *targets)
{
    for (uint32_t i = 0; i < targets->count; i++) {
        free_storage(device, &targets->storages[i]);
    }
    if (targets->heap.generation != 0) {
        free_heap(device, targets);
    }
    free_states(device, &targets->states);
    cir_heap_free(device->heap, targets->storages);
    *targets = (CirTargets){0};
}

void cir_targets_move(CirTargets *to, CirTargets *from)
{
    to->storages = from->storages;
    to->count = from->count;
    from->storages = NULL;
    from->count = 0;

    for (uint32_t i = 0; i < to->count; i++) {
        to->storages[i].is_inherited = true;
    }
}

CirVec4 cir_target_clear_value(const CirGraph *graph, uint32_t resource)
{
    const bool is_depth = cir_graph_pixel_class(graph, resource) == CIR_PIXEL_CLASS_DEPTH;
    return (CirVec4){{is_depth ? 1.0f : 0.0f}};
}

CirGpuBarrier cir_storage_change_state(CirStorage *storage, CirGpuState state, bool discard)
{
    CirPartState *part = &storage->parts[0];
    const CirGpuBarrier barrier = {storage->texture, storage->buffer, part->state, state, discard};
    *part = (CirPartState){(uint8_t)state, .is_dirty = true, .has_contents = true};
    return barrier;
}
