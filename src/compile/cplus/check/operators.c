// Which types each operator takes, and what it gives.
#include "compile/cplus/check/checker.h"

static bool takes_only_ints(CirCplusOperator operation)
{
    return operation >= CIR_CPLUS_REMAINDER && operation <= CIR_CPLUS_SHIFT_RIGHT;
}

static bool is_comparison(CirCplusOperator operation)
{
    return operation >= CIR_CPLUS_EQUAL && operation <= CIR_CPLUS_GREATER_EQUAL;
}

static bool is_logical(CirCplusOperator operation)
{
    return operation >= CIR_CPLUS_AND && operation <= CIR_CPLUS_XOR;
}

static bool convert_to(CirCplusChecker *checker, CirCplusExpression *value, CirCplusKind kind)
{
    return cir_cplus_try_convert(checker, value, CIR_CPLUS_PLAIN(kind));
}

// Gives two values one type, if either can take the other's.
static bool unify(CirCplusChecker *checker, CirCplusExpression *left, CirCplusExpression *right)
{
    if (cir_cplus_is_none(left->type) && cir_cplus_is_none(right->type)) {
        left->type = cir_cplus_entity_type();
    }

    // What the engine gives as `any` may have a fraction, which an int beside it must not cut off.
    const bool has_handle =
        left->type.kind == CIR_CPLUS_HANDLE || right->type.kind == CIR_CPLUS_HANDLE;
    if (has_handle && (cir_cplus_is_number(left->type) || cir_cplus_is_number(right->type))) {
        const bool is_left_handle = left->type.kind == CIR_CPLUS_HANDLE;
        return convert_to(checker, is_left_handle ? left : right, CIR_CPLUS_FLOAT) &&
               convert_to(checker, is_left_handle ? right : left, CIR_CPLUS_FLOAT);
    }
    return cir_cplus_try_convert(checker, right, left->type) ||
           cir_cplus_try_convert(checker, left, right->type);
}

static bool suits(CirCplusOperator operation, CirCplusType type)
{
    switch (operation) {
    case CIR_CPLUS_EQUAL:
    case CIR_CPLUS_UNEQUAL:
        return true;
    case CIR_CPLUS_ADD:
        return type.kind != CIR_CPLUS_HANDLE;
    case CIR_CPLUS_SUBTRACT:
        return cir_cplus_is_number(type) || type.kind == CIR_CPLUS_VECTOR;
    default:
        return takes_only_ints(operation) ? type.kind == CIR_CPLUS_INT : cir_cplus_is_number(type);
    }
}

static bool scales_vector(CirCplusOperator operation, const CirCplusExpression *vector)
{
    return vector->type.kind == CIR_CPLUS_VECTOR &&
           (operation == CIR_CPLUS_MULTIPLY || operation == CIR_CPLUS_DIVIDE);
}

static bool fit_operands(CirCplusChecker *checker, CirCplusOperator operation,
                         CirCplusExpression *left, CirCplusExpression *right)
{
    if (takes_only_ints(operation)) {
        return convert_to(checker, left, CIR_CPLUS_INT) &&
               convert_to(checker, right, CIR_CPLUS_INT);
    }
    if (scales_vector(operation, left)) {
        return convert_to(checker, right, CIR_CPLUS_FLOAT);
    }
    if (operation == CIR_CPLUS_MULTIPLY && right->type.kind == CIR_CPLUS_VECTOR) {
        return convert_to(checker, left, CIR_CPLUS_FLOAT);
    }
    return unify(checker, left, right) && suits(operation, left->type);
}

static const char *advice_for(CirCplusOperator operation, CirCplusKind left, CirCplusKind right)
{
    if (takes_only_ints(operation)) {
        return "; it takes two ints";
    }
    if (left == CIR_CPLUS_STRING || right == CIR_CPLUS_STRING) {
        return left == right                ? "; strings have +, == and !="
               : operation == CIR_CPLUS_ADD ? "; (string) gives a value's text"
                                            : "";
    }
    if (left == CIR_CPLUS_VECTOR && right == CIR_CPLUS_VECTOR) {
        return operation == CIR_CPLUS_MULTIPLY ? "; use dot or cross" : "";
    }
    return left == CIR_CPLUS_HANDLE && right == CIR_CPLUS_INT ? "; the empty handle is none" : "";
}

static bool report_operands(CirCplusChecker *checker, const CirCplusExpression *expression,
                            CirCplusType left, CirCplusType right)
{
    return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, expression->place,
                            "\"%s\" cannot take %s and %s%s", expression->text,
                            cir_cplus_describe(left).text, cir_cplus_describe(right).text,
                            advice_for(expression->operation, left.kind, right.kind));
}

// It is a fault only if the code runs, and it may never.
static void warn_of_division(CirCplusChecker *checker, const CirCplusExpression *expression)
{
    const CirCplusExpression *right = expression->right;
    const bool divides =
        expression->operation == CIR_CPLUS_DIVIDE || expression->operation == CIR_CPLUS_REMAINDER;
    if (divides && right->kind == CIR_CPLUS_LITERAL && right->type.kind == CIR_CPLUS_INT &&
        right->value[0].integer == 0) {
        cir_cplus_warn(checker->report, CIR_ERROR_VALUE, expression->place, "division by zero");
    }
}

// A handle such as an `any` stands for a value, and two that are alike are still two handles.
static bool stands_for_value(const CirCplusChecker *checker, CirCplusType type)
{
    return type.kind == CIR_CPLUS_HANDLE && !cir_cplus_is_none(type) &&
           cir_cplus_find_truth(checker->catalogue, type) != NULL;
}

// Both sides have been checked.
static bool join(CirCplusChecker *checker, CirCplusExpression *binary)
{
    const CirCplusOperator operation = binary->operation;
    CirCplusExpression *left = binary->left;
    CirCplusExpression *right = binary->right;
    const CirCplusType left_type = left->type;
    const CirCplusType right_type = right->type;

    if (is_logical(operation)) {
        const bool has_left = cir_cplus_convert_to_condition(checker, left);
        if (!cir_cplus_convert_to_condition(checker, right) || !has_left) {
            return false;
        }
    } else if (stands_for_value(checker, left_type) && stands_for_value(checker, right_type) &&
               !takes_only_ints(operation)) {
        return cir_cplus_reject(
            checker->report, CIR_ERROR_TYPE, binary->place,
            "\"%s\" cannot tell what these two hold; convert one of them, as with .to_float()",
            binary->text);
    } else if (!fit_operands(checker, operation, left, right)) {
        return report_operands(checker, binary, left_type, right_type);
    }

    if (is_logical(operation) || is_comparison(operation)) {
        binary->type = CIR_CPLUS_PLAIN(CIR_CPLUS_INT);
    } else {
        binary->type = right->type.kind == CIR_CPLUS_VECTOR ? right->type : left->type;
    }
    binary->has_effects = left->has_effects || right->has_effects;
    warn_of_division(checker, binary);
    return cir_cplus_fold(checker, binary);
}

// `a + b + c` leans to the left and may be of any length, so this walks it with a loop. Later steps
// do too, but recurse at each conversion in it, as in `a < 0.5 < 0.5`. So those are counted.
bool cir_cplus_check_binary(CirCplusChecker *checker, CirCplusExpression *binary)
{
    const uint32_t base = checker->chain.count;
    CirCplusExpression *first = binary;
    for (; first->kind == CIR_CPLUS_BINARY; first = first->left) {
        CirCplusExpression **link = CIR_ARRAY_PUSH(checker->report->heap, checker->chain);
        if (cir_cplus_allocated(checker->report, link) == NULL) {
            checker->chain.count = base;
            return false;
        }
        *link = first;
    }

    bool is_sound = cir_cplus_check_value(checker, first);
    bool has_conversion = false;
    while (checker->chain.count > base) {
        CirCplusExpression *link = checker->chain.items[--checker->chain.count];
        is_sound = cir_cplus_check_value(checker, link->right) && is_sound && join(checker, link);

        if (is_sound && link->kind == CIR_CPLUS_BINARY &&
            link->left->kind == CIR_CPLUS_CONVERSION) {
            checker->chain_breaks += has_conversion;
            has_conversion = true;
        }
    }
    return is_sound;
}

bool cir_cplus_check_unary(CirCplusChecker *checker, CirCplusExpression *unary)
{
    CirCplusExpression *operand = unary->left;
    if (!cir_cplus_check_value(checker, operand)) {
        return false;
    }

    bool fits = true;
    if (unary->operation == CIR_CPLUS_NOT) {
        if (!cir_cplus_convert_to_condition(checker, operand)) {
            return false;
        }
    } else if (unary->operation == CIR_CPLUS_COMPLEMENT) {
        fits = convert_to(checker, operand, CIR_CPLUS_INT);
    } else if (!suits(CIR_CPLUS_SUBTRACT, operand->type)) {
        fits = convert_to(checker, operand, CIR_CPLUS_FLOAT);
    }
    if (!fits) {
        return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, unary->place,
                                "\"%s\" cannot take %s", unary->text,
                                cir_cplus_describe(operand->type).text);
    }

    if (unary->operation == CIR_CPLUS_ADD) {
        cir_cplus_replace(unary, operand);
        return true;
    }
    if (unary->operation == CIR_CPLUS_SUBTRACT) {
        unary->operation = CIR_CPLUS_NEGATE;
    }
    unary->type =
        unary->operation == CIR_CPLUS_NOT ? CIR_CPLUS_PLAIN(CIR_CPLUS_INT) : operand->type;
    unary->has_effects = operand->has_effects;
    return cir_cplus_fold(checker, unary);
}

bool cir_cplus_check_choice(CirCplusChecker *checker, CirCplusExpression *choice)
{
    CirCplusExpression *left = choice->left;
    CirCplusExpression *right = choice->right;
    const bool has_condition = cir_cplus_check_condition(checker, choice->condition);
    const bool has_left = cir_cplus_check_expression(checker, left);
    if (!cir_cplus_check_expression(checker, right) || !has_left || !has_condition) {
        return false;
    }

    if (!unify(checker, left, right)) {
        return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, choice->place,
                                "the two sides of \":\" must be of one type, but are %s and %s",
                                cir_cplus_describe(left->type).text,
                                cir_cplus_describe(right->type).text);
    }

    choice->type = left->type;
    choice->has_effects = choice->condition->has_effects || left->has_effects || right->has_effects;
    return cir_cplus_fold(checker, choice);
}

static bool check_steppable(CirCplusChecker *checker, const CirCplusExpression *step)
{
    return cir_cplus_is_number(step->left->type) ||
           cir_cplus_reject(checker->report, CIR_ERROR_TYPE, step->place,
                            "\"%s\" takes an int or a float, but this is %s", step->text,
                            cir_cplus_describe(step->left->type).text);
}

// The left side keeps its type, so only the right may be converted.
static bool fit_compound(CirCplusChecker *checker, CirCplusExpression *assignment, const char *name)
{
    const CirCplusOperator operation = assignment->operation;
    const CirCplusType type = assignment->left->type;
    CirCplusExpression *right = assignment->right;

    const bool is_step = assignment->text[1] == assignment->text[0] && assignment->text[2] == '\0';
    if (is_step && !check_steppable(checker, assignment)) {
        return false;
    }

    const bool scales = scales_vector(operation, assignment->left);
    if (!scales && !suits(operation, type)) {
        return report_operands(checker, assignment, type, right->type);
    }
    return cir_cplus_convert(checker, right, scales ? CIR_CPLUS_PLAIN(CIR_CPLUS_FLOAT) : type,
                             "\"%s %s\"", name, assignment->text);
}

bool cir_cplus_check_assignment(CirCplusChecker *checker, CirCplusExpression *assignment)
{
    CirCplusSymbol *symbol = cir_cplus_check_target(checker, assignment->left);
    if (!cir_cplus_check_value(checker, assignment->right) || symbol == NULL) {
        return false;
    }

    const char *name = assignment->left->text;
    assignment->type = assignment->left->type;
    assignment->has_effects = true;
    if (assignment->operation == CIR_CPLUS_NO_OPERATOR) {
        const bool fits =
            cir_cplus_convert(checker, assignment->right, assignment->type, "\"%s\"", name);
        cir_cplus_note_set(checker, symbol);
        return fits;
    }

    if (!fit_compound(checker, assignment, name)) {
        return false;
    }
    warn_of_division(checker, assignment);
    return true;
}

bool cir_cplus_check_postfix(CirCplusChecker *checker, CirCplusExpression *postfix)
{
    if (cir_cplus_check_target(checker, postfix->left) == NULL) {
        return false;
    }

    postfix->type = postfix->left->type;
    postfix->has_effects = true;
    return check_steppable(checker, postfix);
}
