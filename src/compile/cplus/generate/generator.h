// compile/cplus/generate/generator.h: what the parts of the generator share.
//
//     frame:  parameters | pinned locals | other locals and temporaries
//
// The last two are stacks. An expression leaves its value at or above the old `top`, unless that
// is a literal or a local, which stay where they are. Whoever wanted it lowers `top` again.
//
// A failure is only noted, and generation runs on harmlessly to the end of the function.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "compile/cplus/optimise/optimise.h"
#include "compile/cplus/tree.h"

typedef uint32_t CirCplusLabel;

// Where to find a value. As an operand, it may also be a plain number in `slot`.
typedef struct CirCplusValue {
    CirCplusKind kind;
    uint32_t slot;
    const CirCplusExpression *literal; // It is in no slot yet.
    const CirCplusVariable *local;     // It is in that local, so it may change.
    bool is_single_use;                // It is a temporary, and one instruction will read it.
} CirCplusValue;

// A part of a long chain that is put off until what is on its left is done.
typedef struct CirCplusPending {
    const CirCplusExpression *expression;
    bool sense; // For a condition: jump to `target` when it is this, then place `after`.
    CirCplusLabel target;
    CirCplusLabel after;
} CirCplusPending;

// A temporary that is needed again after the expression which is being generated.
typedef struct CirCplusHeld {
    CirCplusType type;
    uint32_t slot;
} CirCplusHeld;

typedef struct CirCplusOpenLocal {
    CirName name;   // As it was typed.
    uint32_t index; // Among the function's locals.
} CirCplusOpenLocal;

// What the current statement is in.
typedef struct CirCplusSetting {
    CirCplusPlace place;
    uint64_t enclosure;    // A hash of the statements around it.
    uint64_t surroundings; // Of those, and of its two neighbours.
    CirCplusLabel break_label;
    CirCplusLabel continue_label;
} CirCplusSetting;

typedef struct CirCplusGenerator {
    CirArena *arena; // The program's.
    CirHeap *heap;
    CirArena scratch; // Emptied after each function.
    bool is_plain;
    const CirCplusTree *tree;
    const CirCplusRuleIndex *rules;
    CirError *error;
    bool has_failed;

    // Of the program.
    CIR_ARRAY(CirCplusInstruction) instructions;
    CIR_ARRAY(CirCplusPlace) places;
    CIR_ARRAY(CirText) texts;
    CIR_ARRAY(CirCplusImport) imports;
    CirMap text_indices;
    CirMap import_indices;
    uint64_t site_local_count;

    // Of the current function.
    const CirCplusDefinition *definition;
    CIR_ARRAY(CirCplusDraftItem) code;
    CIR_ARRAY(uint32_t) labels; // The index in `code` of each.
    CIR_ARRAY(CirCplusLocal) locals;
    CIR_ARRAY(CirCplusSite) sites;
    uint32_t frame_slots;

    // Of the current point in it.
    CirCplusSetting setting;
    bool starts_statement;
    uint32_t top;
    uint32_t pinned_top;
    CIR_ARRAY(CirCplusOpenLocal) open_locals;
    CirMap name_uses; // How many of those have each name.
    CIR_ARRAY(CirCplusHeld) held;
    CIR_ARRAY(CirCplusPending) pending;

    CirCplusDraftItem lost; // Takes what is emitted after memory has run out.
} CirCplusGenerator;

// emit.c: failures, slots, labels and instructions.

void cir_cplus_note_no_memory(CirCplusGenerator *generator);

// Notes that memory has run out unless `is_done`, which it gives back.
static inline bool cir_cplus_had_memory(CirCplusGenerator *generator, bool is_done)
{
    if (!is_done) {
        cir_cplus_note_no_memory(generator);
    }
    return is_done;
}

void cir_cplus_exceed_limit(CirCplusGenerator *generator, CirCplusPlace place, const char *format,
                            ...) CIR_PRINTF(3);

// Adds an item to one of the generator's arrays. False when memory runs out.
#define CIR_CPLUS_APPEND(generator, array, ...)                                                    \
    (((array).count < (array).capacity ||                                                          \
      cir_cplus_had_memory(generator,                                                              \
                           CIR_ARRAY_RESERVE((generator)->heap, array, (array).count + 1))) &&     \
     ((array).items[(array).count] = (__VA_ARGS__), ++(array).count > 0))

// Raises `top`, and gives what it was.
uint32_t cir_cplus_take_slots(CirCplusGenerator *generator, uint64_t count);

// A temporary at `slot`, which becomes the highest that is in use.
CirCplusValue cir_cplus_temporary_at(CirCplusGenerator *generator, CirCplusKind kind,
                                     uint32_t slot);

CirCplusLabel cir_cplus_new_label(CirCplusGenerator *generator);
void cir_cplus_place_label(CirCplusGenerator *generator, CirCplusLabel label);

static inline CirCplusValue cir_cplus_operand(uint32_t number)
{
    return (CirCplusValue){.slot = number};
}

// The same value, for an instruction that is not the last to read it.
static inline CirCplusValue cir_cplus_shared(CirCplusValue value)
{
    value.is_single_use = false;
    return value;
}

CirCplusValue cir_cplus_zero_value(CirCplusKind kind);

// Literals among the operands are set first. The result is valid until the next is emitted.
CirCplusDraftItem *cir_cplus_emit(CirCplusGenerator *generator, CirCplusOperation operation,
                                  const CirCplusValue operands[CIR_CPLUS_OPERANDS]);
#define CIR_CPLUS_EMIT(generator, operation, ...)                                                  \
    cir_cplus_emit(generator, operation, (const CirCplusValue[CIR_CPLUS_OPERANDS]){__VA_ARGS__})

// Emits an operation whose first operand is a temporary of this kind at `slot`, and gives that.
CirCplusValue cir_cplus_emit_result(CirCplusGenerator *generator, CirCplusOperation operation,
                                    CirCplusKind kind, uint32_t slot,
                                    const CirCplusValue inputs[CIR_CPLUS_OPERANDS - 1]);
#define CIR_CPLUS_EMIT_RESULT(generator, operation, kind, slot, ...)                               \
    cir_cplus_emit_result(generator, operation, kind, slot,                                        \
                          (const CirCplusValue[CIR_CPLUS_OPERANDS - 1]){__VA_ARGS__})

// Says that the last instruction can fault, and where to report that.
void cir_cplus_blame_last(CirCplusGenerator *generator, CirCplusPlace place);

void cir_cplus_emit_jump(CirCplusGenerator *generator, CirCplusLabel target);
void cir_cplus_emit_move(CirCplusGenerator *generator, uint32_t slot, CirCplusValue value);

// Copies a value to a temporary at `slot`, unless it is there.
CirCplusValue cir_cplus_emit_copy(CirCplusGenerator *generator, uint32_t slot, CirCplusValue value);

// The form for each kind of value of an operation such as MOVE, as a table's row.
#define CIR_CPLUS_BY_KIND(name)                                                                    \
    {                                                                                              \
        [CIR_CPLUS_INT] = CIR_OP_##name##_INT, [CIR_CPLUS_FLOAT] = CIR_OP_##name##_FLOAT,          \
        [CIR_CPLUS_VECTOR] = CIR_OP_##name##_VECTOR, [CIR_CPLUS_STRING] = CIR_OP_##name##_STRING,  \
        [CIR_CPLUS_HANDLE] = CIR_OP_##name##_HANDLE,                                               \
    }

// tables.c: what the program lists once, however often it is used.

uint32_t cir_cplus_add_text(CirCplusGenerator *generator, const char *text);

// `call` is an ENGINE_CALL, an EVENT_CALL or a print.
uint32_t cir_cplus_add_import(CirCplusGenerator *generator, const CirCplusExpression *call);

// Sets a global's or a local's `initial`, unless its initialiser is not constant.
void cir_cplus_list_initial(CirCplusGenerator *generator, const CirCplusVariable *variable,
                            CirSpan *initial);

// A copy in the program's arena.
void cir_cplus_keep_list(CirCplusGenerator *generator, CirSpan *list, const void *items,
                         uint32_t count, size_t item_size);
#define CIR_CPLUS_KEEP(generator, list, array)                                                     \
    cir_cplus_keep_list(generator, &(list).span, (array).items, (array).count,                     \
                        sizeof *(array).items)

// order.c: keeps a value as it was while the operands to its right are evaluated.

// Copies a value out of its local, if `later` may change that. `later` may be NULL.
CirCplusValue cir_cplus_protect(CirCplusGenerator *generator, CirCplusValue value,
                                const CirCplusExpression *later);

// Has each site list the value, until `held.count` is put back.
void cir_cplus_hold(CirCplusGenerator *generator, CirCplusValue value, CirCplusType type);

// locals.c: scopes, declarations and sites.

typedef struct CirCplusFrameMark {
    uint32_t top;
    uint32_t pinned_top;
    uint32_t open_count;
} CirCplusFrameMark;

// Opens the parameters, and makes room for the pinned locals.
void cir_cplus_lay_out_frame(CirCplusGenerator *generator, CirCplusFunction *function);

CirCplusFrameMark cir_cplus_mark_frame(const CirCplusGenerator *generator);
void cir_cplus_close_locals(CirCplusGenerator *generator, CirCplusFrameMark mark);

void cir_cplus_emit_declaration(CirCplusGenerator *generator, CirCplusVariable *variable);

// A declaration in two halves, for one that a `case` jumps over.
void cir_cplus_emit_early_local(CirCplusGenerator *generator, CirCplusVariable *variable);
void cir_cplus_emit_late_initializer(CirCplusGenerator *generator, CirCplusVariable *variable);

// The site of the instruction that will be emitted next.
uint32_t cir_cplus_add_site(CirCplusGenerator *generator, const char *callee, uint64_t spelling);

// expressions.c, operators.c, variables.c, calls.c and conditions.c.

CirCplusValue cir_cplus_emit_value(CirCplusGenerator *generator,
                                   const CirCplusExpression *expression);
void cir_cplus_emit_effects(CirCplusGenerator *generator, const CirCplusExpression *expression);

// Evaluates the right operand of a BINARY, or of a compound assignment, and applies its operator.
// This and the next three put their result at `slot`.
CirCplusValue cir_cplus_emit_binary(CirCplusGenerator *generator,
                                    const CirCplusExpression *expression, CirCplusValue left,
                                    uint32_t slot);
CirCplusValue cir_cplus_emit_unary(CirCplusGenerator *generator, CirCplusOperator operation,
                                   CirCplusValue value, uint32_t slot);
CirCplusValue cir_cplus_emit_conversion(CirCplusGenerator *generator, CirCplusKind kind,
                                        CirCplusValue value, uint32_t slot);

// An int that is 0 only if the value is false.
CirCplusValue cir_cplus_emit_truth(CirCplusGenerator *generator, CirCplusValue value,
                                   uint32_t slot);

// These take a VARIABLE, an ITEM, or a COMPONENT of either.
CirCplusValue cir_cplus_emit_read(CirCplusGenerator *generator, const CirCplusExpression *source);
CirCplusValue cir_cplus_emit_address(CirCplusGenerator *generator,
                                     const CirCplusExpression *source);

// An ASSIGNMENT or a POSTFIX. Unless it `is_used`, what it gives means nothing.
CirCplusValue cir_cplus_emit_assignment(CirCplusGenerator *generator,
                                        const CirCplusExpression *expression, bool is_used);

CirCplusValue cir_cplus_emit_call(CirCplusGenerator *generator, const CirCplusExpression *call);

// Jumps to `target` if the condition's truth is `sense`.
void cir_cplus_emit_branch(CirCplusGenerator *generator, const CirCplusExpression *condition,
                           bool sense, CirCplusLabel target);

// statements.c and switch.c.

// The next in a chain of `else if`, or NULL.
static inline const CirCplusStatement *cir_cplus_else_if(const CirCplusStatement *statement)
{
    const CirCplusStatement *list = statement->otherwise;
    return list != NULL && list->kind == CIR_CPLUS_IF && list->next == NULL ? list : NULL;
}

// Makes a statement the current one. `previous` is the one before it in its list, or NULL.
void cir_cplus_enter_statement(CirCplusGenerator *generator, const CirCplusStatement *statement,
                               const CirCplusStatement *previous);
void cir_cplus_emit_statement(CirCplusGenerator *generator, const CirCplusStatement *statement);
void cir_cplus_emit_switch(CirCplusGenerator *generator, const CirCplusStatement *statement);
void cir_cplus_emit_body(CirCplusGenerator *generator);

// function.c: generates and optimises a function, and adds its instructions to the program's.
void cir_cplus_generate_function(CirCplusGenerator *generator, const CirCplusDefinition *definition,
                                 CirCplusFunction *function);

// stamp.c
uint64_t cir_cplus_program_stamp(const CirCplusProgram *program);
