// The component that binds an entity to a joint of its parent's model.
#include "draw/sockets.h"

#include "base/math.h"
#include "cirrate/draw.h"
#include "cirrate/transform.h"
#include "world/state.h"

#include <cglm/struct.h>

static const CirField attachment_fields[] = {
    {CIR_FIELD(CirAttachment, joint, &cir_type_name), .doc = "A node of the parent's model."},
    {CIR_FIELD(CirAttachment, position, &cir_type_vec3),
     .doc = "From the joint, along its axes. The joint's scale plays no part."},
    {CIR_FIELD(CirAttachment, rotation, &cir_type_rotation), .doc = "Relative to the joint."},
    {CIR_FIELD(CirAttachment, owner, &cir_type_entity), .derived = true,
     .doc = "The parent that it was bound to. Under another, the component is removed."},
};

static const CirType attachment_type = {
    CIR_STRUCT("attachment", CirAttachment, attachment_fields),
    .doc = "Keeps an entity at a joint of its parent's model, in place of its own pose.",
    .defaults = &(const CirAttachment){.rotation = {{0, 0, 0, 1}}},
    .shorthand = "joint",
};

const CirComponentType cir_attachment_component = {.type = &attachment_type};

static void fail_joint(CirContext *context, CirEntity entity, CirEntity parent, CirName joint)
{
    CirError error;
    if (cir_entity_is_null(parent)) {
        cir_error_set(&error, CIR_ERROR_VALUE, CIR_NOWHERE,
                      "an attachment needs a parent; make this a child of the animated entity");
    } else if (cir_component_get(context, &cir_mesh_component, parent) == NULL) {
        cir_error_set(&error, CIR_ERROR_VALUE, CIR_NOWHERE,
                      "the parent has no mesh to find \"%s\" in; make this a child of the entity "
                      "that has the model",
                      cir_name_text(joint));
    } else {
        CirSuggestion suggestion = {.typed = cir_name_text(joint)};
        cir_sockets_find_node(context, parent, joint, &(CirVec3){0}, &(CirQuat){0}, &suggestion);
        cir_error_set(&error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                      "the parent's model has no joint \"%s\"%s", suggestion.typed,
                      cir_suggestion_hint(&suggestion));
    }
    cir_levels_fail_field(context, entity, "attachment", "joint", &error);
}

static void follow(CirContext *context, CirEntity entity, CirEntity parent,
                   CirAttachment *attachment)
{
    CirVec3 position;
    CirQuat rotation;
    if (cir_entity_is_null(parent) ||
        !cir_sockets_find_node(context, parent, attachment->joint, &position, &rotation, NULL)) {
        fail_joint(context, entity, parent, attachment->joint);
        return;
    }

    position = glms_vec3_add(position, glms_quat_rotatev(rotation, attachment->position));
    rotation = glms_quat_mul(rotation, attachment->rotation);

    // A write would wake a body, and all else that follows moves.
    const CirPose *pose = &context->world->transforms.poses[entity.index];
    if (!glms_vec3_eqv(pose->position, position) ||
        glms_quat_norm(glms_quat_sub(pose->rotation, rotation)) > 1e-6f) {
        cir_entity_set_local_position(context, entity, position);
        cir_entity_set_local_rotation(context, entity, rotation);
    }

    if (cir_entity_is_null(attachment->owner)) {
        attachment->owner = parent;
        cir_entity_jump(context, entity);
    }
}

void cir_attachments_follow(CirContext *context)
{
    const CirComponentArray all = cir_component_array(context, &cir_attachment_component);
    CirAttachment *attachments = all.items;

    // Backwards, since a removal moves the last one into its place.
    for (uint32_t i = all.count; i-- > 0;) {
        const CirEntity entity = all.entities[i];
        const CirEntity parent = cir_entity_parent(context, entity);
        const CirEntity owner = attachments[i].owner;
        if (!cir_entity_is_null(owner) && !cir_entity_equals(owner, parent)) {
            cir_component_remove(context, &cir_attachment_component, entity);
        } else if (attachments[i].joint != 0) {
            follow(context, entity, parent, &attachments[i]);
        }
    }
}
