#include "bare_machine.h"

#include <string.h>

#include "support/test.h"

enum {
    MOST_RESUMES = 10
};

static CirCplusOutcome keep_fault(BareMachine *bare, const CirCplusRun *run)
{
    if (bare->fault_count++ == 0) {
        cir_cplus_describe_fault(run, &bare->first_fault);
    }
    return CIR_CPLUS_FAULTED;
}

static uint32_t parameter_slots(const CirCplusFunction *function)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        count += (uint32_t)cir_cplus_type_slots(CIR_ITEMS(function->locals)[i].type);
    }
    return count;
}

// With no arguments, this is the test's own call.
static CirCplusOutcome call(BareMachine *bare, uint32_t index, const CirCplusSlot *arguments)
{
    const CirCplusFunction *function = &CIR_ITEMS(bare->code.program->functions)[index];
    const uint32_t slot_count = parameter_slots(function);
    CirCplusRun run = {
        .machine = &bare->machine, .code = &bare->code, .globals = bare->globals, .owner = bare};
    if (!cir_cplus_run_begin(&run, slot_count, 1)) {
        return keep_fault(bare, &run);
    }

    for (uint32_t i = 0; i < slot_count; i++) {
        run.stack[i].bits = arguments == NULL ? 0 : arguments[i].bits;
    }

    CirCplusOutcome outcome = cir_cplus_run_call(&run, index);
    for (int i = 0; arguments == NULL && outcome == CIR_CPLUS_PAUSED && i < MOST_RESUMES; i++) {
        bare->pause_count++;
        bare->seconds_waited += run.is_yield ? 0 : run.wait_seconds;
        outcome = cir_cplus_run_resume(&run);
    }

    if (outcome == CIR_CPLUS_FAULTED) {
        keep_fault(bare, &run);
    } else if (outcome == CIR_CPLUS_RETURNED && function->result.kind == CIR_CPLUS_INT) {
        bare->result = run.stack[0].integer;
    }
    cir_cplus_run_end(&run);
    return outcome;
}

static bool call_out(CirCplusRun *run, uint32_t index, CirCplusSlot *arguments)
{
    const CirCplusImport *import = &CIR_ITEMS(run->code->program->imports)[index];
    const CirCplusSlot *argument = arguments;

    for (uint32_t i = 0; i < import->arguments.count; i++) {
        const CirCplusType type = CIR_ITEMS(import->arguments)[i];
        if (type.kind == CIR_CPLUS_STRING) {
            const char *text = (const char *)argument;
            assert_true(strlen(text) <= CIR_CPLUS_MAX_STRING_BYTES);
            if (strcmp(text, "refuse") == 0) {
                return cir_cplus_fault(run, CIR_ERROR_HANDLE, "the host was told to %s", text);
            }
        }
        argument += cir_cplus_type_slots(type);
    }

    memset(arguments, 0, cir_cplus_type_slots(import->result) * sizeof *arguments);
    return true;
}

static bool start(CirCplusRun *run, uint32_t function, const CirCplusSlot *arguments)
{
    call(run->owner, function, arguments);
    return true;
}

void bare_machine_create(BareMachine *bare, const CirCplusProgram *program, CirCplusLimits limits)
{
    *bare = (BareMachine){.code.program = program};
    const CirCplusHost host = {call_out, start};
    assert_true(cir_cplus_machine_create(&bare->machine, &bare->heap, limits, host, NULL));

    bare->globals = cir_heap_allocate(&bare->heap, program->global_slots * sizeof *bare->globals);
    assert_non_null(bare->globals);
    for (uint32_t i = 0; i < program->globals.count; i++) {
        const CirCplusGlobal *global = &CIR_ITEMS(program->globals)[i];
        for (uint32_t k = 0; k < global->initial.count; k++) {
            bare->globals[global->slot + k].bits = CIR_ITEMS(global->initial)[k];
        }
    }
}

void bare_machine_destroy(BareMachine *bare)
{
    cir_heap_free(&bare->heap, bare->globals);
    cir_cplus_machine_destroy(&bare->machine);
    assert_int_equal(bare->heap.live_bytes, 0);
}

CirCplusOutcome bare_machine_call(BareMachine *bare, uint32_t function)
{
    const size_t allocation_count = bare->heap.allocation_count;
    const CirCplusOutcome outcome = call(bare, function, NULL);

    // However it ended, it allocated nothing and left the machine idle.
    assert_int_equal(bare->heap.allocation_count, allocation_count);
    assert_null(bare->machine.run);
    assert_int_equal(bare->machine.slots_in_use + bare->machine.frames_in_use, 0);
    return outcome;
}

uint32_t bare_machine_find(const CirCplusProgram *program, const char *function)
{
    for (uint32_t i = 0; i < program->functions.count; i++) {
        if (CIR_ITEMS(program->functions)[i].name == cir_name(function)) {
            return i;
        }
    }
    fail_msg("there is no function %s", function);
    return 0;
}
