// compile/anim/pack.h: rounds the numbers of one strand, and packs them into its rows.
#pragma once

#include "anim/clip.h"
#include "base/arena.h"

// One float of a pose, over a strand.
typedef struct CirSeries {
    uint16_t target;     // As a channel's.
    const float *values; // One for each row.
    float low;
    float high;
    float slack; // How far rounding may move a value.
} CirSeries;

// Fills the rows and channels of a strand that has all else. They live in `arena`. There is at
// least one series, and they are left in another order. False when memory runs out.
bool cir_strand_pack(CirSeries *series, uint32_t count, CirArena *scratch, CirArena *arena,
                     CirClipStrand *strand);
