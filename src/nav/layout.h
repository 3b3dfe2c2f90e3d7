// nav/layout.h: the obstacles, areas and links that one mesh has taken in. It is all of its state.
//
// A layout follows the components, but lags where catching up would rebuild too many tiles in one
// tick. How far it lags depends on nothing but the state.
#pragma once

#include "base/array.h"
#include "cirrate/system.h"
#include "nav/volume.h"

typedef struct CirNavLayoutHeader {
    CirEntity entity; // Has the `nav_mesh`.
    CirWorldId world;
    uint32_t next_turn;     // The rank of the volume that goes first, so that none waits for ever.
    uint32_t pending_count; // The changes that the last update left.
    uint32_t is_behind;     // It may differ from the components.
    uint32_t is_settled;    // It has been updated. The first update takes in everything.
} CirNavLayoutHeader;

typedef struct CirNavLayout {
    CirNavLayoutHeader header;
    CIR_ARRAY(CirNavVolume) volumes; // By entity index, then by role.
    uint64_t hash;                   // Of the volumes.
} CirNavLayout;

typedef enum CirNavUpdate {
    CIR_NAV_UPDATED,
    CIR_NAV_TOO_MANY_KINDS, // It is updated, but some volume counts as plain ground.
    CIR_NAV_OUT_OF_MEMORY,
} CirNavUpdate;

// Empties it, and keeps its memory.
void cir_nav_layout_reset(CirNavLayout *layout, CirEntity entity, CirWorldId world);

// Takes in the changes that fit within `budget` tiles, and at least one.
CirNavUpdate cir_nav_layout_update(CirContext *context, CirNavLayout *layout,
                                   const CirNavGrid *grid, uint32_t budget, CirArena *scratch);

// Brings `hash` up to date.
void cir_nav_layout_hash(CirNavLayout *layout);

void cir_nav_layout_save(const CirNavLayout *layout, CirStateWriter *writer);
bool cir_nav_layout_restore(CirNavLayout *layout, CirHeap *heap, CirStateReader *reader,
                            CirError *error);
bool cir_nav_layout_list(CirStateReader *reader, CirStateLister *lister, CirError *error);
