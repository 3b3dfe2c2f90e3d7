#include "base/schema_read.h"

#include "base/math.h"
#include "base/name.h"
#include "base/schema_type.h"
#include "base/suggest.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define VARIANT_KEY "type"

// Reports an error that was found without knowing its position.
static bool fail_with(CirReader *reader, const CirNode *node, const CirError *error)
{
    const CirPlace place = error->place.line == 0 ? node->place : error->place;
    return cir_report(reader->diagnostics, error->code, ((CirPosition){reader->path, place}), "%s",
                      error->message);
}

static bool fail_kind(CirReader *reader, const CirNode *node, const char *expected)
{
    char found[96];
    if (node->text == NULL) {
        snprintf(found, sizeof found, "%s", cir_node_describe(node));
    } else {
        snprintf(found, sizeof found, node->kind == CIR_NODE_STRING ? "\"%.80s\"" : "%.80s",
                 node->text);
    }

    if (node->key == NULL) {
        return cir_reader_fail(reader, CIR_ERROR_TYPE, node, "expected %s, not %s", expected,
                               found);
    }
    return cir_reader_fail(reader, CIR_ERROR_TYPE, node, "\"%s\" must be %s, not %s",
                           node->key->text, expected, found);
}

static bool read_float(CirReader *reader, const CirNode *node, float *value)
{
    if (node->kind != CIR_NODE_NUMBER) {
        return fail_kind(reader, node, "a number");
    }
    if (fabs(node->number) > FLT_MAX) {
        return cir_reader_fail(reader, CIR_ERROR_VALUE, node, "the number %s is too large",
                               node->text);
    }

    *value = (float)node->number;
    return true;
}

static bool read_whole(CirReader *reader, const CirType *type, const CirNode *node, uint32_t *value)
{
    const bool is_signed = type->kind == CIR_KIND_INT;
    const double number = node->number;
    const bool fits = is_signed ? number >= INT32_MIN && number <= INT32_MAX
                                : number >= 0 && number <= UINT32_MAX;
    if (node->kind != CIR_NODE_NUMBER || number != floor(number) || !fits) {
        return fail_kind(reader, node,
                         is_signed ? "a whole number of 32 bits"
                                   : "a whole number from 0 to 4294967295");
    }

    *value = (uint32_t)(int64_t)number;
    return true;
}

static bool read_floats(CirReader *reader, const CirNode *node, uint32_t count, float *values)
{
    if (node->kind != CIR_NODE_ARRAY) {
        char expected[32];
        snprintf(expected, sizeof expected, "a list of %u numbers", count);
        return fail_kind(reader, node, expected);
    }
    if (node->child_count != count) {
        const char *advice = node->child_count > count ? "; a decimal comma splits a number" : "";
        return cir_reader_fail(reader, CIR_ERROR_TYPE, node, "\"%s\" needs %u numbers, not %u%s",
                               node->key == NULL ? "this list" : node->key->text, count,
                               node->child_count, advice);
    }

    bool valid = true;
    for (const CirNode *item = node->first_child; item != NULL; item = item->next) {
        valid &= read_float(reader, item, values++);
    }
    return valid;
}

static bool read_vector(CirReader *reader, const CirType *type, const CirNode *node, float *values)
{
    if (type == &cir_type_scale && node->kind == CIR_NODE_NUMBER) {
        const bool valid = read_float(reader, node, values);
        values[1] = values[0];
        values[2] = values[0];
        return valid;
    }
    if (type == &cir_type_color && node->child_count == 3) {
        values[3] = 1;
        return read_floats(reader, node, 3, values);
    }
    return read_floats(reader, node, type->size / sizeof(float), values);
}

static bool read_rotation(CirReader *reader, const CirNode *node, CirQuat *rotation)
{
    CirVec3 degrees = {{0}};
    if (!read_floats(reader, node, 3, degrees.raw)) {
        return false;
    }

    const CirVec3 radians = {
        {degrees.x * CIR_DEGREES, degrees.y * CIR_DEGREES, degrees.z * CIR_DEGREES}};
    *rotation = cir_quat_from_angles(radians);
    return true;
}

static bool fail_choice(CirReader *reader, const CirType *type, const CirNode *node)
{
    CirSuggestion choices = {.typed = ""};
    for (const char *const *choice = type->choices; *choice != NULL; choice++) {
        cir_suggestion_offer(&choices, *choice);
    }

    char expected[sizeof choices.offered + 32];
    snprintf(expected, sizeof expected, "text in quotes (one of: %s)", choices.offered);
    return fail_kind(reader, node, expected);
}

// Names, paths, choices and text.
static bool read_string(CirReader *reader, const CirType *type, const CirNode *node, void *value)
{
    if (node->kind != CIR_NODE_STRING) {
        return type->kind == CIR_KIND_ENUM ? fail_choice(reader, type, node)
                                           : fail_kind(reader, node, "text in quotes");
    }
    if (type->kind == CIR_KIND_TEXT) {
        const char *copy = cir_arena_copy(reader->arena, node->text, node->length);
        *(CirText *)value = (CirText){{.pointer = copy, .count = copy == NULL ? 0 : node->length}};
        return copy != NULL || cir_report_memory(reader->diagnostics);
    }
    if (strlen(node->text) != node->length) {
        return cir_reader_fail(reader, CIR_ERROR_VALUE, node, "a name cannot hold \\u0000");
    }
    if (type->kind == CIR_KIND_RESOURCE && reader->resolve != NULL && node->length > 0) {
        return reader->resolve(reader, type, node, value);
    }

    CirError error;
    const CirField field = {.name = node->key == NULL ? type->name : node->key->text, .type = type};
    const CirAny text = {&cir_type_text, {.text = node->text}};
    return cir_any_store(&text, &field, value, &error) || fail_with(reader, node, &error);
}

static uint8_t *make_items(CirReader *reader, const CirType *item_type, uint32_t count,
                           CirSpan *span)
{
    uint8_t *items = cir_arena_push(reader->arena, (size_t)count * item_type->size);
    if (items == NULL) {
        (void)cir_report_memory(reader->diagnostics);
        return NULL;
    }

    *span = (CirSpan){.pointer = items, .count = count};
    return items;
}

static bool read_words(CirReader *reader, const CirType *type, const CirNode *node, CirSpan *span)
{
    static const char spaces[] = " \t\n";
    uint8_t *items = make_items(reader, type->element, node->length / 2 + 1, span);
    if (items == NULL) {
        return false;
    }

    bool valid = true;
    span->count = 0;
    const char *next = node->text + strspn(node->text, spaces);
    while (*next != '\0') {
        CirNode word = *node;
        word.length = (uint32_t)strcspn(next, spaces);
        word.text = cir_arena_copy(reader->arena, next, word.length);
        if (word.text == NULL) {
            return cir_report_memory(reader->diagnostics);
        }

        uint8_t *item = items + (size_t)span->count++ * type->element->size;
        valid &= cir_schema_read(reader, type->element, &word, item);
        next += word.length + strspn(next + word.length, spaces);
    }
    return valid;
}

static void start_struct(const CirType *type, const CirNode *node, void *value)
{
    cir_type_initialize(type, value);
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].type->kind == CIR_KIND_PLACE) {
            *(CirPlace *)((uint8_t *)value + type->fields[i].offset) = node->place;
        }
    }
}

static bool read_keyed_item(CirReader *reader, const CirType *type, const CirNode *node, void *item)
{
    start_struct(type, node->key, item);
    const bool key_is_valid = cir_schema_read_field(reader, &type->fields[0], node->key, item);
    return cir_schema_read_field(reader, &type->fields[1], node, item) && key_is_valid;
}

static bool read_list(CirReader *reader, const CirType *type, const CirNode *node, CirSpan *span)
{
    if (type->words && node->kind == CIR_NODE_STRING) {
        return read_words(reader, type, node, span);
    }
    if (node->kind != (type->keyed ? CIR_NODE_OBJECT : CIR_NODE_ARRAY)) {
        return fail_kind(reader, node, type->keyed ? "an object in { }" : "a list in [ ]");
    }

    uint8_t *item = make_items(reader, type->element, node->child_count, span);
    if (item == NULL) {
        return false;
    }

    bool valid = true;
    for (const CirNode *child = node->first_child; child != NULL; child = child->next) {
        valid &= type->keyed ? read_keyed_item(reader, type->element, child, item)
                             : cir_schema_read(reader, type->element, child, item);
        item += type->element->size;
    }
    return valid;
}

static bool can_be_typed(const CirField *field)
{
    return !field->derived && field->type->kind != CIR_KIND_PLACE;
}

static bool read_member(CirReader *reader, const CirType *type, const CirNode *member, void *value)
{
    const CirField *field = cir_type_find_field(type, member->key->text);
    if (field != NULL && can_be_typed(field)) {
        return cir_schema_read_field(reader, field, member, value);
    }

    CirSuggestion suggestion = {.typed = member->key->text};
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (can_be_typed(&type->fields[i])) {
            cir_suggestion_offer(&suggestion, type->fields[i].name);
        }
    }
    return cir_reader_fail(reader, CIR_ERROR_UNKNOWN, member->key, "unknown key \"%s\" in %s%s",
                           member->key->text, type->name, cir_suggestion_hint(&suggestion));
}

// `skipped` is a member that belongs to an enclosing variant, or NULL.
static bool read_members(CirReader *reader, const CirType *type, const CirNode *object,
                         const CirNode *skipped, void *value)
{
    bool valid = true;
    for (const CirNode *member = object->first_child; member != NULL; member = member->next) {
        valid &= member == skipped || read_member(reader, type, member, value);
    }

    // A mistyped key has been reported once already; do not report it again as missing.
    for (uint32_t i = 0; valid && i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        if (field->required && cir_node_find(object, field->name) == NULL) {
            valid = cir_reader_fail(reader, CIR_ERROR_VALUE, object, "%s needs the key \"%s\"",
                                    type->name, field->name);
        }
    }
    return valid;
}

static bool read_struct(CirReader *reader, const CirType *type, const CirNode *node,
                        const CirNode *skipped, void *value)
{
    start_struct(type, node, value);

    bool valid = false;
    if (node->kind == CIR_NODE_OBJECT) {
        valid = read_members(reader, type, node, skipped, value);
    } else if (type->shorthand != NULL) {
        const CirField *field = cir_type_find_field(type, type->shorthand);
        valid = cir_schema_read_field(reader, field, node, value);
    } else {
        return fail_kind(reader, node, "an object in { }");
    }

    CirError error = {0};
    if (valid && type->check != NULL && !type->check(value, &error)) {
        return fail_with(reader, node, &error);
    }
    return valid;
}

static bool read_variant(CirReader *reader, const CirType *type, const CirNode *node,
                         CirVariant *variant)
{
    if (node->kind != CIR_NODE_OBJECT) {
        return fail_kind(reader, node, "an object in { }");
    }
    const CirNode *tag = cir_node_find(node, VARIANT_KEY);
    if (tag == NULL) {
        return cir_reader_fail(reader, CIR_ERROR_VALUE, node, "%s needs the key \"%s\"", type->name,
                               VARIANT_KEY);
    }
    if (!read_string(reader, &cir_type_name, tag, &variant->tag)) {
        return false;
    }

    const CirType *chosen = cir_type_find_case(type, reader->registry, variant->tag);
    if (chosen == NULL) {
        CirSuggestion suggestion = {.typed = tag->text};
        for (uint32_t i = 0; type->case_at(reader->registry, i) != NULL; i++) {
            cir_suggestion_offer(&suggestion, type->case_at(reader->registry, i)->name);
        }
        return cir_reader_fail(reader, CIR_ERROR_UNKNOWN, tag, "unknown type of %s \"%s\"%s",
                               type->name, tag->text, cir_suggestion_hint(&suggestion));
    }

    void *value = make_items(reader, chosen, 1, &variant->value);
    return value != NULL && read_struct(reader, chosen, node, tag, value);
}

bool cir_schema_read(CirReader *reader, const CirType *type, const CirNode *node, void *value)
{
    if (type->read != NULL) {
        return type->read(reader, node, value);
    }

    switch (type->kind) {
    case CIR_KIND_BOOL:
        *(bool *)value = node->boolean;
        return node->kind == CIR_NODE_BOOL || node->may_be_bool ||
               fail_kind(reader, node, "true or false");
    case CIR_KIND_INT:
    case CIR_KIND_UINT:
        return read_whole(reader, type, node, value);
    case CIR_KIND_FLOAT:
        return read_float(reader, node, value);
    case CIR_KIND_FLOATS:
        return read_vector(reader, type, node, value);
    case CIR_KIND_ROTATION:
        return read_rotation(reader, node, value);
    case CIR_KIND_ENUM:
    case CIR_KIND_NAME:
    case CIR_KIND_RESOURCE:
    case CIR_KIND_TEXT:
        return read_string(reader, type, node, value);
    case CIR_KIND_LIST:
        return read_list(reader, type, node, value);
    case CIR_KIND_STRUCT:
        return read_struct(reader, type, node, NULL, value);
    case CIR_KIND_VARIANT:
        return read_variant(reader, type, node, value);
    default:
        return cir_reader_fail(reader, CIR_ERROR_UNSUPPORTED, node,
                               "a value of type %s cannot be written in a file", type->name);
    }
}

bool cir_schema_read_field(CirReader *reader, const CirField *field, const CirNode *node,
                           void *parent)
{
    assert(field != NULL);

    void *value = (uint8_t *)parent + field->offset;
    if (!cir_schema_read(reader, field->type, node, value)) {
        return false;
    }

    CirError error;
    return cir_field_check_range(field, value, &error) || fail_with(reader, node, &error);
}
