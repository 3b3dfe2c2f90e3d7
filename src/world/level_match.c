#include "world/level_match.h"

#include "base/map.h"
#include "base/name.h"
#include "cirrate/component.h"

// The entities of the old level that share a hash, in order. Links are an index plus 1.
typedef struct Chains {
    CirMap first;
    uint32_t *next;
} Chains;

typedef struct Matcher {
    const CirLevelEntity *entities; // Of the new level, as are `contents` and `matches`.
    const uint64_t *contents;
    uint32_t *matches;

    Chains by_content;
    Chains by_key;
    bool *is_taken;
} Matcher;

static uint64_t hash_components(const CirRegistry *registry, const CirLevelEntity *entity)
{
    uint64_t sum = 0;
    const CirComponentType *known = NULL;
    for (uint32_t i = 0; (known = cir_registry_component(registry, i)) != NULL; i++) {
        const CirName tag = cir_name_hash(known->type->name);
        const void *value = cir_level_entity_component(entity, tag);
        sum += value == NULL ? 0 : cir_hash_more(tag, value, known->type->size);
    }
    return sum;
}

// For each entity, a hash of all that is written in it, its children included.
static uint64_t *hash_contents(CirArena *arena, const CirRegistry *registry,
                               const CirLevelData *level)
{
    uint64_t *contents = CIR_ARENA_NEW(arena, uint64_t, level->entities.count);
    for (uint32_t i = level->entities.count; contents != NULL && i-- > 0;) {
        const CirLevelEntity *entity = &CIR_ITEMS(level->entities)[i];
        const uint64_t parts[] = {entity->name, entity->id, hash_components(registry, entity)};

        uint64_t hash = cir_hash_more(contents[i], parts, sizeof parts);
        hash = cir_hash_more(hash, &entity->position, sizeof entity->position);
        hash = cir_hash_more(hash, &entity->rotation, sizeof entity->rotation);
        contents[i] = cir_hash_more(hash, &entity->scale, sizeof entity->scale);

        if (entity->parent != 0) {
            uint64_t *above = &contents[entity->parent - 1];
            *above = cir_hash_more(*above, &contents[i], sizeof contents[i]);
        }
    }
    return contents;
}

static uint64_t chain_key(uint32_t old_parent, const CirLevelEntity *entity, uint64_t content)
{
    const uint64_t parts[] = {old_parent, entity->id != 0 ? entity->id : entity->name, content};
    return cir_hash(parts, sizeof parts) | 1;
}

static bool prepend(Chains *chains, uint64_t key, uint32_t index)
{
    const CirMapValue *first = cir_map_find(&chains->first, key);
    chains->next[index] = first == NULL ? 0 : (uint32_t)first->number;
    return cir_map_put(&chains->first, key, (CirMapValue){.number = index + 1});
}

static bool chain_old_entities(Matcher *matcher, const CirLevelData *level,
                               const uint64_t *contents)
{
    for (uint32_t i = level->entities.count; i-- > 0;) {
        const CirLevelEntity *entity = &CIR_ITEMS(level->entities)[i];
        if (!prepend(&matcher->by_content, chain_key(entity->parent, entity, contents[i]), i) ||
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
    const CirLevelEntity *entities = matcher->entities;
    for (uint32_t i = begin; i < end; i += 1 + entities[i].descendant_count) {
        const uint64_t key = chain_key(old_parent, &entities[i], matcher->contents[i]);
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

const uint32_t *cir_level_match(CirArena *arena, const CirRegistry *registry,
                                const CirLevelData *before, const CirLevelData *after)
{
    const uint32_t old_count = before->entities.count;
    uint32_t *matches = CIR_ARENA_NEW(arena, uint32_t, after->entities.count);
    if (matches == NULL || old_count == 0) {
        return matches;
    }

    const uint64_t *old_contents = hash_contents(arena, registry, before);
    Matcher matcher = {
        .entities = CIR_ITEMS(after->entities),
        .contents = hash_contents(arena, registry, after),
        .matches = matches,
        .by_content = {{.heap = arena->heap}, CIR_ARENA_NEW(arena, uint32_t, old_count)},
        .by_key = {{.heap = arena->heap}, CIR_ARENA_NEW(arena, uint32_t, old_count)},
        .is_taken = CIR_ARENA_NEW(arena, bool, old_count),
    };

    const bool is_ready = old_contents != NULL && matcher.contents != NULL &&
                          matcher.by_content.next != NULL && matcher.by_key.next != NULL &&
                          matcher.is_taken != NULL &&
                          chain_old_entities(&matcher, before, old_contents);
    if (is_ready) {
        match_all(&matcher, after->entities.count);
    }

    cir_map_free(&matcher.by_content.first);
    cir_map_free(&matcher.by_key.first);
    return is_ready ? matches : NULL;
}
