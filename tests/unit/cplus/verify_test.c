// A damaged program is refused, or else runs within its own memory.
#include <stdlib.h>
#include <string.h>

#include "bare_machine.h"
#include "base/schema_pack.h"
#include "support/cplus.h"
#include "support/test.h"

// Has every kind of operand and table.
static const char sample[] =
    "property float speed = 2;\n"
    "int counts[4][2];\n"
    "vector path[3];\n"
    "string words[2] = {\"a\", \"bc\"};\n"
    "entity friend;\n"
    "void add(int &total, vector &place, int n) { total += n % 3; place.y *= speed; }\n"
    "string greet(string who) { return \"hello \" + who + (string)speed; }\n"
    "int fall(int n) { return n < 1 ? 0 : fall(n - 1) + 10 / n; }\n"
    "thread vector walk(int steps) {\n"
    "    vector trail[3];\n"
    "    for (int i = 0; i < steps; i++) {\n"
    "        trail[i] += path[i] * speed;\n"
    "        add(counts[i][i & 1], trail[i], i);\n"
    "        yield();\n"
    "    }\n"
    "    return trail[1];\n"
    "}\n"
    "event void door::open(entity who) { friend = who; if (who != self) who.door::shut(1); }\n"
    "thread int main() {\n"
    "    int total = fall(3);\n"
    "    add(total, path[total & 1], 4);\n"
    "    start walk(2);\n"
    "    wait(length(walk(3)) + 1);\n"
    "    print(greet(words[total & 1]), self.name(), total);\n"
    "    return total;\n"
    "}\n";

// The program as its file holds it, in memory that may be damaged.
typedef struct Sample {
    CirTestCplus *compiler;
    CirHeap heap;
    CirBuffer good;
    CirCplusProgram *program;
} Sample;

static CirCplusProgram *fresh(Sample *subject)
{
    return memcpy(subject->program, subject->good.bytes, subject->good.size);
}

#define WRITABLE(Item, list) ((Item *)CIR_ITEMS(list))

static CirCplusFunction *function_named(CirCplusProgram *program, const char *name)
{
    return &WRITABLE(CirCplusFunction, program->functions)[bare_machine_find(program, name)];
}

static CirCplusInstruction *first_of(CirCplusProgram *program, CirCplusOperation operation)
{
    CirCplusInstruction *instruction = WRITABLE(CirCplusInstruction, program->instructions);
    while (instruction->operation != operation) {
        instruction++;
    }
    return instruction;
}

static void assert_refused(Sample *subject, const char *words)
{
    CirError error = {0};
    cir_cplus_verify(subject->program, &error);
    assert_contains(error.message, words);
    assert_int_equal(error.code, CIR_ERROR_FORMAT);
    fresh(subject);
}

static void every_operand_that_names_something_is_checked(void **state)
{
    CirCplusProgram *program = fresh(*state);
    uint32_t checked = 0;

    for (uint32_t i = 0; i < program->instructions.count * CIR_CPLUS_OPERANDS; i++) {
        CirCplusInstruction *instruction =
            &WRITABLE(CirCplusInstruction, program->instructions)[i / CIR_CPLUS_OPERANDS];
        const uint32_t operand = i % CIR_CPLUS_OPERANDS;
        const CirCplusOperand kind = cir_cplus_operations[instruction->operation].operands[operand];
        if (kind != CIR_CPLUS_OPERAND_NONE && kind != CIR_CPLUS_OPERAND_RESULT &&
            kind != CIR_CPLUS_OPERAND_INT_VALUE && kind != CIR_CPLUS_OPERAND_FLOAT_VALUE) {
            instruction->operands[operand].integer = INT32_MIN;
            assert_refused(*state, "at instruction");
            checked++;
        }
    }
    assert_true(checked > 100);
}

static void code_must_keep_to_its_frame_and_its_function(void **state)
{
    CirCplusProgram *program = fresh(*state);
    const CirCplusFunction *walk = function_named(program, "walk");
    const CirCplusFunction *entry = function_named(program, "main");

    first_of(program, CIR_OP_RETURN_VECTOR)->a.bits = walk->frame_slots - 3;
    assert_true(cir_cplus_verify(program, NULL));
    first_of(program, CIR_OP_RETURN_VECTOR)->a.bits = walk->frame_slots - 2;
    assert_refused(*state, "outside the frame");
    first_of(program, CIR_OP_CALL_THREAD)->a.bits = entry->frame_slots - 2;
    assert_refused(*state, "result lies outside");
    first_of(program, CIR_OP_START)->c.bits = entry->frame_slots;
    assert_refused(*state, "arguments lie outside");
    first_of(program, CIR_OP_LOAD_LOCAL_ITEM_VECTOR)->d.bits++;
    assert_refused(*state, "pinned");
    first_of(program, CIR_OP_LOAD_GLOBAL_ITEM_STRING)->d.bits = 1U << 26; // 0 slots, in 32 bits.
    assert_refused(*state, "outside the globals");

    *first_of(program, CIR_OP_RETURN) = (CirCplusInstruction){CIR_OP_JUMP, .a = {1}};
    assert_refused(*state, "leaves the function");
    first_of(program, CIR_OP_RETURN)->operation = CIR_OP_SET_INT;
    assert_refused(*state, "runs off");
    first_of(program, CIR_OP_RETURN)->operation = CIR_OP_COUNT;
    assert_refused(*state, "no such operation");
    first_of(program, CIR_OP_RETURN)->operation = CIR_OP_RETURN_INT;
    assert_refused(*state, "function's type");
}

static void only_threads_pause_and_only_at_their_sites(void **state)
{
    CirCplusProgram *program = fresh(*state);

    first_of(program, CIR_OP_CALL_THREAD)->operation = CIR_OP_CALL;
    assert_refused(*state, "confused");
    first_of(program, CIR_OP_CALL)->operation = CIR_OP_START;
    assert_refused(*state, "confused");
    function_named(program, "main")->is_thread = false;
    assert_refused(*state, "site");
    first_of(program, CIR_OP_WAIT)->d.bits ^= 1;
    assert_refused(*state, "site");
    *first_of(program, CIR_OP_YIELD) = (CirCplusInstruction){CIR_OP_JUMP};
    assert_refused(*state, "not at its pause");
}

static void tables_must_agree_with_each_other(void **state)
{
    CirCplusProgram *program = fresh(*state);
    CirCplusFunction *walk = function_named(program, "walk");

    program->global_slots--;
    assert_refused(*state, "global lies outside");
    WRITABLE(CirCplusGlobal, program->globals)->type = (CirCplusType){
        .kind = CIR_CPLUS_STRING, .rows = 1U << 29, .columns = 1U << 29}; // 0 slots, in 64 bits.
    assert_refused(*state, "bad type");
    program->places.count--;
    assert_refused(*state, "do not match");
    WRITABLE(CirCplusPlace, program->places)->file = program->files.count;
    assert_refused(*state, "no file");
    WRITABLE(CirText, program->texts)->span.count = CIR_CPLUS_MAX_STRING_BYTES + 1;
    assert_refused(*state, "too long");
    WRITABLE(CirCplusImport, program->imports)->result.rows = 2;
    assert_refused(*state, "import");
    walk->code.first--;
    assert_refused(*state, "one after another");
    WRITABLE(CirCplusLocal, walk->locals)->slot = 1;
    assert_refused(*state, "parameters");
    WRITABLE(CirCplusLocal, walk->locals)[1].slot = walk->frame_slots;
    assert_refused(*state, "local lies outside");
    WRITABLE(CirCplusRange, walk->pinned)->count = walk->frame_slots;
    assert_refused(*state, "pinned");
    *WRITABLE(uint32_t, CIR_ITEMS(walk->sites)->locals) = walk->locals.count;
    assert_refused(*state, "no local");
}

static uint32_t next_random(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33);
}

// Mostly small changes to the code, since those are the ones that get past the verifier.
static void mutate(Sample *subject, uint64_t *seed)
{
    const CirCplusProgram *good = (const CirCplusProgram *)subject->good.bytes;
    size_t first = 0;
    size_t size = subject->good.size;
    if (next_random(seed) % 3 != 0) {
        first = (size_t)((const char *)CIR_ITEMS(good->instructions) - (const char *)good);
        size = good->instructions.count * sizeof(CirCplusInstruction);
    }

    uint32_t *word = (uint32_t *)subject->program + (first + next_random(seed) % size) / 4;
    const uint32_t random = next_random(seed);
    const uint32_t choices[] = {*word + random % 9 - 4, random % CIR_OP_COUNT,
                                *word ^ (1U << random % 32), 0U - random % 4};
    *word = choices[next_random(seed) % CIR_COUNT(choices)];
}

// The stack is small, so that the sanitiser's fence is near.
static uint32_t count_faults(const CirCplusProgram *program)
{
    BareMachine bare;
    bare_machine_create(&bare, program,
                        (CirCplusLimits){.max_depth = 5, .stack_limit = 512, .budget = 200});
    for (uint32_t i = 0; i < program->functions.count; i++) {
        bare_machine_call(&bare, i);
    }
    bare_machine_destroy(&bare);
    return bare.fault_count;
}

static void a_mutant_is_refused_or_runs_cleanly(void **state)
{
    Sample *subject = *state;
    assert_int_equal(count_faults(fresh(subject)), 0);

    const uint32_t round_count = getenv("CIRRATE_TEST_LONG") != NULL ? 300000 : 5000;
    uint32_t accepted = 0;
    uint32_t faulted = 0;
    for (uint32_t round = 0; round < round_count; round++) {
        uint64_t seed = round * 0x9E3779B97F4A7C15U;
        const CirCplusProgram *program = fresh(subject);
        for (uint32_t i = 0; i <= round % 3; i++) {
            mutate(subject, &seed);
        }

        if (cir_schema_verify(NULL, cir_cplus_resource.data, program, subject->good.size, NULL) &&
            cir_cplus_verify(program, NULL)) {
            accepted++;
            faulted += count_faults(program) > 0;
        }
    }
    assert_in_range(accepted, round_count / 10, round_count * 9 / 10);
    assert_in_range(faulted, accepted / 100, accepted - 1);
}

static int set_up(void **state)
{
    Sample *subject = calloc(1, sizeof *subject);
    subject->compiler = cir_test_cplus_create();
    subject->good = (CirBuffer){.heap = &subject->heap};

    const CirCplusProgram *program = cir_test_cplus_compile(subject->compiler, sample);
    assert_true(
        cir_schema_pack(&(CirPacker){0}, cir_cplus_resource.data, program, &subject->good, NULL));
    subject->program = malloc(subject->good.size);
    *state = subject;
    return 0;
}

static int tear_down(void **state)
{
    Sample *subject = *state;
    free(subject->program);
    cir_buffer_free(&subject->good);
    cir_test_cplus_destroy(subject->compiler);
    free(subject);
    return 0;
}

int verify_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_operand_that_names_something_is_checked),
        cmocka_unit_test(code_must_keep_to_its_frame_and_its_function),
        cmocka_unit_test(only_threads_pause_and_only_at_their_sites),
        cmocka_unit_test(tables_must_agree_with_each_other),
        cmocka_unit_test(a_mutant_is_refused_or_runs_cleanly),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
