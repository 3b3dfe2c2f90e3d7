// The schemas of compiled levels and units. levels/read.h reads their text.
#include "world/level.h"

static const CirType *component_at(const CirRegistry *registry, uint32_t index)
{
    const CirComponentType *component = cir_registry_component(registry, index);
    return component == NULL ? NULL : component->type;
}

static const CirType component_data_type = {
    .kind = CIR_KIND_VARIANT,
    .name = "component",
    .size = sizeof(CirVariant),
    .case_at = component_at,
};

static const CirField property_fields[] = {
    {CIR_FIELD(CirProperty, name, &cir_type_name), .derived = true},
    {CIR_FIELD(CirProperty, text, &cir_type_name), .derived = true},
    // The schema has no double, and packing only copies the eight bytes.
    {CIR_FIELD(CirProperty, number, &cir_type_vec2), .derived = true},
    {CIR_FIELD(CirProperty, vector, &cir_type_vec4), .derived = true},
    {CIR_FIELD(CirProperty, kind, &cir_type_uint), .derived = true},
};
static const CirType property_type = {CIR_STRUCT("property", CirProperty, property_fields)};

static const CirField site_fields[] = {
    {CIR_FIELD(CirPropertySite, name, &cir_type_name), .derived = true},
    {CIR_FIELD(CirPropertySite, file, &cir_type_name), .derived = true},
    {CIR_FIELD(CirPropertySite, place, &cir_type_place), .derived = true},
};
static const CirType site_type = {CIR_STRUCT("site", CirPropertySite, site_fields)};

static const CirField link_fields[] = {
    {CIR_FIELD(CirLevelLink, field, &cir_type_name), .derived = true},
    {CIR_FIELD(CirLevelLink, name, &cir_type_name), .derived = true},
    {CIR_FIELD(CirLevelLink, file, &cir_type_name), .derived = true},
    {CIR_FIELD(CirLevelLink, place, &cir_type_place), .derived = true},
    {CIR_FIELD(CirLevelLink, target, &cir_type_uint), .derived = true},
};
static const CirType link_type = {CIR_STRUCT("link", CirLevelLink, link_fields)};

static const CirField component_fields[] = {
    {CIR_FIELD(CirLevelComponent, data, &component_data_type), .derived = true},
    {CIR_FIELD(CirLevelComponent, properties, CIR_LIST_OF(&property_type)), .derived = true},
    {CIR_FIELD(CirLevelComponent, sites, CIR_LIST_OF(&site_type)), .derived = true},
    {CIR_FIELD(CirLevelComponent, links, CIR_LIST_OF(&link_type)), .derived = true},
};
static const CirType component_type = {
    CIR_STRUCT("level_component", CirLevelComponent, component_fields)};

static const CirField entity_fields[] = {
    {CIR_FIELD(CirLevelEntity, name, &cir_type_text), .doc = "What `entity.find` knows it by."},
    {CIR_FIELD(CirLevelEntity, id, &cir_type_name),
     .doc = "Tells it from its siblings in reloads and overrides. Default: its name."},
    {CIR_FIELD(CirLevelEntity, position, &cir_type_vec3), .doc = "Relative to its parent."},
    {CIR_FIELD(CirLevelEntity, rotation, &cir_type_rotation),
     .doc = "Pitch, yaw and roll in degrees, or a quaternion, relative to its parent."},
    {CIR_FIELD(CirLevelEntity, scale, &cir_type_scale),
     .doc = "For each axis, or one number for all."},
    {CIR_FIELD_NAMED("static", CirLevelEntity, is_static, &cir_type_bool),
     .doc = "The game may not move it. Its parent must be static too."},
    {CIR_FIELD(CirLevelEntity, tags, CIR_LIST_OF(&cir_type_name, .words = true)),
     .doc = "Words that `entity.all_tagged` finds it by, added to those of its unit."},
    {CIR_FIELD(CirLevelEntity, source_unit, &cir_type_name), .derived = true},
    {CIR_FIELD(CirLevelEntity, is_of_unit, &cir_type_bool), .derived = true},
    {CIR_FIELD(CirLevelEntity, parent, &cir_type_uint), .derived = true},
    {CIR_FIELD(CirLevelEntity, descendant_count, &cir_type_uint), .derived = true},
    {CIR_FIELD(CirLevelEntity, listed_at, &cir_type_uint), .derived = true},
    {CIR_FIELD(CirLevelEntity, components, CIR_LIST_OF(&component_type)), .derived = true},
    {CIR_FIELD(CirLevelEntity, overrides, CIR_LIST_OF(&cir_type_uint)), .derived = true},
};

const CirType cir_level_entity_type = {
    CIR_STRUCT("level_entity", CirLevelEntity, entity_fields),
    .doc = "Also takes `unit`, a file that it starts as a copy of; `children`, a list of entities; "
           "`sockets`, named poses; and one key for each component.",
    .defaults = &(const CirLevelEntity){.rotation = {{0, 0, 0, 1}}, .scale = {{1, 1, 1}}},
};

static const CirField level_fields[] = {
    {CIR_FIELD(CirLevelData, entities, CIR_LIST_OF(&cir_level_entity_type)),
     .doc = "The entities that have no parent."},
};
static const CirType level_type = {CIR_STRUCT("level", CirLevelData, level_fields)};

static const CirField unit_fields[] = {
    {CIR_FIELD(CirLevelData, entities, CIR_LIST_OF(&cir_level_entity_type)), .derived = true},
};
static const CirType unit_type = {CIR_STRUCT("unit", CirLevelData, unit_fields)};

static bool are_links_within(const CirLevelEntity *entity, uint32_t entity_count)
{
    for (uint32_t i = 0; i < entity->components.count; i++) {
        const CirLevelComponent *component = &CIR_ITEMS(entity->components)[i];
        for (uint32_t j = 0; j < component->links.count; j++) {
            if (CIR_ITEMS(component->links)[j].target > entity_count) {
                return false;
            }
        }
    }
    return true;
}

static bool check_level(const void *data, CirError *error)
{
    const CirLevelData *level = data;
    const CirLevelEntity *entities = CIR_ITEMS(level->entities);
    for (uint32_t i = 0; i < level->entities.count; i++) {
        const CirLevelEntity *entity = &entities[i];
        if (entity->parent > i || entity->descendant_count >= level->entities.count - i) {
            return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                            "entity %u has a parent or children that the level lacks", i);
        }
        if (!are_links_within(entity, level->entities.count)) {
            return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                            "entity %u names one that the level lacks", i);
        }
    }
    return true;
}

static bool check_unit(const void *data, CirError *error)
{
    const CirLevelData *unit = data;
    uint32_t top_count = 0;
    for (uint32_t i = 0; i < unit->entities.count; i++) {
        top_count += CIR_ITEMS(unit->entities)[i].parent == 0;
    }

    if (top_count != 1) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                        "a unit has one entity at its top, not %u", top_count);
    }
    return check_level(data, error);
}

const CirResourceType cir_level_resource = {
    .name = "level",
    .doc = "Entities with their poses and components.",
    .extensions = CIR_EXTENSIONS(".level", ".map", ".bsp"),
    .data = &level_type,
    .check = check_level,
};

const CirResourceType cir_unit_resource = {
    .name = "unit",
    .doc = "One entity in a level's form, for levels, other units and scripts to make copies of.",
    .extensions = CIR_EXTENSIONS(".unit"),
    .data = &unit_type,
    .check = check_unit,
};
