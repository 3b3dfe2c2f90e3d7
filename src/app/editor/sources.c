// What tools ask about source files: their schemas, and what is wrong with unsaved text.
#include "app/editor/describe.h"

#include <string.h>

#include "app/editor/api.h"
#include "app/editor/state.h"
#include "app/engine.h"
#include "base/name.h"
#include "base/schema_describe.h"
#include "cirrate/api_table.h"

bool cir_describe_schemas(CirAssets *assets, const CirRegistry *registry, CirBuffer *json)
{
    cir_buffer_write_text(json, "{\"entity\": ");
    cir_schema_write_description(json, registry, &cir_level_entity_type);

    cir_buffer_write_text(json, ",\n\"components\": {");
    const CirComponentType *component = NULL;
    for (uint32_t i = 0; (component = cir_registry_component(registry, i)) != NULL; i++) {
        cir_buffer_format(json, "%s\"%s\": ", i == 0 ? "" : ",\n", component->type->name);
        cir_schema_write_description(json, registry, component->type);
    }

    cir_buffer_write_text(json, "},\n\"resources\": ");
    const bool is_answered = cir_assets_describe_sources(assets, json);
    cir_buffer_write_text(json, "}");
    return is_answered;
}

static const CirNode *schema_describe(CirContext *context)
{
    CirEditor *editor = cir_editor_of(context);
    if (editor == NULL) {
        return NULL;
    }
    if (!cir_describe_schemas(context->assets, context->registry, &editor->json)) {
        cir_buffer_clear(&editor->json);
        cir_call_fail(context, CIR_ERROR_SYSTEM, "the content compiler is not running");
        return NULL;
    }
    return cir_editor_answer(context, editor);
}

// NULL if it is not within the folder.
static const char *within(const char *folder, const char *path)
{
    const CirPath start = cir_path_append(folder, "x");
    const size_t length = strlen(start.text) - 1;
    return strncmp(path, start.text, length) == 0 ? path + length : NULL;
}

// A diagnostic's path opens from the working folder, but a tool knows files by their names.
static CirPath name_of(CirContext *context, const char *location)
{
    const CirRoots *roots = cir_assets_roots(context->assets);
    const char *in_core = within(cir_text(&roots->core), location);
    if (in_core != NULL) {
        return cir_path_format(CIR_CORE_PREFIX "%s", in_core);
    }

    const char *in_project = within(cir_text(&roots->project), location);
    return cir_path_format("%s", in_project != NULL ? in_project : location);
}

void cir_editor_write_problems(CirContext *context, CirBuffer *json, CirProblems problems)
{
    cir_buffer_write_text(json, "\"problems\": [");
    for (uint32_t i = 0; i < problems.count; i++) {
        const CirError *error = &problems.items[i];
        cir_json_write_text_member(json, i == 0 ? "{" : ", {", "path",
                                   name_of(context, error->path).text);
        cir_json_write_text_member(json, ", ", "severity", error->is_warning ? "warning" : "error");
        cir_json_write_text_member(json, ", ", "message", error->message);
        cir_buffer_format(json, ", \"line\": %u, \"column\": %u}", error->place.line,
                          error->place.column);
    }
    cir_buffer_write_text(json, "]");
}

static const CirNode *content_override(CirContext *context, const char *path, const char *text)
{
    CirEditor *editor = cir_editor_of(context);
    const CirName name = editor == NULL ? 0 : cir_editor_name_file(context, path);
    if (name == 0) {
        return NULL;
    }

    CirProblems problems;
    if (!cir_loans_note_text(context, editor, name, text != NULL) ||
        !cir_assets_override(context->assets, cir_name_text(name), text, &problems)) {
        cir_call_fail_memory(context);
        return NULL;
    }
    cir_content_apply(context->engine, true);
    cir_staged_follow(context, &editor->shown);

    cir_buffer_write_text(&editor->json, "{");
    cir_editor_write_problems(context, &editor->json, problems);
    cir_buffer_write_text(&editor->json, "}");
    return cir_editor_answer(context, editor);
}

static const CirNode *content_restore(CirContext *context, const char *path)
{
    return content_override(context, path, NULL);
}

CIR_API_DEFINE(cir_sources_api, CIR_SOURCES_API);
