// compile/build.h: what a compiler's `finish` can see and do at the end of `cirrate build`.
//
//     CirBuilt config = {0};
//     while (cir_build_next(build, &cir_render_config_resource, &config)) {
//         cir_build_request(build, &cir_program_resource, program_of(config.data));
//     }
//
// A build compiles every source file of the project, and all that their fields name, apart from the
// lazy ones. Data stays valid until the build ends.
#pragma once

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/source.h"
#include "cirrate/module.h"

typedef struct CirBuild CirBuild;

typedef struct CirBuilt {
    CirName name;
    const void *data;
    uint32_t unit; // With `output`, how far the walk has come.
    uint32_t output;
} CirBuilt;

// Steps a zeroed `built` through the compiled resources of one type, parts included.
bool cir_build_next(CirBuild *build, const CirResourceType *type, CirBuilt *built);

// NULL if the resource failed, is of another type, or has not been compiled yet.
const void *cir_build_find(CirBuild *build, const CirResourceType *type, CirName name);

// Has a resource compiled before the next round of `finish`. Asking again does nothing,
// and gives false.
bool cir_build_request(CirBuild *build, const CirResourceType *type, CirName name);

// The next source file of a compiler that is `only_when_named`, so that its `finish` can choose
// which to request. Each is given once, and then 0.
CirName cir_build_take_source(CirBuild *build, const CirResourceType *type);

// A source file's bytes, followed by a zero byte. They live until the build ends.
bool cir_build_read(CirBuild *build, const char *path, CirSource *source, CirError *error);
bool cir_build_exists(const CirBuild *build, const char *path);

// False too for a folder that is empty.
bool cir_build_has_folder(CirBuild *build, const char *folder);

// Positions take paths within the project. What several rounds report is shown once.
CirDiagnostics *cir_build_diagnostics(CirBuild *build);

// Lives until the build ends.
CirArena *cir_build_arena(CirBuild *build);

const CirRegistry *cir_build_registry(const CirBuild *build);
