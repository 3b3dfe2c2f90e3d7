// Carries events between C+ and the rest of the game.
#include "base/name.h"
#include "script/cplus/binding/values.h"
#include "script/cplus/game/engine_events.h"
#include "script/cplus/game/foreign.h"
#include "world/choice.h"
#include "world/state.h"

#include <stdio.h>
#include <string.h>

enum {
    COST_OF_PASSING_ON = 64 // Out of the budget, where a call costs 1.
};

static const CirCplusFunction *find_handler(const CirCplusProgram *program, CirName event)
{
    for (uint32_t i = 0; program != NULL && i < program->functions.count; i++) {
        const CirCplusFunction *function = &CIR_ITEMS(program->functions)[i];
        if (function->name == event && function->is_event) {
            return function;
        }
    }
    return NULL;
}

void cir_cplus_raise_on(CirCplusGame *game, CirEntity entity, const char *event,
                        CirCplusArguments given)
{
    CirError error;
    const CirName name = cir_name_hash(event);
    if (find_handler(cir_cplus_program_of(game, entity), name) != NULL &&
        !cir_cplus_send(game->runtime, entity, name, given, &error)) {
        cir_cplus_report(game, &error);
    }
}

static void raise_labelled(CirCplusGame *game, const char *name, const CirEntityEvent *event)
{
    const CirCplusType types[] = {{.kind = CIR_CPLUS_STRING}, {.kind = CIR_CPLUS_FLOAT}};
    CirCplusSlot slots[CIR_CPLUS_STRING_SLOTS + 1] = {0};
    snprintf((char *)slots, CIR_CPLUS_MAX_STRING_BYTES + 1, "%s", cir_name_text(event->label));
    slots[CIR_CPLUS_STRING_SLOTS].number = event->amount;

    cir_cplus_raise_on(game, event->entity, name,
                       (CirCplusArguments){types, slots, CIR_COUNT(types)});
}

static void receive_raised(CirCplusGame *game, const CirEntityEvent *event)
{
    if (cir_cplus_program_of(game, event->entity) == NULL) {
        return;
    }

    char name[256];
    snprintf(name, sizeof name, CIR_CPLUS_ENGINE_GROUP "%s", cir_name_text(event->name));
    if (event->label != 0) {
        raise_labelled(game, name, event);
        return;
    }

    const CirCplusType types[] = {
        {cir_name_hash(cir_type_entity.name), CIR_CPLUS_HANDLE},
        {.kind = CIR_CPLUS_VECTOR},
        {.kind = CIR_CPLUS_VECTOR},
        {.kind = CIR_CPLUS_FLOAT},
    };
    const CirCplusSlot slots[] = {
        {.bits = event->other.index}, {.bits = event->other.generation},
        {.number = event->point.x},   {.number = event->point.y},
        {.number = event->point.z},   {.number = event->normal.x},
        {.number = event->normal.y},  {.number = event->normal.z},
        {.number = event->amount},
    };
    cir_cplus_raise_on(game, event->entity, name,
                       (CirCplusArguments){types, slots, CIR_COUNT(types)});
}

// All the handlers of an event have the same parameters, so any will do.
static const CirCplusFunction *find_signature(CirCplusGame *game, const CirEntityEvent *event)
{
    if (!cir_entity_is_null(event->entity)) {
        return find_handler(cir_cplus_program_of(game, event->entity), event->name);
    }

    return cir_cplus_first_handler(game->runtime, event->name);
}

static bool call_handlers(CirCplusGame *game, const CirEntityEvent *event,
                          const CirCplusFunction *handler, CirError *error)
{
    const char *name = cir_name_text(event->name);
    const uint32_t count = handler->parameter_count;
    const bool may_take_fewer = strncmp(name, CIR_CHOICE_GROUP, strlen(CIR_CHOICE_GROUP)) == 0;
    const bool fits =
        may_take_fewer ? count <= event->argument_count : count == event->argument_count;
    if (!fits || count > CIR_CPLUS_MAX_PARAMETERS) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE, "%s takes %u argument%s, not %u", name,
                        count, count == 1 ? "" : "s", event->argument_count);
    }

    CirCplusType types[CIR_CPLUS_MAX_PARAMETERS];
    CirCplusSlot slots[CIR_CPLUS_MAX_PARAMETERS * CIR_CPLUS_STRING_SLOTS];
    CirCplusSlot *next = slots;
    for (uint32_t i = 0; i < count; i++) {
        const CirCplusLocal *parameter = &CIR_ITEMS(handler->locals)[i];
        char what[256];
        snprintf(what, sizeof what, "the argument \"%s\" of %s", cir_name_text(parameter->name),
                 name);

        types[i] = parameter->type;
        if (!cir_cplus_take_in(game, what, event->arguments[i], event->entity, types[i], next,
                               error)) {
            return false;
        }
        next += cir_cplus_type_slots(types[i]);
    }

    const CirCplusArguments given = {types, slots, count};
    return cir_cplus_send(game->runtime, event->entity, event->name, given, error);
}

static void receive_sent(CirCplusGame *game, const CirEntityEvent *event)
{
    CirError error;
    const CirCplusFunction *handler = find_signature(game, event);
    if (handler != NULL && !call_handlers(game, event, handler, &error)) {
        cir_call_fail(game->context, error.code, "%s", error.message);
    }
}

void cir_cplus_receive(CirContext *context, void *data, const CirEntityEvent *event)
{
    CirCplusGame *game = data;
    cir_cplus_follow_budget(game);
    cir_cplus_settle(game);

    // An `init` may have destroyed the target.
    const bool is_gone =
        !cir_entity_is_null(event->entity) && !cir_entity_exists(context, event->entity);
    if (!game->is_used || is_gone) {
        return;
    }

    if (event->is_sent) {
        receive_sent(game, event);
    } else {
        receive_raised(game, event);
    }
    cir_cplus_settle(game);
}

void cir_cplus_pass_on(CirContext *context, CirEntity target, CirName event,
                       CirCplusArguments given)
{
    CirCplusGame *game = cir_cplus_game_of(context);
    cir_cplus_runtime_machine(game->runtime)->budget -= COST_OF_PASSING_ON;

    CirAny arguments[CIR_CPLUS_MAX_PARAMETERS];
    const uint32_t count = CIR_MIN(given.count, CIR_COUNT(arguments));
    const CirCplusSlot *next = given.slots;
    for (uint32_t i = 0; i < count; i++) {
        // What only C+ can hold goes on as no value.
        CirError error;
        if (!cir_cplus_to_any(cir_cplus_runtime_binding(game->runtime), given.types[i], next,
                              &arguments[i], &error)) {
            arguments[i] = (CirAny){0};
        }
        next += cir_cplus_type_slots(given.types[i]);
    }

    const CirEntityEvent sent = {event, target, .is_sent = true, .argument_count = count,
                                 .arguments = arguments};
    cir_events_broadcast(context->world, &sent, &cir_cplus_system);
    cir_call_report_errors(context, &game->reported);
}
