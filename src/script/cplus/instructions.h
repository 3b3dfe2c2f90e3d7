// script/cplus/instructions.h: the instruction set, declared once.
//
// A row gives an operation and what its operands a, b, c and d are. The verifier, the listing, the
// optimiser and the translation to C all work from those, so a new operation is a row and its
// meaning. An instruction reads all of its inputs before it writes, so operands may overlap.
//
// A slot is read as the type that it was last written as, which lets native code keep each in a
// variable of that type. The exceptions are a function's pinned slots, which stay in memory.
#pragma once

#include "script/cplus/type.h"

typedef enum CirCplusOperand {
    CIR_CPLUS_OPERAND_NONE,

    // The first slot of a value in the frame, which is read or written. An address is an INT.
    CIR_CPLUS_OPERAND_INT_IN,
    CIR_CPLUS_OPERAND_FLOAT_IN,
    CIR_CPLUS_OPERAND_VECTOR_IN,
    CIR_CPLUS_OPERAND_STRING_IN,
    CIR_CPLUS_OPERAND_HANDLE_IN,
    CIR_CPLUS_OPERAND_INT_OUT,
    CIR_CPLUS_OPERAND_FLOAT_OUT,
    CIR_CPLUS_OPERAND_VECTOR_OUT,
    CIR_CPLUS_OPERAND_STRING_OUT,
    CIR_CPLUS_OPERAND_HANDLE_OUT,
    CIR_CPLUS_OPERAND_INT_IN_OUT,

    CIR_CPLUS_OPERAND_INT_VALUE,
    CIR_CPLUS_OPERAND_FLOAT_VALUE,
    CIR_CPLUS_OPERAND_DIVISOR,
    CIR_CPLUS_OPERAND_COUNT,
    CIR_CPLUS_OPERAND_TEXT,   // One of the program's `texts`.
    CIR_CPLUS_OPERAND_GLOBAL, // A slot of the globals.
    CIR_CPLUS_OPERAND_LOCAL,  // A pinned slot of the frame.
    CIR_CPLUS_OPERAND_TARGET, // Instructions from this one, within its function.

    CIR_CPLUS_OPERAND_FUNCTION,
    CIR_CPLUS_OPERAND_IMPORT,
    CIR_CPLUS_OPERAND_SITE,   // One of the function's `sites`.
    CIR_CPLUS_OPERAND_RESULT, // Where what the callee gives is put, if it gives anything.

    // The slot where the arguments start, one after another. It becomes slot 0 of the callee's
    // frame, so nothing at or above it outlives the call.
    CIR_CPLUS_OPERAND_WINDOW,
} CirCplusOperand;

// clang-format off
#define CIR_CPLUS_MOVES(OP, T)                                                                     \
    OP(MOVE_##T, T##_OUT, T##_IN, NONE, NONE)                                                      \
    OP(LOAD_GLOBAL_##T, T##_OUT, GLOBAL, NONE, NONE)                                               \
    OP(STORE_GLOBAL_##T, T##_IN, GLOBAL, NONE, NONE)                                               \
    OP(LOAD_GLOBAL_ITEM_##T, T##_OUT, GLOBAL, INT_IN, COUNT)                                       \
    OP(STORE_GLOBAL_ITEM_##T, T##_IN, GLOBAL, INT_IN, COUNT)                                       \
    OP(LOAD_LOCAL_ITEM_##T, T##_OUT, LOCAL, INT_IN, COUNT)                                         \
    OP(STORE_LOCAL_ITEM_##T, T##_IN, LOCAL, INT_IN, COUNT)                                         \
    OP(LOAD_ADDRESS_##T, T##_OUT, INT_IN, NONE, NONE)                                              \
    OP(STORE_ADDRESS_##T, T##_IN, INT_IN, NONE, NONE)                                              \
    OP(RETURN_##T, T##_IN, NONE, NONE, NONE)

#define CIR_CPLUS_OPERATIONS(OP)                                                                   \
    /* Constants. A cleared slot is any type's zero, but only pinned slots are cleared so. */      \
    OP(SET_INT, INT_OUT, INT_VALUE, NONE, NONE)                                                    \
    OP(SET_FLOAT, FLOAT_OUT, FLOAT_VALUE, NONE, NONE)                                              \
    OP(SET_VECTOR, VECTOR_OUT, FLOAT_VALUE, FLOAT_VALUE, FLOAT_VALUE)                              \
    OP(SET_STRING, STRING_OUT, TEXT, NONE, NONE)                                                   \
    OP(SET_NONE, HANDLE_OUT, NONE, NONE, NONE)                                                     \
    OP(SELF, HANDLE_OUT, NONE, NONE, NONE)                                                         \
    OP(TICK_SECONDS, FLOAT_OUT, NONE, NONE, NONE)                                                  \
    OP(CLEAR, LOCAL, COUNT, NONE, NONE)                                                            \
    /* Moves. An ITEM is number c of the d that start at b, and c is checked. */                   \
    CIR_CPLUS_MOVES(OP, INT)                                                                       \
    CIR_CPLUS_MOVES(OP, FLOAT)                                                                     \
    CIR_CPLUS_MOVES(OP, VECTOR)                                                                    \
    CIR_CPLUS_MOVES(OP, STRING)                                                                    \
    CIR_CPLUS_MOVES(OP, HANDLE)                                                                    \
    OP(STORE_GLOBAL_ITEM_INT_VALUE, INT_VALUE, GLOBAL, INT_IN, COUNT)                              \
    /* References. OFFSET_ADDRESS gives b + c * d. FLAT_INDEX gives b * d + c, and checks c. */    \
    OP(ADDRESS_GLOBAL, INT_OUT, GLOBAL, NONE, NONE)                                                \
    OP(ADDRESS_LOCAL, INT_OUT, LOCAL, NONE, NONE)                                                  \
    OP(OFFSET_ADDRESS, INT_OUT, INT_IN, INT_IN, COUNT)                                             \
    OP(CHECK_INDEX, INT_IN, COUNT, NONE, NONE)                                                     \
    OP(FLAT_INDEX, INT_OUT, INT_IN, INT_IN, COUNT)                                                 \
    /* Ints wrap. Dividing by 0 is a fault, and the least int over -1 is itself. */                \
    OP(ADD_INT, INT_OUT, INT_IN, INT_IN, NONE)                                                     \
    OP(SUBTRACT_INT, INT_OUT, INT_IN, INT_IN, NONE)                                                \
    OP(MULTIPLY_INT, INT_OUT, INT_IN, INT_IN, NONE)                                                \
    OP(DIVIDE_INT, INT_OUT, INT_IN, INT_IN, NONE)                                                  \
    OP(REMAINDER_INT, INT_OUT, INT_IN, INT_IN, NONE)                                               \
    OP(AND_INT, INT_OUT, INT_IN, INT_IN, NONE)                                                     \
    OP(OR_INT, INT_OUT, INT_IN, INT_IN, NONE)                                                      \
    OP(XOR_INT, INT_OUT, INT_IN, INT_IN, NONE)                                                     \
    OP(SHIFT_LEFT_INT, INT_OUT, INT_IN, INT_IN, NONE)                                              \
    OP(SHIFT_RIGHT_INT, INT_OUT, INT_IN, INT_IN, NONE)                                             \
    OP(MIN_INT, INT_OUT, INT_IN, INT_IN, NONE)                                                     \
    OP(MAX_INT, INT_OUT, INT_IN, INT_IN, NONE)                                                     \
    OP(CLAMP_INT, INT_OUT, INT_IN, INT_IN, INT_IN)                                                 \
    OP(NEGATE_INT, INT_OUT, INT_IN, NONE, NONE)                                                    \
    OP(COMPLEMENT_INT, INT_OUT, INT_IN, NONE, NONE)                                                \
    OP(NOT_INT, INT_OUT, INT_IN, NONE, NONE)                                                       \
    OP(ABS_INT, INT_OUT, INT_IN, NONE, NONE)                                                       \
    /* The same with a constant. A DIVISOR is above 1, and its reciprocal follows it. */           \
    OP(ADD_INT_VALUE, INT_OUT, INT_IN, INT_VALUE, NONE)                                            \
    OP(MULTIPLY_INT_VALUE, INT_OUT, INT_IN, INT_VALUE, NONE)                                       \
    OP(AND_INT_VALUE, INT_OUT, INT_IN, INT_VALUE, NONE)                                            \
    OP(DIVIDE_INT_VALUE, INT_OUT, INT_IN, DIVISOR, INT_VALUE)                                      \
    OP(REMAINDER_INT_VALUE, INT_OUT, INT_IN, DIVISOR, INT_VALUE)                                   \
    /* Floats follow IEEE 754, one rounding to an operation. */                                    \
    OP(ADD_FLOAT, FLOAT_OUT, FLOAT_IN, FLOAT_IN, NONE)                                             \
    OP(SUBTRACT_FLOAT, FLOAT_OUT, FLOAT_IN, FLOAT_IN, NONE)                                        \
    OP(MULTIPLY_FLOAT, FLOAT_OUT, FLOAT_IN, FLOAT_IN, NONE)                                        \
    OP(DIVIDE_FLOAT, FLOAT_OUT, FLOAT_IN, FLOAT_IN, NONE)                                          \
    OP(MIN_FLOAT, FLOAT_OUT, FLOAT_IN, FLOAT_IN, NONE)                                             \
    OP(MAX_FLOAT, FLOAT_OUT, FLOAT_IN, FLOAT_IN, NONE)                                             \
    OP(ATAN2_FLOAT, FLOAT_OUT, FLOAT_IN, FLOAT_IN, NONE)                                           \
    OP(NEGATE_FLOAT, FLOAT_OUT, FLOAT_IN, NONE, NONE)                                              \
    OP(ABS_FLOAT, FLOAT_OUT, FLOAT_IN, NONE, NONE)                                                 \
    OP(SQRT_FLOAT, FLOAT_OUT, FLOAT_IN, NONE, NONE)                                                \
    OP(FLOOR_FLOAT, FLOAT_OUT, FLOAT_IN, NONE, NONE)                                               \
    OP(SIN_FLOAT, FLOAT_OUT, FLOAT_IN, NONE, NONE)                                                 \
    OP(COS_FLOAT, FLOAT_OUT, FLOAT_IN, NONE, NONE)                                                 \
    OP(TAN_FLOAT, FLOAT_OUT, FLOAT_IN, NONE, NONE)                                                 \
    OP(ASIN_FLOAT, FLOAT_OUT, FLOAT_IN, NONE, NONE)                                                \
    OP(ACOS_FLOAT, FLOAT_OUT, FLOAT_IN, NONE, NONE)                                                \
    OP(ATAN_FLOAT, FLOAT_OUT, FLOAT_IN, NONE, NONE)                                                \
    OP(EXP_FLOAT, FLOAT_OUT, FLOAT_IN, NONE, NONE)                                                 \
    OP(LOG_FLOAT, FLOAT_OUT, FLOAT_IN, NONE, NONE)                                                 \
    OP(CEIL_FLOAT, FLOAT_OUT, FLOAT_IN, NONE, NONE)                                                \
    OP(ROUND_FLOAT, FLOAT_OUT, FLOAT_IN, NONE, NONE)                                               \
    OP(POW_FLOAT, FLOAT_OUT, FLOAT_IN, FLOAT_IN, NONE)                                             \
    OP(FMOD_FLOAT, FLOAT_OUT, FLOAT_IN, FLOAT_IN, NONE)                                            \
    OP(CLAMP_FLOAT, FLOAT_OUT, FLOAT_IN, FLOAT_IN, FLOAT_IN)                                       \
    OP(LERP_FLOAT, FLOAT_OUT, FLOAT_IN, FLOAT_IN, FLOAT_IN)                                        \
    OP(ADD_FLOAT_VALUE, FLOAT_OUT, FLOAT_IN, FLOAT_VALUE, NONE)                                    \
    OP(MULTIPLY_FLOAT_VALUE, FLOAT_OUT, FLOAT_IN, FLOAT_VALUE, NONE)                               \
    OP(INT_TO_FLOAT, FLOAT_OUT, INT_IN, NONE, NONE)                                                \
    OP(FLOAT_TO_INT, INT_OUT, FLOAT_IN, NONE, NONE)                                                \
    /* Vectors. Each of the three slots is a float in its own right. */                            \
    OP(MAKE_VECTOR, VECTOR_OUT, FLOAT_IN, FLOAT_IN, FLOAT_IN)                                      \
    OP(ADD_VECTOR, VECTOR_OUT, VECTOR_IN, VECTOR_IN, NONE)                                         \
    OP(SUBTRACT_VECTOR, VECTOR_OUT, VECTOR_IN, VECTOR_IN, NONE)                                    \
    OP(CROSS_VECTOR, VECTOR_OUT, VECTOR_IN, VECTOR_IN, NONE)                                       \
    OP(MULTIPLY_VECTOR, VECTOR_OUT, VECTOR_IN, FLOAT_IN, NONE)                                     \
    OP(DIVIDE_VECTOR, VECTOR_OUT, VECTOR_IN, FLOAT_IN, NONE)                                       \
    OP(NEGATE_VECTOR, VECTOR_OUT, VECTOR_IN, NONE, NONE)                                           \
    OP(NORMALIZE_VECTOR, VECTOR_OUT, VECTOR_IN, NONE, NONE)                                        \
    OP(DOT_VECTOR, FLOAT_OUT, VECTOR_IN, VECTOR_IN, NONE)                                          \
    OP(LERP_VECTOR, VECTOR_OUT, VECTOR_IN, VECTOR_IN, FLOAT_IN)                                    \
    OP(DISTANCE_VECTOR, FLOAT_OUT, VECTOR_IN, VECTOR_IN, NONE)                                     \
    OP(LENGTH_VECTOR, FLOAT_OUT, VECTOR_IN, NONE, NONE)                                            \
    /* b * c + d, rounded after each step. */                                                      \
    OP(MULTIPLY_ADD_INT, INT_OUT, INT_IN, INT_IN, INT_IN)                                          \
    OP(MULTIPLY_VALUE_ADD_INT, INT_OUT, INT_IN, INT_VALUE, INT_IN)                                 \
    OP(MULTIPLY_ADD_FLOAT, FLOAT_OUT, FLOAT_IN, FLOAT_IN, FLOAT_IN)                                \
    OP(MULTIPLY_VALUE_ADD_FLOAT, FLOAT_OUT, FLOAT_IN, FLOAT_VALUE, FLOAT_IN)                       \
    OP(MULTIPLY_ADD_VECTOR, VECTOR_OUT, VECTOR_IN, FLOAT_IN, VECTOR_IN)                            \
    /* Strings. One that outgrows the limit is a fault. */                                         \
    OP(ADD_STRING, STRING_OUT, STRING_IN, STRING_IN, NONE)                                         \
    OP(SLICE_STRING, STRING_OUT, STRING_IN, INT_IN, INT_IN)                                        \
    OP(LENGTH_STRING, INT_OUT, STRING_IN, NONE, NONE)                                              \
    OP(INT_TO_STRING, STRING_OUT, INT_IN, NONE, NONE)                                              \
    OP(FLOAT_TO_STRING, STRING_OUT, FLOAT_IN, NONE, NONE)                                          \
    OP(VECTOR_TO_STRING, STRING_OUT, VECTOR_IN, NONE, NONE)                                        \
    /* Comparisons give 1 or 0. */                                                                 \
    OP(EQUAL_INT, INT_OUT, INT_IN, INT_IN, NONE)                                                   \
    OP(UNEQUAL_INT, INT_OUT, INT_IN, INT_IN, NONE)                                                 \
    OP(LESS_INT, INT_OUT, INT_IN, INT_IN, NONE)                                                    \
    OP(LESS_EQUAL_INT, INT_OUT, INT_IN, INT_IN, NONE)                                              \
    OP(EQUAL_FLOAT, INT_OUT, FLOAT_IN, FLOAT_IN, NONE)                                             \
    OP(UNEQUAL_FLOAT, INT_OUT, FLOAT_IN, FLOAT_IN, NONE)                                           \
    OP(LESS_FLOAT, INT_OUT, FLOAT_IN, FLOAT_IN, NONE)                                              \
    OP(LESS_EQUAL_FLOAT, INT_OUT, FLOAT_IN, FLOAT_IN, NONE)                                        \
    OP(EQUAL_VECTOR, INT_OUT, VECTOR_IN, VECTOR_IN, NONE)                                          \
    OP(EQUAL_STRING, INT_OUT, STRING_IN, STRING_IN, NONE)                                          \
    OP(EQUAL_HANDLE, INT_OUT, HANDLE_IN, HANDLE_IN, NONE)                                          \
    OP(IS_SET_HANDLE, INT_OUT, HANDLE_IN, NONE, NONE)                                              \
    /* Jumps. A float comparison has no opposite, because of NaN, hence UNLESS. */                 \
    OP(JUMP, TARGET, NONE, NONE, NONE)                                                             \
    OP(IF_EQUAL_INT, TARGET, INT_IN, INT_IN, NONE)                                                 \
    OP(IF_UNEQUAL_INT, TARGET, INT_IN, INT_IN, NONE)                                               \
    OP(IF_LESS_INT, TARGET, INT_IN, INT_IN, NONE)                                                  \
    OP(IF_LESS_EQUAL_INT, TARGET, INT_IN, INT_IN, NONE)                                            \
    OP(IF_EQUAL_INT_VALUE, TARGET, INT_IN, INT_VALUE, NONE)                                        \
    OP(IF_UNEQUAL_INT_VALUE, TARGET, INT_IN, INT_VALUE, NONE)                                      \
    OP(IF_LESS_INT_VALUE, TARGET, INT_IN, INT_VALUE, NONE)                                         \
    OP(IF_GREATER_INT_VALUE, TARGET, INT_IN, INT_VALUE, NONE)                                      \
    OP(IF_EQUAL_FLOAT, TARGET, FLOAT_IN, FLOAT_IN, NONE)                                           \
    OP(IF_LESS_FLOAT, TARGET, FLOAT_IN, FLOAT_IN, NONE)                                            \
    OP(IF_LESS_EQUAL_FLOAT, TARGET, FLOAT_IN, FLOAT_IN, NONE)                                      \
    OP(UNLESS_EQUAL_FLOAT, TARGET, FLOAT_IN, FLOAT_IN, NONE)                                       \
    OP(UNLESS_LESS_FLOAT, TARGET, FLOAT_IN, FLOAT_IN, NONE)                                        \
    OP(UNLESS_LESS_EQUAL_FLOAT, TARGET, FLOAT_IN, FLOAT_IN, NONE)                                  \
    OP(IF_LESS_FLOAT_VALUE, TARGET, FLOAT_IN, FLOAT_VALUE, NONE)                                   \
    OP(IF_GREATER_FLOAT_VALUE, TARGET, FLOAT_IN, FLOAT_VALUE, NONE)                                \
    OP(UNLESS_LESS_FLOAT_VALUE, TARGET, FLOAT_IN, FLOAT_VALUE, NONE)                               \
    OP(UNLESS_GREATER_FLOAT_VALUE, TARGET, FLOAT_IN, FLOAT_VALUE, NONE)                            \
    /* The end of a counted loop: adds c to b, and only then compares b with d. */                 \
    OP(ADD_IF_LESS, TARGET, INT_IN_OUT, INT_IN, INT_IN)                                            \
    OP(ADD_IF_LESS_EQUAL, TARGET, INT_IN_OUT, INT_IN, INT_IN)                                      \
    OP(STEP_IF_LESS, TARGET, INT_IN_OUT, INT_VALUE, INT_IN)                                        \
    OP(STEP_IF_LESS_EQUAL, TARGET, INT_IN_OUT, INT_VALUE, INT_IN)                                  \
    OP(STEP_IF_LESS_VALUE, TARGET, INT_IN_OUT, INT_VALUE, INT_VALUE)                               \
    OP(STEP_IF_GREATER_VALUE, TARGET, INT_IN_OUT, INT_VALUE, INT_VALUE)                            \
    /* Calls. CALL_THREAD runs a thread function in line, and START begins a new thread. */        \
    OP(CALL, RESULT, FUNCTION, WINDOW, NONE)                                                       \
    OP(CALL_THREAD, RESULT, FUNCTION, WINDOW, SITE)                                                \
    OP(START, NONE, FUNCTION, WINDOW, NONE)                                                        \
    OP(CALL_OUT, RESULT, IMPORT, WINDOW, NONE)                                                     \
    OP(RETURN, NONE, NONE, NONE, NONE)                                                             \
    OP(YIELD, NONE, NONE, NONE, SITE)                                                              \
    OP(WAIT, FLOAT_IN, NONE, NONE, SITE)
// clang-format on

#define CIR_CPLUS_DECLARE_OPERATION(name, a, b, c, d) CIR_OP_##name,
typedef enum CirCplusOperation {
    CIR_CPLUS_OPERATIONS(CIR_CPLUS_DECLARE_OPERATION) CIR_OP_COUNT
} CirCplusOperation;

enum {
    CIR_CPLUS_OPERANDS = 4
};

typedef struct CirCplusInstruction {
    uint32_t operation; // CirCplusOperation
    union {
        struct {
            CirCplusSlot a, b, c, d;
        };
        CirCplusSlot operands[CIR_CPLUS_OPERANDS];
    };
} CirCplusInstruction;

typedef struct CirCplusOperationInfo {
    const char *name;
    CirCplusOperand operands[CIR_CPLUS_OPERANDS];
} CirCplusOperationInfo;

extern const CirCplusOperationInfo cir_cplus_operations[CIR_OP_COUNT];
