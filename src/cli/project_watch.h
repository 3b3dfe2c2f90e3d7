// cli/project_watch.h: waits for any file of a project, its mounts or `core/` to change.
//
//     while (cir_project_watch_renew(&watch, &desc, &error)) {
//         build(&desc);
//         cir_project_watch_wait(&watch);
//     }
#pragma once

#include "asset/assets.h"
#include "base/map.h"
#include "platform/watch.h"

typedef struct CirProjectWatch {
    CirWatch watch;
    CirSignal signal;
    CirMap whole_folders; // The numbers of those in which every file counts.
    CirMap single_files;  // The hash of a folder's number with a name in it.
    bool has_started;
    bool has_news;
} CirProjectWatch;

bool cir_project_watch_open(CirProjectWatch *watch, CirHeap *heap, CirError *error);
void cir_project_watch_close(CirProjectWatch *watch);

// Takes in the folders that there are now. Call it before each build, so that no edit is missed.
bool cir_project_watch_renew(CirProjectWatch *watch, const CirAssetsDesc *desc, CirError *error);

// Returns once something has changed, and all has then been quiet for a moment.
void cir_project_watch_wait(CirProjectWatch *watch);
