#include "world/levels/links.h"

#include "base/schema_type.h"
#include "base/suggest.h"
#include "world/state.h"

#include <string.h>

bool cir_links_read(CirReader *reader, CirLevelComponent *component, const CirField *field,
                    const CirNode *name)
{
    CirLevelLink link = {.field = cir_name(field->name)};
    if (name != NULL && !cir_schema_read(reader, &cir_type_name, name, &link.name)) {
        return false;
    }

    CirLevelLink *links = CIR_ARENA_NEW(reader->arena, CirLevelLink, component->links.count + 1);
    if (links == NULL) {
        return cir_report_memory(reader->diagnostics);
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < component->links.count; i++) {
        if (CIR_ITEMS(component->links)[i].field != link.field) {
            links[count++] = CIR_ITEMS(component->links)[i];
        }
    }
    if (name != NULL && link.name != 0) {
        link.file = reader->path == NULL ? 0 : cir_name(reader->path);
        link.place = name->place;
        links[count++] = link;
    }

    CIR_SET_ITEMS(component->links, links, count);
    return true;
}

// Places here are indices plus 1, so that 0 is the file as a whole, or nothing.
typedef struct Search {
    CirReader *reader;
    const CirLevelEntity *entities;
    uint32_t count;
    CirName *names; // Of each entity. Made when the first link needs them.
    bool is_ambiguous;
} Search;

static bool list_names(Search *search)
{
    if (search->names != NULL) {
        return true;
    }

    search->names = CIR_ARENA_NEW(search->reader->arena, CirName, search->count);
    for (uint32_t i = 0; search->names != NULL && i < search->count; i++) {
        search->names[i] = cir_name_hash(cir_text(&search->entities[i].name));
    }
    return search->names != NULL || cir_report_memory(search->reader->diagnostics);
}

static uint32_t depth_of(const Search *search, uint32_t place)
{
    uint32_t depth = 0;
    for (; place != 0; place = search->entities[place - 1].parent) {
        depth++;
    }
    return depth;
}

// The highest entity of a name among `top` and those below it, but for `skipped`.
static uint32_t find_within(Search *search, uint32_t top, CirName name, uint32_t skipped)
{
    const uint32_t last =
        top == 0 ? search->count : top + search->entities[top - 1].descendant_count;
    uint32_t found = 0;
    uint32_t found_depth = UINT32_MAX;
    bool is_tied = false;

    for (uint32_t place = CIR_MAX(top, 1); place <= last; place++) {
        if (search->names[place - 1] != name || place == skipped) {
            continue;
        }

        const uint32_t depth = depth_of(search, place);
        if (depth <= found_depth) {
            is_tied = depth == found_depth;
            found = place;
            found_depth = depth;
        }
    }

    search->is_ambiguous |= is_tied;
    return found;
}

static uint32_t find_nearest(Search *search, uint32_t owner, CirName name)
{
    for (uint32_t top = owner;; top = search->entities[top - 1].parent) {
        const uint32_t found = find_within(search, top, name, owner);
        if (found != 0) {
            return found;
        }
        if (top == 0) {
            return search->names[owner - 1] == name ? owner : 0;
        }
    }
}

// Each name after a `/` is looked for below the one before it.
static uint32_t follow_path(Search *search, uint32_t owner, const char *path)
{
    uint32_t found = 0;
    for (const char *part = path;; part++) {
        const size_t length = strcspn(part, "/");
        const CirName name = cir_hash(part, length);
        found = part == path ? find_nearest(search, owner, name)
                             : find_within(search, found, name, found);

        part += length;
        if (found == 0 || *part == '\0') {
            return found;
        }
    }
}

static bool fail_link(const Search *search, const CirLevelLink *link)
{
    const CirPosition position = {link->file == 0 ? NULL : cir_name_text(link->file), link->place};
    const char *field = cir_name_text(link->field);
    const char *name = cir_name_text(link->name);
    CirDiagnostics *diagnostics = search->reader->diagnostics;

    if (search->is_ambiguous) {
        return cir_report(diagnostics, CIR_ERROR_VALUE, position,
                          "\"%s\" names \"%s\", but several entities fit; rename one, or give a "
                          "path such as \"door/frame\"",
                          field, name);
    }
    if (link->target != 0) {
        return cir_report(diagnostics, CIR_ERROR_UNKNOWN, position,
                          "\"%s\" names \"%s\", which an override has removed; override \"%s\" too",
                          field, name, field);
    }

    CirSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < search->count; i++) {
        if (search->names[i] != 0) {
            cir_suggestion_offer(&suggestion, cir_text(&search->entities[i].name));
        }
    }
    return cir_report(diagnostics, CIR_ERROR_UNKNOWN, position,
                      "\"%s\" names \"%s\", but no entity here has that name%s", field, name,
                      cir_suggestion_hint(&suggestion));
}

static bool resolve_link(Search *search, const CirDraft *owner, CirLevelLink *link)
{
    // A link that came with a unit keeps to that copy, unless an override has taken its target.
    uint32_t found = link->target == 0 ? 0 : owner->top[link->target - 1].place;
    search->is_ambiguous = false;

    if (found == 0 && !list_names(search)) {
        return false;
    }
    if (found == 0) {
        found = find_nearest(search, owner->place, link->name);
    }
    if (found == 0) {
        found = follow_path(search, owner->place, cir_name_text(link->name));
    }
    if (found == 0 || search->is_ambiguous) {
        return fail_link(search, link);
    }

    link->target = found;
    return true;
}

static bool resolve_component(Search *search, const CirDraft *owner, CirLevelComponent *component)
{
    // The list may be the unit's own.
    const uint32_t count = component->links.count;
    CirLevelLink *links = CIR_ARENA_NEW(search->reader->arena, CirLevelLink, count);
    if (links == NULL) {
        return cir_report_memory(search->reader->diagnostics);
    }
    memcpy(links, CIR_ITEMS(component->links), count * sizeof *links);
    CIR_SET_ITEMS(component->links, links, count);

    bool valid = true;
    for (uint32_t i = 0; i < count; i++) {
        valid &= resolve_link(search, owner, &links[i]);
    }
    return valid;
}

bool cir_links_resolve(CirReader *reader, CirFlatDrafts *flat)
{
    Search search = {reader, CIR_ITEMS(flat->level.entities), flat->level.entities.count};

    bool valid = true;
    for (uint32_t i = 0; i < search.count; i++) {
        const CirLevelEntity *entity = &search.entities[i];
        CirLevelComponent *components = (CirLevelComponent *)CIR_ITEMS(entity->components);
        for (uint32_t j = 0; j < entity->components.count; j++) {
            if (components[j].links.count > 0) {
                valid &= resolve_component(&search, flat->drafts[i], &components[j]);
            }
        }
    }
    return valid;
}

// The component's addition is still in its queue, so this write needs no report of its own.
static void fill_component(CirWorld *world, uint32_t index, const CirLevelComponent *component,
                           const uint32_t *made)
{
    const CirStore *store = cir_map_pointer(&world->store_by_name, component->data.tag);
    const CirType *type = store->component->type;
    char *item = cir_store_find(store, index);

    for (uint32_t i = 0; i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        const uint32_t target =
            field->type == &cir_type_entity ? cir_link_target(component, field) : 0;
        if (target != 0) {
            const CirEntity handle = cir_entities_handle(&world->entities, made[target - 1]);
            memcpy(item + field->offset, &handle, sizeof handle);
        }
    }
}

void cir_links_fill(CirWorld *world, const CirLevelData *level, const uint32_t *made)
{
    for (uint32_t i = 0; i < level->entities.count; i++) {
        const CirLevelEntity *entity = &CIR_ITEMS(level->entities)[i];
        for (uint32_t j = 0; j < entity->components.count; j++) {
            const CirLevelComponent *component = &CIR_ITEMS(entity->components)[j];
            if (component->links.count > 0) {
                fill_component(world, made[i], component, made);
            }
        }
    }
}
