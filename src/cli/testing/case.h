// cli/testing/case.h: one test of a game, and what came of it.
#pragma once

#include "base/array.h"
#include "cirrate/error.h"

// Its texts live in the arena of the whole run.
typedef struct CirTestCase {
    const char *file; // Within the project: "tests/doors.lua".
    const char *name;

    const char *level; // NULL: the project's.
    uint64_t seed;
    uint32_t size[2];

    bool has_failed;
    CirError failure;
    double seconds;
} CirTestCase;

typedef CIR_ARRAY(CirTestCase) CirTestCases;
