// script/cplus/native/abi.h: all that the engine and a script's native code know of each other.
//
// Native code embeds this file's text, so it includes only the C library.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    CIR_NATIVE_ABI_VERSION = 2, // Raise it with any change to this file.

    // A function gives back the budget that is left, or this after a fault. So one register holds
    // both, and an inlined call that cannot fault needs no test.
    CIR_NATIVE_FAULTED = INT32_MIN,

    CIR_NATIVE_FROM_START = -1, // In place of a site's instruction.
};

typedef enum CirNativeFault {
    CIR_NATIVE_FAULT_INDEX,
    CIR_NATIVE_FAULT_DIVISION,
    CIR_NATIVE_FAULT_DEPTH,
    CIR_NATIVE_FAULT_STACK,
    CIR_NATIVE_FAULT_BUDGET,
    CIR_NATIVE_FAULT_ADDRESS,
    CIR_NATIVE_FAULT_STRING,
    CIR_NATIVE_FAULT_KINDS,
} CirNativeFault;

// As a CirCplusSlot.
typedef union CirNativeSlot {
    int32_t integer;
    float number;
} CirNativeSlot;

// As a CirCplusFrame. Native code writes only `instruction`, and only when it must: the rest
// follows from that.
typedef struct CirNativeCall {
    uint32_t function;
    uint32_t instruction;
    uint32_t base;
} CirNativeCall;

typedef struct CirNativeHandle {
    int32_t index;
    int32_t generation;
} CirNativeHandle;

typedef struct CirNativeRun CirNativeRun;

// Runs a function whose arguments are in its frame, and leaves any result there. A thread function
// goes on `from` one of its sites, with that site's locals in its frame.
typedef int64_t CirNativeEntry(CirNativeRun *run, int64_t budget, CirNativeCall *call,
                               CirNativeSlot *frame, int32_t from);

typedef struct CirNativeEngine {
    // Carries out the START or the CALL_OUT that `call` stands at.
    int64_t (*call_host)(CirNativeRun *run, int64_t budget, CirNativeCall *call,
                         CirNativeSlot *frame, uint32_t function);

    // Does what the function's entry would, but takes no C stack however deep the calls go.
    int64_t (*interpret)(CirNativeRun *run, int64_t budget, CirNativeCall *call,
                         CirNativeSlot *frame, uint32_t function);

    // The engine's own, which give the same bits everywhere.
    float (*sine)(float angle);
    float (*cosine)(float angle);
    float (*arc_tangent)(float y, float x);
    float (*tangent)(float value);
    float (*arc_sine)(float value);
    float (*arc_cosine)(float value);
    float (*arc_tangent_of_slope)(float value);
    float (*exponential)(float value);
    float (*logarithm)(float value);
    float (*power)(float base, float exponent);
} CirNativeEngine;

struct CirNativeRun {
    const CirNativeCall *deepest_call; // This one may make no other.
    uintptr_t c_stack_floor;           // Below this, a call is left to the interpreter.
    const CirNativeEngine *engine;

    CirNativeSlot *globals;
    CirNativeSlot *stack;
    CirNativeSlot *stack_limit; // Where a large frame must end.
    CirNativeSlot *stack_end;
    uint32_t global_slots;
    CirNativeHandle self;
    float tick_seconds;

    // Set when a thread function gives way at a site, which its call then stands at.
    bool is_at_site;
    float wait_seconds;

    // After a fault.
    CirNativeCall *last_call;
    int64_t budget;
    uint32_t fault; // The instruction times CIR_NATIVE_FAULT_KINDS, plus a CirNativeFault.
    int32_t bad_index;
};

// What a library exports, as `cir_native_script`.
typedef struct CirNativeScript {
    uint32_t abi_version;
    uint64_t stamp; // Of its program.

    // One for each function. NULL for one that only other functions call.
    CirNativeEntry *const *entries;
} CirNativeScript;
