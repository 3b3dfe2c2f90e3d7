// anim/machine/machine.h: a state machine as it is compiled, within a CirAnimationSet.
//
// docs/state_machines.md says what each part means. What a character is doing with one is in
// anim/machine/layer.h.
#pragma once

#include "anim/machine/blend_space.h"
#include "anim/machine/formula.h"

enum {
    CIR_MAX_MACHINE_VARIABLES = 64,
    CIR_MAX_MACHINE_EVENTS = 64,
    CIR_MAX_MACHINE_LAYERS = 8,
    CIR_MAX_LAYER_STATES = 256,

    // How many states of one layer may be seen at once.
    CIR_MIN_LAYER_ROOM = 2,
    CIR_MAX_LAYER_ROOM = 4,
};

#define CIR_DEFAULT_FADE 0.2f

typedef struct CirMachineVariable {
    CirName name;
    CirFormula from;
    float start;
    float smoothing;
} CirMachineVariable;

typedef struct CirMachineEvent {
    CirName name;
} CirMachineEvent;

typedef struct CirTransition {
    CirFormula when;
    uint32_t event; // Its index among the machine's, plus 1. 0: none is needed.
    uint32_t to;
    float fade;
    bool at_end;
    bool keep_phase;
    bool is_from_any;
} CirTransition;

typedef struct CirMachineState {
    CirName name;
    CirName enter; // The events that it raises, or 0.
    CirName leave;
    CirBlendSpace space; // With no points, the state shows the layers below.
    CirFormula x;
    CirFormula y;
    CirFormula rate;
    CIR_LIST(uint32_t) exits; // The layer's transitions that lead from here, in order.
    bool loops;
    bool match_speed;
} CirMachineState;

typedef struct CirMachineLayer {
    CirName name;
    CIR_LIST(CirMachineState) states;
    CIR_LIST(CirTransition) transitions;
    CirFormula weight;
    uint32_t start;
    uint32_t mask; // A weight set's index plus 1. 0: none.
    uint32_t room; // How many states may be seen at once, so that all layers fit in one program.
    bool additive;
} CirMachineLayer;

// A file with no state machine has no layers.
typedef struct CirMachine {
    CIR_LIST(CirMachineVariable) variables;
    CIR_LIST(CirMachineEvent) events;
    CIR_LIST(CirMachineLayer) layers;
    bool senses_character;
} CirMachine;

extern const CirType cir_machine_type;

// The most steps that its program can have.
uint32_t cir_machine_step_count(const CirMachine *machine);

bool cir_machine_check(const CirMachine *machine, uint32_t clip_count, uint32_t weight_set_count,
                       CirError *error);
