// Statements, and whether the code after each can be reached.
#include "compile/cplus/check/checker.h"

static void check_statement(CirCplusChecker *checker, CirCplusStatement *statement);

void cir_cplus_check_statements(CirCplusChecker *checker, CirCplusStatement *list)
{
    for (; list != NULL && !cir_cplus_report_is_full(checker->report); list = list->next) {
        check_statement(checker, list);
    }
}

static void check_scope(CirCplusChecker *checker, CirCplusStatement *list)
{
    cir_cplus_open_scope(checker);
    cir_cplus_check_statements(checker, list);
    cir_cplus_close_scope(checker);
}

static void check_for_effect(CirCplusChecker *checker, CirCplusExpression *expression)
{
    if (expression != NULL && cir_cplus_check_effect(checker, expression) &&
        cir_cplus_is_none(expression->type)) {
        expression->type = cir_cplus_entity_type();
    }
}

static void check_if(CirCplusChecker *checker, CirCplusStatement *chain)
{
    const bool was_reachable = checker->is_reachable;
    bool is_passed = false;
    uint64_t paused_at = 0;

    // The last branch is the `else`, even if that is NULL.
    for (CirCplusStatement *link = chain;; link = link->otherwise) {
        const bool is_last = link == NULL || link->kind != CIR_CPLUS_IF;
        if (!is_last) {
            cir_cplus_check_test(checker, link->expression);
        }

        const uint64_t paused_before = checker->paused_at;
        checker->is_reachable = was_reachable;
        cir_cplus_check_statements(checker, is_last ? link : link->body);
        if (checker->is_reachable) {
            is_passed = true;
            paused_at = CIR_MAX(paused_at, checker->paused_at);
        }

        checker->paused_at = paused_before;
        if (is_last) {
            break;
        }
    }

    checker->is_reachable = is_passed;
    checker->paused_at = CIR_MAX(checker->paused_at, paused_at);
}

// Gives whether the loop can end by its condition. A broken one is given the benefit of the doubt.
static bool check_loop_condition(CirCplusChecker *checker, CirCplusExpression *condition)
{
    return condition != NULL && cir_cplus_check_test(checker, condition) &&
           (condition->kind != CIR_CPLUS_LITERAL || condition->value[0].bits == 0);
}

static void check_loop(CirCplusChecker *checker, CirCplusStatement *loop)
{
    cir_cplus_open_scope(checker);
    cir_cplus_check_statements(checker, loop->start);

    const uint64_t started_at = checker->clock;
    const uint32_t first_use = checker->uses.count;
    const bool is_tested_first = loop->kind == CIR_CPLUS_FOR;
    bool can_end =
        is_tested_first && check_loop_condition(checker, loop->expression) && checker->is_reachable;

    CirCplusBreakable breakable = {.is_loop = true, .outer = checker->breakable};
    checker->breakable = &breakable;
    cir_cplus_check_statements(checker, loop->body);
    checker->breakable = breakable.outer;

    const bool repeats = checker->is_reachable || breakable.is_continued;
    check_for_effect(checker, loop->step);
    if (!is_tested_first) {
        can_end = check_loop_condition(checker, loop->expression) && repeats;
    }
    if (repeats) {
        cir_cplus_note_repeat(checker, started_at, first_use);
    }

    checker->is_reachable = can_end || breakable.is_left;
    cir_cplus_close_scope(checker);
}

// `labels` holds the switch's earlier ones, by keys that are never 0.
static void check_label(CirCplusChecker *checker, CirCplusStatement *label, CirMap *labels)
{
    CirCplusExpression *value = label->expression;
    if (value != NULL && !cir_cplus_check_int_constant(checker, value, "a case")) {
        return;
    }

    const uint64_t key = value == NULL ? 1 : (uint64_t)value->value[0].bits + 2;
    const CirCplusStatement *earlier = cir_map_pointer(labels, key);
    if (earlier != NULL) {
        cir_cplus_add_error(checker->report, CIR_ERROR_VALUE, label->place,
                            "this switch already has %s, at line %u",
                            value == NULL ? "a default" : "a case of this value",
                            earlier->place.line);
    } else if (!cir_map_put(labels, key, (CirMapValue){.pointer = label})) {
        checker->report->is_out_of_memory = true;
    }
}

static void check_switch(CirCplusChecker *checker, CirCplusStatement *statement)
{
    if (cir_cplus_check_value(checker, statement->expression)) {
        cir_cplus_convert(checker, statement->expression, CIR_CPLUS_PLAIN(CIR_CPLUS_INT),
                          "a switch");
    }

    const bool was_reachable = checker->is_reachable;
    const uint64_t paused_before = checker->paused_at;
    CirCplusBreakable breakable = {.outer = checker->breakable};
    CirMap labels = {.heap = checker->report->heap};
    bool has_default = false;

    checker->breakable = &breakable;
    checker->is_reachable = false;
    cir_cplus_open_scope(checker);
    for (CirCplusStatement *each = statement->body; each != NULL; each = each->next) {
        if (each->kind != CIR_CPLUS_CASE) {
            check_statement(checker, each);
            continue;
        }

        check_label(checker, each, &labels);
        has_default |= each->expression == NULL;
        checker->paused_at = checker->is_reachable ? checker->paused_at : paused_before;
        checker->is_reachable = was_reachable;
    }
    cir_cplus_close_scope(checker);

    checker->breakable = breakable.outer;
    checker->is_reachable |= breakable.is_left || (was_reachable && !has_default);
    cir_map_free(&labels);
}

static void check_jump(CirCplusChecker *checker, const CirCplusStatement *jump)
{
    const bool is_break = jump->kind == CIR_CPLUS_BREAK;
    CirCplusBreakable *target = checker->breakable;
    while (target != NULL && !is_break && !target->is_loop) {
        target = target->outer;
    }

    if (target == NULL) {
        cir_cplus_add_error(checker->report, CIR_ERROR_SYNTAX, jump->place, "%s",
                            is_break ? "this break is in no loop or switch"
                                     : "this continue is in no loop");
    } else if (is_break) {
        target->is_left |= checker->is_reachable;
    } else {
        target->is_continued |= checker->is_reachable;
    }
    checker->is_reachable = false;
}

static void check_return(CirCplusChecker *checker, const CirCplusStatement *statement)
{
    const CirCplusDefinition *function = checker->function;
    CirCplusExpression *value = statement->expression;
    const bool is_void = function->result.kind == CIR_CPLUS_VOID;
    checker->is_reachable = false;
    checker->has_return = true;

    if (function->has_unknown_result) {
        if (value != NULL) {
            cir_cplus_check_expression(checker, value);
        }
    } else if (is_void && value != NULL) {
        cir_cplus_add_error(checker->report, CIR_ERROR_TYPE, value->place,
                            "\"%s\" is void, so it cannot return a value", function->name);
    } else if (!is_void && value == NULL) {
        cir_cplus_add_error(checker->report, CIR_ERROR_TYPE, statement->place,
                            "\"%s\" must return %s", function->name,
                            cir_cplus_describe(function->result).text);
    } else if (value != NULL && cir_cplus_check_value(checker, value)) {
        cir_cplus_convert(checker, value, function->result, "the result of \"%s\"", function->name);
    }
}

static void check_statement(CirCplusChecker *checker, CirCplusStatement *statement)
{
    switch (statement->kind) {
    case CIR_CPLUS_BLOCK:
        check_scope(checker, statement->body);
        break;
    case CIR_CPLUS_DECLARATION:
        cir_cplus_check_variable(checker, statement->variable);
        break;
    case CIR_CPLUS_EXPRESSION:
        check_for_effect(checker, statement->expression);
        break;
    case CIR_CPLUS_IF:
        check_if(checker, statement);
        break;
    case CIR_CPLUS_FOR:
    case CIR_CPLUS_DO:
        check_loop(checker, statement);
        break;
    case CIR_CPLUS_SWITCH:
        check_switch(checker, statement);
        break;
    case CIR_CPLUS_CASE:
        cir_cplus_add_error(checker->report, CIR_ERROR_SYNTAX, statement->place,
                            "a case must stand directly within the braces of a switch");
        break;
    case CIR_CPLUS_BREAK:
    case CIR_CPLUS_CONTINUE:
        check_jump(checker, statement);
        break;
    case CIR_CPLUS_RETURN:
        check_return(checker, statement);
        break;
    }
}
