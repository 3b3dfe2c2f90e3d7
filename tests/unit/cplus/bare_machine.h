// A C+ machine with no engine around it, for the tests of the machine and of the verifier.
//
// Its host gives zero for every call, and refuses one that is given the string "refuse". A new
// thread runs up to its first pause, and is then dropped.
#pragma once

#include "script/cplus/vm/machine.h"

typedef struct BareMachine {
    CirHeap heap;
    CirCplusMachine machine;
    CirCplusCode code;
    CirCplusSlot *globals; // Exactly as many as there are, so that the sanitiser sees an overrun.

    int32_t result;
    uint32_t pause_count;
    float seconds_waited;
    uint32_t fault_count;
    CirError first_fault;
} BareMachine;

void bare_machine_create(BareMachine *bare, const CirCplusProgram *program, CirCplusLimits limits);
void bare_machine_destroy(BareMachine *bare);

// Calls a function with zeros, and resumes it after each of its first ten pauses.
CirCplusOutcome bare_machine_call(BareMachine *bare, uint32_t function);

uint32_t bare_machine_find(const CirCplusProgram *program, const char *function);
