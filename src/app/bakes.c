#include "app/bakes.h"

#include <string.h>

#include "asset/background.h"
#include "base/context.h"
#include "base/json_writer.h"
#include "base/sjson.h"
#include "cirrate/api_table.h"
#include "cirrate/bakes.h"
#include "cirrate/service.h"

// The latest list, which lasts until the next is asked for.
typedef struct BakeList {
    CirBuffer text;
    CirArena tree;
} BakeList;

static void destroy(CirContext *context, void *data)
{
    (void)context;
    BakeList *list = data;
    cir_buffer_free(&list->text);
    cir_arena_free(&list->tree);
}

static const CirService bakes_service = {
    .name = "bakes",
    .size = sizeof(BakeList),
    .destroy = destroy,
};

static const char *state_of(const CirBackgroundWork *work)
{
    if (work->is_done) {
        return work->has_failed ? "failed" : "final";
    }
    return work->has_draft ? "draft" : "waiting";
}

static void write_work(CirBuffer *text, const CirBackgroundWork *work)
{
    const char *name = cir_name_text(work->name);
    cir_buffer_write_text(text, "{name = ");
    cir_json_write_string(text, name, strlen(name));
    cir_buffer_format(text, " type = \"%s\" state = \"%s\" step = ", work->type->name,
                      state_of(work));
    cir_json_write_string(text, work->step, strlen(work->step));
    cir_buffer_write_text(text, " fraction = ");
    cir_json_write_float(text, work->fraction);
    cir_buffer_format(text, " version = %u} ", work->version);
}

static const CirNode *resource_bakes(CirContext *context)
{
    BakeList *list = cir_service_data(context, &bakes_service);
    if (list == NULL) {
        return NULL;
    }

    list->text.heap = context->heap;
    cir_buffer_clear(&list->text);
    cir_buffer_write_text(&list->text, "[");
    CirBackgroundWork work;
    for (uint32_t i = 0; cir_assets_background_work(context->assets, i, &work); i++) {
        write_work(&list->text, &work);
    }
    cir_buffer_write_text(&list->text, "]");
    if (list->text.failed) {
        cir_call_fail_memory(context);
        return NULL;
    }

    list->tree.heap = context->heap;
    cir_arena_reset(&list->tree);
    const CirSource source = {"bakes", cir_buffer_text(&list->text), list->text.size};
    return cir_sjson_parse_value(&list->tree, source, context->diagnostics);
}

CIR_API_DEFINE(cir_bakes_api, CIR_BAKES_API);

const CirModule cir_bakes_module = {
    .name = "bakes",
    .services = CIR_ALL(CirService, &bakes_service),
    .apis = CIR_ALL(CirApi, &cir_bakes_api),
};
