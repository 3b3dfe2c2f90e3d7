// compile/anim/machine/compiler.h: compiles the state machine of an `.animation` file.
#pragma once

#include "anim/set.h"
#include "compile/anim/machine/source.h"
#include "compile/job.h"

// Fills `set->machine`, once the set has its clips and weight sets. Reports every error.
bool cir_machine_compile(CirCompileJob *job, const CirMachineSource *source, CirAnimationSet *set);
