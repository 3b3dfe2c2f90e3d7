// support/project.h: a temporary project, and the content compiler running in the test's process.
//
//     CirTestProject *project = cir_test_project_create(NULL);
//     cir_test_project_write(project, "red.material", "base_color = [1 0 0 1]");
//     const CirMaterial *red = cir_test_project_compile(project, "red.material");
//     assert_int_equal(project->diagnostics.kept_count, 0);
//     cir_test_project_destroy(project);
//
// `core/` is the source tree's. A failure of the fixture itself fails the test.
#pragma once

#include "asset/assets.h"
#include "compile/job.h"
#include "support/test.h"

typedef struct CirTestProjectDesc {
    const CirRegistry *registry;         // NULL: cir_builtin_registry.
    const CirCompiler *const *compilers; // NULL: cir_builtin_compilers.
    const char *mount;                   // A folder of existing files to lay over the project.
} CirTestProjectDesc;

typedef struct CirTestProject {
    CirHeap heap;
    CirTestDiagnostics diagnostics; // Their paths are relative to the project.
    CirPath folder;                 // Holds an empty project.sjson at first.
} CirTestProject;

// Accepts NULL for the defaults.
CirTestProject *cir_test_project_create(const CirTestProjectDesc *desc);

// Destroys its CirAssets too, removes the folder, and checks that `heap` holds nothing.
void cir_test_project_destroy(CirTestProject *project);

// These make folders as needed, and save by rename.
void cir_test_project_write(CirTestProject *project, const char *path, const char *text);
void cir_test_project_write_bytes(CirTestProject *project, const char *path, const void *bytes,
                                  size_t size);

// Removes a file, or a folder and all that it holds.
void cir_test_project_remove(CirTestProject *project, const char *path);

// Clears `diagnostics`, then compiles one name, such as "fox.glb|material/0", but not what that
// names. Gives checked data that lives as long as the project, or NULL.
const void *cir_test_project_compile(CirTestProject *project, const char *name);

// What `cirrate inspect --json` prints for a name, parsed; or NULL. Clears `diagnostics` first.
const CirNode *cir_test_project_inspect(CirTestProject *project, const char *name);

// A real loader over the project, made by the first call, that reports to `diagnostics`. After
// writing files, call cir_assets_refresh and then cir_assets_update.
CirAssets *cir_test_project_assets(CirTestProject *project);

// What that loader is made from, for a test that wants another. It does not watch files.
CirAssetsDesc cir_test_project_desc(CirTestProject *project);

typedef struct CirTestBuild {
    uint32_t compiled;
    uint32_t cached;
    uint32_t errors;
} CirTestBuild;

// Clears `diagnostics`, then does what `cirrate build` does.
CirTestBuild cir_test_project_build(CirTestProject *project);
