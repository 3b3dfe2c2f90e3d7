#include "asset/background.h"

#include "asset/publish.h"
#include "platform/clock.h"

// The first from `unit` on that is more than a spare and is not set apart, or NULL.
static const CirStockUnit *skip_unused(const CirStockUnit *unit)
{
    while (unit != NULL && (unit->first_resource->user_count == 0 || unit->is_set_apart)) {
        unit = unit->next_in_background;
    }
    return unit;
}

// What has come but waits for the next update does not count, since no picture shows it yet.
static CirBackgroundWork describe(const CirStockUnit *unit)
{
    const CirResource *resource = unit->first_resource;
    const bool is_shown = resource->pending == NULL;

    CirBackgroundWork work = unit->work;
    work.name = unit->name;
    work.type = unit->type;
    work.version = resource->version_number;
    work.is_done = !unit->is_expected && is_shown;
    work.has_draft = work.has_draft && is_shown;
    work.has_failed = work.has_failed && work.is_done;
    if (work.is_done) {
        work.step[0] = '\0';
        work.fraction = 1;
    }
    return work;
}

bool cir_assets_background_work(CirAssets *assets, uint32_t index, CirBackgroundWork *work)
{
    cir_mutex_lock(&assets->mutex);
    const CirStockUnit *unit = skip_unused(assets->first_in_background);
    for (uint32_t i = 0; unit != NULL && i < index; i++) {
        unit = skip_unused(unit->next_in_background);
    }

    if (unit != NULL) {
        *work = describe(unit);
    }
    cir_mutex_unlock(&assets->mutex);
    return unit != NULL;
}

static bool is_all_in(const CirAssets *assets)
{
    const CirStockUnit *unit = skip_unused(assets->first_in_background);
    while (unit != NULL && !unit->is_expected) {
        unit = skip_unused(unit->next_in_background);
    }
    return unit == NULL;
}

bool cir_assets_wait_for_background(CirAssets *assets, double seconds)
{
    const double deadline = cir_clock_seconds() + seconds;
    cir_mutex_lock(&assets->mutex);
    while (!is_all_in(assets) && cir_clock_seconds() < deadline) {
        cir_progress_show(&assets->shows_progress, assets->progress);
        assets->progress.unit = 0;
        cir_condition_wait_for(&assets->changed, &assets->mutex, deadline - cir_clock_seconds());
    }

    const bool is_done = is_all_in(assets);
    cir_mutex_unlock(&assets->mutex);
    if (is_done) {
        cir_progress_clear(&assets->shows_progress);
    }
    return is_done;
}

void cir_assets_set_apart(CirAssets *assets, CirResource *resource)
{
    cir_mutex_lock(&assets->mutex);
    resource->unit->is_set_apart = true;
    cir_mutex_unlock(&assets->mutex);
}

bool cir_assets_wait_for_work(CirAssets *assets, CirResource *resource, double seconds)
{
    const double deadline = cir_clock_seconds() + seconds;
    cir_mutex_lock(&assets->mutex);
    while (resource->unit->is_expected && cir_clock_seconds() < deadline) {
        cir_condition_wait_for(&assets->changed, &assets->mutex, deadline - cir_clock_seconds());
    }

    const bool is_done = !resource->unit->is_expected;
    if (is_done) {
        cir_publish_first_version(assets, resource);
    }
    cir_mutex_unlock(&assets->mutex);
    return is_done;
}
