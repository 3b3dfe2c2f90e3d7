#include "anim/machine/system.h"
#include "anim/names.h"
#include "base/context.h"
#include "base/name.h"
#include "cirrate/animation.h"
#include "cirrate/api_table.h"
#include "cirrate/machine.h"

// Gives its index, or CIR_MODEL_NONE after failing the call.
static uint32_t require_name(CirContext *context, const char *kind, const char *typed,
                             CirNames names)
{
    const uint32_t index = cir_names_find(names, cir_name_hash(typed));
    if (index != CIR_MODEL_NONE) {
        return index;
    }

    CirSuggestion suggestion = {.typed = typed};
    cir_names_offer(names, &suggestion);
    cir_call_fail(context, CIR_ERROR_UNKNOWN, "the state machine has no %s \"%s\"%s", kind, typed,
                  cir_suggestion_hint(&suggestion));
    return CIR_MODEL_NONE;
}

static const CirMachine *require_machine(CirContext *context, CirEntity entity)
{
    const CirAnimationSet *set = cir_animator_require_set(context, entity);
    if (set != NULL && set->machine.layers.count == 0) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the entity has no state machine: its animator needs a file with `layers`");
        return NULL;
    }
    return set == NULL ? NULL : &set->machine;
}

// For an entity that has a machine. The role is all NULL if the call has failed.
static CirRole require_role(CirContext *context, CirEntity entity)
{
    const CirPuppet *puppet = cir_puppet_require(context, entity);
    if (puppet == NULL) {
        return (CirRole){0};
    }

    uint32_t performer = 0;
    CirMachines *machines = cir_system_data(context, &cir_machine_system);
    const CirTroupe *troupe = cir_machines_cast(context, machines, puppet, &performer);
    return troupe == NULL ? (CirRole){0} : cir_troupe_role(troupe, performer);
}

// Reading changes no state, so it goes by the troupe's own names, which may be from before an edit.
static const CirTroupe *find_troupe(CirContext *context, CirEntity entity, uint32_t *performer)
{
    const CirMachines *machines = cir_system_data(context, &cir_machine_system);
    const CirTroupe *troupe = cir_machines_find(machines, entity, performer);
    const CirAnimator *animator = cir_component_get(context, &cir_animator_component, entity);
    return troupe != NULL && troupe->file == animator->file ? troupe : NULL;
}

// NULL after failing the call.
static CirMachineValue *require_value(CirContext *context, CirEntity entity, const char *name,
                                      float *smoothing)
{
    const CirMachine *machine = require_machine(context, entity);
    const uint32_t index =
        machine == NULL ? CIR_MODEL_NONE
                        : require_name(context, "variable", name, CIR_NAMES_OF(machine->variables));
    if (index == CIR_MODEL_NONE) {
        return NULL;
    }

    const CirMachineVariable *variable = &CIR_ITEMS(machine->variables)[index];
    if (variable->from.count > 0) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the variable \"%s\" cannot be set, since it follows its `from`", name);
        return NULL;
    }

    *smoothing = variable->smoothing;
    const CirRole role = require_role(context, entity);
    return role.values == NULL ? NULL : &role.values[index];
}

static bool require_seconds(CirContext *context, const char *parameter, float seconds)
{
    if (seconds < 0) {
        cir_call_fail(context, CIR_ERROR_VALUE, "`%s` must be 0 or more, not %g", parameter,
                      (double)seconds);
    }
    return seconds >= 0;
}

static void machine_set(CirContext *context, CirEntity entity, const char *variable, float value)
{
    float smoothing = 0;
    CirMachineValue *kept = require_value(context, entity, variable, &smoothing);
    if (kept != NULL) {
        const float target = cir_formula_limit(value);
        *kept = (CirMachineValue){.value = smoothing > 0 ? kept->value : target, .target = target};
    }
}

static void machine_set_flag(CirContext *context, CirEntity entity, const char *variable,
                             bool value)
{
    machine_set(context, entity, variable, (float)value);
}

static void machine_ease(CirContext *context, CirEntity entity, const char *variable, float value,
                         float seconds)
{
    float smoothing = 0;
    CirMachineValue *kept = require_value(context, entity, variable, &smoothing);
    if (kept == NULL || !require_seconds(context, "seconds", seconds)) {
        return;
    }

    const float target = cir_formula_limit(value);
    const bool is_on_its_way = kept->target == target && kept->seconds_left > 0;
    kept->seconds_left = is_on_its_way ? CIR_MIN(kept->seconds_left, seconds) : seconds;
    kept->target = target;
    kept->value = seconds == 0 ? target : kept->value;
}

static float machine_get(CirContext *context, CirEntity entity, const char *variable)
{
    const CirMachine *machine = require_machine(context, entity);
    const uint32_t index = machine == NULL ? CIR_MODEL_NONE
                                           : require_name(context, "variable", variable,
                                                          CIR_NAMES_OF(machine->variables));
    if (index == CIR_MODEL_NONE) {
        return 0;
    }

    const CirMachineVariable *declared = &CIR_ITEMS(machine->variables)[index];
    uint32_t performer = 0;
    const CirTroupe *troupe = find_troupe(context, entity, &performer);
    const uint32_t kept = troupe == NULL
                              ? CIR_MODEL_NONE
                              : cir_kept_names_find(&troupe->names.variables, declared->name);
    return kept == CIR_MODEL_NONE ? declared->start
                                  : cir_troupe_role(troupe, performer).values[kept].value;
}

static void machine_send(CirContext *context, CirEntity entity, const char *event)
{
    const CirMachine *machine = require_machine(context, entity);
    const uint32_t index = machine == NULL ? CIR_MODEL_NONE
                                           : require_name(context, "transition on", event,
                                                          CIR_NAMES_OF(machine->events));
    if (index == CIR_MODEL_NONE) {
        return;
    }

    const CirRole role = require_role(context, entity);
    if (role.performer != NULL) {
        role.performer->events |= (uint64_t)1 << index;
    }
}

// NULL after failing the call.
static const CirMachineLayer *require_layer(CirContext *context, CirEntity entity, const char *name,
                                            uint32_t *index)
{
    const CirMachine *machine = require_machine(context, entity);
    if (machine == NULL) {
        return NULL;
    }

    *index =
        name[0] == '\0' ? 0 : require_name(context, "layer", name, CIR_NAMES_OF(machine->layers));
    return *index == CIR_MODEL_NONE ? NULL : &CIR_ITEMS(machine->layers)[*index];
}

// Gives the name of the layer's state, or 0 after failing the call.
static CirName read_layer(CirContext *context, CirEntity entity, const char *name, float *phase)
{
    uint32_t index = 0;
    const CirMachineLayer *layer = require_layer(context, entity, name, &index);
    if (layer == NULL) {
        return 0;
    }

    uint32_t performer = 0;
    const CirTroupe *troupe = find_troupe(context, entity, &performer);
    const uint32_t kept =
        troupe == NULL ? CIR_MODEL_NONE : cir_kept_names_find(&troupe->names.layers, layer->name);
    if (kept != CIR_MODEL_NONE) {
        const CirVoice *voice = cir_layer_voice(&cir_troupe_role(troupe, performer).layers[kept]);
        *phase = voice->phase;
        const CirName state = troupe->names.states[kept].items[voice->state];
        if (cir_names_find(CIR_NAMES_OF(layer->states), state) != CIR_MODEL_NONE) {
            return state;
        }
    }
    return CIR_ITEMS(layer->states)[layer->start].name;
}

static const char *machine_state(CirContext *context, CirEntity entity, const char *layer)
{
    float phase = 0;
    const CirName state = read_layer(context, entity, layer, &phase);
    return state == 0 ? "" : cir_name_text(state);
}

static float machine_phase(CirContext *context, CirEntity entity, const char *layer)
{
    float phase = 0;
    (void)read_layer(context, entity, layer, &phase);
    return phase;
}

static void machine_go(CirContext *context, CirEntity entity, const char *layer, const char *state,
                       float fade)
{
    uint32_t index = 0;
    const CirMachineLayer *found = require_layer(context, entity, layer, &index);
    const uint32_t to = found == NULL
                            ? CIR_MODEL_NONE
                            : require_name(context, "state", state, CIR_NAMES_OF(found->states));
    if (to == CIR_MODEL_NONE || !require_seconds(context, "fade", fade)) {
        return;
    }

    const CirRole role = require_role(context, entity);
    if (role.layers != NULL) {
        cir_layer_enter(&role.layers[index], found, to, fade, false);
    }
}

CIR_API_DEFINE(cir_machine_api, CIR_MACHINE_API);
