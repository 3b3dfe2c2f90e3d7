#include "script/local/convert.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static CirAny from_text(const char *text)
{
    return (CirAny){&cir_type_text, {.text = text}};
}

CirAny cir_any_spell(CirAny value)
{
    const CirKind kind = value.type == NULL ? CIR_KIND_VOID : value.type->kind;
    if (kind == CIR_KIND_NAME || kind == CIR_KIND_RESOURCE) {
        return from_text(value.as.name == 0 ? "" : cir_name_text(value.as.name));
    }
    return kind == CIR_KIND_ENUM ? from_text(value.type->choices[value.as.natural]) : value;
}

static bool parse_number(const char *text, double *number)
{
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*number);
}

static bool to_number(CirAny value, double *number)
{
    switch (value.type == NULL ? CIR_KIND_VOID : value.type->kind) {
    case CIR_KIND_VOID:
        *number = 0;
        return true;
    case CIR_KIND_BOOL:
        *number = value.as.boolean;
        return true;
    case CIR_KIND_INT:
        *number = value.as.integer;
        return true;
    case CIR_KIND_UINT:
        *number = value.as.natural;
        return true;
    case CIR_KIND_FLOAT:
        *number = value.as.number;
        return true;
    case CIR_KIND_TEXT:
        return parse_number(value.as.text, number);
    default:
        return false;
    }
}

bool cir_any_is_true(CirAny value)
{
    value = cir_any_spell(value);
    if (value.type != NULL && value.type->kind == CIR_KIND_TEXT) {
        return value.as.text[0] != '\0';
    }
    if (value.type != NULL && value.type->kind == CIR_KIND_ENTITY) {
        return value.as.entity.generation != 0;
    }

    double number = 0;
    return !to_number(value, &number) || number != 0;
}

static CirAny to_text(CirAny value, CirNumberText *room)
{
    if (value.type == NULL) {
        return from_text("");
    }
    if (value.type->kind == CIR_KIND_BOOL) {
        return from_text(value.as.boolean ? "true" : "false");
    }

    double number = 0;
    if (value.type->kind == CIR_KIND_TEXT || !to_number(value, &number)) {
        return value;
    }
    return from_text(cir_number_text(number, room));
}

static CirAny to_whole(CirAny value)
{
    double number = 0;
    if (!to_number(value, &number) || !(fabs(number) < INT32_MAX)) {
        return value;
    }
    return (CirAny){&cir_type_int, {.integer = (int32_t)lround(number)}};
}

CirAny cir_any_convert(CirAny value, CirKind wanted, CirNumberText *room)
{
    value = cir_any_spell(value);
    double number = 0;

    switch (wanted) {
    case CIR_KIND_BOOL: {
        const bool says_false = value.type == &cir_type_text && strcmp(value.as.text, "false") == 0;
        return (CirAny){&cir_type_bool, {.boolean = cir_any_is_true(value) && !says_false}};
    }
    case CIR_KIND_INT:
    case CIR_KIND_UINT:
        return to_whole(value);
    case CIR_KIND_FLOAT:
        return to_number(value, &number) ? (CirAny){&cir_type_float, {.number = (float)number}}
                                         : value;
    case CIR_KIND_TEXT:
    case CIR_KIND_NAME:
    case CIR_KIND_RESOURCE:
    case CIR_KIND_ENUM:
        return to_text(value, room);
    default:
        return value;
    }
}
