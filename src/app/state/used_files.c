#include "app/state/used_files.h"

#include "app/engine.h"
#include "asset/resource_name.h"
#include "ui/locale/catalogue.h"
#include "ui/locale/languages.h"
#include "world/level.h"

static bool is_new(const CirTimeline *timeline, CirName name)
{
    const CirRecorder *recorder = &timeline->recorder;
    return (recorder->path != NULL && cir_map_find(&recorder->known_files, name) == NULL) ||
           (cir_timeline_is_replaying(timeline) &&
            cir_map_find(&timeline->replay.checksums, name) != NULL);
}

// A level has its units merged in, so nothing else would wait for them, and it would get the blame.
static void wait_for_units(CirEngine *engine, const CirResource *resource)
{
    const CirResourceType *type = cir_resource_type(resource);
    const CirLevelData *level = cir_resource_data(resource);
    if (level == NULL || (type != &cir_level_resource && type != &cir_unit_resource)) {
        return;
    }

    CirAssets *assets = engine->context.assets;
    for (uint32_t i = 0; i < level->entities.count; i++) {
        const CirName name = CIR_ITEMS(level->entities)[i].source_unit;
        if (name != 0 && name != cir_resource_name(resource) && is_new(&engine->timeline, name)) {
            const bool is_map =
                cir_extensions_match(cir_level_resource.extensions, cir_name_text(name));
            CirResource *unit =
                cir_assets_acquire(assets, is_map ? &cir_level_resource : &cir_unit_resource, name);
            cir_assets_wait(assets, unit);
            cir_assets_release(assets, unit);
        }
    }
}

// No tick waits for these, and they differ with the player's language.
static bool is_local(const CirResourceType *type)
{
    return type == &cir_catalogue_resource || type == &cir_languages_resource ||
           (type != NULL && type->is_local);
}

static void note(void *context, const CirResource *resource)
{
    CirEngine *engine = context;

    if (is_local(cir_resource_type(resource)) ||
        !is_new(&engine->timeline, cir_resource_name(resource))) {
        return;
    }

    wait_for_units(engine, resource);
    cir_recorder_add_file(&engine->timeline.recorder, resource);
    cir_replay_check_file(&engine->timeline.replay, engine, resource);
}

void cir_used_files_watch(CirEngine *engine)
{
    if (engine->timeline.recorder.path != NULL || engine->timeline.replay.path != NULL) {
        cir_assets_watch_waits(engine->context.assets, note, engine);
    }
}

void cir_used_files_note_project(CirEngine *engine)
{
    if (engine->content.project != NULL) {
        note(engine, engine->content.project);
    }
}
