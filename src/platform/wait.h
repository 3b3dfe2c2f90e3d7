// platform/wait.h: waits for the first of several things, in a loop that serves them all.
//
//     CirWait wait = {0};
//     cir_wait_add(&wait, signal.handle);
//     cir_wait_for_any(&wait, 0.25);
#pragma once

#include "cirrate/types.h"

enum {
    CIR_WAIT_MAX_HANDLES = 256
};

typedef struct CirWait {
    int handles[CIR_WAIT_MAX_HANDLES];
    uint32_t count;
} CirWait;

// Takes the handle of a signal, a watch, a pipe or a child's stream. Passes over a negative one.
void cir_wait_add(CirWait *wait, int handle);

// Returns when one can be read or has closed, or after `seconds`. It may also return early.
void cir_wait_for_any(const CirWait *wait, double seconds);
