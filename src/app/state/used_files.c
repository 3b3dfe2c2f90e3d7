#include "app/state/used_files.h"

#include "app/engine.h"
#include "ui/font.h"

static void note(void *context, const CirResource *resource)
{
    CirEngine *engine = context;

    // Only drawing waits for these.
    if (cir_resource_type(resource) == &cir_font_resource) {
        return;
    }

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
