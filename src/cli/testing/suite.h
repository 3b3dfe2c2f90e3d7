// cli/testing/suite.h: finds a game's tests, runs each, and reports.
#pragma once

#include "cli/command.h"

typedef struct CirSuiteFlags {
    const char *filter;
    const char *junit;
    bool accept;
    uint64_t seed;
    uint32_t worker_count;
} CirSuiteFlags;

extern const CirOption cir_suite_options[];

// The operand is the project, and the settings start with a CirSuiteFlags. With a `bundle` the game
// is that, and `tests_pack` holds the compiled tests. Otherwise both are NULL.
CirExitStatus cir_suite_run(const CirInvocation *invocation, const char *bundle,
                            const char *tests_pack);
