#include "compile/cplus/optimise/optimise.h"

enum {
    MAX_HOPS = 32 // A chain of jumps may be a circle.
};

static bool is_return(const CirCplusInstruction *instruction)
{
    switch (instruction->operation) {
    case CIR_OP_RETURN:
    case CIR_OP_RETURN_INT:
    case CIR_OP_RETURN_FLOAT:
    case CIR_OP_RETURN_VECTOR:
    case CIR_OP_RETURN_STRING:
    case CIR_OP_RETURN_HANDLE:
        return true;
    default:
        return false;
    }
}

// Not a `break` or a `continue`, which a debugger may want to stop at.
static bool is_spare_jump(const CirCplusDraftItem *item)
{
    return item->instruction.operation == CIR_OP_JUMP && !item->place.starts_statement;
}

void cir_cplus_thread_jumps(CirCplusDraft draft)
{
    // Most jumps go forwards, so from the end each finds the rest of its chain already short.
    for (uint32_t i = draft.count; i-- > 0;) {
        CirCplusDraftItem *item = &draft.items[i];
        if (!cir_cplus_is_jump(&item->instruction)) {
            continue;
        }

        uint32_t target = item->instruction.a.bits;
        for (uint32_t hop = 0; hop < MAX_HOPS && is_spare_jump(&draft.items[target]); hop++) {
            target = draft.items[target].instruction.a.bits;
        }

        if (is_spare_jump(item) && is_return(&draft.items[target].instruction)) {
            *item = draft.items[target];
        } else {
            item->instruction.a.bits = target;
        }
    }
}

// Brings back the instructions that run on from `at`, and lists where they jump.
static void reach_from(CirCplusDraft draft, uint32_t at, uint32_t *pending, uint32_t *pending_count)
{
    for (; draft.items[at].is_removed; at++) {
        const CirCplusInstruction *instruction = &draft.items[at].instruction;
        draft.items[at].is_removed = false;

        if (cir_cplus_is_jump(instruction)) {
            pending[(*pending_count)++] = instruction->a.bits;
        }
        if (instruction->operation == CIR_OP_JUMP || is_return(instruction)) {
            break;
        }
    }
}

static bool remove_unreachable(CirCplusDraft draft, CirArena *scratch)
{
    uint32_t *pending = cir_arena_push_uncleared(scratch, (draft.count + 1) * sizeof *pending);
    if (pending == NULL) {
        return false;
    }

    // An edit or a load may put a thread at any site, even one that nothing leads to.
    uint32_t pending_count = 0;
    pending[pending_count++] = 0;
    for (uint32_t i = 0; i < draft.count; i++) {
        draft.items[i].is_removed = true;
        if (cir_cplus_is_site(&draft.items[i].instruction)) {
            pending[pending_count++] = i;
        }
    }

    while (pending_count > 0) {
        const uint32_t at = pending[--pending_count];
        reach_from(draft, at, pending, &pending_count);
    }
    return true;
}

static void remove_jumps_to_next(CirCplusDraft draft)
{
    uint32_t next = draft.count;
    for (uint32_t i = draft.count; i-- > 0;) {
        CirCplusDraftItem *item = &draft.items[i];
        const uint32_t target = item->instruction.a.bits;

        if (is_spare_jump(item) && target > i && target <= next) {
            item->is_removed = true;
        }
        if (!item->is_removed) {
            next = i;
        }
    }
}

static void mark_targets(CirCplusDraft draft)
{
    for (uint32_t i = 0; i < draft.count; i++) {
        CirCplusInstruction *instruction = &draft.items[i].instruction;
        if (draft.items[i].is_removed || !cir_cplus_is_jump(instruction)) {
            continue;
        }

        while (draft.items[instruction->a.bits].is_removed) {
            instruction->a.bits++;
        }
        draft.items[instruction->a.bits].is_target = true;
    }
}

bool cir_cplus_remove_dead_code(CirCplusDraft draft, CirArena *scratch)
{
    if (!remove_unreachable(draft, scratch)) {
        return false;
    }

    remove_jumps_to_next(draft);
    mark_targets(draft);
    return true;
}
