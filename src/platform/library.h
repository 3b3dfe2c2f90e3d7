// platform/library.h: shared libraries that load on first use. They are never unloaded.
//
// Threads: any.
#pragma once

#include "cirrate/error.h"

typedef struct CirLibrary CirLibrary;

// Cast it to its real type before calling it.
typedef void (*CirLibraryFunction)(void);

// Opens a library of the system by its stem and major version: ("vulkan", 1).
CirLibrary *cir_library_open(const char *stem, uint32_t version, CirError *error);

// Has cir_library_open take from this folder what the system lacks, be that the library itself or
// one that it needs. Call it before any thread starts.
void cir_library_use_spares(const char *folder);

// Opens a library by its path. Fails if it names a symbol that nothing defines.
CirLibrary *cir_library_open_file(const char *path, CirError *error);

// NULL if the library exports no such variable.
const void *cir_library_variable(CirLibrary *library, const char *name);

// NULL if the library has no such function.
CirLibraryFunction cir_library_function(CirLibrary *library, const char *name);

// Sets a pointer to the function of that name, with the pointer's own type. False if there is none.
#define CIR_LIBRARY_BIND(library, pointer, name)                                                   \
    (((pointer) = (__typeof__(pointer))cir_library_function(library, name)) != NULL)

// The path by which the library that holds this code or global was opened. Empty if none does.
const char *cir_library_path_at(const void *address);

// Keeps every library that is loaded now, whoever loaded it, until the process ends. Drivers hold
// memory in their globals, which is lost for good each time that one is unloaded.
void cir_library_keep_all_loaded(void);
