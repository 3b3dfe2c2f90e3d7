// world/levels/saved.h: a world's CirLevels as tables, in a snapshot or a file.
//
// They are: a header, each file with its outline, the origins, the loaded levels, and the pins.
#pragma once

#include "world/levels/levels.h"

typedef struct CirSavedLevels {
    uint32_t file_count;
    uint32_t last_instance;
} CirSavedLevels;

// Points into what it was read from.
typedef struct CirSavedLevelFile {
    const char *path; // Empty: the slot is free.
    bool is_unit;
    uint64_t outline_hash; // 0: it has never loaded.
    CirTable entities;     // CirOutlineEntity
    CirTable marks;        // CirMark
} CirSavedLevelFile;

void cir_levels_save(const CirLevels *levels, CirStateWriter *writer);

// Call these in order, the second once for each file. The pins follow.
bool cir_levels_read_header(CirTableReader *reader, CirSavedLevels *header, CirError *error);
bool cir_levels_read_file(CirTableReader *reader, CirSavedLevelFile *file, CirError *error);
bool cir_levels_read_copies(CirTableReader *reader, CirTable *origins, CirTable *loaded,
                            CirError *error);

// The `list` of cir_levels_system.
bool cir_levels_list(CirStateReader *bytes, CirStateLister *lister, CirError *error);
