// cirrate/cplus_native.h: which C+ scripts run as native code. See docs/cplus_native.md.
#pragma once

#include "cirrate/api.h"

// clang-format off
#define CIR_CPLUS_NATIVE_API(API)                                                                  \
    API(cplus, back_ends, LOCAL, TREE,                                                             \
        "Lists the C+ scripts in use. Each has its `script`, its `back_end` (`native` or "         \
        "`interpreter`), the `reason` if it is interpreted, and its `native_runs` so far.")
// clang-format on

CIR_CPLUS_NATIVE_API(CIR_API_DECLARE)
