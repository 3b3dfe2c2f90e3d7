#include "app/state/carried.h"

#include "base/context.h"

static bool set_text(CirBuffer *json, const char *text, CirError *error)
{
    cir_buffer_clear(json);
    if (text[0] != '\0') {
        cir_buffer_write_text(json, text);
    }
    return !json->failed || cir_fail_memory(error);
}

bool cir_carried_set(CirContext *context, const CirBuffer *json, CirError *error)
{
    return set_text(cir_system_data(context, &cir_carried_system), cir_buffer_text(json), error);
}

const CirBuffer *cir_carried_json(CirContext *context)
{
    return cir_system_data(context, &cir_carried_system);
}

static bool create(CirContext *context, void *data, CirError *error)
{
    (void)error;
    *(CirBuffer *)data = (CirBuffer){.heap = context->heap};
    return true;
}

static void destroy(CirContext *context, void *data)
{
    (void)context;
    cir_buffer_free(data);
}

static bool save(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)context;
    (void)error;
    cir_state_write_text(writer, cir_buffer_text(data));
    return true;
}

static bool restore(CirContext *context, void *data, CirStateReader *reader, CirError *error)
{
    (void)context;
    const char *text = NULL;
    return cir_state_read_text(reader, &text, error) && set_text(data, text, error);
}

static bool list(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    const char *text = NULL;
    if (!cir_state_read_text(reader, &text, error)) {
        return false;
    }

    if (text[0] != '\0') {
        cir_state_list(lister, "carried", "%s", text);
    }
    return true;
}

const CirSystem cir_carried_system = {
    .name = "carried",
    .size = sizeof(CirBuffer),
    .create = create,
    .destroy = destroy,
    .save = save,
    .restore = restore,
    .list = list,
};
