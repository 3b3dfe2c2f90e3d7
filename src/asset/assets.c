#include "asset/assets.h"

#include "asset/publish.h"
#include "asset/spares.h"
#include "base/error_filter.h"

// Only for when the loading thread is not running.
static void free_assets(CirAssets *assets)
{
    cir_tether_destroy(assets->tether);
    cir_publish_free_retired(assets);
    cir_overrides_destroy(assets->inquiry.overrides);
    CIR_ARRAY_FREE(assets->heap, assets->inquiry.notes);
    CIR_ARRAY_FREE(assets->heap, assets->inquiry.problems);

    for (uint32_t i = 0; i < assets->resources.capacity; i++) {
        if (assets->resources.slots[i].key != 0) {
            CirResource *resource = assets->resources.slots[i].value.pointer;
            cir_stock_free_version(assets, resource->current);
            cir_stock_free_version(assets, resource->pending);
            cir_heap_free(assets->heap, resource);
        }
    }
    for (uint32_t i = 0; i < assets->units.capacity; i++) {
        if (assets->units.slots[i].key != 0) {
            cir_stock_free_unit(assets, assets->units.slots[i].value.pointer);
        }
    }

    cir_map_free(&assets->resources);
    cir_map_free(&assets->units);
    cir_map_free(&assets->shown);
    cir_map_free(&assets->faults);
    cir_map_free(&assets->visible);
    CIR_ARRAY_FREE(assets->heap, assets->errors);
    CIR_ARRAY_FREE(assets->heap, assets->edit_notes);
    CIR_ARRAY_FREE(assets->heap, assets->changes);
    CIR_ARRAY_FREE(assets->heap, assets->next_changes);
    cir_condition_free(&assets->changed);
    cir_mutex_free(&assets->mutex);
    cir_heap_free(assets->heap, assets);
}

CirAssets *cir_assets_create(const CirAssetsDesc *desc, CirError *error)
{
    CirHeap *heap = desc->heap;
    CirAssets *assets = cir_heap_allocate(heap, sizeof *assets);
    if (assets == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    *assets = (CirAssets){.heap = heap,
                          .registry = desc->registry,
                          .diagnostics = desc->diagnostics,
                          .spare_bytes = desc->spare_bytes,
                          .tether = cir_tether_create(desc, error),
                          .resources = {.heap = heap},
                          .units = {.heap = heap},
                          .shown = {.heap = heap},
                          .faults = {.heap = heap},
                          .visible = {.heap = heap}};
    cir_mutex_init(&assets->mutex);
    cir_condition_init(&assets->changed);

    if (assets->tether == NULL || !cir_loader_start(assets, error)) {
        free_assets(assets);
        return NULL;
    }
    return assets;
}

void cir_assets_destroy(CirAssets *assets)
{
    if (assets != NULL) {
        cir_loader_stop(assets);
        free_assets(assets);
    }
}

void cir_assets_drop_spares(CirAssets *assets)
{
    cir_mutex_lock(&assets->mutex);
    assets->is_edited = true;
    atomic_store(&assets->has_news, true);
    cir_mutex_unlock(&assets->mutex);
}

// Diagnostics are passed on without the lock, since whatever receives them may call back in.
static void unlock_and_report(CirAssets *assets)
{
    CirErrorList errors = assets->errors;
    const bool ran_out_of_memory = assets->ran_out_of_memory;
    assets->errors = (CirErrorList){0};
    assets->ran_out_of_memory = false;
    cir_mutex_unlock(&assets->mutex);

    cir_progress_clear(&assets->shows_progress);
    for (uint32_t i = 0; i < errors.count; i++) {
        cir_diagnostics_add(assets->diagnostics, &errors.items[i]);
    }
    if (ran_out_of_memory) {
        (void)cir_report_memory(assets->diagnostics);
    }
    CIR_ARRAY_FREE(assets->heap, errors);
}

CirAssetsAsker cir_assets_set_asker(CirAssets *assets, CirAssetsAsker asker)
{
    if (assets == NULL) {
        return asker;
    }

    const CirAssetsAsker outer = assets->asker;
    assets->asker = asker;
    return outer;
}

static CirAssetsBlame find_blame(const CirAssets *assets, const CirResourceType *type, CirName name)
{
    const CirResource *known = cir_assets_find(assets, name);
    const bool may_fail = known == NULL || (type != NULL && known->type != type);
    return may_fail && assets->asker.blame != NULL
               ? assets->asker.blame(assets->asker.context, type)
               : (CirAssetsBlame){0};
}

static CirResource *acquire_blamed(CirAssets *assets, const CirResourceType *type, CirName name,
                                   CirAssetsBlame blame)
{
    const uint32_t error_count = assets->errors.count;
    CirResource *resource = cir_stock_acquire(assets, type, name);
    for (uint32_t i = error_count; i < assets->errors.count; i++) {
        cir_stock_blame(assets, blame, &assets->errors.items[i]);
    }

    if (resource != NULL && resource->user_count == 1) {
        resource->unit->blame = blame;
    }
    return resource;
}

CirResource *cir_assets_acquire(CirAssets *assets, const CirResourceType *type, CirName name)
{
    if (name == 0) {
        return NULL;
    }

    const CirAssetsBlame blame = find_blame(assets, type, name);
    cir_mutex_lock(&assets->mutex);
    CirResource *resource = acquire_blamed(assets, type, name, blame);
    if (resource != NULL && cir_assets_find(assets, name) == NULL &&
        !cir_map_put(&assets->visible, name, (CirMapValue){.pointer = resource})) {
        cir_stock_release(assets, resource);
        assets->ran_out_of_memory = true;
        resource = NULL;
    }

    if (assets->first_arrival != NULL || assets->first_unused != NULL) {
        atomic_store(&assets->has_news, true);
    }
    if (resource == NULL) {
        unlock_and_report(assets);
        return NULL;
    }

    resource->unit->is_acquired |= resource->user_count == 1;
    cir_mutex_unlock(&assets->mutex);
    return resource;
}

void cir_assets_retain(CirAssets *assets, CirResource *resource)
{
    if (resource != NULL) {
        cir_mutex_lock(&assets->mutex);
        resource->user_count++;
        cir_mutex_unlock(&assets->mutex);
    }
}

void cir_assets_release(CirAssets *assets, CirResource *resource)
{
    if (resource == NULL) {
        return;
    }

    cir_mutex_lock(&assets->mutex);
    cir_stock_release(assets, resource);
    if (resource->user_count == 0) {
        atomic_store(&assets->has_news, true);
    }
    cir_mutex_unlock(&assets->mutex);
}

CirResource *cir_assets_find(const CirAssets *assets, CirName name)
{
    return name == 0 ? NULL : cir_map_pointer(&assets->visible, name);
}

const void *cir_assets_data(const CirAssets *assets, const CirResourceType *type, CirName name)
{
    const CirResource *resource = cir_assets_find(assets, name);
    return resource != NULL && resource->type == type ? resource->data : NULL;
}

// The first of the resource's references, from `first` on, that has not settled.
static uint32_t skip_settled(CirAssets *assets, const CirVersion *version, uint32_t first)
{
    while (first < version->reference_count &&
           cir_publish_is_settled(assets, version->references[first])) {
        first++;
    }
    return first;
}

static void wait_for_first_version(CirAssets *assets, CirResource *resource)
{
    // Each wake-up resumes where the last stopped, so a level that names thousands costs no more
    // than their number. The full test at the end covers an edit that came in between.
    cir_mutex_lock(&assets->mutex);
    for (uint32_t settled = 0;; cir_stock_wait_for_loader(assets)) {
        const CirVersion *pending = resource->pending;
        settled = pending == NULL ? 0 : skip_settled(assets, pending, settled);
        if ((pending == NULL || settled >= pending->reference_count) &&
            cir_publish_is_settled(assets, resource)) {
            break;
        }
    }

    cir_publish_first_version(assets, resource);
    unlock_and_report(assets);
}

bool cir_assets_wait(CirAssets *assets, CirResource *resource)
{
    if (resource == NULL) {
        return false;
    }

    if (resource->state == CIR_RESOURCE_LOADING && !cir_stock_is_background(resource->unit)) {
        wait_for_first_version(assets, resource);
    }

    const bool is_presentation = resource->type != NULL && resource->type->is_presentation;
    if (assets->wait_watcher != NULL && !is_presentation) {
        assets->wait_watcher(assets->wait_watcher_context, resource);
    }
    return resource->data != NULL;
}

void cir_assets_watch_waits(CirAssets *assets, CirWaitWatcher *watcher, void *context)
{
    assets->wait_watcher = watcher;
    assets->wait_watcher_context = context;
}

static void wait_until_answered(CirAssets *assets)
{
    while (assets->unanswered_count > 0 || assets->refresh_done != assets->refresh_asked) {
        cir_stock_wait_for_loader(assets);
    }
}

void cir_assets_wait_all(CirAssets *assets)
{
    cir_mutex_lock(&assets->mutex);
    wait_until_answered(assets);

    for (CirResource *resource = assets->first_arrival; resource != NULL;
         resource = resource->next_arrival) {
        cir_publish_first_version(assets, resource);
    }
    unlock_and_report(assets);
}

void cir_assets_refresh(CirAssets *assets)
{
    cir_mutex_lock(&assets->mutex);
    if (!assets->has_no_compiler) {
        cir_tether_send(assets->tether, &(CirMessage){.kind = CIR_MESSAGE_REFRESH,
                                                      .serial = ++assets->refresh_asked});
    }
    wait_until_answered(assets);
    cir_mutex_unlock(&assets->mutex);
    cir_progress_clear(&assets->shows_progress);
}

CirChanges cir_assets_update(CirAssets *assets)
{
    if (!cir_assets_has_news(assets) && assets->retired_versions == NULL &&
        assets->retired_resources == NULL) {
        return (CirChanges){0};
    }

    cir_mutex_lock(&assets->mutex);
    atomic_store(&assets->has_news, false);
    cir_publish_free_retired(assets);

    // The owner holds some resources for the sake of spare ones, as the renderer does the programs
    // of materials. It is given until the next update to let go of those too.
    const bool drops_spares = assets->is_edited && cir_spares_exist(assets);
    cir_publish_all(assets);
    if (drops_spares) {
        atomic_store(&assets->has_news, true);
    } else {
        cir_stock_finish_edit(assets);
    }

    // A wait may add changes while the caller is going through these.
    const CirChangeList changes = assets->next_changes;
    assets->next_changes = assets->changes;
    assets->next_changes.count = 0;
    assets->changes = changes;

    unlock_and_report(assets);
    return (CirChanges){changes.items, changes.count};
}

void cir_assets_hold_edits(CirAssets *assets, bool holds)
{
    assets->holds_edits = holds;
    atomic_store(&assets->has_news, true);
}

bool cir_assets_has_news(const CirAssets *assets)
{
    return atomic_load(&assets->has_news);
}

bool cir_assets_is_fault(CirAssets *assets, const CirError *error)
{
    cir_mutex_lock(&assets->mutex);
    const CirMapValue *unit = cir_map_find(&assets->faults, cir_error_hash(error));
    const bool is_fault = unit != NULL && cir_map_find(&assets->units, unit->number) != NULL;
    cir_mutex_unlock(&assets->mutex);
    return is_fault;
}

uint64_t cir_assets_reload_count(const CirAssets *assets)
{
    return assets->reload_count;
}

bool cir_assets_name_file(const CirAssets *assets, const char *typed, CirName *name,
                          CirError *error)
{
    return cir_roots_name_file(cir_tether_roots(assets->tether), typed, name, error);
}

const CirRoots *cir_assets_roots(const CirAssets *assets)
{
    return cir_tether_roots(assets->tether);
}

CirPath cir_assets_locate(const CirAssets *assets, const char *name)
{
    return cir_roots_locate(cir_tether_roots(assets->tether), name);
}

const char *cir_assets_cache(const CirAssets *assets)
{
    return cir_text(&cir_tether_roots(assets->tether)->cache);
}

CirResourceState cir_resource_state(const CirResource *resource)
{
    return resource->state;
}

const void *cir_resource_data(const CirResource *resource)
{
    return resource == NULL ? NULL : resource->data;
}

uint32_t cir_resource_version(const CirResource *resource)
{
    return resource->version_number;
}

uint64_t cir_resource_checksum(const CirResource *resource)
{
    return cir_resource_data(resource) == NULL ? 0 : resource->current->block->checksum;
}

CirName cir_resource_name(const CirResource *resource)
{
    return resource->name;
}

const CirResourceType *cir_resource_type(const CirResource *resource)
{
    return resource->type;
}
