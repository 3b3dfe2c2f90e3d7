// The queues of changes are state, which a query may not alter. So this only reads them, and keeps
// its own place. Each change makes it look at the entity as it is now, so reading one twice is
// harmless.
#include "physics/sync.h"

#include "asset/assets.h"
#include "physics/frame.h"
#include "physics/records.h"
#include "world/state.h"

void cir_physics_note_fault(CirPhysics *physics, const CirError *error)
{
    if (physics->fault.code == CIR_OK) {
        physics->fault = *error;
    }
}

void cir_physics_note_no_memory(CirPhysics *physics)
{
    physics->must_sync_all = true;
    (void)cir_fail_memory(&physics->fault);
}

void cir_physics_follow_content(CirPhysics *physics)
{
    const CirAssets *assets = physics->context->assets;
    const uint64_t version = assets == NULL ? 0 : cir_assets_reload_count(assets);
    if (version != physics->content_version) {
        physics->content_version = version;
        physics->must_sync_all = true;
        cir_map_clear(&physics->group_bits);
    }
}

CirRigid *cir_physics_rigid_above(const CirPhysics *physics, uint32_t index)
{
    const CirLinks *links = physics->context->world->transforms.links;
    for (; index != 0; index = links[index].parent) {
        CirRigid *rigid = cir_physics_rigid(physics, index);
        if (rigid != NULL) {
            return rigid;
        }
    }
    return NULL;
}

CirSolid *cir_rigid_next_solid(const CirPhysics *physics, const CirRigid *rigid,
                               const CirSolid *previous)
{
    const CirLinks *links = physics->context->world->transforms.links;
    const uint32_t top = rigid->entity.index;
    uint32_t index =
        previous == NULL ? top : cir_links_next_in_subtree(links, top, previous->entity.index);

    for (; index != 0; index = cir_links_next_in_subtree(links, top, index)) {
        CirSolid *solid = cir_physics_solid(physics, index);
        if (solid != NULL && solid->rigid == rigid && solid->placed.shape != NULL) {
            return solid;
        }
    }
    return NULL;
}

static void place_rigid(CirWorld *world, CirRigid *rigid, const CirBody *body)
{
    CirTransforms *transforms = &world->transforms;
    const uint32_t index = rigid->entity.index;
    const CirPose *pose = &transforms->poses[index];
    CirVec3 scale = pose->scale;
    rigid->frame = (CirFrame){pose->position, pose->rotation};

    if (transforms->links[index].parent != 0) {
        const CirAffine matrix = cir_transforms_matrix(transforms, index);
        rigid->frame.position = cir_affine_column(&matrix, 3);
        rigid->frame.rotation = cir_transforms_rotation(transforms, index);
        scale = cir_transforms_scale(transforms, index);
    }

    rigid->is_weighed &=
        glms_vec3_eqv(scale, rigid->scale) && glms_vec3_eqv(body->mass_offset, rigid->mass_offset);
    rigid->scale = scale;
    rigid->mass_offset = body->mass_offset;
    rigid->space = cir_partitions_traits(&world->partitions, index).partition;
}

// True if the colliders on and below the entity may now belong to something else.
static bool sync_rigid(CirPhysics *physics, uint32_t index)
{
    CirWorld *world = physics->context->world;
    const CirBody *body = cir_store_find(physics->bodies, index);
    CirRigid *rigid = cir_physics_rigid(physics, index);
    if (body == NULL) {
        if (rigid != NULL) {
            cir_records_remove(&physics->rigids, index);
        }
        return rigid != NULL;
    }

    if (rigid == NULL) {
        rigid = cir_records_add(&physics->rigids, physics->context->heap, index, sizeof *rigid);
    }
    if (rigid == NULL) {
        cir_physics_note_no_memory(physics);
        return false;
    }

    const CirEntity entity = cir_entities_handle(&world->entities, index);
    const bool is_new = !cir_entity_equals(rigid->entity, entity) || rigid->type != body->type;
    rigid->entity = entity;
    rigid->type = body->type;
    rigid->is_weighed &= !is_new;
    place_rigid(world, rigid, body);
    return is_new;
}

static void sync_solids_below(CirPhysics *physics, uint32_t top)
{
    const CirWorld *world = physics->context->world;
    uint32_t index = cir_entities_is_alive(&world->entities, top) ? top : 0;
    for (; index != 0; index = cir_links_next_in_subtree(world->transforms.links, top, index)) {
        cir_solid_sync(physics, index);
    }
}

// The next sync starts at the last change again, since a queue folds a further move into that.
static uint32_t place_to_resume(const CirChangeQueue *queue)
{
    return queue->changes.count == 0 ? 0 : queue->changes.count - 1;
}

static void sync_changes(CirPhysics *physics)
{
    const CirChangeQueue *bodies = &physics->bodies->changes;
    for (uint32_t i = physics->seen_body_changes; i < bodies->changes.count; i++) {
        const uint32_t index = bodies->changes.items[i].entity.index;
        if (sync_rigid(physics, index)) {
            sync_solids_below(physics, index);
        }
    }

    const CirChangeQueue *colliders = &physics->colliders->changes;
    for (uint32_t i = physics->seen_collider_changes; i < colliders->changes.count; i++) {
        cir_solid_sync(physics, colliders->changes.items[i].entity.index);
    }
}

static void sync_all_rigids(CirPhysics *physics)
{
    const uint32_t end =
        CIR_MAX(physics->rigids.by_entity.count, physics->bodies->place_of_entity.count);
    for (uint32_t i = 1; i < end; i++) {
        sync_rigid(physics, i);
    }
}

static void sync_all_solids(CirPhysics *physics)
{
    const uint32_t end =
        CIR_MAX(physics->solids.by_entity.count, physics->colliders->place_of_entity.count);
    for (uint32_t i = 1; i < end; i++) {
        cir_solid_sync(physics, i);
    }
}

// Meshes report no changes, so after any, each collider that borrows a mesh's model is looked at.
static void sync_borrowed_models(CirPhysics *physics)
{
    const CirCollider *colliders = physics->colliders->items.items;
    for (uint32_t i = 0; physics->cooked_count > 0 && i < physics->colliders->items.count; i++) {
        if (colliders[i].shape < CIR_SHAPE_CONVEX || colliders[i].model != 0) {
            continue;
        }

        const uint32_t index = physics->colliders->entities.items[i].index;
        const CirSolid *solid = cir_physics_solid(physics, index);
        if (solid == NULL ||
            solid->desc.source != cir_collider_source(physics, &colliders[i], index)) {
            cir_solid_sync(physics, index);
        }
    }
}

// A save may hold contacts, still to be ended, of colliders that have all just been destroyed.
static bool is_in_use(const CirPhysics *physics)
{
    return physics->colliders->items.count > 0 || physics->bodies->items.count > 0 ||
           physics->colliders->changes.changes.count > 0;
}

CirPhysics *cir_physics_sync(CirContext *context)
{
    CirPhysics *physics = cir_system_data(context, &cir_physics_system);
    if (physics->bullet == NULL) {
        physics->must_sync_all = is_in_use(physics);
        if (!physics->must_sync_all) {
            return physics;
        }

        physics->bullet = cir_bullet_world_create(context->heap);
        if (physics->bullet == NULL) {
            cir_physics_note_no_memory(physics);
            return physics;
        }
    }

    cir_physics_follow_content(physics);
    if (physics->must_sync_all) {
        physics->must_sync_all = false;
        sync_all_rigids(physics);
        sync_all_solids(physics);
    } else if (physics->is_restored) {
        sync_all_rigids(physics);
        cir_physics_recheck_solids(physics);
    } else {
        sync_changes(physics);
    }
    physics->seen_body_changes = place_to_resume(&physics->bodies->changes);
    physics->seen_collider_changes = place_to_resume(&physics->colliders->changes);

    if (physics->meshes != NULL &&
        (physics->is_restored || physics->meshes->revision != physics->mesh_revision)) {
        physics->mesh_revision = physics->meshes->revision;
        sync_borrowed_models(physics);
    }
    physics->is_restored = false;
    return physics;
}
