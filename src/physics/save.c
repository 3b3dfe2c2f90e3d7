// Saves the contacts of each world that has any. All else that a step depends on is in the poses
// and the components. A step checks each contact against its colliders before it uses it, so they
// are safe to take from a save of another build or of other content.
#include "base/context.h"
#include "base/name.h"
#include "physics/step.h"
#include "physics/system.h"
#include "world/state_stream.h"

#include <assert.h>
#include <inttypes.h>

static_assert(sizeof(CirContact) == 4 * sizeof(CirEntity) + 3 * sizeof(uint32_t) +
                                        CIR_MANIFOLD_POINTS * sizeof(float[13]),
              "state has no padding");

typedef struct Header {
    CirVec3 last_gravity;
    uint32_t has_last_gravity;
    uint32_t space_bits;   // For each, a count and that many contacts follow.
    uint32_t contact_size; // Contacts of another size are stepped over.
} Header;

bool cir_physics_save(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)context;
    (void)error;
    const CirPhysics *physics = data;
    Header header = {physics->last_gravity, physics->has_last_gravity, 0, sizeof(CirContact)};
    for (uint32_t slot = 0; slot < CIR_MAX_WORLDS; slot++) {
        header.space_bits |= (uint32_t)(physics->spaces[slot].contacts.count > 0) << slot;
    }
    cir_state_write(writer, &header, sizeof header);

    for (uint32_t slot = 0; slot < CIR_MAX_WORLDS; slot++) {
        const CirContacts *contacts = &physics->spaces[slot].contacts;
        if (contacts->count > 0) {
            cir_state_write(writer, &contacts->count, sizeof contacts->count);
            cir_state_write(writer, contacts->items, contacts->count * sizeof(CirContact));
        }
    }
    return true;
}

// Gives the bytes of a world's contacts, which may be none.
static bool read_space(const Header *header, uint32_t slot, CirStateReader *reader,
                       CirStateReader *contacts, CirError *error)
{
    uint32_t count = 0;
    if ((header->space_bits >> slot & 1) && !cir_state_read(reader, &count, sizeof count, error)) {
        return false;
    }
    if (!cir_state_read_part(reader, (size_t)count * header->contact_size, contacts, error)) {
        return false;
    }

    contacts->size = header->contact_size == sizeof(CirContact) ? contacts->size : 0;
    return true;
}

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

static bool take_contacts(CirHeap *heap, CirContacts *contacts, CirStateReader bytes,
                          CirError *error)
{
    const size_t count = bytes.size / sizeof(CirContact);
    if (!CIR_ARRAY_RESERVE(heap, *contacts, count)) {
        return cir_fail_memory(error);
    }

    contacts->count = (uint32_t)count;
    if (!cir_state_read(&bytes, contacts->items, bytes.size, error) || !are_sound(contacts)) {
        contacts->count = 0;
        return cir_state_fail_mismatch(error);
    }
    return true;
}

bool cir_physics_restore(CirContext *context, void *data, CirStateReader *reader, CirError *error)
{
    CirPhysics *physics = data;
    Header header;
    if (!cir_state_read(reader, &header, sizeof header, error)) {
        return false;
    }
    physics->last_gravity = header.last_gravity;
    physics->has_last_gravity = header.has_last_gravity;

    for (uint32_t slot = 0; slot < CIR_MAX_WORLDS; slot++) {
        CirStateReader bytes;
        if (!read_space(&header, slot, reader, &bytes, error) ||
            !take_contacts(context->heap, &physics->spaces[slot].contacts, bytes, error)) {
            return false;
        }
    }

    // A sleeper with no contacts would not notice its support go.
    if (header.contact_size != sizeof(CirContact)) {
        cir_physics_wake_all(physics);
    }
    return true;
}

// The solids and rigids catch up at the next sync, so restoring twice in a row pays for that once.
bool cir_physics_rebuild(CirContext *context, void *data, CirStateReader *exact, CirError *error)
{
    (void)context;
    (void)exact;
    (void)error;
    CirPhysics *physics = data;
    physics->is_restored = true;
    physics->may_have_new_shapes = true;
    return true;
}

static void list_contact(CirStateLister *lister, const CirContact *contact)
{
    const CirPath rest = cir_path_format("contact[%" PRIu32 "]", contact->colliders[1].index);
    const CirPath path = cir_state_entity_path(lister, contact->colliders[0].index, rest.text);
    cir_state_list(lister, path.text, "%" PRIu32 " points, %016" PRIx64, contact->manifold.count,
                   cir_hash(contact, sizeof *contact));
}

bool cir_physics_list(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    Header header;
    if (!cir_state_read(reader, &header, sizeof header, error)) {
        return false;
    }
    if (header.has_last_gravity) {
        const CirVec3 gravity = header.last_gravity;
        cir_state_list(lister, "physics.last_gravity", "[%.9g %.9g %.9g]", gravity.x, gravity.y,
                       gravity.z);
    }

    for (uint32_t slot = 0; slot < CIR_MAX_WORLDS; slot++) {
        CirStateReader bytes;
        if (!read_space(&header, slot, reader, &bytes, error)) {
            return false;
        }

        CirContact contact;
        while (bytes.size > 0 && cir_state_read(&bytes, &contact, sizeof contact, error)) {
            list_contact(lister, &contact);
        }
    }
    return true;
}
