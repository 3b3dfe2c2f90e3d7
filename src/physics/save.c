// The exact part of a save is the contacts of each world that has any. All else that a step depends
// on is in the poses and the components.
#include "physics/frame.h"
#include "physics/step.h"
#include "physics/system.h"
#include "world/state.h"
#include "world/state_stream.h"

#include <assert.h>

static_assert(sizeof(CirContact) == 4 * sizeof(CirEntity) + 3 * sizeof(uint32_t) +
                                        CIR_MANIFOLD_POINTS * sizeof(float[11]),
              "state has no padding");

bool cir_physics_save_contacts(CirContext *context, void *data, CirStateWriter *writer,
                               CirError *error)
{
    (void)context;
    (void)error;
    const CirPhysics *physics = data;
    uint32_t space_bits = 0;
    for (uint32_t slot = 0; slot < CIR_MAX_WORLDS; slot++) {
        space_bits |= (uint32_t)(physics->spaces[slot].contacts.count > 0) << slot;
    }
    cir_state_write(writer, &physics->last_gravity, sizeof physics->last_gravity);
    cir_state_write(writer, &physics->has_last_gravity, sizeof physics->has_last_gravity);
    cir_state_write(writer, &space_bits, sizeof space_bits);

    for (uint32_t slot = 0; slot < CIR_MAX_WORLDS; slot++) {
        const CirContacts *contacts = &physics->spaces[slot].contacts;
        if (contacts->count > 0) {
            cir_state_write(writer, &contacts->count, sizeof contacts->count);
            cir_state_write(writer, contacts->items, contacts->count * sizeof(CirContact));
        }
    }
    return true;
}

// The entities need not exist: a step checks each contact against its pair before it uses it.
static bool are_sound(const CirContacts *contacts)
{
    for (uint32_t i = 0; i < contacts->count; i++) {
        const CirContact *contact = &contacts->items[i];
        if (contact->manifold.count > CIR_MANIFOLD_POINTS ||
            (i > 0 && cir_contact_pair(contact - 1) >= cir_contact_pair(contact))) {
            return false;
        }
    }
    return true;
}

static bool read_contacts(CirHeap *heap, CirContacts *contacts, CirStateReader *reader,
                          CirError *error)
{
    uint32_t count = 0;
    if (!cir_state_read(reader, &count, sizeof count, error)) {
        return false;
    }
    if (count > reader->size / sizeof(CirContact)) {
        return cir_state_fail_mismatch(error);
    }
    if (!CIR_ARRAY_RESERVE(heap, *contacts, count)) {
        return cir_fail_memory(error);
    }

    contacts->count = count;
    if (!cir_state_read(reader, contacts->items, count * sizeof(CirContact), error) ||
        !are_sound(contacts)) {
        contacts->count = 0;
        return cir_state_fail_mismatch(error);
    }
    return true;
}

void cir_physics_wake_all(CirPhysics *physics)
{
    CirBody *bodies = physics->bodies->items.items;
    for (uint32_t i = 0; i < physics->bodies->items.count; i++) {
        cir_body_rouse(&bodies[i]);
    }
}

// The solids and rigids catch up at the next sync, so restoring twice in a row pays for that once.
bool cir_physics_rebuild(CirContext *context, void *data, CirStateReader *exact, CirError *error)
{
    CirPhysics *physics = data;
    physics->must_sync_all = true;
    physics->seen_body_changes = 0;
    physics->seen_collider_changes = 0;
    for (uint32_t slot = 0; slot < CIR_MAX_WORLDS; slot++) {
        physics->spaces[slot].contacts.count = 0;
    }

    // A sleeper with no contacts would not notice its support go.
    if (exact == NULL) {
        physics->last_gravity = glms_vec3_zero();
        physics->has_last_gravity = false;
        cir_physics_wake_all(physics);
        return true;
    }

    uint32_t space_bits = 0;
    bool is_read =
        cir_state_read(exact, &physics->last_gravity, sizeof physics->last_gravity, error) &&
        cir_state_read(exact, &physics->has_last_gravity, sizeof(uint32_t), error) &&
        cir_state_read(exact, &space_bits, sizeof space_bits, error);
    for (uint32_t slot = 0; is_read && slot < CIR_MAX_WORLDS; slot++) {
        is_read = !(space_bits >> slot & 1) ||
                  read_contacts(context->heap, &physics->spaces[slot].contacts, exact, error);
    }
    return is_read;
}
