#include "app/plugins/host.h"

#include <string.h>

#include "app/engine.h"
#include "app/net/session.h"
#include "app/plugins/swap.h"
#include "base/log.h"
#include "platform/clock.h"
#include "platform/library_file.h"

#define LOOK_SECONDS 0.1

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

static bool is_being_linked(const CirPluginSet *set)
{
    for (uint32_t i = 0; i < set->listed_count; i++) {
        if (cir_library_is_being_written(set->listed[i].path)) {
            return true;
        }
    }
    return false;
}

// A build has finished once its file has stood still from one look to the next, with no writer.
static bool has_new_build(CirPluginHost *host)
{
    const CirPluginSet *set = host->current;
    if (set->listed_count == 0 ||
        (!host->is_asked && cir_clock_seconds() - host->last_look < LOOK_SECONDS)) {
        return false;
    }

    const uint64_t stamp = cir_plugin_set_stamp(set);
    const bool is_still = host->is_asked || stamp == host->last_stamp;
    host->last_stamp = stamp;
    host->last_look = cir_clock_seconds();
    return stamp != set->stamp && is_still && !is_being_linked(set);
}

// Its first version is what the list was read from at the start, unless that could not be done.
static bool has_new_project(CirPluginHost *host, const CirResource *project)
{
    const uint32_t version = project == NULL ? 0 : cir_resource_version(project);
    const bool is_new = version != host->project_version;
    host->project_version = version;
    return is_new && (version > 1 || !host->current->has_list);
}

static void log_reloads(const CirPluginSet *earlier, const CirPluginSet *next)
{
    for (uint32_t i = 0; i < next->listed_count; i++) {
        const CirListedPlugin *plugin = &next->listed[i];
        bool is_news = plugin->build.module != NULL;
        for (uint32_t j = 0; is_news && j < earlier->copy_count; j++) {
            is_news = strcmp(earlier->copies[j], plugin->build.copy) != 0;
        }

        if (is_news) {
            cir_log(CIR_LOG_INFO, "reloading %s", plugin->path);
        }
    }
}

static bool reload(CirEngine *engine, CirError *error)
{
    CirPluginHost *host = &engine->plugins;
    CirPluginSet *earlier = host->current;
    CirPluginSet *next = &host->sets[earlier == host->sets ? 1 : 0];
    cir_engine_join(engine);

    CirError fault;
    bool is_well = true;
    if (!cir_plugin_set_load(next, &host->source, earlier, &fault)) {
        cir_diagnostics_add(&engine->diagnostics, &fault);
    } else if (next->has_list && !cir_plugin_sets_have_same_builds(earlier, next)) {
        log_reloads(earlier, next);
        is_well = cir_plugins_swap(engine, next, error);
    }

    // Whichever set runs, the files to watch are those that are listed now.
    if (host->current == earlier && next->has_list && !cir_plugin_set_take_list(earlier, next)) {
        (void)cir_report_memory(&engine->diagnostics);
    }
    cir_plugin_set_free(host->current == next ? earlier : next);
    return is_well;
}

bool cir_plugin_host_update(CirEngine *engine, CirError *error)
{
    // New code would be another game than the rest of a match is playing. And a client that is
    // still calling may be doing so through a plug-in's transport, whose code must stay where it
    // is.
    if (engine->timeline.is_shared || cir_session_is_online(engine)) {
        return true;
    }

    CirPluginHost *host = &engine->plugins;
    const bool is_due = has_new_project(host, engine->content.project) || has_new_build(host);
    host->is_asked = false;
    return !is_due || reload(engine, error);
}

void cir_plugin_host_refresh(CirPluginHost *host)
{
    host->is_asked = true;
}

void cir_plugin_host_close(CirPluginHost *host)
{
    if (host->current != NULL) {
        cir_plugin_set_free(host->current);
    }
}
