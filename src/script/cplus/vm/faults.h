// script/cplus/vm/faults.h: the wording of the machine's own faults, which both back ends share.
#pragma once

#include "script/cplus/vm/machine.h"

typedef enum CirCplusFault {
    CIR_CPLUS_FAULT_INDEX,
    CIR_CPLUS_FAULT_DIVISION,
    CIR_CPLUS_FAULT_DEPTH,
    CIR_CPLUS_FAULT_STACK,
    CIR_CPLUS_FAULT_BUDGET,
    CIR_CPLUS_FAULT_ADDRESS,
    CIR_CPLUS_FAULT_STRING,
    CIR_CPLUS_FAULT_NESTING,
} CirCplusFault;

// Sets the machine's `fault`, and gives CIR_CPLUS_FAULTED. Only an INDEX uses `index`. It reads the
// array's size from the instruction that the run's last frame stands at.
CirCplusOutcome cir_cplus_raise(CirCplusRun *run, CirCplusFault fault, int32_t index);
