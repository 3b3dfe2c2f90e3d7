// Compiles a layer's transitions, and warns of what is odd in the graph that they make.
#include "compile/anim/machine/build.h"
#include "compile/anim/names.h"

static bool find_state(CirMachineBuild *build, const CirLayerSource *layer, CirWord word,
                       uint32_t *index)
{
    *index = CIR_NEED_NAME(build->job, "state", layer->keys.states, word);
    return *index != CIR_MODEL_NONE;
}

// An event is declared by its first use.
static bool find_event(CirMachineBuild *build, CirWord word, uint32_t *number)
{
    if (word.name == 0) {
        return true;
    }

    for (uint32_t i = 0; i < build->event_count; i++) {
        if (build->events[i].name == word.name) {
            *number = i + 1;
            return true;
        }
    }
    if (build->event_count == CIR_MAX_MACHINE_EVENTS) {
        return cir_build_fail(build, CIR_ERROR_LIMIT, word.place,
                              "a state machine may have %d different events",
                              CIR_MAX_MACHINE_EVENTS);
    }

    build->events[build->event_count++].name = word.name;
    *number = build->event_count;
    return true;
}

static bool build_transition(CirMachineBuild *build, const CirLayerSource *layer,
                             const CirTransitionSource *source, CirTransition *transition)
{
    *transition = (CirTransition){.fade = source->fade,
                                  .at_end = source->at_end,
                                  .keep_phase = source->keep_phase,
                                  .is_from_any = source->from.count == 0};

    bool is_valid = true;
    for (uint32_t i = 0; i < source->from.count; i++) {
        uint32_t unused = 0;
        is_valid &= find_state(build, layer, CIR_ITEMS(source->from)[i], &unused);
    }
    is_valid &= find_state(build, layer, source->to, &transition->to);
    is_valid &= find_event(build, source->on, &transition->event);
    return cir_build_formula(build, source->when, true, &transition->when) && is_valid;
}

static bool leads_from(const CirTransitionSource *source, CirName state)
{
    bool leads = source->from.count == 0;
    for (uint32_t i = 0; i < source->from.count; i++) {
        leads |= CIR_ITEMS(source->from)[i].name == state;
    }
    return leads;
}

static bool list_exits(CirMachineBuild *build, const CirLayerSource *layer, CirMachineState *state)
{
    uint32_t *exits = CIR_ARENA_NEW(build->job->arena, uint32_t, layer->keys.transitions.count);
    if (exits == NULL) {
        return cir_report_memory(build->job->diagnostics);
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < layer->keys.transitions.count; i++) {
        if (leads_from(&CIR_ITEMS(layer->keys.transitions)[i], state->name)) {
            exits[count++] = i;
        }
    }
    CIR_SET_ITEMS(state->exits, exits, count);
    return true;
}

static void warn_of_unreachable_states(CirMachineBuild *build, const CirLayerSource *source,
                                       const CirMachineLayer *layer)
{
    bool is_reached[CIR_MAX_LAYER_STATES] = {0};
    uint32_t queue[CIR_MAX_LAYER_STATES] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < layer->states.count; i++) {
        if (i == layer->start || CIR_ITEMS(source->keys.states)[i].keys.forced) {
            is_reached[i] = true;
            queue[count++] = i;
        }
    }

    for (uint32_t i = 0; i < count; i++) {
        const CirMachineState *state = &CIR_ITEMS(layer->states)[queue[i]];
        for (uint32_t j = 0; j < state->exits.count; j++) {
            const uint32_t to = CIR_ITEMS(layer->transitions)[CIR_ITEMS(state->exits)[j]].to;
            if (!is_reached[to]) {
                is_reached[to] = true;
                queue[count++] = to;
            }
        }
    }

    for (uint32_t i = 0; i < layer->states.count; i++) {
        const CirWord name = CIR_ITEMS(source->keys.states)[i].name;
        if (!is_reached[i]) {
            cir_build_warn(
                build, name.place,
                "the state \"%s\" cannot be reached from \"%s\"; add a transition to it, "
                "or `forced = true` if a script enters it with machine.go",
                cir_name_text(name.name),
                cir_name_text(CIR_ITEMS(layer->states)[layer->start].name));
        }
    }
}

// The index of the first transition out of a state that waits for nothing, or UINT32_MAX.
static uint32_t find_instant_exit(const CirMachineLayer *layer, uint32_t from)
{
    const CirMachineState *state = &CIR_ITEMS(layer->states)[from];
    for (uint32_t i = 0; i < state->exits.count; i++) {
        const uint32_t index = CIR_ITEMS(state->exits)[i];
        const CirTransition *transition = &CIR_ITEMS(layer->transitions)[index];
        const bool waits =
            transition->event != 0 || transition->at_end || transition->when.count > 0;
        if (!waits && !(transition->is_from_any && transition->to == from)) {
            return index;
        }
    }
    return UINT32_MAX;
}

// Each loop is found once, from its first state.
static void warn_of_instant_loop(CirMachineBuild *build, const CirLayerSource *source,
                                 const CirMachineLayer *layer, uint32_t first)
{
    uint32_t state = first;
    for (uint32_t steps = 0; steps < layer->states.count && state >= first; steps++) {
        const uint32_t index = find_instant_exit(layer, state);
        if (index == UINT32_MAX) {
            return;
        }

        state = CIR_ITEMS(layer->transitions)[index].to;
        if (state == first) {
            cir_build_warn(build, CIR_ITEMS(source->keys.transitions)[index].place,
                           "this closes a loop of transitions that wait for nothing; give one of "
                           "them `on`, `when` or `at_end`");
            return;
        }
    }
}

bool cir_build_transitions(CirMachineBuild *build, const CirLayerSource *source,
                           CirMachineLayer *layer, CirMachineState *states)
{
    const struct CirLayerKeys *keys = &source->keys;
    CirTransition *transitions =
        CIR_ARENA_NEW(build->job->arena, CirTransition, keys->transitions.count);
    if (transitions == NULL) {
        return cir_report_memory(build->job->diagnostics);
    }
    CIR_SET_ITEMS(layer->transitions, transitions, keys->transitions.count);

    bool is_valid = keys->start.name == 0 || find_state(build, source, keys->start, &layer->start);
    for (uint32_t i = 0; i < keys->transitions.count; i++) {
        is_valid &=
            build_transition(build, source, &CIR_ITEMS(keys->transitions)[i], &transitions[i]);
    }
    for (uint32_t i = 0; is_valid && i < layer->states.count; i++) {
        is_valid = list_exits(build, source, &states[i]);
    }
    if (!is_valid) {
        return false;
    }

    warn_of_unreachable_states(build, source, layer);
    for (uint32_t i = 0; i < layer->states.count; i++) {
        warn_of_instant_loop(build, source, layer, i);
    }
    return true;
}
