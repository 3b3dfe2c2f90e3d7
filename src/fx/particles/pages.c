#include "fx/particles/pages.h"

#include <math.h>
#include <string.h>

enum {
    PAGES_IN_A_SLAB = 64
};

static bool add_slab(CirPages *pages)
{
    const uint32_t first = CIR_MAX(pages->all.count, 1);
    char *slab = cir_heap_allocate(pages->heap,
                                   PAGES_IN_A_SLAB * sizeof(CirParticleArrays) + CIR_CACHE_LINE);
    if (slab == NULL || !CIR_ARRAY_RESERVE(pages->heap, pages->slabs, pages->slabs.count + 1) ||
        !CIR_ARRAY_RESIZE(pages->heap, pages->all, first + PAGES_IN_A_SLAB)) {
        cir_heap_free(pages->heap, slab);
        return false;
    }

    // Lanes that lay across two cache lines would be slower to load.
    void *aligned = slab + (CIR_CACHE_LINE - (uintptr_t)slab % CIR_CACHE_LINE);
    CirParticleArrays *arrays = aligned;

    pages->slabs.items[pages->slabs.count++] = slab;
    for (uint32_t i = PAGES_IN_A_SLAB; i > 0; i--) {
        pages->all.items[first + i - 1] = (CirPage){&arrays[i - 1], .next = pages->first_free};
        pages->first_free = first + i - 1;
    }
    return true;
}

CirPage *cir_pages_find_room(CirPages *pages, CirPageList *list, double age)
{
    if (list->last != 0 && pages->all.items[list->last].count < CIR_PAGE_SIZE) {
        return &pages->all.items[list->last];
    }
    if (pages->used_count >= pages->budget || (pages->first_free == 0 && !add_slab(pages))) {
        pages->has_refused = true;
        return NULL;
    }

    const uint32_t number = pages->first_free;
    CirPage *page = &pages->all.items[number];
    pages->first_free = page->next;
    pages->used_count++;
    *page = (CirPage){page->arrays, age, .first_death = INFINITY};
    memset(page->arrays->death, 0, sizeof page->arrays->death);

    *(list->last == 0 ? &list->first : &pages->all.items[list->last].next) = number;
    list->last = number;
    return page;
}

// Takes the page that `link` leads to out of its list.
static void give_back(CirPages *pages, uint32_t *link)
{
    const uint32_t number = *link;
    CirPage *page = &pages->all.items[number];
    *link = page->next;
    page->next = pages->first_free;
    pages->first_free = number;
    pages->used_count--;
}

void cir_pages_sweep(CirPages *pages, CirPageList *list)
{
    list->last = 0;
    list->alive = 0;
    for (uint32_t *link = &list->first; *link != 0;) {
        CirPage *page = &pages->all.items[*link];
        if (page->alive == 0) {
            give_back(pages, link);
        } else {
            list->alive += page->alive;
            list->last = *link;
            link = &page->next;
        }
    }
}

void cir_pages_release(CirPages *pages, CirPageList *list)
{
    while (list->first != 0) {
        give_back(pages, &list->first);
    }
    *list = (CirPageList){0};
}

void cir_pages_free(CirPages *pages)
{
    for (uint32_t i = 0; i < pages->slabs.count; i++) {
        cir_heap_free(pages->heap, pages->slabs.items[i]);
    }
    CIR_ARRAY_FREE(pages->heap, pages->slabs);
    CIR_ARRAY_FREE(pages->heap, pages->all);
}
