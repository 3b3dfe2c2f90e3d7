// platform/clock.h: real time. Never for a tick.
#pragma once

// Seconds since some fixed moment; never goes back.
double cir_clock_seconds(void);

void cir_clock_sleep(double seconds);
