// script/cplus/verify/verifier.h: what the two halves of cir_cplus_verify share.
//
// The tables are checked first, so the check of the code may trust them. The time that both take
// follows the program's size.
#pragma once

#include "script/cplus/program.h"

// Each gives what is wrong, or NULL.
const char *cir_cplus_check_instruction(const CirCplusProgram *program,
                                        const CirCplusFunction *function, uint32_t index);
const char *cir_cplus_check_code_shape(const CirCplusProgram *program,
                                       const CirCplusFunction *function);

// Whether `count` things from `first` are among `limit` of them.
static inline bool cir_cplus_lies_within(uint64_t first, uint64_t count, uint64_t limit)
{
    return first <= limit && count <= limit - first;
}
