// app/state/history.h: what rewinding needs: a snapshot now and then, and the input of every tick.
//
//     cir_history_add(&history, &input, limits, &error); // Before each tick.
//     cir_world_step(world, input.players, CIR_MAX_PLAYERS);
//     cir_history_go_back(&history, tick, &error);
//
// Going back restores the nearest snapshot before the tick, and simulates forward from there. Over
// its budget, history thins its snapshots, and only then forgets the oldest ticks.
#pragma once

#include "app/state/input_log.h"
#include "world/world.h"

typedef struct CirHistoryLimits {
    uint64_t ticks;
    size_t bytes;           // The newest snapshot is kept whatever its size.
    uint64_t promised_tick; // Whatever those two say, all since this tick is kept.
    bool is_portable;       // Snapshots take the slower form that a save file can hold.
} CirHistoryLimits;

// A snapshot, and the ticks that followed it.
typedef struct CirChapter {
    uint64_t tick;
    CirSnapshot snapshot; // Empty once it has been thinned out.
    CirBuffer inputs;
    bool follows_write; // Simulating the chapter before would not arrive here.
    bool is_portable;   // The snapshot's bytes are those of world/save/portable.h.
} CirChapter;

typedef struct CirHistory {
    CirContext *context;            // Set this; the rest starts as zero.
    CIR_ARRAY(CirChapter) chapters; // Oldest first.
    CirTickInput latest;            // Where the newest chapter's log stands.
    size_t snapshot_bytes;          // What the latest snapshot took.
    bool has_write;                 // Set this when anything but a tick changes the world.

    // The memory of what was last dropped, so that a full history allocates nothing.
    CirBuffer spare_inputs;
    CirSnapshot spare_snapshot;
} CirHistory;

// Notes the input of the tick that is about to run, after a snapshot if one is due. If that
// fails, the tick is left out: going back to it arrives at the last one before the gap.
bool cir_history_add(CirHistory *history, const CirTickInput *input, CirHistoryLimits limits,
                     CirError *error);

// The earliest tick that can be gone back to: the present one, if history is empty.
uint64_t cir_history_first_tick(const CirHistory *history);

// Takes a tick from the earliest to the one before the present, and forgets all that came after it.
bool cir_history_go_back(CirHistory *history, uint64_t tick, CirError *error);

size_t cir_history_bytes(const CirHistory *history);

// Leaves it empty and ready for use.
void cir_history_clear(CirHistory *history);
