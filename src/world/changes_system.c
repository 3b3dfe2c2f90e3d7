// Saves and restores the changes that no system has taken yet, by the name of their component.
#include "base/name.h"
#include "world/property.h"
#include "world/save/difference.h"
#include "world/state.h"
#include "world/state_stream.h"

#include <inttypes.h>

static void save_queue(const CirChangeQueue *queue, CirStateWriter *writer)
{
    const uint32_t count = queue->changes.count - queue->first_change;
    cir_state_write(writer, &count, sizeof count);

    uint32_t next_property = queue->first_property;
    for (uint32_t i = queue->first_change; i < queue->changes.count; i++) {
        const CirQueuedChange *change = &queue->changes.items[i];
        cir_state_write(writer, change, sizeof *change);

        for (uint32_t j = 0; j < change->property_count; j++) {
            cir_property_save(&queue->properties.items[next_property++], true, writer);
        }
    }
}

static bool save(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)data;
    (void)error;
    for (uint32_t i = 0; i < context->world->stores.count; i++) {
        const CirStore *store = &context->world->stores.items[i];
        if (store->changes.changes.count > 0) {
            cir_state_write_text(writer, store->component->type->name);
            save_queue(&store->changes, writer);
        }
    }

    cir_state_write_text(writer, "");
    return true;
}

// With a NULL queue, the change is only stepped over.
static bool restore_change(CirChangeQueue *queue, CirStateReader *reader, CirError *error)
{
    CirQueuedChange change;
    if (!cir_state_read(reader, &change, sizeof change, error)) {
        return false;
    }
    if (change.kind > CIR_COMPONENT_MOVED) {
        return cir_state_fail_mismatch(error);
    }

    if (queue != NULL) {
        if (!cir_change_queue_reserve(queue, 1)) {
            return cir_fail_memory(error);
        }
        cir_change_queue_add(queue, change.entity, (CirComponentChangeKind)change.kind);
    }

    for (uint32_t i = 0; i < change.property_count; i++) {
        CirProperty property;
        if (!cir_property_restore(&property, true, reader, error)) {
            return false;
        }
        if (queue != NULL && !cir_change_queue_add_property(queue, change.entity, &property)) {
            return cir_fail_memory(error);
        }
    }
    return true;
}

static bool restore_queue(CirWorld *world, const char *component, CirStateReader *reader,
                          CirError *error)
{
    CirStore *store = cir_map_pointer(&world->store_by_name, cir_name_hash(component));
    CirChangeQueue *queue =
        store != NULL && store->component->reports_changes ? &store->changes : NULL;

    uint32_t count = 0;
    bool is_read = cir_state_read(reader, &count, sizeof count, error);
    for (uint32_t i = 0; is_read && i < count; i++) {
        is_read = restore_change(queue, reader, error);
    }
    return is_read;
}

// Removals have no way to fail, so there is always room for them.
static bool reserve_removals(CirWorld *world)
{
    for (uint32_t i = 0; i < world->stores.count; i++) {
        CirStore *store = &world->stores.items[i];
        if (store->component->reports_changes &&
            !cir_change_queue_reserve(&store->changes, store->entities.count)) {
            return false;
        }
    }
    return true;
}

static bool restore(CirContext *context, void *data, CirStateReader *reader, CirError *error)
{
    (void)data;
    CirWorld *world = context->world;
    for (uint32_t i = 0; i < world->stores.count; i++) {
        cir_change_queue_clear(&world->stores.items[i].changes);
    }

    const char *component = NULL;
    while (cir_state_read_text(reader, &component, error)) {
        if (component[0] == '\0') {
            return reserve_removals(world) || cir_fail_memory(error);
        }
        if (!restore_queue(world, component, reader, error)) {
            return false;
        }
    }
    return false;
}

static bool list(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    (void)error;
    cir_state_list(lister, CIR_INTERNAL "changes_waiting_for_systems", "%016" PRIx64,
                   cir_hash(reader->bytes, reader->size));
    return true;
}

const CirSystem cir_changes_system = {
    .name = "changes", .save = save, .restore = restore, .list = list};
