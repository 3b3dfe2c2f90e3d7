#include "script/cplus/threads/values.h"

#include "script/cplus/arithmetic.h"
#include "world/state_stream.h"

#define SAVED_NAN 0x7FC00000U

const CirCplusVariable *cir_cplus_referent(const CirCplusShape *shape, const CirCplusWords *thread,
                                           uint32_t frame, CirCplusReference reference)
{
    if (reference.owner == CIR_CPLUS_OWNER_NOBODY ||
        reference.owner > CIR_CPLUS_OWNER_FRAMES + frame) {
        return NULL;
    }

    const CirCplusVariables *variables =
        reference.owner == CIR_CPLUS_OWNER_GLOBALS
            ? &shape->globals
            : &cir_cplus_site_of(shape, thread, reference.owner - CIR_CPLUS_OWNER_FRAMES)->locals;
    return reference.variable < variables->count ? &variables->items[reference.variable] : NULL;
}

bool cir_cplus_may_refer(CirCplusType type, const CirCplusVariable *variable,
                         CirCplusReference reference)
{
    if (variable == NULL || variable->type.is_reference ||
        reference.item + cir_cplus_type_items(type) > cir_cplus_type_items(variable->type)) {
        return false;
    }

    if (type.kind == CIR_CPLUS_FLOAT && variable->type.kind == CIR_CPLUS_VECTOR) {
        return type.rows == 0 && reference.part < CIR_CPLUS_VECTOR_SLOTS;
    }
    return type.kind == variable->type.kind && type.class_name == variable->type.class_name &&
           reference.part == 0;
}

static uint8_t *save_numbers(uint8_t *bytes, const CirCplusSlot *words, size_t count,
                             bool are_floats)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t bits = are_floats && isnan(words[i].number) ? SAVED_NAN : words[i].bits;
        memcpy(bytes + i * sizeof bits, &bits, sizeof bits);
    }
    return bytes + count * sizeof *words;
}

static uint8_t *save_strings(uint8_t *bytes, const CirCplusSlot *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *text = (const char *)&words[i * CIR_CPLUS_STRING_SLOTS];
        const uint8_t length = (uint8_t)cir_cplus_length_string(text);
        bytes[0] = length;
        memcpy(bytes + 1, text, length);
        bytes += 1 + length;
    }
    return bytes;
}

uint8_t *cir_cplus_save_value(uint8_t *bytes, const CirCplusVariable *variable,
                              const CirCplusSlot *words)
{
    const CirCplusKind kind = variable->type.is_reference ? CIR_CPLUS_INT : variable->type.kind;
    const size_t count = variable->word_count;
    if (kind == CIR_CPLUS_STRING) {
        return save_strings(bytes, words, count / CIR_CPLUS_STRING_SLOTS);
    }

    const bool are_floats = kind == CIR_CPLUS_FLOAT || kind == CIR_CPLUS_VECTOR;
    if (are_floats || count <= CIR_CPLUS_HANDLE_SLOTS) {
        return save_numbers(bytes, words, count, are_floats);
    }

    memcpy(bytes, words, count * sizeof *words);
    return bytes + count * sizeof *words;
}

bool cir_cplus_restore_value(CirStateReader *reader, CirCplusType type, CirCplusSlot *words,
                             CirError *error)
{
    if (type.kind != CIR_CPLUS_STRING || type.is_reference) {
        return cir_state_read(reader, words, cir_cplus_type_words(type) * sizeof *words, error);
    }

    for (uint64_t i = 0; i < cir_cplus_type_items(type); i++) {
        char *text = (char *)&words[i * CIR_CPLUS_STRING_SLOTS];
        uint8_t length = 0;
        if (!cir_state_read(reader, &length, sizeof length, error) ||
            !cir_state_read(reader, text, length, error)) {
            return false;
        }
        text[length] = '\0';
    }
    return true;
}

bool cir_cplus_read_count(CirStateReader *reader, size_t least_size, uint32_t *count,
                          CirError *error)
{
    return cir_state_read(reader, count, sizeof *count, error) &&
           (*count <= reader->size / least_size || cir_state_fail_mismatch(error));
}

static bool widens(CirCplusType from, CirCplusType to)
{
    return from.kind == CIR_CPLUS_INT && to.kind == CIR_CPLUS_FLOAT;
}

bool cir_cplus_can_convert(CirCplusType from, CirCplusType to)
{
    const bool is_alike = from.kind == to.kind && from.class_name == to.class_name;
    return (is_alike || widens(from, to)) && !from.is_reference == !to.is_reference &&
           (from.rows == 0) == (to.rows == 0) && (from.columns == 0) == (to.columns == 0);
}

static void convert_slots(const CirCplusSlot *old, CirCplusSlot *converted, size_t count,
                          bool is_widened)
{
    if (!is_widened) {
        memcpy(converted, old, count * sizeof *old);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        converted[i].number = (float)old[i].integer;
    }
}

void cir_cplus_convert_value(CirCplusType from, const CirCplusSlot *old, CirCplusType to,
                             CirCplusSlot *converted)
{
    const size_t item_slots = cir_cplus_kind_slots(to.kind);
    const size_t old_row_slots = CIR_MAX(from.columns, 1) * item_slots;
    const size_t row_slots = CIR_MAX(to.columns, 1) * item_slots;
    const size_t row_count = CIR_MAX(CIR_MIN(from.rows, to.rows), 1);
    if (old_row_slots == row_slots) {
        convert_slots(old, converted, row_count * row_slots, widens(from, to));
        return;
    }

    for (size_t row = 0; row < row_count; row++) {
        convert_slots(&old[row * old_row_slots], &converted[row * row_slots],
                      CIR_MIN(old_row_slots, row_slots), widens(from, to));
    }
}
