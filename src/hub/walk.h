// hub/walk.h: visits the files that the tools show.
//
// It leaves out hidden names, links that lead out, and links to folders, whose files it finds under
// their own names. What cannot be read is passed over.
#pragma once

#include "platform/files.h"

// Each path is relative to the root, whose own is "".
typedef struct CirWalk {
    CirHeap *heap;
    const char *root;                                // A real path.
    void (*folder)(void *context, const char *path); // Before its files are listed. May be NULL.
    void (*file)(void *context, const char *path, CirFileInfo info);
    void *context;
} CirWalk;

void cir_walk_files(const CirWalk *walk);
