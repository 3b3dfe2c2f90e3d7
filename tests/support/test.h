// support/test.h: cmocka, and what most tests share.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/diagnostics.h"

// Declares a test that has no fixture.
#define CIR_TEST(name) static void name(__attribute__((unused)) void **unused_state)

#define assert_contains(text, part) cir_test_assert_contains(text, part, __FILE__, __LINE__)

void cir_test_assert_contains(const char *text, const char *part, const char *file, int line);

// Keeps the first diagnostics that are reported, for a test to look at.
typedef struct CirTestDiagnostics {
    CirDiagnostics sink;
    CirError kept[16];
    uint32_t kept_count;
} CirTestDiagnostics;

// Clears `diagnostics` and gives the sink to pass to the code under test.
CirDiagnostics *cir_test_diagnostics(CirTestDiagnostics *diagnostics);
