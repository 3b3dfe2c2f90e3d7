// compile/cplus/native/support.h: what a translated script is written in terms of.
//
// Each translation embeds this file's text, after that of the two below. In a function, `run` is
// the run, `budget` what is left of that, `call` its place in the stack trace, and `frame` its
// slots. Slot 5 is the variable `i5` while it holds an int, and `f5` while it holds a float.
#pragma once

#include "script/cplus/arithmetic.h"
#include "script/cplus/native/abi.h"

// As the machine's, which the translator checks.
#define GLOBAL_ADDRESS 0x80000000U
#define SMALL_FRAME 256
#define CLEARED_PER_STEP 16

#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)

// What each function starts with. The C compiler drops those that it does not use.
#define LOCALS                                                                                     \
    CirNativeSlot *const globals = run->globals;                                                   \
    CirNativeSlot *referent;                                                                       \
    CirCplusVector vector;                                                                         \
    CirNativeHandle handle;                                                                        \
    const char *string;                                                                            \
    uint32_t fault = 0;

// Each check takes the number of its instruction, and leaves by its function's one way out.
#define FAULT_IF(at, kind, condition)                                                              \
    if (RARELY(condition)) {                                                                       \
        fault = (at)*CIR_NATIVE_FAULT_KINDS + CIR_NATIVE_FAULT_##kind;                             \
        goto faulted;                                                                              \
    }

#define SPEND(at, steps) FAULT_IF(at, BUDGET, (budget -= (steps)) < 0)

#define CHECK_INDEX(at, index, count)                                                              \
    if (RARELY((uint32_t)(index) >= (count))) {                                                    \
        run->bad_index = (index);                                                                  \
        FAULT_IF(at, INDEX, true)                                                                  \
    }

#define FOLLOW(at, address, slot_count)                                                            \
    FAULT_IF(at, ADDRESS, !is_address(run, (uint32_t)(address), slot_count))                       \
    referent = referent_of(run, (uint32_t)(address));

// The trace is written only on the way out of a fault, so a call that succeeds pays one test.
#define PASS_FAULT_ON(at)                                                                          \
    if (RARELY(budget == CIR_NATIVE_FAULTED)) {                                                    \
        call->instruction = (at);                                                                  \
        goto unwind;                                                                               \
    }

#define IS_C_STACK_LOW() RARELY((uintptr_t)__builtin_dwarf_cfa() < run->c_stack_floor)

typedef struct VoidResult {
    int64_t budget;
} VoidResult;

typedef struct IntResult {
    int64_t budget;
    int32_t value;
} IntResult;

typedef struct FloatResult {
    int64_t budget;
    float value;
} FloatResult;

typedef struct VectorResult {
    int64_t budget;
    CirCplusVector value;
} VectorResult;

typedef struct HandleResult {
    int64_t budget;
    CirNativeHandle value;
} HandleResult;

static inline void keep_fault(CirNativeRun *run, int64_t budget, CirNativeCall *call,
                              uint32_t fault)
{
    run->budget = budget;
    run->last_call = call;
    run->fault = fault;
}

// For a function that has no use for its frame, and so was not told where that is: a place above
// all that are in use, with room for it and for the small frames that it may call.
static inline CirNativeSlot *spare_frame(const CirNativeRun *run, const CirNativeCall *call)
{
    return run->stack_end - (run->deepest_call - call + 1) * SMALL_FRAME;
}

static inline bool is_address(const CirNativeRun *run, uint32_t address, uint32_t slot_count)
{
    const uint32_t end = (address & ~GLOBAL_ADDRESS) + slot_count;
    return end <= (address & GLOBAL_ADDRESS ? run->global_slots : run->stack_end - run->stack);
}

static inline CirNativeSlot *referent_of(const CirNativeRun *run, uint32_t address)
{
    return (address & GLOBAL_ADDRESS ? run->globals : run->stack) + (address & ~GLOBAL_ADDRESS);
}

static inline int32_t scale_and_add(int32_t value, uint32_t factor, int32_t addend)
{
    return (int32_t)((uint32_t)value * factor + (uint32_t)addend);
}

static inline float float_of_bits(int32_t bits)
{
    return (CirNativeSlot){.integer = bits}.number;
}

static inline CirCplusVector vector_of(float x, float y, float z)
{
    return (CirCplusVector){x, y, z};
}

static inline CirNativeHandle handle_of(int32_t index, int32_t generation)
{
    return (CirNativeHandle){index, generation};
}

// None is none, whatever its index.
static inline bool equal_handle(CirNativeHandle left, CirNativeHandle right)
{
    return left.generation == right.generation && (left.index == right.index || !left.generation);
}

static inline int32_t load_int(const CirNativeSlot *slots)
{
    return slots->integer;
}

static inline float load_float(const CirNativeSlot *slots)
{
    return slots->number;
}

static inline CirCplusVector load_vector(const CirNativeSlot *slots)
{
    return vector_of(slots[0].number, slots[1].number, slots[2].number);
}

static inline char *load_string(CirNativeSlot *slots)
{
    return (char *)slots;
}

static inline CirNativeHandle load_handle(const CirNativeSlot *slots)
{
    return handle_of(slots[0].integer, slots[1].integer);
}

static inline void store_int(CirNativeSlot *slots, int32_t value)
{
    slots->integer = value;
}

static inline void store_float(CirNativeSlot *slots, float value)
{
    slots->number = value;
}

static inline void store_vector(CirNativeSlot *slots, CirCplusVector value)
{
    slots[0].number = value.x;
    slots[1].number = value.y;
    slots[2].number = value.z;
}

// A copy of it at each use would slow the C compiler more than it sped the script.
__attribute__((unused)) static NEVER_INLINE void store_string(CirNativeSlot *slots,
                                                              const char *value)
{
    cir_cplus_copy_string((char *)slots, value);
}

static inline void store_handle(CirNativeSlot *slots, CirNativeHandle value)
{
    slots[0].integer = value.index;
    slots[1].integer = value.generation;
}
