// support/cplus.h: compiles C+ that is held in memory.
//
//     CirTestCplus *cplus = cir_test_cplus_create();
//     const CirCplusProgram *program = cir_test_cplus_compile(cplus, "int main() { return 4; }");
//     cir_test_cplus_destroy(cplus);
//
// The script's path is "test.cplus". All that these give lives until the fixture is destroyed.
#pragma once

#include "compile/cplus/compile.h"
#include "support/test.h"

typedef struct CirTestCplus {
    CirHeap heap;
    CirArena arena;
    CirTestDiagnostics diagnostics;     // Of the latest compile.
    const CirCplusCatalogue *catalogue; // Of cir_builtin_registry, unless a test puts another here.
    bool is_plain;                      // Leaves the code unoptimised.
    CirSource files[8];
    uint32_t file_count;
} CirTestCplus;

CirTestCplus *cir_test_cplus_create(void);

// Checks that `heap` holds nothing.
void cir_test_cplus_destroy(CirTestCplus *cplus);

// Adds a file that scripts may include.
void cir_test_cplus_file(CirTestCplus *cplus, const char *path, const char *text);

// A program that is packed and verified. An error is printed, and fails the test.
const CirCplusProgram *cir_test_cplus_compile(CirTestCplus *cplus, const char *text);

// The same, but an error gives NULL.
const CirCplusProgram *cir_test_cplus_try(CirTestCplus *cplus, const char *text);

// The checked tree, or NULL.
const CirCplusTree *cir_test_cplus_tree(CirTestCplus *cplus, const char *text);

// What the compiler is given for this text, which it does not copy. Clears `diagnostics`.
CirCplusInput cir_test_cplus_input(CirTestCplus *cplus, const char *text);
