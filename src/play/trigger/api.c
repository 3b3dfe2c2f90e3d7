#include "cirrate/api_table.h"
#include "play/trigger/triggers.h"
#include "world/api/component.h"
#include "world/state.h"

static const CirTrigger *trigger_or_fail(CirContext *context, CirEntity entity)
{
    return cir_component_require(context, &cir_trigger_component, entity);
}

// A pair outlasts an entity that is destroyed, until its leave has been raised.
static void list_if_alive(CirContext *context, CirEntity entity)
{
    if (cir_entity_exists(context, entity)) {
        cir_world_list_entity(context, entity.index);
    }
}

static CirSpan listed(const CirWorld *world)
{
    return (CirSpan){.pointer = world->listed.items, .count = world->listed.count};
}

static CirSpan trigger_actors(CirContext *context, CirEntity trigger)
{
    if (trigger_or_fail(context, trigger) == NULL) {
        return (CirSpan){0};
    }

    const CirTriggers *triggers = cir_system_data(context, &cir_trigger_system);
    const CirTriggerPair *pairs = triggers->pairs.items;
    context->world->listed.count = 0;

    uint32_t place = cir_triggers_find_pair(triggers, (CirTriggerPair){.trigger = trigger});
    while (place < triggers->pairs.count && cir_entity_equals(pairs[place].trigger, trigger)) {
        list_if_alive(context, pairs[place++].actor);
    }
    return listed(context->world);
}

static bool trigger_contains(CirContext *context, CirEntity trigger, CirEntity actor)
{
    if (trigger_or_fail(context, trigger) == NULL || !cir_world_check_entity(context, actor)) {
        return false;
    }

    const CirTriggers *triggers = cir_system_data(context, &cir_trigger_system);
    const CirTriggerPair pair = {trigger, actor};
    return cir_triggers_has_pair_at(triggers, cir_triggers_find_pair(triggers, pair), pair);
}

static CirSpan trigger_around(CirContext *context, CirEntity actor)
{
    if (!cir_world_check_entity(context, actor)) {
        return (CirSpan){0};
    }

    const CirTriggers *triggers = cir_system_data(context, &cir_trigger_system);
    context->world->listed.count = 0;
    for (uint32_t i = 0; i < triggers->pairs.count; i++) {
        if (cir_entity_equals(triggers->pairs.items[i].actor, actor)) {
            list_if_alive(context, triggers->pairs.items[i].trigger);
        }
    }
    return listed(context->world);
}

static bool trigger_covers(CirContext *context, CirEntity trigger, CirVec3 point)
{
    const CirTrigger *settings = trigger_or_fail(context, trigger);
    CirFigure figure;
    return settings != NULL &&
           cir_volume_figure(context, trigger, &CIR_VOLUME_FORM(settings), &figure) &&
           cir_volume_is_near_point(&figure, point, 0);
}

CIR_API_DEFINE(cir_trigger_api, CIR_TRIGGER_API);
