// compile/cplus/native/writer.h: what the parts of the translator share.
#pragma once

#include "script/cplus/program.h"

// Something in the frame of the function that is being written.
typedef struct CirCValue {
    CirCplusKind kind;
    uint32_t slot;
} CirCValue;

typedef enum CirCSlotUse {
    CIR_C_SLOT_PINNED = 1 << 0,
    CIR_C_SLOT_INT = 1 << 1, // It has a variable of this type.
    CIR_C_SLOT_FLOAT = 1 << 2,
} CirCSlotUse;

typedef struct CirCPlan {
    // It, or one that it calls, keeps something in its frame. If not, it is not told where that is.
    bool uses_frame;

    bool is_guarded; // It starts by looking at how much of the C stack is left.
    uint32_t unguarded_weight;

    // Above 1, it calls a copy of itself, which calls the next, and the last calls the first. The
    // copies are inlined, so they share one guard and one call's work.
    uint32_t level_count;
} CirCPlan;

typedef struct CirCWriter {
    const CirCplusProgram *program;
    CirCPlan *plans; // Of each function.
    bool *is_target; // Of each instruction.
    CirBuffer *text;

    const CirCplusFunction *function;
    uint32_t function_index;
    uint32_t level;
    uint32_t at;        // The instruction, of the program's.
    uint8_t *slot_uses; // CirCSlotUse, for each slot of the frame.
    CirCValue output;   // What the present line has assigned to, if that has to be taken apart.
} CirCWriter;

// One argument after another, as they lie from `slot`.
typedef struct CirCArguments {
    CirCValue values[CIR_CPLUS_MAX_PARAMETERS];
    uint32_t count;
} CirCArguments;

#define cir_c_write(writer, ...) cir_buffer_format((writer)->text, __VA_ARGS__)

static inline const CirCplusInstruction *cir_c_instruction(const CirCWriter *writer, uint32_t at)
{
    return &CIR_ITEMS(writer->program->instructions)[at];
}

static inline const CirCplusFunction *cir_c_function(const CirCWriter *writer, uint32_t index)
{
    return &CIR_ITEMS(writer->program->functions)[index];
}

// plan.c

// Fills `plans` and `is_target`, which start as zeros.
void cir_c_plan(CirCWriter *writer);

// The kind of value that an operation returns, or VOID for any other.
CirCplusKind cir_c_kind_returned(CirCplusOperation operation);

// Whether a CALL is to the function that makes it, which then only returns what that gives.
bool cir_c_is_tail_call(const CirCplusInstruction *call, uint32_t caller);

// values.c

// The kind of value that an operand names in the frame, or VOID.
CirCplusKind cir_c_operand_kind(CirCplusOperand operand);

// "int", "float" and so on, as in `load_int`.
const char *cir_c_kind_name(CirCplusKind kind);

// What a variable is held as: an address is an int.
CirCplusKind cir_c_kind_of(CirCplusType type);

// How many variables a value takes, each an int or a float. A string takes none.
uint32_t cir_c_part_count(CirCplusKind kind);
CirCValue cir_c_part(CirCValue value, uint32_t index);

// A part's own variable, even if its slot is pinned.
void cir_c_write_variable(CirCWriter *writer, CirCValue part);

void cir_c_write_input(CirCWriter *writer, CirCValue value);

// What to assign to. It has taken effect only after cir_c_end_line.
void cir_c_write_output(CirCWriter *writer, CirCValue value);
void cir_c_end_line(CirCWriter *writer);

// Lines that copy a value's variables to their slots, and back.
void cir_c_spill(CirCWriter *writer, CirCValue value);
void cir_c_reload(CirCWriter *writer, CirCValue value);

// The present instruction, by a template: see templates.h.
void cir_c_write_template(CirCWriter *writer, const char *template);

// calls.c

CirCArguments cir_c_arguments(const CirCplusFunction *function, uint32_t slot);

// The type in support.h that a plain function gives.
const char *cir_c_result_type(const CirCplusFunction *function);

void cir_c_write_name(CirCWriter *writer, uint32_t function, uint32_t level);

// The present instruction, which has no template.
void cir_c_write_control(CirCWriter *writer);

// The statement that leaves the function after a fault.
void cir_c_write_unwinding(CirCWriter *writer);

// Lines for the start of a plain function, which hand it to the interpreter if the C stack is low.
void cir_c_write_stack_guard(CirCWriter *writer);

// The body of a plain function's CirNativeEntry, after its variables.
void cir_c_write_entry(CirCWriter *writer);
