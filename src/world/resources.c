#include "world/resources.h"

static void release(CirAssets *assets, const CirHeldResource *held)
{
    if (held->resource != NULL) {
        cir_assets_release(assets, held->resource);
    }
}

static CirHeldResource retain(CirAssets *assets, const CirHeldResource *held)
{
    if (held->resource != NULL) {
        cir_assets_retain(assets, held->resource);
    }
    return *held;
}

// Makes the place for a name at the end of the array. NULL when memory runs out.
static CirHeldResource *append(CirResourceUses *uses, CirName name)
{
    const uint32_t index = uses->held.count;
    if (!CIR_ARRAY_RESERVE(uses->index_by_name.heap, uses->held, index + 1) ||
        !cir_map_put(&uses->index_by_name, name, (CirMapValue){.number = index})) {
        return NULL;
    }
    return &uses->held.items[uses->held.count++];
}

bool cir_resource_uses_add(CirResourceUses *uses, const CirResourceType *type, CirName name)
{
    if (name == 0) {
        return true;
    }

    const CirMapValue *index = cir_map_find(&uses->index_by_name, name);
    if (index != NULL) {
        uses->held.items[index->number].use_count++;
        return true;
    }

    CirHeldResource *held = append(uses, name);
    if (held == NULL) {
        return false;
    }

    *held = (CirHeldResource){.name = name, .use_count = 1};
    if (uses->assets != NULL) {
        uses->has_new_loads |= cir_assets_find(uses->assets, name) == NULL;
        held->resource = cir_assets_acquire(uses->assets, type, name);
    }
    return true;
}

void cir_resource_uses_remove(CirResourceUses *uses, CirName name)
{
    const CirMapValue *found = name == 0 ? NULL : cir_map_find(&uses->index_by_name, name);
    if (found == NULL) {
        return;
    }

    const uint64_t index = found->number;
    CirHeldResource *held = &uses->held.items[index];
    if (--held->use_count > 0) {
        return;
    }

    release(uses->assets, held);
    *held = uses->held.items[--uses->held.count];
    cir_map_find(&uses->index_by_name, held->name)->number = index;
    cir_map_remove(&uses->index_by_name, name);
}

void cir_resource_uses_clear(CirResourceUses *uses)
{
    for (uint32_t i = 0; i < uses->held.count; i++) {
        release(uses->assets, &uses->held.items[i]);
    }
    uses->held.count = 0;
    cir_map_clear(&uses->index_by_name);
}

void cir_resource_uses_free(CirResourceUses *uses)
{
    cir_resource_uses_clear(uses);
    CIR_ARRAY_FREE(uses->index_by_name.heap, uses->held);
    cir_map_free(&uses->index_by_name);
}

bool cir_resource_uses_save(const CirResourceUses *uses, CirSnapshot *snapshot)
{
    if (!CIR_ARRAY_RESIZE(snapshot->bytes.heap, snapshot->resources, uses->held.count)) {
        return false;
    }

    snapshot->assets = uses->assets;
    for (uint32_t i = 0; i < uses->held.count; i++) {
        snapshot->resources.items[i] = retain(uses->assets, &uses->held.items[i]);
    }
    return true;
}

bool cir_resource_uses_restore(CirResourceUses *uses, const CirSnapshot *snapshot)
{
    cir_resource_uses_clear(uses);

    for (uint32_t i = 0; i < snapshot->resources.count; i++) {
        CirHeldResource *held = append(uses, snapshot->resources.items[i].name);
        if (held == NULL) {
            return false;
        }
        *held = retain(uses->assets, &snapshot->resources.items[i]);
    }
    return true;
}

void cir_snapshot_release_resources(CirSnapshot *snapshot)
{
    for (uint32_t i = 0; i < snapshot->resources.count; i++) {
        release(snapshot->assets, &snapshot->resources.items[i]);
    }
    snapshot->resources.count = 0;
}
