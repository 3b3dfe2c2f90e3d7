// Values whose type is known only while running: see schema_type.h.
#include "base/schema_type.h"

#include "base/loose_types.h"
#include "base/math.h"
#include "base/name.h"
#include "base/suggest.h"

#include <assert.h>
#include <cglm/struct.h>
#include <math.h>
#include <string.h>

const CirType cir_type_loose_int = {.kind = CIR_KIND_INT, .name = "int", .size = sizeof(int32_t)};
const CirType cir_type_loose_vector = {
    .kind = CIR_KIND_FLOATS, .name = "vector", .size = sizeof(CirVec3)};

CirAny cir_any_load(const CirType *type, const void *value)
{
    CirAny any = {.type = type};
    if (type->kind == CIR_KIND_TEXT) {
        any.as.text = cir_text(value);
    } else if (type->kind == CIR_KIND_STRUCT) {
        any.as.record = value;
    } else {
        assert(type->size <= sizeof(CirScalar));
        memcpy(&any.as, value, type->size);
    }
    return any;
}

void cir_scalar_store(const CirType *type, const CirScalar *scalar, void *value)
{
    if (type->kind == CIR_KIND_TEXT) {
        const uint32_t length = (uint32_t)strlen(scalar->text);
        *(CirText *)value = (CirText){{.pointer = scalar->text, .count = length}};
    } else {
        assert(type->size <= sizeof(CirScalar));
        memcpy(value, scalar, type->size);
    }
}

bool cir_any_number(const CirAny *any, double *number)
{
    switch (any->type == NULL ? CIR_KIND_VOID : any->type->kind) {
    case CIR_KIND_INT:
        *number = any->as.integer;
        return true;
    case CIR_KIND_UINT:
        *number = any->as.natural;
        return true;
    case CIR_KIND_FLOAT:
        *number = any->as.number;
        return true;
    default:
        return false;
    }
}

static const char *as_text(const CirAny *any)
{
    switch (any->type->kind) {
    case CIR_KIND_TEXT:
        return any->as.text;
    case CIR_KIND_NAME:
    case CIR_KIND_RESOURCE:
        return cir_name_find(any->as.name);
    case CIR_KIND_ENUM:
        return any->as.natural < cir_type_choice_count(any->type)
                   ? any->type->choices[any->as.natural]
                   : NULL;
    default:
        return NULL;
    }
}

static bool convert_number(double number, const CirField *field, CirScalar *result, CirError *error)
{
    if (field->type->kind == CIR_KIND_FLOAT) {
        result->number = (float)number;
        return true;
    }

    const bool is_signed = field->type->kind == CIR_KIND_INT;
    const double min = is_signed ? INT32_MIN : 0;
    const double max = is_signed ? INT32_MAX : UINT32_MAX;
    if (number != floor(number) || number < min || number > max) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"%s\" must be a whole number from %.0f to %.0f, not %g", field->name, min,
                        max, number);
    }
    result->natural = (uint32_t)(int64_t)number;
    return true;
}

static bool convert_text(const char *text, const CirField *field, CirScalar *result,
                         CirError *error)
{
    if (field->type->kind != CIR_KIND_ENUM) {
        return cir_name_intern_made(text, &result->name, error);
    }

    const char *const *choices = field->type->choices;
    for (result->natural = 0; choices[result->natural] != NULL; result->natural++) {
        if (strcmp(choices[result->natural], text) == 0) {
            return true;
        }
    }

    CirSuggestion suggestion = {.typed = text};
    for (uint32_t i = 0; choices[i] != NULL; i++) {
        cir_suggestion_offer(&suggestion, choices[i]);
    }
    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "\"%s\" cannot be \"%s\"%s", field->name,
                    text, cir_suggestion_hint(&suggestion));
}

static bool holds_floats(const CirType *type)
{
    return type->kind == CIR_KIND_FLOATS || type->kind == CIR_KIND_ROTATION;
}

// False if this is no case for a loose type.
static bool convert_loose(const CirAny *any, const CirType *type, CirScalar *result)
{
    if (any->type == &cir_type_loose_int && type->kind == CIR_KIND_BOOL) {
        result->boolean = any->as.integer != 0;
        return true;
    }
    if (any->type != &cir_type_loose_vector || !holds_floats(type) ||
        type->size > sizeof(CirVec4)) {
        return false;
    }

    if (type->kind == CIR_KIND_ROTATION) {
        result->rotation = cir_quat_from_angles(glms_vec3_scale(any->as.vec3, CIR_DEGREES));
    } else {
        result->vec4 = glms_vec4(any->as.vec3, 1);
    }
    return true;
}

static bool convert(const CirAny *any, const CirField *field, CirScalar *result, CirError *error)
{
    const CirType *type = field->type;
    const bool wants_number =
        type->kind == CIR_KIND_INT || type->kind == CIR_KIND_UINT || type->kind == CIR_KIND_FLOAT;
    const bool wants_text = type->kind == CIR_KIND_NAME || type->kind == CIR_KIND_RESOURCE ||
                            type->kind == CIR_KIND_ENUM;

    double number = 0;
    if (wants_number && cir_any_number(any, &number)) {
        return convert_number(number, field, result, error);
    }
    if (wants_text && as_text(any) != NULL) {
        return convert_text(as_text(any), field, result, error);
    }

    if (convert_loose(any, type, result)) {
        return true;
    }
    if (type == &cir_type_scale && cir_any_number(any, &number)) {
        result->vec3 = (CirVec3){{(float)number, (float)number, (float)number}};
        return true;
    }
    if (type == &cir_type_color && holds_floats(any->type) && any->type->size == sizeof(CirVec3)) {
        result->vec4 = (CirVec4){{any->as.vec3.x, any->as.vec3.y, any->as.vec3.z, 1}};
        return true;
    }

    const bool is_plain = type->kind == CIR_KIND_BOOL || type->kind == CIR_KIND_ENTITY;
    const bool same_floats =
        holds_floats(type) && holds_floats(any->type) && type->size == any->type->size;
    if (same_floats || (is_plain && any->type->kind == type->kind)) {
        *result = any->as;
        return true;
    }
    return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE, "\"%s\" takes a value of type %s, not %s",
                    field->name, type->name, any->type->name);
}

bool cir_any_store(const CirAny *any, const CirField *field, void *value, CirError *error)
{
    if (any->type == NULL) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE, "\"%s\" needs a value of type %s",
                        field->name, field->type->name);
    }

    CirScalar result = {.vec4 = {{0}}};
    if (!convert(any, field, &result, error) || !cir_field_check_range(field, &result, error)) {
        return false;
    }
    memcpy(value, &result, field->type->size);
    return true;
}
