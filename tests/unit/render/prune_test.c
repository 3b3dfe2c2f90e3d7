// Calls that constants turn off leave the SPIR-V, and no others do.
#include "stage.h"

#include "render/link/prune.h"

#include <spirv.h>
#include <string.h>

#define OP(name, ...) (sizeof((uint32_t[]){0, __VA_ARGS__}) / 4) << 16 | SpvOp##name, __VA_ARGS__

// Ids. Those that the pruner need not know are never defined.
enum {
    VOID = 1,
    OTHER,
    MODE,
    TWO,
    IS_TWO,
    START,
    THEN,
    ELSE,
    MERGE,
    FIRST,
    SECOND,
    THIRD,
    BOUND,
};

// layout(constant_id = 7) const int mode = 0;  if (mode == 2) first(); else x = second();  third();
// clang-format off
static const uint32_t module[] = {
    SpvMagicNumber, 0x10500, 0, BOUND, 0,
    OP(Decorate, MODE, SpvDecorationSpecId, 7),
    OP(TypeVoid, VOID),
    OP(SpecConstant, OTHER, MODE, 0),
    OP(Constant, OTHER, TWO, 2),
    OP(SpecConstantOp, OTHER, IS_TWO, SpvOpIEqual, MODE, TWO),
    OP(Function, VOID, OTHER, 0, OTHER),
    OP(Label, START),
    OP(BranchConditional, IS_TWO, THEN, ELSE),
    OP(Label, THEN),
    OP(FunctionCall, VOID, FIRST, OTHER),
    OP(Branch, MERGE),
    OP(Label, ELSE),
    OP(FunctionCall, OTHER, SECOND, OTHER),
    OP(Branch, MERGE),
    OP(Label, MERGE),
    OP(FunctionCall, VOID, THIRD, OTHER),
};
// clang-format on

// A bit for the id of each instruction of one kind that is left.
static uint32_t results_left(SpvOp opcode, const CirGpuConstant *constants, uint32_t count)
{
    CirHeap heap = {0};
    uint32_t code[CIR_COUNT(module)];
    memcpy(code, module, sizeof code);
    const uint32_t word_count = cir_spirv_prune(&heap, code, CIR_COUNT(code), constants, count);

    uint32_t results = 0;
    for (uint32_t at = 5; at < word_count; at += code[at] >> SpvWordCountShift) {
        results |= (code[at] & SpvOpCodeMask) == opcode ? 1u << code[at + 2] : 0;
    }
    return results;
}

static void only_the_side_that_a_constant_chooses_keeps_its_calls(void **state)
{
    (void)state;
    assert_int_equal(results_left(SpvOpFunctionCall, NULL, 0), 1 << SECOND | 1 << THIRD);
    assert_int_equal(results_left(SpvOpUndef, NULL, 0), 0);

    const CirGpuConstant two = {7, .natural = 2};
    assert_int_equal(results_left(SpvOpFunctionCall, &two, 1), 1 << FIRST | 1 << THIRD);
    assert_int_equal(results_left(SpvOpUndef, &two, 1), 1 << SECOND);
}

static void damaged_code_is_never_overrun(void **state)
{
    (void)state;
    CirHeap heap = {0};
    for (uint32_t word = 0; word < CIR_COUNT(module); word++) {
        for (uint32_t bit = 0; bit < 32; bit++) {
            uint32_t code[CIR_COUNT(module)];
            memcpy(code, module, sizeof code);
            code[word] ^= 1u << bit;
            assert_true(cir_spirv_prune(&heap, code, CIR_COUNT(code), NULL, 0) <= CIR_COUNT(code));
        }
    }
}

int prune_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_side_that_a_constant_chooses_keeps_its_calls),
        cmocka_unit_test(damaged_code_is_never_overrun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
