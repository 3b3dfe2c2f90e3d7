// A tick of the triggers: each actor is tried against the volumes near its way.
#include "base/sort.h"
#include "cirrate/events.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"
#include "play/trigger/triggers.h"
#include "world/state.h"

#include <cglm/struct.h>

typedef struct Search {
    CirTriggers *triggers;
    const CirActor *actor;
} Search;

static void keep_pair(CirTriggers *triggers, CirTriggerPair pair)
{
    CirTriggerPair *kept = CIR_ARRAY_PUSH(triggers->context->heap, triggers->next_pairs);
    if (kept == NULL) {
        cir_call_fail_memory(triggers->context);
        return;
    }
    *kept = pair;
}

static void add_crossing(CirTriggers *triggers, CirCrossing crossing)
{
    CirCrossing *added = CIR_ARRAY_PUSH(triggers->context->heap, triggers->crossings);
    if (added == NULL) {
        cir_call_fail_memory(triggers->context);
        return;
    }
    *added = crossing;
}

static void cross(const Search *search, CirTriggerPair pair, CirCrossingKind kind, float time)
{
    const CirWay *way = &search->actor->way;
    const CirVec3 point = glms_vec3_lerp(cir_way_start(way), cir_way_end(way), time);
    add_crossing(search->triggers, (CirCrossing){pair, kind, time, point});
}

static void try_volume(void *user, void *item)
{
    const Search *search = user;
    CirTriggers *triggers = search->triggers;
    const CirTriggerVolume *volume = &triggers->volumes.items[(uintptr_t)item];
    if (volume->is_paused || !cir_trigger_accepts(triggers->context, volume, search->actor)) {
        return;
    }

    const CirTriggerPair pair = {volume->entity, search->actor->entity};
    const uint32_t place = cir_triggers_find_pair(triggers, pair);
    const bool was_inside = cir_triggers_has_pair_at(triggers, place, pair);
    if (was_inside) {
        triggers->is_pair_settled.items[place] = true;
    }

    const CirPassage passage = cir_passage_find(volume, search->actor, was_inside);
    if (passage.enters) {
        cross(search, pair, CIR_CROSSING_ENTER, passage.enter_time);
    }
    if (passage.leaves) {
        const CirCrossingKind kind = was_inside ? CIR_CROSSING_LEAVE : CIR_CROSSING_LEAVE_AGAIN;
        cross(search, pair, kind, passage.leave_time);
    } else if (was_inside || passage.enters) {
        keep_pair(triggers, pair);
    }
}

static void try_actor(CirTriggers *triggers, const CirActor *actor)
{
    cir_tree_visit(&triggers->tree, cir_way_sweep_bounds(&actor->way, actor->bounds), try_volume,
                   &(Search){triggers, actor});
}

// Nothing comes into a trigger whose world is paused, and only what is gone leaves it.
static bool is_frozen(CirContext *context, CirTriggerPair pair)
{
    return cir_entity_exists(context, pair.actor) && cir_entity_exists(context, pair.trigger) &&
           cir_component_get(context, &cir_trigger_component, pair.trigger) != NULL &&
           cir_time_delta_for(context, pair.trigger) == 0;
}

// A pair that no search came upon is far apart by now, filtered out, or has lost one of its two.
static void settle_remaining_pairs(CirTriggers *triggers)
{
    CirContext *context = triggers->context;
    for (uint32_t i = 0; i < triggers->pairs.count; i++) {
        const CirTriggerPair pair = triggers->pairs.items[i];
        if (triggers->is_pair_settled.items[i]) {
            continue;
        }
        if (is_frozen(context, pair)) {
            keep_pair(triggers, pair);
            continue;
        }

        const CirEntity seen = cir_entity_exists(context, pair.actor) ? pair.actor : pair.trigger;
        if (cir_entity_exists(context, seen)) {
            const CirVec3 point = cir_entity_position(context, seen);
            add_crossing(triggers, (CirCrossing){pair, CIR_CROSSING_LEAVE, 0, point});
        }
    }
}

static int compare_crossings(const void *left, const void *right)
{
    const CirCrossing *first = left;
    const CirCrossing *second = right;
    if (first->time != second->time) {
        return first->time < second->time ? -1 : 1;
    }
    if (first->kind != second->kind) {
        return first->kind < second->kind ? -1 : 1;
    }
    return cir_trigger_pair_compare(&first->pair, &second->pair);
}

static void raise_events(CirTriggers *triggers)
{
    cir_sort(triggers->crossings.items, triggers->crossings.count, sizeof(CirCrossing),
             compare_crossings);

    for (uint32_t i = 0; i < triggers->crossings.count; i++) {
        const CirCrossing *crossing = &triggers->crossings.items[i];
        const bool enters = crossing->kind == CIR_CROSSING_ENTER;
        CirEntityEvent event = {cir_name(enters ? "enter" : "leave"), crossing->pair.trigger,
                                crossing->pair.actor, crossing->point, .amount = crossing->time};
        cir_event_raise(triggers->context, &event);

        event.name = cir_name(enters ? "enter_trigger" : "leave_trigger");
        event.entity = crossing->pair.actor;
        event.other = crossing->pair.trigger;
        cir_event_raise(triggers->context, &event);
    }
    triggers->crossings.count = 0;
}

static void tick(CirContext *context, void *data, float seconds)
{
    (void)seconds;
    CirTriggers *triggers = data;
    triggers->is_pair_settled.count = 0;
    if (!CIR_ARRAY_RESIZE(context->heap, triggers->is_pair_settled, triggers->pairs.count)) {
        cir_call_fail_memory(context);
        return;
    }

    cir_triggers_update_volumes(triggers);
    if (triggers->volumes.count > 0) {
        cir_triggers_visit_actors(triggers, try_actor);
    }
    settle_remaining_pairs(triggers);
    cir_triggers_swap_marks(triggers);

    const CirTriggerPairs spare = triggers->pairs;
    triggers->pairs = triggers->next_pairs;
    triggers->next_pairs = spare;
    triggers->next_pairs.count = 0;
    cir_sort(triggers->pairs.items, triggers->pairs.count, sizeof(CirTriggerPair),
             cir_trigger_pair_compare);

    raise_events(triggers);
}

static void start_tick(CirContext *context, void *data, float seconds)
{
    (void)data;
    (void)seconds;
    const CirComponentArray all = cir_component_array(context, &cir_trigger_component);
    if (all.count == 0) {
        return;
    }

    CirTriggers *triggers = cir_system_data(context, &cir_trigger_system);
    for (uint32_t i = 0; i < all.count; i++) {
        cir_triggers_mark_start(triggers, all.entities[i]);
    }
    cir_triggers_mark_actors(triggers);
}

static bool create(CirContext *context, void *data, CirError *error)
{
    (void)error;
    CirTriggers *triggers = data;
    triggers->context = context;
    context->world->moves.on_jump = cir_triggers_on_jump;
    context->world->moves.listener = triggers;
    return true;
}

static void destroy(CirContext *context, void *data)
{
    CirTriggers *triggers = data;
    CirHeap *heap = context->heap;
    context->world->moves.on_jump = NULL;

    CIR_ARRAY_FREE(heap, triggers->marks);
    CIR_ARRAY_FREE(heap, triggers->pairs);
    CIR_ARRAY_FREE(heap, triggers->mark_of_entity);
    CIR_ARRAY_FREE(heap, triggers->volumes);
    CIR_ARRAY_FREE(heap, triggers->tree.nodes);
    CIR_ARRAY_FREE(heap, triggers->next_marks);
    CIR_ARRAY_FREE(heap, triggers->next_pairs);
    CIR_ARRAY_FREE(heap, triggers->is_pair_settled);
    CIR_ARRAY_FREE(heap, triggers->crossings);
    CIR_ARRAY_FREE(heap, triggers->parts);
}

const CirSystem cir_trigger_start_system = {.name = "trigger_start", .tick = start_tick};

const CirSystem cir_trigger_system = {
    .name = "triggers",
    .size = sizeof(CirTriggers),
    .create = create,
    .destroy = destroy,
    .tick = tick,
    .save = cir_triggers_save,
    .restore = cir_triggers_restore,
    .list = cir_triggers_list,
};
