#define _GNU_SOURCE
#include "platform/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/array.h"
#include "platform/system_error.h"

typedef CIR_ARRAY(CirFolderEntry) Entries;

static CirFileKind kind_of(const char *folder, const struct dirent *entry)
{
    switch (entry->d_type) {
    case DT_REG:
        return CIR_FILE_REGULAR;
    case DT_DIR:
        return CIR_FILE_FOLDER;
    default:
        return cir_file_info(cir_path_append(folder, entry->d_name).text).kind;
    }
}

static bool read_entries(CirArena *arena, const char *path, DIR *folder, Entries *entries)
{
    for (const struct dirent *found = readdir(folder); found != NULL; found = readdir(folder)) {
        if (strcmp(found->d_name, ".") == 0 || strcmp(found->d_name, "..") == 0) {
            continue;
        }

        const char *name = cir_arena_copy_string(arena, found->d_name);
        CirFolderEntry *entry = name == NULL ? NULL : CIR_ARRAY_PUSH(arena->heap, *entries);
        if (entry == NULL) {
            return false;
        }
        *entry = (CirFolderEntry){name, kind_of(path, found)};
    }
    return true;
}

static int compare_entries(const void *left, const void *right)
{
    return strcmp(((const CirFolderEntry *)left)->name, ((const CirFolderEntry *)right)->name);
}

bool cir_folder_list(CirArena *arena, const char *path, CirListing *listing, CirError *error)
{
    *listing = (CirListing){0};
    DIR *folder = opendir(path[0] == '\0' ? "." : path);
    if (folder == NULL) {
        return cir_fail_with_errno(error, path, "list the folder");
    }

    Entries entries = {0};
    bool has_memory = read_entries(arena, path, folder, &entries);
    closedir(folder);

    if (has_memory && entries.count > 0) {
        qsort(entries.items, entries.count, sizeof *entries.items, compare_entries);
        listing->entries =
            cir_arena_copy(arena, entries.items, entries.count * sizeof *entries.items);
        has_memory = listing->entries != NULL;
        listing->count = has_memory ? entries.count : 0;
    }

    CIR_ARRAY_FREE(arena->heap, entries);
    return has_memory || cir_fail_memory(error);
}

bool cir_folder_make(const char *path, CirError *error)
{
    const CirFileKind kind = cir_file_info(path).kind;
    if (kind == CIR_FILE_FOLDER) {
        return true;
    }
    if (kind != CIR_FILE_ABSENT) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_IN_FILE(path),
                        "cannot make the folder: a file has its name");
    }

    const CirPath parent = cir_path_folder(path);
    if (strlen(parent.text) < strlen(path) && !cir_folder_make(parent.text, error)) {
        return false;
    }

    // Another process may make it first.
    return mkdir(path, 0777) == 0 || errno == EEXIST ||
           cir_fail_with_errno(error, path, "make the folder");
}

bool cir_folder_is_writable(const char *path)
{
    return access(path[0] == '\0' ? "." : path, W_OK | X_OK) == 0;
}
