// One function, with a label for each operation. Each ends by jumping straight to the label of the
// next, so the processor learns what follows each one (Ertl and Gregg, "The Structure and
// Performance of Efficient Interpreters"). A call between scripts is a jump too, and takes no C
// stack.
//
// The verifier has checked all that is fixed in an instruction. Only indices, divisors, addresses,
// string lengths, the stack and the budget are checked here.
#include "script/cplus/vm/interpreter.h"

#include "script/cplus/reciprocal.h"
#include "script/cplus/vm/faults.h"
#include "script/cplus/vm/values.h"

// What an operand of the instruction `at` names in the current frame.
#define SLOT(operand) (slots + at->operand.bits)
#define INT(operand) (SLOT(operand)->integer)
#define FLOAT(operand) (SLOT(operand)->number)
#define VECTOR(operand) cir_cplus_get_vector(SLOT(operand))
#define STRING(operand) ((char *)SLOT(operand))
#define HANDLE(operand) cir_cplus_get_handle(SLOT(operand))

#define RARELY(condition) __builtin_expect((condition), 0)

// The ways in which an operation ends.
#define DISPATCH() goto *labels[at->operation]
#define NEXT() goto *labels[(++at)->operation]
#define JUMP_IF(condition)                                                                         \
    if (!(condition)) {                                                                            \
        NEXT();                                                                                    \
    }                                                                                              \
    if (at->a.integer <= 0 && RARELY(--budget < 0)) {                                              \
        goto out_of_budget;                                                                        \
    }                                                                                              \
    at += at->a.integer;                                                                           \
    DISPATCH()

// clang-format off
// The ten operations that each type has. They differ only in how many slots they move.
#define MOVES(T)                                                                                   \
MOVE_##T:                                                                                          \
    cir_cplus_move(CIR_CPLUS_##T, SLOT(a), SLOT(b));                                               \
    NEXT();                                                                                        \
LOAD_GLOBAL_##T:                                                                                   \
    cir_cplus_move(CIR_CPLUS_##T, SLOT(a), globals + at->b.bits);                                  \
    NEXT();                                                                                        \
STORE_GLOBAL_##T:                                                                                  \
    cir_cplus_move(CIR_CPLUS_##T, globals + at->b.bits, SLOT(a));                                  \
    NEXT();                                                                                        \
LOAD_GLOBAL_ITEM_##T:                                                                              \
    if (RARELY(SLOT(c)->bits >= at->d.bits)) {                                                     \
        goto bad_item;                                                                             \
    }                                                                                              \
    cir_cplus_move(CIR_CPLUS_##T, SLOT(a), item(CIR_CPLUS_##T, globals + at->b.bits, SLOT(c)));    \
    NEXT();                                                                                        \
STORE_GLOBAL_ITEM_##T:                                                                             \
    if (RARELY(SLOT(c)->bits >= at->d.bits)) {                                                     \
        goto bad_item;                                                                             \
    }                                                                                              \
    cir_cplus_move(CIR_CPLUS_##T, item(CIR_CPLUS_##T, globals + at->b.bits, SLOT(c)), SLOT(a));    \
    NEXT();                                                                                        \
LOAD_LOCAL_ITEM_##T:                                                                               \
    if (RARELY(SLOT(c)->bits >= at->d.bits)) {                                                     \
        goto bad_item;                                                                             \
    }                                                                                              \
    cir_cplus_move(CIR_CPLUS_##T, SLOT(a), item(CIR_CPLUS_##T, SLOT(b), SLOT(c)));                 \
    NEXT();                                                                                        \
STORE_LOCAL_ITEM_##T:                                                                              \
    if (RARELY(SLOT(c)->bits >= at->d.bits)) {                                                     \
        goto bad_item;                                                                             \
    }                                                                                              \
    cir_cplus_move(CIR_CPLUS_##T, item(CIR_CPLUS_##T, SLOT(b), SLOT(c)), SLOT(a));                 \
    NEXT();                                                                                        \
LOAD_ADDRESS_##T:                                                                                  \
    referent = follow(run, CIR_CPLUS_##T, SLOT(b)->bits);                                          \
    if (RARELY(referent == NULL)) {                                                                \
        goto bad_address;                                                                          \
    }                                                                                              \
    cir_cplus_move(CIR_CPLUS_##T, SLOT(a), referent);                                              \
    NEXT();                                                                                        \
STORE_ADDRESS_##T:                                                                                 \
    referent = follow(run, CIR_CPLUS_##T, SLOT(b)->bits);                                          \
    if (RARELY(referent == NULL)) {                                                                \
        goto bad_address;                                                                          \
    }                                                                                              \
    cir_cplus_move(CIR_CPLUS_##T, referent, SLOT(a));                                              \
    NEXT();                                                                                        \
RETURN_##T:                                                                                        \
    if (RARELY(frame == run->frames)) {                                                            \
        cir_cplus_move(CIR_CPLUS_##T, slots, SLOT(a));                                             \
        goto returned;                                                                             \
    }                                                                                              \
    referent = SLOT(a);                                                                            \
    frame--;                                                                                       \
    slots = run->stack + frame->base;                                                              \
    at = instructions + frame->instruction;                                                        \
    cir_cplus_move(CIR_CPLUS_##T, SLOT(a), referent);                                              \
    NEXT()
// clang-format on

static inline CirCplusSlot *item(CirCplusKind kind, CirCplusSlot *array, const CirCplusSlot *index)
{
    return array + (size_t)index->bits * cir_cplus_kind_slots(kind);
}

static inline int32_t advance(CirCplusSlot *counter, int32_t step)
{
    counter->integer = cir_cplus_add_int(counter->integer, step);
    return counter->integer;
}

static inline void set_string(char *string, const CirText *text)
{
    memcpy(string, cir_text(text), text->span.count + 1);
}

// NULL if a value at this address would not lie within the run's memory.
static inline CirCplusSlot *follow(const CirCplusRun *run, CirCplusKind kind, uint32_t address)
{
    const uint32_t slot = address & ~CIR_CPLUS_GLOBAL_ADDRESS;
    const uint32_t end = slot + cir_cplus_kind_slots(kind);
    if (address & CIR_CPLUS_GLOBAL_ADDRESS) {
        return end <= run->code->program->global_slots ? run->globals + slot : NULL;
    }

    const CirCplusMachine *machine = run->machine;
    return end <= machine->stack + machine->stack_slots - run->stack ? run->stack + slot : NULL;
}

static inline bool has_room(const CirCplusMachine *machine, const CirCplusSlot *slots,
                            const CirCplusFunction *function)
{
    return !RARELY(function->frame_slots > CIR_CPLUS_SMALL_FRAME) ||
           slots - machine->stack + function->frame_slots <= machine->limits.stack_limit;
}

// Writes back what the interpreter keeps in registers, before anything else looks at the run.
static void publish(CirCplusRun *run, CirCplusFrame *frame, const CirCplusInstruction *at,
                    int64_t budget)
{
    frame->instruction = (uint32_t)(at - CIR_ITEMS(run->code->program->instructions));
    run->frame_count = (uint32_t)(frame - run->frames) + 1;
    run->machine->budget = budget;
}

// A START or a CALL_OUT.
static bool call_host(CirCplusRun *run, CirCplusSlot *slots, const CirCplusInstruction *at)
{
    if (at->operation == CIR_OP_START) {
        return run->machine->host.start(run, at->b.bits, SLOT(c));
    }
    if (!cir_cplus_call_out(run, at->b.bits, SLOT(c))) {
        return false;
    }

    const CirCplusKind result = CIR_ITEMS(run->code->program->imports)[at->b.bits].result.kind;
    if (result != CIR_CPLUS_VOID) {
        cir_cplus_move(result, SLOT(a), SLOT(c));
    }
    return true;
}

static void tell_watcher(CirCplusRun *run)
{
    const CirCplusWatcher *watcher = run->machine->watcher;
    const uint32_t instruction = run->frames[run->frame_count - 1].instruction;
    const CirCplusPlace *place = &CIR_ITEMS(run->code->program->places)[instruction];

    if (place->starts_statement && watcher != NULL && watcher->at_statement != NULL) {
        watcher->at_statement(watcher->data, run);
    }
}

#define OWN_LABEL(name, a, b, c, d) &&name,
#define WATCH_LABEL(name, a, b, c, d) &&watch,

// NOLINTNEXTLINE(readability-function-size): a label cannot be reached from another function.
CirCplusOutcome cir_cplus_interpret(CirCplusRun *run, uint32_t first_instruction)
{
    // With a watcher, every operation goes by way of `watch`. Without one, nothing asks.
    static const void *const own_labels[] = {CIR_CPLUS_OPERATIONS(OWN_LABEL)};
    static const void *const watch_labels[] = {CIR_CPLUS_OPERATIONS(WATCH_LABEL)};

    CirCplusMachine *const machine = run->machine;
    const CirCplusProgram *const program = run->code->program;
    const CirCplusInstruction *const instructions = CIR_ITEMS(program->instructions);
    const CirCplusFunction *const functions = CIR_ITEMS(program->functions);
    const CirCplusFrame *const deepest_frame = machine->frames + machine->limits.max_depth - 1;
    CirCplusSlot *const globals = run->globals;

    const void *const *labels = machine->watcher == NULL ? own_labels : watch_labels;
    const CirCplusInstruction *at = instructions + first_instruction;
    CirCplusFrame *frame = &run->frames[run->frame_count - 1];
    CirCplusSlot *slots = run->stack + frame->base;
    int64_t budget = machine->budget;

    const CirCplusFunction *callee = NULL;
    CirCplusSlot *referent = NULL;
    int32_t counter = 0;
    DISPATCH();

watch:
    publish(run, frame, at, budget);
    tell_watcher(run);
    goto *own_labels[at->operation];

    // Constants.
SET_INT:
SET_FLOAT:
    *SLOT(a) = at->b;
    NEXT();
SET_VECTOR:
    cir_cplus_move(CIR_CPLUS_VECTOR, SLOT(a), &at->operands[1]);
    NEXT();
SET_STRING:
    set_string(STRING(a), &CIR_ITEMS(program->texts)[at->b.bits]);
    NEXT();
SET_NONE:
    cir_cplus_put_handle(SLOT(a), (CirEntity){0});
    NEXT();
SELF:
    cir_cplus_put_handle(SLOT(a), run->self);
    NEXT();
TICK_SECONDS:
    FLOAT(a) = run->tick_seconds;
    NEXT();
CLEAR:
    budget -= at->b.bits / CIR_CPLUS_CLEARED_PER_STEP;
    if (RARELY(budget < 0)) {
        goto out_of_budget;
    }
    memset(SLOT(a), 0, at->b.bits * sizeof *slots);
    NEXT();

    // Moves.
    MOVES(INT);
    MOVES(FLOAT);
    MOVES(VECTOR);
    MOVES(STRING);
    MOVES(HANDLE);
STORE_GLOBAL_ITEM_INT_VALUE:
    if (RARELY(SLOT(c)->bits >= at->d.bits)) {
        goto bad_item;
    }
    *item(CIR_CPLUS_INT, globals + at->b.bits, SLOT(c)) = at->a;
    NEXT();

    // References and indices.
ADDRESS_GLOBAL:
    SLOT(a)->bits = CIR_CPLUS_GLOBAL_ADDRESS | at->b.bits;
    NEXT();
ADDRESS_LOCAL:
    SLOT(a)->bits = frame->base + at->b.bits;
    NEXT();
OFFSET_ADDRESS:
    SLOT(a)->bits = SLOT(b)->bits + SLOT(c)->bits * at->d.bits;
    NEXT();
CHECK_INDEX:
    if (RARELY(SLOT(a)->bits >= at->b.bits)) {
        goto bad_index;
    }
    NEXT();
FLAT_INDEX:
    if (RARELY(SLOT(c)->bits >= at->d.bits)) {
        goto bad_item;
    }
    SLOT(a)->bits = SLOT(b)->bits * at->d.bits + SLOT(c)->bits;
    NEXT();

    // Ints.
DIVIDE_INT:
    if (RARELY(INT(c) == 0)) {
        goto division_by_zero;
    }
    INT(a) = cir_cplus_divide_int(INT(b), INT(c));
    NEXT();
REMAINDER_INT:
    if (RARELY(INT(c) == 0)) {
        goto division_by_zero;
    }
    INT(a) = cir_cplus_remainder_int(INT(b), INT(c));
    NEXT();
ADD_INT:
    INT(a) = cir_cplus_add_int(INT(b), INT(c));
    NEXT();
SUBTRACT_INT:
    INT(a) = cir_cplus_subtract_int(INT(b), INT(c));
    NEXT();
MULTIPLY_INT:
    INT(a) = cir_cplus_multiply_int(INT(b), INT(c));
    NEXT();
SHIFT_LEFT_INT:
    INT(a) = cir_cplus_shift_left_int(INT(b), INT(c));
    NEXT();
SHIFT_RIGHT_INT:
    INT(a) = cir_cplus_shift_right_int(INT(b), INT(c));
    NEXT();
MIN_INT:
    INT(a) = cir_cplus_min_int(INT(b), INT(c));
    NEXT();
MAX_INT:
    INT(a) = cir_cplus_max_int(INT(b), INT(c));
    NEXT();
AND_INT:
    INT(a) = INT(b) & INT(c);
    NEXT();
OR_INT:
    INT(a) = INT(b) | INT(c);
    NEXT();
XOR_INT:
    INT(a) = INT(b) ^ INT(c);
    NEXT();
CLAMP_INT:
    INT(a) = cir_cplus_clamp_int(INT(b), INT(c), INT(d));
    NEXT();
NEGATE_INT:
    INT(a) = cir_cplus_negate_int(INT(b));
    NEXT();
COMPLEMENT_INT:
    INT(a) = ~INT(b);
    NEXT();
NOT_INT:
    INT(a) = !INT(b);
    NEXT();
ABS_INT:
    INT(a) = cir_cplus_abs_int(INT(b));
    NEXT();
ADD_INT_VALUE:
    INT(a) = cir_cplus_add_int(INT(b), at->c.integer);
    NEXT();
MULTIPLY_INT_VALUE:
    INT(a) = cir_cplus_multiply_int(INT(b), at->c.integer);
    NEXT();
AND_INT_VALUE:
    INT(a) = INT(b) & at->c.integer;
    NEXT();
DIVIDE_INT_VALUE:
    INT(a) = cir_cplus_quotient(INT(b), at->c.bits, at->d.bits);
    NEXT();
REMAINDER_INT_VALUE:
    INT(a) = INT(b) - cir_cplus_quotient(INT(b), at->c.bits, at->d.bits) * at->c.integer;
    NEXT();

    // Floats.
ADD_FLOAT:
    FLOAT(a) = FLOAT(b) + FLOAT(c);
    NEXT();
SUBTRACT_FLOAT:
    FLOAT(a) = FLOAT(b) - FLOAT(c);
    NEXT();
MULTIPLY_FLOAT:
    FLOAT(a) = FLOAT(b) * FLOAT(c);
    NEXT();
DIVIDE_FLOAT:
    FLOAT(a) = FLOAT(b) / FLOAT(c);
    NEXT();
MIN_FLOAT:
    FLOAT(a) = cir_cplus_min_float(FLOAT(b), FLOAT(c));
    NEXT();
MAX_FLOAT:
    FLOAT(a) = cir_cplus_max_float(FLOAT(b), FLOAT(c));
    NEXT();
ATAN2_FLOAT:
    FLOAT(a) = atan2f(FLOAT(b), FLOAT(c));
    NEXT();
NEGATE_FLOAT:
    FLOAT(a) = -FLOAT(b);
    NEXT();
ABS_FLOAT:
    FLOAT(a) = fabsf(FLOAT(b));
    NEXT();
SQRT_FLOAT:
    FLOAT(a) = sqrtf(FLOAT(b));
    NEXT();
FLOOR_FLOAT:
    FLOAT(a) = floorf(FLOAT(b));
    NEXT();
SIN_FLOAT:
    FLOAT(a) = sinf(FLOAT(b));
    NEXT();
COS_FLOAT:
    FLOAT(a) = cosf(FLOAT(b));
    NEXT();
TAN_FLOAT:
    FLOAT(a) = tanf(FLOAT(b));
    NEXT();
ASIN_FLOAT:
    FLOAT(a) = asinf(FLOAT(b));
    NEXT();
ACOS_FLOAT:
    FLOAT(a) = acosf(FLOAT(b));
    NEXT();
ATAN_FLOAT:
    FLOAT(a) = atanf(FLOAT(b));
    NEXT();
EXP_FLOAT:
    FLOAT(a) = expf(FLOAT(b));
    NEXT();
LOG_FLOAT:
    FLOAT(a) = logf(FLOAT(b));
    NEXT();
CEIL_FLOAT:
    FLOAT(a) = ceilf(FLOAT(b));
    NEXT();
ROUND_FLOAT:
    FLOAT(a) = roundf(FLOAT(b));
    NEXT();
POW_FLOAT:
    FLOAT(a) = powf(FLOAT(b), FLOAT(c));
    NEXT();
FMOD_FLOAT:
    FLOAT(a) = fmodf(FLOAT(b), FLOAT(c));
    NEXT();
CLAMP_FLOAT:
    FLOAT(a) = cir_cplus_clamp_float(FLOAT(b), FLOAT(c), FLOAT(d));
    NEXT();
LERP_FLOAT:
    FLOAT(a) = cir_cplus_lerp_float(FLOAT(b), FLOAT(c), FLOAT(d));
    NEXT();
ADD_FLOAT_VALUE:
    FLOAT(a) = FLOAT(b) + at->c.number;
    NEXT();
MULTIPLY_FLOAT_VALUE:
    FLOAT(a) = FLOAT(b) * at->c.number;
    NEXT();
INT_TO_FLOAT:
    FLOAT(a) = (float)INT(b);
    NEXT();
FLOAT_TO_INT:
    INT(a) = cir_cplus_float_to_int(FLOAT(b));
    NEXT();

    // Vectors.
MAKE_VECTOR:
    cir_cplus_put_vector(SLOT(a), (CirCplusVector){FLOAT(b), FLOAT(c), FLOAT(d)});
    NEXT();
ADD_VECTOR:
    cir_cplus_put_vector(SLOT(a), cir_cplus_add_vector(VECTOR(b), VECTOR(c)));
    NEXT();
SUBTRACT_VECTOR:
    cir_cplus_put_vector(SLOT(a), cir_cplus_subtract_vector(VECTOR(b), VECTOR(c)));
    NEXT();
CROSS_VECTOR:
    cir_cplus_put_vector(SLOT(a), cir_cplus_cross_vector(VECTOR(b), VECTOR(c)));
    NEXT();
MULTIPLY_VECTOR:
    cir_cplus_put_vector(SLOT(a), cir_cplus_multiply_vector(VECTOR(b), FLOAT(c)));
    NEXT();
DIVIDE_VECTOR:
    cir_cplus_put_vector(SLOT(a), cir_cplus_divide_vector(VECTOR(b), FLOAT(c)));
    NEXT();
NEGATE_VECTOR:
    cir_cplus_put_vector(SLOT(a), cir_cplus_negate_vector(VECTOR(b)));
    NEXT();
NORMALIZE_VECTOR:
    cir_cplus_put_vector(SLOT(a), cir_cplus_normalize_vector(VECTOR(b)));
    NEXT();
DOT_VECTOR:
    FLOAT(a) = cir_cplus_dot_vector(VECTOR(b), VECTOR(c));
    NEXT();
LERP_VECTOR:
    cir_cplus_put_vector(SLOT(a), cir_cplus_lerp_vector(VECTOR(b), VECTOR(c), FLOAT(d)));
    NEXT();
DISTANCE_VECTOR:
    FLOAT(a) = cir_cplus_distance_vector(VECTOR(b), VECTOR(c));
    NEXT();
LENGTH_VECTOR:
    FLOAT(a) = cir_cplus_length_vector(VECTOR(b));
    NEXT();

    // Products with a sum.
MULTIPLY_ADD_INT:
    INT(a) = cir_cplus_add_int(cir_cplus_multiply_int(INT(b), INT(c)), INT(d));
    NEXT();
MULTIPLY_VALUE_ADD_INT:
    INT(a) = cir_cplus_add_int(cir_cplus_multiply_int(INT(b), at->c.integer), INT(d));
    NEXT();
MULTIPLY_ADD_FLOAT:
    FLOAT(a) = FLOAT(b) * FLOAT(c) + FLOAT(d);
    NEXT();
MULTIPLY_VALUE_ADD_FLOAT:
    FLOAT(a) = FLOAT(b) * at->c.number + FLOAT(d);
    NEXT();
MULTIPLY_ADD_VECTOR:
    cir_cplus_put_vector(
        SLOT(a), cir_cplus_add_vector(cir_cplus_multiply_vector(VECTOR(b), FLOAT(c)), VECTOR(d)));
    NEXT();

    // Strings.
ADD_STRING:
    if (!cir_cplus_add_string(STRING(a), STRING(b), STRING(c))) {
        goto string_too_long;
    }
    NEXT();
SLICE_STRING:
    cir_cplus_slice_string(STRING(a), STRING(b), INT(c), INT(d));
    NEXT();
LENGTH_STRING:
    INT(a) = cir_cplus_length_string(STRING(b));
    NEXT();
INT_TO_STRING:
    cir_cplus_int_to_string(STRING(a), INT(b));
    NEXT();
FLOAT_TO_STRING:
    cir_cplus_float_to_string(STRING(a), FLOAT(b));
    NEXT();
VECTOR_TO_STRING:
    cir_cplus_vector_to_string(STRING(a), VECTOR(b));
    NEXT();

    // Comparisons.
EQUAL_INT:
    INT(a) = INT(b) == INT(c);
    NEXT();
UNEQUAL_INT:
    INT(a) = INT(b) != INT(c);
    NEXT();
LESS_INT:
    INT(a) = INT(b) < INT(c);
    NEXT();
LESS_EQUAL_INT:
    INT(a) = INT(b) <= INT(c);
    NEXT();
EQUAL_FLOAT:
    INT(a) = FLOAT(b) == FLOAT(c);
    NEXT();
UNEQUAL_FLOAT:
    INT(a) = FLOAT(b) != FLOAT(c);
    NEXT();
LESS_FLOAT:
    INT(a) = FLOAT(b) < FLOAT(c);
    NEXT();
LESS_EQUAL_FLOAT:
    INT(a) = FLOAT(b) <= FLOAT(c);
    NEXT();
EQUAL_VECTOR:
    INT(a) = cir_cplus_equal_vector(VECTOR(b), VECTOR(c));
    NEXT();
EQUAL_STRING:
    INT(a) = cir_cplus_equal_string(STRING(b), STRING(c));
    NEXT();
EQUAL_HANDLE:
    INT(a) = cir_cplus_equal_handle(HANDLE(b), HANDLE(c));
    NEXT();
IS_SET_HANDLE:
    INT(a) = HANDLE(b).generation != 0;
    NEXT();

    // Jumps.
JUMP:
    JUMP_IF(true);
IF_EQUAL_INT:
    JUMP_IF(INT(b) == INT(c));
IF_UNEQUAL_INT:
    JUMP_IF(INT(b) != INT(c));
IF_LESS_INT:
    JUMP_IF(INT(b) < INT(c));
IF_LESS_EQUAL_INT:
    JUMP_IF(INT(b) <= INT(c));
IF_EQUAL_INT_VALUE:
    JUMP_IF(INT(b) == at->c.integer);
IF_UNEQUAL_INT_VALUE:
    JUMP_IF(INT(b) != at->c.integer);
IF_LESS_INT_VALUE:
    JUMP_IF(INT(b) < at->c.integer);
IF_GREATER_INT_VALUE:
    JUMP_IF(INT(b) > at->c.integer);
IF_EQUAL_FLOAT:
    JUMP_IF(FLOAT(b) == FLOAT(c));
IF_LESS_FLOAT:
    JUMP_IF(FLOAT(b) < FLOAT(c));
IF_LESS_EQUAL_FLOAT:
    JUMP_IF(FLOAT(b) <= FLOAT(c));
UNLESS_EQUAL_FLOAT:
    JUMP_IF(!(FLOAT(b) == FLOAT(c)));
UNLESS_LESS_FLOAT:
    JUMP_IF(!(FLOAT(b) < FLOAT(c)));
UNLESS_LESS_EQUAL_FLOAT:
    JUMP_IF(!(FLOAT(b) <= FLOAT(c)));
IF_LESS_FLOAT_VALUE:
    JUMP_IF(FLOAT(b) < at->c.number);
IF_GREATER_FLOAT_VALUE:
    JUMP_IF(FLOAT(b) > at->c.number);
UNLESS_LESS_FLOAT_VALUE:
    JUMP_IF(!(FLOAT(b) < at->c.number));
UNLESS_GREATER_FLOAT_VALUE:
    JUMP_IF(!(FLOAT(b) > at->c.number));

    // The ends of counted loops.
ADD_IF_LESS:
    counter = advance(SLOT(b), INT(c));
    JUMP_IF(counter < INT(d));
ADD_IF_LESS_EQUAL:
    counter = advance(SLOT(b), INT(c));
    JUMP_IF(counter <= INT(d));
STEP_IF_LESS:
    counter = advance(SLOT(b), at->c.integer);
    JUMP_IF(counter < INT(d));
STEP_IF_LESS_EQUAL:
    counter = advance(SLOT(b), at->c.integer);
    JUMP_IF(counter <= INT(d));
STEP_IF_LESS_VALUE:
    JUMP_IF(advance(SLOT(b), at->c.integer) < at->d.integer);
STEP_IF_GREATER_VALUE:
    JUMP_IF(advance(SLOT(b), at->c.integer) > at->d.integer);

    // Calls. The arguments are already where the callee's frame starts.
CALL:
CALL_THREAD:
    callee = &functions[at->b.bits];
    if (RARELY(frame == deepest_frame)) {
        goto too_deep;
    }
    if (RARELY(!has_room(machine, SLOT(c), callee))) {
        goto out_of_stack;
    }
    if (RARELY(--budget < 0)) {
        goto out_of_budget;
    }
    slots = SLOT(c);
    frame->instruction = (uint32_t)(at - instructions);
    frame[1].function = at->b.bits;
    frame[1].base = frame->base + at->c.bits;
    frame++;
    at = instructions + callee->code.first;
    DISPATCH();
RETURN:
    if (frame == run->frames) {
        goto returned;
    }
    frame--;
    slots = run->stack + frame->base;
    at = instructions + frame->instruction;
    NEXT();
START:
CALL_OUT:
    if (RARELY(--budget < 0)) {
        goto out_of_budget;
    }
    publish(run, frame, at, budget);
    if (!call_host(run, slots, at)) {
        return CIR_CPLUS_FAULTED;
    }
    budget = machine->budget;
    labels = machine->watcher == NULL ? own_labels : watch_labels;
    NEXT();

    // The ends of a run.
YIELD:
WAIT:
    run->is_yield = at->operation == CIR_OP_YIELD;
    run->wait_seconds = run->is_yield ? 0 : FLOAT(a);
    publish(run, frame, at, budget);
    return CIR_CPLUS_PAUSED;
returned:
    publish(run, frame, at, budget);
    return CIR_CPLUS_RETURNED;
bad_index:
    publish(run, frame, at, budget);
    return cir_cplus_raise(run, CIR_CPLUS_FAULT_INDEX, INT(a));
bad_item:
    publish(run, frame, at, budget);
    return cir_cplus_raise(run, CIR_CPLUS_FAULT_INDEX, INT(c));
bad_address:
    publish(run, frame, at, budget);
    return cir_cplus_raise(run, CIR_CPLUS_FAULT_ADDRESS, 0);
division_by_zero:
    publish(run, frame, at, budget);
    return cir_cplus_raise(run, CIR_CPLUS_FAULT_DIVISION, 0);
string_too_long:
    publish(run, frame, at, budget);
    return cir_cplus_raise(run, CIR_CPLUS_FAULT_STRING, 0);
too_deep:
    publish(run, frame, at, budget);
    return cir_cplus_raise(run, CIR_CPLUS_FAULT_DEPTH, 0);
out_of_stack:
    publish(run, frame, at, budget);
    return cir_cplus_raise(run, CIR_CPLUS_FAULT_STACK, 0);
out_of_budget:
    publish(run, frame, at, budget);
    return cir_cplus_raise(run, CIR_CPLUS_FAULT_BUDGET, 0);
}
