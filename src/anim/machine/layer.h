// anim/machine/layer.h: which state one character's layer is in, and its cross-fades.
//
// Each state that is seen has a *voice*, whose weights add up to 1. The current one's rises, and
// the rest shrink in proportion, so a fade starts from whatever an interrupted one had reached.
// If the layer has no room for another, the new voice waits at weight 0 while the faintest fades
// away. So no weight ever jumps, and the program stays within its bounds.
#pragma once

#include "anim/machine/machine.h"
#include "asset/model.h"

typedef struct CirVoice {
    uint32_t state;
    float weight;
    float phase;     // From 0 to 1.
    uint32_t leader; // The point whose events count in this cycle, plus 1. 0: none.
} CirVoice;

// Plain bytes, with unused voices zeroed.
typedef struct CirLayerPlay {
    CirVoice voices[CIR_MAX_LAYER_ROOM + 1]; // Oldest first.
    uint32_t voice_count;
    uint32_t current;   // A voice.
    uint32_t announced; // The last state whose `enter` was raised, or CIR_MODEL_NONE.
    float fade;
    float time;        // Since the current state was entered.
    uint8_t is_new;    // It has not played or been announced yet.
    uint8_t has_ended; // It reached its end in the last tick.
    uint8_t reserved[2];
} CirLayerPlay;

static inline const CirVoice *cir_layer_voice(const CirLayerPlay *play)
{
    return &play->voices[play->current];
}

CirLayerPlay cir_layer_start(const CirMachineLayer *layer);

void cir_layer_enter(CirLayerPlay *play, const CirMachineLayer *layer, uint32_t state, float fade,
                     bool keep_phase);

// Takes the first transition that holds, and no more, so that a loop of them cannot hang a tick.
// `events` has a bit for each that has been sent.
void cir_layer_take_transition(CirLayerPlay *play, const CirMachineLayer *layer,
                               const CirFormulaInputs *inputs, uint64_t events);

void cir_layer_fade(CirLayerPlay *play, const CirMachineLayer *layer, float seconds);

// Carries a layer over an edit. `new_states` gives each old state's index, or CIR_MODEL_NONE.
void cir_layer_renumber(CirLayerPlay *play, const CirMachineLayer *layer,
                        const uint32_t *new_states);

// For what a save holds.
bool cir_layer_is_sound(const CirLayerPlay *play, uint32_t state_count);
