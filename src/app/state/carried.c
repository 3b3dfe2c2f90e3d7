#include "app/state/carried.h"

#include <inttypes.h>

#include "app/state/tree_bytes.h"
#include "base/context.h"
#include "base/json_writer.h"
#include "world/state_stream.h"

CirCarried *cir_carried_of(CirContext *context)
{
    return cir_system_data(context, &cir_carried_system);
}

static bool set_values(CirCarried *carried, CirStateReader values, CirError *error)
{
    cir_buffer_clear(&carried->values);
    if (values.size > 0) {
        cir_buffer_write(&carried->values, values.bytes, values.size);
    }
    return !carried->values.failed || cir_fail_memory(error);
}

bool cir_carried_set_values(CirContext *context, CirStateReader values, CirError *error)
{
    return set_values(cir_carried_of(context), values, error);
}

static bool create(CirContext *context, void *data, CirError *error)
{
    (void)error;
    *(CirCarried *)data = (CirCarried){.values = {.heap = context->heap}};
    return true;
}

static void destroy(CirContext *context, void *data)
{
    (void)context;
    CirCarried *carried = data;
    cir_buffer_free(&carried->values);
}

static bool save(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)context;
    (void)error;
    const CirCarried *carried = data;
    cir_state_write(writer, &carried->earliest_tick, sizeof carried->earliest_tick);
    cir_state_write(writer, &(uint64_t){carried->values.size}, sizeof(uint64_t));
    cir_state_write(writer, carried->values.bytes, carried->values.size);
    return true;
}

static bool read_parts(CirStateReader *reader, uint64_t *earliest_tick, CirStateReader *values,
                       CirError *error)
{
    uint64_t size = 0;
    return cir_state_read(reader, earliest_tick, sizeof *earliest_tick, error) &&
           cir_state_read(reader, &size, sizeof size, error) &&
           cir_state_read_part(reader, size, values, error);
}

static bool restore(CirContext *context, void *data, CirStateReader *reader, CirError *error)
{
    (void)context;
    CirCarried *carried = data;
    CirStateReader values;
    return read_parts(reader, &carried->earliest_tick, &values, error) &&
           set_values(carried, values, error);
}

static bool list_values(CirStateReader values, CirStateLister *lister, CirError *error)
{
    CirArena arena = {.heap = lister->entries.heap};
    CirBuffer json = {.heap = lister->entries.heap};
    const CirNode *tree = cir_tree_bytes_read(&arena, values, error);
    if (tree != NULL) {
        cir_json_write_node(&json, tree);
        cir_state_list(lister, "rewind.carried", "%s", cir_buffer_text(&json));
    }

    const bool listed = tree != NULL && (!json.failed || cir_fail_memory(error));
    cir_buffer_free(&json);
    cir_arena_free(&arena);
    return listed;
}

static bool list(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    uint64_t earliest_tick = 0;
    CirStateReader values;
    if (!read_parts(reader, &earliest_tick, &values, error)) {
        return false;
    }

    cir_state_list(lister, "rewind.earliest_tick", "%" PRIu64, earliest_tick);
    return values.size == 0 || list_values(values, lister, error);
}

const CirSystem cir_carried_system = {
    .name = "rewind",
    .size = sizeof(CirCarried),
    .create = create,
    .destroy = destroy,
    .save = save,
    .restore = restore,
    .list = list,
};
