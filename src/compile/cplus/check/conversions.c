// From one type to another, by itself or by a cast.
#include "compile/cplus/check/checker.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

CirCplusTypeText cir_cplus_describe(CirCplusType type)
{
    if (cir_cplus_is_none(type)) {
        return (CirCplusTypeText){"none"};
    }

    const CirCplusTypeText bare = cir_cplus_type_text(type);
    CirCplusTypeText result;
    snprintf(result.text, sizeof result.text, "%s %.90s",
             strchr("aeiou", bare.text[0]) == NULL ? "a" : "an", bare.text);
    return result;
}

CirCplusType cir_cplus_entity_type(void)
{
    return (CirCplusType){cir_name("entity"), CIR_CPLUS_HANDLE};
}

bool cir_cplus_wrap(CirCplusChecker *checker, CirCplusExpression *value,
                    CirCplusExpressionKind kind, CirCplusType type)
{
    CirCplusExpression *inner = CIR_ARENA_NEW(checker->arena, CirCplusExpression, 1);
    if (cir_cplus_allocated(checker->report, inner) == NULL) {
        return false;
    }

    cir_cplus_replace(inner, value);
    cir_cplus_replace(value,
                      &(CirCplusExpression){kind, .place = inner->place, .type = type,
                                            .has_effects = inner->has_effects, .left = inner});
    return true;
}

static bool wrap_in_conversion(CirCplusChecker *checker, CirCplusExpression *value,
                               CirCplusType type)
{
    return cir_cplus_wrap(checker, value, CIR_CPLUS_CONVERSION, type) &&
           cir_cplus_fold(checker, value);
}

static bool wrap_in_call(CirCplusChecker *checker, CirCplusExpression *value,
                         const CirCplusEntry *entry)
{
    cir_cplus_note_use(checker, value);
    if (!cir_cplus_wrap(checker, value, CIR_CPLUS_ENGINE_CALL, entry->result)) {
        return false;
    }

    value->entry = entry;
    value->text = entry->name;
    value->has_effects = true;
    value->arguments = value->left;
    value->left = NULL;
    return true;
}

bool cir_cplus_try_convert(CirCplusChecker *checker, CirCplusExpression *value, CirCplusType type)
{
    const CirCplusType from = value->type;
    if (cir_cplus_type_equals(from, type)) {
        return true;
    }
    if (from.kind == CIR_CPLUS_INT && type.kind == CIR_CPLUS_FLOAT) {
        return wrap_in_conversion(checker, value, type);
    }
    if (cir_cplus_is_none(from)) {
        value->type = type.kind == CIR_CPLUS_HANDLE ? type : from;
        return type.kind == CIR_CPLUS_HANDLE;
    }
    if (from.kind != CIR_CPLUS_HANDLE || cir_cplus_is_none(type)) {
        return false;
    }

    const CirCplusEntry *entry = cir_cplus_find_conversion(checker->catalogue, from, type);
    return entry != NULL && wrap_in_call(checker, value, entry);
}

static const char *advice_for(CirCplusType from, CirCplusType to)
{
    if (from.kind == CIR_CPLUS_FLOAT && to.kind == CIR_CPLUS_INT) {
        return "; cast it with (int), which drops the fraction";
    }
    if (from.kind != CIR_CPLUS_HANDLE && to.kind == CIR_CPLUS_STRING) {
        return "; (string) gives its text";
    }
    if (cir_cplus_is_number(from) && to.kind == CIR_CPLUS_VECTOR) {
        return "; write vector(x, y, z)";
    }
    return from.kind == CIR_CPLUS_INT && to.kind == CIR_CPLUS_HANDLE ? "; the empty handle is none"
                                                                     : "";
}

// The engine's function that makes such a handle of a plain value, or NULL.
static const CirCplusEntry *find_maker(const CirCplusChecker *checker, CirCplusType from,
                                       CirCplusType to)
{
    const bool is_made = from.kind != CIR_CPLUS_HANDLE && to.kind == CIR_CPLUS_HANDLE;
    const CirCplusClass *owner = is_made ? cir_cplus_class_of(checker->catalogue, to) : NULL;
    return owner == NULL ? NULL : cir_cplus_find_entry(owner, "from");
}

bool cir_cplus_convert(CirCplusChecker *checker, CirCplusExpression *value, CirCplusType type,
                       const char *purpose, ...)
{
    if (cir_cplus_try_convert(checker, value, type)) {
        return true;
    }

    char wanter[400];
    va_list arguments;
    va_start(arguments, purpose);
    vsnprintf(wanter, sizeof wanter, purpose, arguments);
    va_end(arguments);

    char advice[160];
    const CirCplusEntry *maker = find_maker(checker, value->type, type);
    if (maker != NULL) {
        snprintf(advice, sizeof advice, "; write %s(...)", maker->name);
    } else {
        snprintf(advice, sizeof advice, "%s", advice_for(value->type, type));
    }

    return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, value->place,
                            "%s needs %s, but this is %s%s", wanter, cir_cplus_describe(type).text,
                            cir_cplus_describe(value->type).text, advice);
}

bool cir_cplus_convert_to_condition(CirCplusChecker *checker, CirCplusExpression *value)
{
    if (cir_cplus_is_number(value->type)) {
        return true;
    }
    if (cir_cplus_is_none(value->type)) {
        return cir_cplus_try_convert(checker, value, cir_cplus_entity_type());
    }
    if (value->type.kind == CIR_CPLUS_HANDLE) {
        const CirCplusEntry *truth = cir_cplus_find_truth(checker->catalogue, value->type);
        return truth == NULL || wrap_in_call(checker, value, truth);
    }

    const bool is_string = value->type.kind == CIR_CPLUS_STRING;
    return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, value->place,
                            "%s is neither true nor false; compare it, as in != %s",
                            cir_cplus_describe(value->type).text,
                            is_string ? "\"\"" : "vector(0, 0, 0)");
}

static bool needs_cast(CirCplusType from, CirCplusType to)
{
    return (from.kind == CIR_CPLUS_FLOAT && to.kind == CIR_CPLUS_INT) ||
           (from.kind != CIR_CPLUS_HANDLE && to.kind == CIR_CPLUS_STRING);
}

bool cir_cplus_check_cast(CirCplusChecker *checker, CirCplusExpression *cast)
{
    CirCplusExpression *value = cast->left;
    if (cast->type.kind == CIR_CPLUS_VOID) {
        const bool is_sound = cir_cplus_check_expression(checker, value);
        cast->has_effects = value->has_effects;
        return is_sound;
    }

    const bool has_type = cir_cplus_check_type(checker, cast->type, cast->place);
    if (!cir_cplus_check_value(checker, value) || !has_type) {
        return false;
    }

    if (cir_cplus_try_convert(checker, value, cast->type)) {
        cir_cplus_replace(cast, value);
        return true;
    }
    if (!needs_cast(value->type, cast->type)) {
        return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, cast->place,
                                "%s cannot be cast to %s%s", cir_cplus_describe(value->type).text,
                                cir_cplus_describe(cast->type).text,
                                advice_for(value->type, cast->type));
    }

    cast->has_effects = value->has_effects;
    return cir_cplus_fold(checker, cast);
}
