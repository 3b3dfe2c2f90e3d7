// compile/driver/driver_state.h: the inside of a CirDriver, which driver.c, lanes.c and needs.c
// share. Each function here is called with the driver's lock, and gives it up for any long work.
#pragma once

#include "base/array.h"
#include "compile/driver/driver.h"
#include "compile/driver/namers.h"
#include "compile/driver/watchdog.h"
#include "compile/driver/watcher.h"

typedef struct CirDriverEntry CirDriverEntry;

typedef struct CirDriverLane {
    CirDriver *driver;
    CirJobs *jobs;
    uint32_t width;
    uint32_t task_count;
    CirDriverEntry *first;
    CirDriverEntry *last;
} CirDriverLane;

// Lets a unit that may have crashed an earlier compiler run with no other beside it.
typedef struct CirGate {
    uint32_t compiling_count;
    bool is_one_alone;
} CirGate;

// What came of a unit's last run, for the units that need it.
typedef struct CirOutcome {
    uint64_t slot;
    uint64_t key;
    CirMap checksums;  // Of each output, by its name.
    CirError *failure; // Its first error; NULL if it succeeded, or if memory ran out.
    bool has_succeeded;
} CirOutcome;

// What the driver knows of a unit. It lasts as long as the driver, since the watcher points to it.
struct CirDriverEntry {
    CirUnitHost host; // First, so that a pointer to one is a pointer to the other.
    CirDriver *driver;
    CirName name;
    const CirResourceType *wanted_as;
    bool is_wanted; // By the engine or the build, rather than only by other units.
    bool is_forced;
    bool is_busy;    // Queued or running.
    bool is_stale;   // Has never run, or something has changed since it started.
    bool was_edited; // Since it started.
    bool has_existed;
    bool is_slow; // These two are its compiler's, and are known once it has run.
    bool is_background;
    CirNamer namer;

    CirDriverLane *queue; // Where it waits its turn, or NULL.
    CirDriverEntry *next_queued;

    // Of the run in hand.
    CirDriverLane *lane;
    CirUnit *unit;
    bool is_compiling;
    bool wants_slow_lane;
    CirVigil vigil;

    CirOutcome outcome;
    CIR_ARRAY(CirDriverEntry *) needers; // Every unit that has ever needed this one.
    CirDriverEntry *waits_for;
    uint32_t waiter_count;
    uint64_t visit; // The last walk that came this way.

    bool runs_alone;
    const char *crash;  // What killed the last compiler while this ran alone, or NULL.
    uint64_t crash_key; // Of the failure that says so.
};

struct CirDriver {
    CirDriverDesc desc;
    CirWatcher *watcher;
    CirWatchdog watchdog;
    uint32_t worker_count;

    CirMutex mutex; // Guards the rest, and the entries.
    CirCondition changed;
    CirArena arena;
    CirMap entries;
    CirMap contents; // From a unit and a file that it read, to the hash of what it last read there.
    CirNamers namers;
    CirDriverLane quick;
    CirDriverLane slow;
    CirDriverLane background;
    CirGate gate;
    CirGate background_gate;
    uint32_t busy_count;
    uint32_t busy_background_count;
    uint32_t done_count; // Since it was last idle.
    uint32_t edit_count;
    uint32_t last_batch;
    uint64_t visit;
    bool follows_each_unit; // Somebody is to be woken whenever one finishes.
    bool is_stopped;
};

// driver.c. NULL when memory runs out.
CirDriverEntry *cir_driver_entry(CirDriver *driver, CirName name);

// lanes.c

bool cir_lane_open(CirDriverLane *lane, CirError *error);

// Has the entry run again, after any run that it is in.
void cir_entry_schedule(CirDriverEntry *entry);

// Takes a queued entry out of its turn, and runs it on this thread, which is one of `lane`'s.
void cir_entry_run_now(CirDriverEntry *entry, CirDriverLane *lane);

// A compiler that waits for another is not to blame for a crash, nor for the time that passes.
void cir_entry_pause(CirDriverEntry *entry);
void cir_entry_resume(CirDriverEntry *entry);

// needs.c

void cir_entry_keep_outcome(CirDriverEntry *entry, const CirUnit *unit);

// A CirUnitHost's `ask`. It takes the lock.
bool cir_entry_ask(CirUnitHost *host, const CirNeed *need, CirAnswer *answer);
