// compile/cplus/near_miss.h: tells a misspelt event from one that is only heard elsewhere.
#pragma once

#include <stdbool.h>

// True if two `group::name`s are one slip apart, and not as names are that go together: `close` and
// `closed`, `wave1` and `wave2`, or `x` and `y`.
bool cir_cplus_is_near_miss(const char *called, const char *defined);
