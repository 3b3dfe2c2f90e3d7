#include "app/state/settings.h"

#include "app/engine.h"
#include "app/state/user_files.h"
#include "base/json_writer.h"
#include "base/sjson.h"
#include "cirrate/api_table.h"
#include "cirrate/service.h"
#include "cirrate/settings.h"
#include "platform/clock.h"
#include "platform/files.h"

#include <string.h>

// A slider changes in every frame while it is dragged.
#define SECONDS_BETWEEN_WRITES 0.5

typedef enum Fate {
    FATE_AS_READ, // The file goes on saying what it said, if anything.
    FATE_CHANGED,
    FATE_RESET,
} Fate;

typedef struct Watched {
    CirVariable *variable;
    uint32_t version;
    Fate fate;
} Watched;

typedef struct Settings {
    bool is_restored;
    CirPath path; // Empty: nothing is kept.
    CirArena arena;
    const CirNode *as_read; // NULL if there was no file that could be used.
    CIR_ARRAY(Watched) watched;
    bool is_changed;
    double written_at;
} Settings;

static const CirService settings_service;

// A player's file must never stop a game, so whatever is wrong with it is only a warning.
static void warn(void *data, const CirError *error)
{
    CirContext *context = data;
    CirError warning = *error;
    warning.is_warning = true;
    cir_diagnostics_add(context->diagnostics, &warning);
}

static void read_file(CirContext *context, Settings *settings)
{
    CirError error;
    CirBuffer text = {.heap = context->heap};
    CirDiagnostics diagnostics = {warn, context};
    CirSource source = {settings->path.text};

    if (cir_file_read(source.path, &text, &error)) {
        source.bytes = cir_arena_copy(&settings->arena, cir_buffer_text(&text), text.size);
        source.size = text.size;
    }
    if (source.bytes != NULL && cir_source_open_text(&source, &error)) {
        settings->as_read = cir_sjson_parse(&settings->arena, source, &diagnostics);
    } else if (error.code != CIR_ERROR_NOT_FOUND) {
        warn(context, &error);
    }
    cir_buffer_free(&text);
}

// One that this version of the game lacks stays in the file. State is never set from outside.
static void restore_one(CirContext *context, const Settings *settings, const CirNode *item)
{
    const CirVariable *variable = cir_variables_find(context->variables, item->key->text);
    if (variable == NULL || variable->is_set || variable->desc.is_state) {
        return;
    }

    CirError error;
    CirBuffer text = {.heap = context->heap};
    cir_json_write_node(&text, item);
    if (!cir_variables_set_text(context->variables, item->key->text, cir_buffer_text(&text),
                                &error)) {
        cir_warn(context->diagnostics, error.code, (CirPosition){settings->path.text, item->place},
                 "%s", error.message);
    }
    cir_buffer_free(&text);
}

void cir_settings_restore(CirContext *context)
{
    // A run with no window must come out the same for every user.
    Settings *settings = cir_service_data(context, &settings_service);
    if (settings == NULL || settings->is_restored || context->engine->display.window == NULL) {
        return;
    }

    settings->is_restored = true;
    if (cir_user_settings_path(context->engine, &settings->path, NULL)) {
        read_file(context, settings);
    }

    const CirNode *item = settings->as_read == NULL ? NULL : settings->as_read->first_child;
    for (; item != NULL; item = item->next) {
        restore_one(context, settings, item);
    }
}

static Watched *find_watched(const Settings *settings, const char *name)
{
    for (uint32_t i = 0; i < settings->watched.count; i++) {
        if (strcmp(settings->watched.items[i].variable->desc.name, name) == 0) {
            return &settings->watched.items[i];
        }
    }
    return NULL;
}

static void write_key(CirBuffer *text, const char *name)
{
    cir_json_write_string(text, name, strlen(name));
    cir_buffer_write_text(text, " = ");
}

static void write_value(CirBuffer *text, const CirVariable *variable)
{
    const CirType *type = variable->desc.initial.type;
    const CirScalar *value = &variable->value;

    if (type->kind == CIR_KIND_BOOL) {
        cir_buffer_write_text(text, value->boolean ? "true" : "false");
    } else if (type->kind == CIR_KIND_INT) {
        cir_buffer_format(text, "%d", value->integer);
    } else if (type->kind == CIR_KIND_UINT) {
        cir_buffer_format(text, "%u", value->natural);
    } else if (type->kind == CIR_KIND_FLOAT) {
        cir_json_write_float(text, value->number);
    } else if (type->kind == CIR_KIND_FLOATS) {
        for (uint32_t i = 0; i < type->size / sizeof(float); i++) {
            cir_buffer_write_text(text, i == 0 ? "[" : " ");
            cir_json_write_float(text, value->vec4.raw[i]);
        }
        cir_buffer_write_text(text, "]");
    } else {
        const char *word = type->kind == CIR_KIND_ENUM ? type->choices[value->natural]
                                                       : cir_name_text(value->name);
        cir_json_write_string(text, word, strlen(word));
    }
}

static void write_all(const Settings *settings, CirBuffer *text)
{
    cir_buffer_write_text(text, "// The player's settings. Remove a line to have its default.\n");

    const CirNode *item = settings->as_read == NULL ? NULL : settings->as_read->first_child;
    for (; item != NULL; item = item->next) {
        const Watched *watched = find_watched(settings, item->key->text);
        if (watched == NULL || watched->fate == FATE_AS_READ) {
            write_key(text, item->key->text);
            cir_json_write_node(text, item);
            cir_buffer_write_text(text, "\n");
        }
    }

    for (uint32_t i = 0; i < settings->watched.count; i++) {
        const Watched *watched = &settings->watched.items[i];
        if (watched->fate == FATE_CHANGED) {
            write_key(text, watched->variable->desc.name);
            write_value(text, watched->variable);
            cir_buffer_write_text(text, "\n");
        }
    }
}

static void write_file(CirContext *context, Settings *settings)
{
    settings->is_changed = false;
    settings->written_at = cir_clock_seconds();

    CirError error;
    CirBuffer text = {.heap = context->heap};
    write_all(settings, &text);
    const bool is_written =
        (!text.failed || cir_fail_memory(&error)) &&
        cir_folder_make(cir_path_folder(settings->path.text).text, &error) &&
        cir_file_write_lasting(settings->path.text, text.bytes, text.size, &error);
    if (!is_written) {
        warn(context, &error);
    }
    cir_buffer_free(&text);
}

// Says whether the file is out of date.
static bool notice_changes(Settings *settings)
{
    for (uint32_t i = 0; i < settings->watched.count; i++) {
        Watched *watched = &settings->watched.items[i];
        if (watched->version != watched->variable->version) {
            watched->version = watched->variable->version;
            watched->fate = watched->variable->is_set ? FATE_CHANGED : FATE_RESET;
            settings->is_changed = true;
        }
    }
    return settings->is_changed && settings->path.text[0] != '\0';
}

static bool variable_keep(CirContext *context, const char *name)
{
    Settings *settings = cir_service_data(context, &settings_service);
    CirVariable *variable = cir_variables_find(context->variables, name);
    if (settings == NULL || variable == NULL || find_watched(settings, name) != NULL) {
        return variable != NULL;
    }
    if (variable->desc.is_state) {
        cir_call_fail(context, CIR_ERROR_ACCESS,
                      "\"%s\" is state, which a save keeps; a setting must be a local variable",
                      name);
        return false;
    }

    Watched *watched = CIR_ARRAY_PUSH(context->heap, settings->watched);
    if (watched == NULL) {
        cir_call_fail_memory(context);
        return false;
    }
    *watched = (Watched){variable, variable->version};
    return true;
}

static void variable_reset(CirContext *context, const char *name)
{
    if (variable_keep(context, name)) {
        CirVariable *variable = cir_variables_find(context->variables, name);
        variable->value = variable->desc.initial.as;
        variable->is_set = false;
        variable->version++;
    }
}

CIR_API_DEFINE(cir_settings_api, CIR_SETTINGS_API);

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)desc;
    (void)error;
    Settings *settings = data;
    settings->arena.heap = context->heap;
    return true;
}

static void between_ticks(CirContext *context, void *data)
{
    Settings *settings = data;
    if (notice_changes(settings) &&
        cir_clock_seconds() - settings->written_at > SECONDS_BETWEEN_WRITES) {
        write_file(context, settings);
    }
}

static void destroy(CirContext *context, void *data)
{
    Settings *settings = data;
    if (notice_changes(settings)) {
        write_file(context, settings);
    }
    CIR_ARRAY_FREE(context->heap, settings->watched);
    cir_arena_free(&settings->arena);
}

static const CirService settings_service = {
    .name = "settings",
    .size = sizeof(Settings),
    .create = create,
    .destroy = destroy,
    .between_ticks = between_ticks,
};

const CirModule cir_settings_module = {
    .name = "settings",
    .services = CIR_ALL(CirService, &settings_service),
    .apis = CIR_ALL(CirApi, &cir_settings_api),
};
