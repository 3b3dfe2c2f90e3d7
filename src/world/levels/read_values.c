#include "world/levels/read_values.h"

#include "base/name.h"
#include "base/schema_type.h"
#include "base/suggest.h"
#include "world/levels/links.h"
#include "world/orientation.h"

#include <string.h>

static bool note(CirReader *reader, CirDraft *draft, uint32_t owner, CirName name)
{
    return cir_draft_note_override(reader->arena, draft, owner, name) ||
           cir_report_memory(reader->diagnostics);
}

static bool read_quaternion(CirReader *reader, const CirNode *node, CirQuat *rotation)
{
    return cir_schema_read(reader, &cir_type_vec4, node, rotation) &&
           (cir_rotation_normalize(rotation) ||
            cir_reader_fail(reader, CIR_ERROR_VALUE, node,
                            "the rotation is all zeros; give three angles or a quaternion"));
}

// Adds the forms in which a running game has its values.
static bool read_value(CirReader *reader, const CirField *field, const CirNode *node, void *parent)
{
    void *value = (char *)parent + field->offset;
    const CirKind kind = field->type->kind;
    if (kind == CIR_KIND_ROTATION && node->kind == CIR_NODE_ARRAY && node->child_count == 4) {
        return read_quaternion(reader, node, value);
    }

    const bool is_from_game = reader->path == NULL;
    if (kind == CIR_KIND_ENTITY && is_from_game) {
        return (node->kind == CIR_NODE_NUMBER && cir_handle_from_number(node->number, value)) ||
               cir_reader_fail(reader, CIR_ERROR_TYPE, node, "\"%s\" must be an entity, not %s",
                               field->name, cir_node_describe(node));
    }
    return cir_schema_read_field(reader, field, node, parent);
}

static bool add_tag(CirReader *reader, CirDraft *draft, CirName tag)
{
    CirName *added = cir_draft_extend(reader->arena, &draft->entity.tags.span, sizeof tag);
    if (added == NULL) {
        return cir_report_memory(reader->diagnostics);
    }

    *added = tag;
    return note(reader, draft, CIR_OWNER_TAGS, tag);
}

static bool read_tags(CirReader *reader, CirDraft *draft, const CirType *type, const CirNode *node)
{
    CIR_LIST(CirName) tags = {0};
    const bool is_empty = cir_node_is(node, CIR_NODE_ARRAY) && node->child_count == 0;
    bool valid = is_empty || cir_schema_read(reader, type, node, &tags);

    for (uint32_t i = 0; valid && i < tags.count; i++) {
        const CirName tag = CIR_ITEMS(tags)[i];
        valid = tag != 0 ? add_tag(reader, draft, tag)
                         : cir_reader_fail(reader, CIR_ERROR_VALUE, node, "a tag cannot be empty");
    }
    return valid;
}

bool cir_draft_read_field(CirReader *reader, CirDraft *draft, const CirField *field,
                          const CirNode *node)
{
    if (field->offset == offsetof(CirLevelEntity, tags)) {
        return read_tags(reader, draft, field->type, node);
    }
    if (field->offset == offsetof(CirLevelEntity, is_static)) {
        draft->static_node = node;
    }

    return read_value(reader, field, node, &draft->entity) &&
           note(reader, draft, CIR_OWNER_ENTITY, cir_name_hash(field->name));
}

static bool read_property_value(CirReader *reader, const CirNode *node, CirProperty *property)
{
    static const CirType *const vector_types[] = {&cir_type_vec2, &cir_type_vec3, &cir_type_vec4};

    if (node->kind == CIR_NODE_BOOL || node->kind == CIR_NODE_NUMBER) {
        const bool is_bool = node->kind == CIR_NODE_BOOL;
        property->kind = is_bool ? CIR_PROPERTY_BOOL : CIR_PROPERTY_NUMBER;
        property->number = is_bool ? node->boolean : node->number;
        return true;
    }
    if (node->kind == CIR_NODE_STRING) {
        property->kind = CIR_PROPERTY_TEXT;
        return cir_schema_read(reader, &cir_type_name, node, &property->text);
    }
    if (node->kind == CIR_NODE_ARRAY && node->child_count >= 2 && node->child_count <= 4) {
        const uint32_t index = node->child_count - 2;
        property->kind = CIR_PROPERTY_VEC2 + index;
        return cir_schema_read(reader, vector_types[index], node, &property->vector);
    }

    return cir_reader_fail(reader, CIR_ERROR_TYPE, node,
                           "the property \"%s\" must be true, false, a number, text or a list of "
                           "2 to 4 numbers, not %s",
                           node->key->text, cir_node_describe(node));
}

// A spawn's overrides are in no file.
static bool note_site(CirReader *reader, const CirNode *key, CirName name,
                      CirLevelComponent *component)
{
    if (reader->path == NULL) {
        return true;
    }

    CirPropertySite *site = cir_draft_extend(reader->arena, &component->sites.span, sizeof *site);
    if (site == NULL) {
        return cir_report_memory(reader->diagnostics);
    }

    *site = (CirPropertySite){name, cir_name(reader->path), key->place};
    return true;
}

static bool read_property(CirReader *reader, const CirNode *node, CirLevelComponent *component)
{
    CirProperty property = {0};
    if (!cir_schema_read(reader, &cir_type_name, node->key, &property.name) ||
        !read_property_value(reader, node, &property)) {
        return false;
    }
    if (property.name == 0) {
        return cir_reader_fail(reader, CIR_ERROR_VALUE, node, "a property needs a name");
    }

    const uint32_t count = component->properties.count;
    CirProperty *end =
        cir_draft_extend(reader->arena, &component->properties.span, sizeof property);
    if (end == NULL) {
        return cir_report_memory(reader->diagnostics);
    }

    CirProperty *properties = end - count;
    uint32_t index = 0;
    while (index < count && properties[index].name != property.name) {
        index++;
    }
    properties[index] = property;
    component->properties.count = CIR_MAX(count, index + 1);
    return note_site(reader, node->key, property.name, component);
}

// One component that is being read.
typedef struct Merge {
    CirReader *reader;
    CirDraft *draft;
    const CirComponentType *type;
    CirLevelComponent *component;
    void *value;
} Merge;

static bool fail_unknown_key(CirReader *reader, const CirType *type, const CirNode *key)
{
    CirSuggestion suggestion = {.typed = key->text};
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (!type->fields[i].derived) {
            cir_suggestion_offer(&suggestion, type->fields[i].name);
        }
    }
    return cir_reader_fail(reader, CIR_ERROR_UNKNOWN, key, "unknown key \"%s\" in %s%s", key->text,
                           type->name, cir_suggestion_hint(&suggestion));
}

// A file gives a name. A game may give a name, or a handle.
static bool merge_entity(const Merge *merge, const CirField *field, const CirNode *node)
{
    CirReader *reader = merge->reader;
    if (node->kind == CIR_NODE_STRING) {
        return cir_links_read(reader, merge->component, field, node);
    }
    if (reader->path != NULL) {
        return cir_reader_fail(reader, CIR_ERROR_TYPE, node,
                               "\"%s\" must be an entity's name in quotes, not %s", field->name,
                               cir_node_describe(node));
    }
    return read_value(reader, field, node, merge->value) &&
           cir_links_read(reader, merge->component, field, NULL);
}

static bool merge_member(const Merge *merge, const char *key, const CirNode *node)
{
    const CirField *field = cir_type_find_field(merge->type->type, key);

    bool valid = false;
    if (field != NULL && !field->derived) {
        valid = field->type == &cir_type_entity
                    ? merge_entity(merge, field, node)
                    : read_value(merge->reader, field, node, merge->value);

        // These may turn out to be wrong only beside other files.
        if (valid && (field->type == &cir_type_name || field->type->kind == CIR_KIND_RESOURCE)) {
            valid = note_site(merge->reader, node, cir_name(key), merge->component);
        }
    } else if (field == NULL && merge->type->has_properties) {
        valid = read_property(merge->reader, node, merge->component);
    } else {
        return fail_unknown_key(merge->reader, merge->type->type, node->key);
    }

    const uint32_t owner = cir_level_owner(merge->component->data.tag);
    return valid && note(merge->reader, merge->draft, owner, cir_name_hash(key));
}

static bool merge_object(const Merge *merge, const CirNode *object, bool is_new)
{
    bool valid = true;
    for (const CirNode *member = object->first_child; member != NULL; member = member->next) {
        valid &= merge_member(merge, member->key->text, member);
    }

    const CirType *type = merge->type->type;
    for (uint32_t i = 0; valid && is_new && i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        if (field->required && cir_node_find(object, field->name) == NULL) {
            valid = cir_reader_fail(merge->reader, CIR_ERROR_VALUE, object,
                                    "%s needs the key \"%s\"", type->name, field->name);
        }
    }
    return valid;
}

static bool merge_node(const Merge *merge, const CirNode *node, bool is_new)
{
    const CirType *type = merge->type->type;

    bool valid = false;
    if (cir_node_is(node, CIR_NODE_OBJECT)) {
        valid = merge_object(merge, node, is_new);
    } else if (node->kind == CIR_NODE_BOOL) {
        return cir_reader_fail(merge->reader, CIR_ERROR_TYPE, node,
                               "a component cannot be true; for its defaults, write %s = {}",
                               type->name);
    } else if (type->shorthand != NULL) {
        valid = merge_member(merge, type->shorthand, node);
    } else {
        return cir_reader_fail(merge->reader, CIR_ERROR_TYPE, node,
                               "\"%s\" must be an object in { }, not %s", type->name,
                               cir_node_describe(node));
    }

    CirError error;
    if (valid && type->check != NULL && !type->check(merge->value, &error)) {
        return cir_reader_fail(merge->reader, error.code, node, "%s", error.message);
    }
    return valid;
}

static void remove_component(CirLevelEntity *entity, CirLevelComponent *component)
{
    if (component != NULL) {
        *component = CIR_ITEMS(entity->components)[--entity->components.count];
    }
}

// What a compiler builds for a component may have faults of its own, which need its place.
static bool is_built_for(const CirType *type)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].derived && type->fields[i].type->kind == CIR_KIND_RESOURCE) {
            return true;
        }
    }
    return false;
}

bool cir_draft_read_component(CirReader *reader, CirDraft *draft, const CirComponentType *type,
                              const CirNode *node)
{
    const CirName tag = cir_name(type->type->name);
    if (!note(reader, draft, cir_level_owner(tag), 0)) {
        return false;
    }

    // Unlike its other lists, a draft's list of components is its own.
    CirLevelEntity *entity = &draft->entity;
    CirLevelComponent *component = (CirLevelComponent *)cir_level_entity_component(entity, tag);
    if (node->kind == CIR_NODE_NULL || (node->kind == CIR_NODE_BOOL && !node->boolean)) {
        remove_component(entity, component);
        return true;
    }

    const bool is_new = component == NULL;
    void *value = cir_arena_push(reader->arena, type->type->size);
    if (value != NULL && is_new) {
        cir_type_initialize(type->type, value);
        component = cir_draft_extend(reader->arena, &entity->components.span, sizeof *component);
    } else if (value != NULL) {
        memcpy(value, component->data.value.pointer, type->type->size);
    }
    if (value == NULL || component == NULL) {
        return cir_report_memory(reader->diagnostics);
    }

    component->data = (CirVariant){tag, {.pointer = value, .count = 1}};
    return merge_node(&(Merge){reader, draft, type, component, value}, node, is_new) &&
           (!is_built_for(type->type) || note_site(reader, node, 0, component));
}
