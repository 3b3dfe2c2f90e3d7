#include "world/events.h"

#include "base/name.h"
#include "cirrate/api_table.h"
#include "world/state.h"

#include <string.h>

enum {
    MOST_ROUNDS = 64,     // Of events that are raised by the handlers of the round before.
    MOST_SEND_DEPTH = 32, // Of events that are sent by the handlers of another.
};

void cir_event_raise(CirContext *context, const CirEntityEvent *event)
{
    CirEvents *events = &context->world->events;
    if (event->name == 0) {
        cir_call_fail(context, CIR_ERROR_VALUE, "the event has no name; make one with cir_name");
        return;
    }
    if (!events->may_raise) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the event \"%s\" is raised outside a tick; raise it from a system's `tick`",
                      cir_name_text(event->name));
        return;
    }

    CirEntityEvent *added = CIR_ARRAY_PUSH(context->heap, events->waiting);
    if (added == NULL) {
        cir_call_fail_memory(context);
        return;
    }
    *added = *event;
}

static bool check_sent(CirContext *context, CirEntity target, const char *name)
{
    if (!cir_call_is_allowed(context, CIR_ACCESS_WRITES, "sending an event") ||
        !cir_call_check_text(context, "name", name) ||
        !(cir_entity_is_null(target) || cir_world_check_entity(context, target))) {
        return false;
    }

    if (strstr(name, "::") == NULL) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"%s\" must name a group and its event, as \"door::open\" does", name);
        return false;
    }
    if (context->world->events.send_depth >= MOST_SEND_DEPTH) {
        cir_call_fail(context, CIR_ERROR_LIMIT,
                      "events keep sending more events; look at what receives \"%s\"", name);
        return false;
    }
    return true;
}

void cir_events_broadcast(CirWorld *world, const CirEntityEvent *event, const CirSystem *except)
{
    // A handler is the game's code, even if a tool has called it.
    CirContext *context = world->context;
    const CirPhase outer_phase = context->phase;
    context->phase = outer_phase == CIR_PHASE_OUTSIDE ? CIR_PHASE_TICK : outer_phase;
    world->events.send_depth++;

    for (uint32_t i = 0; i < world->systems.count && context->call_error.code == CIR_OK; i++) {
        const CirSystemInstance *instance = &world->systems.items[i];
        const bool is_wanted = instance->system->receive != NULL && instance->system != except;
        if (is_wanted && (cir_entity_is_null(event->entity) ||
                          cir_entities_contain(&world->entities, event->entity))) {
            instance->system->receive(context, instance->data, event);
        }
    }

    world->events.send_depth--;
    context->phase = outer_phase;
}

void cir_event_send(CirContext *context, CirEntity target, const char *name,
                    const CirAny *arguments, uint32_t count)
{
    if (!check_sent(context, target, name)) {
        return;
    }

    CirError error;
    CirEntityEvent event = {
        .entity = target, .is_sent = true, .argument_count = count, .arguments = arguments};
    if (!cir_name_intern_made(name, &event.name, &error)) {
        cir_call_fail_with(context, &error);
        return;
    }

    // A failure that the caller has left behind is not this event's.
    const bool had_failed = cir_call_take_error(context, &error);
    cir_events_broadcast(context->world, &event, NULL);
    if (had_failed) {
        context->call_error = error;
    }
}

void cir_events_destroy_entity(CirWorld *world, CirEntity entity)
{
    if (!world->events.is_delivering) {
        cir_world_remove_entity(world, entity.index);
        return;
    }

    CirEntity *doomed = CIR_ARRAY_PUSH(world->context->heap, world->events.doomed);
    if (doomed == NULL) {
        cir_call_fail_memory(world->context);
        return;
    }
    *doomed = entity;
}

// Takes a copy, since a handler that raises another may move the queue.
static void deliver(CirWorld *world, CirEntityEvent event)
{
    for (uint32_t i = 0; i < world->systems.count; i++) {
        const CirSystemInstance *instance = &world->systems.items[i];
        if (instance->system->receive != NULL &&
            cir_entities_contain(&world->entities, event.entity)) {
            instance->system->receive(world->context, instance->data, &event);
            cir_call_report_errors(world->context, &world->reported);
        }
    }
}

static void destroy_doomed(CirWorld *world)
{
    CirEvents *events = &world->events;
    for (uint32_t i = 0; i < events->doomed.count; i++) {
        if (cir_entities_contain(&world->entities, events->doomed.items[i])) {
            cir_world_remove_entity(world, events->doomed.items[i].index);
        }
    }
    events->doomed.count = 0;
}

void cir_events_deliver(CirWorld *world)
{
    CirEvents *events = &world->events;
    events->is_delivering = true;

    uint32_t next = 0;
    for (uint32_t round = 0; round < MOST_ROUNDS && next < events->waiting.count; round++) {
        for (const uint32_t end = events->waiting.count; next < end; next++) {
            deliver(world, events->waiting.items[next]);
        }
    }
    if (next < events->waiting.count) {
        cir_call_fail(world->context, CIR_ERROR_LIMIT,
                      "events keep raising more events; look at what receives \"%s\"",
                      cir_name_text(events->waiting.items[next].name));
    }

    events->waiting.count = 0;
    events->is_delivering = false;
    destroy_doomed(world);
}
