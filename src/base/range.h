// base/range.h: two numbers to draw from between. In a file, one number stands for both.
#pragma once

#include "cirrate/schema.h"

typedef struct CirRange {
    float low;
    float high;
} CirRange;

extern const CirType cir_type_range;

static inline float cir_range_at(CirRange range, float share)
{
    return range.low + (range.high - range.low) * share;
}
