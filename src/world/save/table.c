#include "world/save/table.h"

#include "world/save/record.h"
#include "world/state_stream.h"

#include <string.h>

typedef enum Form {
    FORM_RAW = 1,
    FORM_NAMED = 2,
} Form;

void cir_tables_begin_writing(CirStateWriter *writer)
{
    const uint32_t form = writer->is_portable ? FORM_NAMED : FORM_RAW;
    cir_state_write(writer, &form, sizeof form);
}

void cir_table_write(CirStateWriter *writer, const CirType *type, CirTable table)
{
    cir_state_write(writer, &table.count, sizeof table.count);
    if (!writer->is_portable) {
        cir_state_write(writer, table.items, (size_t)table.count * type->size);
        return;
    }

    cir_record_write_layout(writer, type);
    for (size_t i = 0; i < table.count; i++) {
        cir_record_write(writer, type, (const char *)table.items + i * type->size);
    }
}

bool cir_tables_begin_reading(CirTableReader *reader, CirError *error)
{
    uint32_t form = 0;
    if (!cir_state_read(reader->bytes, &form, sizeof form, error)) {
        return false;
    }

    reader->is_portable = form == FORM_NAMED;
    return form == FORM_NAMED || form == FORM_RAW || cir_state_fail_mismatch(error);
}

static bool read_records(CirTableReader *reader, const CirType *type, CirTable *table,
                         CirError *error)
{
    CirSavedLayout layout;
    if (!cir_record_read_layout(reader->bytes, &reader->arena, type, &layout, error)) {
        return false;
    }
    if (table->count > reader->bytes->size) {
        return cir_state_fail_mismatch(error);
    }

    char *items = cir_arena_push(&reader->arena, (size_t)table->count * type->size);
    if (items == NULL) {
        return cir_fail_memory(error);
    }

    table->items = items;
    for (size_t i = 0; i < table->count; i++) {
        if (!cir_record_read(reader->bytes, &layout, items + i * type->size, error)) {
            return false;
        }
    }
    return true;
}

bool cir_table_read(CirTableReader *reader, const CirType *type, CirTable *table, CirError *error)
{
    if (!cir_state_read(reader->bytes, &table->count, sizeof table->count, error)) {
        return false;
    }
    if (reader->is_portable) {
        return read_records(reader, type, table, error);
    }

    CirStateReader part;
    if (!cir_state_read_part(reader->bytes, (size_t)table->count * type->size, &part, error)) {
        return false;
    }
    table->items = part.bytes;
    return true;
}

bool cir_table_read_one(CirTableReader *reader, const CirType *type, void *item, CirError *error)
{
    CirTable table;
    if (!cir_table_read(reader, type, &table, error)) {
        return false;
    }
    if (table.count != 1) {
        return cir_state_fail_mismatch(error);
    }

    memcpy(item, table.items, type->size);
    return true;
}
