// Expressions in general, and those that name a variable or a part of one.
#include "compile/cplus/check/checker.h"

#include <string.h>

enum {
    // The parser counts brackets. Within one pair, operators and methods may nest further.
    MOST_LEVELS = 3 * CIR_CPLUS_MAX_NESTING
};

void cir_cplus_replace(CirCplusExpression *expression, const CirCplusExpression *source)
{
    CirCplusExpression *next = expression->next;
    *expression = *source;
    expression->next = next;
}

// NULL, with the cause reported, if the name stands for nothing that can be used.
static CirCplusSymbol *resolve(CirCplusChecker *checker, CirCplusExpression *use)
{
    CirCplusSymbol *symbol = cir_cplus_find_symbol(checker, use->text);
    if (symbol == NULL) {
        cir_cplus_report_unknown_variable(checker, use);
        return NULL;
    }
    if (symbol->variable->is_broken) {
        return NULL;
    }
    if (!symbol->is_ready) {
        cir_cplus_add_error(checker->report, CIR_ERROR_VALUE, use->place,
                            "\"%s\" is used in its own declaration", use->text);
        return NULL;
    }

    const CirCplusType type = symbol->variable->type;
    use->variable = symbol->variable;
    use->type = (CirCplusType){type.class_name, type.kind};
    return symbol;
}

static bool check_index(CirCplusChecker *checker, CirCplusExpression *index)
{
    return index == NULL ||
           (cir_cplus_check_value(checker, index) &&
            cir_cplus_convert(checker, index, CIR_CPLUS_PLAIN(CIR_CPLUS_INT), "an index"));
}

// One that is out of range is a fault only if the code runs, and it may never.
static void warn_of_index(CirCplusChecker *checker, const CirCplusExpression *index, uint32_t size)
{
    if (index != NULL && index->kind == CIR_CPLUS_LITERAL && index->value[0].bits >= size) {
        cir_cplus_warn(checker->report, CIR_ERROR_VALUE, index->place,
                       "index %d is out of range, which is 0 to %u", index->value[0].integer,
                       size - 1);
    }
}

// A VARIABLE or an ITEM.
static CirCplusSymbol *check_access(CirCplusChecker *checker, CirCplusExpression *use)
{
    CirCplusSymbol *symbol = resolve(checker, use);
    const bool has_row = check_index(checker, use->left);
    if (!check_index(checker, use->right) || !has_row || symbol == NULL) {
        return NULL;
    }

    const CirCplusVariable *variable = symbol->variable;
    const uint32_t given = (use->left != NULL) + (use->right != NULL);
    if (given != variable->dimensions) {
        static const char *const forms[] = {"", "[i]", "[i][j]"};
        cir_cplus_add_error(
            checker->report, CIR_ERROR_TYPE, use->place, "\"%s\" is %s%s%s%s", use->text,
            cir_cplus_describe(variable->type).text,
            variable->dimensions == 0 ? ", not an array" : "; use one item at a time, as ",
            variable->dimensions == 0 ? "" : use->text, forms[variable->dimensions]);
        return NULL;
    }

    warn_of_index(checker, use->left, variable->type.rows);
    warn_of_index(checker, use->right, variable->type.columns);
    use->has_effects = (use->left != NULL && use->left->has_effects) ||
                       (use->right != NULL && use->right->has_effects);
    return symbol;
}

// `self`, `none` and `PI`, unless the script has its own.
static bool is_predefined(const CirCplusChecker *checker, const CirCplusExpression *use)
{
    return use->kind == CIR_CPLUS_VARIABLE &&
           (strcmp(use->text, "self") == 0 || strcmp(use->text, "none") == 0 ||
            strcmp(use->text, "PI") == 0) &&
           cir_cplus_find_symbol(checker, use->text) == NULL;
}

static bool check_variable(CirCplusChecker *checker, CirCplusExpression *use)
{
    if (is_predefined(checker, use) && strcmp(use->text, "PI") == 0) {
        use->kind = CIR_CPLUS_LITERAL;
        use->type = CIR_CPLUS_PLAIN(CIR_CPLUS_FLOAT);
        use->value[0].number = 3.14159265F;
        return true;
    }
    if (is_predefined(checker, use)) {
        const bool is_self = strcmp(use->text, "self") == 0;
        use->kind = is_self ? CIR_CPLUS_SELF : CIR_CPLUS_LITERAL;
        use->type = is_self ? cir_cplus_entity_type() : CIR_CPLUS_PLAIN(CIR_CPLUS_HANDLE);
        return true;
    }
    if (check_access(checker, use) == NULL) {
        return false;
    }

    const CirCplusExpression *value = use->variable->initializer;
    if (use->variable->is_constant && value != NULL && value->kind == CIR_CPLUS_LITERAL) {
        const CirCplusPlace place = use->place;
        cir_cplus_replace(use, value);
        use->place = place;
    }
    return true;
}

// Its `left` has been checked.
static bool select_component(CirCplusChecker *checker, CirCplusExpression *part)
{
    const CirCplusExpression *whole = part->left;
    if (whole->type.kind == CIR_CPLUS_HANDLE) {
        return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, part->place,
                                "%s has only methods, which are called as in %s()",
                                cir_cplus_describe(whole->type).text, part->text);
    }
    if (whole->type.kind != CIR_CPLUS_VECTOR) {
        return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, part->place,
                                "%s has no \"%s\"; only a vector has parts",
                                cir_cplus_describe(whole->type).text, part->text);
    }
    if (part->text[0] < 'x' || part->text[0] > 'z' || part->text[1] != '\0') {
        return cir_cplus_reject(checker->report, CIR_ERROR_UNKNOWN, part->place,
                                "a vector has no \"%s\"; use x, y or z", part->text);
    }

    part->component = (uint32_t)(part->text[0] - 'x');
    part->type = CIR_CPLUS_PLAIN(CIR_CPLUS_FLOAT);
    part->has_effects = whole->has_effects;
    return true;
}

static bool check_component(CirCplusChecker *checker, CirCplusExpression *part)
{
    if (!cir_cplus_check_value(checker, part->left)) {
        return false;
    }

    // What the engine gives as `any` may be a vector.
    cir_cplus_try_convert(checker, part->left, CIR_CPLUS_PLAIN(CIR_CPLUS_VECTOR));
    return select_component(checker, part) && cir_cplus_fold(checker, part);
}

CirCplusSymbol *cir_cplus_check_target(CirCplusChecker *checker, CirCplusExpression *target)
{
    CirCplusExpression *whole = target->kind == CIR_CPLUS_COMPONENT ? target->left : target;
    const bool is_named = whole->kind == CIR_CPLUS_VARIABLE || whole->kind == CIR_CPLUS_ITEM;
    if (!is_named || is_predefined(checker, whole)) {
        if (cir_cplus_check_expression(checker, target)) {
            cir_cplus_add_error(checker->report, CIR_ERROR_TYPE, target->place,
                                "this cannot be changed; only a variable, an array's item, or the "
                                "x, y or z of one can");
        }
        return NULL;
    }

    CirCplusSymbol *symbol = check_access(checker, whole);
    if (symbol == NULL || (whole != target && !select_component(checker, target))) {
        return NULL;
    }
    if (symbol->variable->is_constant) {
        cir_cplus_add_error(checker->report, CIR_ERROR_TYPE, whole->place,
                            "\"%s\" is const, so it cannot be changed", whole->text);
        return NULL;
    }
    return symbol;
}

static bool check_comma(CirCplusChecker *checker, CirCplusExpression *comma)
{
    const bool has_left = cir_cplus_check_expression(checker, comma->left);
    if (!cir_cplus_check_expression(checker, comma->right) || !has_left) {
        return false;
    }

    if (cir_cplus_is_none(comma->right->type)) {
        comma->right->type = cir_cplus_entity_type();
    }
    comma->type = comma->right->type;
    comma->has_effects = comma->left->has_effects || comma->right->has_effects;
    return true;
}

static bool check_by_kind(CirCplusChecker *checker, CirCplusExpression *expression)
{
    switch (expression->kind) {
    case CIR_CPLUS_VARIABLE:
    case CIR_CPLUS_ITEM:
        return check_variable(checker, expression);
    case CIR_CPLUS_COMPONENT:
        return check_component(checker, expression);
    case CIR_CPLUS_UNARY:
        return cir_cplus_check_unary(checker, expression);
    case CIR_CPLUS_BINARY:
        return cir_cplus_check_binary(checker, expression);
    case CIR_CPLUS_CHOICE:
        return cir_cplus_check_choice(checker, expression);
    case CIR_CPLUS_COMMA:
        return check_comma(checker, expression);
    case CIR_CPLUS_CONVERSION:
        return cir_cplus_check_cast(checker, expression);
    case CIR_CPLUS_ASSIGNMENT:
        return cir_cplus_check_assignment(checker, expression);
    case CIR_CPLUS_POSTFIX:
        return cir_cplus_check_postfix(checker, expression);
    case CIR_CPLUS_CALL:
    case CIR_CPLUS_START:
        return cir_cplus_check_call(checker, expression);
    case CIR_CPLUS_ENGINE_CALL:
        return cir_cplus_check_engine_call(checker, expression);
    case CIR_CPLUS_EVENT_CALL:
        return cir_cplus_check_event_call(checker, expression);
    case CIR_CPLUS_LIST:
        return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, expression->place,
                                "only an array, or a row of one, takes { }; a vector is written "
                                "vector(x, y, z)");
    default:
        return true; // A literal.
    }
}

bool cir_cplus_check_expression(CirCplusChecker *checker, CirCplusExpression *expression)
{
    if (checker->depth == 0) {
        checker->chain_breaks = 0;
        checker->is_too_deep = false;
    }
    if (checker->is_too_deep) {
        return false;
    }
    if (checker->depth > MOST_LEVELS || checker->chain_breaks > CIR_CPLUS_MAX_NESTING) {
        checker->is_too_deep = true;
        return cir_cplus_reject(checker->report, CIR_ERROR_LIMIT, expression->place,
                                "expressions nest too deeply here: the limit is %d levels",
                                CIR_CPLUS_MAX_NESTING);
    }

    checker->depth++;
    const bool is_sound = check_by_kind(checker, expression);
    checker->depth--;
    return is_sound;
}

static bool report_no_value(CirCplusChecker *checker, const CirCplusExpression *value)
{
    CirCplusReport *report = checker->report;
    switch (value->kind) {
    case CIR_CPLUS_START:
        return cir_cplus_reject(report, CIR_ERROR_TYPE, value->place,
                                "\"%s\" begins a new thread here, which gives no value; only a "
                                "thread function can wait for its result",
                                value->text);
    case CIR_CPLUS_CALL:
    case CIR_CPLUS_BUILT_IN:
    case CIR_CPLUS_ENGINE_CALL:
    case CIR_CPLUS_EVENT_CALL:
        return cir_cplus_reject(report, CIR_ERROR_TYPE, value->place,
                                "\"%s\" is void, so it gives no value", value->text);
    default:
        return cir_cplus_reject(report, CIR_ERROR_TYPE, value->place,
                                "this is void, so it gives no value");
    }
}

bool cir_cplus_check_value(CirCplusChecker *checker, CirCplusExpression *value)
{
    return cir_cplus_check_expression(checker, value) &&
           (value->type.kind != CIR_CPLUS_VOID || report_no_value(checker, value));
}

bool cir_cplus_check_condition(CirCplusChecker *checker, CirCplusExpression *condition)
{
    return cir_cplus_check_value(checker, condition) &&
           cir_cplus_convert_to_condition(checker, condition);
}

bool cir_cplus_check_int_constant(CirCplusChecker *checker, CirCplusExpression *value,
                                  const char *purpose)
{
    if (!cir_cplus_check_value(checker, value) ||
        !cir_cplus_convert(checker, value, CIR_CPLUS_PLAIN(CIR_CPLUS_INT), "%s", purpose)) {
        return false;
    }
    return value->kind == CIR_CPLUS_LITERAL ||
           cir_cplus_reject(checker->report, CIR_ERROR_VALUE, value->place,
                            "%s must be a constant, such as 8 or a const int", purpose);
}
