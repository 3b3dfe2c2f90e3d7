#include "cli/project_watch.h"

#include <string.h>

#include "asset/roots.h"
#include "base/name.h"
#include "platform/clock.h"
#include "platform/files.h"

// A save may be several steps, and a checkout many saves. But a stream of them must not starve it.
#define QUIET_SECONDS 0.06
#define MOST_SECONDS_TO_SETTLE 2.0

bool cir_project_watch_open(CirProjectWatch *watch, CirHeap *heap, CirError *error)
{
    *watch = (CirProjectWatch){.whole_folders = {heap}, .single_files = {heap}};
    if (!cir_watch_open(&watch->watch, error)) {
        return false;
    }
    if (!cir_signal_open(&watch->signal, error)) {
        cir_watch_close(&watch->watch);
        return false;
    }
    return true;
}

void cir_project_watch_close(CirProjectWatch *watch)
{
    cir_signal_close(&watch->signal);
    cir_watch_close(&watch->watch);
    cir_map_free(&watch->whole_folders);
    cir_map_free(&watch->single_files);
}

static uint64_t file_key(uint32_t folder, const char *name)
{
    return cir_hash_more(folder, name, strlen(name)) | 1U;
}

// A folder that is gone or unreadable is for the build to speak of.
static bool is_bearable(const CirError *error)
{
    return error->code != CIR_ERROR_LIMIT && error->code != CIR_ERROR_MEMORY;
}

// For an archive, or for what a link points to.
static bool watch_file(CirProjectWatch *watch, const char *path, CirError *error)
{
    CirPath real;
    uint32_t folder;
    if (!cir_file_real_path(path, &real, error) ||
        !cir_watch_add(&watch->watch, cir_path_folder(real.text).text, &folder, error)) {
        return is_bearable(error);
    }

    const uint64_t key = file_key(folder, cir_path_file_name(real.text));
    return cir_map_put(&watch->single_files, key, (CirMapValue){0}) || cir_fail_memory(error);
}

static bool watch_folder(CirProjectWatch *watch, CirArena *arena, const char *path, CirError *error)
{
    uint32_t folder;
    if (!cir_watch_add(&watch->watch, path, &folder, error)) {
        return is_bearable(error);
    }

    // A link may lead to a folder above.
    if (cir_map_find(&watch->whole_folders, folder) != NULL) {
        return true;
    }
    if (!cir_map_put(&watch->whole_folders, folder, (CirMapValue){0})) {
        return cir_fail_memory(error);
    }

    CirListing listing;
    if (!cir_folder_list(arena, path, &listing, error)) {
        return is_bearable(error);
    }

    bool is_well = true;
    for (uint32_t i = 0; i < listing.count && is_well; i++) {
        const CirFolderEntry *entry = &listing.entries[i];
        if (entry->name[0] == '.') {
            continue;
        }

        const CirPath inner = cir_path_append(path, entry->name);
        if (entry->kind == CIR_FILE_FOLDER) {
            is_well = watch_folder(watch, arena, inner.text, error);
        } else if (cir_file_is_link(inner.text)) {
            is_well = watch_file(watch, inner.text, error);
        }
    }
    return is_well;
}

static bool watch_roots(CirProjectWatch *watch, CirArena *arena, const CirText *roots,
                        uint32_t count, CirError *error)
{
    bool is_well = true;
    for (uint32_t i = 0; i < count && is_well; i++) {
        const char *path = cir_text(&roots[i]);
        is_well = cir_file_info(path).kind == CIR_FILE_FOLDER
                      ? watch_folder(watch, arena, path, error)
                      : watch_file(watch, path, error);
    }
    return is_well;
}

bool cir_project_watch_renew(CirProjectWatch *watch, const CirAssetsDesc *desc, CirError *error)
{
    CirArena arena = {.heap = desc->heap};
    CirRoots roots;

    // If an edit has broken the roots, the build says so, and the last folders are still watched.
    bool is_well = watch->has_started;
    if (cir_roots_open(&arena, desc, &roots, error)) {
        cir_map_clear(&watch->whole_folders);
        cir_map_clear(&watch->single_files);
        watch->has_started = true;
        is_well =
            watch_roots(watch, &arena, &roots.project, 1, error) &&
            watch_roots(watch, &arena, CIR_ITEMS(roots.mounts), roots.mounts.count, error) &&
            watch_roots(watch, &arena, CIR_ITEMS(roots.libraries), roots.libraries.count, error) &&
            watch_roots(watch, &arena, &roots.core, 1, error);
    }
    cir_arena_free(&arena);
    return is_well;
}

// A file that is still open does not count: it may be where this program's own output goes.
static void receive_event(void *context, const CirWatchEvent *event)
{
    CirProjectWatch *watch = context;
    if (event->kind == CIR_WATCH_LOST) {
        watch->has_news = true;
    } else if (event->kind != CIR_WATCH_WRITING && event->name[0] != '.') {
        watch->has_news |=
            cir_map_find(&watch->whole_folders, event->folder) != NULL ||
            cir_map_find(&watch->single_files, file_key(event->folder, event->name)) != NULL;
    }
}

void cir_project_watch_wait(CirProjectWatch *watch)
{
    while (!watch->has_news) {
        cir_watch_wait(&watch->watch, &watch->signal, -1, receive_event, watch);
    }

    const double latest = cir_clock_seconds() + MOST_SECONDS_TO_SETTLE;
    double due = 0;
    for (double now = cir_clock_seconds(); watch->has_news || now < due;
         now = cir_clock_seconds()) {
        if (watch->has_news) {
            due = CIR_MIN(now + QUIET_SECONDS, latest);
            watch->has_news = false;
        }
        if (now < due) {
            cir_watch_wait(&watch->watch, &watch->signal, due - now, receive_event, watch);
        }
    }
}
