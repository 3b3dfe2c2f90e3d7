// platform/lifeline.h: ends a child when this process ends, even if this one is killed.
//
// It is a pipe that nothing is written to. The child holds one end, and the kernel sends it SIGTERM
// when the other closes.
#pragma once

#include <stdbool.h>

typedef struct CirLifeline {
    int their_end; // For the child to inherit.
    int our_end;
} CirLifeline;

// On failure it sets errno, and leaves a lifeline that may be released.
bool cir_lifeline_open(CirLifeline *lifeline);

// `target` is as for kill: a process's id, or the negative of a group's.
void cir_lifeline_tie(const CirLifeline *lifeline, int target);

// Closes it, and signals nobody.
void cir_lifeline_release(CirLifeline *lifeline);
