// The edges of each operation, in programs of one instruction, which no optimiser has seen.
#include "script/cplus/reciprocal.h"
#include "script/cplus/vm/machine.h"
#include "script/cplus/vm/values.h"
#include "support/test.h"

// Where the operands are. The result overlaps the first input, as it does in `x = x + y`.
enum {
    FIRST = 0,
    SECOND = CIR_CPLUS_STRING_SLOTS,
    THIRD = 2 * CIR_CPLUS_STRING_SLOTS,
    FRAME_SLOTS = 3 * CIR_CPLUS_STRING_SLOTS,
};

typedef struct Frame {
    CirCplusSlot slots[FRAME_SLOTS];
    CirCplusOutcome outcome;
} Frame;

static void run_on(Frame *frame, const CirCplusInstruction *instructions, uint32_t count)
{
    const CirText file = {0};
    const CirCplusPlace places[4] = {0};
    const CirCplusFunction function = {.frame_slots = FRAME_SLOTS, .code = {0, count}};
    CirCplusProgram program = {0};
    CIR_SET_ITEMS(program.files, &file, 1);
    CIR_SET_ITEMS(program.functions, &function, 1);
    CIR_SET_ITEMS(program.instructions, instructions, count);
    CIR_SET_ITEMS(program.places, places, count);
    assert_true(cir_cplus_verify(&program, NULL));

    CirHeap heap = {0};
    CirCplusMachine machine;
    const CirCplusLimits limits = {.max_depth = 1};
    assert_true(cir_cplus_machine_create(&machine, &heap, limits, (CirCplusHost){0}, NULL));

    CirCplusRun run = {.machine = &machine, .code = &(CirCplusCode){.program = &program}};
    assert_true(cir_cplus_run_begin(&run, FRAME_SLOTS, 1));
    memcpy(run.stack, frame->slots, sizeof frame->slots);
    frame->outcome = cir_cplus_run_call(&run, 0);
    memcpy(frame->slots, run.stack, sizeof frame->slots);

    cir_cplus_run_end(&run);
    cir_cplus_machine_destroy(&machine);
}

// An input that the operation takes as a constant goes into the instruction.
static CirCplusInstruction assemble(const Frame *frame, CirCplusOperation operation)
{
    CirCplusInstruction instruction = {operation,
                                       .operands = {{FIRST}, {FIRST}, {SECOND}, {THIRD}}};
    for (uint32_t i = 1; i < CIR_CPLUS_OPERANDS; i++) {
        const CirCplusOperand kind = cir_cplus_operations[operation].operands[i];
        if (kind == CIR_CPLUS_OPERAND_INT_VALUE || kind == CIR_CPLUS_OPERAND_FLOAT_VALUE ||
            kind == CIR_CPLUS_OPERAND_DIVISOR) {
            instruction.operands[i] = frame->slots[instruction.operands[i].bits];
        }
    }

    if (cir_cplus_operations[operation].operands[2] == CIR_CPLUS_OPERAND_DIVISOR) {
        instruction.d.bits = cir_cplus_reciprocal(instruction.c.bits);
    }
    return instruction;
}

static void apply(Frame *frame, CirCplusOperation operation)
{
    const CirCplusInstruction code[] = {assemble(frame, operation), {CIR_OP_RETURN}};
    run_on(frame, code, CIR_COUNT(code));
}

static bool jumps(Frame frame, CirCplusOperation operation)
{
    CirCplusInstruction code[] = {
        assemble(&frame, operation),
        {CIR_OP_SET_INT, .operands = {{FRAME_SLOTS - 1}, {1}}},
        {CIR_OP_RETURN},
    };
    code[0].a.integer = 2;
    run_on(&frame, code, CIR_COUNT(code));
    return frame.slots[FRAME_SLOTS - 1].integer == 0;
}

static Frame of_ints(int32_t first, int32_t second)
{
    return (Frame){.slots = {[FIRST].integer = first, [SECOND].integer = second}};
}

static Frame of_floats(float first, float second)
{
    return (Frame){.slots = {[FIRST].number = first, [SECOND].number = second}};
}

static int32_t int_from(Frame frame, CirCplusOperation operation)
{
    apply(&frame, operation);
    assert_int_equal(frame.outcome, CIR_CPLUS_RETURNED);
    return frame.slots[FIRST].integer;
}

// Tells 0 from -0, but no NaN from another.
static bool is_same_float(float left, float right)
{
    return isnan(left) ? isnan(right) : left == right && !signbit(left) == !signbit(right);
}

CIR_TEST(ints_wrap_truncate_and_keep_their_sign)
{
    static const struct {
        CirCplusOperation operation;
        int32_t first, second, expected;
    } cases[] = {
        {CIR_OP_ADD_INT, INT32_MAX, 1, INT32_MIN},
        {CIR_OP_ADD_INT_VALUE, INT32_MIN, -1, INT32_MAX},
        {CIR_OP_SUBTRACT_INT, INT32_MIN, 1, INT32_MAX},
        {CIR_OP_MULTIPLY_INT, 65536, 65537, 65536},
        {CIR_OP_MULTIPLY_INT_VALUE, INT32_MIN, -1, INT32_MIN},
        {CIR_OP_DIVIDE_INT, -7, 2, -3},
        {CIR_OP_DIVIDE_INT, 7, -2, -3},
        {CIR_OP_DIVIDE_INT, 7, -1, -7},
        {CIR_OP_DIVIDE_INT, INT32_MIN, -1, INT32_MIN},
        {CIR_OP_DIVIDE_INT_VALUE, -7, 2, -3},
        {CIR_OP_DIVIDE_INT_VALUE, INT32_MIN, INT32_MAX, -1},
        {CIR_OP_REMAINDER_INT, -7, 3, -1},
        {CIR_OP_REMAINDER_INT, 7, -3, 1},
        {CIR_OP_REMAINDER_INT, INT32_MIN, -1, 0},
        {CIR_OP_REMAINDER_INT_VALUE, -7, 4, -3},
        {CIR_OP_REMAINDER_INT_VALUE, INT32_MIN, INT32_MAX, -1},
        {CIR_OP_AND_INT, 12, 10, 8},
        {CIR_OP_AND_INT_VALUE, -1, 255, 255},
        {CIR_OP_OR_INT, 12, 10, 14},
        {CIR_OP_XOR_INT, 12, 10, 6},
        {CIR_OP_SHIFT_LEFT_INT, 1, 33, 2},
        {CIR_OP_SHIFT_LEFT_INT, 3, -1, INT32_MIN},
        {CIR_OP_SHIFT_RIGHT_INT, -7, 1, -4},
        {CIR_OP_SHIFT_RIGHT_INT, -7, 32, -7},
        {CIR_OP_MIN_INT, -1, 1, -1},
        {CIR_OP_MAX_INT, -1, 1, 1},
        {CIR_OP_NEGATE_INT, INT32_MIN, 0, INT32_MIN},
        {CIR_OP_NEGATE_INT, 5, 0, -5},
        {CIR_OP_ABS_INT, INT32_MIN, 0, INT32_MIN},
        {CIR_OP_ABS_INT, -5, 0, 5},
        {CIR_OP_COMPLEMENT_INT, 5, 0, -6},
        {CIR_OP_NOT_INT, 256, 0, 0},
        {CIR_OP_NOT_INT, 0, 0, 1},
    };

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        const int32_t got = int_from(of_ints(cases[i].first, cases[i].second), cases[i].operation);
        if (got != cases[i].expected) {
            fail_msg("case %u, %s, gave %d", i, cir_cplus_operations[cases[i].operation].name, got);
        }
    }
}

// A reciprocal is at its worst beside the furthest multiples of the divisor.
static void assert_quotients_exact(int32_t divisor)
{
    const uint32_t reciprocal = cir_cplus_reciprocal((uint32_t)divisor);
    const int32_t furthest = INT32_MAX / divisor * divisor;
    const int32_t dividends[] = {0, 1, divisor - 1, divisor, furthest - 1, furthest, INT32_MAX};

    for (uint32_t i = 0; i < CIR_COUNT(dividends) * 3; i++) {
        const int32_t each = dividends[i / 3];
        const int32_t dividend = (int32_t[]){each, -each, -each - 1}[i % 3];
        assert_int_equal(cir_cplus_quotient(dividend, (uint32_t)divisor, reciprocal),
                         dividend / divisor);
    }
}

CIR_TEST(dividing_by_a_reciprocal_is_exact)
{
    for (int32_t divisor = 2; divisor < 2000; divisor++) {
        assert_quotients_exact(divisor);
        assert_quotients_exact(divisor * 1000003);
        assert_quotients_exact(INT32_MAX - (divisor - 2));
    }
    for (int32_t power = 2; power < 31; power++) {
        for (int32_t offset = -1; offset <= 1; offset++) {
            assert_quotients_exact((1 << power) + offset);
        }
    }
}

CIR_TEST(a_product_is_rounded_before_it_is_added_to)
{
    // The square is 1 + 2^-11 + 2^-24, whose last bit only a fused operation would keep.
    Frame floats = of_floats(1 + 0x1p-12F, 1 + 0x1p-12F);
    floats.slots[THIRD].number = -1;
    const int32_t expected = (CirCplusSlot){.number = 0x1p-11F}.integer;
    assert_int_equal(int_from(floats, CIR_OP_MULTIPLY_ADD_FLOAT), expected);
    assert_int_equal(int_from(floats, CIR_OP_MULTIPLY_VALUE_ADD_FLOAT), expected);
    assert_int_equal(int_from(floats, CIR_OP_MULTIPLY_ADD_VECTOR), expected);

    Frame ints = of_ints(65536, 65537);
    ints.slots[THIRD].integer = INT32_MAX;
    assert_int_equal(int_from(ints, CIR_OP_MULTIPLY_ADD_INT), INT32_MIN + 65535);
    assert_int_equal(int_from(ints, CIR_OP_MULTIPLY_VALUE_ADD_INT), INT32_MIN + 65535);
}

CIR_TEST(floats_follow_ieee)
{
    static const struct {
        CirCplusOperation operation;
        float first, second, expected;
    } cases[] = {
        {CIR_OP_ADD_FLOAT, 16777216, 1, 16777216},
        {CIR_OP_ADD_FLOAT_VALUE, -0.0F, 0, 0},
        {CIR_OP_SUBTRACT_FLOAT, INFINITY, INFINITY, NAN},
        {CIR_OP_SUBTRACT_FLOAT, 1, 3, -2},
        {CIR_OP_MULTIPLY_FLOAT, 0x1p-126F, 0.5F, 0x1p-127F},
        {CIR_OP_MULTIPLY_FLOAT_VALUE, 3e38F, 2, INFINITY},
        {CIR_OP_DIVIDE_FLOAT, 1, -0.0F, -INFINITY},
        {CIR_OP_DIVIDE_FLOAT, 0, 0, NAN},
        {CIR_OP_MIN_FLOAT, 1, 2, 1},
        {CIR_OP_MIN_FLOAT, NAN, 1, 1},
        {CIR_OP_MIN_FLOAT, 1, NAN, 1},
        {CIR_OP_MIN_FLOAT, 0, -0.0F, -0.0F},
        {CIR_OP_MAX_FLOAT, 1, 2, 2},
        {CIR_OP_MAX_FLOAT, NAN, 1, 1},
        {CIR_OP_MAX_FLOAT, 1, NAN, 1},
        {CIR_OP_NEGATE_FLOAT, 0, 0, -0.0F},
        {CIR_OP_ABS_FLOAT, -0.0F, 0, 0},
        {CIR_OP_SQRT_FLOAT, 6.25F, 0, 2.5F},
        {CIR_OP_SQRT_FLOAT, -1, 0, NAN},
        {CIR_OP_FLOOR_FLOAT, -0.5F, 0, -1},
        {CIR_OP_FLOOR_FLOAT, 1e20F, 0, 1e20F},
        {CIR_OP_SIN_FLOAT, 0, 0, 0},
        {CIR_OP_SIN_FLOAT, INFINITY, 0, NAN},
        {CIR_OP_COS_FLOAT, 0, 0, 1},
        {CIR_OP_ATAN2_FLOAT, 0, -1, 3.14159265F},
    };

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        const CirCplusSlot got = {
            int_from(of_floats(cases[i].first, cases[i].second), cases[i].operation)};
        if (!is_same_float(got.number, cases[i].expected)) {
            fail_msg("case %u gave %g", i, (double)got.number);
        }
    }
}

CIR_TEST(casts_truncate_and_saturate)
{
    const float floats[] = {-1.9F, 2147483520.0F, 2147483648.0F, -2147483648.0F, -INFINITY, NAN};
    const int32_t ints[] = {-1, 2147483520, INT32_MAX, INT32_MIN, INT32_MIN, 0};
    for (uint32_t i = 0; i < CIR_COUNT(floats); i++) {
        assert_int_equal(int_from(of_floats(floats[i], 0), CIR_OP_FLOAT_TO_INT), ints[i]);
    }

    const CirCplusSlot rounded = {int_from(of_ints(16777217, 0), CIR_OP_INT_TO_FLOAT)};
    assert_true(rounded.number == 16777216);
}

CIR_TEST(int_comparisons_and_their_jumps_agree_with_c)
{
    const int32_t values[] = {INT32_MIN, -1, 0, INT32_MAX};
    for (uint32_t i = 0; i < 16; i++) {
        const int32_t left = values[i / 4];
        const int32_t right = values[i % 4];
        const Frame frame = of_ints(left, right);

        assert_int_equal(int_from(frame, CIR_OP_EQUAL_INT), left == right);
        assert_int_equal(int_from(frame, CIR_OP_UNEQUAL_INT), left != right);
        assert_int_equal(int_from(frame, CIR_OP_LESS_INT), left < right);
        assert_int_equal(int_from(frame, CIR_OP_LESS_EQUAL_INT), left <= right);
        assert_int_equal(jumps(frame, CIR_OP_IF_EQUAL_INT), left == right);
        assert_int_equal(jumps(frame, CIR_OP_IF_UNEQUAL_INT), left != right);
        assert_int_equal(jumps(frame, CIR_OP_IF_LESS_INT), left < right);
        assert_int_equal(jumps(frame, CIR_OP_IF_LESS_EQUAL_INT), left <= right);
        assert_int_equal(jumps(frame, CIR_OP_IF_EQUAL_INT_VALUE), left == right);
        assert_int_equal(jumps(frame, CIR_OP_IF_UNEQUAL_INT_VALUE), left != right);
        assert_int_equal(jumps(frame, CIR_OP_IF_LESS_INT_VALUE), left < right);
        assert_int_equal(jumps(frame, CIR_OP_IF_GREATER_INT_VALUE), left > right);
    }
}

CIR_TEST(a_loop_s_counter_wraps_before_it_is_tested)
{
    const int32_t counters[] = {2, 3, 4, INT32_MAX};
    const int32_t sums[] = {4, 5, 6, INT32_MIN + 1};
    for (uint32_t i = 0; i < CIR_COUNT(counters); i++) {
        Frame frame = of_ints(counters[i], 2);
        frame.slots[THIRD].integer = 5;

        assert_int_equal(jumps(frame, CIR_OP_ADD_IF_LESS), sums[i] < 5);
        assert_int_equal(jumps(frame, CIR_OP_ADD_IF_LESS_EQUAL), sums[i] <= 5);
        assert_int_equal(jumps(frame, CIR_OP_STEP_IF_LESS), sums[i] < 5);
        assert_int_equal(jumps(frame, CIR_OP_STEP_IF_LESS_EQUAL), sums[i] <= 5);
        assert_int_equal(jumps(frame, CIR_OP_STEP_IF_LESS_VALUE), sums[i] < 5);
        assert_int_equal(jumps(frame, CIR_OP_STEP_IF_GREATER_VALUE), sums[i] > 5);
    }
}

CIR_TEST(float_comparisons_and_their_jumps_agree_with_c)
{
    const float values[] = {-0.0F, 0, 1, NAN};
    for (uint32_t i = 0; i < 16; i++) {
        const float left = values[i / 4];
        const float right = values[i % 4];
        const Frame frame = of_floats(left, right);

        assert_int_equal(int_from(frame, CIR_OP_EQUAL_FLOAT), left == right);
        assert_int_equal(int_from(frame, CIR_OP_UNEQUAL_FLOAT), left != right);
        assert_int_equal(int_from(frame, CIR_OP_LESS_FLOAT), left < right);
        assert_int_equal(int_from(frame, CIR_OP_LESS_EQUAL_FLOAT), left <= right);
        assert_int_equal(jumps(frame, CIR_OP_IF_EQUAL_FLOAT), left == right);
        assert_int_equal(jumps(frame, CIR_OP_IF_LESS_FLOAT), left < right);
        assert_int_equal(jumps(frame, CIR_OP_IF_LESS_EQUAL_FLOAT), left <= right);
        assert_int_equal(jumps(frame, CIR_OP_UNLESS_EQUAL_FLOAT), !(left == right));
        assert_int_equal(jumps(frame, CIR_OP_UNLESS_LESS_FLOAT), !(left < right));
        assert_int_equal(jumps(frame, CIR_OP_UNLESS_LESS_EQUAL_FLOAT), !(left <= right));
        assert_int_equal(jumps(frame, CIR_OP_IF_LESS_FLOAT_VALUE), left < right);
        assert_int_equal(jumps(frame, CIR_OP_IF_GREATER_FLOAT_VALUE), left > right);
        assert_int_equal(jumps(frame, CIR_OP_UNLESS_LESS_FLOAT_VALUE), !(left < right));
        assert_int_equal(jumps(frame, CIR_OP_UNLESS_GREATER_FLOAT_VALUE), !(left > right));
    }
}

CIR_TEST(vectors_may_overlap_their_result)
{
    static const struct {
        CirCplusOperation operation;
        CirCplusVector first, second, expected;
    } cases[] = {
        {CIR_OP_ADD_VECTOR, {1, 2, 3}, {4, 6, 8}, {5, 8, 11}},
        {CIR_OP_SUBTRACT_VECTOR, {1, 2, 3}, {4, 6, 8}, {-3, -4, -5}},
        {CIR_OP_CROSS_VECTOR, {1, 2, 3}, {4, 6, 9}, {0, 3, -2}},
        {CIR_OP_MULTIPLY_VECTOR, {1, 2, 3}, {2}, {2, 4, 6}},
        {CIR_OP_DIVIDE_VECTOR, {1, 2, 3}, {2}, {0.5F, 1, 1.5F}},
        {CIR_OP_NEGATE_VECTOR, {1, -2, 3}, {0}, {-1, 2, -3}},
        {CIR_OP_NORMALIZE_VECTOR, {0, -3, 4}, {0}, {0, -0.6F, 0.8F}},
        {CIR_OP_NORMALIZE_VECTOR, {0, 0, 0}, {0}, {0, 0, 0}},
        {CIR_OP_MAKE_VECTOR, {1, 9, 9}, {2}, {1, 2, 0}},

        // A float replaces only x. The sum runs from x to z, or the 1 would survive.
        {CIR_OP_DOT_VECTOR, {1, 1e10F, 1e10F}, {1, 1, -1}, {0, 1e10F, 1e10F}},
        {CIR_OP_LENGTH_VECTOR, {2, 3, 6}, {0}, {7, 3, 6}},
    };

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        Frame frame = {0};
        cir_cplus_put_vector(&frame.slots[FIRST], cases[i].first);
        cir_cplus_put_vector(&frame.slots[SECOND], cases[i].second);
        apply(&frame, cases[i].operation);
        if (!cir_cplus_equal_vector(cir_cplus_get_vector(frame.slots), cases[i].expected)) {
            fail_msg("case %u is wrong", i);
        }
    }
}

static Frame of_strings(size_t first_length, size_t second_length)
{
    Frame frame = {0};
    memset(&frame.slots[FIRST], 'a', first_length);
    memset(&frame.slots[SECOND], 'a', second_length);
    return frame;
}

CIR_TEST(strings_reach_their_limit_and_no_further)
{
    Frame frame = of_strings(200, 55);
    apply(&frame, CIR_OP_ADD_STRING);
    assert_int_equal(frame.outcome, CIR_CPLUS_RETURNED);
    assert_int_equal(strlen((char *)frame.slots), 255);

    frame = of_strings(200, 56);
    apply(&frame, CIR_OP_ADD_STRING);
    assert_int_equal(frame.outcome, CIR_CPLUS_FAULTED);
    assert_int_equal(strlen((char *)frame.slots), 200);
}

CIR_TEST(only_a_string_s_text_counts)
{
    Frame junk_after = of_strings(9, 3);
    ((char *)junk_after.slots)[3] = '\0';
    assert_int_equal(int_from(junk_after, CIR_OP_EQUAL_STRING), 1);
    assert_int_equal(int_from(of_strings(4, 3), CIR_OP_EQUAL_STRING), 0);

    const Frame endless = of_strings(256, 255);
    assert_int_equal(int_from(endless, CIR_OP_LENGTH_STRING), 255);
    assert_int_equal(int_from(endless, CIR_OP_EQUAL_STRING), 1);
}

static void assert_text(Frame frame, CirCplusOperation operation, const char *expected)
{
    apply(&frame, operation);
    assert_string_equal((char *)frame.slots, expected);
}

CIR_TEST(values_become_text)
{
    assert_text(of_ints(INT32_MIN, 0), CIR_OP_INT_TO_STRING, "-2147483648");
    assert_text(of_floats(0.1F, 0), CIR_OP_FLOAT_TO_STRING, "0.1");
    assert_text(of_floats(1234567, 0), CIR_OP_FLOAT_TO_STRING, "1.23457e+06");
    assert_text(of_floats(-NAN, 0), CIR_OP_FLOAT_TO_STRING, "nan");

    Frame frame = {0};
    cir_cplus_put_vector(frame.slots, (CirCplusVector){-0.0F, -NAN, -INFINITY});
    assert_text(frame, CIR_OP_VECTOR_TO_STRING, "-0 nan -inf");
}

CIR_TEST(handles_differ_by_generation_unless_they_are_none)
{
    Frame frame = of_ints(3, 4);
    assert_int_equal(int_from(frame, CIR_OP_EQUAL_HANDLE), 1);
    assert_int_equal(int_from(frame, CIR_OP_IS_SET_HANDLE), 0);

    cir_cplus_put_handle(&frame.slots[FIRST], (CirEntity){3, 1});
    assert_int_equal(int_from(frame, CIR_OP_IS_SET_HANDLE), 1);

    const CirEntity others[] = {{3, 1}, {3, 2}, {4, 1}};
    for (uint32_t i = 0; i < CIR_COUNT(others); i++) {
        cir_cplus_put_handle(&frame.slots[SECOND], others[i]);
        assert_int_equal(int_from(frame, CIR_OP_EQUAL_HANDLE), i == 0);
    }
}

CIR_TEST(a_move_may_shift_a_value_along)
{
    const CirCplusInstruction code[] = {
        {CIR_OP_MOVE_VECTOR, .operands = {{1}, {0}}},
        {CIR_OP_RETURN},
    };
    Frame frame = {0};
    cir_cplus_put_vector(frame.slots, (CirCplusVector){1, 2, 3});
    run_on(&frame, code, CIR_COUNT(code));

    const CirCplusVector moved = cir_cplus_get_vector(&frame.slots[1]);
    assert_true(cir_cplus_equal_vector(moved, (CirCplusVector){1, 2, 3}));
}

// The stack here has 256 slots, and there are no globals.
CIR_TEST(an_address_must_lead_to_a_whole_value)
{
    const uint32_t addresses[] = {253, 254, INT32_MAX, CIR_CPLUS_GLOBAL_ADDRESS, UINT32_MAX};
    for (uint32_t i = 0; i < CIR_COUNT(addresses); i++) {
        Frame loading = of_ints((int32_t)addresses[i], 0);
        Frame storing = loading;
        apply(&loading, CIR_OP_LOAD_ADDRESS_VECTOR);
        apply(&storing, CIR_OP_STORE_ADDRESS_VECTOR);

        assert_int_equal(loading.outcome, i == 0 ? CIR_CPLUS_RETURNED : CIR_CPLUS_FAULTED);
        assert_int_equal(storing.outcome, loading.outcome);
    }
}

int operations_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ints_wrap_truncate_and_keep_their_sign),
        cmocka_unit_test(dividing_by_a_reciprocal_is_exact),
        cmocka_unit_test(a_product_is_rounded_before_it_is_added_to),
        cmocka_unit_test(a_loop_s_counter_wraps_before_it_is_tested),
        cmocka_unit_test(floats_follow_ieee),
        cmocka_unit_test(casts_truncate_and_saturate),
        cmocka_unit_test(int_comparisons_and_their_jumps_agree_with_c),
        cmocka_unit_test(float_comparisons_and_their_jumps_agree_with_c),
        cmocka_unit_test(vectors_may_overlap_their_result),
        cmocka_unit_test(strings_reach_their_limit_and_no_further),
        cmocka_unit_test(only_a_string_s_text_counts),
        cmocka_unit_test(values_become_text),
        cmocka_unit_test(handles_differ_by_generation_unless_they_are_none),
        cmocka_unit_test(a_move_may_shift_a_value_along),
        cmocka_unit_test(an_address_must_lead_to_a_whole_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
