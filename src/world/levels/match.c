#include "world/levels/match.h"

#include "base/map.h"
#include "base/name.h"

// The entities of the old level that share a hash, in order. Links are an index plus 1.
typedef struct Chains {
    CirMap first;
    uint32_t *next;
} Chains;

typedef struct Matcher {
    const CirOutlineEntity *entities; // Of the new level, as `matches` is.
    uint32_t *matches;

    Chains by_content;
    Chains by_key;
    bool *is_taken;
} Matcher;

static uint64_t chain_key(uint32_t old_parent, const CirOutlineEntity *entity, uint64_t content)
{
    const uint64_t parts[] = {old_parent, entity->key, content};
    return cir_hash(parts, sizeof parts) | 1;
}

static bool prepend(Chains *chains, uint64_t key, uint32_t index)
{
    const CirMapValue *first = cir_map_find(&chains->first, key);
    chains->next[index] = first == NULL ? 0 : (uint32_t)first->number;
    return cir_map_put(&chains->first, key, (CirMapValue){.number = index + 1});
}

static bool chain_old_entities(Matcher *matcher, const CirOutline *level)
{
    for (uint32_t i = level->entity_count; i-- > 0;) {
        const CirOutlineEntity *entity = &level->entities[i];
        if (!prepend(&matcher->by_content, chain_key(entity->parent, entity, entity->content), i) ||
            !prepend(&matcher->by_key, chain_key(entity->parent, entity, 0), i)) {
            return false;
        }
    }
    return true;
}

// Gives the first of a chain that is still free, as an index plus 1; or 0.
static uint32_t take(Matcher *matcher, Chains *chains, uint64_t key)
{
    CirMapValue *first = cir_map_find(&chains->first, key);
    while (first != NULL && first->number != 0) {
        const uint32_t index = (uint32_t)first->number - 1;
        first->number = chains->next[index];
        if (!matcher->is_taken[index]) {
            matcher->is_taken[index] = true;
            return index + 1;
        }
    }
    return 0;
}

static void match_siblings(Matcher *matcher, uint32_t old_parent, uint32_t begin, uint32_t end)
{
    const CirOutlineEntity *entities = matcher->entities;
    for (uint32_t i = begin; i < end; i += 1 + entities[i].descendant_count) {
        const uint64_t key = chain_key(old_parent, &entities[i], entities[i].content);
        matcher->matches[i] = take(matcher, &matcher->by_content, key);
    }

    for (uint32_t i = begin; i < end; i += 1 + entities[i].descendant_count) {
        if (matcher->matches[i] == 0) {
            const uint64_t key = chain_key(old_parent, &entities[i], 0);
            matcher->matches[i] = take(matcher, &matcher->by_key, key);
        }
    }
}

static void match_all(Matcher *matcher, uint32_t count)
{
    match_siblings(matcher, 0, 0, count);
    for (uint32_t i = 0; i < count; i++) {
        if (matcher->matches[i] != 0) {
            const uint32_t end = i + 1 + matcher->entities[i].descendant_count;
            match_siblings(matcher, matcher->matches[i], i + 1, end);
        }
    }
}

const uint32_t *cir_level_match(CirArena *arena, const CirOutline *before, const CirOutline *after)
{
    const uint32_t old_count = before->entity_count;
    uint32_t *matches = CIR_ARENA_NEW(arena, uint32_t, after->entity_count);
    if (matches == NULL || old_count == 0) {
        return matches;
    }

    Matcher matcher = {
        .entities = after->entities,
        .matches = matches,
        .by_content = {{.heap = arena->heap}, CIR_ARENA_NEW(arena, uint32_t, old_count)},
        .by_key = {{.heap = arena->heap}, CIR_ARENA_NEW(arena, uint32_t, old_count)},
        .is_taken = CIR_ARENA_NEW(arena, bool, old_count),
    };

    const bool is_ready = matcher.by_content.next != NULL && matcher.by_key.next != NULL &&
                          matcher.is_taken != NULL && chain_old_entities(&matcher, before);
    if (is_ready) {
        match_all(&matcher, after->entity_count);
    }

    cir_map_free(&matcher.by_content.first);
    cir_map_free(&matcher.by_key.first);
    return is_ready ? matches : NULL;
}
