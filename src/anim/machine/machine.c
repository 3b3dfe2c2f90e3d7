#include "anim/machine/machine.h"

#include "anim/function.h"

#include <math.h>

static const CirField variable_fields[] = {
    {CIR_FIELD(CirMachineVariable, name, &cir_type_name)},
    {CIR_FIELD(CirMachineVariable, from, &cir_formula_type)},
    {CIR_FIELD(CirMachineVariable, start, &cir_type_float)},
    {CIR_FIELD(CirMachineVariable, smoothing, &cir_type_float)},
};
static const CirType variable_type = {CIR_STRUCT("variable", CirMachineVariable, variable_fields)};

static const CirField event_fields[] = {{CIR_FIELD(CirMachineEvent, name, &cir_type_name)}};
static const CirType event_type = {CIR_STRUCT("event", CirMachineEvent, event_fields)};

static const CirField transition_fields[] = {
    {CIR_FIELD(CirTransition, when, &cir_formula_type)},
    {CIR_FIELD(CirTransition, event, &cir_type_uint)},
    {CIR_FIELD(CirTransition, to, &cir_type_uint)},
    {CIR_FIELD(CirTransition, fade, &cir_type_float)},
    {CIR_FIELD(CirTransition, at_end, &cir_type_bool)},
    {CIR_FIELD(CirTransition, keep_phase, &cir_type_bool)},
    {CIR_FIELD(CirTransition, is_from_any, &cir_type_bool)},
};
static const CirType transition_type = {CIR_STRUCT("transition", CirTransition, transition_fields)};

static const CirField state_fields[] = {
    {CIR_FIELD(CirMachineState, name, &cir_type_name)},
    {CIR_FIELD(CirMachineState, enter, &cir_type_name)},
    {CIR_FIELD(CirMachineState, leave, &cir_type_name)},
    {CIR_FIELD(CirMachineState, space, &cir_blend_space_type)},
    {CIR_FIELD(CirMachineState, x, &cir_formula_type)},
    {CIR_FIELD(CirMachineState, y, &cir_formula_type)},
    {CIR_FIELD(CirMachineState, rate, &cir_formula_type)},
    {CIR_FIELD(CirMachineState, exits, CIR_LIST_OF(&cir_type_uint))},
    {CIR_FIELD(CirMachineState, loops, &cir_type_bool)},
    {CIR_FIELD(CirMachineState, match_speed, &cir_type_bool)},
};
static const CirType state_type = {CIR_STRUCT("state", CirMachineState, state_fields)};

static const CirField layer_fields[] = {
    {CIR_FIELD(CirMachineLayer, name, &cir_type_name)},
    {CIR_FIELD(CirMachineLayer, states, CIR_LIST_OF(&state_type))},
    {CIR_FIELD(CirMachineLayer, transitions, CIR_LIST_OF(&transition_type))},
    {CIR_FIELD(CirMachineLayer, weight, &cir_formula_type)},
    {CIR_FIELD(CirMachineLayer, start, &cir_type_uint)},
    {CIR_FIELD(CirMachineLayer, mask, &cir_type_uint)},
    {CIR_FIELD(CirMachineLayer, room, &cir_type_uint)},
    {CIR_FIELD(CirMachineLayer, additive, &cir_type_bool)},
};
static const CirType layer_type = {CIR_STRUCT("layer", CirMachineLayer, layer_fields)};

static const CirField machine_fields[] = {
    {CIR_FIELD(CirMachine, variables, CIR_LIST_OF(&variable_type))},
    {CIR_FIELD(CirMachine, events, CIR_LIST_OF(&event_type))},
    {CIR_FIELD(CirMachine, layers, CIR_LIST_OF(&layer_type))},
    {CIR_FIELD(CirMachine, senses_character, &cir_type_bool)},
};
const CirType cir_machine_type = {CIR_STRUCT("machine", CirMachine, machine_fields)};

uint32_t cir_machine_step_count(const CirMachine *machine)
{
    // The rest pose, and then a step to sample each clip and one to join it to what is below.
    uint32_t steps = 1;
    for (uint32_t i = 0; i < machine->layers.count; i++) {
        const CirMachineLayer *layer = &CIR_ITEMS(machine->layers)[i];
        uint32_t widest = 0;
        for (uint32_t j = 0; j < layer->states.count; j++) {
            const uint32_t width = cir_blend_space_widest_mix(&CIR_ITEMS(layer->states)[j].space);
            widest = CIR_MAX(widest, width);
        }
        steps += 2 * widest * layer->room;
    }
    return steps;
}

typedef struct Counts {
    uint32_t clips;
    uint32_t weight_sets;
    uint32_t variables;
    uint32_t events;
} Counts;

static bool is_state_sound(const CirMachineState *state, uint32_t transition_count, Counts counts)
{
    bool is_sound = cir_blend_space_is_sound(&state->space, counts.clips) &&
                    cir_formula_is_sound(&state->x, counts.variables) &&
                    cir_formula_is_sound(&state->y, counts.variables) &&
                    cir_formula_is_sound(&state->rate, counts.variables);
    for (uint32_t i = 0; i < state->exits.count; i++) {
        is_sound &= CIR_ITEMS(state->exits)[i] < transition_count;
    }
    return is_sound;
}

static bool is_layer_sound(const CirMachineLayer *layer, Counts counts)
{
    bool is_sound = layer->states.count <= CIR_MAX_LAYER_STATES &&
                    layer->start < layer->states.count && layer->mask <= counts.weight_sets &&
                    layer->room >= CIR_MIN_LAYER_ROOM && layer->room <= CIR_MAX_LAYER_ROOM &&
                    cir_formula_is_sound(&layer->weight, counts.variables);
    for (uint32_t i = 0; i < layer->states.count; i++) {
        is_sound &= is_state_sound(&CIR_ITEMS(layer->states)[i], layer->transitions.count, counts);
    }
    for (uint32_t i = 0; i < layer->transitions.count; i++) {
        const CirTransition *transition = &CIR_ITEMS(layer->transitions)[i];
        is_sound &= transition->to < layer->states.count && transition->event <= counts.events &&
                    transition->fade >= 0 &&
                    cir_formula_is_sound(&transition->when, counts.variables);
    }
    return is_sound;
}

bool cir_machine_check(const CirMachine *machine, uint32_t clip_count, uint32_t weight_set_count,
                       CirError *error)
{
    const Counts counts = {clip_count, weight_set_count, machine->variables.count,
                           machine->events.count};
    bool is_sound = counts.variables <= CIR_MAX_MACHINE_VARIABLES &&
                    counts.events <= CIR_MAX_MACHINE_EVENTS &&
                    machine->layers.count <= CIR_MAX_MACHINE_LAYERS;
    for (uint32_t i = 0; i < counts.variables; i++) {
        const CirMachineVariable *variable = &CIR_ITEMS(machine->variables)[i];
        is_sound &= fabsf(variable->start) <= CIR_MAX_FORMULA_VALUE && variable->smoothing >= 0 &&
                    cir_formula_is_sound(&variable->from, counts.variables);
    }
    for (uint32_t i = 0; i < machine->layers.count; i++) {
        is_sound &= is_layer_sound(&CIR_ITEMS(machine->layers)[i], counts);
    }

    if (!is_sound || cir_machine_step_count(machine) > CIR_MAX_POSE_STEPS) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "its state machine is damaged");
    }
    return true;
}
