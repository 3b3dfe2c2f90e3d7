// world/levels/levels.h: which level or unit each entity came from, so that edits can reach it.
//
// All of it is state, in portable bytes. A world that is restored to before an edit, or opened from
// an older save, takes that edit at its next reload.
#pragma once

#include "asset/assets.h"
#include "base/arena.h"
#include "world/labels.h"
#include "world/levels/outline.h"

// A level or a unit, in the version that the world's copies of it have.
typedef struct CirLevelFile {
    CirName name; // 0: the slot is free.
    bool is_unit;
    CirBuffer outline; // Empty if the file has never loaded.
    uint64_t outline_hash;

    // Not state.
    CirResource *resource;
    uint32_t version; // The resource's, when the outline was last found to be its own.
} CirLevelFile;

typedef struct CirOrigin {
    uint32_t file;     // An index plus 1. 0: the game made this entity.
    uint32_t index;    // In the file's outline.
    uint32_t instance; // Tells one copy of the file from another.
} CirOrigin;

typedef struct CirLoadedLevel {
    uint32_t file; // An index plus 1.
    uint32_t instance;
    uint32_t partition;
} CirLoadedLevel;

typedef struct CirLevels {
    CIR_ARRAY(CirLevelFile) files;
    CIR_ARRAY(CirOrigin) origins; // By entity. It may be shorter than the list of slots.
    CIR_ARRAY(CirLoadedLevel) loaded;
    CirLabels pins; // The overrides of spawned entities.
    uint32_t last_instance;

    // Not state.
    CirMap file_by_name;
    CirResource *broken; // The file that last failed to open.
    uint32_t edit_count;
    CirArena spawn_arena;
    CirMap id_lines;
} CirLevels;

// Creates, saves and frees a world's CirLevels.
extern const CirSystem cir_levels_system;

void cir_levels_clear(CirWorld *world);

// Waits for a file, and brings the world's copies of it up to date. Gives its index plus 1; or 0
// after filling `error`, with the state unchanged.
uint32_t cir_levels_open_file(CirWorld *world, CirName name, bool is_unit, CirError *error);

// The same for a level, which keeps its slot even if it is missing or broken.
uint32_t cir_levels_await_file(CirWorld *world, CirName name, CirError *error);

// Frees a file's slot, whether or not anything came from it.
void cir_levels_close_file(CirWorld *world, CirLevelFile *file);

// Frees the files that no entity or loaded level comes from.
void cir_levels_close_unused(CirWorld *world);

// Applies the resource's latest version to every copy, and says whether it was any different.
bool cir_levels_update_file(CirWorld *world, uint32_t file);

// False when memory runs out.
bool cir_levels_set_origin(CirWorld *world, uint32_t index, CirOrigin origin);

void cir_levels_forget_entity(CirLevels *levels, uint32_t index);

// Where an entity's level or unit sets a property of the component with this name. NULL if it does
// not, or if a spawn has overridden it. Valid until the assets are updated.
const CirPropertySite *cir_levels_find_property(CirWorld *world, CirEntity entity,
                                                CirName component, CirName name);

// For a name that turns out to be wrong only once other files have loaded. Fails the call with the
// error's message, at the line where the entity's level or unit sets that field, if it does.
void cir_levels_fail_field(CirContext *context, CirEntity entity, const char *component,
                           const char *field, const CirError *error);

typedef struct CirLevelRequest {
    CirName name;
    bool replaces;      // The world's other levels are unloaded, once this one has opened.
    bool clears;        // So is all else in the world.
    bool may_be_broken; // It then has no entities until it is mended.
} CirLevelRequest;

// The one way that a level enters the current world.
bool cir_levels_load(CirWorld *world, const CirLevelRequest *request, CirError *error);

// Destroys a level's entities, and takes it out of `loaded`.
void cir_levels_unload(CirWorld *world, uint32_t loaded_index);

void cir_levels_unload_all(CirWorld *world, uint32_t partition);

// Does what entity.spawn says. Gives an index, or 0 after filling `error`.
uint32_t cir_levels_spawn(CirWorld *world, const char *unit, const CirNode *overrides,
                          CirEntity parent, CirError *error);
