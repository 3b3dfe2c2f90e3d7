#include "world/api/component.h"

#include "base/name.h"
#include "base/schema_type.h"
#include "base/suggest.h"
#include "cirrate/api_table.h"
#include "world/api/resource.h"
#include "world/api/tables.h"
#include "world/state.h"

#include <stdio.h>
#include <string.h>

// These two give NULL after failing the call.

static CirStore *store_of_type(CirContext *context, const CirComponentType *type)
{
    CirStore *store = cir_world_store(context->world, type);
    if (store == NULL) {
        cir_call_fail(context, CIR_ERROR_UNKNOWN,
                      "the component \"%s\" is not registered; list it in a module",
                      type->type->name);
    }
    return store;
}

static CirStore *store_named(CirContext *context, const char *name)
{
    const CirWorld *world = context->world;
    CirStore *store = name[0] ? cir_map_pointer(&world->store_by_name, cir_name_hash(name)) : NULL;
    if (store == NULL) {
        CirSuggestion suggestion = {.typed = name};
        for (uint32_t i = 0; i < world->stores.count; i++) {
            cir_suggestion_offer(&suggestion, world->stores.items[i].component->type->name);
        }
        cir_call_fail(context, CIR_ERROR_UNKNOWN, "there is no component \"%s\"%s", name,
                      cir_suggestion_hint(&suggestion));
    }
    return store;
}

static void fail_unknown_field(CirContext *context, const char *path)
{
    const char *dot = strchr(path, '.');
    if (dot == NULL) {
        cir_call_fail(context, CIR_ERROR_UNKNOWN,
                      "\"%s\" must name a component and its field, as \"light.color\" does", path);
        return;
    }

    char component[128];
    snprintf(component, sizeof component, "%.*s", (int)(dot - path), path);
    const CirStore *store = store_named(context, component);
    if (store == NULL) {
        return;
    }

    const CirType *type = store->component->type;
    CirSuggestion suggestion = {.typed = dot + 1};
    for (uint32_t i = 0; i < type->field_count; i++) {
        cir_suggestion_offer(&suggestion, type->fields[i].name);
    }
    cir_call_fail(context, CIR_ERROR_UNKNOWN, "\"%s\" has no field \"%s\"%s", component, dot + 1,
                  cir_suggestion_hint(&suggestion));
}

static void fail_missing(CirContext *context, const CirType *type, CirEntity entity)
{
    cir_call_fail(context, CIR_ERROR_VALUE,
                  "the entity \"%s\" has no \"%s\"; give it one with entity.add",
                  cir_entity_name(context, entity), type->name);
}

typedef struct FieldAccess {
    CirStore *store;
    const CirField *field;
    const char *item;
} FieldAccess;

static bool find_field(CirContext *context, CirEntity entity, const char *path, FieldAccess *access)
{
    if (!cir_world_check_entity(context, entity)) {
        return false;
    }

    const CirWorld *world = context->world;
    const CirMapValue *place =
        path[0] ? cir_map_find(&world->field_by_name, cir_name_hash(path)) : NULL;
    if (place == NULL) {
        fail_unknown_field(context, path);
        return false;
    }

    CirStore *store = &world->stores.items[place->number >> 32];
    const CirType *type = store->component->type;
    *access = (FieldAccess){
        .store = store,
        .field = &type->fields[(uint32_t)place->number],
        .item = cir_store_find(store, entity.index),
    };

    if (access->item == NULL) {
        fail_missing(context, type, entity);
    }
    return access->item != NULL;
}

static bool commit(CirContext *context, CirStore *store, CirEntity entity)
{
    const CirRules *rules = context->world->rules;
    if (rules != NULL &&
        !rules->allow_component(context, entity.index, store->component, store->draft)) {
        return false;
    }

    CirError error;
    if (!cir_store_commit(store, entity, &error)) {
        cir_call_fail(context, error.code, "%s", error.message);
        return false;
    }
    return true;
}

const void *cir_component_get(CirContext *context, const CirComponentType *type, CirEntity entity)
{
    const CirStore *store = store_of_type(context, type);
    if (store == NULL || !cir_world_check_entity(context, entity)) {
        return NULL;
    }
    return cir_store_find(store, entity.index);
}

void *cir_component_require(CirContext *context, const CirComponentType *type, CirEntity entity)
{
    const CirStore *store = store_of_type(context, type);
    if (store == NULL || !cir_world_check_entity(context, entity)) {
        return NULL;
    }

    void *item = cir_store_find(store, entity.index);
    if (item == NULL) {
        fail_missing(context, type->type, entity);
    }
    return item;
}

// The store, if the caller may change this entity's component now.
static CirStore *store_to_write(CirContext *context, const CirComponentType *type, CirEntity entity,
                                const char *function)
{
    const bool may_write = cir_call_is_allowed(context, CIR_ACCESS_WRITES, function) &&
                           cir_world_check_entity(context, entity);
    return may_write ? store_of_type(context, type) : NULL;
}

bool cir_component_set(CirContext *context, const CirComponentType *type, CirEntity entity,
                       const void *value)
{
    CirStore *store = store_to_write(context, type, entity, "component.set");
    if (store == NULL) {
        return false;
    }

    cir_store_draft(store, value);
    return commit(context, store, entity);
}

void cir_component_remove(CirContext *context, const CirComponentType *type, CirEntity entity)
{
    CirStore *store = store_to_write(context, type, entity, "component.remove");
    if (store != NULL) {
        cir_store_remove(store, entity.index);
    }
}

CirComponentArray cir_component_array(CirContext *context, const CirComponentType *type)
{
    const CirStore *store = store_of_type(context, type);
    if (store == NULL) {
        return (CirComponentArray){0};
    }
    return (CirComponentArray){store->entities.items, store->items.items, store->entities.count};
}

bool cir_component_take_change(CirContext *context, const CirComponentType *type,
                               CirComponentChange *change)
{
    const bool may_write = cir_call_is_allowed(context, CIR_ACCESS_WRITES, "component.take_change");
    CirStore *store = may_write ? store_of_type(context, type) : NULL;
    return store != NULL && cir_change_queue_take(&store->changes, change);
}

void cir_component_visit_properties(CirContext *context, const CirComponentType *type,
                                    CirEntity entity, const CirPropertyVisitor *visitor)
{
    if (cir_component_get(context, type, entity) == NULL) {
        return;
    }

    if (type->visit_properties != NULL) {
        type->visit_properties(context, entity, visitor);
    }
    cir_change_queue_visit_properties(&store_of_type(context, type)->changes, entity, visitor);
}

static CirStore *store_for_entity(CirContext *context, CirEntity entity, const char *component)
{
    return cir_world_check_entity(context, entity) ? store_named(context, component) : NULL;
}

static void entity_add(CirContext *context, CirEntity entity, const char *component)
{
    CirStore *store = store_for_entity(context, entity, component);
    if (store != NULL && cir_store_find(store, entity.index) == NULL) {
        cir_store_draft(store, NULL);
        commit(context, store, entity);
    }
}

static void entity_remove(CirContext *context, CirEntity entity, const char *component)
{
    CirStore *store = store_for_entity(context, entity, component);
    if (store != NULL) {
        cir_store_remove(store, entity.index);
    }
}

static bool entity_has(CirContext *context, CirEntity entity, const char *component)
{
    const CirStore *store = store_for_entity(context, entity, component);
    return store != NULL && cir_store_find(store, entity.index) != NULL;
}

// The type of the entity's component, if the path names no field but may name a property of it.
static const CirComponentType *find_property(CirContext *context, CirEntity entity,
                                             const char *path, const char **name)
{
    const CirWorld *world = context->world;
    const char *dot = strchr(path, '.');
    if (dot == NULL || dot == path || cir_map_find(&world->field_by_name, cir_name_hash(path))) {
        return NULL;
    }

    char component[128];
    snprintf(component, sizeof component, "%.*s", (int)(dot - path), path);
    const CirStore *store = cir_map_pointer(&world->store_by_name, cir_name_hash(component));
    if (store == NULL || store->component->get_property == NULL) {
        return NULL;
    }

    *name = dot + 1;
    return cir_component_require(context, store->component, entity) ? store->component : NULL;
}

static CirAny entity_get(CirContext *context, CirEntity entity, const char *field)
{
    const char *property = NULL;
    const CirComponentType *owner = find_property(context, entity, field, &property);
    if (owner != NULL) {
        return owner->get_property(context, entity, property);
    }

    FieldAccess access;
    if (!find_field(context, entity, field, &access)) {
        return (CirAny){0};
    }

    // Once it is out of its field, a colour or a scale is a vector like any other.
    const CirType *type = access.field->type;
    type = type == &cir_type_color ? &cir_type_vec4 : type;
    type = type == &cir_type_scale ? &cir_type_vec3 : type;
    return cir_any_load(type, access.item + access.field->offset);
}

static void entity_set(CirContext *context, CirEntity entity, const char *field, CirAny value)
{
    const char *property = NULL;
    const CirComponentType *owner = find_property(context, entity, field, &property);
    if (owner != NULL) {
        owner->set_property(context, entity, property, value);
        return;
    }

    FieldAccess access;
    if (!find_field(context, entity, field, &access)) {
        return;
    }

    const CirType *type = access.field->type;
    if (type->kind == CIR_KIND_RESOURCE && value.type == NULL) {
        value = (CirAny){&cir_type_text, {.text = ""}};
    }

    CirPath name;
    if (type->kind == CIR_KIND_RESOURCE && value.type != NULL &&
        value.type->kind == CIR_KIND_TEXT) {
        if (!cir_resource_clean_name(context, type->resource_type, value.as.text, &name)) {
            return;
        }
        value.as.text = name.text;
    }

    if (type->kind == CIR_KIND_ENTITY && value.type == NULL) {
        value = (CirAny){type, {.entity = CIR_NO_ENTITY}};
    }

    CirError error;
    char *draft = cir_store_draft(access.store, access.item);
    if (cir_any_store(&value, access.field, draft + access.field->offset, &error)) {
        commit(context, access.store, entity);
    } else {
        cir_call_fail(context, error.code, "%s", error.message);
    }
}

static CirSpan entity_all_with(CirContext *context, const char *component)
{
    const CirStore *store = store_named(context, component);
    if (store == NULL) {
        return (CirSpan){0};
    }

    // A copy, so that the caller can destroy the entities as it goes through them.
    CirWorld *world = context->world;
    if (!CIR_ARRAY_RESERVE(context->heap, world->listed, store->entities.count)) {
        cir_call_fail_memory(context);
        return (CirSpan){0};
    }

    world->listed.count = 0;
    for (uint32_t i = 0; i < store->entities.count; i++) {
        const CirEntity entity = store->entities.items[i];
        if (cir_partitions_is_in_current(&world->partitions, entity.index)) {
            world->listed.items[world->listed.count++] = entity;
        }
    }
    return (CirSpan){.pointer = world->listed.items, .count = world->listed.count};
}

CIR_API_DEFINE(cir_component_api, CIR_COMPONENT_API);
