// A whole script: first what it declares, so that order does not matter, and then each body.
#include "compile/cplus/check/checker.h"
#include "script/cplus/game/engine_events.h"

#include <string.h>

static void check_parameter(CirCplusChecker *checker, const CirCplusDefinition *function,
                            CirCplusVariable *parameter)
{
    if (parameter->name == NULL) {
        // Each of a frame's locals needs a name of its own.
        char *name = cir_arena_format(checker->arena, "unnamed@%u:%u", parameter->place.line,
                                      parameter->place.column);
        parameter->name = cir_cplus_allocated(checker->report, name) == NULL ? "unnamed" : name;
    }

    if (parameter->type.kind == CIR_CPLUS_VOID) {
        cir_cplus_add_error(checker->report, CIR_ERROR_TYPE, parameter->place,
                            "a parameter cannot be void");
        parameter->is_broken = true;
    } else if (function->is_event && parameter->type.is_reference) {
        cir_cplus_add_error(checker->report, CIR_ERROR_TYPE, parameter->place,
                            "an event takes no references, since each handler gets its own copy");
        parameter->type.is_reference = false;
    } else {
        parameter->is_broken =
            !cir_cplus_check_type(checker, parameter->type, parameter->type_place);
    }
}

static void check_engine_handler(CirCplusChecker *checker, const CirCplusDefinition *handler)
{
    CirCplusType types[CIR_CPLUS_MAX_PARAMETERS];
    uint32_t count = 0;
    for (const CirCplusVariable *each = handler->parameters; each != NULL; each = each->next) {
        if (each->is_broken) {
            return;
        }
        types[count++] = each->type;
    }

    CirError error;
    const char *meant = cir_cplus_engine_event_meant(handler->name);
    if (!cir_cplus_check_engine_handler(handler->name, types, count, &error)) {
        cir_cplus_add_error(checker->report, error.code, handler->place, "%s", error.message);
    } else if (meant != NULL) {
        cir_cplus_warn(checker->report, CIR_ERROR_UNKNOWN, handler->place,
                       "the engine has no event \"%s\"; did you mean \"%s\"?", handler->name,
                       meant);
    }
}

static void check_signature(CirCplusChecker *checker, CirCplusDefinition *function)
{
    const CirCplusKind result = function->result.kind;
    function->has_unknown_result =
        !cir_cplus_check_type(checker, function->result, function->result_place);
    for (CirCplusVariable *each = function->parameters; each != NULL; each = each->next) {
        check_parameter(checker, function, each);
    }

    if (function->is_event && result != CIR_CPLUS_VOID) {
        cir_cplus_add_error(checker->report, CIR_ERROR_TYPE, function->result_place,
                            "an event must be void, since any number of entities may hear it");
        function->has_unknown_result = true;
    }
    if (function->is_event) {
        check_engine_handler(checker, function);
    }

    const bool is_runnable = function->parameters == NULL && result <= CIR_CPLUS_INT;
    if (!is_runnable && !function->has_unknown_result && strcmp(function->name, "main") == 0) {
        cir_cplus_add_error(checker->report, CIR_ERROR_TYPE, function->place,
                            "main must be `int main()` or `void main()`");
    }
}

static bool have_same_signature(const CirCplusDefinition *left, const CirCplusDefinition *right)
{
    const CirCplusVariable *one = left->parameters;
    const CirCplusVariable *other = right->parameters;
    while (one != NULL && other != NULL && cir_cplus_type_equals(one->type, other->type)) {
        one = one->next;
        other = other->next;
    }
    return one == NULL && other == NULL && left->is_thread == right->is_thread &&
           cir_cplus_type_equals(left->result, right->result);
}

static void declare_functions(CirCplusChecker *checker)
{
    for (CirCplusDefinition *each = checker->syntax->tree->functions; each; each = each->next) {
        check_signature(checker, each);

        const CirCplusDefinition *earlier = cir_cplus_find_named(&checker->functions, each->name);
        if (earlier == NULL) {
            cir_cplus_add_named(checker, &checker->functions, each->name, each);
        } else {
            cir_cplus_report_twice(checker, each->name, each->place, earlier->place);
        }
    }

    for (CirCplusDefinition *each = checker->syntax->prototypes; each; each = each->next) {
        const CirCplusDefinition *defined = cir_cplus_find_named(&checker->functions, each->name);
        if (defined == NULL) {
            check_signature(checker, each);
            cir_cplus_add_named(checker, &checker->prototypes, each->name, each);
        } else if (!have_same_signature(each, defined)) {
            cir_cplus_add_error(
                checker->report, CIR_ERROR_TYPE, each->place,
                "this does not match the definition of \"%s\", at %s", each->name,
                cir_cplus_place_text(checker->report, defined->place, each->place).text);
        }
    }
}

static void declare_globals(CirCplusChecker *checker)
{
    for (CirCplusVariable *each = checker->syntax->tree->globals; each; each = each->next) {
        const CirCplusDefinition *function = cir_cplus_find_named(&checker->functions, each->name);
        if (function != NULL) {
            cir_cplus_report_twice(checker, each->name, each->place, function->place);
        }
        cir_cplus_check_variable(checker, each);
    }
}

// One that runs off its end gives zero. That is surely a slip only if it returns nowhere.
static void check_end(CirCplusChecker *checker, const CirCplusDefinition *function)
{
    if (!checker->is_reachable || function->result.kind == CIR_CPLUS_VOID || function->is_broken ||
        function->has_unknown_result || strcmp(function->name, "main") == 0) {
        return;
    }

    if (checker->has_return) {
        cir_cplus_warn(checker->report, CIR_ERROR_VALUE, function->end,
                       "\"%s\" may end here without a return, and then gives zero", function->name);
    } else {
        cir_cplus_add_error(checker->report, CIR_ERROR_TYPE, function->end,
                            "\"%s\" must return %s, or be void", function->name,
                            cir_cplus_describe(function->result).text);
    }
}

static void check_body(CirCplusChecker *checker, CirCplusDefinition *function)
{
    checker->function = function;
    checker->is_reachable = true;
    checker->has_return = false;
    checker->uses.count = 0;
    cir_map_clear(&checker->unknown);

    cir_cplus_open_scope(checker);
    for (CirCplusVariable *each = function->parameters; each != NULL; each = each->next) {
        CirCplusSymbol *symbol = cir_cplus_declare(checker, each);
        if (symbol != NULL) {
            symbol->is_ready = true;
            cir_cplus_note_set(checker, symbol);
        }
    }

    cir_cplus_check_statements(checker, function->body);
    cir_cplus_close_scope(checker);
    check_end(checker, function);
}

void cir_cplus_check(const CirCplusInput *input, CirCplusReport *report, CirCplusSyntax *syntax)
{
    const CirMap empty = {.heap = report->heap};
    CirCplusChecker checker = {
        .catalogue = input->catalogue,
        .arena = input->arena,
        .report = report,
        .syntax = syntax,
        .symbols = empty,
        .functions = empty,
        .prototypes = empty,
        .classes = empty,
        .unknown = empty,
    };

    cir_cplus_check_classes(&checker);
    declare_functions(&checker);
    declare_globals(&checker);
    for (CirCplusDefinition *each = syntax->tree->functions; each != NULL; each = each->next) {
        check_body(&checker, each);
    }

    cir_map_free(&checker.symbols);
    cir_map_free(&checker.functions);
    cir_map_free(&checker.prototypes);
    cir_map_free(&checker.classes);
    cir_map_free(&checker.unknown);
    CIR_ARRAY_FREE(report->heap, checker.chain);
    CIR_ARRAY_FREE(report->heap, checker.uses);
}
