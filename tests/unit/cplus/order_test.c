// Random expressions that are full of assignments, aliases and waits, whose order C leaves open.
// Text is written from left to right, so working each part out as it is written gives C+'s answer.
#include "outcome.h"
#include "support/test.h"

#include <stdlib.h>

typedef struct Variables {
    uint32_t plain;
    uint32_t passed;
    uint32_t global; // Which the reference `alias` is too.
    uint32_t own[2];
    uint32_t grid[2][2];
} Variables;

typedef struct Writer {
    uint64_t random;
    CirBuffer source;
    CirBuffer expected;
    Variables variables;
    uint32_t pause_count;
} Writer;

static uint32_t pick(Writer *writer, uint32_t count)
{
    writer->random = writer->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(writer->random >> 33) % count;
}

static void put(Writer *writer, const char *text)
{
    cir_buffer_write_text(&writer->source, text);
}

static uint32_t write_value(Writer *writer, int depth);

static uint32_t write_index(Writer *writer, int depth)
{
    put(writer, "[");

    // Only an index that is a bare local is read where it lies.
    if (writer->variables.plain <= 1 && pick(writer, 2) == 0) {
        put(writer, "plain]");
        return writer->variables.plain;
    }

    const uint32_t index = write_value(writer, depth - 1);
    put(writer, " & 1]");
    return index & 1U;
}

static uint32_t *write_target(Writer *writer, int depth, bool is_passed)
{
    Variables *variables = &writer->variables;
    switch (is_passed ? 1 + pick(writer, 5) : pick(writer, 8)) {
    case 1:
        put(writer, "passed");
        return &variables->passed;
    case 2:
        put(writer, pick(writer, 2) == 0 ? "global" : "alias");
        return &variables->global;
    case 3: {
        const uint32_t index = pick(writer, 2);
        cir_buffer_format(&writer->source, "own[%u]", index);
        return &variables->own[index];
    }
    case 4:
        put(writer, "own");
        return &variables->own[write_index(writer, depth)];
    case 5: {
        put(writer, "grid");
        const uint32_t row = write_index(writer, depth);
        return &variables->grid[row][write_index(writer, depth)];
    }
    default:
        put(writer, "plain");
        return &variables->plain;
    }
}

// An operand that may be skipped. Then it is still written, but changes nothing.
static uint32_t write_guarded(Writer *writer, int depth, bool is_run)
{
    const Variables variables = writer->variables;
    const uint32_t pause_count = writer->pause_count;
    const uint32_t value = write_value(writer, depth);

    if (!is_run) {
        writer->variables = variables;
        writer->pause_count = pause_count;
    }
    return value;
}

static uint32_t write_operation(Writer *writer, int depth)
{
    static const char *const operators[] = {" + ",  " - ",  " * ",  " > ",
                                            " && ", " || ", " ^^ ", ", "};
    const uint32_t operation = pick(writer, CIR_COUNT(operators));

    const uint32_t a = write_value(writer, depth);
    put(writer, operators[operation]);
    const bool is_skipped = (operation == 4 && a == 0) || (operation == 5 && a != 0);
    const uint32_t b = write_guarded(writer, depth, !is_skipped);

    const uint32_t results[] = {
        a + b, a - b, a * b, (int32_t)a > (int32_t)b, a && b, a || b, !a != !b, b,
    };
    return results[operation];
}

static uint32_t write_choice(Writer *writer, int depth)
{
    const bool condition = write_value(writer, depth) != 0;
    put(writer, " ? ");
    const uint32_t left = write_guarded(writer, depth, condition);
    put(writer, " : ");
    const uint32_t right = write_guarded(writer, depth, !condition);
    return condition ? left : right;
}

static uint32_t write_assignment(Writer *writer, int depth)
{
    uint32_t *target = write_target(writer, depth, false);
    const uint32_t old = *target;

    switch (pick(writer, 3)) {
    case 0:
        put(writer, " = ");
        *target = write_value(writer, depth);
        return *target;
    case 1:
        put(writer, " -= ");
        *target = old - write_value(writer, depth);
        return *target;
    default:
        put(writer, "++");
        *target = old + 1;
        return old;
    }
}

static uint32_t write_call(Writer *writer, int depth)
{
    if (pick(writer, 2) == 0) {
        put(writer, "min(");
        const int32_t a = (int32_t)write_value(writer, depth);
        put(writer, ", ");
        const int32_t b = (int32_t)write_value(writer, depth);
        put(writer, ")");
        return (uint32_t)CIR_MIN(a, b);
    }

    put(writer, "mix(");
    const uint32_t first = write_value(writer, depth);
    put(writer, ", ");
    uint32_t *target = write_target(writer, depth, true);
    put(writer, ", ");
    const uint32_t last = write_value(writer, depth);
    put(writer, ")");

    writer->pause_count++;
    *target += last;
    return first * 3 + *target;
}

static uint32_t write_value(Writer *writer, int depth)
{
    static uint32_t (*const forms[])(Writer *, int) = {
        write_operation,  write_operation, write_assignment,
        write_assignment, write_call,      write_choice,
    };

    if (depth > 0 && pick(writer, 5) > 0) {
        put(writer, "(");
        const uint32_t value = forms[pick(writer, CIR_COUNT(forms))](writer, depth - 1);
        put(writer, ")");
        return value;
    }
    if (depth >= 0 && pick(writer, 4) > 0) {
        return *write_target(writer, depth, false);
    }

    const uint32_t literal = pick(writer, 4);
    cir_buffer_format(&writer->source, "%u", literal);
    return literal;
}

static void write_statement(Writer *writer)
{
    writer->variables.plain &= 1U;
    put(writer, "plain &= 1; print(");
    const uint32_t value = write_value(writer, 1 + (int)pick(writer, 4));
    put(writer, ", plain, passed, global, own[0], own[1], grid[0][1], grid[1][0]);\n");

    for (; writer->pause_count > 0; writer->pause_count--) {
        cir_buffer_write_text(&writer->expected, "~");
    }
    const Variables *now = &writer->variables;
    cir_buffer_format(&writer->expected, "%d %d %d %d %d %d %d %d|", (int)value, (int)now->plain,
                      (int)now->passed, (int)now->global, (int)now->own[0], (int)now->own[1],
                      (int)now->grid[0][1], (int)now->grid[1][0]);
}

CIR_TEST(random_expressions_go_from_left_to_right)
{
    const uint64_t seed_count = getenv("CIRRATE_TEST_LONG") != NULL ? 500 : 15;
    for (uint64_t seed = 1; seed <= seed_count; seed++) {
        CirHeap heap = {0};
        Writer writer = {seed, {.heap = &heap}, {.heap = &heap}};

        put(&writer, "int global, grid[2][2];\n"
                     "thread int mix(int a, int &b, int c) { yield(); return a * 3 + (b += c); }\n"
                     "thread void main() { test(global); }\n"
                     "thread void test(int &alias) { int plain, passed, own[2];\n");
        for (int i = 0; i < 40; i++) {
            write_statement(&writer);
        }
        put(&writer, "}\n");

        cir_test_expect_outcome(cir_buffer_text(&writer.source), cir_buffer_text(&writer.expected));
        cir_buffer_free(&writer.source);
        cir_buffer_free(&writer.expected);
    }
}

int order_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_expressions_go_from_left_to_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
