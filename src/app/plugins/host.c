#include "app/plugins/host.h"

#include "app/engine.h"

bool cir_plugin_host_open(CirEngine *engine, const CirEngineDesc *desc, CirError *error)
{
    CirPluginHost *host = &engine->plugins;
    const char *project =
        cir_arena_copy_string(&engine->arena, desc->project ? desc->project : ".");
    if (project == NULL) {
        return cir_fail_memory(error);
    }

    host->base = engine->registry;
    host->engine = (CirEngineDesc){
        .project = project,
        .mode = desc->mode,
        .width = desc->width,
        .height = desc->height,
        .seed = desc->seed,
    };
    host->source = (CirAssetsDesc){
        .heap = engine->context.heap,
        .registry = &host->base,
        .diagnostics = &engine->diagnostics,
        .project = desc->loose_file == NULL ? project : NULL,
    };

    host->current = &host->sets[0];
    const bool is_loaded = cir_plugin_set_load(host->current, &host->source, NULL, error);
    engine->registry = host->current->registry;
    return is_loaded;
}

void cir_plugin_host_close(CirPluginHost *host)
{
    if (host->current != NULL) {
        cir_plugin_set_free(host->current);
    }
}
