// platform/elf.h: reads the tables of a program or a shared library. For this folder only.
//
// Nothing here allocates or locks, so a signal's handler may call it.
#pragma once

#include <link.h>

#include "platform/files.h"

typedef struct CirElfTable {
    const void *items;
    size_t size; // In bytes. 0 if there is no such table.
    const char *texts;
    size_t texts_size;
} CirElfTable;

// The first section of a type such as SHT_SYMTAB, with the strings that it refers to.
CirElfTable cir_elf_table(CirMapping file, uint32_t type);

// "" if the offset is out of range.
const char *cir_elf_text(CirElfTable table, size_t offset);
