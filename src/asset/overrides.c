#include "asset/overrides.h"

#include <string.h>

CirOverrides *cir_overrides_create(CirHeap *heap)
{
    CirOverrides *overrides = cir_heap_allocate(heap, sizeof *overrides);
    if (overrides != NULL) {
        overrides->heap = heap;
        cir_mutex_init(&overrides->mutex);
    }
    return overrides;
}

void cir_overrides_destroy(CirOverrides *overrides)
{
    if (overrides == NULL) {
        return;
    }

    for (uint32_t i = 0; i < overrides->all.count; i++) {
        cir_heap_free(overrides->heap, (void *)overrides->all.items[i].path);
    }
    CIR_ARRAY_FREE(overrides->heap, overrides->all);
    cir_mutex_free(&overrides->mutex);
    cir_heap_free(overrides->heap, overrides);
}

static CirOverride *find(const CirOverrides *overrides, const char *path)
{
    for (uint32_t i = 0; i < overrides->all.count; i++) {
        if (strcmp(overrides->all.items[i].path, path) == 0) {
            return &overrides->all.items[i];
        }
    }
    return NULL;
}

static void drop(CirOverrides *overrides, const char *path)
{
    CirOverride *found = find(overrides, path);
    if (found != NULL) {
        cir_heap_free(overrides->heap, (void *)found->path);
        *found = overrides->all.items[--overrides->all.count];
    }
}

static bool put(CirOverrides *overrides, const char *path, const char *text)
{
    const size_t path_size = strlen(path) + 1;
    const size_t size = strlen(text);
    const bool has_room =
        CIR_ARRAY_RESERVE(overrides->heap, overrides->all, overrides->all.count + 1);
    char *copy = has_room ? cir_heap_allocate(overrides->heap, path_size + size + 1) : NULL;
    if (copy == NULL) {
        return false;
    }

    memcpy(copy, path, path_size);
    memcpy(copy + path_size, text, size + 1);
    drop(overrides, path);
    overrides->all.items[overrides->all.count++] = (CirOverride){copy, copy + path_size, size};
    return true;
}

bool cir_overrides_set(CirOverrides *overrides, const char *path, const char *text)
{
    cir_mutex_lock(&overrides->mutex);
    if (text == NULL) {
        drop(overrides, path);
    }
    const bool is_set = text == NULL || put(overrides, path, text);
    cir_mutex_unlock(&overrides->mutex);
    return is_set;
}

bool cir_overrides_read(CirOverrides *overrides, const char *path, CirBuffer *bytes)
{
    cir_mutex_lock(&overrides->mutex);
    const CirOverride *found = find(overrides, path);
    if (found != NULL && bytes != NULL) {
        cir_buffer_write(bytes, found->text, found->size);
    }
    cir_mutex_unlock(&overrides->mutex);
    return found != NULL;
}

void cir_overrides_visit(CirOverrides *overrides,
                         void (*visit)(void *context, const CirOverride *each), void *context)
{
    cir_mutex_lock(&overrides->mutex);
    for (uint32_t i = 0; i < overrides->all.count; i++) {
        visit(context, &overrides->all.items[i]);
    }
    cir_mutex_unlock(&overrides->mutex);
}
