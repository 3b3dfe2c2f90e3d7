#include "world/component_check.h"

#include "base/name.h"
#include "base/schema_type.h"

#include <math.h>
#include <string.h>

static bool is_scalar(const CirType *type)
{
    switch (type->kind) {
    case CIR_KIND_BOOL:
    case CIR_KIND_INT:
    case CIR_KIND_UINT:
    case CIR_KIND_FLOAT:
    case CIR_KIND_ROTATION:
    case CIR_KIND_ENUM:
    case CIR_KIND_NAME:
    case CIR_KIND_RESOURCE:
    case CIR_KIND_ENTITY:
        return true;
    case CIR_KIND_FLOATS:
        return type->size <= sizeof(CirVec4);
    default:
        return false;
    }
}

bool cir_component_check_type(const CirType *type, CirError *error)
{
    if (type->kind != CIR_KIND_STRUCT) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE, "the component \"%s\" must be a struct",
                        type->name);
    }

    for (uint32_t i = 0; i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        if (!is_scalar(field->type)) {
            return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                            "\"%s.%s\" is of type %s, but a component holds only scalars; keep the "
                            "rest in a resource or in a system",
                            type->name, field->name, field->type->name);
        }
    }
    return true;
}

// Says what is wrong with a value that no file could have given, or gives NULL.
static const char *find_fault(const CirType *type, const CirScalar *value)
{
    switch (type->kind) {
    case CIR_KIND_FLOAT:
    case CIR_KIND_FLOATS:
    case CIR_KIND_ROTATION:
        for (uint32_t i = 0; i < type->size / sizeof(float); i++) {
            if (!isfinite(value->vec4.raw[i])) {
                return "must be finite";
            }
        }
        return NULL;
    case CIR_KIND_ENUM:
        return value->natural < cir_type_choice_count(type) ? NULL : "is none of its choices";
    case CIR_KIND_RESOURCE:
        return value->name == 0 || cir_name_find(value->name) != NULL
                   ? NULL
                   : "must be a path that has been through cir_name";
    default:
        return NULL;
    }
}

bool cir_component_check_value(const CirType *type, const void *value, const void *checked,
                               CirError *error)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        const char *bytes = (const char *)value + field->offset;
        if (checked != NULL &&
            memcmp(bytes, (const char *)checked + field->offset, field->size) == 0) {
            continue;
        }

        CirScalar scalar = {.vec4 = {{0}}};
        memcpy(&scalar, bytes, field->size);
        const char *fault = find_fault(field->type, &scalar);
        if (fault != NULL) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "\"%s.%s\" %s", type->name,
                            field->name, fault);
        }
        if (!cir_field_check_range(field, bytes, error)) {
            return false;
        }
    }
    return type->check == NULL || type->check(value, error);
}
