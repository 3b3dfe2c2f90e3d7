#define _GNU_SOURCE
#include "platform/clock.h"

#include <time.h>

double cir_clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void cir_clock_sleep(double seconds)
{
    if (seconds <= 0) {
        return;
    }

    const time_t whole = (time_t)seconds;
    const struct timespec span = {whole, (long)((seconds - (double)whole) * 1e9)};
    nanosleep(&span, NULL);
}
