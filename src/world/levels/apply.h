// world/levels/apply.h: gives one entity of the world the values that a file has for it.
#pragma once

#include "base/arena.h"
#include "world/levels/outline.h"

// Makes the entity, without its children. Gives its index, or 0 after filling `error`.
uint32_t cir_level_create_entity(CirWorld *world, const CirLevelEntity *written, uint32_t parent,
                                 CirError *error);

// Keeps the values that were written over a spawned entity's unit safe from edits to that unit.
bool cir_level_pin_overrides(CirWorld *world, uint32_t index, const CirLevelEntity *written);

typedef struct CirEntityEdit {
    CirWorld *world;
    CirArena *scratch;
    CirEntity entity;
    const CirMark *marks; // What the file had.
    uint32_t mark_count;
    const CirLevelEntity *written; // What it has now.
    bool is_spawned;
} CirEntityEdit;

// Applies the values that differ, but for those that are pinned, and those from a unit that the
// game has changed. After a failure it still applies what it can.
bool cir_level_edit_entity(const CirEntityEdit *edit, CirError *error);

// One copy of a file, before and after an edit. A handle is null if the game has destroyed it.
typedef struct CirCopyEdit {
    const CirEntity *before;
    uint32_t before_count;
    const CirEntity *after;
    const uint32_t *matches; // See cir_level_match.
} CirCopyEdit;

// The same for the fields that name other entities, once all of those have been edited or made.
bool cir_level_edit_links(const CirEntityEdit *edit, const CirCopyEdit *copy, CirError *error);
