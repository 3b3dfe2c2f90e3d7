// script/cplus/vm/interpreter.h: carries out the instructions of a verified program.
#pragma once

#include "script/cplus/vm/machine.h"

// Runs the last of the run's frames from this instruction, until the first returns, or until a
// pause or a fault.
CirCplusOutcome cir_cplus_interpret(CirCplusRun *run, uint32_t first_instruction);
