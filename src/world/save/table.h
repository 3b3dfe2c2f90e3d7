// world/save/table.h: an array of structs of scalars: raw in a snapshot, and by name in a file.
//
// So a system's one `save` and one `restore` serve both. Begin, then write the tables in the order
// that they will be read.
#pragma once

#include "base/arena.h"
#include "cirrate/system.h"

typedef struct CirTableReader {
    CirStateReader *bytes;
    CirArena arena; // Give it a heap, and free it. A snapshot never uses it.
    bool is_portable;
} CirTableReader;

// The items have today's layout, and may not be aligned unless the reader is portable.
typedef struct CirTable {
    const void *items;
    uint32_t count;
} CirTable;

void cir_tables_begin_writing(CirStateWriter *writer);
void cir_table_write(CirStateWriter *writer, const CirType *type, CirTable table);

bool cir_tables_begin_reading(CirTableReader *reader, CirError *error);

// A field that the file lacks is zero.
bool cir_table_read(CirTableReader *reader, const CirType *type, CirTable *table, CirError *error);

// Reads a table that must have exactly one item.
bool cir_table_read_one(CirTableReader *reader, const CirType *type, void *item, CirError *error);
