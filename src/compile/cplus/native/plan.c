// What is decided about each function before any is written.
#include "compile/cplus/native/writer.h"
#include "script/cplus/vm/machine.h"

enum {
    // How far to look for the return that makes a call a tail call.
    MOST_STEPS_TO_RETURN = 8,

    // A function that calls itself is inlined into itself, within all three of these.
    MOST_LEVELS = 8,
    MOST_BODIES = 16,
    MOST_INLINED_INSTRUCTIONS = 320,

    // The instructions of a chain of calls that has no guard, which bound its use of the C stack.
    MOST_UNGUARDED_WEIGHT = 4096,
};

CirCplusKind cir_c_kind_returned(CirCplusOperation operation)
{
    const bool returns = operation == CIR_OP_RETURN_INT || operation == CIR_OP_RETURN_FLOAT ||
                         operation == CIR_OP_RETURN_VECTOR || operation == CIR_OP_RETURN_STRING ||
                         operation == CIR_OP_RETURN_HANDLE;
    return returns ? cir_c_operand_kind(cir_cplus_operations[operation].operands[0])
                   : CIR_CPLUS_VOID;
}

// A string is left in the callee's own frame, so it has to be passed back.
bool cir_c_is_tail_call(const CirCplusInstruction *call, uint32_t caller)
{
    const CirCplusInstruction *next = call + 1;
    for (uint32_t i = 0; i < MOST_STEPS_TO_RETURN; i++) {
        next += next->operation == CIR_OP_JUMP && next->a.integer > 0 ? next->a.integer : 0;
    }

    const bool returns_result =
        cir_c_part_count(cir_c_kind_returned(next->operation)) > 0 && next->a.bits == call->a.bits;
    return call->b.bits == caller && (returns_result || next->operation == CIR_OP_RETURN);
}

static bool has_string_operand(const CirCplusInstruction *instruction)
{
    const CirCplusOperand *operands = cir_cplus_operations[instruction->operation].operands;
    for (uint32_t i = 0; i < CIR_CPLUS_OPERANDS; i++) {
        if (cir_c_operand_kind(operands[i]) == CIR_CPLUS_STRING) {
            return true;
        }
    }
    return false;
}

// As far as is known of its callees so far.
static bool needs_frame(const CirCWriter *writer, const CirCplusFunction *function)
{
    bool is_needed = function->is_thread || function->pinned.count > 0 ||
                     function->frame_slots > CIR_CPLUS_SMALL_FRAME ||
                     function->result.kind == CIR_CPLUS_STRING;

    const CirCArguments parameters = cir_c_arguments(function, 0);
    for (uint32_t i = 0; i < parameters.count; i++) {
        is_needed |= parameters.values[i].kind == CIR_CPLUS_STRING;
    }

    for (uint32_t i = 0; i < function->code.count && !is_needed; i++) {
        const CirCplusInstruction *each = cir_c_instruction(writer, function->code.first + i);
        is_needed = each->operation == CIR_OP_START || each->operation == CIR_OP_CALL_OUT ||
                    (each->operation == CIR_OP_CALL && writer->plans[each->b.bits].uses_frame) ||
                    has_string_operand(each);
    }
    return is_needed;
}

static void find_frame_users(CirCWriter *writer)
{
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = 0; i < writer->program->functions.count; i++) {
            if (!writer->plans[i].uses_frame && needs_frame(writer, cir_c_function(writer, i))) {
                writer->plans[i].uses_frame = true;
                has_grown = true;
            }
        }
    }
}

static void find_targets(CirCWriter *writer, uint32_t at)
{
    const CirCplusInstruction *instruction = cir_c_instruction(writer, at);
    const CirCplusOperand *operands = cir_cplus_operations[instruction->operation].operands;
    for (uint32_t i = 0; i < CIR_CPLUS_OPERANDS; i++) {
        if (operands[i] == CIR_CPLUS_OPERAND_TARGET) {
            writer->is_target[at + instruction->operands[i].bits] = true;
        }
    }
}

static uint32_t count_levels(uint32_t instruction_count, uint32_t own_call_count)
{
    uint32_t levels = 1;
    uint64_t bodies = 1;

    for (uint64_t added = own_call_count; added > 0 && levels < MOST_LEVELS; levels++) {
        bodies += added;
        added *= own_call_count;
        if (bodies > MOST_BODIES || bodies * instruction_count > MOST_INLINED_INSTRUCTIONS) {
            break;
        }
    }
    return levels;
}

// Any recursion has a call to a function that comes no earlier, so only such callers need a guard.
// The earlier functions have been planned.
static void plan_calls(CirCWriter *writer, uint32_t index)
{
    const CirCplusRange code = cir_c_function(writer, index)->code;
    CirCPlan *plan = &writer->plans[index];
    uint32_t own_call_count = 0;
    uint32_t weight_below = 0;

    for (uint32_t i = 0; i < code.count; i++) {
        const CirCplusInstruction *call = cir_c_instruction(writer, code.first + i);
        if (call->operation == CIR_OP_CALL && !cir_c_is_tail_call(call, index)) {
            own_call_count += call->b.bits == index;
            plan->is_guarded |= call->b.bits >= index;
            weight_below = CIR_MAX(weight_below, writer->plans[call->b.bits].unguarded_weight);
        }
    }

    plan->is_guarded |= weight_below > MOST_UNGUARDED_WEIGHT;
    plan->unguarded_weight = code.count + (plan->is_guarded ? 0 : weight_below);
    plan->level_count = count_levels(code.count, own_call_count);
}

void cir_c_plan(CirCWriter *writer)
{
    find_frame_users(writer);
    for (uint32_t i = 0; i < writer->program->functions.count; i++) {
        plan_calls(writer, i);
    }
    for (uint32_t at = 0; at < writer->program->instructions.count; at++) {
        find_targets(writer, at);
    }
}
