#include "asset/publish.h"

#include "asset/resource_name.h"
#include "asset/spares.h"

// Resources may name each other in a ring, so each walk marks where it has been.
static bool enter(const CirAssets *assets, CirResource *resource)
{
    const bool is_first_time = resource->visit != assets->visit;
    resource->visit = assets->visit;
    return is_first_time;
}

// The parts of a file swap in together, and with the units that are made from it.
static bool is_held_back(const CirAssets *assets, const CirStockUnit *unit)
{
    for (uint32_t i = 0; i < unit->followers.count; i++) {
        const CirStockUnit *follower = cir_map_pointer(&assets->units, unit->followers.items[i]);
        if (follower != NULL && (follower->is_expected || follower->is_unready)) {
            return true;
        }
    }
    return unit->is_unready;
}

static bool is_replacement(const CirResource *resource)
{
    return resource->pending != NULL && resource->current != NULL;
}

static bool has_settled(const CirAssets *assets, CirResource *resource, bool may_replace)
{
    const CirVersion *pending = resource->pending;
    if (may_replace && is_replacement(resource) && is_held_back(assets, resource->unit)) {
        return false;
    }

    if (pending != NULL && enter(assets, resource)) {
        for (uint32_t i = 0; i < pending->reference_count; i++) {
            if (!has_settled(assets, pending->references[i], may_replace)) {
                return false;
            }
        }
    }
    return resource->is_answered;
}

bool cir_publish_is_settled(CirAssets *assets, CirResource *resource)
{
    assets->visit++;
    return has_settled(assets, resource, false);
}

static bool add_change(CirAssets *assets, CirChange change)
{
    CirChange *added = CIR_ARRAY_PUSH(assets->heap, assets->next_changes);
    if (added == NULL) {
        assets->ran_out_of_memory = true;
        return false;
    }
    *added = change;
    return true;
}

static void retire_version(CirAssets *assets, CirVersion *version)
{
    if (version != NULL) {
        cir_stock_release_references(assets, version);
        version->next_retired = assets->retired_versions;
        assets->retired_versions = version;
    }
}

static void swap(CirAssets *assets, CirResource *resource)
{
    const CirBlock *block = resource->pending->block;
    const CirResourceType *type = cir_resource_type_named(assets->registry, block->type);
    const CirChangeKind kind = resource->data == NULL ? CIR_CHANGE_LOADED : CIR_CHANGE_RELOADED;

    // A version that cannot be announced stays pending.
    CirChange change = {kind, resource->name, type, resource, resource->data};
    if (resource->unit != NULL) {
        change.edited = resource->unit->edited;
        change.edit_serial = resource->unit->edit_serial;
    }
    if (add_change(assets, change)) {
        retire_version(assets, resource->current);
        resource->current = resource->pending;
        resource->pending = NULL;
        resource->type = type;
        resource->data = block->data;
        resource->version_number++;
        assets->reload_count += resource->state != CIR_RESOURCE_LOADING && !type->is_presentation;
    }
}

static bool takes_edits(const CirAssets *assets, const CirResource *resource)
{
    const CirResourceType *type = resource->type;
    return !assets->holds_edits || (type != NULL && (type->is_local || type->is_presentation));
}

static void publish(CirAssets *assets, CirResource *resource, bool may_replace)
{
    const bool is_first = resource->state == CIR_RESOURCE_LOADING;
    if (!enter(assets, resource) || !(is_first || (may_replace && takes_edits(assets, resource)))) {
        return;
    }

    const CirVersion *pending = resource->pending;
    for (uint32_t i = 0; pending != NULL && i < pending->reference_count; i++) {
        publish(assets, pending->references[i], may_replace);
    }

    if (!cir_map_put(&assets->visible, resource->name, (CirMapValue){.pointer = resource})) {
        assets->ran_out_of_memory = true;
    } else if (pending != NULL) {
        swap(assets, resource);
    }
    resource->state = resource->data == NULL ? CIR_RESOURCE_FAILED : CIR_RESOURCE_READY;
}

void cir_publish_first_version(CirAssets *assets, CirResource *resource)
{
    assets->visit++;
    publish(assets, resource, false);
}

static void retire_unused(CirAssets *assets)
{
    cir_spares_update(assets);

    // Retiring one may add those that it named to the list.
    while (assets->first_unused != NULL) {
        CirResource *resource = assets->first_unused;
        assets->first_unused = resource->next_unused;
        resource->is_listed_unused = false;
        if (resource->user_count > 0) {
            continue;
        }

        if (resource->data != NULL) {
            add_change(assets, (CirChange){CIR_CHANGE_UNLOADED, resource->name, resource->type,
                                           NULL, resource->data});
        }
        retire_version(assets, resource->current);
        retire_version(assets, resource->pending);
        resource->pending = NULL;

        cir_map_remove(&assets->visible, resource->name);
        cir_stock_remove(assets, resource);
        resource->next_unused = assets->retired_resources;
        assets->retired_resources = resource;
    }
}

static void drop_finished_arrivals(CirAssets *assets)
{
    assets->last_arrival = NULL;
    for (CirResource **link = &assets->first_arrival; *link != NULL;) {
        CirResource *resource = *link;
        resource->is_arrival = resource->pending != NULL;
        if (resource->is_arrival) {
            assets->last_arrival = resource;
            link = &resource->next_arrival;
        } else {
            *link = resource->next_arrival;
        }
    }
}

static void mark_unready_units(CirAssets *assets)
{
    for (CirResource *resource = assets->first_arrival; resource != NULL;
         resource = resource->next_arrival) {
        if (is_replacement(resource) && !cir_publish_is_settled(assets, resource)) {
            resource->unit->is_unready = true;
        }
    }
}

static void unmark_units(const CirAssets *assets)
{
    for (CirResource *resource = assets->first_arrival; resource != NULL;
         resource = resource->next_arrival) {
        if (resource->unit != NULL) {
            resource->unit->is_unready = false;
        }
    }
}

void cir_publish_all(CirAssets *assets)
{
    // First too, so that what nobody wants any more is not announced.
    retire_unused(assets);
    mark_unready_units(assets);

    for (CirResource *resource = assets->first_arrival; resource != NULL;
         resource = resource->next_arrival) {
        assets->visit++;
        if (resource->unit != NULL && has_settled(assets, resource, true)) {
            assets->visit++;
            publish(assets, resource, true);
        }
    }

    unmark_units(assets);
    retire_unused(assets);
    drop_finished_arrivals(assets);
}

void cir_publish_free_retired(CirAssets *assets)
{
    while (assets->retired_versions != NULL) {
        CirVersion *version = assets->retired_versions;
        assets->retired_versions = version->next_retired;
        cir_stock_free_version(assets, version);
    }

    while (assets->retired_resources != NULL) {
        CirResource *resource = assets->retired_resources;
        assets->retired_resources = resource->next_unused;
        cir_heap_free(assets->heap, resource);
    }
}
