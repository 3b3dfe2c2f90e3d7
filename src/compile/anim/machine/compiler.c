#include "anim/function.h"
#include "compile/anim/machine/build.h"
#include "compile/anim/names.h"

bool cir_build_need_name(CirMachineBuild *build, CirWord word, const char *kind)
{
    return word.name != 0 ||
           cir_build_fail(build, CIR_ERROR_VALUE, word.place, "a %s needs a name", kind);
}

static bool build_variable(CirMachineBuild *build, const CirVariableSource *source,
                           CirMachineVariable *variable)
{
    *variable = (CirMachineVariable){source->name.name, .start = source->keys.start,
                                     .smoothing = source->keys.smoothing};

    const char *name = cir_name_text(source->name.name);
    if (!cir_build_is_variable_name(name)) {
        return cir_build_fail(build, CIR_ERROR_VALUE, source->name.place,
                              "a formula could not name \"%s\"; use letters, digits and _, start "
                              "with a letter, and avoid words such as \"not\" and \"max\"",
                              name);
    }
    return cir_build_formula(build, source->keys.from, false, &variable->from);
}

static bool build_variables(CirMachineBuild *build)
{
    const CirVariableSource *sources = CIR_ITEMS(build->source->variables);
    const uint32_t count = build->source->variables.count;
    if (count > CIR_MAX_MACHINE_VARIABLES) {
        return cir_build_fail(build, CIR_ERROR_LIMIT, sources[CIR_MAX_MACHINE_VARIABLES].name.place,
                              "a state machine may have %d variables", CIR_MAX_MACHINE_VARIABLES);
    }

    CirMachineVariable *variables = CIR_ARENA_NEW(build->job->arena, CirMachineVariable, count);
    if (variables == NULL) {
        return cir_report_memory(build->job->diagnostics);
    }
    CIR_SET_ITEMS(build->machine->variables, variables, count);

    bool is_valid = true;
    for (uint32_t i = 0; i < count; i++) {
        is_valid &= build_variable(build, &sources[i], &variables[i]);
    }
    return is_valid;
}

static bool find_mask(CirMachineBuild *build, CirWord word, uint32_t *mask)
{
    if (word.name == 0) {
        return true;
    }

    const uint32_t index = cir_need_weight_set(build->job, build->set, word);
    *mask = index + 1;
    return index != CIR_MODEL_NONE;
}

static bool build_layer(CirMachineBuild *build, const CirLayerSource *source,
                        CirMachineLayer *layer)
{
    const struct CirLayerKeys *keys = &source->keys;
    *layer = (CirMachineLayer){source->name.name, .room = CIR_MIN_LAYER_ROOM,
                               .additive = keys->additive};
    if (keys->states.count == 0 || keys->states.count > CIR_MAX_LAYER_STATES) {
        return cir_build_fail(build, CIR_ERROR_LIMIT, source->name.place,
                              "a layer has from 1 to %d states, not %u", CIR_MAX_LAYER_STATES,
                              keys->states.count);
    }

    CirMachineState *states = CIR_ARENA_NEW(build->job->arena, CirMachineState, keys->states.count);
    if (states == NULL) {
        return cir_report_memory(build->job->diagnostics);
    }
    CIR_SET_ITEMS(layer->states, states, keys->states.count);

    bool is_valid = cir_build_need_name(build, source->name, "layer");
    is_valid &= find_mask(build, keys->mask, &layer->mask);
    is_valid &= cir_build_formula(build, keys->weight, true, &layer->weight);
    for (uint32_t i = 0; i < keys->states.count; i++) {
        is_valid &= cir_build_state(build, &CIR_ITEMS(keys->states)[i], keys->additive, &states[i]);
    }
    return cir_build_transitions(build, source, layer, states) && is_valid;
}

// Each layer needs room for a cross-fade. What is left of a program is dealt out in turn.
static bool share_room(CirMachineBuild *build, CirMachineLayer *layers)
{
    const CirMachine *machine = build->machine;
    if (cir_machine_step_count(machine) > CIR_MAX_POSE_STEPS) {
        const CirLayerSource *last = &CIR_ITEMS(build->source->layers)[machine->layers.count - 1];
        return cir_build_fail(build, CIR_ERROR_LIMIT, last->name.place,
                              "these layers could blend %u clips at once, and %d is the most; use "
                              "fewer layers, or fewer with blend spaces",
                              cir_machine_step_count(machine) / 2, (CIR_MAX_POSE_STEPS - 1) / 2);
    }

    for (uint32_t room = CIR_MIN_LAYER_ROOM; room < CIR_MAX_LAYER_ROOM; room++) {
        for (uint32_t i = 0; i < machine->layers.count; i++) {
            layers[i].room++;
            layers[i].room -= cir_machine_step_count(machine) > CIR_MAX_POSE_STEPS;
        }
    }
    return true;
}

static bool build_layers(CirMachineBuild *build)
{
    const CirLayerSource *sources = CIR_ITEMS(build->source->layers);
    const uint32_t count = build->source->layers.count;
    if (count > CIR_MAX_MACHINE_LAYERS) {
        return cir_build_fail(build, CIR_ERROR_LIMIT, sources[CIR_MAX_MACHINE_LAYERS].name.place,
                              "a state machine may have %d layers", CIR_MAX_MACHINE_LAYERS);
    }

    CirMachineLayer *layers = CIR_ARENA_NEW(build->job->arena, CirMachineLayer, count);
    if (layers == NULL) {
        return cir_report_memory(build->job->diagnostics);
    }
    CIR_SET_ITEMS(build->machine->layers, layers, count);

    bool is_valid = true;
    for (uint32_t i = 0; i < count; i++) {
        is_valid &= build_layer(build, &sources[i], &layers[i]);
    }
    return is_valid && share_room(build, layers);
}

bool cir_machine_compile(CirCompileJob *job, const CirMachineSource *source, CirAnimationSet *set)
{
    CirMachineBuild *build = CIR_ARENA_NEW(job->arena, CirMachineBuild, 1);
    if (build == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    *build = (CirMachineBuild){.job = job, .source = source, .set = set, .machine = &set->machine};

    bool is_valid = build_variables(build);
    is_valid &= build_layers(build);
    CIR_SET_ITEMS(set->machine.events, build->events, build->event_count);
    return is_valid;
}
