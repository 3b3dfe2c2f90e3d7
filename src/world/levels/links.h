// world/levels/links.h: component fields that a file fills with the name of another entity.
//
// Reading turns the name into a place in the file's list. Once every entity of a copy exists, that
// place gives the handle that goes in the field.
#pragma once

#include "base/name.h"
#include "base/schema_read.h"
#include "world/levels/draft.h"

typedef struct CirWorld CirWorld;

// Replaces the link of an entity field. `name` is a string, or NULL to leave the field with none.
bool cir_links_read(CirReader *reader, CirLevelComponent *component, const CirField *field,
                    const CirNode *name);

// Finds the target of every link, and reports those that have none, or several.
bool cir_links_resolve(CirReader *reader, CirFlatDrafts *flat);

// Fills the fields of entities that have just been made. `made` has the index of each.
void cir_links_fill(CirWorld *world, const CirLevelData *level, const uint32_t *made);

// The place of the entity that a field names, plus 1; or 0.
static inline uint32_t cir_link_target(const CirLevelComponent *component, const CirField *field)
{
    for (uint32_t i = 0; i < component->links.count; i++) {
        if (CIR_ITEMS(component->links)[i].field == cir_name_hash(field->name)) {
            return CIR_ITEMS(component->links)[i].target;
        }
    }
    return 0;
}
