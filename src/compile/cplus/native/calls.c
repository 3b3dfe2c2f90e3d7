// Calls, returns and pauses.
//
// A plain function takes its arguments as C does, but for strings, which are in its frame already.
// It gives back the budget with its result, so both stay in registers. A thread function takes all
// from its frame, and leaves all there, as the interpreter does.
#include <assert.h>

#include "compile/cplus/native/writer.h"
#include "script/cplus/vm/machine.h"

CirCArguments cir_c_arguments(const CirCplusFunction *function, uint32_t slot)
{
    CirCArguments arguments = {.count = function->parameter_count};
    for (uint32_t i = 0; i < arguments.count; i++) {
        const CirCplusLocal *parameter = &CIR_ITEMS(function->locals)[i];
        arguments.values[i] = (CirCValue){cir_c_kind_of(parameter->type), slot + parameter->slot};
    }
    return arguments;
}

const char *cir_c_result_type(const CirCplusFunction *function)
{
    static const char *const types[] = {
        [CIR_CPLUS_VOID] = "VoidResult",   [CIR_CPLUS_INT] = "IntResult",
        [CIR_CPLUS_FLOAT] = "FloatResult", [CIR_CPLUS_VECTOR] = "VectorResult",
        [CIR_CPLUS_STRING] = "VoidResult", [CIR_CPLUS_HANDLE] = "HandleResult",
    };
    return types[function->result.kind];
}

void cir_c_write_name(CirCWriter *writer, uint32_t function, uint32_t level)
{
    cir_c_write(writer, "function_%u", function);
    if (level > 0) {
        cir_c_write(writer, "_level_%u", level);
    }
}

static bool gives_by_value(const CirCplusFunction *function)
{
    return !function->is_thread && cir_c_part_count(function->result.kind) > 0;
}

static void spill_arguments(CirCWriter *writer, const CirCplusFunction *callee, uint32_t window)
{
    const CirCArguments arguments = cir_c_arguments(callee, window);
    for (uint32_t i = 0; i < arguments.count; i++) {
        cir_c_spill(writer, arguments.values[i]);
    }
}

// Takes what a callee has left at the start of its frame.
static void take_result(CirCWriter *writer, CirCplusKind kind, const CirCplusInstruction *call)
{
    if (kind != CIR_CPLUS_VOID) {
        cir_c_write(writer, "    ");
        cir_c_write_output(writer, (CirCValue){kind, call->a.bits});
        cir_c_write(writer, " = load_%s(frame + %u);", cir_c_kind_name(kind), call->c.bits);
        cir_c_end_line(writer);
    }
}

static void write_call_checks(CirCWriter *writer, const CirCplusInstruction *call)
{
    const CirCplusFunction *callee = cir_c_function(writer, call->b.bits);
    cir_c_write_template(writer, "FAULT_IF($#, DEPTH, call >= run->deepest_call)");
    if (callee->frame_slots > CIR_CPLUS_SMALL_FRAME) {
        cir_c_write(writer, "    FAULT_IF(%u, STACK, run->stack_limit - frame < %u)\n", writer->at,
                    call->c.bits + callee->frame_slots);
    }
    cir_c_write_template(writer, "SPEND($#, 1)");
}

// Declares `result`, and takes the budget from it.
static void write_invocation(CirCWriter *writer, uint32_t index, uint32_t level, const char *call,
                             uint32_t window)
{
    const CirCplusFunction *callee = cir_c_function(writer, index);
    cir_c_write(writer, "    const %s result = ", cir_c_result_type(callee));
    cir_c_write_name(writer, index, level);
    cir_c_write(writer, "(run, budget, %s", call);
    if (writer->plans[index].uses_frame) {
        cir_c_write(writer, ", frame + %u", window);
    }

    const CirCArguments arguments = cir_c_arguments(callee, window);
    for (uint32_t i = 0; i < arguments.count; i++) {
        for (uint32_t j = 0; j < cir_c_part_count(arguments.values[i].kind); j++) {
            cir_c_write(writer, ", ");
            cir_c_write_input(writer, cir_c_part(arguments.values[i], j));
        }
    }
    cir_c_write(writer, ");\n    budget = result.budget;\n");
}

// It becomes a loop. Nothing returns this way to write the trace later, so that is written now.
static void write_tail_call(CirCWriter *writer, const CirCplusInstruction *call)
{
    const CirCArguments parameters = cir_c_arguments(writer->function, 0);
    const CirCArguments arguments = cir_c_arguments(writer->function, call->c.bits);
    for (uint32_t i = 0; i < arguments.count; i++) {
        for (uint32_t j = 0; j < cir_c_part_count(arguments.values[i].kind); j++) {
            cir_c_write(writer, "    ");
            cir_c_write_variable(writer, cir_c_part(parameters.values[i], j));
            cir_c_write(writer, " = ");
            cir_c_write_input(writer, cir_c_part(arguments.values[i], j));
            cir_c_write(writer, ";\n");
        }
    }

    if (writer->plans[writer->function_index].uses_frame) {
        cir_c_write_template(writer, "frame += $c;");
    }
    cir_c_write_template(writer, "call->instruction = $#; call++; goto start;");
}

static void write_call(CirCWriter *writer, const CirCplusInstruction *call)
{
    const CirCplusFunction *callee = cir_c_function(writer, call->b.bits);
    write_call_checks(writer, call);
    if (cir_c_is_tail_call(call, writer->function_index)) {
        write_tail_call(writer, call);
        return;
    }

    const uint32_t next_level = (writer->level + 1) % writer->plans[call->b.bits].level_count;
    const uint32_t level = call->b.bits == writer->function_index ? next_level : 0;
    cir_c_write(writer, "    {\n");
    write_invocation(writer, call->b.bits, level, "call + 1", call->c.bits);
    cir_c_write_template(writer, "PASS_FAULT_ON($#)");
    if (gives_by_value(callee)) {
        cir_c_write(writer, "    ");
        cir_c_write_output(writer, (CirCValue){callee->result.kind, call->a.bits});
        cir_c_write(writer, " = result.value;");
        cir_c_end_line(writer);
    } else {
        take_result(writer, callee->result.kind, call);
    }
    cir_c_write(writer, "    }\n");
}

static void write_host_call(CirCWriter *writer)
{
    cir_c_write_template(writer, "SPEND($#, 1) call->instruction = $#;");
    cir_c_write(writer, "    budget = run->engine->call_host(run, budget, call, frame, %u);\n",
                writer->function_index);
    cir_c_write(writer, "    if (RARELY(budget == CIR_NATIVE_FAULTED)) goto unwind;\n");
}

static void write_call_out(CirCWriter *writer, const CirCplusInstruction *call)
{
    const CirCplusImport *import = &CIR_ITEMS(writer->program->imports)[call->b.bits];
    uint32_t slot = call->c.bits;
    for (uint32_t i = 0; i < import->arguments.count; i++) {
        const CirCplusKind kind = CIR_ITEMS(import->arguments)[i].kind;
        cir_c_spill(writer, (CirCValue){kind, slot});
        slot += cir_cplus_kind_slots(kind);
    }

    write_host_call(writer);
    take_result(writer, import->result.kind, call);
}

static void copy_site_locals(CirCWriter *writer, const CirCplusSite *site,
                             void (*copy)(CirCWriter *writer, CirCValue value))
{
    for (uint32_t i = 0; i < site->locals.count; i++) {
        const uint32_t index = CIR_ITEMS(site->locals)[i];
        const CirCplusLocal *local = &CIR_ITEMS(writer->function->locals)[index];

        // An array is pinned.
        if (local->type.is_reference || local->type.rows == 0) {
            copy(writer, (CirCValue){cir_c_kind_of(local->type), local->slot});
        }
    }
}

// Leaves the function, and comes back in by its `switch`.
static void write_site(CirCWriter *writer, const CirCplusInstruction *instruction)
{
    const CirCplusSite *site = &CIR_ITEMS(writer->function->sites)[instruction->d.bits];
    copy_site_locals(writer, site, cir_c_spill);
    cir_c_write_template(writer, "call->instruction = $#; run->is_at_site = true; return budget;");
    cir_c_write(writer, "case %u:;\n", writer->at);
    copy_site_locals(writer, site, cir_c_reload);
}

static void write_thread_call(CirCWriter *writer, const CirCplusInstruction *call)
{
    const CirCplusFunction *callee = cir_c_function(writer, call->b.bits);
    write_call_checks(writer, call);
    spill_arguments(writer, callee, call->c.bits);
    write_site(writer, call);
    take_result(writer, callee->result.kind, call);
}

static void write_plain_return(CirCWriter *writer, const char *budget)
{
    if (writer->function->is_thread) {
        cir_c_write(writer, "    return %s;\n", budget);
    } else {
        cir_c_write(writer, "    return (%s){%s};\n", cir_c_result_type(writer->function), budget);
    }
}

static void write_return(CirCWriter *writer, CirCValue value)
{
    if (gives_by_value(writer->function)) {
        cir_c_write(writer, "    return (%s){budget, ", cir_c_result_type(writer->function));
        cir_c_write_input(writer, value);
        cir_c_write(writer, "};\n");
        return;
    }

    if (value.kind != CIR_CPLUS_VOID) {
        cir_c_write(writer, "    store_%s(frame, ", cir_c_kind_name(value.kind));
        cir_c_write_input(writer, value);
        cir_c_write(writer, ");\n");
    }
    write_plain_return(writer, "budget");
}

void cir_c_write_control(CirCWriter *writer)
{
    const CirCplusInstruction *instruction = cir_c_instruction(writer, writer->at);
    const CirCplusKind returned = cir_c_kind_returned(instruction->operation);

    switch (instruction->operation) {
    case CIR_OP_CALL:
        write_call(writer, instruction);
        break;
    case CIR_OP_CALL_THREAD:
        write_thread_call(writer, instruction);
        break;
    case CIR_OP_START:
        spill_arguments(writer, cir_c_function(writer, instruction->b.bits), instruction->c.bits);
        write_host_call(writer);
        break;
    case CIR_OP_CALL_OUT:
        write_call_out(writer, instruction);
        break;
    case CIR_OP_WAIT:
        cir_c_write_template(writer, "run->wait_seconds = $a;");
        write_site(writer, instruction);
        break;
    case CIR_OP_YIELD:
        write_site(writer, instruction);
        break;
    default:
        assert(returned != CIR_CPLUS_VOID || instruction->operation == CIR_OP_RETURN);
        write_return(writer, (CirCValue){returned, instruction->a.bits});
        break;
    }
}

void cir_c_write_unwinding(CirCWriter *writer)
{
    write_plain_return(writer, "CIR_NATIVE_FAULTED");
}

void cir_c_write_stack_guard(CirCWriter *writer)
{
    const CirCplusFunction *function = writer->function;
    cir_c_write(writer, "    if (IS_C_STACK_LOW()) {\n");
    if (!writer->plans[writer->function_index].uses_frame) {
        cir_c_write(writer, "    CirNativeSlot *frame = spare_frame(run, call);\n");
    }
    spill_arguments(writer, function, 0);

    cir_c_write(writer, "    budget = run->engine->interpret(run, budget, call, frame, %u);\n",
                writer->function_index);
    if (gives_by_value(function)) {
        cir_c_write(writer, "    return (%s){budget, load_%s(frame)};\n",
                    cir_c_result_type(function), cir_c_kind_name(function->result.kind));
    } else {
        write_plain_return(writer, "budget");
    }
    cir_c_write(writer, "    }\n");
}

void cir_c_write_entry(CirCWriter *writer)
{
    const CirCplusFunction *function = writer->function;
    write_invocation(writer, writer->function_index, 0, "call", 0);
    if (gives_by_value(function)) {
        cir_c_write(writer, "    store_%s(frame, result.value);\n",
                    cir_c_kind_name(function->result.kind));
    }
    cir_c_write(writer, "    return budget;\n");
}
