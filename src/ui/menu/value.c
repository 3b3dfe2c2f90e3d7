// Converting the values that attributes are given while a menu runs: see cache.h.
#include "base/schema_read.h"
#include "base/schema_type.h"
#include "ui/menu/cache.h"
#include "ui/text/font.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool cir_menu_values_equal(const CirAny *first, const CirAny *second)
{
    if (first->type == NULL || second->type == NULL) {
        return first->type == second->type;
    }
    if (first->type->kind != second->type->kind || first->type->size != second->type->size) {
        return false;
    }
    if (first->type->kind == CIR_KIND_TEXT) {
        return strcmp(first->as.text, second->as.text) == 0;
    }
    return memcmp(&first->as, &second->as, CIR_MIN(first->type->size, sizeof first->as)) == 0;
}

const char *cir_menu_value_text(const CirAny *value, CirNumberText *digits)
{
    double number = 0;
    if (cir_any_number(value, &number)) {
        return cir_number_text(number, digits);
    }

    switch (value->type == NULL ? CIR_KIND_VOID : value->type->kind) {
    case CIR_KIND_VOID:
        return "";
    case CIR_KIND_BOOL:
        return value->as.boolean ? "true" : "false";
    case CIR_KIND_TEXT:
        return value->as.text;
    case CIR_KIND_NAME:
    case CIR_KIND_RESOURCE:
        return value->as.name == 0 ? "" : cir_name_text(value->as.name);
    case CIR_KIND_ENUM:
        return value->as.natural < cir_type_choice_count(value->type)
                   ? value->type->choices[value->as.natural]
                   : NULL;
    default:
        return NULL;
    }
}

CirAny cir_menu_value_guess(const char *text)
{
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0) {
        return (CirAny){&cir_type_bool, {.boolean = text[0] == 't'}};
    }

    char *end = NULL;
    const double number = strtod(text, &end);
    const bool is_decimal = text[strspn(text, "-.0123456789")] == '\0';
    if (end == text || *end != '\0' || !is_decimal || fabs(number) > INT32_MAX) {
        return (CirAny){&cir_type_text, {.text = text}};
    }
    if (strchr(text, '.') == NULL) {
        return (CirAny){&cir_type_int, {.integer = (int32_t)number}};
    }
    return (CirAny){&cir_type_float, {.number = (float)number}};
}

static void keep_error(void *context, const CirError *error)
{
    if (context != NULL) {
        *(CirError *)context = *error;
    }
}

// Hands the value to the type's own reader, as if it had been written in a file.
static bool store_by_reading(const CirAny *value, const CirField *field, void *stored,
                             CirError *error)
{
    const CirNode key = {.kind = CIR_NODE_STRING, .text = field->name};
    CirNode node = {.key = &key};
    CirNode items[4] = {0};
    const CirKind kind = value->type == NULL ? CIR_KIND_VOID : value->type->kind;

    if (cir_any_number(value, &node.number)) {
        node.kind = isfinite(node.number) ? CIR_NODE_NUMBER : CIR_NODE_NULL;
    } else if (kind == CIR_KIND_TEXT || kind == CIR_KIND_NAME) {
        node.kind = CIR_NODE_STRING;
        node.text = kind == CIR_KIND_TEXT ? value->as.text : cir_name_text(value->as.name);
        node.length = (uint32_t)strlen(node.text);
    } else if (kind == CIR_KIND_FLOATS && value->type->size <= sizeof(CirVec4)) {
        node.kind = CIR_NODE_ARRAY;
        node.first_child = items;
        node.child_count = value->type->size / sizeof(float);
        for (uint32_t i = 0; i < node.child_count; i++) {
            items[i].number = value->as.vec4.raw[i];
            items[i].kind = isfinite(items[i].number) ? CIR_NODE_NUMBER : CIR_NODE_NULL;
            items[i].next = i + 1 < node.child_count ? &items[i + 1] : NULL;
        }
    }

    CirDiagnostics diagnostics = {.receive = keep_error, .context = error};
    CirReader reader = {.diagnostics = &diagnostics};
    CirField alone = *field;
    alone.offset = 0;
    return cir_schema_read_field(&reader, &alone, &node, stored);
}

bool cir_menu_value_store(const CirAny *value, const CirField *field, void *stored, CirError *error)
{
    // The readers of other names look at source files, which only the compiler has.
    const CirKind kind = field->type->kind;
    const bool has_text_form =
        field->type == &cir_type_font ||
        (field->type->read != NULL && (kind == CIR_KIND_FLOATS || kind == CIR_KIND_STRUCT));
    return has_text_form ? store_by_reading(value, field, stored, error)
                         : cir_any_store(value, field, stored, error);
}

bool cir_menu_value_convert(const CirType *type, const char *name, CirAny *value,
                            CirNumberText *digits, CirError *error)
{
    double number = 0;
    const bool is_number = cir_any_number(value, &number);
    if (is_number && !isfinite(number)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "\"%s\" must be finite, not %g", name,
                        number);
    }

    if (type != NULL && type->kind != CIR_KIND_TEXT) {
        CirAny converted = {.type = type};
        const CirField field = {.name = name, .type = type};
        const bool is_valid = cir_any_store(value, &field, &converted.as, error);
        *value = converted;
        return is_valid;
    }

    const bool is_bool = value->type != NULL && value->type->kind == CIR_KIND_BOOL;
    if (type == NULL && (is_number || is_bool || value->type == NULL)) {
        return true;
    }

    const char *text = cir_menu_value_text(value, digits);
    if (text == NULL) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                        "\"%s\" takes text, a number, true or false, not %s", name,
                        value->type->name);
    }
    *value = (CirAny){&cir_type_text, {.text = text}};
    return true;
}

bool cir_widget_parse_value(const CirWidgetKind *kind, const char *text, CirAny *value,
                            CirError *error)
{
    const CirType *type = kind->value_type;
    if (type != NULL && type->kind == CIR_KIND_TEXT) {
        *value = (CirAny){&cir_type_text, {.text = text}};
        return true;
    }
    if (text[0] == '\0') {
        *value = (CirAny){.type = type};
        return true;
    }

    CirNumberText unused;
    *value = cir_menu_value_guess(text);
    return type == NULL || cir_menu_value_convert(type, "value", value, &unused, error);
}
