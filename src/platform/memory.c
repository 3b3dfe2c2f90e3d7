#include "platform/memory.h"

#include <malloc.h>

void cir_memory_keep_freed_pages(void)
{
    mallopt(M_TRIM_THRESHOLD, 512 << 20);
    mallopt(M_TOP_PAD, 64 << 20);
}
