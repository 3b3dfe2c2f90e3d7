// The calls that list, read, save and remove a project's files.
#include "hub/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "app/socket/rpc.h"
#include "asset/roots.h"
#include "base/name.h"
#include "base/source.h"
#include "cirrate/api_table.h"
#include "hub/text_style.h"
#include "hub/walk.h"
#include "platform/scratch.h"

#define TRASH_FOLDER ".cirrate/trash"

// clang-format off
#define FILES_API(API)                                                                             \
    API(files, list, TOOL, TREE,                                                                   \
        "Gives {path, size, modified} for each file of the project and of core/.")                 \
    API(files, read, TOOL, TREE, "Gives {text, version}, with no byte-order mark or CR LF.",       \
        (TEXT, path, "Within the project, or core/."))                                             \
    API(files, write, TOOL, TREE, "Saves a text in the style that it had, and gives {version}.",   \
        (TEXT, path, "Within the project. Folders are made as needed."),                           \
        (TEXT, text, "All of it."),                                                                \
        (TEXT, version, "The one that was read. Left out, the file must be new.",                  \
         .optional = true))                                                                        \
    API(files, remove, TOOL, TEXT, "Moves a file or a folder to the trash, and gives its path.",   \
        (TEXT, path, "Within the project."))                                                       \
    API(manual, list, TOOL, TREE, "Gives the path of each page, for GET /manual/PATH.")
// clang-format on

FILES_API(CIR_API_DECLARE)

typedef struct Version {
    char text[17];
} Version;

typedef struct Inventory {
    CirTree *files;
    const char *prefix;
} Inventory;

static void list_file(void *context, const char *path, CirFileInfo info)
{
    const Inventory *inventory = context;

    // The engine never reads a folder of the project that is named core.
    if (inventory->prefix[0] == '\0' && cir_path_within_core(path) != NULL) {
        return;
    }

    const uint64_t milliseconds = info.written / 1000000;
    CirTree *file = cir_tree_add_branch(inventory->files, NULL, CIR_NODE_OBJECT);
    cir_tree_add_text(file, "path", cir_path_append(inventory->prefix, path).text);
    cir_tree_add_number(file, "size", (double)info.size);
    cir_tree_add_number(file, "modified", (double)milliseconds);
}

static const CirNode *files_list(CirContext *context)
{
    CirHub *hub = cir_hub_of(context);
    CirTree *files = cir_tree_begin(&hub->arena, CIR_NODE_ARRAY);
    if (cir_hub_check_project(hub, NULL)) {
        cir_walk_files(&(CirWalk){&hub->heap, hub->bounds.project.text, .file = list_file,
                                  .context = &(Inventory){files, ""}});
    }
    cir_walk_files(&(CirWalk){&hub->heap, hub->bounds.core.text, .file = list_file,
                              .context = &(Inventory){files, CIR_CORE_PREFIX}});
    return cir_hub_result(hub, files);
}

static void list_page(void *pages, const char *path, CirFileInfo info)
{
    (void)info;
    if (cir_path_has_extension(path, ".md")) {
        cir_tree_add_text(pages, NULL, cir_path_append("docs", path).text);
    }
}

static const CirNode *manual_list(CirContext *context)
{
    CirHub *hub = cir_hub_of(context);
    CirTree *pages = cir_tree_begin(&hub->arena, CIR_NODE_ARRAY);
    cir_tree_add_text(pages, NULL, "README.md");

    CirPath docs;
    if (cir_file_real_path(cir_path_append(hub->manual.text, "docs").text, &docs, NULL)) {
        cir_walk_files(&(CirWalk){&hub->heap, docs.text, .file = list_page, .context = pages});
    }
    return cir_hub_result(hub, pages);
}

static Version version_of(const CirBuffer *bytes)
{
    Version version;
    snprintf(version.text, sizeof version.text, "%016" PRIx64,
             cir_hash(cir_buffer_text(bytes), bytes->size));
    return version;
}

// What is larger could be read, but never saved, since it would not fit in a request.
static bool read_whole(const char *path, const char *place, CirBuffer *bytes, CirError *error)
{
    const CirFileInfo info = cir_file_info(place);
    if (info.kind == CIR_FILE_ABSENT) {
        return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(path), "there is no such file");
    }
    if (info.size > CIR_SERVER_MAX_MESSAGE) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_IN_FILE(path),
                        "the tools edit texts of up to 4 MiB; split it, or use a text editor");
    }
    return cir_file_read(place, bytes, error);
}

// Saving what was decoded loosely would damage the file.
static bool strip_text(const char *path, const CirBuffer *bytes, CirBuffer *plain, CirError *error)
{
    cir_buffer_write(plain, bytes->bytes, bytes->size);
    if (plain->failed) {
        return cir_fail_memory(error);
    }

    cir_text_replace_broken((char *)plain->bytes, plain->size);
    const char *text = cir_buffer_text(bytes);
    if (strlen(text) != bytes->size || strcmp(text, cir_buffer_text(plain)) != 0) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(path),
                        "this is not text in UTF-8; if it is text, save it as that");
    }

    cir_buffer_clear(plain);
    cir_text_style_strip(plain, text);
    return !plain->failed || cir_fail_memory(error);
}

static const CirNode *files_read(CirContext *context, const char *path)
{
    CirHub *hub = cir_hub_of(context);
    CirError *error = &context->call_error;
    CirBuffer bytes = {.heap = &hub->heap};
    CirBuffer plain = {.heap = &hub->heap};
    CirTree *result = cir_tree_begin(&hub->arena, CIR_NODE_OBJECT);

    CirPath place;
    if (cir_confine_file(&hub->bounds, path, CIR_HUB_READ, &place, error) &&
        read_whole(path, place.text, &bytes, error) && strip_text(path, &bytes, &plain, error)) {
        cir_tree_add_text(result, "text", cir_buffer_text(&plain));
        cir_tree_add_text(result, "version", version_of(&bytes).text);
    }

    cir_buffer_free(&bytes);
    cir_buffer_free(&plain);
    return cir_hub_result(hub, result);
}

static bool read_expected(const char *path, const char *place, const char *version, CirBuffer *old,
                          CirError *error)
{
    const bool exists = cir_file_info(place).kind != CIR_FILE_ABSENT;
    if (exists != (version[0] != '\0')) {
        return cir_fail(error, CIR_RPC_ERROR_CONFLICT, CIR_IN_FILE(path), "%s",
                        exists ? "there is such a file already; choose another name"
                               : "the file has been removed since it was read");
    }
    if (exists && !read_whole(path, place, old, error)) {
        return false;
    }
    return !exists || strcmp(version_of(old).text, version) == 0 ||
           cir_fail(error, CIR_RPC_ERROR_CONFLICT, CIR_IN_FILE(path),
                    "the file has changed on disk since it was read");
}

static bool save(const char *place, const CirBuffer *bytes, CirError *error)
{
    if (bytes->failed) {
        return cir_fail_memory(error);
    }
    return cir_folder_make(cir_path_folder(place).text, error) &&
           cir_file_write_lasting(place, bytes->bytes, bytes->size, error);
}

static const CirNode *files_write(CirContext *context, const char *path, const char *text,
                                  const char *version)
{
    CirHub *hub = cir_hub_of(context);
    CirError *error = &context->call_error;
    CirBuffer old = {.heap = &hub->heap};
    CirBuffer styled = {.heap = &hub->heap};
    CirTree *result = cir_tree_begin(&hub->arena, CIR_NODE_OBJECT);

    CirPath place;
    if (cir_confine_file(&hub->bounds, path, CIR_HUB_WRITE, &place, error) &&
        read_expected(path, place.text, version, &old, error)) {
        cir_text_style_apply(&styled, text, cir_text_style_of(cir_buffer_text(&old)));
        save(place.text, &styled, error);
        cir_tree_add_text(result, "version", version_of(&styled).text);
    }

    cir_buffer_free(&old);
    cir_buffer_free(&styled);
    return cir_hub_result(hub, result);
}

static bool locate_removable(const CirHub *hub, const char *path, CirPath *place, CirError *error)
{
    const char *root = hub->bounds.project.text;
    if (!cir_hub_check_project(hub, error) || !cir_confine(root, path, place, error)) {
        return false;
    }

    const CirPath relative = cir_path_normalize(path);
    if (relative.text[0] == '\0' || cir_path_within_core(relative.text) != NULL) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_IN_FILE(path),
                        "only what is within the project can be removed");
    }
    return cir_file_info(place->text).kind != CIR_FILE_ABSENT ||
           cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(path), "there is no such file");
}

// Each removal has a folder of its own, so a file of the same name never replaces an earlier one.
static bool find_room_in_trash(const CirHub *hub, const char *path, CirPath *room, CirError *error)
{
    CirPath trash;
    CirPath folder;
    if (!cir_confine(hub->bounds.project.text, TRASH_FOLDER, &trash, error) ||
        !cir_folder_make(trash.text, error) ||
        !cir_scratch_folder_make_in(trash.text, &folder, error)) {
        return false;
    }

    *room = cir_path_append(folder.text, cir_path_normalize(path).text);
    return cir_folder_make(cir_path_folder(room->text).text, error);
}

static const char *files_remove(CirContext *context, const char *path)
{
    CirHub *hub = cir_hub_of(context);
    CirPath place;
    CirPath room;
    if (!locate_removable(hub, path, &place, &context->call_error) ||
        !find_room_in_trash(hub, path, &room, &context->call_error)) {
        return NULL;
    }

    if (rename(place.text, room.text) != 0) {
        cir_call_fail(context, CIR_ERROR_SYSTEM,
                      "cannot move \"%.300s\" to " TRASH_FOLDER "; are both writable?", path);
        return NULL;
    }
    return cir_arena_copy_string(&hub->arena,
                                 cir_path_relative(hub->bounds.project.text, room.text).text);
}

CIR_API_DEFINE(cir_hub_files_api, FILES_API);
