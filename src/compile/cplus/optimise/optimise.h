// compile/cplus/optimise/optimise.h: makes a function's instructions fewer.
//
// Each step takes time in proportion to the code. None joins two statements or drops one that can
// be reached, so a debugger can stop at any of them and find every variable as the source says.
#pragma once

#include "base/arena.h"
#include "compile/cplus/optimise/draft.h"

typedef struct CirCplusRuleIndex CirCplusRuleIndex;

// The table of rules, ordered for searching. NULL when memory runs out.
const CirCplusRuleIndex *cir_cplus_index_rules(CirArena *arena);

// The steps, in the order that they must run.

// Sends a jump that lands on another straight to the end of the chain.
void cir_cplus_thread_jumps(CirCplusDraft draft);

// Removes what cannot be reached and jumps that go nowhere, and sets `is_target`. False when memory
// runs out.
bool cir_cplus_remove_dead_code(CirCplusDraft draft, CirArena *scratch);

// Joins neighbours into one instruction: a result with its copy, and the pairs in rules.c.
void cir_cplus_fuse(CirCplusDraft draft, const CirCplusRuleIndex *rules);
