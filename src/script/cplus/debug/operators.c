#include "script/cplus/debug/operators.h"

#include <string.h>

#include "script/cplus/arithmetic.h"

static bool compare(const char *symbol, double left, double right)
{
    const bool allows_equal = symbol[1] == '=';
    switch (symbol[0]) {
    case '<':
        return left < right || (allows_equal && left == right);
    case '>':
        return left > right || (allows_equal && left == right);
    case '!':
        return left != right;
    default:
        return left == right;
    }
}

static float calculate_floats(char symbol, float left, float right)
{
    switch (symbol) {
    case '+':
        return left + right;
    case '-':
        return left - right;
    case '*':
        return left * right;
    default:
        return left / right;
    }
}

static bool calculate_ints(char symbol, int32_t left, int32_t right, int32_t *result,
                           CirError *error)
{
    if (symbol == '+') {
        *result = cir_cplus_add_int(left, right);
    } else if (symbol == '-') {
        *result = cir_cplus_subtract_int(left, right);
    } else if (symbol == '*') {
        *result = cir_cplus_multiply_int(left, right);
    } else if (right == 0) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "division by zero");
    } else if (symbol == '/') {
        *result = cir_cplus_divide_int(left, right);
    } else {
        *result = cir_cplus_remainder_int(left, right);
    }
    return true;
}

// Of two values of one kind that is no number.
static bool are_equal(CirCplusDatum left, CirCplusDatum right)
{
    const CirCplusSlot *first = left.slots;
    const CirCplusSlot *second = right.slots;
    if (left.type.kind == CIR_CPLUS_STRING) {
        return strncmp((const char *)first, (const char *)second, CIR_CPLUS_MAX_STRING_BYTES) == 0;
    }
    if (left.type.kind == CIR_CPLUS_HANDLE) {
        return first[0].bits == second[0].bits && first[1].bits == second[1].bits;
    }
    return first[0].number == second[0].number && first[1].number == second[1].number &&
           first[2].number == second[2].number;
}

static bool operate_on_vector(char symbol, CirCplusDatum left, CirCplusDatum right,
                              CirCplusDatum *result)
{
    const bool is_sum =
        (symbol == '+' || symbol == '-') && cir_cplus_datum_is(right, CIR_CPLUS_VECTOR);
    const bool is_scaled = (symbol == '*' || symbol == '/') && cir_cplus_datum_is_number(right);
    if (!cir_cplus_datum_is(left, CIR_CPLUS_VECTOR) || !(is_sum || is_scaled)) {
        return false;
    }

    result->type.kind = CIR_CPLUS_VECTOR;
    for (uint32_t i = 0; i < CIR_CPLUS_VECTOR_SLOTS; i++) {
        const float other = is_sum ? right.slots[i].number : cir_cplus_datum_float(right);
        result->slots[i].number = calculate_floats(symbol, left.slots[i].number, other);
    }
    return true;
}

bool cir_cplus_debug_operate(const char *symbol, CirCplusDatum left, CirCplusDatum right,
                             CirCplusDatum *result, CirError *error)
{
    const bool is_comparison = strchr("=!<>", symbol[0]) != NULL;
    const bool is_equality = symbol[0] == '=' || symbol[0] == '!';
    const bool are_numbers = cir_cplus_datum_is_number(left) && cir_cplus_datum_is_number(right);
    const bool are_alike = left.type.rows == 0 && cir_cplus_datum_is(right, left.type.kind);
    CirCplusSlot *slot = result->slots;
    result->type = (CirCplusType){.kind = CIR_CPLUS_INT};

    const bool are_ints = are_alike && left.type.kind == CIR_CPLUS_INT;
    if (are_ints && !is_comparison) {
        return calculate_ints(symbol[0], left.slots->integer, right.slots->integer, &slot->integer,
                              error);
    }

    if (are_ints) {
        slot->bits = compare(symbol, left.slots->integer, right.slots->integer);
    } else if (are_numbers && is_comparison) {
        slot->bits = compare(symbol, cir_cplus_datum_float(left), cir_cplus_datum_float(right));
    } else if (are_numbers && symbol[0] != '%') {
        result->type.kind = CIR_CPLUS_FLOAT;
        slot->number =
            calculate_floats(symbol[0], cir_cplus_datum_float(left), cir_cplus_datum_float(right));
    } else if (are_alike && is_equality) {
        slot->bits = are_equal(left, right) == (symbol[0] == '=');
    } else if (!operate_on_vector(symbol[0], left, right, result) &&
               !(symbol[0] == '*' && operate_on_vector('*', right, left, result))) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE, "the debugger has no %s for %s and %s",
                        symbol, cir_cplus_type_text(left.type).text,
                        cir_cplus_type_text(right.type).text);
    }
    return true;
}
