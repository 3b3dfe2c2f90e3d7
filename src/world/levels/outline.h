// world/levels/outline.h: what is remembered of a version of a file, to find what an edit changed.
//
// An outline has each entity's key and parent, and a hash of each value that is not the default.
// It goes by names, so it still serves when a save is opened by another build,
// after the file has been edited.
#pragma once

#include "base/buffer.h"
#include "world/level.h"
#include "world/save/table.h"

typedef struct CirWorld CirWorld;

typedef struct CirOutlineEntity {
    CirName key;      // Its id, or else its name.
    CirName unit;     // As a CirLevelEntity's `source_unit`.
    uint64_t content; // A hash of all that is written in it, its children included.
    uint32_t parent;  // As in a CirLevelEntity.
    uint32_t descendant_count;
    uint32_t first_mark;
    uint32_t mark_count;
} CirOutlineEntity;

typedef struct CirMark {
    CirName name;
    uint32_t owner; // See cir_level_owner.
    uint32_t value; // See cir_mark_value. For a link, its target.
} CirMark;

// Points into an outline's bytes.
typedef struct CirOutline {
    const CirOutlineEntity *entities;
    uint32_t entity_count;
    const CirMark *marks;
    uint32_t mark_count;
} CirOutline;

uint32_t cir_mark_value(const void *value, size_t size);

// For a scalar field. A choice goes by its word and a number by its worth, so that a build which
// reorders the choices or changes the kind of number does not look like an edit of the file.
uint32_t cir_mark_field_value(const CirType *type, const void *value);

// Replaces the bytes with the outline of a level or a unit. False when memory runs out.
bool cir_outline_write(const CirWorld *world, const CirLevelData *level, bool is_unit,
                       CirBuffer *bytes);

// Replaces the bytes with those of tables from a save, and checks them. A failure leaves none.
bool cir_outline_assemble(CirTable entities, CirTable marks, CirBuffer *bytes, CirError *error);

// No bytes give an outline with no entities.
CirOutline cir_outline_view(const CirBuffer *bytes);
