#include "script/cplus/binding/methods.h"

#include "base/schema_type.h"
#include "script/cplus/arithmetic.h"
#include "script/cplus/binding/binding.h"

#include <string.h>

const CirType cir_cplus_own_type = {.name = "own"};
const CirType cir_cplus_part_type = {.name = "part"};

#define OWN (&cir_cplus_own_type)
#define PART (&cir_cplus_part_type)

static CirAny first_argument(const CirCplusCall *call)
{
    const CirType *schema = call->entry->parameters[call->entry->is_method ? 1 : 0].schema;
    return schema->kind == CIR_KIND_ANY ? call->arguments[0].any
                                        : (CirAny){schema, call->arguments[0].scalar};
}

// Storing the result does the converting, for this and the next.
static bool give_argument(CirCplusCall *call)
{
    call->result = first_argument(call);
    return true;
}

static bool give_contents(CirCplusCall *call)
{
    call->result = call->receiver == NULL ? (CirAny){0} : call->receiver->any;
    return true;
}

static const CirCplusMethod copying_methods[] = {
    {"from",
     "Makes one from anything that a parameter of this type takes. It is a copy.",
     OWN,
     {{OWN, "value"}},
     give_argument,
     .is_static = true,
     .builds = true},
    {0},
};

static bool make_record(CirCplusCall *call)
{
    const CirType *schema = call->entry->owner->schema;
    void *record = cir_cplus_copier_push(&call->scratch, schema->size);
    if (record == NULL) {
        return false;
    }

    cir_type_initialize(schema, record);
    call->result = (CirAny){schema, {.record = record}};
    return true;
}

static bool get_field(CirCplusCall *call)
{
    const CirField *field = call->entry->field;
    const char *record = call->receiver->any.as.record;
    call->result = cir_cplus_part_at(field->type, record + field->offset);
    call->gives_part = true;
    return true;
}

// Puts the argument in a field or an item of the receiver, and gives the receiver.
static bool keep_argument(CirCplusCall *call, const CirType *schema, void *place)
{
    CirCplusCopier copier = cir_cplus_receiver_copier(call);
    CirAny value = first_argument(call);
    bool is_kept = false;
    if (schema->kind == CIR_KIND_ANY) {
        is_kept = cir_cplus_copy(&copier, &value);
        *(CirAny *)place = is_kept ? value : (CirAny){0};
    } else {
        is_kept = cir_cplus_copy_into(&copier, value, place);
    }

    call->work += copier.bytes;
    call->gives_receiver = true;
    return is_kept;
}

static bool set_field(CirCplusCall *call)
{
    const CirField *field = call->entry->field;
    char *record = (char *)call->receiver->any.as.record;
    return cir_field_check_range(field, &call->arguments[0].scalar, call->error) &&
           keep_argument(call, field->type, record + field->offset);
}

static const CirCplusMethod struct_methods[] = {
    {"", NULL, PART, .run = get_field, .repeat = CIR_CPLUS_FOR_EACH_FIELD},
    {"set_",
     "Sets that, and gives the same handle.",
     OWN,
     {{PART}},
     set_field,
     .repeat = CIR_CPLUS_FOR_EACH_FIELD,
     .builds = true},
    {"make", "Makes one with the defaults.", OWN, .run = make_record, .is_static = true,
     .builds = true},
    {0},
};

static bool make_list(CirCplusCall *call)
{
    call->result = (CirAny){call->entry->owner->schema};
    return true;
}

static bool count_items(CirCplusCall *call)
{
    call->result = (CirAny){&cir_type_uint, {.natural = call->receiver->any.as.list.count}};
    return true;
}

static bool get_item(CirCplusCall *call)
{
    const int32_t index = call->arguments[0].scalar.integer;
    const uint32_t count = call->receiver->any.as.list.count;
    if ((uint32_t)index >= count) {
        return cir_fail(call->error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "index %d is out of range for a list of %u", index, count);
    }

    call->result = cir_cplus_item_at(&call->receiver->any, (uint32_t)index);
    call->gives_part = true;
    return true;
}

static bool grow_list(CirCplusCall *call, size_t item_size)
{
    CirSpan *list = &call->receiver->any.as.list;
    const uint32_t capacity = CIR_MAX(list->count * 2, 4);
    CirCplusCopier copier = cir_cplus_receiver_copier(call);
    void *items = cir_cplus_copier_push(&copier, capacity * item_size);
    if (items == NULL) {
        return false;
    }

    list->pointer =
        list->count == 0 ? items : memcpy(items, list->pointer, list->count * item_size);
    call->receiver->capacity = capacity;
    call->work += copier.bytes;
    return true;
}

static bool add_item(CirCplusCall *call)
{
    CirSpan *list = &call->receiver->any.as.list;
    const CirType *element = call->receiver->any.type->element;
    if (list->count >= call->receiver->capacity && !grow_list(call, element->size)) {
        return false;
    }
    if (!keep_argument(call, element,
                       (char *)list->pointer + (size_t)list->count * element->size)) {
        return false;
    }

    list->count++;
    return true;
}

static const CirCplusMethod list_methods[] = {
    {"count", "Gives the number of items.", &cir_type_int, .run = count_items},
    {"at", "Gives an item.", PART, {{&cir_type_int, "index", "From 0."}}, get_item},
    {"add",
     "Adds an item at the end, and gives the same handle.",
     OWN,
     {{PART, "item"}},
     add_item,
     .builds = true},
    {"make", "Makes an empty one.", OWN, .run = make_list, .is_static = true, .builds = true},
    {0},
};

static bool make_vec4(CirCplusCall *call)
{
    const CirVec3 first = call->arguments[0].scalar.vec3;
    const CirVec4 numbers = {{first.x, first.y, first.z, call->arguments[1].scalar.number}};
    call->result = (CirAny){&cir_type_vec4, {.vec4 = numbers}};
    return true;
}

static bool get_fourth(CirCplusCall *call)
{
    call->result = (CirAny){&cir_type_float, {.number = call->receiver->any.as.vec4.w}};
    return true;
}

static const CirCplusMethod vec4_methods[] = {
    {"make",
     "Makes four numbers, such as a colour and its alpha.",
     OWN,
     {{&cir_type_vec3, "xyz"}, {&cir_type_float, "w"}},
     make_vec4,
     .is_static = true},
    {"to_vector", "Gives the first three.", &cir_type_vec3, .run = give_contents,
     .is_conversion = true},
    {"w", "Gives the fourth, which is a colour's alpha.", &cir_type_float, .run = get_fourth},
    {0},
};

static const CirCplusMethod rotation_methods[] = {
    {"to_vector", "Gives the pitch, yaw and roll, in degrees.", &cir_type_vec3,
     .run = give_contents, .is_conversion = true},
    {0},
};

static bool give_kind(CirCplusCall *call)
{
    give_contents(call);
    call->result = (CirAny){&cir_type_text, {.text = cir_cplus_kind_word(&call->result)}};
    return true;
}

static bool is_true(const CirAny *any)
{
    switch (any->type == NULL ? CIR_KIND_VOID : any->type->kind) {
    case CIR_KIND_VOID:
        return false;
    case CIR_KIND_BOOL:
        return any->as.boolean;
    case CIR_KIND_INT:
    case CIR_KIND_UINT:
        return any->as.natural != 0;
    case CIR_KIND_FLOAT:
        return any->as.number != 0;
    case CIR_KIND_ENTITY:
        return any->as.entity.generation != 0;
    default:
        return true;
    }
}

static bool give_truth(CirCplusCall *call)
{
    give_contents(call);
    const CirAny contents = cir_cplus_unwrap(call->result);
    call->result = (CirAny){&cir_type_bool, {.boolean = is_true(&contents)}};
    return true;
}

// As a cast does, it drops a fraction.
static bool give_whole_number(CirCplusCall *call)
{
    give_contents(call);
    const CirAny contents = cir_cplus_unwrap(call->result);
    if (contents.type != NULL && contents.type->kind == CIR_KIND_FLOAT) {
        const int32_t whole = cir_cplus_float_to_int(contents.as.number);
        call->result = (CirAny){&cir_type_int, {.integer = whole}};
    }
    return true;
}

// For the two whose contents are known only while running.
static const CirCplusMethod dynamic_methods[] = {
    {"kind",
     "Says what it holds: \"none\", \"bool\", \"number\", \"string\", \"vector\", \"list\", "
     "\"object\", or a handle's type.",
     &cir_type_text, .run = give_kind},
    {"is_true", "False for none, false and 0. This is what a condition tests.", &cir_type_bool,
     .run = give_truth},
    {"to_int", "Gives the number or the bool that it holds, without any fraction.", &cir_type_int,
     .run = give_whole_number, .is_conversion = true},
    {"to_float", "Gives the number that it holds.", &cir_type_float, .run = give_contents,
     .is_conversion = true},
    {"to_vector",
     "Gives its two or three numbers, the first three of four, or a rotation's angles.",
     &cir_type_vec3, .run = give_contents, .is_conversion = true},
    {"to_string", "Gives the text that it holds.", &cir_type_text, .run = give_contents,
     .is_conversion = true},
    {"to_", "Gives what it holds as that type.", PART, .run = give_contents,
     .repeat = CIR_CPLUS_FOR_EACH_HANDLE, .is_conversion = true},
    {0},
};

static const CirCplusMethod any_methods[] = {
    {"from_bool",
     "Makes a true or a false, for where the engine cannot tell that from a number.",
     OWN,
     {{&cir_type_bool, "value"}},
     give_argument,
     .is_static = true},
    {0},
};

const CirCplusMethod *const *cir_cplus_methods_of(const CirType *schema)
{
    static const CirCplusMethod *const lists[][4] = {
        [CIR_KIND_FLOATS] = {vec4_methods, copying_methods},
        [CIR_KIND_ROTATION] = {rotation_methods, copying_methods},
        [CIR_KIND_LIST] = {list_methods, copying_methods},
        [CIR_KIND_STRUCT] = {struct_methods, copying_methods},
        [CIR_KIND_TREE] = {cir_cplus_table_methods, dynamic_methods, copying_methods},
        [CIR_KIND_ANY] = {dynamic_methods, any_methods, copying_methods},
    };
    return lists[schema->kind];
}
