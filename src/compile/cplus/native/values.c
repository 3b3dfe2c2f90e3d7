// How slots, constants and jumps are spelt in C.
#include <math.h>
#include <string.h>

#include "compile/cplus/native/writer.h"

CirCplusKind cir_c_operand_kind(CirCplusOperand operand)
{
    switch (operand) {
    case CIR_CPLUS_OPERAND_INT_IN:
    case CIR_CPLUS_OPERAND_INT_OUT:
    case CIR_CPLUS_OPERAND_INT_IN_OUT:
        return CIR_CPLUS_INT;
    case CIR_CPLUS_OPERAND_FLOAT_IN:
    case CIR_CPLUS_OPERAND_FLOAT_OUT:
        return CIR_CPLUS_FLOAT;
    case CIR_CPLUS_OPERAND_VECTOR_IN:
    case CIR_CPLUS_OPERAND_VECTOR_OUT:
        return CIR_CPLUS_VECTOR;
    case CIR_CPLUS_OPERAND_STRING_IN:
    case CIR_CPLUS_OPERAND_STRING_OUT:
        return CIR_CPLUS_STRING;
    case CIR_CPLUS_OPERAND_HANDLE_IN:
    case CIR_CPLUS_OPERAND_HANDLE_OUT:
        return CIR_CPLUS_HANDLE;
    default:
        return CIR_CPLUS_VOID;
    }
}

const char *cir_c_kind_name(CirCplusKind kind)
{
    static const char *const names[] = {
        [CIR_CPLUS_VOID] = "void",     [CIR_CPLUS_INT] = "int",       [CIR_CPLUS_FLOAT] = "float",
        [CIR_CPLUS_VECTOR] = "vector", [CIR_CPLUS_STRING] = "string", [CIR_CPLUS_HANDLE] = "handle",
    };
    return names[kind];
}

CirCplusKind cir_c_kind_of(CirCplusType type)
{
    return type.is_reference ? CIR_CPLUS_INT : type.kind;
}

uint32_t cir_c_part_count(CirCplusKind kind)
{
    return kind == CIR_CPLUS_STRING ? 0 : cir_cplus_kind_slots(kind);
}

CirCValue cir_c_part(CirCValue value, uint32_t index)
{
    const bool is_float = value.kind == CIR_CPLUS_FLOAT || value.kind == CIR_CPLUS_VECTOR;
    return (CirCValue){is_float ? CIR_CPLUS_FLOAT : CIR_CPLUS_INT, value.slot + index};
}

static bool is_scalar(CirCValue value)
{
    return value.kind == CIR_CPLUS_INT || value.kind == CIR_CPLUS_FLOAT;
}

static bool is_pinned(const CirCWriter *writer, CirCValue part)
{
    return writer->slot_uses[part.slot] & CIR_C_SLOT_PINNED;
}

void cir_c_write_variable(CirCWriter *writer, CirCValue part)
{
    const bool is_float = part.kind == CIR_CPLUS_FLOAT;
    writer->slot_uses[part.slot] |= is_float ? CIR_C_SLOT_FLOAT : CIR_C_SLOT_INT;
    cir_c_write(writer, "%c%u", is_float ? 'f' : 'i', part.slot);
}

static void write_slot(CirCWriter *writer, CirCValue part)
{
    cir_c_write(writer, "frame[%u].%s", part.slot,
                part.kind == CIR_CPLUS_FLOAT ? "number" : "integer");
}

static void write_part(CirCWriter *writer, CirCValue part)
{
    if (is_pinned(writer, part)) {
        write_slot(writer, part);
    } else {
        cir_c_write_variable(writer, part);
    }
}

void cir_c_write_input(CirCWriter *writer, CirCValue value)
{
    if (is_scalar(value)) {
        write_part(writer, value);
        return;
    }
    if (value.kind == CIR_CPLUS_STRING) {
        cir_c_write(writer, "load_string(frame + %u)", value.slot);
        return;
    }

    cir_c_write(writer, "%s_of(", cir_c_kind_name(value.kind));
    for (uint32_t i = 0; i < cir_c_part_count(value.kind); i++) {
        cir_c_write(writer, "%s", i == 0 ? "" : ", ");
        write_part(writer, cir_c_part(value, i));
    }
    cir_c_write(writer, ")");
}

// Any other goes by way of a variable named for its kind, so that operands may overlap.
void cir_c_write_output(CirCWriter *writer, CirCValue value)
{
    if (is_scalar(value)) {
        write_part(writer, value);
    } else {
        writer->output = value;
        cir_c_write(writer, "%s", cir_c_kind_name(value.kind));
    }
}

void cir_c_end_line(CirCWriter *writer)
{
    static const char *const members[][CIR_CPLUS_VECTOR_SLOTS] = {
        [CIR_CPLUS_VECTOR] = {"vector.x", "vector.y", "vector.z"},
        [CIR_CPLUS_HANDLE] = {"handle.index", "handle.generation"},
    };
    const CirCValue output = writer->output;
    writer->output = (CirCValue){0};

    if (output.kind == CIR_CPLUS_STRING) {
        cir_c_write(writer, " store_string(frame + %u, string);", output.slot);
    }
    for (uint32_t i = 0; i < cir_c_part_count(output.kind); i++) {
        cir_c_write(writer, " ");
        write_part(writer, cir_c_part(output, i));
        cir_c_write(writer, " = %s;", members[output.kind][i]);
    }
    cir_c_write(writer, "\n");
}

typedef void PartWriter(CirCWriter *writer, CirCValue part);

static void copy_parts(CirCWriter *writer, CirCValue value, PartWriter *to, PartWriter *from)
{
    for (uint32_t i = 0; i < cir_c_part_count(value.kind); i++) {
        const CirCValue part = cir_c_part(value, i);
        if (!is_pinned(writer, part)) {
            cir_c_write(writer, "    ");
            to(writer, part);
            cir_c_write(writer, " = ");
            from(writer, part);
            cir_c_write(writer, ";\n");
        }
    }
}

void cir_c_spill(CirCWriter *writer, CirCValue value)
{
    copy_parts(writer, value, write_slot, cir_c_write_variable);
}

void cir_c_reload(CirCWriter *writer, CirCValue value)
{
    copy_parts(writer, value, cir_c_write_variable, write_slot);
}

static void write_int(CirCWriter *writer, int32_t value)
{
    if (value == INT32_MIN) {
        cir_c_write(writer, "INT32_MIN");
    } else {
        cir_c_write(writer, value < 0 ? "(%d)" : "%d", value);
    }
}

// In hexadecimal, which no C compiler can round.
static void write_float(CirCWriter *writer, CirCplusSlot value)
{
    if (isfinite(value.number)) {
        cir_c_write(writer, signbit(value.number) ? "(%aF)" : "%aF", (double)value.number);
    } else {
        cir_c_write(writer, "float_of_bits(%d)", value.integer);
    }
}

static void write_text(CirCWriter *writer, const char *text)
{
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 _.,:";

    cir_c_write(writer, "\"");
    for (const char *each = text; *each != '\0'; each++) {
        cir_c_write(writer, strchr(safe, *each) != NULL ? "%c" : "\\%03o", (uint8_t)*each);
    }
    cir_c_write(writer, "\"");
}

static void write_jump(CirCWriter *writer, int32_t distance)
{
    const uint32_t target = writer->at + (uint32_t)distance;
    if (distance > 0) {
        cir_c_write(writer, "goto at_%u;", target);
    } else {
        cir_c_write(writer, "{ SPEND(%u, 1) goto at_%u; }", writer->at, target);
    }
}

static void write_operand(CirCWriter *writer, CirCplusOperand operand, CirCplusSlot given)
{
    const CirCValue value = {cir_c_operand_kind(operand), given.bits};

    if (operand >= CIR_CPLUS_OPERAND_INT_OUT && operand <= CIR_CPLUS_OPERAND_HANDLE_OUT) {
        cir_c_write_output(writer, value);
    } else if (value.kind != CIR_CPLUS_VOID) {
        cir_c_write_input(writer, value);
    } else if (operand == CIR_CPLUS_OPERAND_INT_VALUE || operand == CIR_CPLUS_OPERAND_DIVISOR) {
        write_int(writer, given.integer);
    } else if (operand == CIR_CPLUS_OPERAND_FLOAT_VALUE) {
        write_float(writer, given);
    } else if (operand == CIR_CPLUS_OPERAND_TEXT) {
        write_text(writer, cir_text(&CIR_ITEMS(writer->program->texts)[given.bits]));
    } else if (operand == CIR_CPLUS_OPERAND_TARGET) {
        write_jump(writer, given.integer);
    } else {
        cir_c_write(writer, "%uU", given.bits);
    }
}

static void write_placeholder(CirCWriter *writer, const char *placeholder)
{
    if (placeholder[1] == '#') {
        cir_c_write(writer, "%u", writer->at);
        return;
    }

    const CirCplusInstruction *instruction = cir_c_instruction(writer, writer->at);
    const uint32_t index = (uint32_t)(placeholder[1] - 'a');
    const CirCplusSlot given = instruction->operands[index];
    if (placeholder[0] == '@') {
        cir_c_write_input(writer, (CirCValue){CIR_CPLUS_STRING, given.bits});
    } else {
        write_operand(writer, cir_cplus_operations[instruction->operation].operands[index], given);
    }
}

void cir_c_write_template(CirCWriter *writer, const char *template)
{
    cir_c_write(writer, "    ");
    for (const char *rest = template; *rest != '\0';) {
        const size_t length = strcspn(rest, "$@");
        cir_buffer_write(writer->text, rest, length);
        rest += length;

        if (*rest != '\0') {
            write_placeholder(writer, rest);
            rest += 2;
        }
    }
    cir_c_end_line(writer);
}
