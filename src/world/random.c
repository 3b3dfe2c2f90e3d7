#include "world/random.h"

uint64_t cir_random_next(CirRandom *random)
{
    random->state += 0x9e3779b97f4a7c15u;

    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

uint64_t cir_random_up_to(CirRandom *random, uint64_t highest)
{
    // A remainder would favour low numbers, so draw just enough bits and refuse what is too high.
    const uint64_t mask = UINT64_MAX >> __builtin_clzll(highest | 1);
    uint64_t number = cir_random_next(random) & mask;
    while (number > highest) {
        number = cir_random_next(random) & mask;
    }
    return number;
}
