#include "render/link/prune.h"

#include <string.h>

// From the SPIR-V specification.
enum {
    ID_BOUND_WORD = 3,
    HEADER_WORDS = 5,
    LENGTH_SHIFT = 16,
    OPCODE_MASK = 0xffff,
    MOST_IDS = 0x3fffff,
    DECORATION_SPEC_ID = 1,

    OP_UNDEF = 1,
    OP_TYPE_VOID = 19,
    OP_CONSTANT = 43,
    OP_SPEC_CONSTANT_TRUE = 48,
    OP_SPEC_CONSTANT_FALSE = 49,
    OP_SPEC_CONSTANT = 50,
    OP_SPEC_CONSTANT_OP = 52,
    OP_FUNCTION = 54,
    OP_FUNCTION_CALL = 57,
    OP_DECORATE = 71,
    OP_LOGICAL_OR = 166,
    OP_LOGICAL_AND = 167,
    OP_LOGICAL_NOT = 168,
    OP_INTEGER_EQUAL = 170,
    OP_INTEGER_NOT_EQUAL = 171,
    OP_LABEL = 248,
    OP_BRANCH = 249,
    OP_BRANCH_CONDITIONAL = 250,
    OP_SWITCH = 251,
};

// What has been learnt of an id.
typedef struct Fact {
    uint32_t value;
    bool is_known;     // It is a constant, with that value.
    bool is_reachable; // It labels a block that may run.
    bool is_void;
} Fact;

typedef struct Pruner {
    uint32_t *code;
    uint32_t word_count;
    Fact *facts; // For each id, and one more for any that is out of range.
    uint32_t id_bound;
    uint32_t reachable_count;
} Pruner;

static uint32_t length_of(const uint32_t *instruction)
{
    return instruction[0] >> LENGTH_SHIFT;
}

static uint32_t opcode_of(const uint32_t *instruction)
{
    return instruction[0] & OPCODE_MASK;
}

static uint32_t word_of(const uint32_t *instruction, uint32_t index)
{
    return index < length_of(instruction) ? instruction[index] : 0;
}

// Of the id in one of an instruction's words.
static Fact *fact_of(const Pruner *pruner, const uint32_t *instruction, uint32_t index)
{
    return &pruner->facts[CIR_MIN(word_of(instruction, index), pruner->id_bound)];
}

static bool is_sound(const uint32_t *code, uint32_t word_count)
{
    uint32_t at = HEADER_WORDS;
    while (at < word_count && length_of(code + at) > 0) {
        at += length_of(code + at);
    }
    return at == word_count && code[ID_BOUND_WORD] <= MOST_IDS;
}

// An operation that is not listed stays unknown, which keeps both sides of a branch on it.
static Fact evaluate(const Pruner *pruner, const uint32_t *instruction)
{
    const Fact left = *fact_of(pruner, instruction, 4);
    const Fact right = *fact_of(pruner, instruction, 5);
    const bool are_known = left.is_known && right.is_known;

    switch (word_of(instruction, 3)) {
    case OP_LOGICAL_NOT:
        return (Fact){!left.value, left.is_known};
    case OP_LOGICAL_OR:
        return (Fact){left.value || right.value, are_known};
    case OP_LOGICAL_AND:
        return (Fact){left.value && right.value, are_known};
    case OP_INTEGER_EQUAL:
        return (Fact){left.value == right.value, are_known};
    case OP_INTEGER_NOT_EQUAL:
        return (Fact){left.value != right.value, are_known};
    default:
        return (Fact){0};
    }
}

// Decorations come before constants, so a value that was given is there before its default.
static void learn(const Pruner *pruner, const uint32_t *instruction,
                  const CirGpuConstant *constants, uint32_t constant_count)
{
    Fact *result = fact_of(pruner, instruction, 2);
    const uint32_t opcode = opcode_of(instruction);

    if (opcode == OP_DECORATE && word_of(instruction, 2) == DECORATION_SPEC_ID) {
        for (uint32_t i = 0; i < constant_count; i++) {
            if (constants[i].id == word_of(instruction, 3)) {
                *fact_of(pruner, instruction, 1) = (Fact){constants[i].natural, true};
            }
        }
    } else if (opcode == OP_TYPE_VOID) {
        fact_of(pruner, instruction, 1)->is_void = true;
    } else if (opcode == OP_SPEC_CONSTANT_OP) {
        *result = evaluate(pruner, instruction);
    } else if (opcode == OP_SPEC_CONSTANT_TRUE || opcode == OP_SPEC_CONSTANT_FALSE) {
        *result = result->is_known ? *result : (Fact){opcode == OP_SPEC_CONSTANT_TRUE, true};
    } else if (opcode == OP_CONSTANT || opcode == OP_SPEC_CONSTANT) {
        *result = result->is_known ? *result : (Fact){word_of(instruction, 3), true};
    }
}

static void reach(Pruner *pruner, const uint32_t *instruction, uint32_t index)
{
    Fact *label = fact_of(pruner, instruction, index);
    pruner->reachable_count += !label->is_reachable;
    label->is_reachable = true;
}

static void follow_branch(Pruner *pruner, const uint32_t *instruction)
{
    const uint32_t opcode = opcode_of(instruction);
    if (opcode == OP_BRANCH) {
        reach(pruner, instruction, 1);
    } else if (opcode == OP_BRANCH_CONDITIONAL) {
        const Fact condition = *fact_of(pruner, instruction, 1);
        if (!condition.is_known || condition.value != 0) {
            reach(pruner, instruction, 2);
        }
        if (!condition.is_known || condition.value == 0) {
            reach(pruner, instruction, 3);
        }
    } else if (opcode == OP_SWITCH) {
        for (uint32_t index = 2; index < length_of(instruction); index += 2) {
            reach(pruner, instruction, index);
        }
    }
}

// True if it reached a new block, in which case there may be more.
static bool reach_blocks(Pruner *pruner)
{
    const uint32_t earlier_count = pruner->reachable_count;
    bool starts_function = false;
    bool may_run = false;
    for (uint32_t at = HEADER_WORDS; at < pruner->word_count; at += length_of(pruner->code + at)) {
        const uint32_t *instruction = pruner->code + at;
        if (opcode_of(instruction) == OP_FUNCTION) {
            starts_function = true;
        } else if (opcode_of(instruction) == OP_LABEL) {
            may_run = starts_function || fact_of(pruner, instruction, 1)->is_reachable;
            fact_of(pruner, instruction, 1)->is_reachable = may_run;
            starts_function = false;
        } else if (may_run) {
            follow_branch(pruner, instruction);
        }
    }
    return pruner->reachable_count > earlier_count;
}

// The blocks stay, so that the structure of the control flow does, and a result becomes undefined.
static uint32_t remove_dead_calls(const Pruner *pruner)
{
    uint32_t kept = HEADER_WORDS;
    bool may_run = true;
    for (uint32_t at = HEADER_WORDS; at < pruner->word_count;) {
        uint32_t *instruction = pruner->code + at;
        uint32_t length = length_of(instruction);
        at += length;

        if (opcode_of(instruction) == OP_LABEL) {
            may_run = fact_of(pruner, instruction, 1)->is_reachable;
        } else if (opcode_of(instruction) == OP_FUNCTION_CALL && !may_run) {
            length = fact_of(pruner, instruction, 1)->is_void ? 0 : CIR_MIN(length, 3);
            instruction[0] = length << LENGTH_SHIFT | OP_UNDEF;
        }

        memmove(pruner->code + kept, instruction, length * sizeof *instruction);
        kept += length;
    }
    return kept;
}

uint32_t cir_spirv_prune(CirHeap *heap, uint32_t *code, uint32_t word_count,
                         const CirGpuConstant *constants, uint32_t constant_count)
{
    if (!is_sound(code, word_count)) {
        return word_count;
    }

    const uint32_t id_bound = code[ID_BOUND_WORD];
    Fact *facts = cir_heap_allocate(heap, (id_bound + 1) * sizeof *facts);
    if (facts == NULL) {
        return word_count;
    }

    Pruner pruner = {code, word_count, facts, id_bound};
    for (uint32_t at = HEADER_WORDS; at < word_count; at += length_of(code + at)) {
        learn(&pruner, code + at, constants, constant_count);
    }
    while (reach_blocks(&pruner)) {
    }

    const uint32_t kept = remove_dead_calls(&pruner);
    cir_heap_free(heap, facts);
    return kept;
}
