// A tick of the state machines: variables, then each layer's transitions, fades and steps.
#include "anim/machine/system.h"

#include "anim/machine/program.h"
#include "base/context.h"
#include "cirrate/events.h"

#include <math.h>

// A smoothed variable arrives once it is this near, in parts of its target or of 1.
#define ARRIVAL 1e-4f

static void approach(CirMachineValue *value, float smoothing, float seconds)
{
    const float gap = value->target - value->value;
    if (value->seconds_left > seconds) {
        value->value += gap * (seconds / value->seconds_left);
        value->seconds_left -= seconds;
        return;
    }

    const bool arrives = value->seconds_left > 0 || smoothing == 0 ||
                         fabsf(gap) < ARRIVAL * CIR_MAX(fabsf(value->target), 1);
    value->value = arrives ? value->target : value->value + gap * seconds / (smoothing + seconds);
    value->seconds_left = 0;
}

static void update_variables(const CirMachine *machine, CirRole role,
                             const CirFormulaInputs *inputs, float seconds)
{
    for (uint32_t i = 0; i < machine->variables.count; i++) {
        const CirMachineVariable *variable = &CIR_ITEMS(machine->variables)[i];
        CirMachineValue *value = &role.values[i];
        value->target = cir_formula_evaluate(&variable->from, inputs, value->target);
        approach(value, role.performer->has_begun ? variable->smoothing : 0, seconds);
    }
}

static void raise_event(CirContext *context, CirEntity entity, CirName name)
{
    if (name != 0) {
        cir_event_raise(context, &(CirEntityEvent){.name = name, .entity = entity});
    }
}

// Apart from entering, since a script may force a state where no event can be raised.
static void announce(CirContext *context, CirEntity entity, CirLayerPlay *play,
                     const CirMachineLayer *layer)
{
    const CirMachineState *states = CIR_ITEMS(layer->states);
    if (play->announced != CIR_MODEL_NONE) {
        raise_event(context, entity, states[play->announced].leave);
    }
    play->announced = cir_layer_voice(play)->state;
    raise_event(context, entity, states[play->announced].enter);
}

static void sense_state(const CirLayerPlay *play, CirFormulaInputs *inputs)
{
    inputs->senses[CIR_SENSE_STATE_TIME] = play->time;
    inputs->senses[CIR_SENSE_STATE_PHASE] = cir_layer_voice(play)->phase;
}

static void step_layer(CirContext *context, const CirPerformer *performer, CirLayerPlay *play,
                       const CirMachineLayer *layer, CirFormulaInputs *inputs, float seconds)
{
    // A state that was forced, or that the layer starts in, may be left in this very tick.
    if (play->is_new) {
        announce(context, performer->entity, play, layer);
    }

    const bool was_new = play->is_new;
    play->is_new = false;
    sense_state(play, inputs);
    cir_layer_take_transition(play, layer, inputs, performer->events);
    if (play->is_new) {
        announce(context, performer->entity, play, layer);
    }
    play->is_new |= was_new;

    cir_layer_fade(play, layer, seconds);
    play->time += seconds;
}

static void perform(CirContext *context, CirPuppet *puppet, CirRole role, float seconds)
{
    const CirMachine *machine = &puppet->set->machine;
    CirFormulaInputs inputs = {.variables = role.values};
    if (machine->senses_character) {
        cir_machine_sense(context, role.performer, inputs.senses);
    }

    // While time stands still, the pose is held and events wait.
    const bool is_running = seconds != 0;
    if (is_running) {
        update_variables(machine, role, &inputs, fabsf(seconds));
    }

    CirPoseProgram program;
    program.count = 0;
    for (uint32_t i = 0; i < machine->layers.count; i++) {
        const CirMachineLayer *layer = &CIR_ITEMS(machine->layers)[i];
        CirLayerPlay *play = &role.layers[i];
        if (is_running) {
            step_layer(context, role.performer, play, layer, &inputs, fabsf(seconds));
        }
        sense_state(play, &inputs);
        cir_layer_play(play, layer, puppet->set, &inputs, seconds, &program);
        play->is_new &= !is_running;
    }

    if (is_running) {
        role.performer->events = 0;
        role.performer->has_begun = true;
    }
    (void)cir_puppet_drive(context, puppet, &program);
}

static void tick(CirContext *context, void *data, float seconds)
{
    CirMachines *machines = data;
    const CirPuppets puppets = cir_puppets(context);
    for (uint32_t i = 0; i < puppets.count; i++) {
        CirPuppet *puppet = puppets.items[i];
        uint32_t performer = 0;
        const CirTroupe *troupe = NULL;
        if (puppet->set == NULL) {
            // A save may be loaded while the file is broken. Its state waits for the repair.
            troupe = cir_machines_find(machines, puppet->entity, &performer);
        } else if (puppet->set->machine.layers.count > 0) {
            troupe = cir_machines_cast(context, machines, puppet, &performer);
        }
        if (troupe == NULL) {
            continue;
        }

        machines->castings.items[puppet->entity.index].is_on_stage = true;
        if (puppet->set != NULL) {
            perform(context, puppet, cir_troupe_role(troupe, performer),
                    cir_puppet_seconds(context, puppet, seconds));
        }
    }
    cir_machines_dismiss(machines);
}

static void destroy(CirContext *context, void *data)
{
    CirMachines *machines = data;
    for (uint32_t i = 0; i < machines->troupes.count; i++) {
        cir_troupe_free(&machines->troupes.items[i], context->heap);
    }
    CIR_ARRAY_FREE(context->heap, machines->troupes);
    CIR_ARRAY_FREE(context->heap, machines->castings);
}

const CirSystem cir_machine_system = {
    .name = "machines",
    .size = sizeof(CirMachines),
    .destroy = destroy,
    .tick = tick,
    .save = cir_machines_save,
    .restore = cir_machines_restore,
    .list = cir_machines_list,
};

const CirModule cir_machine_module = {
    .name = "machines",
    .systems = CIR_ALL(CirSystem, &cir_machine_system),
    .apis = CIR_ALL(CirApi, &cir_machine_api),
};
