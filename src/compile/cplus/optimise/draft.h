// compile/cplus/optimise/draft.h: one function's instructions, while they may still change.
//
// The optimiser only rewrites and removes instructions, so each keeps its index to the end. A
// jump's TARGET is always its first operand, and here it is such an index.
#pragma once

#include "script/cplus/program.h"

typedef struct CirCplusDraftItem {
    CirCplusInstruction instruction;
    CirCplusPlace place;

    // A bit for each operand that is a temporary which nothing else reads. The generator knows
    // this, so the optimiser needs no analysis of what is live.
    uint8_t last_uses;

    bool gives_value; // Its first operand is where it puts a whole value.
    bool can_fault;   // So its place is that of an expression, not just of its statement.
    bool is_target;
    bool is_removed;
} CirCplusDraftItem;

typedef struct CirCplusDraft {
    CirCplusDraftItem *items;
    uint32_t count;
} CirCplusDraft;

// A SITE is always the last operand.
static inline bool cir_cplus_is_site(const CirCplusInstruction *instruction)
{
    return cir_cplus_operations[instruction->operation].operands[3] == CIR_CPLUS_OPERAND_SITE;
}

static inline bool cir_cplus_is_jump(const CirCplusInstruction *instruction)
{
    return cir_cplus_operations[instruction->operation].operands[0] == CIR_CPLUS_OPERAND_TARGET;
}
