#include "anim/machine/formula.h"

#include <math.h>

static const CirField term_fields[] = {
    {CIR_FIELD(CirTerm, kind, &cir_type_uint)},
    {CIR_FIELD(CirTerm, index, &cir_type_uint)},
    {CIR_FIELD(CirTerm, number, &cir_type_float)},
};
static const CirType term_type = {CIR_STRUCT("term", CirTerm, term_fields)};

const CirType cir_formula_type = {
    .kind = CIR_KIND_LIST, .name = "list", .size = sizeof(CirFormula), .element = &term_type};

static uint32_t operand_count(const CirTerm *term)
{
    if (term->kind < CIR_TERM_NEGATE) {
        return 0;
    }
    return term->kind < CIR_TERM_ADD ? 1 : 2;
}

// A term with one operand has it on the right.
static float apply(const CirTerm *term, const CirFormulaInputs *inputs, float left, float right)
{
    switch (term->kind) {
    case CIR_TERM_VARIABLE:
        return inputs->variables[term->index].value;
    case CIR_TERM_SENSE:
        return inputs->senses[term->index];
    case CIR_TERM_NEGATE:
        return -right;
    case CIR_TERM_NOT:
        return (float)(right == 0);
    case CIR_TERM_ABS:
        return fabsf(right);
    case CIR_TERM_ADD:
        return left + right;
    case CIR_TERM_SUBTRACT:
        return left - right;
    case CIR_TERM_MULTIPLY:
        return left * right;
    case CIR_TERM_DIVIDE:
        return right == 0 ? 0 : left / right;
    case CIR_TERM_MIN:
        return CIR_MIN(left, right);
    case CIR_TERM_MAX:
        return CIR_MAX(left, right);
    case CIR_TERM_LESS:
        return (float)(left < right);
    case CIR_TERM_AT_MOST:
        return (float)(left <= right);
    case CIR_TERM_GREATER:
        return (float)(left > right);
    case CIR_TERM_AT_LEAST:
        return (float)(left >= right);
    case CIR_TERM_EQUAL:
        return (float)(left == right);
    case CIR_TERM_UNEQUAL:
        return (float)(left != right);
    case CIR_TERM_AND:
        return (float)(left != 0 && right != 0);
    case CIR_TERM_OR:
        return (float)(left != 0 || right != 0);
    default:
        return term->number;
    }
}

float cir_formula_evaluate(const CirFormula *formula, const CirFormulaInputs *inputs, float absent)
{
    if (formula->count == 0) {
        return absent;
    }

    const CirTerm *terms = CIR_ITEMS(*formula);
    float stack[CIR_MAX_FORMULA_DEPTH] = {0};
    uint32_t depth = 0;
    for (uint32_t i = 0; i < formula->count; i++) {
        const uint32_t operands = operand_count(&terms[i]);
        const float right = operands > 0 ? stack[--depth] : 0;
        const float left = operands > 1 ? stack[--depth] : 0;
        stack[depth++] = cir_formula_limit(apply(&terms[i], inputs, left, right));
    }
    return stack[0];
}

bool cir_formula_is_sound(const CirFormula *formula, uint32_t variable_count)
{
    uint32_t depth = 0;
    for (uint32_t i = 0; i < formula->count; i++) {
        const CirTerm *term = &CIR_ITEMS(*formula)[i];
        const bool is_known = term->kind < CIR_TERM_KIND_COUNT && isfinite(term->number) &&
                              (term->kind != CIR_TERM_VARIABLE || term->index < variable_count) &&
                              (term->kind != CIR_TERM_SENSE || term->index < CIR_SENSE_COUNT);
        if (!is_known || depth < operand_count(term)) {
            return false;
        }

        depth = depth - operand_count(term) + 1;
        if (depth > CIR_MAX_FORMULA_DEPTH) {
            return false;
        }
    }
    return depth <= 1;
}
