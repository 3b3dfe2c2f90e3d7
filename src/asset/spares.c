#include "asset/spares.h"

bool cir_spares_exist(const CirAssets *assets)
{
    return assets->spare_bytes > 0 && (assets->first_spare != NULL || assets->first_unused != NULL);
}

static void remove_those_used_since(CirAssets *assets)
{
    for (CirResource **link = &assets->first_spare; *link != NULL;) {
        CirResource *resource = *link;
        if (resource->user_count > 0 || resource->is_listed_unused) {
            *link = resource->next_spare;
        } else {
            link = &resource->next_spare;
        }
    }
}

static void add_unused(CirAssets *assets)
{
    CirResource **link = &assets->first_spare;
    while (assets->first_unused != NULL) {
        CirResource *resource = assets->first_unused;
        assets->first_unused = resource->next_unused;
        resource->is_listed_unused = false;

        if (resource->user_count == 0) {
            resource->next_spare = *link;
            *link = resource;
            link = &resource->next_spare;
        }
    }
}

// The bytes that a resource keeps in memory, less those that this walk has counted already.
static size_t count_bytes(const CirAssets *assets, CirResource *resource)
{
    if (resource->visit == assets->visit) {
        return 0;
    }
    resource->visit = assets->visit;

    // One that has no data costs the compiler something too, and this bounds their number.
    const size_t overhead = 4096;
    const CirVersion *version = resource->current != NULL ? resource->current : resource->pending;
    if (version == NULL) {
        return overhead;
    }

    size_t bytes = overhead;
    CirSharedFile *shared = version->file;
    if (shared->visit != assets->visit) {
        shared->visit = assets->visit;
        bytes += shared->file.bytes.size + shared->file.mapping.size;
    }
    for (uint32_t i = 0; i < version->reference_count; i++) {
        bytes += count_bytes(assets, version->references[i]);
    }
    return bytes;
}

void cir_spares_update(CirAssets *assets)
{
    remove_those_used_since(assets);
    add_unused(assets);

    const size_t budget = assets->is_edited ? 0 : assets->spare_bytes;
    size_t bytes = 0;
    assets->visit++;

    for (CirResource **link = &assets->first_spare; *link != NULL;) {
        CirResource *resource = *link;
        bytes += count_bytes(assets, resource);

        // A spare is not worth the cores that finishing it would take.
        const bool is_unfinished =
            cir_stock_is_background(resource->unit) && resource->unit->is_expected;
        if (bytes <= budget && budget > 0 && !is_unfinished) {
            link = &resource->next_spare;
        } else {
            *link = resource->next_spare;
            cir_stock_list_unused(assets, resource);
        }
    }
}
