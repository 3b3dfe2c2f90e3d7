// What a call may not make of a collider. The compiler holds levels to the same, and a tick reports
// whatever comes about in another way.
#include "base/name.h"
#include "cirrate/api_table.h"
#include "physics/system.h"
#include "world/state.h"

static bool refuse(CirContext *context, uint32_t index, const char *fault)
{
    cir_call_fail(context, CIR_ERROR_VALUE, "the collider of \"%s\" %s",
                  cir_entities_name(&context->world->entities, index), fault);
    return false;
}

static bool refuse_triangles(CirContext *context, uint32_t index)
{
    return refuse(context, index,
                  "is of triangles, which a dynamic body cannot be; use \"convex\", or make the "
                  "body \"kinematic\" before it has the collider");
}

static const CirCollider *collider_of(const CirWorld *world, uint32_t index)
{
    return cir_store_find(cir_world_store(world, &cir_collider_component), index);
}

// The nearest body on or above an entity, but below `top`. NULL if there is none.
static const CirBody *body_above(const CirWorld *world, uint32_t index, uint32_t top)
{
    const CirStore *bodies = cir_world_store(world, &cir_body_component);
    const CirBody *body = NULL;
    for (; body == NULL && index != top; index = world->transforms.links[index].parent) {
        body = cir_store_find(bodies, index);
    }
    return body;
}

// What is no name at all is left to the schema's check.
static bool knows_groups(CirContext *context, CirName groups)
{
    uint32_t bits = 0;
    const char *text = groups == 0 ? NULL : cir_name_find(groups);
    return text == NULL || cir_physics_read_groups(context, text, 0, &bits);
}

static bool allow_flattening(CirContext *context, uint32_t top)
{
    const CirLinks *links = context->world->transforms.links;
    for (uint32_t index = top; index != 0; index = cir_links_next_in_subtree(links, top, index)) {
        if (collider_of(context->world, index) != NULL) {
            return refuse(context, index, "would be scaled to nothing; give it some thickness");
        }
    }
    return true;
}

static bool allow_collider(CirContext *context, uint32_t index, const CirCollider *collider)
{
    const CirVec3 scale = cir_transforms_scale(&context->world->transforms, index);
    if (scale.x == 0 || scale.y == 0 || scale.z == 0) {
        return refuse(context, index, "would be scaled to nothing; give it some thickness");
    }

    const CirBody *body = body_above(context->world, index, 0);
    if (collider->shape > CIR_SHAPE_CONVEX && body != NULL && body->type == CIR_BODY_DYNAMIC) {
        return refuse_triangles(context, index);
    }
    return knows_groups(context, collider->groups) &&
           knows_groups(context, collider->collides_with);
}

static bool allow_body(CirContext *context, uint32_t top, const CirBody *body)
{
    const CirWorld *world = context->world;
    const CirLinks *links = world->transforms.links;
    uint32_t index = body->type == CIR_BODY_DYNAMIC ? top : 0;
    for (; index != 0; index = cir_links_next_in_subtree(links, top, index)) {
        const CirCollider *collider = collider_of(world, index);
        if (collider != NULL && collider->shape > CIR_SHAPE_CONVEX &&
            body_above(world, index, top) == NULL) {
            return refuse_triangles(context, index);
        }
    }
    return true;
}

static bool allow_component(CirContext *context, uint32_t index, const CirComponentType *type,
                            const void *value)
{
    if (type == &cir_collider_component) {
        return allow_collider(context, index, value);
    }
    return type != &cir_body_component || allow_body(context, index, value);
}

static bool allow_spawned(CirContext *context, uint32_t top)
{
    const CirLinks *links = context->world->transforms.links;
    for (uint32_t index = top; index != 0; index = cir_links_next_in_subtree(links, top, index)) {
        const CirCollider *collider = collider_of(context->world, index);
        if (collider != NULL && !allow_collider(context, index, collider)) {
            return false;
        }
    }
    return true;
}

const CirRules cir_physics_rules = {allow_component, allow_flattening, allow_spawned};
