#include "app/inspect/inspect.h"

#include <string.h>

#include "app/state/json_value.h"
#include "base/context.h"
#include "base/json_writer.h"
#include "base/source.h"
#include "cirrate/service.h"

typedef struct Answers {
    CirBuffer json;
    CirArena tree;
} Answers;

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)desc;
    (void)error;
    Answers *answers = data;
    answers->json.heap = context->heap;
    answers->tree.heap = context->heap;
    return true;
}

static void destroy(CirContext *context, void *data)
{
    (void)context;
    Answers *answers = data;
    cir_buffer_free(&answers->json);
    cir_arena_free(&answers->tree);
}

static const CirService answers_service = {
    .name = "inspect",
    .size = sizeof(Answers),
    .create = create,
    .destroy = destroy,
};

CirBuffer *cir_finding_begin(CirContext *context)
{
    Answers *answers = cir_service_data(context, &answers_service);
    if (answers == NULL) {
        cir_call_fail(context, CIR_ERROR_ACCESS, "this world is not being run by an engine");
        return NULL;
    }

    cir_buffer_clear(&answers->json);
    return &answers->json;
}

const CirNode *cir_finding_end(CirContext *context)
{
    Answers *answers = cir_service_data(context, &answers_service);
    cir_text_replace_broken((char *)answers->json.bytes, answers->json.size);
    cir_arena_reset(&answers->tree);

    CirError error;
    const CirNode *tree = cir_json_value_parse(&answers->tree, NULL, &answers->json, &error);
    if (tree == NULL) {
        cir_call_fail_with(context, &error);
    }
    return tree;
}

void cir_finding_text(CirBuffer *json, const char *before, const char *text)
{
    cir_buffer_write_text(json, before);
    if (text == NULL) {
        cir_buffer_write_text(json, "null");
    } else {
        cir_json_write_string(json, text, strlen(text));
    }
}

void cir_finding_flag(CirBuffer *json, const char *before, bool flag)
{
    cir_buffer_format(json, "%s%s", before, flag ? "true" : "false");
}

void cir_finding_next(CirBuffer *json)
{
    const uint8_t last = json->size == 0 ? '[' : json->bytes[json->size - 1];
    cir_buffer_write_text(json, last == '[' || last == '{' ? "" : ", ");
}

const CirModule cir_inspect_module = {
    .name = "inspect",
    .services = CIR_ALL(CirService, &answers_service, &cir_frame_marks_service),
    .apis = CIR_ALL(CirApi, &cir_inspect_entities_api, &cir_inspect_engine_api,
                    &cir_inspect_frame_api, &cir_inspect_scopes_api, &cir_inspect_timeline_api),
};
