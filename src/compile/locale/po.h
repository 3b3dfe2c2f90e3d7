// compile/locale/po.h: reads the entries of a gettext `.po` file, as they are written.
//
// See "The Format of PO Files" in GNU gettext's manual.
#pragma once

#include "base/arena.h"
#include "base/source.h"

enum {
    CIR_MOST_PLURAL_FORMS = 16
};

typedef struct CirPoText {
    const char *text; // With its escapes worked out. NULL: the entry lacks it.
    CirPlace place;   // Of its keyword.
} CirPoText;

typedef struct CirPoEntry {
    CirPoText context;
    CirPoText source; // NULL at the end of the file.
    CirPoText plural;
    CirPoText forms[CIR_MOST_PLURAL_FORMS];
    uint32_t form_count;

    bool is_fuzzy;
    bool is_printf;     // Its flags say that `%s` and the like are arguments.
    bool has_no_braces; // Its flags say that `{name}` is no argument.
} CirPoEntry;

typedef struct CirPoReader {
    CirArena *arena;
    const char *path;
    const char *at;
    const char *line_start;
    uint32_t line;
} CirPoReader;

// Makes the file UTF-8, from the character set that its header names.
bool cir_po_open(CirPoReader *reader, CirArena *arena, CirSource source, CirError *error);

// Passes over obsolete entries. The texts live in the arena.
bool cir_po_read(CirPoReader *reader, CirPoEntry *entry, CirError *error);
