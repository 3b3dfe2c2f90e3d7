#include "base/schema_describe.h"

#include <string.h>

#include "base/json_writer.h"
#include "base/range.h"
#include "base/schema_type.h"

// A bound beyond this stands for "none".
#define LARGEST_BOUND 0x1p30

// The types on the way down to the one being written.
typedef struct Descent {
    CirBuffer *json;
    const CirRegistry *registry;
    const CirType *type;
    const struct Descent *outer;
} Descent;

static void write_type(const Descent *outer, const CirType *type, const char *hint);

void cir_json_write_text_member(CirBuffer *json, const char *before, const char *key,
                                const char *text)
{
    cir_buffer_format(json, "%s\"%s\": ", before, key);
    cir_json_write_string(json, text, strlen(text));
}

void cir_json_write_texts(CirBuffer *json, const char *const *texts)
{
    cir_buffer_write_text(json, "[");
    for (uint32_t i = 0; texts != NULL && texts[i] != NULL; i++) {
        cir_buffer_write_text(json, i == 0 ? "" : ", ");
        cir_json_write_string(json, texts[i], strlen(texts[i]));
    }
    cir_buffer_write_text(json, "]");
}

static void write_if_any(CirBuffer *json, const char *key, const char *text)
{
    if (text != NULL) {
        cir_json_write_text_member(json, ", ", key, text);
    }
}

// A type that holds itself, or that has a text form of its own, can only be offered as text.
static bool is_free_form(const Descent *outer, const CirType *type)
{
    for (; outer != NULL; outer = outer->outer) {
        if (outer->type == type) {
            return true;
        }
    }

    const bool is_plain_inside = type->kind == CIR_KIND_STRUCT || type->kind == CIR_KIND_UINT;
    return is_plain_inside && type->read != NULL;
}

static const char *kind_of(const CirType *type)
{
    static const char *const kinds[] = {
        [CIR_KIND_BOOL] = "bool",     [CIR_KIND_INT] = "int",
        [CIR_KIND_UINT] = "uint",     [CIR_KIND_FLOAT] = "float",
        [CIR_KIND_FLOATS] = "floats", [CIR_KIND_ROTATION] = "rotation",
        [CIR_KIND_ENUM] = "enum",     [CIR_KIND_NAME] = "name",
        [CIR_KIND_RESOURCE] = "path", [CIR_KIND_ENTITY] = "entity",
        [CIR_KIND_TEXT] = "text",     [CIR_KIND_LIST] = "list",
        [CIR_KIND_STRUCT] = "struct", [CIR_KIND_VARIANT] = "variant",
    };
    if (type->keyed) {
        return "map";
    }
    return type->kind < CIR_COUNT(kinds) && kinds[type->kind] != NULL ? kinds[type->kind] : "tree";
}

static const char *hint_of_type(const CirType *type)
{
    if (type == &cir_type_color) {
        return "color";
    }
    if (type == &cir_type_scale) {
        return "scale";
    }
    if (type == &cir_type_range) {
        return "range";
    }

    const char *element = type->kind == CIR_KIND_LIST ? type->element->name : "";
    if (strcmp(element, "curve key") == 0) {
        return "curve";
    }
    return strcmp(element, "gradient key") == 0 ? "gradient" : NULL;
}

// Colours without alpha, and angles, have no types of their own. Their names and texts tell.
static const char *hint_of_field(const CirField *field)
{
    static const char *const colors[] = {"tint", "zenith", "horizon", "ground", "ambient"};
    const char *hint = hint_of_type(field->type);
    if (hint != NULL) {
        return hint;
    }

    bool is_color = strstr(field->name, "color") != NULL;
    for (uint32_t i = 0; i < CIR_COUNT(colors); i++) {
        is_color |= strcmp(field->name, colors[i]) == 0;
    }
    if (is_color && (field->type == &cir_type_vec3 || field->type == &cir_type_vec4)) {
        return "color";
    }

    const char *doc = field->doc != NULL ? field->doc : "";
    const bool is_in_degrees = strstr(doc, "egrees") != NULL && strstr(doc, "etres") == NULL &&
                               strstr(doc, "a second") == NULL;
    return field->type == &cir_type_float && is_in_degrees ? "angle" : NULL;
}

static void write_floats(CirBuffer *json, const float *numbers, uint32_t count)
{
    cir_buffer_write_text(json, count == 1 ? "" : "[");
    for (uint32_t i = 0; i < count; i++) {
        cir_buffer_write_text(json, i == 0 ? "" : ", ");
        cir_json_write_float(json, numbers[i]);
    }
    cir_buffer_write_text(json, count == 1 ? "" : "]");
}

static void write_default(CirBuffer *json, const CirField *field, const void *value)
{
    // A default outside the range stands for "left out", which the field's text explains.
    const CirType *type = field->type;
    if (field->required || is_free_form(NULL, type) || !cir_field_check_range(field, value, NULL)) {
        return;
    }

    if (type->kind == CIR_KIND_BOOL) {
        cir_buffer_format(json, ", \"default\": %s", *(const bool *)value ? "true" : "false");
    } else if (type->kind == CIR_KIND_INT) {
        cir_buffer_format(json, ", \"default\": %d", *(const int32_t *)value);
    } else if (type->kind == CIR_KIND_UINT) {
        cir_buffer_format(json, ", \"default\": %u", *(const uint32_t *)value);
    } else if (type->kind == CIR_KIND_FLOAT || type->kind == CIR_KIND_FLOATS) {
        cir_buffer_write_text(json, ", \"default\": ");
        write_floats(json, value, type->size / sizeof(float));
    } else if (type->kind == CIR_KIND_ROTATION) {
        cir_buffer_write_text(json, ", \"default\": [0, 0, 0]");
    } else if (type->kind == CIR_KIND_ENUM) {
        write_if_any(json, "default", type->choices[*(const uint32_t *)value]);
    }
}

static void write_range(CirBuffer *json, const CirField *field)
{
    if (field->min != field->max && field->min > -LARGEST_BOUND) {
        cir_buffer_format(json, ", \"min\": %.10g", field->min);
    }
    if (field->min != field->max && field->max <= LARGEST_BOUND) {
        cir_buffer_format(json, ", \"max\": %.10g", field->max);
    }
}

static void write_field(const Descent *descent, const CirField *field, const void *initial)
{
    CirBuffer *json = descent->json;
    const char *hint = hint_of_field(field);
    cir_json_write_text_member(json, "{", "name", field->name);
    write_if_any(json, "doc", field->doc != NULL ? field->doc : "");
    write_if_any(json, "hint", hint);
    write_default(json, field, initial);
    write_range(json, field);
    cir_buffer_write_text(json, field->required ? ", \"required\": true" : "");

    cir_buffer_write_text(json, ", \"type\": ");
    write_type(descent, field->type, hint);
    cir_buffer_write_text(json, "}");
}

static void write_fields(const Descent *descent)
{
    CirBuffer *json = descent->json;
    const CirType *type = descent->type;
    uint8_t *defaults = cir_heap_allocate(json->heap, type->size);
    if (defaults == NULL) {
        json->failed = true;
        return;
    }
    cir_type_initialize(type, defaults);

    write_if_any(json, "shorthand", type->shorthand);
    cir_buffer_write_text(json, ", \"fields\": [");
    const char *separator = "";
    for (uint32_t i = 0; i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        if (!field->derived && field->type->kind != CIR_KIND_PLACE) {
            cir_buffer_write_text(json, separator);
            write_field(descent, field, defaults + field->offset);
            separator = ", ";
        }
    }
    cir_buffer_write_text(json, "]");
    cir_heap_free(json->heap, defaults);
}

static void write_cases(const Descent *descent)
{
    cir_buffer_write_text(descent->json, ", \"cases\": [");
    const CirType *each = NULL;
    for (uint32_t i = 0; (each = descent->type->case_at(descent->registry, i)) != NULL; i++) {
        cir_buffer_write_text(descent->json, i == 0 ? "" : ", ");
        write_type(descent, each, NULL);
    }
    cir_buffer_write_text(descent->json, "]");
}

static void write_insides(const Descent *descent)
{
    CirBuffer *json = descent->json;
    const CirType *type = descent->type;
    if (type->kind == CIR_KIND_FLOATS) {
        cir_buffer_format(json, ", \"count\": %zu", type->size / sizeof(float));
    } else if (type->kind == CIR_KIND_ENUM) {
        cir_buffer_write_text(json, ", \"choices\": ");
        cir_json_write_texts(json, type->choices);
    } else if (type->kind == CIR_KIND_RESOURCE) {
        const CirResourceType *resource = type->resource_type;
        write_if_any(json, "resource", resource != NULL ? resource->name : "");
        cir_buffer_write_text(json, ", \"extensions\": ");
        cir_json_write_texts(json, resource != NULL ? resource->extensions : NULL);
    } else if (type->kind == CIR_KIND_LIST) {
        cir_buffer_format(json, "%s, \"element\": ", type->words ? ", \"words\": true" : "");
        write_type(descent, type->keyed ? type->element->fields[1].type : type->element, NULL);
    } else if (type->kind == CIR_KIND_STRUCT) {
        write_fields(descent);
    } else if (type->kind == CIR_KIND_VARIANT) {
        write_cases(descent);
    }
}

static void write_type(const Descent *outer, const CirType *type, const char *hint)
{
    CirBuffer *json = outer->json;
    type = type == &cir_type_word ? &cir_type_name : type;
    const bool is_free = is_free_form(outer, type);

    cir_json_write_text_member(json, "{", "kind", is_free ? "tree" : kind_of(type));
    write_if_any(json, "name", type->name);
    write_if_any(json, "doc", type->doc);
    write_if_any(json, "hint", hint != NULL ? hint : hint_of_type(type));
    if (!is_free) {
        write_insides(&(Descent){json, outer->registry, type, outer});
    }
    cir_buffer_write_text(json, "}");
}

void cir_schema_write_description(CirBuffer *json, const CirRegistry *registry, const CirType *type)
{
    write_type(&(Descent){json, registry}, type, NULL);
}
