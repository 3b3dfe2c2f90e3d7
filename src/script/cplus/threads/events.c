#include "script/cplus/threads/state.h"

#include "base/name.h"
#include "script/cplus/game/engine_events.h"

#include <stdio.h>
#include <string.h>

enum {
    INSTANCES_FOR_A_STEP = 16 // Of the budget, for looking through them.
};

typedef struct Delivery {
    CirCplusRuntime *runtime;
    CirName event;
    CirCplusArguments given;
    CirError *error;

    // Neighbours mostly share a script, so the last one's handler is remembered.
    const CirCplusVersion *version;
    const CirCplusFunction *handler;
    uint32_t widened;
} Delivery;

static bool is_engine_event(CirName event)
{
    const char *group = CIR_CPLUS_ENGINE_GROUP;
    return strncmp(cir_name_text(event), group, strlen(group)) == 0;
}

static bool fit_argument(Delivery *delivery, uint32_t index)
{
    const CirCplusLocal *parameter = &CIR_ITEMS(delivery->handler->locals)[index];
    CirCplusType given = delivery->given.types[index];
    if (given.kind == CIR_CPLUS_INT && parameter->type.kind == CIR_CPLUS_FLOAT) {
        given.kind = CIR_CPLUS_FLOAT;
        delivery->widened |= 1U << index;
    }
    if (given.kind == CIR_CPLUS_HANDLE && given.class_name == 0) {
        given.class_name = parameter->type.class_name;
    }

    return cir_cplus_type_equals(given, parameter->type) ||
           cir_fail(delivery->error, CIR_ERROR_TYPE, CIR_NOWHERE,
                    "\"%s\" in %s takes `%s %s` as argument %u, but is given a value of type %s",
                    cir_name_text(delivery->event), cir_name_text(delivery->version->script),
                    cir_cplus_type_text(parameter->type).text, cir_name_text(parameter->name),
                    index + 1, cir_cplus_type_text(delivery->given.types[index]).text);
}

static bool find_handler(Delivery *delivery, const CirCplusVersion *version)
{
    const CirCplusFunction *handler = cir_cplus_version_function(version, delivery->event);
    delivery->version = version;
    delivery->handler = handler != NULL && handler->is_event ? handler : NULL;
    delivery->widened = 0;
    if (delivery->handler == NULL) {
        return true;
    }

    const uint32_t count = handler->parameter_count;
    if (count > delivery->given.count ||
        (count < delivery->given.count && !is_engine_event(delivery->event))) {
        return cir_fail(delivery->error, CIR_ERROR_TYPE, CIR_NOWHERE,
                        "\"%s\" in %s takes %u argument%s, but is given %u",
                        cir_name_text(delivery->event), cir_name_text(version->script), count,
                        count == 1 ? "" : "s", delivery->given.count);
    }

    for (uint32_t i = 0; i < count; i++) {
        if (!fit_argument(delivery, i)) {
            return false;
        }
    }
    return true;
}

static bool deliver(Delivery *delivery, CirCplusInstance *instance)
{
    const CirCplusVersion *version = instance->home.version;
    if (version != delivery->version && !find_handler(delivery, version)) {
        return false;
    }

    const CirCplusCall call = {
        .home = &instance->home,
        .function = delivery->handler,
        .arguments = delivery->given.slots,
        .widened = delivery->widened,
    };
    return call.function == NULL || cir_cplus_call(delivery->runtime, &call, delivery->error);
}

// How many instances are worth looking through: those added meanwhile are left out.
static uint32_t count_listeners(const CirCplusRuntime *runtime, CirName event)
{
    for (uint32_t i = 0; i < runtime->scripts.count; i++) {
        const CirCplusVersion *version = runtime->scripts.items[i]->latest;
        if (version->use_count > 0 && cir_cplus_version_function(version, event) != NULL) {
            return runtime->instances.count;
        }
    }
    return 0;
}

// NULL if it is to hear nothing more.
static CirCplusInstance *listener_at(const CirCplusRuntime *runtime, uint32_t index)
{
    CirCplusInstance *instance = runtime->instances.items[index];
    return instance->is_removed || cir_cplus_entity_is_gone(runtime, instance) ? NULL : instance;
}

const CirCplusFunction *cir_cplus_first_handler(const CirCplusRuntime *runtime, CirName event)
{
    const uint32_t count = count_listeners(runtime, event);
    for (uint32_t i = 0; i < count; i++) {
        const CirCplusInstance *instance = listener_at(runtime, i);
        const CirCplusFunction *handler =
            instance == NULL ? NULL : cir_cplus_version_function(instance->home.version, event);
        if (handler != NULL && handler->is_event) {
            return handler;
        }
    }
    return NULL;
}

bool cir_cplus_send(CirCplusRuntime *runtime, CirEntity target, CirName event,
                    CirCplusArguments given, CirError *error)
{
    Delivery delivery = {.runtime = runtime, .event = event, .given = given, .error = error};
    if (!cir_entity_is_null(target)) {
        CirCplusInstance *instance = cir_cplus_instance_of(runtime, target);
        return instance == NULL || deliver(&delivery, instance);
    }

    if (runtime->machine.run != NULL) {
        runtime->machine.budget -= runtime->instance_by_entity.count / INSTANCES_FOR_A_STEP;
    }

    const uint32_t count = count_listeners(runtime, event);
    for (uint32_t i = 0; i < count; i++) {
        CirCplusInstance *instance = listener_at(runtime, i);
        if (instance != NULL && !deliver(&delivery, instance)) {
            return false;
        }
    }
    return true;
}

bool cir_cplus_send_update(CirCplusRuntime *runtime, CirName event, CirError *error)
{
    CirCplusSlot seconds = {0};
    const CirCplusArguments given = {&(CirCplusType){.kind = CIR_CPLUS_FLOAT}, &seconds, 1};
    Delivery delivery = {.runtime = runtime, .event = event, .given = given, .error = error};

    const uint32_t count = count_listeners(runtime, event);
    for (uint32_t i = 0; i < count; i++) {
        CirCplusInstance *instance = listener_at(runtime, i);
        seconds.number = instance == NULL ? 0 : cir_cplus_tick_seconds(runtime, instance);
        if (seconds.number > 0 && !deliver(&delivery, instance)) {
            return false;
        }
    }
    return true;
}

void cir_cplus_announce_losses(CirCplusRuntime *runtime)
{
    for (uint32_t i = 0; i < runtime->losses.count; i++) {
        const CirCplusLoss loss = runtime->losses.items[i];
        CirCplusSlot function[CIR_CPLUS_STRING_SLOTS] = {0};
        snprintf((char *)function, sizeof function, "%s", cir_name_text(loss.function));

        CirError error;
        Delivery delivery = {
            .runtime = runtime,
            .event = cir_name(CIR_CPLUS_ENGINE_GROUP "thread_lost"),
            .given = {&(CirCplusType){.kind = CIR_CPLUS_STRING}, function, 1},
            .error = &error,
        };
        CirCplusInstance *instance = cir_cplus_instance_of(runtime, loss.entity);
        if (instance != NULL && !cir_cplus_entity_is_gone(runtime, instance) &&
            !deliver(&delivery, instance)) {
            cir_cplus_report_fault(runtime, &error);
        }
    }
    runtime->losses.count = 0;
}
