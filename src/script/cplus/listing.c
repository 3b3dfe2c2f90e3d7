// Writes a program as text:
//
//     int twice(int x)    // door.cplus:3, 2 slots
//         0  *    5  add_int                      r1, x, x
//         1       5  return_int                   r1
//
// A line has an instruction's number, a star if a statement starts there, and its line of source.
#include "script/cplus/program.h"

#include <ctype.h>

enum {
    NAME_WIDTH = 29
};

typedef struct Listing {
    const CirCplusProgram *program;
    const CirCplusFunction *function;
    CirBuffer *text;
} Listing;

// Names the slot if it is part of this variable: `speed`, or `speed+1` for its second slot.
static bool write_variable(CirBuffer *text, CirName name, CirCplusType type, uint32_t first,
                           uint32_t slot)
{
    if (slot < first || slot - first >= cir_cplus_type_slots(type)) {
        return false;
    }

    cir_buffer_write_text(text, cir_name_text(name));
    if (slot > first) {
        cir_buffer_format(text, "+%u", slot - first);
    }
    return true;
}

static void write_slot(const Listing *listing, uint32_t slot, uint32_t at)
{
    for (uint32_t i = 0; i < listing->function->locals.count; i++) {
        const CirCplusLocal *local = &CIR_ITEMS(listing->function->locals)[i];
        if (local->begin <= at && at < local->end &&
            write_variable(listing->text, local->name, local->type, local->slot, slot)) {
            return;
        }
    }
    cir_buffer_format(listing->text, "r%u", slot);
}

static void write_global(const Listing *listing, uint32_t slot)
{
    for (uint32_t i = 0; i < listing->program->globals.count; i++) {
        const CirCplusGlobal *global = &CIR_ITEMS(listing->program->globals)[i];
        if (write_variable(listing->text, global->name, global->type, global->slot, slot)) {
            return;
        }
    }
    cir_buffer_format(listing->text, "g%u", slot);
}

static void write_quoted(CirBuffer *text, const char *string)
{
    cir_buffer_write_text(text, "\"");
    for (const char *at = string; *at != '\0'; at++) {
        if (*at == '"' || *at == '\\') {
            cir_buffer_format(text, "\\%c", *at);
        } else if ((unsigned char)*at < ' ') {
            cir_buffer_format(text, "\\%03o", (unsigned)*at);
        } else {
            cir_buffer_write(text, at, 1);
        }
    }
    cir_buffer_write_text(text, "\"");
}

static void write_site(const Listing *listing, uint32_t index)
{
    const CirCplusSite *site = &CIR_ITEMS(listing->function->sites)[index];
    const CirCplusLocal *locals = CIR_ITEMS(listing->function->locals);

    cir_buffer_write_text(listing->text, "keeps {");
    for (uint32_t i = 0; i < site->locals.count; i++) {
        const CirName name = locals[CIR_ITEMS(site->locals)[i]].name;
        cir_buffer_format(listing->text, "%s%s", i > 0 ? " " : "", cir_name_text(name));
    }
    cir_buffer_write_text(listing->text, "}");
}

static void write_operand(const Listing *listing, CirCplusOperand kind, CirCplusSlot value,
                          uint32_t at)
{
    const CirCplusProgram *program = listing->program;
    CirBuffer *text = listing->text;

    switch (kind) {
    case CIR_CPLUS_OPERAND_INT_VALUE:
    case CIR_CPLUS_OPERAND_DIVISOR:
    case CIR_CPLUS_OPERAND_COUNT:
        cir_buffer_format(text, "%d", value.integer);
        break;
    case CIR_CPLUS_OPERAND_FLOAT_VALUE:
        cir_buffer_format(text, "%g", (double)value.number);
        break;
    case CIR_CPLUS_OPERAND_TEXT:
        write_quoted(text, cir_text(&CIR_ITEMS(program->texts)[value.bits]));
        break;
    case CIR_CPLUS_OPERAND_GLOBAL:
        write_global(listing, value.bits);
        break;
    case CIR_CPLUS_OPERAND_TARGET:
        cir_buffer_format(text, "to %u", at + value.bits);
        break;
    case CIR_CPLUS_OPERAND_FUNCTION:
        cir_buffer_write_text(text, cir_name_text(CIR_ITEMS(program->functions)[value.bits].name));
        break;
    case CIR_CPLUS_OPERAND_IMPORT:
        cir_buffer_write_text(text, cir_name_text(CIR_ITEMS(program->imports)[value.bits].name));
        break;
    case CIR_CPLUS_OPERAND_SITE:
        write_site(listing, value.bits);
        break;
    case CIR_CPLUS_OPERAND_WINDOW:
        cir_buffer_format(text, "from r%u", value.bits);
        break;
    default:
        write_slot(listing, value.bits, at);
        break;
    }
}

static bool is_used(const CirCplusProgram *program, const CirCplusInstruction *instruction,
                    CirCplusOperand kind)
{
    if (kind != CIR_CPLUS_OPERAND_RESULT) {
        return kind != CIR_CPLUS_OPERAND_NONE;
    }

    const uint32_t callee = instruction->b.bits;
    const CirCplusType result = instruction->operation == CIR_OP_CALL_OUT
                                    ? CIR_ITEMS(program->imports)[callee].result
                                    : CIR_ITEMS(program->functions)[callee].result;
    return result.kind != CIR_CPLUS_VOID;
}

static void write_instruction(const Listing *listing, uint32_t at)
{
    const uint32_t index = listing->function->code.first + at;
    const CirCplusInstruction *instruction = &CIR_ITEMS(listing->program->instructions)[index];
    const CirCplusPlace place = CIR_ITEMS(listing->program->places)[index];
    const CirCplusOperationInfo *info = &cir_cplus_operations[instruction->operation];
    CirBuffer *text = listing->text;

    cir_buffer_format(text, "%5u  %c %4u  ", at, place.starts_statement ? '*' : ' ', place.line);
    int width = 0;
    for (; info->name[width] != '\0'; width++) {
        cir_buffer_format(text, "%c", tolower((unsigned char)info->name[width]));
    }

    bool is_first = true;
    for (uint32_t i = 0; i < CIR_CPLUS_OPERANDS; i++) {
        if (!is_used(listing->program, instruction, info->operands[i])) {
            continue;
        }
        const int padding = is_first ? CIR_MAX(NAME_WIDTH - width, 1) : 1;
        cir_buffer_format(text, "%s%*s", is_first ? "" : ",", padding, "");
        write_operand(listing, info->operands[i], instruction->operands[i], at);
        is_first = false;
    }
    cir_buffer_write_text(text, "\n");
}

static void write_heading(const Listing *listing)
{
    const CirCplusFunction *function = listing->function;
    CirBuffer *text = listing->text;

    cir_buffer_format(text, "%s%s%s %s(", function->is_event ? "event " : "",
                      function->is_thread ? "thread " : "",
                      cir_cplus_type_text(function->result).text, cir_name_text(function->name));
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const CirCplusLocal *parameter = &CIR_ITEMS(function->locals)[i];
        cir_buffer_format(text, "%s%s%s%s", i > 0 ? ", " : "",
                          cir_cplus_type_text(parameter->type).text,
                          parameter->type.is_reference ? "" : " ", cir_name_text(parameter->name));
    }

    const char *file = cir_text(&CIR_ITEMS(listing->program->files)[function->place.file]);
    cir_buffer_format(text, ")    // %s:%u, %u slots\n", file, function->place.line,
                      function->frame_slots);
}

void cir_cplus_write_listing(const CirCplusProgram *program, CirBuffer *text)
{
    for (uint32_t i = 0; i < program->functions.count; i++) {
        const Listing listing = {program, &CIR_ITEMS(program->functions)[i], text};

        cir_buffer_write_text(text, i > 0 ? "\n" : "");
        write_heading(&listing);
        for (uint32_t at = 0; at < listing.function->code.count; at++) {
            write_instruction(&listing, at);
        }
    }
}
