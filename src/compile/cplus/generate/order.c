// Operands are evaluated from left to right, but a local is only read by the instruction that uses
// it. So one is copied when something between may assign to it, which is rare.
#include "compile/cplus/generate/generator.h"

typedef bool (*Test)(const CirCplusExpression *expression, const CirCplusVariable *variable);

static bool contains(const CirCplusExpression *expression, Test test,
                     const CirCplusVariable *variable)
{
    for (; expression != NULL; expression = expression->left) {
        if (test(expression, variable) || contains(expression->right, test, variable) ||
            contains(expression->condition, test, variable)) {
            return true;
        }

        const CirCplusExpression *argument = expression->arguments;
        for (; argument != NULL; argument = argument->next) {
            if (contains(argument, test, variable)) {
                return true;
            }
        }
    }
    return false;
}

static bool names(const CirCplusExpression *expression, const CirCplusVariable *variable)
{
    return (expression->kind == CIR_CPLUS_VARIABLE || expression->kind == CIR_CPLUS_ITEM) &&
           expression->variable == variable;
}

static bool assigns(const CirCplusExpression *expression, const CirCplusVariable *variable)
{
    if (expression->kind != CIR_CPLUS_ASSIGNMENT && expression->kind != CIR_CPLUS_POSTFIX) {
        return false;
    }

    const CirCplusExpression *target = expression->left;
    return names(target->kind == CIR_CPLUS_COMPONENT ? target->left : target, variable);
}

CirCplusValue cir_cplus_protect(CirCplusGenerator *generator, CirCplusValue value,
                                const CirCplusExpression *later)
{
    if (value.local == NULL || later == NULL || !later->has_effects) {
        return value;
    }

    // No reference outlives its call, so a callee can reach only a local that is passed to it.
    const Test may_change = value.local->is_referenced ? names : assigns;
    if (!contains(later, may_change, value.local)) {
        return value;
    }
    return cir_cplus_emit_copy(generator, generator->top, value);
}

void cir_cplus_hold(CirCplusGenerator *generator, CirCplusValue value, CirCplusType type)
{
    if (generator->definition->is_thread && value.literal == NULL && value.local == NULL) {
        (void)CIR_CPLUS_APPEND(generator, generator->held, (CirCplusHeld){type, value.slot});
    }
}
