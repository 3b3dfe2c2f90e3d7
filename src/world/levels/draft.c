#include "world/levels/draft.h"

#include "base/schema_type.h"

#include <string.h>

CirDraft *cir_draft_create(CirArena *arena)
{
    CirDraft *draft = CIR_ARENA_NEW(arena, CirDraft, 1);
    if (draft != NULL) {
        cir_type_initialize(&cir_level_entity_type, &draft->entity);
    }
    return draft;
}

void cir_draft_add_child(CirDraft *parent, CirDraft *child)
{
    if (parent->last_child == NULL) {
        parent->first_child = child;
    } else {
        parent->last_child->next = child;
    }
    parent->last_child = child;
}

// A compiled span holds the distance from itself, so it cannot be copied as it is.
static CirSpan unpack(const CirSpan *span)
{
    return (CirSpan){.pointer = cir_span_items(span), .count = span->count};
}

static bool copy_entity(CirArena *arena, const CirLevelEntity *source, CirLevelEntity *copy)
{
    const uint32_t count = source->components.count;
    CirLevelComponent *components = CIR_ARENA_NEW(arena, CirLevelComponent, count);
    if (components == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < count; i++) {
        const CirLevelComponent *component = &CIR_ITEMS(source->components)[i];
        components[i].data = (CirVariant){component->data.tag, unpack(&component->data.value)};
        components[i].properties.span = unpack(&component->properties.span);
        components[i].sites.span = unpack(&component->sites.span);
        components[i].links.span = unpack(&component->links.span);
    }

    *copy = *source;
    copy->is_of_unit = true;
    copy->listed_at = CIR_NOT_LISTED;
    copy->name.span = unpack(&source->name.span);
    copy->tags.span = unpack(&source->tags.span);
    copy->overrides.span = (CirSpan){0};
    CIR_SET_ITEMS(copy->components, components, count);
    return true;
}

CirDraft *cir_draft_copy_unit(CirArena *arena, CirName name, const CirLevelData *unit)
{
    CirDraft *drafts = CIR_ARENA_NEW(arena, CirDraft, unit->entities.count);
    for (uint32_t i = 0; drafts != NULL && i < unit->entities.count; i++) {
        const CirLevelEntity *entity = &CIR_ITEMS(unit->entities)[i];
        drafts[i] = (CirDraft){.unit = name, .index_in_unit = i, .top = drafts};
        if (!copy_entity(arena, entity, &drafts[i].entity)) {
            return NULL;
        }

        if (entity->parent == 0 || entity->source_unit == 0) {
            drafts[i].entity.source_unit = name;
        }
        if (entity->parent != 0) {
            drafts[i].is_inherited = true;
            cir_draft_add_child(&drafts[entity->parent - 1], &drafts[i]);
        }
    }
    return drafts;
}

void *cir_draft_extend(CirArena *arena, CirSpan *list, size_t item_size)
{
    const size_t size = list->count * item_size;
    char *items = cir_arena_push(arena, size + item_size);
    if (items == NULL) {
        return NULL;
    }

    if (size > 0) {
        memcpy(items, list->pointer, size);
    }
    *list = (CirSpan){.pointer = items, .count = list->count + 1};
    return items + size;
}

bool cir_draft_note_override(CirArena *arena, CirDraft *draft, uint32_t owner, CirName name)
{
    if (!draft->entity.is_of_unit) {
        return true;
    }

    uint32_t *key = cir_draft_extend(arena, &draft->entity.overrides.span, sizeof *key);
    if (key != NULL) {
        *key = cir_level_key(owner, name);
    }
    return key != NULL;
}

// The reader limits nesting, and so the depth of the recursions here.
static uint32_t count_drafts(const CirDraft *first)
{
    uint32_t count = 0;
    for (const CirDraft *draft = first; draft != NULL; draft = draft->next) {
        count += draft->is_removed ? 0 : 1 + count_drafts(draft->first_child);
    }
    return count;
}

typedef struct Listing {
    CirLevelEntity *entities;
    CirDraft **drafts;
    uint32_t count;
} Listing;

static void list_drafts(Listing *listing, CirDraft *first, uint32_t parent)
{
    for (CirDraft *draft = first; draft != NULL; draft = draft->next) {
        if (draft->is_removed) {
            continue;
        }

        const uint32_t index = listing->count++;
        list_drafts(listing, draft->first_child, index + 1);

        draft->place = index + 1;
        listing->drafts[index] = draft;
        listing->entities[index] = draft->entity;
        listing->entities[index].parent = parent;
        listing->entities[index].descendant_count = listing->count - index - 1;
    }
}

bool cir_draft_flatten(CirArena *arena, CirDraft *first, CirFlatDrafts *flat)
{
    const uint32_t count = count_drafts(first);
    Listing listing = {
        .entities = CIR_ARENA_NEW(arena, CirLevelEntity, count),
        .drafts = CIR_ARENA_NEW(arena, CirDraft *, count),
    };
    if (listing.entities == NULL || listing.drafts == NULL) {
        return false;
    }

    list_drafts(&listing, first, 0);
    CIR_SET_ITEMS(flat->level.entities, listing.entities, count);
    flat->drafts = listing.drafts;
    return true;
}
