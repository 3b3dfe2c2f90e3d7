// ui/locale/plural.h: a language's rule for choosing among plural forms, as postfix steps.
#pragma once

#include "cirrate/schema.h"

enum {
    CIR_PLURAL_STACK_SIZE = 32
};

typedef enum CirPluralOperation {
    CIR_PLURAL_NUMBER, // Pushes the step's value.
    CIR_PLURAL_COUNT,  // Pushes `n`.
    CIR_PLURAL_NOT,
    CIR_PLURAL_CHOOSE, // `a ? b : c`

    CIR_PLURAL_OR,
    CIR_PLURAL_AND,
    CIR_PLURAL_EQUAL,
    CIR_PLURAL_UNEQUAL,
    CIR_PLURAL_AT_MOST,
    CIR_PLURAL_AT_LEAST,
    CIR_PLURAL_LESS,
    CIR_PLURAL_GREATER,
    CIR_PLURAL_ADD,
    CIR_PLURAL_SUBTRACT,
    CIR_PLURAL_MULTIPLY,
    CIR_PLURAL_DIVIDE,
    CIR_PLURAL_REMAINDER,
} CirPluralOperation;

typedef struct CirPluralStep {
    uint32_t operation; // CirPluralOperation
    uint32_t value;
} CirPluralStep;

typedef struct CirPluralRule {
    CIR_LIST(CirPluralStep) steps;
    uint32_t form_count;
} CirPluralRule;

extern const CirType cir_type_plural_rule;

// Whether the steps leave one value, and stay within the stack. No other rule may be evaluated.
bool cir_plural_rule_is_sound(const CirPluralRule *rule);

// In unsigned arithmetic, as gettext does, but dividing by 0 gives 0. It may be past the last form.
uint64_t cir_plural_rule_evaluate(const CirPluralRule *rule, uint64_t count);
