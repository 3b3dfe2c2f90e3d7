#include "app/plugins/check.h"

#include <stdio.h>
#include <string.h>

#include "base/map.h"
#include "base/name.h"
#include "cirrate/component.h"
#include "cirrate/modifier.h"
#include "cirrate/service.h"
#include "cirrate/system.h"
#include "cirrate/transport.h"
#include "world/component_check.h"

// The names that have been taken so far, and the first fault.
typedef struct Claims {
    CirMap owners; // From a kind of thing and its name, to the CirModule that has it.
    const CirModule *module;
    bool is_newcomer; // Those that are registered already are taken on trust.
    CirError *error;
} Claims;

static bool claim(Claims *claims, const char *kind, const char *name)
{
    if (name == NULL || name[0] == '\0') {
        return !claims->is_newcomer ||
               cir_fail(claims->error, CIR_ERROR_VALUE, CIR_NOWHERE, "a %s has no name", kind);
    }

    const uint64_t key = cir_hash_more(cir_name_hash(kind), name, strlen(name)) | 1U;
    const CirModule *owner = cir_map_pointer(&claims->owners, key);
    if (owner != NULL && claims->is_newcomer) {
        return cir_fail(claims->error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "the %s \"%s\" is registered already, by the module \"%s\"; rename it",
                        kind, name, owner->name);
    }

    const CirMapValue value = {.pointer = (void *)claims->module};
    return cir_map_put(&claims->owners, key, value) || cir_fail_memory(claims->error);
}

static bool require(Claims *claims, bool is_there, const char *name, const char *member)
{
    return is_there || cir_fail(claims->error, CIR_ERROR_VALUE, CIR_NOWHERE, "\"%s\" needs a `%s`",
                                name, member);
}

// Saves match fields by name, so the second of two would come back into the first.
static bool check_field_name(Claims *claims, const CirType *type, uint32_t index)
{
    const char *name = type->fields[index].name;
    if (name == NULL) {
        return cir_fail(claims->error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a field of \"%s\" has no name; declare it with CIR_FIELD", type->name);
    }

    for (uint32_t i = 0; i < index; i++) {
        if (strcmp(type->fields[i].name, name) == 0) {
            return cir_fail(claims->error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "\"%s.%s\" is listed twice; remove one", type->name, name);
        }
    }
    return true;
}

// A field whose member is of another size than its type would be read or written out of bounds.
static bool check_fields(Claims *claims, const CirType *type)
{
    for (uint32_t i = 0; claims->is_newcomer && i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        if (!check_field_name(claims, type, i)) {
            return false;
        }
        if (field->type == NULL) {
            return require(claims, false, field->name, "type");
        }
        if (field->size != field->type->size) {
            return cir_fail(claims->error, CIR_ERROR_TYPE, CIR_NOWHERE,
                            "\"%s.%s\" has %u bytes, but its type, %s, has %u", type->name,
                            field->name, field->size, field->type->name, field->type->size);
        }
    }
    return true;
}

static bool claim_struct(Claims *claims, const char *kind, const CirType *type)
{
    return require(claims, type != NULL, kind, "type") && claim(claims, kind, type->name) &&
           check_fields(claims, type);
}

static bool claim_resource_type(Claims *claims, const CirResourceType *type)
{
    bool is_free = claim(claims, "resource type", type->name) &&
                   require(claims, type->data != NULL, type->name, "data") &&
                   check_fields(claims, type->data);
    for (const char *const *each = type->extensions; is_free && each && *each; each++) {
        is_free = claim(claims, "extension", *each);
    }
    return is_free;
}

static bool claim_component(Claims *claims, const CirComponentType *component)
{
    return claim_struct(claims, "component", component->type) &&
           cir_component_check_type(component->type, claims->error);
}

// A system that cannot be saved would, once it ran, keep every later build from replacing it.
static bool check_system_state(Claims *claims, const CirSystem *system)
{
    if (system->save_exact != NULL && system->rebuild == NULL) {
        return require(claims, false, system->name, "rebuild");
    }
    if (!system->is_plain) {
        return require(claims, system->save != NULL || system->restore == NULL, system->name,
                       "save") &&
               require(claims, system->restore != NULL || system->save == NULL, system->name,
                       "restore");
    }

    const CirType *type = system->type;
    if (type != NULL && type->size != system->size) {
        return cir_fail(claims->error, CIR_ERROR_TYPE, CIR_NOWHERE,
                        "the system \"%s\" has %u bytes of data, but its type, %s, has %u",
                        system->name, system->size, type->name, type->size);
    }
    return type == NULL ||
           (check_fields(claims, type) && cir_component_check_type(type, claims->error));
}

static bool claim_system(Claims *claims, const CirSystem *system)
{
    return claim(claims, "system", system->name) &&
           (!claims->is_newcomer || check_system_state(claims, system));
}

static bool claim_service(Claims *claims, const CirService *service)
{
    return claim(claims, "service", service->name);
}

static bool claim_modifier(Claims *claims, const CirModifierType *modifier)
{
    const bool is_job = modifier->fill != NULL;
    return claim_struct(claims, "modifier", modifier->type) &&
           require(claims, is_job || modifier->declare != NULL, modifier->type->name, "declare");
}

static bool claim_variable(Claims *claims, const CirVariableDesc *variable)
{
    return claim(claims, "variable", variable->name) &&
           require(claims, variable->initial.type != NULL, variable->name, "initial.type");
}

static bool claim_api(Claims *claims, const CirApi *api)
{
    bool is_free = true;
    for (uint32_t i = 0; is_free && i < api->function_count; i++) {
        char name[256];
        snprintf(name, sizeof name, "%s.%s", api->functions[i].group, api->functions[i].name);
        is_free = claim(claims, "function", name);
    }
    return is_free;
}

static bool claim_transport(Claims *claims, const CirTransportType *transport)
{
    const char *name = transport->name;
    return claim(claims, "transport", name) &&
           require(claims, transport->open != NULL, name, "open") &&
           require(claims, transport->close != NULL, name, "close") &&
           require(claims, transport->poll != NULL, name, "poll") &&
           require(claims, transport->send != NULL, name, "send") &&
           require(claims, transport->disconnect != NULL, name, "disconnect");
}

// The lists differ only in their type, which C can share only through a macro.
#define CLAIM_EACH(list, claim_item)                                                               \
    for (uint32_t i = 0; is_free && (list) != NULL && (list)[i] != NULL; i++) {                    \
        is_free = claim_item(claims, (list)[i]);                                                   \
    }

static bool claim_module(Claims *claims, const CirModule *module)
{
    claims->module = module;
    bool is_free = claim(claims, "module", module->name);

    CLAIM_EACH(module->resource_types, claim_resource_type)
    CLAIM_EACH(module->components, claim_component)
    CLAIM_EACH(module->systems, claim_system)
    CLAIM_EACH(module->services, claim_service)
    CLAIM_EACH(module->modifiers, claim_modifier)
    CLAIM_EACH(module->variables, claim_variable)
    CLAIM_EACH(module->apis, claim_api)
    CLAIM_EACH(module->transports, claim_transport)
    return is_free;
}

bool cir_module_check(CirHeap *heap, const CirRegistry *registry, const CirModule *module,
                      CirError *error)
{
    Claims claims = {.owners = {.heap = heap}, .error = error};
    bool is_sound = true;
    for (const CirModule *const *each = registry->modules; is_sound && *each != NULL; each++) {
        is_sound = claim_module(&claims, *each);
    }

    claims.is_newcomer = true;
    is_sound = is_sound && claim_module(&claims, module);
    cir_map_free(&claims.owners);
    return is_sound;
}
