#include "asset/roots.h"

#include <string.h>

#include "asset/bundle.h"
#include "asset/resource_name.h"
#include "asset/served.h"
#include "base/name.h"
#include "base/sjson.h"
#include "base/text.h"
#include "platform/files.h"
#include "platform/installation.h"

static const CirField roots_fields[] = {
    {CIR_FIELD(CirRoots, project, &cir_type_text)},
    {CIR_FIELD(CirRoots, mounts, CIR_LIST_OF(&cir_type_text))},
    {CIR_FIELD(CirRoots, libraries, CIR_LIST_OF(&cir_type_text))},
    {CIR_FIELD(CirRoots, bundle, &cir_type_text)},
    {CIR_FIELD(CirRoots, core, &cir_type_text)},
    {CIR_FIELD(CirRoots, cache, &cir_type_text)},
    {CIR_FIELD(CirRoots, is_loose, &cir_type_bool)},
    {CIR_FIELD(CirRoots, is_cache_shared, &cir_type_bool)},
};
const CirType cir_type_roots = {CIR_STRUCT("roots", CirRoots, roots_fields)};

static bool holds_file(const char *folder, const char *path)
{
    return cir_file_info(cir_path_append(folder, path).text).kind == CIR_FILE_REGULAR;
}

bool cir_core_folder(CirPath *folder, CirError *error)
{
    CirPath share;
    if (!cir_installed_path("../share/cirrate/core", &share, error)) {
        return false;
    }

    // In a build tree this is a link to the sources, which diagnostics should point to.
    if (!cir_file_real_path(share.text, folder, NULL)) {
        return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(share.text),
                        "the built-in content is missing; install Cirrate again");
    }
    return true;
}

// Looks for a project in `folder` and above it. Its path is relative if `folder` is.
static bool find_project_around(const char *folder, CirPath *project)
{
    CirPath working;
    if (!cir_file_real_path(folder, project, NULL) || !cir_file_real_path("", &working, NULL)) {
        return false;
    }

    while (!holds_file(project->text, CIR_PROJECT_FILE)) {
        if (strlen(project->text) <= 1) {
            return false;
        }
        *project = cir_path_folder(project->text);
    }

    if (folder[0] != '/') {
        *project = cir_path_relative(working.text, project->text);
    }
    return true;
}

static bool find_project(const char *typed, CirPath *project, CirError *error)
{
    const CirFileKind kind = cir_file_info(typed).kind;
    const bool names_the_file =
        kind == CIR_FILE_REGULAR && strcmp(cir_path_file_name(typed), CIR_PROJECT_FILE) == 0;

    // Without `./` in front, paths in diagnostics look as people type them.
    *project = names_the_file ? cir_path_folder(typed) : cir_path_format("%s", typed);
    if (strstr(project->text, "..") == NULL && strchr(project->text, '\\') == NULL) {
        *project = cir_path_normalize(project->text);
    }
    if (holds_file(project->text, CIR_PROJECT_FILE)) {
        return true;
    }

    const CirPosition position = CIR_IN_FILE(typed[0] == '\0' ? "." : typed);
    if (kind == CIR_FILE_ABSENT) {
        return cir_fail(error, CIR_ERROR_NOT_FOUND, position,
                        "there is no such folder; `cirrate new %s` makes a project there", typed);
    }
    if (kind != CIR_FILE_FOLDER) {
        return cir_fail(error, CIR_ERROR_TYPE, position,
                        "this is a file, but a project is a folder that holds " CIR_PROJECT_FILE
                        ", or the port file of a file server; `cirrate view` shows a single file");
    }

    CirPath around;
    if (find_project_around(typed, &around)) {
        return cir_fail(error, CIR_ERROR_NOT_FOUND, position,
                        "this folder has no " CIR_PROJECT_FILE
                        "; did you mean the project around it, \"%s\"?",
                        around.text[0] == '\0' ? "." : around.text);
    }
    return cir_fail(error, CIR_ERROR_NOT_FOUND, position,
                    "this folder is not a project, since it has no " CIR_PROJECT_FILE
                    "; add one (it may be empty), or start a game with `cirrate new DIR`");
}

bool cir_roots_find_loose(const char *file, CirPath *root, CirError *error)
{
    const CirFileKind kind = cir_file_info(file).kind;
    if (kind == CIR_FILE_FOLDER) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_IN_FILE(file),
                        "this is a folder; name one of the files in it");
    }

    // It may be a `core/` path, or a file of a mount.
    const CirPath folder = cir_path_folder(kind == CIR_FILE_ABSENT ? "" : file);
    if (!find_project_around(folder.text, root)) {
        *root = folder;
    }
    return true;
}

static bool make_writable_folder(const char *path, CirError *error)
{
    if (!cir_folder_make(path, error)) {
        return false;
    }
    return cir_folder_is_writable(path) ||
           cir_fail(error, CIR_ERROR_SYSTEM, CIR_IN_FILE(path),
                    "the cache is read-only; set XDG_CACHE_HOME to a folder that is not");
}

// Takes the user's folder, and leaves the cache within it.
static bool make_shared_cache(CirPath *path, CirError *error)
{
    *path = cir_path_append(path->text, "content");
    return make_writable_folder(path->text, error);
}

static bool choose_cache(const CirAssetsDesc *desc, const char *project, CirPath *cache,
                         bool *is_shared, CirError *error)
{
    if (desc->cache != NULL) {
        *cache = cir_path_format("%s", desc->cache);
        return make_writable_folder(cache->text, error);
    }

    *cache = cir_path_append(project, ".cirrate");
    const bool has_own = desc->loose_file == NULL && !cir_project_is_served(desc->project) &&
                         !cir_project_is_bundle(desc->project);
    if (has_own && make_writable_folder(cache->text, NULL)) {
        return true;
    }

    *is_shared = true;
    if (cir_user_cache_folder(cache, error) && make_shared_cache(cache, error)) {
        return true;
    }

    // A build server or a container may have no home to write in.
    return cir_user_temporary_folder(cache) && make_shared_cache(cache, error);
}

static bool keep_text(CirArena *arena, const char *text, CirText *kept, CirError *error)
{
    const char *copy = cir_arena_copy_string(arena, text);
    if (copy == NULL) {
        return cir_fail_memory(error);
    }
    *kept = cir_text_borrow(copy);
    return true;
}

static bool check_mount(const char *location, CirPosition named_at, CirError *error)
{
    const CirFileKind kind = cir_file_info(location).kind;
    return kind == CIR_FILE_FOLDER || kind == CIR_FILE_REGULAR ||
           cir_fail(error, CIR_ERROR_NOT_FOUND, named_at,
                    "there is no such folder, zip or pk3 file to mount");
}

static bool keep_mounts(CirArena *arena, const CirAssetsDesc *desc, CirRoots *roots,
                        CirError *error)
{
    CirText *mounts = CIR_ARENA_NEW(arena, CirText, desc->mount_count);
    if (mounts == NULL) {
        return cir_fail_memory(error);
    }

    for (uint32_t i = 0; i < desc->mount_count; i++) {
        if (!check_mount(desc->mounts[i], CIR_IN_FILE(desc->mounts[i]), error) ||
            !keep_text(arena, desc->mounts[i], &mounts[i], error)) {
            return false;
        }
    }

    CIR_SET_ITEMS(roots->mounts, mounts, desc->mount_count);
    return true;
}

static void ignore(void *context, const CirError *error)
{
    (void)context;
    (void)error;
}

const CirNode *cir_project_file_read(CirArena *arena, const char *file)
{
    CirBuffer text = {.heap = arena->heap};
    const CirNode *root = NULL;
    if (holds_file("", file) && cir_file_read(file, &text, NULL)) {
        const CirSource source = {file, cir_buffer_text(&text), text.size};
        root = cir_sjson_parse(arena, source, &(CirDiagnostics){.receive = ignore});
    }
    cir_buffer_free(&text);
    return root;
}

static bool keep_libraries(CirArena *arena, const char *project, CirRoots *roots, CirError *error)
{
    const CirPath file = cir_path_append(project, CIR_PROJECT_FILE);
    const CirNode *list = cir_node_find(cir_project_file_read(arena, file.text), "mounts");
    if (list == NULL || list->kind != CIR_NODE_ARRAY) {
        return true;
    }

    CirText *libraries = CIR_ARENA_NEW(arena, CirText, list->child_count);
    if (libraries == NULL) {
        return cir_fail_memory(error);
    }

    uint32_t count = 0;
    for (const CirNode *item = list->first_child; item != NULL; item = item->next) {
        if (item->kind != CIR_NODE_STRING) {
            continue;
        }

        const CirPath path = cir_path_normalize(item->text);
        const CirPath location = path.text[0] == '/' ? path : cir_path_append(project, path.text);
        if (!check_mount(location.text, (CirPosition){file.text, item->place}, error) ||
            !keep_text(arena, location.text, &libraries[count++], error)) {
            return false;
        }
    }

    CIR_SET_ITEMS(roots->libraries, libraries, count);
    return true;
}

// The folders are the file server's affair. Here there is only a cache, of what it has sent.
static bool check_served(const CirAssetsDesc *desc, CirError *error)
{
    if (desc->serve == NULL) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_IN_FILE(desc->project),
                        "this is a file server's port file, which only a game can use; name the "
                        "project's folder");
    }
    return desc->mount_count == 0 ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_IN_FILE(desc->mounts[0]),
                    "this game's content comes from a file server, so give --mount to that");
}

static bool keep_folders(CirArena *arena, const CirAssetsDesc *desc, CirRoots *roots,
                         CirPath *project, CirError *error)
{
    if (cir_project_is_served(desc->project)) {
        *project = (CirPath){""};
        return check_served(desc, error);
    }

    const bool is_found = roots->is_loose
                              ? cir_roots_find_loose(desc->loose_file, project, error)
                              : find_project(desc->project ? desc->project : "", project, error);
    return is_found && keep_mounts(arena, desc, roots, error) &&
           keep_libraries(arena, project->text, roots, error);
}

// Diagnostics name its files as content does, since they lie in no folder.
static bool open_bundle(CirArena *arena, const CirAssetsDesc *desc, CirRoots *roots,
                        CirError *error)
{
    CirPath cache;
    const CirPath folder = cir_path_format("%s", desc->project[0] == '\0' ? "." : desc->project);
    roots->core = cir_text_borrow("core");
    return keep_mounts(arena, desc, roots, error) &&
           choose_cache(desc, folder.text, &cache, &roots->is_cache_shared, error) &&
           keep_text(arena, folder.text, &roots->bundle, error) &&
           keep_text(arena, cache.text, &roots->cache, error);
}

bool cir_roots_open(CirArena *arena, const CirAssetsDesc *desc, CirRoots *roots, CirError *error)
{
    *roots = (CirRoots){.is_loose = desc->loose_file != NULL};
    if (cir_project_is_bundle(desc->project)) {
        return open_bundle(arena, desc, roots, error);
    }

    CirPath project;
    CirPath core;
    CirPath cache;
    return keep_folders(arena, desc, roots, &project, error) && cir_core_folder(&core, error) &&
           choose_cache(desc, project.text, &cache, &roots->is_cache_shared, error) &&
           keep_text(arena, project.text, &roots->project, error) &&
           keep_text(arena, core.text, &roots->core, error) &&
           keep_text(arena, cache.text, &roots->cache, error);
}

const char *cir_path_within_core(const char *path)
{
    const size_t length = strlen(CIR_CORE_PREFIX);
    if (strncmp(path, CIR_CORE_PREFIX, length) == 0) {
        return path + length;
    }
    return strcmp(path, "core") == 0 ? "" : NULL;
}

static bool find_in_list(const CirText *folders, uint32_t count, const char *path,
                         CirPath *location)
{
    for (uint32_t i = count; i > 0; i--) {
        *location = cir_path_append(cir_text(&folders[i - 1]), path);
        if (holds_file("", location->text)) {
            return true;
        }
    }
    return false;
}

// False if no folder has the file, though a zip file may.
static bool find_in_folders(const CirRoots *roots, const char *path, CirPath *location)
{
    if (find_in_list(CIR_ITEMS(roots->mounts), roots->mounts.count, path, location) ||
        find_in_list(&roots->project, 1, path, location) ||
        find_in_list(CIR_ITEMS(roots->libraries), roots->libraries.count, path, location)) {
        return true;
    }

    const char *within_core = cir_path_within_core(path);
    *location = within_core == NULL ? cir_path_append(cir_text(&roots->project), path)
                                    : cir_path_append(cir_text(&roots->core), within_core);
    return holds_file("", location->text);
}

CirPath cir_roots_locate(const CirRoots *roots, const char *name)
{
    CirPath location;
    find_in_folders(roots, cir_path_normalize(cir_resource_name_path(name).text).text, &location);
    return location;
}

// The file's own name is kept even if it is a link, since the files that it names lie beside it.
static bool path_from_root(const char *root, const char *file, CirPath *path, CirError *error)
{
    CirPath real_root;
    CirPath folder;
    if (!cir_file_real_path(root, &real_root, error) ||
        !cir_file_real_path(cir_path_folder(file).text, &folder, error)) {
        return false;
    }

    const CirPath real_file = cir_path_append(folder.text, cir_path_file_name(file));
    *path = cir_path_relative(real_root.text, real_file.text);
    return true;
}

static bool name_file_on_disk(const CirRoots *roots, const char *typed, CirPath *path,
                              CirError *error)
{
    for (uint32_t i = roots->mounts.count; i > 0; i--) {
        const char *mount = cir_text(&CIR_ITEMS(roots->mounts)[i - 1]);
        if (path_from_root(mount, typed, path, NULL) && !cir_path_leaves_root(path->text)) {
            return true;
        }
    }

    if (!path_from_root(cir_text(&roots->project), typed, path, error)) {
        return false;
    }
    if (cir_path_leaves_root(path->text) && !roots->is_loose) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_IN_FILE(typed),
                        "this file is outside the project; move it in, or --mount its folder");
    }
    return true;
}

bool cir_roots_name_file(const CirRoots *roots, const char *typed, CirName *name, CirError *error)
{
    CirPath path = cir_path_normalize(typed);
    CirPath location;
    const bool prefers_content = !roots->is_loose || cir_path_within_core(path.text) != NULL;
    const bool is_content = prefers_content && !cir_path_leaves_root(path.text) &&
                            find_in_folders(roots, path.text, &location);

    if (!is_content && holds_file("", typed)) {
        if (!name_file_on_disk(roots, typed, &path, error)) {
            return false;
        }
        if (strpbrk(path.text, "?|\\") != NULL) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_IN_FILE(typed),
                            "a file's name cannot hold `?`, `|` or `\\`; rename it");
        }
    }

    if (path.text[0] == '\0') {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "\"%s\" names no file", typed);
    }
    return cir_name_intern(path.text, strlen(path.text), name, error);
}
