#include "script/cplus/vm/faults.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_CALLS_SHOWN = 6,
    TRACE_SIZE = 400,
    CALL_SIZE = 140, // The text of one call in a trace.
};

bool cir_cplus_fault(CirCplusRun *run, CirErrorCode code, const char *format, ...)
{
    // An argument may be the last fault's own message, so that is replaced only at the end.
    CirError fault = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault.message, sizeof fault.message, format, arguments);
    va_end(arguments);

    run->machine->fault = fault;
    return false;
}

static uint32_t array_size(const CirCplusRun *run)
{
    const uint32_t index = run->frames[run->frame_count - 1].instruction;
    const CirCplusInstruction *instruction = &CIR_ITEMS(run->code->program->instructions)[index];
    const CirCplusOperand *kinds = cir_cplus_operations[instruction->operation].operands;

    for (uint32_t i = 0; i < CIR_CPLUS_OPERANDS; i++) {
        if (kinds[i] == CIR_CPLUS_OPERAND_COUNT) {
            return instruction->operands[i].bits;
        }
    }
    return 0;
}

CirCplusOutcome cir_cplus_raise(CirCplusRun *run, CirCplusFault fault, int32_t index)
{
    const CirCplusLimits *limits = &run->machine->limits;

    switch (fault) {
    case CIR_CPLUS_FAULT_INDEX:
        cir_cplus_fault(run, CIR_ERROR_SCRIPT, "index %d is out of range for an array of %u", index,
                        array_size(run));
        break;
    case CIR_CPLUS_FAULT_DIVISION:
        cir_cplus_fault(run, CIR_ERROR_SCRIPT, "division by zero");
        break;
    case CIR_CPLUS_FAULT_DEPTH:
        cir_cplus_fault(run, CIR_ERROR_LIMIT,
                        "stack overflow: calls are nested more than %u deep; look for a recursion "
                        "that never ends",
                        limits->max_depth);
        break;
    case CIR_CPLUS_FAULT_STACK:
        cir_cplus_fault(run, CIR_ERROR_LIMIT,
                        "stack overflow: local variables need more than %zu KiB; recurse less, or "
                        "make large arrays global",
                        limits->stack_limit * sizeof(CirCplusSlot) / 1024);
        break;
    case CIR_CPLUS_FAULT_BUDGET:
        cir_cplus_fault(run, CIR_ERROR_LIMIT,
                        "the tick's budget of %" PRId64
                        " steps ran out; look for a loop that never "
                        "ends, or spread the work over ticks with yield()",
                        limits->budget);
        break;
    case CIR_CPLUS_FAULT_ADDRESS:
        cir_cplus_fault(run, CIR_ERROR_FORMAT,
                        "a reference leads to no variable; the compiled script or the save is "
                        "damaged");
        break;
    case CIR_CPLUS_FAULT_STRING:
        cir_cplus_fault(run, CIR_ERROR_LIMIT,
                        "the string would be longer than the limit of %d bytes",
                        CIR_CPLUS_MAX_STRING_BYTES);
        break;
    case CIR_CPLUS_FAULT_NESTING:
        cir_cplus_fault(run, CIR_ERROR_LIMIT,
                        "stack overflow: events and new threads are nested more than %d deep; look "
                        "for one that sets itself off",
                        CIR_CPLUS_MAX_NESTED_RUNS);
        break;
    }
    return CIR_CPLUS_FAULTED;
}

static CirPosition position_of(const CirCplusProgram *program, const CirCplusFrame *frame)
{
    const CirCplusPlace *place = &CIR_ITEMS(program->places)[frame->instruction];
    const char *path = cir_text(&CIR_ITEMS(program->files)[place->file]);
    return (CirPosition){path, {place->line, place->column}};
}

static bool is_same_line(const CirCplusProgram *program, const CirCplusFrame *left,
                         const CirCplusFrame *right)
{
    const CirCplusPlace *places = CIR_ITEMS(program->places);
    return left->function == right->function &&
           places[left->instruction].line == places[right->instruction].line;
}

// How many of the first `count` frames, from the last of them outwards, would read the same.
static uint32_t count_repeats(const CirCplusRun *run, uint32_t count)
{
    const CirCplusFrame *last = &run->frames[count - 1];
    uint32_t repeats = 1;
    while (repeats < count && is_same_line(run->code->program, last - repeats, last)) {
        repeats++;
    }
    return repeats;
}

static void append_call(char *trace, const CirCplusProgram *program, const CirCplusFrame *frame,
                        uint32_t repeats)
{
    char times[24] = "";
    if (repeats > 1) {
        snprintf(times, sizeof times, " (%u times)", repeats);
    }

    // Of a long path, the end says the most.
    const CirPosition position = position_of(program, frame);
    const size_t path_length = strlen(position.path);
    const char *path = position.path + (path_length > 60 ? path_length - 60 : 0);
    const char *name = cir_name_text(CIR_ITEMS(program->functions)[frame->function].name);

    const size_t used = strlen(trace);
    snprintf(trace + used, TRACE_SIZE - used, "%s%s:%u in %.40s%s", used == 0 ? "" : ", ", path,
             position.place.line, name, times);
}

// Innermost first. A deep stack loses its middle, since how it began matters too.
static void write_trace(const CirCplusRun *run, char *trace)
{
    const CirCplusProgram *program = run->code->program;
    uint32_t left = run->frame_count;

    for (uint32_t shown = 0; left > 0 && shown < MOST_CALLS_SHOWN; shown++) {
        const uint32_t repeats = count_repeats(run, left);
        append_call(trace, program, &run->frames[left - 1], repeats);
        left -= repeats;

        if (strlen(trace) > TRACE_SIZE - 2 * CALL_SIZE) {
            break;
        }
    }

    if (left > 1) {
        const size_t used = strlen(trace);
        snprintf(trace + used, TRACE_SIZE - used, ", ... %u more", left - 1);
    }
    if (left > 0) {
        append_call(trace, program, &run->frames[0], 1);
    }
}

void cir_cplus_describe_fault(const CirCplusRun *run, CirError *error)
{
    const CirError fault = run->machine->fault;
    const CirCplusProgram *program = run->code->program;
    if (run->frame_count == 0) {
        const char *script = cir_text(&CIR_ITEMS(program->files)[0]);
        cir_error_set(error, fault.code, CIR_IN_FILE(script), "%s", fault.message);
        return;
    }

    char trace[TRACE_SIZE] = "";
    write_trace(run, trace);

    const CirPosition position = position_of(program, &run->frames[run->frame_count - 1]);
    cir_error_set(error, fault.code, position, "%.350s [stack: %s]", fault.message, trace);
}
