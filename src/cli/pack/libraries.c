// The libraries that the player is linked with go in lib/, and are always used: the simulation must
// be the same everywhere. Those that it loads by itself go in lib/spare/, with all that they need,
// and are used only where the system has none.
#include "cli/pack/packing.h"

#include "base/name.h"
#include "platform/library_needs.h"

typedef struct Loaded {
    const char *stem;
    uint32_t oldest; // Of the major versions that the engine accepts.
    uint32_t newest;
    bool is_for_development;
} Loaded;

// Vulkan's loader comes with the drivers.
static const Loaded loaded_libraries[] = {
    {"SDL2-2.0", 0, 0},   {"X11", 6, 6},
    {"Xi", 6, 6},         {"openal", 1, 1},
    {"vorbisfile", 3, 3}, {"mpg123", 0, 0},
    {"sndfile", 1, 1},    {"freetype", 6, 6},
    {"harfbuzz", 0, 0},   {"fribidi", 0, 0},
    {"unibreak", 1, 9},   {"enet", 7, 7},
    {"sodium", 23, 26},   {"civetweb", 1, 1, true},
};

typedef struct Copying {
    CirPacking *packing;
    CirPath folder;
    CirMap seen;
    CIR_ARRAY(const char *) sources;
    CirError *error;
} Copying;

static bool add_needs(Copying *copying, const char *path);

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

    const CirPath copy = cir_path_append(copying->folder.text, cir_path_file_name(name));
    return cir_packing_copy(source.text, copy.text, copying->error) &&
           add_needs(copying, source.text);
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

static bool add_loaded(Copying *copying, const Loaded *library)
{
    if (library->is_for_development && !copying->packing->desc.is_development) {
        return true;
    }

    CirPath name;
    uint32_t version = library->oldest;
    do {
        name = cir_path_format("lib%s.so.%u", library->stem, version++);
    } while (version <= library->newest && !cir_library_locate(name.text, &(CirPath){""}));
    return add_library(copying, name.text, "a packed game");
}

bool cir_packing_add_libraries(CirPacking *packing, const char *folder, const char *const *programs,
                               uint32_t count, CirError *error)
{
    Copying copying = {packing, cir_path_append(folder, CIR_BUNDLE_LIBRARIES),
                       .seen = {.heap = packing->heap}, .error = error};
    bool is_added = true;
    for (uint32_t i = 0; is_added && i < count; i++) {
        is_added = add_needs(&copying, programs[i]);
    }

    copying.folder = cir_path_append(folder, CIR_BUNDLE_SPARE_LIBRARIES);
    for (uint32_t i = 0; is_added && i < CIR_COUNT(loaded_libraries); i++) {
        is_added = add_loaded(&copying, &loaded_libraries[i]);
    }

    is_added = is_added && cir_packing_add_licences(packing, folder, copying.sources.items,
                                                    copying.sources.count, error);
    cir_map_free(&copying.seen);
    CIR_ARRAY_FREE(packing->heap, copying.sources);
    return is_added;
}
