#include "outcome.h"

#include "script/cplus/vm/machine.h"
#include "script/cplus/vm/values.h"
#include "support/test.h"

#include <string.h>

#define JUNK 0xa5a5a5a5U

static void write_value(CirBuffer *outcome, CirCplusKind kind, const CirCplusSlot *slots)
{
    char text[CIR_CPLUS_STRING_SIZE];
    switch (kind) {
    case CIR_CPLUS_INT:
        cir_cplus_int_to_string(text, slots->integer);
        break;
    case CIR_CPLUS_FLOAT:
        cir_cplus_float_to_string(text, slots->number);
        break;
    case CIR_CPLUS_VECTOR:
        cir_cplus_vector_to_string(text, cir_cplus_get_vector(slots));
        break;
    default:
        assert_int_equal(kind, CIR_CPLUS_STRING);
        cir_cplus_copy_string(text, (const char *)slots);
        break;
    }
    cir_buffer_write_text(outcome, text);
}

// Anything but a print is written with its name first, and gives zero.
static bool call_out(CirCplusRun *run, uint32_t index, CirCplusSlot *arguments)
{
    const CirCplusImport *import = &CIR_ITEMS(run->code->program->imports)[index];
    CirBuffer *outcome = run->owner;
    if (import->kind != CIR_CPLUS_IMPORT_PRINT) {
        cir_buffer_format(outcome, "%s ", cir_name_text(import->name));
    }

    const CirCplusSlot *slots = arguments;
    for (uint32_t i = 0; i < import->arguments.count; i++) {
        const CirCplusKind kind = CIR_ITEMS(import->arguments)[i].kind;
        cir_buffer_write_text(outcome, i > 0 ? " " : "");
        write_value(outcome, kind == CIR_CPLUS_HANDLE ? CIR_CPLUS_INT : kind, slots);
        slots += cir_cplus_kind_slots(kind);
    }
    cir_buffer_write_text(outcome, "|");
    memset(arguments, 0, cir_cplus_type_slots(import->result) * sizeof *arguments);
    return true;
}

// Only says what would have begun, with its first argument.
static bool start(CirCplusRun *run, uint32_t index, const CirCplusSlot *arguments)
{
    const CirCplusFunction *function = &CIR_ITEMS(run->code->program->functions)[index];
    cir_buffer_format(run->owner, "start %s %d|", cir_name_text(function->name),
                      arguments->integer);
    return true;
}

static const CirCplusSite *site_at(const CirCplusFunction *function, uint32_t instruction)
{
    for (uint32_t i = 0; i < function->sites.count; i++) {
        const CirCplusSite *site = &CIR_ITEMS(function->sites)[i];
        if (function->code.first + site->instruction == instruction) {
            return site;
        }
    }
    fail_msg("\"%s\" has paused at no site", cir_name_text(function->name));
    return NULL;
}

static void wipe(CirCplusSlot *slots, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        slots[i].bits = JUNK;
    }
}

enum {
    WIPED_SLOTS = 2048 // More than any of these scripts' threads has.
};

static void wipe_unlisted(const CirCplusRun *run)
{
    CirCplusSlot kept[WIPED_SLOTS];
    wipe(kept, WIPED_SLOTS);

    for (uint32_t i = 0; i < run->frame_count; i++) {
        const CirCplusFrame frame = run->frames[i];
        const CirCplusFunction *function =
            &CIR_ITEMS(run->code->program->functions)[frame.function];
        const CirCplusSite *site = site_at(function, frame.instruction);

        for (uint32_t k = 0; k < site->locals.count; k++) {
            const CirCplusLocal *local = &CIR_ITEMS(function->locals)[CIR_ITEMS(site->locals)[k]];
            const uint32_t first = frame.base + local->slot;
            const uint64_t count = cir_cplus_type_slots(local->type);

            assert_true(first + count <= WIPED_SLOTS);
            assert_int_equal(kept[first].bits, JUNK);
            assert_int_not_equal(run->stack[first].bits, JUNK);
            memcpy(&kept[first], &run->stack[first], count * sizeof *kept);
        }
    }
    memcpy(run->stack, kept, sizeof kept);
}

static uint32_t find_main(const CirCplusProgram *program)
{
    uint32_t index = 0;
    while (CIR_ITEMS(program->functions)[index].name != cir_name("main")) {
        assert_true(++index < program->functions.count);
    }
    return index;
}

static CirCplusSlot *make_globals(const CirCplusProgram *program)
{
    CirCplusSlot *slots = test_calloc(program->global_slots + 1, sizeof *slots);
    for (uint32_t i = 0; i < program->globals.count; i++) {
        const CirCplusGlobal *global = &CIR_ITEMS(program->globals)[i];
        for (uint32_t k = 0; k < global->initial.count; k++) {
            slots[global->slot + k].bits = CIR_ITEMS(global->initial)[k];
        }
    }
    return slots;
}

void cir_test_run_main(const CirCplusProgram *program, CirBuffer *outcome)
{
    const CirCplusLimits limits = {.max_depth = 64, .stack_limit = 1 << 16, .budget = 100000};
    CirHeap heap = {0};
    CirError error;
    CirCplusMachine machine;
    assert_true(
        cir_cplus_machine_create(&machine, &heap, limits, (CirCplusHost){call_out, start}, &error));

    const CirCplusCode code = {program};
    CirCplusRun run = {.machine = &machine,
                       .code = &code,
                       .globals = make_globals(program),
                       .self = {7, 1},
                       .tick_seconds = 0.25F,
                       .owner = outcome};
    assert_true(cir_cplus_run_begin(&run, WIPED_SLOTS, 1));
    wipe(run.stack, WIPED_SLOTS);

    CirCplusOutcome result = cir_cplus_run_call(&run, find_main(program));
    for (; result == CIR_CPLUS_PAUSED; result = cir_cplus_run_resume(&run)) {
        cir_buffer_write_text(outcome, "~");
        wipe_unlisted(&run);
    }
    if (result == CIR_CPLUS_FAULTED) {
        cir_cplus_describe_fault(&run, &error);
        cir_buffer_format(outcome, "!%u:%u", error.place.line, error.place.column);
    }

    cir_cplus_run_end(&run);
    test_free(run.globals);
    cir_cplus_machine_destroy(&machine);
}

void cir_test_expect_outcome(const char *source, const char *expected)
{
    CirHeap heap = {0};
    CirBuffer outcome = {.heap = &heap};
    CirTestCplus *compiler = cir_test_cplus_create();

    for (int is_plain = 0; is_plain <= 1; is_plain++) {
        compiler->is_plain = is_plain;
        cir_buffer_clear(&outcome);
        cir_test_run_main(cir_test_cplus_compile(compiler, source), &outcome);

        if (strcmp(cir_buffer_text(&outcome), expected) != 0) {
            fail_msg("%.2000s\nWhen %s, this gives\n%.2000s\nand not\n%.2000s", source,
                     is_plain ? "plain" : "optimised", cir_buffer_text(&outcome), expected);
        }
    }

    cir_test_cplus_destroy(compiler);
    cir_buffer_free(&outcome);
}
