// world/save/record.h: structs of scalars in a form that outlives a change to their type.
//
// A layout lists each field's name, kind and size, and any number of records follow it. Choices,
// names and paths are written as text, so they mean the same in another process and another build.
#pragma once

#include "base/arena.h"
#include "cirrate/system.h"

typedef struct CirSavedField {
    const char *name;
    uint32_t kind; // A CirKind.
    uint32_t size;
    const CirField *match; // The field that has this name now, or NULL.
} CirSavedField;

typedef struct CirSavedLayout {
    CirSavedField *fields;
    uint32_t count;
} CirSavedLayout;

void cir_record_write_layout(CirStateWriter *writer, const CirType *type);
void cir_record_write(CirStateWriter *writer, const CirType *type, const void *value);

// Matches the saved fields with those of `type`, which may be NULL. Names point into the reader.
bool cir_record_read_layout(CirStateReader *reader, CirArena *arena, const CirType *type,
                            CirSavedLayout *layout, CirError *error);

// Leaves alone each field of `value` that the record lacks, or has in a form that no longer fits.
bool cir_record_read(CirStateReader *reader, const CirSavedLayout *layout, void *value,
                     CirError *error);

// Lists each field as `prefix.field`.
bool cir_record_list(CirStateReader *reader, const CirSavedLayout *layout, const char *prefix,
                     CirStateLister *lister, CirError *error);

// Lists one to four floats.
void cir_record_list_floats(CirStateLister *lister, const char *path, const float *numbers,
                            uint32_t count);
