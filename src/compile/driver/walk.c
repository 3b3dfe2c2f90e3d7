// Finds the source files of a project.
#include "compile/driver/build_state.h"

#include <string.h>

#include "base/name.h"

typedef struct Walk {
    const CirWorkshop *workshop;
    CirDiagnostics *diagnostics;
    void (*found)(void *context, CirName path);
    void *context;
} Walk;

// A folder that is being walked, and those above it.
typedef struct Trail {
    uint64_t real_path;
    const struct Trail *above;
} Trail;

static void visit_file(const Walk *walk, const char *path)
{
    const CirCompiler compiler = cir_workshop_compiler(walk->workshop, path);
    if (compiler.type == NULL || compiler.only_when_named) {
        return;
    }

    CirName name;
    CirError error;
    if (strpbrk(path, "?|\\") != NULL) {
        cir_diagnostics_error(walk->diagnostics, CIR_ERROR_VALUE, CIR_IN_FILE(path),
                              "a file's path cannot hold `?`, `|` or `\\`; rename it");
    } else if (cir_name_intern(path, strlen(path), &name, &error)) {
        walk->found(walk->context, name);
    } else {
        cir_diagnostics_error(walk->diagnostics, error.code, CIR_IN_FILE(path), "%s",
                              error.message);
    }
}

// A link to a folder above would never end.
static bool closes_a_ring(const Walk *walk, const char *folder, Trail *trail)
{
    const CirSources *sources = &walk->workshop->sources;
    CirPath real = cir_path_format("%s", folder);
    for (uint32_t i = 0; i < sources->layer_count && !sources->layers[i].is_core; i++) {
        const CirPath location = cir_path_append(sources->layers[i].location, folder);
        if (cir_file_real_path(location.text, &real, NULL)) {
            break;
        }
    }

    trail->real_path = cir_name_hash(real.text);
    for (const Trail *above = trail->above; above != NULL; above = above->above) {
        if (above->real_path == trail->real_path) {
            return true;
        }
    }
    return false;
}

// A project inside this one has paths of its own, which would not resolve from here.
static bool is_another_project(const CirSourceView *view, const char *folder)
{
    return folder[0] != '\0' &&
           cir_sources_probe(view, cir_path_append(folder, CIR_PROJECT_FILE).text).layer != NULL;
}

static bool visit_folder(const Walk *walk, const char *folder, const Trail *above)
{
    const CirSourceView view = {&walk->workshop->sources};
    Trail trail = {.above = above};
    if (closes_a_ring(walk, folder, &trail) || is_another_project(&view, folder)) {
        return true;
    }

    CirArena arena = {.heap = walk->workshop->heap};
    CirListing listing;
    bool has_memory = cir_sources_list(&view, &arena, folder, &listing);

    for (uint32_t i = 0; i < listing.count && has_memory; i++) {
        const CirPath path = cir_path_append(folder, listing.entries[i].name);
        if (listing.entries[i].kind == CIR_FILE_FOLDER) {
            has_memory = visit_folder(walk, path.text, &trail);
        } else {
            visit_file(walk, path.text);
        }
    }

    cir_arena_free(&arena);
    return has_memory;
}

bool cir_walk_project(const CirWorkshop *workshop, CirDiagnostics *diagnostics,
                      void (*found)(void *context, CirName path), void *context)
{
    return visit_folder(&(Walk){workshop, diagnostics, found, context}, "", NULL);
}
