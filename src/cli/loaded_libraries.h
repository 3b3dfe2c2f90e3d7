// cli/loaded_libraries.h: the libraries that load on first use, which no program's file lists.
//
// `pack` copies them, `doctor` looks for them, and the Debian package depends on what it finds.
#pragma once

#include "base/path.h"

typedef enum CirLibraryCarrier {
    CIR_CARRIED_BY_EVERY_BUNDLE,
    CIR_CARRIED_FOR_DEVELOPMENT,
    CIR_CARRIED_BY_NO_BUNDLE,
} CirLibraryCarrier;

typedef struct CirLoadedLibrary {
    const char *stem; // NULL ends the table.
    uint32_t oldest;  // Of the major versions that the engine accepts.
    uint32_t newest;
    const char *package; // Debian 12's.
    const char *purpose;
    CirLibraryCarrier carrier;
} CirLoadedLibrary;

extern const CirLoadedLibrary cir_loaded_libraries[];

// Such as "libenet.so.7", of the first version that this machine has, or else of the oldest.
CirPath cir_loaded_library_name(const CirLoadedLibrary *library);
