// net/match/stopwatch.h: turns the caller's seconds into ticks, at the match's speed.
#pragma once

#include <stdbool.h>

typedef struct CirStopwatch {
    bool has_started;
    double now;   // In seconds.
    double ticks; // Since the first reading.
} CirStopwatch;

// Gives the ticks since the last reading. Time that runs backwards stands still.
static inline double cir_stopwatch_read(CirStopwatch *watch, double now, double ticks_per_second)
{
    if (watch->has_started && now < watch->now) {
        return 0;
    }

    const double passed = watch->has_started ? (now - watch->now) * ticks_per_second : 0;
    *watch = (CirStopwatch){true, now, watch->ticks + passed};
    return passed;
}
