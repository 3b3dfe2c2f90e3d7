#include "compile/cplus/generate/generator.h"

enum {
    KIND_COUNT = CIR_CPLUS_HANDLE + 1
};

#define INT(name) [CIR_CPLUS_INT] = CIR_OP_##name##_INT
#define FLOAT(name) [CIR_CPLUS_FLOAT] = CIR_OP_##name##_FLOAT
#define VECTOR(name) [CIR_CPLUS_VECTOR] = CIR_OP_##name##_VECTOR
#define STRING(name) [CIR_CPLUS_STRING] = CIR_OP_##name##_STRING

// By the kind of the first operand. The checker lets through only what is here.
static const CirCplusOperation operations[][KIND_COUNT] = {
    [CIR_CPLUS_ADD] = {INT(ADD), FLOAT(ADD), VECTOR(ADD), STRING(ADD)},
    [CIR_CPLUS_SUBTRACT] = {INT(SUBTRACT), FLOAT(SUBTRACT), VECTOR(SUBTRACT)},
    [CIR_CPLUS_MULTIPLY] = {INT(MULTIPLY), FLOAT(MULTIPLY), VECTOR(MULTIPLY)},
    [CIR_CPLUS_DIVIDE] = {INT(DIVIDE), FLOAT(DIVIDE), VECTOR(DIVIDE)},
    [CIR_CPLUS_REMAINDER] = {INT(REMAINDER)},
    [CIR_CPLUS_BIT_AND] = {INT(AND)},
    [CIR_CPLUS_BIT_OR] = {INT(OR)},
    [CIR_CPLUS_BIT_XOR] = {INT(XOR)},
    [CIR_CPLUS_SHIFT_LEFT] = {INT(SHIFT_LEFT)},
    [CIR_CPLUS_SHIFT_RIGHT] = {INT(SHIFT_RIGHT)},
    [CIR_CPLUS_EQUAL] = CIR_CPLUS_BY_KIND(EQUAL),
    [CIR_CPLUS_UNEQUAL] = {INT(UNEQUAL), FLOAT(UNEQUAL)},
    [CIR_CPLUS_LESS] = {INT(LESS), FLOAT(LESS)},
    [CIR_CPLUS_LESS_EQUAL] = {INT(LESS_EQUAL), FLOAT(LESS_EQUAL)},
    [CIR_CPLUS_NOT] = {INT(NOT)},
    [CIR_CPLUS_NEGATE] = {INT(NEGATE), FLOAT(NEGATE), VECTOR(NEGATE)},
    [CIR_CPLUS_COMPLEMENT] = {INT(COMPLEMENT)},
};

// From a kind, to a kind.
static const CirCplusOperation conversions[KIND_COUNT][KIND_COUNT] = {
    [CIR_CPLUS_INT] = {FLOAT(INT_TO), STRING(INT_TO)},
    [CIR_CPLUS_FLOAT] = {INT(FLOAT_TO), STRING(FLOAT_TO)},
    [CIR_CPLUS_VECTOR] = {STRING(VECTOR_TO)},
};

CirCplusValue cir_cplus_emit_conversion(CirCplusGenerator *generator, CirCplusKind kind,
                                        CirCplusValue value, uint32_t slot)
{
    if (kind == value.kind) {
        return value;
    }
    if (kind == CIR_CPLUS_VOID) {
        return cir_cplus_temporary_at(generator, kind, slot);
    }
    return CIR_CPLUS_EMIT_RESULT(generator, conversions[value.kind][kind], kind, slot, value);
}

CirCplusValue cir_cplus_emit_truth(CirCplusGenerator *generator, CirCplusValue value, uint32_t slot)
{
    switch (value.kind) {
    case CIR_CPLUS_FLOAT:
        return CIR_CPLUS_EMIT_RESULT(generator, CIR_OP_UNEQUAL_FLOAT, CIR_CPLUS_INT, slot, value,
                                     cir_cplus_zero_value(CIR_CPLUS_FLOAT));
    case CIR_CPLUS_HANDLE:
        return CIR_CPLUS_EMIT_RESULT(generator, CIR_OP_IS_SET_HANDLE, CIR_CPLUS_INT, slot, value);
    default:
        return value;
    }
}

CirCplusValue cir_cplus_emit_unary(CirCplusGenerator *generator, CirCplusOperator operation,
                                   CirCplusValue value, uint32_t slot)
{
    if (operation == CIR_CPLUS_NOT) {
        value = cir_cplus_emit_truth(generator, value, slot);
    }
    return CIR_CPLUS_EMIT_RESULT(generator, operations[operation][value.kind], value.kind, slot,
                                 value);
}

static CirCplusValue emit_comparison(CirCplusGenerator *generator, CirCplusOperator operation,
                                     CirCplusValue left, CirCplusValue right, uint32_t slot)
{
    const bool is_number = left.kind == CIR_CPLUS_INT || left.kind == CIR_CPLUS_FLOAT;
    if (operation == CIR_CPLUS_UNEQUAL && !is_number) {
        const CirCplusValue equal = emit_comparison(generator, CIR_CPLUS_EQUAL, left, right, slot);
        return cir_cplus_emit_unary(generator, CIR_CPLUS_NOT, equal, slot);
    }
    return CIR_CPLUS_EMIT_RESULT(generator, operations[operation][left.kind], CIR_CPLUS_INT, slot,
                                 left, right);
}

static CirCplusValue emit_arithmetic(CirCplusGenerator *generator,
                                     const CirCplusExpression *expression, CirCplusValue first,
                                     CirCplusValue second, uint32_t slot)
{
    const CirCplusOperation operation = operations[expression->operation][first.kind];
    const CirCplusValue result =
        CIR_CPLUS_EMIT_RESULT(generator, operation, first.kind, slot, first, second);

    const bool divides = operation == CIR_OP_DIVIDE_INT || operation == CIR_OP_REMAINDER_INT;
    const bool may_be_zero = second.literal == NULL || second.literal->value[0].bits == 0;
    if ((divides && may_be_zero) || operation == CIR_OP_ADD_STRING) {
        cir_cplus_blame_last(generator, expression->place);
    }
    return result;
}

static CirCplusValue emit_operator(CirCplusGenerator *generator,
                                   const CirCplusExpression *expression, CirCplusValue a,
                                   CirCplusValue b, uint32_t slot)
{
    switch (expression->operation) {
    case CIR_CPLUS_EQUAL:
    case CIR_CPLUS_UNEQUAL:
    case CIR_CPLUS_LESS:
    case CIR_CPLUS_LESS_EQUAL:
        return emit_comparison(generator, expression->operation, a, b, slot);
    case CIR_CPLUS_GREATER:
        return emit_comparison(generator, CIR_CPLUS_LESS, b, a, slot);
    case CIR_CPLUS_GREATER_EQUAL:
        return emit_comparison(generator, CIR_CPLUS_LESS_EQUAL, b, a, slot);
    case CIR_CPLUS_XOR:
        b = cir_cplus_emit_unary(generator, CIR_CPLUS_NOT, b, generator->top);
        return emit_comparison(generator, CIR_CPLUS_UNEQUAL, a, b, slot);
    default:
        if (a.kind == CIR_CPLUS_FLOAT && b.kind == CIR_CPLUS_VECTOR) {
            return emit_arithmetic(generator, expression, b, a, slot);
        }
        return emit_arithmetic(generator, expression, a, b, slot);
    }
}

// The 1 of `++` or `--`.
static CirCplusValue unit_value(CirCplusKind kind)
{
    static const CirCplusExpression units[] = {
        [CIR_CPLUS_INT] = {.kind = CIR_CPLUS_LITERAL, .value = {{.integer = 1}}},
        [CIR_CPLUS_FLOAT] = {.kind = CIR_CPLUS_LITERAL, .value = {{.number = 1}}},
    };
    return (CirCplusValue){.kind = kind, .literal = &units[kind]};
}

CirCplusValue cir_cplus_emit_binary(CirCplusGenerator *generator,
                                    const CirCplusExpression *expression, CirCplusValue left,
                                    uint32_t slot)
{
    if (expression->kind == CIR_CPLUS_POSTFIX) {
        return emit_arithmetic(generator, expression, left, unit_value(left.kind), slot);
    }

    CirCplusType left_type = expression->left->type;
    if (expression->operation == CIR_CPLUS_XOR) {
        left = cir_cplus_emit_unary(generator, CIR_CPLUS_NOT, left, slot);
        left_type = expression->type;
    }

    const uint32_t held_count = generator->held.count;
    left = cir_cplus_protect(generator, left, expression->right);
    cir_cplus_hold(generator, left, left_type);
    const CirCplusValue right = cir_cplus_emit_value(generator, expression->right);
    generator->held.count = held_count;

    return emit_operator(generator, expression, left, right, slot);
}
