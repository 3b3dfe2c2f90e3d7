// The file as a whole, and each function's outline.
#include "compile/cplus/native/translate.h"

#include <inttypes.h>
#include <string.h>

#include "base/arena.h"
#include "base/name.h"
#include "compile/cplus/native/support.h"
#include "compile/cplus/native/templates.h"
#include "compile/cplus/native/writer.h"
#include "script/cplus/vm/machine.h"

_Static_assert(GLOBAL_ADDRESS == CIR_CPLUS_GLOBAL_ADDRESS, "as the machine's");
_Static_assert(SMALL_FRAME == CIR_CPLUS_SMALL_FRAME, "as the machine's");
_Static_assert(CLEARED_PER_STEP == CIR_CPLUS_CLEARED_PER_STEP, "as the machine's");

// The text of those headers, from the build.
extern const char cir_cplus_text_arithmetic[];
extern const char cir_cplus_text_abi[];
extern const char cir_cplus_text_support[];

#define COMMON_PARAMETERS "CirNativeRun *run, int64_t budget, CirNativeCall *call"
#define ENTRY_PARAMETERS COMMON_PARAMETERS ", CirNativeSlot *frame, int32_t from"

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static void embed_header(CirBuffer *source, const char *header)
{
    for (const char *line = header; *line != '\0';) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        if (!starts_with(line, "#pragma once") && !starts_with(line, "#include \"")) {
            cir_buffer_write(source, line, length);
        }
        line += length;
    }
    cir_buffer_write_text(source, "\n");
}

static bool has_entry(const CirCplusFunction *function)
{
    return function->is_thread || function->is_event || function->name == cir_name_hash("main");
}

static void choose_function(CirCWriter *writer, uint32_t index)
{
    const CirCplusFunction *function = cir_c_function(writer, index);
    writer->function = function;
    writer->function_index = index;

    memset(writer->slot_uses, 0, function->frame_slots);
    for (uint32_t i = 0; i < function->pinned.count; i++) {
        const CirCplusRange range = CIR_ITEMS(function->pinned)[i];
        memset(writer->slot_uses + range.first, CIR_C_SLOT_PINNED, range.count);
    }
}

static void for_each_parameter_part(CirCWriter *writer,
                                    void (*visit)(CirCWriter *writer, CirCValue part))
{
    const CirCArguments parameters = cir_c_arguments(writer->function, 0);
    for (uint32_t i = 0; i < parameters.count; i++) {
        for (uint32_t j = 0; j < cir_c_part_count(parameters.values[i].kind); j++) {
            visit(writer, cir_c_part(parameters.values[i], j));
        }
    }
}

// Its variable is then declared, so write_variables leaves it out.
static void write_parameter(CirCWriter *writer, CirCValue part)
{
    const bool is_float = part.kind == CIR_CPLUS_FLOAT;
    cir_c_write(writer, ", %s ", is_float ? "float" : "int32_t");
    cir_c_write_variable(writer, part);
    writer->slot_uses[part.slot] &= (uint8_t) ~(is_float ? CIR_C_SLOT_FLOAT : CIR_C_SLOT_INT);
}

static void store_if_pinned(CirCWriter *writer, CirCValue part)
{
    if (writer->slot_uses[part.slot] & CIR_C_SLOT_PINNED) {
        cir_c_write(writer, "    store_%s(frame + %u, ", cir_c_kind_name(part.kind), part.slot);
        cir_c_write_variable(writer, part);
        cir_c_write(writer, ");\n");
    }
}

static void write_signature(CirCWriter *writer)
{
    if (writer->function->is_thread) {
        cir_c_write(writer, "static int64_t entry_%u(" ENTRY_PARAMETERS ")",
                    writer->function_index);
        return;
    }

    const CirCPlan *plan = &writer->plans[writer->function_index];
    const char *inlining = writer->level > 0 ? "ALWAYS_INLINE" : "NEVER_INLINE";
    cir_c_write(writer, "static %s %s ", plan->level_count > 1 ? inlining : "inline",
                cir_c_result_type(writer->function));
    cir_c_write_name(writer, writer->function_index, writer->level);
    cir_c_write(writer, "(" COMMON_PARAMETERS "%s",
                plan->uses_frame ? ", CirNativeSlot *frame" : "");
    for_each_parameter_part(writer, write_parameter);
    cir_c_write(writer, ")");
}

static void write_variables(CirCWriter *writer)
{
    for (uint32_t slot = 0; slot < writer->function->frame_slots; slot++) {
        if (writer->slot_uses[slot] & CIR_C_SLOT_INT) {
            cir_c_write(writer, "    int32_t i%u = 0;\n", slot);
        }
        if (writer->slot_uses[slot] & CIR_C_SLOT_FLOAT) {
            cir_c_write(writer, "    float f%u = 0;\n", slot);
        }
    }
}

static void write_instructions(CirCWriter *writer)
{
    const CirCplusRange code = writer->function->code;
    uint32_t line = 0;

    for (writer->at = code.first; writer->at - code.first < code.count; writer->at++) {
        const CirCplusPlace *place = &CIR_ITEMS(writer->program->places)[writer->at];
        if (writer->is_target[writer->at]) {
            cir_c_write(writer, "at_%u:;\n", writer->at);
        }
        if (place->line != line) {
            line = place->line;
            cir_c_write(writer, "    // Line %u.\n", line);
        }

        const CirCplusOperation operation = cir_c_instruction(writer, writer->at)->operation;
        if (cir_cplus_c_templates[operation] != NULL) {
            cir_c_write_template(writer, cir_cplus_c_templates[operation]);
        } else {
            cir_c_write_control(writer);
        }
    }
}

static void write_body(CirCWriter *writer)
{
    if (writer->function->is_thread) {
        cir_c_write(writer, "    switch (from) {\ndefault:;\n");
        for_each_parameter_part(writer, cir_c_reload);
        write_instructions(writer);
        cir_c_write(writer, "    }\n");
    } else {
        if (writer->plans[writer->function_index].is_guarded && writer->level == 0) {
            for_each_parameter_part(writer, store_if_pinned);
            cir_c_write_stack_guard(writer);
        }
        cir_c_write(writer, "start:;\n");
        for_each_parameter_part(writer, store_if_pinned);
        write_instructions(writer);
    }

    cir_c_write(writer, "faulted:\n    keep_fault(run, budget, call, fault);\nunwind:\n");
    cir_c_write_unwinding(writer);
}

static void write_heading(CirCWriter *writer)
{
    const char *name = cir_name_text(writer->function->name);
    const size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_:");
    cir_c_write(writer, "\n// %.*s\n", (int)length, name);
}

// Which variables there are is known only once the body is written, so that goes aside at first.
static void write_function(CirCWriter *writer, CirBuffer *body)
{
    CirBuffer *source = writer->text;
    cir_buffer_clear(body);
    writer->text = body;
    write_body(writer);
    writer->text = source;
    source->failed |= body->failed;

    write_heading(writer);
    write_signature(writer);
    cir_c_write(writer, "\n{\n    LOCALS\n");
    write_variables(writer);
    cir_c_write(writer, "%s}\n", cir_buffer_text(body));
}

// To an entry, every argument is in the frame.
static void write_plain_entry(CirCWriter *writer)
{
    memset(writer->slot_uses, CIR_C_SLOT_PINNED, writer->function->frame_slots);
    cir_c_write(writer, "\nstatic int64_t entry_%u(" ENTRY_PARAMETERS ")\n{\n",
                writer->function_index);
    cir_c_write_entry(writer);
    cir_c_write(writer, "}\n");
}

static void write_exports(CirCWriter *writer)
{
    cir_c_write(writer, "\nstatic CirNativeEntry *const entries[%u] = {\n",
                writer->program->functions.count + 1);
    for (uint32_t i = 0; i < writer->program->functions.count; i++) {
        if (has_entry(cir_c_function(writer, i))) {
            cir_c_write(writer, "    [%u] = entry_%u,\n", i, i);
        }
    }

    cir_c_write(writer,
                "};\n\nconst CirNativeScript cir_native_script = "
                "{CIR_NATIVE_ABI_VERSION, 0x%" PRIx64 "U, entries};\n",
                writer->program->stamp);
}

static void write_file(CirCWriter *writer)
{
    cir_c_write(writer, "// A script in C+, translated by Cirrate.\n\n");
    embed_header(writer->text, cir_cplus_text_arithmetic);
    embed_header(writer->text, cir_cplus_text_abi);
    embed_header(writer->text, cir_cplus_text_support);

    const uint32_t function_count = writer->program->functions.count;
    for (uint32_t i = 0; i < function_count; i++) {
        choose_function(writer, i);
        for (writer->level = 0; writer->level < writer->plans[i].level_count; writer->level++) {
            write_signature(writer);
            cir_c_write(writer, ";\n");
        }
    }

    CirBuffer body = {writer->text->heap};
    for (uint32_t i = 0; i < function_count; i++) {
        choose_function(writer, i);
        for (writer->level = 0; writer->level < writer->plans[i].level_count; writer->level++) {
            write_function(writer, &body);
        }
        if (has_entry(writer->function) && !writer->function->is_thread) {
            write_plain_entry(writer);
        }
    }
    cir_buffer_free(&body);
    write_exports(writer);
}

void cir_cplus_translate(const CirCplusProgram *program, CirBuffer *source)
{
    uint32_t most_slots = 0;
    for (uint32_t i = 0; i < program->functions.count; i++) {
        most_slots = CIR_MAX(most_slots, CIR_ITEMS(program->functions)[i].frame_slots);
    }

    CirArena arena = {source->heap};
    CirCPlan *plans = CIR_ARENA_NEW(&arena, CirCPlan, program->functions.count + 1);
    bool *is_target = CIR_ARENA_NEW(&arena, bool, program->instructions.count + 1);
    uint8_t *slot_uses = CIR_ARENA_NEW(&arena, uint8_t, most_slots + 1);
    source->failed |= plans == NULL || is_target == NULL || slot_uses == NULL;

    if (!source->failed) {
        CirCWriter writer = {program, plans, is_target, source, .slot_uses = slot_uses};
        cir_c_plan(&writer);
        write_file(&writer);
    }
    cir_arena_free(&arena);
}
