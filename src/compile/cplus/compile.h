// compile/cplus/compile.h: turns the text of a C+ script into a program.
//
//     const CirCplusInput input = {source, catalogue, &arena, &diagnostics};
//     CirCplusProgram program;
//     if (cir_cplus_compile(&input, &program)) { ... }
//
// The steps are syntax/ (tokens, then a tree), check/ (names, types and constants) and generate.h.
#pragma once

#include "base/diagnostics.h"
#include "base/path.h"
#include "base/source.h"
#include "compile/cplus/tree.h"

// How includes are reached. Paths are normalised, and relative to the project.
typedef struct CirCplusFiles {
    void *context;
    bool (*exists)(void *context, const char *path);

    // Gives the bytes, followed by a zero byte. They must last until the compile ends. For a file
    // that does not exist, the error may say what was meant.
    bool (*read)(void *context, const char *path, CirSource *source, CirError *error);

    // Gives one spelling to all the paths of a file. May be NULL, if none can leave the project.
    CirPath (*shorten)(void *context, const char *path);
} CirCplusFiles;

typedef struct CirCplusInput {
    CirSource source; // Valid UTF-8, followed by a zero byte.
    const CirCplusCatalogue *catalogue;
    CirArena *arena; // For the results, which also point to the paths of the files.
    CirDiagnostics *diagnostics;
    CirCplusFiles files;
    bool is_plain; // Leaves the code unoptimised.
} CirCplusInput;

// The checked tree; or NULL, with the errors reported.
const CirCplusTree *cir_cplus_read(const CirCplusInput *input);

// The program's lists are not packed.
bool cir_cplus_compile(const CirCplusInput *input, CirCplusProgram *program);
