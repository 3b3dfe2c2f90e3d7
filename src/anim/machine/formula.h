// anim/machine/formula.h: a sum or a condition from a state machine's file, compiled to postfix.
//
//     speed > 0.5 and not aim        VARIABLE speed, NUMBER 0.5, GREATER, VARIABLE aim, NOT, AND
//
// Every value is a number. 0 is false, and a comparison gives 0 or 1. Threads: any.
#pragma once

#include "cirrate/schema.h"

enum {
    CIR_MAX_FORMULA_DEPTH = 16
};

// Values are held within this, so that no sum of them overflows.
#define CIR_MAX_FORMULA_VALUE 1e9f

// What the engine knows without being told.
typedef enum CirSense {
    CIR_SENSE_SPEED,
    CIR_SENSE_FORWARD,
    CIR_SENSE_RIGHT,
    CIR_SENSE_RISE,
    CIR_SENSE_GROUNDED,
    CIR_SENSE_CROUCHING,
    CIR_SENSE_SWIMMING,
    CIR_SENSE_CLIMBING,
    CIR_SENSE_STATE_TIME, // These two belong to the layer that asks.
    CIR_SENSE_STATE_PHASE,
    CIR_SENSE_COUNT,
} CirSense;

typedef enum CirTermKind {
    CIR_TERM_NUMBER, // These take nothing from the stack,
    CIR_TERM_VARIABLE,
    CIR_TERM_SENSE,
    CIR_TERM_NEGATE, // these take one value,
    CIR_TERM_NOT,
    CIR_TERM_ABS,
    CIR_TERM_ADD, // and the rest take two. Each leaves one.
    CIR_TERM_SUBTRACT,
    CIR_TERM_MULTIPLY,
    CIR_TERM_DIVIDE,
    CIR_TERM_MIN,
    CIR_TERM_MAX,
    CIR_TERM_LESS,
    CIR_TERM_AT_MOST,
    CIR_TERM_GREATER,
    CIR_TERM_AT_LEAST,
    CIR_TERM_EQUAL,
    CIR_TERM_UNEQUAL,
    CIR_TERM_AND,
    CIR_TERM_OR,
    CIR_TERM_KIND_COUNT,
} CirTermKind;

typedef struct CirTerm {
    uint32_t kind;  // CirTermKind
    uint32_t index; // Of a variable or a sense.
    float number;
} CirTerm;

// Empty if the file gave none.
typedef CIR_LIST(CirTerm) CirFormula;

typedef struct CirMachineValue {
    float value;
    float target;
    float seconds_left; // Of an `ease` towards the target.
} CirMachineValue;

typedef struct CirFormulaInputs {
    const CirMachineValue *variables;
    float senses[CIR_SENSE_COUNT];
} CirFormulaInputs;

extern const CirType cir_formula_type;

// Gives `absent` for an empty formula. Dividing by 0 gives 0.
float cir_formula_evaluate(const CirFormula *formula, const CirFormulaInputs *inputs, float absent);

// Whether it is safe to evaluate.
bool cir_formula_is_sound(const CirFormula *formula, uint32_t variable_count);

static inline float cir_formula_limit(float value)
{
    return CIR_MAX(-CIR_MAX_FORMULA_VALUE, CIR_MIN(value, CIR_MAX_FORMULA_VALUE));
}
