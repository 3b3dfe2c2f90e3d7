#include "world/property.h"

#include "base/name.h"
#include "cirrate/node.h"
#include "world/state_stream.h"

#include <math.h>
#include <string.h>

static CirAny number_to_any(double number)
{
    if (number == floor(number) && fabs(number) <= INT32_MAX) {
        return (CirAny){&cir_type_int, {.integer = (int32_t)number}};
    }
    return (CirAny){&cir_type_float, {.number = (float)number}};
}

CirAny cir_property_to_any(const CirProperty *property)
{
    static const CirType *const vector_types[] = {
        [CIR_PROPERTY_VEC2] = &cir_type_vec2,
        [CIR_PROPERTY_VEC3] = &cir_type_vec3,
        [CIR_PROPERTY_VEC4] = &cir_type_vec4,
        [CIR_PROPERTY_ROTATION] = &cir_type_rotation,
    };

    CirEntity entity = CIR_NO_ENTITY;
    switch (property->kind) {
    case CIR_PROPERTY_NONE:
        return (CirAny){0};
    case CIR_PROPERTY_BOOL:
        return (CirAny){&cir_type_bool, {.boolean = property->number != 0}};
    case CIR_PROPERTY_NUMBER:
        return number_to_any(property->number);
    case CIR_PROPERTY_TEXT:
        return (CirAny){&cir_type_text, {.text = cir_name_text(property->text)}};
    case CIR_PROPERTY_ENTITY:
        cir_handle_from_number(property->number, &entity);
        return (CirAny){&cir_type_entity, {.entity = entity}};
    default:
        return (CirAny){vector_types[property->kind], {.vec4 = property->vector}};
    }
}

static bool keep_number(CirProperty *property, CirPropertyKind kind, double number)
{
    property->kind = kind;
    property->number = number;
    return true;
}

static bool keep_vector(CirProperty *property, CirPropertyKind kind, const CirAny *value)
{
    property->kind = kind;
    memcpy(&property->vector, &value->as, value->type->size);
    return true;
}

// False, with no error, for a type that a property cannot have.
static bool keep_scalar(CirProperty *property, const CirAny *value)
{
    const uint32_t float_count = value->type->size / sizeof(float);
    switch (value->type->kind) {
    case CIR_KIND_BOOL:
        return keep_number(property, CIR_PROPERTY_BOOL, value->as.boolean);
    case CIR_KIND_INT:
        return keep_number(property, CIR_PROPERTY_NUMBER, value->as.integer);
    case CIR_KIND_UINT:
        return keep_number(property, CIR_PROPERTY_NUMBER, value->as.natural);
    case CIR_KIND_FLOAT:
        return keep_number(property, CIR_PROPERTY_NUMBER, value->as.number);
    case CIR_KIND_ENTITY:
        return value->type == &cir_type_entity &&
               keep_number(property, CIR_PROPERTY_ENTITY, cir_handle_to_number(value->as.entity));
    case CIR_KIND_ROTATION:
        return keep_vector(property, CIR_PROPERTY_ROTATION, value);
    case CIR_KIND_FLOATS:
        return float_count >= 2 && float_count <= 4 &&
               keep_vector(property, CIR_PROPERTY_VEC2 + float_count - 2, value);
    default:
        return false;
    }
}

bool cir_property_from_any(const char *name, const CirAny *value, CirProperty *property,
                           CirError *error)
{
    *property = (CirProperty){0};
    if (name[0] == '\0') {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "a property needs a name");
    }
    if (!cir_name_intern_made(name, &property->name, error)) {
        return false;
    }

    if (value->type != NULL && value->type->kind == CIR_KIND_TEXT) {
        property->kind = CIR_PROPERTY_TEXT;
        return cir_name_intern_made(value->as.text, &property->text, error);
    }
    return value->type == NULL || keep_scalar(property, value) ||
           cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                    "the property \"%s\" must be a boolean, a number, text, a vector, a rotation "
                    "or an entity, not a %s",
                    name, value->type->name);
}

void cir_property_save(const CirProperty *property, bool has_texts, CirStateWriter *writer)
{
    cir_state_write(writer, property, sizeof *property);
    if (has_texts) {
        cir_state_write_text(writer, cir_name_text(property->name));
        cir_state_write_text(writer, cir_name_text(property->text));
    }
}

static bool read_name(CirStateReader *reader, CirName *name, CirError *error)
{
    const char *text = NULL;
    return cir_state_read_text(reader, &text, error) && cir_name_intern_made(text, name, error);
}

bool cir_property_restore(CirProperty *property, bool has_texts, CirStateReader *reader,
                          CirError *error)
{
    if (!cir_state_read(reader, property, sizeof *property, error)) {
        return false;
    }
    if (has_texts &&
        !(read_name(reader, &property->name, error) && read_name(reader, &property->text, error))) {
        return false;
    }
    return (property->name != 0 && property->kind <= CIR_PROPERTY_ENTITY) ||
           cir_state_fail_mismatch(error);
}
