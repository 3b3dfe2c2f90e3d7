// Definitions for the Lua language server: the API table, the components, and helpers.lua.
#include "cli/reference/pages.h"

#include "cirrate/component.h"
#include "script/lua/bind.h"

#include <string.h>

// See cmake/embed.cmake.
extern const char cir_reference_lua_helpers[];

// A function's parameter or a table's key cannot be called one of these.
static bool is_keyword(const char *name)
{
    static const char *const keywords[] = {
        "and",      "break",  "do",   "else", "elseif", "end",   "false", "for",
        "function", "goto",   "if",   "in",   "local",  "nil",   "not",   "or",
        "repeat",   "return", "then", "true", "until",  "while",
    };
    for (uint32_t i = 0; i < CIR_COUNT(keywords); i++) {
        if (strcmp(name, keywords[i]) == 0) {
            return true;
        }
    }
    return false;
}

// What a script gives may take more forms than what it gets.
static void write_type(CirBuffer *page, const CirType *type, bool is_given)
{
    static const char *const plain[] = {
        [CIR_KIND_BOOL] = "boolean", [CIR_KIND_INT] = "integer", [CIR_KIND_UINT] = "integer",
        [CIR_KIND_FLOAT] = "number", [CIR_KIND_NAME] = "string", [CIR_KIND_RESOURCE] = "string",
        [CIR_KIND_TEXT] = "string",  [CIR_KIND_ANY] = "any",
    };

    switch (type->kind) {
    case CIR_KIND_FLOATS:
        cir_buffer_write_text(page, is_given ? "cir.VectorLike" : "cir.Vector");
        cir_buffer_write_text(page, is_given && type == &cir_type_scale ? "|number" : "");
        break;
    case CIR_KIND_ROTATION:
        cir_buffer_write_text(page, is_given ? "cir.Rotation|number[]" : "cir.Rotation");
        break;
    case CIR_KIND_ENTITY:
    case CIR_KIND_STRUCT:
        cir_buffer_format(page, "cir.%s", type->name);
        break;
    case CIR_KIND_LIST:
        write_type(page, type->element, false);
        cir_buffer_write_text(page, is_given ? "[]|" : "[]");
        if (is_given) {
            write_type(page, type->element, false);
        }
        break;
    case CIR_KIND_ENUM:
        for (uint32_t i = 0; type->choices[i] != NULL; i++) {
            cir_buffer_format(page, "%s\"%s\"", i == 0 ? "" : "|", type->choices[i]);
        }
        break;
    default:
        cir_buffer_write_text(page, plain[type->kind] != NULL ? plain[type->kind] : "any");
    }
}

// The first `skipped` parameters are left out, for a method.
static void write_annotations(CirBuffer *page, const CirFunction *function, uint32_t skipped)
{
    cir_buffer_format(page, "\n---%s\n", function->doc);
    for (uint32_t i = skipped; i < function->parameter_count; i++) {
        const CirParameter *parameter = &function->parameters[i];
        cir_buffer_format(page, "---@param %s%s%s ", parameter->name,
                          is_keyword(parameter->name) ? "_" : "", parameter->optional ? "?" : "");
        write_type(page, parameter->type, true);
        cir_buffer_format(page, " %s\n", parameter->doc);
    }

    if (function->result->kind != CIR_KIND_VOID) {
        cir_buffer_write_text(page, "---@return ");
        write_type(page, function->result, false);
        cir_buffer_write_text(page, "\n");
    }
}

static void write_parameters(CirBuffer *page, const CirFunction *function, uint32_t skipped)
{
    cir_buffer_write_text(page, "(");
    for (uint32_t i = skipped; i < function->parameter_count; i++) {
        const char *name = function->parameters[i].name;
        cir_buffer_format(page, "%s%s%s", i == skipped ? "" : ", ", name,
                          is_keyword(name) ? "_" : "");
    }
    cir_buffer_write_text(page, ") end\n");
}

static void write_function(CirBuffer *page, const CirFunction *function)
{
    write_annotations(page, function, 0);
    cir_buffer_format(
        page, is_keyword(function->name) ? "cir.%s[\"%s\"] = function" : "function cir.%s.%s",
        function->group, function->name);
    write_parameters(page, function, 0);

    bool has_prefix = false;
    const CirType *receiver = cir_lua_receiver(function, &has_prefix);
    if (receiver != NULL && !is_keyword(function->name)) {
        write_annotations(page, function, 1);
        cir_buffer_format(page, "function methods.%s:%s%s%s", receiver->name,
                          has_prefix ? function->group : "", has_prefix ? "_" : "", function->name);
        write_parameters(page, function, 1);
    }

    if (strcmp(function->group, "canvas") == 0) {
        write_annotations(page, function, 0);
        cir_buffer_format(page, "function View:%s", function->name);
        write_parameters(page, function, 0);
    }
}

// Adds a line unless the page has it already.
static void declare(CirBuffer *page, const char *line)
{
    if (strstr(cir_buffer_text(page), line) == NULL) {
        cir_buffer_write_text(page, line);
    }
}

static void declare_tables(CirBuffer *page, const CirFunction *function)
{
    // Only in a class does the server warn of a misspelt name. `cir` itself is none, since plug-ins
    // add groups to it.
    char text[256];
    snprintf(text, sizeof text, "---@class cir.api.%s\ncir.%s = {}\n", function->group,
             function->group);
    declare(page, text);

    bool has_prefix = false;
    const CirType *handle = function->result->kind == CIR_KIND_ENTITY
                                ? function->result
                                : cir_lua_receiver(function, &has_prefix);
    if (handle != NULL) {
        snprintf(text, sizeof text, "---@class cir.%s: userdata\nmethods.%s = {}\n", handle->name,
                 handle->name);
        declare(page, text);
    }
}

static void write_each(CirBuffer *page, const CirRegistry *registry,
                       void (*write)(CirBuffer *page, const CirFunction *function))
{
    for (uint32_t i = 0; cir_registry_api(registry, i) != NULL; i++) {
        const CirApi *api = cir_registry_api(registry, i);
        for (uint32_t j = 0; j < api->function_count; j++) {
            write(page, &api->functions[j]);
        }
    }
}

static void write_fields(CirBuffer *page, const CirType *type, bool is_given)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        if (!field->derived) {
            const bool is_optional = is_given && !field->required;
            cir_buffer_format(page, "---@field %s%s ", field->name, is_optional ? "?" : "");
            write_type(page, field->type, is_given);
            cir_buffer_format(page, " %s\n", field->doc == NULL ? "" : field->doc);
        }
    }
}

static void write_record(CirBuffer *page, const CirType *type, bool is_given)
{
    cir_buffer_format(page, "\n---%s\n---@class cir.%s\n", type->doc == NULL ? "" : type->doc,
                      type->name);
    write_fields(page, type, is_given);
}

static void write_component(CirBuffer *page, const CirComponentType *component)
{
    const CirType *type = component->type;
    cir_buffer_format(page, "\n---%s\n---@class cir.component.%s\n",
                      type->doc == NULL ? "" : type->doc, type->name);
    write_fields(page, type, true);
    cir_buffer_write_text(page, component->has_properties ? "---@field [string] any\n" : "");
}

static void write_overrides(CirBuffer *page, const CirRegistry *registry)
{
    for (uint32_t i = 0; cir_registry_component(registry, i) != NULL; i++) {
        write_component(page, cir_registry_component(registry, i));
    }

    cir_buffer_write_text(page, "\n---An entity, in the form that a level gives it.\n"
                                "---@class cir.Overrides\n"
                                "---@field name? string\n"
                                "---@field position? cir.VectorLike\n"
                                "---@field rotation? cir.Rotation|number[]\n"
                                "---@field scale? cir.VectorLike|number\n"
                                "---@field [string] any\n");
    for (uint32_t i = 0; cir_registry_component(registry, i) != NULL; i++) {
        const char *name = cir_registry_component(registry, i)->type->name;
        cir_buffer_format(page, "---@field %s? cir.component.%s\n", name, name);
    }
}

void cir_reference_write_lua(CirBuffer *page, const CirRegistry *registry)
{
    cir_buffer_write_text(page,
                          "---@meta\n"
                          "-- Written by `cirrate reference lua`, for editors. It never runs.\n"
                          "\ncir = {}\n"
                          "\n---What `draw` is given.\n---@class cir.View\nlocal View = {}\n"
                          "\nlocal methods = {}\n\n");
    write_each(page, registry, declare_tables);
    cir_reference_each_record(page, registry, write_record);
    write_each(page, registry, write_function);
    write_overrides(page, registry);
    cir_buffer_format(page, "\n%s", cir_reference_lua_helpers);
}
