#include "app/plugins/file.h"

#include <inttypes.h>
#include <string.h>

#include "base/name.h"
#include "cirrate/plugin.h"
#include "platform/files.h"
#include "platform/library.h"
#include "platform/library_file.h"

// Another run of the game may have just made a copy that its compiler has yet to load.
enum {
    COPY_KEPT_SECONDS = 600
};

static bool read_library(const char *path, CirBuffer *bytes, CirError *error)
{
    if (cir_file_info(path).kind != CIR_FILE_REGULAR) {
        return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(path),
                        "there is no such plug-in; build it, or take it out of \"plugins\"");
    }
    return cir_file_read(path, bytes, error) &&
           cir_library_check_whole(path, bytes->bytes, bytes->size, error);
}

static bool check_version(const char *path, const CirBuffer *bytes, CirError *error)
{
    const char *stamp = cir_library_find_text(bytes->bytes, bytes->size, CIR_PLUGIN_STAMP_PREFIX);
    if (stamp == NULL) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_IN_FILE(path),
                        "this library is not a plug-in; export its module with CIR_PLUGIN");
    }

    // A buffer has a zero byte after its contents.
    const char *version = stamp + strlen(CIR_PLUGIN_STAMP_PREFIX);
    return strcmp(version, CIR_VERSION) == 0 ||
           cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_IN_FILE(path),
                    "this plug-in was built for Cirrate \"%.20s\", but this is " CIR_VERSION
                    "; build it again",
                    version);
}

static bool holds_same_bytes(const char *path, const CirBuffer *bytes)
{
    CirBuffer held = {.heap = bytes->heap};
    const bool is_same = cir_file_read(path, &held, NULL) && held.size == bytes->size &&
                         memcmp(held.bytes, bytes->bytes, held.size) == 0;
    cir_buffer_free(&held);
    return is_same;
}

// The running copy stays, since the compiler loads it again if the new build does not start. So
// does the newest, which another process may be running.
static void remove_old_copies(CirArena *arena, const char *folder, const char *running)
{
    CirListing listing;
    if (!cir_folder_list(arena, folder, &listing, NULL)) {
        return;
    }

    uint64_t newest = 0;
    for (uint32_t i = 0; i < listing.count; i++) {
        const CirFileInfo info =
            cir_file_info(cir_path_append(folder, listing.entries[i].name).text);
        newest = CIR_MAX(newest, info.written);
    }
    for (uint32_t i = 0; i < listing.count; i++) {
        const CirPath copy = cir_path_append(folder, listing.entries[i].name);
        const CirFileInfo info = cir_file_info(copy.text);
        const bool is_running =
            running != NULL && strcmp(cir_path_file_name(running), listing.entries[i].name) == 0;
        if (info.age > COPY_KEPT_SECONDS && info.written != newest && !is_running) {
            cir_file_remove(copy.text);
        }
    }
}

static bool make_copy(CirArena *arena, const char *path, const char *cache, const char *running,
                      const CirBuffer *bytes, const char **copy, CirError *error)
{
    // Plug-ins in two folders may have one file name, and must not remove each other's copies.
    const CirPath folder = cir_path_format("%s/plugins/%s-%08" PRIx32, cache,
                                           cir_path_file_name(path), (uint32_t)cir_name_hash(path));
    *copy = cir_arena_format(arena, "%s/%016" PRIx64 ".so", folder.text,
                             cir_hash(bytes->bytes, bytes->size));
    if (*copy == NULL) {
        return cir_fail_memory(error);
    }
    if (holds_same_bytes(*copy, bytes)) {
        return true;
    }

    remove_old_copies(arena, folder.text, running);
    return cir_folder_make(folder.text, error) &&
           cir_file_write(*copy, bytes->bytes, bytes->size, error);
}

const CirModule *cir_plugin_open_copy(const char *copy, CirError *error)
{
    CirError cause;
    CirLibrary *library = cir_library_open_file(copy, &cause);
    if (library == NULL) {
        const bool lacks_api = strstr(cause.message, "undefined symbol: cir_") != NULL;
        cir_error_set(error, cause.code, CIR_IN_FILE(copy), "this plug-in does not load: %s%s",
                      cause.message, lacks_api ? "; only what cirrate/ declares can be used" : "");
        return NULL;
    }

    const CirPlugin *plugin = cir_library_variable(library, "cir_plugin");
    if (plugin == NULL || plugin->module == NULL) {
        cir_error_set(error, CIR_ERROR_TYPE, CIR_IN_FILE(copy),
                      "this library is not a plug-in, since it does not export \"cir_plugin\"");
        return NULL;
    }
    return plugin->module;
}

bool cir_plugin_load(CirArena *arena, const char *path, const char *cache, const char *running,
                     CirPluginBuild *build, CirError *error)
{
    CirBuffer bytes = {.heap = arena->heap};
    const bool is_copied = read_library(path, &bytes, error) &&
                           check_version(path, &bytes, error) &&
                           make_copy(arena, path, cache, running, &bytes, &build->copy, error);
    cir_buffer_free(&bytes);
    if (!is_copied) {
        return false;
    }

    CirError cause;
    build->module = cir_plugin_open_copy(build->copy, &cause);
    return build->module != NULL ||
           cir_fail(error, cause.code, CIR_IN_FILE(path), "%s", cause.message);
}
