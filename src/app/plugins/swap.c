#include "app/plugins/swap.h"

#include <string.h>

#include "app/engine.h"
#include "app/menus/menus.h"
#include "app/plugins/layers.h"
#include "app/project.h"
#include "app/services.h"
#include "asset/plugin_change.h"
#include "base/schema_type.h"
#include "script/lua/game.h"
#include "world/save/portable.h"
#include "world/state_stream.h"

// The game as it was before the swap.
typedef struct Kept {
    CirPluginSet *set;
    CirBuffer world;
    CirBuffer values; // A CirScalar for each variable of the set's registry.
} Kept;

static uint32_t count_services(const CirRegistry *registry)
{
    uint32_t count = 0;
    while (cir_registry_service(registry, count) != NULL) {
        count++;
    }
    return count;
}

// The renderer keeps drawing with its last setup, which has its own copy of the render_config.
static void take_down(CirEngine *engine)
{
    CirContext *context = &engine->context;
    CirContent *content = &engine->content;

    cir_timeline_note_jump(engine);
    cir_determinism_free(&engine->timeline.check);
    cir_plugin_layers_remove(engine);
    cir_menus_drop_scripts(context);
    cir_world_close(context->world);
    cir_services_destroy_from(context, count_services(&engine->plugins.base));

    cir_renderer_set_config(engine->renderer, 0);
    content->render_config = 0;
    cir_assets_release(context->assets, content->project);
    content->project = NULL;

    cir_assets_drop_spares(context->assets);
    do {
        cir_renderer_update(engine->renderer, cir_assets_update(context->assets));
    } while (cir_assets_has_news(context->assets));
}

static bool has_variable(const CirRegistry *registry, const char *name)
{
    for (uint32_t i = 0; cir_registry_variable(registry, i) != NULL; i++) {
        if (strcmp(cir_registry_variable(registry, i)->name, name) == 0) {
            return true;
        }
    }
    return false;
}

// The new code may rely on its range, as an index does.
static void reset_if_out_of_range(CirVariable *variable)
{
    const CirVariableDesc *desc = &variable->desc;
    const CirField field = {
        .name = desc->name,
        .size = desc->initial.type->size,
        .type = desc->initial.type,
        .min = desc->min,
        .max = desc->max,
    };
    if (!cir_field_check_range(&field, &variable->value, NULL)) {
        variable->value = desc->initial.as;
        variable->version++;
    }
}

static bool replace_variables(CirEngine *engine, const CirRegistry *next, CirError *error)
{
    const CirVariableDesc *desc = NULL;
    for (uint32_t i = 0; (desc = cir_registry_variable(&engine->registry, i)) != NULL; i++) {
        CirVariable *variable = cir_variables_find(&engine->variables, desc->name);
        if (variable != NULL && !has_variable(next, desc->name)) {
            variable->desc = (CirVariableDesc){.name = variable->desc.name};
        }
    }

    for (uint32_t i = 0; (desc = cir_registry_variable(next, i)) != NULL; i++) {
        CirVariable *variable =
            cir_variables_declare(&engine->variables, desc, &engine->diagnostics);
        if (variable == NULL) {
            return cir_fail_memory(error);
        }
        reset_if_out_of_range(variable);
    }
    return true;
}

static bool keep(CirEngine *engine, Kept *kept, CirError *error)
{
    CirContext *context = &engine->context;
    *kept = (Kept){engine->plugins.current, {.heap = context->heap}, {.heap = context->heap}};

    const CirVariableDesc *desc = NULL;
    for (uint32_t i = 0; (desc = cir_registry_variable(&engine->registry, i)) != NULL; i++) {
        const CirVariable *variable = cir_variables_find(&engine->variables, desc->name);
        cir_buffer_write(&kept->values, &variable->value, sizeof variable->value);
    }

    CirStateWriter writer = {.buffer = &kept->world};
    return cir_world_write_portable(context->world, &writer, error) &&
           (!(kept->world.failed || kept->values.failed) || cir_fail_memory(error));
}

static void free_kept(Kept *kept)
{
    cir_buffer_free(&kept->world);
    cir_buffer_free(&kept->values);
}

// A build that did not start may have reset or dropped local variables, which no save holds.
static void put_back_values(CirEngine *engine, const Kept *kept)
{
    const CirVariableDesc *desc = NULL;
    for (uint32_t i = 0; (desc = cir_registry_variable(&engine->registry, i)) != NULL; i++) {
        CirVariable *variable = cir_variables_find(&engine->variables, desc->name);
        memcpy(&variable->value, kept->values.bytes + i * sizeof(CirScalar), sizeof(CirScalar));
    }
}

static bool change_registry(CirEngine *engine, CirPluginSet *set, CirError *error)
{
    CirPluginHost *host = &engine->plugins;
    CirAssets *assets = engine->context.assets;
    if (set == host->current) {
        return true;
    }

    const CirName held = cir_assets_find_plugin_dependent(assets, &host->base);
    if (held != 0) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE,
                        "\"%s\" is still in use; free the snapshots that the game holds",
                        cir_name_text(held));
    }

    CirAssetsDesc desc = {0};
    cir_plugin_set_describe(set, &desc);
    const bool has_variables = replace_variables(engine, &set->registry, error);
    host->current = set;
    engine->registry = set->registry;
    return cir_assets_change_plugins(assets, &desc, error) && has_variables;
}

// Leaves an empty world, with the project and the render_config loaded.
static bool put_up(CirEngine *engine, CirError *error)
{
    CirContext *context = &engine->context;
    CirContent *content = &engine->content;

    content->project =
        cir_assets_acquire(context->assets, &cir_project_resource, cir_name(CIR_PROJECT_FILE));
    if (content->project == NULL) {
        return cir_fail_memory(error);
    }
    if (!cir_services_create(context, &engine->plugins.engine, error)) {
        return false;
    }

    context->world = cir_world_open(context, &(CirWorldDesc){.seed = content->seed}, error);
    if (context->world == NULL) {
        return false;
    }

    cir_content_follow_render_config(engine);
    cir_content_show(engine, true);
    return true;
}

static bool resume_on(CirEngine *engine, CirPluginSet *set, const Kept *kept, CirError *error)
{
    take_down(engine);
    if (!change_registry(engine, set, error)) {
        return false;
    }
    if (set == kept->set) {
        put_back_values(engine, kept);
    }
    if (!put_up(engine, error)) {
        return false;
    }

    if (engine->content.script != 0) {
        cir_lua_game_load_code(&engine->context, engine->content.script);
    }
    CirStateReader reader = {kept->world.bytes, kept->world.size};
    return cir_world_read_portable(engine->context.world, &reader, error);
}

static void report(CirEngine *engine, const char *outcome, const CirError *cause)
{
    cir_diagnostics_error(&engine->diagnostics, cause->code,
                          (CirPosition){cause->path[0] == '\0' ? NULL : cause->path, cause->place},
                          "%s: %s", outcome, cause->message);
}

// False if the engine is left with no world.
static bool go_back(CirEngine *engine, const Kept *kept, CirError *error)
{
    if (resume_on(engine, kept->set, kept, error)) {
        return true;
    }

    report(engine, "the game starts afresh, since its state cannot be put back", error);
    take_down(engine);
    engine->content.has_game = false;
    engine->content.has_new_resources = true;
    return put_up(engine, error);
}

bool cir_plugins_swap(CirEngine *engine, CirPluginSet *next, CirError *error)
{
    static const char refusal[] = "the plug-ins stay as they were";
    CirContext *context = &engine->context;

    CirError cause;
    Kept kept;
    if (!keep(engine, &kept, &cause)) {
        report(engine, refusal, &cause);
        free_kept(&kept);
        return true;
    }

    cir_timeline_note_reload(engine);
    cir_assets_begin_plugin_change(context->assets, &engine->plugins.base);

    bool has_world = resume_on(engine, next, &kept, &cause);
    if (!has_world) {
        report(engine, refusal, &cause);
        has_world = go_back(engine, &kept, &cause);
    }

    cir_assets_end_plugin_change(context->assets);
    free_kept(&kept);
    return has_world || cir_fail(error, cause.code, CIR_NOWHERE, "%s", cause.message);
}
