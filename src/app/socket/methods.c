#include "app/socket/methods.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "app/engine.h"
#include "app/socket/record.h"
#include "base/json_writer.h"
#include "base/name.h"
#include "base/schema_type.h"
#include "base/suggest.h"

CirMethodName cir_method_name(const CirFunction *function)
{
    CirMethodName name;
    snprintf(name.text, sizeof name.text, "%s.%s", function->group, function->name);
    return name;
}

const CirFunction *cir_method_at(const CirRegistry *registry, uint32_t index)
{
    const CirApi *api = NULL;
    for (uint32_t i = 0; (api = cir_registry_api(registry, i)) != NULL; i++) {
        if (index < api->function_count) {
            return &api->functions[index];
        }
        index -= api->function_count;
    }
    return NULL;
}

static bool is_named(const CirFunction *function, const char *name)
{
    const size_t length = strlen(function->group);
    return strncmp(name, function->group, length) == 0 && name[length] == '.' &&
           strcmp(name + length + 1, function->name) == 0;
}

const CirFunction *cir_method_find(const CirRegistry *registry, const char *name, CirError *error)
{
    const CirApi *api = NULL;
    for (uint32_t i = 0; (api = cir_registry_api(registry, i)) != NULL; i++) {
        for (uint32_t j = 0; j < api->function_count; j++) {
            if (is_named(&api->functions[j], name)) {
                return &api->functions[j];
            }
        }
    }
    if (error == NULL) {
        return NULL;
    }

    CirSuggestion suggestion = {.typed = name};
    const CirFunction *function = NULL;
    for (uint32_t i = 0; (function = cir_method_at(registry, i)) != NULL; i++) {
        cir_suggestion_offer(&suggestion, cir_name_text(cir_name(cir_method_name(function).text)));
    }
    (void)cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "unknown function \"%.200s\"%s", name,
                   cir_suggestion_hint(&suggestion));
    return NULL;
}

static CirAny read_number(double number)
{
    if (number != floor(number) || number < INT32_MIN || number > UINT32_MAX) {
        return (CirAny){&cir_type_float, {.number = (float)number}};
    }
    return number <= INT32_MAX ? (CirAny){&cir_type_int, {.integer = (int32_t)number}}
                               : (CirAny){&cir_type_uint, {.natural = (uint32_t)number}};
}

static bool read_vector(const CirNode *node, CirAny *any)
{
    static const CirType *const types[] = {&cir_type_vec2, &cir_type_vec3, &cir_type_vec4};
    if (node->child_count < 2 || node->child_count > 4) {
        return false;
    }

    any->type = types[node->child_count - 2];
    float *next = any->as.vec4.raw;
    for (const CirNode *item = node->first_child; item != NULL; item = item->next) {
        if (item->kind != CIR_NODE_NUMBER) {
            return false;
        }
        *next++ = (float)item->number;
    }
    return true;
}

static bool read_any(const CirNode *node, CirAny *any)
{
    switch (node->kind) {
    case CIR_NODE_NULL:
        return true;
    case CIR_NODE_BOOL:
        *any = (CirAny){&cir_type_bool, {.boolean = node->boolean}};
        return true;
    case CIR_NODE_NUMBER:
        *any = read_number(node->number);
        return true;
    case CIR_NODE_STRING:
        *any = (CirAny){&cir_type_text, {.text = node->text}};
        return strlen(node->text) == node->length;
    case CIR_NODE_ARRAY:
        return read_vector(node, any);
    default:
        return false;
    }
}

static const char *describe_type(const CirType *type)
{
    static const char *const vectors[] = {"a list of 2 numbers", "a list of 3 numbers",
                                          "a list of 4 numbers"};
    switch (type->kind) {
    case CIR_KIND_BOOL:
        return "true or false";
    case CIR_KIND_INT:
    case CIR_KIND_UINT:
        return "a whole number";
    case CIR_KIND_FLOAT:
        return "a number";
    case CIR_KIND_FLOATS:
        return vectors[CIR_MIN(type->size / sizeof(float), 4U) - 2];
    case CIR_KIND_ROTATION:
        return "a quaternion, [x, y, z, w]";
    case CIR_KIND_ENTITY:
        return "a handle, which is a number that another call gave";
    case CIR_KIND_STRUCT:
        return "an object in { }";
    case CIR_KIND_ANY:
        return "true, false, a number, text or a list of 2 to 4 numbers";
    default:
        return "text with no zero byte";
    }
}

static bool refuse_value(const CirParameter *parameter, const CirNode *node, CirError *error)
{
    char given[80];
    if (node->kind == CIR_NODE_NUMBER) {
        snprintf(given, sizeof given, "%.15g", node->number);
    } else if (node->kind == CIR_NODE_STRING) {
        snprintf(given, sizeof given, "the text \"%.60s\"", node->text);
    } else if (node->kind == CIR_NODE_ARRAY) {
        snprintf(given, sizeof given, "this list of %u items", node->child_count);
    } else {
        snprintf(given, sizeof given, "%s", cir_node_describe(node));
    }
    return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE, "\"%s\" must be %s, not %s",
                    parameter->name, describe_type(parameter->type), given);
}

// Numbers, vectors, names and choices convert as they do for a variable.
static bool read_scalar(const CirParameter *parameter, const CirNode *node, CirScalar *scalar,
                        CirError *error)
{
    CirAny any = {0};
    const CirField field = {parameter->name, .type = parameter->type};
    if (!read_any(node, &any)) {
        return refuse_value(parameter, node, error);
    }
    if (cir_any_store(&any, &field, scalar, error)) {
        return true;
    }
    return error->code == CIR_ERROR_TYPE && refuse_value(parameter, node, error);
}

bool cir_method_read_value(CirArena *arena, const CirParameter *parameter, const CirNode *node,
                           CirValue *value, CirError *error)
{
    bool is_read = false;
    switch (parameter->type->kind) {
    case CIR_KIND_STRUCT:
        if (node->kind == CIR_NODE_OBJECT) {
            return cir_method_read_record(arena, parameter, node, &value->scalar.record, error);
        }
        break;
    case CIR_KIND_TREE:
        value->scalar.tree = node->kind == CIR_NODE_NULL ? NULL : node;
        return true;
    case CIR_KIND_ANY:
        is_read = read_any(node, &value->any);
        break;
    case CIR_KIND_TEXT:
        value->scalar.text = node->text;
        is_read = node->kind == CIR_NODE_STRING && strlen(node->text) == node->length;
        break;
    case CIR_KIND_ENTITY:
        is_read = node->kind == CIR_NODE_NULL ||
                  (node->kind == CIR_NODE_NUMBER &&
                   cir_handle_from_number(node->number, &value->scalar.entity));
        break;
    default:
        return read_scalar(parameter, node, &value->scalar, error);
    }
    return is_read || refuse_value(parameter, node, error);
}

static bool find_parameter(const CirFunction *function, const char *name, uint32_t *index,
                           CirError *error)
{
    CirSuggestion suggestion = {.typed = name};
    for (*index = 0; *index < function->parameter_count; (*index)++) {
        if (strcmp(function->parameters[*index].name, name) == 0) {
            return true;
        }
        cir_suggestion_offer(&suggestion, function->parameters[*index].name);
    }
    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "%s has no parameter \"%.200s\"%s",
                    cir_method_name(function).text, name, cir_suggestion_hint(&suggestion));
}

// Puts each of the given values at its parameter's place in `nodes`.
static bool arrange(const CirFunction *function, const CirNode *given, const CirNode **nodes,
                    CirError *error)
{
    const uint32_t count = function->parameter_count;
    if (given->kind == CIR_NODE_ARRAY && given->child_count > count) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "%s takes %u argument%s, not %u",
                        cir_method_name(function).text, count, count == 1 ? "" : "s",
                        given->child_count);
    }

    uint32_t index = 0;
    for (const CirNode *node = given->first_child; node != NULL; node = node->next, index++) {
        if (node->key != NULL && !find_parameter(function, node->key->text, &index, error)) {
            return false;
        }
        nodes[index] = node;
    }
    return true;
}

bool cir_method_read_arguments(CirArena *arena, const CirFunction *function, const CirNode *given,
                               CirValue arguments[CIR_MAX_PARAMETERS], CirError *error)
{
    const CirNode *nodes[CIR_MAX_PARAMETERS] = {0};
    if (given != NULL && !arrange(function, given, nodes, error)) {
        return false;
    }

    memset(arguments, 0, CIR_MAX_PARAMETERS * sizeof *arguments);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const CirParameter *parameter = &function->parameters[i];
        if (parameter->optional && (nodes[i] == NULL || nodes[i]->kind == CIR_NODE_NULL)) {
            arguments[i].scalar.text = parameter->type->kind == CIR_KIND_TEXT ? "" : NULL;
        } else if (nodes[i] == NULL) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "%s needs \"%s\" (%s): %s",
                            cir_method_name(function).text, parameter->name, parameter->type->name,
                            parameter->doc);
        } else if (!cir_method_read_value(arena, parameter, nodes[i], &arguments[i], error)) {
            return false;
        }
    }
    return true;
}

// Of the local functions that give something, only the renderer's do more than look.
static bool may_change_picture(const CirFunction *function)
{
    // Tools poll these, which must not keep a paused game drawing. A seek counts itself.
    const bool is_inspection = strcmp(function->group, "inspect") == 0 ||
                               strcmp(function->group, "timeline") == 0 ||
                               strcmp(function->group, "profiler") == 0;
    if (is_inspection) {
        return function->result->kind == CIR_KIND_VOID;
    }
    if (function->access == CIR_ACCESS_LOCAL) {
        return function->result->kind == CIR_KIND_VOID || strcmp(function->group, "render") == 0;
    }
    return function->access != CIR_ACCESS_READS && function->access != CIR_ACCESS_PURE;
}

bool cir_method_call(CirContext *context, const CirFunction *function, const CirValue *arguments,
                     CirValue *result, CirError *error)
{
    if (context->engine != NULL && may_change_picture(function)) {
        context->engine->change_count++;
    }

    memset(result, 0, sizeof *result);
    function->call(context, arguments, result);
    return !cir_call_take_error(context, error);
}

static void write_text(CirBuffer *json, const char *text)
{
    if (text == NULL) {
        cir_buffer_write_text(json, "null");
    } else {
        cir_json_write_string(json, text, strlen(text));
    }
}

static void write_floats(CirBuffer *json, const float *numbers, size_t count)
{
    cir_buffer_write_text(json, "[");
    for (size_t i = 0; i < count; i++) {
        cir_buffer_write_text(json, i == 0 ? "" : ", ");
        cir_json_write_float(json, numbers[i]);
    }
    cir_buffer_write_text(json, "]");
}

static void write_list(CirBuffer *json, const CirType *element, const CirSpan *list)
{
    const char *items = cir_span_items(list);
    cir_buffer_write_text(json, "[");
    for (uint32_t i = 0; i < list->count; i++) {
        const CirAny item = cir_any_load(element, items + (size_t)i * element->size);
        cir_buffer_write_text(json, i == 0 ? "" : ", ");
        cir_method_write_value(json, element, &item.as);
    }
    cir_buffer_write_text(json, "]");
}

void cir_method_write_value(CirBuffer *json, const CirType *type, const void *value)
{
    const CirScalar *scalar = value;
    const CirAny *any = value;

    switch (type == NULL ? CIR_KIND_VOID : type->kind) {
    case CIR_KIND_BOOL:
        cir_buffer_write_text(json, scalar->boolean ? "true" : "false");
        break;
    case CIR_KIND_INT:
        cir_buffer_format(json, "%" PRId32, scalar->integer);
        break;
    case CIR_KIND_UINT:
        cir_buffer_format(json, "%" PRIu32, scalar->natural);
        break;
    case CIR_KIND_FLOAT:
        cir_json_write_float(json, scalar->number);
        break;
    case CIR_KIND_FLOATS:
    case CIR_KIND_ROTATION:
        write_floats(json, scalar->vec4.raw, CIR_MIN(type->size / sizeof(float), 4U));
        break;
    case CIR_KIND_ENUM:
        write_text(json, type->choices[scalar->natural]);
        break;
    case CIR_KIND_NAME:
    case CIR_KIND_RESOURCE:
        write_text(json, scalar->name == 0 ? "" : cir_name_text(scalar->name));
        break;
    case CIR_KIND_ENTITY:
        if (scalar->entity.generation == 0) {
            cir_buffer_write_text(json, "null");
        } else {
            cir_buffer_format(json, "%.0f", cir_handle_to_number(scalar->entity));
        }
        break;
    case CIR_KIND_TEXT:
        write_text(json, scalar->text);
        break;
    case CIR_KIND_LIST:
        write_list(json, type->element, &scalar->list);
        break;
    case CIR_KIND_STRUCT:
        cir_method_write_record(json, type, scalar->record);
        break;
    case CIR_KIND_TREE:
        cir_json_write_node(json, scalar->tree != NULL ? scalar->tree : &(CirNode){0});
        break;
    case CIR_KIND_ANY:
        cir_method_write_value(json, any->type, &any->as);
        break;
    default:
        cir_buffer_write_text(json, "null");
    }
}

static void keep_error(void *kept, const CirError *error)
{
    if (!error->is_warning) {
        *(CirError *)kept = *error;
    }
}

const CirNode *cir_method_parse(CirArena *arena, const char *text, size_t size, CirError *error)
{
    CirDiagnostics diagnostics = {.receive = keep_error, .context = error};
    return cir_sjson_parse_value(arena, (CirSource){.bytes = text, .size = size}, &diagnostics);
}
