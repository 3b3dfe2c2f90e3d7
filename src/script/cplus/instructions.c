#include "script/cplus/instructions.h"

#define DESCRIBE(name, a, b, c, d)                                                                 \
    {#name,                                                                                        \
     {CIR_CPLUS_OPERAND_##a, CIR_CPLUS_OPERAND_##b, CIR_CPLUS_OPERAND_##c,                         \
      CIR_CPLUS_OPERAND_##d}},

const CirCplusOperationInfo cir_cplus_operations[CIR_OP_COUNT] = {CIR_CPLUS_OPERATIONS(DESCRIBE)};
