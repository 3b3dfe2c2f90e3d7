#include "cli/reference/pages.h"

#include "base/context.h"

#include <string.h>

static void write_function(CirBuffer *page, const CirFunction *function)
{
    cir_buffer_format(page, "\n**`%s.%s(", function->group, function->name);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const CirParameter *parameter = &function->parameters[i];
        cir_buffer_format(page, "%s%s%s", i == 0 ? "" : ", ", parameter->name,
                          parameter->optional ? "?" : "");
    }
    cir_buffer_write_text(page, ")`**");
    if (function->result->kind != CIR_KIND_VOID) {
        cir_buffer_format(page, " → %s", function->result->name);
    }
    cir_buffer_format(page, " *(%s)* %s\n", cir_access_name(function->access), function->doc);

    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const CirParameter *parameter = &function->parameters[i];
        cir_buffer_format(page, "- `%s` (%s): %s\n", parameter->name, parameter->type->name,
                          parameter->doc);
    }
}

// Counts across the tables. NULL past the end.
static const CirFunction *function_at(const CirRegistry *registry, uint32_t index)
{
    for (uint32_t i = 0; cir_registry_api(registry, i) != NULL; i++) {
        const CirApi *api = cir_registry_api(registry, i);
        if (index < api->function_count) {
            return &api->functions[index];
        }
        index -= api->function_count;
    }
    return NULL;
}

// The group that follows `previous` in the alphabet, or NULL.
static const char *next_group(const CirRegistry *registry, const char *previous)
{
    const char *next = NULL;
    for (uint32_t i = 0; function_at(registry, i) != NULL; i++) {
        const char *group = function_at(registry, i)->group;
        if (strcmp(group, previous) > 0 && (next == NULL || strcmp(group, next) < 0)) {
            next = group;
        }
    }
    return next;
}

static bool is_first_use(const CirRegistry *registry, const CirParameter *parameter)
{
    for (uint32_t i = 0;; i++) {
        const CirFunction *function = function_at(registry, i);
        for (uint32_t j = 0; j < function->parameter_count; j++) {
            if (function->parameters[j].type == parameter->type) {
                return &function->parameters[j] == parameter;
            }
        }
    }
}

static void write_choices(CirBuffer *page, const CirRegistry *registry)
{
    for (uint32_t i = 0; function_at(registry, i) != NULL; i++) {
        const CirFunction *function = function_at(registry, i);
        for (uint32_t j = 0; j < function->parameter_count; j++) {
            const CirType *type = function->parameters[j].type;
            if (type->kind == CIR_KIND_ENUM && is_first_use(registry, &function->parameters[j])) {
                cir_buffer_format(page, "\n## Words for a %s\n\n", type->name);
                cir_reference_write_type(page, type);
                cir_buffer_write_text(page, "\n");
            }
        }
    }
}

static void write_record(CirBuffer *page, const CirType *type, bool is_given)
{
    cir_buffer_format(page, "\n## The table `%s`\n\n", type->name);
    if (type->doc != NULL) {
        cir_buffer_format(page, "%s%s\n", type->doc, is_given ? " Keys may be left out." : "");
    }
    for (uint32_t i = 0; i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        cir_buffer_format(page, "- `%s` (", field->name);
        cir_reference_write_type(page, field->type);
        cir_buffer_format(page, "%s): %s\n", field->required ? ", required" : "",
                          field->doc == NULL ? "" : field->doc);
    }
}

void cir_reference_write_functions(CirBuffer *page, const CirRegistry *registry)
{
    cir_buffer_write_text(
        page,
        "`entity.find` is `cir.entity.find(...)` in Lua, `entity.find(...)` in C+, and\n"
        "`cir_entity_find(context, ...)` in C. A script may leave out a parameter marked `?`,\n"
        "where C passes zero or `\"\"`. [C+ and the engine](../cplus_engine.md) says what each\n"
        "type is in C+.\n\n"
        "| Mark | What it does | Where it may be called |\n|---|---|---|\n"
        "| pure | Works from its arguments alone. | Anywhere, even at a file's top level. |\n"
        "| reads | Looks at the game's state. | Anywhere. |\n"
        "| writes | Changes the game's state. | Not in `draw`. |\n"
        "| effect | Changes something outside the state. In network play, it waits until its tick "
        "is certain. | Anywhere. |\n"
        "| shows | A harmless effect, which does not wait. | Anywhere. |\n"
        "| cue | The same, and it comes late if only a corrected tick asks. | Anywhere. |\n"
        "| local | Depends on this machine or frame. | Not in `init` or `update`. |\n"
        "| tool | Drives the engine. | Between ticks: from a console, the socket or a test. |\n");

    for (const char *group = next_group(registry, ""); group != NULL;
         group = next_group(registry, group)) {
        cir_buffer_format(page, "\n## %s\n", group);
        for (uint32_t i = 0; function_at(registry, i) != NULL; i++) {
            if (strcmp(function_at(registry, i)->group, group) == 0) {
                write_function(page, function_at(registry, i));
            }
        }
    }
    cir_reference_each_record(page, registry, write_record);
    write_choices(page, registry);
}
