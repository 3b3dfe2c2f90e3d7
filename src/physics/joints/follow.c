// Once a tick, brings the joints up to date with their ends and wakes what has been disturbed.
#include "base/name.h"
#include "physics/joints.h"
#include "physics/joints/ends.h"
#include "physics/joints/scratch.h"

void cir_joint_break(const CirPhysics *physics, CirEntity entity, CirJoint *joint,
                     CirEntityEvent event)
{
    joint->broken = true;
    joint->is_bound = false;

    event.name = cir_name("broken");
    event.entity = entity;
    event.other = joint->other;
    cir_event_raise(physics->context, &event);

    event.entity = cir_joint_end(physics, entity).entity;
    if (!cir_entity_equals(event.entity, entity)) {
        cir_event_raise(physics->context, &event);
    }
}

static void break_with_no_load(const CirPhysics *physics, CirEntity entity, CirJoint *joint)
{
    const CirVec3 point = cir_joint_world_point(physics->context, entity, joint->anchor);
    cir_joint_break(physics, entity, joint, (CirEntityEvent){.point = point});
}

// Brings a joint up to date with its ends, and says whether it holds them.
static bool follow_joint(CirPhysics *physics, CirEntity entity, CirJoint *joint,
                         CirJointEnd ends[2])
{
    CirContext *context = physics->context;
    if (!cir_joint_find_ends(physics, entity, joint, ends)) {
        if (!joint->broken || joint->is_bound) {
            break_with_no_load(physics, entity, joint);
        }
        return false;
    }

    // To give a broken joint something else to hold is to mend it.
    const bool has_held = !cir_entity_is_null(joint->bound_end);
    if (has_held && !cir_entity_equals(joint->bound_other_end, ends[1].entity)) {
        joint->broken = false;
    }

    if (cir_entity_equals(ends[0].entity, ends[1].entity) && !joint->broken) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "a joint has both of its ends on \"%s\"; give each part a body of its own",
                      cir_entity_name(context, ends[0].entity));
        joint->is_bound = false;
    } else if (joint->broken) {
        // If it was holding, then the game has just broken it.
        if (joint->is_bound) {
            break_with_no_load(physics, entity, joint);
        }
    } else if (cir_joint_is_bound(joint, ends)) {
        cir_joint_follow_level(physics, joint, ends);
    } else {
        cir_joint_bind(physics, joint, ends);
    }
    return joint->is_bound;
}

// Adds where a joint's entity is on its end, and where that end is unless the solver moves it.
static uint64_t hash_end(const CirWorld *world, uint64_t hash, CirEntity entity,
                         const CirJointEnd *end)
{
    const CirTransforms *transforms = &world->transforms;
    for (uint32_t i = entity.index; i != end->entity.index && i != 0;
         i = transforms->links[i].parent) {
        hash = cir_hash_more(hash, &transforms->poses[i], sizeof(CirPose));
    }
    return cir_rigid_is_dynamic(end->rigid) ? hash
                                            : cir_hash_more(hash, &end->frame, sizeof end->frame);
}

static void sign_bodies(CirPhysics *physics, CirEntity entity, const CirJoint *joint,
                        const CirJointEnd ends[2])
{
    const CirWorld *world = physics->context->world;
    uint64_t hash = cir_hash(joint, offsetof(CirJoint, level_stamp));
    hash = hash_end(world, hash, entity, &ends[0]);
    hash = hash_end(world, hash, joint->other, &ends[1]);

    for (int i = 0; i < 2; i++) {
        if (cir_rigid_is_dynamic(ends[i].rigid)) {
            cir_joined_body(physics, ends[i].rigid)->signature += (uint32_t)hash;
        }
    }
}

static bool clear_scratch(CirPhysics *physics)
{
    CirHeap *heap = physics->context->heap;
    if (physics->joints == NULL) {
        physics->joints = cir_heap_allocate(heap, sizeof *physics->joints);
    }
    if (physics->joints == NULL) {
        return false;
    }

    physics->joints->bodies.count = 0;
    return CIR_ARRAY_RESIZE(heap, physics->joints->bodies, physics->bodies->items.count);
}

// A body keeps a hash of its joints, and wakes when that changes. So one rule covers edits, moved
// anchors, and joints that are gone along with all record of what they held.
void cir_joints_follow(CirPhysics *physics)
{
    const CirStore *store = cir_joint_store(physics);
    const uint32_t count = store == NULL ? 0 : store->items.count;
    if (count > 0 && !clear_scratch(physics)) {
        cir_call_fail_memory(physics->context);
        return;
    }

    for (uint32_t i = 0; i < count; i++) {
        CirJoint *joint = cir_store_item(store, i);
        CirJointEnd ends[2];
        if (follow_joint(physics, store->entities.items[i], joint, ends)) {
            sign_bodies(physics, store->entities.items[i], joint, ends);
        }
    }

    CirBody *bodies = physics->bodies->items.items;
    for (uint32_t i = 0; i < physics->bodies->items.count; i++) {
        const uint32_t signature = count == 0 ? 0 : physics->joints->bodies.items[i].signature;
        if (bodies[i].joint_signature != signature) {
            bodies[i].joint_signature = signature;
            cir_body_rouse(&bodies[i]);
        }
    }
}

void cir_joints_free(CirPhysics *physics)
{
    CirHeap *heap = physics->context->heap;
    if (physics->joints != NULL) {
        CIR_ARRAY_FREE(heap, physics->joints->bodies);
        CIR_ARRAY_FREE(heap, physics->joints->solved);
        cir_heap_free(heap, physics->joints);
        physics->joints = NULL;
    }
}
