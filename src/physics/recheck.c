// A restore says nothing of what it has changed, and rollback restores in every frame. So each
// static solid is remembered by what it was made from, and made again only if that differs.
#include "physics/sync.h"
#include "world/state.h"

#include <string.h>

static void forget_below(CirPhysics *physics, uint32_t top)
{
    const CirLinks *links = physics->context->world->transforms.links;
    for (uint32_t index = top; index != 0; index = cir_links_next_in_subtree(links, top, index)) {
        physics->makings.items[index].holds = false;
    }
}

// Copies a value over what was remembered of it. True if they differed.
static bool renew(void *kept, const void *value, size_t size)
{
    const bool differs = memcmp(kept, value, size) != 0;
    if (differs) {
        memcpy(kept, value, size);
    }
    return differs;
}

static void compare(CirPhysics *physics, uint32_t index)
{
    const CirWorld *world = physics->context->world;
    const CirLinks *links = &world->transforms.links[index];
    const CirCollider *collider = cir_store_find(physics->colliders, index);
    CirMakings *makings = &physics->makings.items[index];
    if (collider == NULL || renew(&makings->collider, collider, sizeof *collider)) {
        makings->holds = false;
    }
    if (collider == NULL && links->first_child == 0) {
        return;
    }

    const CirStanding standing = {
        .entity = cir_entities_handle(&world->entities, index),
        .parent = links->parent,
        .space = cir_partitions_traits(&world->partitions, index).partition,
        .has_body = cir_store_find(physics->bodies, index) != NULL,
    };
    bool differs = renew(&makings->standing, &standing, sizeof standing);
    differs |= renew(&makings->pose, &world->transforms.poses[index], sizeof makings->pose);
    if (differs) {
        forget_below(physics, index);
    }
}

void cir_physics_recheck_solids(CirPhysics *physics)
{
    const uint32_t slot_count = physics->context->world->entities.slots.count;
    if (!CIR_ARRAY_RESIZE(physics->context->heap, physics->makings, slot_count)) {
        cir_physics_note_no_memory(physics);
        return;
    }

    for (uint32_t i = 1; i < slot_count; i++) {
        compare(physics, i);
    }

    const uint32_t end = CIR_MAX(slot_count, physics->solids.by_entity.count);
    for (uint32_t i = 1; i < end; i++) {
        if (i < slot_count && physics->makings.items[i].holds) {
            continue;
        }

        cir_solid_sync(physics, i);
        const CirSolid *solid = cir_physics_solid(physics, i);
        if (solid != NULL && solid->rigid == NULL) {
            physics->makings.items[i].holds = true;
        }
    }
}
