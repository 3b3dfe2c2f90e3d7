#include "compile/cplus/optimise/optimise.h"
#include "compile/cplus/optimise/rules.h"

typedef struct Candidate {
    const CirCplusRule *rule;
    struct Candidate *next;
} Candidate;

struct CirCplusRuleIndex {
    Candidate *by_second[CIR_OP_COUNT];
};

const CirCplusRuleIndex *cir_cplus_index_rules(CirArena *arena)
{
    CirCplusRuleIndex *index = CIR_ARENA_NEW(arena, CirCplusRuleIndex, 1);
    Candidate *candidates = CIR_ARENA_NEW(arena, Candidate, cir_cplus_rule_count);
    if (index == NULL || candidates == NULL) {
        return NULL;
    }

    for (uint32_t i = cir_cplus_rule_count; i-- > 0;) {
        const CirCplusRule *rule = &cir_cplus_rules[i];
        candidates[i] = (Candidate){rule, index->by_second[rule->second]};
        index->by_second[rule->second] = &candidates[i];
    }
    return index;
}

static bool is_last_use(const CirCplusDraftItem *item, uint32_t operand)
{
    return (item->last_uses >> operand & 1U) != 0;
}

// Whether this operand of the second is all that reads what the first gives.
static bool is_linked(const CirCplusDraftItem *first, const CirCplusDraftItem *second,
                      uint32_t operand)
{
    return first->gives_value && is_last_use(second, operand) &&
           second->instruction.operands[operand].bits == first->instruction.a.bits;
}

static bool is_move(const CirCplusInstruction *instruction)
{
    switch (instruction->operation) {
    case CIR_OP_MOVE_INT:
    case CIR_OP_MOVE_FLOAT:
    case CIR_OP_MOVE_VECTOR:
    case CIR_OP_MOVE_STRING:
    case CIR_OP_MOVE_HANDLE:
        return true;
    default:
        return false;
    }
}

// A result that is only copied is put where the copy would go.
static bool coalesce_copy(CirCplusDraftItem *first, const CirCplusDraftItem *second)
{
    if (!is_move(&second->instruction) || !is_linked(first, second, 1)) {
        return false;
    }

    first->instruction.a = second->instruction.a;
    return true;
}

static bool apply_rule(const CirCplusRule *rule, CirCplusDraftItem *first,
                       const CirCplusDraftItem *second)
{
    const bool has_link = rule->link != CIR_RULE_NONE;
    if (has_link && !is_linked(first, second, rule->link - CIR_RULE_SECOND_A)) {
        return false;
    }

    CirCplusRuleMatch match = {&first->instruction, &second->instruction, {rule->fused}};
    uint32_t last_uses = 0;
    for (uint32_t i = 0; i < CIR_CPLUS_OPERANDS; i++) {
        if (rule->operands[i] != CIR_RULE_NONE) {
            const CirCplusDraftItem *from = rule->operands[i] < CIR_RULE_SECOND_A ? first : second;
            const uint32_t operand = (rule->operands[i] - CIR_RULE_FIRST_A) % CIR_CPLUS_OPERANDS;

            match.fused.operands[i] = from->instruction.operands[operand];
            last_uses |= (uint32_t)is_last_use(from, operand) << i;
        }
    }
    if (rule->finish != NULL && !rule->finish(&match)) {
        return false;
    }

    first->instruction = match.fused;
    first->last_uses = (uint8_t)last_uses;
    first->gives_value = second->gives_value && rule->operands[0] == CIR_RULE_SECOND_A;
    return true;
}

static bool apply_any_rule(const CirCplusRuleIndex *rules, CirCplusDraftItem *first,
                           const CirCplusDraftItem *second)
{
    const Candidate *candidate = rules->by_second[second->instruction.operation];
    for (; candidate != NULL; candidate = candidate->next) {
        if (candidate->rule->first == first->instruction.operation &&
            apply_rule(candidate->rule, first, second)) {
            return true;
        }
    }
    return false;
}

static bool fuse_pair(const CirCplusRuleIndex *rules, CirCplusDraftItem *first,
                      CirCplusDraftItem *second)
{
    // An instruction has one place, so it could not say which of two faults was whose.
    if (first->can_fault && second->can_fault) {
        return false;
    }
    if (!coalesce_copy(first, second) && !apply_any_rule(rules, first, second)) {
        return false;
    }

    if (second->can_fault) {
        const uint32_t starts_statement = first->place.starts_statement;
        first->place = second->place;
        first->place.starts_statement = starts_statement;
        first->can_fault = true;
    }
    second->is_removed = true;
    return true;
}

// The instruction that always runs just before this one, in the same statement. NULL if none does.
static CirCplusDraftItem *find_partner(CirCplusDraft draft, CirCplusDraftItem *item)
{
    if (item->is_target || item->place.starts_statement) {
        return NULL;
    }

    while (item != draft.items) {
        item--;
        if (!item->is_removed) {
            return item;
        }
    }
    return NULL;
}

void cir_cplus_fuse(CirCplusDraft draft, const CirCplusRuleIndex *rules)
{
    for (uint32_t i = 0; i < draft.count; i++) {
        CirCplusDraftItem *second = &draft.items[i];
        if (second->is_removed) {
            continue;
        }

        CirCplusDraftItem *first = find_partner(draft, second);
        while (first != NULL && fuse_pair(rules, first, second)) {
            second = first;
            first = find_partner(draft, second);
        }
    }
}
