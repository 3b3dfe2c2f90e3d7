#include "compile/driver/watcher.h"

#include <string.h>

#include "base/array.h"
#include "base/map.h"
#include "base/name.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/thread.h"
#include "platform/watch.h"

// How long to wait for more after each kind of event. A finished save is passed on almost at once.
// The others are usually the middle of one, when the file would be found absent or cut short.
static const double patience[] = {
    [CIR_WATCH_SAVED] = 0.002,
    [CIR_WATCH_MOVING] = 0.06,
    [CIR_WATCH_WRITING] = 0.5,
    [CIR_WATCH_LOST] = 0.06,
};

// Some tools empty a file and close it, and only then open it again to write.
static const double patience_with_empty_file = 0.2;

typedef struct Listener {
    void *listener;
    struct Listener *next;
} Listener;

// One name in one folder, in any letter case; or, with no name, the folder's listing.
typedef struct Interest {
    const char *location;
    Listener *first;
    double due; // When to pass its change on. 0: it has none.
    bool was_empty;
} Interest;

struct CirWatcher {
    CirHeap *heap;
    CirChangeFunction *changed;
    void *context;
    CirWatch watch;
    CirSignal signal;
    CirThread thread;

    CirMutex mutex; // Guards the rest.
    CirArena arena;
    CirMap interests;
    CirMap pairs; // The hash of each interest with each of its listeners.
    CIR_ARRAY(Interest *) changing;
    uint32_t batch;
    bool is_running;
    bool has_warned;
};

static uint64_t interest_key(uint32_t folder, const char *name)
{
    const CirPath folded = cir_path_fold(name);
    return cir_hash_more(folder, folded.text, strlen(folded.text)) | 1U;
}

static void mark(CirWatcher *watcher, Interest *interest, CirWatchEventKind kind)
{
    if (interest->due == 0) {
        Interest **added = CIR_ARRAY_PUSH(watcher->heap, watcher->changing);
        if (added == NULL) {
            return;
        }
        *added = interest;
    }
    interest->due = cir_clock_seconds() + patience[kind];
    interest->was_empty = false;
}

static void receive_event(void *context, const CirWatchEvent *event)
{
    CirWatcher *watcher = context;
    cir_mutex_lock(&watcher->mutex);

    for (uint32_t i = 0; event->kind == CIR_WATCH_LOST && i < watcher->interests.capacity; i++) {
        if (watcher->interests.slots[i].key != 0) {
            mark(watcher, watcher->interests.slots[i].value.pointer, event->kind);
        }
    }

    Interest *file = cir_map_pointer(&watcher->interests, interest_key(event->folder, event->name));
    if (file != NULL) {
        mark(watcher, file, event->kind);
    }

    // A listing is never put off further, or a log that is always being written would starve it.
    Interest *listing = cir_map_pointer(&watcher->interests, interest_key(event->folder, ""));
    if (listing != NULL && listing->due == 0 && event->kind != CIR_WATCH_WRITING) {
        mark(watcher, listing, CIR_WATCH_MOVING);
    }
    cir_mutex_unlock(&watcher->mutex);
}

static bool is_ripe(Interest *interest, double now)
{
    if (interest->due > now) {
        return false;
    }

    const CirFileInfo info = cir_file_info(interest->location);
    if (info.kind == CIR_FILE_REGULAR && info.size == 0 && !interest->was_empty) {
        interest->was_empty = true;
        interest->due = now + patience_with_empty_file;
        return false;
    }
    return true;
}

// Gives the seconds until the next is due, or -1 if none is.
static double pass_on_changes(CirWatcher *watcher)
{
    const double now = cir_clock_seconds();
    double wait = -1;
    uint32_t kept = 0;
    watcher->batch++;

    for (uint32_t i = 0; i < watcher->changing.count; i++) {
        Interest *interest = watcher->changing.items[i];
        if (!is_ripe(interest, now)) {
            watcher->changing.items[kept++] = interest;
            wait = wait < 0 ? interest->due - now : CIR_MIN(wait, interest->due - now);
            continue;
        }

        interest->due = 0;
        for (const Listener *each = interest->first; each != NULL; each = each->next) {
            watcher->changed(watcher->context, each->listener, watcher->batch);
        }
    }

    watcher->changing.count = kept;
    return wait;
}

static void run(void *context)
{
    CirWatcher *watcher = context;
    cir_mutex_lock(&watcher->mutex);

    while (watcher->is_running) {
        const double wait = pass_on_changes(watcher);
        cir_mutex_unlock(&watcher->mutex);
        cir_watch_wait(&watcher->watch, &watcher->signal, wait, receive_event, watcher);
        cir_mutex_lock(&watcher->mutex);
    }
    cir_mutex_unlock(&watcher->mutex);
}

static bool start(CirWatcher *watcher, CirError *error)
{
    if (!cir_watch_open(&watcher->watch, error)) {
        return false;
    }
    if (cir_signal_open(&watcher->signal, error)) {
        if (cir_thread_start(&watcher->thread, run, watcher, error)) {
            return true;
        }
        cir_signal_close(&watcher->signal);
    }
    cir_watch_close(&watcher->watch);
    return false;
}

CirWatcher *cir_watcher_create(CirHeap *heap, CirChangeFunction *changed, void *context,
                               CirError *error)
{
    CirWatcher *watcher = cir_heap_allocate(heap, sizeof *watcher);
    if (watcher == NULL) {
        cir_error_set(error, CIR_ERROR_MEMORY, CIR_NOWHERE, "out of memory");
        return NULL;
    }

    *watcher = (CirWatcher){heap,
                            changed,
                            context,
                            .arena = {heap},
                            .interests = {heap},
                            .pairs = {heap},
                            .is_running = true};
    cir_mutex_init(&watcher->mutex);
    if (!start(watcher, error)) {
        cir_mutex_free(&watcher->mutex);
        cir_heap_free(heap, watcher);
        return NULL;
    }
    return watcher;
}

void cir_watcher_stop(CirWatcher *watcher)
{
    if (watcher == NULL) {
        return;
    }

    cir_mutex_lock(&watcher->mutex);
    const bool was_running = watcher->is_running;
    watcher->is_running = false;
    cir_mutex_unlock(&watcher->mutex);

    if (was_running) {
        cir_signal_raise(&watcher->signal);
        cir_thread_join(&watcher->thread);
    }
}

void cir_watcher_destroy(CirWatcher *watcher)
{
    if (watcher == NULL) {
        return;
    }

    cir_watcher_stop(watcher);
    cir_signal_close(&watcher->signal);
    cir_watch_close(&watcher->watch);
    CIR_ARRAY_FREE(watcher->heap, watcher->changing);
    cir_map_free(&watcher->pairs);
    cir_map_free(&watcher->interests);
    cir_arena_free(&watcher->arena);
    cir_mutex_free(&watcher->mutex);
    cir_heap_free(watcher->heap, watcher);
}

static bool add_listener(CirWatcher *watcher, void *listener, uint64_t key, const char *location)
{
    const uint64_t pair = cir_hash_more(key, (const void *)&listener, sizeof listener) | 1U;
    if (cir_map_find(&watcher->pairs, pair) != NULL) {
        return true;
    }

    Interest *interest = cir_map_pointer(&watcher->interests, key);
    if (interest == NULL) {
        const char *kept = cir_arena_copy_string(&watcher->arena, location);
        interest = kept == NULL ? NULL : CIR_ARENA_NEW(&watcher->arena, Interest, 1);
        if (interest == NULL ||
            !cir_map_put(&watcher->interests, key, (CirMapValue){.pointer = interest})) {
            return false;
        }
        interest->location = kept;
    }

    Listener *added = CIR_ARENA_NEW(&watcher->arena, Listener, 1);
    if (added == NULL) {
        return false;
    }
    *added = (Listener){listener, interest->first};
    interest->first = added;
    return cir_map_put(&watcher->pairs, pair, (CirMapValue){0});
}

// False if the folder cannot be watched, as when it does not exist.
static bool listen_in(CirWatcher *watcher, void *listener, const char *folder, const char *name)
{
    uint32_t number;
    CirError error;
    bool is_watched = cir_watch_add(&watcher->watch, folder, &number, &error);

    cir_mutex_lock(&watcher->mutex);
    if (is_watched && !add_listener(watcher, listener, interest_key(number, name),
                                    cir_path_append(folder, name).text)) {
        is_watched = cir_fail_memory(&error);
    }

    const bool is_trouble =
        !is_watched && (error.code == CIR_ERROR_LIMIT || error.code == CIR_ERROR_MEMORY);
    if (is_trouble && !watcher->has_warned) {
        watcher->has_warned = true;
        cir_error_set(&error, error.code, CIR_IN_FILE(folder), "some edits will not reload: %s",
                      error.message);
        error.is_warning = true;
        cir_error_print(&error);
    }
    cir_mutex_unlock(&watcher->mutex);
    return is_watched;
}

// Of a whole path, in no folder that the system watches.
static uint64_t touch_key(const char *path, bool is_listing)
{
    return interest_key(UINT32_MAX - is_listing, path);
}

void cir_watcher_touch(CirWatcher *watcher, const char *path)
{
    const uint64_t keys[] = {touch_key(path, false), touch_key(cir_path_folder(path).text, true)};
    cir_mutex_lock(&watcher->mutex);
    watcher->batch++;

    for (uint32_t i = 0; i < CIR_COUNT(keys); i++) {
        const Interest *interest = cir_map_pointer(&watcher->interests, keys[i]);
        const Listener *each = interest == NULL ? NULL : interest->first;
        for (; each != NULL; each = each->next) {
            watcher->changed(watcher->context, each->listener, watcher->batch);
        }
    }
    cir_mutex_unlock(&watcher->mutex);
}

void cir_watcher_listen(CirWatcher *watcher, void *listener, const char *root, const char *path,
                        bool is_listing)
{
    // Without memory the folders below fail too, and that is reported.
    cir_mutex_lock(&watcher->mutex);
    (void)add_listener(watcher, listener, touch_key(path, is_listing), "");
    cir_mutex_unlock(&watcher->mutex);

    CirPath at = cir_path_format("%s", path[0] == '/' ? "/" : root);

    for (path += path[0] == '/'; *path != '\0';) {
        const int length = (int)strcspn(path, "/");
        const CirPath name = cir_path_format("%.*s", length, path);
        if (!listen_in(watcher, listener, at.text, name.text)) {
            return;
        }
        at = cir_path_append(at.text, name.text);
        path += length + (path[length] == '/');
    }

    // Writing through a link raises its event in the folder of the file that it points to.
    CirPath target;
    if (is_listing) {
        listen_in(watcher, listener, at.text, "");
    } else if (cir_file_is_link(at.text) && cir_file_real_path(at.text, &target, NULL)) {
        listen_in(watcher, listener, cir_path_folder(target.text).text,
                  cir_path_file_name(target.text));
    }
}
