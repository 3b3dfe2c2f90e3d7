#include "cirrate/transform.h"

#include "base/math.h"
#include "cirrate/api_table.h"
#include "world/api/tables.h"
#include "world/orientation.h"
#include "world/state.h"

#include <cglm/struct.h>

// Slot 0 holds the identity, which is what a failed call gives.
static uint32_t index_or_zero(CirContext *context, CirEntity entity)
{
    return cir_world_check_entity(context, entity) ? entity.index : 0;
}

static const CirPose *pose_of(CirContext *context, CirEntity entity)
{
    return &context->world->transforms.poses[index_or_zero(context, entity)];
}

static uint32_t parent_of(CirContext *context, CirEntity entity)
{
    return context->world->transforms.links[index_or_zero(context, entity)].parent;
}

// NULL after failing the call.
static inline CirPose *edit_pose(CirContext *context, CirEntity entity)
{
    if (!cir_world_check_movable(context, entity)) {
        return NULL;
    }

    cir_world_note_move(context->world, entity.index);
    return cir_transforms_edit(&context->world->transforms, entity.index);
}

static inline bool check_rotation(CirContext *context, CirQuat *rotation)
{
    if (!cir_rotation_normalize(rotation)) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the rotation is all zeros; make one with rotation.from_angles");
        return false;
    }
    return true;
}

static inline bool check_scale(CirContext *context, CirEntity entity, CirVec3 scale)
{
    const CirRules *rules = context->world->rules;
    if ((scale.x != 0 && scale.y != 0 && scale.z != 0) || rules == NULL) {
        return true;
    }
    return cir_world_check_entity(context, entity) &&
           rules->allow_flattening(context, entity.index);
}

CirAffine cir_entity_matrix(CirContext *context, CirEntity entity)
{
    if (!cir_world_check_entity(context, entity)) {
        return CIR_AFFINE_IDENTITY;
    }
    return cir_transforms_matrix(&context->world->transforms, entity.index);
}

static CirVec3 entity_local_position(CirContext *context, CirEntity entity)
{
    return pose_of(context, entity)->position;
}

static CirQuat entity_local_rotation(CirContext *context, CirEntity entity)
{
    return pose_of(context, entity)->rotation;
}

static CirVec3 entity_local_scale(CirContext *context, CirEntity entity)
{
    return pose_of(context, entity)->scale;
}

static void entity_set_local_position(CirContext *context, CirEntity entity, CirVec3 position)
{
    CirPose *pose = edit_pose(context, entity);
    if (pose != NULL) {
        pose->position = position;
    }
}

static void entity_set_local_rotation(CirContext *context, CirEntity entity, CirQuat rotation)
{
    CirPose *pose = check_rotation(context, &rotation) ? edit_pose(context, entity) : NULL;
    if (pose != NULL) {
        pose->rotation = rotation;
    }
}

static void entity_set_local_scale(CirContext *context, CirEntity entity, CirVec3 scale)
{
    CirPose *pose = check_scale(context, entity, scale) ? edit_pose(context, entity) : NULL;
    if (pose != NULL) {
        pose->scale = scale;
    }
}

static void entity_set_local_pose(CirContext *context, CirEntity entity, CirVec3 position,
                                  CirQuat rotation, CirVec3 scale)
{
    const bool is_sound = check_rotation(context, &rotation) && check_scale(context, entity, scale);
    CirPose *pose = is_sound ? edit_pose(context, entity) : NULL;
    if (pose != NULL) {
        *pose = (CirPose){position, rotation, scale};
    }
}

static CirVec3 entity_position(CirContext *context, CirEntity entity)
{
    if (parent_of(context, entity) == 0) {
        return entity_local_position(context, entity);
    }

    const CirAffine matrix = cir_entity_matrix(context, entity);
    return cir_affine_column(&matrix, 3);
}

static CirQuat entity_rotation(CirContext *context, CirEntity entity)
{
    return cir_transforms_rotation(&context->world->transforms, index_or_zero(context, entity));
}

static CirVec3 entity_scale(CirContext *context, CirEntity entity)
{
    return cir_transforms_scale(&context->world->transforms, index_or_zero(context, entity));
}

static void entity_set_position(CirContext *context, CirEntity entity, CirVec3 position)
{
    const uint32_t parent = parent_of(context, entity);
    if (parent != 0) {
        const CirAffine above = cir_transforms_matrix(&context->world->transforms, parent);
        const CirAffine inverse = cir_affine_inverse(&above);
        position = cir_affine_point(&inverse, position);
        if (!cir_call_check_finite(context, "position", &position, sizeof position)) {
            return;
        }
    }
    entity_set_local_position(context, entity, position);
}

static void entity_set_rotation(CirContext *context, CirEntity entity, CirQuat rotation)
{
    const uint32_t parent = parent_of(context, entity);
    if (parent != 0) {
        const CirQuat above = cir_transforms_rotation(&context->world->transforms, parent);
        rotation = glms_quat_mul(glms_quat_conjugate(above), rotation);
    }
    entity_set_local_rotation(context, entity, rotation);
}

static void entity_set_scale(CirContext *context, CirEntity entity, CirVec3 scale)
{
    const uint32_t parent = parent_of(context, entity);
    const CirVec3 above = cir_transforms_scale(&context->world->transforms, parent);

    // Under an axis that is scaled to nothing, every value gives the same result.
    for (int i = 0; i < 3; i++) {
        const float local = scale.raw[i] / above.raw[i];
        scale.raw[i] = isfinite(local) ? local : scale.raw[i];
    }
    entity_set_local_scale(context, entity, scale);
}

static void entity_look_at(CirContext *context, CirEntity entity, CirVec3 target, CirVec3 up)
{
    // An entity that stands on its target keeps facing as it does.
    const CirVec3 direction = glms_vec3_sub(target, entity_position(context, entity));
    CirQuat rotation;
    if (cir_rotation_look(direction, up, &rotation)) {
        entity_set_rotation(context, entity, rotation);
    }
}

static CirVec3 entity_forward(CirContext *context, CirEntity entity)
{
    return glms_quat_rotatev(entity_rotation(context, entity), (CirVec3){{0, 0, -1}});
}

static CirVec3 entity_right(CirContext *context, CirEntity entity)
{
    return glms_quat_rotatev(entity_rotation(context, entity), (CirVec3){{1, 0, 0}});
}

static CirVec3 entity_up(CirContext *context, CirEntity entity)
{
    return glms_quat_rotatev(entity_rotation(context, entity), (CirVec3){{0, 1, 0}});
}

static void entity_jump(CirContext *context, CirEntity entity)
{
    if (cir_world_check_entity(context, entity)) {
        cir_moves_jump(context->world, entity.index);
    }
}

static bool is_static_at(const CirWorld *world, uint32_t index)
{
    return cir_partitions_traits(&world->partitions, index).is_static;
}

static bool entity_is_static(CirContext *context, CirEntity entity)
{
    return is_static_at(context->world, index_or_zero(context, entity));
}

static bool has_static_child(const CirWorld *world, uint32_t index)
{
    const CirLinks *links = world->transforms.links;
    uint32_t child = links[index].first_child;
    while (child != 0 && !is_static_at(world, child)) {
        child = links[child].next_sibling;
    }
    return child != 0;
}

static void entity_set_static(CirContext *context, CirEntity entity, bool is_static)
{
    if (!cir_world_check_entity(context, entity)) {
        return;
    }

    CirWorld *world = context->world;
    const char *name = cir_entity_name(context, entity);
    const uint32_t parent = parent_of(context, entity);
    if (is_static && parent != 0 && !is_static_at(world, parent)) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"%s\" would move with its parent; make the parent static first", name);
    } else if (!is_static && has_static_child(world, entity.index)) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"%s\" has a static child, which would move with it; free that first", name);
    } else if (!cir_partitions_set_static(&world->partitions, entity.index, is_static)) {
        cir_call_fail_memory(context);
    }
}

CIR_API_DEFINE(cir_transform_api, CIR_TRANSFORM_API);
