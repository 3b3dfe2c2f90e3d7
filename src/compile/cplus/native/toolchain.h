// compile/cplus/native/toolchain.h: has the system's C compiler make a library of a translation.
//
// That is the command in CC, split at its spaces, or else `cc`. It must take gcc's options.
#pragma once

#include "script/cplus/program.h"

typedef struct CirCplusToolchainDesc {
    const CirCplusProgram *program;
    const CirBuffer *source; // From cir_cplus_translate.
    const char *folder;      // An empty one, by its absolute path, for the files on the way.

    bool (*is_wanted)(void *context); // As CirToolDesc's.
    void *context;
} CirCplusToolchainDesc;

// Appends the library's bytes to `library`.
bool cir_cplus_build_library(const CirCplusToolchainDesc *desc, CirBuffer *library,
                             CirError *error);
