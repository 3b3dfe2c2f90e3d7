// script/cplus/reciprocal.h: divides an int by a constant with a multiplication, as C compilers do.
//
// The method is that of Granlund and Montgomery, "Division by Invariant Integers using
// Multiplication", section 5. It is exact for every dividend. The divisor must be above 1.
#pragma once

#include <stdint.h>

// The reciprocal is scaled by 2 to this power, which makes it just fill 32 bits.
static inline int cir_cplus_reciprocal_shift(uint32_t divisor)
{
    return 63 - __builtin_clz(divisor - 1);
}

static inline uint32_t cir_cplus_reciprocal(uint32_t divisor)
{
    return (uint32_t)((UINT64_C(1) << cir_cplus_reciprocal_shift(divisor)) / divisor + 1);
}

static inline int32_t cir_cplus_quotient(int32_t dividend, uint32_t divisor, uint32_t reciprocal)
{
    const int64_t rounded_down =
        (int64_t)dividend * reciprocal >> cir_cplus_reciprocal_shift(divisor);
    return (int32_t)rounded_down + (dividend < 0);
}
