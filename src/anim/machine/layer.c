#include "anim/machine/layer.h"

#include <math.h>
#include <string.h>

CirLayerPlay cir_layer_start(const CirMachineLayer *layer)
{
    return (CirLayerPlay){.voices = {{layer->start, .weight = 1}},
                          .voice_count = 1,
                          .announced = CIR_MODEL_NONE,
                          .is_new = true};
}

static void remove_voice(CirLayerPlay *play, uint32_t index)
{
    play->voice_count--;
    memmove(&play->voices[index], &play->voices[index + 1],
            (play->voice_count - index) * sizeof(CirVoice));
    play->voices[play->voice_count] = (CirVoice){0};
    play->current -= play->current > index;
}

static void remove_silent_voices(CirLayerPlay *play)
{
    for (uint32_t i = play->voice_count; i-- > 0;) {
        if (i != play->current && play->voices[i].weight == 0) {
            remove_voice(play, i);
        }
    }
}

// The other voices share what is left as they shared it before.
static void set_weight(CirLayerPlay *play, uint32_t index, float weight)
{
    float others = 0;
    for (uint32_t i = 0; i < play->voice_count; i++) {
        others += i == index ? 0 : play->voices[i].weight;
    }
    if (others == 0) {
        play->voices[index].weight = 1;
        return;
    }

    for (uint32_t i = 0; i < play->voice_count; i++) {
        CirVoice *voice = &play->voices[i];
        voice->weight = i == index ? weight : voice->weight / others * (1 - weight);
    }
}

// There is a voice other than the current one.
static uint32_t faintest_voice(const CirLayerPlay *play)
{
    uint32_t faintest = play->current == 0 ? 1 : 0;
    for (uint32_t i = faintest + 1; i < play->voice_count; i++) {
        if (i != play->current && play->voices[i].weight < play->voices[faintest].weight) {
            faintest = i;
        }
    }
    return faintest;
}

// A cycle that is still fading out is taken up where it is, since two copies out of step would
// cancel each other's movement. Any other state starts again.
static uint32_t find_voice_to_resume(const CirLayerPlay *play, const CirMachineLayer *layer,
                                     uint32_t state)
{
    if (CIR_ITEMS(layer->states)[state].loops && cir_layer_voice(play)->state != state) {
        for (uint32_t i = play->voice_count; i-- > 0;) {
            if (play->voices[i].state == state) {
                return i;
            }
        }
    }
    return CIR_MODEL_NONE;
}

static void add_voice(CirLayerPlay *play, uint32_t state, float phase)
{
    if (cir_layer_voice(play)->weight == 0) {
        remove_voice(play, play->current);
    }
    play->current = play->voice_count++;
    play->voices[play->current] = (CirVoice){state, .phase = phase};
}

void cir_layer_enter(CirLayerPlay *play, const CirMachineLayer *layer, uint32_t state, float fade,
                     bool keep_phase)
{
    const uint32_t resumed = find_voice_to_resume(play, layer, state);
    if (resumed == CIR_MODEL_NONE) {
        add_voice(play, state, keep_phase ? cir_layer_voice(play)->phase : 0);
    } else {
        play->current = resumed;
    }

    if (fade == 0) {
        set_weight(play, play->current, 1);
    }
    remove_silent_voices(play);

    play->fade = fade;
    play->time = 0;
    play->is_new = true;
    play->has_ended = false;
}

static bool holds(const CirTransition *transition, const CirLayerPlay *play,
                  const CirFormulaInputs *inputs, uint64_t events)
{
    return (transition->event == 0 || (events >> (transition->event - 1) & 1) != 0) &&
           (!transition->at_end || play->has_ended) &&
           cir_formula_evaluate(&transition->when, inputs, 1) != 0;
}

void cir_layer_take_transition(CirLayerPlay *play, const CirMachineLayer *layer,
                               const CirFormulaInputs *inputs, uint64_t events)
{
    const uint32_t current = cir_layer_voice(play)->state;
    const CirMachineState *state = &CIR_ITEMS(layer->states)[current];
    bool is_held = false;
    for (uint32_t i = 0; i < state->exits.count; i++) {
        const CirTransition *transition =
            &CIR_ITEMS(layer->transitions)[CIR_ITEMS(state->exits)[i]];
        const bool is_standing = transition->is_from_any && transition->event == 0;
        if ((is_held && is_standing) || !holds(transition, play, inputs, events)) {
            continue;
        }

        // Otherwise two that hold at once would pass the layer back and forth in every tick.
        if (is_standing && transition->to == current) {
            is_held = true;
            continue;
        }

        cir_layer_enter(play, layer, transition->to, transition->fade, transition->keep_phase);
        return;
    }
}

void cir_layer_fade(CirLayerPlay *play, const CirMachineLayer *layer, float seconds)
{
    if (play->voice_count == 1) {
        return;
    }

    const float step = seconds < play->fade ? seconds / play->fade : 1;
    if (play->voice_count > layer->room) {
        const uint32_t faintest = faintest_voice(play);
        set_weight(play, faintest, CIR_MAX(play->voices[faintest].weight - step, 0));
    } else {
        set_weight(play, play->current, CIR_MIN(cir_layer_voice(play)->weight + step, 1));
    }
    remove_silent_voices(play);
}

// Makes the weights add up to 1 again without it.
static void drop_voice(CirLayerPlay *play, uint32_t index)
{
    set_weight(play, index, 0);
    remove_voice(play, index);
    if (play->voice_count == 1) {
        play->voices[0].weight = 1;
    }
}

void cir_layer_renumber(CirLayerPlay *play, const CirMachineLayer *layer,
                        const uint32_t *new_states)
{
    if (play->announced != CIR_MODEL_NONE) {
        play->announced = new_states[play->announced];
    }

    // The start takes the place and phase of a current state that is gone, or has been renamed.
    CirVoice *current = &play->voices[play->current];
    const bool is_gone = new_states[current->state] == CIR_MODEL_NONE;
    for (uint32_t i = 0; i < play->voice_count; i++) {
        play->voices[i].state = new_states[play->voices[i].state];
    }
    if (is_gone) {
        current->state = layer->start;
        play->time = 0;
        play->is_new = true;
        play->has_ended = false;
    }

    for (uint32_t i = play->voice_count; i-- > 0;) {
        if (play->voices[i].state == CIR_MODEL_NONE) {
            drop_voice(play, i);
        }
    }
    while (play->voice_count > layer->room + (cir_layer_voice(play)->weight == 0)) {
        drop_voice(play, faintest_voice(play));
    }
}

bool cir_layer_is_sound(const CirLayerPlay *play, uint32_t state_count)
{
    if (play->voice_count > CIR_COUNT(play->voices) || play->current >= play->voice_count) {
        return false;
    }

    bool is_sound = (play->announced < state_count || play->announced == CIR_MODEL_NONE) &&
                    play->fade >= 0 && play->time >= 0 && isfinite(play->time);
    float total = 0;
    for (uint32_t i = 0; i < play->voice_count; i++) {
        const CirVoice *voice = &play->voices[i];
        is_sound &= voice->state < state_count && voice->weight >= 0 && voice->weight <= 1 &&
                    (voice->weight > 0 || i == play->current) && voice->phase >= 0 &&
                    voice->phase <= 1;
        total += voice->weight;
    }
    return is_sound && fabsf(total - 1) < 0.01f;
}
