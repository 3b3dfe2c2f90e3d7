// Runs a script's `main` on a machine with no engine behind it, and tells what came of that.
#pragma once

#include "base/buffer.h"
#include "support/cplus.h"

// Adds what it prints, with `|` after each line, `~` for each pause, and `!LINE:COLUMN` for a
// fault. A pause wipes every slot that its sites do not list, and fails if one lists a wiped slot.
void cir_test_run_main(const CirCplusProgram *program, CirBuffer *outcome);

// Fails unless the script has this outcome, both plain and optimised.
void cir_test_expect_outcome(const char *source, const char *expected);
