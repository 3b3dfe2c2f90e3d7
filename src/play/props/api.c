#include "base/name.h"
#include "cirrate/api_table.h"
#include "play/props/props.h"
#include "world/property.h"
#include "world/state.h"

static CirEntity prop_of(CirContext *context, CirEntity entity)
{
    if (!cir_world_check_entity(context, entity)) {
        return CIR_NO_ENTITY;
    }

    while (!cir_entity_is_null(entity) &&
           cir_component_get(context, &cir_prop_component, entity) == NULL) {
        entity = cir_entity_parent(context, entity);
    }
    return entity;
}

// Null after failing the call.
static CirEntity require_prop(CirContext *context, CirEntity entity)
{
    const CirEntity prop = prop_of(context, entity);
    if (cir_entity_is_null(prop) && cir_entity_exists(context, entity)) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the entity \"%s\" is no prop, nor part of one; test it with prop.of",
                      cir_entity_name(context, entity));
    }
    return prop;
}

static CirEntity prop_instance(CirContext *context, CirEntity entity)
{
    const CirProps *props = cir_system_data(context, &cir_props_system);
    return cir_props_instance(context, props, require_prop(context, entity));
}

static void keep_if_wanted(void *data, const CirProperty *property)
{
    CirProperty *wanted = data;
    if (property->name == wanted->name) {
        *wanted = *property;
    }
}

static CirAny prop_get(CirContext *context, CirEntity entity, const char *name)
{
    // Otherwise each call of a loop over a new forest would search all of its waiting changes.
    if (context->phase == CIR_PHASE_TICK || context->phase == CIR_PHASE_TICK_AGAIN) {
        cir_props_follow(context, cir_system_data(context, &cir_props_system));
    }

    CirProperty wanted = {.name = cir_name_hash(name)};
    const CirEntity prop = require_prop(context, entity);
    if (!cir_entity_is_null(prop)) {
        const CirPropertyVisitor visitor = {keep_if_wanted, &wanted};
        cir_component_visit_properties(context, &cir_prop_component, prop, &visitor);
    }
    return cir_property_to_any(&wanted);
}

static void prop_set(CirContext *context, CirEntity entity, const char *name, CirAny value)
{
    const CirEntity prop = require_prop(context, entity);
    if (cir_entity_is_null(prop)) {
        return;
    }

    CirError error;
    CirProperty property;
    if (!cir_property_from_any(name, &value, &property, &error)) {
        cir_call_fail(context, error.code, "%s", error.message);
        return;
    }

    // What was waiting is older than this.
    CirProps *props = cir_system_data(context, &cir_props_system);
    cir_props_follow(context, props);
    cir_props_set(context, props, prop, &property);
}

CIR_API_DEFINE(cir_prop_api, CIR_PROP_API);
