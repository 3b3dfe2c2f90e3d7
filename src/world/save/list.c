// Lists a saved world's values as paths. See portable.h.
#include "world/save/portable.h"

#include "base/name.h"
#include "base/path.h"
#include "world/save/difference.h"
#include "world/save/hierarchy.h"
#include "world/save/input_list.h"
#include "world/save/record.h"
#include "world/save/section.h"
#include "world/state_stream.h"

#include <inttypes.h>
#include <string.h>

typedef struct Listing {
    const CirRegistry *registry;
    CirStateLister *lister;
    CirArena arena;
    CirEntities entities;
    CirTransforms transforms;
    CirError *error;
} Listing;

static CirPath entity_path(const Listing *listing, uint32_t index, const char *rest)
{
    return cir_state_entity_path(listing->lister, index, rest);
}

static void list_internal(const Listing *listing, uint32_t index, const char *name, uint32_t value)
{
    if (value != 0) {
        const CirPath path = cir_path_format(CIR_INTERNAL "slots[%" PRIu32 "].%s", index, name);
        cir_state_list(listing->lister, path.text, "%" PRIu32, value);
    }
}

static void list_parent(const Listing *listing, uint32_t index, uint32_t parent)
{
    if (parent != 0) {
        const CirPath name = entity_path(listing, parent, "");
        const int length_before_dot = (int)strlen(name.text) - 1;
        cir_state_list(listing->lister, entity_path(listing, index, "parent").text, "%.*s",
                       length_before_dot, name.text);
    }
}

static void list_entity(const Listing *listing, uint32_t index)
{
    const CirEntitySlot *slot = &listing->entities.slots.items[index];
    list_internal(listing, index, "generation", slot->generation);
    list_internal(listing, index, "next_free", slot->next_free);
    if (slot->generation % 2 == 0) {
        return;
    }

    const CirLinks *links = &listing->transforms.links[index];
    list_internal(listing, index, "next_of_same_name", slot->next_namesake);
    list_internal(listing, index, "next_sibling", links->next_sibling);
    list_parent(listing, index, links->parent);

    const CirPose *pose = &listing->transforms.poses[index];
    CirStateLister *lister = listing->lister;
    cir_record_list_floats(lister, entity_path(listing, index, "position").text, pose->position.raw,
                           3);
    cir_record_list_floats(lister, entity_path(listing, index, "rotation").text, pose->rotation.raw,
                           4);
    cir_record_list_floats(lister, entity_path(listing, index, "scale").text, pose->scale.raw, 3);
}

static bool list_entities(Listing *listing, CirStateReader reader)
{
    if (!cir_hierarchy_read(&listing->entities, &listing->transforms, reader, listing->error)) {
        return false;
    }

    for (uint32_t i = 1; i < listing->entities.slots.count; i++) {
        list_entity(listing, i);
    }
    return true;
}

static bool list_time(const Listing *listing, CirStateReader reader)
{
    CirSavedTime time;
    if (!cir_state_read(&reader, &time, sizeof time, listing->error)) {
        return false;
    }

    cir_state_list(listing->lister, "time.tick", "%" PRIu64, time.tick);
    cir_state_list(listing->lister, "time.rate", "%" PRIu64, time.ticks_per_second);
    cir_state_list(listing->lister, "random", "%016" PRIx64, time.random);
    return true;
}

static bool list_component(Listing *listing, CirStateReader reader, const char *name)
{
    CirSavedLayout layout;
    uint32_t count = 0;
    if (!cir_record_read_layout(&reader, &listing->arena, NULL, &layout, listing->error) ||
        !cir_state_read(&reader, &count, sizeof count, listing->error)) {
        return false;
    }

    for (uint32_t i = 0; i < count; i++) {
        CirEntity entity;
        if (!cir_state_read(&reader, &entity, sizeof entity, listing->error)) {
            return false;
        }
        if (!cir_entities_contain(&listing->entities, entity)) {
            return cir_state_fail_mismatch(listing->error);
        }

        const CirPath path = entity_path(listing, entity.index, name);
        if (layout.count == 0) {
            cir_state_list(listing->lister, path.text, "{}");
        }
        if (!cir_record_list(&reader, &layout, path.text, listing->lister, listing->error)) {
            return false;
        }
    }
    return true;
}

static bool list_record(Listing *listing, CirStateReader *reader, const char *prefix)
{
    CirSavedLayout layout;
    return cir_record_read_layout(reader, &listing->arena, NULL, &layout, listing->error) &&
           cir_record_list(reader, &layout, prefix, listing->lister, listing->error);
}

static bool list_variables(Listing *listing, CirStateReader reader)
{
    while (reader.size > 0) {
        const char *name = NULL;
        if (!cir_state_read_text(&reader, &name, listing->error) ||
            !list_record(listing, &reader, "variables")) {
            return false;
        }
    }
    return true;
}

static bool list_bytes(const Listing *listing, CirSection section)
{
    const CirSystem *system = NULL;
    for (uint32_t i = 0; (system = cir_registry_system(listing->registry, i)) != NULL; i++) {
        if (section.kind == CIR_SECTION_SYSTEM && system->list != NULL &&
            strcmp(system->name, section.name) == 0) {
            return system->list(&section.bytes, listing->lister, listing->error);
        }
    }

    cir_state_list(listing->lister, section.name, "%zu bytes with the hash %016" PRIx64,
                   section.bytes.size, cir_hash(section.bytes.bytes, section.bytes.size));
    return true;
}

// The stamp is no part of the state.
static bool list_exact(const Listing *listing, CirSection section)
{
    uint64_t stamp = 0;
    const CirPath path = cir_path_format("%s.exact", section.name);
    section.name = path.text;
    return cir_state_read(&section.bytes, &stamp, sizeof stamp, listing->error) &&
           list_bytes(listing, section);
}

static bool list_section(Listing *listing, CirSection section)
{
    switch (section.kind) {
    case CIR_SECTION_END:
        return true;
    case CIR_SECTION_TIME:
        return list_time(listing, section.bytes);
    case CIR_SECTION_INPUT:
        return cir_input_list(section.bytes, listing->lister) || list_bytes(listing, section);
    case CIR_SECTION_ENTITIES:
        return list_entities(listing, section.bytes);
    case CIR_SECTION_COMPONENT:
        return list_component(listing, section.bytes, section.name);
    case CIR_SECTION_VARIABLES:
        return list_variables(listing, section.bytes);
    case CIR_SECTION_RECORD:
        return list_record(listing, &section.bytes, section.name);
    case CIR_SECTION_EXACT:
        return list_exact(listing, section);
    default:
        return list_bytes(listing, section);
    }
}

bool cir_world_list_portable(CirStateReader *reader, const CirRegistry *registry,
                             CirStateLister *lister, CirError *error)
{
    CirHeap *heap = lister->entries.heap;
    Listing listing = {
        .registry = registry,
        .lister = lister,
        .arena = {.heap = heap},
        .transforms = {.heap = heap},
        .error = error,
    };

    lister->entities = &listing.entities;
    bool listed = cir_entities_init(&listing.entities, heap) || cir_fail_memory(error);
    CirSection section = {.kind = CIR_SECTION_TIME};
    while (listed && section.kind != CIR_SECTION_END) {
        listed = cir_section_read(reader, &section, error) && list_section(&listing, section);
    }

    lister->entities = NULL;
    cir_transforms_free(&listing.transforms);
    cir_entities_free(&listing.entities);
    cir_arena_free(&listing.arena);
    return listed && (!lister->entries.failed || cir_fail_memory(error));
}
