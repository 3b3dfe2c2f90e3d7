// The functions that are a part of the language.
#include "compile/cplus/check/checker.h"

#include <string.h>

enum {
    MOST_PRINTED = 256
};

typedef struct BuiltIn {
    const char *name;
    uint32_t count;
    CirCplusKind takes; // Every argument, but see kind_wanted.
    CirCplusKind gives;
} BuiltIn;

static const BuiltIn built_ins[] = {
    [CIR_CPLUS_BUILT_IN_PRINT] = {"print"},
    [CIR_CPLUS_BUILT_IN_VECTOR] = {"vector", 3, CIR_CPLUS_FLOAT, CIR_CPLUS_VECTOR},
    [CIR_CPLUS_BUILT_IN_SQRT] = {"sqrt", 1, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_ABS] = {"abs", 1, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_MIN] = {"min", 2, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_MAX] = {"max", 2, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_FLOOR] = {"floor", 1, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_SIN] = {"sin", 1, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_COS] = {"cos", 1, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_ATAN2] = {"atan2", 2, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_DOT] = {"dot", 2, CIR_CPLUS_VECTOR, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_CROSS] = {"cross", 2, CIR_CPLUS_VECTOR, CIR_CPLUS_VECTOR},
    [CIR_CPLUS_BUILT_IN_LENGTH] = {"length", 1, CIR_CPLUS_VECTOR, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_NORMALIZE] = {"normalize", 1, CIR_CPLUS_VECTOR, CIR_CPLUS_VECTOR},
    [CIR_CPLUS_BUILT_IN_TAN] = {"tan", 1, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_ASIN] = {"asin", 1, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_ACOS] = {"acos", 1, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_ATAN] = {"atan", 1, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_EXP] = {"exp", 1, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_LOG] = {"log", 1, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_CEIL] = {"ceil", 1, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_ROUND] = {"round", 1, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_POW] = {"pow", 2, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_FMOD] = {"fmod", 2, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_CLAMP] = {"clamp", 3, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_LERP] = {"lerp", 3, CIR_CPLUS_FLOAT, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_DISTANCE] = {"distance", 2, CIR_CPLUS_VECTOR, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_SUBSTRING] = {"substring", 3, CIR_CPLUS_INT, CIR_CPLUS_STRING},
    [CIR_CPLUS_BUILT_IN_TICK_SECONDS] = {"tick_seconds", 0, CIR_CPLUS_VOID, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_BUILT_IN_YIELD] = {"yield"},
    [CIR_CPLUS_BUILT_IN_WAIT] = {"wait", 1, CIR_CPLUS_FLOAT, CIR_CPLUS_VOID},
};

static const BuiltIn *find(const char *name)
{
    for (uint32_t i = 0; i < CIR_COUNT(built_ins); i++) {
        if (built_ins[i].name[0] == name[0] && strcmp(built_ins[i].name, name) == 0) {
            return &built_ins[i];
        }
    }
    return NULL;
}

bool cir_cplus_is_built_in(const char *name)
{
    return find(name) != NULL;
}

bool cir_cplus_built_in_gives_value(const char *name)
{
    const BuiltIn *built_in = find(name);
    return built_in != NULL && built_in->gives != CIR_CPLUS_VOID;
}

void cir_cplus_offer_built_ins(CirSuggestion *suggestion)
{
    for (uint32_t i = 0; i < CIR_COUNT(built_ins); i++) {
        cir_suggestion_offer(suggestion, built_ins[i].name);
    }
}

static bool check_print(CirCplusChecker *checker, CirCplusExpression *call)
{
    if (!cir_cplus_check_arguments(checker, call)) {
        return false;
    }

    for (CirCplusExpression *argument = call->arguments; argument; argument = argument->next) {
        if (cir_cplus_is_none(argument->type)) {
            argument->type = cir_cplus_entity_type();
        }
    }
    cir_cplus_warn_of_format(checker, call);
    call->has_effects = true;
    return cir_cplus_check_count(checker, call, 0, MOST_PRINTED);
}

// `length(array)` is a constant: its first dimension.
static bool fold_array_length(const CirCplusChecker *checker, CirCplusExpression *call)
{
    const CirCplusExpression *argument = call->arguments;
    if (argument == NULL || argument->next != NULL || argument->kind != CIR_CPLUS_VARIABLE) {
        return false;
    }

    const CirCplusSymbol *symbol = cir_cplus_find_symbol(checker, argument->text);
    if (symbol == NULL || symbol->variable->type.rows == 0) {
        return false;
    }
    cir_cplus_replace(call,
                      &(CirCplusExpression){CIR_CPLUS_LITERAL, .place = call->place,
                                            .type = CIR_CPLUS_PLAIN(CIR_CPLUS_INT),
                                            .value = {{.bits = symbol->variable->type.rows}}});
    return true;
}

static bool has_only(const CirCplusExpression *call, CirCplusKind kind)
{
    const CirCplusExpression *argument = call->arguments;
    while (argument != NULL && argument->type.kind == kind) {
        argument = argument->next;
    }
    return argument == NULL;
}

// Some have a second form, which gives an int.
static bool is_int_form(const CirCplusExpression *call)
{
    switch (call->built_in) {
    case CIR_CPLUS_BUILT_IN_ABS:
    case CIR_CPLUS_BUILT_IN_MIN:
    case CIR_CPLUS_BUILT_IN_MAX:
    case CIR_CPLUS_BUILT_IN_CLAMP:
        return has_only(call, CIR_CPLUS_INT);
    case CIR_CPLUS_BUILT_IN_LENGTH:
        return has_only(call, CIR_CPLUS_STRING);
    default:
        return false;
    }
}

static CirCplusKind kind_wanted(const CirCplusExpression *call, const CirCplusExpression *argument)
{
    if (call->built_in == CIR_CPLUS_BUILT_IN_SUBSTRING && argument == call->arguments) {
        return CIR_CPLUS_STRING;
    }
    if (call->built_in == CIR_CPLUS_BUILT_IN_LERP && argument->next != NULL) {
        return call->type.kind;
    }
    return built_ins[call->built_in].takes;
}

static bool check_pause(CirCplusChecker *checker, CirCplusExpression *call)
{
    call->has_effects = true;
    cir_cplus_note_pause(checker);

    const CirCplusDefinition *function = checker->function;
    return function == NULL || function->is_thread ||
           cir_cplus_reject(checker->report, CIR_ERROR_ACCESS, call->place,
                            "only a thread function can call %s; write `thread` before the type "
                            "of \"%s\"",
                            call->text, function->name);
}

bool cir_cplus_check_built_in(CirCplusChecker *checker, CirCplusExpression *call)
{
    const BuiltIn *built_in = find(call->text);
    call->kind = CIR_CPLUS_BUILT_IN;
    call->built_in = (CirCplusBuiltIn)(built_in - built_ins);
    call->type = CIR_CPLUS_PLAIN(built_in->gives);

    if (call->built_in == CIR_CPLUS_BUILT_IN_PRINT) {
        return check_print(checker, call);
    }
    if (call->built_in == CIR_CPLUS_BUILT_IN_LENGTH && fold_array_length(checker, call)) {
        return true;
    }
    if (!cir_cplus_check_arguments(checker, call) ||
        !cir_cplus_check_count(checker, call, built_in->count, built_in->count)) {
        return false;
    }

    const bool gives_int = is_int_form(call);
    call->type.kind = gives_int ? CIR_CPLUS_INT : built_in->gives;
    if (call->built_in == CIR_CPLUS_BUILT_IN_LERP &&
        (call->arguments->type.kind == CIR_CPLUS_VECTOR ||
         call->arguments->next->type.kind == CIR_CPLUS_VECTOR)) {
        call->type.kind = CIR_CPLUS_VECTOR;
    }

    bool is_sound = true;
    for (CirCplusExpression *argument = call->arguments; argument; argument = argument->next) {
        is_sound &= gives_int || cir_cplus_convert(checker, argument,
                                                   CIR_CPLUS_PLAIN(kind_wanted(call, argument)),
                                                   "%s", call->text);
        call->has_effects |= argument->has_effects;
    }

    if (call->built_in == CIR_CPLUS_BUILT_IN_YIELD || call->built_in == CIR_CPLUS_BUILT_IN_WAIT) {
        return check_pause(checker, call) && is_sound;
    }
    return is_sound && cir_cplus_fold(checker, call);
}
