// compile/driver/watcher.h: says which listeners a change on disk concerns, once the save is over.
//
// It watches only the folders on the way to files that have been looked for, found or not. So a
// large project costs nothing to start, and a folder that appears or is renamed is news to exactly
// those who looked inside it, who then look again and so watch it in turn. Threads: any.
#pragma once

#include "base/heap.h"
#include "cirrate/error.h"

typedef struct CirWatcher CirWatcher;

// Called on the watcher's own thread. Changes that are passed on together have the same `batch`.
typedef void CirChangeFunction(void *context, void *listener, uint32_t batch);

CirWatcher *cir_watcher_create(CirHeap *heap, CirChangeFunction *changed, void *context,
                               CirError *error);

// Passes on no more changes. Both accept NULL.
void cir_watcher_stop(CirWatcher *watcher);
void cir_watcher_destroy(CirWatcher *watcher);

// From now on tells `listener` of changes to `root/path`, or with `is_listing` to what it holds.
void cir_watcher_listen(CirWatcher *watcher, void *listener, const char *root, const char *path,
                        bool is_listing);

// Passes on, at once and on this thread, a change that no disk has seen: to all who have listened
// for `path` under any root, or to its folder's listing.
void cir_watcher_touch(CirWatcher *watcher, const char *path);
