// Times snapshots of a whole world, and restoring them.
#include <stdio.h>

#include "workload.h"

enum {
    COPY_COUNT = 100
};

bool mark_copies(CirEngine *engine, bool steps_between, CirError *error)
{
    double snapshot_time = 0;
    double restore_time = 0;
    for (uint32_t i = 0; i < COPY_COUNT; i++) {
        const double began = milliseconds_now();
        CirSnapshot *snapshot = cir_engine_snapshot(engine, error);
        const double taken = milliseconds_now();
        const bool is_restored = snapshot != NULL && cir_engine_restore(engine, snapshot, error);
        restore_time += milliseconds_now() - taken;
        snapshot_time += taken - began;

        cir_engine_free_snapshot(engine, snapshot);
        if (!is_restored || (steps_between && !cir_engine_step(engine, error))) {
            return false;
        }
    }

    fprintf(stderr, "@figure snapshot_ms=%f restore_ms=%f\n", snapshot_time / COPY_COUNT,
            restore_time / COPY_COUNT);
    return true;
}
