// hub/confine.h: keeps the paths that a page names inside the project. Threads: any.
#pragma once

#include "base/path.h"
#include "cirrate/error.h"

// Both are real paths. `project` is empty while none is open.
typedef struct CirHubBounds {
    CirPath project;
    CirPath core;
} CirHubBounds;

typedef enum CirHubUse {
    CIR_HUB_READ,
    CIR_HUB_WRITE,
} CirHubUse;

// Where a relative path lies within `root`, a real path. It need not exist. Fails with
// CIR_ERROR_ACCESS if it leads out, by `..` or at any link on the way.
bool cir_confine(const char *root, const char *path, CirPath *place, CirError *error);

// The same for a file of the project, or of `core/`, which can only be read. If it exists, it must
// be a plain file.
bool cir_confine_file(const CirHubBounds *bounds, const char *path, CirHubUse use, CirPath *place,
                      CirError *error);

// Checks whatever could be a path in a word of a command line, such as `--stats=out.json`.
bool cir_confine_word(const CirHubBounds *bounds, const char *word, CirError *error);
