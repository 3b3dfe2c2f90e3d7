// platform/watch.h: hears of changes to what folders hold, but not to their subfolders' contents.
//
// Threads: one waits, while any may add.
#pragma once

#include "platform/pipe.h"

typedef struct CirWatch {
    int handle;
} CirWatch;

typedef enum CirWatchEventKind {
    CIR_WATCH_SAVED,   // Closed after writing, renamed into place, or given new permissions.
    CIR_WATCH_WRITING, // Written to, and still open.
    CIR_WATCH_MOVING,  // Made, removed or renamed away: often the first step of a save.
    CIR_WATCH_LOST,    // Events were dropped, so anything may have changed.
} CirWatchEventKind;

typedef struct CirWatchEvent {
    CirWatchEventKind kind;
    uint32_t folder;
    const char *name;
} CirWatchEvent;

bool cir_watch_open(CirWatch *watch, CirError *error);
void cir_watch_close(CirWatch *watch);

// Gives the number that events in the folder carry. It is the same by whichever path the folder is
// reached, and follows it through a rename.
bool cir_watch_add(CirWatch *watch, const char *path, uint32_t *folder, CirError *error);

// Waits for events, the signal, or `seconds` unless that is negative. Passes each event on.
void cir_watch_wait(CirWatch *watch, CirSignal *signal, double seconds,
                    void (*receive)(void *context, const CirWatchEvent *event), void *context);
