// Finds the source files of a project.
#include "compile/driver/build_state.h"

#include <string.h>

#include "asset/bundle.h"
#include "asset/variants.h"
#include "base/name.h"
#include "compile/driver/stray_settings.h"
#include "compile/map/quake3/scripts.h"

typedef struct Walk {
    const CirWorkshop *workshop;
    CirDiagnostics *diagnostics;
    bool takes_every_file; // Those go to `found_any`, in place of `found`.
    CirSourceFound *found;
    void (*found_any)(void *context, const char *path);
    void *context;
} Walk;

// A folder that is being walked, and those above it.
typedef struct Trail {
    uint64_t real_path;
    const struct Trail *above;
} Trail;

// Quake 3's shader scripts have the extension of the engine's own shaders, but only maps read them.
static bool is_quake3_script(const Walk *walk, const char *path)
{
    const CirPath folder = cir_path_fold(cir_path_folder(path).text);
    if (!cir_path_has_extension(path, ".shader") ||
        strcmp(cir_path_file_name(folder.text), "scripts") != 0) {
        return false;
    }

    const CirFound found = cir_sources_probe(&(CirSourceView){&walk->workshop->sources}, path);
    CirBuffer text = {.heap = walk->workshop->heap};
    const bool is_script =
        found.layer != NULL && cir_sources_read(found, path, &text, &(CirError){0}) &&
        cir_quake3_is_script((CirSource){path, cir_buffer_text(&text), text.size});
    cir_buffer_free(&text);
    return is_script;
}

static void visit_file(const Walk *walk, const char *path)
{
    const CirCompiler compiler = cir_workshop_compiler(walk->workshop, path, "");
    const bool is_unwanted = compiler.only_when_named && compiler.finish == NULL;
    if (compiler.type == NULL || is_unwanted || is_quake3_script(walk, path)) {
        return;
    }

    CirName name;
    CirError error;
    if (strpbrk(path, "?|\\") != NULL) {
        cir_diagnostics_error(walk->diagnostics, CIR_ERROR_VALUE, CIR_IN_FILE(path),
                              "a file's path cannot hold `?`, `|` or `\\`; rename it");
    } else if (cir_name_intern(path, strlen(path), &name, &error)) {
        walk->found(walk->context, name, &compiler);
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
    for (uint32_t i = 0; i < sources->layers.count && !sources->layers.items[i].is_core; i++) {
        const CirPath location = cir_path_append(sources->layers.items[i].location, folder);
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
           (cir_sources_probe(view, cir_path_append(folder, CIR_PROJECT_FILE).text).layer != NULL ||
            cir_sources_probe(view, cir_path_append(folder, CIR_BUNDLE_FILE).text).layer != NULL);
}

// A listing of the sources takes a folder that cannot be read for an empty one.
static void warn_if_unreadable(const Walk *walk, CirArena *arena, const char *folder)
{
    const CirSources *sources = &walk->workshop->sources;
    for (uint32_t i = 0; i < sources->layers.count && !sources->layers.items[i].is_core; i++) {
        const CirPath location = cir_path_append(sources->layers.items[i].location, folder);

        CirListing listing;
        CirError error;
        if (!sources->layers.items[i].is_library &&
            !cir_folder_list(arena, location.text, &listing, &error) &&
            error.code == CIR_ERROR_SYSTEM) {
            cir_warn(walk->diagnostics, error.code, CIR_IN_FILE(folder),
                     "%s; the files in it are not built", error.message);
        }
    }
}

static void warn_if_stray(const Walk *walk, const char *folder, CirListing listing,
                          const char *name)
{
    CirStraySettings stray;
    if (cir_settings_are_stray(walk->workshop, folder, listing, name, &stray)) {
        cir_diagnostics_add(walk->diagnostics, &stray.warning);
    }
}

static bool visit_folder(const Walk *walk, const char *folder, const Trail *above)
{
    const CirSourceView view = {&walk->workshop->sources, .skips_libraries = true};
    Trail trail = {.above = above};
    if (closes_a_ring(walk, folder, &trail) || is_another_project(&view, folder) ||
        cir_folder_is_target(folder)) {
        return true;
    }

    CirArena arena = {.heap = walk->workshop->heap};
    CirListing listing;
    bool has_memory = cir_sources_list(&view, &arena, folder, &listing);
    warn_if_unreadable(walk, &arena, folder);

    for (uint32_t i = 0; i < listing.count && has_memory; i++) {
        const CirPath path = cir_path_append(folder, listing.entries[i].name);
        if (listing.entries[i].kind == CIR_FILE_FOLDER) {
            has_memory = visit_folder(walk, path.text, &trail);
        } else if (walk->takes_every_file) {
            walk->found_any(walk->context, path.text);
        } else {
            visit_file(walk, path.text);
            warn_if_stray(walk, folder, listing, listing.entries[i].name);
        }
    }

    cir_arena_free(&arena);
    return has_memory;
}

bool cir_walk_project(const CirWorkshop *workshop, CirDiagnostics *diagnostics,
                      CirSourceFound *found, void *context)
{
    return visit_folder(&(Walk){workshop, diagnostics, false, found, NULL, context}, "", NULL);
}

bool cir_walk_every_file(const CirWorkshop *workshop, CirDiagnostics *diagnostics,
                         void (*found)(void *context, const char *path), void *context)
{
    return visit_folder(&(Walk){workshop, diagnostics, true, NULL, found, context}, "", NULL);
}
