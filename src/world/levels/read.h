// world/levels/read.h: reads entities in a level's form, over the units that they name.
//
// The compiler reads files with this and entity.spawn reads overrides, so both mean the same.
#pragma once

#include "base/map.h"
#include "base/schema_read.h"
#include "world/levels/draft.h"

typedef struct CirLevelReader CirLevelReader;

struct CirLevelReader {
    CirReader reader;
    CirMap *id_lines; // Working memory, which starts empty. NULL: siblings may share an id.
    uint32_t copied_count;

    // Gives the unit that `path`, a string, names; or NULL after reporting why not.
    const CirLevelData *(*find_unit)(CirLevelReader *level, const CirNode *path, CirName *name);
    void *context;
};

// Reads a .level file's root.
bool cir_level_read(CirLevelReader *level, const CirNode *root, CirFlatDrafts *flat);

// Reads one entity, which may be NULL. `unit` is the path of the unit that it starts from, or NULL
// to go by the entity's own `unit` key.
bool cir_level_read_unit(CirLevelReader *level, const CirNode *unit, const CirNode *entity,
                         CirFlatDrafts *flat);
