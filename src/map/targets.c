// A name that has been fired waits as an entity below its map. So it is saved with the rest, keeps
// its world's time, and goes when the map does.
#include "base/name.h"
#include "cirrate/api_table.h"
#include "cirrate/events.h"
#include "cirrate/worlds.h"
#include "map/gameplay.h"
#include "map/spaces.h"
#include "world/state.h"

enum {
    // Two relays that both fire the two of them double their signals in every tick.
    MOST_SIGNALS = 4096
};

typedef struct Signal {
    CirName name;
    CirEntity activator;
    float seconds;
    bool kills;
    uint8_t reserved[3];
} Signal;

static const CirField targets_fields[] = {
    {CIR_FIELD(CirTargets, target, &cir_type_name), .doc = "The name of those that it activates."},
    {CIR_FIELD(CirTargets, target2, &cir_type_name), .doc = "Another."},
    {CIR_FIELD(CirTargets, target3, &cir_type_name), .doc = "Another."},
    {CIR_FIELD(CirTargets, target4, &cir_type_name), .doc = "Another."},
    {CIR_FIELD(CirTargets, killtarget, &cir_type_name),
     .doc = "The name of those that it destroys."},
    {CIR_FIELD(CirTargets, delay, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "The seconds before either happens."},
};

static const CirType targets_type = {
    CIR_STRUCT("targets", CirTargets, targets_fields),
    .doc = "Names the entities that `target.fire` sets off.",
    .shorthand = "target",
};

static const CirField signal_fields[] = {
    {CIR_FIELD(Signal, name, &cir_type_name), .doc = "Of the entities that it is for."},
    {CIR_FIELD(Signal, activator, &cir_type_entity), .doc = "Who set it off."},
    {CIR_FIELD(Signal, seconds, &cir_type_float), .doc = "How long it has still to wait."},
    {CIR_FIELD(Signal, kills, &cir_type_bool), .doc = "It destroys them instead."},
};

static const CirType signal_type = {
    CIR_STRUCT("signal", Signal, signal_fields),
    .doc = "Activates the entities of a name after a time, and then destroys its own. "
           "`target.fire` makes these.",
};

const CirComponentType cir_targets_component = {.type = &targets_type};
const CirComponentType cir_signal_component = {.type = &signal_type, .keeps_order = true};

static CirEntity map_of(CirContext *context, CirEntity entity)
{
    while (!cir_entity_is_null(entity) &&
           cir_component_get(context, &cir_map_component, entity) == NULL) {
        entity = cir_entity_parent(context, entity);
    }
    return entity;
}

static CirWorldId world_of(CirContext *context, CirEntity from)
{
    return cir_entity_is_null(from) ? cir_world_current(context) : cir_entity_world(context, from);
}

// Fills the world's `listed`.
static void list_reached(CirContext *context, CirName name, CirEntity from)
{
    const CirEntities *entities = &context->world->entities;
    const CirWorldId world = world_of(context, from);
    const CirEntity own_map = map_of(context, from);

    context->world->listed.count = 0;
    uint32_t index = name == 0 ? 0 : cir_entities_find(entities, name);
    for (; index != 0; index = entities->slots.items[index].next_namesake) {
        const CirEntity entity = cir_entities_handle(entities, index);
        const CirEntity map = map_of(context, entity);
        const bool is_in_scope = cir_entity_is_null(own_map) || cir_entity_is_null(map) ||
                                 cir_entity_equals(map, own_map);
        if (is_in_scope && cir_entity_equals(cir_entity_world(context, entity), world)) {
            cir_world_list_entity(context, index);
        }
    }
}

static void send(CirContext *context, CirEntity from, Signal signal)
{
    if (signal.name == 0 ||
        cir_component_array(context, &cir_signal_component).count >= MOST_SIGNALS) {
        return;
    }

    const CirEntity map = map_of(context, from);
    const CirEntity entity = cir_entity_create(context, "", map);
    if (cir_entity_is_null(entity)) {
        return;
    }
    if (cir_entity_is_null(map)) {
        cir_entity_set_world(context, entity, world_of(context, from));
    }
    cir_component_set(context, &cir_signal_component, entity, &signal);
}

// Whoever set it off may be gone by the time that a chain of targets ends.
static CirEntity if_alive(CirContext *context, CirEntity entity)
{
    return cir_entity_exists(context, entity) ? entity : CIR_NO_ENTITY;
}

static void target_fire(CirContext *context, CirEntity entity, CirEntity activator)
{
    const CirTargets *found = cir_world_check_entity(context, entity)
                                  ? cir_component_get(context, &cir_targets_component, entity)
                                  : NULL;
    if (found == NULL) {
        return;
    }

    const CirTargets targets = *found;
    activator = if_alive(context, activator);
    send(context, entity, (Signal){targets.killtarget, activator, targets.delay, .kills = true});

    const CirName names[] = {targets.target, targets.target2, targets.target3, targets.target4};
    for (uint32_t i = 0; i < CIR_COUNT(names); i++) {
        send(context, entity, (Signal){names[i], activator, targets.delay});
    }
}

static bool check_from(CirContext *context, CirEntity from)
{
    return cir_entity_is_null(from) || cir_world_check_entity(context, from);
}

static void target_activate(CirContext *context, const char *name, CirEntity activator,
                            CirEntity from, float delay)
{
    CirError error;
    Signal signal = {.activator = if_alive(context, activator), .seconds = delay};
    if (!cir_name_intern_made(name, &signal.name, &error)) {
        cir_call_fail_with(context, &error);
    } else if (check_from(context, from)) {
        send(context, from, signal);
    }
}

static CirSpan target_find(CirContext *context, const char *name, CirEntity from)
{
    if (!check_from(context, from)) {
        return (CirSpan){0};
    }

    list_reached(context, cir_name_hash(name), from);
    return (CirSpan){.pointer = context->world->listed.items,
                     .count = context->world->listed.count};
}

CIR_API_DEFINE(cir_target_api, CIR_TARGET_API);

static void deliver(CirContext *context, CirEntity own, Signal signal)
{
    list_reached(context, signal.name, own);
    cir_entity_destroy(context, own);

    const CirEntity activator = if_alive(context, signal.activator);
    for (uint32_t i = 0; i < context->world->listed.count; i++) {
        const CirEntity entity = context->world->listed.items[i];
        if (!signal.kills) {
            cir_event_raise(context, &(CirEntityEvent){cir_name("activate"), entity, activator});
        } else if (cir_entity_exists(context, entity)) {
            cir_entity_destroy(context, entity);
        }
    }
}

// To deliver them would only fill the queue again, with as many events as each has namesakes.
static void break_circle(CirContext *context)
{
    CirComponentArray all = cir_component_array(context, &cir_signal_component);
    const CirName name = ((const Signal *)all.items)[all.count - 1].name;
    for (; all.count > 0; all = cir_component_array(context, &cir_signal_component)) {
        cir_entity_destroy(context, all.entities[all.count - 1]);
    }
    cir_call_fail(context, CIR_ERROR_LIMIT,
                  "%d targets were waiting, and have been dropped; look for entities that fire "
                  "\"%s\" in a circle",
                  MOST_SIGNALS, cir_name_text(name));
}

static void deliver_due(CirContext *context, void *data, float seconds)
{
    (void)data;
    (void)seconds;
    CirComponentArray all = cir_component_array(context, &cir_signal_component);
    if (all.count >= MOST_SIGNALS) {
        break_circle(context);
        return;
    }

    for (uint32_t i = 0; i < all.count; i++) {
        ((Signal *)all.items)[i].seconds -= cir_time_delta_for(context, all.entities[i]);
    }

    for (uint32_t i = 0; i < all.count;) {
        // Half a tick of slack, so that rounding never makes a delay one tick longer.
        const Signal signal = ((Signal *)all.items)[i];
        const float tick = cir_time_delta_for(context, all.entities[i]);
        if (tick == 0 || signal.seconds > -tick / 2) {
            i++;
            continue;
        }

        // To destroy a map is to destroy its signals too, which may be earlier in the array.
        deliver(context, all.entities[i], signal);
        all = cir_component_array(context, &cir_signal_component);
        i = signal.kills ? 0 : i;
    }
}

const CirSystem cir_target_system = {.name = "targets", .tick = deliver_due};
