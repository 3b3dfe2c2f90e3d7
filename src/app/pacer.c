#include "app/pacer.h"

#include <math.h>

uint32_t cir_pacer_advance(CirPacer *pacer, double now)
{
    const double owed = pacer->owed + (now - pacer->now) / pacer->tick_seconds;
    const double due = floor(owed);

    pacer->now = now;
    pacer->owed = owed - due;
    return (uint32_t)fmin(due, CIR_PACER_MAX_TICKS);
}

float cir_pacer_fraction(const CirPacer *pacer)
{
    return (float)pacer->owed;
}

double cir_pacer_time_left(const CirPacer *pacer, double now)
{
    const double next_tick_at = pacer->now + (1 - pacer->owed) * pacer->tick_seconds;
    return fmax(next_tick_at - now, 0);
}
