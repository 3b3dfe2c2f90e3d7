// An entity as a branch, whatever language holds it: its pose and its components. These are read
// and written through the API, and shown in JSON, as on the socket.
#include <string.h>

#include "app/debugger/session.h"
#include "app/socket/methods.h"
#include "cirrate/component.h"

typedef struct Branch {
    CirEntity entity;
    const CirType *component; // NULL: the entity as a whole.
} Branch;

// Each has the functions `entity.NAME` and `entity.set_NAME`.
static const char *const attributes[] = {"position", "rotation", "scale", "parent"};

static const CirDebugBranchType branch_type;

void cir_debug_complete_entity(CirDebugProbe *probe, CirDebugValue *value)
{
    const CirEntity entity = value->entity;
    if (cir_entity_is_null(entity)) {
        return;
    }

    const bool exists = cir_entity_exists(probe->context, entity);
    const char *name = exists ? cir_entity_name(probe->context, entity) : "destroyed";
    value->type = "entity";
    value->text = cir_debug_text(probe, "%s (%u:%u)", name[0] == '\0' ? "entity" : name,
                                 entity.index, entity.generation);
    if (exists) {
        value->children = cir_debug_branch(probe, &branch_type, &(Branch){entity}, sizeof(Branch));
    }
}

static CirDebugValue describe(CirDebugProbe *probe, const CirType *type, const CirValue *value)
{
    const CirAny *any = (const CirAny *)value;
    const CirType *held = type->kind == CIR_KIND_ANY && any->type != NULL ? any->type : type;
    const CirScalar *scalar = held == type ? (const CirScalar *)value : &any->as;

    CirBuffer json = {.heap = probe->context->heap};
    cir_method_write_value(&json, type, value);
    const CirDebugValue described = {
        .type = held->name,
        .text = cir_debug_text(probe, "%s", cir_buffer_text(&json)),
        .entity = held == &cir_type_entity ? scalar->entity : CIR_NO_ENTITY,
    };
    probe->lacks_memory |= json.failed;
    cir_buffer_free(&json);
    return described;
}

// `given` is the arguments, as a list in SJSON.
static bool call(CirDebugProbe *probe, const char *name, const char *given, CirDebugValue *result,
                 CirError *error)
{
    CirValue arguments[CIR_MAX_PARAMETERS];
    CirValue value;
    const CirFunction *function = cir_method_find(probe->context->registry, name, error);
    const CirNode *list =
        function == NULL ? NULL : cir_method_parse(&probe->arena, given, strlen(given), error);
    if (list == NULL ||
        !cir_method_read_arguments(&probe->arena, function, list, arguments, error) ||
        !cir_method_call(probe->context, function, arguments, &value, error)) {
        return false;
    }

    *result = describe(probe, function->result, &value);
    return true;
}

// Reads the child of this name or, given a value, writes it.
static bool reach(CirDebugProbe *probe, const Branch *branch, const char *name, const char *value,
                  CirDebugValue *result, CirError *error)
{
    const bool writes = value != NULL;
    const char *function = cir_debug_text(probe, "entity.%s%s", writes ? "set_" : "", name);
    const char *field = "";
    if (branch->component != NULL) {
        function = writes ? "entity.set" : "entity.get";
        field = cir_debug_text(probe, "\"%s.%s\"", branch->component->name, name);
    }

    const char *given = cir_debug_text(probe, "[%.0f %s %s]", cir_handle_to_number(branch->entity),
                                       field, writes ? value : "");
    return call(probe, function, given, result, error);
}

// A field that the API does not give, such as padding, is left out.
static void add_child(CirDebugProbe *probe, const Branch *branch, const char *name,
                      CirDebugPage *page)
{
    CirError error;
    CirDebugValue value;
    if (reach(probe, branch, name, NULL, &value, &error) && cir_debug_page_wants(page, false)) {
        cir_debug_add_value(probe, page, name, value);
    }
}

static void add_components(CirDebugProbe *probe, CirEntity entity, CirDebugPage *page)
{
    const CirComponentType *component = NULL;
    for (uint32_t i = 0; (component = cir_registry_component(probe->context->registry, i)); i++) {
        if (cir_component_get(probe->context, component, entity) == NULL ||
            !cir_debug_page_wants(page, false)) {
            continue;
        }

        const Branch branch = {entity, component->type};
        const CirDebugValue value = {
            .type = "component",
            .text = "component",
            .children = cir_debug_branch(probe, &branch_type, &branch, sizeof branch),
        };
        cir_debug_add_value(probe, page, component->type->name, value);
    }
}

static bool list(CirDebugProbe *probe, void *data, CirDebugPage *page, CirError *error)
{
    const Branch *branch = data;
    if (!cir_entity_exists(probe->context, branch->entity)) {
        return cir_fail(error, CIR_ERROR_HANDLE, CIR_NOWHERE, "the entity has been destroyed");
    }

    if (branch->component != NULL) {
        for (uint32_t i = 0; i < branch->component->field_count; i++) {
            add_child(probe, branch, branch->component->fields[i].name, page);
        }
        return true;
    }

    for (uint32_t i = 0; i < CIR_COUNT(attributes); i++) {
        add_child(probe, branch, attributes[i], page);
    }
    add_components(probe, branch->entity, page);
    return true;
}

static bool set(CirDebugProbe *probe, void *data, const char *name, const char *expression,
                CirDebugValue *result, CirError *error)
{
    const Branch *branch = data;
    bool is_known = branch->component != NULL;
    for (uint32_t i = 0; i < CIR_COUNT(attributes); i++) {
        is_known = is_known || strcmp(attributes[i], name) == 0;
    }
    if (!is_known) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE,
                        "\"%.100s\" cannot be set as a whole; set one of its fields", name);
    }

    if (!reach(probe, branch, name, expression, result, error)) {
        return false;
    }
    cir_debug_note_write(probe);
    return reach(probe, branch, name, NULL, result, error);
}

static const CirDebugBranchType branch_type = {list, set};
