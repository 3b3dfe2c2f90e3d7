// Works out constant expressions, with the same arithmetic as a running program.
#include "compile/cplus/check/checker.h"
#include "script/cplus/arithmetic.h"

static bool is_literal(const CirCplusExpression *expression)
{
    return expression->kind == CIR_CPLUS_LITERAL;
}

static int32_t int_of(const CirCplusExpression *literal)
{
    return literal->value[0].integer;
}

static float float_of(const CirCplusExpression *literal)
{
    return literal->value[0].number;
}

static CirCplusVector vector_of(const CirCplusExpression *literal)
{
    const CirCplusSlot *value = literal->value;
    return (CirCplusVector){value[0].number, value[1].number, value[2].number};
}

// A handle's literal is none, whose slots are zero.
static bool truth_of(const CirCplusExpression *literal)
{
    return literal->type.kind == CIR_CPLUS_FLOAT ? float_of(literal) != 0 : int_of(literal) != 0;
}

// Each `give` makes the expression a literal of the type that it has.

static bool give_int(CirCplusExpression *expression, int32_t value)
{
    cir_cplus_replace(
        expression, &(CirCplusExpression){CIR_CPLUS_LITERAL, .place = expression->place,
                                          .type = expression->type, .value = {{.integer = value}}});
    return true;
}

static bool give_vector(CirCplusExpression *expression, CirCplusVector value)
{
    give_int(expression, 0);
    expression->value[0].number = value.x;
    expression->value[1].number = value.y;
    expression->value[2].number = value.z;
    return true;
}

static bool give_float(CirCplusExpression *expression, float value)
{
    return give_vector(expression, (CirCplusVector){value});
}

static bool give_string(CirCplusChecker *checker, CirCplusExpression *expression, const char *text)
{
    char *copy = cir_cplus_allocated(checker->report, cir_arena_copy_string(checker->arena, text));
    give_int(expression, 0);
    expression->text = copy;
    return copy != NULL;
}

// A double holds any int and any float exactly.
static bool compare(CirCplusOperator operation, double left, double right)
{
    switch (operation) {
    case CIR_CPLUS_EQUAL:
        return left == right;
    case CIR_CPLUS_UNEQUAL:
        return left != right;
    case CIR_CPLUS_LESS:
        return left < right;
    case CIR_CPLUS_LESS_EQUAL:
        return left <= right;
    case CIR_CPLUS_GREATER:
        return left > right;
    default:
        return left >= right;
    }
}

static bool fold_ints(CirCplusExpression *binary, int32_t left, int32_t right)
{
    switch (binary->operation) {
    case CIR_CPLUS_ADD:
        return give_int(binary, cir_cplus_add_int(left, right));
    case CIR_CPLUS_SUBTRACT:
        return give_int(binary, cir_cplus_subtract_int(left, right));
    case CIR_CPLUS_MULTIPLY:
        return give_int(binary, cir_cplus_multiply_int(left, right));
    case CIR_CPLUS_DIVIDE: // By zero, it is left to be a fault.
        return right == 0 || give_int(binary, cir_cplus_divide_int(left, right));
    case CIR_CPLUS_REMAINDER:
        return right == 0 || give_int(binary, cir_cplus_remainder_int(left, right));
    case CIR_CPLUS_BIT_AND:
        return give_int(binary, left & right);
    case CIR_CPLUS_BIT_OR:
        return give_int(binary, left | right);
    case CIR_CPLUS_BIT_XOR:
        return give_int(binary, left ^ right);
    case CIR_CPLUS_SHIFT_LEFT:
        return give_int(binary, cir_cplus_shift_left_int(left, right));
    case CIR_CPLUS_SHIFT_RIGHT:
        return give_int(binary, cir_cplus_shift_right_int(left, right));
    default:
        return give_int(binary, compare(binary->operation, left, right));
    }
}

static bool fold_floats(CirCplusExpression *binary, float left, float right)
{
    switch (binary->operation) {
    case CIR_CPLUS_ADD:
        return give_float(binary, left + right);
    case CIR_CPLUS_SUBTRACT:
        return give_float(binary, left - right);
    case CIR_CPLUS_MULTIPLY:
        return give_float(binary, left * right);
    case CIR_CPLUS_DIVIDE:
        return give_float(binary, left / right);
    default:
        return give_int(binary, compare(binary->operation, left, right));
    }
}

static bool give_equality(CirCplusExpression *binary, bool is_equal)
{
    return give_int(binary, is_equal == (binary->operation == CIR_CPLUS_EQUAL));
}

static bool fold_vectors(CirCplusExpression *binary, CirCplusVector left,
                         const CirCplusExpression *right)
{
    switch (binary->operation) {
    case CIR_CPLUS_ADD:
        return give_vector(binary, cir_cplus_add_vector(left, vector_of(right)));
    case CIR_CPLUS_SUBTRACT:
        return give_vector(binary, cir_cplus_subtract_vector(left, vector_of(right)));
    case CIR_CPLUS_MULTIPLY:
        return give_vector(binary, cir_cplus_multiply_vector(left, float_of(right)));
    case CIR_CPLUS_DIVIDE:
        return give_vector(binary, cir_cplus_divide_vector(left, float_of(right)));
    default:
        return give_equality(binary, cir_cplus_equal_vector(left, vector_of(right)));
    }
}

static bool fold_strings(CirCplusChecker *checker, CirCplusExpression *binary)
{
    // The arithmetic reads strings that have their full room.
    char left[CIR_CPLUS_STRING_SIZE] = {0};
    char right[CIR_CPLUS_STRING_SIZE] = {0};
    snprintf(left, sizeof left, "%s", binary->left->text);
    snprintf(right, sizeof right, "%s", binary->right->text);

    if (binary->operation != CIR_CPLUS_ADD) {
        return give_equality(binary, cir_cplus_equal_string(left, right));
    }
    if (!cir_cplus_add_string(left, left, right)) {
        return cir_cplus_reject(checker->report, CIR_ERROR_LIMIT, binary->place,
                                "this string would have %zu bytes, and the limit is %d",
                                strlen(left) + strlen(right), CIR_CPLUS_MAX_STRING_BYTES);
    }
    return give_string(checker, binary, left);
}

static bool fold_binary(CirCplusChecker *checker, CirCplusExpression *binary)
{
    const CirCplusExpression *left = binary->left;
    const CirCplusExpression *right = binary->right;
    if (!is_literal(left)) {
        return true;
    }

    const bool is_or = binary->operation == CIR_CPLUS_OR;
    if (is_or || binary->operation == CIR_CPLUS_AND) {
        const CirCplusExpression *decider = truth_of(left) == is_or ? left : right;
        return !is_literal(decider) || give_int(binary, truth_of(decider));
    }
    if (!is_literal(right)) {
        return true;
    }
    if (binary->operation == CIR_CPLUS_XOR) {
        return give_int(binary, truth_of(left) != truth_of(right));
    }

    switch (left->type.kind) {
    case CIR_CPLUS_FLOAT:
        return right->type.kind == CIR_CPLUS_VECTOR
                   ? fold_vectors(binary, vector_of(right), left)
                   : fold_floats(binary, float_of(left), float_of(right));
    case CIR_CPLUS_VECTOR:
        return fold_vectors(binary, vector_of(left), right);
    case CIR_CPLUS_STRING:
        return fold_strings(checker, binary);
    default:
        return fold_ints(binary, int_of(left), int_of(right));
    }
}

static bool fold_unary(CirCplusExpression *unary, const CirCplusExpression *operand)
{
    if (unary->operation == CIR_CPLUS_NOT) {
        return give_int(unary, !truth_of(operand));
    }
    if (unary->operation == CIR_CPLUS_COMPLEMENT) {
        return give_int(unary, ~int_of(operand));
    }

    switch (operand->type.kind) {
    case CIR_CPLUS_INT:
        return give_int(unary, cir_cplus_negate_int(int_of(operand)));
    case CIR_CPLUS_FLOAT:
        return give_float(unary, -float_of(operand));
    default:
        return give_vector(unary, cir_cplus_negate_vector(vector_of(operand)));
    }
}

static bool fold_conversion(CirCplusChecker *checker, CirCplusExpression *conversion)
{
    const CirCplusExpression *value = conversion->left;
    if (conversion->type.kind == CIR_CPLUS_INT) {
        return give_int(conversion, cir_cplus_float_to_int(float_of(value)));
    }
    if (conversion->type.kind == CIR_CPLUS_FLOAT) {
        return give_float(conversion, (float)int_of(value));
    }

    char text[CIR_CPLUS_STRING_SIZE];
    if (value->type.kind == CIR_CPLUS_INT) {
        cir_cplus_int_to_string(text, int_of(value));
    } else if (value->type.kind == CIR_CPLUS_FLOAT) {
        cir_cplus_float_to_string(text, float_of(value));
    } else {
        cir_cplus_vector_to_string(text, vector_of(value));
    }
    return give_string(checker, conversion, text);
}

static bool fold_built_in_of_one(CirCplusExpression *call, const CirCplusExpression *value)
{
    switch (call->built_in) {
    case CIR_CPLUS_BUILT_IN_SQRT:
        return give_float(call, sqrtf(float_of(value)));
    case CIR_CPLUS_BUILT_IN_ABS:
        return call->type.kind == CIR_CPLUS_INT ? give_int(call, cir_cplus_abs_int(int_of(value)))
                                                : give_float(call, fabsf(float_of(value)));
    case CIR_CPLUS_BUILT_IN_FLOOR:
        return give_float(call, floorf(float_of(value)));
    case CIR_CPLUS_BUILT_IN_SIN:
        return give_float(call, sinf(float_of(value)));
    case CIR_CPLUS_BUILT_IN_COS:
        return give_float(call, cosf(float_of(value)));
    case CIR_CPLUS_BUILT_IN_TAN:
        return give_float(call, tanf(float_of(value)));
    case CIR_CPLUS_BUILT_IN_ASIN:
        return give_float(call, asinf(float_of(value)));
    case CIR_CPLUS_BUILT_IN_ACOS:
        return give_float(call, acosf(float_of(value)));
    case CIR_CPLUS_BUILT_IN_ATAN:
        return give_float(call, atanf(float_of(value)));
    case CIR_CPLUS_BUILT_IN_EXP:
        return give_float(call, expf(float_of(value)));
    case CIR_CPLUS_BUILT_IN_LOG:
        return give_float(call, logf(float_of(value)));
    case CIR_CPLUS_BUILT_IN_CEIL:
        return give_float(call, ceilf(float_of(value)));
    case CIR_CPLUS_BUILT_IN_ROUND:
        return give_float(call, roundf(float_of(value)));
    case CIR_CPLUS_BUILT_IN_LENGTH:
        return value->type.kind == CIR_CPLUS_STRING
                   ? give_int(call, (int32_t)strlen(value->text))
                   : give_float(call, cir_cplus_length_vector(vector_of(value)));
    case CIR_CPLUS_BUILT_IN_NORMALIZE:
        return give_vector(call, cir_cplus_normalize_vector(vector_of(value)));
    default:
        return true;
    }
}

static bool fold_built_in_of_two(CirCplusExpression *call, const CirCplusExpression *left,
                                 const CirCplusExpression *right)
{
    const bool is_int = call->type.kind == CIR_CPLUS_INT;
    switch (call->built_in) {
    case CIR_CPLUS_BUILT_IN_MIN:
        return is_int ? give_int(call, cir_cplus_min_int(int_of(left), int_of(right)))
                      : give_float(call, cir_cplus_min_float(float_of(left), float_of(right)));
    case CIR_CPLUS_BUILT_IN_MAX:
        return is_int ? give_int(call, cir_cplus_max_int(int_of(left), int_of(right)))
                      : give_float(call, cir_cplus_max_float(float_of(left), float_of(right)));
    case CIR_CPLUS_BUILT_IN_ATAN2:
        return give_float(call, atan2f(float_of(left), float_of(right)));
    case CIR_CPLUS_BUILT_IN_POW:
        return give_float(call, powf(float_of(left), float_of(right)));
    case CIR_CPLUS_BUILT_IN_FMOD:
        return give_float(call, fmodf(float_of(left), float_of(right)));
    case CIR_CPLUS_BUILT_IN_DISTANCE:
        return give_float(call, cir_cplus_distance_vector(vector_of(left), vector_of(right)));
    case CIR_CPLUS_BUILT_IN_DOT:
        return give_float(call, cir_cplus_dot_vector(vector_of(left), vector_of(right)));
    case CIR_CPLUS_BUILT_IN_CROSS:
        return give_vector(call, cir_cplus_cross_vector(vector_of(left), vector_of(right)));
    default:
        return true;
    }
}

static bool fold_built_in_of_three(CirCplusChecker *checker, CirCplusExpression *call,
                                   const CirCplusExpression *first,
                                   const CirCplusExpression *second,
                                   const CirCplusExpression *third)
{
    char text[CIR_CPLUS_STRING_SIZE] = {0};
    switch (call->built_in) {
    case CIR_CPLUS_BUILT_IN_VECTOR:
        return give_vector(call,
                           (CirCplusVector){float_of(first), float_of(second), float_of(third)});
    case CIR_CPLUS_BUILT_IN_CLAMP:
        return call->type.kind == CIR_CPLUS_INT
                   ? give_int(call,
                              cir_cplus_clamp_int(int_of(first), int_of(second), int_of(third)))
                   : give_float(call, cir_cplus_clamp_float(float_of(first), float_of(second),
                                                            float_of(third)));
    case CIR_CPLUS_BUILT_IN_LERP:
        return call->type.kind == CIR_CPLUS_VECTOR
                   ? give_vector(call, cir_cplus_lerp_vector(vector_of(first), vector_of(second),
                                                             float_of(third)))
                   : give_float(call, cir_cplus_lerp_float(float_of(first), float_of(second),
                                                           float_of(third)));
    case CIR_CPLUS_BUILT_IN_SUBSTRING:
        snprintf(text, sizeof text, "%s", first->text);
        cir_cplus_slice_string(text, text, int_of(second), int_of(third));
        return give_string(checker, call, text);
    default:
        return true;
    }
}

static bool fold_built_in(CirCplusChecker *checker, CirCplusExpression *call)
{
    const CirCplusExpression *values[3];
    uint32_t count = 0;
    for (const CirCplusExpression *each = call->arguments; each != NULL; each = each->next) {
        if (!is_literal(each) || count == CIR_COUNT(values)) {
            return true;
        }
        values[count++] = each;
    }

    switch (count) {
    case 1:
        return fold_built_in_of_one(call, values[0]);
    case 2:
        return fold_built_in_of_two(call, values[0], values[1]);
    case 3:
        return fold_built_in_of_three(checker, call, values[0], values[1], values[2]);
    default:
        return true;
    }
}

bool cir_cplus_fold(CirCplusChecker *checker, CirCplusExpression *expression)
{
    const CirCplusExpression *left = expression->left;
    switch (expression->kind) {
    case CIR_CPLUS_BINARY:
        return fold_binary(checker, expression);
    case CIR_CPLUS_UNARY:
        return !is_literal(left) || fold_unary(expression, left);
    case CIR_CPLUS_CONVERSION:
        return !is_literal(left) || fold_conversion(checker, expression);
    case CIR_CPLUS_COMPONENT:
        return !is_literal(left) ||
               give_float(expression, left->value[expression->component].number);
    case CIR_CPLUS_BUILT_IN:
        return fold_built_in(checker, expression);
    case CIR_CPLUS_CHOICE:
        if (is_literal(expression->condition)) {
            cir_cplus_replace(expression,
                              truth_of(expression->condition) ? left : expression->right);
        }
        return true;
    default:
        return true;
    }
}
