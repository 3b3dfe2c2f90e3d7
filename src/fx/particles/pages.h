// fx/particles/pages.h: the memory of all particles, in pages that systems take and give back.
//
// A page holds particles of one system in order of birth. None is ever moved: a dead one leaves a
// hole, until all of its page are dead. So a job needs nothing but its own pages.
//
// Zero is empty. Pages go by number, and 0 is none.
#pragma once

#include "base/array.h"

enum {
    CIR_PAGE_SIZE = 256,
    CIR_CACHE_LINE = 64,
};

// Times are in seconds since the page was opened. A step reads only the first three members.
typedef struct CirParticleArrays {
    float position[3][CIR_PAGE_SIZE];
    float velocity[3][CIR_PAGE_SIZE];
    float death[CIR_PAGE_SIZE];
    float birth[CIR_PAGE_SIZE];
    float rest[CIR_PAGE_SIZE]; // When it stopped spinning.
    uint32_t seed[CIR_PAGE_SIZE];
} CirParticleArrays;

// Apart from its arrays, so that walking a list of them stays within the cache.
typedef struct CirPage {
    CirParticleArrays *arrays;
    double opened; // The age of its effect at the time.
    uint32_t next;
    uint32_t count;
    uint32_t first_newborn; // Those from here on have only a birth and a seed.
    uint32_t alive;
    float first_death; // No life ends before this, unless a collision cuts it short.
} CirPage;

typedef struct CirPageList {
    uint32_t first;
    uint32_t last;
    uint32_t alive;
} CirPageList;

typedef struct CirPages {
    CirHeap *heap;
    CIR_ARRAY(CirPage) all;
    CIR_ARRAY(void *) slabs;
    uint32_t first_free;
    uint32_t used_count;
    uint32_t budget; // In pages.
    bool has_refused;
} CirPages;

// The list's last page, or a new one if that is full. NULL if the budget or the memory has run out.
// The pointer lasts until the next call.
CirPage *cir_pages_find_room(CirPages *pages, CirPageList *list, double age);

// Counts the living, and gives back each page that has none.
void cir_pages_sweep(CirPages *pages, CirPageList *list);

void cir_pages_release(CirPages *pages, CirPageList *list);
void cir_pages_free(CirPages *pages);

static inline CirVec3 cir_page_get(const float (*axes)[CIR_PAGE_SIZE], uint32_t index)
{
    return (CirVec3){{axes[0][index], axes[1][index], axes[2][index]}};
}

static inline CirVec3 cir_page_position(const CirParticleArrays *arrays, uint32_t index)
{
    return cir_page_get(arrays->position, index);
}

static inline CirVec3 cir_page_velocity(const CirParticleArrays *arrays, uint32_t index)
{
    return cir_page_get(arrays->velocity, index);
}

static inline void cir_page_put(CirParticleArrays *arrays, uint32_t index, CirVec3 position,
                                CirVec3 velocity)
{
    for (int axis = 0; axis < 3; axis++) {
        arrays->position[axis][index] = position.raw[axis];
        arrays->velocity[axis][index] = velocity.raw[axis];
    }
}
