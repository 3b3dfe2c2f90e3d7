// Walks the pairs and the last step's contacts together, since both are in order, to give this
// step's contacts. Those between sleepers are kept as they are.
#include "base/context.h"
#include "jobs/jobs.h"
#include "physics/frame.h"
#include "physics/step.h"
#include "physics/touch/touch.h"
#include "world/state.h"

#include "cirrate/events.h"

enum {
    CONTACTS_IN_JOB = 128,

    // A thousand bodies in one place have half a million pairs, which would take gigabytes. So past
    // this many contacts in all, two bodies that each have so many already pass through each other.
    AMPLE_CONTACTS = 8192,
    MOST_NEIGHBORS = 32,
};

// A point that is further apart than this, and bears no load, is not yet a touch.
#define TOUCHING_DISTANCE 0.001f

static void raise_for_both(CirContext *context, const char *name, const CirContact *contact,
                           CirEntityEvent event)
{
    event.name = cir_name(name);
    for (uint32_t side = 0; side < 2; side++) {
        event.entity = contact->owners[side];
        event.other = contact->owners[1 - side];
        cir_event_raise(context, &event);
        event.normal = glms_vec3_negate(event.normal);
    }
}

// What rested on the other side may now fall.
static void end_contact(CirPhysics *physics, const CirContact *contact)
{
    for (uint32_t side = 0; side < 2; side++) {
        CirBody *body = cir_store_find(physics->bodies, contact->owners[side].index);
        if (body != NULL && body->asleep &&
            cir_entities_contain(&physics->context->world->entities, contact->owners[side])) {
            cir_body_rouse(body);
        }
    }
    if (contact->phase == CIR_CONTACT_TOUCHING) {
        raise_for_both(physics->context, "separate", contact, (CirEntityEvent){0});
    }
}

// Gives the two solids, with a convex one first, if they are near and may collide.
static bool open_pair(const CirStep *step, uint64_t pair, const CirSolid *solids[2])
{
    const CirSolid *low = cir_physics_solid(step->physics, (uint32_t)(pair >> 32));
    const CirSolid *high = cir_physics_solid(step->physics, (uint32_t)pair);
    if (low == NULL || high == NULL || !cir_bounds_overlap(&low->bounds, &high->bounds) ||
        low->leaf == 0 || high->leaf == 0 || low->space != step->slot ||
        high->space != step->slot || !cir_solids_may_collide(step->physics, low, high)) {
        return false;
    }

    const bool is_swapped = low->desc.kind > CIR_SHAPE_CONVEX;
    solids[0] = is_swapped ? high : low;
    solids[1] = is_swapped ? low : high;
    return true;
}

static bool is_between(const CirContact *contact, const CirSolid *const solids[2])
{
    for (uint32_t side = 0; side < 2; side++) {
        if (!cir_entity_equals(contact->colliders[side], solids[side]->entity) ||
            !cir_entity_equals(contact->owners[side], cir_solid_owner(solids[side]))) {
            return false;
        }
    }
    return true;
}

static bool is_active(const CirSolid *solid)
{
    return solid->rigid != NULL && solid->rigid->is_active;
}

static bool disturbs(const CirSolid *solid)
{
    return solid->stir == CIR_STIR_CHANGED || (!solid->is_dynamic && is_active(solid));
}

// Whether the pair must be tested. Wakes its bodies if it has been disturbed.
static bool stir_pair(const CirSolid *const solids[2], bool has_new_shape)
{
    if (has_new_shape || disturbs(solids[0]) || disturbs(solids[1])) {
        for (uint32_t side = 0; side < 2; side++) {
            if (solids[side]->is_dynamic) {
                cir_body_rouse(solids[side]->rigid->body);
            }
        }
        return true;
    }
    return is_active(solids[0]) || is_active(solids[1]) || solids[0]->stir != CIR_STIR_NONE ||
           solids[1]->stir != CIR_STIR_NONE;
}

// Lists a pair's contact, going on from `old` unless that is NULL, and notes if it is to be tested.
static bool list_contact(CirPhysics *physics, const CirSolid *const solids[2],
                         const CirContact *old)
{
    const uint32_t signature = cir_pair_signature(solids[0], solids[1]);
    const bool has_new_shape = old != NULL && old->signature != signature;
    const bool is_due = stir_pair(solids, has_new_shape);
    if (old == NULL && !is_due) {
        return true;
    }

    CirHeap *heap = physics->context->heap;
    CirContacts *contacts = &physics->next_contacts;
    if (!CIR_ARRAY_RESERVE(heap, *contacts, contacts->count + 1) ||
        !CIR_ARRAY_RESERVE(heap, physics->work, contacts->count + 1)) {
        return false;
    }
    if (is_due) {
        physics->work.items[physics->work.count++] = contacts->count;
    }

    CirContact *contact = &contacts->items[contacts->count++];
    if (old != NULL && !has_new_shape) {
        *contact = *old;
        return true;
    }
    *contact = (CirContact){
        .colliders = {solids[0]->entity, solids[1]->entity},
        .owners = {cir_solid_owner(solids[0]), cir_solid_owner(solids[1])},
        .signature = signature,
        .phase = old != NULL ? old->phase : CIR_CONTACT_NEW,
    };
    return true;
}

// Counts a pair of solids that are near, unless it is one too many.
static bool has_room_for(CirPhysics *physics, const CirSolid *const solids[2])
{
    if (physics->next_contacts.count < AMPLE_CONTACTS || !solids[0]->is_dynamic ||
        !solids[1]->is_dynamic) {
        return true;
    }

    uint8_t *first = &physics->neighbor_counts.items[solids[0]->entity.index];
    uint8_t *second = &physics->neighbor_counts.items[solids[1]->entity.index];
    const bool has_room = *first < MOST_NEIGHBORS || *second < MOST_NEIGHBORS;
    *first += *first < MOST_NEIGHBORS;
    *second += *second < MOST_NEIGHBORS;
    return has_room;
}

static bool list_contacts(const CirStep *step)
{
    CirPhysics *physics = step->physics;
    const CirContacts *old = &step->space->contacts;
    physics->next_contacts.count = 0;
    physics->work.count = 0;
    physics->neighbor_counts.count = 0;
    if (!CIR_ARRAY_RESIZE(physics->context->heap, physics->neighbor_counts,
                          physics->solids.by_entity.count)) {
        return false;
    }

    uint32_t next = 0;
    for (uint32_t i = 0; i < step->space->pairs.count; i++) {
        const uint64_t pair = step->space->pairs.items[i];
        const CirSolid *solids[2];
        if (!open_pair(step, pair, solids) || !has_room_for(physics, solids)) {
            continue;
        }

        const CirContact *kept = NULL;
        for (; next < old->count && cir_contact_pair(&old->items[next]) <= pair; next++) {
            if (is_between(&old->items[next], solids)) {
                kept = &old->items[next];
            } else {
                end_contact(physics, &old->items[next]);
            }
        }
        if (!list_contact(physics, solids, kept)) {
            return false;
        }
    }

    for (; next < old->count; next++) {
        end_contact(physics, &old->items[next]);
    }
    return true;
}

// Each contact is worked out from its own two shapes alone, so any split gives the same result.
static void collide_range(void *context, uint32_t begin, uint32_t end)
{
    const CirPhysics *physics = context;
    for (uint32_t i = begin; i < end; i++) {
        CirContact *contact = &physics->next_contacts.items[physics->work.items[i]];
        const CirSolid *first = cir_physics_solid(physics, contact->colliders[0].index);
        const CirSolid *second = cir_physics_solid(physics, contact->colliders[1].index);
        cir_solids_touch(first, second, &contact->manifold);
    }
}

bool cir_step_find_contacts(const CirStep *step)
{
    CirPhysics *physics = step->physics;
    CirContacts *kept = &step->space->contacts;
    const CirContacts *tested = &physics->next_contacts;
    if (!list_contacts(step) || !CIR_ARRAY_RESERVE(physics->context->heap, *kept, tested->count)) {
        return false;
    }
    cir_jobs_for(physics->context->jobs, physics->work.count, CONTACTS_IN_JOB, collide_range,
                 physics);

    kept->count = 0;
    for (uint32_t i = 0; i < tested->count; i++) {
        if (tested->items[i].manifold.count > 0) {
            kept->items[kept->count++] = tested->items[i];
        } else if (tested->items[i].phase == CIR_CONTACT_TOUCHING) {
            end_contact(physics, &tested->items[i]);
        }
    }
    return true;
}

// The point is the mean of those that touch, and the normal that of the most heavily loaded.
static bool describe_touch(const CirPhysics *physics, const CirContact *contact,
                           CirEntityEvent *event)
{
    const CirSolid *second = cir_physics_solid(physics, contact->colliders[1].index);
    float count = 0;
    float heaviest = -1;
    for (uint32_t i = 0; i < contact->manifold.count; i++) {
        const CirContactPoint *point = &contact->manifold.points[i];
        if (point->impulse > 0 || point->distance <= TOUCHING_DISTANCE) {
            event->normal = point->impulse > heaviest ? point->normal : event->normal;
            heaviest = CIR_MAX(heaviest, point->impulse);
            event->point = glms_vec3_add(event->point, point->on_second);
            event->amount += point->impulse;
            count++;
        }
    }

    const CirVec3 mean = glms_vec3_divs(event->point, CIR_MAX(count, 1));
    event->point = cir_affine_point(&second->placed.matrix, mean);
    return count > 0;
}

void cir_step_announce_contacts(const CirStep *step)
{
    for (uint32_t i = 0; i < step->space->contacts.count; i++) {
        CirContact *contact = &step->space->contacts.items[i];
        CirEntityEvent event = {0};
        const bool may_touch =
            contact->phase == CIR_CONTACT_NEW || contact->phase == CIR_CONTACT_NEAR;
        if (may_touch && describe_touch(step->physics, contact, &event)) {
            contact->phase = CIR_CONTACT_TOUCHING;
            raise_for_both(step->physics->context, "contact", contact, event);
        }
    }
}
