#include "script/cplus/binding/values.h"

#include "base/loose_types.h"
#include "base/math.h"
#include "base/schema_type.h"
#include "script/cplus/binding/binding.h"

#include <math.h>
#include <string.h>

CirCplusLinkedType cir_cplus_link_type(const CirCplusBinding *binding, CirCplusType type)
{
    return (CirCplusLinkedType){
        .type = type,
        .handles = cir_cplus_class_of(binding->catalogue, type),
        .slot_count = cir_cplus_kind_slots(type.kind),
    };
}

static CirKind kind_of(const CirAny *any)
{
    return any->type == NULL ? CIR_KIND_VOID : any->type->kind;
}

static bool load_handle(const CirCplusBinding *binding, const CirCplusClass *handles,
                        const CirCplusSlot *slots, CirAny *any, CirCplusValue **value,
                        CirError *error)
{
    if (!handles->is_passing) {
        *any = (CirAny){handles->schema, {.entity = {slots[0].bits, slots[1].bits}}};
        return true;
    }
    if (slots[1].bits == 0) {
        return true;
    }

    *value = cir_cplus_value_find(&binding->passing, handles, slots);
    if (*value != NULL) {
        *any = (*value)->any;
        return true;
    }
    if (slots[1].bits == CIR_CPLUS_STALE_GENERATION) {
        return cir_fail(error, CIR_ERROR_HANDLE, CIR_NOWHERE,
                        "this %s handle is stale, since its thread has paused; copy what you need "
                        "from it before waiting",
                        handles->name);
    }
    return cir_fail(error, CIR_ERROR_HANDLE, CIR_NOWHERE,
                    "this %s handle is stale: only the %d that were used last are kept, up to %d "
                    "MiB; copy what you need from it sooner",
                    handles->name, CIR_CPLUS_PASSING_COUNT, CIR_CPLUS_PASSING_BYTES >> 20);
}

bool cir_cplus_load(const CirCplusBinding *binding, const CirCplusLinkedType *type,
                    const CirCplusSlot *slots, CirAny *any, CirCplusValue **value, CirError *error)
{
    *any = (CirAny){0};
    *value = NULL;

    switch (type->type.kind) {
    case CIR_CPLUS_INT:
        *any = (CirAny){&cir_type_int, {.integer = slots[0].integer}};
        return true;
    case CIR_CPLUS_FLOAT:
        *any = (CirAny){&cir_type_float, {.number = slots[0].number}};
        return true;
    case CIR_CPLUS_VECTOR:
        any->type = &cir_type_vec3;
        memcpy(&any->as.vec3, slots, sizeof(CirVec3));
        return true;
    case CIR_CPLUS_STRING:
        *any = (CirAny){&cir_type_text, {.text = (const char *)slots}};
        return memchr(slots, 0, CIR_CPLUS_MAX_STRING_BYTES + 1) != NULL ||
               cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "the string has no end");
    default:
        return type->handles == NULL ||
               load_handle(binding, type->handles, slots, any, value, error);
    }
}

static bool unwrap_floats(const CirNode *list, CirAny *any)
{
    static const CirType *const types[] = {&cir_type_vec2, &cir_type_vec3, &cir_type_vec4};
    if (list->child_count < 2 || list->child_count > 4) {
        return false;
    }

    *any = (CirAny){types[list->child_count - 2], {.vec4 = {{0}}}};
    float *next = any->as.vec4.raw;
    for (const CirNode *item = list->first_child; item != NULL; item = item->next) {
        if (item->kind != CIR_NODE_NUMBER) {
            return false;
        }
        *next++ = (float)item->number;
    }
    return true;
}

CirAny cir_cplus_unwrap(CirAny any)
{
    if (kind_of(&any) != CIR_KIND_TREE) {
        return any;
    }

    const CirNode *node = any.as.tree;
    CirAny floats;
    switch (node == NULL ? CIR_NODE_NULL : node->kind) {
    case CIR_NODE_NULL:
        return (CirAny){0};
    case CIR_NODE_BOOL:
        return (CirAny){&cir_type_bool, {.boolean = node->boolean}};
    case CIR_NODE_NUMBER:
        if (node->number == floor(node->number) && node->number >= INT32_MIN &&
            node->number <= INT32_MAX) {
            return (CirAny){&cir_type_int, {.integer = (int32_t)node->number}};
        }
        return (CirAny){&cir_type_float, {.number = (float)node->number}};
    case CIR_NODE_STRING:
        return (CirAny){&cir_type_text, {.text = node->text}};
    case CIR_NODE_ARRAY:
        return unwrap_floats(node, &floats) ? floats : any;
    default:
        return any;
    }
}

const char *cir_cplus_kind_word(const CirAny *any)
{
    if (kind_of(any) == CIR_KIND_TREE && any->as.tree != NULL &&
        (any->as.tree->kind == CIR_NODE_ARRAY || any->as.tree->kind == CIR_NODE_OBJECT)) {
        return any->as.tree->kind == CIR_NODE_ARRAY ? "list" : "object";
    }

    const CirAny plain = cir_cplus_unwrap(*any);
    switch (kind_of(&plain)) {
    case CIR_KIND_VOID:
        return "none";
    case CIR_KIND_INT:
    case CIR_KIND_UINT:
    case CIR_KIND_FLOAT:
        return "number";
    case CIR_KIND_FLOATS:
        return plain.type->size < sizeof(CirVec4) ? "vector" : "vec4";
    case CIR_KIND_LIST:
        return "list";
    default:
        return cir_cplus_any_text(&plain) != NULL ? "string" : plain.type->name;
    }
}

static bool refuse(const CirAny *any, CirCplusType type, CirError *error)
{
    return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE, "expected %s, but got %s",
                    cir_cplus_type_text(type).text, cir_cplus_kind_word(any));
}

static bool store_number(const CirAny *any, CirCplusType type, CirCplusSlot *slots, CirError *error)
{
    double number = 0;
    switch (kind_of(any)) {
    case CIR_KIND_BOOL:
        number = any->as.boolean;
        break;
    case CIR_KIND_INT:
        number = any->as.integer;
        break;
    case CIR_KIND_UINT:
        // An int wraps, so one that is too large keeps its bits.
        number = type.kind == CIR_CPLUS_INT ? (double)any->as.integer : any->as.natural;
        break;
    case CIR_KIND_FLOAT:
        number = any->as.number;
        break;
    default:
        return refuse(any, type, error);
    }

    if (type.kind == CIR_CPLUS_FLOAT) {
        slots->number = (float)number;
        return true;
    }
    if (number != floor(number) || number < INT32_MIN || number > INT32_MAX) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "expected a whole number of 32 bits, but got %g", number);
    }
    slots->integer = (int32_t)number;
    return true;
}

// A quaternion's rounding is about a tenth of this step. So a script that sets 90 reads 90.
static float to_degrees(float radians)
{
    const double steps_per_degree = 1e4;
    const double steps = floor((double)radians / (double)CIR_DEGREES * steps_per_degree + 0.5);
    return (float)(steps / steps_per_degree);
}

CirVec3 cir_cplus_degrees(CirQuat rotation)
{
    const CirVec3 angles = cir_quat_to_angles(rotation);
    return (CirVec3){{to_degrees(angles.x), to_degrees(angles.y), to_degrees(angles.z)}};
}

static bool store_vector(const CirAny *any, CirCplusType type, CirCplusSlot *slots, CirError *error)
{
    CirVec3 vector = {{0}};
    if (kind_of(any) == CIR_KIND_ROTATION) {
        vector = cir_cplus_degrees(any->as.rotation);
    } else if (kind_of(any) == CIR_KIND_FLOATS) {
        memcpy(&vector, &any->as, CIR_MIN(any->type->size, sizeof vector));
    } else {
        return refuse(any, type, error);
    }

    memcpy(slots, &vector, sizeof vector);
    return true;
}

static bool store_string(const CirAny *any, CirCplusType type, CirCplusSlot *slots, CirError *error)
{
    const char *text = cir_cplus_any_text(any);
    if (text == NULL) {
        return refuse(any, type, error);
    }

    const size_t length = strlen(text);
    if (length > CIR_CPLUS_MAX_STRING_BYTES) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "the text has %zu bytes, but a string holds at most %d", length,
                        CIR_CPLUS_MAX_STRING_BYTES);
    }
    memmove(slots, text, length + 1);
    return true;
}

static bool store_entity(const CirAny *any, const CirCplusLinkedType *type, CirCplusSlot *slots,
                         CirError *error)
{
    CirEntity entity = any->as.entity;
    const bool is_number = kind_of(any) == CIR_KIND_TREE && any->as.tree->kind == CIR_NODE_NUMBER;
    const bool fits = is_number ? cir_handle_from_number(any->as.tree->number, &entity)
                                : any->type == type->handles->schema;
    if (!fits) {
        return refuse(any, type->type, error);
    }

    slots[0].bits = entity.generation == 0 ? 0 : entity.index;
    slots[1].bits = entity.generation;
    return true;
}

// Makes `any` a value of the class. A table is left to be made as it is copied.
static bool fit_class(const CirCplusLinkedType *type, CirAny *any, CirError *error)
{
    const CirType *schema = type->handles->schema;
    const CirAny given = *any;
    switch (schema->kind) {
    case CIR_KIND_TREE:
    case CIR_KIND_ANY:
        return true;
    case CIR_KIND_LIST:
        return (given.type->kind == CIR_KIND_LIST &&
                given.type->element->kind == schema->element->kind &&
                (schema->element->kind != CIR_KIND_STRUCT ||
                 given.type->element == schema->element)) ||
               refuse(&given, type->type, error);
    case CIR_KIND_STRUCT:
        return given.type == schema || refuse(&given, type->type, error);
    default:
        break;
    }

    CirAny plain = cir_cplus_unwrap(given);
    if (kind_of(&plain) == CIR_KIND_FLOATS && plain.type->size == sizeof(CirVec3)) {
        plain.type = &cir_type_loose_vector;
    }
    any->type = schema;
    return cir_any_store(&plain, &(CirField){.name = "", .type = schema}, &any->as, NULL) ||
           refuse(&given, type->type, error);
}

static bool store_passing(CirCplusCall *call, const CirCplusLinkedType *type, CirCplusSlot *slots)
{
    CirCplusPassing *passing = &call->binding->passing;
    CirAny any = call->result;
    if (!fit_class(type, &any, call->error)) {
        return false;
    }

    const CirKind kind = type->handles->schema->kind;
    const bool is_part = call->gives_part && kind != CIR_KIND_FLOATS && kind != CIR_KIND_ROTATION;
    CirCplusValue *value =
        cir_cplus_value_begin(passing, type->handles, is_part ? call->receiver : NULL, call->error);
    if (value == NULL) {
        return false;
    }

    CirCplusCopier copier = {.passing = passing, .value = value, .error = call->error};
    bool is_copied = true;
    if (kind == CIR_KIND_TREE && !is_part) {
        any = (CirAny){&cir_type_tree, {.tree = cir_cplus_make_tree(&copier, &any)}};
        is_copied = any.as.tree != NULL;
    } else if (!is_part) {
        is_copied = cir_cplus_copy(&copier, &any);
    }
    call->work += copier.bytes;
    if (!is_copied) {
        cir_cplus_value_release(passing, value);
        return false;
    }

    value->any = any;
    cir_cplus_value_finish(passing, value, slots);
    return true;
}

static bool is_nothing(const CirAny *any)
{
    switch (kind_of(any)) {
    case CIR_KIND_VOID:
        return true;
    case CIR_KIND_STRUCT:
        return any->as.record == NULL;
    case CIR_KIND_TREE:
        return any->as.tree == NULL || any->as.tree->kind == CIR_NODE_NULL;
    case CIR_KIND_ENTITY:
        return any->as.entity.generation == 0;
    default:
        return false;
    }
}

static bool store_handle(CirCplusCall *call, const CirCplusLinkedType *type, CirCplusSlot *slots)
{
    if (is_nothing(&call->result)) {
        memset(slots, 0, CIR_CPLUS_HANDLE_SLOTS * sizeof *slots);
        return true;
    }
    if (type->handles == NULL) {
        return refuse(&call->result, type->type, call->error);
    }
    return type->handles->is_passing ? store_passing(call, type, slots)
                                     : store_entity(&call->result, type, slots, call->error);
}

bool cir_cplus_plain_from_any(const CirAny *any, CirCplusType type, CirCplusSlot *slots,
                              CirError *error)
{
    const CirAny plain = cir_cplus_unwrap(*any);
    switch (type.kind) {
    case CIR_CPLUS_INT:
    case CIR_CPLUS_FLOAT:
        return store_number(&plain, type, slots, error);
    case CIR_CPLUS_VECTOR:
        return store_vector(&plain, type, slots, error);
    case CIR_CPLUS_STRING:
        return store_string(&plain, type, slots, error);
    default:
        return true;
    }
}

bool cir_cplus_store(CirCplusCall *call, const CirCplusLinkedType *type, CirCplusSlot *slots)
{
    if (type->type.kind == CIR_CPLUS_HANDLE) {
        return store_handle(call, type, slots);
    }
    return cir_cplus_plain_from_any(&call->result, type->type, slots, call->error);
}

bool cir_cplus_to_any(CirCplusBinding *binding, CirCplusType type, const CirCplusSlot *slots,
                      CirAny *any, CirError *error)
{
    if (type.rows > 0) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE, "an array is not one value");
    }

    const CirCplusLinkedType linked = cir_cplus_link_type(binding, type);
    CirCplusValue *value = NULL;
    return cir_cplus_load(binding, &linked, slots, any, &value, error);
}

bool cir_cplus_from_any(CirCplusBinding *binding, const CirAny *any, CirCplusType type,
                        CirCplusSlot *slots, CirError *error)
{
    if (type.rows > 0) {
        return refuse(any, type, error);
    }

    const CirCplusLinkedType linked = cir_cplus_link_type(binding, type);
    CirCplusCall call = {.binding = binding, .error = error, .result = *any};
    return cir_cplus_store(&call, &linked, slots);
}
