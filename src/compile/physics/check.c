#include "compile/physics/check.h"

#include "base/name.h"
#include "cirrate/character.h"
#include "cirrate/draw.h"
#include "physics/cooked/data.h"
#include "play/volume.h"

const void *cir_level_component_value(const CirLevelEntity *entity, const CirComponentType *type)
{
    const CirLevelComponent *found =
        cir_level_entity_component(entity, cir_name_hash(type->type->name));
    return found == NULL ? NULL : cir_span_items(&found->data.value);
}

CirName cir_level_collider_source(const CirLevelEntity *entity)
{
    const CirCollider *collider = cir_level_component_value(entity, &cir_collider_component);
    const CirMesh *mesh = cir_level_component_value(entity, &cir_mesh_component);
    return collider == NULL ? 0 : cir_cooked_source(collider, mesh == NULL ? 0 : mesh->model);
}

static bool has_convex_volume(const CirLevelEntity *entity, const CirComponentType *type)
{
    const void *value = cir_level_component_value(entity, type);
    return value != NULL && cir_volume_form(type, value).shape == CIR_VOLUME_CONVEX;
}

CirName cir_level_volume_source(const CirLevelEntity *entity, const CirComponentType *type)
{
    if (!has_convex_volume(entity, type)) {
        return 0;
    }

    const CirName model = cir_volume_form(type, cir_level_component_value(entity, type)).model;
    const CirMesh *mesh = cir_level_component_value(entity, &cir_mesh_component);
    return model == 0 && mesh != NULL ? mesh->model : model;
}

// Entities are counted from 1 here, as `parent` counts them.
static const CirLevelEntity *entity_at(const CirFlatDrafts *flat, uint32_t number)
{
    return &CIR_ITEMS(flat->level.entities)[number - 1];
}

static bool is_dynamic(const CirFlatDrafts *flat, uint32_t number)
{
    for (; number != 0; number = entity_at(flat, number)->parent) {
        const CirBody *body =
            cir_level_component_value(entity_at(flat, number), &cir_body_component);
        if (body != NULL) {
            return body->type == CIR_BODY_DYNAMIC;
        }
    }
    return false;
}

const CirNode *cir_level_node_to_blame(const CirFlatDrafts *flat, uint32_t number, const char *key)
{
    const CirNode *own = cir_node_find(flat->drafts[number - 1]->node, key);
    while (flat->drafts[number - 1]->node == NULL && entity_at(flat, number)->parent != 0) {
        number = entity_at(flat, number)->parent;
    }
    return own != NULL ? own : flat->drafts[number - 1]->node;
}

// One who names a file and forgets the shape would get a unit box.
static const char *find_forgotten_shape(const CirCollider *collider, const CirNode *entity)
{
    const CirNode *written = cir_node_find(entity, "collider");
    if (cir_node_find(written, "shape") != NULL) {
        return NULL;
    }
    if (collider->image != 0 && cir_node_find(written, "image") != NULL) {
        return "only a height field has an \"image\"; add shape = \"height_field\"";
    }
    if (collider->model != 0 && cir_node_find(written, "model") != NULL) {
        return "a collider with a \"model\" needs shape = \"mesh\", or \"convex\" if it moves";
    }
    return NULL;
}

static const char *find_fault(const CirFlatDrafts *flat, uint32_t number, bool is_unit)
{
    const CirLevelEntity *entity = entity_at(flat, number);
    const CirCollider *collider = cir_level_component_value(entity, &cir_collider_component);
    const CirBody *body = cir_level_component_value(entity, &cir_body_component);
    if (body != NULL && body->type == CIR_BODY_DYNAMIC && entity->is_static) {
        return "the entity is static, but its body is dynamic; take out one of the two";
    }
    if (body != NULL && body->type == CIR_BODY_DYNAMIC &&
        cir_level_component_value(entity, &cir_character_component) != NULL) {
        return "a \"character\" and a dynamic \"body\" would both move the entity; take one away";
    }
    if (collider != NULL && entity->scale.x * entity->scale.y * entity->scale.z == 0) {
        return "a scale of 0 leaves this collider with no size; give it some thickness";
    }
    if (collider == NULL) {
        return NULL;
    }
    if (!cir_shape_is_cooked(collider->shape)) {
        return find_forgotten_shape(collider, flat->drafts[number - 1]->node);
    }

    const bool is_field = collider->shape == CIR_SHAPE_HEIGHT_FIELD;
    if (collider->shape != CIR_SHAPE_CONVEX && is_dynamic(flat, number)) {
        return is_field ? "a dynamic body cannot have a \"height_field\" collider; make the body "
                          "\"kinematic\", or take it out"
                        : "a dynamic body cannot have a \"mesh\" collider; use \"convex\", or make "
                          "the body \"kinematic\"";
    }
    if (!is_unit && cir_level_collider_source(entity) == 0) {
        return is_field
                   ? "a \"height_field\" collider needs an \"image\" of its own; to follow the "
                     "entity's mesh instead, use \"mesh\""
                   : "this collider is made from a model; give it a \"model\", or give its "
                     "entity a mesh";
    }
    return NULL;
}

static bool check_volumes(CirReader *reader, const CirFlatDrafts *flat, uint32_t number)
{
    const CirLevelEntity *entity = entity_at(flat, number);
    for (const CirComponentType *const *type = cir_volume_components; *type != NULL; type++) {
        if (has_convex_volume(entity, *type) && cir_level_volume_source(entity, *type) == 0) {
            const char *name = (*type)->type->name;
            return cir_reader_fail(reader, CIR_ERROR_VALUE,
                                   cir_level_node_to_blame(flat, number, name),
                                   "a convex %s is made from a model; give it a \"model\", or give "
                                   "its entity a mesh",
                                   name);
        }
    }
    return true;
}

bool cir_check_colliders(CirReader *reader, const CirFlatDrafts *flat, bool is_unit)
{
    bool valid = true;
    for (uint32_t number = 1; number <= flat->level.entities.count; number++) {
        const char *fault = find_fault(flat, number, is_unit);
        if (fault != NULL) {
            valid = cir_reader_fail(reader, CIR_ERROR_VALUE,
                                    cir_level_node_to_blame(flat, number, "collider"), "%s", fault);
        }
        valid &= is_unit || check_volumes(reader, flat, number);
    }
    return valid;
}
