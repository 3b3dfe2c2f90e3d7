#include "world/save/hierarchy.h"

#include "world/state_stream.h"

static bool is_alive(const CirEntities *entities, uint32_t index)
{
    return index != 0 && index < entities->slots.count &&
           entities->slots.items[index].generation % 2 == 1;
}

// Each dead slot must be on the free list, once.
static bool has_sound_free_list(const CirEntities *entities)
{
    const CirEntitySlot *slots = entities->slots.items;
    uint32_t live_count = 0;
    for (uint32_t i = 1; i < entities->slots.count; i++) {
        live_count += is_alive(entities, i);
    }

    uint32_t left = entities->slots.count - 1 - live_count;
    for (uint32_t i = entities->first_free; i != 0; i = slots[i].next_free) {
        if (i >= entities->slots.count || is_alive(entities, i) || left-- == 0) {
            return false;
        }
    }
    return left == 0 && live_count == entities->live_count && slots[0].generation == 0 &&
           slots[0].name == 0;
}

// Each named entity must be on the list of its name, once.
static bool has_sound_namesakes(const CirEntities *entities)
{
    const CirEntitySlot *slots = entities->slots.items;
    uint32_t named_count = 0;
    uint32_t listed_count = 0;

    for (uint32_t oldest = 1; oldest < entities->slots.count; oldest++) {
        const CirName name = slots[oldest].name;
        named_count += name != 0;
        if (cir_entities_find(entities, name) != oldest) {
            continue;
        }

        uint32_t last = 0;
        for (uint32_t i = oldest; i != 0; last = i, i = slots[i].next_namesake) {
            const bool follows_last =
                is_alive(entities, i) && (last == 0 || slots[i].previous_namesake == last);
            if (!follows_last || slots[i].name != name || ++listed_count >= entities->slots.count) {
                return false;
            }
        }
        if (slots[oldest].previous_namesake != last) {
            return false;
        }
    }
    return listed_count == named_count;
}

// Queues the children of `parent`. A child is taken only from the parent and the sibling that it
// names itself, so none is queued twice.
static bool queue_children(const CirEntities *entities, const CirTransforms *transforms,
                           uint32_t parent, uint32_t *count)
{
    const CirLinks *links = transforms->links;
    const uint32_t first = links[parent].first_child;

    uint32_t last = 0;
    for (uint32_t i = first; i != 0; last = i, i = links[i].next_sibling) {
        if (!is_alive(entities, i) || links[i].parent != parent ||
            (last != 0 && (i == first || links[i].previous_sibling != last))) {
            return false;
        }
        transforms->scratch[(*count)++] = i;
    }
    return first == 0 || links[first].previous_sibling == last;
}

// Each living entity must be reached from a root, and a dead one must have no relatives.
static bool has_sound_tree(const CirEntities *entities, const CirTransforms *transforms)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < entities->slots.count; i++) {
        const CirLinks *links = &transforms->links[i];
        const bool is_root = links->parent == 0;
        if (is_root && (links->next_sibling != 0 || links->previous_sibling != 0)) {
            return false;
        }
        if (!is_alive(entities, i) && (!is_root || links->first_child != 0)) {
            return false;
        }
        if (is_alive(entities, i) && is_root) {
            transforms->scratch[count++] = i;
        }
    }

    for (uint32_t i = 0; i < count; i++) {
        if (!queue_children(entities, transforms, transforms->scratch[i], &count)) {
            return false;
        }
    }
    return count == entities->live_count;
}

bool cir_hierarchy_read(CirEntities *entities, CirTransforms *transforms, CirStateReader reader,
                        CirError *error)
{
    if (!cir_entities_restore(entities, &reader, error) ||
        !cir_transforms_restore(transforms, entities->slots.count, &reader, error)) {
        return false;
    }

    const bool is_sound = reader.size == 0 && has_sound_free_list(entities) &&
                          has_sound_namesakes(entities) && has_sound_tree(entities, transforms);
    return is_sound || cir_state_fail_mismatch(error);
}
