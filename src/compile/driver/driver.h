// compile/driver/driver.h: keeps the units that are wanted up to date, many at once.
//
// Units run on the job system in three lanes, each with threads of its own: one for importers that
// may take seconds, one for background work that may take minutes, and one for everything else, so
// that a small edit never queues behind a large one. Threads: any, the callbacks included.
#pragma once

#include "compile/driver/unit.h"

typedef struct CirDriver CirDriver;

typedef struct CirDriverDesc {
    const CirWorkshop *workshop;
    const CirSetup *setup;

    // Both are called on the unit's thread: before a compiler runs, and when there is an answer.
    void (*started)(void *context, const CirUnit *unit, uint32_t done_count, uint32_t unit_count);
    void (*finished)(void *context, const CirUnit *unit, uint32_t edit_count);
    void *context;

    // These may not call the driver. The first: a compiler has been cancelled, or waits for another
    // and will be `started` again. The second: an edit has a new answer on its way. The engine
    // should swap that in together with `cause`, unless that is 0.
    void (*paused)(void *context, CirName unit);
    void (*expected)(void *context, CirName unit, CirName cause);
    void (*drafted)(void *context, const CirBlock *block, const void *bytes);
    void (*progressed)(void *context, CirName unit, const char *step, float fraction);

    // A compiler has run past the time limit. Nothing can stop it but the end of the process, so
    // this should end that. `was_edited`: its files have changed since. NULL: there is no limit.
    void (*overdue)(void *context, CirName unit, bool was_edited);
} CirDriverDesc;

CirDriver *cir_driver_create(const CirDriverDesc *desc, CirError *error);

// Starts no more units, and ends every wait.
void cir_driver_stop(CirDriver *driver);

// Stops, and waits for the units that are running. Accepts NULL.
void cir_driver_destroy(CirDriver *driver);

// Answers for the unit now, and after each change to what it depends on. False when memory runs
// out.
bool cir_driver_request(CirDriver *driver, CirName unit, const CirResourceType *wanted_as,
                        bool is_forced);

void cir_driver_forget(CirDriver *driver, CirName unit);

// Answers again for every unit that is wanted.
void cir_driver_refresh(CirDriver *driver);

// Waits until nothing is queued or running. False if the driver was stopped.
bool cir_driver_wait(CirDriver *driver, bool includes_background);

// Answers again for the units that have looked at a file, which has changed without a write.
void cir_driver_touch(CirDriver *driver, const char *path);

// Answers for a unit as it was last wanted, if it was. False when memory runs out.
bool cir_driver_check(CirDriver *driver, CirName unit);

// Waits for one unit, and for all that are quick. False if the driver was stopped.
bool cir_driver_wait_for_unit(CirDriver *driver, CirName unit);
