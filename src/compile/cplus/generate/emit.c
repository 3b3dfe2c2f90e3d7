#include "compile/cplus/generate/generator.h"

#include <stdarg.h>
#include <stdio.h>

void cir_cplus_note_no_memory(CirCplusGenerator *generator)
{
    if (!generator->has_failed) {
        generator->has_failed = true;
        cir_error_set(generator->error, CIR_ERROR_MEMORY, CIR_NOWHERE, "out of memory");
    }
}

void cir_cplus_exceed_limit(CirCplusGenerator *generator, CirCplusPlace place, const char *format,
                            ...)
{
    if (generator->has_failed) {
        return;
    }

    char message[sizeof generator->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    const CirPosition position = {generator->tree->files[place.file], {place.line, place.column}};
    cir_error_set(generator->error, CIR_ERROR_LIMIT, position, "%s", message);
    generator->has_failed = true;
}

uint32_t cir_cplus_take_slots(CirCplusGenerator *generator, uint64_t count)
{
    const uint32_t first = generator->top;
    if (first + count > CIR_CPLUS_MAX_FRAME_SLOTS) {
        cir_cplus_exceed_limit(generator, generator->definition->place,
                               "the locals of \"%s\" take more than %d MiB; make its arrays "
                               "smaller, or global",
                               generator->definition->name, CIR_CPLUS_MAX_FRAME_SLOTS >> 18);
        return first;
    }

    generator->top += (uint32_t)count;
    generator->frame_slots = CIR_MAX(generator->frame_slots, generator->top);
    return first;
}

CirCplusValue cir_cplus_temporary_at(CirCplusGenerator *generator, CirCplusKind kind, uint32_t slot)
{
    generator->top = slot;
    cir_cplus_take_slots(generator, cir_cplus_kind_slots(kind));
    return (CirCplusValue){.kind = kind, .slot = slot, .is_single_use = true};
}

CirCplusLabel cir_cplus_new_label(CirCplusGenerator *generator)
{
    return CIR_CPLUS_APPEND(generator, generator->labels, 0) ? generator->labels.count - 1 : 0;
}

void cir_cplus_place_label(CirCplusGenerator *generator, CirCplusLabel label)
{
    if (label < generator->labels.count) {
        generator->labels.items[label] = generator->code.count;
    }
}

CirCplusValue cir_cplus_zero_value(CirCplusKind kind)
{
    static const CirCplusExpression zero = {.kind = CIR_CPLUS_LITERAL, .text = ""};
    return (CirCplusValue){.kind = kind, .literal = &zero};
}

static CirCplusDraftItem *last_item(CirCplusGenerator *generator)
{
    return generator->has_failed ? &generator->lost
                                 : &generator->code.items[generator->code.count - 1];
}

static CirCplusDraftItem *append(CirCplusGenerator *generator, CirCplusInstruction instruction)
{
    CirCplusDraftItem item = {.instruction = instruction, .place = generator->setting.place};
    item.place.starts_statement = generator->starts_statement;
    generator->starts_statement = false;

    return CIR_CPLUS_APPEND(generator, generator->code, item) ? last_item(generator)
                                                              : &generator->lost;
}

static void emit_literal(CirCplusGenerator *generator, uint32_t slot, CirCplusValue value)
{
    const CirCplusSlot *parts = value.literal->value;
    CirCplusInstruction instruction = {.a.bits = slot};

    switch (value.kind) {
    case CIR_CPLUS_INT:
    case CIR_CPLUS_FLOAT:
        instruction.operation = value.kind == CIR_CPLUS_INT ? CIR_OP_SET_INT : CIR_OP_SET_FLOAT;
        instruction.b = parts[0];
        break;
    case CIR_CPLUS_VECTOR:
        instruction.operation = CIR_OP_SET_VECTOR;
        instruction.b = parts[0];
        instruction.c = parts[1];
        instruction.d = parts[2];
        break;
    case CIR_CPLUS_STRING:
        instruction.operation = CIR_OP_SET_STRING;
        instruction.b.bits = cir_cplus_add_text(generator, value.literal->text);
        break;
    default:
        instruction.operation = CIR_OP_SET_NONE;
        break;
    }
    append(generator, instruction)->gives_value = true;
}

CirCplusDraftItem *cir_cplus_emit(CirCplusGenerator *generator, CirCplusOperation operation,
                                  const CirCplusValue operands[CIR_CPLUS_OPERANDS])
{
    const uint32_t top = generator->top;
    CirCplusInstruction instruction = {.operation = operation};
    uint32_t last_uses = 0;

    for (uint32_t i = 0; i < CIR_CPLUS_OPERANDS; i++) {
        CirCplusValue operand = operands[i];
        if (operand.literal != NULL) {
            operand = cir_cplus_emit_copy(generator, generator->top, operand);
        }
        instruction.operands[i].bits = operand.slot;
        last_uses |= (uint32_t)operand.is_single_use << i;
    }
    generator->top = top;

    CirCplusDraftItem *item = append(generator, instruction);
    item->last_uses = (uint8_t)last_uses;
    return item;
}

CirCplusValue cir_cplus_emit_result(CirCplusGenerator *generator, CirCplusOperation operation,
                                    CirCplusKind kind, uint32_t slot,
                                    const CirCplusValue inputs[CIR_CPLUS_OPERANDS - 1])
{
    const bool gives_value = kind != CIR_CPLUS_VOID;
    const CirCplusValue result = cir_cplus_operand(gives_value ? slot : 0);

    CIR_CPLUS_EMIT(generator, operation, result, inputs[0], inputs[1], inputs[2])->gives_value =
        gives_value;
    return cir_cplus_temporary_at(generator, kind, slot);
}

void cir_cplus_blame_last(CirCplusGenerator *generator, CirCplusPlace place)
{
    CirCplusDraftItem *item = last_item(generator);
    place.starts_statement = item->place.starts_statement;
    item->place = place;
    item->can_fault = true;
}

void cir_cplus_emit_jump(CirCplusGenerator *generator, CirCplusLabel target)
{
    CIR_CPLUS_EMIT(generator, CIR_OP_JUMP, cir_cplus_operand(target));
}

void cir_cplus_emit_move(CirCplusGenerator *generator, uint32_t slot, CirCplusValue value)
{
    static const CirCplusOperation moves[] = CIR_CPLUS_BY_KIND(MOVE);

    if (value.literal != NULL) {
        emit_literal(generator, slot, value);
    } else if (value.kind != CIR_CPLUS_VOID && value.slot != slot) {
        CIR_CPLUS_EMIT(generator, moves[value.kind], cir_cplus_operand(slot), value)->gives_value =
            true;
    }
}

CirCplusValue cir_cplus_emit_copy(CirCplusGenerator *generator, uint32_t slot, CirCplusValue value)
{
    // What is there already may be the start of a larger value, as `.x` is.
    const bool is_there = value.literal == NULL && value.slot == slot;

    cir_cplus_emit_move(generator, slot, value);
    CirCplusValue copy = cir_cplus_temporary_at(generator, value.kind, slot);
    copy.is_single_use = !is_there || value.is_single_use;
    return copy;
}
