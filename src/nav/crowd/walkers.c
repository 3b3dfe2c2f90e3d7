// Keeps a walker for each agent.
#include "nav/crowd/crowd.h"

const CirWalker *cir_crowd_find_walker(const CirCrowd *crowd, CirEntity entity)
{
    if (entity.index >= crowd->place_of_entity.count) {
        return NULL;
    }

    const uint32_t place = crowd->place_of_entity.items[entity.index];
    const bool is_there = place < crowd->walkers.count &&
                          cir_entity_equals(crowd->walkers.items[place].entity, entity);
    return is_there ? &crowd->walkers.items[place] : NULL;
}

void cir_crowd_forget_place(CirCrowd *crowd, CirEntity entity)
{
    if (cir_crowd_find_walker(crowd, entity) != NULL) {
        crowd->walkers.items[crowd->place_of_entity.items[entity.index]].mesh = CIR_NO_ENTITY;
    }
}

bool cir_crowd_note_place(CirCrowd *crowd, CirHeap *heap, uint32_t place)
{
    const uint32_t index = crowd->walkers.items[place].entity.index;
    if (index >= crowd->place_of_entity.count &&
        !CIR_ARRAY_RESIZE(heap, crowd->place_of_entity, (size_t)index + 1)) {
        return false;
    }
    crowd->place_of_entity.items[index] = place;
    return true;
}

// Swaps the entity's walker, or a new one, into its place.
static bool fetch_walker(CirCrowd *crowd, CirHeap *heap, CirEntity entity, uint32_t place)
{
    const CirWalker *found = cir_crowd_find_walker(crowd, entity);
    if (found == NULL) {
        CirWalker *added = CIR_ARRAY_PUSH(heap, crowd->walkers);
        if (added == NULL) {
            return false;
        }
        added->entity = entity;
        found = added;
    }

    CirWalker *walkers = crowd->walkers.items;
    const uint32_t old_place = (uint32_t)(found - walkers);
    const CirWalker displaced = walkers[place];
    walkers[place] = walkers[old_place];
    walkers[old_place] = displaced;

    // The displaced one may be left from an entity whose slot a later agent has taken.
    const uint32_t displaced_index = displaced.entity.index;
    if (displaced_index < crowd->place_of_entity.count &&
        crowd->place_of_entity.items[displaced_index] == place) {
        crowd->place_of_entity.items[displaced_index] = old_place;
    }
    return cir_crowd_note_place(crowd, heap, place);
}

bool cir_crowd_match_walkers(CirCrowd *crowd, CirHeap *heap, const CirComponentArray *agents)
{
    for (uint32_t i = 0; i < agents->count; i++) {
        const bool is_in_place =
            i < crowd->walkers.count &&
            cir_entity_equals(crowd->walkers.items[i].entity, agents->entities[i]);
        if (!is_in_place && !fetch_walker(crowd, heap, agents->entities[i], i)) {
            return false;
        }
    }
    crowd->walkers.count = agents->count;
    return true;
}
