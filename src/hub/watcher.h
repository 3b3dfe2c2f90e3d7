// hub/watcher.h: learns which of a project's files have been made, changed or removed.
#pragma once

#include "base/map.h"
#include "base/path.h"
#include "hub/tree.h"
#include "platform/watch.h"

typedef struct CirHubWatcher {
    CirHeap *heap;
    bool is_open;
    CirWatch watch;
    CirSignal unused; // A wait needs one.
    CirPath root;

    CirMap folders;     // From a watch's number to the folder's name, with a slash before it.
    CirMap files;       // From each file's name to a hash of its size and time.
    CirMap changed;     // The names that are still to be told.
    bool needs_survey;  // A folder has come or gone, and all of its files with it.
    double first_event; // Of those that are still to be told; or 0.
    double last_event;
    bool has_warned;
} CirHubWatcher;

// If the system cannot watch, this warns, and no change is ever found.
void cir_hub_watcher_open(CirHubWatcher *watcher, CirHeap *heap, const char *root);

// Accepts a zeroed watcher.
void cir_hub_watcher_close(CirHubWatcher *watcher);

// Takes what has happened, without waiting. True once there are changes, and they have settled.
bool cir_hub_watcher_update(CirHubWatcher *watcher);

// Adds the path of each of them to a list, and forgets them.
void cir_hub_watcher_take(CirHubWatcher *watcher, CirTree *paths);
