// cirrate/world.h: the running world, its time and its random numbers.
#pragma once

#include "cirrate/api.h"

// A handle to a world. It has an entity handle's form, so scripts treat both alike.
typedef CirEntity CirWorldId;

extern const CirType cir_type_world;
#define CIR_API_TYPE_WORLD (CirWorldId, cir_type_world, scalar.entity, PLAIN)

// clang-format off
#define CIR_WORLD_API(API)                                                                         \
    API(world, current, READS, WORLD, "Gives the world that finding and creating go by.")          \
    API(time, tick, READS, UINT, "Gives the tick's number: 0 at the start, 1 in the first.")       \
    API(time, seconds, READS, FLOAT, "Gives the time that has passed in the current world.")       \
    API(time, delta, READS, FLOAT, "Gives the seconds that a tick lasts in the current world.")    \
    API(random, number, WRITES, FLOAT, "Gives a random number that is at least 0 and below 1.")    \
    API(random, range, WRITES, FLOAT, "Gives a random number between two others.",                 \
        (FLOAT, low, "One end."),                                                                  \
        (FLOAT, high, "The other end."))                                                           \
    API(random, integer, WRITES, INT, "Gives a random whole number; each is equally likely.",      \
        (INT, low, "The lowest that it may be."),                                                  \
        (INT, high, "The highest that it may be."))                                                \
    API(random, direction, WRITES, VEC3, "Gives a random vector of length 1.")                     \
    API(random, seed, WRITES, VOID, "Starts the random numbers afresh, as `--seed` does.",         \
        (UINT, seed, "The same seed gives the same numbers."))
// clang-format on

CIR_WORLD_API(CIR_API_DECLARE)
