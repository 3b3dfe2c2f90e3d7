#include "hub/watcher.h"

#include "base/log.h"
#include "base/name.h"
#include "hub/walk.h"
#include "platform/clock.h"

// An editor saves in several steps, and between two of them the file may be missing. A program that
// never stops writing must not hold the news back for ever.
static const double QUIET_SECONDS = 0.03;
static const double LONGEST_DELAY_SECONDS = 0.5;

static uint64_t fingerprint(CirFileInfo info)
{
    const uint64_t facts[] = {info.size, info.written};
    return cir_hash(facts, sizeof facts);
}

static void watch_folder(void *context, const char *path)
{
    CirHubWatcher *watcher = context;
    CirError error;
    uint32_t number;
    const CirPath place = cir_path_append(watcher->root.text, path);
    if (cir_watch_add(&watcher->watch, place.text, &number, &error)) {
        const CirName name = cir_name(cir_path_format("/%s", path).text);
        cir_map_put(&watcher->folders, number, (CirMapValue){.number = name});
    } else if (error.code == CIR_ERROR_LIMIT && !watcher->has_warned) {
        watcher->has_warned = true;
        cir_log(CIR_LOG_WARNING, "%s: %s", error.path, error.message);
    }
}

static void note_file(void *context, const char *path, CirFileInfo info)
{
    CirHubWatcher *watcher = context;
    const CirName name = cir_name(path);
    if (name != 0) {
        cir_map_put(&watcher->files, name, (CirMapValue){.number = fingerprint(info)});
    }
}

// Marks each file of `these` that `those` lacks, or has in another state.
static void mark_differences(CirHubWatcher *watcher, const CirMap *these, const CirMap *those)
{
    for (uint32_t i = 0; i < these->capacity; i++) {
        const CirMapSlot *slot = &these->slots[i];
        if (slot->key == 0) {
            continue;
        }

        const CirMapValue *other = cir_map_find(those, slot->key);
        if (other == NULL || other->number != slot->value.number) {
            cir_map_put(&watcher->changed, slot->key, (CirMapValue){0});
        }
    }
}

static void survey(CirHubWatcher *watcher)
{
    CirMap before = watcher->files;
    watcher->files = (CirMap){.heap = watcher->heap};
    watcher->needs_survey = false;
    cir_map_clear(&watcher->folders);
    cir_walk_files(&(CirWalk){watcher->heap, watcher->root.text, watch_folder, note_file, watcher});

    mark_differences(watcher, &before, &watcher->files);
    mark_differences(watcher, &watcher->files, &before);
    cir_map_free(&before);
}

void cir_hub_watcher_open(CirHubWatcher *watcher, CirHeap *heap, const char *root)
{
    const CirMap empty = {.heap = heap};
    *watcher = (CirHubWatcher){heap, .root = cir_path_format("%s", root), .folders = empty,
                               .files = empty, .changed = empty};

    CirError error;
    if (cir_signal_open(&watcher->unused, &error)) {
        watcher->is_open = cir_watch_open(&watcher->watch, &error);
        if (!watcher->is_open) {
            cir_signal_close(&watcher->unused);
        }
    }
    if (!watcher->is_open) {
        cir_log(CIR_LOG_WARNING, "%s", error.message);
        return;
    }

    survey(watcher);
    cir_map_clear(&watcher->changed);
}

void cir_hub_watcher_close(CirHubWatcher *watcher)
{
    if (watcher->is_open) {
        cir_watch_close(&watcher->watch);
        cir_signal_close(&watcher->unused);
        cir_map_free(&watcher->folders);
        cir_map_free(&watcher->files);
        cir_map_free(&watcher->changed);
    }
    *watcher = (CirHubWatcher){0};
}

static bool was_folder(const CirHubWatcher *watcher, const char *path)
{
    const CirName name = cir_name_hash(cir_path_format("/%s", path).text);
    for (uint32_t i = 0; i < watcher->folders.capacity; i++) {
        const CirMapSlot *slot = &watcher->folders.slots[i];
        if (slot->key != 0 && slot->value.number == name) {
            return true;
        }
    }
    return false;
}

static void note_change(CirHubWatcher *watcher, const char *path)
{
    const CirFileInfo info = cir_file_info(cir_path_append(watcher->root.text, path).text);
    const CirName name = cir_name_hash(path);
    const bool was_file = cir_map_find(&watcher->files, name) != NULL;

    if (info.kind == CIR_FILE_REGULAR) {
        note_file(watcher, path, info);
    } else if (was_file) {
        cir_map_remove(&watcher->files, name);
    }
    if (info.kind == CIR_FILE_REGULAR || was_file) {
        cir_map_put(&watcher->changed, name, (CirMapValue){0});
    }
    watcher->needs_survey |=
        info.kind == CIR_FILE_FOLDER || (!was_file && was_folder(watcher, path));
}

static void receive(void *context, const CirWatchEvent *event)
{
    CirHubWatcher *watcher = context;
    if (event->kind == CIR_WATCH_LOST) {
        watcher->needs_survey = true;
    } else {
        const CirMapValue *folder = cir_map_find(&watcher->folders, event->folder);
        if (folder == NULL || event->name[0] == '\0' || event->name[0] == '.' ||
            event->kind == CIR_WATCH_WRITING) {
            return;
        }
        note_change(watcher, cir_path_append(cir_name_text(folder->number) + 1, event->name).text);
    }

    watcher->last_event = cir_clock_seconds();
    if (watcher->first_event == 0) {
        watcher->first_event = watcher->last_event;
    }
}

bool cir_hub_watcher_update(CirHubWatcher *watcher)
{
    if (!watcher->is_open) {
        return false;
    }

    // Raised, so that the wait only takes what is there.
    cir_signal_raise(&watcher->unused);
    cir_watch_wait(&watcher->watch, &watcher->unused, 0, receive, watcher);

    const double now = cir_clock_seconds();
    const bool has_settled = now - watcher->last_event >= QUIET_SECONDS ||
                             now - watcher->first_event >= LONGEST_DELAY_SECONDS;
    if (watcher->first_event == 0 || !has_settled) {
        return false;
    }

    watcher->first_event = 0;
    if (watcher->needs_survey) {
        survey(watcher);
    }
    return watcher->changed.count > 0;
}

void cir_hub_watcher_take(CirHubWatcher *watcher, CirTree *paths)
{
    for (uint32_t i = 0; i < watcher->changed.capacity; i++) {
        if (watcher->changed.slots[i].key != 0) {
            cir_tree_add_text(paths, NULL, cir_name_text(watcher->changed.slots[i].key));
        }
    }
    cir_map_clear(&watcher->changed);
}
