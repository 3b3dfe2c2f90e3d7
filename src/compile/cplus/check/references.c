// Arguments that are passed by reference. As in C++, a const reference takes any value: one that is
// no variable of its type is first put in a local that the script cannot name.
#include "compile/cplus/check/checker.h"

static CirCplusType referent_type(const CirCplusVariable *parameter)
{
    return (CirCplusType){parameter->type.class_name, parameter->type.kind};
}

// The variable that a checked expression is, or is a part of. Otherwise NULL.
static CirCplusVariable *variable_of(const CirCplusExpression *value)
{
    const CirCplusExpression *whole = value->kind == CIR_CPLUS_COMPONENT ? value->left : value;
    const bool is_named = whole->kind == CIR_CPLUS_VARIABLE || whole->kind == CIR_CPLUS_ITEM;
    return is_named ? whole->variable : NULL;
}

static bool refer_to(CirCplusChecker *checker, const CirCplusExpression *call,
                     const CirCplusExpression *argument, CirCplusVariable *variable)
{
    variable->is_referenced = true;
    return call->kind != CIR_CPLUS_START || variable->is_global ||
           cir_cplus_reject(checker->report, CIR_ERROR_TYPE, argument->place,
                            "%s begins a new thread, which may outlive \"%s\"; pass a global by "
                            "reference, or pass a copy",
                            call->text, variable->name);
}

// It is named for the parameter, and not for a line, so that a waiting thread keeps it over an
// edit.
static CirCplusVariable *declare_holder(CirCplusChecker *checker, const CirCplusExpression *call,
                                        const CirCplusVariable *parameter)
{
    CirArena *arena = checker->arena;
    CirCplusVariable *holder = CIR_ARENA_NEW(arena, CirCplusVariable, 1);
    CirCplusStatement *declaration = CIR_ARENA_NEW(arena, CirCplusStatement, 1);
    const char *name = cir_arena_format(arena, "%s(%s)", call->text, parameter->name);
    if (holder == NULL || declaration == NULL || name == NULL) {
        checker->report->is_out_of_memory = true;
        return NULL;
    }

    CirCplusDefinition *caller = checker->function;
    *holder =
        (CirCplusVariable){name, call->place, referent_type(parameter), .is_referenced = true};
    *declaration = (CirCplusStatement){CIR_CPLUS_DECLARATION, caller->place, .variable = holder,
                                       .next = caller->body};
    caller->body = declaration;
    return holder;
}

// Makes `value` into `(holder = value, holder)`.
static bool put_in_holder(CirCplusChecker *checker, CirCplusExpression *value,
                          CirCplusVariable *holder)
{
    CirCplusExpression *name = CIR_ARENA_NEW(checker->arena, CirCplusExpression, 1);
    if (cir_cplus_allocated(checker->report, name) == NULL ||
        !cir_cplus_wrap(checker, value, CIR_CPLUS_ASSIGNMENT, holder->type)) {
        return false;
    }

    *name = (CirCplusExpression){CIR_CPLUS_VARIABLE, .place = value->place, .type = holder->type,
                                 .text = holder->name, .variable = holder};
    value->right = value->left;
    value->left = name;
    value->has_effects = true;
    if (!cir_cplus_wrap(checker, value, CIR_CPLUS_COMMA, holder->type)) {
        return false;
    }
    value->right = name;
    return true;
}

static bool check_const_reference(CirCplusChecker *checker, const CirCplusExpression *call,
                                  CirCplusExpression *argument, const CirCplusVariable *parameter)
{
    if (!cir_cplus_check_value(checker, argument) || parameter->is_broken ||
        !cir_cplus_convert(checker, argument, referent_type(parameter), "\"%s\" of %s",
                           parameter->name, call->text)) {
        return false;
    }

    // A constant is as good as a copy of it, and a save does not hold it.
    CirCplusVariable *variable = variable_of(argument);
    if (variable != NULL && (!variable->is_constant || variable->type.is_reference)) {
        return refer_to(checker, call, argument, variable);
    }
    if (call->kind == CIR_CPLUS_START) {
        return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, argument->place,
                                "%s begins a new thread, which may outlive this value; take the & "
                                "from \"%s\", so that it gets a copy",
                                call->text, parameter->name);
    }

    // Outside a function, the call itself is about to be refused.
    if (checker->function == NULL) {
        return true;
    }
    CirCplusVariable *holder = declare_holder(checker, call, parameter);
    return holder != NULL && put_in_holder(checker, argument, holder);
}

bool cir_cplus_check_reference(CirCplusChecker *checker, const CirCplusExpression *call,
                               CirCplusExpression *argument, const CirCplusVariable *parameter)
{
    if (parameter->is_constant) {
        return check_const_reference(checker, call, argument, parameter);
    }

    const CirCplusExpressionKind kind = argument->kind;
    if (kind != CIR_CPLUS_VARIABLE && kind != CIR_CPLUS_ITEM && kind != CIR_CPLUS_COMPONENT) {
        return cir_cplus_check_value(checker, argument) &&
               cir_cplus_reject(checker->report, CIR_ERROR_TYPE, argument->place,
                                "\"%s\" of %s is a reference, so it needs a variable",
                                parameter->name, call->text);
    }

    const CirCplusSymbol *symbol = cir_cplus_check_target(checker, argument);
    if (symbol == NULL || parameter->is_broken) {
        return false;
    }

    const CirCplusType wanted = referent_type(parameter);
    if (!cir_cplus_type_equals(argument->type, wanted)) {
        return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, argument->place,
                                "\"%s\" of %s is a reference to %s, but this is %s",
                                parameter->name, call->text, cir_cplus_describe(wanted).text,
                                cir_cplus_describe(argument->type).text);
    }
    return refer_to(checker, call, argument, symbol->variable);
}
