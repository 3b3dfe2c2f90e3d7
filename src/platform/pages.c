#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "platform/pages.h"

#include <sys/mman.h>

void cir_mapping_drop_pages(const CirMapping *mapping)
{
    // A failure only leaves the pages where they are.
    (void)madvise((void *)mapping->bytes, mapping->size, MADV_DONTNEED);
}
