#define _GNU_SOURCE
#include "platform/pages.h"

#include <sys/mman.h>

void cir_mapping_drop_pages(const CirMapping *mapping)
{
    // A failure only leaves the pages where they are.
    (void)madvise((void *)mapping->bytes, mapping->size, MADV_DONTNEED);
}

void cir_mapping_isolate_first_page(const CirMapping *mapping)
{
    // Advice of its own makes it a region of its own, and a fault stays within its region.
    (void)madvise((void *)mapping->bytes, 1, MADV_RANDOM);
}
