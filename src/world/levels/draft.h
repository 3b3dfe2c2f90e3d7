// world/levels/draft.h: entities as a tree that overrides can change, before it is made flat.
//
// Ownership: drafts live in an arena, and point into the units that they are copies of. A list is
// therefore replaced, never written to.
#pragma once

#include "base/arena.h"
#include "cirrate/node.h"
#include "world/level.h"

typedef struct CirDraft CirDraft;

struct CirDraft {
    CirLevelEntity entity;
    CirDraft *first_child;
    CirDraft *last_child;
    CirDraft *next;
    bool is_removed;
    uint32_t place; // Its index in the flat list, plus 1. 0: it is not in one.

    // For a copy of a unit's entity: which one, and the copy of that unit's top entity.
    CirName unit;
    uint32_t index_in_unit;
    CirDraft *top;

    bool is_inherited;          // It came with a unit, and no override has named it yet.
    const CirNode *node;        // Its entity in the text being read. NULL if that has none.
    const CirNode *static_node; // Where it was made static, if in the text being read.
    uint32_t instance;          // For whoever spawns a `top`.
};

// Each of these gives NULL when memory runs out.
CirDraft *cir_draft_create(CirArena *arena);
CirDraft *cir_draft_copy_unit(CirArena *arena, CirName name, const CirLevelData *unit);

void cir_draft_add_child(CirDraft *parent, CirDraft *child);

// Replaces the list with a copy that has one more item, of zeros, and points to that.
void *cir_draft_extend(CirArena *arena, CirSpan *list, size_t item_size);

// Notes that a value has been written over the unit's, if the draft has a unit.
bool cir_draft_note_override(CirArena *arena, CirDraft *draft, uint32_t owner, CirName name);

typedef struct CirFlatDrafts {
    CirLevelData level;
    CirDraft **drafts; // One for each of its entities.
} CirFlatDrafts;

// Lists `first`, its later siblings and all below them. False when memory runs out.
bool cir_draft_flatten(CirArena *arena, CirDraft *first, CirFlatDrafts *flat);
