// Checks each operand by what the table of operations says that it is.
#include "script/cplus/reciprocal.h"
#include "script/cplus/verify/verifier.h"

typedef struct Subject {
    const CirCplusProgram *program;
    const CirCplusFunction *function;
    const CirCplusInstruction *instruction;
    const CirCplusOperand *operands;
    uint32_t index; // Counted from the function's first.
} Subject;

// The type in the slots that an operand names. Void if it names none.
static CirCplusKind kind_of(CirCplusOperand operand)
{
    switch (operand) {
    case CIR_CPLUS_OPERAND_INT_IN:
    case CIR_CPLUS_OPERAND_INT_OUT:
    case CIR_CPLUS_OPERAND_INT_IN_OUT:
        return CIR_CPLUS_INT;
    case CIR_CPLUS_OPERAND_FLOAT_IN:
    case CIR_CPLUS_OPERAND_FLOAT_OUT:
        return CIR_CPLUS_FLOAT;
    case CIR_CPLUS_OPERAND_VECTOR_IN:
    case CIR_CPLUS_OPERAND_VECTOR_OUT:
        return CIR_CPLUS_VECTOR;
    case CIR_CPLUS_OPERAND_STRING_IN:
    case CIR_CPLUS_OPERAND_STRING_OUT:
        return CIR_CPLUS_STRING;
    case CIR_CPLUS_OPERAND_HANDLE_IN:
    case CIR_CPLUS_OPERAND_HANDLE_OUT:
        return CIR_CPLUS_HANDLE;
    default:
        return CIR_CPLUS_VOID;
    }
}

static bool is_return(uint32_t operation)
{
    return operation == CIR_OP_RETURN || operation == CIR_OP_RETURN_INT ||
           operation == CIR_OP_RETURN_FLOAT || operation == CIR_OP_RETURN_VECTOR ||
           operation == CIR_OP_RETURN_STRING || operation == CIR_OP_RETURN_HANDLE;
}

static bool is_in_frame(const Subject *subject, uint32_t first, uint64_t count)
{
    return cir_cplus_lies_within(first, count, subject->function->frame_slots);
}

// The slots that a GLOBAL or a LOCAL stands for: a value of operand a's type, or COUNT of them.
static uint64_t extent(const Subject *subject)
{
    uint64_t slots = CIR_MAX(cir_cplus_kind_slots(kind_of(subject->operands[0])), 1);
    for (uint32_t i = 0; i < CIR_CPLUS_OPERANDS; i++) {
        if (subject->operands[i] == CIR_CPLUS_OPERAND_COUNT) {
            slots *= subject->instruction->operands[i].bits;
        }
    }
    return slots;
}

static bool is_pinned(const CirCplusFunction *function, uint32_t first, uint64_t count)
{
    // Finds the last range that starts at or before `first`.
    const CirCplusRange *ranges = CIR_ITEMS(function->pinned);
    uint32_t low = 0;
    uint32_t high = function->pinned.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (ranges[middle].first <= first) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }

    return low > 0 &&
           cir_cplus_lies_within(first - ranges[low - 1].first, count, ranges[low - 1].count);
}

static bool is_site(const Subject *subject, uint32_t site)
{
    const CirCplusFunction *function = subject->function;
    return function->is_thread && site < function->sites.count &&
           CIR_ITEMS(function->sites)[site].instruction == subject->index;
}

static const char *unless(bool is_good, const char *problem)
{
    return is_good ? NULL : problem;
}

static const char *check_operand(const Subject *subject, CirCplusOperand kind, CirCplusSlot operand)
{
    const CirCplusProgram *program = subject->program;
    const CirCplusFunction *function = subject->function;

    switch (kind) {
    case CIR_CPLUS_OPERAND_NONE:
    case CIR_CPLUS_OPERAND_INT_VALUE:
    case CIR_CPLUS_OPERAND_FLOAT_VALUE:
    case CIR_CPLUS_OPERAND_RESULT: // These two depend on the callee.
    case CIR_CPLUS_OPERAND_WINDOW:
        return NULL;
    case CIR_CPLUS_OPERAND_DIVISOR:
        return unless(operand.integer > 1 &&
                          subject->instruction->d.bits == cir_cplus_reciprocal(operand.bits),
                      "a divisor is not above 1, or lacks its reciprocal");
    case CIR_CPLUS_OPERAND_COUNT:
        return unless(operand.integer > 0, "a count is not above 0");
    case CIR_CPLUS_OPERAND_TEXT:
        return unless(operand.bits < program->texts.count, "there is no such string");
    case CIR_CPLUS_OPERAND_GLOBAL:
        return unless(cir_cplus_lies_within(operand.bits, extent(subject), program->global_slots),
                      "an operand lies outside the globals");
    case CIR_CPLUS_OPERAND_LOCAL:
        return unless(is_pinned(function, operand.bits, extent(subject)),
                      "an operand lies outside the pinned slots");
    case CIR_CPLUS_OPERAND_TARGET:
        return unless((uint64_t)((int64_t)subject->index + operand.integer) < function->code.count,
                      "a jump leaves the function");
    case CIR_CPLUS_OPERAND_FUNCTION:
        return unless(operand.bits < program->functions.count, "there is no such function");
    case CIR_CPLUS_OPERAND_IMPORT:
        return unless(operand.bits < program->imports.count, "there is no such import");
    case CIR_CPLUS_OPERAND_SITE:
        return unless(is_site(subject, operand.bits), "a pause is not at a thread function's site");
    default:
        return unless(kind_of(kind) != CIR_CPLUS_VOID &&
                          is_in_frame(subject, operand.bits, cir_cplus_kind_slots(kind_of(kind))),
                      "an operand lies outside the frame");
    }
}

static const char *check_window(const Subject *subject, uint64_t window_slots, CirCplusKind result)
{
    const CirCplusInstruction *call = subject->instruction;
    if (!is_in_frame(subject, call->c.bits, window_slots)) {
        return "a call's arguments lie outside the frame";
    }

    const bool takes_result =
        subject->operands[0] == CIR_CPLUS_OPERAND_RESULT && result != CIR_CPLUS_VOID;
    return unless(!takes_result || is_in_frame(subject, call->a.bits, cir_cplus_kind_slots(result)),
                  "a call's result lies outside the frame");
}

static const char *check_call(const Subject *subject)
{
    const CirCplusInstruction *call = subject->instruction;
    const CirCplusFunction *callee = &CIR_ITEMS(subject->program->functions)[call->b.bits];
    if ((call->operation == CIR_OP_CALL) == (callee->is_thread != 0)) {
        return "a thread function and a plain one are confused";
    }

    uint64_t slots = 0;
    for (uint32_t i = 0; i < callee->parameter_count; i++) {
        slots += cir_cplus_type_slots(CIR_ITEMS(callee->locals)[i].type);
    }
    return check_window(subject, slots, callee->result.kind);
}

static const char *check_call_out(const Subject *subject)
{
    const uint32_t index = subject->instruction->b.bits;
    const CirCplusImport *import = &CIR_ITEMS(subject->program->imports)[index];

    uint64_t slots = 0;
    for (uint32_t i = 0; i < import->arguments.count; i++) {
        slots += cir_cplus_type_slots(CIR_ITEMS(import->arguments)[i]);
    }

    // The host leaves its result where the arguments were.
    slots = CIR_MAX(slots, cir_cplus_type_slots(import->result));
    return check_window(subject, slots, import->result.kind);
}

const char *cir_cplus_check_instruction(const CirCplusProgram *program,
                                        const CirCplusFunction *function, uint32_t index)
{
    const CirCplusInstruction *instruction =
        &CIR_ITEMS(program->instructions)[function->code.first + index];
    if (instruction->operation >= CIR_OP_COUNT) {
        return "there is no such operation";
    }

    const CirCplusOperand *operands = cir_cplus_operations[instruction->operation].operands;
    const Subject subject = {program, function, instruction, operands, index};
    for (uint32_t i = 0; i < CIR_CPLUS_OPERANDS; i++) {
        const char *problem = check_operand(&subject, operands[i], instruction->operands[i]);
        if (problem != NULL) {
            return problem;
        }
    }

    if (operands[1] == CIR_CPLUS_OPERAND_FUNCTION) {
        return check_call(&subject);
    }
    if (operands[1] == CIR_CPLUS_OPERAND_IMPORT) {
        return check_call_out(&subject);
    }
    if (is_return(instruction->operation) && kind_of(operands[0]) != function->result.kind) {
        return "what is returned is not of the function's type";
    }
    return NULL;
}

const char *cir_cplus_check_code_shape(const CirCplusProgram *program,
                                       const CirCplusFunction *function)
{
    const CirCplusInstruction *code = CIR_ITEMS(program->instructions) + function->code.first;
    const uint32_t last = code[function->code.count - 1].operation;
    if (last != CIR_OP_JUMP && !is_return(last)) {
        return "the code runs off its end";
    }

    // A save names a site, and the thread goes on from that site's instruction.
    for (uint32_t i = 0; i < function->sites.count; i++) {
        const CirCplusInstruction *pause = &code[CIR_ITEMS(function->sites)[i].instruction];
        const CirCplusOperand *operands = cir_cplus_operations[pause->operation].operands;
        if (operands[3] != CIR_CPLUS_OPERAND_SITE || pause->d.bits != i) {
            return "a site is not at its pause";
        }
    }
    return NULL;
}
