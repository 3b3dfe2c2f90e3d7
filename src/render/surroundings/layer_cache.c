#include "render/surroundings/layer_cache.h"

static uint32_t find_layer(const CirLayerCache *cache, uint64_t key, uint32_t frame)
{
    uint32_t oldest = CIR_NO_LAYER;
    uint32_t oldest_age = 0;
    for (uint32_t i = 0; i < cache->layer_count; i++) {
        const CirCachedLayer *layer = &cache->layers[i];
        if (layer->is_taken && layer->key == key) {
            return i;
        }

        const uint32_t age = layer->is_taken ? frame - layer->used_frame : UINT32_MAX;
        if (age > oldest_age) {
            oldest = i;
            oldest_age = age;
        }
    }
    return oldest;
}

uint32_t cir_layer_cache_claim(CirLayerCache *cache, uint64_t key, uint64_t signature,
                               uint32_t frame)
{
    const uint32_t index = find_layer(cache, key, frame);
    if (index == CIR_NO_LAYER) {
        return index;
    }

    CirCachedLayer *layer = &cache->layers[index];
    if (!layer->is_taken || layer->key != key) {
        *layer = (CirCachedLayer){.key = key, .is_taken = true};
    }
    layer->wanted_signature = signature;
    layer->used_frame = frame;
    return index;
}

static bool is_out_of_date(const CirCachedLayer *layer)
{
    return layer->next_step != 0 || layer->signature != layer->wanted_signature;
}

static void take_steps(CirLayerCache *cache, const CirLayerBudget *budget, uint32_t index,
                       uint32_t count, CirLayerWork *work)
{
    CirCachedLayer *layer = &cache->layers[index];
    if (layer->next_step == 0) {
        layer->signature = layer->wanted_signature;
        layer->started_frame = budget->frame;
    }

    work->first[index] = layer->next_step;
    work->end[index] = CIR_MIN(layer->next_step + count, budget->step_count);
    cache->spent_steps += work->end[index] - work->first[index];
    layer->next_step = work->end[index] == budget->step_count ? 0 : work->end[index];
    layer->is_filled = true;
}

// One that is part made is finished before another is started, and then the oldest goes first.
static uint32_t next_to_refresh(const CirLayerCache *cache, const CirLayerBudget *budget)
{
    uint32_t next = CIR_NO_LAYER;
    uint32_t next_age = 0;
    for (uint32_t i = 0; i < cache->layer_count; i++) {
        const CirCachedLayer *layer = &cache->layers[i];
        const uint32_t age =
            layer->next_step != 0 ? UINT32_MAX : budget->frame - layer->started_frame;
        if ((budget->claimed >> i & 1) != 0 && layer->is_filled && is_out_of_date(layer) &&
            age > next_age) {
            next = i;
            next_age = age;
        }
    }
    return next;
}

CirLayerWork cir_layer_cache_plan(CirLayerCache *cache, const CirLayerBudget *budget)
{
    if (cache->frame != budget->frame) {
        cache->frame = budget->frame;
        cache->spent_steps = 0;
        cache->has_filled = false;
    }

    CirLayerWork work = {0};
    for (uint32_t i = 0; i < cache->layer_count; i++) {
        CirCachedLayer *layer = &cache->layers[i];
        const bool is_due = layer->is_filled ? budget->is_urgent && is_out_of_date(layer)
                                             : budget->is_urgent || !cache->has_filled;
        if ((budget->claimed >> i & 1) != 0 && is_due) {
            layer->next_step = 0;
            take_steps(cache, budget, i, budget->step_count, &work);
            cache->has_filled = true;
        }
    }

    const uint32_t next = next_to_refresh(cache, budget);
    if (next != CIR_NO_LAYER && cache->spent_steps < budget->steps_per_frame) {
        take_steps(cache, budget, next, budget->steps_per_frame - cache->spent_steps, &work);
    }
    return work;
}

uint32_t cir_layer_work_at(const CirLayerWork *work, uint32_t step)
{
    uint32_t layers = 0;
    for (uint32_t i = 0; i < CIR_MAX_CACHED_LAYERS; i++) {
        layers |= (uint32_t)(work->first[i] <= step && step < work->end[i]) << i;
    }
    return layers;
}
