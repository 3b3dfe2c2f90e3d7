// Keeps the list of solids whose leaves meet. That list depends on history, as the leaves do, but
// it always holds every pair whose own bounds meet, and a step acts on those alone.
#include "base/context.h"
#include "physics/step.h"

static void swap_pairs(CirPairs *left, CirPairs *right)
{
    const CirPairs kept = *left;
    *left = *right;
    *right = kept;
}

static void merge_runs(const uint64_t *from, uint64_t *to, size_t begin, size_t middle, size_t end)
{
    size_t left = begin;
    size_t right = middle;
    for (size_t i = begin; i < end; i++) {
        const bool takes_left = right == end || (left < middle && from[left] <= from[right]);
        to[i] = takes_left ? from[left++] : from[right++];
    }
}

// Not qsort, which allocates.
bool cir_pairs_sort(CirHeap *heap, CirPairs *pairs, CirPairs *spare)
{
    const size_t count = pairs->count;
    if (!CIR_ARRAY_RESERVE(heap, *spare, count)) {
        return false;
    }

    uint64_t *from = pairs->items;
    uint64_t *to = spare->items;
    for (size_t width = 1; width < count; width *= 2) {
        for (size_t begin = 0; begin < count; begin += 2 * width) {
            merge_runs(from, to, begin, CIR_MIN(begin + width, count),
                       CIR_MIN(begin + 2 * width, count));
        }
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }

    for (size_t i = 0; from != pairs->items && i < count; i++) {
        pairs->items[i] = from[i];
    }
    return true;
}

static bool is_unpaired(const CirPairs *unpaired, uint64_t pair)
{
    uint32_t low = 0;
    uint32_t high = unpaired->count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (unpaired->items[middle] < pair) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < unpaired->count && unpaired->items[low] == pair;
}

bool cir_solids_may_collide(const CirPhysics *physics, const CirSolid *one, const CirSolid *other)
{
    if (one->rigid == other->rigid || !(one->is_dynamic || other->is_dynamic) ||
        !(one->groups & other->collides_with) || !(other->groups & one->collides_with)) {
        return false;
    }

    return physics->unpaired.count == 0 ||
           !is_unpaired(&physics->unpaired,
                        cir_pair(cir_solid_owner(one).index, cir_solid_owner(other).index));
}

typedef struct Search {
    CirPhysics *physics;
    const CirSolid *solid;
    bool has_failed;
} Search;

// Of two fresh solids, the one with the lower index lists the pair.
static void add_pair(void *user, void *item)
{
    Search *search = user;
    const CirSolid *one = search->solid;
    const CirSolid *other = item;
    if ((other->is_fresh && other->entity.index <= one->entity.index) ||
        !(one->is_dynamic || other->is_dynamic)) {
        return;
    }

    uint64_t *pair = CIR_ARRAY_PUSH(search->physics->context->heap, search->physics->new_pairs);
    if (pair == NULL) {
        search->has_failed = true;
        return;
    }
    *pair = cir_pair(one->entity.index, other->entity.index);
}

// NULL unless the entity has a solid in this space's tree.
static CirSolid *solid_in_tree(const CirStep *step, uint32_t index)
{
    CirSolid *solid = cir_physics_solid(step->physics, index);
    return solid != NULL && solid->leaf != 0 && solid->space == step->slot ? solid : NULL;
}

static bool search_fresh(const CirStep *step)
{
    const CirSpace *space = step->space;
    Search search = {step->physics};
    step->physics->new_pairs.count = 0;
    for (uint32_t i = 0; i < space->fresh.count; i++) {
        search.solid = solid_in_tree(step, space->fresh.items[i]);
        if (search.solid != NULL) {
            const CirBounds bounds = space->tree.nodes.items[search.solid->leaf].bounds;
            cir_tree_visit(&space->tree, bounds, add_pair, &search);
        }
    }
    return !search.has_failed;
}

// The pairs of a fresh solid have all just been found again.
static bool still_holds(const CirStep *step, uint64_t pair)
{
    const CirSolid *one = solid_in_tree(step, (uint32_t)(pair >> 32));
    const CirSolid *other = solid_in_tree(step, (uint32_t)pair);
    return one != NULL && other != NULL && !one->is_fresh && !other->is_fresh;
}

// A solid that was dropped and made again is listed as fresh twice, so pairs may repeat.
static void append_once(CirPairs *pairs, uint64_t pair)
{
    if (pairs->count == 0 || pairs->items[pairs->count - 1] != pair) {
        pairs->items[pairs->count++] = pair;
    }
}

static void merge_pairs(const CirStep *step, const CirPairs *found, CirPairs *merged)
{
    const CirPairs *old = &step->space->pairs;
    uint32_t next = 0;
    merged->count = 0;
    for (uint32_t i = 0; i < old->count; i++) {
        while (next < found->count && found->items[next] < old->items[i]) {
            append_once(merged, found->items[next++]);
        }
        if (still_holds(step, old->items[i])) {
            append_once(merged, old->items[i]);
        }
    }
    while (next < found->count) {
        append_once(merged, found->items[next++]);
    }
}

bool cir_step_find_pairs(const CirStep *step)
{
    CirPhysics *physics = step->physics;
    CirSpace *space = step->space;
    CirHeap *heap = physics->context->heap;
    if (space->fresh.count == 0) {
        return true;
    }
    if (!search_fresh(step) || !cir_pairs_sort(heap, &physics->new_pairs, &physics->merged_pairs) ||
        !CIR_ARRAY_RESERVE(heap, physics->merged_pairs,
                           (size_t)space->pairs.count + physics->new_pairs.count)) {
        return false;
    }

    merge_pairs(step, &physics->new_pairs, &physics->merged_pairs);
    swap_pairs(&space->pairs, &physics->merged_pairs);

    for (uint32_t i = 0; i < space->fresh.count; i++) {
        CirSolid *solid = solid_in_tree(step, space->fresh.items[i]);
        if (solid != NULL) {
            solid->is_fresh = false;
        }
    }
    space->fresh.count = 0;
    return true;
}
