// net/match/input_steps.h: the numbers of an input record as whole steps, which is how they travel.
//
// Every peer simulates with the rounded record, its author too, so rounding is never a wrong guess.
#pragma once

#include "cirrate/input.h"

// Where each lies among the steps. A pair is x and then y.
enum {
    CIR_STEPS_MOTION = 0,   // In 1/16 of a unit.
    CIR_STEPS_POSITION = 2, // In 1/16 of a pixel.
    CIR_STEPS_POINT = 4,    // In 1/16384.
    CIR_STEPS_WHEEL = 6,    // In 1/256 of a notch.
    CIR_STEPS_AXES = 8,     // In 1/65536.
    CIR_STEPS_COUNT = CIR_STEPS_AXES + CIR_MAX_AXIS_VALUES,

    CIR_STEPS_LIMIT = 1 << 30, // Either way from 0.
    CIR_INPUT_FLAG_BITS = 8,
};

typedef struct CirInputSteps {
    int32_t values[CIR_STEPS_COUNT];
} CirInputSteps;

// What is not a number becomes 0.
CirInputSteps cir_input_to_steps(const CirInput *input);
void cir_input_from_steps(CirInput *input, const CirInputSteps *steps);

// Makes any bytes a clean record, one that travels unchanged. Doing it again changes nothing.
void cir_input_clean(CirInput *input);
