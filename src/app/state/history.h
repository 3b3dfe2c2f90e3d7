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

// Where a seek has left the world. What history holds beyond that is the future.
typedef struct CirHistoryVisit {
    bool is_on;
    uint64_t last_tick; // Where the future ends.
    uint32_t chapter;
    size_t inputs_size; // How much of that chapter's log has been played.
} CirHistoryVisit;

typedef struct CirHistory {
    CirContext *context;            // Set this; the rest starts as zero.
    CIR_ARRAY(CirChapter) chapters; // Oldest first.
    CirTickInput latest;            // Where the log of the present chapter stands.
    size_t snapshot_bytes;          // What the latest snapshot took.
    bool has_write;                 // Set this when anything but a tick changes the world.

    CirHistoryVisit visit;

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

// As going back, but to any tick up to the last, and the future is kept until the next tick runs.
// If anything but a tick or a seek has changed the world, keep the present first.
bool cir_history_seek(CirHistory *history, uint64_t tick, CirError *error);

// Forgets the future, and takes a snapshot, so that a seek can come back to the world as it is.
bool cir_history_keep_present(CirHistory *history, CirHistoryLimits limits, CirError *error);

// The latest tick that can be sought.
uint64_t cir_history_last_tick(const CirHistory *history);

// How many chapters, and how many bytes of one's log, lead up to the present.
uint32_t cir_history_past_count(const CirHistory *history);
size_t cir_history_past_inputs(const CirHistory *history, uint32_t chapter);

size_t cir_history_bytes(const CirHistory *history);

// Leaves it empty and ready for use.
void cir_history_clear(CirHistory *history);
