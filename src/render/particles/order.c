#include "render/particles/order.h"

// Falls as the depth rises. The lowest byte of that is too fine to see, and would cost a pass.
static uint64_t key_at(const CirFrustum *frustum, CirVec3 position)
{
    const float depth = CIR_MAX(cir_plane_distance(frustum->depth, position), 0.0f);
    uint32_t bits = 0;
    memcpy(&bits, &depth, sizeof bits);
    return ~bits >> 8;
}

static uint32_t quads_in(const CirParticleBatch *batch)
{
    return batch->form == CIR_FORM_RIBBON ? batch->count - 1 : batch->count;
}

static CirBox box_of(const CirParticleBatch *batch)
{
    return cir_box_around(&batch->bounds, &CIR_AFFINE_IDENTITY);
}

// Gives the number of their quads.
static uint32_t choose_batches(CirParticleOrder *order, const CirSceneParticles *particles,
                               const CirFrustum *frustum, uint32_t limit)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < particles->batches.count; i++) {
        const CirParticleBatch *batch = &particles->batches.items[i];
        const CirBox box = box_of(batch);
        if (batch->first + batch->count <= limit && cir_box_is_finite(&box) &&
            cir_frustum_touches(frustum, &box)) {
            order->seen.items[order->seen.count++] = i;
            count += quads_in(batch);
        }
    }
    return count;
}

static void list_quads(const CirParticleOrder *order, const CirSceneParticles *particles,
                       const CirFrustum *frustum)
{
    CirSortEntry *entry = order->entries.items;
    for (uint32_t i = 0; i < order->seen.count; i++) {
        const CirParticleBatch *batch = &particles->batches.items[order->seen.items[i]];
        const uint64_t shared_key = key_at(frustum, box_of(batch).center);
        const uint32_t end = batch->first + quads_in(batch);
        for (uint32_t index = batch->first; index < end; index++) {
            const CirVec3 position = particles->items.items[index].position;
            *entry++ =
                (CirSortEntry){batch->is_sorted ? key_at(frustum, position) : shared_key, index};
        }
    }
}

static bool has_texture(const CirParticleOrder *order, const CirSceneParticles *particles)
{
    bool found = false;
    for (uint32_t i = 0; i < order->seen.count; i++) {
        found |= particles->batches.items[order->seen.items[i]].texture != 0;
    }
    return found;
}

static bool cut_into_draws(CirParticleOrder *order, CirHeap *heap,
                           const CirSceneParticles *particles, uint32_t count)
{
    CirParticleDraw *draw = CIR_ARRAY_PUSH(heap, order->draws);
    const uint32_t checked_count = has_texture(order, particles) ? count : 0;
    for (uint32_t i = 0; draw != NULL && i < checked_count; i++) {
        const uint32_t batch = (uint32_t)particles->items.items[order->quads[i].index].batch;
        const CirName texture = particles->batches.items[batch].texture;
        if (texture == 0 || texture == draw->texture) {
            continue;
        }

        if (draw->texture != 0) {
            draw->count = i - draw->first;
            draw = CIR_ARRAY_PUSH(heap, order->draws);
            if (draw == NULL) {
                return false;
            }
            draw->first = i;
        }
        draw->texture = texture;
    }

    if (draw != NULL) {
        draw->count = count - draw->first;
    }
    return draw != NULL;
}

bool cir_particle_order_make(CirParticleOrder *order, CirHeap *heap,
                             const CirSceneParticles *particles, const CirFrustum *frustum,
                             uint32_t limit)
{
    order->seen.count = 0;
    order->draws.count = 0;
    order->quad_count = 0;
    if (!CIR_ARRAY_RESERVE(heap, order->seen, particles->batches.count)) {
        return false;
    }

    const uint32_t count = choose_batches(order, particles, frustum, limit);
    if (count == 0) {
        return true;
    }
    if (!CIR_ARRAY_RESERVE(heap, order->entries, 2 * (size_t)count)) {
        return false;
    }

    list_quads(order, particles, frustum);
    order->quads = cir_sort_entries(order->entries.items, order->entries.items + count, count);
    if (!cut_into_draws(order, heap, particles, count)) {
        return false;
    }
    order->quad_count = count;
    return true;
}

void cir_particle_order_free(CirParticleOrder *order, CirHeap *heap)
{
    CIR_ARRAY_FREE(heap, order->seen);
    CIR_ARRAY_FREE(heap, order->draws);
    CIR_ARRAY_FREE(heap, order->entries);
}
