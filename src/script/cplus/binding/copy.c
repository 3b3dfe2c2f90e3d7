#include "script/cplus/binding/copy.h"

#include "base/schema_type.h"
#include "base/sjson.h"
#include "script/cplus/binding/classes.h"
#include "script/cplus/binding/passing.h"

#include <stdio.h>
#include <string.h>

void *cir_cplus_copier_push(CirCplusCopier *copier, size_t size)
{
    copier->bytes += size;
    if (copier->arena == NULL) {
        return cir_cplus_value_push(copier->passing, copier->value, size, copier->error);
    }

    void *memory = cir_arena_push(copier->arena, size);
    if (memory == NULL) {
        (void)cir_fail_memory(copier->error);
    }
    return memory;
}

CirAny cir_cplus_part_at(const CirType *schema, const void *place)
{
    if (schema->kind == CIR_KIND_ANY) {
        return *(const CirAny *)place;
    }
    if (schema->kind == CIR_KIND_LIST) {
        const CirSpan *list = place;
        return (CirAny){schema, {.list = {.pointer = cir_span_items(list), .count = list->count}}};
    }
    return cir_any_load(schema, place);
}

CirAny cir_cplus_item_at(const CirAny *list, uint32_t index)
{
    const CirType *element = list->type->element;
    return cir_cplus_part_at(element,
                             (const char *)list->as.list.pointer + (size_t)index * element->size);
}

const char *cir_cplus_any_text(const CirAny *any)
{
    switch (any->type == NULL ? CIR_KIND_VOID : any->type->kind) {
    case CIR_KIND_TEXT:
        return any->as.text == NULL ? "" : any->as.text;
    case CIR_KIND_NAME:
    case CIR_KIND_RESOURCE:
        return any->as.name == 0 ? "" : cir_name_text(any->as.name);
    case CIR_KIND_ENUM:
        return any->as.natural < cir_type_choice_count(any->type)
                   ? any->type->choices[any->as.natural]
                   : "";
    default:
        return NULL;
    }
}

static void *copy_bytes(CirCplusCopier *copier, const void *bytes, size_t size, size_t spare)
{
    void *copy = cir_cplus_copier_push(copier, size + spare);
    return copy == NULL || size == 0 ? copy : memcpy(copy, bytes, size);
}

static bool points_elsewhere(const CirType *schema)
{
    return schema->kind == CIR_KIND_TEXT || schema->kind == CIR_KIND_LIST ||
           schema->kind == CIR_KIND_STRUCT || schema->kind == CIR_KIND_TREE ||
           schema->kind == CIR_KIND_ANY;
}

// `place` holds the same bytes as `source` already.
static bool deepen(CirCplusCopier *copier, const CirType *schema, const char *source, char *place)
{
    if (!points_elsewhere(schema) || !cir_cplus_carries(schema)) {
        return true;
    }

    if (schema->kind == CIR_KIND_STRUCT) {
        bool is_copied = true;
        for (uint32_t i = 0; is_copied && i < schema->field_count; i++) {
            const CirField *field = &schema->fields[i];
            is_copied = deepen(copier, field->type, source + field->offset, place + field->offset);
        }
        return is_copied;
    }

    CirAny part = cir_cplus_part_at(schema, source);
    if (schema->kind != CIR_KIND_ANY) {
        return cir_cplus_copy_into(copier, part, place);
    }

    const bool is_copied = cir_cplus_copy(copier, &part);
    memcpy(place, &part, sizeof part);
    return is_copied;
}

bool cir_cplus_copy_into(CirCplusCopier *copier, CirAny any, void *place)
{
    if (!cir_cplus_copy(copier, &any)) {
        return false;
    }

    if (any.type->kind == CIR_KIND_STRUCT) {
        memcpy(place, any.as.record, any.type->size);
    } else {
        cir_scalar_store(any.type, &any.as, place);
    }
    return true;
}

static bool copy_list(CirCplusCopier *copier, const CirType *element, CirSpan *list)
{
    const char *source = list->pointer;
    const size_t size = (size_t)list->count * element->size;
    char *items = list->count == 0 ? NULL : copy_bytes(copier, source, size, 0);
    list->pointer = items;

    bool is_copied = items != NULL || list->count == 0;
    for (size_t at = 0; is_copied && points_elsewhere(element) && at < size; at += element->size) {
        is_copied = deepen(copier, element, source + at, items + at);
    }
    return is_copied;
}

static bool copy_record(CirCplusCopier *copier, CirAny *any)
{
    const char *source = any->as.record;
    char *record = copy_bytes(copier, source, any->type->size, 0);
    any->as.record = record;
    return record != NULL && deepen(copier, any->type, source, record);
}

bool cir_cplus_copy(CirCplusCopier *copier, CirAny *any)
{
    switch (any->type == NULL ? CIR_KIND_VOID : any->type->kind) {
    case CIR_KIND_TEXT: {
        const char *text = cir_cplus_any_text(any);
        any->as.text = text[0] == '\0' ? "" : copy_bytes(copier, text, strlen(text), 1);
        return any->as.text != NULL;
    }
    case CIR_KIND_LIST:
        return copy_list(copier, any->type->element, &any->as.list);
    case CIR_KIND_STRUCT:
        return any->as.record == NULL || copy_record(copier, any);
    case CIR_KIND_TREE:
        if (any->as.tree == NULL) {
            return true;
        }
        any->as.tree = cir_cplus_make_tree(copier, any);
        return any->as.tree != NULL;
    default:
        return true;
    }
}

static CirNode *make_sized_node(CirCplusCopier *copier, CirNodeKind kind, const char *text,
                                uint32_t length)
{
    CirNode *node = cir_cplus_copier_push(copier, sizeof *node + length + 1);
    if (node != NULL) {
        node->kind = kind;
        node->text = memcpy(node + 1, length == 0 ? "" : text, length);
        node->length = length;
    }
    return node;
}

CirNode *cir_cplus_make_node(CirCplusCopier *copier, CirNodeKind kind, const char *text)
{
    return make_sized_node(copier, kind, text, (uint32_t)strlen(text));
}

void cir_cplus_append_node(CirNode *parent, const CirNode *last, const CirNode *child)
{
    *(last == NULL ? &parent->first_child : &((CirNode *)last)->next) = child;
    parent->child_count++;
}

// Its place is left out, since a table that a script holds is in no file.
static CirNode *copy_node(CirCplusCopier *copier, const CirNode *source)
{
    if (copier->depth == CIR_SJSON_MAX_DEPTH) {
        cir_error_set(copier->error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                      "tables may be nested only %d deep", CIR_SJSON_MAX_DEPTH);
        return NULL;
    }

    const uint32_t length = source->text == NULL ? 0 : source->length;
    CirNode *node = make_sized_node(copier, source->kind, source->text, length);
    if (node == NULL) {
        return NULL;
    }
    node->boolean = source->boolean;
    node->may_be_bool = source->may_be_bool;
    node->number = source->number;

    copier->depth++;
    CirNode *last = NULL;
    for (const CirNode *child = source->first_child; child != NULL; child = child->next) {
        CirNode *copy = copy_node(copier, child);
        if (copy != NULL && source->kind == CIR_NODE_OBJECT) {
            copy->key = copy_node(copier, child->key);
        }
        if (copy == NULL || (source->kind == CIR_NODE_OBJECT && copy->key == NULL)) {
            return NULL;
        }
        cir_cplus_append_node(node, last, copy);
        last = copy;
    }
    copier->depth--;
    return node;
}

static CirNode *make_number(CirCplusCopier *copier, double number, int digits)
{
    char text[32];
    snprintf(text, sizeof text, "%.*g", digits, number);
    CirNode *node = cir_cplus_make_node(copier, CIR_NODE_NUMBER, text);
    if (node != NULL) {
        node->number = number;
    }
    return node;
}

static CirNode *make_int(CirCplusCopier *copier, int32_t integer)
{
    CirNode *node = make_number(copier, integer, 17);
    if (node != NULL) {
        node->boolean = integer != 0;
        node->may_be_bool = true;
    }
    return node;
}

static CirNode *make_array(CirCplusCopier *copier, const CirAny *list)
{
    CirNode *array = cir_cplus_make_node(copier, CIR_NODE_ARRAY, "");
    const CirNode *last = NULL;
    for (uint32_t i = 0; array != NULL && i < list->as.list.count; i++) {
        const CirAny item = cir_cplus_item_at(list, i);
        const CirNode *child = cir_cplus_make_tree(copier, &item);
        if (child == NULL) {
            return NULL;
        }
        cir_cplus_append_node(array, last, child);
        last = child;
    }
    return array;
}

static CirNode *make_floats(CirCplusCopier *copier, const CirAny *any)
{
    static const CirType list_type = {.kind = CIR_KIND_LIST, .element = &cir_type_float};
    const CirSpan floats = {.pointer = any->as.vec4.raw, .count = any->type->size / sizeof(float)};
    return make_array(copier, &(CirAny){&list_type, {.list = floats}});
}

static CirNode *make_object(CirCplusCopier *copier, const CirType *schema, const char *record)
{
    CirNode *object = cir_cplus_make_node(copier, CIR_NODE_OBJECT, "");
    const CirNode *last = NULL;
    for (uint32_t i = 0; object != NULL && i < schema->field_count; i++) {
        const CirField *field = &schema->fields[i];
        if (!cir_cplus_carries(field->type)) {
            continue;
        }

        const CirAny part = cir_cplus_part_at(field->type, record + field->offset);
        const CirNode *key = cir_cplus_make_node(copier, CIR_NODE_STRING, field->name);
        CirNode *child = key == NULL ? NULL : cir_cplus_make_tree(copier, &part);
        if (child == NULL) {
            return NULL;
        }
        child->key = key;
        cir_cplus_append_node(object, last, child);
        last = child;
    }
    return object;
}

static CirNode *make_bool(CirCplusCopier *copier, bool boolean)
{
    CirNode *node = cir_cplus_make_node(copier, CIR_NODE_BOOL, "");
    if (node != NULL) {
        node->boolean = boolean;
    }
    return node;
}

CirNode *cir_cplus_make_tree(CirCplusCopier *copier, const CirAny *any)
{
    const CirKind kind = any->type == NULL ? CIR_KIND_VOID : any->type->kind;
    if (cir_cplus_any_text(any) != NULL) {
        return cir_cplus_make_node(copier, CIR_NODE_STRING, cir_cplus_any_text(any));
    }
    if (kind == CIR_KIND_TREE && any->as.tree != NULL) {
        return copy_node(copier, any->as.tree);
    }
    if (kind == CIR_KIND_STRUCT && any->as.record != NULL) {
        return make_object(copier, any->type, any->as.record);
    }

    switch (kind) {
    case CIR_KIND_BOOL:
        return make_bool(copier, any->as.boolean);
    case CIR_KIND_INT:
        return make_int(copier, any->as.integer);
    case CIR_KIND_UINT:
        return make_number(copier, any->as.natural, 17);
    case CIR_KIND_FLOAT:
        return make_number(copier, any->as.number, 9);
    case CIR_KIND_ENTITY:
        return make_number(copier, cir_handle_to_number(any->as.entity), 17);
    case CIR_KIND_FLOATS:
    case CIR_KIND_ROTATION:
        return make_floats(copier, any);
    case CIR_KIND_LIST:
        return make_array(copier, any);
    default:
        return cir_cplus_make_node(copier, CIR_NODE_NULL, "");
    }
}
