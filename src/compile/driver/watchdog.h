// compile/driver/watchdog.h: notices a compiler that has run for too long. Threads: any.
#pragma once

#include "platform/thread.h"

#define CIR_TIME_LIMIT_VARIABLE "CIRRATE_COMPILE_SECONDS"

// One run of a compiler. It must stay at its address until it is ended.
typedef struct CirVigil {
    void *subject;
    double deadline;
    struct CirVigil *next;
} CirVigil;

typedef struct CirWatchdog {
    double limit;                   // In seconds.
    void (*overdue)(void *subject); // Called once at most. The run cannot end meanwhile.
    CirThread thread;

    CirMutex mutex; // Guards the rest.
    CirCondition changed;
    CirVigil *vigils; // The oldest first.
    bool is_closing;
} CirWatchdog;

// With NULL for `overdue`, it watches nothing. Close it whether or not this succeeds.
bool cir_watchdog_open(CirWatchdog *watchdog, void (*overdue)(void *subject), CirError *error);
void cir_watchdog_close(CirWatchdog *watchdog);

void cir_watchdog_begin(CirWatchdog *watchdog, CirVigil *vigil, void *subject);

// Starts its time again. Does nothing between an end and the next beginning.
void cir_watchdog_renew(CirWatchdog *watchdog, CirVigil *vigil);

void cir_watchdog_end(CirWatchdog *watchdog, const CirVigil *vigil);
