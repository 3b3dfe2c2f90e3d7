#include "base/variables.h"

#include "base/name.h"
#include "base/schema_read.h"
#include "base/schema_type.h"

#include <string.h>

static bool is_declared(const CirVariable *variable)
{
    return variable->desc.initial.type != NULL;
}

static CirField as_field(const CirVariable *variable)
{
    const CirVariableDesc *desc = &variable->desc;
    return (CirField){desc->name, .type = desc->initial.type, .min = desc->min, .max = desc->max};
}

static CirVariable *find_or_add(CirVariables *variables, const char *name)
{
    const CirName hash = cir_name(name);
    CirVariable *variable = cir_map_pointer(&variables->by_name, hash);
    if (variable != NULL) {
        return variable;
    }

    variable = CIR_ARENA_NEW(&variables->arena, CirVariable, 1);
    if (variable == NULL ||
        !CIR_ARRAY_RESERVE(variables->arena.heap, variables->all, variables->all.count + 1) ||
        !cir_map_put(&variables->by_name, hash, (CirMapValue){.pointer = variable})) {
        return NULL;
    }
    variables->all.items[variables->all.count++] = variable;
    variable->desc.name = cir_name_text(hash);
    return variable;
}

static void keep_error(void *context, const CirError *error)
{
    *(CirError *)context = *error;
}

static bool parse_into(CirVariable *variable, const char *text, CirHeap *heap, CirError *error)
{
    CirError cause = {0};
    CirArena arena = {.heap = heap};
    CirDiagnostics diagnostics = {.receive = keep_error, .context = &cause};
    CirReader reader = {.arena = &arena, .diagnostics = &diagnostics};
    const CirField field = as_field(variable);

    // A shell takes the quotes off a word, and vectors are typed as --eye takes them: 1,2,3.
    const CirKind kind = field.type->kind;
    const bool is_word = (kind == CIR_KIND_NAME || kind == CIR_KIND_ENUM) && text[0] != '"';
    const bool is_bare_list = kind == CIR_KIND_FLOATS && text[0] != '[';
    const char *opening = is_word ? "\"" : is_bare_list ? "[" : "";
    const char *closing = is_bare_list ? "]" : opening;
    const char *full = cir_arena_format(&arena, "%s%s%s", opening, text, closing);

    CirScalar value = {.vec4 = {{0}}};
    const CirSource source = {.bytes = full, .size = full == NULL ? 0 : strlen(full)};
    const CirNode *node = cir_sjson_parse_value(&arena, source, &diagnostics);
    const bool valid = node != NULL && cir_schema_read_field(&reader, &field, node, &value);
    cir_arena_free(&arena);
    if (!valid) {
        return cir_fail(error, cause.code, CIR_NOWHERE, "cannot set \"%s\" to \"%s\": %s",
                        field.name, text, cause.message);
    }

    variable->value = value;
    variable->is_set = true;
    variable->version++;
    return true;
}

bool cir_variables_init(CirVariables *variables, CirHeap *heap, const CirRegistry *registry,
                        CirError *error)
{
    *variables = (CirVariables){.arena = {.heap = heap}, .by_name = {.heap = heap}};

    CirDiagnostics diagnostics = {0};
    for (uint32_t i = 0; cir_registry_variable(registry, i) != NULL; i++) {
        if (!cir_variables_declare(variables, cir_registry_variable(registry, i), &diagnostics)) {
            return cir_fail_memory(error);
        }
    }
    return true;
}

void cir_variables_free(CirVariables *variables)
{
    CIR_ARRAY_FREE(variables->arena.heap, variables->all);
    cir_map_free(&variables->by_name);
    cir_arena_free(&variables->arena);
}

CirVariable *cir_variables_declare(CirVariables *variables, const CirVariableDesc *desc,
                                   CirDiagnostics *diagnostics)
{
    CirVariable *variable = find_or_add(variables, desc->name);
    if (variable == NULL) {
        return NULL;
    }

    const CirType *type = desc->initial.type;
    const CirAny *earlier = &variable->desc.initial;
    if (earlier->type != type || memcmp(&earlier->as, &desc->initial.as, type->size) != 0) {
        variable->value = desc->initial.as;
        variable->is_set = false;
        variable->version++;
    }

    const char *kept_name = variable->desc.name;
    variable->desc = *desc;
    variable->desc.name = kept_name;
    variable->desc.doc = cir_name_text(cir_name(desc->doc == NULL ? "" : desc->doc));

    CirError error;
    if (variable->pending != NULL &&
        !parse_into(variable, variable->pending, variables->arena.heap, &error)) {
        cir_diagnostics_add(diagnostics, &error);
    }
    variable->pending = NULL;
    return variable;
}

CirVariable *cir_variables_find(const CirVariables *variables, const char *name)
{
    CirVariable *variable = cir_map_pointer(&variables->by_name, cir_name_hash(name));
    return variable != NULL && is_declared(variable) ? variable : NULL;
}

bool cir_variables_set_text(CirVariables *variables, const char *name, const char *text,
                            CirError *error)
{
    if (name[0] == '\0') {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "a variable needs a name");
    }

    CirVariable *variable = find_or_add(variables, name);
    if (variable == NULL) {
        return cir_fail_memory(error);
    }
    if (is_declared(variable)) {
        return parse_into(variable, text, variables->arena.heap, error);
    }

    variable->pending = cir_arena_copy_string(&variables->arena, text);
    return variable->pending != NULL || cir_fail_memory(error);
}

const char *cir_variables_hint(const CirVariables *variables, CirSuggestion *suggestion)
{
    for (uint32_t i = 0; i < variables->all.count; i++) {
        if (is_declared(variables->all.items[i])) {
            cir_suggestion_offer(suggestion, variables->all.items[i]->desc.name);
        }
    }
    return cir_suggestion_hint(suggestion);
}

void cir_variables_report_unknown(const CirVariables *variables, CirDiagnostics *diagnostics)
{
    for (uint32_t i = 0; i < variables->all.count; i++) {
        const CirVariable *variable = variables->all.items[i];
        if (!is_declared(variable)) {
            CirSuggestion suggestion = {.typed = variable->desc.name};
            cir_diagnostics_error(diagnostics, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                                  "unknown variable \"%s\"%s", variable->desc.name,
                                  cir_variables_hint(variables, &suggestion));
        }
    }
}

bool cir_variable_set_any(CirVariable *variable, const CirAny *value, CirError *error)
{
    const CirField field = as_field(variable);
    if (!cir_any_store(value, &field, &variable->value, error)) {
        return false;
    }
    variable->is_set = true;
    variable->version++;
    return true;
}

static size_t saved_size(const CirVariable *variable)
{
    return variable->desc.is_state ? variable->desc.initial.type->size : 0;
}

void cir_variables_save(const CirVariables *variables, CirBuffer *buffer)
{
    for (uint32_t i = 0; i < variables->all.count; i++) {
        const CirVariable *variable = variables->all.items[i];
        cir_buffer_write(buffer, &variable->value, saved_size(variable));
    }
}

bool cir_variables_restore(CirVariables *variables, const void *bytes, size_t size, CirError *error)
{
    size_t expected = 0;
    for (uint32_t i = 0; i < variables->all.count; i++) {
        expected += saved_size(variables->all.items[i]);
    }
    if (size != expected) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                        "the snapshot was made with other variables");
    }

    const uint8_t *next = bytes;
    for (uint32_t i = 0; i < variables->all.count; i++) {
        CirVariable *variable = variables->all.items[i];
        if (variable->desc.is_state) {
            memcpy(&variable->value, next, saved_size(variable));
            next += saved_size(variable);
            variable->version++;
        }
    }
    return true;
}
