#include "base/math.h"
#include "base/name.h"
#include "cirrate/api_table.h"
#include "world/api/tables.h"
#include "world/orientation.h"
#include "world/state.h"

#include <math.h>

const CirType cir_type_entities = {
    .kind = CIR_KIND_LIST,
    .name = "entities",
    .size = sizeof(CirSpan),
    .element = &cir_type_entity,
};

static CirEntity entity_create(CirContext *context, const char *name, CirEntity parent)
{
    if (!cir_entity_is_null(parent) && !cir_world_check_entity(context, parent)) {
        return CIR_NO_ENTITY;
    }

    CirError error;
    const uint32_t parent_index = cir_entity_is_null(parent) ? 0 : parent.index;
    const uint32_t index = cir_world_add_entity(context->world, name, parent_index, &error);
    if (index == 0) {
        cir_call_fail(context, error.code, "%s", error.message);
    }
    return cir_entities_handle(&context->world->entities, index);
}

static void entity_destroy(CirContext *context, CirEntity entity)
{
    if (cir_world_check_entity(context, entity)) {
        cir_events_destroy_entity(context->world, entity);
    }
}

static bool entity_exists(CirContext *context, CirEntity entity)
{
    return cir_entities_contain(&context->world->entities, entity);
}

static CirEntity entity_find(CirContext *context, const char *name)
{
    const CirEntities *entities = &context->world->entities;
    uint32_t index = cir_entities_find(entities, cir_name_hash(name));
    while (index != 0 && !cir_partitions_is_in_current(&context->world->partitions, index)) {
        index = entities->slots.items[index].next_namesake;
    }
    return cir_entities_handle(entities, index);
}

static CirEntity entity_find_child(CirContext *context, CirEntity entity, const char *name)
{
    const CirName wanted = cir_name_hash(name);
    if (!cir_world_check_entity(context, entity) || wanted == 0) {
        return CIR_NO_ENTITY;
    }

    const CirEntities *entities = &context->world->entities;
    const CirLinks *links = context->world->transforms.links;
    uint32_t index = entity.index;
    do {
        index = cir_links_next_in_subtree(links, entity.index, index);
    } while (index != 0 && entities->slots.items[index].name != wanted);
    return cir_entities_handle(entities, index);
}

static const char *entity_name(CirContext *context, CirEntity entity)
{
    if (!cir_world_check_entity(context, entity)) {
        return "";
    }

    return cir_entities_name(&context->world->entities, entity.index);
}

static CirEntity entity_parent(CirContext *context, CirEntity entity)
{
    if (!cir_world_check_entity(context, entity)) {
        return CIR_NO_ENTITY;
    }

    const CirWorld *world = context->world;
    return cir_entities_handle(&world->entities, world->transforms.links[entity.index].parent);
}

static bool is_finite(CirVec3 vector)
{
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

// The pose under `parent` that leaves an entity where it is, but for any shear.
static bool pose_under(CirTransforms *transforms, uint32_t index, uint32_t parent, CirPose *pose)
{
    CirAffine local = cir_transforms_matrix(transforms, index);
    if (parent != 0) {
        const CirAffine above = cir_transforms_matrix(transforms, parent);
        const CirAffine inverse = cir_affine_inverse(&above);
        local = cir_affine_multiply(&inverse, &local);
    }

    cir_affine_decompose(&local, &pose->position, &pose->rotation, &pose->scale);
    return is_finite(pose->position) && is_finite(pose->scale) &&
           cir_rotation_normalize(&pose->rotation);
}

static void entity_set_parent(CirContext *context, CirEntity entity, CirEntity parent,
                              bool keep_local)
{
    const bool has_parent = !cir_entity_is_null(parent);
    if (!cir_world_check_entity(context, entity) ||
        (has_parent && !cir_world_check_entity(context, parent))) {
        return;
    }

    CirTransforms *transforms = &context->world->transforms;
    const uint32_t parent_index = has_parent ? parent.index : 0;
    if (transforms->links[entity.index].parent == parent_index) {
        return;
    }
    if (!cir_world_check_movable(context, entity)) {
        return;
    }
    if (cir_transforms_is_within(transforms, parent_index, entity.index)) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"%s\" cannot be a child of \"%s\", which is itself or lies below it",
                      entity_name(context, entity), entity_name(context, parent));
        return;
    }

    CirPose pose = transforms->poses[entity.index];
    if (!keep_local && !pose_under(transforms, entity.index, parent_index, &pose)) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "no pose under that parent leaves \"%s\" where it is; check both scales",
                      entity_name(context, entity));
        return;
    }

    const CirTraits above = cir_partitions_traits(&context->world->partitions, parent_index);
    if (has_parent && !cir_world_move_entity(context->world, entity.index, above.partition)) {
        cir_call_fail_memory(context);
        return;
    }

    cir_transforms_link(transforms, entity.index, parent_index);
    *cir_transforms_edit(transforms, entity.index) = pose;
    cir_world_note_move(context->world, entity.index);
}

static CirSpan entity_children(CirContext *context, CirEntity entity)
{
    if (!cir_world_check_entity(context, entity)) {
        return (CirSpan){0};
    }

    CirWorld *world = context->world;
    const CirLinks *links = world->transforms.links;
    world->listed.count = 0;
    for (uint32_t i = links[entity.index].first_child; i != 0; i = links[i].next_sibling) {
        if (!cir_world_list_entity(context, i)) {
            return (CirSpan){0};
        }
    }
    return (CirSpan){.pointer = world->listed.items, .count = world->listed.count};
}

static uint32_t entity_count(CirContext *context)
{
    const CirWorld *world = context->world;
    const CirPartitions *partitions = &world->partitions;

    // Only the entities of the main world can be without traits.
    uint32_t elsewhere_count = 0;
    uint32_t current_count = 0;
    for (uint32_t i = 0; i < partitions->traits.count; i++) {
        elsewhere_count += partitions->traits.items[i].partition != 0;
        current_count += partitions->traits.items[i].partition == partitions->current;
    }
    return partitions->current == 0 ? world->entities.live_count - elsewhere_count : current_count;
}

CIR_API_DEFINE(cir_entity_api, CIR_ENTITY_API);
