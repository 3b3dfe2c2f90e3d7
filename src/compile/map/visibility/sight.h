// compile/map/visibility/sight.h: works out which clusters may be seen from which.
//
//     CirSight sight;
//     if (cir_sight_begin(&sight, graph, arena, jobs)) {
//         while (cir_sight_refine(&sight)) {
//         }
//         cir_sight_write_rows(&sight, rows);
//     }
//
// At every stage the sets hold all that can truly be seen, and they do not depend on the number of
// workers.
#pragma once

#include "base/arena.h"
#include "compile/keyed.h"
#include "compile/map/visibility/window.h"
#include "jobs/jobs.h"
#include "map/portal_graph.h"

enum {
    CIR_PASSAGE_AXES = 4
};

// A portal as it is crossed in one direction.
typedef struct CirPassage {
    CirSightPlane plane; // Faces the cluster that it leads to.
    const CirWindow *window;
    CirPoint center; // Of a ball around the window.
    double radius;
    CirPoint axes[CIR_PASSAGE_AXES]; // In its plane, an eighth of a turn apart.
    uint32_t from_cluster;
    uint32_t to_cluster;
    uint64_t *beyond; // A bit for each cluster that may be seen through it.
} CirPassage;

typedef struct CirSight {
    CirJobs *jobs;
    CirHeap *heap;
    uint32_t cluster_count;
    uint32_t row_words;
    CirPassage *passages;    // Those out of one cluster are together,
    uint32_t *first_passage; // from this one on. There is an entry past the last cluster.
    uint32_t passage_count;

    CirKeyed *order; // The passages, by the size of their first sets.
    uint32_t refined_count;
    uint64_t *results; // A row for each passage of a wave.
} CirSight;

// Gives each passage a rough set, quickly. False when memory runs out.
bool cir_sight_begin(CirSight *sight, const CirPortalGraph *graph, CirArena *arena, CirJobs *jobs);

// Narrows the sets of a few more passages. False once all are done.
bool cir_sight_refine(CirSight *sight);

// Fills the zeroed rows of a CirVisibility.
void cir_sight_write_rows(const CirSight *sight, uint64_t *rows);

// For this folder alone.

static inline bool cir_row_has(const uint64_t *row, uint32_t cluster)
{
    return (row[cluster / 64] >> cluster % 64 & 1) != 0;
}

static inline void cir_row_add(uint64_t *row, uint32_t cluster)
{
    row[cluster / 64] |= (uint64_t)1 << cluster % 64;
}

static inline void cir_row_remove(uint64_t *row, uint32_t cluster)
{
    row[cluster / 64] &= ~((uint64_t)1 << cluster % 64);
}

// Whether `other` lies in the passage's plane and faces the same way, as the two sides of a very
// thin cluster do. Neither is then clearly ahead, and yet a line can pass through both.
bool cir_passage_is_level_with(const CirPassage *passage, const CirPassage *other);

// Whether a line could cross `first` and then `later`, as far as their planes tell.
bool cir_passage_may_follow(const CirPassage *first, const CirPassage *later);

// search.c: marks, in a zeroed row, the clusters that lines through one passage may reach. False
// when memory runs out.
bool cir_sight_search(const CirSight *sight, const CirPassage *start, CirArena *scratch,
                      uint64_t *seen);
