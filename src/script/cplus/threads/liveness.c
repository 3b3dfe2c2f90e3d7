#include "script/cplus/threads/liveness.h"

#include <string.h>

typedef enum Use {
    USE_NONE,
    USE_READ,
    USE_WRITE,
} Use;

typedef struct Access {
    Use use;
    CirCplusKind kind;
} Access;

// An address may be used for anything, so taking one counts as a read.
static const Access accesses[CIR_CPLUS_OPERAND_WINDOW + 1] = {
    [CIR_CPLUS_OPERAND_INT_IN] = {USE_READ, CIR_CPLUS_INT},
    [CIR_CPLUS_OPERAND_FLOAT_IN] = {USE_READ, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_OPERAND_VECTOR_IN] = {USE_READ, CIR_CPLUS_VECTOR},
    [CIR_CPLUS_OPERAND_STRING_IN] = {USE_READ, CIR_CPLUS_STRING},
    [CIR_CPLUS_OPERAND_HANDLE_IN] = {USE_READ, CIR_CPLUS_HANDLE},
    [CIR_CPLUS_OPERAND_INT_IN_OUT] = {USE_READ, CIR_CPLUS_INT},
    [CIR_CPLUS_OPERAND_LOCAL] = {USE_READ, CIR_CPLUS_INT},
    [CIR_CPLUS_OPERAND_INT_OUT] = {USE_WRITE, CIR_CPLUS_INT},
    [CIR_CPLUS_OPERAND_FLOAT_OUT] = {USE_WRITE, CIR_CPLUS_FLOAT},
    [CIR_CPLUS_OPERAND_VECTOR_OUT] = {USE_WRITE, CIR_CPLUS_VECTOR},
    [CIR_CPLUS_OPERAND_STRING_OUT] = {USE_WRITE, CIR_CPLUS_STRING},
    [CIR_CPLUS_OPERAND_HANDLE_OUT] = {USE_WRITE, CIR_CPLUS_HANDLE},
};

typedef struct Walk {
    CirCplusSearch *search;
    const CirCplusProgram *program;
    const CirCplusInstruction *code; // The function's.
    const CirCplusLocal *local;
    uint32_t scope_end;
    uint32_t pending_count;
} Walk;

static Access access_of(const Walk *walk, const CirCplusInstruction *instruction, uint32_t operand)
{
    const CirCplusOperand *roles = cir_cplus_operations[instruction->operation].operands;
    if (roles[operand] != CIR_CPLUS_OPERAND_RESULT) {
        return accesses[roles[operand]];
    }

    const uint32_t callee = instruction->b.bits;
    const CirCplusType result = roles[1] == CIR_CPLUS_OPERAND_IMPORT
                                    ? CIR_ITEMS(walk->program->imports)[callee].result
                                    : CIR_ITEMS(walk->program->functions)[callee].result;
    return (Access){result.kind == CIR_CPLUS_VOID ? USE_NONE : USE_WRITE, result.kind};
}

// A read counts if it is of any part of the local, and a write only if it is of the whole.
static bool makes_use(const Walk *walk, const CirCplusInstruction *instruction, Use use)
{
    const uint64_t local_first = walk->local->slot;
    const uint64_t local_end = local_first + cir_cplus_type_slots(walk->local->type);

    for (uint32_t i = 0; i < CIR_CPLUS_OPERANDS; i++) {
        const Access access = access_of(walk, instruction, i);
        const uint64_t first = instruction->operands[i].bits;
        const uint64_t end = first + cir_cplus_kind_slots(access.kind);
        const bool reaches = use == USE_READ ? first < local_end && end > local_first
                                             : first <= local_first && end >= local_end;
        if (access.use == use && reaches) {
            return true;
        }
    }
    return false;
}

static void reach(Walk *walk, uint32_t index)
{
    CirCplusSearch *search = walk->search;
    if (index >= walk->local->begin && index < walk->scope_end && !search->is_reached[index]) {
        search->is_reached[index] = true;
        search->pending[walk->pending_count++] = index;
    }
}

static bool falls_through(const CirCplusInstruction *instruction)
{
    switch (instruction->operation) {
    case CIR_OP_JUMP:
    case CIR_OP_RETURN:
    case CIR_OP_RETURN_INT:
    case CIR_OP_RETURN_FLOAT:
    case CIR_OP_RETURN_VECTOR:
    case CIR_OP_RETURN_STRING:
    case CIR_OP_RETURN_HANDLE:
        return false;
    default:
        return true;
    }
}

// Follows the value to wherever it goes after this instruction.
static void go_past(Walk *walk, uint32_t index)
{
    const CirCplusInstruction *instruction = &walk->code[index];
    if (makes_use(walk, instruction, USE_WRITE)) {
        return;
    }

    if (cir_cplus_operations[instruction->operation].operands[0] == CIR_CPLUS_OPERAND_TARGET) {
        reach(walk, index + instruction->a.bits);
    }
    if (falls_through(instruction)) {
        reach(walk, index + 1);
    }
}

static bool prepare(CirCplusSearch *search, CirArena *arena, const CirCplusProgram *program)
{
    if (search->is_reached == NULL || search->pending == NULL) {
        search->is_reached = CIR_ARENA_NEW(arena, bool, program->instructions.count);
        search->pending = CIR_ARENA_NEW(arena, uint32_t, program->instructions.count);
    }
    return search->is_reached != NULL && search->pending != NULL;
}

bool cir_cplus_is_live(CirCplusSearch *search, CirArena *arena, const CirCplusProgram *program,
                       const CirCplusLayout *site, const CirCplusLocal *local)
{
    if (!prepare(search, arena, program)) {
        return true;
    }

    const CirCplusRange code = CIR_ITEMS(program->functions)[site->function].code;
    memset(search->is_reached, 0, code.count * sizeof *search->is_reached);
    Walk walk = {
        .search = search,
        .program = program,
        .code = &CIR_ITEMS(program->instructions)[code.first],
        .local = local,
        .scope_end = CIR_MIN(local->end, code.count),
    };

    // The site has already read its operands.
    go_past(&walk, site->instruction - code.first);
    while (walk.pending_count > 0) {
        const uint32_t index = search->pending[--walk.pending_count];
        if (makes_use(&walk, &walk.code[index], USE_READ)) {
            return true;
        }
        go_past(&walk, index);
    }
    return false;
}
