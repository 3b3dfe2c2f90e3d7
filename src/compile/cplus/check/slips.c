// Warns of what is sound, but seldom meant. Each has a plain way to say that it is meant.
#include "compile/cplus/check/checker.h"
#include "compile/cplus/near_miss.h"

#include <ctype.h>
#include <string.h>

// Whether all that an unchecked expression's last step does is to give a value.
static bool is_idle(const CirCplusChecker *checker, const CirCplusExpression *expression)
{
    switch (expression->kind) {
    case CIR_CPLUS_LITERAL:
    case CIR_CPLUS_VARIABLE:
    case CIR_CPLUS_ITEM:
    case CIR_CPLUS_COMPONENT:
    case CIR_CPLUS_UNARY:
        return true;
    case CIR_CPLUS_BINARY:
        if (expression->operation == CIR_CPLUS_AND || expression->operation == CIR_CPLUS_OR) {
            return is_idle(checker, expression->right);
        }
        return true;
    case CIR_CPLUS_CALL:
        return cir_cplus_built_in_gives_value(expression->text) &&
               cir_cplus_find_named(&checker->functions, expression->text) == NULL;
    default:
        return false;
    }
}

static const CirCplusExpression *find_idle(const CirCplusChecker *checker,
                                           const CirCplusExpression *expression)
{
    for (; expression->kind == CIR_CPLUS_COMMA; expression = expression->left) {
        if (is_idle(checker, expression->right)) {
            return expression->right;
        }
    }
    return is_idle(checker, expression) ? expression : NULL;
}

static void warn_of_idle(CirCplusChecker *checker, const CirCplusExpression *idle)
{
    if (idle->kind == CIR_CPLUS_CALL) {
        cir_cplus_warn(
            checker->report, CIR_ERROR_VALUE, idle->place,
            "%s changes nothing, and its result is not used; assign that, as in x = %s(...)",
            idle->text, idle->text);
    } else if (idle->kind == CIR_CPLUS_BINARY && idle->operation == CIR_CPLUS_EQUAL) {
        cir_cplus_warn(checker->report, CIR_ERROR_VALUE, idle->place,
                       "this compares, and the result is not used; to assign, write =");
    } else {
        cir_cplus_warn(checker->report, CIR_ERROR_VALUE, idle->place,
                       "this value is not used; assign it, or cast it with (void)");
    }
}

bool cir_cplus_check_effect(CirCplusChecker *checker, CirCplusExpression *expression)
{
    // After a syntax error, it may be only the end of what was written.
    const CirCplusExpression *idle =
        checker->function->is_broken ? NULL : find_idle(checker, expression);
    const CirCplusExpression written = idle == NULL ? *expression : *idle;

    const bool is_sound = cir_cplus_check_expression(checker, expression);
    if (is_sound && idle != NULL) {
        warn_of_idle(checker, &written);
    }
    return is_sound;
}

// `while (who = next())` is a habit of many, so what a call gives is let through.
static bool is_meant_to_compare(const CirCplusExpression *condition)
{
    return condition->kind == CIR_CPLUS_ASSIGNMENT && !condition->is_bracketed &&
           condition->operation == CIR_CPLUS_NO_OPERATOR &&
           condition->right->kind != CIR_CPLUS_CALL &&
           condition->right->kind != CIR_CPLUS_ENGINE_CALL;
}

bool cir_cplus_check_test(CirCplusChecker *checker, CirCplusExpression *condition)
{
    const CirCplusPlace place = condition->place;
    const bool is_slip = is_meant_to_compare(condition);

    const bool is_sound = cir_cplus_check_condition(checker, condition);
    if (is_sound && is_slip) {
        cir_cplus_warn(checker->report, CIR_ERROR_VALUE, place,
                       "this assigns; to compare, write ==, or else put it in brackets of its own");
    }
    return is_sound;
}

// A % straight after a digit is a percentage.
static bool has_conversion(const char *text)
{
    for (const char *sign = strchr(text, '%'); sign != NULL; sign = strchr(sign + 1, '%')) {
        const char letter = sign[1 + strspn(sign + 1, "-+.0123456789l")];
        const bool is_percentage = sign > text && isdigit((unsigned char)sign[-1]);
        if (!is_percentage && letter != '\0' && strchr("cdefgisuxX", letter) != NULL) {
            return true;
        }
    }
    return false;
}

void cir_cplus_warn_of_format(CirCplusChecker *checker, const CirCplusExpression *print)
{
    const CirCplusExpression *first = print->arguments;
    if (first != NULL && first->next != NULL && first->kind == CIR_CPLUS_LITERAL &&
        first->type.kind == CIR_CPLUS_STRING && has_conversion(first->text)) {
        cir_cplus_warn(checker->report, CIR_ERROR_VALUE, first->place,
                       "print takes no format; list the values, as in print(\"x is\", x)");
    }
}

void cir_cplus_warn_of_near_event(CirCplusChecker *checker, const CirCplusExpression *call)
{
    for (const CirCplusDefinition *each = checker->syntax->tree->functions; each;
         each = each->next) {
        if (each->is_event && cir_cplus_is_near_miss(call->text, each->name)) {
            cir_cplus_warn(checker->report, CIR_ERROR_UNKNOWN, call->place,
                           "this script has no event \"%s\"; did you mean \"%s\"? If not, declare "
                           "it with a prototype",
                           call->text, each->name);
            return;
        }
    }
}
