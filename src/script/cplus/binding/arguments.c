// What the compiler may pass for a parameter, and what it may convert: see catalogue.h.
#include "script/cplus/binding/catalogue.h"

#include "base/name.h"
#include "base/schema_type.h"
#include "script/cplus/binding/methods.h"
#include "script/cplus/binding/sjson_argument.h"

static bool is_of_class(CirCplusType type, const CirType *schema)
{
    return type.kind == CIR_CPLUS_HANDLE && type.class_name == cir_name_hash(schema->name);
}

// What these hold is known only while running.
static bool is_dynamic(CirCplusType type)
{
    return is_of_class(type, &cir_type_any) || is_of_class(type, &cir_type_tree);
}

static bool floats_take(const CirType *schema, CirCplusType given)
{
    if (given.kind == CIR_CPLUS_INT || given.kind == CIR_CPLUS_FLOAT) {
        return schema == &cir_type_scale;
    }

    // Going by way of a vector would lose the fourth number.
    return given.kind == CIR_CPLUS_VECTOR || (schema->size == sizeof(CirVec4) && is_dynamic(given));
}

bool cir_cplus_parameter_takes(const CirCplusParameter *parameter, CirCplusType given)
{
    if (given.kind == CIR_CPLUS_VOID || given.rows > 0 || given.is_reference) {
        return false;
    }
    if (cir_cplus_type_equals(given, parameter->type) ||
        cir_cplus_type_equals(given, parameter->other_type)) {
        return true;
    }
    if (given.kind == CIR_CPLUS_HANDLE && given.class_name == 0) {
        return parameter->type.kind == CIR_CPLUS_HANDLE || parameter->may_be_none;
    }

    switch (parameter->schema->kind) {
    case CIR_KIND_ANY:
    case CIR_KIND_TREE:
        return true;
    case CIR_KIND_STRUCT:
        return given.kind == CIR_CPLUS_STRING;
    case CIR_KIND_FLOATS:
    case CIR_KIND_ROTATION:
        return floats_take(parameter->schema, given);
    default:
        return false;
    }
}

bool cir_cplus_check_literal(const CirCplusParameter *parameter, const char *text, CirArena *arena,
                             CirError *error)
{
    CirScalar value;
    if (cir_cplus_takes_sjson(parameter)) {
        return cir_cplus_read_sjson(parameter, text, arena, &value, error);
    }

    const CirAny word = {&cir_type_text, {.text = text}};
    const CirField field = {.name = parameter->name, .type = parameter->schema};
    return parameter->schema->kind != CIR_KIND_ENUM || cir_any_store(&word, &field, &value, error);
}

const CirCplusEntry *cir_cplus_find_conversion(const CirCplusCatalogue *catalogue,
                                               CirCplusType from, CirCplusType to)
{
    const CirCplusClass *owner = from.rows > 0 ? NULL : cir_cplus_class_of(catalogue, from);
    for (uint32_t i = 0; owner != NULL && i < owner->entry_count; i++) {
        const CirCplusEntry *entry = owner->entries[i];
        if (entry->method != NULL && entry->method->is_conversion &&
            cir_cplus_type_equals(entry->result, to)) {
            return entry;
        }
    }
    return NULL;
}

const CirCplusEntry *cir_cplus_find_truth(const CirCplusCatalogue *catalogue, CirCplusType type)
{
    return is_dynamic(type) ? cir_cplus_find_entry(cir_cplus_class_of(catalogue, type), "is_true")
                            : NULL;
}
