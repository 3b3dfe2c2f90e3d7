// The props system: its tick, and its state in snapshots and saves.
#include "base/name.h"
#include "cirrate/events.h"
#include "play/props/props.h"
#include "world/save/difference.h"
#include "world/state.h"
#include "world/state_array.h"
#include "world/state_stream.h"

#include <inttypes.h>

static bool create(CirContext *context, void *data, CirError *error)
{
    (void)error;
    CirProps *props = data;
    props->properties.heap = context->heap;
    return true;
}

static void free_props(CirHeap *heap, CirProps *props)
{
    for (uint32_t i = 0; i < props->pools.count; i++) {
        CIR_ARRAY_FREE(heap, props->pools.items[i].dormant.cells);
    }
    CIR_ARRAY_FREE(heap, props->pools);
    CIR_ARRAY_FREE(heap, props->live);
    CIR_ARRAY_FREE(heap, props->slots);
    CIR_ARRAY_FREE(heap, props->points);
    CIR_ARRAY_FREE(heap, props->ranking.kept);
    cir_property_lists_free(&props->properties);
}

static void destroy(CirContext *context, void *data)
{
    free_props(context->heap, data);
}

static void tick(CirContext *context, void *data, float seconds)
{
    (void)seconds;
    CirProps *props = data;
    cir_props_check_instances(context, props);
    cir_props_follow(context, props);

    for (uint32_t i = 0; i < props->pools.count; i++) {
        cir_props_share(context, props, &props->pools.items[i]);
    }
}

// Scripts have had the event by now, so what their handlers did to the properties is kept.
static void receive(CirContext *context, void *data, const CirEntityEvent *event)
{
    const CirProps *props = data;
    if (props->live.count > 0 && event->name == cir_name_hash(CIR_PROP_DORMANT)) {
        cir_props_put_to_sleep(context, data, event->entity);
    }
}

static bool save(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)context;
    (void)error;
    const CirProps *props = data;
    cir_state_write(writer, &props->live.count, sizeof props->live.count);
    cir_state_write(writer, props->live.items, props->live.count * sizeof(CirLiveProp));
    cir_property_lists_save(&props->properties, writer);
    return true;
}

static bool read_state(CirHeap *heap, CirProps *props, CirStateReader *reader, CirError *error)
{
    uint32_t count = 0;
    return cir_state_read(reader, &count, sizeof count, error) &&
           CIR_STATE_READ_ARRAY(reader, heap, props->live, count, error) &&
           cir_property_lists_restore(&props->properties, reader, error);
}

static bool note_instances(CirContext *context, CirProps *props, CirError *error)
{
    if (props->live.count > 0 && !cir_props_reserve(context, props)) {
        return !cir_call_take_error(context, error);
    }

    for (uint32_t i = 0; i < props->live.count; i++) {
        const CirLiveProp *live = &props->live.items[i];
        if (live->prop.index >= props->slots.count || cir_entity_is_null(live->instance)) {
            return cir_state_fail_mismatch(error);
        }
        props->slots.items[live->prop.index].instance = live->instance;
    }
    return true;
}

static bool restore(CirContext *context, void *data, CirStateReader *reader, CirError *error)
{
    CirProps *props = data;
    props->slots.count = 0;
    props->are_pools_stale = true;

    const bool is_restored =
        read_state(context->heap, props, reader, error) && note_instances(context, props, error);
    if (!is_restored) {
        props->live.count = 0;
    }
    return is_restored;
}

typedef struct Listing {
    CirStateLister *lister;
    uint32_t entity;
} Listing;

static void list_property(void *data, const CirProperty *property)
{
    const Listing *listing = data;
    const CirPath field = cir_path_format("prop.%s", cir_name_text(property->name));
    const CirPath path = cir_state_entity_path(listing->lister, listing->entity, field.text);
    const float *numbers = property->vector.raw;

    switch (property->kind) {
    case CIR_PROPERTY_BOOL:
        cir_state_list(listing->lister, path.text, property->number != 0 ? "true" : "false");
        break;
    case CIR_PROPERTY_NUMBER:
    case CIR_PROPERTY_ENTITY:
        cir_state_list(listing->lister, path.text, "%.17g", property->number);
        break;
    case CIR_PROPERTY_TEXT:
        cir_state_list(listing->lister, path.text, "\"%s\"", cir_name_text(property->text));
        break;
    default:
        cir_state_list(listing->lister, path.text, "[%.9g %.9g %.9g %.9g]", numbers[0], numbers[1],
                       numbers[2], numbers[3]);
    }
}

static void list_props(const CirProps *props, CirStateLister *lister)
{
    for (uint32_t i = 0; i < props->live.count; i++) {
        const CirLiveProp *live = &props->live.items[i];
        cir_state_list(lister, cir_state_entity_path(lister, live->prop.index, "prop.live").text,
                       "true");
    }
    cir_state_list(lister, CIR_INTERNAL "instances_of_props", "%016" PRIx64,
                   cir_hash(props->live.items, props->live.count * sizeof(CirLiveProp)));

    for (uint32_t entity = 1; entity < props->properties.first_of_entity.count; entity++) {
        const CirPropertyVisitor visitor = {list_property, &(Listing){lister, entity}};
        cir_property_lists_visit(&props->properties, entity, &visitor);
    }
}

static bool list(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    CirHeap *heap = lister->entries.heap;
    CirProps props = {.properties = {heap}};
    const bool is_read = read_state(heap, &props, reader, error);
    if (is_read) {
        list_props(&props, lister);
    }
    free_props(heap, &props);
    return is_read;
}

const CirSystem cir_props_system = {
    .name = "props",
    .size = sizeof(CirProps),
    .create = create,
    .destroy = destroy,
    .tick = tick,
    .receive = receive,
    .save = save,
    .restore = restore,
    .list = list,
};
