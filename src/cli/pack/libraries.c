// The libraries that the player is linked with go in lib/, and are always used: the simulation must
// be the same everywhere. Those that it loads by itself go in lib/spare/, with all that they need,
// and are used only where the system has none.
#include "cli/pack/packing.h"

#include "base/name.h"
#include "cli/loaded_libraries.h"
#include "platform/library_needs.h"

typedef struct Copying {
    CirPacking *packing;
    CirPath folder;
    CirPath searched; // The folder that the system's loader looks in.
    CirMap seen;
    CIR_ARRAY(const char *) sources;
    CirError *error;
} Copying;

static bool add_needs(Copying *copying, const char *path);

// A spare is loaded by its path. If it then goes by another name, as Debian's libsndio.so.7.0 does,
// what needs it must be able to find it by searching.
static bool copy_library(Copying *copying, const char *source, const char *name)
{
    CirMapping file = {0};
    if (!cir_file_map(source, &file, copying->error)) {
        return false;
    }
    const bool is_misnamed = !cir_library_calls_itself(file, name);
    cir_file_unmap(&file);

    const CirPath copy = cir_path_append(copying->folder.text, cir_path_file_name(name));
    const CirPath searched = cir_path_append(copying->searched.text, cir_path_file_name(name));
    return cir_packing_copy(source, copy.text, copying->error) &&
           (!is_misnamed || cir_packing_copy(source, searched.text, copying->error));
}

// NOLINTNEXTLINE(misc-no-recursion): each library is visited once.
static bool add_library(Copying *copying, const char *name, const char *user)
{
    if (cir_library_is_runtime(name) || cir_map_find(&copying->seen, cir_name_hash(name)) != NULL) {
        return true;
    }

    CirPath source;
    if (!cir_library_locate(name, &source)) {
        return cir_fail(copying->error, CIR_ERROR_NOT_FOUND, CIR_NOWHERE,
                        "%s needs the library %s, which this machine lacks; install it",
                        cir_path_file_name(user), name);
    }

    const char **listed = CIR_ARRAY_PUSH(copying->packing->heap, copying->sources);
    if (listed == NULL || !cir_map_put(&copying->seen, cir_name_hash(name), (CirMapValue){0})) {
        return cir_fail_memory(copying->error);
    }
    *listed = cir_packing_keep(copying->packing, source.text);

    return copy_library(copying, source.text, name) && add_needs(copying, source.text);
}

// NOLINTNEXTLINE(misc-no-recursion): as above.
static bool add_needs(Copying *copying, const char *path)
{
    CirMapping file = {0};
    bool is_added = cir_file_map(path, &file, copying->error);

    const char *name = NULL;
    for (uint32_t i = 0; is_added && (name = cir_library_need(file, i)) != NULL; i++) {
        is_added = add_library(copying, name, path);
    }
    cir_file_unmap(&file);
    return is_added;
}

static bool add_loaded(Copying *copying, const CirLoadedLibrary *library)
{
    const bool is_development = copying->packing->desc.is_development;
    const bool is_wanted = library->carrier == CIR_CARRIED_BY_EVERY_BUNDLE ||
                           (library->carrier == CIR_CARRIED_FOR_DEVELOPMENT && is_development);
    return !is_wanted ||
           add_library(copying, cir_loaded_library_name(library).text, "a packed game");
}

bool cir_packing_add_libraries(CirPacking *packing, const char *folder, const char *const *programs,
                               uint32_t count, CirError *error)
{
    const CirPath linked = cir_path_append(folder, CIR_BUNDLE_LIBRARIES);
    Copying copying = {packing, linked, linked, .seen = {.heap = packing->heap}, .error = error};
    bool is_added = true;
    for (uint32_t i = 0; is_added && i < count; i++) {
        is_added = add_needs(&copying, programs[i]);
    }

    copying.folder = cir_path_append(folder, CIR_BUNDLE_SPARE_LIBRARIES);
    for (uint32_t i = 0; is_added && cir_loaded_libraries[i].stem != NULL; i++) {
        is_added = add_loaded(&copying, &cir_loaded_libraries[i]);
    }

    is_added = is_added && cir_packing_add_licences(packing, folder, copying.sources.items,
                                                    copying.sources.count, error);
    cir_map_free(&copying.seen);
    CIR_ARRAY_FREE(packing->heap, copying.sources);
    return is_added;
}
