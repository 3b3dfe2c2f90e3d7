#include "asset/package.h"

#include "asset/stock.h"

static const CirField package_fields[] = {
    {CIR_FIELD(CirPackage, resources, CIR_LIST_OF(CIR_RESOURCE_OF(NULL))),
     .doc = "Files of any kind. Each brings all that it names."},
};
static const CirType package_type = {CIR_STRUCT("package", CirPackage, package_fields)};

const CirResourceType cir_package_resource = {
    .name = "package",
    .doc = "Files that load and unload together, and lie together in a packed game.",
    .extensions = CIR_EXTENSIONS(".package"),
    .data = &package_type,
};

typedef struct Tally {
    uint32_t answered;
    uint32_t total;
} Tally;

// NOLINTNEXTLINE(misc-no-recursion): as deep as files name one another, and rings are cut.
static void count(const CirAssets *assets, CirResource *resource, Tally *tally)
{
    if (resource->visit == assets->visit) {
        return;
    }
    resource->visit = assets->visit;
    tally->answered += resource->is_answered;
    tally->total++;

    const CirVersion *pending = resource->pending;
    for (uint32_t i = 0; pending != NULL && i < pending->reference_count; i++) {
        count(assets, pending->references[i], tally);
    }
}

float cir_assets_loaded_fraction(CirAssets *assets, CirResource *resource)
{
    Tally tally = {0};
    cir_mutex_lock(&assets->mutex);
    assets->visit++;
    count(assets, resource, &tally);
    cir_mutex_unlock(&assets->mutex);
    return (float)tally.answered / (float)tally.total;
}
