// Reads a .level file: a tree of entities in the text, and one flat list once compiled.
#include "world/level.h"

#include "base/map.h"
#include "base/name.h"
#include "base/schema_read.h"
#include "base/schema_type.h"
#include "base/suggest.h"
#include "cirrate/component.h"

static const CirType *component_at(const CirRegistry *registry, uint32_t index)
{
    const CirComponentType *component = cir_registry_component(registry, index);
    return component == NULL ? NULL : component->type;
}

static const CirType component_type = {
    .kind = CIR_KIND_VARIANT,
    .name = "component",
    .size = sizeof(CirVariant),
    .case_at = component_at,
};

static bool read_scale(CirReader *reader, const CirNode *node, void *value)
{
    if (node->kind != CIR_NODE_NUMBER) {
        return cir_schema_read(reader, &cir_type_vec3, node, value);
    }

    float scale = 1;
    const bool valid = cir_schema_read(reader, &cir_type_float, node, &scale);
    *(CirVec3 *)value = (CirVec3){{scale, scale, scale}};
    return valid;
}

static const CirType scale_type = {
    .kind = CIR_KIND_FLOATS,
    .name = "vec3",
    .size = sizeof(CirVec3),
    .read = read_scale,
};

static const CirField entity_fields[] = {
    {CIR_FIELD(CirLevelEntity, name, &cir_type_name), .doc = "What `entity.find` knows it by."},
    {CIR_FIELD(CirLevelEntity, id, &cir_type_name),
     .doc = "Tells it from its siblings when the level reloads. Default: its name."},
    {CIR_FIELD(CirLevelEntity, position, &cir_type_vec3), .doc = "Relative to its parent."},
    {CIR_FIELD(CirLevelEntity, rotation, &cir_type_rotation),
     .doc = "Pitch, yaw and roll in degrees, relative to its parent."},
    {CIR_FIELD(CirLevelEntity, scale, &scale_type), .doc = "For each axis, or one number for all."},
    {CIR_FIELD(CirLevelEntity, parent, &cir_type_uint), .derived = true},
    {CIR_FIELD(CirLevelEntity, descendant_count, &cir_type_uint), .derived = true},
    {CIR_FIELD(CirLevelEntity, components, CIR_LIST_OF(&component_type)), .derived = true},
};

static const CirType entity_type = {
    CIR_STRUCT("level_entity", CirLevelEntity, entity_fields),
    .doc = "Also takes `children`, a list of entities, and one key for each component.",
    .defaults = &(const CirLevelEntity){.rotation = {{0, 0, 0, 1}}, .scale = {{1, 1, 1}}},
};

typedef struct LevelReader {
    CirReader *reader;
    CirLevelEntity *entities;
    uint32_t entity_count;
    CirMap id_lines; // From the hash of a parent and an id to the line that first used it.
} LevelReader;

// The parser limits nesting, and so the depth of the recursions here.
static uint32_t count_entities(const CirNode *list)
{
    uint32_t count = 0;
    if (list != NULL && list->kind == CIR_NODE_ARRAY) {
        for (const CirNode *node = list->first_child; node != NULL; node = node->next) {
            count += 1 + count_entities(cir_node_find(node, "children"));
        }
    }
    return count;
}

static bool fail_unknown_key(CirReader *reader, const CirNode *key)
{
    CirSuggestion suggestion = {.typed = key->text};
    for (uint32_t i = 0; i < entity_type.field_count; i++) {
        if (!entity_fields[i].derived) {
            cir_suggestion_offer(&suggestion, entity_fields[i].name);
        }
    }
    cir_suggestion_offer(&suggestion, "children");

    const CirType *type = NULL;
    for (uint32_t i = 0; (type = component_at(reader->registry, i)) != NULL; i++) {
        cir_suggestion_offer(&suggestion, type->name);
    }
    return cir_reader_fail(reader, CIR_ERROR_UNKNOWN, key, "an entity has no key \"%s\"%s",
                           key->text, cir_suggestion_hint(&suggestion));
}

static bool read_component(CirReader *reader, const CirNode *node, CirVariant *component)
{
    const CirName tag = cir_name_hash(node->key->text);
    const CirType *type = cir_type_find_case(&component_type, reader->registry, tag);
    if (type == NULL) {
        return fail_unknown_key(reader, node->key);
    }

    void *value = cir_arena_push(reader->arena, type->size);
    if (value == NULL) {
        return cir_report_memory(reader->diagnostics);
    }

    *component = (CirVariant){.tag = cir_name(type->name), .value = {.pointer = value, .count = 1}};
    return cir_schema_read(reader, type, node, value);
}

static bool check_id(LevelReader *level, const CirLevelEntity *entity, const CirNode *node)
{
    if (entity->id == 0) {
        return true;
    }

    const uint64_t key = cir_hash_more(entity->id, &entity->parent, sizeof entity->parent);
    const CirMapValue *line = cir_map_find(&level->id_lines, key);
    if (line != NULL) {
        return cir_reader_fail(level->reader, CIR_ERROR_VALUE, node,
                               "the id \"%s\" is already used on line %u; give each entity of a "
                               "list its own",
                               cir_name_text(entity->id), (uint32_t)line->number);
    }
    return cir_map_put(&level->id_lines, key, (CirMapValue){.number = node->place.line}) ||
           cir_report_memory(level->reader->diagnostics);
}

static bool read_entities(LevelReader *level, const CirNode *list, uint32_t parent);

static bool read_entity(LevelReader *level, const CirNode *node, uint32_t parent)
{
    CirReader *reader = level->reader;
    if (node->kind != CIR_NODE_OBJECT) {
        return cir_reader_fail(reader, CIR_ERROR_TYPE, node,
                               "expected an entity in braces, but found %s",
                               cir_node_describe(node));
    }

    CirVariant *components = CIR_ARENA_NEW(reader->arena, CirVariant, node->child_count);
    if (components == NULL) {
        return cir_report_memory(reader->diagnostics);
    }

    const uint32_t index = level->entity_count++;
    CirLevelEntity *entity = &level->entities[index];
    cir_type_initialize(&entity_type, entity);
    entity->parent = parent;

    bool valid = true;
    uint32_t component_count = 0;
    const CirNode *children = cir_node_find(node, "children");
    for (const CirNode *value = node->first_child; value != NULL; value = value->next) {
        const CirField *field = cir_type_find_field(&entity_type, value->key->text);
        if (value == children) {
            valid &= read_entities(level, value, index + 1);
        } else if (field != NULL && !field->derived) {
            valid &= cir_schema_read_field(reader, field, value, entity);
        } else {
            valid &= read_component(reader, value, &components[component_count++]);
        }
    }

    CIR_SET_ITEMS(entity->components, components, component_count);
    entity->descendant_count = level->entity_count - index - 1;
    return check_id(level, entity, cir_node_find(node, "id")) && valid;
}

static bool read_entities(LevelReader *level, const CirNode *list, uint32_t parent)
{
    if (list->kind != CIR_NODE_ARRAY) {
        return cir_reader_fail(level->reader, CIR_ERROR_TYPE, list,
                               "expected a list of entities in square brackets, but found %s",
                               cir_node_describe(list));
    }

    bool valid = true;
    for (const CirNode *node = list->first_child; node != NULL; node = node->next) {
        valid &= read_entity(level, node, parent);
    }
    return valid;
}

static bool read_tree(CirReader *reader, const CirNode *node, void *value)
{
    LevelReader level = {
        .reader = reader,
        .entities = CIR_ARENA_NEW(reader->arena, CirLevelEntity, count_entities(node)),
        .id_lines = {.heap = reader->arena->heap},
    };
    if (level.entities == NULL) {
        return cir_report_memory(reader->diagnostics);
    }

    const bool valid = read_entities(&level, node, 0);
    cir_map_free(&level.id_lines);
    *(CirSpan *)value = (CirSpan){.pointer = level.entities, .count = level.entity_count};
    return valid;
}

static const CirField level_fields[] = {
    {CIR_FIELD(CirLevelData, entities, CIR_LIST_OF(&entity_type, .read = read_tree)),
     .doc = "The entities that have no parent."},
};

static const CirType level_type = {CIR_STRUCT("level", CirLevelData, level_fields)};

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
    }
    return true;
}

const CirResourceType cir_level_resource = {
    .name = "level",
    .doc = "Entities with their poses and components.",
    .extensions = CIR_EXTENSIONS(".level"),
    .data = &level_type,
    .check = check_level,
};
