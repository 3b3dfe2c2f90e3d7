// app/pacer.h: turns the passing of real time into a whole number of ticks.
//
//     CirPacer pacer = {.tick_seconds = 1.0 / 60, .now = cir_clock_seconds()};
//     for (uint32_t due = cir_pacer_advance(&pacer, cir_clock_seconds()); due > 0; due--) {
//         tick();
//     }
//     draw(cir_pacer_fraction(&pacer));
#pragma once

#include "cirrate/types.h"

enum {
    // Past this, time is dropped and the game slows down: otherwise a slow frame would call for
    // more ticks, and so make the next one slower still.
    CIR_PACER_MAX_TICKS = 10
};

typedef struct CirPacer {
    double tick_seconds;
    double now;
    double owed; // Ticks' worth of time that has passed but has not been simulated. Below 1.
} CirPacer;

// Moves on to the time `now`, and gives the number of ticks to run.
uint32_t cir_pacer_advance(CirPacer *pacer, double now);

// How far the time is from the latest tick to the next, from 0 to 1.
float cir_pacer_fraction(const CirPacer *pacer);

// The seconds from `now` until another tick is due; 0 if one is.
double cir_pacer_time_left(const CirPacer *pacer, double now);
