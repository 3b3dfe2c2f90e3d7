#include "app/socket/record.h"

#include "base/schema_type.h"
#include "base/suggest.h"

static bool read_item(CirArena *arena, const char *name, const CirType *type, const CirNode *node,
                      void *item, CirError *error)
{
    CirValue value = {.any = {0}};
    if (!cir_method_read_value(arena, &(CirParameter){type, name}, node, &value, error)) {
        return false;
    }
    cir_scalar_store(type, &value.scalar, item);
    return true;
}

static bool read_list(CirArena *arena, const CirField *field, const CirNode *node, CirSpan *list,
                      CirError *error)
{
    const CirType *element = field->type->element;
    const bool is_list = node->kind == CIR_NODE_ARRAY;
    const uint32_t count = is_list ? node->child_count : 1;
    char *items = cir_arena_push(arena, (size_t)count * element->size);
    if (items == NULL) {
        return cir_fail_memory(error);
    }
    *list = (CirSpan){.pointer = items, .count = count};

    const CirNode *item = is_list ? node->first_child : node;
    for (uint32_t i = 0; i < count; i++, item = item->next) {
        if (!read_item(arena, field->name, element, item, items + (size_t)i * element->size,
                       error)) {
            return false;
        }
    }
    return true;
}

static bool refuse_key(const CirParameter *parameter, const char *key, CirError *error)
{
    CirSuggestion suggestion = {.typed = key};
    for (uint32_t i = 0; i < parameter->type->field_count; i++) {
        cir_suggestion_offer(&suggestion, parameter->type->fields[i].name);
    }
    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "unknown key \"%.200s\" in \"%s\"%s",
                    key, parameter->name, cir_suggestion_hint(&suggestion));
}

static bool read_member(CirArena *arena, const CirParameter *parameter, const CirNode *member,
                        char *record, CirError *error)
{
    const CirField *field = cir_type_find_field(parameter->type, member->key->text);
    if (field == NULL) {
        return refuse_key(parameter, member->key->text, error);
    }

    void *value = record + field->offset;
    if (field->type->kind == CIR_KIND_LIST) {
        return read_list(arena, field, member, value, error);
    }
    return read_item(arena, field->name, field->type, member, value, error) &&
           cir_field_check_range(field, value, error);
}

bool cir_method_read_record(CirArena *arena, const CirParameter *parameter, const CirNode *object,
                            const void **record, CirError *error)
{
    const CirType *type = parameter->type;
    char *value = cir_arena_push(arena, type->size);
    if (value == NULL) {
        return cir_fail_memory(error);
    }
    cir_type_initialize(type, value);

    for (const CirNode *member = object->first_child; member != NULL; member = member->next) {
        if (member->kind != CIR_NODE_NULL && !read_member(arena, parameter, member, value, error)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        if (field->required && cir_node_find(object, field->name) == NULL) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "\"%s\" needs the key \"%s\"",
                            parameter->name, field->name);
        }
    }
    *record = value;
    return true;
}

void cir_method_write_record(CirBuffer *json, const CirType *type, const void *record)
{
    if (record == NULL) {
        cir_buffer_write_text(json, "null");
        return;
    }

    cir_buffer_write_text(json, "{");
    for (uint32_t i = 0; i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        const CirAny value = cir_any_load(field->type, (const char *)record + field->offset);
        cir_buffer_format(json, "%s\"%s\": ", i == 0 ? "" : ", ", field->name);
        cir_method_write_value(json, field->type, &value.as);
    }
    cir_buffer_write_text(json, "}");
}
