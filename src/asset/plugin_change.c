#include "asset/plugin_change.h"

#include "asset/plugin_types.h"
#include "asset/resource_name.h"
#include "asset/stock.h"
#include "base/name.h"

// NULL for an empty slot.
static CirResource *resource_at(const CirAssets *assets, uint32_t slot)
{
    return assets->resources.slots[slot].key == 0 ? NULL
                                                  : assets->resources.slots[slot].value.pointer;
}

// A block that holds a plug-in's struct does not pass the check without that plug-in.
static bool needs_plugins(const CirRegistry *base, const CirVersion *version)
{
    const CirResourceType *type =
        version == NULL ? NULL : cir_resource_type_named(base, version->block->type);
    return type != NULL && cir_resource_type_follows_plugins(base, type) &&
           !cir_block_check(base, type, version->block, NULL);
}

static bool is_dependent(const CirRegistry *base, const CirResource *resource)
{
    const CirResourceType *type = resource->type;
    return (type != NULL && cir_resource_type_named(base, cir_name_hash(type->name)) != type) ||
           needs_plugins(base, resource->current) || needs_plugins(base, resource->pending);
}

static bool names_only_kept(const CirVersion *version)
{
    for (uint32_t i = 0; version != NULL && i < version->reference_count; i++) {
        if (!version->references[i]->is_kept_through_change) {
            return false;
        }
    }
    return true;
}

// What names a resource that has to go has to go too, as the project does with its level.
static void choose_kept(const CirAssets *assets, const CirRegistry *base)
{
    for (uint32_t i = 0; i < assets->resources.capacity; i++) {
        CirResource *resource = resource_at(assets, i);
        if (resource != NULL) {
            resource->is_kept_through_change = !is_dependent(base, resource);
        }
    }

    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = 0; i < assets->resources.capacity; i++) {
            CirResource *resource = resource_at(assets, i);
            if (resource != NULL && resource->is_kept_through_change &&
                !(names_only_kept(resource->current) && names_only_kept(resource->pending))) {
                resource->is_kept_through_change = false;
                has_changed = true;
            }
        }
    }
}

void cir_assets_begin_plugin_change(CirAssets *assets, const CirRegistry *base)
{
    cir_mutex_lock(&assets->mutex);
    choose_kept(assets, base);

    // A spare is not held, since it would then be reloaded and reported though nothing uses it.
    for (uint32_t i = 0; i < assets->resources.capacity; i++) {
        CirResource *resource = resource_at(assets, i);
        if (resource != NULL) {
            resource->is_kept_through_change &= resource->user_count > 0;
            resource->user_count += resource->is_kept_through_change;
        }
    }
    cir_mutex_unlock(&assets->mutex);
}

void cir_assets_end_plugin_change(CirAssets *assets)
{
    cir_mutex_lock(&assets->mutex);
    for (uint32_t i = 0; i < assets->resources.capacity; i++) {
        CirResource *resource = resource_at(assets, i);
        if (resource != NULL && resource->is_kept_through_change) {
            resource->is_kept_through_change = false;
            cir_stock_release(assets, resource);
        }
    }

    atomic_store(&assets->has_news, true);
    cir_mutex_unlock(&assets->mutex);
}

CirName cir_assets_find_plugin_dependent(CirAssets *assets, const CirRegistry *base)
{
    CirName found = 0;
    cir_mutex_lock(&assets->mutex);
    for (uint32_t i = 0; found == 0 && i < assets->resources.capacity; i++) {
        const CirResource *resource = resource_at(assets, i);
        if (resource != NULL && is_dependent(base, resource)) {
            found = resource->name;
        }
    }

    cir_mutex_unlock(&assets->mutex);
    return found;
}

// The loading thread stops, so that no answer of the old compiler's meets the new registry.
bool cir_assets_change_plugins(CirAssets *assets, const CirAssetsDesc *desc, CirError *error)
{
    cir_loader_stop(assets);
    assets->registry = desc->registry;
    assets->has_started = false;
    assets->has_no_compiler = false;

    if (cir_tether_change_plugins(assets->tether, desc, error) && cir_loader_start(assets, error)) {
        return true;
    }
    cir_loader_give_up(assets);
    return false;
}
