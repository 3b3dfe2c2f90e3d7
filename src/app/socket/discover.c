#include "app/socket/discover.h"

#include <string.h>

#include "app/socket/methods.h"
#include "base/context.h"
#include "base/json_writer.h"

static void write_text(CirBuffer *json, const char *key, const char *text)
{
    cir_buffer_format(json, "\"%s\": ", key);
    cir_json_write_string(json, text, strlen(text));
}

static void write_choices(CirBuffer *json, const char *const *choices)
{
    cir_buffer_write_text(json, ", \"type\": \"string\", \"enum\": [");
    for (uint32_t i = 0; choices[i] != NULL; i++) {
        cir_buffer_write_text(json, i == 0 ? "" : ", ");
        cir_json_write_string(json, choices[i], strlen(choices[i]));
    }
    cir_buffer_write_text(json, "]");
}

static const char *plain_constraints(CirKind kind)
{
    switch (kind) {
    case CIR_KIND_VOID:
        return ", \"type\": \"null\"";
    case CIR_KIND_BOOL:
        return ", \"type\": \"boolean\"";
    case CIR_KIND_INT:
        return ", \"type\": \"integer\", \"minimum\": -2147483648, \"maximum\": 2147483647";
    case CIR_KIND_UINT:
        return ", \"type\": \"integer\", \"minimum\": 0, \"maximum\": 4294967295";
    case CIR_KIND_FLOAT:
        return ", \"type\": \"number\"";
    case CIR_KIND_ENTITY:
        return ", \"type\": [\"integer\", \"null\"]";
    case CIR_KIND_NAME:
    case CIR_KIND_RESOURCE:
    case CIR_KIND_TEXT:
        return ", \"type\": \"string\"";
    default:
        return "";
    }
}

static void write_schema(CirBuffer *json, const CirType *type);

static void write_properties(CirBuffer *json, const CirType *type)
{
    cir_buffer_write_text(json, ", \"type\": [\"object\", \"null\"], \"properties\": {");
    for (uint32_t i = 0; i < type->field_count; i++) {
        cir_buffer_format(json, "%s\"%s\": ", i == 0 ? "" : ", ", type->fields[i].name);
        write_schema(json, type->fields[i].type);
    }
    cir_buffer_write_text(json, "}");
}

static void write_schema(CirBuffer *json, const CirType *type)
{
    cir_buffer_write_text(json, "{");
    write_text(json, "title", type->name);

    if (type->kind == CIR_KIND_ENUM) {
        write_choices(json, type->choices);
    } else if (type->kind == CIR_KIND_STRUCT) {
        write_properties(json, type);
    } else if (type->kind == CIR_KIND_LIST) {
        cir_buffer_write_text(json, ", \"type\": \"array\", \"items\": ");
        write_schema(json, type->element);
    } else if (type->kind == CIR_KIND_FLOATS || type->kind == CIR_KIND_ROTATION) {
        const size_t count = type->size / sizeof(float);
        cir_buffer_format(json,
                          ", \"type\": \"array\", \"items\": {\"type\": \"number\"}, "
                          "\"minItems\": %zu, \"maxItems\": %zu",
                          count, count);
    } else {
        cir_buffer_write_text(json, plain_constraints(type->kind));
    }
    cir_buffer_write_text(json, "}");
}

static void write_parameter(CirBuffer *json, const CirParameter *parameter)
{
    cir_buffer_write_text(json, "{");
    write_text(json, "name", parameter->name);
    cir_buffer_write_text(json, ", ");
    write_text(json, "description", parameter->doc);
    cir_buffer_format(json,
                      ", \"required\": %s, \"schema\": ", parameter->optional ? "false" : "true");
    write_schema(json, parameter->type);
    cir_buffer_write_text(json, "}");
}

static void write_method(CirBuffer *json, const CirFunction *function)
{
    cir_buffer_write_text(json, "{");
    write_text(json, "name", cir_method_name(function).text);
    cir_buffer_write_text(json, ", ");
    write_text(json, "description", function->doc);
    cir_buffer_write_text(json, ", ");
    write_text(json, "x-access", cir_access_name(function->access));

    cir_buffer_write_text(json, ", \"paramStructure\": \"either\", \"params\": [");
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        cir_buffer_write_text(json, i == 0 ? "" : ", ");
        write_parameter(json, &function->parameters[i]);
    }

    cir_buffer_write_text(json, "], \"result\": {\"name\": \"result\", \"schema\": ");
    write_schema(json, function->result);
    cir_buffer_write_text(json, "}}");
}

void cir_discover_write(CirBuffer *json, const CirRegistry *registry)
{
    cir_buffer_write_text(json, "{\"openrpc\": \"1.3.2\", \"info\": {\"title\": \"Cirrate\", "
                                "\"version\": \"1\"}, \"methods\": [");

    const CirFunction *function = NULL;
    for (uint32_t i = 0; (function = cir_method_at(registry, i)) != NULL; i++) {
        cir_buffer_write_text(json, i == 0 ? "\n" : ",\n");
        write_method(json, function);
    }
    cir_buffer_write_text(json, "\n]}");
}
