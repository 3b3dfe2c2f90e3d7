// nav/workshop.h: rebuilds tiles under obstacles and areas, and remembers the latest.
//
// A tile is a function of its compiled voxels and of the volumes on it, so remembering one changes
// no result. It makes a door that has been shut before, or a rewind, cost a copy and not a build.
#pragma once

#include "jobs/jobs.h"
#include "nav/layout.h"

enum {
    CIR_NAV_BATCH_SIZE = 8,
    CIR_NAV_REMEMBERED_TILES = 1024,
};

typedef struct CirNavOrder {
    uint32_t tile;
    uint64_t key; // Tells this version of this tile from every other, in any mesh.

    CirNavBytes polygons; // The result, which lasts until the next batch. It may be empty.
    bool has_failed;      // It is too intricate, or memory ran out.
} CirNavOrder;

typedef struct CirNavBatch {
    const CirNavBaked *baked;
    const CirNavGrid *grid;
    const CirNavLayout *layout;
    const CirNavAreas *areas;
    CirNavOrder orders[CIR_NAV_BATCH_SIZE];
    uint32_t count;
} CirNavBatch;

typedef struct CirNavRemembered {
    uint64_t key;
    uint64_t start; // Counts every byte that has gone through the ring.
    uint32_t size;
} CirNavRemembered;

// Zero, with `heap` set, is ready for use.
typedef struct CirNavWorkshop {
    CirHeap *heap;
    uint64_t built_count; // Tiles that were not remembered.

    CirArena arenas[CIR_NAV_BATCH_SIZE];
    ZSTD_DCtx *decompressors[CIR_NAV_BATCH_SIZE];

    // Two rings, in which the newest overwrite the oldest.
    CirNavRemembered *remembered;
    uint8_t *bytes;
    uint64_t remembered_count;
    uint64_t byte_count;
} CirNavWorkshop;

// Fills each order, with jobs, and waits for them.
void cir_nav_workshop_run(CirNavWorkshop *workshop, CirJobs *jobs, CirNavBatch *batch);

void cir_nav_workshop_free(CirNavWorkshop *workshop);
