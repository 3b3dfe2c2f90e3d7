// A radix sort from the lowest byte up, which skips each byte that all keys share.
#include "render/view/sort.h"

enum {
    DIGIT_BITS = 8,
    DIGIT_VALUES = 1 << DIGIT_BITS,
};

static void sort_by_digit(const CirSortEntry *from, CirSortEntry *to, uint32_t count, int shift)
{
    uint32_t starts[DIGIT_VALUES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        starts[from[i].key >> shift & (DIGIT_VALUES - 1)]++;
    }

    uint32_t total = 0;
    for (uint32_t digit = 0; digit < DIGIT_VALUES; digit++) {
        const uint32_t size = starts[digit];
        starts[digit] = total;
        total += size;
    }

    for (uint32_t i = 0; i < count; i++) {
        to[starts[from[i].key >> shift & (DIGIT_VALUES - 1)]++] = from[i];
    }
}

const CirSortEntry *cir_sort_entries(CirSortEntry *entries, CirSortEntry *spare, uint32_t count)
{
    uint64_t differing_bits = 0;
    for (uint32_t i = 1; i < count; i++) {
        differing_bits |= entries[i].key ^ entries[0].key;
    }

    for (int shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((differing_bits >> shift & (DIGIT_VALUES - 1)) != 0) {
            sort_by_digit(entries, spare, count, shift);
            CirSortEntry *sorted = spare;
            spare = entries;
            entries = sorted;
        }
    }
    return entries;
}
