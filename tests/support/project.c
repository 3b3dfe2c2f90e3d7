#define _GNU_SOURCE
#include "support/project.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/modules.h"
#include "asset/block_file.h"
#include "asset/errands.h"
#include "asset/resource_name.h"
#include "compile/compilers.h"
#include "compile/driver/driver.h"
#include "compile/driver/server.h"

// assimp 5.2 leaks a little of its own memory, on FBX blend-shape clips and on files that it
// refuses. This list replaces that of platform/library.c, so it repeats the validation layer.
// NOLINTNEXTLINE(*reserved*): the sanitiser looks for this name.
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) // NOLINT(*reserved*)
{
    return "leak:libassimp.so\nleak:libVkLayer_khronos_validation.so";
}

typedef struct Fixture {
    CirTestProject project; // First, so that a pointer to one is a pointer to the other.
    CirTestProjectDesc desc;
    CirDiagnostics relay;
    CirArena arena;
    CIR_ARRAY(CirBlockFile) files;
    CirAssets *assets;
} Fixture;

// Takes the folder off the front of each path, so that tests need not know it.
static void relay_diagnostic(void *context, const CirError *error)
{
    Fixture *fixture = context;
    const char *const folders[] = {fixture->project.folder.text, fixture->desc.mount};

    CirError relative = *error;
    for (uint32_t i = 0; i < CIR_COUNT(folders) && folders[i] != NULL; i++) {
        const size_t length = strlen(folders[i]);
        if (strncmp(error->path, folders[i], length) == 0 && error->path[length] == '/') {
            snprintf(relative.path, sizeof relative.path, "%s", error->path + length + 1);
        }
    }
    cir_diagnostics_add(&fixture->project.diagnostics.sink, &relative);
}

static void serve(void *context, CirPipe *pipe)
{
    Fixture *fixture = context;
    CirHeap heap = {0};
    cir_server_run(&(CirServerDesc){&heap, fixture->desc.registry, fixture->desc.compilers}, pipe);
}

CirAssetsDesc cir_test_project_desc(CirTestProject *project)
{
    Fixture *fixture = (Fixture *)project;
    return (CirAssetsDesc){.heap = &project->heap,
                           .registry = fixture->desc.registry,
                           .diagnostics = &fixture->relay,
                           .project = project->folder.text,
                           .mounts = &fixture->desc.mount,
                           .mount_count = fixture->desc.mount != NULL,
                           .worker_count = 2,
                           .no_reload = true,
                           .serve = serve,
                           .context = fixture};
}

CirTestProject *cir_test_project_create(const CirTestProjectDesc *desc)
{
    Fixture *fixture = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    CirTestProject *project = &fixture->project;

    fixture->desc = desc == NULL ? (CirTestProjectDesc){0} : *desc;
    if (fixture->desc.registry == NULL) {
        fixture->desc.registry = &cir_builtin_registry;
    }
    if (fixture->desc.compilers == NULL) {
        fixture->desc.compilers = cir_builtin_compilers;
    }
    fixture->relay = (CirDiagnostics){relay_diagnostic, fixture};
    fixture->arena.heap = &project->heap;
    cir_test_diagnostics(&project->diagnostics);

    const char *temporary = getenv("TMPDIR");
    project->folder = cir_path_join(temporary ? temporary : "/tmp", "cirrate-test-XXXXXX");
    assert_non_null(mkdtemp(project->folder.text));
    cir_test_project_write(project, CIR_PROJECT_FILE, "");
    return project;
}

void cir_test_project_destroy(CirTestProject *project)
{
    Fixture *fixture = (Fixture *)project;
    cir_assets_destroy(fixture->assets);
    for (uint32_t i = 0; i < fixture->files.count; i++) {
        cir_block_file_free(&fixture->files.items[i]);
    }
    CIR_ARRAY_FREE(&project->heap, fixture->files);
    cir_arena_free(&fixture->arena);
    cir_test_project_remove(project, "");

    const size_t live_bytes = project->heap.live_bytes;
    free(fixture);
    assert_int_equal(live_bytes, 0);
}

void cir_test_project_write_bytes(CirTestProject *project, const char *path, const void *bytes,
                                  size_t size)
{
    const CirPath file = cir_path_append(project->folder.text, path);
    assert_true(cir_folder_make(cir_path_folder(file.text).text, NULL));
    assert_true(cir_file_write(file.text, bytes, size, NULL));
}

void cir_test_project_write(CirTestProject *project, const char *path, const char *text)
{
    cir_test_project_write_bytes(project, path, text, strlen(text));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void cir_test_project_remove(CirTestProject *project, const char *path)
{
    const CirPath file = cir_path_append(project->folder.text, path);
    assert_int_equal(nftw(file.text, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
}

static const void *load_output(Fixture *fixture, const char *path, const char *name)
{
    CirBlockFile *file = CIR_ARRAY_PUSH(&fixture->project.heap, fixture->files);
    assert_non_null(file);

    CirError error;
    if (!cir_block_file_load(file, &fixture->project.heap, fixture->desc.registry, path, &error)) {
        fail_msg("%s", error.message);
    }

    const CirBlock *block = cir_block_file_find(file, cir_name(name));
    return block == NULL ? NULL : block->data;
}

// One call of cir_test_project_compile. The driver's threads fill it in, so they assert nothing.
typedef struct Compile {
    CirName unit;
    CirDiagnostics *diagnostics;
    CirPath blocks; // "" unless it succeeded.
} Compile;

static void ignore_start(void *context, const CirUnit *unit, uint32_t done, uint32_t count)
{
    (void)context;
    (void)unit;
    (void)done;
    (void)count;
}

static void ignore_pause(void *context, CirName unit)
{
    (void)context;
    (void)unit;
}

static void ignore_progress(void *context, CirName unit, const char *step, float fraction)
{
    (void)context;
    (void)unit;
    (void)step;
    (void)fraction;
}

static void take_result(void *context, const CirUnit *unit, uint32_t edit_count)
{
    (void)edit_count;
    Compile *compile = context;
    if (unit->name != compile->unit) {
        return;
    }

    for (uint32_t i = 0; i < unit->result.notes.count; i++) {
        const CirError error = cir_note_to_error(&CIR_ITEMS(unit->result.notes)[i]);
        cir_diagnostics_add(compile->diagnostics, &error);
    }
    if (cir_unit_succeeded(unit)) {
        compile->blocks = cir_unit_blocks_path(unit);
    }
}

const void *cir_test_project_compile(CirTestProject *project, const char *name)
{
    Fixture *fixture = (Fixture *)project;
    const CirAssetsDesc desc = cir_test_project_desc(project);
    Compile compile = {cir_name(cir_resource_name_unit(name).text),
                       cir_test_diagnostics(&project->diagnostics)};

    CirSetup setup = {.worker_count = desc.worker_count};
    CirWorkshop workshop = {&project->heap, fixture->desc.registry, fixture->desc.compilers};
    assert_true(cir_roots_open(&fixture->arena, &desc, &setup.roots, NULL));
    assert_true(cir_workshop_open(&workshop, &setup.roots, NULL));

    const CirDriverDesc driver_desc = {.workshop = &workshop,
                                       .setup = &setup,
                                       .started = ignore_start,
                                       .finished = take_result,
                                       .context = &compile,
                                       .paused = ignore_pause,
                                       .progressed = ignore_progress};
    CirDriver *driver = cir_driver_create(&driver_desc, NULL);
    assert_non_null(driver);
    assert_true(cir_driver_request(driver, compile.unit, NULL, false));
    assert_true(cir_driver_wait(driver, true));
    cir_driver_destroy(driver);
    cir_workshop_close(&workshop);

    return compile.blocks.text[0] == '\0' ? NULL : load_output(fixture, compile.blocks.text, name);
}

const CirNode *cir_test_project_inspect(CirTestProject *project, const char *name)
{
    Fixture *fixture = (Fixture *)project;
    CirDiagnostics *diagnostics = cir_test_diagnostics(&project->diagnostics);
    const CirAssetsDesc desc = cir_test_project_desc(project);

    CirBuffer json = {.heap = &project->heap};
    const CirNode *root = NULL;
    if (cir_errand_inspect(&desc, name, &json)) {
        const CirSource source = {"inspect", cir_buffer_text(&json), json.size};
        root = cir_sjson_parse(&fixture->arena, source, diagnostics);
        assert_non_null(root);
    }
    cir_buffer_free(&json);
    return root;
}

CirAssets *cir_test_project_assets(CirTestProject *project)
{
    Fixture *fixture = (Fixture *)project;
    if (fixture->assets == NULL) {
        const CirAssetsDesc desc = cir_test_project_desc(project);
        fixture->assets = cir_assets_create(&desc, NULL);
        assert_non_null(fixture->assets);
    }
    return fixture->assets;
}

CirTestBuild cir_test_project_build(CirTestProject *project)
{
    const CirDiagnostics *diagnostics = cir_test_diagnostics(&project->diagnostics);
    const CirAssetsDesc desc = cir_test_project_desc(project);

    CirBuildCounts counts;
    assert_true(cir_errand_build(&desc, &counts));
    return (CirTestBuild){counts.compiled, counts.cached, diagnostics->error_count};
}
