// platform/memory_library.h: a shared library that is loaded from bytes, and can be unloaded.
//
// No file is written. Threads: any.
#pragma once

#include "platform/library.h"

// Zero is closed.
typedef struct CirMemoryLibrary {
    CirLibrary *library; // For cir_library_variable.
    int descriptor;
} CirMemoryLibrary;

// The bytes are aligned to 8, and are copied.
bool cir_memory_library_open(CirMemoryLibrary *opened, const void *bytes, size_t size,
                             CirError *error);

// None of its code may be running. Accepts one that is closed.
void cir_memory_library_close(CirMemoryLibrary *opened);
