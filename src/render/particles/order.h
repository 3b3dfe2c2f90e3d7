// render/particles/order.h: the quads that a view draws for its particles, farthest first.
//
// All systems are sorted together, so smoke and flame interleave. One blend serves them all, so a
// draw ends only where another texture is needed.
//
// Zero is empty, and it keeps its memory from view to view.
#pragma once

#include "render/view/camera.h"
#include "render/view/sort.h"

typedef struct CirParticleDraw {
    CirName texture; // 0: none of its quads has one.
    uint32_t first;
    uint32_t count;
} CirParticleDraw;

typedef struct CirParticleOrder {
    CIR_ARRAY(uint32_t) seen; // The batches in view.
    CIR_ARRAY(CirParticleDraw) draws;
    const CirSortEntry *quads; // Each has the index of its particle.
    uint32_t quad_count;
    CIR_ARRAY(CirSortEntry) entries;
} CirParticleOrder;

// Leaves out each batch that goes beyond the first `limit` particles. False, with no quads, when
// memory runs out.
bool cir_particle_order_make(CirParticleOrder *order, CirHeap *heap,
                             const CirSceneParticles *particles, const CirFrustum *frustum,
                             uint32_t limit);

void cir_particle_order_free(CirParticleOrder *order, CirHeap *heap);
