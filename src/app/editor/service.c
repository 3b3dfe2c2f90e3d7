// The editor's life, and what its functions share.
#include "app/editor/editor.h"

#include "app/editor/api.h"
#include "app/editor/state.h"
#include "app/engine.h"
#include "app/socket/methods.h"
#include "base/json_writer.h"
#include "base/math.h"
#include "base/name.h"

CirEditor *cir_editor_of(CirContext *context)
{
    return cir_engine_of(context) == NULL ? NULL : cir_service_data(context, &cir_editor_service);
}

CirEditor *cir_editor_with_stage(CirContext *context)
{
    CirEditor *editor = cir_editor_of(context);
    if (editor != NULL && !context->engine->content.is_editor) {
        cir_call_fail(context, CIR_ERROR_ACCESS,
                      "this is a game; only `cirrate run --edit` has a stage to show files on");
        return NULL;
    }
    return editor;
}

const CirNode *cir_editor_answer(CirContext *context, CirEditor *editor)
{
    CirBuffer *json = &editor->json;
    CirError error;
    (void)cir_fail_memory(&error);

    cir_arena_reset(&editor->answer);
    cir_text_replace_broken((char *)json->bytes, json->size);
    const CirNode *tree =
        json->failed ? NULL
                     : cir_method_parse(&editor->answer, cir_buffer_text(json), json->size, &error);
    cir_buffer_clear(json);
    if (tree == NULL) {
        cir_call_fail_with(context, &error);
    }
    return tree;
}

CirName cir_editor_name_file(CirContext *context, const char *path)
{
    const CirPath normal = cir_path_normalize(path);
    if (normal.text[0] == '\0' || cir_path_leaves_root(normal.text)) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"%.200s\" is not a file's path within the project", path);
        return 0;
    }
    return cir_name(normal.text);
}

void cir_editor_write_floats(CirBuffer *json, const float *numbers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        cir_buffer_write_text(json, i == 0 ? "[" : ", ");
        cir_json_write_float(json, numbers[i]);
    }
    cir_buffer_write_text(json, "]");
}

void cir_editor_write_bounds(CirBuffer *json, CirBounds bounds)
{
    if (cir_bounds_is_empty(bounds)) {
        cir_buffer_write_text(json, "null");
        return;
    }

    cir_buffer_write_text(json, "{\"min\": ");
    cir_editor_write_floats(json, bounds.min.raw, 3);
    cir_buffer_write_text(json, ", \"max\": ");
    cir_editor_write_floats(json, bounds.max.raw, 3);
    cir_buffer_write_text(json, "}");
}

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)desc;
    (void)error;
    CirEditor *editor = data;
    editor->json.heap = context->heap;
    editor->answer.heap = context->heap;
    editor->shown.bounds = CIR_BOUNDS_EMPTY;
    return true;
}

static void destroy(CirContext *context, void *data)
{
    CirEditor *editor = data;
    cir_staged_close(context, &editor->shown);
    cir_keys_free(&editor->keys, context->heap);
    CIR_ARRAY_FREE(context->heap, editor->selection);
    CIR_ARRAY_FREE(context->heap, editor->hidden);
    CIR_ARRAY_FREE(context->heap, editor->loans);
    cir_buffer_free(&editor->json);
    cir_arena_free(&editor->answer);
}

static void between_ticks(CirContext *context, void *data)
{
    CirEditor *editor = data;
    cir_staged_follow(context, &editor->shown);
}

static void draw(CirContext *context, void *data)
{
    CirEditor *editor = data;
    if (editor->shown.flat != NULL) {
        cir_flat_draw(context, &editor->shown);
    } else if (editor->shown.kind != CIR_STAGED_NOTHING && !editor->is_bare) {
        cir_helpers_draw(context, editor);
    }
}

const CirService cir_editor_service = {
    .name = "editor",
    .size = sizeof(CirEditor),
    .create = create,
    .destroy = destroy,
    .between_ticks = between_ticks,
    .draw = draw,
};

const CirModule cir_editor_module = {
    .name = "editor",
    .services = CIR_ALL(CirService, &cir_editor_service),
    .apis = CIR_ALL(CirApi, &cir_sources_api, &cir_stage_api, &cir_placing_api, &cir_rehearsal_api),
};
