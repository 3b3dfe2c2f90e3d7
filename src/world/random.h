// world/random.h: seeded random numbers (Steele, Lea and Flood's SplitMix64).
#pragma once

#include "cirrate/types.h"

// Any value is a good seed.
typedef struct CirRandom {
    uint64_t state;
} CirRandom;

uint64_t cir_random_next(CirRandom *random);

// From 0 to `highest`, both included, with no bias.
uint64_t cir_random_up_to(CirRandom *random, uint64_t highest);
