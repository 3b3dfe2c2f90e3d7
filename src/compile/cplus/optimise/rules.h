// compile/cplus/optimise/rules.h: which two neighbouring instructions can become one.
//
// What a rule makes is tried again with its own neighbours, so three can join in two steps. The
// generator sets a literal just before the instruction that reads it.
#pragma once

#include "script/cplus/instructions.h"

// An operand of either instruction.
typedef enum CirCplusRuleOperand {
    CIR_RULE_NONE,
    CIR_RULE_FIRST_A,
    CIR_RULE_FIRST_B,
    CIR_RULE_FIRST_C,
    CIR_RULE_FIRST_D,
    CIR_RULE_SECOND_A,
    CIR_RULE_SECOND_B,
    CIR_RULE_SECOND_C,
    CIR_RULE_SECOND_D,
} CirCplusRuleOperand;

typedef struct CirCplusRuleMatch {
    const CirCplusInstruction *first;
    const CirCplusInstruction *second;
    CirCplusInstruction fused;
} CirCplusRuleMatch;

typedef struct CirCplusRule {
    CirCplusOperation first;
    CirCplusOperation second;

    // The operand of the second that must be the only reader of the first's result, which then need
    // not be stored. NONE: `fused` does all that both did.
    CirCplusRuleOperand link;

    CirCplusOperation fused;
    CirCplusRuleOperand operands[CIR_CPLUS_OPERANDS]; // Where each of `fused`'s comes from.

    // May change `fused`, or refuse. NULL: there is nothing more to ask.
    bool (*finish)(CirCplusRuleMatch *match);
} CirCplusRule;

// The first that fits is taken.
extern const CirCplusRule cir_cplus_rules[];
extern const uint32_t cir_cplus_rule_count;
