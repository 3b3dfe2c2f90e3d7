#include "world/text_pool.h"

#include <string.h>

enum {
    SMALLEST_POWER = 4
};

static uint32_t power_for(size_t size)
{
    uint32_t power = SMALLEST_POWER;
    while (((size_t)1 << power) < size) {
        power++;
    }
    return power;
}

char *cir_text_pool_copy(CirTextPool *pool, const char *text)
{
    const size_t size = strlen(text) + 1;
    const uint32_t power = power_for(size);

    char *copy = pool->first_free[power];
    if (copy != NULL) {
        memcpy((void *)&pool->first_free[power], copy, sizeof(void *));
    } else {
        copy = CIR_ARENA_NEW(&pool->arena, char, (size_t)1 << power);
    }
    return copy == NULL ? NULL : memmove(copy, text, size);
}

void cir_text_pool_release(CirTextPool *pool, char *text)
{
    const uint32_t power = power_for(strlen(text) + 1);
    memcpy(text, (const void *)&pool->first_free[power], sizeof(void *));
    pool->first_free[power] = text;
}

void cir_text_pool_free(CirTextPool *pool)
{
    cir_arena_free(&pool->arena);
    *pool = (CirTextPool){0};
}
