#include "ui/locale/plural.h"

static const CirField step_fields[] = {
    {CIR_FIELD(CirPluralStep, operation, &cir_type_uint)},
    {CIR_FIELD(CirPluralStep, value, &cir_type_uint)},
};
static const CirType step_type = {CIR_STRUCT("plural_step", CirPluralStep, step_fields)};

static const CirField rule_fields[] = {
    {CIR_FIELD(CirPluralRule, steps, CIR_LIST_OF(&step_type))},
    {CIR_FIELD(CirPluralRule, form_count, &cir_type_uint)},
};
const CirType cir_type_plural_rule = {CIR_STRUCT("plural_rule", CirPluralRule, rule_fields)};

static uint32_t operand_count(uint32_t operation)
{
    switch (operation) {
    case CIR_PLURAL_NUMBER:
    case CIR_PLURAL_COUNT:
        return 0;
    case CIR_PLURAL_NOT:
        return 1;
    case CIR_PLURAL_CHOOSE:
        return 3;
    default:
        return 2;
    }
}

bool cir_plural_rule_is_sound(const CirPluralRule *rule)
{
    uint32_t depth = 0;
    for (uint32_t i = 0; i < rule->steps.count; i++) {
        const uint32_t operation = CIR_ITEMS(rule->steps)[i].operation;
        if (operation > CIR_PLURAL_REMAINDER || depth < operand_count(operation)) {
            return false;
        }

        depth = depth - operand_count(operation) + 1;
        if (depth > CIR_PLURAL_STACK_SIZE) {
            return false;
        }
    }
    return depth == 1;
}

static uint64_t apply(CirPluralStep step, const uint64_t *operands, uint64_t count)
{
    switch ((CirPluralOperation)step.operation) {
    case CIR_PLURAL_NUMBER:
        return step.value;
    case CIR_PLURAL_COUNT:
        return count;
    case CIR_PLURAL_NOT:
        return operands[0] == 0;
    case CIR_PLURAL_CHOOSE:
        return operands[0] != 0 ? operands[1] : operands[2];
    case CIR_PLURAL_OR:
        return operands[0] != 0 || operands[1] != 0;
    case CIR_PLURAL_AND:
        return operands[0] != 0 && operands[1] != 0;
    case CIR_PLURAL_EQUAL:
        return operands[0] == operands[1];
    case CIR_PLURAL_UNEQUAL:
        return operands[0] != operands[1];
    case CIR_PLURAL_AT_MOST:
        return operands[0] <= operands[1];
    case CIR_PLURAL_AT_LEAST:
        return operands[0] >= operands[1];
    case CIR_PLURAL_LESS:
        return operands[0] < operands[1];
    case CIR_PLURAL_GREATER:
        return operands[0] > operands[1];
    case CIR_PLURAL_ADD:
        return operands[0] + operands[1];
    case CIR_PLURAL_SUBTRACT:
        return operands[0] - operands[1];
    case CIR_PLURAL_MULTIPLY:
        return operands[0] * operands[1];
    case CIR_PLURAL_DIVIDE:
        return operands[1] == 0 ? 0 : operands[0] / operands[1];
    case CIR_PLURAL_REMAINDER:
        return operands[1] == 0 ? 0 : operands[0] % operands[1];
    }
    return 0;
}

uint64_t cir_plural_rule_evaluate(const CirPluralRule *rule, uint64_t count)
{
    uint64_t stack[CIR_PLURAL_STACK_SIZE] = {0};
    uint32_t depth = 0;

    for (uint32_t i = 0; i < rule->steps.count; i++) {
        const CirPluralStep step = CIR_ITEMS(rule->steps)[i];
        depth -= operand_count(step.operation);
        stack[depth] = apply(step, &stack[depth], count);
        depth++;
    }
    return stack[0];
}
