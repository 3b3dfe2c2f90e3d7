#include "compile/cplus/generate/generator.h"

#define NO_LABEL UINT32_MAX

static bool is_true(const CirCplusExpression *literal)
{
    switch (literal->type.kind) {
    case CIR_CPLUS_INT:
        return literal->value[0].integer != 0;
    case CIR_CPLUS_FLOAT:
        return literal->value[0].number != 0;
    default:
        return false;
    }
}

static void emit_test(CirCplusGenerator *generator, const CirCplusExpression *condition, bool sense,
                      CirCplusLabel target)
{
    const uint32_t top = generator->top;
    const CirCplusValue value = cir_cplus_emit_value(generator, condition);

    if (value.literal == NULL) {
        const CirCplusValue truth = cir_cplus_emit_truth(generator, value, top);
        CIR_CPLUS_EMIT(generator, sense ? CIR_OP_IF_UNEQUAL_INT_VALUE : CIR_OP_IF_EQUAL_INT_VALUE,
                       cir_cplus_operand(target), truth);
    } else if (is_true(value.literal) == sense) {
        cir_cplus_emit_jump(generator, target);
    }
    generator->top = top;
}

static bool is_operator(const CirCplusExpression *expression, CirCplusOperator operation)
{
    return (expression->kind == CIR_CPLUS_UNARY || expression->kind == CIR_CPLUS_BINARY) &&
           expression->operation == operation;
}

void cir_cplus_emit_branch(CirCplusGenerator *generator, const CirCplusExpression *condition,
                           bool sense, CirCplusLabel target)
{
    const uint32_t outer_count = generator->pending.count;

    // `a && b && c` may be any length, so it is walked without recursion.
    for (;; condition = condition->left) {
        if (is_operator(condition, CIR_CPLUS_NOT)) {
            sense = !sense;
            continue;
        }
        if (!is_operator(condition, CIR_CPLUS_AND) && !is_operator(condition, CIR_CPLUS_OR)) {
            break;
        }

        // The left operand can settle it only one way. If that is not the way wanted, it skips.
        CirCplusPending right = {condition->right, sense, target, NO_LABEL};
        const bool settles_when = condition->operation == CIR_CPLUS_OR;
        if (sense != settles_when) {
            right.after = cir_cplus_new_label(generator);
            target = right.after;
            sense = settles_when;
        }
        (void)CIR_CPLUS_APPEND(generator, generator->pending, right);
    }

    emit_test(generator, condition, sense, target);
    while (generator->pending.count > outer_count) {
        const CirCplusPending right = generator->pending.items[--generator->pending.count];
        cir_cplus_emit_branch(generator, right.expression, right.sense, right.target);
        if (right.after != NO_LABEL) {
            cir_cplus_place_label(generator, right.after);
        }
    }
}
