#include "compile/cplus/generate/generator.h"

static const CirCplusExpression one = {.kind = CIR_CPLUS_LITERAL, .value = {{.integer = 1}}};

// `a && b` or `a || b`, as 1 or 0.
static CirCplusValue emit_logical(CirCplusGenerator *generator,
                                  const CirCplusExpression *expression)
{
    const uint32_t slot = generator->top;
    const CirCplusLabel is_false = cir_cplus_new_label(generator);
    const CirCplusLabel end = cir_cplus_new_label(generator);

    cir_cplus_emit_branch(generator, expression, false, is_false);
    cir_cplus_emit_move(generator, slot, (CirCplusValue){.kind = CIR_CPLUS_INT, .literal = &one});
    cir_cplus_emit_jump(generator, end);

    cir_cplus_place_label(generator, is_false);
    cir_cplus_emit_move(generator, slot, cir_cplus_zero_value(CIR_CPLUS_INT));
    cir_cplus_place_label(generator, end);
    return cir_cplus_temporary_at(generator, CIR_CPLUS_INT, slot);
}

// Gives whether the value is as whole as an instruction's result.
static bool emit_arm(CirCplusGenerator *generator, const CirCplusExpression *arm, uint32_t slot)
{
    const CirCplusValue value =
        cir_cplus_emit_copy(generator, slot, cir_cplus_emit_value(generator, arm));
    generator->top = slot;
    return value.is_single_use;
}

static CirCplusValue emit_choice(CirCplusGenerator *generator, const CirCplusExpression *choice)
{
    const uint32_t slot = generator->top;
    const CirCplusLabel otherwise = cir_cplus_new_label(generator);
    const CirCplusLabel end = cir_cplus_new_label(generator);

    cir_cplus_emit_branch(generator, choice->condition, false, otherwise);
    const bool is_left_whole = emit_arm(generator, choice->left, slot);
    cir_cplus_emit_jump(generator, end);

    cir_cplus_place_label(generator, otherwise);
    const bool is_right_whole = emit_arm(generator, choice->right, slot);
    cir_cplus_place_label(generator, end);

    CirCplusValue value = cir_cplus_temporary_at(generator, choice->type.kind, slot);
    value.is_single_use = is_left_whole && is_right_whole;
    return value;
}

static CirCplusValue emit_component(CirCplusGenerator *generator,
                                    const CirCplusExpression *expression)
{
    const CirCplusExpression *whole = expression->left;
    if (whole->kind == CIR_CPLUS_VARIABLE || whole->kind == CIR_CPLUS_ITEM) {
        return cir_cplus_emit_read(generator, expression);
    }

    CirCplusValue value = cir_cplus_emit_value(generator, whole);
    if (value.literal != NULL) {
        value = cir_cplus_emit_copy(generator, generator->top, value);
    }
    value.kind = CIR_CPLUS_FLOAT;
    value.slot += expression->component;
    return cir_cplus_shared(value);
}

static CirCplusValue emit_operand(CirCplusGenerator *generator,
                                  const CirCplusExpression *expression)
{
    switch (expression->kind) {
    case CIR_CPLUS_LITERAL:
        return (CirCplusValue){.kind = expression->type.kind, .literal = expression};
    case CIR_CPLUS_SELF:
        return CIR_CPLUS_EMIT_RESULT(generator, CIR_OP_SELF, CIR_CPLUS_HANDLE, generator->top, {0});
    case CIR_CPLUS_VARIABLE:
    case CIR_CPLUS_ITEM:
        return cir_cplus_emit_read(generator, expression);
    case CIR_CPLUS_COMPONENT:
        return emit_component(generator, expression);
    case CIR_CPLUS_BINARY:
        return emit_logical(generator, expression);
    case CIR_CPLUS_CHOICE:
        return emit_choice(generator, expression);
    case CIR_CPLUS_COMMA:
        cir_cplus_emit_effects(generator, expression->left);
        return cir_cplus_emit_value(generator, expression->right);
    case CIR_CPLUS_ASSIGNMENT:
    case CIR_CPLUS_POSTFIX:
        return cir_cplus_emit_assignment(generator, expression, true);
    default:
        return cir_cplus_emit_call(generator, expression);
    }
}

// Whether it begins by taking the value of its `left`.
static bool continues_chain(const CirCplusExpression *expression)
{
    if (expression->kind == CIR_CPLUS_BINARY) {
        return expression->operation != CIR_CPLUS_AND && expression->operation != CIR_CPLUS_OR;
    }
    return expression->kind == CIR_CPLUS_UNARY || expression->kind == CIR_CPLUS_CONVERSION;
}

static CirCplusValue emit_link(CirCplusGenerator *generator, const CirCplusExpression *link,
                               CirCplusValue left, uint32_t slot)
{
    switch (link->kind) {
    case CIR_CPLUS_BINARY:
        return cir_cplus_emit_binary(generator, link, left, slot);
    case CIR_CPLUS_UNARY:
        return cir_cplus_emit_unary(generator, link->operation, left, slot);
    default:
        return cir_cplus_emit_conversion(generator, link->type.kind, left, slot);
    }
}

CirCplusValue cir_cplus_emit_value(CirCplusGenerator *generator,
                                   const CirCplusExpression *expression)
{
    const uint32_t slot = generator->top;
    const uint32_t outer_count = generator->pending.count;

    // `a + b + c` may be any length, so it is walked without recursion.
    for (; continues_chain(expression); expression = expression->left) {
        (void)CIR_CPLUS_APPEND(generator, generator->pending, (CirCplusPending){expression});
    }

    CirCplusValue value = emit_operand(generator, expression);
    while (generator->pending.count > outer_count) {
        const CirCplusPending link = generator->pending.items[--generator->pending.count];
        value = emit_link(generator, link.expression, value, slot);
    }
    return value;
}

void cir_cplus_emit_effects(CirCplusGenerator *generator, const CirCplusExpression *expression)
{
    const uint32_t top = generator->top;
    switch (expression->kind) {
    case CIR_CPLUS_COMMA:
        cir_cplus_emit_effects(generator, expression->left);
        cir_cplus_emit_effects(generator, expression->right);
        break;
    case CIR_CPLUS_ASSIGNMENT:
    case CIR_CPLUS_POSTFIX:
        cir_cplus_emit_assignment(generator, expression, false);
        break;
    default:
        cir_cplus_emit_value(generator, expression);
        break;
    }
    generator->top = top;
}
