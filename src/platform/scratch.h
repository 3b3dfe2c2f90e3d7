// platform/scratch.h: a private folder for files that nobody will want afterwards.
#pragma once

#include "base/path.h"
#include "cirrate/error.h"

// Makes a new, empty folder under TMPDIR or /tmp.
bool cir_scratch_folder_make(CirPath *folder, CirError *error);

// The same under a folder that exists.
bool cir_scratch_folder_make_in(const char *parent, CirPath *folder, CirError *error);

// Removes the folder and all that is in it, following no link. Accepts an empty path.
void cir_scratch_folder_remove(const CirPath *folder);
