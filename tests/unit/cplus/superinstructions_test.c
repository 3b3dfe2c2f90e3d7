// Each joined pair of instructions is made from ordinary source, and gives what the two did.
#include <stdio.h>

#include "outcome.h"

static bool has_operation(const CirCplusProgram *program, CirCplusOperation operation)
{
    for (uint32_t i = 0; i < program->instructions.count; i++) {
        if (CIR_ITEMS(program->instructions)[i].operation == operation) {
            return true;
        }
    }
    return false;
}

static const struct {
    CirCplusOperation operation;
    const char *statements;
    const char *outcome;
} cases[] = {
    {CIR_OP_DIVIDE_INT_VALUE, "print(-n / 2);", "-3|"},
    {CIR_OP_REMAINDER_INT_VALUE, "print(-n % 4);", "-3|"},
    {CIR_OP_STORE_GLOBAL_ITEM_INT_VALUE, "row[k] = 9; print(row[1], row[2]);", "0 9|"},

    {CIR_OP_MULTIPLY_ADD_INT, "print(n * k + n, k + n * n);", "21 51|"},
    {CIR_OP_MULTIPLY_VALUE_ADD_INT, "print(n * 3 + k, n + 5 * k);", "23 17|"},
    {CIR_OP_MULTIPLY_ADD_FLOAT, "print(x * y + x, y + x * x);", "2 3.25|"},
    {CIR_OP_MULTIPLY_VALUE_ADD_FLOAT, "print(x * 4 + y, x + 2 * y);", "5 6.5|"},
    {CIR_OP_MULTIPLY_ADD_VECTOR, "v += v * v.x; print(v, v * x + v);", "2 4 6 3 6 9|"},

    {CIR_OP_IF_LESS_FLOAT_VALUE, "do x += 1; while (x < 2.5); print(x);", "2.5|"},
    {CIR_OP_IF_GREATER_FLOAT_VALUE, "do y -= 1; while (y > 1); print(y);", "1|"},
    {CIR_OP_UNLESS_LESS_FLOAT_VALUE, "if (x < 1) print(1); if (y < 3) print(2);", "1|"},
    {CIR_OP_UNLESS_GREATER_FLOAT_VALUE, "if (y > 1) print(1); if (x > 0.5) print(2);", "1|"},

    {CIR_OP_ADD_IF_LESS, "for (int i = 3; i < n; i += k) print(i);", "3|5|"},
    {CIR_OP_ADD_IF_LESS_EQUAL, "for (int i = 3; i <= n; i += k) print(i);", "3|5|7|"},
    {CIR_OP_STEP_IF_LESS, "for (int i = 4; i < n; i++) print(i, n--);", "4 7|5 6|"},
    {CIR_OP_STEP_IF_LESS_EQUAL, "for (int i = 6; i <= n; i++) print(i);", "6|7|"},
    {CIR_OP_STEP_IF_LESS_VALUE, "for (; k <= 8; k += 3); print(k);", "11|"},
    {CIR_OP_STEP_IF_GREATER_VALUE, "for (; k >= 0; k--) print(k);", "2|1|0|"},

    // These step one variable and test another, so they stay apart.
    {CIR_OP_IF_LESS_INT, "for (int i; k < n; i++) k += i; print(k);", "8|"},
    {CIR_OP_IF_LESS_INT, "for (int i; i < n; i = k + 1) k += 2; print(k);", "6|"},
};

CIR_TEST(ordinary_code_is_joined_and_means_the_same)
{
    CirTestCplus *compiler = cir_test_cplus_create();

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        char source[256];
        snprintf(source, sizeof source,
                 "int row[3];\n"
                 "void f(int n, int k, float x, float y, vector v) { %s }\n"
                 "void main() { f(7, 2, 0.5, 3, vector(1, 2, 3)); }\n",
                 cases[i].statements);

        cir_test_expect_outcome(source, cases[i].outcome);
        if (!has_operation(cir_test_cplus_compile(compiler, source), cases[i].operation)) {
            fail_msg("no %s in %s", cir_cplus_operations[cases[i].operation].name, source);
        }
    }
    cir_test_cplus_destroy(compiler);
}

int superinstructions_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_code_is_joined_and_means_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
